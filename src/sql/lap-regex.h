/* Rewrites Perl's regular expressions, as Boost reads them, for a warehouse's engine.
 *
 * Beside Perl's flags i, m, s and x, the flag u makes \w, \s, \b and the POSIX classes know all of
 * Unicode. \d is always 0 to 9, and without m, $ is the very end of the text. */
#pragma once

#include "base/lap-arena.h"

typedef enum
{
  LAP_REGEX_JAVA,
  LAP_REGEX_RE2,
} LapRegexFlavour;

typedef enum
{
  LAP_REGEX_FIND,
  LAP_REGEX_FIRST, /* one group of the first match */
  LAP_REGEX_ALL,   /* one group of every match */
  LAP_REGEX_REPLACE,
} LapRegexUse;

#define LAP_REGEX_ANY_GROUP G_MAXUINT

/* A text that is known only when the query runs is NULL, and such a group LAP_REGEX_ANY_GROUP. */
typedef struct
{
  LapRegexFlavour flavour;
  LapRegexUse use;
  const char *pattern;
  const char *replacement; /* literal text but for $0 to $9 and $$ */
  guint group;
  guint max_group; /* past it, the wanted group becomes the pattern's only one */
} LapRegexRequest;

typedef struct
{
  const char *refusal; /* why the engine cannot do it, or NULL */
  const char *pattern;
  const char *replacement;
  guint group;
} LapRegex;

LapRegex lap_regex_rewrite (LapArena *arena, const LapRegexRequest *request);
