/* Reduces a height map to what guides its erosion.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "erosion-input.h"

#include <math.h>

#include "core/image/pyramid.h"

/* Keeps sums and differences of heights finite. */
static constexpr float MAX_HEIGHT = 1e30F;

/* Where there is no sea, rivers end this far below the lowest land. */
static constexpr float BASE_LEVEL_DEPTH = 0.04F;

/* Ridges rise above the mean, which is therefore lowered by this factor. */
static constexpr float MEAN_HEIGHT_RATIO = 0.84F;

typedef struct
{
  SharpePlane heights;
  SharpePlane result;
  float sea_level;
} Extraction;

static void
extract_land (int begin, int end, SharpeArena, void *data)
{
  const Extraction job = *(Extraction *)data;

  for (int y = begin; y < end; y++)
    {
      const float *heights = sharpe_plane_get_row (job.heights, y);
      float *result = sharpe_plane_get_row (job.result, y);

      for (int x = 0; x < job.heights.width; x++)
        {
          float height = heights[x] < MAX_HEIGHT ? heights[x] : MAX_HEIGHT;

          result[x] = height > job.sea_level ? height : job.sea_level;
        }
    }
}

static void
extract_sea (int begin, int end, SharpeArena, void *data)
{
  const Extraction job = *(Extraction *)data;

  for (int y = begin; y < end; y++)
    {
      const float *heights = sharpe_plane_get_row (job.heights, y);
      float *result = sharpe_plane_get_row (job.result, y);

      for (int x = 0; x < job.heights.width; x++)
        result[x] = sharpe_is_sea (heights[x], job.sea_level);
    }
}

/* Sets the cells of plane outside interior to the nearest inside. */
static void
fill_margin (SharpePlane plane, SharpeRect interior)
{
  int right = interior.x + interior.width - 1;
  int bottom = interior.y + interior.height - 1;

  for (int y = 0; y < plane.height; y++)
    {
      const float *source
          = sharpe_plane_get_row (plane, y < interior.y ? interior.y
                                         : y > bottom   ? bottom
                                                        : y);
      float *row = sharpe_plane_get_row (plane, y);

      for (int x = 0; x < plane.width; x++)
        row[x] = source[x < interior.x ? interior.x : x > right ? right : x];
    }
}

typedef struct
{
  float min;
  float max;
} Range;

static Range
find_range (SharpePlane plane)
{
  Range range = { INFINITY, -INFINITY };

  for (int y = 0; y < plane.height; y++)
    for (int x = 0; x < plane.width; x++)
      {
        float value = sharpe_plane_get_row (plane, y)[x];

        range.min = value < range.min ? value : range.min;
        range.max = value > range.max ? value : range.max;
      }
  return range;
}

/* range is that of the blurred heights, which depends neither on single pixels
 * nor on the resolution. */
static SharpeElevationScale
compute_elevation_scale (Range range, float sea_level, bool has_sea)
{
  float min = has_sea ? sea_level : range.min;
  /* The last term keeps the relief from vanishing in the rounding of min. */
  float scale = fmaxf (fmaxf (range.max - min, 1.0F), min * 0x1p-12F);

  return (SharpeElevationScale){
    fmaxf (sea_level, min - BASE_LEVEL_DEPTH * scale), scale, has_sea
  };
}

/* Also wears lowlands down by up to half, which leaves room for plains. */
static void
convert_to_elevation (SharpePlane plane, SharpeElevationScale scale)
{
  float factor = 1.0F / scale.scale;

  for (int y = 0; y < plane.height; y++)
    {
      float *row = sharpe_plane_get_row (plane, y);

      for (int x = 0; x < plane.width; x++)
        {
          float z = (row[x] - scale.base_level) * factor;

          z = z < 0.0F ? 0.0F : z > 2.0F ? 2.0F : z;
          row[x] = MEAN_HEIGHT_RATIO * z
                   - 0.04F * z / ((0.1F + z) * (1.0F + 8.0F * z * z));
        }
    }
}

static bool
reduce_input (Extraction *job, SharpeRowTask *extract, SharpePlane result,
              SharpeRect interior, SharpeEdgePolicy edges,
              const SharpeExecutor *executor)
{
  sharpe_plane_process_rows (job->heights, extract, job, executor);
  if (!sharpe_plane_resample (job->result, sharpe_plane_crop (result, interior),
                              SHARPE_FILTER_LINEAR, edges, executor))
    return false;
  fill_margin (result, interior);
  return true;
}

SharpeErosionGuide
sharpe_create_erosion_guide (SharpePlane heights,
                             const SharpeErosionParams *params, int width,
                             int height, SharpeRect interior,
                             const SharpeExecutor *executor)
{
  SharpeErosionGuide guide = {
    .elevation = sharpe_plane_allocate (width, height, 0),
    .sea = sharpe_plane_allocate (width, height, 0),
  };
  SharpePlane blurred = sharpe_plane_allocate (64, 64, 0);
  Extraction job
      = { heights, sharpe_plane_allocate (heights.width, heights.height, 0),
          params->sea_level };

  if (guide.elevation.data != nullptr && guide.sea.data != nullptr
      && blurred.data != nullptr && job.result.data != nullptr
      && reduce_input (&job, extract_land, guide.elevation, interior,
                       params->edges, executor)
      && reduce_input (&job, extract_sea, guide.sea, interior, params->edges,
                       executor)
      && sharpe_plane_resample (guide.elevation, blurred, SHARPE_FILTER_SPLINE,
                                params->edges, executor))
    {
      Range range = find_range (blurred);

      guide.elevation_scale = compute_elevation_scale (
          range, params->sea_level, find_range (guide.sea).max > 0.5F);
      guide.is_normalized = range.max < 1.001F;
      convert_to_elevation (guide.elevation, guide.elevation_scale);
    }
  else
    sharpe_free_erosion_guide (&guide);
  sharpe_plane_free (&job.result);
  sharpe_plane_free (&blurred);
  return guide;
}

void
sharpe_free_erosion_guide (SharpeErosionGuide *guide)
{
  sharpe_plane_free (&guide->elevation);
  sharpe_plane_free (&guide->sea);
}
