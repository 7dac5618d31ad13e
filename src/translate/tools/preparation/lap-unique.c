/* The first row of each key leaves by Unique, and the others by Duplicates. */
#include "translate/tools/lap-groups.h"

gboolean
lap_translate_unique (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapColumns keys = { 0 };

  if (gem == NULL || !lap_translator_fields (tr, gem, "UniqueFields/Field@field", &keys, error))
    return FALSE;
  if (keys.len == 0)
    return lap_translator_field (gem, NULL, error) != NULL;
  lap_translator_setting_fields (tr, _ ("Unique by"), keys);
  if (!lap_xml_bool (tr->config, "FirstUnique", TRUE))
    lap_translator_say (
        tr, LAP_STATUS_REVIEW, "first-unique", "%s",
        _ ("The setting “FirstUnique” is off, and its meaning is not documented. The "
           "first row of each key still leaves by Unique."));

  LapGrouped groups = lap_groups_new (tr, gem, keys);
  LapItem place = lap_item_helper (tr->b, "_occurrence",
                                   lap_expr_over (arena, &groups.running, "row_number()"));
  const LapExpr *number = lap_ref (arena, place.column);

  gem = lap_gem_named (tr->b, lap_gem_with (tr->b, groups.gem, place), "window");
  lap_translator_output (tr, "Unique",
                         lap_gem_filter (tr->b, gem, lap_expr (arena, "$1 = 1", number)));
  gem = lap_gem_filter (tr->b, gem, lap_expr (arena, "$1 > 1", number));
  return lap_translator_output (tr, "Duplicates", lap_gem_named (tr->b, gem, "Duplicates"));
}
