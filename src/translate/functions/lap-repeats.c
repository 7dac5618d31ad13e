/* Patterns that refer back to a group, as (\w+)\s+\1 does, for an engine that cannot.
 *
 * The part before the reference is the head, and the part after it the tail. Where the head can
 * match in only one way from any start, nothing is ever tried twice. So it is exact to match the
 * head at each position, compare the text that follows it with the group, and match the tail. */
#include "translate/functions/lap-function.h"

#define MAX_GROUP 9

/* Two classes that share a character share one below this, unless the pattern names it. */
#define PROBED_CHARACTERS 0x2100

typedef struct
{
  LapArena *arena;
  const char *flags; /* "(?iusm)" */
  const char *head, *tail;
  guint n_groups;       /* of the head */
  guint group;          /* that is referred to */
  gboolean is_captured; /* the reference is a group of its own */
} Parts;

static gboolean
overlap (const Parts *p, const char *a, const char *b)
{
  g_autoptr (GString) probe = g_string_new (p->head);
  g_autoptr (GRegex) both = g_regex_new (lap_printf (p->arena, "(?is)(?=%s)%s", a, b), 0, 0, NULL);

  for (gunichar c = 1; c < PROBED_CHARACTERS; c++)
    g_string_append_unichar (probe, c);
  return both == NULL || g_regex_match (both, probe->str, 0, NULL);
}

/* Whether the atom from @at to @end is one character, of a kind that Boost and Perl read alike. */
static gboolean
is_plain_class (const char *at, const char *end)
{
  for (const char *c = at; c < end; c++)
    if ((guchar) *c >= 0x80
        || (*c == '\\'
            && (g_ascii_isalnum (*++c) ? !strchr ("dDsSwWtnr", *c) : strchr ("<>`'", *c) != NULL)))
      return FALSE;
  return strchr ("^$()|*+?{\\", *at) == NULL || (*at == '\\' && end == at + 2);
}

/* The head may hold anchors, groups that do not nest, and classes. One that repeats by + must be
 * followed by one that cannot match the same, so that it always takes all that it can. */
static gboolean
has_one_match (Parts *p)
{
  const char *firsts[MAX_GROUP + 1] = { 0 }; /* the class that each group starts with */
  const char *repeating = NULL;
  gboolean in_group = FALSE;

  for (const char *at = p->head, *end; *at != '\0'; at = end)
    {
      const char *class;

      end = lap_regex_skip_atom (at);
      if (*at == '^' || g_str_has_prefix (at, "\\b"))
        continue;
      if (*at == (in_group ? ')' : '('))
        {
          in_group = !in_group;
          if ((p->n_groups += in_group) >= MAX_GROUP)
            return FALSE;
          continue;
        }

      class = lap_strndup (p->arena, at, end - at);
      if (!is_plain_class (at, end) || (repeating != NULL && overlap (p, repeating, class)))
        return FALSE;
      if (in_group && firsts[p->n_groups] == NULL)
        firsts[p->n_groups] = class;
      repeating = *end == '+' ? class : NULL;
      end += *end == '+';
    }
  return !in_group && firsts[p->group] != NULL
         && (repeating == NULL || !overlap (p, repeating, firsts[p->group]));
}

static gboolean
is_reference (const char *at)
{
  return at[0] == '\\' && at[1] >= '1' && at[1] <= '9';
}

static gboolean
cut_at_reference (Parts *p, const char *pattern)
{
  const char *body = strchr (pattern, ')') + 1;
  const char *before = NULL;
  const char *at = body;

  for (; *at != '\0' && !is_reference (at); at = lap_regex_skip_atom (at))
    before = at;
  if (*at == '\0' || before == NULL)
    return FALSE;

  p->group = at[1] - '0';
  p->is_captured = *before == '(' && at[2] == ')';
  p->flags = lap_strndup (p->arena, pattern, body - pattern);
  p->head = lap_strndup (p->arena, body, (p->is_captured ? before : at) - body);
  p->tail = at + 2 + p->is_captured;

  for (at = p->tail; *at != '\0'; at = lap_regex_skip_atom (at))
    if (is_reference (at) || strchr ("()|", *at) != NULL)
      return FALSE;
  return *p->tail == '\0' || strchr ("*+?{", *p->tail) == NULL;
}

