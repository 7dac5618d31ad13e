/* Text as dates. Alteryx is more lenient than any warehouse's parser, and the warehouses differ, so
 * a regular expression picks out the fields and puts them into ISO order. */
#include "translate/functions/lap-function.h"

#define MAX_GROUPS 9
#define SHORT_NAME_LENGTH 3
#define YEARS_AHEAD "33"

#define FULL_YEAR "1[4-9]\\d\\d|[2-9]\\d{3}"

typedef enum
{
  FIELD_NONE, /* read and dropped */
  FIELD_YEAR,
  FIELD_MONTH,
  FIELD_MONTH_NAME,
  FIELD_DAY,
  FIELD_YEAR_DAY,
  FIELD_HOUR,
  FIELD_MINUTE,
  FIELD_SECOND,
  FIELD_HALF,
  N_FIELDS
} Field;

static const struct
{
  const char *letters;
  Field field;
  const char *pattern;
} specifiers[] = {
  /* Alteryx's help has %y read two digits of four, but its results show that it reads them all. */
  { "Yy", FIELD_YEAR, "(" FULL_YEAR "|\\d\\d\\b)" },
  { "m", FIELD_MONTH, "(\\d\\d?)" },
  { "bBh", FIELD_MONTH_NAME, "(\\pL{3,})\\.?" },
  { "de", FIELD_DAY, "(\\d\\d?)" },
  { "j", FIELD_YEAR_DAY, "(\\d{1,3})" },
  { "HkIl", FIELD_HOUR, "(2[0-3]|[01]?\\d)" },
  { "M", FIELD_MINUTE, "(\\d\\d?)" },
  { "S", FIELD_SECOND, "(\\d\\d?)" },
  { "pP", FIELD_HALF, "([AaPp])\\.?[Mm]?\\.?" },
  { "aA", FIELD_NONE, "\\pL+\\.?" },
};

typedef struct
{
  const LapScope *scope;
  LapArena *arena;
  GString *pattern;
  guint group[N_FIELDS]; /* 0 for a field that the format lacks */
  guint n_groups;
  gboolean has_short_year;

  const LapExpr *text;
  const LapExpr *whole; /* the pattern, made to match any text whole */
  LapExprs parts;       /* of the ISO text */
  GString *pending;     /* a replacement, which follows the parts */
} Reader;

/* The pattern. */

static void
skip_space (Reader *r)
{
  if (!g_str_has_suffix (r->pattern->str, "\\s*"))
    g_string_append (r->pattern, "\\s*");
}

static gboolean read_format (Reader *r, const char *format, GError **error);

/* Returns the end of the specifier that follows the "%" at @at. */
static const char *
read_specifier (Reader *r, const char *at, GError **error)
{
  const char *letter = at + 1 + (at[1] == '-' && at[2] != '\0');

  if (strchr ("TXDF", *letter) != NULL)
    return read_format (r,
                        *letter == 'D'   ? "%m/%d/%y"
                        : *letter == 'F' ? "%Y-%m-%d"
                                         : "%H:%M:%S",
                        error)
               ? letter + 1
               : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (specifiers) && r->n_groups < MAX_GROUPS; i++)
    if (strchr (specifiers[i].letters, *letter) != NULL)
      {
        /* Where another field follows at once, only the specifier tells where a year ends. */
        gboolean is_packed = specifiers[i].field == FIELD_YEAR && letter[1] != '\0'
                             && (letter[1] == '%' || g_ascii_isalnum (letter[1]));
        gboolean is_full = is_packed && *letter == 'Y';

        skip_space (r);
        g_string_append (r->pattern, is_full     ? "(" FULL_YEAR ")"
                                     : is_packed ? "(\\d\\d)"
                                                 : specifiers[i].pattern);
        if (specifiers[i].field != FIELD_NONE)
          r->group[specifiers[i].field] = ++r->n_groups;
        if (specifiers[i].field == FIELD_YEAR)
          r->has_short_year = !is_full;
        return letter + 1;
      }
  return lap_fail_specifier (at, error);
}

static gboolean
read_format (Reader *r, const char *format, GError **error)
{
  while (format != NULL && *format != '\0')
    {
      const char *next = g_utf8_next_char (format);

      if (*format == '%' && *next != '%' && *next != '\0')
        next = read_specifier (r, format, error);
      else if (g_ascii_isspace (*format))
        skip_space (r);
      else if (*format == '/' || *format == '-')
        g_string_append (r->pattern, "[-/]");
      else if (*format == '.' && g_str_has_suffix (r->pattern->str, "\\.?"))
        ; /* the dot of a short name may be missing */
      else
        {
          g_string_append (r->pattern, lap_regex_quote (r->arena, lap_strndup (r->arena, format,
                                                                               next - format)));
          next += *format == '%' && *next == '%';
        }
      format = next;
    }
  return format != NULL;
}

/* The ISO text. Where the pattern does not match, its fields are empty and it is no date. */

static const LapExpr *
pick (const Reader *r, const char *replacement)
{
  const LapExpr *with = lap_text (r->arena, lap_strdup (r->arena, replacement));

  if (strchr (replacement, '$') == NULL)
    return with;
  return lap_expr (r->arena, "regex_replace($1, $2, $3)", r->text, r->whole, with);
}

static const LapExpr *
pick_field (const Reader *r, Field field)
{
  return lap_extract (r->arena, r->text, lap_strdup (r->arena, r->pattern->str), r->group[field]);
}

