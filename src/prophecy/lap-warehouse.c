#include "prophecy/lap-warehouse.h"

#define TYPES(integer, decimal, real)                                                          \
  {                                                                                            \
    [LAP_KIND_NULL] = "String", [LAP_KIND_BOOL] = "Boolean", [LAP_KIND_INT] = (integer),       \
    [LAP_KIND_DECIMAL] = (decimal), [LAP_KIND_REAL] = (real), [LAP_KIND_DATE] = "Date",        \
    [LAP_KIND_DATETIME] = "Timestamp", [LAP_KIND_TEXT] = "String", [LAP_KIND_BLOB] = "Binary", \
    [LAP_KIND_LIST] = "Array", [LAP_KIND_STRUCT] = "Struct",                                   \
  }

static const LapWarehouse warehouses[] = {
  {
      .target = "databricks",
      .provider = "databricks",
      .schema_provider = "Databricks",
      .union_component = "Union",
      .types = TYPES ("Bigint", "Decimal", "Double"),
      .seed_type = "string",
      .has_volumes = TRUE,
      .maps_columns = TRUE,
      .profile = "      type: databricks\n"
                 "      host: CHANGE_ME\n"
                 "      http_path: CHANGE_ME\n"
                 "      auth_type: oauth\n"
                 "      catalog: CHANGE_ME\n",
      .staged_folder = "/Volumes/CHANGE_ME/",
      .load = "CREATE OR REPLACE TABLE $table AS\nSELECT\n$casts\nFROM parquet.`$file`;\n",
  },
  {
      .target = "bigquery",
      .provider = "bigquery",
      .schema_provider = "BigQuery",
      .types = TYPES ("Integer", "Numeric", "Float"),
      .seed_type = "string",
      .profile = "      type: bigquery\n"
                 "      method: oauth\n"
                 "      project: CHANGE_ME\n",
      .staged_folder = "gs://CHANGE_ME/",
      .load = "LOAD DATA OVERWRITE $table (\n$columns\n)\n"
              "FROM FILES (format = 'PARQUET', uris = ['$file']);\n",
  },
  {
      .target = "duckdb",
      .provider = "ProphecyManaged",
      .schema_provider = "ProphecyManaged",
      .union_component = "SFUnion",
      .types = TYPES ("Bigint", "Decimal", "Double"),
      .seed_type = "varchar",
      .profile = "      type: duckdb\n"
                 "      path: warehouse.duckdb\n",
      .staged_folder = "staged/",
      .load = "CREATE OR REPLACE TABLE $table AS\nSELECT\n$casts\nFROM read_parquet('$file');\n",
  },
};

const LapWarehouse *
lap_warehouse (const LapTarget *target)
{
  for (guint i = 0; i < G_N_ELEMENTS (warehouses); i++)
    if (g_str_equal (warehouses[i].target, target->name))
      return &warehouses[i];
  g_assert_not_reached ();
}
