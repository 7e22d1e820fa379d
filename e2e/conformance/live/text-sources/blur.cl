typedef struct {
  float4 sum;
  int count;
} Tally;

constant float weights[3] = {0.25f, 0.5f, 0.25f};

__attribute__((noinline)) static Tally gather(global const float4 *pixels, int at) {
  Tally tally = {0, 0};
  for (int i = 0; i < 3; i++, tally.count++) tally.sum += weights[i] * pixels[at + i];
  return tally;
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void blur(global const float4 *in, global float4 *out) {
  local float4 tile[64];
  tile[get_local_id(0)] = gather(in, get_global_id(0)).sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[63 - get_local_id(0)];
}

kernel void sample(read_only image2d_t image, sampler_t sampler, global float4 *out) {
  *out = read_imagef(image, sampler, (float2)(0.5f));
  printf("%d\n", gather(out, 0).count);
}
