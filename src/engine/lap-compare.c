#include "engine/lap-comparer.h"

#include "base/lap-error.h"
#include "base/lap-names.h"
#include "engine/lap-query.h"

#define N_EXAMPLES 20
#define MAX_FIELDS_WITH_EXAMPLES 20

/* A Float keeps about seven digits. */
#define FLOAT_TOLERANCE 1e-6

/* Aligning the fields. */

static const char *
field_key (LapArena *arena, const char *name)
{
  return lap_name_key (arena, g_strstrip (lap_strdup (arena, name)));
}

static gboolean
is_same_sort (LapType a, LapType b)
{
  return lap_cell_kind (a) == lap_cell_kind (b)
         || (lap_type_is_number (a) && lap_type_is_number (b));
}

/* Text is read as the other side's type. Two types that are unlike are compared as text. */
static LapCellKind
common_kind (LapType ours, LapType expected)
{
  LapCellKind a = lap_cell_kind (ours), b = lap_cell_kind (expected);

  if (a == b)
    return a;
  if (a == LAP_CELL_BLOB || b == LAP_CELL_BLOB)
    return LAP_CELL_TEXT;
  if (a == LAP_CELL_TEXT || b == LAP_CELL_TEXT)
    return a == LAP_CELL_TEXT ? b : a;
  if (lap_type_is_number (ours) && lap_type_is_number (expected))
    return a == LAP_CELL_INTEGER ? (b == LAP_CELL_DOUBLE ? a : b) : a;
  return lap_type_is_temporal (ours) && lap_type_is_temporal (expected) ? LAP_CELL_TIMESTAMP
                                                                        : LAP_CELL_TEXT;
}

static void
share_field (LapComparer *c, guint ours, guint expected)
{
  const LapSource *source = c->request->expected;
  const LapColumn *column = c->request->gem->fields.at[ours];
  LapType type = source->fields.at[expected].type;
  LapShared field = { column,
                      { ours, expected },
                      { column->type, type },
                      common_kind (column->type, type),
                      c->request->tolerance };

  if (column->type.kind == LAP_TYPE_FLOAT || type.kind == LAP_TYPE_FLOAT)
    field.tolerance = MAX (field.tolerance, FLOAT_TOLERANCE);

  /* Only a yxdb holds Alteryx's types. */
  if (source->format == LAP_FORMAT_YXDB && type.kind != column->type.kind)
    lap_push (c->arena, &c->result->retyped,
              (LapRetyped){ column, type, !is_same_sort (column->type, type) });

  c->result->fields_moved |= c->shared.len > 0
                             && c->shared.at[c->shared.len - 1].index[LAP_EXPECTED] > expected;
  lap_push (c->job->arena, &c->all, c->shared.len);
  lap_push (c->job->arena, &c->shared, field);
}

static void
align_fields (LapComparer *c)
{
  LapArena *arena = c->job->arena;
  const LapSource *source = c->request->expected;
  LapColumns ours = c->request->gem->fields;
  gboolean *is_shared = lap_new_n (arena, gboolean, source->fields.len);
  gboolean has_names = source->has_header || source->format == LAP_FORMAT_YXDB;
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = source->fields.len; i > 0; i--)
    g_hash_table_insert (places, (char *) field_key (arena, source->fields.at[i - 1].name),
                         GUINT_TO_POINTER (i));

  for (guint i = 0; i < ours.len; i++)
    {
      guint place = has_names ? GPOINTER_TO_UINT (
                        g_hash_table_lookup (places, field_key (arena, ours.at[i]->name)))
                              : i + 1;

      /* Names that differ only by the spaces around them. */
      if (place > 0 && place <= source->fields.len && is_shared[place - 1])
        place = i + 1;
      if (place == 0 || place > source->fields.len || is_shared[place - 1])
        lap_push (c->arena, &c->result->extra_fields, lap_strdup (c->arena, ours.at[i]->name));
      else
        {
          is_shared[place - 1] = TRUE;
          share_field (c, i, place - 1);
        }
    }
  for (guint i = 0; i < source->fields.len; i++)
    if (!is_shared[i])
      lap_push (c->arena, &c->result->missing_fields,
                lap_strdup (c->arena, source->fields.at[i].name));
}

