/* The layout of the seeds and tables that we fill ourselves. */
#pragma once

#include "gems/lap-gem.h"

/* Ends the name of a table through which one pipeline hands rows to another. */
#define LAP_HANDOVER_SUFFIX "_handover"

/* The column of each of @fields in a seed, a staged table or a table between two workflows. Every
 * loader takes these names, and they are the same on every target. */
LapStrings lap_stored_names (LapArena *arena, LapFields fields);

/* Whether Alteryx writes @target too. A Browse, a kept anchor and a cut have only the name that we
 * gave them. */
gboolean lap_target_is_output (const LapGem *target);
