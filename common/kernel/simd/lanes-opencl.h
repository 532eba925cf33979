/* The lane primitives on an OpenCL device, where a work item is one lane.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#pragma OPENCL FP_CONTRACT OFF

#define SHARPE_INLINE static inline __attribute__ ((always_inline))
#define SHARPE_CONST __global const
#define SHARPE_UNROLL _Pragma ("unroll")
#define SHARPE_NO_UNROLL _Pragma ("unroll 1")

typedef int int32_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;

typedef float vfloat;
typedef int vint;
typedef uint vuint;
typedef int vmask;

#define v_splat(x) ((float)(x))
#define v_splat_int(x) ((int)(x))
#define v_splat_uint(x) ((uint)(x))
#define v_lane_index() 0

#define v_bits as_uint
#define v_from_bits as_float
#define v_to_float convert_float
#define v_to_int convert_int

#define v_lanes_fma fma
#define v_lanes_min fmin
#define v_lanes_max fmax
#define v_floor floor
#define v_round rint
#define v_sqrt sqrt
#define v_rsqrt rsqrt

#define v_lanes_select(mask, a, b) ((mask) ? (a) : (b))
#define v_select_int v_lanes_select
#define v_any(mask) (mask)

#define v_load(source) (*(source))
#define v_lookup8(table, index) ((table)[7 & (index)])
#define v_gather(table, index) ((table)[index])
