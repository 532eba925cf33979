/* The search of a patch's samples among candidate points.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "patch.h"

typedef struct
{
  const SharpePatch *restrict patch;
  SharpeArea area;
  /* The lanes of one candidate may hold different points. */
  const SharpeFeaturePoint *restrict candidates;
  /* The candidates of each row of groups. */
  SharpeSpan span[SHARPE_MAX_WINDOW_HEIGHT / SHARPE_GROUP_ROWS];
} SharpeCandidateSet;

/* Outputs the patch's feature for the samples in set->area. */
void sharpe_search_candidates (const SharpeCandidateSet *set)
    SHARPE_PER_ISA (sharpe_search_candidates);

/* Sets *params to the method for a grid whose vectors span many cells, and may
 * reduce patch->search_radius to suit it. Returns false if the kernel is
 * faster. */
bool sharpe_plan_small_cells (SharpePatch *patch, SharpePatchParams *params)
    SHARPE_PER_ISA (sharpe_plan_small_cells);
