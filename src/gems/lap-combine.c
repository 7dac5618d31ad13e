/* Gems that bring several streams together. */
#include "gems/lap-gem-private.h"

typedef struct
{
  LapArena *arena;
  LapJoinKind kind;
} Padding;

/* An outer join fills the columns of a missing side with nulls. */
static const LapExpr *
allow_padding (const LapExpr *expr, gpointer data)
{
  const Padding *padding = data;
  LapShape shape = expr->shape;

  if (expr->op != LAP_OP_COLUMN)
    return NULL;
  shape.nullable |= padding->kind == LAP_JOIN_FULL
                    || padding->kind == (expr->input == 1 ? LAP_JOIN_LEFT : LAP_JOIN_RIGHT);
  return shape.nullable == expr->shape.nullable ? expr
                                                : lap_expr_assume (padding->arena, expr, shape);
}

const LapGem *
lap_gem_join (const LapBuilder *b, LapJoinKind kind, const LapGem *left, const LapGem *right,
              const LapExpr *condition, LapItems items, LapExprs order)
{
  Padding padding = { b->arena, kind };
  LapItems made = { 0 };
  LapExprs keys = { 0 };

  lap_each (item, items)
    {
      const LapColumn *like = item.column;
      const LapExpr *value = item.value ? item.value : lap_ref (b->arena, like);

      value = lap_expr_rewrite (b->arena, value, allow_padding, &padding);
      lap_push (
          b->arena, &made,
          (LapItem){ lap_column_new (b, like->name, like->type, value->shape, like->is_helper),
                     value });
    }
  lap_each (key, order)
    {
      key = lap_expr_rewrite (b->arena, key, allow_padding, &padding);
      if (key->op != LAP_OP_ASCENDING && key->op != LAP_OP_DESCENDING)
        key = lap_expr_make (b->arena, LAP_OP_ASCENDING, LAP_EXPRS (key));
      lap_push (b->arena, &keys, key);
    }

  LapGem *gem = lap_gem_new (b, LAP_GEM_JOIN, LAP_GEMS (left, right), made);

  gem->join = kind;
  gem->expr = lap_expr_truthy (b->arena, condition);
  if (kind == LAP_JOIN_LEFT || (lap_expr_is_bool (gem->expr, TRUE) && right->min_rows > 0))
    gem->min_rows = left->min_rows;
  if (kind == LAP_JOIN_INNER || kind == LAP_JOIN_LEFT)
    gem->max_rows = lap_rows_bounded ((guint64) left->max_rows * MAX (right->max_rows, 1));
  lap_gem_add_row_id (b, gem, lap_number_by (b->arena, keys));
  return gem;
}

const LapGem *
lap_gem_lookup (const LapBuilder *b, const LapGem *left, const LapGem *right,
                const LapExpr *condition, LapItems added)
{
  LapItems items = lap_items_of_input (b->arena, left);
  const LapExpr *test = lap_expr_truthy (b->arena, condition);
  gboolean always_matches = lap_expr_is_bool (test, TRUE) && right->min_rows > 0;

  lap_each (item, added)
    {
      ((LapColumn *) item.column)->shape.nullable |= !always_matches;
      lap_push (b->arena, &items, item);
    }

  LapGem *gem = lap_gem_new_row_for_row (b, LAP_GEM_JOIN, LAP_GEMS (left, right), items);

  gem->join = always_matches ? LAP_JOIN_INNER : LAP_JOIN_LEFT;
  gem->expr = test;
  return gem;
}

const LapGem *
lap_gem_unmatched (const LapBuilder *b, const LapGem *left, const LapGem *right,
                   const LapExpr *condition)
{
  LapGem *gem = lap_gem_new_passing (b, LAP_GEM_UNMATCHED, LAP_GEMS (left, right));

  gem->expr = lap_expr_truthy (b->arena, condition);
  gem->min_rows = 0;
  return gem;
}

const LapGem *
lap_gem_union (const LapBuilder *b, LapGems inputs, LapFields fields, const LapExprs *branches)
{
  LapExprs *values = lap_new_n (b->arena, LapExprs, inputs.len);
  LapGem *gem = lap_gem_new (b, LAP_GEM_UNION, inputs, lap_items_of_fields (b, fields));
  guint64 max_rows = 0;

  for (guint i = 0; i < inputs.len; i++)
    {
      const LapExpr *number = NULL;

      gem->inputs.at[i] = lap_gem_numbered (b, inputs.at[i], LAP_NO_COLUMNS, &number);
      values[i] = lap_copy (b->arena, branches[i]);
      for (guint f = 0; f < fields.len; f++)
        {
          LapShape *shape = &((LapColumn *) gem->fields.at[f])->shape;

          if (lap_expr_is_null (values[i].at[f]))
            values[i].at[f] = lap_null (b->arena, lap_shape_of_type (fields.at[f].type));
          *shape = lap_shape_common (i ? *shape : values[i].at[f]->shape, values[i].at[f]->shape);
        }
      lap_push (b->arena, &values[i], lap_int (b->arena, i + 1));
      lap_push (b->arena, &values[i], number);
      gem->min_rows = MAX (gem->min_rows, inputs.at[i]->min_rows);
      max_rows += inputs.at[i]->max_rows;
    }

  LapColumns keys = LAP_COLUMNS (lap_column_new_helper (b, "_input", lap_shape_of_position ()),
                                 lap_column_new_helper (b, "_input_row", lap_shape_of_position ()));

  lap_each (key, keys)
    lap_push (b->arena, &gem->items, (LapItem){ key });
  gem->order = lap_order_ascending (b->arena, keys);
  gem->max_rows = lap_rows_bounded (max_rows);
  gem->branches = values;
  return gem;
}
