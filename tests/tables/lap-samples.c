#include "lap-samples.h"

#include "tables/lap-cell.h"

#include <glib/gstdio.h>
#include <zip.h>

#define PUT(out, literal) g_string_append_len ((out), (literal), sizeof (literal) - 1)

#define LONG_TEXT                                                                               \
  "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890" \
  "123456789012345678901234567890123456789"

static const char schema[] =
    "<MetaInfo><RecordInfo><Field name='B' type='Bool'/><Field name='Y' type='Byte'/>"
    "<Field name='S' type='Int16'/><Field name='I' type='Int32'/><Field name='L' type='Int64'/>"
    "<Field name='X' type='FixedDecimal' size='7' scale='2'/><Field name='F' type='Float'/>"
    "<Field name='D' type='Double'/><Field name='T' type='String' size='4'/>"
    "<Field name='W' type='WString' size='2'/><Field name='Day' type='Date'/>"
    "<Field name='At' type='Time'/><Field name='On' type='DateTime'/>"
    "<Field name='V' type='V_String' size='200'/><Field name='U' type='V_WString' size='9'/>"
    "<Field name='O' type='Blob' size='9'/></RecordInfo>"
    "<SortInfo><Field field='I' order=''/></SortInfo></MetaInfo>";

const char lap_sample_yxdb_rows[] =
    "B:Bool|Y:Byte|S:Int16|I:Int32|L:Int64|X:FixedDecimal|F:Float|D:Double|T:String|W:WString|"
    "Day:Date|At:Time|On:DateTime|V:V_String|U:V_WString|O:Blob\n"
    "True|255|-2|-3|4294967296|-12.50|1.5|0.25|né|😀|2024-02-29|00:00:01|2022-12-17 "
    "21:52:09|" LONG_TEXT "|é|\n"
    "~|~|~|~|~|~|~|~|~|~|~|~|~|~|~|~\n";

static void
put_number (GString *out, guint64 value, gsize size)
{
  for (gsize i = 0; i < size; i++)
    g_string_append_c (out, (char) (value >> 8 * i));
}

static void
pad (GString *out, gsize length, char byte)
{
  while (out->len < length)
    g_string_append_c (out, byte);
}

static guint
repeats_at (const GString *data, gsize at, guint most)
{
  guint n = 0;

  while (at > 0 && n < most && at + n < data->len && data->str[at + n] == data->str[at - 1])
    n++;
  return n;
}

/* Both packers know only runs of one byte, which is enough to make copies that overlap. */
static void
put_lzf_block (GString *out, const GString *data)
{
  g_autoptr (GString) packed = g_string_new (NULL);

  for (gsize at = 0, n; at < data->len; at += n)
    if ((n = repeats_at (data, at, 200)) >= 9)
      put_number (packed, 7 << 5 | (n - 9) << 8, 3);
    else
      g_string_append_len (g_string_append_c (packed, 0), data->str + at, (gssize) (n = 1));
  put_number (out, packed->len, 4);
  g_string_append_len (out, packed->str, (gssize) packed->len);
}

static GString *
pack_snappy (const GString *data)
{
  GString *packed = g_string_new ("\x0a");

  put_number (packed, 0x80 | (data->len & 0x7f) | data->len >> 7 << 8, 2);
  for (gsize at = 0, n; at < data->len; at += n)
    if ((n = repeats_at (data, at, 64)) >= 3)
      put_number (packed, 2 | (n - 1) << 2 | 1 << 8, 3);
    else
      g_string_append_len (g_string_append_c (packed, 0), data->str + at, (gssize) (n = 1));
  return packed;
}

static GString *
start_classic (const char *xml, guint n_rows)
{
  GString *out = g_string_new ("Alteryx Database File");

  pad (out, 64, 0);
  put_number (out, 0x00440204, 4);
  pad (out, 80, 0);
  put_number (out, strlen (xml) + 1, 4);
  pad (out, 104, 0);
  put_number (out, n_rows, 8);
  put_number (out, 1, 4);
  pad (out, 512, 0);
  for (gsize i = 0; i <= strlen (xml); i++)
    put_number (out, xml[i], 2);
  return out;
}

static GBytes *
finish_classic (GString *out, const gsize *runs, guint n_runs)
{
  for (guint i = 0; i < 4; i++)
    out->str[96 + i] = (char) (out->len >> 8 * i);
  put_number (out, n_runs, 4);
  for (guint i = 0; i < n_runs; i++)
    put_number (out, runs[i], 8);
  return g_string_free_to_bytes (out);
}

