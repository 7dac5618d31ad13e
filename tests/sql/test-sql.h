#pragma once

#include "base/lap-arena.h"

/* The first column of what @sql gives on DuckDB, as text. */
LapStrings lap_test_query (LapArena *arena, const char *sql);

void lap_test_add_operations (void);
void lap_test_add_regexes (void);
