/* Deals the rows of each group into columns side by side, across or down. */
#include "base/lap-limits.h"
#include "translate/tools/lap-groups.h"

gboolean
lap_translate_make_columns (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  gint64 n = lap_xml_int (tr->config, "NumColumns", 0);
  gboolean is_across = lap_xml_bool (tr->config, "IsHorizontal", TRUE);
  LapGrouped groups;

  if (!lap_groups_read (tr, "GroupFields/Field@name", &groups, error))
    return FALSE;
  if (n < 1)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("The number of columns must be 1 or more"));
  if (n > LAP_MAX_COLUMNS / MAX (groups.gem->fields.len, 1))
    return lap_fail (error, LAP_ERROR_LIMIT, _ ("A tool may give %d fields at most"),
                     LAP_MAX_COLUMNS);
  lap_translator_setting (tr, is_across ? _ ("Columns, filled across") : _ ("Columns, filled down"),
                          lap_printf (arena, "%d", (int) n), NULL);

  const LapExpr *place = lap_expr_over (arena, &groups.running, "row_number() - 1");
  const LapExpr *run = is_across ? lap_int (arena, n)
                                 : lap_expr_over (arena, &groups.whole,
                                                  "quotient(count_rows() - 1, $1) + 1",
                                                  lap_int (arena, n));
  const LapExpr *slow = lap_expr (arena, "quotient($1, $2)", place, run);
  const LapExpr *fast = lap_expr (arena, "remainder($1, $2)", place, run);
  LapItem row = lap_item_helper (tr->b, "_row", is_across ? slow : fast);
  LapItem column =
      lap_item_helper (tr->b, "_column", lap_expr (arena, "$1 + 1", is_across ? fast : slow));
  const LapGem *gem =
      lap_gem_named (tr->b, lap_gem_extend (tr->b, groups.gem, LAP_ITEMS (row, column)), "places");
  LapColumns keys = lap_copy (arena, groups.fields);
  LapItems items = lap_items_passing (arena, keys);
  LapNameSet *names = lap_name_set_new (arena);

  lap_each (key, keys)
    lap_name_set_claim (names, key->name);

  LapColumns dealt = { 0 };

  lap_each (field, gem->fields)
    if (!lap_name_set_contains (names, field->name))
      lap_push (arena, &dealt, field);
  for (int k = 1; k <= n; k++)
    lap_each (field, dealt)
      lap_push (arena, &items,
                lap_item_field (
                    tr->b,
                    lap_name_set_claim (names, lap_printf (arena, "Column_%d_%s", k, field->name)),
                    field->type,
                    lap_expr (arena,
                              field->shape.kind == LAP_KIND_BLOB ? "first_by($1, if($2 = $3, $2))"
                                                                 : "max(if($2 = $3, $1))",
                              lap_ref (arena, field), lap_ref (arena, column.column),
                              lap_int (arena, k))));
  lap_push (arena, &keys, row.column);
  return lap_translator_output (tr, "Output", lap_gem_aggregate (tr->b, gem, keys, items));
}