GBytes *
lap_sample_classic_yxdb (void)
{
  static const guint8 widths[] = { 1, 2, 4, 8, 7, 4, 8, 4, 4, 10, 8, 19 };
  GString *out = start_classic (schema, 2);
  g_autoptr (GString) head = g_string_new (NULL);
  g_autoptr (GString) rest = g_string_new (NULL);
  gsize run = out->len;

  PUT (head, "\1\xff\0\xfe\xff\0\xfd\xff\xff\xff\0\0\0\0\0\1\0\0\0\0-12.50\0\0\0\0\xc0\x3f\0");
  PUT (head, "\0\0\0\0\0\0\xd0\x3f\0n\xe9\0?\0\x3d\xd8\x00\xde\0");
  PUT (head, "2024-02-29\0"
             "00:00:01\0"
             "2022-12-17 21:52:09\0");
  PUT (head, "\x10\0\0\0\xe9\0\0\x20\0\0\0\0");
  put_number (head, 4 + strlen (LONG_TEXT), 4);
  put_number (head, 2 * strlen (LONG_TEXT), 4);

  /* The first record straddles a stored block and a packed one. */
  PUT (rest, LONG_TEXT "\2");
  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      pad (rest, rest->len + widths[i], 0);
      PUT (rest, "\1");
    }
  PUT (rest, "\1\0\0\0\1\0\0\0\1\0\0\0\0\0\0\0");

  put_number (out, 0x80000000 | head->len, 4);
  g_string_append_len (out, head->str, (gssize) head->len);
  put_lzf_block (out, rest);
  return finish_classic (out, &run, 1);
}

GBytes *
lap_sample_long_yxdb (guint n_rows)
{
  GString *out = start_classic ("<RecordInfo><Field name='N' type='Int32'/></RecordInfo>", n_rows);
  g_autofree gsize *runs = g_new (gsize, n_rows / 65536 + 1);
  guint n_runs = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      if (row % 65536 == 0 && row > 0)
        PUT (out, "\5\0\0\x80index");
      if (row % 65536 == 0)
        runs[n_runs++] = out->len;
      if (row % 4096 == 0)
        put_number (out, 0x80000000 | 5 * MIN (4096, n_rows - row), 4);
      put_number (out, row, 5);
    }
  return finish_classic (out, runs, n_runs);
}

static void
put_record (GString *block, const GString *record)
{
  put_number (block, record->len, 4);
  g_string_append_len (block, record->str, (gssize) record->len);
}

GBytes *
lap_sample_amp_yxdb (void)
{
  GString *out = g_string_new ("Alteryx e2 Database file");
  g_autoptr (GString) record = g_string_new (LONG_TEXT);
  g_autoptr (GString) large = pack_snappy (record);
  g_autoptr (GString) block = g_string_new (NULL);

  pad (out, 64, ' ');
  put_number (out, 0x4000000100440208, 8);
  pad (out, 96, 0);
  put_number (out, strlen (schema), 4);
  g_string_append (out, schema);

  PUT (g_string_truncate (record, 0),
       "\x15\7\xff\x08\xfe\xff\x09\xfd\xff\xff\xff\x0a\0\0\0\0\1\0\0\0\4\3\x82\x12\x50");
  PUT (record, "\x0b\0\0\xc0\x3f\x0c\0\0\0\0\0\0\xd0\x3f\x83né\1\4\0😀");
  PUT (record, "\x0d\x27\xb1\0\x0f\x64\0\0\x0e\x84\x21\x78\x70\xaf\0\x11");
  put_number (record, out->len, 8);
  PUT (record, "\x82é\x80");
  put_number (block, (guint64) 2 << 32, 8);
  put_record (block, record);
  PUT (g_string_truncate (record, 0),
       "\x45\x47\x48\x49\x4a\x44\x4b\x4c\x41\x41\x4d\x4f\x4e\x41\x41\x42");
  put_record (block, record);
  block->str[0] = (char) (block->len - 8);

  put_number (out, 1 | large->len << 8, 5);
  put_number (out, strlen (LONG_TEXT), 4);
  pad (out, out->len + 16, 0);
  g_string_append_len (out, large->str, (gssize) large->len);

  g_autoptr (GString) packed = pack_snappy (block);
  gsize block_at = out->len;

  put_number (out, 2 | packed->len << 8, 5);
  g_string_append_len (out, packed->str, (gssize) packed->len);
  PUT (out, "\0\xff\xff\xff\xff\xff\xff\xff\xff");
  put_number (out, block_at, 8);
  put_number (out, 2, 4);
  put_number (out, 1, 8);
  put_number (out, 2, 8);
  PUT (out, "YXE2");
  return g_string_free_to_bytes (out);
}

