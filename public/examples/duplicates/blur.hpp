#pragma once
#include <sycl/sycl.hpp>

// Reflects an index at the ends of a row.
[[gnu::noinline]] inline int mirror(int at, int count) {
  at = sycl::abs(at) % (2 * count);
  return at < count ? at : 2 * count - 1 - at;
}

// From an encoded value to linear light.
[[gnu::noinline]] static float decode(float value) {
  return value <= 0.04045f ? value / 12.92f : sycl::powr((value + 0.055f) / 1.055f, 2.4f);
}

// A cubic spline, which falls to 0 at a distance of 2.
inline float weight(float distance) {
  const float x = sycl::fabs(distance), far = sycl::fmax(2 - x, 0.0f), near = sycl::fmax(1 - x, 0.0f);
  return (far * far * far - 4 * near * near * near) / 6;
}

template <class Pixel, int Radius> void blur(sycl::queue &queue, const Pixel *in, float *out, int count, float gain) {
  queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
    const int at = item.get_global_id(0);
    float sum = 0;
    for (int step = -Radius; step <= Radius; step++)
      sum += weight(2.0f * step / (Radius + gain)) * decode(in[mirror(at + step, count)]);
    out[at] = sum;
  });
  queue.parallel_for(sycl::nd_range<1>(count, 64), [=](sycl::nd_item<1> item) {
    float &value = out[item.get_global_id(0)];
    const float x = value * gain;
    value = sycl::clamp(x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f), 0.0f, 1.0f);
  });
}

template <class Pixel> void blur(sycl::queue &queue, const Pixel *in, float *out, int count, float gain, int radius) {
  if (radius == 8) blur<Pixel, 8>(queue, in, out, count, gain);
  if (radius == 16) blur<Pixel, 16>(queue, in, out, count, gain);
  if (radius == 32) blur<Pixel, 32>(queue, in, out, count, gain);
  if (radius == 64) blur<Pixel, 64>(queue, in, out, count, gain);
}
