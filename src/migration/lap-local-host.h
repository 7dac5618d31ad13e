/* The LapHost of a migration: this machine's files, and its document's engine. */
#pragma once

#include "migration/files/lap-finder.h"
#include "migration/lap-migration.h"

typedef struct
{
  LapHost host;
  LapDocument *document;
  const LapChoices *choices;
  LapFinder *finder;
  GCancellable *cancellable; /* or NULL */
  GHashTable *macros;        /* by path */
} LapLocalHost;

/* Borrows its arguments, and keeps what it needs in @arena. */
LapLocalHost lap_local_host (LapArena *arena, LapDocument *document, const LapChoices *choices,
                             LapFinder *finder, GCancellable *cancellable);
