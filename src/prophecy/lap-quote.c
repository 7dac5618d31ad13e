#include "prophecy/lap-quote.h"

static const char *
keep (LapArena *arena, GString *text)
{
  return lap_arena_adopt (arena, g_string_free (text, FALSE), g_free);
}

const char *
lap_quote_literal (LapArena *arena, const char *text, char quote)
{
  GString *literal = g_string_append_c (g_string_new (NULL), quote);

  /* dbt looks for the ends of blocks before it reads strings, so braces are escaped too. */
  for (const char *c = text; *c != '\0'; c++)
    if (*c == quote || *c == '\\')
      g_string_append_c (g_string_append_c (literal, '\\'), *c);
    else if (g_ascii_iscntrl (*c) || *c == '{' || *c == '}')
      g_string_append_printf (literal, "\\x%02x", (guint) *c);
    else
      g_string_append_c (literal, *c);
  return keep (arena, g_string_append_c (literal, quote));
}

const char *
lap_quote_comment (LapArena *arena, const char *text)
{
  GString *comment = g_string_new (text);

  g_string_replace (comment, "#}", "# }", 0);

  /* There Jinja would take it for a sign to trim the spaces around the comment. */
  if (g_str_has_suffix (comment->str, "-") || g_str_has_suffix (comment->str, "#"))
    g_string_append_c (comment, ' ');
  return keep (arena, comment);
}

const char *
lap_quote_harmless (LapArena *arena, const char *text)
{
  static const char unsafe[] = "'\"`\\{}";
  static const char *const alike[] = { "’", "”", "‘", "/", "(", ")" };
  GString *line = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++)
    {
      const char *found = strchr (unsafe, *c);

      if (found != NULL)
        g_string_append (line, alike[found - unsafe]);
      else
        g_string_append_c (line, g_ascii_iscntrl (*c) ? ' ' : *c);
    }
  return keep (arena, line);
}

const char *
lap_quote_markdown (LapArena *arena, const char *text)
{
  GString *line = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++)
    {
      gboolean is_in_word = c > text && g_ascii_isalnum (c[-1]) && g_ascii_isalnum (c[1]);

      if (strchr ("\\`*[]<>|&~#$", *c) != NULL || (*c == '_' && !is_in_word))
        g_string_append_c (line, '\\');
      g_string_append_c (line, g_ascii_iscntrl (*c) ? ' ' : *c);
    }
  return keep (arena, line);
}

void
lap_quote_cell (GString *csv, const char *text)
{
  if (text == NULL)
    return;

  if (text[0] != '\0' && strpbrk (text, ",\"\r\n") == NULL && !g_ascii_isspace (text[0])
      && !g_ascii_isspace (text[strlen (text) - 1]))
    {
      g_string_append (csv, text);
      return;
    }

  g_string_append_c (csv, '"');
  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"')
        g_string_append_c (csv, '"');
      g_string_append_c (csv, *c);
    }
  g_string_append_c (csv, '"');
}
