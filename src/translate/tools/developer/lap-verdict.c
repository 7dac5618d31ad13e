#include "translate/tools/developer/lap-verdict.h"

#include "translate/lap-run.h"

const LapExpr *
lap_verdict_message (LapTranslator *tr, const LapExpr *complaint)
{
  return lap_expr (tr->arena, "$1 || ': ' || coalesce($2, '')",
                   lap_text (tr->arena, lap_translator_who (tr)), complaint);
}

/* Nothing reads it, so it runs only because it is stored. */
static void
export_guard (LapTranslator *tr, const LapGem *gem, const LapExpr *fault, const LapExpr *complaint)
{
  guint n = tr->step->roots.len;

  gem = lap_gem_guard (tr->b, gem, fault, lap_verdict_message (tr, complaint));
  lap_translator_root (
      tr, lap_translator_table (tr, gem, n ? lap_printf (tr->arena, "passed_%u", n + 1) : "passed",
                                FALSE));
}

static LapItem
row_count (LapTranslator *tr, const char *name)
{
  return lap_item_field (tr->b, name, lap_type (LAP_TYPE_INT64),
                         lap_expr (tr->arena, "count_rows()"));
}

void
lap_verdict_on_count (LapTranslator *tr, const LapGem *gem, const char *fault, const LapExpr *other,
                      const char *complaint)
{
  LapArena *arena = tr->arena;
  LapItem count = row_count (tr, "row_count");

  gem = lap_gem_named (tr->b, lap_gem_aggregate (tr->b, gem, LAP_NO_COLUMNS, LAP_ITEMS (count)),
                       "count");
  export_guard (tr, gem, lap_expr (arena, fault, lap_ref (arena, count.column), other),
                lap_text (arena, complaint));
}

void
lap_verdict_on_rows (LapTranslator *tr, const LapGem *gem, const LapExpr *fault,
                     const LapExpr *complaint)
{
  LapArena *arena = tr->arena;
  const LapExpr *number = NULL;

  gem = lap_gem_named (tr->b, lap_gem_filter (tr->b, gem, fault), "faults");
  if (complaint->op != LAP_OP_LITERAL)
    gem = lap_gem_numbered (tr->b, gem, LAP_NO_COLUMNS, &number);

  /* Only a row of counts is stored, not a copy of the data. */
  LapItem count = row_count (tr, "faults");
  LapItems items = { 0 };

  lap_push (arena, &items, count);
  if (number != NULL)
    {
      lap_push (arena, &items,
                lap_item_helper (tr->b, "_first",
                                 lap_expr (arena, "first_by($1, $2)", complaint, number)));
      complaint = lap_ref (arena, items.at[1].column);
    }
  gem = lap_gem_named (tr->b, lap_gem_aggregate (tr->b, gem, LAP_NO_COLUMNS, items), "count");
  export_guard (tr, gem, lap_expr (arena, "$1 > 0", lap_ref (arena, count.column)), complaint);
}
