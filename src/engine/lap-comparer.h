/* What the three steps of a comparison share: aligning fields, pairing rows, and reporting. */
#pragma once

#include "engine/lap-compare.h"
#include "engine/lap-cursor.h"

typedef enum
{
  LAP_OURS,
  LAP_EXPECTED,
  LAP_N_SIDES
} LapSide;

/* A field that both tables have. For the one numbered i, each side has a column v<i> of one type
 * for both, and, if converted, x<i> with the text of a value that is not of that type. */
typedef struct
{
  const LapColumn *column;
  guint index[LAP_N_SIDES];
  LapType type[LAP_N_SIDES];
  LapCellKind kind; /* of v<i> */
  double tolerance;
} LapShared;

static inline gboolean
lap_shared_is_converted (const LapShared *field)
{
  return lap_cell_kind (field->type[LAP_OURS]) != lap_cell_kind (field->type[LAP_EXPECTED]);
}

typedef LAP_VECTOR (guint) LapIndexes;

typedef struct
{
  LapJob *job;
  const LapCompareRequest *request;
  LapArena *arena; /* the result's */
  LapComparison *result;
  LAP_VECTOR (LapShared) shared;
  LapIndexes all, key; /* among @shared */

  /* Tables or subqueries, whose column n numbers the rows from 0. */
  const char *rows[LAP_N_SIDES];
  const char *unpaired[LAP_N_SIDES];
  guint64 n_unpaired[LAP_N_SIDES];

  /* Columns ours, expected and is_sure, for rows that are not equal at the same place. Or NULL. */
  const char *pairs;
} LapComparer;

/* SQL that is true where the rows o and e differ in one of @fields. */
const char *lap_comparer_differ (const LapComparer *c, LapIndexes fields);

/* Fills in the pairs, what stays unpaired, and the key unless it is given. */
gboolean lap_comparer_pair (LapComparer *c, GError **error);
