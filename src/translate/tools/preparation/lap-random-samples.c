/* Random % Sample and Create Samples deal out the rows in a shuffled order. */
#include "translate/tools/lap-answers.h"

typedef struct
{
  const LapGem *gem;
  const LapExpr *place; /* of a row in the shuffled order, from 1 */
  const LapExpr *count;
} Shuffle;

static gboolean
shuffle (LapTranslator *tr, Shuffle *s, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapItem lot = lap_item_helper (tr->b, "_lot", lap_expr (arena, "random()"));

  if (gem == NULL)
    return FALSE;
  gem = lap_gem_named (tr->b, lap_gem_with (tr->b, gem, lot), "lots");

  LapWindow by_lot = lap_gem_window (
      arena, lap_gem_reorder (tr->b, gem, lap_order_ascending (arena, LAP_COLUMNS (lot.column))),
      LAP_NO_COLUMNS);
  LapItem place = lap_item_helper (tr->b, "_place", lap_expr_over (arena, &by_lot, "row_number()"));
  LapItem count =
      lap_item_helper (tr->b, "_rows", lap_expr_over (arena, &(LapWindow){ 0 }, "count_rows()"));

  *s = (Shuffle){ lap_gem_named (tr->b, lap_gem_extend (tr->b, gem, LAP_ITEMS (place, count)),
                                 "shuffled"),
                  lap_ref (arena, place.column), lap_ref (arena, count.column) };
  lap_translator_say (
      tr, LAP_STATUS_REVIEW, "random", "%s",
      _ ("The rows are picked at random on each run, whatever the seed, so they are "
         "not those that Alteryx picked."));
  return TRUE;
}

/* The rows that lie between two percentages of the shuffled order. */
static const LapGem *
slice (LapTranslator *tr, const Shuffle *s, double from, double to)
{
  LapArena *arena = tr->arena;

  return lap_gem_filter (
      tr->b, s->gem,
      lap_expr (
          arena,
          "($3 = 0 or $1 > round($2 * $3 / 100)) and ($4 = 100 or $1 <= round($2 * $4 / 100))",
          s->place, s->count, lap_real (arena, from), lap_real (arena, to)));
}

gboolean
lap_translate_random_sample (LapTranslator *tr, GError **error)
{
  gboolean is_share = lap_answer_bool (tr, "Percent", FALSE);
  const char *question = is_share ? "NPercent" : "NNumber";
  double n = lap_answer_number (tr, question);
  Shuffle s;

  if (!shuffle (tr, &s, error))
    return FALSE;
  lap_translator_setting (tr, is_share ? _ ("Percent of the rows") : _ ("Rows"),
                          lap_answer (tr, question), NULL);
  return lap_translator_only_output (
      tr, is_share ? slice (tr, &s, 0, n)
                   : lap_gem_filter (
                       tr->b, s.gem,
                       lap_expr (tr->arena, "$1 <= $2", s.place, lap_real (tr->arena, n))));
}

gboolean
lap_translate_create_samples (LapTranslator *tr, GError **error)
{
  static const char *const anchors[] = { "Estimation", "Validation", "Holdout" };
  double estimation = lap_answer_number (tr, "estimation pct");
  double validation = lap_answer_number (tr, "validation pct");
  double bounds[] = { 0, estimation, estimation + validation, 100 };
  Shuffle s;

  if (!shuffle (tr, &s, error))
    return FALSE;
  if (estimation < 0 || validation < 0 || bounds[2] > 100)
    return lap_fail (error, LAP_ERROR_SETTING,
                     _ ("The samples must add up to 100 percent at most"));
  lap_translator_setting (tr, _ ("Percent for estimation"), lap_answer (tr, "estimation pct"),
                          NULL);
  lap_translator_setting (tr, _ ("Percent for validation"), lap_answer (tr, "validation pct"),
                          NULL);
  for (guint i = 0; i < G_N_ELEMENTS (anchors); i++)
    lap_translator_output (
        tr, anchors[i],
        lap_gem_named (tr->b, slice (tr, &s, bounds[i], bounds[i + 1]), anchors[i]));
  return TRUE;
}
