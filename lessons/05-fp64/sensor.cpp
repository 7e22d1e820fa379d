#include "limit.hpp"

class Reset;
class Convert;
class Total;

[[gnu::noinline]] inline float celsius(float f) {
  return limit((f - 32) / 1.8f);
}

void measure(sycl::queue &gpu, float *t, double *sum) {
  gpu.single_task<Reset>([=] { *t = 0; });
  gpu.single_task<Convert>([=] { *t = celsius(*t); });
  gpu.single_task<Total>([=] { *sum += *t; });
}
