/* Symbol names for the files that are compiled once per instruction set.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

/* Follows a declaration, and appends SHARPE_ISA, the instruction set's name, to
 * its symbol. */
#define SHARPE_PER_ISA(name) __asm__ (#name "_" SHARPE_ISA)