static void
flush (Reader *r)
{
  lap_push (r->arena, &r->parts, pick (r, r->pending->str));
  g_string_truncate (r->pending, 0);
}

static void
put_field (Reader *r, const char *before, Field field, const char *fallback)
{
  g_string_append (r->pending, before);
  if (r->group[field] == 0)
    g_string_append (r->pending, fallback);
  else
    g_string_append_printf (r->pending, "$%u", r->group[field]);
}

static void
put_number (Reader *r, const char *before, const LapExpr *number)
{
  g_string_append (r->pending, before);
  flush (r);
  lap_push (r->arena, &r->parts, lap_expr (r->arena, "as_text($1)", number));
}

/* 0 or null for a word that names no month. */
static const LapExpr *
month_number (LapArena *arena, const LapExpr *word, const LapLanguage *language)
{
  LapExprs branches = { 0 };

  if (language == lap_english)
    return lap_expr (arena,
                     "quotient(position(' jan feb mar apr may jun jul aug sep oct nov dec ',"
                     " ' ' || lower(left($1, 3)) || ' ') + 3, 4)",
                     word);

  for (guint i = 0; i < G_N_ELEMENTS (language->months); i++)
    {
      lap_push (arena, &branches,
                lap_expr (arena, "starts_with(lower($1), nullif(lower($2), ''))",
                          lap_text (arena, language->months[i]), word));
      lap_push (arena, &branches, lap_int (arena, i + 1));
    }
  return lap_expr_call (arena, LAP_OP_CASE, branches);
}

static const LapExpr *
iso_text (Reader *r, const LapLanguage *language, gboolean has_time)
{
  LapArena *arena = r->arena;

  put_field (r, "", FIELD_YEAR, "1400");
  if (r->group[FIELD_MONTH_NAME] > 0)
    put_number (r, "-", month_number (arena, pick_field (r, FIELD_MONTH_NAME), language));
  else
    put_field (r, "-", FIELD_MONTH, "01");
  put_field (r, "-", FIELD_DAY, "01");

  if (has_time)
    {
      if (r->group[FIELD_HALF] > 0 && r->group[FIELD_HOUR] > 0)
        put_number (r, " ",
                    lap_expr (arena, "remainder(try_int32($1), 12) + if(lower($2) = 'p', 12, 0)",
                              pick_field (r, FIELD_HOUR), pick_field (r, FIELD_HALF)));
      else
        put_field (r, " ", FIELD_HOUR, "00");
      put_field (r, ":", FIELD_MINUTE, "00");
      put_field (r, ":", FIELD_SECOND, "00");
    }
  flush (r);
  return lap_expr_call (arena, LAP_OP_CONCAT, r->parts);
}

/* A year of two digits is the latest such year that is not too far ahead. */
static const LapExpr *
with_century (const LapScope *scope, const LapExpr *iso)
{
  const LapExpr *year = lap_expr (scope->arena, "try_int32(regex_group($1, '^(\\d\\d)-', 1))", iso);
  LapShape two_digits = year->shape;
  LapScope quiet = *scope;

  two_digits.min = 0;
  two_digits.max = 99;

  /* The zone does not matter enough to be mentioned. */
  quiet.messages = &(LapMessages){ 0 };
  return lap_expr (scope->arena,
                   "coalesce(as_text(quotient(year($2) + " YEARS_AHEAD " - $3, 100)), '') || $1",
                   iso, lap_now (&quiet), lap_expr_assume (scope->arena, year, two_digits));
}

const LapExpr *
lap_date_parse (const LapScope *scope, const LapExpr *text, const char *format,
                const char *language_name, GError **error)
{
  g_autoptr (GString) pattern = g_string_new ("^");
  g_autoptr (GString) pending = g_string_new (NULL);
  Reader r = { scope, scope->arena, pattern, .text = lap_as_text (scope, text),
               .pending = pending };
  const LapLanguage *language = lap_english;
  gboolean has_date = FALSE;
  gboolean has_time = FALSE;
  const LapExpr *value;

  if (!read_format (&r, format, error)
      || (r.group[FIELD_MONTH_NAME] > 0 && !(language = lap_language_find (language_name, error))))
    return NULL;
  for (Field field = FIELD_YEAR; field < FIELD_HALF; field++)
    *(field < FIELD_HOUR ? &has_date : &has_time) |= r.group[field] > 0;
  if (!has_date && !has_time)
    return lap_null (r.arena, lap_shape (LAP_KIND_DATE));
  if (has_date && r.group[FIELD_YEAR] == 0)
    lap_doubt (scope, LAP_DOUBT_NO_YEAR);

  r.whole = lap_text (r.arena, lap_printf (r.arena, "(?s)%s.*|.+", pattern->str));
  value = iso_text (&r, language, has_time);
  if (r.has_short_year)
    value = with_century (scope, value);
  value = lap_expr (r.arena, has_time ? "try_datetime($1)" : "try_date($1)", value);

  if (r.group[FIELD_YEAR_DAY] > 0)
    value = lap_expr (r.arena, "if(year(add_days($1, $2)) = year($1), add_days($1, $2))", value,
                      lap_expr (r.arena, "try_int($1) - 1", pick_field (&r, FIELD_YEAR_DAY)));
  return has_date ? value : lap_store (scope, value, lap_type (LAP_TYPE_TIME));
}
