/* Prints a gem's query, in the shape that Prophecy gives that kind of gem. */
#include "sql/lap-dialect.h"

#define NEW_LINE "\n  "

/* A select list that is longer than this takes a line for each item. */
#define SHORT_LIST 80

void
lap_sql_column (GString *sql, const LapPlan *plan, const LapColumn *column)
{
  lap_sql_identifier (sql, plan->target, lap_plan_name (plan, column));
}

static gboolean
is_flattened (const LapGem *gem, LapItem item)
{
  return gem->kind == LAP_GEM_FLATTEN
         && (item.column == gem->element || item.column == gem->position);
}

static LapPrinter
item_printer (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  LapPrinter p = lap_printer (sql, plan, gem);

  /* A flattened struct's members may stand beside the columns. */
  if (gem->kind == LAP_GEM_FLATTEN)
    p.qualifies = gem->expr->shape.members[0].shape.kind == LAP_KIND_STRUCT;
  return p;
}

void
lap_sql_item (GString *sql, const LapPlan *plan, const LapGem *gem, LapItem item)
{
  LapPrinter p = item_printer (sql, plan, gem);

  if (is_flattened (gem, item))
    lap_print_template (
        &p, item.column == gem->element ? p.dialect->flatten.element : p.dialect->flatten.position,
        gem->expr);
  else if (item.value == NULL)
    lap_print_column (&p, 0, item.column);
  else if (lap_expr_is_null (item.value))
    {
      LapExpr typed = *item.value;

      typed.shape = item.column->shape;
      typed.shape.nullable = TRUE;
      lap_print_expr (&p, &typed);
    }
  else
    lap_print_expr (&p, item.value);
}

static gboolean
needs_alias (const LapPlan *plan, const LapGem *gem, LapItem item)
{
  if (item.value == NULL)
    return is_flattened (gem, item);

  return item.value->op != LAP_OP_COLUMN
         || !g_str_equal (lap_plan_name (plan, item.value->column),
                          lap_plan_name (plan, item.column));
}

void
lap_sql_group (GString *sql, const LapPlan *plan, const LapGem *gem, const LapColumn *column)
{
  LapPrinter p = lap_printer (sql, plan, gem);
  const char *name = lap_plan_name (plan, column);

  /* BigQuery would group by an alias that has this name. */
  lap_each (item, gem->items)
    if (needs_alias (plan, gem, item)
        && g_ascii_strcasecmp (lap_plan_name (plan, item.column), name) == 0)
      p.qualifies = TRUE;
  lap_print_column (&p, 0, column);
}

void
lap_sql_order (GString *sql, const LapPlan *plan, LapOrder order)
{
  LapPrinter p = lap_printer (sql, plan, NULL);

  for (guint i = 0; i < order.len; i++)
    {
      g_string_append (sql, i > 0 ? ", " : "");
      lap_print_column (&p, 0, order.at[i].column);
      lap_print_direction (&p, order.at[i].descending, order.at[i].column->shape.nullable);
    }
}

/* Prints the list with @gap before each item, unless it passes @limit bytes. */
static gboolean
print_items (GString *sql, const LapPlan *plan, const LapGem *gem, const char *gap, gsize limit)
{
  gsize start = sql->len;

  if (gem->n_starred > 0 || gem->items.len == 0)
    {
      g_string_append (sql, gap);
      g_string_append (sql,
                       gem->kind == LAP_GEM_JOIN || gem->kind == LAP_GEM_FLATTEN ? "in0.*" : "*");
    }

  for (guint i = gem->n_starred; i < gem->items.len; i++)
    {
      LapItem item = gem->items.at[i];

      g_string_append (sql, i > 0 ? "," : "");
      g_string_append (sql, gap);
      lap_sql_item (sql, plan, gem, item);
      if (needs_alias (plan, gem, item))
        {
          g_string_append (sql, " AS ");
          lap_sql_column (sql, plan, item.column);
        }
      if (sql->len - start > limit)
        {
          g_string_truncate (sql, start);
          return FALSE;
        }
    }
  return TRUE;
}

