/* Compiles only if the compiler has the C23 features that this project uses.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

constexpr int probe_value = 1;

enum Probe : unsigned char
{
  PROBE_VALUE = probe_value
};

[[maybe_unused]] static const bool *const probe_pointer = nullptr;
