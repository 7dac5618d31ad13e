#include "tables/lap-cell.h"

#include <math.h>

#define JULIAN_DAY_OF_1970 719163
#define MAX_NUMBER_LENGTH 400

/* Reads @count digits, or returns -1. */
static int
read_digits (const char *text, guint count)
{
  int value = 0;

  for (guint i = 0; i < count; i++)
    {
      if ((guint) (text[i] - '0') > 9)
        return -1;
      value = value * 10 + (text[i] - '0');
    }
  return value;
}

/* yyyy-mm-dd. GDate would do, at several times the cost of the rest of reading a yxdb. */
static gboolean
parse_date (const char *text, gint32 *days)
{
  static const guint16 starts[] = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365 };
  int year = read_digits (text, 4);
  int month = read_digits (text + 5, 2);
  int day = read_digits (text + 8, 2);
  gboolean is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);

  if (text[4] != '-' || text[7] != '-' || year < 1 || month < 1 || month > 12 || day < 1
      || day > starts[month] - starts[month - 1] + (is_leap && month == 2))
    return FALSE;

  year--;
  *days = year * 365 + year / 4 - year / 100 + year / 400 + starts[month - 1]
          + (is_leap && month > 2) + day - JULIAN_DAY_OF_1970;
  return TRUE;
}

/* hh:mm:ss, and perhaps a fraction. */
static gboolean
parse_time (LapSpan text, gint64 *micros)
{
  if (text.length < 8 || text.data[2] != ':' || text.data[5] != ':'
      || (text.length > 8 && text.data[8] != '.'))
    return FALSE;

  guint hour = read_digits (text.data, 2);
  guint minute = read_digits (text.data + 3, 2);
  guint second = read_digits (text.data + 6, 2);
  gint64 unit = G_USEC_PER_SEC;

  if (hour > 23 || minute > 59 || second > 59)
    return FALSE;
  *micros = (hour * 3600 + minute * 60 + second) * unit;
  for (gsize i = 9; i < text.length; i++)
    {
      if (!g_ascii_isdigit (text.data[i]))
        return FALSE;
      unit /= 10;
      *micros += (text.data[i] - '0') * unit;
    }
  return TRUE;
}

static gboolean
parse_moment (LapSpan text, gint32 *days, gint64 *micros)
{
  *micros = 0;
  if (text.length < 10 || !parse_date (text.data, days))
    return FALSE;
  return text.length == 10
         || ((text.data[10] == ' ' || text.data[10] == 'T')
             && parse_time ((LapSpan){ text.data + 11, text.length - 11 }, micros));
}

/* Rounds half away from zero. */
static gboolean
parse_decimal (LapSpan text, guint precision, guint scale, LapDecimal *value)
{
  const char *c = text.data, *end = c + text.length;
  gboolean is_negative = c < end && *c == '-';
  gboolean has_digit = FALSE, rounds_up = FALSE, is_nines = TRUE;
  guint whole = 0, places = 0;
  LapDecimal number = 0;

  c += c < end && (*c == '-' || *c == '+');
  for (; c < end && g_ascii_isdigit (*c); c++, has_digit = TRUE)
    if (whole > 0 || *c != '0')
      {
        if (++whole > precision - scale)
          return FALSE;
        number = number * 10 + (*c - '0');
        is_nines &= *c == '9';
      }

  c += c < end && *c == '.';
  for (; c < end && g_ascii_isdigit (*c); c++, places++, has_digit = TRUE)
    if (places < scale)
      {
        number = number * 10 + (*c - '0');
        is_nines &= *c == '9';
      }
    else if (places == scale)
      rounds_up = *c >= '5';

  for (; places < scale; places++)
    number *= 10;
  number += rounds_up;
  *value = is_negative ? -number : number;
  return c == end && has_digit && !(rounds_up && is_nines && whole == precision - scale);
}

static gboolean
parse_integer (LapSpan text, LapTypeKind kind, gint64 *value)
{
  gint64 most = kind == LAP_TYPE_BYTE    ? G_MAXUINT8
                : kind == LAP_TYPE_INT16 ? G_MAXINT16
                : kind == LAP_TYPE_INT32 ? G_MAXINT32
                                         : G_MAXINT64;
  LapDecimal number;

  if (!parse_decimal (text, 20, 0, &number) || number > most
      || number < (kind == LAP_TYPE_BYTE ? 0 : -most - 1))
    return FALSE;
  *value = (gint64) number;
  return TRUE;
}

static gboolean
parse_double (LapSpan text, double *value)
{
  char copy[MAX_NUMBER_LENGTH];
  char *end;

  if (text.length == 0 || text.length >= sizeof copy)
    return FALSE;
  memcpy (copy, text.data, text.length);
  copy[text.length] = '\0';
  *value = g_ascii_strtod (copy, &end);
  return end == copy + text.length && isfinite (*value);
}

static gboolean
is_word (LapSpan text, const char *word)
{
  return text.length == strlen (word) && g_ascii_strncasecmp (text.data, word, text.length) == 0;
}

