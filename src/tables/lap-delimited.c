/* Delimited text. Every field is a string, and an empty cell is null. */
#include "base/lap-limits.h"
#include "tables/lap-text.h"

typedef struct
{
  LapText text;
  char quote;        /* or NUL, which the text never holds */
  guint8 stops[256]; /* the bytes that may end a cell */
  LapSpan separator;
  gboolean trims;
  gsize field_length;
  guint64 first_line;
  guint inner_lines; /* line breaks inside the record's quotes */
  GArray *cells;     /* of LapSpan: the record that was last scanned */
  guint n_cells;
} Delimited;

typedef enum
{
  SCAN_RECORD,
  SCAN_NEEDS_MORE,
  SCAN_OPEN_QUOTE,
} Scan;

/* Returns the separator or the line end that ends the cell. */
static inline const char *
find_cell_end (const Delimited *self, const char *c)
{
  for (;; c++)
    {
      while (!self->stops[(guchar) *c])
        c++;
      if (self->separator.length <= 1 || *c == '\n' || *c == '\r'
          || strncmp (c, self->separator.data, self->separator.length) == 0)
        return c;
    }
}

/* Returns what follows the quote that closes the one at @c, or NULL. */
static const char *
find_quote_end (Delimited *self, const char *c, gboolean *has_quotes)
{
  for (c++;; c++)
    if (*c == self->quote)
      {
        if (*++c != self->quote)
          return c;
        *has_quotes = TRUE;
      }
    else if (*c == '\n')
      {
        if (c == self->text.end)
          return NULL;
        self->inner_lines++;
      }
}

static LapSpan
unquote (Delimited *self, LapSpan cell, gboolean has_quotes)
{
  LapDecoder *decoder = self->text.decoder;

  if (cell.data[cell.length - 1] != self->quote)
    {
      decoder->is_irregular = TRUE;
      return cell;
    }

  cell = (LapSpan){ cell.data + 1, cell.length - 2 };

  /* A file gem has no setting for escapes, and cannot tell which spaces were inside quotes. */
  if (!decoder->is_irregular)
    decoder->is_irregular = has_quotes || lap_span_trim (cell).length != cell.length
                            || memchr (cell.data, '\\', cell.length) != NULL;
  if (!has_quotes)
    return cell;

  char *out = lap_decoder_reserve (decoder, cell.length);
  gsize length = 0;

  for (gsize i = 0; i < cell.length; i++)
    {
      out[length++] = cell.data[i];
      i += cell.data[i] == self->quote && cell.data[i + 1] == self->quote;
    }
  return lap_decoder_commit (decoder, length);
}

/* Splits the record at the window's start into cells, and says where the next one starts. */
static Scan
scan_record (Delimited *self, const char **next)
{
  const char *c = self->text.at;

  self->inner_lines = 0;
  for (guint n = 0;; c += self->separator.length)
    {
      const char *start = c;
      gboolean is_quoted, has_quotes = FALSE;

      while (*c == ' ' && !self->stops[' '] && self->trims)
        c++;
      is_quoted = *c == self->quote;
      self->text.decoder->is_irregular |= is_quoted && c != start;
      start = c;
      if (is_quoted && (c = find_quote_end (self, c, &has_quotes)) == NULL)
        return self->text.is_last ? SCAN_OPEN_QUOTE : SCAN_NEEDS_MORE;
      c = find_cell_end (self, c);

      LapSpan cell = { start, c - start };

      if (self->trims)
        cell = lap_span_trim (cell);

      if (n == self->cells->len)
        g_array_set_size (self->cells, 2 * n + 16);
      g_array_index (self->cells, LapSpan, n) = is_quoted ? unquote (self, cell, has_quotes) : cell;

      /* Past the limit, one more cell is enough to tell that there are too many. */
      n += n <= LAP_MAX_COLUMNS;
      if (*c == '\n' || *c == '\r')
        {
          self->n_cells = n;
          *next = lap_text_pass_line_end (&self->text, c);
          return *next ? SCAN_RECORD : SCAN_NEEDS_MORE;
        }
    }
}

static inline LapSpan
cell_at (const Delimited *self, guint index)
{
  return index < self->n_cells ? g_array_index (self->cells, LapSpan, index) : (LapSpan){ "", 0 };
}

/* Scans the next record. Leaves @next NULL at the file's end, and at the window's unless it may
 * @move. */
static gboolean
peek_record (Delimited *self, gboolean move, const char **next, GError **error)
{
  for (*next = NULL; self->text.at < self->text.end || !self->text.is_last;)
    {
      Scan scan = scan_record (self, next);

      if (scan == SCAN_OPEN_QUOTE)
        return lap_fail (error, LAP_ERROR_DATA,
                         _ ("A quote in the record at line %lu is never closed. The file may be "
                            "cut off"),
                         (gulong) self->text.line);
      if (scan == SCAN_RECORD || !move)
        break;
      if (!lap_text_fill (&self->text, error))
        return FALSE;
    }
  return TRUE;
}

