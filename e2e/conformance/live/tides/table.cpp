// Device code without a kernel, called from the other sources.
#include "tides.hpp"

static constexpr int heights[hours] = {3, 1, 4, 1, 5, 9, 2, 6};

// forecast.cpp has another function of this name.
[[gnu::noinline]] static int adjust(int value) { return value + 10; }

SYCL_EXTERNAL int tide_at(int hour) { return adjust(twice(heights[hour % hours])); }
