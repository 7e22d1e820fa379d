#include <sycl/sycl.hpp>

// While compiling this file the compiler cannot see that circle_area needs fp64, so both kernels share an image.
// A device without fp64 then refuses that image, Squares included.
SYCL_EXTERNAL float circle_area(float radius);

void areas(sycl::queue &queue, float *size) {
  queue.single_task<class Circles>([=] { size[0] = circle_area(size[0]); });
  queue.single_task<class Squares>([=] { size[1] *= size[1]; });
}
