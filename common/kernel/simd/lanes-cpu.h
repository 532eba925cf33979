/* The lane primitives on a CPU, at the widest vector of the compiler's target.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define SHARPE_INLINE static inline __attribute__ ((always_inline, unused))
#define SHARPE_CONST const
#define SHARPE_UNROLL _Pragma ("GCC unroll 9")
#define SHARPE_NO_UNROLL _Pragma ("GCC unroll 1")

#if defined __AVX512F__
#define SHARPE_LANES 16
#define SHARPE_X86(name) _mm512_##name
#elif defined __AVX2__
#define SHARPE_LANES 8
#define SHARPE_X86(name) _mm256_##name
#elif defined __SSE2__
#define SHARPE_LANES 4
#define SHARPE_X86(name) _mm_##name
#else
#define SHARPE_LANES 4
#endif

#if defined SHARPE_X86
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

typedef float vfloat __attribute__ ((vector_size (4 * SHARPE_LANES)));
typedef int32_t vint __attribute__ ((vector_size (4 * SHARPE_LANES)));
typedef uint32_t vuint __attribute__ ((vector_size (4 * SHARPE_LANES)));
typedef vint vmask;

/* Subtracting zero is exact, so it compiles to a broadcast or to nothing. */
#define v_splat(x) ((x) - (vfloat){ 0 })
#define v_splat_int(x) ((x) - (vint){ 0 })
#define v_splat_uint(x) ((x) - (vuint){ 0 })

#define v_bits(x) ((vuint)(x))
#define v_from_bits(x) ((vfloat)(x))
#define v_to_float(x) __builtin_convertvector ((vint)(x), vfloat)
#define v_to_int(x) __builtin_convertvector ((vfloat)(x), vint)

SHARPE_INLINE vint
v_load_int (const int32_t *source)
{
  vint x;

  memcpy (&x, source, sizeof x);
  return x;
}

SHARPE_INLINE void
v_store_int (int32_t *destination, vint x)
{
  memcpy (destination, &x, sizeof x);
}

SHARPE_INLINE vint
v_lane_index (void)
{
  static const int32_t index[]
      = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

  return v_load_int (index);
}

/* Unlike memcpy, this type tells the compiler that only floats change. */
typedef vfloat vfloat_unaligned __attribute__ ((aligned (4)));

SHARPE_INLINE vfloat
v_load (const float *source)
{
  return *(const vfloat_unaligned *)source;
}

SHARPE_INLINE void
v_store (float *destination, vfloat x)
{
  *(vfloat_unaligned *)destination = x;
}

SHARPE_INLINE vint
v_select_int (vmask mask, vint a, vint b)
{
#if SHARPE_LANES == 16
  return (vint)_mm512_ternarylogic_epi32 ((__m512i)mask, (__m512i)a, (__m512i)b,
                                          0xca);
#elif SHARPE_LANES == 8
  return (vint)_mm256_blendv_ps ((vfloat)b, (vfloat)a, (vfloat)mask);
#else
  return (mask & a) | (~mask & b);
#endif
}

SHARPE_INLINE vfloat
v_lanes_select (vmask mask, vfloat a, vfloat b)
{
  return (vfloat)v_select_int (mask, (vint)a, (vint)b);
}

SHARPE_INLINE vfloat
v_lanes_fma (vfloat a, vfloat b, vfloat c)
{
#if defined __AVX2__
  return SHARPE_X86 (fmadd_ps) (a, b, c);
#elif defined __aarch64__
  return vfmaq_f32 (c, a, b);
#else
  return a * b + c;
#endif
}

SHARPE_INLINE vfloat
v_lanes_min (vfloat a, vfloat b)
{
#if defined SHARPE_X86
  return SHARPE_X86 (min_ps) (a, b);
#elif defined __aarch64__
  return vminq_f32 (a, b);
#else
  return v_lanes_select (a < b, a, b);
#endif
}

