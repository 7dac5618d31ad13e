/* Compiles a formula on a table of its own, and runs it. */
#pragma once

#include "engine/lap-query.h"
#include "translate/functions/lap-function.h"

typedef struct
{
  LapScope scope;
  LapOptions options;
  LapMessages messages;
  LapBuilder builder;
  const LapGem *input;
  gboolean folds; /* a field stands for its value in the first row, as a literal */
} LapTrial;

/* A formula names a field of @rows by its source. The clock stands at 2024-03-15 10:30:00, in New
 * York. */
LapTrial *lap_trial_new (LapArena *arena, const LapRows *rows);

/* A gem whose fields hold @values. */
const LapGem *lap_trial_gem (LapTrial *trial, LapExprs values);

/* Runs that gem on DuckDB. */
const LapRows *lap_trial_run (LapTrial *trial, LapEngine *engine, LapExprs values, GError **error);

/* Whether @cell, a value as text, agrees with what @shape says of it. */
gboolean lap_shape_admits (LapShape shape, const char *cell);

/* Values at the edges of every type, and a call of @function on them; each @round takes others. */
const LapRows *lap_test_awkward_rows (LapArena *arena, guint32 seed);
const char *lap_test_call (LapArena *arena, const LapFunction *function, guint round);

void lap_test_add_cases (LapArena *arena, LapEngine *engine);
void lap_test_add_properties (LapEngine *engine);
void lap_test_add_syntax (void);
void lap_test_add_docs (void);
