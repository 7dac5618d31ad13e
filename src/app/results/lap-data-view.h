/* The rows at one anchor: the grid, or else the reason why there are none. */
#pragma once

#include "migration/lap-preview.h"

#include <adwaita.h>

#define LAP_TYPE_DATA_VIEW (lap_data_view_get_type ())
G_DECLARE_FINAL_TYPE (LapDataView, lap_data_view, LAP, DATA_VIEW, AdwBin)

typedef struct
{
  LapMigration *migration;
  LapView view;        /* its gem is NULL for a tool without rows */
  const LapGem *input; /* to compare with, or NULL */
  const LapStep *step; /* whose lost values are to be told, or NULL */
} LapDataRequest;

/* The rows are computed only once they show. */
void lap_data_view_show (LapDataView *self, const LapDataRequest *request);
void lap_data_view_show_reason (LapDataView *self, const char *title, const char *text);

/* FALSE when there was nothing to stop. */
gboolean lap_data_view_stop (LapDataView *self);
void lap_data_view_retry (LapDataView *self);
void lap_data_view_find (LapDataView *self);
