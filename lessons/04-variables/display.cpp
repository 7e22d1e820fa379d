#include "limit.hpp"
using sycl::ext::oneapi::experimental::device_global;

class Draw;

static const float zoom[] = {1, 2, 4, 10};
device_global<int> frames;

void show(sycl::queue &gpu, float *t, float *bar, int z) {
  gpu.single_task<Draw>([=] {
    *bar = limit(*t * zoom[z]);
    frames.get() += 1;
  });
}
