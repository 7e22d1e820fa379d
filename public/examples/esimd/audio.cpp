#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
#include <sycl/sycl.hpp>

namespace esimd = sycl::ext::intel::esimd;
namespace experimental = sycl::ext::oneapi::experimental;
constexpr int width = 16;

// Ordinary and ESIMD code go to different compilers, so each needs its own copy of this.
[[gnu::noinline]] static float to_gain(float percent) { return percent * percent / 10000; }

// An ESIMD function that an ordinary kernel calls once for a whole sub-group.
[[intel::device_indirectly_callable]] SYCL_EXTERNAL experimental::simd<float, width> __regcall
attenuate(experimental::simd<float, width> samples, float percent) SYCL_ESIMD_FUNCTION {
  return esimd::simd<float, width>(samples) * to_gain(percent);
}

void play(sycl::queue &queue, float *samples, size_t count, float volume) {
  const sycl::nd_range<1> each_sample(count, 64), each_block(count / width, 4);

  queue.parallel_for<class PlainVolume>(each_sample, [=](sycl::nd_item<1> item) {
    samples[item.get_global_id(0)] *= to_gain(volume);
  });

  queue.parallel_for<class VectorVolume>(each_block, [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    float *start = samples + item.get_global_id(0) * width;
    esimd::simd<float, width> block(start);
    block *= to_gain(volume);
    block.copy_to(start);
  });

  queue.parallel_for<class MixedVolume>(each_sample, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(width)]] {
    float &sample = samples[item.get_global_id(0)];
    sample = experimental::invoke_simd(item.get_sub_group(), attenuate, sample, experimental::uniform{volume});
  });
}
