// Compiles as CUDA and as HIP, without their headers.
#define DEVICE __attribute__((device))
#define KERNEL __attribute__((global))

DEVICE int launches;
__attribute__((constant)) float gains[2] = {1, 2};

DEVICE __attribute__((noinline)) float doubled(float value) { return value * gains[1]; }
DEVICE __attribute__((noinline)) float halved(float value) { return value / gains[1]; }
DEVICE float (*steps[2])(float) = {doubled, halved};

KERNEL void apply(float *data, int which) {
  __attribute__((shared)) float scratch[8];
  scratch[which] = steps[which](*data);
  *data = scratch[0];
}

KERNEL void count() { __atomic_fetch_add(&launches, 1, __ATOMIC_RELAXED); }
