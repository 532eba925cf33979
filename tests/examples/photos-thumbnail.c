/* Stands in for the window of GNOME Photos, and asks its real thumbnailer for
 * one picture over a private D-Bus socket in the current folder.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 *
 *   photos-thumbnail THUMBNAILER PHOTO.jpg SIDE OUTPUT.png
 */

#include <gio/gio.h>
#include <stdlib.h>

/* An identifier from the Nepomuk ontology; nothing is fetched. */
static const char upright[]
    = "http://tracker.api.gnome.org/ontology/v3/nfo#orientation-top";

enum
{
  ATTEMPTS = 600,
  PAUSE_MICROSECONDS = 100000
};

static gboolean
accept_connection (GDBusConnection **result, GDBusConnection *connection)
{
  *result = g_object_ref (connection);
  return TRUE;
}

static GDBusConnection *
start_thumbnailer (const char *program, GSubprocess **process)
{
  g_autofree char *guid = g_dbus_generate_guid ();
  GError *error = nullptr;
  GDBusConnection *connection = nullptr;
  g_autoptr (GDBusServer) server
      = g_dbus_server_new_sync ("unix:path=socket", G_DBUS_SERVER_FLAGS_NONE,
                                guid, nullptr, nullptr, &error);

  g_assert_no_error (error);
  g_signal_connect_swapped (server, "new-connection",
                            G_CALLBACK (accept_connection), &connection);
  g_dbus_server_start (server);
  *process
      = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, &error, program, "--address",
                          g_dbus_server_get_client_address (server), nullptr);
  g_assert_no_error (error);
  while (connection == nullptr)
    g_main_context_iteration (nullptr, TRUE);
  g_dbus_server_stop (server);
  return connection;
}

/* The thumbnailer connects a moment before it offers its method. */
static GError *
request_thumbnail (GDBusConnection *connection, GVariant *arguments)
{
  GError *error = nullptr;

  for (int attempt = 0; attempt < ATTEMPTS; attempt++)
    {
      g_clear_error (&error);

      g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
          connection, nullptr, "/org/gnome/Photos/Thumbnailer",
          "org.gnome.Photos.Thumbnailer", "GenerateThumbnail", arguments,
          nullptr, G_DBUS_CALL_FLAGS_NONE, G_MAXINT, nullptr, &error);

      if (reply || error->code != G_DBUS_ERROR_UNKNOWN_METHOD)
        break;
      g_usleep (PAUSE_MICROSECONDS);
    }
  return error;
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 5);

  g_autoptr (GSubprocess) process = nullptr;
  g_autoptr (GDBusConnection) connection
      = start_thumbnailer (argv[1], &process);
  g_autoptr (GFile) photo = g_file_new_for_path (argv[2]);
  g_autofree char *uri = g_file_get_uri (photo);
  g_autofree char *sidecar = g_strconcat (uri, ".gnome-photos", nullptr);
  const char *sidecars[] = { sidecar, nullptr };
  gint64 side = g_ascii_strtoll (argv[3], nullptr, 10);
  g_autoptr (GVariant) arguments = g_variant_ref_sink (
      g_variant_new ("(sssxx^assi)", uri, "image/jpeg", upright, side, side,
                     sidecars, argv[4], (int)side));
  GError *error = request_thumbnail (connection, arguments);

  g_subprocess_force_exit (process);
  g_assert_no_error (error);
  return EXIT_SUCCESS;
}
