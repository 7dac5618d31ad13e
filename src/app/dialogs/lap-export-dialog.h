/* Asks where a tab's project is to go, shows what will enter it, and writes it. */
#pragma once

#include "app/lap-tab.h"

#define LAP_TYPE_EXPORT_DIALOG (lap_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LapExportDialog, lap_export_dialog, LAP, EXPORT_DIALOG, AdwWindow)

void lap_export_dialog_show (LapTab *tab, GSettings *settings);
