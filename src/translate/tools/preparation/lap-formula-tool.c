#include "translate/lap-translator.h"

/* A field that exists keeps its type and size, whatever the formula's entry says. */
static const LapGem *
apply (LapTranslator *tr, const LapGem *gem, const LapXml *entry, GError **error)
{
  const char *name = lap_xml_string (entry, "@field", "");
  const char *formula = lap_xml_string (entry, "@expression", "");
  const LapColumn *old = lap_gem_find (gem, name);
  LapType type = old ? old->type : (LapType){ 0 };

  if (*name == '\0' && *formula == '\0')
    return gem;
  if (old == NULL
      && !lap_translator_type (lap_xml_get (entry, "@type"), lap_xml_get (entry, "@size"), &type,
                               error))
    return NULL;

  const LapExpr *value = lap_translator_compile (tr, gem, formula, error);

  if (value == NULL)
    {
      g_prefix_error (error, "%s: ", name);
      lap_translator_setting (tr, name, formula, NULL);
      return NULL;
    }

  LapItem item = lap_translator_store (
      tr, gem, old ? old->name : lap_translator_new_name (tr, gem, name), type, value);

  lap_translator_setting (tr, name, formula, item.column);
  return lap_gem_with (tr->b, gem, item);
}

/* Each formula sees the stored results of those before it. */
gboolean
lap_translate_formula (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_input (tr, "Input", error);

  lap_xml_each (entry, tr->config, "FormulaFields/FormulaField")
    if (gem != NULL && lap_xml_bool (entry, "@enabled", TRUE))
      gem = apply (tr, gem, entry, error);
  return gem != NULL && lap_translator_output (tr, "Output", gem);
}
