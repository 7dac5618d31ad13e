#include "tables/lap-styles.h"

#include <math.h>

#define SERIAL_OF_1904 1462
#define SERIAL_OF_MARCH_1900 61
#define LAST_SERIAL 2957003 /* before the year 10000 in either system */
#define N_FORMAT_IDS 65536

static LapSheetKind
kind_of_code (const char *code)
{
  gboolean has_date = FALSE, has_time = FALSE, has_m = FALSE;

  for (const char *c = code; *c != '\0' && *c != ';'; c += *c != '\0')
    if (*c == '"')
      c += 1 + strcspn (c + 1, "\"");
    else if (*c == '[' && strspn (c + 1, "hHmMsS") != strcspn (c + 1, "]"))
      c += strcspn (c, "]");
    else if (strchr ("\\_*", *c) != NULL)
      c++;
    else
      {
        has_date |= strchr ("dDyY", *c) != NULL;
        has_time |= strchr ("hHsS", *c) != NULL;
        has_m |= *c == 'm' || *c == 'M';
      }

  if (has_time)
    return has_date ? LAP_SHEET_DATETIME : LAP_SHEET_TIME;
  return has_date || has_m ? LAP_SHEET_DATE : LAP_SHEET_NUMBER;
}

/* The formats that Excel has built in, by ECMA-376 part 1, 18.8.30. */
static LapSheetKind
kind_of_id (guint64 id)
{
  if (id == 22)
    return LAP_SHEET_DATETIME;
  if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47))
    return LAP_SHEET_TIME;
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58))
    return LAP_SHEET_DATE;
  return LAP_SHEET_NUMBER;
}

void
lap_styles_define (LapStyles *styles, guint64 id, const char *code)
{
  if (styles->formats == NULL)
    styles->formats = lap_new_n (styles->arena, guint8, N_FORMAT_IDS);
  if (id < N_FORMAT_IDS)
    styles->formats[id] = kind_of_code (code);
}

void
lap_styles_add (LapStyles *styles, guint64 id)
{
  guint8 defined = styles->formats && id < N_FORMAT_IDS ? styles->formats[id] : 0;

  lap_push (styles->arena, &styles->kinds, defined ? defined : (guint8) kind_of_id (id));
}

void
lap_styles_read (const LapStyles *styles, guint64 style, double number, LapSheetCell *cell)
{
  cell->kind = style < styles->kinds.len ? styles->kinds.at[style] : LAP_SHEET_NUMBER;
  if (cell->kind == LAP_SHEET_NUMBER || !(number >= 0 && number < LAST_SERIAL))
    {
      cell->kind = LAP_SHEET_NUMBER;
      cell->number = number;
      return;
    }

  /* Excel takes 1900 for a leap year. */
  if (styles->counts_from_1904)
    number += SERIAL_OF_1904;
  else if (number >= 1 && number < SERIAL_OF_MARCH_1900 - 1)
    number += 1;
  cell->micros = llround ((number - LAP_SERIAL_OF_1970) * 86400) * G_USEC_PER_SEC;
}
