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

/* @text with each word capitalised. */
const LapExpr *lap_title_case (const LapScope *scope, const LapExpr *text);

/* Text that sorts as @text does in a dictionary: ignoring case, and runs of digits by value. */
const LapExpr *lap_dictionary_key (const LapScope *scope, const LapExpr *text);

/* @format has Alteryx's % specifiers, and %-d for one without padding. Parsing gives a date, a
 * date-time or a time's text, whichever the format spells, and null for text that does not fit.
 * @language may be NULL, for English. */
const LapExpr *lap_date_parse (const LapScope *scope, const LapExpr *text, const char *format,
                               const char *language, GError **error);
const LapExpr *lap_date_format (const LapScope *scope, const LapExpr *date, const char *format,
                                const char *language, GError **error);

/* The current local date and time. */
const LapExpr *lap_now (const LapScope *scope);

/* The pattern that the REGEX_ operations take, from Alteryx's. A target refuses one that is
 * faulty, or that it cannot run. */
const LapExpr *lap_regex_pattern (const LapScope *scope, const char *pattern, gboolean ignore_case,
                                  gboolean whole_text);

/* @text with each match of @pattern, a result of lap_regex_pattern(), replaced as Alteryx's
 * @replacement says. */
const LapExpr *lap_regex_replace (const LapScope *scope, const LapExpr *text,
                                  const LapExpr *pattern, const char *replacement,
                                  gboolean keep_unmatched, GError **error);

/* A pattern that matches just @text, and what matches any of @characters between [ and ]. */
const char *lap_regex_quote (LapArena *arena, const char *text);
const char *lap_regex_set (LapArena *arena, const char *characters);

/* The number of capturing groups in @pattern. */
guint lap_regex_count_groups (const char *pattern);

/* TRUE only if @group has some text in every match. */
gboolean lap_regex_group_is_filled (const char *pattern, guint group);
