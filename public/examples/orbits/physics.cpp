#include "space.hpp"

[[gnu::noinline]] static float soften(float range) { return sycl::sqrt(range * range + 0.01f); }

[[gnu::noinline]] float gravity(const Body &from, const Body &to) {
  const float range = soften(distance(from, to));
  return from.mass * to.mass / (range * range * range);
}

[[gnu::noinline]] float wrap(float coordinate) { return coordinate - sycl::floor(coordinate); }
