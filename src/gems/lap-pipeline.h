/* What a workflow becomes, before a target is chosen. Immutable once it is translated. */
#pragma once

#include "gems/lap-gem.h"

/* A comment on the canvas. */
typedef struct
{
  const char *id;
  const char *text;
  const LapGroup *group;
  double x, y, width, height;
} LapComment;

typedef LAP_VECTOR (const LapGroup *) LapGroups;
typedef LAP_VECTOR (LapComment) LapComments;

/* What only warns in Alteryx: a dbt test, which reports the rows of @faults. */
typedef struct
{
  const LapGem *faults;
  const char *description;
  gboolean fails; /* the test fails on such rows; otherwise it warns */
} LapCheck;

typedef LAP_VECTOR (LapCheck) LapChecks;

typedef struct
{
  const char *name; /* plain */
  LapGems roots;    /* its targets and dead ends */
  LapGroups groups; /* each after its parent */
  LapComments comments;
  LapChecks checks;
  LapExprs parameters; /* each LAP_OP_PARAMETER */
} LapPipeline;
