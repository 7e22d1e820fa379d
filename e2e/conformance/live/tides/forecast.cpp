// A device global, a specialization constant, and an argument that the kernel never reads.
#include "tides.hpp"

sycl::ext::oneapi::experimental::device_global<int> surge;
constexpr sycl::specialization_id<int> scale_id{1};

[[gnu::noinline]] static int adjust(int value) { return value - 1; }

void forecast(sycl::queue &queue, int *levels, int scale) {
  const int storm = 100;
  queue.copy(&storm, surge).wait();
  queue.parallel_for<class Level>(hours, [scale, levels](sycl::id<1> hour) {
    (void)scale;
    levels[hour] = adjust(tide_at(hour)) + surge;
  });
  queue.submit([&](sycl::handler &handler) {
    handler.set_specialization_constant<scale_id>(scale);
    handler.single_task<class Scale>(
        [=](sycl::kernel_handler kernel) { levels[0] *= twice(kernel.get_specialization_constant<scale_id>()); });
  });
}
