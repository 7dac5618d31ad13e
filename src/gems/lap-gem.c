/* Building gems, and keeping the order of their rows. */
#include "base/lap-names.h"
#include "gems/lap-gem-private.h"

/* A longer order is turned into one number, so that windows stay short. */
#define MAX_ORDER_KEYS 8

/* Fewer fields are searched faster than they are indexed. */
#define FIELDS_WORTH_AN_INDEX 48

const LapColumn *
lap_column_new (const LapBuilder *b, const char *name, LapType type, LapShape shape,
                gboolean is_helper)
{
  LapColumn *column = lap_new (b->arena, LapColumn);

  *column = (LapColumn){ name, lap_name_key (b->arena, name), type, shape, is_helper, b->origin };
  return column;
}

const LapColumn *
lap_column_new_helper (const LapBuilder *b, const char *name, LapShape shape)
{
  return lap_column_new (b, name, lap_shape_type (shape), shape, TRUE);
}

static const LapColumn *
new_field (const LapBuilder *b, LapField field)
{
  return lap_column_new (b, field.name, field.type, lap_shape_of_type (field.type), FALSE);
}

LapShape
lap_shape_of_position (void)
{
  LapShape shape = lap_shape (LAP_KIND_INT);

  shape.nullable = FALSE;
  shape.min = 1;
  shape.max = G_MAXINT32;
  return shape;
}

LapItem
lap_item_field (const LapBuilder *b, const char *name, LapType type, const LapExpr *value)
{
  if (lap_expr_is_null (value))
    value = lap_null (b->arena, lap_shape_of_type (type));
  return (LapItem){ lap_column_new (b, name, type, value->shape, FALSE), value };
}

LapItem
lap_item_helper (const LapBuilder *b, const char *name, const LapExpr *value)
{
  return (LapItem){ lap_column_new_helper (b, name, value->shape), value };
}

LapItem
lap_item_renamed (const LapBuilder *b, const LapColumn *column, const char *name)
{
  if (!column->is_helper && g_str_equal (name, column->name))
    return (LapItem){ column };
  return lap_item_field (b, name, column->type, lap_ref (b->arena, column));
}

LapItems
lap_items_passing (LapArena *arena, LapColumns columns)
{
  LapItems items = { lap_new_n (arena, LapItem, columns.len + 4), columns.len, columns.len + 4 };

  for (guint i = 0; i < columns.len; i++)
    items.at[i].column = columns.at[i];
  return items;
}

LapItems
lap_items_of_input (LapArena *arena, const LapGem *input)
{
  LapItems items = lap_copy (arena, input->items);

  for (guint i = 0; i < items.len; i++)
    items.at[i].value = NULL;
  return items;
}

static const LapColumn *
find_key (const LapGem *gem, const char *key)
{
  /* The index is a cache. Only the thread that builds a pipeline looks up its fields. */
  if (gem->index_of_fields != NULL && g_hash_table_size (gem->index_of_fields) == 0)
    lap_each (field, gem->fields)
      g_hash_table_insert (gem->index_of_fields, (char *) field->key, (gpointer) field);
  if (gem->index_of_fields != NULL)
    return g_hash_table_lookup (gem->index_of_fields, key);

  lap_each (field, gem->fields)
    if (g_str_equal (field->key, key))
      return field;
  return NULL;
}

const LapColumn *
lap_gem_find (const LapGem *gem, const char *name)
{
  g_autofree char *key = g_str_is_ascii (name) ? g_ascii_strdown (name, -1)
                                               : g_utf8_casefold (name, -1);

  return find_key (gem, key);
}

LapGem *
lap_gem_new (const LapBuilder *b, LapGemKind kind, LapGems inputs, LapItems items)
{
  LapGem *gem = lap_new (b->arena, LapGem);

  gem->kind = kind;
  gem->origin = b->origin;
  gem->inputs = lap_copy (b->arena, inputs);
  gem->items = items;
  gem->fields = (LapColumns){ lap_new_n (b->arena, const LapColumn *, items.len), 0, items.len };
  gem->max_rows = LAP_ROWS_UNBOUNDED;
  lap_each (item, items)
    if (!item.column->is_helper)
      gem->fields.at[gem->fields.len++] = item.column;

  if (gem->fields.len >= FIELDS_WORTH_AN_INDEX)
    gem->index_of_fields = lap_arena_adopt (b->arena, g_hash_table_new (g_str_hash, g_str_equal),
                                            (GDestroyNotify) g_hash_table_unref);
  return gem;
}

