/* Not every warehouse has EXCEPT ALL. So both sides are stacked and counted row by row, which also
 * finds a row that one side has twice. */
#include "migration/estate/lap-parallel-run.h"

#include "base/lap-names.h"

/* Engines add up reals in different orders, so the last digits differ. */
#define COMPARED_DIGITS 10

static LapExprs
compared_values (LapArena *arena, const LapGem *side, int weight)
{
  LapExprs values = { 0 };

  lap_each (field, side->fields)
    {
      const LapExpr *value = lap_ref (arena, field);

      if (field->shape.kind == LAP_KIND_REAL)
        value = lap_expr (arena, "real_text($1, $2)", value, lap_int (arena, COMPARED_DIGITS));
      lap_push (arena, &values, value);
    }
  lap_push (arena, &values, lap_int (arena, weight));
  return values;
}

static const LapGem *
stack_sides (const LapBuilder *b, const LapGem *ours, LapTableName table)
{
  LapSource *source = lap_new (b->arena, LapSource);
  LapFields stacked = { 0 };

  *source = (LapSource){ LAP_SOURCE_TABLE, table.name, .table = table, .is_mapped = TRUE };
  lap_each (field, ours->fields)
    {
      LapType text = lap_type (LAP_TYPE_V_WSTRING);

      lap_push (b->arena, &source->fields, (LapField){ field->name, field->type });
      lap_push (b->arena, &stacked,
                (LapField){ field->name, field->shape.kind == LAP_KIND_REAL ? text : field->type });
    }
  lap_push (b->arena, &stacked, (LapField){ "surplus_rows", lap_type (LAP_TYPE_INT64) });
  lap_fields_make_unique (b->arena, &stacked);

  const LapGem *theirs = lap_gem_source (b, source);
  const LapExprs branches[] = { compared_values (b->arena, ours, 1),
                                compared_values (b->arena, theirs, -1) };

  lap_gem_named (b, theirs->inputs.at[0], "alteryx");
  return lap_gem_named (b, lap_gem_union (b, LAP_GEMS (ours, theirs), stacked, branches), "both");
}

static const LapGem *
find_differences (const LapBuilder *b, const LapGem *target)
{
  const LapGem *both = stack_sides (b, target->inputs.at[0], target->sink->alteryx_table);
  LapColumns fields = { both->fields.at, both->fields.len - 1 };
  const LapColumn *weight = both->fields.at[fields.len];
  LapItems items = lap_items_passing (b->arena, fields);
  LapItem surplus = lap_item_field (b, weight->name, weight->type,
                                    lap_expr (b->arena, "sum($1)", lap_ref (b->arena, weight)));

  lap_push (b->arena, &items, surplus);
  return lap_gem_filter (b, lap_gem_named (b, lap_gem_aggregate (b, both, fields, items), "counts"),
                         lap_expr (b->arena, "$1 != 0", lap_ref (b->arena, surplus.column)));
}

void
lap_parallel_run_add_checks (LapArena *arena, LapPipeline *pipeline)
{
  pipeline->checks = lap_copy (arena, pipeline->checks);
  lap_each (root, pipeline->roots)
    if (root->kind == LAP_GEM_TARGET && root->sink->alteryx_table.name != NULL && !root->opaque
        && root->fields.len > 0)
      {
        LapOrigin *origin = lap_arena_copy (arena, root->origin, sizeof *origin, sizeof *origin);

        origin->label = lap_printf (arena, "%s_compare", origin->label);
        origin->comment = "";
        lap_push (arena, &pipeline->checks,
                  (LapCheck){ find_differences (&(LapBuilder){ arena, origin }, root),
                              "Rows that differ from Alteryx's, in any order. surplus_rows is "
                              "above 0 where this pipeline has more of a row.",
                              TRUE });
      }
}
