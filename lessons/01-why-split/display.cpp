#include <sycl/sycl.hpp>

class Draw;

void show(sycl::queue &gpu, float *t, float *bar) {
  gpu.single_task<Draw>([=] { *bar = *t * 4; });
}
