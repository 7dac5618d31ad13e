/* Typed rows, a few at a time, laid out column by column as a database engine holds them. */
#pragma once

#include "base/lap-type.h"

#define LAP_BATCH_ROWS 2048u

typedef enum
{
  LAP_CELL_BOOL,
  LAP_CELL_INTEGER,
  LAP_CELL_DECIMAL,
  LAP_CELL_DOUBLE,
  LAP_CELL_DATE,
  LAP_CELL_TIMESTAMP,
  LAP_CELL_TEXT, /* also a Time, as "hh:mm:ss" */
  LAP_CELL_BLOB,
} LapCellKind;

/* The number times ten to the scale that lap_type_decimal() gives, and within its precision. */
__extension__ typedef __int128 LapDecimal;

/* Not terminated. Text is valid UTF-8. */
typedef struct
{
  const char *data;
  gsize length;
} LapSpan;

typedef struct
{
  LapCellKind kind;
  guint8 *nulls; /* 1 for a row whose value is null, and then undefined */
  union
  {
    gpointer values;
    guint8 *bools;
    gint64 *integers;
    LapDecimal *decimals;
    double *doubles;
    gint32 *days;   /* since 1970 */
    gint64 *micros; /* since 1970 */
    LapSpan *spans; /* text and blobs */
  };
} LapCells;

typedef struct
{
  guint n_rows; /* at most LAP_BATCH_ROWS */
  guint n_columns;
  LapCells *columns;
} LapBatch;

LapCellKind lap_cell_kind (LapType type);

/* The bytes of one value. */
gsize lap_cell_size (LapCellKind kind);

/* An empty batch with room for @capacity rows of @fields. */
LapBatch *lap_batch_new (LapArena *arena, LapFields fields, guint capacity);
