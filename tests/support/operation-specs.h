/* Operation specs to test: every kind of noise, and random properties.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <glib-object.h>

/* Every list ends with nullptr, and lasts as long as the program. */

/* Returns the module's operations that have a property of the given name. They
 * are found by introspection, so a new one is tested without being named. */
const char *const *list_operations_with (const char *property);

/* Returns the operations that render fractal noise. */
const char *const *list_generators (void);

/* Returns every generator with every variant or basis, and every fractal. */
const char *const *list_noise_variants (void);

/* Returns sharpe:cellular with every variant, metric and feature. */
const char *const *list_cellular_variants (void);

#define foreach(item, list)                                                    \
  for (const char *const *item##_at = (list), *item; (item = *item##_at);      \
       item##_at++)

#define LIST(...) ((const char *const[]){ __VA_ARGS__, nullptr })

/* Returns each spec with every combination of the values of those enum
 * properties that its operation has. */
const char *const *expand_enum_values (const char *const *operation_specs,
                                       const char *const *properties);

const char *pick_random_item (const char *const *list);

typedef enum
{
  RANDOM_USUAL,  /* within the sliders' ranges */
  RANDOM_EXTREME /* anywhere in the declared ranges, often at their ends */
} Randomness;

/* Returns name=value, with a random value. */
char *random_setting (GParamSpec *spec, Randomness randomness);

/* Returns operation with some of its properties set at random, but none of the
 * excluded ones, nor those that change the image's size. */
char *generate_spec_for (const char *operation, Randomness randomness,
                         const char *const *excluded);

/* Returns a random generator with random properties, in any projection. */
char *generate_generator_spec (Randomness randomness);

/* The same on a plane, where a pixel does not depend on the image's size. */
char *generate_operation_spec (Randomness randomness);
