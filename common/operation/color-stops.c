/* Parses the color-stops property.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "color-stops.h"

#include <glib/gi18n-lib.h>

#include "color-names.h"

/* Accepts 3 or 4 channels of 1, 2 or 4 hexadecimal digits each. 12 digits are 3
 * channels. */
static bool
parse_hex_color (const char *digits, float color[4])
{
  size_t length = strlen (digits);
  size_t channel_count = length % 3 == 0 ? 3 : 4;
  size_t digit_count = length / channel_count;

  if (digit_count * channel_count != length
      || (digit_count != 1 && digit_count != 2 && digit_count != 4)
      || strspn (digits, "0123456789abcdefABCDEF") != length)
    return false;
  color[3] = 1.0F;
  for (size_t c = 0; c < channel_count; c++)
    {
      int value = 0;

      for (size_t n = 0; n < digit_count; n++)
        value = 16 * value + g_ascii_xdigit_value (*digits++);
      color[c] = (float)value / (float)((1 << 4 * digit_count) - 1);
    }
  for (int c = 0; c < 3; c++)
    color[c] *= color[3];
  return true;
}

static bool
parse_color (const char *word, float color[4])
{
  const char *digits = *word == '#' ? word + 1 : sharpe_find_named_color (word);

  return digits != nullptr && parse_hex_color (digits, color);
}

/* Accepts a number or a percentage. */
static bool
parse_position (const char *word, float *position)
{
  char *end = nullptr;
  double number = g_ascii_strtod (word, &end);
  bool is_percentage = g_str_equal (end, "%");

  if (end == word || !isfinite (number) || (*end != '\0' && !is_percentage))
    return false;
  *position = (float)(is_percentage ? number / 100.0 : number);
  return true;
}

/* Returns nullptr, or the reason why text is not a stop. Sets stop->position to
 * NAN if text has none. */
static const char *
parse_stop (const char *text, float min_position, SharpeColorStop *stop)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t\r\n", -1);
  int color_count = 0;
  int position_count = 0;

  stop->position = NAN;
  for (char **word = words; *word != nullptr; word++)
    if (parse_position (*word, &stop->position))
      position_count++;
    else if (parse_color (*word, stop->color))
      color_count++;
    else if (**word != '\0')
      return _ ("write the color as #rgb, #rrggbb, #rrggbbaa or a CSS name");

  if (color_count != 1 || position_count > 1)
    return _ ("write one position and one color, and a comma between stops");
  if (stop->position < 0.0F || stop->position > 1.0F)
    return _ ("the position must be from 0 to 1");
  if (stop->position < min_position)
    return _ ("the position is less than that of an earlier stop");
  return nullptr;
}

/* As in CSS, the ends default to 0 and 1, and the other stops without a
 * position are evenly spaced between their neighbors. */
static void
assign_missing_positions (SharpeColorStop *stops, int count)
{
  if (isnan (stops[0].position))
    stops[0].position = 0.0F;
  if (isnan (stops[count - 1].position))
    stops[count - 1].position = 1.0F;
  for (int first = 0, last = 1; last < count; last++)
    if (!isnan (stops[last].position))
      {
        float step = (stops[last].position - stops[first].position)
                     / (float)(last - first);

        for (int n = first + 1; n < last; n++)
          stops[n].position = stops[first].position + step * (float)(n - first);
        first = last;
      }
}

/* Samples the ramp of count stops at evenly spaced positions. */
static void
resample_stops (const SharpeColorStop *stops, int count,
                SharpeColorStops *resampled)
{
  const SharpeColorStop *start = stops;

  resampled->count = SHARPE_MAX_COLOR_STOPS;
  for (int n = 0; n < resampled->count; n++)
    {
      float position = (float)n / (float)(resampled->count - 1);

      while (start + 2 < stops + count && start[1].position <= position)
        start++;

      float width = start[1].position - start->position;
      float weight = position >= start[1].position ? 1.0F
                     : position <= start->position
                         ? 0.0F
                         : (position - start->position) / width;

      resampled->stop[n].position = position;
      for (int c = 0; c < 4; c++)
        resampled->stop[n].color[c]
            = start->color[c] + weight * (start[1].color[c] - start->color[c]);
    }
}

bool
sharpe_parse_color_stops (const char *text, SharpeColorStops *stops,
                          GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  int count = (int)g_strv_length (items);
  g_autofree SharpeColorStop *parsed = g_new (SharpeColorStop, count);
  float min_position = 0.0F;

  stops->count = 0;
  /* Allows a trailing comma. */
  if (count > 0 && *g_strstrip (items[count - 1]) == '\0')
    count--;
  if (count <= 0)
    return true;
  for (int n = 0; n < count; n++)
    {
      const char *reason
          = parse_stop (g_strstrip (items[n]), min_position, &parsed[n]);

      if (reason != nullptr)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("color-stops: stop %d, \"%s\": %s"), n + 1, items[n],
                       reason);
          return false;
        }
      min_position = fmaxf (min_position, parsed[n].position);
    }
  assign_missing_positions (parsed, count);
  if (count > SHARPE_MAX_COLOR_STOPS)
    resample_stops (parsed, count, stops);
  else
    {
      memcpy (stops->stop, parsed, count * sizeof *parsed);
      stops->count = count;
    }
  return true;
}
