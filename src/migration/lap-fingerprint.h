/* Digests that change when a tool does, or anything that feeds it, but not when it is moved or
 * annotated. Review records store them, so what goes into one must stay the same. */
#pragma once

#include "migration/lap-migration.h"

/* One for each of the workflow's own tools, by its index. */
LapStrings lap_fingerprints (LapArena *arena, const LapMigration *migration);

/* A tool inside a macro has that of the outermost call. */
const char *lap_step_fingerprint (LapStrings fingerprints, const LapStep *step);
