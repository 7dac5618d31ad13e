/* The cells of one Excel sheet, and the table that Alteryx sees in them. Private to this folder. */
#pragma once

#include "tables/lap-decoder.h"

#define LAP_SHEET_ROWS 1048576u
#define LAP_SHEET_COLUMNS 16384u

typedef enum
{
  LAP_SHEET_BLANK, /* formatted, or an error such as #N/A */
  LAP_SHEET_TEXT,
  LAP_SHEET_NUMBER,
  LAP_SHEET_BOOL,
  LAP_SHEET_DATE,
  LAP_SHEET_TIME,
  LAP_SHEET_DATETIME,
} LapSheetKind;

typedef struct
{
  guint32 row; /* from 0 */
  guint16 column;
  guint8 kind;
  union
  {
    const char *text;
    double number; /* also a Bool */
    gint64 micros; /* since 1970 */
  };
} LapSheetCell;

/* From 0, and inclusive. */
typedef struct
{
  guint top, left, bottom, right;
} LapRange;

/* Reads "B2:D20", "$B$2", "B:D" or "B2:D". A missing row is the sheet's first or last. */
gboolean lap_range_parse (const char *text, LapRange *range);

typedef struct LapSheet LapSheet;

/* Takes only the cells in @range, which may be NULL. */
LapSheet *lap_sheet_new (LapDecoder *decoder, const char *range, GError **error);

/* Cells come row after row. */
gboolean lap_sheet_add (LapSheet *sheet, LapSheetCell cell, GError **error);

/* Sets the decoder's fields, and has it read the rows. */
gboolean lap_sheet_finish (LapSheet *sheet, GError **error);

/* Has @decoder read the one field "Sheet Names". */
gboolean lap_sheet_list (LapDecoder *decoder, LapStrings names, GError **error);

/* Finds @wanted among @names ignoring case. NULL is the first. */
gboolean lap_sheet_choose (LapDecoder *decoder, LapStrings names, const char *wanted, guint *index,
                           GError **error);
