#include "translate/tools/lap-each-field.h"
#include "translate/tools/transform/lap-unpivot.h"

#define KEYS "KeyFields/Field@field"
#define DATA "DataFields/Field@field"

static LapColumns
read_keys (LapTranslator *tr, const LapGem *gem)
{
  g_autoptr (GHashTable) waiting = lap_listed_fields (tr, gem, KEYS);
  LapColumns keys = { 0 };

  lap_xml_each (entry, tr->config, KEYS)
    {
      const char *name = lap_xml_string (entry, "@field", "");
      const LapColumn *key = lap_gem_find (gem, name);

      if (key == NULL)
        lap_translator_say (
            tr, LAP_STATUS_REVIEW, "missing-key",
            _ ("No field “%s” reaches this tool, so that key is left out. Check the columns."),
            name);
      else if (g_hash_table_remove (waiting, key))
        lap_push (tr->arena, &keys, key);
    }
  return keys;
}

/* "*Unknown" stands for no key. */
static LapColumns
read_data (LapTranslator *tr, const LapGem *gem)
{
  g_autoptr (GHashTable) keys = lap_listed_fields (tr, gem, KEYS);
  g_autoptr (GHashTable) listed = lap_listed_fields (tr, gem, DATA);
  LapColumns ticked = lap_translator_ticked (tr, gem, DATA);
  LapColumns data = { 0 };

  lap_each (field, ticked)
    if (g_hash_table_contains (listed, field) || !g_hash_table_contains (keys, field))
      lap_push (tr->arena, &data, field);
  return data;
}

gboolean
lap_translate_transpose (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapColumns keys = { 0 }, data = { 0 };
  LapStrings names = { 0 };
  LapExprs cells = { 0 };

  if (gem == NULL)
    return FALSE;
  if (lap_xml_is (tr->config, "ErrorWarn", "Error")
      && (!lap_translator_fields (tr, gem, KEYS, &keys, error)
          || !lap_translator_fields (tr, gem, DATA, &data, error)))
    return FALSE;
  keys = read_keys (tr, gem);
  data = read_data (tr, gem);
  lap_translator_setting_fields (tr, _ ("Key fields"), keys);
  lap_translator_setting_fields (tr, _ ("Fields that become rows"), data);
  if (data.len == 0)
    lap_translator_say (
        tr, LAP_STATUS_REVIEW, "nothing-to-transpose", "%s",
        _ ("No field is left to become a row, so no rows leave. Check the fields."));

  LapType type = data.len ? data.at[0]->type : lap_type (LAP_TYPE_V_WSTRING);

  lap_each (field, data)
    {
      type = lap_type_common (type, field->type);
      lap_push (arena, &names, field->name);
      lap_push (arena, &cells, lap_text (arena, field->name));
      lap_push (arena, &cells, lap_ref (arena, field));
    }

  LapField fields[] = { { "Name", lap_type_of_texts (names) }, { "Value", type } };

  return lap_translator_output (tr, "Output",
                                lap_unpivot (tr, gem, keys, (LapFields){ fields, 2 }, cells));
}
