/* The program: one instance, whose one window opens each further file in a tab. */
#pragma once

#include <adwaita.h>

#define LAP_TYPE_APPLICATION (lap_application_get_type ())
G_DECLARE_FINAL_TYPE (LapApplication, lap_application, LAP, APPLICATION, AdwApplication)

LapApplication *lap_application_new (void);
