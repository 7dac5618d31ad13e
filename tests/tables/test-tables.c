#include "test-tables.h"
#include "lap-scratch.h"

const char *
scratch_path (LapArena *arena, const char *name)
{
  return lap_printf (arena, "%s/%s", lap_scratch_folder (), name);
}

const char *
put_file (LapArena *arena, const char *name, const char *text)
{
  const char *path = scratch_path (arena, name);

  lap_sample_write (path, text, -1);
  return path;
}

const char *
put_zip (LapArena *arena, const char *name, const char *members)
{
  const char *path = put_file (arena, name, "");

  g_assert_true (lap_sample_write_zip (path, members, strlen (members)));
  return path;
}

void
assert_message (const GError *error, const char *part)
{
  g_assert_nonnull (error);
  if (strstr (error->message, part) == NULL)
    g_test_fail_printf ("“%s” is not in: %s", part, error->message);
}

void
assert_rows (const LapSource *source, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *rows = lap_sample_read (source, &error);

  if (expected[0] == '!' && rows == NULL)
    assert_message (error, expected + 1);
  else
    g_assert_cmpstr (rows ? rows : error->message, ==, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  add_reader_tests ();
  add_writer_tests ();
  add_mapping_tests ();
  add_finder_tests ();
  add_secret_tests ();
  add_workflow_tests ();
  return g_test_run ();
}
