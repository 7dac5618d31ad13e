/* RE2 cannot look ahead or behind. At the ends of a pattern it can match the context instead. */
#include "sql/lap-regex-tree.h"

/* A pattern that matches what @look only looks at, or NULL. */
static LapRe *
context_of (LapArena *arena, const LapRe *look)
{
  LapRe *seen = look->parts.at[0];
  gboolean is_behind = look->kind == LAP_RE_BEHIND;

  /* Of two places to start, the earlier context would not always lead to the earlier match. */
  if (is_behind && lap_re_shortest (seen) != lap_re_longest (seen))
    return NULL;
  if (!look->negated)
    return seen;
  if (seen->kind != LAP_RE_SET || seen->members.len == 0)
    return NULL;

  LapRe *other = lap_arena_copy (arena, seen, sizeof *seen, sizeof *seen);
  LapRe *edge = lap_re_new (arena, is_behind ? LAP_RE_TEXT_START : LAP_RE_TEXT_END, NULL);
  LapRe *choice = lap_re_new (arena, LAP_RE_CHOICE, edge);

  other->negated = !other->negated;
  lap_push (arena, &choice->parts, other);
  return choice;
}

LapRe *
lap_re_consume_context (LapArena *arena, const LapRe *re)
{
  if (re->kind != LAP_RE_SEQUENCE || re->parts.len < 2)
    return NULL;

  const LapRe *first = re->parts.at[0], *last = re->parts.at[re->parts.len - 1];
  LapRe *before = first->kind == LAP_RE_BEHIND ? context_of (arena, first) : NULL;
  LapRe *after = last->kind == LAP_RE_AHEAD ? context_of (arena, last) : NULL;
  LapRe *body = lap_re_new (arena, LAP_RE_SEQUENCE, NULL);
  LapRe *whole = lap_re_new (arena, LAP_RE_SEQUENCE, NULL);

  if (before == NULL && after == NULL)
    return NULL;
  for (guint i = before != NULL; i < re->parts.len - (after != NULL); i++)
    lap_push (arena, &body->parts, re->parts.at[i]);

  if (before != NULL)
    lap_push (arena, &whole->parts, before);
  lap_push (arena, &whole->parts, lap_re_new (arena, LAP_RE_CAPTURE, body));
  if (after != NULL)
    lap_push (arena, &whole->parts, after);
  return whole;
}
