#include "translate/tools/lap-sort-info.h"

gboolean
lap_translate_sort (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapOrder keys = { 0 };

  if (gem != NULL)
    gem = lap_sort_info_read (tr, gem, lap_xml_find (tr->config, "SortInfo"), &keys, error);
  return gem != NULL && lap_translator_output (tr, "Output", lap_gem_sort (tr->b, gem, keys));
}
