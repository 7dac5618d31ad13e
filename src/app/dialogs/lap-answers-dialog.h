/* A form for an app's questions and a workflow's constants. */
#pragma once

#include "app/lap-conversion.h"

#include <adwaita.h>

#define LAP_TYPE_ANSWERS_DIALOG (lap_answers_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LapAnswersDialog, lap_answers_dialog, LAP, ANSWERS_DIALOG, AdwWindow)

/* @conversion must have a migration. */
void lap_answers_dialog_show (GtkWindow *parent, LapConversion *conversion);
