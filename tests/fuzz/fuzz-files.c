/* Data files, packages and the mapping file. */
#include "lap-fuzz.h"
#include "lap-samples.h"
#include "migration/files/lap-finder.h"

#include <glib/gstdio.h>

/* A few bytes can rightly stand for a million empty rows. */
#define MAX_BATCHES 4

static const char *
write_input (LapArena *arena, GBytes *input, const char *folder, const char *name)
{
  const char *path = lap_printf (arena, "%s/%s", folder, name);

  lap_sample_write (path, g_bytes_get_data (input, NULL), (gssize) g_bytes_get_size (input));
  return path;
}

/* Checksums stop nearly every change to a real ZIP, so an input may also list members. */
static const char *
write_archive (LapArena *arena, GBytes *input, const char *folder, const char *name)
{
  gsize size;
  const char *data = g_bytes_get_data (input, &size);
  const char *path = write_input (arena, input, folder, name);

  if (size > 0 && data[0] != 'P')
    lap_sample_write_zip (path, data, size);
  return path;
}

static void
add_archive (GPtrArray *inputs, const char *members)
{
  g_autofree char *path = NULL;
  char *contents;
  gsize length;

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  lap_sample_write_zip (path, members, strlen (members));
  g_assert_true (g_file_get_contents (path, &contents, &length, NULL));
  g_unlink (path);
  g_ptr_array_add (inputs, g_bytes_new_take (contents, length));
  lap_fuzz_add_text (inputs, members);
}

/* Whatever is read must be text that DuckDB can take. */
static gboolean
read_source (const LapSource *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LapReader) reader = lap_reader_open (source, NULL, &error);

  for (guint n = 0; reader != NULL && n < MAX_BATCHES; n++)
    {
      const LapBatch *batch = lap_reader_next (reader, &error);

      if (batch == NULL || batch->n_rows == 0)
        break;
      for (const LapCells *cells = batch->columns; cells < batch->columns + batch->n_columns;
           cells++)
        for (guint row = 0; cells->kind == LAP_CELL_TEXT && row < batch->n_rows; row++)
          for (gsize at = 0; !cells->nulls[row] && at < cells->spans[row].length;)
            {
              LapSpan text = cells->spans[row];
              gsize length = strnlen (text.data + at, text.length - at);

              g_assert_true (g_utf8_validate_len (text.data + at, length, NULL));
              at += length + 1;
            }
    }
  g_assert_true (reader != NULL || error != NULL);
  return error == NULL;
}

static void
seed_yxdb (GPtrArray *inputs)
{
  g_ptr_array_add (inputs, lap_sample_classic_yxdb ());
  g_ptr_array_add (inputs, lap_sample_amp_yxdb ());
}

static gboolean
run_yxdb (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapSource source = { 0 };

  lap_source_init_for_path (arena, &source, write_input (arena, input, folder, "a.yxdb"));
  return read_source (&source);
}

const LapFuzzTarget lap_fuzz_yxdb = { "yxdb", seed_yxdb, run_yxdb };

static void
seed_xlsx (GPtrArray *inputs)
{
  g_autofree char *members = lap_sample_workbook (
      "<row><c t='s'><v>0</v></c><c t='inlineStr'><is><t>x</t></is></c><c t='s'><v>2</v></c></row>"
      "<row r='3'><c r='A3' s='1'><v>45000</v></c><c t='b'><v>1</v></c><c "
      "s='2'><v>1.5</v></c></row>"
      "<row><c t='d'><v>2020-01-02T03:04:05Z</v></c><c t='e'><v>#N/A</v></c><c t='str'><v>f</v></c>"
      "<c s='3'><v>0.5</v></c></row>",
      FALSE);

  add_archive (inputs, members);
}

static gboolean
run_xlsx (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapSource source = { .record_limit = 100 };
  gsize variant = g_bytes_get_size (input) % 8;

  lap_source_init_for_path (arena, &source, write_archive (arena, input, folder, "a.xlsx"));
  source.range_name = variant == 0 ? "Totals" : NULL;
  source.range = variant == 1 ? "B1:C" : NULL;
  source.lists_sheets = variant == 2;
  source.first_line = variant == 3 ? 2 : 1;
  source.has_header = variant != 4;
  return read_source (&source);
}

const LapFuzzTarget lap_fuzz_xlsx = { "xlsx", seed_xlsx, run_xlsx };

static void
seed_xls (GPtrArray *inputs)
{
  g_ptr_array_add (inputs, lap_sample_xls ());
}

static gboolean
run_xls (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapSource source = { .record_limit = 100 };

  lap_source_init_for_path (arena, &source, write_input (arena, input, folder, "a.xls"));
  if (!read_source (&source))
    return FALSE;
  source.range_name = "R";
  return read_source (&source);
}

const LapFuzzTarget lap_fuzz_xls = { "xls", seed_xls, run_xls };

