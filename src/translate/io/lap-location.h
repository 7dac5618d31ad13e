/* The file or the database that an Input or Output tool names. */
#pragma once

#include "translate/lap-translator.h"

typedef struct
{
  const char *path;       /* NULL for a database */
  const char *connection; /* the database's short name, without secrets */
  const char *member;     /* the file inside the ZIP at @path, or NULL */
  const char *part;       /* a sheet, a table or a query; or "" */
  LapFormat format;
  gboolean searches_subfolders;
  const LapXml *options;
} LapLocation;

gboolean lap_location_read (LapArena *arena, const LapXml *config, LapLocation *location,
                            GError **error);

/* Points @location at @text, "path|||part". Without a part it keeps the one it has. */
void lap_location_move (LapArena *arena, LapLocation *location, const char *text);

/* The name that the mapping file knows a connection string by: its alias, DSN or database. */
const char *lap_connection_name (LapArena *arena, const char *connection);

typedef struct
{
  const char *name; /* or NULL */
  const char *range;
  gboolean is_sheet; /* else @name may be a named range's */
} LapSheetName;

LapSheetName lap_location_sheet (LapArena *arena, const LapLocation *location);

/* The name that iconv has for the location's code page. */
const char *lap_location_encoding (LapArena *arena, const LapLocation *location, GError **error);

/* "" for none. */
const char *lap_location_separator (LapArena *arena, const LapLocation *location);

/* The name of the file without its folder and its extension. */
const char *lap_reference_stem (LapArena *arena, const char *reference);

/* Asks for a review of the statements that run before and after the tool. */
void lap_location_report_statements (LapTranslator *tr, const LapXml *options);
