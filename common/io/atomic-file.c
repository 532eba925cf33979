/* Writes a file so that it is either replaced whole or left alone.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* The data goes to a file without a name, which the system deletes however the
 * process ends. Once complete, it gets a temporary name and is renamed onto the
 * target. Linux can link an O_TMPFILE; elsewhere the data is copied.
 *
 * g_file_replace will not do: it writes new files in place, and truncates the
 * old one when the disk has no space for a temporary file. */

#define _GNU_SOURCE /* for O_TMPFILE */

#include "atomic-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Windows cannot unlink an open file, but deletes one with this flag. */
#ifndef O_TEMPORARY
#define O_TEMPORARY 0
#endif
#ifndef O_BINARY
#define O_BINARY 0
#endif

static constexpr int MAX_LINK_DEPTH = 40;
static constexpr gsize COPY_BUFFER_SIZE = 1 << 20;

struct SharpeAtomicFile
{
  FILE *stream;
  char *target;   /* nullptr for a pipe or device, which is written directly */
  int old_mode;   /* the permissions of the target, or -1 if it is new */
  int error_code; /* the first errno */
};

static bool
record_result (SharpeAtomicFile *file, bool succeeded)
{
  if (!succeeded && file->error_code == 0)
    file->error_code = errno ?: EIO;
  return succeeded;
}

static bool
set_errno_error (int code, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code),
                       g_strerror (code));
  return false;
}

/* Renaming onto a symbolic link would replace the link, not its target. */
static char *
resolve_links (const char *path)
{
  char *target = g_strdup (path);

  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++)
    {
      g_autofree char *link = g_file_read_link (target, nullptr);
      g_autofree char *directory = g_path_get_dirname (target);

      if (link == nullptr)
        break;

      g_free (target);
      target = g_path_is_absolute (link)
                   ? g_steal_pointer (&link)
                   : g_build_filename (directory, link, nullptr);
    }
  return target;
}

/* Returns an unused path in the directory of the target. */
static char *
make_temporary_path (const SharpeAtomicFile *file)
{
  g_autofree char *directory = g_path_get_dirname (file->target);
  g_autofree char *uuid = g_uuid_string_random ();
  g_autofree char *name = g_strdup_printf ("sharpe-%s.part", uuid);

  return g_build_filename (directory, name, nullptr);
}

/* Data that replaces a file is private until it gets that file's permissions.
 */
static int
get_creation_mode (const SharpeAtomicFile *file)
{
  return file->old_mode < 0 ? 0666 : 0600;
}

static FILE *
create_stream (const SharpeAtomicFile *file, const char *path, int flags)
{
  int descriptor
      = g_open (path, O_RDWR | O_BINARY | flags, get_creation_mode (file));

  return descriptor < 0 ? nullptr : fdopen (descriptor, "w+b");
}

static FILE *
create_unnamed_stream (const SharpeAtomicFile *file)
{
  g_autofree char *path = make_temporary_path (file);
  FILE *stream = nullptr;

#ifdef O_TMPFILE
  g_autofree char *directory = g_path_get_dirname (path);

  stream = create_stream (file, directory, O_TMPFILE);
  if (stream != nullptr)
    return stream;
#endif

  stream = create_stream (file, path, O_CREAT | O_EXCL | O_TEMPORARY);
  if (stream != nullptr && O_TEMPORARY == 0)
    g_unlink (path);
  return stream;
}

static bool
open_stream (SharpeAtomicFile *file, const char *path)
{
  GStatBuf old;
  bool exists = g_stat (path, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    file->stream = g_fopen (path, "wb");
  else if (exists ? g_access (path, W_OK) == 0 : errno == ENOENT)
    {
      file->target = resolve_links (path);
      file->old_mode = exists ? (int)(old.st_mode & 0777) : -1;
      file->stream = create_unnamed_stream (file);
    }
  return record_result (file, file->stream != nullptr);
}

bool
sharpe_atomic_file_check_directory (const char *path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);

  return g_access (path, F_OK) == 0 || g_access (directory, W_OK) == 0
         || set_errno_error (errno, error);
}

SharpeAtomicFile *
sharpe_atomic_file_open (const char *path, GError **error)
{
  SharpeAtomicFile *file = g_new0 (SharpeAtomicFile, 1);

  if (open_stream (file, path))
    return file;

  set_errno_error (file->error_code, error);
  sharpe_atomic_file_discard (file);
  return nullptr;
}

bool
sharpe_atomic_file_write (SharpeAtomicFile *file, gconstpointer data,
                          gsize size)
{
  return file->error_code == 0
         && record_result (file, fwrite (data, 1, size, file->stream) == size);
}

/* The old data may go only once the new data would survive a power failure. */
static bool
synchronize_stream (SharpeAtomicFile *file, FILE *stream)
{
  return record_result (file, fflush (stream) == 0)
         && (file->old_mode < 0
             || record_result (file, g_fsync (fileno (stream)) == 0));
}

static bool
link_stream ([[maybe_unused]] SharpeAtomicFile *file,
             [[maybe_unused]] const char *path)
{
#ifdef O_TMPFILE
  g_autofree char *source
      = g_strdup_printf ("/proc/self/fd/%d", fileno (file->stream));

  return synchronize_stream (file, file->stream)
         && linkat (AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
#else
  return false;
#endif
}

static void
copy_stream (SharpeAtomicFile *file, const char *path)
{
  FILE *copy = create_stream (file, path, O_CREAT | O_EXCL);

  if (!record_result (file, copy != nullptr))
    return;

  g_autofree char *buffer = g_malloc (COPY_BUFFER_SIZE);

  record_result (file, fseek (file->stream, 0, SEEK_SET) == 0);
  while (file->error_code == 0 && !feof (file->stream))
    {
      gsize size = fread (buffer, 1, COPY_BUFFER_SIZE, file->stream);

      record_result (file, !ferror (file->stream)
                               && fwrite (buffer, 1, size, copy) == size);
    }
  synchronize_stream (file, copy);
  record_result (file, fclose (copy) == 0);
}

static void
replace_target (SharpeAtomicFile *file)
{
  g_autofree char *path = make_temporary_path (file);

  if (!link_stream (file, path) && file->error_code == 0)
    copy_stream (file, path);

  /* Some file systems have no permissions to keep, so this may fail. */
  if (file->old_mode >= 0)
    g_chmod (path, file->old_mode);
  if (file->error_code != 0
      || !record_result (file, g_rename (path, file->target) == 0))
    g_unlink (path);
}

bool
sharpe_atomic_file_close (SharpeAtomicFile *file, GError **error)
{
  record_result (file, fflush (file->stream) == 0);
  if (file->error_code == 0 && file->target != nullptr)
    replace_target (file);

  int code = file->error_code;

  sharpe_atomic_file_discard (file);
  return code == 0 || set_errno_error (code, error);
}

void
sharpe_atomic_file_discard (SharpeAtomicFile *file)
{
  if (file->stream != nullptr)
    fclose (file->stream);
  g_free (file->target);
  g_free (file);
}
