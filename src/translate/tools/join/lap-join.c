/* Join gives the inner join, and the rows of each side that found no partner. */
#include "translate/tools/join/lap-join-key.h"
#include "translate/tools/lap-groups.h"
#include "translate/tools/lap-select-list.h"

typedef struct
{
  const LapGem *gem;
  LapColumns keys;
} Side;

static gboolean
is_number (LapShape shape)
{
  return shape.kind >= LAP_KIND_INT && shape.kind <= LAP_KIND_REAL;
}

const LapExpr *
lap_join_keys_match (LapTranslator *tr, const LapExpr *left, const char *left_name,
                     const LapExpr *right, const char *right_name, GError **error)
{
  LapKind low = MIN (left->shape.kind, right->shape.kind);
  LapKind high = MAX (left->shape.kind, right->shape.kind);

  if (low != LAP_KIND_BOOL && is_number (left->shape) != is_number (right->shape))
    return lap_fail_null (error, LAP_ERROR_FIELD,
                          _ ("Alteryx cannot join “%s” to “%s”: only one of them is a number"),
                          left_name, right_name);

  /* To Alteryx a date is text, and a Bool a number. */
  if (low != high && (low == LAP_KIND_BOOL || high > LAP_KIND_REAL))
    {
      LapType type = lap_type (high > LAP_KIND_REAL ? LAP_TYPE_V_WSTRING : LAP_TYPE_DOUBLE);

      left = lap_store (&tr->scope, left, type);
      right = lap_store (&tr->scope, right, type);
    }
  return lap_expr (tr->arena, "same($1, $2)", left, right);
}

static const LapExpr *
match (LapTranslator *tr, Side first, Side second, GError **error)
{
  LapExprs tests = { 0 };

  for (guint i = 0; i < first.keys.len; i++)
    {
      const LapColumn *a = first.keys.at[i];
      const LapColumn *b = second.keys.at[i];

      lap_push (tr->arena, &tests,
                lap_join_keys_match (tr, lap_ref_input (tr->arena, 0, a), a->name,
                                     lap_ref_input (tr->arena, 1, b), b->name, error));
      if (tests.at[i] == NULL)
        return NULL;
    }
  return lap_expr_call (tr->arena, LAP_OP_AND, tests);
}

static gboolean
read_side (LapTranslator *tr, const char *anchor, Side *side, GError **error)
{
  side->gem = lap_translator_input (tr, anchor, error);
  if (side->gem == NULL)
    return FALSE;

  if (lap_xml_bool (tr->config, "@joinByRecordPos", FALSE))
    {
      LapItem position =
          lap_item_helper (tr->b, "_position", lap_row_number (tr->arena, side->gem));

      side->gem = lap_gem_named (tr->b, lap_gem_with (tr->b, side->gem, position),
                                 lap_printf (tr->arena, "%s_rows", anchor));
      lap_push (tr->arena, &side->keys, position.column);
      return TRUE;
    }

  lap_xml_each (info, tr->config, "JoinInfo")
    for (const LapXml *entry = lap_xml_is (info, "@connection", anchor) ? info->child : NULL;
         entry != NULL; entry = entry->next)
      {
        const LapColumn *key =
            lap_translator_field (side->gem, lap_xml_get (entry, "@field"), error);

        if (key == NULL)
          return FALSE;
        lap_push (tr->arena, &side->keys, key);
      }
  return TRUE;
}

static const LapGem *
unmatched (LapTranslator *tr, Side side, Side other, const char *role)
{
  const LapGem *sorted =
      lap_gem_reorder (tr->b, side.gem, lap_order_ascending (tr->arena, side.keys));

  return lap_gem_named (
      tr->b, lap_gem_unmatched (tr->b, sorted, other.gem, match (tr, side, other, NULL)), role);
}

/* By key, then by the right row, then by the left. */
static LapExprs
order_of_pairs (LapArena *arena, Side left, Side right)
{
  LapExprs order = lap_order_exprs (arena, 0, lap_order_ascending (arena, left.keys));

  for (guint i = 2; i-- > 0 && !left.keys.at[0]->is_helper;)
    {
      LapExprs rows = lap_order_exprs (arena, i, i ? right.gem->order : left.gem->order);

      lap_each (key, rows)
        lap_push (arena, &order, key);
    }
  return order;
}

gboolean
lap_translate_join (LapTranslator *tr, GError **error)
{
  Side left = { 0 }, right = { 0 };

  if (!lap_translator_any_input (tr, "Right", error) || !read_side (tr, "Left", &left, error)
      || !read_side (tr, "Right", &right, error))
    return FALSE;
  if (left.keys.len == 0 || left.keys.len != right.keys.len)
    return lap_fail (
        error, LAP_ERROR_SETTING,
        _ ("A Join needs the same number of key fields on each side, and at least one"));

  const LapExpr *condition = match (tr, left, right, error);

  if (condition == NULL)
    return FALSE;
  for (guint i = 0; i < left.keys.len; i++)
    lap_translator_setting (
        tr, _ ("Join on"),
        left.keys.at[i]->is_helper
            ? _ ("The position of each row")
            : lap_printf (tr->arena, "%s = %s", left.keys.at[i]->name, right.keys.at[i]->name),
        NULL);

  LapSelectInput inputs[] = { { "Left_", left.gem }, { "Right_", right.gem } };
  LapSelectList list = lap_select_list_read (tr, inputs, 2);

  lap_translator_output (tr, "Left", unmatched (tr, left, right, "Left"));
  lap_translator_output (tr, "Join",
                         lap_select_list_join (tr, list, LAP_JOIN_INNER, left.gem, right.gem,
                                               condition, order_of_pairs (tr->arena, left, right)));
  return lap_translator_output (tr, "Right", unmatched (tr, right, left, "Right"));
}