LapGem *
lap_gem_new_row_for_row (const LapBuilder *b, LapGemKind kind, LapGems inputs, LapItems items)
{
  LapGem *gem = lap_gem_new (b, kind, inputs, items);

  gem->order = inputs.at[0]->order;
  gem->opaque = inputs.at[0]->opaque;
  gem->min_rows = inputs.at[0]->min_rows;
  gem->max_rows = inputs.at[0]->max_rows;
  return gem;
}

LapGem *
lap_gem_new_passing (const LapBuilder *b, LapGemKind kind, LapGems inputs)
{
  return lap_gem_new_row_for_row (b, kind, inputs, lap_items_of_input (b->arena, inputs.at[0]));
}

static void
add_helper (const LapBuilder *b, LapGem *gem, LapItem item)
{
  lap_push (b->arena, &gem->items, item);
}

void
lap_gem_add_row_id (const LapBuilder *b, LapGem *gem, const LapExpr *id)
{
  const LapColumn *column = lap_column_new_helper (b, LAP_ROW_ID, lap_shape_of_position ());

  add_helper (b, gem, (LapItem){ column, id });
  gem->order = lap_order_ascending (b->arena, LAP_COLUMNS (column));
}

const LapExpr *
lap_number_by (LapArena *arena, LapExprs order)
{
  return lap_expr_over (arena, &((LapWindow){ .order = order }), "row_number()");
}

static gboolean
has_column (LapItems items, const LapColumn *column)
{
  /* Helpers are looked for most, and stand last. */
  for (guint i = items.len; i > 0; i--)
    if (items.at[i - 1].column == column)
      return TRUE;
  return FALSE;
}

static gboolean
has_key (LapOrder order, const LapColumn *column)
{
  lap_each (key, order)
    if (key.column == column)
      return TRUE;
  return FALSE;
}

LapExprs
lap_order_exprs (LapArena *arena, guint input, LapOrder order)
{
  LapExprs exprs = { 0 };

  lap_each (key, order)
    {
      const LapExpr *column = lap_ref_input (arena, input, key.column);

      lap_push (arena, &exprs,
                lap_expr_make (arena, key.descending ? LAP_OP_DESCENDING : LAP_OP_ASCENDING,
                               LAP_EXPRS (column)));
    }
  return exprs;
}

LapOrder
lap_order_ascending (LapArena *arena, LapColumns columns)
{
  LapOrder order = { 0 };

  lap_each (column, columns)
    lap_push (arena, &order, (LapSortKey){ column });
  return order;
}

/* What is left of @order among rows that agree on @groups. */
static LapOrder
order_within (LapArena *arena, LapOrder order, LapColumns groups)
{
  LapOrder fixed = lap_order_ascending (arena, groups);
  LapOrder rest = { 0 };

  lap_each (key, order)
    if (!has_key (fixed, key.column))
      lap_push (arena, &rest, key);
  return rest.len > 0 ? rest : order;
}

LapWindow
lap_gem_window (LapArena *arena, const LapGem *gem, LapColumns partition)
{
  LapWindow window = { .frame = LAP_FRAME_RUNNING };

  lap_each (column, partition)
    lap_push (arena, &window.partition, lap_ref (arena, column));
  window.order = lap_order_exprs (arena, 0, order_within (arena, gem->order, partition));
  return window;
}

static LapGem *
new_reformat (const LapBuilder *b, const LapGem *input, LapItems items, gboolean renumbers)
{
  LapGem *gem = lap_gem_new_row_for_row (b, LAP_GEM_REFORMAT, LAP_GEMS (input), items);

  lap_each (key, input->order)
    renumbers |= !key.column->is_helper && !has_column (items, key.column);

  if (renumbers)
    lap_gem_add_row_id (b, gem,
                        lap_number_by (b->arena, lap_order_exprs (b->arena, 0, input->order)));
  else
    lap_each (key, input->order)
      if (!has_column (gem->items, key.column))
        add_helper (b, gem, (LapItem){ key.column });
  return gem;
}

