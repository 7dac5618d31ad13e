/* Text whose fields stand at fixed places in each record. */
#include "tables/lap-text.h"

/* Consumes a record, if the window holds all of one. */
static gboolean
take_record (LapText *text, guint length, LapSpan *record)
{
  if (length == 0)
    return lap_text_take_line (text, record);

  *record = lap_span_cut ((LapSpan){ text->at, text->end - text->at }, length);
  if (g_utf8_strlen (record->data, (gssize) record->length) < length)
    return FALSE;
  text->at += record->length;
  return TRUE;
}

static void
store_field (LapCells *cells, guint row, const LapFixedField *place, LapSpan record)
{
  gsize skip = lap_span_cut (record, place->start).length;
  LapSpan text =
      lap_span_cut ((LapSpan){ record.data + skip, record.length - skip }, place->length);

  /* As in Alteryx, what is no value of the field's type becomes null. */
  lap_cell_parse (cells, row, place->field.type, place->trims ? lap_span_trim (text) : text);
  cells->nulls[row] |= text.length == 0;
}

static gboolean
read_rows (LapDecoder *decoder, LapBatch *batch, guint capacity, GError **error)
{
  const LapSource *source = decoder->source;
  LapText *text = decoder->state;
  LapSpan record;

  while (batch->n_rows < capacity)
    if (take_record (text, source->record_length, &record))
      {
        for (guint i = 0; i < source->layout.len; i++)
          store_field (&batch->columns[i], batch->n_rows, &source->layout.at[i], record);
        batch->n_rows++;
      }
    else if (text->is_last && text->at + strspn (text->at, "\r\n") < text->end)
      return lap_fail (error, LAP_ERROR_DATA, _ ("The file ends in the middle of a record"));
    else if (text->is_last || batch->n_rows > 0)
      break;
    else if (!lap_text_fill (text, error))
      return FALSE;
  return TRUE;
}

gboolean
lap_fixed_width_open (LapDecoder *decoder, GError **error)
{
  lap_each (place, decoder->source->layout)
    lap_push (decoder->arena, &decoder->fields, place.field);
  decoder->state = lap_new (decoder->arena, LapText);
  decoder->read = read_rows;
  return lap_text_open (decoder->state, decoder, error);
}
