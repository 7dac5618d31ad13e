/* Regular expressions as the REGEX_ operations take them. Each dialect reads Boost's syntax. */
#include "translate/functions/lap-function.h"

static const char *
escape (LapArena *arena, const char *text, const char *special)
{
  static const char controls[] = "\t\n\r";
  char *escaped = lap_arena_alloc (arena, 2 * strlen (text) + 1);

  for (char *end = escaped; *text != '\0'; text++)
    {
      const char *control = strchr (controls, *text);

      if (control != NULL || strchr (special, *text) != NULL)
        *end++ = '\\';
      *end++ = *(control ? &"tnr"[control - controls] : text);
    }
  return escaped;
}

const char *
lap_regex_quote (LapArena *arena, const char *text)
{
  return escape (arena, text, "\\^$.|?*+()[]{}");
}

const char *
lap_regex_set (LapArena *arena, const char *characters)
{
  return escape (arena, characters, "\\^-[]");
}

/* The end of the escape, the quotation or the character at @at. */
static const char *
skip_character (const char *at)
{
  if (at[0] == '\\' && at[1] == 'Q')
    return strstr (at, "\\E") ? strstr (at, "\\E") + 2 : at + strlen (at);
  return at + (at[0] == '\\' && at[1] != '\0' ? 2 : 1);
}

/* The same, or the end of the set that opens there. */
static const char *
skip_atom (const char *at)
{
  if (*at != '[')
    return skip_character (at);

  at += 1 + (at[1] == '^');
  for (const char *first = at; *at != '\0' && (*at != ']' || at == first);)
    at = at[0] == '[' && at[1] == ':' && strstr (at, ":]") ? strstr (at, ":]") + 2
                                                           : skip_character (at);
  return at + (*at != '\0');
}

guint
lap_regex_count_groups (const char *pattern)
{
  guint n = 0;

  for (const char *at = pattern; *at != '\0'; at = skip_atom (at))
    n += *at == '('
         && (at[1] != '?' || at[2] == '\'' || (at[2] == 'P' && at[3] == '<')
             || (at[2] == '<' && at[3] != '=' && at[3] != '!'));
  return n;
}

const LapExpr *
lap_regex_pattern (const LapScope *scope, const char *pattern, gboolean ignore_case,
                   gboolean whole_text)
{
  for (const char *at = pattern; *at != '\0'; at = skip_atom (at))
    if (at[0] == '\\' && at[1] != '\0' && strchr ("bB<>", at[1]) != NULL)
      lap_doubt (scope, LAP_DOUBT_REGEX_WORD_EDGE);

  /* To Boost a dot matches a line break, ^ and $ match at every line, and é is a letter. */
  return lap_text (scope->arena,
                   lap_printf (scope->arena, "(?%susm)%s%s%s", ignore_case ? "i" : "",
                               whole_text ? "\\A(?:" : "", pattern, whole_text ? ")\\z" : ""));
}