static gboolean
find_shared (const LapComparer *c, const char *name, LapIndexes *found)
{
  const char *key = field_key (c->job->arena, name);

  lap_each (i, c->all)
    if (g_str_equal (field_key (c->job->arena, c->shared.at[i].column->name), key))
      {
        lap_push (c->job->arena, found, i);
        return TRUE;
      }
  return FALSE;
}

/* Storing both sides in one form. */

static const char *
as_text (LapArena *arena, const char *value, LapType type)
{
  return lap_printf (arena, lap_type_is_binary (type) ? "hex(%s)" : "CAST(%s AS VARCHAR)", value);
}

/* @value as @field's common kind, or null where that would change it. */
static const char *
convert (LapArena *arena, const LapShared *field, LapSide side, const char *value)
{
  LapType other = field->type[!side];
  guint precision, scale;

  switch (field->kind)
    {
    case LAP_CELL_BOOL: return lap_printf (arena, "TRY_CAST(%s AS BOOLEAN)", value);
    case LAP_CELL_DOUBLE: return lap_printf (arena, "TRY_CAST(%s AS DOUBLE)", value);
    case LAP_CELL_TIMESTAMP: return lap_printf (arena, "TRY_CAST(%s AS TIMESTAMP)", value);
    case LAP_CELL_DATE:
      return lap_printf (
          arena,
          "if(TRY_CAST(%1$s AS TIMESTAMP) = TRY_CAST(%1$s AS DATE), TRY_CAST(%1$s AS DATE), NULL)",
          value);
    case LAP_CELL_INTEGER:
      return lap_printf (
          arena, "if(TRY_CAST(%1$s AS DOUBLE) %% 1 = 0, TRY_CAST(%1$s AS BIGINT), NULL)", value);
    case LAP_CELL_DECIMAL:
      lap_type_decimal (other, &precision, &scale);
      return lap_printf (arena,
                         "if(abs(TRY_CAST(%1$s AS DOUBLE) - round(TRY_CAST(%1$s AS DOUBLE), %3$u)) "
                         "<= 1e-15 * abs(TRY_CAST(%1$s AS DOUBLE)), "
                         "CAST(TRY_CAST(%1$s AS DECIMAL(%2$u, %3$u)) AS DECIMAL(38, %3$u)), NULL)",
                         value, precision <= 18 ? 18 : 38, scale);
    default: return as_text (arena, value, field->type[side]);
    }
}

static void
print_field (GString *sql, const LapComparer *c, LapSide side, guint i)
{
  LapArena *arena = c->job->arena;
  const LapShared *field = &c->shared.at[i];
  LapCellKind kind = lap_cell_kind (field->type[side]);
  const char *value = lap_printf (arena, "c%u", field->index[side]);

  /* Only a yxdb tells null from the empty string. */
  if (kind == LAP_CELL_TEXT && c->request->expected->format != LAP_FORMAT_YXDB)
    value = lap_printf (arena, "nullif(%s, '')", value);

  g_string_append (sql, i > 0 ? ", " : "");
  if (!lap_shared_is_converted (field))
    g_string_append_printf (sql, "%s AS v%u", value, i);
  else if (kind == field->kind)
    g_string_append_printf (sql, "%s AS v%u, CAST(NULL AS VARCHAR) AS x%u", value, i, i);
  else
    g_string_append_printf (sql, "%s AS v%u, if(v%u IS NULL, %s, NULL) AS x%u",
                            convert (arena, field, side, value), i, i,
                            as_text (arena, value, field->type[side]), i);
}

static gboolean
store_side (LapComparer *c, LapSide side, const char *rows, guint64 *n_rows, GError **error)
{
  g_autoptr (GString) sql = g_string_new (c->all.len > 0 ? "SELECT " : "SELECT 0");
  const char *table;

  lap_each (i, c->all)
    print_field (sql, c, side, i);
  g_string_append_printf (sql, " FROM (%s)", rows);
  if ((table = lap_job_store (c->job, sql->str, error)) == NULL)
    return FALSE;
  c->rows[side] = lap_printf (c->job->arena, "(SELECT rowid AS n, * FROM %s)", table);
  return lap_job_count_table (c->job, table, n_rows, error);
}

/* Reporting. */

