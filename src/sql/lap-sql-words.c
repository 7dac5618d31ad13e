/* The smallest parts of SQL: names, text, numbers, types and date formats. */
#include "sql/lap-dialect.h"

#include <math.h>
#include <stdlib.h>

/* Words that some target reads as other than a column. One list serves all, in order. */
static const char *const reserved[] = {
  "all",
  "analyse",
  "analyze",
  "and",
  "anti",
  "any",
  "array",
  "as",
  "asc",
  "asof",
  "assert_rows_modified",
  "asymmetric",
  "at",
  "authorization",
  "between",
  "binary",
  "both",
  "by",
  "case",
  "cast",
  "check",
  "collate",
  "collation",
  "column",
  "columns",
  "concurrently",
  "constraint",
  "contains",
  "create",
  "cross",
  "cube",
  "current",
  "current_catalog",
  "current_date",
  "current_datetime",
  "current_path",
  "current_role",
  "current_schema",
  "current_time",
  "current_timestamp",
  "current_user",
  "default",
  "deferrable",
  "define",
  "desc",
  "describe",
  "distinct",
  "div",
  "do",
  "else",
  "end",
  "enum",
  "escape",
  "except",
  "exclude",
  "exists",
  "extract",
  "false",
  "fetch",
  "filter",
  "following",
  "for",
  "foreign",
  "freeze",
  "from",
  "full",
  "generated",
  "glob",
  "grant",
  "graph_table",
  "group",
  "grouping",
  "groups",
  "hash",
  "having",
  "if",
  "ignore",
  "ilike",
  "in",
  "initially",
  "inner",
  "intersect",
  "interval",
  "into",
  "is",
  "isnull",
  "join",
  "lambda",
  "lateral",
  "leading",
  "left",
  "like",
  "limit",
  "localtime",
  "localtimestamp",
  "lookup",
  "map",
  "match_recognize",
  "merge",
  "minus",
  "natural",
  "new",
  "no",
  "not",
  "notnull",
  "null",
  "nulls",
  "of",
  "offset",
  "on",
  "only",
  "or",
  "order",
  "outer",
  "over",
  "overlaps",
  "partition",
  "pivot",
  "pivot_longer",
  "pivot_wider",
  "placing",
  "positional",
  "preceding",
  "primary",
  "proto",
  "qualify",
  "range",
  "recursive",
  "references",
  "regexp",
  "respect",
  "returning",
  "right",
  "rlike",
  "rollup",
  "rows",
  "select",
  "semi",
  "session_user",
  "set",
  "show",
  "similar",
  "some",
  "struct",
  "summarize",
  "symmetric",
  "table",
  "tablesample",
  "then",
  "to",
  "trailing",
  "treat",
  "true",
  "try_cast",
  "unbounded",
  "union",
  "unique",
  "unknown",
  "unnest",
  "unpack",
  "unpivot",
  "user",
  "using",
  "values",
  "variadic",
  "verbose",
  "when",
  "where",
  "window",
  "with",
  "within",
};

static int
compare_word (const void *name, const void *word)
{
  return strcmp (name, *(const char *const *) word);
}

static gboolean
needs_quotes (const char *name)
{
  char lower[24] = "";
  gsize length = 0;

  for (; name[length] != '\0'; length++)
    {
      if (!g_ascii_isalnum (name[length]) && name[length] != '_')
        return TRUE;
      if (length < sizeof lower - 1)
        lower[length] = (char) (name[length] | (g_ascii_isupper (name[length]) ? 0x20 : 0));
    }
  return length == 0 || g_ascii_isdigit (*name)
         || bsearch (lower, reserved, G_N_ELEMENTS (reserved), sizeof *reserved, compare_word);
}

/* Whether @at, in @text, is a brace that Jinja would read. */
static gboolean
is_jinja_brace (const char *text, const char *at)
{
  if (*at == '{')
    return at[1] == '{' || at[1] == '%' || at[1] == '#';
  return *at == '}' && at > text && at[-1] == '#';
}

gboolean
lap_sql_has_jinja (const char *text)
{
  for (const char *at = text; (at = strpbrk (at, "{}")) != NULL; at++)
    if (is_jinja_brace (text, at))
      return TRUE;
  return FALSE;
}

/* A line break would not survive indenting, and Spark replaces ${name} before it parses. */
static gboolean
is_unprintable (const char *text, const char *at)
{
  return g_ascii_iscntrl (*at) || is_jinja_brace (text, at)
         || (*at == '{' && at > text && at[-1] == '$');
}

void
lap_sql_identifier (GString *sql, const LapTarget *target, const char *name)
{
  const LapDialect *dialect = lap_dialect (target);

  if (!needs_quotes (name))
    {
      g_string_append (sql, name);
      return;
    }

  g_string_append_c (sql, dialect->quote);
  for (const char *at = name; *at != '\0'; at++)
    if (*at == dialect->quote)
      g_string_append (sql, dialect->quote_in_name);
    else if (*at == '\\' && *dialect->quote_in_name == '\\')
      g_string_append (sql, "\\\\");
    else
      g_string_append_c (sql, is_unprintable (name, at) ? '_' : *at);
  g_string_append_c (sql, dialect->quote);
}