const LapGem *
lap_gem_reformat (const LapBuilder *b, const LapGem *input, LapItems items)
{
  return new_reformat (b, input, lap_copy (b->arena, items), FALSE);
}

static LapItems
extended_items (const LapBuilder *b, const LapGem *input, LapItems added)
{
  LapItems items = lap_items_passing (b->arena, input->fields);
  g_autoptr (GHashTable) replaced = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < added.len; i++)
    {
      const LapColumn *column = added.at[i].column;
      const LapColumn *old = column->is_helper ? NULL : find_key (input, column->key);

      if (old != NULL)
        g_hash_table_insert (replaced, (gpointer) old, &added.at[i]);
      else if (!column->is_helper)
        lap_push (b->arena, &items, added.at[i]);
    }
  for (guint i = 0; g_hash_table_size (replaced) > 0 && i < input->fields.len; i++)
    {
      const LapItem *item = g_hash_table_lookup (replaced, input->fields.at[i]);

      if (item != NULL)
        items.at[i] = *item;
    }

  lap_each (item, input->items)
    if (item.column->is_helper && item.column->origin == b->origin
        && !g_str_equal (item.column->name, LAP_ROW_ID))
      lap_push (b->arena, &items, (LapItem){ item.column });
  lap_each (item, added)
    if (item.column->is_helper)
      lap_push (b->arena, &items, item);
  return items;
}

const LapGem *
lap_gem_extend (const LapBuilder *b, const LapGem *input, LapItems items)
{
  return new_reformat (b, input, extended_items (b, input, items), FALSE);
}

const LapGem *
lap_gem_with (const LapBuilder *b, const LapGem *input, LapItem item)
{
  return lap_gem_extend (b, input, LAP_ITEMS (item));
}

static const LapGem *
renumber (const LapBuilder *b, const LapGem *input)
{
  return new_reformat (b, input, extended_items (b, input, (LapItems){ 0 }), TRUE);
}

static const LapGem *
with_order (const LapBuilder *b, LapGemKind kind, const LapGem *input, LapOrder keys)
{
  if (input->order.len > MAX_ORDER_KEYS)
    input = renumber (b, input);

  LapGem *gem = lap_gem_new_passing (b, kind, LAP_GEMS (input));

  lap_each (key, keys)
    if (!has_key (gem->keys, key.column))
      lap_push (b->arena, &gem->keys, key);
  gem->order = lap_copy (b->arena, gem->keys);
  lap_each (key, input->order)
    if (!has_key (gem->order, key.column))
      lap_push (b->arena, &gem->order, key);
  return gem;
}

const LapGem *
lap_gem_reorder (const LapBuilder *b, const LapGem *input, LapOrder keys)
{
  return keys.len ? with_order (b, LAP_GEM_REFORMAT, input, keys) : input;
}

const LapGem *
lap_gem_sort (const LapBuilder *b, const LapGem *input, LapOrder keys)
{
  return keys.len ? with_order (b, LAP_GEM_ORDER_BY, input, keys) : input;
}

const LapGem *
lap_gem_numbered (const LapBuilder *b, const LapGem *input, LapColumns within,
                  const LapExpr **number)
{
  LapOrder order = order_within (b->arena, input->order, within);
  LapSortKey first = order.at[0];

  if (order.len > 1 || first.descending || first.column->shape.kind != LAP_KIND_INT
      || first.column->shape.nullable)
    {
      input = renumber (b, input);
      first = input->order.at[0];
    }
  *number = lap_ref (b->arena, first.column);
  return input;
}

/* For rows that come from outside with no order of their own. */
static const LapGem *
number_on_arrival (const LapBuilder *b, const LapGem *input)
{
  LapGem *gem = lap_gem_new_passing (b, LAP_GEM_REFORMAT, LAP_GEMS (input));

  lap_gem_add_row_id (b, gem, lap_expr (b->arena, "arrival()"));
  gem->role = "numbered";
  return gem;
}

