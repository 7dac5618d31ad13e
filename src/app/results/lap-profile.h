/* The popovers of the grid: a column's profile, and a cell's whole value. */
#pragma once

#include "app/results/lap-pager.h"

#include <gtk/gtk.h>

GtkWidget *lap_profile_popover_new (LapPager *pager, const LapHeading *heading);

/* @value is NULL for null. */
GtkWidget *lap_value_popover_new (const char *value);

/* The quality bar in words. */
char *lap_quality_describe (const LapQuality *quality);
