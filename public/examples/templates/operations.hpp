#pragma once
#include <sycl/sycl.hpp>

// Every kernel of the library finds its element through this.
[[gnu::noinline]] inline size_t locate(size_t index, size_t columns, size_t stride) {
  return index / columns * stride + index % columns;
}

template <class T> [[gnu::noinline]] T limit(T value) { return value > T(100) ? T(100) : value; }

struct Add { template <class T> static T apply(T a, T b) { return limit<T>(a + b); } };
struct Multiply { template <class T> static T apply(T a, T b) { return limit<T>(a * b); } };
struct Larger { template <class T> static T apply(T a, T b) { return a > b ? a : b; } };

// Calls `launch` for each element type and operation, which is how a few templates become many kernels.
template <class Launch> void for_all(Launch launch) {
  const auto for_type = [&](auto zero) { launch(zero, Add{}), launch(zero, Multiply{}), launch(zero, Larger{}); };
  for_type(int{}), for_type(long{}), for_type(sycl::half{}), for_type(float{}), for_type(double{});
}
