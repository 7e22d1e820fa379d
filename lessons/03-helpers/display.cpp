#include "limit.hpp"

class Draw;

void show(sycl::queue &gpu, float *t, float *bar) {
  gpu.single_task<Draw>([=] { *bar = limit(*t * 4); });
}
