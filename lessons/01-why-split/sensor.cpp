#include <sycl/sycl.hpp>

class Reset;
class Convert;

void measure(sycl::queue &gpu, float *t) {
  gpu.single_task<Reset>([=] { *t = 0; });
  gpu.single_task<Convert>([=] { *t = (*t - 32) / 1.8f; });
}
