/* Searching a text for many literal keys at once, as Find Replace does: the key that starts
 * leftmost wins, and of those that start there, the earliest rule.
 *
 * Rules are a list of structs in their order, each with at least n, its number, and k, its key,
 * which is not empty and has been through lap_search_fold(). */
#pragma once

#include "gems/lap-finish.h"

typedef struct
{
  const LapExpr *text;
  const LapExpr *rules;
  gboolean ignores_case;
  gboolean whole_words;
  gboolean only_at_start;
} LapSearch;

/* The form in which keys and text are compared. It keeps every position. */
const LapExpr *lap_search_fold (LapArena *arena, const LapExpr *text, gboolean ignores_case);

/* The winning rule, or null, and where its key starts. */
const LapExpr *lap_search_first (LapArena *arena, const LapSearch *search,
                                 const LapExpr **position);

/* The text with each winner replaced by its rule's v, in one pass from the left. */
const LapExpr *lap_search_replace_all (LapArena *arena, const LapSearch *search);

/* Writes out each such replacement in @expr in the way that @target can run. */
const LapExpr *lap_replace_expand (LapArena *arena, const LapExpr *expr, const LapTarget *target);
