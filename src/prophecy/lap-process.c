/* The properties of each kind of gem, from which Prophecy prints the SQL that lap_sql_gem() does.
 */
#include "prophecy/lap-render.h"

#include "prophecy/lap-quote.h"

/* The connection that the user has to point at their files. */
#define CONNECTION "files"
#define PLACEHOLDER "CHANGE_ME"

static GString *
scratch (const LapRender *render)
{
  return g_string_truncate (render->scratch, 0);
}

static JsonNode *
sql_node (const char *sql)
{
  return lap_object ({ "expression", lap_string (sql) });
}

static JsonNode *
expr_node (const LapRender *render, const LapGem *gem, const LapExpr *expr)
{
  lap_sql_expr (scratch (render), render->plan, gem, expr);
  return sql_node (render->scratch->str);
}

/* The SQL just printed, as the next of @rows. The editor tells rows apart by their ids. */
static JsonNode *
row_node (const LapRender *render, const char *list, JsonNode *rows)
{
  guint number = json_array_get_length (json_node_get_array (rows)) + 1;

  return lap_object ({ "expression", sql_node (render->scratch->str) },
                     { "_row_id", lap_string (lap_printf (render->arena, "%s %u", list, number)) });
}

/* Takes over @value. A gem's columns have distinct names, so a name serves as the row's id. */
static JsonNode *
column_node (const LapRender *render, JsonNode *value, const LapColumn *column)
{
  lap_sql_column (scratch (render), render->plan, column);
  return lap_object ({ "expression", value }, { "alias", lap_string (render->scratch->str) },
                     { "_row_id", lap_string (lap_plan_name (render->plan, column)) });
}

static JsonNode *
item_node (const LapRender *render, const LapGem *gem, LapItem item)
{
  /* Most columns pass through many gems, which can all hold one node. */
  gboolean is_passing = item.value == NULL && gem->kind == LAP_GEM_REFORMAT;
  const char *name = lap_plan_name (render->plan, item.column);
  JsonNode *node = is_passing ? g_hash_table_lookup (render->shared_nodes, name) : NULL;

  if (node != NULL)
    return json_node_ref (node);

  lap_sql_item (scratch (render), render->plan, gem, item);
  node = column_node (render, sql_node (render->scratch->str), item.column);
  if (is_passing)
    g_hash_table_insert (render->shared_nodes, (gpointer) name, json_node_ref (node));
  return node;
}

static JsonNode *
select_list (const LapRender *render, const LapGem *gem)
{
  JsonNode *columns = lap_empty_array ();

  if (gem->n_starred > 0)
    lap_json_add (
        columns, lap_object ({ "expression", sql_node (gem->kind == LAP_GEM_JOIN ? "in0.*" : "*") },
                             { "alias", lap_nothing () }, { "_row_id", lap_string ("*") }));
  for (guint i = gem->n_starred; i < gem->items.len; i++)
    lap_json_add (columns, item_node (render, gem, gem->items.at[i]));
  return columns;
}

static JsonNode *
join_properties (const LapRender *render, const LapGem *gem)
{
  static const char *const types[] = {
    [LAP_JOIN_INNER] = "inner",
    [LAP_JOIN_LEFT] = "left",
    [LAP_JOIN_RIGHT] = "right",
    [LAP_JOIN_FULL] = "full",
  };
  JsonNode *condition = lap_object ({ "alias", lap_string ("in1") },
                                    { "joinType", lap_string (types[gem->join]) },
                                    { "expression", expr_node (render, gem, gem->expr) });

  return lap_object (
      { "headAlias", lap_string ("in0") }, { "activeTab", lap_string ("conditions") },
      { "columnsSelector", lap_empty_array () }, { "allowSelection", lap_boolean (FALSE) },
      { "conditions", lap_array (condition) }, { "expressions", select_list (render, gem) });
}

static JsonNode *
aggregate_properties (const LapRender *render, const LapGem *gem)
{
  JsonNode *groups = lap_empty_array ();

  lap_each (column, gem->groups)
    {
      lap_sql_group (scratch (render), render->plan, gem, column);
      lap_json_add (groups, row_node (render, "group", groups));
    }
  return lap_object ({ "activeTab", lap_string ("aggregate") },
                     { "allowSelection", lap_boolean (TRUE) },
                     { "columnsSelector", lap_empty_array () }, { "condition", sql_node ("") },
                     { "groupBy", groups }, { "aggregate", select_list (render, gem) });
}

/* Null is the smallest value, which not every warehouse assumes. */
static JsonNode *
order_node (JsonNode *key, gboolean descending, gboolean nullable)
{
  const char *nulls = descending ? "nulls last" : "nulls first";

  return lap_object ({ "expression", key },
                     { "sortType", lap_string (descending ? "desc" : "asc") },
                     { "nullsType", lap_string (nullable ? nulls : "") });
}