/* The cells of @fields in the row @row, as one text. */
static const char *
show_fields (const LapComparer *c, const char *row, LapIndexes fields)
{
  LapArena *arena = c->job->arena;
  g_autoptr (GString) sql = g_string_new (fields.len == 1 ? "(" : "concat_ws(', '");

  lap_each (i, fields)
    {
      const char *value = lap_printf (arena, "%s.v%u", row, i);
      LapCellKind kind = c->shared.at[i].kind;
      const char *text =
          kind == LAP_CELL_DOUBLE
              ? lap_printf (arena, "printf('%%.15g', %s)", value)
              : as_text (arena, value,
                         lap_type (kind == LAP_CELL_BLOB ? LAP_TYPE_BLOB : LAP_TYPE_STRING));

      if (lap_shared_is_converted (&c->shared.at[i]))
        text = lap_printf (arena, "coalesce(%s.x%u, %s)", row, i, text);
      g_string_append_printf (sql, fields.len == 1 ? "%s" : ", coalesce(%s, '')", text);
    }
  return fields.len > 0 ? lap_printf (arena, "%s)", sql->str) : "NULL";
}

/* Adds the first differences from @from, which has the rows o, e or both, as @kind needs. */
static gboolean
add_examples (LapComparer *c, LapDifferenceKind kind, LapIndexes fields, const char *from,
              GError **error)
{
  LapArena *arena = c->job->arena;
  gboolean has_ours = kind != LAP_DIFFERENCE_MISSING_ROW,
           has_expected = kind != LAP_DIFFERENCE_EXTRA_ROW;
  LapRelation relation = { lap_printf (arena,
                                       "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (SELECT %s + 1, %s "
                                       "+ 1, %s, %s, %s FROM %s ORDER BY 1, 2 LIMIT %d)",
                                       has_expected ? "e.n" : "-1", has_ours ? "o.n" : "-1",
                                       show_fields (c, has_expected ? "e" : "o", c->key),
                                       has_expected ? show_fields (c, "e", fields) : "NULL",
                                       has_ours ? show_fields (c, "o", fields) : "NULL", from,
                                       N_EXAMPLES) };
  const LapRows *rows;

  while (relation.fields.len < 5)
    lap_push (arena, &relation.fields, (LapField){ "", lap_type (LAP_TYPE_V_WSTRING) });
  rows = lap_relation_rows (c->job, &relation, c->arena, error);

  for (guint row = 0; rows != NULL && row < rows->n_rows; row++)
    {
      const char **cell = &lap_rows_cell (rows, row, 0);
      const char *field = kind == LAP_DIFFERENCE_CELL ? c->shared.at[fields.at[0]].column->name
                                                      : NULL;

      lap_push (c->arena, &c->result->differences,
                (LapDifference){ kind, g_ascii_strtoull (cell[0], NULL, 10),
                                 g_ascii_strtoull (cell[1], NULL, 10), cell[2], field, cell[3],
                                 cell[4] });
    }
  return rows != NULL;
}

static const char *
join_pairs (const LapComparer *c, const char *pairs)
{
  return lap_printf (c->job->arena, "%s JOIN %s o ON o.n = ours JOIN %s e ON e.n = expected", pairs,
                     c->rows[LAP_OURS], c->rows[LAP_EXPECTED]);
}

