#include "space.hpp"

void measure(sycl::queue &queue, const Body *bodies, size_t count, double *force, float *radius) {
  // Not every device has double precision (fp64), so this kernel is kept apart from the next.
  queue.single_task<class TotalForce>([=] {
    double sum = 0;
    for (size_t i = 1; i < count; i++) sum += gravity(bodies[0], bodies[i]);
    *force = sum;
  });

  queue.single_task<class Radius>([=] {
    for (size_t i = 1; i < count; i++) *radius = sycl::fmax(*radius, distance(bodies[0], bodies[i]));
  });
}