static void
consume_record (Delimited *self, const char *next)
{
  self->text.decoder->is_irregular |= self->inner_lines > 0;
  self->text.line += 1 + self->inner_lines;
  self->text.at = next;
}

static gboolean
is_blank (const Delimited *self)
{
  return self->n_cells == 1 && cell_at (self, 0).length == 0;
}

static gboolean
fail_extra_cells (const Delimited *self, guint n_fields, GError **error)
{
  const char *other = strpbrk (self->text.decoder->fields.at[0].name, ";,\t|");

  if (n_fields == 1 && other != NULL)
    return lap_fail (error, LAP_ERROR_DATA,
                     _ ("Its header has “%s” between the names, but the tool’s delimiter is “%s”"),
                     *other == '\t' ? "\\t" : (char[]){ *other, '\0' }, self->separator.data);
  return lap_fail (error, LAP_ERROR_DATA,
                   _ ("Line %lu has %u fields, but line %lu has only %u. Check the tool’s "
                      "delimiter, and its first line if the file starts with a title"),
                   (gulong) self->text.line, self->n_cells, (gulong) self->first_line, n_fields);
}

static gboolean
check_extra_cells (Delimited *self, guint n_fields, GError **error)
{
  for (guint i = n_fields; i < self->n_cells; i++)
    if (cell_at (self, i).length > 0 && !self->text.decoder->source->ignores_errors)
      return fail_extra_cells (self, n_fields, error);
  return TRUE;
}

static gboolean
read_rows (LapDecoder *decoder, LapBatch *batch, guint capacity, GError **error)
{
  Delimited *self = decoder->state;
  guint n_fields = decoder->fields.len;
  const char *next;

  while (batch->n_rows < capacity)
    {
      if (!peek_record (self, batch->n_rows == 0, &next, error))
        return FALSE;
      if (next == NULL)
        break;
      if (self->n_cells != n_fields)
        {
          decoder->is_irregular = TRUE;
          if (!check_extra_cells (self, n_fields, error))
            return FALSE;
        }

      consume_record (self, next);
      if (n_fields > 1 && is_blank (self))
        continue;
      for (guint i = 0; i < n_fields; i++)
        {
          LapSpan cell = lap_span_cut (cell_at (self, i), self->field_length);

          batch->columns[i].spans[batch->n_rows] = cell;
          batch->columns[i].nulls[batch->n_rows] = cell.length == 0;
        }
      batch->n_rows++;
    }
  return TRUE;
}

static gboolean
read_fields (Delimited *self, LapDecoder *decoder, GError **error)
{
  gboolean has_header = decoder->source->has_header;
  LapType type = { self->text.is_wide ? LAP_TYPE_V_WSTRING : LAP_TYPE_V_STRING,
                   self->field_length };
  const char *next;

  for (;;)
    {
      if (!peek_record (self, TRUE, &next, error))
        return FALSE;
      if (next == NULL)
        return lap_fail (error, LAP_ERROR_DATA, _ ("The file has no rows, not even a header"));
      if (!has_header || !is_blank (self))
        break;
      decoder->is_irregular = TRUE;
      consume_record (self, next);
    }

  self->first_line = self->text.line;
  for (guint i = 0; i < self->n_cells; i++)
    {
      LapSpan name = lap_span_cut (cell_at (self, i), has_header ? 255 : 0);

      lap_push (decoder->arena, &decoder->fields,
                (LapField){ lap_strndup (decoder->arena, name.data, name.length), type });
    }
  if (has_header)
    consume_record (self, next);

  /* A file gem drops the empty lines that are null rows here. */
  decoder->is_irregular |= decoder->fields.len == 1;
  return TRUE;
}

gboolean
lap_delimited_open (LapDecoder *decoder, GError **error)
{
  const LapSource *source = decoder->source;
  const char *separator = source->separator ? source->separator : ",";
  Delimited *self = lap_new (decoder->arena, Delimited);

  self->quote = source->quotes == LAP_QUOTES_DOUBLE   ? '"'
                : source->quotes == LAP_QUOTES_SINGLE ? '\''
                                                      : '\0';
  self->separator = (LapSpan){ separator, strlen (separator) };
  self->stops['\n'] = self->stops['\r'] = self->stops[(guchar) separator[0]] = TRUE;
  self->trims = !source->keeps_spaces;
  self->field_length = source->field_length ? source->field_length : LAP_SIZE_UNLIMITED;
  self->cells = lap_arena_adopt (decoder->arena, g_array_new (FALSE, FALSE, sizeof (LapSpan)),
                                 (GDestroyNotify) g_array_unref);
  decoder->state = self;
  decoder->read = read_rows;
  return lap_text_open (&self->text, decoder, error) && read_fields (self, decoder, error);
}