static gboolean
parse_value (LapCells *cells, guint row, LapType type, LapSpan text)
{
  guint precision, scale;
  gint64 micros;
  gint32 days;

  switch (cells->kind)
    {
    case LAP_CELL_BOOL:
      cells->bools[row] = is_word (text, "true") || is_word (text, "1");
      return cells->bools[row] || is_word (text, "false") || is_word (text, "0");
    case LAP_CELL_INTEGER: return parse_integer (text, type.kind, &cells->integers[row]);
    case LAP_CELL_DECIMAL:
      lap_type_decimal (type, &precision, &scale);
      return parse_decimal (text, precision, scale, &cells->decimals[row]);
    case LAP_CELL_DOUBLE: return parse_double (text, &cells->doubles[row]);
    case LAP_CELL_DATE: return parse_moment (text, &cells->days[row], &micros);
    case LAP_CELL_TIMESTAMP:
      if (!parse_moment (text, &days, &micros))
        return FALSE;
      cells->micros[row] = days * LAP_MICROS_PER_DAY + micros;
      return TRUE;
    case LAP_CELL_TEXT:
    case LAP_CELL_BLOB:
      cells->spans[row] = text;
      return type.kind != LAP_TYPE_TIME || parse_time (text, &micros);
    }
  g_assert_not_reached ();
}

gboolean
lap_cell_parse (LapCells *cells, guint row, LapType type, LapSpan text)
{
  gboolean is_text = lap_type_is_string (type) || lap_type_is_binary (type);

  cells->nulls[row] = !parse_value (cells, row, type, is_text ? text : lap_span_trim (text));
  return !cells->nulls[row];
}

void
lap_print_double (GString *out, double value, guint digits)
{
  char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (format, sizeof format, "%%.%ug", digits);
  g_string_append (out, g_ascii_formatd (text, sizeof text, format, value == 0 ? 0 : value));
}

void
lap_print_moment (GString *out, gint64 micros, LapTypeKind kind)
{
  gint64 days = micros / LAP_MICROS_PER_DAY - (micros % LAP_MICROS_PER_DAY < 0);
  guint seconds = (micros % LAP_MICROS_PER_DAY + LAP_MICROS_PER_DAY) % LAP_MICROS_PER_DAY
                  / G_USEC_PER_SEC;
  GDate date;

  if (!lap_days_are_valid (days))
    return;
  if (kind != LAP_TYPE_TIME)
    {
      g_date_clear (&date, 1);
      g_date_set_julian (&date, days + JULIAN_DAY_OF_1970);
      g_string_append_printf (out, "%04u-%02u-%02u", g_date_get_year (&date),
                              g_date_get_month (&date), g_date_get_day (&date));
    }
  if (kind == LAP_TYPE_DATETIME)
    g_string_append_c (out, ' ');
  if (kind != LAP_TYPE_DATE)
    g_string_append_printf (out, "%02u:%02u:%02u", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

static void
print_decimal (GString *out, LapDecimal value, guint scale)
{
  char digits[48];
  char *first = digits + sizeof digits;
  LapDecimal rest = value;

  for (guint n = 0; rest != 0 || n <= scale; n++, rest /= 10)
    {
      if (n == scale && n > 0)
        *--first = '.';
      *--first = (char) ('0' + ABS ((int) (rest % 10)));
    }
  if (value < 0)
    *--first = '-';
  g_string_append_len (out, first, digits + sizeof digits - first);
}

void
lap_cell_print (GString *out, const LapCells *cells, guint row, LapType type)
{
  guint precision, scale;

  if (cells->nulls[row])
    return;

  switch (cells->kind)
    {
    case LAP_CELL_BOOL: g_string_append (out, cells->bools[row] ? "True" : "False"); break;
    case LAP_CELL_INTEGER: print_decimal (out, cells->integers[row], 0); break;
    case LAP_CELL_DECIMAL:
      lap_type_decimal (type, &precision, &scale);
      print_decimal (out, cells->decimals[row], scale);
      break;
    case LAP_CELL_DOUBLE:
      lap_print_double (out, cells->doubles[row], type.kind == LAP_TYPE_FLOAT ? 7 : 15);
      break;
    case LAP_CELL_DATE:
      if (lap_days_are_valid (cells->days[row]))
        lap_print_moment (out, cells->days[row] * LAP_MICROS_PER_DAY, LAP_TYPE_DATE);
      break;
    case LAP_CELL_TIMESTAMP: lap_print_moment (out, cells->micros[row], LAP_TYPE_DATETIME); break;
    case LAP_CELL_TEXT:
      g_string_append_len (out, cells->spans[row].data, (gssize) cells->spans[row].length);
      break;
    case LAP_CELL_BLOB:
      for (gsize i = 0; i < cells->spans[row].length; i++)
        g_string_append_printf (out, "%02X", (guchar) cells->spans[row].data[i]);
      break;
    }
}
