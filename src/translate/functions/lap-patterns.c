/* From Alteryx's regular expressions, which are Boost's, to Perl's. */
#include "translate/functions/lap-function.h"

/* Boost's classes take in the letters of every script. Each is spelt as it stands inside [ ]. */
#define WORD "\\pL\\pN_"

static const struct
{
  const char *name;
  char letter; /* \w; its capital is the opposite */
  const char *members;
} classes[] = {
  { "word", 'w', WORD },
  { "lower", 'l', "\\p{Ll}" },
  { "upper", 'u', "\\p{Lu}" },
  { "blank", 'h', " \\t" },
  { "alpha", 0, "\\pL" },
  { "alnum", 0, "\\pL\\pN" },
  { "digit", 0, "\\d" },
  { "xdigit", 0, "0-9A-Fa-f" },
  { "space", 0, "\\s" },
  { "punct", 0, "\\pP" },
  { "cntrl", 0, "\\p{Cc}" },
  { "graph", 0, "\\pL\\pM\\pN\\pP\\pS" },
  { "print", 0, "\\pL\\pM\\pN\\pP\\pS\\p{Zs}" },
  { "unicode", 0, "\\x{100}-\\x{10FFFF}" },
};

typedef struct
{
  const LapScope *scope;
  const char *start, *at;
  GString *perl;
  gboolean ignores_case;
  guint depth;
  guint n_groups;

  /* Which flags can change what it matches. */
  gboolean has_case, has_dot, has_anchor;
  gboolean has_alternatives; /* outside any group */
} Translation;

static const char *
escape (LapArena *arena, const char *text, const char *special)
{
  char *escaped = lap_arena_alloc (arena, 2 * strlen (text) + 1);

  for (char *end = escaped; *text != '\0'; text++)
    {
      const char *control = strchr ("\t\n\r", *text);

      if (control != NULL || strchr (special, *text) != NULL)
        *end++ = '\\';
      *end++ = control == NULL ? *text : *text == '\t' ? 't' : *text == '\n' ? 'n' : 'r';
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
  return escape (arena, characters, "\\^-[]&");
}

static void
copy_character (Translation *t)
{
  gunichar c = g_utf8_get_char (t->at);

  t->has_case |= g_unichar_tolower (c) != g_unichar_toupper (c);
  g_string_append_unichar (t->perl, c);
  t->at = g_utf8_next_char (t->at);
}

static void
replace (Translation *t, gsize length, const char *perl)
{
  g_string_append (t->perl, perl);
  t->at += length;
}

static const char *
members_of (const Translation *t, guint class)
{
  gboolean is_cased = classes[class].letter == 'l' || classes[class].letter == 'u';

  return is_cased && t->ignores_case ? "\\pL" : classes[class].members;
}

/* \w and its like. */
static gboolean
translate_shorthand (Translation *t, gboolean in_set)
{
  gboolean is_opposite = g_ascii_isupper (t->at[1]);

  for (guint i = 0; i < G_N_ELEMENTS (classes) && classes[i].letter != 0; i++)
    if (classes[i].letter == g_ascii_tolower (t->at[1]))
      {
        const char *members = members_of (t, i);

        if (!in_set)
          g_string_append_printf (t->perl, "[%s%s]", is_opposite ? "^" : "", members);
        else if (!is_opposite)
          g_string_append (t->perl, members);
        else if (classes[i].letter == 'l' || classes[i].letter == 'u')
          g_string_append_printf (t->perl, "\\P%s", members + 2);
        else
          {
            lap_doubt (t->scope, LAP_DOUBT_REGEX_WORD_EDGE);
            return FALSE;
          }
        t->at += 2;
        return TRUE;
      }
  return FALSE;
}

static void
translate_quotation (Translation *t)
{
  const char *end = strstr (t->at + 2, "\\E");
  gsize length = end ? (gsize) (end - t->at) : strlen (t->at);
  LapArena *arena = t->scope->arena;

  t->has_case = TRUE;
  replace (t, length + (end ? 2 : 0), lap_regex_quote (arena, lap_strndup (arena, t->at + 2, length - 2)));
}

/* Beside anything but a dot, \b is as good as \< and \>, and every warehouse has it. */
static void
translate_word_edge (Translation *t)
{
  gboolean is_start = t->at[1] == '<';
  const char *word = is_start ? t->at + 2 : t->at;

  while (!is_start && word > t->start && strchr ("*+?)", *--word) != NULL)
    ;
  word += is_start ? strspn (word, "(") : 0;
  lap_doubt (t->scope, LAP_DOUBT_REGEX_WORD_EDGE);
  replace (t, 2,
           *word != '.' && *word != '\0' && word != t->at ? "\\b"
           : is_start                                     ? "\\b(?=\\w)"
                                                          : "\\b(?<=\\w)");
}

static void
translate_escape (Translation *t, gboolean in_set)
{
  char letter = t->at[1];

  if (letter == '\0')
    replace (t, 1, "\\");
  else if (translate_shorthand (t, in_set))
    return;
  else if (letter == 'Q' && !in_set)
    translate_quotation (t);
  else if ((letter == '<' || letter == '>') && !in_set)
    translate_word_edge (t);
  else if (letter == 'R' && !in_set)
    replace (t, 2, "(?:\\r\\n|[\\n\\r\\f\\x0B])");
  else if ((letter == '`' || letter == '\'') && !in_set)
    replace (t, 2, letter == '`' ? "\\A" : "\\z");
  else if ((guchar) letter >= 0x80 || strchr ("EFIJMOTYijmoqy", letter) != NULL)
    t->at++; /* the backslash means nothing */
  else
    {
      if (g_ascii_tolower (letter) == 'b' && !in_set)
        lap_doubt (t->scope, LAP_DOUBT_REGEX_WORD_EDGE);
      t->has_case |= strchr ("xpPgk123456789", letter) != NULL;
      g_string_append_len (t->perl, t->at, 2);
      t->at += 2;
    }
}

/* [:alpha:] */
static gboolean
translate_named_class (Translation *t)
{
  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    {
      gsize length = strlen (classes[i].name);

      if (g_ascii_strncasecmp (t->at + 2, classes[i].name, length) == 0
          && g_str_has_prefix (t->at + 2 + length, ":]"))
        {
          replace (t, length + 4, members_of (t, i));
          return TRUE;
        }
    }
  return FALSE;
}

/* Whether the "-" at @dash stands beside a class, and so spans no range. */
static gboolean
is_plain_dash (const char *dash)
{
  static const char shorthands[] = "wWdDsSlLuUhH";

  return (dash[-1] == ']' && dash[-2] == ':') || (dash[-2] == '\\' && strchr (shorthands, dash[-1]))
         || (dash[1] == '\\' && dash[2] != '\0' && strchr (shorthands, dash[2]));
}

static void
translate_set (Translation *t)
{
  const char *first;

  replace (t, 1 + (t->at[1] == '^'), t->at[1] == '^' ? "[^" : "[");
  for (first = t->at; *t->at != '\0' && (*t->at != ']' || t->at == first);)
    if (*t->at == '\\')
      translate_escape (t, TRUE);
    else if (t->at[0] == '[' && t->at[1] == ':' && translate_named_class (t))
      continue;
    else if (strchr ("[]", *t->at) != NULL || (*t->at == '-' && t->at > first && is_plain_dash (t->at)))
      g_string_append_c (g_string_append_c (t->perl, '\\'), *t->at++);
    else
      {
        t->has_case |= *t->at == '-' && t->at > first && t->at[1] >= 'A' && t->at[1] != ']';
        copy_character (t);
      }
  if (*t->at == ']')
    copy_character (t);
}

static gboolean
opens_capture (const char *at)
{
  return at[1] != '?' || at[2] == '\'' || (at[2] == 'P' && at[3] == '<')
         || (at[2] == '<' && at[3] != '=' && at[3] != '!');
}

static void
translate (Translation *t)
{
  while (*t->at != '\0')
    if (*t->at == '\\')
      translate_escape (t, FALSE);
    else if (*t->at == '[')
      translate_set (t);
    else
      {
        t->n_groups += *t->at == '(' && opens_capture (t->at);
        t->depth += (*t->at == '(') - (*t->at == ')');
        t->has_dot |= *t->at == '.';
        t->has_anchor |= *t->at == '^' || *t->at == '$';
        t->has_alternatives |= *t->at == '|' && t->depth == 0;
        copy_character (t);
      }
}

guint
lap_regex_count_groups (const char *pattern)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GString) perl = g_string_new (NULL);
  LapScope scope = { arena, .messages = &(LapMessages){ 0 } };
  Translation t = { &scope, pattern, pattern, perl };

  translate (&t);
  return t.n_groups;
}

