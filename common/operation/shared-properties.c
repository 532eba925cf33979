/* Properties that mean the same in generators, filters and materials.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "shared-properties.h"

#include "core/generator/params.h"

/* clang-format off */

const GEnumValue sharpe_page_values[] = {
  { SHARPE_PAGE_BASICS,    N_("Basics"),            "basics" },
  { SHARPE_PAGE_SHAPE,     N_("Shape"),             "shape" },
  { SHARPE_PAGE_LAND,      N_("Land and sea"),      "land" },
  { SHARPE_PAGE_LOOK,      N_("Color and light"),   "look" },
  { SHARPE_PAGE_PLACEMENT, N_("Position and time"), "placement" },
  { SHARPE_PAGE_ADVANCED,  N_("Advanced"),          "advanced" },
  {}
};

const GEnumValue sharpe_encoding_values[] = {
  { SHARPE_ENCODING_AUTO,       N_("Automatic"),  "auto" },
  { SHARPE_ENCODING_PERCEPTUAL, N_("Perceptual"), "perceptual" },
  { SHARPE_ENCODING_LINEAR,     N_("Linear"),     "linear" },
  {}
};

const GEnumValue sharpe_normal_format_values[] = {
  { SHARPE_NORMALS_OPENGL,  N_("OpenGL (Blender, Godot, Unity)"), "opengl" },
  { SHARPE_NORMALS_DIRECTX, N_("DirectX (Unreal)"),               "directx" },
  {}
};

const GEnumValue sharpe_tile_axes_values[] = {
  { SHARPE_TILE_AXES_BOTH, N_("All four"),       "both" },
  { SHARPE_TILE_AXES_X,    N_("Left and right"), "x" },
  { SHARPE_TILE_AXES_Y,    N_("Top and bottom"), "y" },
  {}
};

const GEnumValue sharpe_projection_values[] = {
  { SHARPE_PROJECTION_PLANE,           N_("Flat"),              "plane" },
  { SHARPE_PROJECTION_EQUIRECTANGULAR, N_("World map (2:1)"),   "equirectangular" },
  { SHARPE_PROJECTION_CUBE,            N_("Cube faces (6:1)"),  "cube" },
  { SHARPE_PROJECTION_GLOBE,           N_("Globe"),             "globe" },
  {}
};