static void
append_escaped (GString *sql, const LapDialect *dialect, const char *text, const char *at)
{
  static const char plain[] = "\\'\n\r\t", escaped[] = "\\'nrt";
  const char *known = strchr (plain, *at);

  if (known != NULL)
    {
      g_string_append_c (sql, '\\');
      g_string_append_c (sql, escaped[known - plain]);
    }
  else if (is_unprintable (text, at))
    g_string_append_printf (sql, dialect->escapes_in_hex ? "\\x%02X" : "\\u%04X", *at);
  else
    g_string_append_c (sql, *at);
}

void
lap_sql_string (GString *sql, const LapTarget *target, const char *text)
{
  const LapDialect *dialect = lap_dialect (target);
  gboolean escapes = dialect->escaping_prefix == NULL;

  for (const char *at = text; !escapes && *at != '\0'; at++)
    if ((escapes = is_unprintable (text, at)))
      g_string_append (sql, dialect->escaping_prefix);

  g_string_append_c (sql, '\'');
  for (const char *at = text; *at != '\0'; at++)
    if (escapes)
      append_escaped (sql, dialect, text, at);
    else if (*at == '\'')
      g_string_append (sql, "''");
    else
      g_string_append_c (sql, *at);
  g_string_append_c (sql, '\'');
}

/* @in_context: its neighbour makes it a double, whichever kind of number it is read as. */
void
lap_sql_real (GString *sql, const LapDialect *dialect, double value, gboolean in_context)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  guint format = 0;

  if (!isfinite (value))
    {
      g_string_append_printf (sql, "CAST('%s' AS %s)",
                              isnan (value) ? "NaN" : (value < 0 ? "-inf" : "inf"),
                              dialect->types[LAP_KIND_REAL]);
      return;
    }

  while (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, formats[format], value), NULL)
         != value)
    format++;
  g_string_append (sql, digits);

  /* A decimal of more than 15 digits may become the double next to the one that is meant. */
  if (strchr (digits, 'e') != NULL || (in_context && format == 0))
    return;
  if (dialect->real_suffix != NULL)
    g_string_append (sql, dialect->real_suffix);
  else if (strchr (digits, '.') == NULL)
    g_string_append (sql, ".0");
}

static void
append_type_details (GString *sql, const LapTarget *target, LapShape shape)
{
  if (shape.kind == LAP_KIND_DECIMAL)
    g_string_append_printf (sql, "%u, %u", shape.precision, shape.scale);

  for (guint i = 0; i < shape.n_members; i++)
    {
      if (shape.kind == LAP_KIND_STRUCT)
        {
          g_string_append (sql, i > 0 ? ", " : "");
          lap_sql_identifier (sql, target, shape.members[i].name);
          g_string_append_c (sql, ' ');
        }
      lap_sql_type (sql, target, shape.members[i].shape);
    }
}

void
lap_sql_type (GString *sql, const LapTarget *target, LapShape shape)
{
  const LapDialect *dialect = lap_dialect (target);
  const char *text = dialect->types[shape.kind] ?: dialect->types[LAP_KIND_TEXT];

  if (shape.kind == LAP_KIND_DECIMAL && dialect->wide_decimal != NULL
      && (shape.scale > 9 || shape.precision - shape.scale > 29))
    text = dialect->wide_decimal;

  for (; *text != '\0'; text++)
    if (*text == '$')
      append_type_details (sql, target, shape);
    else
      g_string_append_c (sql, *text);
}

/* In Java's patterns, text stands between single quotes; these characters need none. */
static void
append_java_date_text (GString *pattern, char c, gboolean *is_quoted)
{
  if (!*is_quoted && strchr (" -/:.,'", c) == NULL)
    {
      g_string_append_c (pattern, '\'');
      *is_quoted = TRUE;
    }
  if (c == '\'')
    g_string_append_c (pattern, c);
  g_string_append_c (pattern, c);
}

void
lap_sql_date_format (GString *sql, const LapDialect *dialect, const char *format)
{
  g_autoptr (GString) pattern = g_string_new (NULL);
  gboolean is_quoted = FALSE;

  for (const char *at = format; *at != '\0'; at++)
    {
      gboolean is_field = *at == '%' && g_ascii_isalpha (at[1]);
      const char *field = is_field && dialect->date_fields ? dialect->date_fields[+at[1]] : NULL;

      if (field != NULL)
        {
          g_string_append (pattern, is_quoted ? "'" : "");
          g_string_append (pattern, field);
          is_quoted = FALSE;
          at++;
        }
      else if (dialect->quotes_date_text)
        append_java_date_text (pattern, *at == '%' && at[1] == '%' ? *++at : *at, &is_quoted);
      else if (*at == '%' && at[1] == '%')
        g_string_append_len (pattern, at++, 2);
      else
        g_string_append_c (pattern, *at);
    }
  g_string_append (pattern, is_quoted ? "'" : "");
  lap_sql_string (sql, &dialect->target, pattern->str);
}
