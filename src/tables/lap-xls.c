/* Excel workbooks from before 2007, through FreeXL. */
#include "base/lap-locale.h"
#include "tables/lap-sheet.h"

#include <freexl.h>

static void
close_workbook (gpointer handle)
{
  freexl_close (handle);
}

static gboolean
fail_damaged (GError **error)
{
  return lap_fail (error, LAP_ERROR_DATA, _("It is damaged, or not an Excel 97–2003 workbook"));
}

static const char *
keep_text (LapDecoder *decoder, const char *text)
{
  return lap_arena_adopt (decoder->arena, g_utf8_make_valid (text ? text : "", -1), g_free);
}

/* FreeXL has already spelt dates and times as ISO text. */
static void
read_moment (LapSheetCell *cell, LapSheetKind kind, const char *text)
{
  g_autofree char *moment = g_strconcat (kind == LAP_SHEET_TIME ? "1899-12-30 " : "", text, NULL);
  guint8 is_null;
  LapCells cells = { LAP_CELL_TIMESTAMP, &is_null, .micros = &cell->micros };

  if (lap_cell_parse (&cells, 0, lap_type (LAP_TYPE_DATETIME),
                      (LapSpan){ moment, strlen (moment) }))
    cell->kind = kind;
}

static void
read_value (LapDecoder *decoder, const FreeXL_CellValue *value, LapSheetCell *cell)
{
  switch (value->type)
    {
    case FREEXL_CELL_INT:
    case FREEXL_CELL_DOUBLE:
      cell->kind = LAP_SHEET_NUMBER;
      cell->number = value->type == FREEXL_CELL_INT ? value->value.int_value
                                                    : value->value.double_value;
      break;
    case FREEXL_CELL_TEXT:
    case FREEXL_CELL_SST_TEXT:
      cell->text = keep_text (decoder, value->value.text_value);
      cell->kind = cell->text[0] ? LAP_SHEET_TEXT : LAP_SHEET_BLANK;
      break;
    case FREEXL_CELL_DATE:
    case FREEXL_CELL_DATETIME:
      /* Alteryx's driver for this format has no type for a date alone. */
      read_moment (cell, LAP_SHEET_DATETIME, value->value.text_value);
      break;
    case FREEXL_CELL_TIME: read_moment (cell, LAP_SHEET_TIME, value->value.text_value); break;
    default: break;
    }
}

static gboolean
read_sheet (LapDecoder *decoder, const void *handle, guint index, GError **error)
{
  LapSheet *sheet = lap_sheet_new (decoder, decoder->source->range, error);
  unsigned int n_rows;
  unsigned short n_columns;

  if (sheet == NULL)
    return FALSE;
  if (freexl_select_active_worksheet (handle, index) != FREEXL_OK
      || freexl_worksheet_dimensions (handle, &n_rows, &n_columns) != FREEXL_OK)
    return fail_damaged (error);

  for (guint row = 0; row < n_rows; row++)
    for (guint column = 0; column < n_columns; column++)
      {
        LapSheetCell cell = { row, column };
        FreeXL_CellValue value;

        if (freexl_get_cell_value (handle, row, column, &value) != FREEXL_OK)
          return fail_damaged (error);
        read_value (decoder, &value, &cell);
        if (!lap_sheet_add (sheet, cell, error))
          return FALSE;
      }
  return lap_sheet_finish (sheet, error);
}

gboolean
lap_xls_open (LapDecoder *decoder, GError **error)
{
  g_auto (LapPlainLocale) plain = lap_locale_enter_plain ();
  const LapSource *source = decoder->source;
  const void *handle = NULL;
  int status = freexl_open (decoder->path, &handle);
  unsigned int count, protection;
  LapStrings names = { 0 };
  guint index;

  if (handle != NULL)
    lap_arena_adopt (decoder->arena, (gpointer) handle, close_workbook);
  if (status != FREEXL_OK || freexl_get_info (handle, FREEXL_BIFF_SHEET_COUNT, &count) != FREEXL_OK
      || freexl_get_info (handle, FREEXL_BIFF_PASSWORD, &protection) != FREEXL_OK)
    return fail_damaged (error);
  if (protection == FREEXL_BIFF_OBFUSCATED)
    return lap_fail (error, LAP_ERROR_DATA, _("It is protected by a password"));

  for (guint i = 0; i < count; i++)
    {
      const char *name = NULL;

      freexl_get_worksheet_name (handle, i, &name);
      lap_push (decoder->arena, &names, keep_text (decoder, name));
    }
  if (source->lists_sheets)
    return lap_sheet_list (decoder, names, error);
  return lap_sheet_choose (decoder, names, source->range_name ? source->range_name : source->sheet,
                           &index, error)
         && read_sheet (decoder, handle, index, error);
}