SHARPE_INLINE vfloat
v_lanes_max (vfloat a, vfloat b)
{
#if defined SHARPE_X86
  return SHARPE_X86 (max_ps) (a, b);
#elif defined __aarch64__
  return vmaxq_f32 (a, b);
#else
  return v_lanes_select (a > b, a, b);
#endif
}

SHARPE_INLINE vfloat
v_sqrt (vfloat x)
{
#if defined SHARPE_X86
  return SHARPE_X86 (sqrt_ps) (x);
#elif defined __aarch64__
  return vsqrtq_f32 (x);
#else
  for (int lane = 0; lane < SHARPE_LANES; lane++)
    x[lane] = sqrtf (x[lane]);
  return x;
#endif
}

/* 1 / sqrt (x) within 3 ulp, for normal x > 0. */
SHARPE_INLINE vfloat
v_rsqrt (vfloat x)
{
#if defined __AVX2__
#if defined __AVX512F__
  vfloat estimate = _mm512_rsqrt14_ps (x);
#else
  vfloat estimate = _mm256_rsqrt_ps (x);
#endif

  /* One step of Newton's method. */
  return v_lanes_fma (v_lanes_fma (x * estimate, -estimate, v_splat (1.0F)),
                      0.5F * estimate, estimate);
#else
  return 1.0F / v_sqrt (x);
#endif
}

/* For |x| < 2^31. */
SHARPE_INLINE vfloat
v_floor (vfloat x)
{
#if defined __AVX2__
  return SHARPE_X86 (floor_ps) (x);
#elif defined __aarch64__
  return vrndmq_f32 (x);
#else
  vint truncated = v_to_int (x);

  return v_to_float (truncated + (v_to_float (truncated) > x));
#endif
}

