/* A small picture of a canvas's whole scene, with the part in view marked. Dragging it pans. */
#pragma once

#include "app/canvas/lap-canvas.h"

#define LAP_TYPE_OVERVIEW (lap_overview_get_type ())
G_DECLARE_FINAL_TYPE (LapOverview, lap_overview, LAP, OVERVIEW, GtkWidget)

/* @canvas must last as long as @self. */
void lap_overview_follow (LapOverview *self, LapCanvas *canvas);
