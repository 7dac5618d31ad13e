/* Checks that stand beside the stream, and make the run fail. */
#pragma once

#include "translate/lap-translator.h"

/* Exports a guard on the number of @gem's rows. @fault is a template of that number and @other; the
 * message is the tool's name and @complaint. */
void lap_verdict_on_count (LapTranslator *tr, const LapGem *gem, const char *fault,
                           const LapExpr *other, const char *complaint);

/* Exports a guard that fails at the first row of @gem for which @fault is true. */
void lap_verdict_on_rows (LapTranslator *tr, const LapGem *gem, const LapExpr *fault,
                          const LapExpr *complaint);

/* The tool's name, and then @complaint, which is text or null. */
const LapExpr *lap_verdict_message (LapTranslator *tr, const LapExpr *complaint);
