/* Exporting into a folder that holds an earlier export, also when that goes wrong. The linker sends
 * the calls that change the disk through the wrappers below. */
#include "base/lap-error.h"
#include "migration/estate/lap-estate.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum
{
  MISHAP_NONE,
  MISHAP_FULL_DISK,
  MISHAP_KILL,
} Mishap;

/* NOLINTBEGIN: wrappers have the linker's names, and no argument for their state. */
static Mishap mishap;
static int calls_left;

ssize_t __real_write (int file, const void *data, size_t size);
ssize_t __wrap_write (int file, const void *data, size_t size);
int __real_renameat (int from_folder, const char *from, int to_folder, const char *to);
int __wrap_renameat (int from_folder, const char *from, int to_folder, const char *to);

static gboolean
goes_wrong (void)
{
  if (mishap == MISHAP_NONE || g_atomic_int_add (&calls_left, -1) > 0)
    return FALSE;
  if (mishap == MISHAP_KILL)
    raise (SIGKILL);
  errno = ENOSPC;
  return TRUE;
}

/* The last write that succeeds is a short one. */
ssize_t
__wrap_write (int file, const void *data, size_t size)
{
  if (goes_wrong ())
    return -1;
  if (mishap != MISHAP_NONE && g_atomic_int_get (&calls_left) <= 0)
    size = (size + 1) / 2;
  return __real_write (file, data, size);
}

int
__wrap_renameat (int from_folder, const char *from, int to_folder, const char *to)
{
  return goes_wrong () ? -1 : __real_renameat (from_folder, from, to_folder, to);
}
/* NOLINTEND */

typedef struct
{
  LapArena *arena;
  const char *root;
  const char *project;
} Fixture;

/* Paths from a folder → their contents. */
typedef GHashTable Files;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Files, g_hash_table_unref)

static void
walk (const char *folder, const char *prefix, Files *files, gboolean removes)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *key = g_build_filename (prefix, name, NULL);
      char *text = NULL;

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        walk (path, key, files, removes);
      else if (!removes && g_file_get_contents (path, &text, NULL, NULL))
        g_hash_table_insert (files, g_steal_pointer (&key), text);
      if (removes)
        g_assert_no_errno (g_remove (path));
    }
}

static Files *
read_project (const Fixture *f)
{
  Files *files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  walk (f->project, "", files, FALSE);
  return files;
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->arena = lap_arena_new ();
  f->root = lap_arena_adopt (f->arena, g_dir_make_tmp ("lapidary-XXXXXX", NULL), g_free);
  f->project = lap_printf (f->arena, "%s/project", f->root);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  walk (f->root, "", NULL, TRUE);
  g_rmdir (f->root);
  lap_arena_free (f->arena);
}

