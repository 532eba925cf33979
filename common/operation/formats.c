/* The pixel format of an operation's output.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "formats.h"

#include "host.h"

/* Data takes the input's color space, so that no profile changes its numbers.
 * A gray or CMYK profile cannot describe three channels of it. */
static const Babl *
get_data_space (GeglOperation *operation, int channel_count)
{
  const Babl *space = gegl_operation_get_source_space (operation, "input");

  if (space == nullptr || babl_space_is_cmyk (space)
      || (channel_count > 2 && babl_space_is_gray (space)))
    return nullptr;
  return space;
}

const Babl *
sharpe_get_output_format (GeglOperation *operation, SharpeOutputSpec output)
{
  int count = output.channel_count;

  /* Colors are sRGB, for GEGL to convert like any others. */
  const Babl *space = output.content == SHARPE_CONTENT_COLOR
                          ? nullptr
                          : get_data_space (operation, count);

  if (count == 4 && output.content == SHARPE_CONTENT_COLOR)
    return babl_format ("R'aG'aB'aA float");

  bool is_linear
      = output.content == SHARPE_CONTENT_RAW
        || (output.content == SHARPE_CONTENT_DATA
            && sharpe_writes_linear_heights (operation, output.encoding));

  /* babl chooses its conversion from float to 16 bits by timing the candidates,
   * and one of them truncates. Our own rounding gives every run the same file.
   */
  bool is_rounded
      = !is_linear && count % 2 == 1 && sharpe_is_saved_in_16_bits (operation);

  return sharpe_make_height_format (count, is_linear,
                                    is_rounded ? "u16" : "float", space);
}
