/* The workflow and the pipeline side by side, with one selection between them. Emits "selected"
 * when the subject changes, and "opened" when the user asks for its rows. */
#pragma once

#include "app/canvas/lap-graph.h"
#include "app/lap-conversion.h"
#include "app/lap-subject.h"

#define LAP_TYPE_GRAPHS (lap_graphs_get_type ())
G_DECLARE_FINAL_TYPE (LapGraphs, lap_graphs, LAP, GRAPHS, AdwBin)

/* Keeps the selection and the view where it can. */
void lap_graphs_show (LapGraphs *self, const LapConversionState *state);
void lap_graphs_show_progress (LapGraphs *self, const char *text, double fraction);

const LapSubject *lap_graphs_get_subject (LapGraphs *self);

/* Steps into or out of macros as needed. NULL clears the selection. */
void lap_graphs_select_tool (LapGraphs *self, const char *id);

/* Selects the next or the previous tool, going round, that @accepts. Returns its place among them
 * from 1, or 0. */
typedef gboolean (*LapVerdictFilter) (const LapVerdict *verdict, const char *text);
guint lap_graphs_seek (LapGraphs *self, LapVerdictFilter accepts, const char *text, int direction,
                       guint *n_accepted);

/* Selects the tool at a point of @widget, if there is one. */
gboolean lap_graphs_select_at (LapGraphs *self, GtkWidget *widget, double x, double y);

void lap_graphs_step_in (LapGraphs *self);
void lap_graphs_step_out (LapGraphs *self);
void lap_graphs_toggle_code (LapGraphs *self);

/* The graph that the user last worked in. */
LapGraph *lap_graphs_get_active (LapGraphs *self);

/* Moves the focus to the first pane, or on to the second. FALSE when it is past both. */
gboolean lap_graphs_focus_next (LapGraphs *self);

GtkPaned *lap_graphs_get_divider (LapGraphs *self);
