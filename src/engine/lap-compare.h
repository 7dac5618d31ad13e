/* How a gem's rows differ from a table of the rows that Alteryx gave. */
#pragma once

#include "engine/lap-engine.h"
#include "gems/lap-gem.h"

#define LAP_DEFAULT_TOLERANCE 1e-9

typedef struct
{
  const LapGem *gem;
  const LapSource *expected; /* a file that has been described */
  LapStrings key;            /* fields that pair the rows; none has a key found */
  double tolerance;          /* for Float and Double, as a share of the larger value */

  /* The order that the workflow promises: all of it, or else only that of these fields. */
  gboolean is_ordered;
  LapColumns sorted_by;
} LapCompareRequest;

typedef enum
{
  LAP_DIFFERENCE_CELL,
  LAP_DIFFERENCE_MISSING_ROW, /* expected, and not among ours */
  LAP_DIFFERENCE_EXTRA_ROW,
  LAP_DIFFERENCE_ORDER,
} LapDifferenceKind;

typedef struct
{
  LapDifferenceKind kind;
  guint64 expected_row, our_row; /* from 1; 0 for none */
  const char *key;               /* the row's, or NULL */
  const char *field;             /* of a cell */
  const char *expected, *ours;   /* a cell, where NULL is null, or a whole row */
} LapDifference;

typedef struct
{
  const LapColumn *column;
  LapType expected;
  gboolean matters; /* the values are of another kind, such as text for numbers */
} LapRetyped;

typedef struct
{
  const LapColumn *column;
  guint64 n_cells;
} LapChanged;

typedef struct
{
  LapStrings missing_fields, extra_fields;
  gboolean fields_moved;
  LAP_VECTOR (LapRetyped) retyped;

  guint64 n_expected, n_ours;
  guint64 n_missing, n_extra;
  LapStrings key; /* that paired rows which differ */
  LAP_VECTOR (LapChanged) changed;
  gboolean rows_moved;
  gboolean order_is_wrong; /* they moved against an order that is promised */

  LAP_VECTOR (LapDifference) differences; /* the first of each kind, and of each field */
} LapComparison;

/* The result lives in @arena. */
gboolean lap_job_compare (LapJob *job, const LapCompareRequest *request, LapArena *arena,
                          LapComparison *comparison, GError **error);

gboolean lap_comparison_differs (const LapComparison *comparison);