/* A pattern for the whole text has no need of the ^ and $ around it. */
static const char *
without_anchors (LapArena *arena, const char *pattern)
{
  gsize length;

  pattern += pattern[0] == '^' && !strchr ("*+?{", pattern[1]);
  length = strlen (pattern);
  if (length > 1 && pattern[length - 1] == '$' && pattern[length - 2] != '\\' && !strstr (pattern, "\\Q"))
    length--;
  return lap_strndup (arena, pattern, length);
}

const LapExpr *
lap_regex_pattern (const LapScope *scope, const char *pattern, gboolean ignore_case,
                   gboolean whole_text, GError **error)
{
  const char *source = whole_text ? without_anchors (scope->arena, pattern) : pattern;
  g_autoptr (GString) perl = g_string_new (NULL);
  g_autoptr (GRegex) checked = NULL;
  g_autofree char *flags = NULL;
  Translation t = { scope, source, source, perl, ignore_case };

  translate (&t);
  checked = g_regex_new (perl->str, 0, 0, NULL);
  if (checked == NULL)
    return lap_fail_null (error, LAP_ERROR_FORMULA, _("“%s” is not a sound regular expression"), pattern);

  if (whole_text && t.has_alternatives)
    g_string_append_c (g_string_prepend (perl, "(?:"), ')');
  if (whole_text)
    g_string_append (g_string_prepend (perl, t.has_anchor ? "\\A" : "^"), "\\z");

  /* To Boost a dot matches a line break, and ^ and $ match at every line. */
  flags = g_strconcat (ignore_case && t.has_case ? "i" : "", t.has_anchor ? "m" : "",
                       t.has_dot ? "s" : "", NULL);
  return lap_text (scope->arena, *flags ? lap_printf (scope->arena, "(?%s)%s", flags, perl->str)
                                        : lap_strdup (scope->arena, perl->str));
}
