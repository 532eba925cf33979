/* FastNoise2, loaded from the library that FASTNOISE2_LIB names.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "peer.h"

#include <gmodule.h>
#include <math.h>
#include <stdbool.h>

/* The parts of its C interface that are used, by their names there. */
static struct
{
  int (*fnGetMetadataCount) (void);
  const char *(*fnGetMetadataName) (int);
  int (*fnGetMetadataID) (const void *);
  const char *(*fnGetMetadataVariableName) (int, int);
  const char *(*fnGetMetadataHybridName) (int, int);
  void *(*fnNewFromMetadata) (int, unsigned);
  void (*fnDeleteNodeRef) (void *);
  bool (*fnSetNodeLookup) (void *, int, const void *);
  bool (*fnSetVariableFloat) (void *, int, float);
  bool (*fnSetVariableIntEnum) (void *, int, int);
  bool (*fnSetHybridFloat) (void *, int, float);
  void (*fnGenUniformGrid2D) (const void *, float *, float, float, int, int,
                              float, float, int, float *);
  void (*fnGenUniformGrid3D) (const void *, float *, float, float, float, int,
                              int, int, float, float, float, int, float *);
  void (*fnGenPositionArray3D) (const void *, float *, int, const float *,
                                const float *, const float *, float, float,
                                float, int, float *);
} api;

struct Peer
{
  void *noise;
  float *pixels;
  gboolean in_3d;
  int width;
  int height;
  float z;
  float shift;
  float *sphere_positions; /* all x, all y, all z; or nullptr for a plane */
};

#define LOAD(name) g_module_symbol (library, #name, (gpointer *)&api.name)

static gboolean
load_library (void)
{
  const char *path = g_getenv ("FASTNOISE2_LIB");
  GModule *library = nullptr;

  if (path == nullptr || api.fnGenUniformGrid3D != nullptr)
    return path != nullptr;
  library = g_module_open (path, G_MODULE_BIND_LOCAL);
  if (!library || !LOAD (fnGetMetadataCount) || !LOAD (fnGetMetadataName)
      || !LOAD (fnGetMetadataID) || !LOAD (fnGetMetadataVariableName)
      || !LOAD (fnGetMetadataHybridName) || !LOAD (fnNewFromMetadata)
      || !LOAD (fnDeleteNodeRef) || !LOAD (fnSetNodeLookup)
      || !LOAD (fnSetVariableFloat) || !LOAD (fnSetVariableIntEnum)
      || !LOAD (fnSetHybridFloat) || !LOAD (fnGenPositionArray3D)
      || !LOAD (fnGenUniformGrid2D) || !LOAD (fnGenUniformGrid3D))
    g_error ("FASTNOISE2_LIB: %s", g_module_error ());
  return TRUE;
}

/* Its FeatureSet masks for SSE2 and AVX2, or for the best there is. */
static unsigned
get_feature_set (void)
{
  const char *backend = g_getenv ("SHARPE_BACKEND");

  return g_strcmp0 (backend, "baseline") == 0 ? 0xeU
         : g_strcmp0 (backend, "avx2") == 0   ? 0x3feU
                                              : G_MAXUINT;
}

static void *
create_noise (const char *name)
{
  for (int id = 0; id < api.fnGetMetadataCount (); id++)
    if (strcmp (api.fnGetMetadataName (id), name) == 0)
      return api.fnNewFromMetadata (id, get_feature_set ());
  g_error ("FastNoise2 has no %s", name);
}

static int
find_index (const char *(*get_name) (int, int), const void *noise,
            const char *name)
{
  for (int index = 0; index < 32; index++)
    if (strcmp (get_name (api.fnGetMetadataID (noise), index), name) == 0)
      return index;
  g_error ("FastNoise2 has no %s", name);
}

static void
set_int (void *noise, const char *name, int value)
{
  api.fnSetVariableIntEnum (
      noise, find_index (api.fnGetMetadataVariableName, noise, name), value);
}

static double
get_number (GeglNode *node, const char *property)
{
  double number = 0;

  if (gegl_node_find_property (node, property))
    gegl_node_get (node, property, &number, nullptr);
  return number;
}

/* Whether the node has the property, set to one of the choices in "a|b". */
static gboolean
has_value (GeglNode *node, const char *property, const char *choices)
{
  GParamSpec *spec = gegl_node_find_property (node, property);
  g_auto (GStrv) list = g_strsplit (choices, "|", 0);
  int value = 0;

  if (spec == nullptr)
    return FALSE;
  gegl_node_get (node, property, &value, nullptr);
  return g_strv_contains (
      (const char *const *)list,
      g_enum_get_value (G_PARAM_SPEC_ENUM (spec)->enum_class, value)
          ->value_nick);
}

static void *
create_cellular (GeglNode *node)
{
  gboolean has_cell_values = has_value (node, "feature", "cell");
  void *noise
      = create_noise (has_cell_values ? "CellularValue" : "CellularDistance");
  gboolean minkowski = has_value (node, "metric", "minkowski4|minkowski-half");

  set_int (noise, "Distance Function",
           minkowski                                 ? 5
           : has_value (node, "metric", "chebyshev") ? 4
           : has_value (node, "metric", "manhattan")
               ? 2
               : !has_value (node, "metric", "euclidean"));
  api.fnSetHybridFloat (
      noise, find_index (api.fnGetMetadataHybridName, noise, "Minkowski P"),
      has_value (node, "metric", "minkowski4") ? 4.0F : 0.5F);
  if (has_cell_values)
    return noise;
  set_int (noise, "Distance Index 0",
           has_value (node, "feature", "f4") ? 3
           : has_value (node, "feature", "f3|f3-f2")
               ? 2
               : !has_value (node, "feature", "f1"));
  set_int (noise, "Distance Index 1", has_value (node, "feature", "f3-f2"));
  set_int (noise, "Return Type",
           has_value (node, "feature", "f1|f2|f3|f4") ? 0
           : has_value (node, "feature", "sum")       ? 1
           : has_value (node, "feature", "product")   ? 3
                                                      : 2);
  return noise;
}