/* Group @group of @part, matched at @position of @text. Group 0 is all of the part. */
static const LapExpr *
match_at (const Parts *p, const char *part, const LapExpr *text, const LapExpr *position,
          guint group)
{
  /* The character before comes along, for \b and ^ to see. */
  return lap_expr (p->arena, "regex_group(rest('\n' || $1, $2), $3, $4)", text, position,
                   lap_text (p->arena, lap_printf (p->arena, "%s\\A(.%s)", p->flags, part)),
                   lap_int (p->arena, group + 1));
}

/* @replacement for the match @m, whose members are its start p, its end e, and the end h of its
 * head. */
static const LapExpr *
replacement_for (const Parts *p, const char *replacement, const LapExpr *text, const LapExpr *m)
{
  LapArena *arena = p->arena;
  LapExprs pieces = { 0 };

  for (const char *at = replacement; *at != '\0';)
    {
      gsize plain = at[0] == '$' ? at[1] == '$' : strcspn (at, "$");
      guint group = at[1] - '0';

      lap_push (arena, &pieces,
                plain > 0    ? lap_text (arena, lap_strndup (arena, at, plain))
                : group == 0 ? lap_expr (arena, "substring($1, $2.p, $2.e - $2.p)", text, m)
                : group > p->n_groups
                    ? lap_expr (arena, "substring($1, $2.h, length($2.v))", text, m)
                    : match_at (p, p->head, text, lap_expr (arena, "$1.p", m), group));
      at += at[0] == '$' ? 2 : plain;
    }
  return lap_expr_call (arena, LAP_OP_CONCAT, pieces);
}

static const LapExpr *
each (LapArena *arena, const LapExpr *list)
{
  return lap_expr_variable (arena, 'm', list->shape.members[0].shape);
}

/* Every match, also those that overlap. */
static const LapExpr *
find_matches (const Parts *p, const LapExpr *text)
{
  LapArena *arena = p->arena;
  const LapExpr *list = lap_expr (arena, "range(1, length($1))", text);
  const LapExpr *m = each (arena, list);

  list = lap_expr (arena, "map($1, m -> {p: m, h: m + length($2) - 1, v: $3})", list,
                   match_at (p, p->head, text, m, 0), match_at (p, p->head, text, m, p->group));
  list = lap_expr (
      arena,
      strchr (p->flags, 'i')
          ? "filter($1, m -> m.v != '' and lower(substring($2, m.h, length(m.v))) = lower(m.v))"
          : "filter($1, m -> m.v != '' and substring($2, m.h, length(m.v)) = m.v)",
      list, text);

  /* A tail that fails gives not even the character before it, and so an end before its start. */
  m = each (arena, list);
  return lap_expr (
      arena,
      "filter(map($1, m -> {p: m.p, h: m.h, v: m.v, e: m.h + length(m.v) + length($2) - 1}),"
      " m -> m.e >= m.h + length(m.v))",
      list, match_at (p, p->tail, text, lap_expr (arena, "$1.h + length($1.v)", m), 0));
}

const LapExpr *
lap_regex_replace_repeats (LapArena *arena, const LapExpr *text, const char *pattern,
                           const char *replacement)
{
  Parts p = { arena };
  const LapExpr *list, *done;

  if (!cut_at_reference (&p, pattern) || !has_one_match (&p))
    return NULL;

  list = find_matches (&p, text);
  done = lap_expr (
      arena,
      "fold(map($1, m -> {p: m.p, e: m.e, v: $3}), {p: 1, e: 1, v: ''}, (n, m) -> if(m.p < n.e, n,"
      " {p: m.p, e: m.e, v: n.v || substring($2, n.e, greatest(m.p - n.e, 0)) || m.v}))",
      list, text, replacement_for (&p, replacement, text, each (arena, list)));
  return lap_expr (arena, "$1.v || rest($2, $1.e)", done, text);
}
