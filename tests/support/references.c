/* The tables of tests/reference/, in plain C for every machine.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "references.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_COLUMNS 20
#define MAX_LINE 512

typedef struct
{
  Evaluate *evaluate;
  void *data;
  int missed;
  const char *heading[MAX_COLUMNS];
  const char *cell[MAX_COLUMNS];
} Check;

static double
number (const Check *check, int column)
{
  return strtod (check->cell[column], nullptr);
}

static const char *
or_empty (const char *name)
{
  return name ? name : "";
}

/* The row's point starts at the column x. */
static void
compare (Check *check, Reference reference, int x)
{
  for (int a = 0; a < 3; a++)
    reference.point[a] = number (check, x + a);

  double actual = check->evaluate (&reference, check->data);

  if (fabs (actual - reference.expected) <= reference.tolerance)
    return;
  check->missed++;
  printf ("# %s %s %s %s at %s %s %s, derivative %d: %.9g is not %.9g\n",
          reference.base, or_empty (reference.metric),
          or_empty (reference.feature), or_empty (reference.fractal),
          check->cell[x], check->cell[x + 1], check->cell[x + 2],
          reference.derivative, actual, reference.expected);
}

static void
compare_base (Check *check, const char *base, int derivative, double expected,
              double tolerance)
{
  compare (check,
           (Reference){ .base = base,
                        .derivative = derivative,
                        .expected = expected,
                        .tolerance = tolerance },
           0);
}

/* At a lattice point value noise is the first hash, and a surflet's slope is
 * the direction of all three. */
static void
check_fast32 (Check *check)
{
  double g[3];

  for (int a = 0; a < 3; a++)
    g[a] = (float)number (check, 3 + a) - 0.49999F;

  double length = sqrt (g[0] * g[0] + g[1] * g[1] + g[2] * g[2]);

  compare_base (check, "value", -1, 2 * number (check, 3) - 1, 0);
  for (int a = 0; a < 3; a++)
    compare_base (check, "surflet", a, 64.0 / 27 * g[a] / length, 1e-5);
}

/* Where x = y = z the original shader picks two corners that are not the
 * simplex's, and jumps. Ours is continuous there, which has its own test. */
static void
check_bases (Check *check)
{
  static const char *const derived[] = { "surflet", "simplex", "value" };
  int diagonal = number (check, 0) == number (check, 1)
                 && number (check, 1) == number (check, 2);

  compare_base (check, "perlin", -1, number (check, 3), 1e-4);
  for (int n = 0; n < 3; n++)
    for (int a = -1; a < 3 && !(diagonal && n == 1); a++)
      compare_base (check, derived[n], a, number (check, 5 + 4 * n + a),
                    a < 0 ? 1e-4 : 5e-4);
  compare_base (check, "fast", -1, number (check, 16), 1e-4);
}

static void
check_cellular (Check *check)
{
  for (int column = 4; column < 13; column++)
    compare (check,
             (Reference){ .base = "volume",
                          .metric = check->cell[0],
                          .feature = check->heading[column],
                          .derivative = -1,
                          .expected = number (check, column),
                          .tolerance = 1e-4 },
             1);
}

static void
check_fractals (Check *check)
{
  const char *basis = check->cell[1];

  compare (check,
           (Reference){ .base = strcmp (basis, "perlin") ? basis : "surflet",
                        .fractal = check->cell[0],
                        .derivative = -1,
                        .expected = number (check, 5),
                        .tolerance = 1e-3 },
           2);
}

/* Returns the number of fields, which is 0 at the end. */
static int
read_fields (FILE *file, char line[MAX_LINE], const char *field[MAX_COLUMNS])
{
  int count = 0;

  for (int n = 0; n < MAX_COLUMNS; n++)
    field[n] = "";
  if (fgets (line, MAX_LINE, file) != nullptr)
    for (char *next = strtok (line, "\t\r\n"); next && count < MAX_COLUMNS;
         next = strtok (nullptr, "\t\r\n"))
      field[count++] = next;
  return count;
}

/* A table that is missing or cut short counts as missed. */
static int
check_table (Check check, const char *name, int rows, void (*row) (Check *))
{
  char path[4096];
  char heading[MAX_LINE];
  char line[MAX_LINE];

  snprintf (path, sizeof path, "%s/reference/%s.tsv",
            or_empty (getenv ("SHARPE_TEST_DATA")), name);

  FILE *file = fopen (path, "r");

  if (file != nullptr)
    {
      int columns = read_fields (file, heading, check.heading);

      for (; columns && read_fields (file, line, check.cell) == columns; rows--)
        row (&check);
      fclose (file);
    }
  if (rows != 0)
    printf ("# %s lacks %d rows\n", path, rows);
  return check.missed + abs (rows);
}

int
count_missed_references (Evaluate *evaluate, void *data)
{
  Check check = { .evaluate = evaluate, .data = data };

  return check_table (check, "fast32", 203, check_fast32)
         + check_table (check, "bases", 200, check_bases)
         + check_table (check, "cellular", 241, check_cellular)
         + check_table (check, "fractals", 216, check_fractals);
}
