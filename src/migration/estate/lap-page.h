/* HTML, in which every argument is text. */
#pragma once

#include "migration/estate/lap-estate.h"

/* @format is markup, and each argument is escaped. */
void lap_page_add (GString *page, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* lap-page-graph.c: which workflow feeds which, as SVG. Each links to the id of its pipeline. */
void lap_page_add_graph (GString *page, const LapEstate *estate);
