// Both CUDA and HIP, without the headers of either.
#define KERNEL __attribute__((global))
#define DEVICE __attribute__((device))
typedef int int4 __attribute__((ext_vector_type(4)));
struct dim3 { unsigned x, y, z; };
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void* = 0);

__attribute__((constant)) double factors[3] = {1.5, 1e-7, 3};
DEVICE unsigned long long total;

struct Shape {
  DEVICE virtual float area() const { return 1; }
};

DEVICE inline int lane() {
#ifdef __HIP__
  int one;
  asm volatile("v_mov_b32 %0, 1" : "=v"(one));
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  return __builtin_amdgcn_workitem_id_x() + one;
#else
  int id;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(id));
  return __nvvm_read_ptx_sreg_tid_x() + id;
#endif
}

template <class Number> KERNEL __attribute__((launch_bounds(128))) void sum(Number* items, int4 offsets, Shape* shape) {
  __attribute__((shared)) Number partial[128];
  Shape local;
  partial[lane()] = items[(offsets * 3).y] * Number(factors[lane() % 3] + (shape ? shape : &local)->area());
  __atomic_fetch_add(&total, (unsigned long long)(((unsigned __int128)total * lane()) >> 70), __ATOMIC_RELAXED);
  items[0] = partial[offsets.x];
}
template KERNEL void sum(float*, int4, Shape*);
template KERNEL void sum(long*, int4, Shape*);
