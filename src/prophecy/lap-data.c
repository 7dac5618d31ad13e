/* How rows reach the warehouse: seeds, the columns of file sources, and staged tables. */
#include "prophecy/lap-render.h"

#include "prophecy/lap-quote.h"

static const char *
seed_path (LapArena *arena, const LapGem *gem)
{
  return lap_printf (arena, "seeds/%s.csv", gem->source->name);
}

LapDataFiles
lap_project_data_files (LapArena *arena, const LapPlan *plan)
{
  LapDataFiles files = { 0 };

  lap_each (gem, plan->gems)
    if (lap_gem_is_seed (gem))
      lap_push (arena, &files,
                (LapDataFile){
                    seed_path (arena, gem),
                    gem->source->kind == LAP_SOURCE_ROWS ? NULL : gem->source->reference,
                    gem->seed->n_rows,
                });
  return files;
}

static GString *
print_seed (const LapPlan *plan, const LapGem *gem)
{
  const LapRows *rows = gem->seed;
  guint width = rows->fields.len;
  GString *csv = g_string_new (NULL);

  for (guint i = 0; i < width; i++)
    {
      lap_quote_cell (csv, lap_plan_name (plan, gem->items.at[i].column));
      g_string_append_c (csv, i + 1 < width ? ',' : '\n');
    }
  for (guint row = 0; row < rows->n_rows; row++)
    for (guint i = 0; i < width; i++)
      {
        lap_quote_cell (csv, lap_rows_cell (rows, row, i));
        g_string_append_c (csv, i + 1 < width ? ',' : '\n');
      }
  return csv;
}

/* Left to itself dbt guesses types, and 007 becomes 7. */
static JsonNode *
seed_settings (const LapRender *render, const LapGem *gem)
{
  JsonNode *types = lap_empty_object ();

  lap_each (item, gem->items)
    lap_json_set (types, lap_plan_name (render->plan, item.column),
                  lap_string (render->warehouse->seed_type));
  return lap_object ({ "name", lap_string (gem->source->name) },
                     { "config", lap_object ({ "quote_columns", lap_boolean (TRUE) },
                                             { "column_types", types }) });
}

static void
append_schema (GString *sql, const LapTarget *target, LapTableName table)
{
  if (table.catalog != NULL)
    {
      lap_sql_identifier (sql, target, table.catalog);
      g_string_append_c (sql, '.');
    }
  lap_sql_identifier (sql, target, table.schema);
}

static void
append_load (GString *sql, const LapRender *render, const LapGem *gem)
{
  const LapPlan *plan = render->plan;
  g_autoptr (GString) statement = g_string_new (render->warehouse->load);
  g_autoptr (GString) table = g_string_new (NULL);
  g_autoptr (GString) columns = g_string_new (NULL);
  g_autoptr (GString) casts = g_string_new (NULL);

  lap_each (item, gem->items)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autoptr (GString) type = g_string_new (NULL);
      const char *separator = columns->len > 0 ? ",\n" : "";

      lap_sql_column (name, plan, item.column);
      lap_sql_type (type, plan->target, item.column->shape);
      g_string_append_printf (columns, "%s  %s %s", separator, name->str, type->str);
      g_string_append_printf (casts, "%s  CAST(%s AS %s) AS %s", separator, name->str, type->str,
                              name->str);
    }

  append_schema (table, plan->target, lap_gem_table (gem));
  g_string_append_printf (sql, "\nCREATE SCHEMA IF NOT EXISTS %s;\n", table->str);
  lap_sql_identifier (g_string_append_c (table, '.'), plan->target, lap_gem_table (gem).name);

  g_string_replace (statement, "$file",
                    lap_printf (render->arena, "%s%s.parquet", render->warehouse->staged_folder,
                                gem->source->name),
                    1);
  g_string_replace (statement, "$columns", columns->str, 1);
  g_string_replace (statement, "$casts", casts->str, 1);
  g_string_replace (statement, "$table", table->str, 1);
  g_string_append (sql, statement->str);
}

void
lap_render_data (LapRender *render)
{
  LapArena *arena = render->arena;
  const LapPlan *plan = render->plan;
  g_autoptr (JsonNode) seeds = lap_empty_array ();
  g_autoptr (GString) loads = g_string_new (NULL);

  lap_each (gem, plan->gems)
    if (lap_gem_is_seed (gem))
      {
        lap_files_add (arena, &render->files, seed_path (arena, gem), print_seed (plan, gem));
        lap_json_add (seeds, seed_settings (render, gem));
      }
    else if (gem->kind == LAP_GEM_SOURCE && gem->storage == LAP_STORAGE_STAGED)
      append_load (loads, render, gem);
    else if (gem->kind == LAP_GEM_SOURCE && gem->storage == LAP_STORAGE_FILE)
      lap_files_add (arena, &render->files,
                     lap_printf (arena, "external_sources/%s/%s.yml", plan->name, gem->label),
                     lap_yaml_print (lap_gem_schema (render, gem)));

  if (json_array_get_length (json_node_get_array (seeds)) > 0)
    lap_files_add (arena, &render->files, lap_printf (arena, "seeds/%s.yml", plan->name),
                   lap_yaml_print (lap_object ({ "version", lap_number (2) },
                                               { "seeds", json_node_ref (seeds) })));
  if (loads->len > 0)
    lap_files_add (arena, &render->files, lap_printf (arena, "load/%s.sql", plan->name),
                   g_string_prepend (g_steal_pointer (&loads),
                                     "-- Loads the files that \"lapidary-cli stage\" writes. "
                                     "Set their folder before you run it.\n"));
}
