/* Reads a regular expression in Perl's syntax, with Boost's additions. */
#include "sql/lap-regex-tree.h"

#include <glib/gi18n.h>

#define MAX_NESTING 50
#define MAX_COUNT 100000

/* clang-format off */
static const LapReClass classes[] = {
  { "digit", 'd', "\\d", "\\d" },
  { "space", 's', "\\s", "\\s\\v\\pZ",
    "\\x00-\\x08\\x0E-\\x1F\\x7F-\\x9F\\pL\\pM\\pN\\pP\\pS\\p{Cf}\\p{Co}" },
  { "word", 'w', "\\w", "\\pL\\pM\\p{Nd}_",
    "\\pC\\pS\\pZ\\p{No}\\p{Pd}\\p{Ps}\\p{Pe}\\p{Pi}\\p{Pf}\\p{Po}" },
  { "lower", 'l', "a-z", "\\p{Ll}" },
  { "upper", 'u', "A-Z", "\\p{Lu}" },
  { "blank", 'h', " \\t", "\\t\\p{Zs}" },
  { "vertical", 'v', "\\n-\\r", "\\n-\\r\\x85\\p{Zl}\\p{Zp}" },
  { "alpha", 0, "A-Za-z", "\\p{L}" },
  { "alnum", 0, "A-Za-z0-9", "\\p{L}0-9" },
  { "xdigit", 0, "0-9A-Fa-f", "0-9A-Fa-f" },
  { "punct", 0, "!-/:-@\\[-`{-~", "\\p{P}" },
  { "cntrl", 0, "\\x00-\\x1F\\x7F", "\\p{Cc}" },
  { "graph", 0, "!-~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}" },
  { "print", 0, " -~", "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Zs}" },
  { "ascii", 0, "\\x00-\\x7F", "\\x00-\\x7F" },
  { "unicode", 0, "\\x{100}-\\x{10FFFF}", "\\x{100}-\\x{10FFFF}" },
};

/* Unicode's general categories that both engines know. */
static const char *const categories[] = {
  "L", "Lu", "Ll", "Lt", "Lm", "Lo", "M", "Mn", "Mc", "Me", "N", "Nd", "Nl", "No",
  "P", "Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po", "S", "Sm", "Sc", "Sk", "So",
  "Z", "Zs", "Zl", "Zp", "C", "Cc", "Cf", "Co", NULL,
};
/* clang-format on */

typedef struct
{
  gboolean ignores_case, multiline, dot_all, spaced, unicode;
} Flags;

typedef struct
{
  LapArena *arena;
  const char *at;
  Flags flags;
  gboolean is_quoting; /* between \Q and \E */
  LapStrings names;    /* of each group so far; "" for one without */
  guint depth;
  const char *fault;
} Parser;

static LapRe *parse_choice (Parser *p);

/* Ends the parse: every loop stops at the end of the text. */
static LapRe *
fail (Parser *p, const char *fault)
{
  p->fault = p->fault ?: fault;
  p->at = "";
  return lap_re_new (p->arena, LAP_RE_SEQUENCE, NULL);
}

static gboolean
skip (Parser *p, const char *token)
{
  if (*p->at != *token || !g_str_has_prefix (p->at, token))
    return FALSE;
  p->at += strlen (token);
  return TRUE;
}

static gunichar
next_character (Parser *p)
{
  gunichar character = g_utf8_get_char (p->at);

  if (character != 0)
    p->at = g_utf8_next_char (p->at);
  return character;
}

/* The text up to @end, which is skipped too. */
static const char *
take_until (Parser *p, const char *end)
{
  const char *start = p->at, *found = strstr (start, end);

  if (found == NULL)
    {
      fail (p, _ ("a bracket is not closed"));
      return "";
    }
  p->at = found + strlen (end);
  return lap_strndup (p->arena, start, found - start);
}

LapRe *
lap_re_new (LapArena *arena, LapReKind kind, LapRe *part)
{
  LapRe *re = lap_new (arena, LapRe);

  re->kind = kind;
  if (part != NULL)
    lap_push (arena, &re->parts, part);
  return re;
}

