#include <sycl/sycl.hpp>

// Its value is chosen at run time, just before the image is compiled for the device.
constexpr sycl::specialization_id<int> window(3);

void smooth(sycl::queue &queue, float *values, int size) {
  queue.submit([&](sycl::handler &handler) {
    handler.set_specialization_constant<window>(size);
    handler.single_task<class Average>([=](sycl::kernel_handler kernel) {
      const int count = kernel.get_specialization_constant<window>();
      for (int i = 1; i < count; i++) values[0] += values[i];
      values[0] /= count;
    });
  });
  queue.single_task<class Reset>([=] { values[0] = 0; });
}
