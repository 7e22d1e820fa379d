#pragma once
#include <sycl/sycl.hpp>

constexpr int hours = 8;

SYCL_EXTERNAL int tide_at(int hour);
void forecast(sycl::queue &queue, int *levels, int scale);
void summarize(sycl::queue &queue, const int *levels, double *summary);

// Every source gets a copy, and the link keeps one.
[[gnu::noinline]] inline int twice(int value) { return 2 * value; }