static void *
create_basis (GeglNode *node)
{
  const char *name = gegl_node_get_operation (node);

  if (strcmp (name, "sharpe:cellular") == 0)
    return create_cellular (node);
  if (strcmp (name, "sharpe:simplex") == 0
      || has_value (node, "basis", "simplex"))
    return create_noise ("Simplex");
  if (strcmp (name, "sharpe:value") == 0 || has_value (node, "basis", "value"))
    return create_noise ("Value");
  return create_noise ("Perlin");
}

/* Returns the positions, in pixels, that an equirectangular image samples. The
 * peer's time does not include this. */
static float *
compute_sphere_positions (int width, int height)
{
  gsize count = (gsize)width * height;
  float *positions = g_new (float, 3 * count);
  float radius = (float)(width / (2 * G_PI));

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        float *position = positions + (gsize)y * width + x;
        float longitude = ((float)x + 0.5F) / radius;
        float colatitude = (float)((y + 0.5) * G_PI / height);

        position[0] = radius * sinf (colatitude) * cosf (longitude);
        position[count] = radius * sinf (colatitude) * sinf (longitude);
        position[2 * count] = radius * cosf (colatitude);
      }
  return positions;
}

Peer *
peer_new (GeglNode *node, gboolean in_3d, int width, int height)
{
  if (!load_library ())
    return nullptr;

  Peer *peer = g_new (Peer, 1);
  void *basis = create_basis (node);
  double scale = get_number (node, "scale");
  int octaves = (int)ceil (get_number (node, "octaves"));

  *peer = (Peer){ basis,
                  nullptr,
                  in_3d,
                  width,
                  height,
                  (float)(get_number (node, "z") * scale),
                  0,
                  has_value (node, "projection", "equirectangular")
                      ? compute_sphere_positions (width, height)
                      : nullptr };
  api.fnSetVariableFloat (
      basis, find_index (api.fnGetMetadataVariableName, basis, "Feature Scale"),
      (float)scale);
  if (octaves > 1)
    {
      peer->noise = create_noise (has_value (node, "fractal", "billow|ridged")
                                      ? "FractalRidged"
                                      : "FractalFBm");
      api.fnSetNodeLookup (peer->noise, 0, basis);
      set_int (peer->noise, "Octaves", octaves);
      api.fnDeleteNodeRef (basis);
    }
  return peer;
}

static void
render_strip (int index, int count, gpointer data)
{
  const Peer *peer = data;
  int top = (int)((gint64)peer->height * index / count);
  int rows = (int)((gint64)peer->height * (index + 1) / count) - top;
  float *pixels = peer->pixels + (gsize)top * peer->width;
  float y = peer->shift + (float)top;

  if (peer->sphere_positions != nullptr)
    {
      gsize axis_stride = (gsize)peer->width * peer->height;
      const float *x = peer->sphere_positions + (gsize)top * peer->width;

      api.fnGenPositionArray3D (peer->noise, pixels, rows * peer->width, x,
                                x + axis_stride, x + 2 * axis_stride, 0, 0, 0,
                                1, nullptr);
    }
  else if (peer->in_3d)
    api.fnGenUniformGrid3D (peer->noise, pixels, peer->shift, y, peer->z,
                            peer->width, rows, 1, 1, 1, 1, 1, nullptr);
  else
    api.fnGenUniformGrid2D (peer->noise, pixels, peer->shift, y, peer->width,
                            rows, 1, 1, 1, nullptr);
}

void
peer_render (Peer *peer, int threads, int iteration)
{
  /* GEGL allocates its result too, and large ones come as fresh pages. */
  g_autofree float *pixels = g_new (float, (gsize)peer->width * peer->height);

  peer->pixels = pixels;
  peer->shift = (float)(iteration % 64 * 128);
  /* Waking threads would only slow it down on small images. */
  gegl_parallel_distribute (peer->height > 128 ? threads : 1, render_strip,
                            peer);
}

void
peer_free (Peer *peer)
{
  api.fnDeleteNodeRef (peer->noise);

  g_free (peer->sphere_positions);
  g_free (peer);
}

gboolean
peer_has_noise (GeglNode *node)
{
  return has_value (node, "map", "gray|raw")
         && has_value (node, "projection", "plane|equirectangular")
         && !g_str_equal (gegl_node_get_operation (node), "sharpe:gabor")
         && get_number (node, "angle") == 0
         && get_number (node, "distortion") == 0
         && has_value (node, "hash", "modern")
         && get_number (node, "erosion") == 0
         && !has_value (node, "fractal", "iq|swiss|jordan")
         && !has_value (node, "variant", "surflet|fast")
         && !has_value (node, "basis", "perlin")
         && !has_value (node, "feature", "edge")
         && !has_value (node, "metric", "quadratic");
}
