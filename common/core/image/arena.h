/* A bump allocator for the scratch memory of one thread.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

/* The capacity, in bytes, of the arena that each rendering thread has. */
constexpr size_t SHARPE_ARENA_CAPACITY = 4 << 20;

/* The alignment of every allocation: a cache line, and the widest vector. */
constexpr size_t SHARPE_ALIGNMENT = 64;

/* The unallocated bytes [begin, end). Pass an arena by value: the callee
 * allocates from its copy, so its allocations end when it returns. */
typedef struct
{
  char *begin;
  char *end;
} SharpeArena;

/* Returns an arena over memory, which holds SHARPE_ARENA_CAPACITY bytes. */
static inline SharpeArena
sharpe_arena_init (void *memory)
{
  return (SharpeArena){ memory, (char *)memory + SHARPE_ARENA_CAPACITY };
}

/* Returns size uninitialized bytes. Callers bound size at compile time or by
 * the block size, so exhausting the arena is a programming error. */
[[nodiscard, gnu::malloc, gnu::assume_aligned (64)]] static inline void *
sharpe_arena_allocate (SharpeArena *arena, size_t size)
{
  char *memory = arena->begin + -(uintptr_t)arena->begin % SHARPE_ALIGNMENT;

  assert (memory <= arena->end && size <= (size_t)(arena->end - memory));
  arena->begin = memory + size;
#ifdef __SANITIZE_ADDRESS__
  /* NaNs expose reads of uninitialized floats to the tests. */
  __builtin_memset (memory, 0xff, size);
#endif
  return memory;
}

#define SHARPE_ARENA_NEW(arena, type, count)                                   \
  ((type *)sharpe_arena_allocate (arena, sizeof (type) * (size_t)(count)))
