/* While Alteryx still runs beside the pipeline, a dbt test compares what both wrote. */
#pragma once

#include "gems/lap-pipeline.h"

/* Adds a check for each output for which the mapping file names a table of Alteryx's rows. */
void lap_parallel_run_add_checks (LapArena *arena, LapPipeline *pipeline);
