#pragma once
#include <sycl/sycl.hpp>

namespace experimental = sycl::ext::oneapi::experimental;

// device_image_scope promises that only one image uses the variable. Kernels of two files break that promise.
using Counter = experimental::device_global<int, decltype(experimental::properties(experimental::device_image_scope))>;
extern SYCL_EXTERNAL Counter tickets_sold;
