#include "lap-samples.h"

#define SAMPLE(KIND, template, result, ...) \
  { LAP_SAMPLE_##KIND, __LINE__, template, result, { __VA_ARGS__ } },
#define ROWS(...) SAMPLE (ROWS, __VA_ARGS__)
#define DECIMAL(...) SAMPLE (DECIMAL, __VA_ARGS__)
#define LOOPS(...) SAMPLE (LOOPS, __VA_ARGS__)
#define TOTAL(...) SAMPLE (TOTAL, __VA_ARGS__)
#define RUNNING(...) SAMPLE (RUNNING, __VA_ARGS__)

const LapSample lap_samples[] = {
#include "operations.def"
  { 0 },
};

LapStrings
lap_sample_values (LapArena *arena, const char *values)
{
  LapStrings list = { 0 };

  do
    {
      const char *value = lap_strndup (arena, values, strcspn (values, "|"));

      lap_push (arena, &list, g_str_equal (value, "~") ? NULL : value);
      values += strlen (value);
    }
  while (*values++ != '\0');
  return list;
}

static LapType
type_of_letter (char letter)
{
  switch (letter)
    {
    case 'b': return lap_type (LAP_TYPE_BOOL);
    case 'i': return lap_type (LAP_TYPE_INT64);
    case 'n': return lap_type (LAP_TYPE_INT32);
    case 'c': return (LapType){ LAP_TYPE_FIXED_DECIMAL, 11, 2 };
    case 'r': return lap_type (LAP_TYPE_DOUBLE);
    case 'd': return lap_type (LAP_TYPE_DATE);
    case 'm': return lap_type (LAP_TYPE_DATETIME);
    default: return lap_type (LAP_TYPE_V_WSTRING);
    }
}

const LapRows *
lap_sample_rows (LapArena *arena, const LapSample *sample)
{
  /* A reserved word, and names that need quotes. */
  static const char *const names[LAP_SAMPLE_COLUMNS] = { "Order", "it's -- é", "2 \"`{{#}" };
  LapRows *rows = lap_new (arena, LapRows);
  LapStrings columns[LAP_SAMPLE_COLUMNS];
  guint n = 0;

  for (; n < LAP_SAMPLE_COLUMNS && sample->columns[n] != NULL; n++)
    {
      columns[n] = lap_sample_values (arena, sample->columns[n] + 2);
      rows->n_rows = MAX (rows->n_rows, columns[n].len);
      lap_push (arena, &rows->fields, (LapField){ names[n], type_of_letter (*sample->columns[n]) });
    }
  for (guint row = 0; row < rows->n_rows; row++)
    for (guint i = 0; i < n; i++)
      lap_push (arena, &rows->cells, columns[i].at[MIN (row, columns[i].len - 1)]);
  return rows;
}

const LapExpr *
lap_sample_expr (LapArena *arena, const LapSample *sample, LapExprs columns,
                 const LapWindow *window)
{
  const LapExpr *expr = lap_expr_fill (arena, sample->template, columns, window);

  return sample->kind == LAP_SAMPLE_DECIMAL ? lap_expr_decimal (arena, expr, 5, 2) : expr;
}

static void
print_cell (GString *sql, const LapTarget *target, LapField field, const char *cell)
{
  g_string_append (sql, cell != NULL ? "CAST(" : "CAST(NULL");
  if (cell != NULL)
    lap_sql_string (sql, target, cell);
  g_string_append (sql, " AS ");
  if (field.type.kind == LAP_TYPE_INT32)
    g_string_append (sql, target == lap_target_bigquery ? "INT64" : "INT");
  else
    lap_sql_type (sql, target, lap_shape_of_type (field.type));
  g_string_append (sql, ")");
}

/* The last row comes first, so that nothing is right by the order of arrival. */
static void
print_source (GString *sql, const LapPlan *plan, const LapGem *gem)
{
  const LapRows *rows = gem->source->rows;

  for (guint row = rows->n_rows; row-- > 0;)
    {
      for (guint i = 0; i < gem->items.len; i++)
        {
          g_string_append (sql, i > 0 ? ", " : "SELECT ");
          if (i < rows->fields.len)
            print_cell (sql, plan->target, rows->fields.at[i], lap_rows_cell (rows, row, i));
          else
            g_string_append_printf (sql, "%u", row + 1);
          g_string_append (sql, " AS ");
          lap_sql_column (sql, plan, gem->items.at[i].column);
        }
      g_string_append (sql, row > 0 ? " UNION ALL " : "");
    }
}

static const LapGem *
build (LapArena *arena, const LapSample *sample)
{
  static const LapOrigin origin = { "1", "Sample_1", "" };
  LapBuilder b = { arena, &origin };
  LapSource *source = lap_new (arena, LapSource);
  LapExprs columns = { 0 };

  source->rows = lap_sample_rows (arena, sample);
  source->fields = source->rows->fields;

  const LapGem *input = lap_gem_source (&b, source);
  LapWindow window = lap_gem_window (arena, input, LAP_NO_COLUMNS);

  window.frame = LAP_FRAME_RUNNING;
  lap_each (field, input->fields)
    lap_push (arena, &columns, lap_ref (arena, field));

  const LapExpr *expr =
      lap_sample_expr (arena, sample, columns, sample->kind == LAP_SAMPLE_RUNNING ? &window : NULL);
  LapItem item = lap_item_field (&b, "result", lap_shape_type (expr->shape), expr);

  if (sample->kind == LAP_SAMPLE_TOTAL)
    return lap_gem_aggregate (&b, input, LAP_NO_COLUMNS, LAP_ITEMS (item));
  return lap_gem_reformat (&b, input, LAP_ITEMS (item));
}

const char *
lap_sample_query (LapArena *arena, const LapSample *sample, const LapTarget *target, LapKind *kind)
{
  const LapPlan *plan = lap_finish_preview (arena, build (arena, sample), target);
  const LapGem *root = plan->roots.at[0];
  g_autoptr (GString) sql = g_string_new (NULL);

  lap_each (gem, plan->gems)
    {
      g_string_append_printf (sql, "%s %s AS (\n  ", sql->len > 0 ? "," : "WITH", gem->label);
      if (gem->kind == LAP_GEM_TODO)
        return NULL;
      if (gem->kind == LAP_GEM_SOURCE)
        print_source (sql, plan, gem);
      else if (gem->kind == LAP_GEM_TARGET)
        g_string_append_printf (sql, "SELECT * FROM %s", gem->inputs.at[0]->label);
      else
        lap_sql_gem (sql, plan, gem);
      g_string_append (sql, "\n)");
    }
  g_string_append_printf (sql, "\nSELECT result FROM %s", root->label);
  g_string_append (sql, root->order.len > 0 ? " ORDER BY " : "");
  lap_sql_order (sql, plan, root->order);

  *kind = root->fields.at[0]->shape.kind;
  return lap_strdup (arena, sql->str);
}
