#include "limit.hpp"

class Reset;
class Convert;

[[gnu::noinline]] inline float celsius(float f) {
  return limit((f - 32) / 1.8f);
}

void measure(sycl::queue &gpu, float *t) {
  gpu.single_task<Reset>([=] { *t = 0; });
  gpu.single_task<Convert>([=] { *t = celsius(*t); });
}
