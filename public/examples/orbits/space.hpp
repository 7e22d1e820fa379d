#pragma once
#include <sycl/sycl.hpp>

struct Body {
  float x, y, vx, vy, mass;
};

// Defined in physics.cpp. SYCL_EXTERNAL lets kernels of other files call them.
SYCL_EXTERNAL float gravity(const Body &from, const Body &to);
SYCL_EXTERNAL float wrap(float coordinate);

// Small helpers would be inlined; noinline keeps them visible, as larger ones would be.
[[gnu::noinline]] inline float distance(const Body &a, const Body &b) {
  return sycl::hypot(a.x - b.x, a.y - b.y);
}
