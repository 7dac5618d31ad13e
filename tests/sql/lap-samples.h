/* The rows of operations.def, as expressions and queries. */
#pragma once

#include "sql/lap-sql.h"

typedef enum
{
  LAP_SAMPLE_ROWS,
  LAP_SAMPLE_DECIMAL, /* the result is stored as a decimal of 5.2 */
  LAP_SAMPLE_LOOPS,   /* only for a target that can fold */
  LAP_SAMPLE_TOTAL,
  LAP_SAMPLE_RUNNING,
} LapSampleKind;

#define LAP_SAMPLE_COLUMNS 3

typedef struct
{
  LapSampleKind kind;
  int line;
  const char *template;
  const char *result;
  const char *columns[LAP_SAMPLE_COLUMNS];
} LapSample;

extern const LapSample lap_samples[]; /* ended by one without a template */

/* A null is NULL. */
LapStrings lap_sample_values (LapArena *arena, const char *values);
const LapRows *lap_sample_rows (LapArena *arena, const LapSample *sample);
const LapExpr *lap_sample_expr (LapArena *arena, const LapSample *sample, LapExprs columns,
                                const LapWindow *window);

/* A query whose first column holds the results in order. NULL where @target cannot spell it. */
const char *lap_sample_query (LapArena *arena, const LapSample *sample, const LapTarget *target,
                              LapKind *kind);
