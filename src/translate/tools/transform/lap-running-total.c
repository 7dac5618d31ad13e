/* A null adds nothing, so a total is never null. */
#include "translate/tools/lap-groups.h"

gboolean
lap_translate_running_total (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  LapNameSet *added = lap_name_set_new (arena);
  LapColumns fields = { 0 };
  LapItems items = { 0 };
  LapGrouped groups;

  if (!lap_groups_read (tr, "GroupByFields/Field@field", &groups, error)
      || !lap_translator_fields (tr, groups.gem, "RunningTotalFields/Field@field", &fields, error))
    return FALSE;
  lap_translator_setting_fields (tr, _ ("Running total of"), fields);

  lap_each (field, fields)
    {
      const char *name =
          lap_translator_new_name (tr, groups.gem, lap_printf (arena, "RunTot_%s", field->name));
      const LapExpr *total =
          lap_expr_over (arena, &groups.running, "sum(coalesce($1, 0))", lap_summand (tr, field));

      lap_push (arena, &items,
                lap_item_field (tr->b, lap_name_set_claim (added, name),
                                lap_shape_type (total->shape), total));
    }
  return lap_translator_output (tr, "Output", lap_gem_extend (tr->b, groups.gem, items));
}
