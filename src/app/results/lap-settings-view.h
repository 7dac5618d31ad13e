/* A tool's settings in the analyst's words, beside the SQL that it became. */
#pragma once

#include "app/lap-subject.h"

#include <adwaita.h>

#define LAP_TYPE_SETTINGS_VIEW (lap_settings_view_get_type ())
G_DECLARE_FINAL_TYPE (LapSettingsView, lap_settings_view, LAP, SETTINGS_VIEW, AdwBin)

void lap_settings_view_show (LapSettingsView *self, const LapSubject *subject);
