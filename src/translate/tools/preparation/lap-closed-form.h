/* Window functions for a formula that reads its own earlier result, where they give the same. */
#pragma once

#include "translate/functions/lap-compile.h"

typedef struct
{
  const LapScope *scope;
  const LapExpr *value; /* before it is stored; reads lap_previous() */
  const LapExpr *start; /* what a group's first row sees as the previous result */
  LapType type;
  LapWindow window;
} LapRecurrence;

/* The stored result of each row, or NULL when only a fold will do. */
const LapExpr *lap_closed_form (const LapRecurrence *recurrence);
