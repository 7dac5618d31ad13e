/* Rows that pass from one workflow to another through a file, and in the project through a table.
 * One migration uses a LapHandovers, on one thread. Both functions take NULL, and then do nothing.
 */
#pragma once

#include "gems/lap-pipeline.h"

typedef struct LapHandovers LapHandovers;

/* Notes that the workflow reads @source, which the finder has described as far as it could. If
 * another workflow hands its rows over, describes it as that table and returns TRUE. */
gboolean lap_handovers_take_input (LapHandovers *self, LapArena *arena, LapSource *source);

/* Adds a table beside each output that another workflow reads. */
void lap_handovers_add_roots (LapHandovers *self, LapArena *arena, LapPipeline *pipeline);