static const char *
put (const Fixture *f, const char *name, const char *text)
{
  const char *path = lap_printf (f->arena, "%s/%s", f->root, name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}

static const char *
get (const Fixture *f, const char *name)
{
  char *text = NULL;

  g_file_get_contents (lap_printf (f->arena, "%s/%s", f->root, name), &text, NULL, NULL);
  return lap_arena_adopt (f->arena, text, g_free);
}

/* A Text Input that holds @cell, and the Browse @browse. */
static const char *
put_workflow (const Fixture *f, const char *name, const char *cell, int browse)
{
  return put (f, name,
              lap_printf (f->arena,
                          "<AlteryxDocument><Nodes><Node ToolID='1'>"
                          "<GuiSettings Plugin='A.TextInput.TextInput'/><Properties><Configuration>"
                          "<Fields><Field name='A'/></Fields><Data><r><c>%s</c></r></Data>"
                          "</Configuration></Properties></Node><Node ToolID='%d'>"
                          "<GuiSettings Plugin='A.BrowseV2.BrowseV2'/></Node></Nodes><Connections>"
                          "<Connection><Origin ToolID='1' Connection='Output'/>"
                          "<Destination ToolID='%d' Connection='Input'/></Connection>"
                          "</Connections></AlteryxDocument>",
                          cell, browse, browse));
}

static const LapOutcome *
try_export (const Fixture *f, const char *path, LapEstateRequest request, GError **error)
{
  request.paths = (LapStrings){ &path, 1 };
  request.directory = f->project;

  LapEstate *estate = lap_estate_new (&request, NULL, NULL, NULL, error);

  lap_arena_adopt (f->arena, estate, (GDestroyNotify) lap_estate_free);
  return estate ? estate->outcome : NULL;
}

static const LapOutcome *
export_project (const Fixture *f, const char *path, gboolean force)
{
  g_autoptr (GError) error = NULL;
  const LapOutcome *outcome = try_export (f, path, (LapEstateRequest){ .force = force }, &error);

  g_assert_no_error (error);
  return outcome;
}

static void
assert_same (Files *a, Files *b)
{
  GHashTableIter files;
  gpointer path, text;

  g_hash_table_iter_init (&files, a);
  while (g_hash_table_iter_next (&files, &path, &text))
    g_assert_cmpstr (g_hash_table_lookup (b, path), ==, text);
  g_assert_cmpuint (g_hash_table_size (a), ==, g_hash_table_size (b));
}

#define SEED "project/seeds/w__TextInput_1_seed.csv"
#define MODEL "project/models/w/w__Browse_2.sql"

static void
test_only_changes (Fixture *f, gconstpointer data)
{
  const char *path = put_workflow (f, "w.yxmd", "old", 2);

  export_project (f, put_workflow (f, "other.yxmd", "other", 2), FALSE);
  export_project (f, path, FALSE);
  g_assert_cmpuint (export_project (f, path, FALSE)->n_written, ==, 0);
  g_assert_cmpuint (export_project (f, put_workflow (f, "w.yxmd", "new", 2), FALSE)->n_written, ==,
                    1);
  g_assert_cmpstr (get (f, SEED), ==, "A\nnew\n");

  g_assert_cmpuint (export_project (f, put_workflow (f, "w.yxmd", "new", 3), FALSE)->n_removed, ==,
                    2);
  g_assert_null (get (f, MODEL));
  g_assert_nonnull (get (f, "project/models/other/other__Browse_2.sql"));
  g_assert_nonnull (strstr (get (f, "project/pbt_project.yml"), "other__Browse_2.sql"));
}

static void
test_edited (Fixture *f, gconstpointer data)
{
  export_project (f, put_workflow (f, "w.yxmd", "old", 2), FALSE);
  put (f, SEED, "edited");
  put (f, MODEL, "edited");

  const char *path = put_workflow (f, "w.yxmd", "new", 3);

  /* One would be replaced and one removed, and both are named for as long as they differ. */
  for (int again = 0; again < 2; again++)
    g_assert_cmpuint (export_project (f, path, FALSE)->kept.len, ==, 2);
  g_assert_cmpstr (get (f, SEED), ==, "edited");
  g_assert_cmpstr (get (f, MODEL), ==, "edited");

  g_assert_cmpuint (export_project (f, path, TRUE)->kept.len, ==, 0);
  g_assert_cmpstr (get (f, SEED), ==, "A\nnew\n");
  g_assert_null (get (f, MODEL));
}

static void
test_foreign (Fixture *f, gconstpointer data)
{
  static const char *const mine[] = { "project/README.md", "project/.git/HEAD",
                                      "project/models/w/mine.sql" };

  for (guint i = 0; i < G_N_ELEMENTS (mine); i++)
    put (f, mine[i], "mine");
  export_project (f, put_workflow (f, "w.yxmd", "old", 2), TRUE);

  const LapOutcome *outcome = export_project (f, put_workflow (f, "w.yxmd", "new", 3), TRUE);

  g_assert_cmpuint (outcome->foreign.len, ==, 1);
  g_assert_cmpstr (outcome->foreign.at[0], ==, "README.md");
  for (guint i = 0; i < G_N_ELEMENTS (mine); i++)
    g_assert_cmpstr (get (f, mine[i]), ==, "mine");
}

static void
test_namesakes (Fixture *f, gconstpointer data)
{
  const char *north = put_workflow (f, "north/w.yxmd", "north", 2);

  export_project (f, north, FALSE);
  export_project (f, put_workflow (f, "south/w.yxmd", "south", 2), FALSE);
  g_assert_cmpstr (get (f, SEED), ==, "A\nnorth\n");
  g_assert_cmpstr (get (f, "project/seeds/w_south__TextInput_1_seed.csv"), ==, "A\nsouth\n");
  g_assert_cmpuint (export_project (f, north, FALSE)->n_written, ==, 0);

  g_assert_no_errno (g_remove (north));
  export_project (f, put_workflow (f, "moved/w.yxmd", "moved", 2), FALSE);
  g_assert_cmpstr (get (f, SEED), ==, "A\nmoved\n");
}

static void
assert_refused (const Fixture *f, const char *path, LapEstateRequest request)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Files) before = read_project (f);

  g_assert_null (try_export (f, path, request, &error));
  g_assert_error (error, LAP_ERROR, LAP_ERROR_CONFLICT);

  g_autoptr (Files) after = read_project (f);

  assert_same (before, after);
}

