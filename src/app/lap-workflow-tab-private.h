/* Shared by the tab's parts: what it shows, what it does, and what it records of a review. */
#pragma once

#include "app/lap-graphs.h"
#include "app/lap-widgets.h"
#include "app/lap-workflow-tab.h"
#include "app/results/lap-results.h"

struct _LapWorkflowTab
{
  LapTab parent_instance;
  GtkStack *stack;
  AdwStatusPage *failure;
  GtkRevealer *banner, *run_bar;
  GtkProgressBar *run_progress;
  GtkSearchBar *search_bar;
  GtkEditable *search;
  GtkLabel *search_count;
  GtkPaned *divider;
  LapGraphs *graphs;
  LapResults *results;

  GSettings *settings;
  LapConversion *conversion;
  const LapConversionState *state;
  guint patience;   /* runs out when the work has lasted long enough to mention */
  gboolean is_slow; /* it has run out */
  char *sought;     /* the reference of the file that a chooser is open for */
  GCancellable *verifying;
};

void lap_workflow_tab_add_actions (LapWorkflowTab *self);
void lap_workflow_tab_add_review_actions (LapWorkflowTab *self);
void lap_workflow_tab_stop_verifying (LapWorkflowTab *self);
void lap_workflow_tab_update_actions (LapWorkflowTab *self);

/* Selects the next or the previous match of the search; for 0, the nearest. */
void lap_workflow_tab_seek_match (LapWorkflowTab *self, int direction);
