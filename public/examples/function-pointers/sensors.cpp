#include "activations.hpp"

void sample(sycl::queue &queue, float *temperature, int *seed) {
  queue.single_task<class Convert>([=] { *temperature = to_celsius(*temperature); });
  queue.single_task<class Reseed>([=] { *seed = next_seed(*seed); });
}
