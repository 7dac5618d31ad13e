/* Several rows from each row, as Transpose and Arrange give them. */
#pragma once

#include "translate/lap-translator.h"

/* For each row of @gem, @keys and then each row of @cells, a table of values for @fields, row after
 * row. Nulls are kept, which UNPIVOT would drop. A name that is taken is renumbered. */
const LapGem *lap_unpivot (LapTranslator *tr, const LapGem *gem, LapColumns keys, LapFields fields,
                           LapExprs cells);
