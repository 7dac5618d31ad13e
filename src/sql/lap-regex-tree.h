/* A regular expression, parsed. Private to this folder. */
#pragma once

#include "sql/lap-regex.h"

typedef enum
{
  LAP_RE_SET, /* one character: also a literal one, and "." */
  LAP_RE_SEQUENCE,
  LAP_RE_CHOICE,
  LAP_RE_REPEAT,
  LAP_RE_CAPTURE,
  LAP_RE_ATOMIC,
  LAP_RE_AHEAD,
  LAP_RE_BEHIND,
  LAP_RE_REFERENCE,
  LAP_RE_TEXT_START,
  LAP_RE_TEXT_END,
  LAP_RE_LINE_START,
  LAP_RE_LINE_END,
  LAP_RE_BOUNDARY,
  LAP_RE_WORD_START,
  LAP_RE_WORD_END,
} LapReKind;

/* A named class of characters. Each text is what stands between a set's brackets. */
typedef struct
{
  const char *name;
  char letter; /* after a backslash, or 0 */
  const char *ascii;
  const char *unicode;
  const char *others; /* the rest of Unicode, where no single escape gives it */
} LapReClass;

/* A class, or else a range. */
typedef struct
{
  const LapReClass *class;
  gboolean negated;
  gunichar first, last;
} LapReMember;

#define LAP_RE_ENDLESS G_MAXUINT

typedef struct LapRe LapRe;
typedef LAP_VECTOR (LapRe *) LapRes;

struct LapRe
{
  LapReKind kind;
  LapRes parts;
  LAP_VECTOR (LapReMember) members;
  guint min, max; /* of a repeat */
  guint group;    /* of a capture or a reference */
  gboolean negated;
  gboolean lazy;
  gboolean ignores_case;
  gboolean unicode;
};

/* NULL, with the reason in @fault, for a pattern that is faulty or that no engine here can run. */
LapRe *lap_re_parse (LapArena *arena, const char *pattern, guint *n_groups, const char **fault);

/* A node of @kind, around @part if there is one. */
LapRe *lap_re_new (LapArena *arena, LapReKind kind, LapRe *part);

/* The fewest and the most characters that @re matches. */
guint lap_re_shortest (const LapRe *re);
guint lap_re_longest (const LapRe *re);

/* Turns the look-around at the ends of @re into plain matching. In the new pattern, group 0 is a
 * capture of what @re itself would first match. NULL where there is no such look-around. */
LapRe *lap_re_consume_context (LapArena *arena, const LapRe *re);
