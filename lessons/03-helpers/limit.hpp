#include <sycl/sycl.hpp>

// noinline stands in for a body too large to inline.
[[gnu::noinline]] inline float limit(float x) {
  return x > 100 ? 100 : x;
}
