#include "fixture.h"

#include <ftw.h>
#include <glib/gstdio.h>

static void
set_up (Fixture *f, gconstpointer data)
{
  f->arena = lap_arena_new ();
  f->folder = lap_arena_adopt (f->arena, g_dir_make_tmp ("lapidary-test-XXXXXX", NULL), g_free);
  g_assert_no_errno (g_mkdir (path_of (f, "tmp"), 0700));
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_assert_cmpstr (list_folder (f, "tmp"), ==, "");
  g_assert_no_errno (nftw (f->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
  lap_arena_free (f->arena);
}

void
add_test (const char *path, TestFunc func, gconstpointer data)
{
  g_test_add (path, Fixture, data, set_up, func, tear_down);
}

const char *
path_of (Fixture *f, const char *name)
{
  return lap_printf (f->arena, "%s/%s", f->folder, name);
}

void
put_file (Fixture *f, const char *name, const char *text)
{
  g_autofree char *folder = g_path_get_dirname (path_of (f, name));

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents_full (path_of (f, name), text, -1,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

const char *
get_file (Fixture *f, const char *name)
{
  char *text;

  return g_file_get_contents (path_of (f, name), &text, NULL, NULL)
             ? lap_arena_adopt (f->arena, text, g_free)
             : NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

const char *
list_folder (Fixture *f, const char *name)
{
  g_autoptr (GDir) dir = g_dir_open (path_of (f, name), 0, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const char *entry;

  while (dir != NULL && (entry = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (names, lap_strdup (f->arena, entry));
  g_ptr_array_sort (names, compare_names);
  return lap_arena_adopt (f->arena, g_strjoinv (" ", (char **) names->pdata), g_free);
}

void
put_flow (Fixture *f, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list args;

  va_start (args, format);
  const char *text = lap_printf (f->arena, "<Case>%s</Case>", lap_vprintf (f->arena, format, args));
  va_end (args);

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  const LapXml *sketch = lap_xml_parse (f->arena, bytes, &error);

  g_assert_no_error (error);
  g_assert_no_errno (
      g_rename (lap_sketch_write (f->arena, sketch, f->folder), path_of (f, "flow.yxmd")));
}

void
put_numbers (Fixture *f, const char *name, guint n_rows)
{
  g_autoptr (GString) csv = g_string_new ("Id,Name\n");

  for (guint i = 1; i <= n_rows; i++)
    g_string_append_printf (csv, "%u,the row with the number %u\n", i, i);
  put_file (f, name, csv->str);
}

LapMigration *
migrate (Fixture *f, LapChoices choices)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LapDocument) document = lap_document_open (path_of (f, "flow.yxmd"), &error);
  LapMigration *migration = document ? lap_migration_new (document, &choices, NULL, &error) : NULL;

  g_assert_no_error (error);
  return lap_arena_adopt (f->arena, migration, (GDestroyNotify) lap_migration_unref);
}

GSubprocess *
start_cli (Fixture *f, const char *arguments, GSpawnChildSetupFunc setup)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;
  GSubprocess *process;

  g_assert_true (
      g_shell_parse_argv (lap_printf (f->arena, "'%s' %s", LAP_CLI, arguments), NULL, &argv, NULL));
  g_subprocess_launcher_set_cwd (launcher, f->folder);
  g_subprocess_launcher_setenv (launcher, "TMPDIR", path_of (f, "tmp"), TRUE);
  g_subprocess_launcher_unsetenv (launcher, "G_MESSAGES_DEBUG");
  g_subprocess_launcher_set_child_setup (launcher, setup, NULL, NULL);
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  return lap_arena_adopt (f->arena, process, g_object_unref);
}

int
finish_cli (Fixture *f, GSubprocess *process)
{
  char *out, *err;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, NULL));
  f->out = lap_arena_adopt (f->arena, out, g_free);
  f->err = lap_arena_adopt (f->arena, err, g_free);
  if (err[0] != '\0')
    g_test_message ("%s", err);
  g_assert_true (g_subprocess_get_if_exited (process));
  return g_subprocess_get_exit_status (process);
}

int
cli (Fixture *f, const char *arguments)
{
  return finish_cli (f, start_cli (f, arguments, NULL));
}

void
keep_result (GObject *source, GAsyncResult *result, gpointer data)
{
  *(GAsyncResult **) data = g_object_ref (result);
}

GAsyncResult *
await (GAsyncResult **result)
{
  while (*result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *result;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  add_preview_tests ();
  add_verify_tests ();
  add_review_tests ();
  add_output_tests ();
  add_cli_tests ();
  add_thread_tests ();
  return g_test_run ();
}
