/* What Prophecy and dbt call things on each target. */
#pragma once

#include "sql/lap-sql.h"

typedef struct
{
  const char *target;
  const char *provider;        /* in metainfo.json */
  const char *schema_provider; /* in a list of columns */
  const char *union_component;
  const char *types[LAP_N_KINDS];
  const char *seed_type;
  gboolean has_volumes;
  gboolean maps_columns; /* a table needs Delta's column mapping for names with spaces */

  const char *profile;       /* the adapter's lines of profiles.yml */
  const char *staged_folder; /* where the Parquet files lie, until the user says otherwise */

  /* Loads the Parquet file $file into $table, whose $columns have these $casts. */
  const char *load;
} LapWarehouse;

const LapWarehouse *lap_warehouse (const LapTarget *target);