/* All of a window gem's new columns have one window. */
static JsonNode *
window_properties (const LapRender *render, const LapGem *gem)
{
  const LapExpr *over = gem->items.at[gem->n_starred].value;
  JsonNode *partition = lap_empty_array ();
  JsonNode *orders = lap_empty_array ();
  JsonNode *columns = lap_empty_array ();

  for (guint i = 1; i <= over->n_partition; i++)
    {
      lap_sql_partition (scratch (render), render->plan, gem, over->args.at[i]);
      lap_json_add (partition, row_node (render, "partition", partition));
    }
  for (guint i = over->n_partition + 1; i < over->args.len; i++)
    {
      const LapExpr *key = over->args.at[i]->args.at[0];

      lap_sql_expr (scratch (render), render->plan, gem, key);
      lap_json_add (orders,
                    order_node (row_node (render, "order", orders),
                                over->args.at[i]->op == LAP_OP_DESCENDING, key->shape.nullable));
    }
  for (guint i = gem->n_starred; i < gem->items.len; i++)
    {
      LapItem item = gem->items.at[i];

      lap_json_add (columns, column_node (render, expr_node (render, gem, item.value->args.at[0]),
                                          item.column));
    }
  return lap_object (
      { "activeTab", lap_string ("partitionTab") }, { "columnsSelector", lap_empty_array () },
      { "partitionExpressions", partition }, { "ordersBy", orders }, { "expressions", columns });
}

static JsonNode *
order_by_properties (const LapRender *render, const LapGem *gem)
{
  JsonNode *orders = lap_empty_array ();

  lap_each (key, gem->keys)
    {
      lap_sql_column (scratch (render), render->plan, key.column);
      lap_json_add (orders, order_node (sql_node (render->scratch->str), key.descending,
                                        key.column->shape.nullable));
    }
  return lap_object ({ "columnsSelector", lap_empty_array () }, { "orders", orders });
}

static JsonNode *
union_properties (const LapRender *render, const LapGem *gem)
{
  JsonNode *aliases = lap_empty_array ();

  for (guint i = 0; i < gem->inputs.len; i++)
    lap_json_add (aliases, lap_string (lap_printf (render->arena, "in%u", i)));
  return lap_object ({ "operationType", lap_string ("union") },
                     { "preserveDuplicates", lap_boolean (TRUE) },
                     { "useMinus", lap_boolean (FALSE) }, { "inputAliases", aliases });
}

JsonNode *
lap_statement_properties (const char *port, const char *sql)
{
  JsonNode *tab = lap_object ({ "path", lap_string (port) }, { "id", lap_string (port) },
                              { "language", lap_string ("sql") }, { "content", lap_string (sql) });

  return lap_object ({ "fileTabs", lap_array (tab) });
}

static JsonNode *
todo_properties (const LapRender *render, const LapGem *gem)
{
  JsonNode *inputs = lap_empty_array ();

  lap_each (input, gem->inputs)
    lap_json_add (inputs, lap_string (input->label));

  /* Prophecy pastes diag_message into Jinja, and from there into SQL, as it is. */
  return lap_object (
      { "relation_name", inputs },
      { "diag_message", lap_string (lap_quote_harmless (render->arena, gem->reason)) },
      { "error_string", lap_string (gem->reason) },
      { "code_string", lap_string (gem->settings ? gem->settings : "") });
}

static JsonNode *
dataset_properties (const LapRender *render, const LapGem *gem)
{
  LapTableName table = lap_gem_table (gem);
  gboolean is_seed = lap_gem_is_seed (gem);
  JsonNode *place = lap_object (
      { "name", lap_string (is_seed ? gem->source->name : table.name) },
      { "sourceType", lap_string (is_seed ? "Seed" : "Table") },
      { "sourceName", is_seed ? NULL : lap_string (lap_source_name (render->arena, table)) },
      { "alias", lap_string ("") });

  return lap_object ({ "table", place },
                     { "writeOptions", lap_object ({ "writeMode", lap_string ("overwrite") }) });
}

JsonNode *
lap_gem_schema (LapRender *render, const LapGem *gem)
{
  JsonNode *fields = lap_empty_array ();

  lap_each (item, gem->items)
    {
      const char *type = render->warehouse->types[item.column->shape.kind];

      lap_json_add (fields,
                    lap_object ({ "name", lap_string (lap_plan_name (render->plan, item.column)) },
                                { "dataType", lap_object ({ "type", lap_string (type) }) }));
    }
  return lap_object ({ "entityType", lap_string ("") },
                     { "providerType", lap_string (render->warehouse->schema_provider) },
                     { "fields", fields });
}

static gboolean
reads_volume (const LapRender *render, const LapGem *gem)
{
  return gem->kind == LAP_GEM_SOURCE && render->warehouse->has_volumes;
}

const char *
lap_file_gem_kind (const LapRender *render, const LapGem *gem)
{
  if (gem->kind == LAP_GEM_TARGET)
    return "SFTPTarget";
  return reads_volume (render, gem) ? "DatabricksVolumeSource" : "SFTPSource";
}

