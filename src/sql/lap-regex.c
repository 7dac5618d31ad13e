/* Writes a parsed regular expression for Java or RE2, with no more flags than it needs. */
#include "sql/lap-regex-tree.h"

#include <glib/gi18n.h>

/* RE2 unrolls counted repeats, and so bounds their product, and the size of what comes out. */
#define RE2_MAX_REPEATS 1000
#define RE2_MAX_UNICODE_SETS 200

typedef LAP_VECTOR (guint) Groups;

typedef struct
{
  LapArena *arena;
  GString *out;
  gboolean is_java;
  guint only_group; /* the one that captures, or LAP_REGEX_ANY_GROUP */
  Groups groups;    /* the groups written so far, by their numbers in the tree */
  const char *lack; /* what the engine would need */

  /* Found by survey(). */
  gboolean has_dot, has_lines, has_words, heeds_case, ignores_case;
  guint64 n_unicode_sets;
} Writer;

static void write_node (Writer *w, const LapRe *re);

static void
put (Writer *w, const char *text)
{
  g_string_append (w->out, text);
}

static gboolean
is_class (LapReMember member, const char *name)
{
  return member.class != NULL && g_str_equal (member.class->name, name);
}

static gboolean
is_cased_class (LapReMember member)
{
  return is_class (member, "lower") || is_class (member, "upper") || is_class (member, "Ll")
         || is_class (member, "Lu");
}

static gboolean
depends_on_case (const LapRe *re)
{
  lap_each (member, re->members)
    {
      if (is_cased_class (member) || member.last - member.first > 255)
        return TRUE;
      for (gunichar c = member.first; c <= member.last; c++)
        if (g_unichar_tolower (c) != g_unichar_toupper (c))
          return TRUE;
    }
  return re->kind == LAP_RE_REFERENCE;
}

static void
survey (Writer *w, const LapRe *re, guint64 repeats)
{
  if (re->kind == LAP_RE_REPEAT)
    repeats *= MAX (1, re->max == LAP_RE_ENDLESS ? re->min : re->max);
  if (repeats > RE2_MAX_REPEATS && !w->is_java)
    w->lack = _ ("more than 1,000 counted repeats");
  repeats = MIN (repeats, RE2_MAX_REPEATS);

  w->has_dot |= re->kind == LAP_RE_SET && re->members.len == 0;
  w->has_lines |= re->kind == LAP_RE_LINE_START || re->kind == LAP_RE_LINE_END;
  w->has_words |= re->unicode && re->kind >= LAP_RE_BOUNDARY;
  if (depends_on_case (re))
    *(re->ignores_case ? &w->ignores_case : &w->heeds_case) = TRUE;

  lap_each (member, re->members)
    if (member.class != NULL)
      {
        w->has_words |= re->unicode && (is_class (member, "word") || is_class (member, "space"));
        if (strstr (re->unicode ? member.class->unicode : member.class->ascii, "L") != NULL)
          w->n_unicode_sets += repeats;
      }
  lap_each (part, re->parts)
    survey (w, part, repeats);
}

static void
write_flags (Writer *w)
{
  gboolean folds = w->ignores_case && !w->heeds_case;
  gsize start = w->out->len;

  put (w, folds ? "i" : "");
  put (w, w->has_dot ? "s" : "");
  put (w, w->has_lines ? "m" : "");

  /* Java's d: as in RE2, only a line feed ends a line. */
  if (w->is_java)
    {
      put (w, w->has_lines ? "d" : "");
      put (w, w->has_words ? "U" : (w->ignores_case ? "u" : ""));
    }
  if (w->out->len > start)
    {
      g_string_insert (w->out, (gssize) start, "(?");
      put (w, ")");
    }
}

/* Sets. */

static void
write_character (Writer *w, gunichar c, const char *special)
{
  if (c == '\n' || c == '\r' || c == '\t')
    put (w, c == '\n' ? "\\n" : (c == '\r' ? "\\r" : "\\t"));
  else if (c != ' ' && (!g_unichar_isgraph (c) || g_unichar_ismark (c)))
    g_string_append_printf (w->out, c < 256 ? "\\x%02X" : "\\x{%X}", c);
  else
    {
      put (w, c < 128 && strchr (special, (int) c) != NULL ? "\\" : "");
      g_string_append_unichar (w->out, c);
    }
}

