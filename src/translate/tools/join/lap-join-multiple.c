/* Joins its inputs one after another, each to the key that the rows so far have. */
#include "translate/tools/join/lap-join-key.h"
#include "translate/tools/lap-groups.h"
#include "translate/tools/lap-select-list.h"

typedef struct
{
  const LapGem *gem;
  LapColumns keys;
} Side;

static gboolean
read_side (LapTranslator *tr, LapAnchor input, Side *side, GError **error)
{
  *side = (Side){ input.gem };
  if (lap_xml_bool (tr->config, "JoinByRecPos", FALSE))
    {
      LapItem position =
          lap_item_helper (tr->b, "_position", lap_row_number (tr->arena, input.gem));

      side->gem = lap_gem_named (tr->b, lap_gem_with (tr->b, input.gem, position), "rows");
      lap_push (tr->arena, &side->keys, position.column);
      return TRUE;
    }

  lap_xml_each (info, tr->config, "JoinFields/JoinInfo")
    for (const LapXml *entry = lap_xml_is (info, "@connection", input.wire_name) ? info->child
                                                                                 : NULL;
         entry != NULL; entry = entry->next)
      {
        lap_push (tr->arena, &side->keys,
                  lap_translator_field (input.gem, lap_xml_get (entry, "@field"), error));
        if (side->keys.at[side->keys.len - 1] == NULL)
          return FALSE;
      }
  lap_translator_setting_fields (tr, lap_printf (tr->arena, _ ("Keys of %s"), input.wire_name),
                                 side->keys);
  return TRUE;
}

/* A full join fills a missing side with nulls. */
static const LapExpr *
padded (LapArena *arena, const LapExpr *key)
{
  LapShape shape = key->shape;

  shape.nullable = TRUE;
  return lap_expr_assume (arena, key, shape);
}

/* The key of a joined row, from whichever side it has. */
static const LapExpr *
either (LapTranslator *tr, const LapExpr *a, const LapExpr *b)
{
  if (a->shape.kind != b->shape.kind)
    {
      LapType type = lap_type_common (a->column->type, b->column->type);

      a = lap_store (&tr->scope, a, type);
      b = lap_store (&tr->scope, b, type);
    }
  return lap_expr (tr->arena, "coalesce($1, $2)", a, b);
}

/* Joins input number @n to @joined, and points the list's fields so far to the result. */
static gboolean
join_next (LapTranslator *tr, LapSelectList list, guint n, Side *joined, Side next, GError **error)
{
  LapArena *arena = tr->arena;
  gboolean is_inner = lap_xml_bool (tr->config, "OutputJoinOnly", FALSE);
  LapExprs tests = { 0 }, order = { 0 };
  LapItems items = { 0 };

  if (next.keys.len == 0 || next.keys.len != joined->keys.len)
    return lap_fail (error, LAP_ERROR_SETTING,
                     _ ("Each input needs the same number of key fields, and at least one"));

  for (guint i = 0; i < next.keys.len; i++)
    {
      const LapExpr *a = lap_ref_input (arena, 0, joined->keys.at[i]);
      const LapExpr *b = lap_ref_input (arena, 1, next.keys.at[i]);

      lap_push (arena, &tests,
                lap_join_keys_match (tr, a, a->column->name, b, b->column->name, error));
      if (tests.at[i] == NULL)
        return FALSE;
      lap_push (arena, &order, is_inner ? a : either (tr, padded (arena, a), padded (arena, b)));
      lap_push (arena, &items, lap_item_helper (tr->b, "_key", order.at[i]));
    }
  for (guint input = 2; input-- > 0 && !next.keys.at[0]->is_helper;)
    {
      LapExprs rows = lap_order_exprs (arena, input, (input ? next.gem : joined->gem)->order);

      lap_each (key, rows)
        lap_push (arena, &order, key);
    }

  guint place = items.len;

  lap_each (selected, list.fields)
    if (selected.input <= n)
      lap_push (arena, &items,
                lap_item_field (tr->b, selected.name, selected.field->type,
                                lap_ref_input (arena, selected.input == n, selected.column)));

  const LapGem *gem = lap_gem_join (tr->b, is_inner ? LAP_JOIN_INNER : LAP_JOIN_FULL, joined->gem,
                                    next.gem, lap_expr_call (arena, LAP_OP_AND, tests), items,
                                    order);

  *joined = (Side){ gem };
  for (guint i = 0; i < place; i++)
    {
      /* A row that one side lacks has its key from the other. */
      if (next.keys.at[i]->is_helper)
        ((LapColumn *) gem->items.at[i].column)->shape.nullable = FALSE;
      lap_push (arena, &joined->keys, gem->items.at[i].column);
    }
  for (guint i = 0; i < list.fields.len; i++)
    if (list.fields.at[i].input <= n)
      list.fields.at[i].column = gem->items.at[place++].column;
  return TRUE;
}

/* By keys, the inputs come as the settings list them, and by position as the file has their wires.
 */
static LapAnchors
in_listed_order (LapTranslator *tr, LapAnchors inputs)
{
  LapAnchors ordered = { 0 };

  lap_xml_each (info, tr->config, "JoinFields/JoinInfo")
    lap_each (input, inputs)
      if (lap_xml_is (info, "@connection", input.wire_name))
        lap_push (tr->arena, &ordered, input);
  return ordered.len == inputs.len ? ordered : inputs;
}

gboolean
lap_translate_join_multiple (LapTranslator *tr, GError **error)
{
  LapAnchors anchors = { 0 };

  if (!lap_translator_inputs (tr, &anchors, error))
    return FALSE;
  if (lap_xml_bool (tr->config, "JoinByRecPos", FALSE))
    lap_translator_setting (tr, _ ("Join on"), _ ("The position of each row"), NULL);
  else
    anchors = in_listed_order (tr, anchors);
  lap_translator_setting (
      tr, _ ("Rows without a partner"),
      lap_xml_bool (tr->config, "OutputJoinOnly", FALSE) ? _ ("Dropped") : _ ("Kept"), NULL);

  Side *sides = lap_new_n (tr->arena, Side, anchors.len);
  LapSelectInput *inputs = lap_new_n (tr->arena, LapSelectInput, anchors.len);

  for (guint i = 0; i < anchors.len; i++)
    {
      if (!read_side (tr, anchors.at[i], &sides[i], error))
        return FALSE;
      inputs[i] = (LapSelectInput){ lap_printf (tr->arena, "Input_%s_", anchors.at[i].wire_name),
                                    sides[i].gem };
    }

  LapSelectList list = lap_select_list_read (tr, inputs, anchors.len);
  Side joined = sides[0];

  for (guint i = 1; i < anchors.len; i++)
    if (!join_next (tr, list, i, &joined, sides[i], error))
      return FALSE;
  return lap_translator_output (tr, "Output", lap_select_list_apply (tr, list, joined.gem));
}
