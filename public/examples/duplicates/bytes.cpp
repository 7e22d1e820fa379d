#include "blur.hpp"

template void blur(sycl::queue &, const uint8_t *, float *, int, float, int);
