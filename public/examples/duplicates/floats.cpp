#include "blur.hpp"

template void blur(sycl::queue &, const float *, float *, int, float, int);
