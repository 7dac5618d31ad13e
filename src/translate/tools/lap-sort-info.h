#pragma once

#include "translate/lap-translator.h"

/* Reads a <SortInfo> into @keys, and returns @input with any helper columns that they need. */
const LapGem *lap_sort_info_read (LapTranslator *tr, const LapGem *input, const LapXml *sort_info,
                                  LapOrder *keys, GError **error);