static JsonNode *
connector_node (gboolean is_volume)
{
  JsonNode *settings = lap_object ({ "id", lap_string (CONNECTION) });

  if (!is_volume)
    {
      JsonNode *secret =
          lap_object ({ "name", lap_string (PLACEHOLDER) }, { "value", lap_string (PLACEHOLDER) });

      lap_json_set (settings, "authMethod", lap_string ("password"));
      lap_json_set (settings, "host", lap_string ("sftp.example.invalid"));
      lap_json_set (settings, "port", lap_number (22));
      lap_json_set (settings, "username", lap_string (PLACEHOLDER));
      lap_json_set (settings, "password",
                    lap_object ({ "kind", lap_string ("prophecy") },
                                { "subKind", lap_string ("text") },
                                { "type", lap_string ("secret") }, { "properties", secret }));
    }
  return lap_object ({ "kind", lap_string (is_volume ? "databricks" : "sftp") },
                     { "id", lap_string (CONNECTION) }, { "type", lap_string ("connector") },
                     { "properties", settings });
}

/* What a source and a sink both say of their file. */
typedef struct
{
  const char *location;
  LapFormat format;
  gboolean has_header;
  const char *separator;
  const char *encoding;
  const char *sheet;
} FileSettings;

#define FILE_SETTINGS(end)                                                              \
  ((FileSettings){ (end)->location, (end)->format, (end)->has_header, (end)->separator, \
                   (end)->encoding, (end)->sheet })

static JsonNode *
file_properties (LapRender *render, const LapGem *gem)
{
  gboolean is_source = gem->kind == LAP_GEM_SOURCE;
  FileSettings file = is_source ? FILE_SETTINGS (gem->source) : FILE_SETTINGS (gem->sink);
  gboolean is_text = file.format == LAP_FORMAT_DELIMITED;
  JsonNode *options = lap_object ({ "header", lap_boolean (file.has_header) });

  if (is_text)
    {
      lap_json_set (options, "separator", lap_string (file.separator ? file.separator : ","));
      lap_json_set (options, "nullValue", lap_string (""));
      lap_json_set (options, "encoding", lap_string (file.encoding ? file.encoding : "UTF-8"));
    }
  else
    lap_json_set (options, "sheetName", lap_string (file.sheet));
  lap_json_set (options, "schema", is_source ? lap_gem_schema (render, gem) : NULL);

  return lap_object (
      { "connector", connector_node (reads_volume (render, gem)) },
      { "properties", lap_object ({ "filePath", lap_string (file.location) }) },
      { "format", lap_object ({ "kind", lap_string (is_text ? "csv" : "xlsx") },
                              { "category", lap_string ("file") }, { "properties", options }) },
      { "compression", is_source ? NULL : lap_object ({ "kind", lap_string ("uncompressed") }) });
}

JsonNode *
lap_gem_properties (LapRender *render, const LapGem *gem)
{
  switch (gem->is_statement ? LAP_GEM_QUERY : gem->kind)
    {
    case LAP_GEM_SOURCE:
    case LAP_GEM_TARGET:
      return lap_gem_is_file (gem) ? file_properties (render, gem)
                                   : dataset_properties (render, gem);
    case LAP_GEM_REFORMAT:
      return lap_object ({ "columnsSelector", lap_empty_array () },
                         { "expressions", select_list (render, gem) });
    case LAP_GEM_FILTER:
      return lap_object ({ "columnsSelector", lap_empty_array () },
                         { "condition", expr_node (render, gem, gem->expr) });
    case LAP_GEM_JOIN: return join_properties (render, gem);
    case LAP_GEM_AGGREGATE: return aggregate_properties (render, gem);
    case LAP_GEM_WINDOW: return window_properties (render, gem);
    case LAP_GEM_ORDER_BY: return order_by_properties (render, gem);
    case LAP_GEM_UNION: return union_properties (render, gem);
    case LAP_GEM_TODO: return todo_properties (render, gem);
    default:
      lap_sql_gem (scratch (render), render->plan, gem);
      return lap_statement_properties ("out0", render->scratch->str);
    }
}

const char *
lap_parameter_sql (LapArena *arena, const LapPlan *plan, const LapExpr *parameter)
{
  GString *sql = g_string_new (NULL);

  lap_sql_expr (sql, plan, NULL, parameter->args.at[0]);
  return lap_arena_adopt (arena, g_string_free (sql, FALSE), g_free);
}

const char *
lap_parameter_type (const LapExpr *parameter)
{
  LapKind kind = lap_expr_is_null (parameter->args.at[0]) ? LAP_KIND_NULL : parameter->shape.kind;

  /* A real's SQL is not a bare number on every target. */
  return kind == LAP_KIND_TEXT ? "string" : kind == LAP_KIND_INT ? "int" : "sql_expression";
}