static gboolean
report_cells (LapComparer *c, GError **error)
{
  LapArena *arena = c->job->arena;
  const char *joined = join_pairs (c, c->pairs);
  guint64 *counts = lap_new_n (arena, guint64, c->all.len);
  g_autoptr (GString) sql = g_string_new ("SELECT ");

  lap_each (i, c->all)
    g_string_append_printf (sql, "%scount_if(%s)", i > 0 ? ", " : "",
                            lap_comparer_differ (c, (LapIndexes){ &i, 1 }));
  g_string_append_printf (sql, " FROM %s", joined);
  if (!lap_job_numbers (c->job, sql->str, counts, c->all.len, error))
    return FALSE;

  lap_each (i, c->all)
    {
      LapIndexes field = { &i, 1 };

      if (counts[i] == 0)
        continue;
      lap_push (c->arena, &c->result->changed, (LapChanged){ c->shared.at[i].column, counts[i] });
      if (c->result->changed.len <= MAX_FIELDS_WITH_EXAMPLES
          && !add_examples (
              c, LAP_DIFFERENCE_CELL, field,
              lap_printf (arena, "%s WHERE %s", joined, lap_comparer_differ (c, field)), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
report_unpaired (LapComparer *c, GError **error)
{
  LapArena *arena = c->job->arena;

  c->result->n_missing = c->n_unpaired[LAP_EXPECTED];
  c->result->n_extra = c->n_unpaired[LAP_OURS];
  return (c->result->n_missing == 0
          || add_examples (c, LAP_DIFFERENCE_MISSING_ROW, c->all,
                           lap_printf (arena, "%s e", c->unpaired[LAP_EXPECTED]), error))
         && (c->result->n_extra == 0
             || add_examples (c, LAP_DIFFERENCE_EXTRA_ROW, c->all,
                              lap_printf (arena, "%s o", c->unpaired[LAP_OURS]), error));
}

/* Among rows that are all there and all right, those at whose place the sort's fields differ. */
static const char *
against_the_sort (LapComparer *c)
{
  LapIndexes fields = { 0 };

  lap_each (column, c->request->sorted_by)
    if (!find_shared (c, column->name, &fields))
      break;
  if (fields.len == 0)
    return NULL;
  return lap_printf (
      c->job->arena,
      "(SELECT p.* FROM %s p JOIN %s o ON o.n = ours JOIN %s e ON e.n = ours WHERE %s)", c->pairs,
      c->rows[LAP_OURS], c->rows[LAP_EXPECTED], lap_comparer_differ (c, fields));
}

static gboolean
report_order (LapComparer *c, GError **error)
{
  LapComparison *result = c->result;
  gboolean is_otherwise_equal = result->n_missing + result->n_extra + result->changed.len == 0;
  guint before = result->differences.len;
  const char *moved;

  /* A missing row shifts those after it, but leaves them rising on both sides. */
  if (is_otherwise_equal)
    moved = c->request->is_ordered ? lap_printf (
                c->job->arena, "(FROM %s ORDER BY expected LIMIT %d)", c->pairs, N_EXAMPLES)
                                   : against_the_sort (c);
  else if (c->request->is_ordered)
    moved = lap_printf (
        c->job->arena,
        "(FROM %s WHERE is_sure QUALIFY expected < lag(expected) OVER (ORDER BY ours))", c->pairs);
  else
    moved = NULL;

  if (moved != NULL
      && !add_examples (c, LAP_DIFFERENCE_ORDER, c->all, join_pairs (c, moved), error))
    return FALSE;
  result->order_is_wrong = result->differences.len > before;
  result->rows_moved = result->order_is_wrong || is_otherwise_equal;
  return TRUE;
}

static gboolean
compare_rows (LapComparer *c, GError **error)
{
  if (!lap_comparer_pair (c, error))
    return FALSE;
  lap_each (i, c->key)
    lap_push (c->arena, &c->result->key, c->shared.at[i].column->name);
  return (c->pairs == NULL || report_cells (c, error)) && report_unpaired (c, error)
         && (c->pairs == NULL || report_order (c, error));
}

gboolean
lap_job_compare (LapJob *job, const LapCompareRequest *request, LapArena *arena,
                 LapComparison *comparison, GError **error)
{
  LapComparer c = { job, request, arena, comparison };
  LapQuery *query = lap_query_new (job, request->gem, NULL, error);
  const LapRelation *ours;

  *comparison = (LapComparison){ 0 };
  if (query == NULL)
    return FALSE;

  align_fields (&c);
  lap_each (name, request->key)
    if (!find_shared (&c, name, &c.key))
      return lap_fail (error, LAP_ERROR_FIELD, _ ("The key “%s” is not a column of both tables"),
                       name);

  ours = lap_query_relation (query, LAP_NO_LIMIT, error);
  return ours != NULL && store_side (&c, LAP_OURS, ours->sql, &comparison->n_ours, error)
         && store_side (&c, LAP_EXPECTED, lap_source_sql (job, request->expected),
                        &comparison->n_expected, error)
         && (c.shared.len == 0 || compare_rows (&c, error));
}

gboolean
lap_comparison_differs (const LapComparison *comparison)
{
  lap_each (field, comparison->retyped)
    if (field.matters)
      return TRUE;
  return comparison->missing_fields.len > 0 || comparison->extra_fields.len > 0
         || comparison->n_missing > 0 || comparison->n_extra > 0 || comparison->changed.len > 0
         || comparison->order_is_wrong;
}
