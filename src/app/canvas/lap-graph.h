/* A canvas with its scrollbars, its zoom buttons and its overview. It has the actions
 * graph.zoom-in, graph.zoom-out, graph.zoom-normal and graph.fit. */
#pragma once

#include "app/canvas/lap-canvas.h"

#define LAP_TYPE_GRAPH (lap_graph_get_type ())
G_DECLARE_FINAL_TYPE (LapGraph, lap_graph, LAP, GRAPH, AdwBin)

LapCanvas *lap_graph_get_canvas (LapGraph *self);
