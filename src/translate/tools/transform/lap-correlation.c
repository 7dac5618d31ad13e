/* Pearson Correlation and Spearman Correlation. */
#include "translate/tools/lap-answers.h"
#include "translate/tools/lap-groups.h"
#include "translate/tools/transform/lap-unpivot.h"

/* The matrix takes an aggregate for each pair. */
#define MAX_FIELDS 200

#define COVARIANCE \
  "coalesce(correlation($1, $2) * stddev($1) * stddev($2), if(count_rows() > 1, 0.0))"

static const LapExpr *
relate (LapTranslator *tr, const LapColumn *a, const LapColumn *b)
{
  LapArena *arena = tr->arena;

  if (a->shape.nullable || b->shape.nullable)
    lap_translator_say (tr, LAP_STATUS_REVIEW, "correlation-nulls", "%s",
                        _ ("A null counts as 0. What Alteryx does with one is not documented: "
                           "compare the result if these fields have nulls."));
  return lap_expr (
      arena, lap_xml_bool (tr->config, "Covariance", FALSE) ? COVARIANCE : "correlation($1, $2)",
      lap_expr (arena, "coalesce(as_real($1), 0.0)", lap_summand (tr, a)),
      lap_expr (arena, "coalesce(as_real($1), 0.0)", lap_summand (tr, b)));
}

static const LapGem *
matrix (LapTranslator *tr, const LapGem *gem, LapColumns fields)
{
  LapArena *arena = tr->arena;
  gsize width = fields.len + 1;
  LapFields columns = { 0 };
  LapExprs cells = { 0 };
  LapItems pairs = { 0 };

  lap_push (arena, &columns, (LapField){ "FieldName", { LAP_TYPE_V_WSTRING, 256 } });
  for (guint i = 0; i < fields.len; i++)
    {
      lap_push (arena, &columns, (LapField){ fields.at[i]->name, lap_type (LAP_TYPE_DOUBLE) });
      lap_push (arena, &cells, lap_text (arena, fields.at[i]->name));
      for (guint k = 0; k < i; k++)
        lap_push (arena, &cells, cells.at[k * width + i + 1]);
      for (guint k = i; k < fields.len; k++)
        {
          LapItem pair = lap_item_helper (tr->b, lap_printf (arena, "_pair_%u_%u", i + 1, k + 1),
                                          relate (tr, fields.at[i], fields.at[k]));

          lap_push (arena, &pairs, pair);
          lap_push (arena, &cells, lap_ref (arena, pair.column));
        }
    }
  gem = lap_gem_named (tr->b, lap_gem_aggregate (tr->b, gem, LAP_NO_COLUMNS, pairs), "pairs");
  return lap_unpivot (tr, gem, LAP_NO_COLUMNS, columns, cells);
}

gboolean
lap_translate_pearson (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapColumns fields = { 0 };

  if (gem == NULL)
    return FALSE;

  LapColumns ticked = lap_translator_ticked (tr, gem, "Fields/Field@name");

  lap_each (field, ticked)
    if (lap_type_is_number (field->type))
      lap_push (tr->arena, &fields, field);
  if (fields.len < 2 || fields.len > MAX_FIELDS)
    return lap_fail (error, fields.len < 2 ? LAP_ERROR_SETTING : LAP_ERROR_LIMIT,
                     _ ("This tool needs from 2 to %d numeric fields"), MAX_FIELDS);
  lap_translator_setting_fields (
      tr,
      lap_xml_bool (tr->config, "Covariance", FALSE) ? _ ("Covariance of") : _ ("Correlation of"),
      fields);

  if (fields.len > 2)
    return lap_translator_output (tr, "Output", matrix (tr, gem, fields));

  LapItem result = lap_item_field (tr->b, "Result", lap_type (LAP_TYPE_DOUBLE),
                                   relate (tr, fields.at[0], fields.at[1]));

  return lap_translator_output (tr, "Output",
                                lap_gem_aggregate (tr->b, gem, LAP_NO_COLUMNS, LAP_ITEMS (result)));
}

/* The rank of each row by the field that the macro's @variable is mapped to, largest first. */
static const LapExpr *
rank_by (LapTranslator *tr, LapGrouped groups, const char *variable, GError **error)
{
  g_auto (GStrv) lines = g_strsplit_set (lap_answer (tr, "Input.Field Selection"), "\r\n", 0);
  const char *name = variable;

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_prefix (*line, variable) && (*line)[strlen (variable)] == '=')
      name = *line + strlen (variable) + 1;

  LapSortKey key = { lap_translator_field (groups.gem, name, error), TRUE };

  if (key.column == NULL)
    return NULL;
  lap_translator_setting (tr, _ ("Field"), key.column->name, NULL);
  groups = lap_groups_sorted (tr, groups, groups.gem, (LapOrder){ &key, 1 });
  return lap_expr_over (tr->arena, &groups.running, "row_number()");
}

gboolean
lap_translate_spearman (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapColumns keys = { 0 };
  LapItems items = { 0 };

  if (gem == NULL)
    return FALSE;
  if (lap_answer_bool (tr, "Enable Group By", FALSE))
    {
      const LapColumn *field =
          lap_translator_field (gem, lap_answer (tr, "Select Field to Group By"), error);
      LapType type = { LAP_TYPE_STRING, 255 };

      if (field == NULL)
        return FALSE;

      LapItem key =
          lap_item_helper (tr->b, "_group", lap_store (&tr->scope, lap_ref (arena, field), type));

      lap_translator_setting (tr, _ ("Group by"), field->name, NULL);
      gem = lap_gem_named (tr->b, lap_gem_with (tr->b, gem, key), "groups");
      lap_push (arena, &keys, key.column);
      lap_push (arena, &items, lap_item_field (tr->b, "Group", type, lap_ref (arena, key.column)));
    }

  /* Designer's macro ranks ties in their order, and so does this. */
  LapGrouped groups = lap_groups_new (tr, gem, keys);
  const LapExpr *first = rank_by (tr, groups, "Variable1", error);
  const LapExpr *second = first ? rank_by (tr, groups, "Variable2", error) : NULL;

  if (second == NULL)
    return FALSE;
  lap_translator_say (tr, LAP_STATUS_CONVERTED, "spearman-ties", "%s",
                      _ ("As in Designer’s macro, equal values are ranked in their rows’ order, "
                         "and share no rank."));
  lap_push (arena, &items,
            lap_item_field (tr->b, "Result", lap_type (LAP_TYPE_DOUBLE),
                            lap_expr (arena, "1 - 6 * sum($1 * $1) / nullif($2 * ($2 * $2 - 1), 0)",
                                      lap_expr (arena, "as_real($1 - $2)", first, second),
                                      lap_expr (arena, "as_real(count_rows())"))));
  return lap_translator_only_output (tr, lap_groups_summarize (tr, groups.gem, keys, items));
}
