#include "activations.hpp"

void infer(sycl::queue &queue, Activation *chosen, float *value, bool smooth) {
  queue.single_task<class Choose>([=] { *chosen = smooth ? sigmoid : relu; });
  queue.single_task<class Activate>([=] { *value = (*chosen)(*value); });
}
