/* A folder of workflows: how each fares, what holds them up, and the order to migrate them in. */
#pragma once

#include "app/lap-tab.h"

#define LAP_TYPE_ESTATE_TAB (lap_estate_tab_get_type ())
G_DECLARE_FINAL_TYPE (LapEstateTab, lap_estate_tab, LAP, ESTATE_TAB, LapTab)

LapTab *lap_estate_tab_new (GSettings *settings, const char *path);
