#include <sycl/sycl.hpp>

// The constant lacks an f, so the product is a double.
SYCL_EXTERNAL [[gnu::noinline]] float circle_area(float radius) { return 3.14159265358979 * radius * radius; }
