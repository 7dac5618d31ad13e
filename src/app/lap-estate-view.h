/* An estate's assessment as widgets. */
#pragma once

#include "migration/estate/lap-estate.h"

#include <gtk/gtk.h>

/* They borrow from @estate. */
void lap_estate_view_fill (GtkBox *box, const LapEstate *estate);
