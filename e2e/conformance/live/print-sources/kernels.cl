#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef struct { float3 position; half weight; ulong id; } Particle;

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;
constant float weights[] = {0.25f, 0.1f, 1e-6f};
global atomic_int finished;

__attribute__((reqd_work_group_size(8, 8, 1), vec_type_hint(float4)))
kernel void blur(read_only image2d_t in, write_only image2d_t out, local float4* tile) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  tile[get_local_id(0)] = read_imagef(in, nearest, at).wzyx * weights[at.x % 3];
  barrier(CLK_LOCAL_MEM_FENCE);
  write_imagef(out, at, tile[0] / tile[1]);
  atomic_fetch_add_explicit(&finished, 1, memory_order_relaxed, memory_scope_device);
}

kernel void move(global Particle* restrict particles, Particle origin, read_only pipe int steps) {
  local uchar16 mask;
  int count;
  read_pipe(steps, &count);
  for (int step = 0; step < count; step++) particles[step].position += origin.position * (float)origin.weight;
  mask = select(mask, (uchar16)(7), mask > (uchar16)(1));
  printf("%v16hhu\n", mask);
}
