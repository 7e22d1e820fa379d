#include "blur.hpp"

template void blur(sycl::queue &, const uint16_t *, float *, int, float, int);
