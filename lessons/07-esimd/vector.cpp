#include "limit.hpp"
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
using namespace sycl::ext::oneapi::experimental;
using Lanes = simd<float, 16>;

class Boost;

[[intel::device_indirectly_callable]] SYCL_EXTERNAL
Lanes __regcall amplify(Lanes x, float by)
    SYCL_ESIMD_FUNCTION {
  return sycl::ext::intel::esimd::simd<float, 16>(x) *
         limit(by);
}

void boost(sycl::queue &gpu, float *t, float by) {
  gpu.parallel_for<Boost>(
      sycl::nd_range<1>(16, 16),
      [=](sycl::nd_item<1> it)
          [[sycl::reqd_sub_group_size(16)]] {
    float &x = t[it.get_global_id(0)];
    x = limit(invoke_simd(it.get_sub_group(), amplify,
                          x, uniform{by}));
  });
}
