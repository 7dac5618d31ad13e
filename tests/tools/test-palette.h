#pragma once

#include "lap-sketch.h"

void lap_test_add_docs (void);
void lap_test_add_loops (LapEngine *engine);
void lap_test_add_schemas (LapEngine *engine);