static void
seed_text (GPtrArray *inputs)
{
  lap_fuzz_add_text (inputs, "\xef\xbb\xbf"
                             "a,b\r\n\"x,\"\"y\"\"\n\", é \n\n1\n");
  lap_fuzz_add_text (inputs, "{\"a\": [1, 2.5, null, {\"b\": true}], \"c\": \"\\u00e9\"}");
}

/* The same bytes as delimited text, as fixed-width text and as JSON. */
static gboolean
run_text (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapSource source = { .field_length = 3, .first_line = g_bytes_get_size (input) % 3 };
  gboolean is_read;

  lap_source_init_for_path (arena, &source, write_input (arena, input, folder, "a.csv"));
  is_read = read_source (&source);
  source.separator = "¦;";
  source.encoding = "windows-1252";
  is_read |= read_source (&source);

  source.encoding = NULL;
  source.format = LAP_FORMAT_FIXED_WIDTH;
  for (LapTypeKind kind = 0; kind <= LAP_TYPE_DATETIME; kind++)
    lap_push (arena, &source.layout, (LapFixedField){ { "a", lap_type (kind) }, kind % 2, 20 });
  is_read |= read_source (&source);

  source.format = LAP_FORMAT_JSON;
  return read_source (&source) || is_read;
}

const LapFuzzTarget lap_fuzz_text = { "text", seed_text, run_text };

/* The workflow's place is taken by a list of references, one on each line. */
static void
seed_package (GPtrArray *inputs)
{
  add_archive (inputs, "\nsub\\a.yxmd\f"
                       "sub/a.yxmd\n..\\_externals\\1\\D*.csv\nC:\\x\\M.yxmc\n%temp%d2.csv\f"
                       "_externals/1/d1.csv\na,b\n1,2\f_externals/1/D2.csv\na,b\n3,4\f"
                       "x/m.yxmc\n<a/>");
}

static gboolean
run_package (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  const char *path = write_archive (arena, input, folder, "a.yxzp");
  g_autoptr (LapFinder) finder = lap_finder_new (path, NULL, NULL);
  g_autoptr (GBytes) bytes = finder ? lap_finder_load (finder, lap_finder_workflow (finder), NULL)
                                    : NULL;

  if (bytes == NULL)
    return FALSE;

  g_autofree char *text = lap_fuzz_get_text (bytes);
  g_auto (GStrv) references = g_strsplit (text, "\n", 5);

  for (char **reference = references; *reference != NULL; reference++)
    {
      g_autofree char *macro = lap_finder_find_macro (finder, NULL, *reference, NULL, NULL);
      LapSource source = { LAP_SOURCE_FILE, .reference = *reference, .has_header = TRUE,
                           .searches_subfolders = strlen (*reference) % 2,
                           .file_name = LAP_FILE_NAME_PATH };

      /* Nothing leads out of a package. */
      g_assert_true (macro == NULL || g_str_has_prefix (macro, path));
      if (lap_finder_describe_input (finder, NULL, arena, &source, NULL))
        read_source (&source);
    }
  return TRUE;
}

const LapFuzzTarget lap_fuzz_package = { "package", seed_package, run_package };

static void
seed_mapping (GPtrArray *inputs)
{
  lap_fuzz_add_text (
      inputs, "version: 1 # a comment\ntime-zone: UTC\nschema: s\nmacro-paths: [a, 'b c']\n"
              "paths:\n- from: 'C:\\a'\n  local: ./a\n  warehouse: /w\n"
              "connections: [{name: n, catalog: c}]\n"
              "inputs:\n  - from: b.csv\n    table: a.b.c\n    order-by: x\n    any-order: yes\n"
              "outputs:\n  - {from: b.csv, table: t, alteryx-table: s.t}\n"
              "tools:\n  - {workflow: a.yxmd, tool: 7, passes: 3, values: [\"\\t\", '']}\n");
}

/* Whatever is accepted must also be saved and read again. */
static gboolean
run_mapping (GBytes *input, const char *folder)
{
  g_autoptr (LapMapping) mapping = lap_mapping_parse (input, folder, NULL);
  LapSource source = { LAP_SOURCE_FILE, .reference = "C:\\a\\b.csv" };
  LapSink sink = { LAP_SINK_FILE, .reference = source.reference };

  if (mapping == NULL)
    return FALSE;
  lap_mapping_place_source (mapping, mapping->arena, &source);
  lap_mapping_place_sink (mapping, mapping->arena, &sink);
  lap_mapping_find_tool (mapping, "a.yxmd", "7");
  lap_mapping_locate (mapping, source.reference, "/b.csv");

  g_autoptr (LapMapping) copy = lap_mapping_copy (mapping);

  g_assert_nonnull (copy);
  g_assert_cmpuint (copy->paths.len, ==, mapping->paths.len);
  return TRUE;
}

const LapFuzzTarget lap_fuzz_mapping = { "mapping", seed_mapping, run_mapping };
