/* The workflows that the user named, by file or by folder, and converting them on all cores. */
#pragma once

#include "migration/lap-migration.h"
#include "prophecy/lap-project.h"

typedef struct
{
  const char *path; /* to open */
  const char *file; /* from the folder that the user named, or its name alone; unique, and UTF-8 */
  const char *name; /* of its pipeline; unique, also ignoring case */
  const LapMapping *mapping; /* if set, takes the place of the mapping among the choices */
} LapEntry;

typedef LAP_VECTOR (LapEntry) LapRoster;

/* Each of @paths that is no folder, and the workflows, macros, apps and packages at any depth in
 * each folder, sorted. A workflow that @project, which may be NULL, knows keeps its name there. */
LapRoster lap_roster_list (LapArena *arena, LapStrings paths, LapProject *project);

/* Gets either the migration of entry number @index or why there is none. Several run at once. A
 * migration can compute rows only during the call. */
typedef void (*LapEntryFunc) (guint index, LapMigration *migration, const GError *error,
                              gpointer data);

/* Calls @func once for each entry, unless cancelled first. */
void lap_roster_migrate (LapRoster roster, const LapChoices *choices, GCancellable *cancellable,
                         LapEntryFunc func, gpointer data);
