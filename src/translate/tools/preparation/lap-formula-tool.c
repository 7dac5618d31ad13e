#include "translate/io/lap-secrets.h"
#include "translate/lap-translator.h"

/* A formula is where people put the key that a Download tool sends: inside a text, or as all of a
 * field that is named after it. */
static const char *
without_secrets (LapTranslator *tr, const char *name, const char *formula)
{
  gboolean is_key = lap_name_is_secret (name) && strchr (formula, '[') == NULL;
  g_autoptr (GString) safe = g_string_new (NULL);

  for (const char *at = formula; *at != '\0';)
    {
      const char *open = at + strcspn (at, "\"'[");
      const char *close = *open != '\0' ? strchr (open + 1, *open == '[' ? ']' : *open) : NULL;
      const char *inside = close ? lap_strndup (tr->arena, open + 1, close - open - 1) : "";

      if (*open != '[' && *inside != '\0')
        inside = is_key ? "***" : lap_without_secrets (tr->arena, inside);
      g_string_append_len (safe, at, close ? open + 1 - at : -1);
      if (close != NULL)
        g_string_append_c (g_string_append (safe, inside), *close);
      at = close ? close + 1 : "";
    }
  if (g_str_equal (safe->str, formula))
    return formula;

  lap_translator_say (tr, LAP_STATUS_REVIEW, "secret",
                      _ ("The formula for “%s” holds a secret, which is *** in the export. Supply "
                         "it from the warehouse’s store of secrets."),
                      name);
  return lap_strdup (tr->arena, safe->str);
}

/* A field that exists keeps its type and size, whatever the formula's entry says. */
static const LapGem *
apply (LapTranslator *tr, const LapGem *gem, const LapXml *entry, GError **error)
{
  const char *name = lap_xml_string (entry, "@field", "");
  const char *formula = without_secrets (tr, name, lap_xml_string (entry, "@expression", ""));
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
