/* Asks for files through the desktop's own chooser. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  LAP_CHOOSE_WORKFLOWS,
  LAP_CHOOSE_FILE,
  LAP_CHOOSE_FOLDER,
  LAP_CHOOSE_NEW_FILE,
} LapChoose;

typedef void (*LapChosenFunc) (GtkWidget *owner, const char *path);

/* Calls @chosen for each choice, unless @owner has gone. @name, for a new file, may be NULL. */
void lap_chooser_show (GtkWidget *owner, LapChoose what, const char *title, const char *name,
                       LapChosenFunc chosen);

/* By its name alone. */
gboolean lap_path_is_workflow (const char *path);