static void
test_refusals (Fixture *f, gconstpointer data)
{
  static const char *const records[] = {
    "<<<<<<< HEAD",
    "{'version': 2}",
    "{'version': 1, 'target': 'databricks', 'pipelines': [], 'files': {'../w.yxmd': ''}}",
    "{'version': 1, 'target': 'databricks', 'pipelines': [], 'files': {'.git/HEAD': ''}}",
  };
  const char *path = put_workflow (f, "w.yxmd", "old", 2);

  export_project (f, put_workflow (f, "other.yxmd", "other", 2), FALSE);
  assert_refused (f, path, (LapEstateRequest){ .choices.target = lap_target_bigquery });

  LapProject *rival = lap_project_open (f->project, lap_targets[0], FALSE, NULL);

  assert_refused (f, path, (LapEstateRequest){ 0 });
  lap_project_free (rival);

  for (guint i = 0; i < G_N_ELEMENTS (records); i++)
    {
      put (f, "project/.lapidary/export.json",
           g_strdelimit (lap_strdup (f->arena, records[i]), "'", '"'));
      assert_refused (f, path, (LapEstateRequest){ .force = TRUE });
    }
}

/* Whether the export got through before the mishap's turn came. */
static gboolean
export_with_mishap (const Fixture *f, const char *path, Mishap kind, int n_calls)
{
  g_autoptr (GError) error = NULL;
  pid_t child = kind == MISHAP_KILL ? fork () : 0;
  int status = 0;

  if (child != 0)
    {
      g_assert_cmpint (waitpid (child, &status, 0), ==, child);
      g_assert_true (status == 0 || WTERMSIG (status) == SIGKILL);
      return status == 0;
    }

  mishap = kind;
  calls_left = n_calls;
  try_export (f, path, (LapEstateRequest){ 0 }, &error);
  mishap = MISHAP_NONE;
  if (kind == MISHAP_KILL)
    _exit (error != NULL);
  if (error != NULL)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  return error == NULL;
}

static void
assert_whole (Files *found, Files *old, Files *new)
{
  GHashTableIter files;
  gpointer path, text;

  g_hash_table_iter_init (&files, found);
  while (g_hash_table_iter_next (&files, &path, &text))
    if (!g_str_has_prefix (path, ".lapidary/")
        && g_strcmp0 (text, g_hash_table_lookup (old, path)) != 0)
      g_assert_cmpstr (text, ==, g_hash_table_lookup (new, path));

  g_hash_table_iter_init (&files, old);
  while (g_hash_table_iter_next (&files, &path, NULL))
    g_assert_true (g_hash_table_contains (found, path) || !g_hash_table_contains (new, path));
}

static const char *
start_over (const Fixture *f)
{
  walk (f->root, "", NULL, TRUE);
  export_project (f, put_workflow (f, "w.yxmd", "old", 2), FALSE);
  put (f, "project/models/w/mine.sql", "mine");
  put (f, "project/pipelines/w.py", "edited");
  return put_workflow (f, "w.yxmd", "new", 3);
}

/* Goes wrong at each write and each rename in turn. */
static void
test_mishap (Fixture *f, gconstpointer data)
{
  const char *path = start_over (f);
  g_autoptr (Files) old = read_project (f);

  export_project (f, path, FALSE);

  g_autoptr (Files) new = read_project (f);
  int n_calls = 0;

  while (!export_with_mishap (f, start_over (f), *(const Mishap *) data, n_calls++))
    {
      g_autoptr (Files) interrupted = read_project (f);

      assert_whole (interrupted, old, new);
      g_assert_cmpuint (export_project (f, path, FALSE)->kept.len, ==, 1);

      g_autoptr (Files) completed = read_project (f);

      assert_same (completed, new);
    }
  g_assert_cmpint (n_calls, >, 15);
}

int
main (int argc, char **argv)
{
  static const Mishap full_disk = MISHAP_FULL_DISK;
  static const Mishap killed = MISHAP_KILL;

  g_test_init (&argc, &argv, NULL);
  g_test_add ("/again/only-changes", Fixture, NULL, set_up, test_only_changes, tear_down);
  g_test_add ("/again/edited", Fixture, NULL, set_up, test_edited, tear_down);
  g_test_add ("/again/foreign", Fixture, NULL, set_up, test_foreign, tear_down);
  g_test_add ("/again/namesakes", Fixture, NULL, set_up, test_namesakes, tear_down);
  g_test_add ("/again/refusals", Fixture, NULL, set_up, test_refusals, tear_down);
  g_test_add ("/again/full-disk", Fixture, &full_disk, set_up, test_mishap, tear_down);
  g_test_add ("/again/killed", Fixture, &killed, set_up, test_mishap, tear_down);
  return g_test_run ();
}
