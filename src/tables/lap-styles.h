/* In Excel a date is a number whose style shows it as one. Private to this folder. */
#pragma once

#include "tables/lap-sheet.h"

typedef struct
{
  LapArena *arena;
  gboolean counts_from_1904;
  guint8 *formats;           /* by id: the LapSheetKind of the workbook's own formats, or 0 */
  LAP_VECTOR (guint8) kinds; /* by style */
} LapStyles;

/* A number format of the workbook's own, such as "d mmm yy". */
void lap_styles_define (LapStyles *styles, guint64 id, const char *code);

/* The next style, which has the number format @id. */
void lap_styles_add (LapStyles *styles, guint64 id);

/* Sets @cell's kind and value. */
void lap_styles_read (const LapStyles *styles, guint64 style, double number, LapSheetCell *cell);
