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
} LapLocalHost;

/* Borrows its arguments. */
LapLocalHost lap_local_host (LapDocument *document, const LapChoices *choices, LapFinder *finder,
                             GCancellable *cancellable);