static void
print_input (GString *sql, const LapPlan *plan, const LapGem *gem, const char *lead, guint input)
{
  g_string_append (sql, lead);
  lap_sql_identifier (sql, plan->target, gem->inputs.at[input]->label);
  if (input == 0)
    g_string_append (sql, " AS in0");
  else
    g_string_append_printf (sql, " AS in%u", input);
}

static void
print_select (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  g_string_append (sql, "SELECT");
  if (!print_items (sql, plan, gem, " ", SHORT_LIST))
    print_items (sql, plan, gem, NEW_LINE "  ", G_MAXSIZE);
  print_input (sql, plan, gem, NEW_LINE "FROM ", 0);
}

static void
print_condition (GString *sql, const LapPlan *plan, const LapGem *gem, const char *lead)
{
  g_string_append (sql, lead);
  lap_sql_expr (sql, plan, gem, gem->expr);
}

static void
print_join (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  static const char *const joins[] = {
    [LAP_JOIN_INNER] = NEW_LINE "INNER JOIN ",
    [LAP_JOIN_LEFT] = NEW_LINE "LEFT JOIN ",
    [LAP_JOIN_RIGHT] = NEW_LINE "RIGHT JOIN ",
    [LAP_JOIN_FULL] = NEW_LINE "FULL JOIN ",
  };

  print_select (sql, plan, gem);
  print_input (sql, plan, gem, joins[gem->join], 1);
  print_condition (sql, plan, gem, NEW_LINE "  ON ");
}

static void
print_flatten (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  LapPrinter p = item_printer (sql, plan, gem);
  const char *from = p.dialect->flatten.unread_from ?: p.dialect->flatten.from;

  lap_each (item, gem->items)
    if (is_flattened (gem, item))
      from = p.dialect->flatten.from;

  print_select (sql, plan, gem);
  lap_print_template (&p, from, gem->expr);
}

void
lap_sql_gem (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  static const char everything[] = "SELECT *" NEW_LINE "FROM ";

  switch (gem->kind)
    {
    case LAP_GEM_REFORMAT:
    case LAP_GEM_WINDOW: print_select (sql, plan, gem); break;
    case LAP_GEM_JOIN: print_join (sql, plan, gem); break;
    case LAP_GEM_FLATTEN: print_flatten (sql, plan, gem); break;
    case LAP_GEM_QUERY: lap_sql_expr (sql, plan, gem, gem->expr); break;

    case LAP_GEM_FILTER:
      print_input (sql, plan, gem, everything, 0);
      print_condition (sql, plan, gem, NEW_LINE "WHERE ");
      break;

    case LAP_GEM_AGGREGATE:
      print_select (sql, plan, gem);
      for (guint i = 0; i < gem->groups.len; i++)
        {
          g_string_append (sql, i > 0 ? ", " : NEW_LINE "GROUP BY ");
          lap_sql_group (sql, plan, gem, gem->groups.at[i]);
        }
      break;

    case LAP_GEM_ORDER_BY:
      print_input (sql, plan, gem, everything, 0);
      g_string_append (sql, gem->keys.len > 0 ? NEW_LINE "ORDER BY " : "");
      lap_sql_order (sql, plan, gem->keys);
      break;

    case LAP_GEM_UNION:
      for (guint i = 0; i < gem->inputs.len; i++)
        print_input (sql, plan, gem,
                     i > 0 ? NEW_LINE "UNION ALL" NEW_LINE "SELECT * FROM " : "SELECT * FROM ", i);
      break;

    case LAP_GEM_UNMATCHED:
      print_input (sql, plan, gem, everything, 0);
      print_input (sql, plan, gem, NEW_LINE "WHERE NOT EXISTS (" NEW_LINE "  SELECT 1 FROM ", 1);
      print_condition (sql, plan, gem, NEW_LINE "  WHERE ");
      g_string_append (sql, NEW_LINE ")");
      break;

    case LAP_GEM_SOURCE:
    case LAP_GEM_FOLD:
    case LAP_GEM_TODO:
    case LAP_GEM_TARGET: g_return_if_reached ();
    }
}