static LapRe *
new_node (Parser *p, LapReKind kind, LapRe *part)
{
  LapRe *re = lap_re_new (p->arena, kind, part);

  re->ignores_case = p->flags.ignores_case;
  re->unicode = p->flags.unicode;
  return re;
}

static LapRe *
new_set (Parser *p, LapReMember member)
{
  LapRe *set = new_node (p, LAP_RE_SET, NULL);

  set->negated = member.negated;
  member.negated = FALSE;
  lap_push (p->arena, &set->members, member);
  return set;
}

static LapReMember
single (gunichar character)
{
  return (LapReMember){ .first = character, .last = character };
}

/* What @pattern, one of ours, stands for. */
static LapRe *
expand (Parser *p, const char *pattern)
{
  Parser inner = { p->arena, pattern, .flags.unicode = p->flags.unicode };

  return parse_choice (&inner);
}

/* Characters and classes. */

static LapReMember
named_class (Parser *p, const char *name, gboolean negated)
{
  if (g_strv_contains (categories, name))
    {
      LapReClass *class = lap_new (p->arena, LapReClass);

      class->name = name;
      class->ascii = class->unicode = lap_printf (p->arena, "\\p{%s}", name);
      return (LapReMember){ class, negated };
    }

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    if (g_ascii_strcasecmp (name, classes[i].name) == 0
        || (*name != '\0' && *name == classes[i].letter && name[1] == '\0'))
      return (LapReMember){ &classes[i], negated };

  fail (p, lap_printf (p->arena, _ ("there is no class of characters called “%s”"), name));
  return single ('?');
}

static gunichar
parse_code (Parser *p, int base, guint max_digits)
{
  gunichar code = 0;
  guint n = 0;

  for (; n < max_digits && g_ascii_isxdigit (*p->at) && g_ascii_xdigit_value (*p->at) < base; n++)
    code = code * base + g_ascii_xdigit_value (*p->at++);
  if ((n == 0 && base == 16) || !g_unichar_validate (code))
    fail (p, _ ("a character’s code is faulty"));
  return code;
}

/* What follows a backslash, where that stands for one character. */
static LapReMember
parse_escaped (Parser *p)
{
  static const char letters[] = "aefnrt", controls[] = "\a\033\f\n\r\t";
  gunichar c = next_character (p);

  if (c == 0)
    fail (p, _ ("it ends in a backslash"));
  if (c == 0 || c > 127)
    return single (c);
  if (strchr (letters, (int) c) != NULL)
    return single ((guchar) controls[strchr (letters, (int) c) - letters]);
  if (c == '0')
    return single (parse_code (p, 8, 3));
  if (c == 'c' && g_ascii_isgraph (*p->at))
    return single (next_character (p) % 32);
  if (c == 'x')
    {
      gboolean is_braced = skip (p, "{");

      c = parse_code (p, 16, is_braced ? 7 : 2);
      if (is_braced && !skip (p, "}"))
        fail (p, _ ("a character’s code is faulty"));
      return single (c);
    }
  if ((c == 'p' || c == 'P') && skip (p, "{"))
    return named_class (p, take_until (p, "}"), c == 'P');
  if ((c == 'p' || c == 'P') && g_ascii_isalpha (*p->at))
    return named_class (p, lap_strndup (p->arena, p->at++, 1), c == 'P');

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    if (classes[i].letter == g_ascii_tolower ((char) c))
      return (LapReMember){ &classes[i], g_ascii_isupper (c) };
  return single (c);
}

/* member = "[:" ["^"] name ":]" | "\" escaped | character */
static LapReMember
parse_member (Parser *p)
{
  if (g_str_has_prefix (p->at, "[:"))
    {
      gboolean negated = p->at[2] == '^';
      const char *name = p->at + 2 + negated, *end = name;

      while (g_ascii_isalpha (*end))
        end++;
      if (g_str_has_prefix (end, ":]"))
        {
          p->at = end + 2;
          return named_class (p, lap_strndup (p->arena, name, end - name), negated);
        }
    }
  if (skip (p, "\\b"))
    return single ('\b');
  return skip (p, "\\") ? parse_escaped (p) : single (next_character (p));
}

