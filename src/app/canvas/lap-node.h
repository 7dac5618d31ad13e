/* A tool or a gem on the canvas. The widget is its tile; ports and text are drawn around that. */
#pragma once

#include "app/canvas/lap-painter.h"

#define LAP_TYPE_NODE (lap_node_get_type ())
G_DECLARE_FINAL_TYPE (LapNode, lap_node, LAP, NODE, GtkWidget)

LapNode *lap_node_new (const LapSceneNode *model);
const LapSceneNode *lap_node_get_model (LapNode *self);

/* Borrows @painter. Call it again whenever the model has changed. */
void lap_node_set_painter (LapNode *self, LapPainter *painter);

/* Only chooses how much is drawn, and how finely: the canvas does the scaling. */
void lap_node_set_zoom (LapNode *self, double zoom);
