/* RE2 cannot look ahead or behind. At the ends of a pattern it can match the context instead. */
#include "sql/lap-regex-tree.h"

static gboolean
has_kind (const LapRe *re, LapReKind kind)
{
  lap_each (part, re->parts)
    if (has_kind (part, kind))
      return TRUE;
  return re->kind == kind;
}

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

static void
push_capture (LapArena *arena, LapRe *sequence, LapRe *part, guint group)
{
  if (part == NULL)
    return;
  lap_push (arena, &sequence->parts, lap_re_new (arena, LAP_RE_CAPTURE, part));
  sequence->parts.at[sequence->parts.len - 1]->group = group;
}

LapRe *
lap_re_consume_context (LapArena *arena, LapRe *re, LapRegexUse use)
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

  /* What one match takes as its context is lost to the next. */
  if ((use == LAP_REGEX_ALL || use == LAP_REGEX_REPLACE) || has_kind (body, LAP_RE_REFERENCE))
    return NULL;

  push_capture (arena, whole, before, LAP_RE_BEFORE);
  push_capture (arena, whole, body, 0);
  push_capture (arena, whole, after, LAP_RE_AFTER);
  return whole;
}
