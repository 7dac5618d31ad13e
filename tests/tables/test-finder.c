#include "migration/files/lap-finder.h"
#include "test-tables.h"

/* Each file holds its own name, under the header "a". The workflow lies in "top/flow". */
typedef struct
{
  const char *path;
  const char *files;
  const char *reference;
  const char *expected; /* the files that are read, or "!" and a part of the error */
  const char *rules;
} Case;

static const Case cases[] = {
  { "/find/relative", "top/Data/X.csv top/flow/x.csv", "..\\DATA\\x.CSV", "top/Data/X.csv" },
  { "/find/constant", "top/flow/d/x.csv top/flow/x.csv", "%Engine.WorkflowDirectory%d\\x.csv",
    "top/flow/d/x.csv" },
  { "/find/temp", "top/flow/x.csv", "%temp%x.csv", "top/flow/x.csv" },
  { "/find/longest-tail", "top/flow/x.csv top/flow/a/in/x.csv top/flow/out/x.csv",
    "C:\\Users\\in\\x.csv", "top/flow/a/in/x.csv" },
  { "/find/beside-wins", "top/flow/x.csv top/flow/old/x.csv", "\\\\srv\\s\\x.csv",
    "top/flow/x.csv" },
  { "/find/accents", "top/flow/E\xcc\x81.csv", "é.csv", "top/flow/E\xcc\x81.csv" },
  { "/find/tie", "top/flow/a/x.csv top/flow/b/x.csv", "C:\\x.csv",
    "!Both “a/x.csv” and “b/x.csv”" },
  { "/find/tie-by-case", "top/flow/X.csv top/flow/x.CSV", "x.csv", "!Both" },
  { "/find/exact-case", "top/flow/X.csv top/flow/x.csv", "x.csv", "top/flow/x.csv" },
  { "/find/not-above", "top/x.csv", "C:\\x.csv", "!Cannot find" },
  { "/find/wildcard", "top/flow/s_.csv top/flow/sB.csv top/flow/sa.csv top/flow/t.csv",
    "C:\\s*.csv", "top/flow/sa.csv\ntop/flow/sB.csv\ntop/flow/s_.csv" },
  { "/find/wildcard-skips-lock-files", "top/flow/~$a.csv top/flow/._a.csv top/flow/a.csv", "*.csv",
    "top/flow/a.csv" },
  { "/find/bare-wildcard-needs-its-folder", "top/flow/a.csv", "C:\\in\\*.csv", "!Cannot find" },
  { "/find/by-prefix", "m/sub/x.csv top/flow/x.csv", "C:\\in\\Sub\\x.csv", "m/sub/x.csv",
    "paths: [{from: 'c:\\in', local: m}]" },
  { "/find/by-second-prefix", "n/x.csv", "C:\\x.csv", "n/x.csv",
    "paths: [{from: 'c:', local: m}, {from: 'c:', local: n}]" },
  { "/find/beside-before-prefix", "m/x.csv top/flow/x.csv", "x.csv", "top/flow/x.csv",
    "paths: [{from: ., local: m}]" },
  { "/find/by-input", "m/y.csv top/flow/x.csv", "x.csv", "m/y.csv",
    "inputs: [{from: x.csv, local: m/y.csv}]" },
  { "/find/by-input-is-final", "top/flow/x.csv", "x.csv", "!mapping file names",
    "inputs: [{from: x.csv, local: y.csv}]" },
  { "/find/table-previews-its-file", "top/flow/x.csv", "x.csv", "top/flow/x.csv",
    "inputs: [{from: x.csv, table: t}]" },
};

static LapMapping *
load_rules (LapArena *arena, const char *rules)
{
  return lap_mapping_load (
      put_file (arena, "map.yml", lap_printf (arena, "version: 1\n%s", rules ? rules : "")), NULL);
}

static void
assert_found (LapFinder *finder, LapArena *arena, LapSource source, const char *expected)
{
  g_autoptr (GError) error = NULL;

  source.kind = source.connection ? LAP_SOURCE_TABLE : LAP_SOURCE_FILE;
  source.has_header = TRUE;
  if (lap_finder_describe_input (finder, NULL, arena, &source, &error))
    assert_rows (&source, expected);
  else
    assert_message (error, expected[0] == '!' ? expected + 1 : expected);
}

static void
test_find (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapMapping) mapping = load_rules (arena, c->rules);
  g_autoptr (LapFinder)
      finder = lap_finder_new (put_file (arena, "top/flow/w.yxmd", ""), mapping, NULL);
  g_auto (GStrv) files = g_strsplit (c->files, " ", -1);

  for (char **file = files; *file != NULL; file++)
    put_file (arena, *file, lap_printf (arena, "a\n%s\n", *file));
  assert_found (finder, arena, (LapSource){ .reference = c->reference },
                c->expected[0] == '!' ? c->expected
                                      : lap_printf (arena, "a:V_WString\n%s\n", c->expected));
}