static const char *
class_text (const Writer *w, const LapRe *set, LapReMember member)
{
  if (w->is_java && w->has_words && is_class (member, "digit"))
    return "0-9";
  if (w->is_java && (is_class (member, "word") || is_class (member, "space")))
    return member.class->ascii;
  return set->unicode ? member.class->unicode : member.class->ascii;
}

/* Whether @text is one escape, whose letter in upper case gives all other characters. */
static gboolean
is_one_escape (const char *text)
{
  return text[0] == '\\' && strchr ("dswp", text[1]) != NULL && strchr (text + 1, '\\') == NULL
         && (text[2] == '\0' || g_str_has_suffix (text, "}"));
}

static void
write_class (Writer *w, const LapRe *set, LapReMember member)
{
  const char *text = class_text (w, set, member);

  if (!member.negated)
    put (w, text);
  else if (is_one_escape (text))
    g_string_append_printf (w->out, "\\%c%s", g_ascii_toupper (text[1]), text + 2);
  else if (w->is_java)
    g_string_append_printf (w->out, "[^%s]", text);
  else if (member.class->others != NULL)
    put (w, member.class->others);
  else
    w->lack = _ ("a negated class among other characters");
}

static void
write_set (Writer *w, const LapRe *set)
{
  static const char special_in_set[] = "\\[]^-&";

  if (set->members.len == 0)
    {
      put (w, ".");
      return;
    }

  LapReMember only = set->members.at[0];

  only.negated = set->negated;
  if (set->members.len == 1 && only.class != NULL && is_one_escape (class_text (w, set, only)))
    write_class (w, set, only);
  else if (set->members.len == 1 && only.class == NULL && only.first == only.last && !only.negated)
    write_character (w, only.first, "\\.^$|?*+()[]{}");
  else
    {
      put (w, set->negated ? "[^" : "[");
      lap_each (member, set->members)
        if (member.class != NULL)
          write_class (w, set, member);
        else
          {
            write_character (w, member.first, special_in_set);
            if (member.last != member.first)
              {
                put (w, "-");
                write_character (w, member.last, special_in_set);
              }
          }
      put (w, "]");
    }
}

/* Groups. */

/* Its number as written, or 0. */
static guint
written_group (const Writer *w, guint group)
{
  for (guint i = 0; i < w->groups.len; i++)
    if (w->groups.at[i] == group)
      return i + 1;
  return 0;
}

static void
write_inside (Writer *w, const char *opening, const LapRe *re)
{
  put (w, opening);
  write_node (w, re);
  put (w, ")");
}

static gboolean
captures (const Writer *w, const LapRe *re)
{
  return w->only_group == LAP_REGEX_ANY_GROUP || w->only_group == re->group;
}

static void
write_repeat (Writer *w, const LapRe *re)
{
  const LapRe *part = re->parts.at[0];

  if (part->kind == LAP_RE_SET || part->kind == LAP_RE_CAPTURE)
    write_node (w, part);
  else
    write_inside (w, "(?:", part);

  if (re->max == LAP_RE_ENDLESS && re->min <= 1)
    put (w, re->min == 0 ? "*" : "+");
  else if (re->min == 0 && re->max == 1)
    put (w, "?");
  else if (re->max == LAP_RE_ENDLESS || re->max == re->min)
    g_string_append_printf (w->out, "{%u%s}", re->min, re->max == re->min ? "" : ",");
  else
    g_string_append_printf (w->out, "{%u,%u}", re->min, re->max);
  put (w, re->lazy ? "?" : "");
}

