/* Dates as text, by Alteryx's % specifiers. */
#include "translate/functions/lap-function.h"

/* Those that every warehouse has. */
#define SHARED_SPECIFIERS "YymdHIMSpjbBaA%"
#define NAME_SPECIFIERS "bBaA"
#define SHORT_NAME_LENGTH 3

#define HOUR_OF_12 "remainder(hour($1) + 11, 12) + 1"

/* The others: each is a format of shared ones, or a template of the date-time. */
static const struct
{
  const char *specifier;
  const char *format;
  const char *template;
} composed[] = {
  { "h", "%b" },
  { "T", "%H:%M:%S" },
  { "X", "%H:%M:%S" },
  { "D", "%m/%d/%y" },
  { "F", "%Y-%m-%d" },
  { "e", .template = "right(' ' || as_text(day($1)), 2)" },
  { "k", .template = "right(' ' || as_text(hour($1)), 2)" },
  { "l", .template = "right(' ' || as_text(" HOUR_OF_12 "), 2)" },
  { "P", .template = "lower(format_date($1, '%p'))" },
  { "u", .template = "as_text(remainder(weekday($1) + 6, 7) + 1)" },
  { "w", .template = "as_text(weekday($1))" },
  { "U", .template = "right('0' || as_text(" LAP_WEEK_FROM_SUNDAY "), 2)" },
  { "W", .template = "right('0' || as_text(" LAP_WEEK_FROM_MONDAY "), 2)" },
  { "C", .template = "as_text(quotient(year($1), 100))" },
  { "-d", .template = "as_text(day($1))" },
  { "-m", .template = "as_text(month($1))" },
  { "-H", .template = "as_text(hour($1))" },
  { "-I", .template = "as_text(" HOUR_OF_12 ")" },
};

typedef struct
{
  const LapScope *scope;
  const LapExpr *date;
  const char *language;
  LapExprs parts;
  GString *pending; /* a format of shared specifiers, which follows the parts */
} Writer;

/* The date as @format needs it. */
static const LapExpr *
date_for (const Writer *w, gboolean has_time)
{
  return has_time ? lap_expr (w->scope->arena, "as_datetime($1)", w->date) : w->date;
}

static void
flush (Writer *w, gboolean even_if_plain)
{
  LapArena *arena = w->scope->arena;
  const LapExpr *format = lap_text (arena, lap_strdup (arena, w->pending->str));
  gboolean has_time = FALSE;

  for (const char *at = strchr (format->text, '%'); at != NULL; at = strchr (at + 2, '%'))
    has_time |= strchr ("HIMSp", at[1]) != NULL;
  if (strchr (format->text, '%') != NULL)
    format = lap_expr (arena, "format_date($1, $2)", date_for (w, has_time), format);
  else if (even_if_plain)
    format = lap_expr (arena, "if(not_null($1), $2)", w->date, format);
  lap_push (arena, &w->parts, format);
  g_string_truncate (w->pending, 0);
}

static void
add_part (Writer *w, const LapExpr *part)
{
  flush (w, FALSE);
  lap_push (w->scope->arena, &w->parts, part);
}

static void
add_name (Writer *w, const LapLanguage *language, char specifier)
{
  LapArena *arena = w->scope->arena;
  gboolean is_month = g_ascii_tolower (specifier) == 'b';
  LapExprs names = { 0 };

  for (guint i = 0;
       i < (is_month ? G_N_ELEMENTS (language->months) : G_N_ELEMENTS (language->days)); i++)
    {
      const LapExpr *name = lap_text (arena, is_month ? language->months[i] : language->days[i]);

      if (g_ascii_islower (specifier))
        name = lap_expr (arena, "left($1, $2)", name, lap_int (arena, SHORT_NAME_LENGTH));
      lap_push (arena, &names, name);
    }
  lap_doubt (w->scope, LAP_DOUBT_FOREIGN_NAMES);
  add_part (w, lap_expr (arena, is_month ? "at($1, month($2))" : "at($1, weekday($2) + 1)",
                         lap_expr_call (arena, LAP_OP_LIST, names), w->date));
}

static gboolean write_format (Writer *w, const char *format, GError **error);

/* Returns the end of the specifier that follows the "%" at @at. */
static const char *
write_specifier (Writer *w, const char *at, GError **error)
{
  const LapLanguage *language = lap_english;

  if (strchr (NAME_SPECIFIERS, at[1]) && !(language = lap_language_find (w->language, error)))
    return NULL;
  if (language != lap_english)
    add_name (w, language, at[1]);
  else if (strchr (SHARED_SPECIFIERS, at[1]) != NULL)
    g_string_append_len (w->pending, at, 2);
  if (strchr (SHARED_SPECIFIERS, at[1]) != NULL)
    return at + 2;

  for (guint i = 0; i < G_N_ELEMENTS (composed); i++)
    if (g_str_has_prefix (at + 1, composed[i].specifier))
      {
        const char *end = at + 1 + strlen (composed[i].specifier);

        if (composed[i].format != NULL)
          return write_format (w, composed[i].format, error) ? end : NULL;
        add_part (w, lap_expr (w->scope->arena, composed[i].template,
                               date_for (w, strchr ("klPHI", end[-1]) != NULL)));
        return end;
      }
  return lap_fail_specifier (at, error);
}

static gboolean
write_format (Writer *w, const char *format, GError **error)
{
  while (format != NULL && *format != '\0')
    if (*format != '%')
      g_string_append_c (w->pending, *format++);
    else
      format = format[1] != '\0' ? write_specifier (w, format, error) : format + 1;
  return format != NULL;
}

const char *
lap_fail_specifier (const char *at, GError **error)
{
  return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                        _ ("“%.*s” in a date’s format is not converted"),
                        (int) (g_utf8_next_char (at + 1) - at), at);
}

const LapExpr *
lap_date_format (const LapScope *scope, const LapExpr *date, const char *format,
                 const char *language, GError **error)
{
  g_autoptr (GString) pending = g_string_new (NULL);
  Writer w = { scope, lap_coerce (scope, date, LAP_PARAM_MOMENT, error), language,
               .pending = pending };

  if (w.date == NULL || !write_format (&w, format, error))
    return NULL;
  flush (&w, w.parts.len == 0);
  return lap_expr_call (scope->arena, LAP_OP_CONCAT, w.parts);
}
