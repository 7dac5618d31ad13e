/* Unlike a Summarize, it gives a row for no input. */
#include "translate/lap-translator.h"

gboolean
lap_translate_count_records (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_any_input (tr, NULL, error);
  LapItem count = lap_item_field (tr->b, "Count", lap_type (LAP_TYPE_INT64),
                                  lap_expr (tr->arena, "count_rows()"));

  return gem != NULL
         && lap_translator_only_output (
             tr, lap_gem_aggregate (tr->b, gem, LAP_NO_COLUMNS, LAP_ITEMS (count)));
}
