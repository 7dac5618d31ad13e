/* A comparison, told in sentences and as a table. */
#pragma once

#include "migration/lap-verify.h"

/* Fills in @verification's outcome, findings and differences from its comparison of @gem. */
void lap_verification_explain (LapVerification *verification, const LapMigration *migration,
                               const LapGem *gem, double tolerance);

void lap_verification_say (LapVerification *verification, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
