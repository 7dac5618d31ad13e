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

const char *
lap_regex_skip_atom (const char *at)
{
  if (*at != '[')
    return skip_character (at);

  at += 1 + (at[1] == '^');
  for (const char *first = at; *at != '\0' && (*at != ']' || at == first);)
    at = at[0] == '[' && at[1] == ':' && strstr (at, ":]") ? strstr (at, ":]") + 2
                                                           : skip_character (at);
  return at + (*at != '\0');
}

static gboolean
opens_group (const char *at)
{
  return *at == '('
         && (at[1] != '?' || at[2] == '\'' || (at[2] == 'P' && at[3] == '<')
             || (at[2] == '<' && at[3] != '=' && at[3] != '!'));
}

guint
lap_regex_count_groups (const char *pattern)
{
  guint n = 0;

  for (const char *at = pattern; *at != '\0'; at = lap_regex_skip_atom (at))
    n += opens_group (at);
  return n;
}

static gboolean
is_optional (const char *after_atom)
{
  return *after_atom == '*' || *after_atom == '?' || g_str_has_prefix (after_atom, "{0");
}

/* Whether the atom at @at always takes a character. */
static gboolean
takes_character (const char *at)
{
  if (*at == '\\'
          ? g_ascii_isalnum (at[1]) ? !strchr ("dDsSwWtnr", at[1]) : strchr ("<>`'", at[1]) != NULL
          : strchr ("^$()|*+?{},0123456789 ", *at) != NULL || (guchar) *at >= 0x80)
    return FALSE;
  return !is_optional (lap_regex_skip_atom (at));
}

gboolean
lap_regex_group_is_filled (const char *pattern, guint group)
{
  guint n = 0;
  guint depth = 0;
  gboolean is_inside = FALSE;
  gboolean is_filled = FALSE;

  for (const char *at = pattern; *at != '\0'; at = lap_regex_skip_atom (at))
    {
      if (*at == '|' && depth <= (guint) is_inside)
        return FALSE;
      if (opens_group (at) && ++n == group)
        {
          /* Its first atom decides. */
          is_inside = depth == 0;
          is_filled = is_inside && takes_character (at + 1);
        }
      depth += (*at == '(') - (*at == ')');
      if (is_inside && depth == 0)
        {
          is_inside = FALSE;
          is_filled &= !is_optional (at + 1);
        }
    }
  return is_filled;
}

const LapExpr *
lap_regex_pattern (const LapScope *scope, const char *pattern, gboolean ignore_case,
                   gboolean whole_text)
{
  for (const char *at = pattern; *at != '\0'; at = lap_regex_skip_atom (at))
    if (at[0] == '\\' && at[1] != '\0' && strchr ("bB<>", at[1]) != NULL)
      lap_doubt (scope, LAP_DOUBT_REGEX_WORD_EDGE);

  /* To Boost a dot matches a line break, ^ and $ match at every line, and é is a letter. */
  return lap_text (scope->arena,
                   lap_printf (scope->arena, "(?%susm)%s%s%s", ignore_case ? "i" : "",
                               whole_text ? "\\A(?:" : "", pattern, whole_text ? ")\\z" : ""));
}
