/* Shared by the files that build gems. */
#pragma once

#include "gems/lap-expr-private.h"
#include "gems/lap-gem.h"

const LapColumn *lap_column_new (const LapBuilder *b, const char *name, LapType type,
                                 LapShape shape, gboolean is_helper);
const LapColumn *lap_column_new_helper (const LapBuilder *b, const char *name, LapShape shape);
LapShape lap_shape_of_position (void);
LapItems lap_items_of_input (LapArena *arena, const LapGem *input);
LapGem *lap_gem_new (const LapBuilder *b, LapGemKind kind, LapGems inputs, LapItems items);

/* A gem that has the rows of its first input, in their order. */
LapGem *lap_gem_new_row_for_row (const LapBuilder *b, LapGemKind kind, LapGems inputs,
                                 LapItems items);

LapGem *lap_gem_new_passing (const LapBuilder *b, LapGemKind kind, LapGems inputs);

/* Makes @id, a new helper, the whole order of @gem. */
void lap_gem_add_row_id (const LapBuilder *b, LapGem *gem, const LapExpr *id);

const LapExpr *lap_number_by (LapArena *arena, LapExprs order);
LapItems lap_items_of_fields (const LapBuilder *b, LapFields fields);

static inline guint32
lap_rows_bounded (guint64 rows)
{
  return MIN (rows, LAP_ROWS_UNBOUNDED);
}
