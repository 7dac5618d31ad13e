#include "tables/lap-batch.h"

static const gsize cell_sizes[] = {
  [LAP_CELL_BOOL] = sizeof (guint8),        [LAP_CELL_INTEGER] = sizeof (gint64),
  [LAP_CELL_DECIMAL] = sizeof (LapDecimal), [LAP_CELL_DOUBLE] = sizeof (double),
  [LAP_CELL_DATE] = sizeof (gint32),        [LAP_CELL_TIMESTAMP] = sizeof (gint64),
  [LAP_CELL_TEXT] = sizeof (LapSpan),       [LAP_CELL_BLOB] = sizeof (LapSpan),
};

LapCellKind
lap_cell_kind (LapType type)
{
  if (lap_type_is_integer (type))
    return LAP_CELL_INTEGER;
  if (lap_type_is_binary (type))
    return LAP_CELL_BLOB;

  switch (type.kind)
    {
    case LAP_TYPE_BOOL: return LAP_CELL_BOOL;
    case LAP_TYPE_FIXED_DECIMAL: return LAP_CELL_DECIMAL;
    case LAP_TYPE_FLOAT:
    case LAP_TYPE_DOUBLE: return LAP_CELL_DOUBLE;
    case LAP_TYPE_DATE: return LAP_CELL_DATE;
    case LAP_TYPE_DATETIME: return LAP_CELL_TIMESTAMP;
    default: return LAP_CELL_TEXT;
    }
}

gsize
lap_cell_size (LapCellKind kind)
{
  return cell_sizes[kind];
}

LapBatch *
lap_batch_new (LapArena *arena, LapFields fields, guint capacity)
{
  LapBatch *batch = lap_new (arena, LapBatch);

  batch->n_columns = fields.len;
  batch->columns = lap_new_n (arena, LapCells, fields.len);
  for (guint i = 0; i < fields.len; i++)
    {
      LapCells *cells = &batch->columns[i];

      cells->kind = lap_cell_kind (fields.at[i].type);
      cells->nulls = lap_new_n (arena, guint8, capacity);

      /* Not from the arena, since a decimal needs the alignment that malloc() gives. */
      cells->values =
          lap_arena_adopt (arena, g_malloc0_n (MAX (capacity, 2), cell_sizes[cells->kind]), g_free);
    }
  return batch;
}
