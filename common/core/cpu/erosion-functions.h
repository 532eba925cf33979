/* The vectorized passes of the erosion simulation.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include "core/heightfield/erosion-level.h"
#include "core/image/pyramid.h"

/* The data of the tasks below. Each task names the members that it uses. */
typedef struct
{
  const SharpeErosionLevel *level;
  SharpePlane result;
  SharpePlane sources[4];
  float factors[3];
  uint32_t seed;
} SharpeErosionPass;

struct SharpeErosionFunctions
{
  /* result = white noise in [-1, 1] for seed. On a sphere, its cells are square
   * at every latitude. */
  SharpeRowTask *generate_noise;

  /* result = factors[0] * sources[0] + factors[1] * sources[1] + factors[2] */
  SharpeRowTask *combine;

  /* result = sources[0] * sources[1] */
  SharpeRowTask *multiply;

  /* result = sources[0], which needs its apron, at an offset of factors[0] *
   * (sources[1], sources[2]) cells. */
  SharpeRowTask *warp;

  /* Makes the level's cells sea where sources[0] exceeds 0.5, else land. */
  SharpeRowTask *apply_coast;

  /* Sets resistance, max_slope and hillslope_area of a shaping level from the
   * blurred target, the blurred elevation, the faults and the gain, in sources.
   */
  SharpeRowTask *init_shaping_rock;

  /* Varies the upsampled steepness, max_slope and base_area of a detail level
   * by the noise in sources[0]. */
  SharpeRowTask *init_detail_rock;

  /* Lowers the elevation towards sources[0], its blurred copy, wherever it is
   * higher, by the model's planation. */
  SharpeRowTask *lower_crests;

  /* Lowers the land beside the sea by up to factors[0], and adds the flood
   * plains to the cover. sources[0] is the blurred fraction of sea, and
   * sources[1] the blurred elevation. */
  SharpeRowTask *drown_coast;

  /* result = 0 on hillsides, rising to 1 in the largest routed rivers. */
  SharpeRowTask *mark_rivers;

  /* Lowers the land by factors[0] * sources[0], which may be negative, but
   * changes no elevation by more than half. */
  SharpeRowTask *lower_land;

  /* Writes the elevation and area after one time step to the level's scratch
   * planes. Reads the aprons of both. */
  SharpeRowTask *advance;

  /* result = the sediment thickness sources[0] after one step of sliding over
   * the elevation, plus the supply sources[1]. It rests on slopes up to
   * factors[0]. Reads the aprons of the thickness and the elevation. */
  SharpeRowTask *spread_sediment;

  /* result = the scree per step that cells steeper than factors[0] shed, times
   * factors[1]. Reads the elevation's apron. */
  SharpeRowTask *shed_scree;

  /* Adds the thickness sources[0] to the elevation, and raises the cover to
   * factors[0] times it. */
  SharpeRowTask *deposit_sediment;

  /* Replaces the level's area with the incision of SharpeErosion. */
  SharpeRowTask *compute_incision;
};

#ifdef SHARPE_ISA
#include "isa.h"

extern const struct SharpeErosionFunctions
    sharpe_erosion_functions SHARPE_PER_ISA (sharpe_erosion_functions);
#endif