/* To the nearest integer, with ties to even, for |x| < 2^22. */
SHARPE_INLINE vfloat
v_round (vfloat x)
{
#if SHARPE_LANES == 8
  return _mm256_round_ps (x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#else
  return (x + 0x1.8p23F) - 0x1.8p23F;
#endif
}

/* The sign bit of each lane, the first lane lowest. */
SHARPE_INLINE unsigned
v_mask_bits (vmask mask)
{
#if defined __AVX512F__
  return _mm512_movepi32_mask ((__m512i)mask);
#elif defined SHARPE_X86
  return SHARPE_X86 (movemask_ps) ((vfloat)mask);
#else
  vint bits = (mask < 0) & (1 << v_lane_index ());

  return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

SHARPE_INLINE bool
v_any (vmask mask)
{
  return v_mask_bits (mask) != 0;
}

/* Lane n of the result is lane index[n] of x. */
SHARPE_INLINE vfloat
v_permute (vfloat x, vint index)
{
#if defined __AVX512F__
  return _mm512_permutexvar_ps ((__m512i)index, x);
#elif defined __AVX2__
  /* Keeps x in a register: permuting from memory is slower on Zen. */
  __asm__ ("" : "+x"(x));
  return _mm256_permutevar8x32_ps (x, (__m256i)index);
#elif defined __aarch64__
  return (vfloat)vqtbl1q_u8 ((uint8x16_t)x,
                             (uint8x16_t)(index * 0x04040404 + 0x03020100));
#else
  return (vfloat){ x[index[0]], x[index[1]], x[index[2]], x[index[3]] };
#endif
}

/* table[index mod 8] */
SHARPE_INLINE vfloat
v_lookup8 (const float *table, vint index)
{
#if defined __AVX512F__
  return v_permute (_mm512_broadcast_f32x8 (_mm256_loadu_ps (table)), index);
#elif defined __AVX2__
  return v_permute (v_load (table), index);
#elif defined __aarch64__
  return (vfloat)vqtbl2q_u8 (
      vld1q_u8_x2 ((const uint8_t *)table),
      (uint8x16_t)((index & 7) * 0x04040404 + 0x03020100));
#else
  index &= 7;
  return (vfloat){ table[index[0]], table[index[1]], table[index[2]],
                   table[index[3]] };
#endif
}

/* table[index], with one load per lane. */
SHARPE_INLINE vfloat
v_gather (const float *table, vint index)
{
  vfloat x = { 0 };

  _Pragma ("GCC unroll 16") for (int lane = 0; lane < SHARPE_LANES; lane++)
      x[lane] = table[index[lane]];
  return x;
}

/* A quad is four consecutive lanes, within which shuffles are cheapest. */
#if SHARPE_LANES == 16
#define V_FOR_EACH_QUAD(macro, ...)                                            \
  macro (0, __VA_ARGS__), macro (4, __VA_ARGS__), macro (8, __VA_ARGS__),      \
      macro (12, __VA_ARGS__)
#elif SHARPE_LANES == 8
#define V_FOR_EACH_QUAD(macro, ...)                                            \
  macro (0, __VA_ARGS__), macro (4, __VA_ARGS__)
#else
#define V_FOR_EACH_QUAD(macro, ...) macro (0, __VA_ARGS__)
#endif

#define V_QUAD_INDEX(first, i) ((first) + (i) % 4 + (i) / 4 * SHARPE_LANES)
#define V_QUAD_INDICES(first, i, j, k, l)                                      \
  V_QUAD_INDEX (first, i), V_QUAD_INDEX (first, j), V_QUAD_INDEX (first, k),   \
      V_QUAD_INDEX (first, l)
#define V_QUAD_VALUES(first, ...) __VA_ARGS__
#define V_INTERLEAVED_QUAD(first, half)                                        \
  ((half) * SHARPE_LANES + (first)) / 2,                                       \
      ((half) * SHARPE_LANES + (first)) / 2 + SHARPE_LANES,                    \
      ((half) * SHARPE_LANES + (first)) / 2 + 1,                               \
      ((half) * SHARPE_LANES + (first)) / 2 + SHARPE_LANES + 1
#define V_OTHER_QUAD(first, span)                                              \
  V_QUAD_INDICES (((first) ^ (span)) % SHARPE_LANES, 0, 1, 2, 3)

/* Each quad of the result takes four lanes of the same quad of a (0 to 3) and
 * of b (4 to 7). */
#define V_SHUFFLE_QUADS(a, b, i, j, k, l)                                      \
  __builtin_shufflevector (a, b, V_FOR_EACH_QUAD (V_QUAD_INDICES, i, j, k, l))

SHARPE_INLINE vfloat
v_splat_quad (float a, float b, float c, float d)
{
  return (vfloat){ V_FOR_EACH_QUAD (V_QUAD_VALUES, a, b, c, d) };
}

/* Stores a[0], b[0], a[1], b[1], and so on. */
SHARPE_INLINE void
v_store_interleaved (float *destination, vfloat a, vfloat b)
{
  v_store (destination, __builtin_shufflevector (
                            a, b, V_FOR_EACH_QUAD (V_INTERLEAVED_QUAD, 0)));
  v_store (
      destination + SHARPE_LANES,
      __builtin_shufflevector (a, b, V_FOR_EACH_QUAD (V_INTERLEAVED_QUAD, 1)));
}

/* Whether v_lookup4 is one shuffle, and so cheaper than v_gather_quads. */
#if defined __AVX2__ || defined __aarch64__
#define V_HAS_LOOKUP4 true
#else
#define V_HAS_LOOKUP4 false
#endif

/* table[index], for index in [0, 3]. */
SHARPE_INLINE vfloat
v_lookup4 (const float *table, vint index)
{
#if defined __AVX512F__
  return _mm512_permutevar_ps (_mm512_broadcast_f32x4 (_mm_loadu_ps (table)),
                               (__m512i)index);
#elif defined __AVX2__
  return _mm256_permutevar_ps (_mm256_broadcast_ps ((const __m128 *)table),
                               (__m256i)index);
#else
  return v_permute (v_load (table), index);
#endif
}

/* Quad q of the result is the four floats at table + index[4 * q]. */
SHARPE_INLINE vfloat
v_load_quads (const float *table, const int32_t *index)
{
#if defined __AVX512F__
  __m512 x = _mm512_broadcast_f32x4 (_mm_loadu_ps (table + index[0]));

  x = _mm512_insertf32x4 (x, _mm_loadu_ps (table + index[4]), 1);
  x = _mm512_insertf32x4 (x, _mm_loadu_ps (table + index[8]), 2);
  return _mm512_insertf32x4 (x, _mm_loadu_ps (table + index[12]), 3);
#elif defined __AVX2__
  return _mm256_loadu2_m128 (table + index[4], table + index[0]);
#else
  return v_load (table + index[0]);
#endif
}

/* Sets lane n of result[k] to table[index[n] + k]. One load per lane and a
 * transposition are much faster than four gathers. */
SHARPE_INLINE void
v_gather_quads (const float *table, const int32_t index[SHARPE_LANES],
                vfloat result[4])
{
  vfloat a = v_load_quads (table, index);
  vfloat b = v_load_quads (table, index + 1);
  vfloat c = v_load_quads (table, index + 2);
  vfloat d = v_load_quads (table, index + 3);
  vfloat ab_low = V_SHUFFLE_QUADS (a, b, 0, 1, 4, 5);
  vfloat ab_high = V_SHUFFLE_QUADS (a, b, 2, 3, 6, 7);
  vfloat cd_low = V_SHUFFLE_QUADS (c, d, 0, 1, 4, 5);
  vfloat cd_high = V_SHUFFLE_QUADS (c, d, 2, 3, 6, 7);

  result[0] = V_SHUFFLE_QUADS (ab_low, cd_low, 0, 2, 4, 6);
  result[1] = V_SHUFFLE_QUADS (ab_low, cd_low, 1, 3, 5, 7);
  result[2] = V_SHUFFLE_QUADS (ab_high, cd_high, 0, 2, 4, 6);
  result[3] = V_SHUFFLE_QUADS (ab_high, cd_high, 1, 3, 5, 7);
}

/* The lane-wise minimum of the quads, in every quad. */
SHARPE_INLINE vfloat
v_reduce_quads_min (vfloat x)
{
  if (SHARPE_LANES >= 8)
    x = v_lanes_min (
        x, __builtin_shufflevector (x, x, V_FOR_EACH_QUAD (V_OTHER_QUAD, 4)));
  if (SHARPE_LANES >= 16)
    x = v_lanes_min (
        x, __builtin_shufflevector (x, x, V_FOR_EACH_QUAD (V_OTHER_QUAD, 8)));
  return x;
}

/* The minimum of the lanes, in every lane. */
SHARPE_INLINE vfloat
v_reduce_min (vfloat x)
{
  x = v_lanes_min (x, V_SHUFFLE_QUADS (x, x, 1, 0, 3, 2));
  x = v_lanes_min (x, V_SHUFFLE_QUADS (x, x, 2, 3, 0, 1));
  return v_reduce_quads_min (x);
}

/* The number of lanes in mask. */
SHARPE_INLINE int
v_count (vmask mask)
{
  return __builtin_popcount (v_mask_bits (mask));
}

/* The index for v_permute that moves the lanes in mask to the front, in order.
 */
SHARPE_INLINE vint
v_compress_index (vmask mask)
{
#if defined __AVX512F__
  return (vint)_mm512_maskz_compress_epi32 (v_mask_bits (mask),
                                            (__m512i)v_lane_index ());
#else
  /* For each mask of four lanes, the indices of its lanes: one per hex digit.
   */
  static const uint32_t indices[16]
      = { 0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
          0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210 };
  unsigned bits = v_mask_bits (mask);
  uint32_t digits = indices[bits & 15];

  if (SHARPE_LANES == 8)
    digits |= (indices[bits >> 4] + 0x4444)
              << 4 * __builtin_popcount (bits & 15);
  return (vint)(v_splat_uint (digits) >> (vuint)v_lane_index () * 4)
         & (SHARPE_LANES - 1);
#endif
}
