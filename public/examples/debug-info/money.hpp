#pragma once
#include <sycl/sycl.hpp>

inline float percent(float amount, float rate) { return amount * rate / 100; }

[[gnu::noinline]] inline float round_to_cents(float amount) { return sycl::round(amount * 100) / 100; }

// Inlined into its caller; the debug info still knows that the double came from here.
inline float compound(float amount, float rate, int years) {
  double total = amount;
  for (int year = 0; year < years; year++) total *= 1 + rate / 100.0;
  return total;
}
