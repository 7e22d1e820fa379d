#include <cmath>
#include <sycl/sycl.hpp>

// The file that defines checksum was left out of the link. The build only warns; launching a kernel fails.
SYCL_EXTERNAL unsigned checksum(const char *bytes, size_t length);

[[gnu::noinline]] static bool is_intact(const char *bytes, size_t length) { return checksum(bytes, length) == 0; }

void receive(sycl::queue &queue, char *bytes, size_t length, bool *intact, float *delay) {
  queue.single_task<class Verify>([=] { *intact = is_intact(bytes, length); });
  // log1pf is undefined here too, but a device library supplies it.
  queue.single_task<class BackOff>([=] { *delay += log1pf(*delay); });
}
