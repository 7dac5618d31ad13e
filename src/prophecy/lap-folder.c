#include "prophecy/lap-folder.h"

#include "base/lap-error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGING "staging"

/* The hashes notice edits and guard no secret, so the fastest will do. */
#define HASH G_CHECKSUM_MD5

struct LapFolder
{
  char *directory;
  gboolean force;
  gboolean is_new;
  int root, own, staging;
};

static gboolean
fail (LapFolder *folder, const char *path, int code, GError **error)
{
  g_autofree char *whole = g_build_filename (folder->directory, path, NULL);
  g_autofree char *shown = g_filename_display_name (whole);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot write “%s”: %s"), shown,
               g_strerror (code));
  return FALSE;
}

/* Follows no link: we delete what we find in these folders. */
static int
open_own (int parent, const char *name)
{
  if (mkdirat (parent, name, 0777) != 0 && errno != EEXIST)
    return -1;
  return openat (parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static gboolean
claim (LapFolder *folder, GError **error)
{
  if (g_mkdir_with_parents (folder->directory, 0777) == 0)
    folder->root = open (folder->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder->root < 0)
    return fail (folder, "", errno, error);

  folder->own = open_own (folder->root, LAP_OWN_FOLDER);
  if (folder->own < 0)
    return fail (folder, LAP_OWN_FOLDER, errno, error);

  /* A file system without locks is no reason to refuse. */
  if (flock (folder->own, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return lap_fail (error, LAP_ERROR_CONFLICT, _ ("Another export is writing to this folder."));

  folder->staging = open_own (folder->own, STAGING);
  return folder->staging >= 0 || fail (folder, LAP_OWN_FOLDER "/" STAGING, errno, error);
}

LapFolder *
lap_folder_open (const char *directory, gboolean force, GError **error)
{
  LapFolder *folder = g_new (LapFolder, 1);

  *folder = (LapFolder){
    g_strdup (directory), force, !g_file_test (directory, G_FILE_TEST_EXISTS), -1, -1, -1,
  };
  if (!claim (folder, error))
    g_clear_pointer (&folder, lap_folder_free);
  return folder;
}

void
lap_folder_free (LapFolder *folder)
{
  /* Each of these goes only if it is empty, so that an export which came to nothing leaves
   * nothing. */
  if (folder->staging >= 0)
    {
      close (folder->staging);
      unlinkat (folder->own, STAGING, AT_REMOVEDIR);
      unlinkat (folder->root, LAP_OWN_FOLDER, AT_REMOVEDIR);
      if (folder->is_new)
        rmdir (folder->directory);
    }
  if (folder->own >= 0)
    close (folder->own);
  if (folder->root >= 0)
    close (folder->root);
  g_free (folder->directory);
  g_free (folder);
}

const char *
lap_folder_hash (LapArena *arena, const GString *content)
{
  return lap_arena_adopt (
      arena, g_compute_checksum_for_string (HASH, content->str, (gssize) content->len), g_free);
}

gboolean
lap_folder_read (LapFolder *folder, const char *path, char **text, GError **error)
{
  g_autofree char *whole = g_build_filename (folder->directory, path, NULL);

  *text = NULL;
  return !g_file_test (whole, G_FILE_TEST_IS_REGULAR)
         || g_file_get_contents (whole, text, NULL, error);
}

/* Makes the folders that lead from @parent to @path. A failure shows in what comes next. */
static void
make_way (int parent, const char *path)
{
  for (const char *slash = path; (slash = strchr (slash + 1, '/')) != NULL;)
    {
      g_autofree char *folder = g_strndup (path, slash - path);

      mkdirat (parent, folder, 0777);
    }
}

/* Returns 0 or an errno. */
static int
write_all (int file, const GString *content)
{
  for (gsize done = 0; done < content->len;)
    {
      gssize length = write (file, content->str + done, content->len - done);

      if (length < 0 && errno != EINTR)
        return errno;
      done += MAX (length, 0);
    }
  return 0;
}

gboolean
lap_folder_stage (LapFolder *folder, const char *path, const GString *content, GError **error)
{
  int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  int file = openat (folder->staging, path, flags, 0666);

  if (file < 0 && errno == ENOENT)
    {
      make_way (folder->staging, path);
      file = openat (folder->staging, path, flags, 0666);
    }

  int code = file < 0 ? errno : write_all (file, content);

  if (file >= 0 && close (file) != 0 && code == 0)
    code = errno;
  return code == 0 || fail (folder, path, code, error);
}

LapFate
lap_folder_foresee (LapFolder *folder, const char *path, const char *hash, const char *recorded)
{
  struct stat status;

  if (fstatat (folder->root, path, &status, AT_SYMLINK_NOFOLLOW) != 0)
    return hash ? LAP_FATE_CHANGED : LAP_FATE_UNCHANGED;

  g_autofree char *whole = g_build_filename (folder->directory, path, NULL);
  g_autofree char *content = NULL;
  gsize length;

  if (!S_ISREG (status.st_mode) || !g_file_get_contents (whole, &content, &length, NULL))
    return LAP_FATE_KEPT;

  g_autofree char *found = g_compute_checksum_for_string (HASH, content, (gssize) length);

  if (g_strcmp0 (found, hash) == 0)
    return LAP_FATE_UNCHANGED;

  /* We wait for no file to reach the disk, so a power cut can leave one of ours empty. */
  if (recorded != NULL && (folder->force || length == 0 || g_str_equal (found, recorded)))
    return LAP_FATE_CHANGED;
  return LAP_FATE_KEPT;
}

gboolean
lap_folder_install (LapFolder *folder, const char *path, GError **error)
{
  if (faccessat (folder->staging, path, F_OK, 0) != 0)
    return TRUE;

  make_way (folder->root, path);
  return renameat (folder->staging, path, folder->root, path) == 0
         || fail (folder, path, errno, error);
}

gboolean
lap_folder_install_whole (LapFolder *folder, const char *name)
{
  struct stat status;

  return fstatat (folder->root, name, &status, AT_SYMLINK_NOFOLLOW) != 0
         && renameat (folder->staging, name, folder->root, name) == 0;
}

gboolean
lap_folder_move (LapFolder *folder, const char *from, const char *to, GError **error)
{
  return renameat (folder->root, from, folder->root, to) == 0 || fail (folder, to, errno, error);
}

/* Returns 0 or an errno. */
static int
remove_file (int parent, const char *path)
{
  g_autofree char *way = g_strdup (path);
  char *slash;

  if (unlinkat (parent, path, 0) != 0 && errno != ENOENT)
    return errno;

  while ((slash = strrchr (way, '/')) != NULL)
    {
      *slash = '\0';
      if (unlinkat (parent, way, AT_REMOVEDIR) != 0)
        break;
    }
  return 0;
}

gboolean
lap_folder_remove (LapFolder *folder, const char *path, GError **error)
{
  int code = remove_file (folder->root, path);

  return code == 0 || fail (folder, path, code, error);
}

void
lap_folder_unstage (LapFolder *folder, const char *path)
{
  remove_file (folder->staging, path);
}

static void
empty_folder (int parent, const char *name)
{
  int inner = openat (parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *entries = inner >= 0 ? fdopendir (inner) : NULL;

  if (entries == NULL)
    return;

  for (const struct dirent *entry; (entry = readdir (entries)) != NULL;)
    if (!g_str_equal (entry->d_name, ".") && !g_str_equal (entry->d_name, "..")
        && unlinkat (inner, entry->d_name, 0) != 0)
      {
        empty_folder (inner, entry->d_name);
        unlinkat (inner, entry->d_name, AT_REMOVEDIR);
      }
  closedir (entries);
}

void
lap_folder_discard (LapFolder *folder)
{
  empty_folder (folder->staging, ".");
}