static void
put_biff (GString *out, guint type, const char *data, gsize length)
{
  put_number (out, type | length << 16, 4);
  g_string_append_len (out, data, (gssize) length);
}

#define BIFF(out, type, literal) put_biff ((out), (type), (literal), sizeof (literal) - 1)

static GString *
new_biff_stream (void)
{
  GString *out = g_string_new (NULL);

  BIFF (out, 0x809, "\0\6\5\0");
  BIFF (out, 0x85, "\0\1\0\0\0\0\1\0S");
  BIFF (out, 0x41e, "\xa4\0\3\0\0d-m");
  BIFF (out, 0xe0, "\0\0\0\0");
  BIFF (out, 0xe0, "\0\0\xa4\0");
  BIFF (out, 0x17, "\1\0\0\0\0\0\0\0");
  BIFF (out, 0x18, "\0\0\0\1\x0b\0\0\0\0\0\0\0\0\0\0R\x3b\0\0\0\0\1\0\1\0\1\0");

  /* The second string is rich, and goes on in wide characters in another record. */
  BIFF (out, 0xfc, "\2\0\0\0\2\0\0\0\1\0\0N\2\0\x08\1\0\xe9");
  BIFF (out, 0x3c, "\1\xac\x20\0\0\0\0");
  BIFF (out, 0x0a, "");
  pad (out, 256, 0);

  BIFF (out, 0x809, "\0\6\x10\0");
  BIFF (out, 0xfd, "\0\0\0\0\0\0\0\0\0\0");
  BIFF (out, 0xfd, "\0\0\1\0\0\0\1\0\0\0");
  BIFF (out, 0x204, "\0\0\2\0\0\0\1\0\0T");
  BIFF (out, 0xbd, "\1\0\0\0\0\0\xef\xff\xff\xff\1\0\x9e\xc4\2\0\1\0");
  BIFF (out, 0x205, "\1\0\2\0\0\0\1\0");
  BIFF (out, 0x06, "\2\0\0\0\0\0\0\0\0\0\0\0\4\x40");
  BIFF (out, 0x205, "\2\0\1\0\0\0\x2a\1");
  BIFF (out, 0x06, "\2\0\2\0\0\0\0\0\0\0\0\0\xff\xff");
  BIFF (out, 0x207, "\1\0\0x");
  BIFF (out, 0x809, "\0\6\x20\0");
  BIFF (out, 0x27e, "\0\0\0\0\0\0\6\0\0\0");
  BIFF (out, 0x0a, "");
  BIFF (out, 0x0a, "");
  pad (out, 512, 0);
  return out;
}

static void
put_entry (GString *out, const char *name, guint32 child, guint32 start)
{
  gsize at = out->len;

  for (const char *c = name; *c != '\0'; c++)
    put_number (out, *c, 2);
  pad (out, at + 68, 0);
  put_number (out, G_MAXUINT64, 8);
  put_number (out, child, 4);
  pad (out, at + 116, 0);
  put_number (out, start, 4);
  put_number (out, 512, 8);
}

