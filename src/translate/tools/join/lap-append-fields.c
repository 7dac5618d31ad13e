/* Every target row with every source row. An empty source keeps the target rows, with nulls. */
#include "translate/tools/lap-select-list.h"

/* More source rows than this are an error or a warning, unless the tool allows them. */
#define MANY_ROWS 16

static const LapGem *
limit_source (LapTranslator *tr, const LapGem *source)
{
  LapArena *arena = tr->arena;
  gboolean allows = lap_xml_is (tr->config, "CartesianMode", "Allow");
  gboolean warns = lap_xml_is (tr->config, "CartesianMode", "Warn");

  lap_translator_setting (tr, _ ("More than 16 source rows"),
                          allows  ? _ ("Allowed")
                          : warns ? _ ("A warning")
                                  : _ ("An error"),
                          NULL);
  if (allows || source->max_rows <= MANY_ROWS)
    return source;

  const LapExpr *limit = lap_int (arena, MANY_ROWS);
  const char *fault = lap_printf (arena, "%s: the source has more than %d rows",
                                  lap_translator_who (tr), MANY_ROWS);

  if (!warns)
    return lap_gem_guard (tr->b, source,
                          lap_expr_over (arena, &(LapWindow){ 0 }, "count_rows() > $1", limit),
                          lap_text (arena, fault));

  LapItem count = lap_item_field (tr->b, "source_rows", lap_type (LAP_TYPE_INT64),
                                  lap_expr (arena, "count_rows()"));
  const LapGem *counted = lap_gem_aggregate (tr->b, source, LAP_NO_COLUMNS, LAP_ITEMS (count));
  const LapGem *faults =
      lap_gem_filter (tr->b, lap_gem_named (tr->b, counted, "count"),
                      lap_expr (arena, "$1 > $2", lap_ref (arena, count.column), limit));

  lap_translator_check (tr, lap_gem_named (tr->b, faults, "warning"), fault);
  return source;
}

/* One source row leaves the target's rows, and so their order, as they are. */
static const LapGem *
append_row (LapTranslator *tr, LapSelectList list, const LapGem *target, const LapGem *source)
{
  LapItems added = { 0 };

  for (guint i = 0; i < list.fields.len; i++)
    {
      LapSelected *selected = &list.fields.at[i];

      if (selected->input == 0)
        continue;
      lap_push (tr->arena, &added,
                lap_item_helper (tr->b, lap_printf (tr->arena, "_%s", selected->name),
                                 lap_ref_input (tr->arena, 1, selected->field)));
      selected->column = added.at[added.len - 1].column;
    }
  return lap_select_list_apply (
      tr, list, lap_gem_lookup (tr->b, target, source, lap_bool (tr->arena, TRUE), added));
}

static const LapGem *
append_rows (LapTranslator *tr, LapSelectList list, const LapGem *target, const LapGem *source)
{
  LapExprs order = lap_order_exprs (tr->arena, 0, target->order);
  LapExprs within = lap_order_exprs (tr->arena, 1, source->order);

  lap_each (key, within)
    lap_push (tr->arena, &order, key);
  return lap_select_list_join (tr, list, source->min_rows > 0 ? LAP_JOIN_INNER : LAP_JOIN_LEFT,
                               target, source, lap_bool (tr->arena, TRUE), order);
}

gboolean
lap_translate_append_fields (LapTranslator *tr, GError **error)
{
  const LapGem *target = lap_translator_input (tr, "Targets", error);
  const LapGem *source = target ? lap_translator_input (tr, "Source", error) : NULL;

  if (source == NULL)
    return FALSE;
  source = limit_source (tr, source);

  LapSelectInput inputs[] = { { "Target_", target }, { "Source_", source } };
  LapSelectList list = lap_select_list_read (tr, inputs, 2);

  return lap_translator_output (
      tr, "Output", (source->max_rows <= 1 ? append_row : append_rows) (tr, list, target, source));
}
