// Spelt out so that the file compiles without CUDA's headers.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

// Split per kernel, each image gets a counter of its own, and report() always sees zero.
__device__ int hits;

__device__ __attribute__((noinline)) void count_hit() { __nvvm_atom_add_gen_i(&hits, 1); }

__global__ void throw_dart(const float *x, const float *y) {
  const int i = __nvvm_read_ptx_sreg_tid_x();
  if (x[i] * x[i] + y[i] * y[i] < 1) count_hit();
}

__global__ void report(int *total) { *total = hits; }
