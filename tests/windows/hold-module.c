/* Keeps GEGL's modules loaded until the end of standard input.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl.h>
#include <stdio.h>

int
main (void)
{
  gegl_init (nullptr, nullptr);
  if (puts (gegl_has_operation ("sharpe:perlin") ? "loaded" : "missing") == EOF
      || fflush (stdout) == EOF)
    return 1;

  while (getchar () != EOF)
    continue;
  gegl_exit ();
  return 0;
}
