#include "space.hpp"

void simulate(sycl::queue &queue, Body *bodies, size_t count) {
  queue.parallel_for<class Accelerate>(count, [=](sycl::id<1> i) {
    for (size_t other = 0; other < count; other++) {
      const float pull = gravity(bodies[i], bodies[other]) / bodies[i].mass;
      bodies[i].vx += pull * (bodies[other].x - bodies[i].x);
      bodies[i].vy += pull * (bodies[other].y - bodies[i].y);
    }
  });

  queue.parallel_for<class Move>(count, [=](sycl::id<1> i) {
    bodies[i].x = wrap(bodies[i].x + bodies[i].vx);
    bodies[i].y = wrap(bodies[i].y + bodies[i].vy);
  });

  // A required work-group size gives this kernel an image of its own.
  queue.parallel_for<class Collide>(
      sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) [[sycl::reqd_work_group_size(64)]] {
        Body &body = bodies[item.get_global_id(0)];
        if (distance(body, bodies[0]) < 0.001f) body.vx = body.vy = 0;
      });
}
