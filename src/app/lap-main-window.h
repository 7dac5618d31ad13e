/* The main window: a tab for each workflow or folder. */
#pragma once

#include "app/lap-tab.h"

#define LAP_TYPE_MAIN_WINDOW (lap_main_window_get_type ())
G_DECLARE_FINAL_TYPE (LapMainWindow, lap_main_window, LAP, MAIN_WINDOW, AdwApplicationWindow)

LapMainWindow *lap_main_window_new (GtkApplication *application, GSettings *settings);

/* @path is a workflow or a folder. One that is open already is brought forward. */
void lap_main_window_open (LapMainWindow *self, const char *path);
void lap_main_window_open_file (LapMainWindow *self, GFile *file);

/* NULL when nothing is open. */
LapTab *lap_main_window_get_tab (LapMainWindow *self);
