/* Properties as table rows, each bound to a member of a parameter struct.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <gegl-plugin.h>
#include <stdint.h>

/* The C type of a member decides the type of its property. */
typedef enum : uint8_t
{
  SHARPE_MEMBER_NONE,
  SHARPE_MEMBER_FLOAT,
  SHARPE_MEMBER_DOUBLE,
  SHARPE_MEMBER_INT,    /* int32_t, or an enum of that type */
  SHARPE_MEMBER_SEED,   /* uint32_t */
  SHARPE_MEMBER_BOOL,   /* bool */
  SHARPE_MEMBER_COLOR,  /* float[4]: sRGB, premultiplied by alpha */
  SHARPE_MEMBER_STRING, /* const char *: interned, and never nullptr */
  SHARPE_MEMBER_ERROR   /* GError ** */
} SharpeMemberType;

typedef struct
{
  size_t offset;
  SharpeMemberType type;
} SharpeMember;

/* Fails to compile if Params has no such member, or if no property can hold its
 * type. */
/* clang-format off */
#define SHARPE_MEMBER(Params, member)                                          \
  { offsetof (Params, member),                                                 \
    _Generic (&((Params *)0)->member,                                          \
              float *: SHARPE_MEMBER_FLOAT,                                    \
              double *: SHARPE_MEMBER_DOUBLE,                                  \
              int32_t *: SHARPE_MEMBER_INT,                                    \
              uint32_t *: SHARPE_MEMBER_SEED,                                  \
              bool *: SHARPE_MEMBER_BOOL,                                      \
              float (*)[4]: SHARPE_MEMBER_COLOR,                               \
              const char **: SHARPE_MEMBER_STRING,                             \
              GError ***: SHARPE_MEMBER_ERROR) }
/* clang-format on */

/* A dialog with a "controls" property shows one page at a time. */
#define SHARPE_EVERY_PAGE ""

/* A table of these ends with {}. Texts are marked with N_(). */
typedef struct
{
  const char *name;
  const char *label;
  const char *tooltip;
  SharpeMember member;

  double default_value;
  const char *default_string;    /* of a color or a string */
  double range[2];               /* of a number */
  const GEnumValue *enum_values; /* makes an int32_t an enum property */
  guint excluded_mask;           /* bit n removes the enum value n */
  bool is_file_path;             /* makes a string a file path */
  bool is_derived;         /* the operation sets it, and the user does not */
  bool has_straight_alpha; /* a color is stored without premultiplying */

  SharpeMember after;  /* the property that it follows; by default the last */
  const char *pages;   /* nicks of "controls"; by default "basics" */
  const char *visible; /* GIMP's expressions over the other properties */
  const char *sensitive;
  double slider[2]; /* by default the range */
  double gamma;     /* above 1, small values get more of the slider */
  const char *unit; /* GIMP's dial for "degree" needs a range of one turn */
  const char *role;
  const char *axis;
} SharpeProperty;

/* A table over a struct that lies offset bytes into an operation's params. */
typedef struct
{
  const SharpeProperty *properties;
  size_t offset;
} SharpePropertyGroup;

/* The group for a table over Group. Fails to compile unless that is the type of
 * the member. */
/* clang-format off */
#define SHARPE_GROUP(properties, Group, Params, member)                        \
  { properties,                                                                \
    _Generic (&((Params *)0)->member, Group *: offsetof (Params, member)) }
/* clang-format on */

#define SHARPE_OPTIONAL(type)                                                  \
  struct                                                                       \
  {                                                                            \
    bool is_set;                                                               \
    type value;                                                                \
  }

/* clang-format off */
#define SHARPE_SET(value) { true, value }
/* clang-format on */

/* Changes a property of a shared group for one operation. Members that are not
 * given leave it as it is. A table of these ends with {}. */
typedef struct
{
  SharpeMember member; /* of the operation's params */
  bool is_removed;
  SHARPE_OPTIONAL (double) default_value;
  SHARPE_OPTIONAL (guint) excluded_mask;
  const char *label;
  const char *tooltip;
  const char *pages;
  const char *visible;
} SharpePropertyOverride;

constexpr int SHARPE_MAX_GROUPS = 4;

/* Returns the SharpeProperty rows of groups in dialog order, with overrides
 * applied and offsets relative to the operation's params. overrides may be
 * nullptr. */
GArray *
sharpe_merge_properties (const SharpePropertyGroup groups[SHARPE_MAX_GROUPS],
                         const SharpePropertyOverride *overrides);

/* Writes value to the property's member of params. */
void sharpe_store_property (const SharpeProperty *property, const GValue *value,
                            void *params);
