/* Selects the back ends that this CPU can run.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "backend.h"

extern const SharpeBackend avx512 __asm__ ("sharpe_backend_avx512");
extern const SharpeBackend avx2 __asm__ ("sharpe_backend_avx2");
extern const SharpeBackend baseline __asm__ ("sharpe_backend_baseline");

/* Fastest first. The build defines a macro for each one that it compiles. */
static const SharpeBackend *const backends[] = {
#ifdef SHARPE_HAS_AVX512
  &avx512,
#endif
#ifdef SHARPE_HAS_AVX2
  &avx2,
#endif
#ifdef SHARPE_HAS_BASELINE
  &baseline,
#endif
  nullptr,
};

static bool
is_supported ([[maybe_unused]] const SharpeBackend *backend)
{
#ifdef SHARPE_HAS_AVX512
  if (backend == &avx512)
    return __builtin_cpu_supports ("avx512f")
           && __builtin_cpu_supports ("avx512dq")
           && __builtin_cpu_supports ("avx512vl");
#endif
#ifdef SHARPE_HAS_AVX2
  if (backend == &avx2)
    return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma");
#endif
  return true;
}

const SharpeBackend *
sharpe_get_backend (int index)
{
  for (const SharpeBackend *const *entry = backends; *entry; entry++)
    if (is_supported (*entry) && index-- == 0)
      return *entry;
  return nullptr;
}

const SharpeBackend *
sharpe_find_backend (const char *name)
{
  const SharpeBackend *backend = nullptr;

#ifdef __aarch64__
  /* Every 64-bit Arm has NEON, so the baseline uses it. */
  if (strcmp (name, "neon") == 0)
    return &baseline;
#endif
  for (int n = 0; (backend = sharpe_get_backend (n)) != nullptr; n++)
    if (strcmp (backend->name, name) == 0)
      break;
  return backend;
}
