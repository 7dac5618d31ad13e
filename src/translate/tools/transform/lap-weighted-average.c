/* The weight of a null value still counts below the line. */
#include "translate/tools/lap-answers.h"
#include "translate/tools/lap-groups.h"

gboolean
lap_translate_weighted_average (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  const LapColumn *value = gem ? lap_translator_field (gem, lap_answer (tr, "Value"), error) : NULL;
  const LapColumn *weight = value ? lap_translator_field (gem, lap_answer (tr, "Weight"), error)
                                  : NULL;

  if (weight == NULL)
    return FALSE;

  LapColumns groups = lap_answer_fields (tr, "GroupFields", gem);
  LapItems items = lap_items_passing (arena, groups);
  const char *name = lap_answer (tr, "OutputFieldName");

  lap_translator_setting (tr, _ ("Value"), value->name, NULL);
  lap_translator_setting (tr, _ ("Weight"), weight->name, NULL);
  lap_translator_setting_fields (tr, _ ("Group by"), groups);
  name = lap_translator_new_name (tr, lap_gem_reformat (tr->b, gem, items),
                                  *name ? name : "WeightedAverage");
  lap_push (arena, &items,
            lap_item_field (tr->b, name, lap_type (LAP_TYPE_DOUBLE),
                            lap_expr (arena, "sum(as_real($1) * $2) / nullif(sum($2), 0)",
                                      lap_summand (tr, value), lap_summand (tr, weight))));
  return lap_translator_only_output (tr, lap_groups_summarize (tr, gem, groups, items));
}
