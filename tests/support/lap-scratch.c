#include "lap-scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

static void
remove_folder (gpointer data)
{
  char **folder = data;

  g_assert_no_errno (nftw (*folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
  g_clear_pointer (folder, g_free);
}

const char *
lap_scratch_folder (void)
{
  static char *folder;

  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("lapidary-test-XXXXXX", NULL);
      g_assert_nonnull (folder);
      g_test_queue_destroy (remove_folder, &folder);
    }
  return folder;
}
