// The Intel math functions that set a bit of `DeviceLibReqMask`, less their `imf_`, as regular expressions.

export const SINGLE_OF_2022 = `
  brev brevll byte_perm ceilf ceilf16 clz clzll copysignf copysignf16 erfinvf fabsf fabsf16 ffs ffsll
  float2int_r[dnuz] float2ll_r[dnuz] float2uint_r[dnuz] float2ull_r[dnuz] float_as_int float_as_uint floorf floorf16
  fmaf fmaf16 fmaxf fmaxf16 fminf fminf16 int2float_r[dnuz] int_as_float invf invf16 ll2float_r[dnuz] mul24 mul64hi
  mulhi nearbyintf nearbyintf16 popc popcll rhadd rintf rintf16 rsqrtf rsqrtf16 sad saturatef sqrtf sqrtf16 truncf
  truncf16 uhadd uint2float_r[dnuz] uint_as_float ull2float_r[dnuz] umul24 umul64hi umulhi urhadd usad`;

export const SINGLE_ADDED_SINCE = `
  abs acosf(_ep|_la)? acoshf(_ep|_ha)? asinf(_ep|_ha)? asinhf(_ep|_ha)? atan2f(_ep|_ha)? atanf(_ep|_la)?
  atanhf(_ep|_ha)? cbrtf cdfnormf cdfnorminvf cosf16 cosf(_ep|_ha|_la) coshf(_ep|_ha)? cospif erfcf(_ha)? erfcinvf
  erfcxf erff(_ep|_ha|_la) exp10f(_ha)? exp10f16 exp2f(_ha)? exp2f16 expf16(_ha|_la) expf(_ha|_la) expm1f(_ep|_la)?
  fadd_r[dnuz] fast_exp10f fast_expf fast_fdividef fast_log10f fast_log2f fast_logf fast_powf fdimf fdiv_r[dnuz]
  float2half_r[dnuz] fmaf_r[dnuz] fmodf fmul_r[dnuz] frexpf fsub_r[dnuz] hadd half2float half2int_r[dnuz]
  half2ll_r[dnuz] half2short_r[dnuz] half2uint_r[dnuz] half2ull_r[dnuz] half2ushort_r[dnuz] half_as_short
  half_as_ushort hypotf(_ha)? i0f i1f ilogbf int2half_r[dnuz] isfinitef isinff isnanf j0f j1f jnf ldexpf lgammaf
  ll2half_r[dnuz] llabs llmax llmin llrintf llroundf log10f(_ep|_ha)? log10f16 log1pf(_ep|_la)? log2f(_ep|_la)?
  log2f16 logbf logf16(_ha|_la) logf(_ep|_ha|_la) lrintf lroundf max min modff nanf nextafterf norm3df norm4df normf
  powf(_ep|_ha|_la) pownf rcbrtf remainderf remquof rhypotf rnorm3df rnorm4df rnormf roundf scalbnf short2half_r[dnuz]
  short_as_half signbitf sincosf(_ep|_ha)? sincospif sinf16 sinf(_ep|_ha|_la) sinhf(_ep|_ha)? sinpif sqrtf_r[dnuz]
  tanf(_ep|_ha)? tanhf(_ep|_la)? tgammaf uint2half_r[dnuz] ull2half_r[dnuz] ullmax ullmin umax umin
  ushort2half_r[dnuz] ushort_as_half vabs[24] vabsdiffs[24] vabsdiffu[24] vabsss[24] vadd[24] vaddss[24] vaddus[24]
  vavgs[24] vavgu[24] vcmpeq[24] vcmpges[24] vcmpgeu[24] vcmpgts[24] vcmpgtu[24] vcmples[24] vcmpleu[24] vcmplts[24]
  vcmpltu[24] vcmpne[24] vhaddu[24] viaddmax_s16x2(_relu)? viaddmax_s32(_relu)? viaddmax_u16x2 viaddmax_u32
  viaddmin_s16x2(_relu)? viaddmin_s32(_relu)? viaddmin_u16x2 viaddmin_u32 vibmax_s16x2 vibmax_s32 vibmax_u16x2
  vibmax_u32 vibmin_s16x2 vibmin_s32 vibmin_u16x2 vibmin_u32 vimax3_s16x2(_relu)? vimax3_s32(_relu)? vimax3_u16x2
  vimax3_u32 vimax_s16x2_relu vimax_s32_relu vimin3_s16x2(_relu)? vimin3_s32(_relu)? vimin3_u16x2 vimin3_u32
  vimin_s16x2_relu vimin_s32_relu vmaxs[24] vmaxu[24] vmins[24] vminu[24] vneg[24] vnegss[24] vsads[24] vsadu[24]
  vseteq[24] vsetges[24] vsetgeu[24] vsetgts[24] vsetgtu[24] vsetles[24] vsetleu[24] vsetlts[24] vsetltu[24]
  vsetne[24] vsub[24] vsubss[24] vsubus[24] y0f y1f ynf`;

