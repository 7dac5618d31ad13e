/* A view of a plane that the user pans and zooms. Emits "moved" when it shows another part. */
#pragma once

#include "app/lap-scroller.h"

#define LAP_TYPE_VIEWPORT (lap_viewport_get_type ())
G_DECLARE_DERIVABLE_TYPE (LapViewport, lap_viewport, LAP, VIEWPORT, LapScroller)

struct _LapViewportClass
{
  LapScrollerClass parent_class;
};

/* The part of the plane that holds something. Until the user moves it, the view follows. */
void lap_viewport_set_bounds (LapViewport *self, graphene_rect_t bounds);
void lap_viewport_reset (LapViewport *self);

double lap_viewport_get_zoom (LapViewport *self);
void lap_viewport_set_zoom (LapViewport *self, double zoom);
void lap_viewport_fit (LapViewport *self);

/* These are in the plane's units. */
graphene_rect_t lap_viewport_get_view (LapViewport *self);
graphene_point_t lap_viewport_to_plane (LapViewport *self, double x, double y);
void lap_viewport_center (LapViewport *self, graphene_point_t point);
void lap_viewport_reveal (LapViewport *self, graphene_rect_t box);
