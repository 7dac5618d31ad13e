/* The report that --json prints. Scripts depend on its keys: see docs/cli.md. */
#pragma once

#include "migration/lap-migration.h"

#include <json-glib/json-glib.h>

/* One element of "workflows", for the file at @path: its @migration, or else the @error. */
JsonObject *lap_report_workflow (const char *path, const LapMigration *migration,
                                 const GError *error);
