/* The plug-in for GIMP 3: the commands that a live filter cannot provide.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "procedures.h"

G_DECLARE_FINAL_TYPE (SharpePlugIn, sharpe_plug_in, SHARPE, PLUG_IN, GimpPlugIn)

struct _SharpePlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (SharpePlugIn, sharpe_plug_in, GIMP_TYPE_PLUG_IN)

static const struct
{
  const char *name;
  GimpProcedure *(*create) (GimpPlugIn *plug_in, const char *name);
} commands[] = {
  { "plug-in-sharpe-loop", sharpe_create_loop_procedure },
  { "plug-in-sharpe-sprite-sheet", sharpe_create_sprite_sheet_procedure },
  { "plug-in-sharpe-maps", sharpe_create_maps_procedure },
  { "plug-in-sharpe-export-maps", sharpe_create_export_maps_procedure },
  { "plug-in-sharpe-gradient", sharpe_create_gradient_procedure },
  { "plug-in-sharpe-preset", sharpe_create_preset_procedure },
};

typedef struct
{
  const char *verb;
  const SharpeFileType *types;
  GimpProcedure *(*create) (GimpPlugIn *plug_in, const char *name,
                            const SharpeFileType *type);
} FileHandler;

static const FileHandler file_handlers[] = {
  { "export", sharpe_export_types, sharpe_create_export_procedure },
  { "load", sharpe_load_types, sharpe_create_load_procedure },
  {},
};

static char *
get_file_procedure_name (const FileHandler *handler, const SharpeFileType *type)
{
  return g_strdup_printf ("file-sharpe-%s-%s", type->extension, handler->verb);
}

/* The module binds the message catalogs, which lie beside it, in gegl_init. */
static gboolean
set_i18n (GimpPlugIn *, const char *, char **, char **)
{
  return false;
}

/* GIMP calls this once after the plug-in is installed or upgraded. */
static GList *
query_procedures (GimpPlugIn *)
{
  GList *names = nullptr;

  gegl_init (nullptr, nullptr);
  sharpe_install_preset_files ();
  for (size_t index = 0; index < G_N_ELEMENTS (commands); index++)
    names = g_list_append (names, g_strdup (commands[index].name));
  for (const FileHandler *handler = file_handlers; handler->verb; handler++)
    for (const SharpeFileType *type = handler->types; type->operation; type++)
      if (gegl_has_operation (type->operation))
        names = g_list_append (names, get_file_procedure_name (handler, type));
  return names;
}

static GimpProcedure *
create_by_name (GimpPlugIn *plug_in, const char *name)
{
  for (size_t index = 0; index < G_N_ELEMENTS (commands); index++)
    if (g_str_equal (name, commands[index].name))
      return commands[index].create (plug_in, name);
  for (const FileHandler *handler = file_handlers; handler->verb; handler++)
    for (const SharpeFileType *type = handler->types; type->operation; type++)
      {
        g_autofree char *candidate = get_file_procedure_name (handler, type);

        if (g_str_equal (name, candidate))
          return handler->create (plug_in, name, type);
      }
  return nullptr;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  gegl_init (nullptr, nullptr);

  GimpProcedure *procedure = create_by_name (plug_in, name);

  if (procedure != nullptr)
    gimp_procedure_set_attribution (procedure, SHARPE_AUTHORS, SHARPE_AUTHORS,
                                    SHARPE_YEAR);
  return procedure;
}

static void
sharpe_plug_in_class_init (SharpePlugInClass *klass)
{
  GimpPlugInClass *plug_in_class = GIMP_PLUG_IN_CLASS (klass);

  plug_in_class->set_i18n = set_i18n;
  plug_in_class->query_procedures = query_procedures;
  plug_in_class->create_procedure = create_procedure;
}

static void
sharpe_plug_in_init (SharpePlugIn *)
{
}

GIMP_MAIN (sharpe_plug_in_get_type ())
