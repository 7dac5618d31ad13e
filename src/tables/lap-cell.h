/* A batch's values to and from text, spelt as Alteryx spells them. */
#pragma once

#include "tables/lap-batch.h"

#define LAP_MICROS_PER_DAY (G_GINT64_CONSTANT (86400) * G_USEC_PER_SEC)

/* Excel and the AMP engine count days from 30 December 1899. */
#define LAP_SERIAL_OF_1970 25569

/* Whether @days since 1970 is in the years 1 to 9999. */
static inline gboolean
lap_days_are_valid (gint64 days)
{
  return days >= -719162 && days <= 2932896;
}

/* Stores @text in @row as a value of @type. Text is not copied. If @text is no such value, stores
 * null and returns FALSE. */
gboolean lap_cell_parse (LapCells *cells, guint row, LapType type, LapSpan text);

/* Appends nothing for a null. */
void lap_cell_print (GString *out, const LapCells *cells, guint row, LapType type);

void lap_print_double (GString *out, double value, guint digits);

/* Prints the date, the time of day or both, as @kind has them. */
void lap_print_moment (GString *out, gint64 micros, LapTypeKind kind);

/* @text without the spaces around it. */
static inline LapSpan
lap_span_trim (LapSpan text)
{
  while (text.length > 0 && text.data[text.length - 1] == ' ')
    text.length--;
  while (text.length > 0 && text.data[0] == ' ')
    text = (LapSpan){ text.data + 1, text.length - 1 };
  return text;
}

/* The first @characters of @text. */
static inline LapSpan
lap_span_cut (LapSpan text, gsize characters)
{
  gsize length = 0;

  if (text.length <= characters)
    return text;
  for (; characters > 0 && length < text.length; characters--)
    length += g_utf8_skip[(guchar) text.data[length]];
  return (LapSpan){ text.data, length };
}
