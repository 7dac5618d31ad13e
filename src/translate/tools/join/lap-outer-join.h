#pragma once

#include "translate/lap-translator.h"

/* What lap_gem_union() would give, as one outer join, if @inputs are one Join tool's outputs; else
 * NULL. */
const LapGem *lap_outer_join (LapTranslator *tr, LapGems inputs, LapFields fields,
                              const LapExprs *branches);
