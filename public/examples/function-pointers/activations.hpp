#pragma once
#include <sycl/sycl.hpp>

using Activation = float (*)(float);

[[intel::device_indirectly_callable]] SYCL_EXTERNAL float relu(float x);
[[intel::device_indirectly_callable]] SYCL_EXTERNAL float sigmoid(float x);
[[intel::device_indirectly_callable]] SYCL_EXTERNAL float to_celsius(float fahrenheit);
[[intel::device_indirectly_callable]] SYCL_EXTERNAL int next_seed(int seed);