/* The sectors are the table, the directory, the small table, and the small sectors. */
GBytes *
lap_sample_xls (void)
{
  GString *out = g_string_new ("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
  g_autoptr (GString) stream = new_biff_stream ();

  pad (out, 48, 0);
  put_number (out, 1, 4);
  pad (out, 60, 0);
  put_number (out, 2, 8);
  put_number (out, G_MAXUINT32, 8);
  put_number (out, 0, 4);
  pad (out, 1024, (char) 0xff);
  put_entry (out, "Root Entry", 1, 3);
  put_entry (out, "Workbook", G_MAXUINT32, 0);
  pad (out, 1536, 0);
  for (guint i = 1; i < 8; i++)
    put_number (out, i, 4);
  pad (out, 2048, (char) 0xff);
  return g_string_free_to_bytes (g_string_append_len (out, stream->str, (gssize) stream->len));
}

gboolean
lap_sample_write_zip (const char *path, const char *members, gsize length)
{
  zip_t *zip = zip_open (path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
  const char *end = members + length, *next, *content;

  g_assert_nonnull (zip);
  for (const char *c = members; c < end; c = next + (next < end))
    {
      next = memchr (c, '\f', end - c);
      next = next ? next : end;
      if ((content = memchr (c, '\n', next - c)) == NULL)
        continue;

      g_autofree char *name = g_strndup (c, content++ - c);
      zip_source_t *source = zip_source_buffer (zip, content, next - content, 0);
      zip_int64_t index = name[0] ? zip_file_add (zip, name, source, 0) : -1;

      if (name[0] == '\0')
        zip_set_archive_comment (zip, content, next - content);
      if (index < 0)
        zip_source_free (source);
      else
        zip_set_file_compression (zip, index,
                                  next - content < 65536 ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1);
    }
  if (zip_close (zip) == 0)
    return TRUE;
  zip_discard (zip);
  return FALSE;
}

char *
lap_sample_workbook (const char *rows, gboolean counts_from_1904)
{
  return g_strdup_printf (
      "_rels/.rels\n<Relationships><Relationship Id='a' Type='x/officeDocument' "
      "Target='xl/workbook.xml'/></Relationships>\f"
      "xl/_rels/workbook.xml.rels\n<Relationships>"
      "<Relationship Id='r1' Type='x/worksheet' Target='worksheets/a.xml'/>"
      "<Relationship Id='r2' Type='x/worksheet' Target='/xl/b.xml'/>"
      "<Relationship Id='r3' Type='x/styles' Target='styles.xml'/>"
      "<Relationship Id='r4' Type='x/sharedStrings' Target='strings.xml'/></Relationships>\f"
      "xl/workbook.xml\n<workbook xmlns:r='r'><workbookPr date1904='%d'/><sheets>"
      "<sheet name='Data' r:id='r1'/><sheet name='Bob&apos;s &amp; co' r:id='r2'/></sheets>"
      "<definedName name='Totals'>'Bob''s &amp; co'!$B$2:$B$3</definedName></workbook>\f"
      "xl/styles.xml\n<styleSheet><numFmt numFmtId='164' formatCode='[$-409]d mmm yy\\ h:mm'/>"
      "<numFmt numFmtId='165' formatCode='[Red]0.0&quot; days&quot;'/><cellStyleXfs>"
      "<xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/>"
      "<xf numFmtId='21'/><xf numFmtId='165'/></cellXfs></styleSheet>\f"
      "xl/strings.xml\n<sst><si><t>A</t></si><si><t>B</t></si>"
      "<si><r><t>ri</t></r><r><t>ch_x000D_</t></r><rPh><t>aid</t></rPh></si></sst>\f"
      "xl/b.xml\n<worksheet><row r='2'><c r='B2' t='s'><v>0</v></c><c r='C2' t='s'><v>1</v></c>"
      "</row><row r='3'><c r='B3'><v>1</v></c><c r='C3'><v>2</v></c></row>"
      "<row r='4'><c r='B4'><v>3</v></c></row></worksheet>\f"
      "xl/worksheets/a.xml\n<worksheet><sheetData>%s</sheetData></worksheet>",
      counts_from_1904, rows);
}

void
lap_sample_write (const char *path, const void *data, gssize length)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, data ? data : "", length, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));
}

char *
lap_sample_read (const LapSource *source, GError **error)
{
  g_autoptr (LapReader) reader = lap_reader_open (source, NULL, error);
  g_autoptr (GString) out = g_string_new (NULL);
  const LapBatch *batch;

  if (reader == NULL)
    return NULL;

  LapFields fields = lap_reader_fields (reader);

  for (guint i = 0; i < fields.len; i++)
    g_string_append_printf (out, "%s:%s%c", fields.at[i].name,
                            lap_type_name (fields.at[i].type.kind),
                            i + 1 < fields.len ? '|' : '\n');
  while ((batch = lap_reader_next (reader, error)) != NULL && batch->n_rows > 0)
    for (guint row = 0; row < batch->n_rows; row++)
      for (guint i = 0; i < fields.len; i++)
        {
          if (batch->columns[i].nulls[row])
            g_string_append_c (out, '~');
          lap_cell_print (out, &batch->columns[i], row, fields.at[i].type);
          g_string_append_c (out, i + 1 < fields.len ? '|' : '\n');
        }
  return batch ? g_string_free (g_steal_pointer (&out), FALSE) : NULL;
}
