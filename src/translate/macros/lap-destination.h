/* The place in a tool's settings that an action changes. */
#pragma once

#include "alteryx/lap-xml.h"

typedef struct
{
  LapXml *element;   /* NULL when there is no such place */
  const char **text; /* the element's, or one of its attributes' */
} LapDestination;

/* @path is as in "FormulaFields/FormulaField[@field='x']/@expression" or "Data/r[1]/c[2]". An
 * attribute that is missing is added. */
LapDestination lap_destination_find (LapArena *arena, LapXml *config, const char *path);