export const DOUBLE_OF_2022 = `
  ceil copysign double2float_r[dnuz] double2hiint double2int_r[dnuz] double2ll_r[dnuz] double2loint
  double2uint_r[dnuz] double2ull_r[dnuz] double_as_longlong erfinv fabs floor fma fmax fmin hiloint2double
  int2double_rn inv ll2double_r[dnuz] longlong_as_double nearbyint rint rsqrt sqrt trunc uint2double_rn
  ull2double_r[dnuz]`;

export const DOUBLE_ADDED_SINCE = `
  acos(_ep|_la)? acosh(_ha)? asin(_ep|_la)? asinh(_ha)? atan(_ep|_la)? atan2(_ep|_la)? atanh(_la)? cbrt cdfnorm
  cdfnorminv cos(_ep|_la)? cosh(_la)? cospi dadd_r[dnuz] ddiv_r[dnuz] dmul_r[dnuz] double2bfloat16 double2half
  dsub_r[dnuz] erf(_ep|_ha|_la) erfc(_ha)? erfcinv erfcx exp10(_ep|_ha)? exp2(_ep|_la)? exp(_ep|_ha|_la)
  expm1(_ep|_la)? fdim fma_r[dnuz] fmod frexp hypot(_ha)? i0 i1 ilogb isfinite isinf isnan j0 j1 jn ldexp lgamma
  llrint llround log10(_la)? log1p(_la)? log2(_la)? log(_ep|_ha|_la) logb lrint lround modf nan nextafter norm norm3d
  norm4d pow(_ha|_la) pown rcbrt rcp64h remainder remquo rhypot rnorm rnorm3d rnorm4d round scalbn signbit
  sin(_ep|_la)? sincos(_ep|_ha)? sincospi sinh(_ha)? sinpi sqrt_r[dnuz] tan(_ep|_la)? tanh(_ep|_la)? tgamma y0 y1 yn`;

export const BFLOAT16 = `
  bfloat162float bfloat162int_r[dnuz] bfloat162ll_r[dnuz] bfloat162short_r[dnuz] bfloat162uint_r[dnuz]
  bfloat162ull_r[dnuz] bfloat162ushort_r[dnuz] bfloat16_as_short bfloat16_as_ushort ceilbf16 copysignbf16 fabsbf16
  float2bfloat16(_r[dnuz])? floorbf16 fmabf16 fmaxbf16 fminbf16 int2bfloat16_r[dnuz] ll2bfloat16_r[dnuz] rintbf16
  rsqrtbf16 short2bfloat16_r[dnuz] short_as_bfloat16 sqrtbf16 truncbf16 uint2bfloat16_r[dnuz] ull2bfloat16_r[dnuz]
  ushort2bfloat16_r[dnuz] ushort_as_bfloat16`;
