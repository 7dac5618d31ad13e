/* The pane below the graphs, which follows the selection. Its pages are "data", "settings",
 * "fields", "messages" and, after a verification, "differences". */
#pragma once

#include "app/lap-subject.h"
#include "app/results/lap-data-view.h"
#include "migration/lap-verify.h"

#define LAP_TYPE_RESULTS (lap_results_get_type ())
G_DECLARE_FINAL_TYPE (LapResults, lap_results, LAP, RESULTS, AdwBin)

void lap_results_show (LapResults *self, const LapSubject *subject);
void lap_results_turn_to (LapResults *self, const char *page);
LapDataView *lap_results_get_data_view (LapResults *self);

/* Takes @verification, which shows until another tool is selected. NULL removes the page. */
void lap_results_show_verification (LapResults *self, LapVerification *verification);
void lap_results_show_verifying (LapResults *self);

/* The name of the anchor on show, or NULL. */
const char *lap_results_get_anchor (LapResults *self);
