#include <sycl/sycl.hpp>
#define BY_POINTER \
  [[intel::device_indirectly_callable]] SYCL_EXTERNAL

class Pick;
class Apply;

BY_POINTER float halve(float x) { return x / 2; }
BY_POINTER float negate(float x) { return -x; }
BY_POINTER int twice(int n) { return n * 2; }
using Filter = float (*)(float);

void filter(sycl::queue &gpu, float *t, Filter *f) {
  gpu.single_task<Pick>([=] { *f = halve; });
  gpu.single_task<Apply>([=] { *t = (*f)(*t); });
}
