/* Removes the columns that no root depends on. An export keeps every field, so that each gem shows
 * what its tool showed; there only helpers go, and with them every row id that decides nothing. */
#include "gems/lap-finisher.h"

typedef struct
{
  LapFinisher *f;
  GHashTable **needed; /* by gem: the columns that its readers use */
  const LapGem *gem;
} Pruner;

static gboolean
is_always_kept (const Pruner *p, const LapColumn *column)
{
  return !column->is_helper && !p->f->plan->is_preview;
}

static void
need (Pruner *p, const LapGem *gem, const LapColumn *column)
{
  if (is_always_kept (p, column))
    return;
  if (p->needed[gem->index] == NULL)
    p->needed[gem->index] = g_hash_table_new (NULL, NULL);
  g_hash_table_add (p->needed[gem->index], (gpointer) column);
}

static gboolean
need_part (const LapExpr *part, gpointer data)
{
  Pruner *p = data;

  if (part->op == LAP_OP_COLUMN)
    need (p, p->gem->inputs.at[part->input], part->column);
  return (part->contents & LAP_HAS_COLUMN) != 0;
}

static void
drop_unneeded (Pruner *p, LapGem *gem)
{
  GHashTable *needed = p->needed[gem->index];
  guint kept = 0;

  if (gem->kind == LAP_GEM_SOURCE && p->f->plan->is_preview)
    return;

  lap_each (item, gem->items)
    if (is_always_kept (p, item.column) || gem->kind == LAP_GEM_QUERY
        || (needed != NULL && g_hash_table_contains (needed, item.column)))
      gem->items.at[kept++] = item;

  /* A union needs a column to count its rows by, and its last but one is a constant. */
  if (kept == 0 && gem->kind == LAP_GEM_UNION)
    gem->items.at[kept++] = gem->items.at[gem->items.len - 2];
  gem->items.len = kept;
}

/* Rows may matter where no column does, and SQL cannot select nothing. */
static void
keep_rows (Pruner *p, LapGem *gem)
{
  LapBuilder b = { p->f->arena, gem->origin };
  gboolean aggregates = FALSE;

  lap_gem_each_expr (expr, gem)
    aggregates |= (expr->contents & LAP_HAS_AGGREGATE) != 0;

  if (gem->kind == LAP_GEM_AGGREGATE && !aggregates && (!gem->groups.len || !gem->items.len))
    lap_push (b.arena, &gem->items,
              lap_item_helper (&b, "_rows", lap_expr (b.arena, "count_rows()")));
  else if (gem->items.len == 0 && gem->kind == LAP_GEM_FLATTEN)
    lap_push (b.arena, &gem->items, (LapItem){ gem->position });
  else if (gem->items.len == 0 && gem->kind == LAP_GEM_JOIN)
    lap_push (b.arena, &gem->items, lap_item_helper (&b, "_row", lap_int (b.arena, 1)));
}

static void
need_inputs (Pruner *p, const LapGem *gem)
{
  if (gem->kind == LAP_GEM_TODO || gem->kind == LAP_GEM_QUERY)
    {
      lap_each (input, gem->inputs)
        lap_each (field, input->fields)
          need (p, input, field);
      return;
    }

  p->gem = gem;
  lap_gem_each_expr (expr, gem)
    lap_expr_walk (expr, need_part, p);
  lap_each (group, gem->groups)
    need (p, gem->inputs.at[0], group);
  if (gem->kind == LAP_GEM_ORDER_BY && !p->f->plan->is_preview)
    lap_each (key, gem->keys)
      need (p, gem->inputs.at[0], key.column);

  guint n_passing = gem->kind == LAP_GEM_UNION ? gem->inputs.len : MIN (gem->inputs.len, 1);

  lap_each (item, gem->items)
    for (guint i = 0; item.value == NULL && i < n_passing; i++)
      need (p, gem->inputs.at[i], item.column);
}

void
lap_prune (LapFinisher *f)
{
  LapGems gems = f->plan->gems;
  g_autofree GHashTable **needed = g_new0 (GHashTable *, gems.len);
  Pruner p = { f, needed };

  lap_each (root, f->plan->roots)
    lap_each (item, root->items)
      need (&p, root, item.column);

  for (guint i = gems.len; i-- > 0;)
    {
      LapGem *gem = (LapGem *) gems.at[i];

      drop_unneeded (&p, gem);
      keep_rows (&p, gem);
      need_inputs (&p, gem);
      g_clear_pointer (&needed[i], g_hash_table_unref);
    }
}
