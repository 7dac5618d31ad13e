#pragma once

#include "translate/lap-translator.h"

/* Whether two keys match, as in Alteryx's joins: case counts, and null matches null. The names are
 * for the error. */
const LapExpr *lap_join_keys_match (LapTranslator *tr, const LapExpr *left, const char *left_name,
                                    const LapExpr *right, const char *right_name, GError **error);
