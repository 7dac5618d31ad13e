/* Alteryx's formulas and conversions as neutral expressions. */
#pragma once

#include "base/lap-host.h"
#include "base/lap-message.h"
#include "gems/lap-expr.h"

typedef struct LapScope LapScope;

/* Where a formula stands. A tool that has names of its own embeds this as its first member. */
struct LapScope
{
  LapArena *arena;
  const LapOptions *options;
  LapMessages *messages; /* takes notes and reasons for review */
  gboolean uses_amp;

  /* The value of [name], or of [Row-1:name] when @row is -1. */
  const LapExpr *(*resolve) (const LapScope *scope, const char *name, int row, GError **error);
};

/* An error quotes the formula's line, with a caret under the fault. A comparison is never null: it
 * comes as coalesce(a < b, false), which the constructors of Filters and CASE strip again. */
const LapExpr *lap_compile (const LapScope *scope, const char *formula, GError **error);

/* The same as a truth value that is never null. */
const LapExpr *lap_compile_condition (const LapScope *scope, const char *formula, GError **error);

/* What a field of @type holds once @value is stored in it: rounded, cut, or null where it does not
 * fit. The result has the kind of lap_shape_of_type(@type). */
const LapExpr *lap_store (const LapScope *scope, const LapExpr *value, LapType type);

/* @value as text, by Alteryx's rules. Null stays null. */
const LapExpr *lap_as_text (const LapScope *scope, const LapExpr *value);

/* @format has Alteryx's % specifiers. Parsing gives a date, a date-time or a time's text,
 * whichever the format spells, and null for text that does not fit. */
const LapExpr *lap_date_parse (const LapScope *scope, const LapExpr *text, const char *format,
                               const char *language, GError **error);
const LapExpr *lap_date_format (const LapScope *scope, const LapExpr *date, const char *format,
                                const char *language, GError **error);

/* The current local date and time. */
const LapExpr *lap_now (const LapScope *scope);

/* The pattern and the replacement that the REGEX_ operations take, from Alteryx's. */
const LapExpr *lap_regex_pattern (const LapScope *scope, const char *pattern, gboolean ignore_case,
                                  gboolean whole_text, GError **error);
const LapExpr *lap_regex_replacement (const LapScope *scope, const char *replacement,
                                      GError **error);

/* The number of capturing groups in @pattern. */
guint lap_regex_count_groups (const char *pattern);
