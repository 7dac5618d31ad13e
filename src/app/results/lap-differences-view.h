/* How a tool's rows compare with those that Alteryx gave. */
#pragma once

#include "migration/lap-verify.h"

#include <adwaita.h>

#define LAP_TYPE_DIFFERENCES_VIEW (lap_differences_view_get_type ())
G_DECLARE_FINAL_TYPE (LapDifferencesView, lap_differences_view, LAP, DIFFERENCES_VIEW, AdwBin)

/* Takes @verification. NULL says that one is being made. */
void lap_differences_view_show (LapDifferencesView *self, LapVerification *verification);
