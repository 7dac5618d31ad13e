/* A table of any size that draws only the cells in view. */
#pragma once

#include "app/lap-scroller.h"
#include "app/results/lap-pager.h"

#define LAP_TYPE_GRID (lap_grid_get_type ())
G_DECLARE_FINAL_TYPE (LapGrid, lap_grid, LAP, GRID, LapScroller)

/* @pager may be NULL. */
void lap_grid_set_pager (LapGrid *self, LapPager *pager);
LapPager *lap_grid_get_pager (LapGrid *self);

#define LAP_HEADING_ROW (-1)

typedef struct
{
  gint64 row;
  guint column; /* among the headings */
} LapCell;

/* Where @cell lies in the widget. */
graphene_rect_t lap_grid_get_cell_box (LapGrid *self, LapCell cell);