static void
write_java_group (Writer *w, const LapRe *re)
{
  if (!w->is_java)
    w->lack = re->kind == LAP_RE_ATOMIC ? _ ("an atomic group or a possessive repeat")
                                        : _ ("looking ahead or behind");

  if (re->kind == LAP_RE_ATOMIC)
    write_inside (w, "(?>", re->parts.at[0]);
  else if (re->kind == LAP_RE_AHEAD)
    write_inside (w, re->negated ? "(?!" : "(?=", re->parts.at[0]);
  else
    write_inside (w, re->negated ? "(?<!" : "(?<=", re->parts.at[0]);
}

/* Anchors. */

/* Whether @re certainly has a letter or a digit at its start, or else at its end. */
static gboolean
has_word_edge (const LapRe *re, gboolean at_start)
{
  if (re == NULL || lap_re_shortest (re) == 0 || re->negated)
    return FALSE;
  if (re->kind == LAP_RE_SEQUENCE)
    return has_word_edge (re->parts.at[at_start ? 0 : re->parts.len - 1], at_start);

  lap_each (part, re->parts)
    if (!has_word_edge (part, at_start))
      return FALSE;
  lap_each (member, re->members)
    if (member.class == NULL ? !g_unichar_isalnum (member.first) || !g_unichar_isalnum (member.last)
                             : member.negated
                                   || !(is_cased_class (member) || is_class (member, "word")
                                        || is_class (member, "digit") || is_class (member, "alpha")
                                        || is_class (member, "alnum")))
      return FALSE;
  return TRUE;
}

/* @before and @after are its neighbours in a sequence, or NULL. */
static void
write_anchor (Writer *w, const LapRe *re, const LapRe *before, const LapRe *after)
{
  gboolean is_start = re->kind == LAP_RE_WORD_START;

  switch (re->kind)
    {
    case LAP_RE_TEXT_START: put (w, w->has_lines ? "\\A" : "^"); break;
    case LAP_RE_TEXT_END: put (w, w->has_lines || w->is_java ? "\\z" : "$"); break;
    case LAP_RE_LINE_END: put (w, "$"); break;
    case LAP_RE_BOUNDARY: put (w, re->negated ? "\\B" : "\\b"); break;

    /* Java's ^ never matches at the end of the text, even of an empty one. */
    case LAP_RE_LINE_START:
      put (w, !w->is_java || (after != NULL && lap_re_shortest (after) > 0) ? "^" : "(?<![^\\n])");
      break;

    default:
      put (w, "\\b");
      if (has_word_edge (is_start ? after : before, is_start))
        break;
      put (w, is_start ? "(?=\\w)" : "(?<=\\w)");
      if (!w->is_java)
        w->lack = _ ("the start or the end of a word, “\\<” or “\\>”");
    }
}

static void
write_sequence (Writer *w, LapRes parts)
{
  for (guint i = 0; i < parts.len; i++)
    if (parts.at[i]->kind >= LAP_RE_TEXT_START)
      write_anchor (w, parts.at[i], i > 0 ? parts.at[i - 1] : NULL,
                    i + 1 < parts.len ? parts.at[i + 1] : NULL);
    else if (parts.at[i]->kind == LAP_RE_CHOICE)
      write_inside (w, "(?:", parts.at[i]);
    else
      write_node (w, parts.at[i]);
}

static void
write_node (Writer *w, const LapRe *re)
{
  gboolean folds_alone = re->ignores_case && w->heeds_case && depends_on_case (re);

  put (w, folds_alone ? "(?i:" : "");
  switch (re->kind)
    {
    case LAP_RE_SET: write_set (w, re); break;
    case LAP_RE_SEQUENCE: write_sequence (w, re->parts); break;
    case LAP_RE_REPEAT: write_repeat (w, re); break;
    case LAP_RE_ATOMIC:
    case LAP_RE_AHEAD:
    case LAP_RE_BEHIND: write_java_group (w, re); break;

    case LAP_RE_CHOICE:
      for (guint i = 0; i < re->parts.len; i++)
        {
          put (w, i > 0 ? "|" : "");
          write_node (w, re->parts.at[i]);
        }
      break;

    case LAP_RE_CAPTURE:
      if (captures (w, re))
        lap_push (w->arena, &w->groups, re->group);
      write_inside (w, captures (w, re) ? "(" : "(?:", re->parts.at[0]);
      break;

    case LAP_RE_REFERENCE:
      if (!w->is_java)
        w->lack = _ ("a reference to an earlier group");
      /* The brackets keep it from a digit that follows. */
      g_string_append_printf (w->out, w->groups.len > 9 ? "(?:\\%u)" : "\\%u", re->group);
      break;

    default: write_anchor (w, re, NULL, NULL);
    }
  put (w, folds_alone ? ")" : "");
}

