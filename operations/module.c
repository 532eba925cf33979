/* The entry points of the GEGL module.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl-plugin.h>
#include <glib/gi18n-lib.h>

#include "operation-list.h"

/* Before GLib 2.76, G_MODULE_EXPORT does not undo hidden visibility. */
#define ENTRY_POINT __attribute__ ((visibility ("default"))) G_MODULE_EXPORT

#define OPERATION(name)                                                        \
  void gegl_op_sharpe_##name##_register_type (GTypeModule *module);
SHARPE_OPERATIONS
#undef OPERATION

/* Binds the text domain to the "locale" directory beside module_path, so that
 * the installed directory can be moved. The GIMP plug-ins share this binding
 * once they have initialized GEGL.
 */
static void
bind_catalogs (const gchar *module_path)
{
  g_autofree gchar *module_dir = g_path_get_dirname (module_path);
  g_autofree gchar *locale_dir
      = g_build_filename (module_dir, "locale", nullptr);

#ifdef G_OS_WIN32
  /* bindtextdomain takes the ANSI code page, which cannot encode every path. */
  g_autofree gunichar2 *utf16_locale_dir
      = g_utf8_to_utf16 (locale_dir, -1, nullptr, nullptr, nullptr);

  wbindtextdomain (GETTEXT_PACKAGE, utf16_locale_dir);
#else
  bindtextdomain (GETTEXT_PACKAGE, locale_dir);
#endif
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

/* GLib calls this on opening the module, and closes it again if this returns an
 * error message. GType names are global, so only one copy may load per process.
 */
ENTRY_POINT const gchar *
g_module_check_init (GModule *module)
{
  GQuark loaded = g_quark_from_string ("gegl-sharpe-loaded");

  if (g_type_get_qdata (GEGL_TYPE_OPERATION, loaded))
    return _ ("Another copy of gegl-sharpe is installed. Remove one of them.");

  g_type_set_qdata (GEGL_TYPE_OPERATION, loaded, module);
  g_module_make_resident (module);
  bind_catalogs (g_module_name (module));

  return nullptr;
}

ENTRY_POINT const GeglModuleInfo *
gegl_module_query (GTypeModule *module G_GNUC_UNUSED)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

ENTRY_POINT gboolean
gegl_module_register (GTypeModule *module)
{
#define OPERATION(name) gegl_op_sharpe_##name##_register_type (module);
  SHARPE_OPERATIONS
#undef OPERATION

  return TRUE;
}
