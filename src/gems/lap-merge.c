/* Fewer gems for the same rows: a tool builds in small steps, and an analyst reads whole ones. */
#include "gems/lap-finisher.h"

static gboolean
passes_input (const LapGem *gem)
{
  LapItems input = gem->inputs.at[0]->items;

  /* With nothing to select, any columns will do. */
  if (gem->items.len == 0)
    return TRUE;
  if (gem->items.len != input.len)
    return FALSE;
  for (guint i = 0; i < input.len; i++)
    if (gem->items.at[i].value != NULL || gem->items.at[i].column != input.at[i].column)
      return FALSE;
  return TRUE;
}

LapGem *
lap_pass_drop_idle (LapFinisher *f, LapGem *gem)
{
  gboolean is_idle = FALSE;

  /* A preview's root carries the order of the result. */
  if (f->plan->is_preview && gem->readers.len == 0)
    return gem;

  if (gem->kind == LAP_GEM_REFORMAT)
    is_idle = passes_input (gem);
  else if (gem->kind == LAP_GEM_FILTER)
    is_idle = lap_expr_is_bool (gem->expr, TRUE);
  else if (gem->kind == LAP_GEM_ORDER_BY || gem->kind == LAP_GEM_TARGET)
    is_idle = f->plan->is_preview;
  return is_idle ? lap_finisher_input (gem, 0) : gem;
}

typedef struct
{
  GHashTable *values; /* the columns that the first gem computes → their values */
  gboolean is_simple;
} Merger;

static gboolean
check_inlining (const LapExpr *part, gpointer data)
{
  Merger *m = data;

  if (part->op == LAP_OP_COLUMN)
    {
      const LapExpr *value = g_hash_table_lookup (m->values, part->column);

      m->is_simple &= value == NULL || value->op == LAP_OP_COLUMN;
    }
  return m->is_simple;
}

static const LapExpr *
inline_value (const LapExpr *part, gpointer data)
{
  const Merger *m = data;

  return part->op == LAP_OP_COLUMN ? g_hash_table_lookup (m->values, part->column) : NULL;
}

/* Whether @gem only picks from what its input computes, and otherwise reads plain columns. */
static gboolean
can_merge (Merger *m, const LapGem *gem, const LapGem *input)
{
  lap_gem_each_expr (expr, gem)
    {
      /* Nothing can be computed ahead of a Join or inside an Aggregate. */
      if (input->kind != LAP_GEM_REFORMAT && expr->op != LAP_OP_COLUMN
          && (input->kind == LAP_GEM_AGGREGATE || expr->cost > 2
              || (expr->contents & ~LAP_HAS_COLUMN)))
        return FALSE;

      const LapExpr *picked = inline_value (expr, m);

      if (picked != NULL && (picked->contents & LAP_HAS_VOLATILE))
        return FALSE;
      if (picked == NULL)
        lap_expr_walk (expr, check_inlining, m);
    }
  return m->is_simple;
}

LapGem *
lap_pass_merge (LapFinisher *f, LapGem *gem)
{
  if (gem->kind != LAP_GEM_REFORMAT)
    return gem;

  LapGem *input = lap_finisher_input (gem, 0);
  Merger m = { f->notes, TRUE };

  if (input->origin != gem->origin || input->readers.len != 1
      || (input->kind != LAP_GEM_REFORMAT && input->kind != LAP_GEM_JOIN
          && (input->kind != LAP_GEM_AGGREGATE || input->groups.len == 0)))
    return gem;

  g_hash_table_remove_all (m.values);
  lap_each (item, input->items)
    if (item.value != NULL)
      g_hash_table_insert (m.values, (gpointer) item.column, (gpointer) item.value);
  if (!can_merge (&m, gem, input))
    return gem;

  for (guint i = 0; i < gem->items.len; i++)
    {
      LapItem *item = &gem->items.at[i];

      item->value = item->value ? lap_expr_rewrite (f->arena, item->value, inline_value, &m)
                                : g_hash_table_lookup (m.values, item->column);
    }
  input->items = gem->items;
  input->fields = gem->fields;
  input->order = gem->order;
  input->readers = gem->readers;
  if (g_strcmp0 (gem->role, "columns") != 0)
    input->role = gem->role;
  return input;
}

/* Whether @item is @input's column in the same place, under the same name. */
static gboolean
is_unchanged (const LapPlan *plan, LapItem item, LapItem input, gboolean any_name)
{
  const char *name = lap_plan_name (plan, input.column);

  if (item.value == NULL && item.column == input.column)
    return TRUE;
  if (item.value != NULL && item.value->op != LAP_OP_COLUMN)
    return FALSE;
  return g_str_equal (lap_plan_name (plan, item.value ? item.value->column : item.column), name)
         && (any_name || g_str_equal (lap_plan_name (plan, item.column), name));
}

static gboolean
starts_with_input (const LapPlan *plan, const LapGem *gem, gboolean any_name)
{
  LapItems input = gem->inputs.at[0]->items;

  if (gem->items.len < input.len)
    return FALSE;
  for (guint i = 0; i < input.len; i++)
    if (!is_unchanged (plan, gem->items.at[i], input.at[i], any_name))
      return FALSE;
  return TRUE;
}

/* Whether all that @gem adds are calls over one window, with no frame. */
static gboolean
adds_one_window (const LapGem *gem)
{
  const LapExpr *first = gem->items.at[gem->n_starred].value;

  for (guint i = gem->n_starred; i < gem->items.len; i++)
    {
      const LapExpr *value = gem->items.at[i].value;

      if (value == NULL || value->op != LAP_OP_OVER || !lap_expr_same_window (first, value))
        return FALSE;
    }
  return first->frame == LAP_FRAME_NONE;
}

/* Once columns have their names in SQL, only the names count. */
LapGem *
lap_pass_stars (LapFinisher *f, LapGem *gem)
{
  if (gem->kind != LAP_GEM_REFORMAT)
    return gem;

  /* A union takes its names from its first input. */
  const LapGem *reader = gem->readers.len == 1 ? gem->readers.at[0] : NULL;
  gboolean is_later_branch = reader && reader->kind == LAP_GEM_UNION && reader->inputs.at[0] != gem
                             && reader->origin == gem->origin;
  LapGem *input = lap_finisher_input (gem, 0);

  if (!starts_with_input (f->plan, gem, is_later_branch && gem->items.len == input->items.len))
    return gem;
  if (gem->items.len == input->items.len && (!f->plan->is_preview || gem->readers.len > 0))
    return input;

  gem->n_starred = input->items.len;
  if (gem->n_starred < gem->items.len && adds_one_window (gem))
    gem->kind = LAP_GEM_WINDOW;
  return gem;
}
