/* Shared by the grid's three parts: its layout, its painting and its input. */
#pragma once

#include "app/lap-palette.h"
#include "app/lap-widgets.h"
#include "app/results/lap-grid.h"

#define LAP_CELL_PADDING 9
#define LAP_QUALITY_HEIGHT 12 /* the strip of a heading that holds the bar */

struct _LapGrid
{
  LapScroller parent_instance;
  LapPager *pager;
  LapHeadings headings;

  int *edges; /* each column's left edge, and the last one's right */
  gboolean has_measured_rows;
  int digit_width, line_height, row_height, heading_height, gutter;

  LapCell cursor, anchor; /* the selection's two corners */
  int resized;            /* the column whose edge is being dragged, or -1 */
  int resized_from;
  GtkWidget *popover;
  GCancellable *copying;
};

/* The cell nearest to a point of the widget. There must be a column. */
LapCell lap_grid_cell_at (LapGrid *self, double x, double y);
void lap_grid_set_width (LapGrid *self, guint column, int width);
void lap_grid_move_cursor (LapGrid *self, LapCell cell, gboolean extends);

/* What a heading's tooltip and a screen reader say of a column. */
char *lap_grid_describe_column (LapGrid *self, guint column);

void lap_grid_paint (GtkWidget *widget, GtkSnapshot *snapshot);
void lap_grid_input_class_init (GtkWidgetClass *klass);
void lap_grid_input_init (LapGrid *self);
