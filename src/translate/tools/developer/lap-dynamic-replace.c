/* The rules are rows, each a field, a condition and a value. They are read now and built into a
 * gem, and a guard stops the pipeline when they change. */
#include "translate/tools/developer/lap-unchanged.h"
#include "translate/tools/lap-each-field.h"

#define MAX_RULES 2000

enum
{
  RULE_FIELD,
  RULE_CONDITION,
  RULE_VALUE,
  RULE_PARTS
};

static const LapGem *
list_rules (LapTranslator *tr, const LapGem *source, GError **error)
{
  static const char *const paths[RULE_PARTS] = { "Field_FieldName", "Field_Expression",
                                                 "Field_OutputValue" };
  LapItems items = { 0 };

  for (guint i = 0; i < RULE_PARTS; i++)
    {
      const LapColumn *field =
          lap_translator_field (source, lap_xml_get (tr->config, paths[i]), error);

      if (field == NULL)
        return NULL;
      lap_push (tr->arena, &items,
                lap_item_field (tr->b, paths[i], lap_type (LAP_TYPE_V_WSTRING),
                                lap_expr (tr->arena, "coalesce($1, '')",
                                          lap_as_text (&tr->scope, lap_ref (tr->arena, field)))));
    }
  return lap_gem_named (tr->b, lap_gem_reformat (tr->b, source, items), "rules");
}

/* The value of the first of @field's rules that holds, else null. @item stays empty without rules.
 */
static gboolean
replace_field (LapTranslator *tr, const LapGem *gem, const LapColumn *field, const LapRows *rules,
               LapItem *item, GError **error)
{
  LapArena *arena = tr->arena;
  LapVariableScope scope = lap_variable_scope (tr, gem);
  gboolean has_formulas = lap_xml_bool (tr->config, "ValueIsExpression", FALSE);
  LapType type = lap_xml_is (tr->config, "FieldTypeMode", "Keep") ? field->type
                                                                  : lap_type (LAP_TYPE_V_WSTRING);
  LapExprs branches = { 0 };

  if (!lap_xml_is (tr->config, "FieldTypeMode", "Keep")
      && !lap_xml_is (tr->config, "FieldTypeMode", "Autofield"))
    lap_type_parse (lap_xml_get (tr->config, "OutputFieldType@type"),
                    lap_xml_get (tr->config, "OutputFieldType@size"),
                    lap_xml_get (tr->config, "OutputFieldType@scale"), &type);
  lap_variable_scope_set (&scope, "_CurrentField_", lap_ref (arena, field));
  for (guint i = 0; i < rules->n_rows; i++)
    {
      if (lap_gem_find (gem, lap_rows_cell (rules, i, RULE_FIELD)) != field)
        continue;

      const char *text = lap_rows_cell (rules, i, RULE_VALUE);
      const LapExpr *test =
          lap_compile_condition (&scope.in.scope, lap_rows_cell (rules, i, RULE_CONDITION), error);
      const LapExpr *value = test && has_formulas ? lap_compile (&scope.in.scope, text, error)
                                                  : lap_text (arena, text);

      if (test == NULL || value == NULL)
        return FALSE;
      lap_translator_setting (
          tr, field->name,
          lap_printf (arena, "%s → %s", lap_rows_cell (rules, i, RULE_CONDITION), text), NULL);
      lap_push (arena, &branches, test);
      lap_push (arena, &branches, lap_store (&tr->scope, value, type));
    }
  if (branches.len > 0)
    *item = lap_item_field (tr->b, field->name, type, lap_expr_call (arena, LAP_OP_CASE, branches));
  return TRUE;
}

gboolean
lap_translate_dynamic_replace (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_input (tr, "Input", error);
  const LapGem *source = gem ? lap_translator_input (tr, "Expressions", error) : NULL;
  const LapGem *list = source ? list_rules (tr, source, error) : NULL;
  const LapRows *rules = list ? lap_translator_rows (tr, list, MAX_RULES + 1, error) : NULL;
  LapItems items = { 0 };

  if (rules == NULL)
    return FALSE;
  if (rules->n_rows > MAX_RULES)
    return lap_fail (error, LAP_ERROR_LIMIT, _ ("A Dynamic Replace may have %d rules at most"),
                     MAX_RULES);
  lap_each (wire, tr->tool->outputs)
    if (g_str_equal (wire->from_anchor, "Counts") && !g_str_has_prefix (wire->to->type, "Browse"))
      return lap_fail (
          error, LAP_ERROR_UNSUPPORTED,
          _ ("The Counts output is not converted. Count the replaced values in an Aggregate gem."));

  lap_each (field, gem->fields)
    {
      LapItem item = { 0 };

      if (!replace_field (tr, gem, field, rules, &item, error))
        return FALSE;
      if (item.column != NULL)
        lap_push (tr->arena, &items, item);
    }

  lap_translator_say (tr, LAP_STATUS_CONVERTED, "fixed-rules", "%s",
                      _ ("The rules are fixed at conversion. Other rules stop the pipeline."));
  if (lap_xml_is (tr->config, "FieldTypeMode", "Autofield"))
    lap_translator_say (tr, LAP_STATUS_REVIEW, "replace-types", "%s",
                        _ ("The replaced fields are text. Alteryx picks a type from the values: "
                           "cast them if they are numbers."));
  gem = lap_guard_unchanged (
      tr, gem, list, rules,
      lap_text (tr->arena,
                lap_printf (tr->arena, "%s: the rules have changed. Edit the gem %s and this one",
                            lap_translator_who (tr), tr->b->origin->label)));
  return lap_translator_output (tr, "Output", lap_gem_extend (tr->b, gem, items));
}