/* set = "[" ["^"] member ["-" member] {member ["-" member]} "]" */
static LapRe *
parse_set (Parser *p)
{
  LapRe *set = new_node (p, LAP_RE_SET, NULL);

  set->negated = skip (p, "^");
  do
    {
      if (*p->at == '\0')
        return fail (p, _ ("a bracket is not closed"));

      LapReMember member = parse_member (p);

      if (member.class == NULL && *p->at == '-' && p->at[1] != ']' && skip (p, "-"))
        {
          LapReMember end = parse_member (p);

          if (end.class != NULL)
            {
              lap_push (p->arena, &set->members, single ('-'));
              lap_push (p->arena, &set->members, end);
            }
          else if (end.first < member.first)
            return fail (p, _ ("a range of characters runs backwards"));
          else
            member.last = end.first;
        }
      lap_push (p->arena, &set->members, member);
    }
  while (!skip (p, "]"));

  if (set->members.len == 1 && set->members.at[0].negated)
    {
      set->members.at[0].negated = FALSE;
      set->negated = !set->negated;
    }
  return set;
}

/* Groups. */

/* @name is a group's name, its number, or a negative number that counts back from here. */
static LapRe *
new_reference (Parser *p, const char *name)
{
  LapRe *reference = new_node (p, LAP_RE_REFERENCE, NULL);
  gint64 number = 0;

  if (g_ascii_string_to_signed (name, 10, -MAX_COUNT, MAX_COUNT, &number, NULL) && number < 0)
    number += p->names.len + 1;
  for (guint i = 0; i < p->names.len && number == 0 && *name != '\0'; i++)
    if (g_str_equal (p->names.at[i], name))
      number = i + 1;

  if (number < 1 || number > p->names.len)
    return fail (p, _ ("it refers to a group that is not there"));
  reference->group = (guint) number;
  return reference;
}

/* flags = {letter} ["-" {letter}] */
static void
parse_flags (Parser *p)
{
  for (gboolean on = TRUE;; p->at++)
    switch (*p->at)
      {
      case '-': on = FALSE; break;
      case 'i': p->flags.ignores_case = on; break;
      case 'm': p->flags.multiline = on; break;
      case 's': p->flags.dot_all = on; break;
      case 'u': p->flags.unicode = on; break;
      case 'x': p->flags.spaced = on; break;
      default: return;
      }
}

static LapRe *
open_capture (Parser *p, const char *name)
{
  LapRe *capture = new_node (p, LAP_RE_CAPTURE, NULL);

  lap_push (p->arena, &p->names, name);
  capture->group = p->names.len;
  return capture;
}

/* The node that a group's opening asks for; NULL where only flags may follow. */
static LapRe *
parse_opening (Parser *p)
{
  LapRe *group = NULL;

  if (!skip (p, "?"))
    return open_capture (p, "");
  if (skip (p, ">"))
    return new_node (p, LAP_RE_ATOMIC, NULL);

  if (skip (p, "=") || skip (p, "!"))
    group = new_node (p, LAP_RE_AHEAD, NULL);
  else if (skip (p, "<=") || skip (p, "<!"))
    group = new_node (p, LAP_RE_BEHIND, NULL);
  else if (skip (p, "<") || skip (p, "P<"))
    return open_capture (p, take_until (p, ">"));
  else if (skip (p, "'"))
    return open_capture (p, take_until (p, "'"));

  if (group != NULL)
    group->negated = p->at[-1] == '!';
  return group;
}

/* group = "(" ["?" opening] choice ")" | "(?" flags ")". The last gives NULL. */
static LapRe *
parse_group (Parser *p)
{
  Flags outer = p->flags;
  LapRe *group = parse_opening (p);

  if (group == NULL)
    {
      parse_flags (p);
      if (skip (p, ")"))
        return NULL;
      if (!skip (p, ":"))
        return fail (p, _ ("it has a condition, a recursion or an unknown flag after “(?”"));
    }
  if (++p->depth > MAX_NESTING)
    return fail (p, _ ("its groups nest more than 50 deep"));

  LapRe *inner = parse_choice (p);

  p->depth--;
  p->flags = outer;
  if (!skip (p, ")"))
    return fail (p, _ ("a bracket is not closed"));
  if (group == NULL)
    return inner;
  if (group->kind == LAP_RE_BEHIND && lap_re_longest (inner) > MAX_COUNT)
    return fail (p, _ ("it looks behind without a limit"));
  lap_push (p->arena, &group->parts, inner);
  return group;
}

