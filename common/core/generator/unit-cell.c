/* Builds the unit cell of the discs in which surflets intersect the image
 * plane.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "unit-cell.h"

#include "kernel/noise/simplex.h"

/* Returns the change of cube_axis, in cubes, per unit cell along image_axis. */
static int
get_cube_step (bool is_reflected, int image_axis, int cube_axis)
{
  int identity = image_axis == cube_axis;

  return is_reflected ? 3 * identity - 2 : identity;
}

static void
init_unit_cell (const SharpeOctave *octave, bool is_reflected,
                SharpeUnitCell *unit_cell)
{
  unit_cell->side = is_reflected ? 3.0F : 1.0F;
  unit_cell->spacing = is_reflected ? 1 : 2;
  unit_cell->count = 0;
  for (int a = 0; a < 2; a++)
    {
      unit_cell->axis[a] = octave->axis[a];
      for (int c = 0; c < 3; c++)
        unit_cell->cube_step[a][c] = get_cube_step (is_reflected, a, c);
    }
}

static void
append_footprint (SharpeFootprint footprint, float radius_squared,
                  SharpeUnitCell *unit_cell)
{
  footprint.radius_squared
      = fmaxf (radius_squared - footprint.dz * footprint.dz, 0.0F);
  footprint.radius
      = (int32_t)(sqrtf (footprint.radius_squared) / unit_cell->side * 0x1p24F)
        + 256;
  assert (unit_cell->count < SHARPE_MAX_FOOTPRINTS);
  unit_cell->footprint[unit_cell->count++] = footprint;
}

void
sharpe_init_surflet_unit_cell (const SharpeOctave *octave,
                               SharpeUnitCell *unit_cell)
{
  init_unit_cell (octave, false, unit_cell);
  for (int n = 0; n < 2; n++)
    append_footprint (
        (SharpeFootprint){ .dz = octave->z_slice[n].dz, .cube = { 0, 0, n } },
        SHARPE_SURFLET_RADIUS2, unit_cell);
}

/* Appends the lattice point at sixths / 6 cubes, if there is one. */
static void
append_lattice_point (const int sixths[3], bool is_reflected,
                      uint32_t unit_cell_z, double dz,
                      SharpeUnitCell *unit_cell)
{
  SharpeFootprint footprint = { .dz = (float)dz };
  int total = sixths[0] + sixths[1] + sixths[2];

  for (int c = 0; c < 3; c++)
    {
      int eighteenths = 3 * sixths[c] - (is_reflected ? 2 * total : 0);
      int centered = eighteenths % 18 != 0;

      if (eighteenths % 9 != 0 || (c > 0 && centered != footprint.centered))
        return;
      footprint.centered = centered;
      footprint.cube[c]
          = (int32_t)((uint32_t)((eighteenths - 9 * centered) / 18)
                      + unit_cell_z
                            * (uint32_t)get_cube_step (is_reflected, 2, c));
    }
  for (int a = 0; a < 2; a++)
    footprint.offset[a]
        = (int32_t)round (sixths[a] / (6.0 * unit_cell->side) * 0x1p24);
  append_footprint (footprint, SHARPE_SIMPLEX_RADIUS2, unit_cell);
}

void
sharpe_init_simplex_unit_cell (const SharpeOctave *octave, bool is_reflected,
                               SharpeUnitCell *unit_cell)
{
  uint64_t z_origin = octave->axis[2].origin;
  double radius = sqrtf (SHARPE_SIMPLEX_RADIUS2);

  init_unit_cell (octave, is_reflected, unit_cell);

  double z = (uint32_t)z_origin * 0x1p-32 * unit_cell->side;
  int side = 6 * (int)unit_cell->side;

  /* In either frame a point's three coordinates differ by multiples of 6. */
  for (int z_slice = (int)ceil (6.0 * (z - radius));
       z_slice < 6.0 * (z + radius); z_slice++)
    for (int y = (z_slice + 6) % 6; y < side; y += 6)
      for (int x = (z_slice + 6) % 6; x < side; x += 6)
        append_lattice_point ((int[]){ x, y, z_slice }, is_reflected,
                              (uint32_t)(z_origin >> 32), z - z_slice / 6.0,
                              unit_cell);
}
