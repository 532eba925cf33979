/* The plug-in for GIMP 2.10, which has no menu entries for third-party
 * operations.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "procedures.h"

/* Runs at every start. GIMP would cache the results of a query, which go stale
 * when the module or the language changes. */
static void
install_procedures (void)
{
  gegl_init (nullptr, nullptr);
  sharpe_install_filters ();
  sharpe_install_file_handlers ();
}

static void
run_procedure (const char *procedure, int argument_count,
               const GimpParam *arguments, int *result_count,
               GimpParam **results)
{
  static GimpParam values[2];
  SharpeCall call = { procedure, arguments, .argument_count = argument_count };

  gegl_init (nullptr, nullptr);
  values[0] = (GimpParam){ GIMP_PDB_STATUS,
                           .data.d_status
                           = g_str_has_prefix (procedure, SHARPE_FILE_PREFIX)
                                 ? sharpe_run_file_handler (&call)
                                 : sharpe_run_filter (&call) };
  if (call.error != nullptr)
    values[1]
        = (GimpParam){ GIMP_PDB_STRING, .data.d_string = call.error->message };
  else
    values[1]
        = (GimpParam){ GIMP_PDB_IMAGE, .data.d_image = call.loaded_image };
  *results = values;
  *result_count = call.error != nullptr || call.loaded_image != 0 ? 2 : 1;
}

const GimpPlugInInfo PLUG_IN_INFO
    = { .init_proc = install_procedures, .run_proc = run_procedure };

MAIN ()
