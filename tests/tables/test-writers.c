#include "lap-scratch.h"
#include "tables/lap-cell.h"
#include "tables/lap-writer.h"
#include "test-tables.h"

/* @cells, row after row, as the fields a, b, … of @kinds. */
static gboolean
write_table (LapWriter *writer, LapArena *arena, const LapSink *sink, const LapTypeKind *kinds,
             guint n_fields, LapStrings cells, GError **error)
{
  LapFields fields = { 0 };

  for (guint i = 0; i < n_fields; i++)
    lap_push (arena, &fields, (LapField){ lap_printf (arena, "%c", 'a' + i), lap_type (kinds[i]) });

  LapBatch *batch = lap_batch_new (arena, fields, cells.len / n_fields);

  batch->n_rows = cells.len / n_fields;
  for (guint i = 0; i < cells.len; i++)
    if (cells.at[i] == NULL)
      batch->columns[i % n_fields].nulls[i / n_fields] = TRUE;
    else
      g_assert_true (lap_cell_parse (&batch->columns[i % n_fields], i / n_fields,
                                     fields.at[i % n_fields].type,
                                     (LapSpan){ cells.at[i], strlen (cells.at[i]) }));
  return lap_writer_begin (writer, sink, fields, error) && lap_writer_write (writer, batch, error);
}

static const LapTypeKind sample_kinds[] = { LAP_TYPE_V_WSTRING, LAP_TYPE_DOUBLE, LAP_TYPE_DATE };

static gboolean
write_sample (LapWriter *writer, LapArena *arena, const LapSink *sink, GError **error)
{
  const char *cells[] = { "=é,\"€\"", "1.5", "2024-02-29", NULL, "-2", NULL };

  return write_table (writer, arena, sink, sample_kinds, 3, (LapStrings){ cells, 6 }, error);
}

typedef struct
{
  const char *path;
  LapSink sink;
  const char *expected;
} Case;

static const Case text_cases[] = {
  { "/write/text",
    { .has_header = TRUE, .has_byte_order_mark = TRUE },
    "\357\273\277a,b,c\r\n\"=é,\"\"€\"\"\",1.5,2024-02-29\r\n,-2,\r\n" },
  { "/write/latin-1",
    { .encoding = "ISO-8859-1",
      .has_byte_order_mark = TRUE,
      .separator = "\t",
      .line_end = "\n",
      .quoting = LAP_QUOTING_NEVER },
    "=\xe9,\"?\"\t1.5\t2024-02-29\n\t-2\t\n" },
  { "/write/all-quoted",
    { .quoting = LAP_QUOTING_ALWAYS },
    "\"=é,\"\"€\"\"\",\"1.5\",\"2024-02-29\"\r\n,\"-2\",\r\n" },
};

static void
test_text (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (LapArena) arena = lap_arena_new ();
  const char *path = put_file (arena, "a.csv", "old");
  g_autoptr (LapWriter) writer = lap_writer_new (path, LAP_FORMAT_DELIMITED, NULL);
  g_autofree char *text = NULL;

  g_assert_true (write_sample (writer, arena, &c->sink, NULL) && lap_writer_finish (writer, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, c->expected);
}

static void
test_workbook (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GError) error = NULL;
  LapSource source = { .format = LAP_FORMAT_XLSX,
                       .has_header = TRUE,
                       .sheet = "One",
                       .path = put_file (arena, "a.xlsx", "old") };
  g_autoptr (LapWriter) writer = lap_writer_new (source.path, LAP_FORMAT_XLSX, NULL);
  LapSink one = { .sheet = "One", .has_header = TRUE };
  LapSink two = { .sheet = "Two", .has_header = TRUE, .range = "B3:D9" };

  g_assert_true (write_sample (writer, arena, &one, NULL)
                 && write_sample (writer, arena, &two, NULL));
  g_assert_false (write_sample (writer, arena, &one, &error));
  g_assert_error (error, LAP_ERROR, LAP_ERROR_CONFLICT);
  two.mode = LAP_WRITE_APPEND;
  g_assert_true (write_sample (writer, arena, &two, NULL) && lap_writer_finish (writer, NULL));

  assert_rows (&source, "a:V_WString|b:Double|c:Date\n=é,\"€\"|1.5|2024-02-29\n~|-2|~\n");
  source.sheet = "Two";
  source.range = "C3:C99";
  assert_rows (&source, "b:Double\n1.5\n-2\n1.5\n-2\n");
}

static void
test_unfinished (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  const char *path = put_file (arena, "a.xlsx", "old");
  LapWriter *writer = lap_writer_new (path, LAP_FORMAT_XLSX, NULL);
  g_autofree char *text = NULL;

  g_assert_true (write_sample (writer, arena, &(LapSink){ 0 }, NULL));
  lap_writer_free (writer);

  g_autoptr (GDir) folder = g_dir_open (lap_scratch_folder (), 0, NULL);

  g_assert_cmpstr (g_dir_read_name (folder), ==, "a.xlsx");
  g_assert_null (g_dir_read_name (folder));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "old");
}

/* The file is long enough for records, quotes and characters to straddle what is read at a time. */
static void
test_round_trip (gconstpointer encoding)
{
  static const char *const pieces[] = { "a",    ",",  "\"",
                                        "\r\n", "\n", " ",
                                        "é",    "😀",  "some longer text" };
  static const LapTypeKind kinds[] = { LAP_TYPE_V_WSTRING, LAP_TYPE_V_WSTRING };
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GString) expected = g_string_new ("a:V_WString|b:V_WString\n");
  LapSource source = { .has_header = TRUE, .path = put_file (arena, "a.csv", "") };
  g_autoptr (LapWriter) writer = lap_writer_new (source.path, LAP_FORMAT_DELIMITED, NULL);
  LapSink sink = { .has_header = TRUE, .encoding = encoding, .has_byte_order_mark = TRUE };
  LapStrings cells = { 0 };

  for (guint i = 0; i < 60000; i++)
    {
      gsize start = expected->len;

      for (int n = g_test_rand_int_range (0, 12); n > 0; n--)
        g_string_append (expected, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
      lap_push (arena, &cells,
                expected->len > start ? lap_strdup (arena, expected->str + start) : NULL);
      g_string_append_printf (expected, "%s%c", cells.at[i] ? "" : "~", i % 2 ? '\n' : '|');
    }
  g_assert_true (write_table (writer, arena, &sink, kinds, 2, cells, NULL)
                 && lap_writer_finish (writer, NULL));

  g_autofree char *rows = lap_sample_read (&source, NULL);

  g_assert_true (g_strcmp0 (rows, expected->str) == 0);
}

void
add_writer_tests (void)
{
  ADD_CASES (text_cases, test_text);
  g_test_add_func ("/write/workbook", test_workbook);
  g_test_add_func ("/write/unfinished", test_unfinished);
  g_test_add_data_func ("/write/round-trip/utf-8", "UTF-8", test_round_trip);
  g_test_add_data_func ("/write/round-trip/utf-16", "UTF-16LE", test_round_trip);
}