/* Atoms and what joins them. */

static LapRe *
parse_backslash (Parser *p)
{
  static const struct
  {
    const char *token;
    LapReKind kind;
  } assertions[] = {
    { "A", LAP_RE_TEXT_START }, { "`", LAP_RE_TEXT_START }, { "z", LAP_RE_TEXT_END },
    { "'", LAP_RE_TEXT_END },   { "b", LAP_RE_BOUNDARY },   { "B", LAP_RE_BOUNDARY },
    { "<", LAP_RE_WORD_START }, { ">", LAP_RE_WORD_END },
  };

  for (guint i = 0; i < G_N_ELEMENTS (assertions); i++)
    if (skip (p, assertions[i].token))
      {
        LapRe *assertion = new_node (p, assertions[i].kind, NULL);

        assertion->negated = p->at[-1] == 'B';
        return assertion;
      }

  if (skip (p, "Z"))
    return expand (p, "(?=\\n*\\z)");
  if (skip (p, "R"))
    return expand (p, "\\r\\n|\\v");
  if (skip (p, "X"))
    return expand (p, "\\PM\\pM*");
  if (skip (p, "C"))
    return expand (p, "(?s).");
  if (skip (p, "K") || skip (p, "G") || skip (p, "N"))
    return fail (p, lap_printf (p->arena, _ ("no warehouse has “\\%c”"), p->at[-1]));

  if (skip (p, "g{") || skip (p, "k{"))
    return new_reference (p, take_until (p, "}"));
  if (skip (p, "k<"))
    return new_reference (p, take_until (p, ">"));
  if (*p->at == 'g' && g_ascii_isdigit (p->at[1]))
    p->at++;
  if (*p->at >= '1' && *p->at <= '9')
    return new_reference (p, lap_strndup (p->arena, p->at++, 1));
  return new_set (p, parse_escaped (p));
}

/* atom = group | set | "." | "^" | "$" | "\" … | character */
static LapRe *
parse_atom (Parser *p)
{
  LapRe *any;
  gunichar c = next_character (p);

  switch (p->is_quoting ? 0 : c)
    {
    case '(': return parse_group (p);
    case '[': return parse_set (p);
    case '\\': return parse_backslash (p);
    case '^': return new_node (p, p->flags.multiline ? LAP_RE_LINE_START : LAP_RE_TEXT_START, NULL);
    case '$': return new_node (p, p->flags.multiline ? LAP_RE_LINE_END : LAP_RE_TEXT_END, NULL);
    case '*':
    case '+':
    case '?': return fail (p, lap_printf (p->arena, _ ("“%c” has nothing to repeat"), (char) c));

    case '.':
      any = p->flags.dot_all ? new_node (p, LAP_RE_SET, NULL) : new_set (p, single ('\n'));
      any->negated = TRUE;
      return any;

    default: return new_set (p, single (c));
    }
}

/* Skips comments, \Q and \E, and under the flag x white space. */
static void
skip_idle (Parser *p)
{
  for (;;)
    if (skip (p, "\\E"))
      p->is_quoting = FALSE;
    else if (p->is_quoting)
      return;
    else if (skip (p, "\\Q"))
      p->is_quoting = TRUE;
    else if (skip (p, "(?#"))
      take_until (p, ")");
    else if (p->flags.spaced && (*p->at == '#' || g_ascii_isspace (*p->at)))
      p->at += *p->at == '#' ? strcspn (p->at, "\n") : 1;
    else
      return;
}

static gboolean
read_count (const char **at, guint *count)
{
  const char *digits = *at + strspn (*at, " ");

  *at = digits;
  if (!g_ascii_isdigit (*digits))
    return FALSE;

  guint64 value = g_ascii_strtoull (digits, (char **) at, 10);

  *count = (guint) MIN (value, MAX_COUNT + 1);
  *at += strspn (*at, " ");
  return TRUE;
}

