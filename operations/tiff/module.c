/* The GEGL module that lets the main module read TIFF files.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include <gegl-plugin.h>

#include "io/tiff-file.h"

/* Before GLib 2.76, G_MODULE_EXPORT does not undo hidden visibility. */
#define ENTRY_POINT [[gnu::visibility ("default")]] G_MODULE_EXPORT

ENTRY_POINT const gchar *
g_module_check_init (GModule *module)
{
  g_module_make_resident (module);
  return nullptr;
}

ENTRY_POINT const GeglModuleInfo *
gegl_module_query (GTypeModule *)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

ENTRY_POINT gboolean
gegl_module_register (GTypeModule *)
{
  g_type_set_qdata (GEGL_TYPE_OPERATION,
                    g_quark_from_string (SHARPE_TIFF_READER_KEY),
                    (gpointer)&sharpe_tiff_reader);
  return TRUE;
}
