/* Reading and writing, for the tools that do so besides Input Data and Output Data. */
#pragma once

#include "translate/io/lap-location.h"

/* The rows at @location, read by the settings in @config. @cached stands in for the fields of what
 * is not at hand, and may be empty. */
const LapGem *lap_input_read (LapTranslator *tr, const LapXml *config, const LapLocation *location,
                              LapFields cached, GError **error);

/* The rows of a database's table or query. */
const LapGem *lap_database_read (LapTranslator *tr, const char *connection, const char *sql,
                                 LapFields cached, GError **error);

/* Writes @input to the database's table @name. @mode is Designer's word: "Append", "Overwrite". */
gboolean lap_database_write (LapTranslator *tr, const LapGem *input, const char *connection,
                             const char *name, const char *mode, GError **error);

/* The fields that Designer last saw leave the tool, or none. */
LapFields lap_input_cached_fields (const LapTranslator *tr);

/* @count of @input's rows, the first in its order. */
const LapGem *lap_input_first_rows (LapTranslator *tr, const LapGem *input, guint64 count);
