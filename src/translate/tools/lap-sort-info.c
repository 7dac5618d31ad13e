#include "translate/tools/lap-sort-info.h"

const LapGem *
lap_sort_info_read (LapTranslator *tr, const LapGem *input, const LapXml *sort_info, LapOrder *keys,
                    GError **error)
{
  gboolean uses_dictionary = lap_xml_int (sort_info, "@locale", 0) != 0;
  LapItems helpers = { 0 };

  *keys = (LapOrder){ 0 };
  lap_xml_each (entry, sort_info, "Field")
    {
      const LapColumn *key = lap_translator_field (input, lap_xml_get (entry, "@field"), error);
      gboolean descends = g_str_has_prefix (lap_xml_string (entry, "@order", ""), "Desc");

      if (key == NULL)
        return NULL;
      lap_translator_setting (tr, key->name, descends ? _ ("Descending") : _ ("Ascending"), NULL);

      if (uses_dictionary && lap_type_is_string (key->type))
        {
          LapItem item = lap_item_helper (
              tr->b, "_sort_key", lap_dictionary_key (&tr->scope, lap_ref (tr->arena, key)));

          lap_push (tr->arena, &helpers, item);
          key = item.column;
        }
      lap_push (tr->arena, keys, (LapSortKey){ key, descends });
    }
  return helpers.len ? lap_gem_named (tr->b, lap_gem_extend (tr->b, input, helpers), "keys")
                     : input;
}
