/* Where rows come from and where they go, as a workflow's settings say. */
#pragma once

#include "base/lap-type.h"

typedef enum
{
  LAP_FORMAT_DELIMITED,
  LAP_FORMAT_YXDB,
  LAP_FORMAT_XLSX,
  LAP_FORMAT_XLS,
  LAP_FORMAT_FIXED_WIDTH,
  LAP_FORMAT_JSON,
  LAP_FORMAT_OTHER,
} LapFormat;

typedef enum
{
  LAP_SOURCE_ROWS,  /* rows that the workflow itself holds */
  LAP_SOURCE_FILE,  /* a data file */
  LAP_SOURCE_TABLE, /* a database's table */
} LapSourceKind;

/* A table in the warehouse. Without a schema it lies in the project's migration schema. */
typedef struct
{
  const char *catalog;
  const char *schema;
  const char *name;
} LapTableName;

typedef struct
{
  LapSourceKind kind;
  const char *name; /* short and plain, for a seed or a staged table */
  LapFields fields;

  const LapRows *rows; /* LAP_SOURCE_ROWS */
  LapTableName table;  /* LAP_SOURCE_TABLE */

  const char *reference; /* the path as the workflow writes it */
  const char *path;      /* the file on this machine, or NULL when it was not found */
  const char *location;  /* the file as the warehouse reaches it */
  LapFormat format;
  gboolean has_header;
  const char *separator;
  const char *encoding;
  const char *sheet;
} LapSource;

typedef enum
{
  LAP_SINK_TABLE,
  LAP_SINK_FILE,
} LapSinkKind;

typedef struct
{
  LapSinkKind kind;
  LapTableName table;
  gboolean keeps_order; /* the rows go with their prophecy_row_id, as the last column */

  const char *reference;
  const char *location;
  LapFormat format;
  gboolean has_header;
  const char *separator;
  const char *encoding;
  const char *sheet;
} LapSink;