LapItems
lap_items_of_fields (const LapBuilder *b, LapFields fields)
{
  LapItems items = { 0 };

  lap_each (field, fields)
    lap_push (b->arena, &items, (LapItem){ new_field (b, field) });
  return items;
}

static gboolean
has_null (const LapRows *rows, guint field)
{
  for (guint row = 0; row < rows->n_rows; row++)
    if (lap_rows_cell (rows, row, field) == NULL)
      return TRUE;
  return FALSE;
}

const LapGem *
lap_gem_source (const LapBuilder *b, const LapSource *source)
{
  LapGem *gem =
      lap_gem_new (b, LAP_GEM_SOURCE, (LapGems){ 0 }, lap_items_of_fields (b, source->fields));

  gem->source = source;
  if (source->kind == LAP_SOURCE_TABLE)
    return number_on_arrival (b, gem);

  if (source->kind == LAP_SOURCE_ROWS)
    {
      gem->min_rows = gem->max_rows = source->rows->n_rows;
      for (guint i = 0; i < gem->fields.len; i++)
        ((LapColumn *) gem->fields.at[i])->shape.nullable = has_null (source->rows, i);
    }
  lap_gem_add_row_id (b, gem, NULL);
  return gem;
}

const LapGem *
lap_gem_filter (const LapBuilder *b, const LapGem *input, const LapExpr *condition)
{
  LapGem *gem = lap_gem_new_passing (b, LAP_GEM_FILTER, LAP_GEMS (input));

  gem->expr = lap_expr_truthy (b->arena, condition);
  if (!lap_expr_is_bool (gem->expr, TRUE))
    gem->min_rows = 0;
  return gem;
}

const LapGem *
lap_gem_guard (const LapBuilder *b, const LapGem *input, const LapExpr *fault,
               const LapExpr *message)
{
  LapGem *gem = lap_gem_new_passing (b, LAP_GEM_FILTER, LAP_GEMS (input));

  gem->expr = lap_expr (b->arena, "if($1, raise($2), true)", fault, message);
  gem->role = "guard";
  return lap_expr_is_bool (gem->expr, TRUE) ? input : gem;
}

const LapGem *
lap_gem_aggregate (const LapBuilder *b, const LapGem *input, LapColumns groups, LapItems items)
{
  LapGem *gem = lap_gem_new (b, LAP_GEM_AGGREGATE, LAP_GEMS (input), lap_copy (b->arena, items));

  gem->min_rows = groups.len ? MIN (input->min_rows, 1) : 1;
  gem->max_rows = groups.len ? input->max_rows : 1;

  /* Without groups there is a row even when nothing was summed. */
  if (groups.len == 0 && input->min_rows == 0)
    lap_each (item, items)
      if (lap_ops[item.value->op].nulls != LAP_NULLS_NEVER && item.value->op != LAP_OP_COALESCE
          && item.value->op != LAP_OP_LITERAL)
        ((LapColumn *) item.column)->shape.nullable = TRUE;

  lap_each (group, groups)
    {
      const LapColumn *key = NULL;

      if (has_key (lap_order_ascending (b->arena, gem->groups), group))
        continue;
      lap_each (item, gem->items)
        if (item.value ? item.value->op == LAP_OP_COLUMN && item.value->column == group
                       : item.column == group)
          key = item.column;
      if (key == NULL)
        {
          LapItem item = lap_item_helper (b, "_group", lap_ref (b->arena, group));

          add_helper (b, gem, item);
          key = item.column;
        }
      lap_push (b->arena, &gem->groups, group);
      lap_push (b->arena, &gem->order, (LapSortKey){ key });
    }

  if (groups.len == 0)
    lap_gem_add_row_id (b, gem, lap_int (b->arena, 1));
  return gem;
}