/* counts = "*" | "+" | "?" | "{" count ["," [count]] "}". Any other brace is itself. */
static gboolean
parse_counts (Parser *p, guint *min, guint *max)
{
  const char *at = p->at + 1;

  *min = *p->at == '+';
  *max = *p->at == '?' ? 1 : LAP_RE_ENDLESS;
  if (skip (p, "*") || skip (p, "+") || skip (p, "?"))
    return TRUE;
  if (*p->at != '{' || !read_count (&at, min))
    return FALSE;

  if (*at != ',')
    *max = *min;
  else
    {
      at++;
      read_count (&at, max);
    }
  if (*at != '}')
    return FALSE;
  p->at = at + 1;
  return TRUE;
}

/* repeat = atom [counts ["?" | "+"]] */
static LapRe *
parse_repeat (Parser *p)
{
  LapRe *atom = parse_atom (p);
  guint min, max;

  skip_idle (p);
  if (atom == NULL || p->is_quoting || !parse_counts (p, &min, &max))
    return atom;
  if (min > max || min > MAX_COUNT || (max > MAX_COUNT && max != LAP_RE_ENDLESS))
    return fail (p, _ ("a count between braces is faulty"));

  LapRe *repeat = new_node (p, LAP_RE_REPEAT, atom);

  repeat->min = min;
  repeat->max = max;
  repeat->lazy = skip (p, "?");
  return !repeat->lazy && skip (p, "+") ? new_node (p, LAP_RE_ATOMIC, repeat) : repeat;
}

/* sequence = {repeat} */
static LapRe *
parse_sequence (Parser *p)
{
  LapRe *sequence = new_node (p, LAP_RE_SEQUENCE, NULL);

  for (skip_idle (p); *p->at != '\0' && (p->is_quoting || !strchr ("|)", *p->at)); skip_idle (p))
    {
      LapRe *part = parse_repeat (p);

      if (part != NULL && part->kind == LAP_RE_SEQUENCE)
        lap_each (inner, part->parts)
          lap_push (p->arena, &sequence->parts, inner);
      else if (part != NULL)
        lap_push (p->arena, &sequence->parts, part);
    }
  return sequence->parts.len == 1 ? sequence->parts.at[0] : sequence;
}

/* choice = sequence {"|" sequence} */
static LapRe *
parse_choice (Parser *p)
{
  LapRe *choice = new_node (p, LAP_RE_CHOICE, parse_sequence (p));

  while (skip (p, "|"))
    lap_push (p->arena, &choice->parts, parse_sequence (p));
  return choice->parts.len == 1 ? choice->parts.at[0] : choice;
}

LapRe *
lap_re_parse (LapArena *arena, const char *pattern, guint *n_groups, const char **fault)
{
  Parser p = { arena, pattern };
  LapRe *re = parse_choice (&p);

  if (*p.at != '\0')
    fail (&p, _ ("a bracket is closed that was not opened"));
  *n_groups = p.names.len;
  *fault = p.fault;
  return p.fault == NULL ? re : NULL;
}

/* Lengths. */

static guint
measure (const LapRe *re, gboolean longest)
{
  guint64 length = re->kind == LAP_RE_CHOICE && !longest ? LAP_RE_ENDLESS : 0;

  if (re->kind == LAP_RE_SET)
    return 1;
  if (re->kind == LAP_RE_REFERENCE)
    return longest ? LAP_RE_ENDLESS : 0;
  if (re->kind == LAP_RE_AHEAD || re->kind == LAP_RE_BEHIND)
    return 0;

  lap_each (part, re->parts)
    {
      guint64 own = measure (part, longest);

      if (re->kind != LAP_RE_CHOICE)
        length += own;
      else if (longest == (own > length))
        length = own;
    }
  if (re->kind == LAP_RE_REPEAT)
    length *= longest ? re->max : re->min;
  return (guint) MIN (length, LAP_RE_ENDLESS);
}

guint
lap_re_shortest (const LapRe *re)
{
  return measure (re, FALSE);
}

guint
lap_re_longest (const LapRe *re)
{
  return measure (re, TRUE);
}
