/* Compares two streams row by row, and fails the run at the first difference. */
#include "translate/tools/developer/lap-verdict.h"
#include "translate/tools/lap-groups.h"

/* A warehouse adds reals in another order than Alteryx, which moves their last digits. */
#define REALS_DIFFER \
  "coalesce(abs($1 - $2) > 1e-12 * greatest(abs($1), abs($2)), different($1, $2))"

static gboolean
have_same_names (const LapGem *a, const LapGem *b)
{
  for (guint i = 0; i < MIN (a->fields.len, b->fields.len); i++)
    if (!g_str_equal (a->fields.at[i]->key, b->fields.at[i]->key))
      return FALSE;
  return a->fields.len == b->fields.len;
}

static const LapExpr *
differ (LapTranslator *tr, const LapColumn *expected, const LapColumn *actual, LapType type)
{
  const LapExpr *a = lap_store (&tr->scope, lap_ref (tr->arena, expected), type);
  const LapExpr *b = lap_store (&tr->scope, lap_ref (tr->arena, actual), type);

  /* CReW's macro compares with a formula, which ignores case. */
  if (tr->tool->macro != NULL && lap_type_is_string (type))
    return lap_expr (tr->arena, "different(lower($1), lower($2))", a, b);
  return lap_expr (tr->arena, a->shape.kind == LAP_KIND_REAL ? REALS_DIFFER : "different($1, $2)",
                   a, b);
}

/* Its items are both rows' numbers, and then each field of both. */
static const LapGem *
pair_rows (LapTranslator *tr, const LapGem *expected, const LapGem *actual)
{
  LapArena *arena = tr->arena;
  const LapGem *sides[] = { expected, actual };
  LapItems items = { 0 };

  for (guint i = 0; i < 2; i++)
    {
      LapItem row = lap_item_helper (tr->b, "_row", lap_row_number (arena, sides[i]));

      sides[i] =
          lap_gem_named (tr->b, lap_gem_with (tr->b, sides[i], row), i ? "actual" : "expected");
      lap_push (arena, &items,
                lap_item_helper (tr->b, i ? "_actual_row" : "_expected_row",
                                 lap_ref_input (arena, i, row.column)));
    }
  for (guint f = 0; f < expected->fields.len; f++)
    for (guint i = 0; i < 2; i++)
      lap_push (arena, &items,
                lap_item_field (tr->b,
                                lap_printf (arena, "%s_%s", i ? "actual" : "expected",
                                            sides[i]->fields.at[f]->name),
                                sides[i]->fields.at[f]->type,
                                lap_ref_input (arena, i, sides[i]->fields.at[f])));

  return lap_gem_join (tr->b, LAP_JOIN_FULL, sides[0], sides[1],
                       lap_expr (arena, "$1 = $2", items.at[0].value, items.at[1].value), items,
                       LAP_EXPRS (items.at[0].value, items.at[1].value));
}

gboolean
lap_translate_expect_equal (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *expected = lap_translator_input (tr, "Expected", error);
  const LapGem *actual = expected ? lap_translator_input (tr, "Actual", error) : NULL;

  if (actual == NULL)
    return FALSE;
  lap_translator_setting_fields (tr, _ ("Fields"), expected->fields);
  if (!have_same_names (expected, actual))
    {
      lap_translator_say (
          tr, LAP_STATUS_REVIEW, "fields-differ", "%s",
          _ ("The two inputs have other fields, or in another order, so this check always fails."));
      lap_verdict_on_count (tr, actual, "true", NULL, "the fields are not the expected ones");
      return TRUE;
    }

  const LapGem *pairs = lap_gem_named (tr->b, pair_rows (tr, expected, actual), "pairs");
  const LapExpr *row = lap_ref (arena, pairs->items.at[0].column);
  LapExprs branches = { 0 };

  lap_push (arena, &branches,
            lap_expr (arena, "is_null($1) or is_null($2)", row,
                      lap_ref (arena, pairs->items.at[1].column)));
  lap_push (arena, &branches, lap_text (arena, "the number of rows"));
  for (gsize f = 0; f < expected->fields.len; f++)
    {
      const LapColumn *a = pairs->fields.at[2 * f], *b = pairs->fields.at[2 * f + 1];

      lap_push (arena, &branches, differ (tr, a, b, lap_type_common (a->type, b->type)));
      lap_push (arena, &branches, lap_text (arena, expected->fields.at[f]->name));
    }

  LapItem what =
      lap_item_helper (tr->b, "_difference", lap_expr_call (arena, LAP_OP_CASE, branches));
  const LapExpr *difference = lap_ref (arena, what.column);

  lap_verdict_on_rows (
      tr, lap_gem_with (tr->b, pairs, what), lap_expr (arena, "not_null($1)", difference),
      lap_expr (arena, "$1 || ' is not as expected' || coalesce(' at row ' || as_text($2), '')",
                difference, row));
  return TRUE;
}
