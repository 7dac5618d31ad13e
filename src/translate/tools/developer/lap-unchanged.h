/* A guard for rows that were read at conversion, and are now built into gems. */
#pragma once

#include "translate/lap-translator.h"

/* @gem, but stopping with @message unless @list, whose fields are text without nulls, still has
 * exactly @rows. */
const LapGem *lap_guard_unchanged (LapTranslator *tr, const LapGem *gem, const LapGem *list,
                                   const LapRows *rows, const LapExpr *message);