const LapGem *
lap_gem_flatten (const LapBuilder *b, const LapGem *input, const LapExpr *list)
{
  if (input->order.len > MAX_ORDER_KEYS)
    input = renumber (b, input);

  LapGem *gem =
      lap_gem_new (b, LAP_GEM_FLATTEN, LAP_GEMS (input), lap_items_of_input (b->arena, input));

  gem->expr = list;
  gem->element = lap_column_new_helper (b, "_element", list->shape.members[0].shape);
  gem->position = lap_column_new_helper (b, "_position", lap_shape_of_position ());
  add_helper (b, gem, (LapItem){ gem->element });
  add_helper (b, gem, (LapItem){ gem->position });
  gem->order = lap_copy (b->arena, input->order);
  lap_push (b->arena, &gem->order, (LapSortKey){ gem->position });
  if (list->op == LAP_OP_LIST)
    {
      gem->min_rows = input->min_rows;
      gem->max_rows = lap_rows_bounded ((guint64) input->max_rows * list->args.len);
    }
  return gem;
}

const LapGem *
lap_gem_fold (const LapBuilder *b, const LapGem *input, LapColumns groups, const LapExpr *step,
              const LapExpr *start)
{
  LapGem *gem = lap_gem_new_passing (b, LAP_GEM_FOLD, LAP_GEMS (input));

  gem->expr = step;
  gem->start = start;
  gem->groups = lap_copy (b->arena, groups);
  gem->keys = order_within (b->arena, input->order, groups);
  gem->element = lap_column_new_helper (b, "_result", step->shape);
  add_helper (b, gem, (LapItem){ gem->element });
  return gem;
}

const LapGem *
lap_gem_query (const LapBuilder *b, LapGems inputs, const LapExpr *query, LapFields fields)
{
  LapGem *gem = lap_gem_new (b, LAP_GEM_QUERY, inputs, lap_items_of_fields (b, fields));

  gem->expr = query;
  return number_on_arrival (b, gem);
}

const LapGem *
lap_gem_todo (const LapBuilder *b, LapGems inputs, const LapFields *fields, const char *reason,
              const char *settings)
{
  LapGem *gem = lap_gem_new (b, LAP_GEM_TODO, inputs,
                             fields ? lap_items_of_fields (b, *fields) : (LapItems){ 0 });

  gem->opaque = fields == NULL;
  gem->reason = reason;
  gem->settings = settings;
  return number_on_arrival (b, gem);
}

const LapGem *
lap_gem_target (const LapBuilder *b, const LapGem *input, const LapSink *sink)
{
  LapItems items = lap_items_passing (b->arena, input->fields);

  if (sink->keeps_order)
    {
      const LapColumn *first = input->order.at[0].column;

      if (input->order.len > 1 || !first->is_helper || !g_str_equal (first->name, LAP_ROW_ID))
        input = renumber (b, input);
      lap_push (b->arena, &items, (LapItem){ input->order.at[0].column });
    }

  LapGem *gem = lap_gem_new_row_for_row (b, LAP_GEM_TARGET, LAP_GEMS (input), items);

  gem->sink = sink;
  return gem;
}

const LapGem *
lap_gem_named (const LapBuilder *b, const LapGem *gem, const char *role)
{
  if (gem->origin == b->origin)
    ((LapGem *) gem)->role = role;
  return gem;
}

LapGems
lap_gems_upstream (LapArena *arena, LapGems roots)
{
  typedef struct
  {
    const LapGem *gem;
    guint next_input;
  } Visit;

  /* A stack of our own, since a chain may be tens of thousands of gems long. */
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  LAP_VECTOR (Visit) stack = { 0 };
  LapGems gems = { 0 };

  lap_each (root, roots)
    {
      if (g_hash_table_add (seen, (gpointer) root))
        lap_push (arena, &stack, (Visit){ root });
      while (stack.len > 0)
        {
          Visit *top = &stack.at[stack.len - 1];

          if (top->next_input == top->gem->inputs.len)
            lap_push (arena, &gems, stack.at[--stack.len].gem);
          else if (g_hash_table_add (seen, (gpointer) top->gem->inputs.at[top->next_input++]))
            lap_push (arena, &stack, (Visit){ top->gem->inputs.at[top->next_input - 1] });
        }
    }
  return gems;
}
