/* Images rendered from operation specs, which read as on the gegl command line:
 * "sharpe:perlin scale=64 map=raw". A later value replaces an earlier one.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl.h>

#define AREA(x, y, width, height) ((GeglRectangle){ x, y, width, height })

/* The numbers that an operation wrote, in its own format. */
typedef struct
{
  char *operation_spec;
  GeglRectangle area; /* in samples of its mipmap level */
  int channels;
  gsize count; /* of floats */
  float *values;
} Image;

/* Leaves the values unset. */
Image *image_new (const char *operation_spec, GeglRectangle area, int channels);
void image_free (Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, image_free)

/* The node belongs to graph or, if that is nullptr, to the caller. */
GeglNode *create_node (GeglNode *graph, const char *operation_spec);

/* Takes name=value assignments, and aborts the test at an invalid one. */
void set_properties (GeglNode *node, const char *assignments);

const Babl *get_output_format (GeglNode *node);

Image *render_node (GeglNode *node, GeglRectangle area, int level);

/* These format an operation spec as printf does. */
Image *render (GeglRectangle area, const char *operation_spec, ...)
    G_GNUC_PRINTF (2, 3);
Image *render_level (GeglRectangle area, int level, const char *operation_spec,
                     ...) G_GNUC_PRINTF (3, 4);

/* Coordinates are relative to the image's top left pixel. */
static inline float *
pixel (const Image *image, int x, int y)
{
  return image->values + ((gsize)y * image->area.width + x) * image->channels;
}

/* Coordinates are relative to the image's top left pixel. */
Image *image_crop (const Image *image, GeglRectangle part);

Image *image_copy (const Image *image);
Image *image_get_channel (const Image *image, int channel);

/* a * a_weight + b * b_weight */
Image *image_mix (const Image *a, double a_weight, const Image *b,
                  double b_weight);

/* Returns the fraction of values that differ by more than tolerance, or are
 * NaN. */
double get_outlier_fraction (const Image *a, const Image *b, double tolerance);

/* These fail the test, name the operation specs and continue. They return
 * whether the check passed. */
gboolean check_mostly_close (const Image *a, const Image *b, double tolerance,
                             double max_outlier_fraction);
gboolean check_close (const Image *a, const Image *b, double tolerance);
gboolean check_identical (const Image *a, const Image *b);
gboolean check_finite (const Image *image);

/* For a measure of the image; both ends are included. */
#define check_between(image, measure, low, high)                               \
  check_measure (image, #measure, measure, low, high)
gboolean check_measure (const Image *image, const char *name, double measure,
                        double low, double high);
