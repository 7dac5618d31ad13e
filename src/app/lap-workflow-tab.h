/* One workflow under review: the graphs above, the results below. */
#pragma once

#include "app/lap-conversion.h"
#include "app/lap-tab.h"

#define LAP_TYPE_WORKFLOW_TAB (lap_workflow_tab_get_type ())
G_DECLARE_FINAL_TYPE (LapWorkflowTab, lap_workflow_tab, LAP, WORKFLOW_TAB, LapTab)

LapTab *lap_workflow_tab_new (GSettings *settings, const char *path);
LapConversion *lap_workflow_tab_get_conversion (LapWorkflowTab *self);

/* A data file was dropped at a point of @widget. */
void lap_workflow_tab_take_data (LapWorkflowTab *self, const char *path, GtkWidget *widget,
                                 double x, double y);