/* Replacements. */

static void
write_insertion (Writer *w, guint written)
{
  if (written > 9)
    w->lack = _ ("more than nine groups in a replacement");
  g_string_append_printf (w->out, w->is_java ? "$%u" : "\\%u", written);
}

static const char *
rewrite_replacement (Writer *w, const char *text, gboolean knows_groups)
{
  gboolean follows_group = FALSE;

  g_string_truncate (w->out, 0);
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '$' && g_ascii_isdigit (at[1]))
      {
        guint group = (guint) (*++at - '0');
        guint written = knows_groups ? written_group (w, group) : group;

        /* A group that is not there is empty. */
        if (written > 0 || group == 0)
          write_insertion (w, written);
        follows_group = TRUE;
      }
    else
      {
        at += *at == '$' && at[1] == '$';
        if (*at == '\\' || (w->is_java && (*at == '$' || (follows_group && g_ascii_isdigit (*at)))))
          put (w, "\\");
        g_string_append_c (w->out, *at);
        follows_group = FALSE;
      }
  return lap_strdup (w->arena, w->out->str);
}

static gboolean
extracts (const LapRegexRequest *request)
{
  return request->use == LAP_REGEX_FIRST || request->use == LAP_REGEX_ALL;
}

static void
rewrite_pattern (Writer *w, const LapRegexRequest *request, LapRegex *regex)
{
  const char *fault = NULL;
  gboolean has_group = extracts (request) && request->group != LAP_REGEX_ANY_GROUP;
  guint n_groups = 0;
  LapRe *re = lap_re_parse (w->arena, request->pattern, &n_groups, &fault);

  if (re != NULL && has_group && request->group > n_groups)
    fault = _ ("it refers to a group that is not there");
  if (fault != NULL)
    {
      regex->refusal = lap_printf (w->arena, _ ("The regular expression cannot run: %s"), fault);
      return;
    }

  /* What one match takes as its context would be lost to the next. */
  if (!w->is_java
      && (request->use == LAP_REGEX_FIND || (request->use == LAP_REGEX_FIRST && has_group)))
    re = lap_re_consume_context (w->arena, re) ?: re;
  if (has_group && n_groups >= request->max_group)
    w->only_group = request->group;

  survey (w, re, 1);
  if (!w->is_java && w->n_unicode_sets > RE2_MAX_UNICODE_SETS)
    w->lack = _ ("so many counted repeats of a letter");
  write_flags (w);
  write_node (w, re);
  regex->pattern = lap_strdup (w->arena, w->out->str);
  if (has_group)
    regex->group = written_group (w, request->group);
}

LapRegex
lap_regex_rewrite (LapArena *arena, const LapRegexRequest *request)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Writer w = { arena, out, request->flavour == LAP_REGEX_JAVA, LAP_REGEX_ANY_GROUP };
  LapRegex regex = { .group = request->group };

  if (request->pattern != NULL)
    rewrite_pattern (&w, request, &regex);
  if (request->replacement != NULL)
    regex.replacement = rewrite_replacement (&w, request->replacement, request->pattern != NULL);

  if (extracts (request) && regex.group > MAX (1, request->max_group)
      && (request->max_group == 0 || regex.group != LAP_REGEX_ANY_GROUP))
    w.lack = _ ("a pattern or a group’s number that comes from the data");
  if (regex.refusal == NULL && w.lack != NULL)
    regex.refusal = lap_printf (
        arena, _ ("The regular expression needs %s, which this target’s engine (%s) does not have"),
        w.lack, w.is_java ? "Java" : "RE2");
  return regex;
}
