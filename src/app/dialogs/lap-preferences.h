/* The preferences window. */
#pragma once

#include <adwaita.h>

#define LAP_TYPE_PREFERENCES (lap_preferences_get_type ())
G_DECLARE_FINAL_TYPE (LapPreferences, lap_preferences, LAP, PREFERENCES, AdwPreferencesWindow)

void lap_preferences_show (GtkWindow *parent, GSettings *settings);

/* Makes a GtkDropDown or an AdwComboRow choose the target. */
void lap_bind_target (GSettings *settings, GtkWidget *list);