static void
test_subfolders (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapFinder) finder = lap_finder_new (scratch_path (arena, "w.yxmd"), NULL, NULL);

  put_file (arena, "in/b.csv", "a\n1\n2\n");
  put_file (arena, "in/other.csv", "z\n9\n");
  put_file (arena, "in/sub/a.csv", "A\n3\n4\n");
  assert_found (finder, arena,
                (LapSource){ .reference = "C:\\in\\*.csv",
                             .searches_subfolders = TRUE,
                             .file_name = LAP_FILE_NAME_PATH,
                             .record_limit = 1 },
                "a:V_WString|FileName:V_WString\n1|C:\\in\\b.csv\n3|C:\\in\\sub\\a.csv\n");
}

static void
test_stand_in (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapMapping) mapping = load_rules (arena, "inputs: [{from: t, local: t.csv}]");
  g_autoptr (LapFinder) finder = lap_finder_new (scratch_path (arena, "w.yxmd"), mapping, NULL);
  LapSource table = { .connection = "db", .reference = "s.t", .format = LAP_FORMAT_OTHER };

  lap_push (arena, &table.fields, (LapField){ "Id", lap_type (LAP_TYPE_BYTE) });
  put_file (arena, "t.csv", "more,ID\nx,007\n");
  assert_found (finder, arena, table, "Id:Byte\n7\n");
  put_file (arena, "t.csv", "Id\n1\n256\n");
  assert_found (finder, arena, table, "!In row 2, the field “Id” holds “256”");
  table.reference = "s.u";
  assert_found (finder, arena, table, "!name a local file");
}

static void
test_zipped_data (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapFinder) finder = lap_finder_new (scratch_path (arena, "w.yxmd"), NULL, NULL);

  put_zip (arena, "d.zip", "in/x.csv\na\n1\fy.csv\na\n2");
  assert_found (finder, arena, (LapSource){ .reference = "d.zip", .member = "IN\\x.csv" },
                "a:V_WString\n1\n");
  assert_found (finder, arena, (LapSource){ .reference = "d.zip", .member = "z.csv" },
                "!no member");
}

static void
test_package (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  const char *outside = put_file (arena, "outside.csv", "a\n1\n");
  const char *path = put_zip (arena, "p.yxzp",
                              "\nsub\\Main.yxmd\fa.yxmd\n\fsub/main.yxmd\nmain\f"
                              "_externals\\1\\X.csv\na\n1\f_externals/2/m.yxmc\nmacro");
  LapFinder *finder = lap_finder_new (path, NULL, NULL);
  g_autofree char *macro = lap_finder_find_macro (finder, NULL, "C:\\M.yxmc", NULL, NULL);
  g_autoptr (GBytes) workflow = lap_finder_load (finder, lap_finder_workflow (finder), NULL);
  LapSource source = { LAP_SOURCE_FILE, .reference = "..\\1\\x.csv", .has_header = TRUE };

  g_assert_cmpmem (g_bytes_get_data (workflow, NULL), g_bytes_get_size (workflow), "main", 4);
  g_assert_true (lap_finder_describe_input (finder, macro, arena, &source, NULL));
  g_assert_null (source.found_as);
  assert_rows (&source, "a:V_WString\n1\n");
  assert_found (finder, arena, (LapSource){ .reference = "..\\..\\outside.csv" }, "!Cannot find");
  assert_found (finder, arena, (LapSource){ .reference = outside }, "!Cannot find");

  lap_finder_free (finder);
  g_assert_false (g_file_test (source.path, G_FILE_TEST_EXISTS));
}

static void
test_package_without_comment (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LapFinder) finder = lap_finder_new (
      put_zip (arena, "p.yxzp", "m.yxmc\n\f_externals/1/b.yxmd\n\fa.yxmd\n"), NULL, NULL);

  g_assert_cmpstr (lap_finder_workflow (finder), ==, scratch_path (arena, "p.yxzp/a.yxmd"));
  g_assert_null (lap_finder_new (put_zip (arena, "q.yxzp", "a.yxmd\n\fb.yxmd\n"), NULL, &error));
  assert_message (error, "does not say");
}

static void
test_macro_paths (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapMapping) mapping = load_rules (arena, "macro-paths: [mapped]");
  g_autoptr (LapFinder) finder = lap_finder_new (put_file (arena, "w/w.yxmd", ""), mapping, NULL);
  const char *folders[] = { scratch_path (arena, "given"), NULL };
  const char *const places[] = { "mapped/deep/m.yxmc", "given/m.yxmc", "w/M.yxmc" };

  /* Each place comes before those ahead of it in the list. */
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      const char *path = put_file (arena, places[i], "");
      g_autoptr (LapFinder) fresh = lap_finder_new (lap_finder_workflow (finder), mapping, NULL);
      g_autofree char *found = lap_finder_find_macro (fresh, NULL, "m.yxmc", folders, NULL);

      g_assert_cmpstr (found, ==, path);
    }
}

void
add_finder_tests (void)
{
  ADD_CASES (cases, test_find);
  g_test_add_func ("/find/subfolders", test_subfolders);
  g_test_add_func ("/find/stand-in", test_stand_in);
  g_test_add_func ("/find/zipped-data", test_zipped_data);
  g_test_add_func ("/find/macro-paths", test_macro_paths);
  g_test_add_func ("/package/files", test_package);
  g_test_add_func ("/package/without-comment", test_package_without_comment);
}
