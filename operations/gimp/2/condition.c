/* Evaluates the expressions that say when a control is visible or sensitive.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* GIMP does not export its evaluator to plug-ins. This is the part of its
 * grammar that the operations use:
 *
 *   or   = and { "|" and }
 *   and  = term { "&" term }
 *   term = "!" term | "(" or ")" | "0" | "1" | boolean | enum "{" nicks "}"
 */

#include "condition.h"

#include <gegl-plugin.h>

typedef struct
{
  GeglNode *node;
  const char *cursor;
} Parser;

static bool parse_or (Parser *parser);

static bool
accept_token (Parser *parser, char token)
{
  parser->cursor += strspn (parser->cursor, " ");
  if (*parser->cursor != token)
    return false;
  parser->cursor++;
  return true;
}

static char *
parse_name (Parser *parser)
{
  const char *start = parser->cursor + strspn (parser->cursor, " ");

  parser->cursor = start + strspn (start, G_CSET_a_2_z G_CSET_DIGITS "-");
  return g_strndup (start, parser->cursor - start);
}

static bool
parse_property (Parser *parser)
{
  g_autofree char *name = parse_name (parser);
  int value = 0;

  if (g_ascii_isdigit (*name))
    return *name == '1';
  gegl_node_get (parser->node, name, &value, nullptr);
  if (!accept_token (parser, '{'))
    return value;

  GEnumClass *enum_class
      = G_PARAM_SPEC_ENUM (gegl_node_find_property (parser->node, name))
            ->enum_class;
  bool is_listed = false;

  do
    {
      g_autofree char *nick = parse_name (parser);
      const GEnumValue *enum_value
          = g_enum_get_value_by_nick (enum_class, nick);

      g_return_val_if_fail (enum_value != nullptr, false);
      is_listed |= enum_value->value == value;
    }
  while (accept_token (parser, ','));
  accept_token (parser, '}');
  return is_listed;
}

// NOLINTBEGIN(misc-no-recursion): the depth is the expression's nesting.
static bool
parse_term (Parser *parser)
{
  if (accept_token (parser, '!'))
    return !parse_term (parser);
  if (!accept_token (parser, '('))
    return parse_property (parser);

  bool result = parse_or (parser);

  accept_token (parser, ')');
  return result;
}

static bool
parse_and (Parser *parser)
{
  bool result = parse_term (parser);

  while (accept_token (parser, '&'))
    result &= parse_term (parser);
  return result;
}

static bool
parse_or (Parser *parser)
{
  bool result = parse_and (parser);

  while (accept_token (parser, '|'))
    result |= parse_and (parser);
  return result;
}
// NOLINTEND(misc-no-recursion)

static bool
evaluate_key (GeglNode *node, GParamSpec *spec, const char *key)
{
  Parser parser = { node, gegl_param_spec_get_property_key (spec, key) };

  if (parser.cursor == nullptr)
    return true;

  bool result = parse_or (&parser);

  g_warn_if_fail (*parser.cursor == '\0');
  return result;
}

bool
sharpe_control_is_visible (GeglNode *node, GParamSpec *spec)
{
  return evaluate_key (node, spec, "visible");
}

bool
sharpe_control_is_sensitive (GeglNode *node, GParamSpec *spec)
{
  return evaluate_key (node, spec, "sensitive");
}
