/* The SQL of some gems, highlighted and read-only. */
#pragma once

#include "migration/lap-migration.h"

#include <adwaita.h>

#define LAP_TYPE_CODE_VIEW (lap_code_view_get_type ())
G_DECLARE_FINAL_TYPE (LapCodeView, lap_code_view, LAP, CODE_VIEW, AdwBin)

/* @gems are of @migration's plan, which may be NULL. They are printed only once they show. */
void lap_code_view_set_gems (LapCodeView *self, LapMigration *migration, LapGems gems);

/* Shades those of @gems that it has, and scrolls to the first. */
void lap_code_view_mark (LapCodeView *self, LapGems gems);
