/* What translating and exporting may ask of the world: they open no file and run no query. */
#pragma once

#include "base/lap-source.h"

#include <gio/gio.h>

typedef struct LapGem LapGem;
typedef struct LapHost LapHost;

/* Results live in the arena that the caller passes. A call fails with LAP_ERROR_MISSING_FILE when
 * the data is not at hand, and the caller then does without. */
struct LapHost
{
  /* Finds the file that @source names and fills in its path and its fields. */
  gboolean (*describe_input) (LapHost *host, LapArena *arena, LapSource *source, GError **error);

  /* Fills in where the mapping file puts @sink. */
  void (*describe_output) (LapHost *host, LapArena *arena, LapSink *sink);

  /* The first @limit rows of @gem's fields, in order. */
  const LapRows *(*rows_of) (LapHost *host, LapArena *arena, const LapGem *gem, guint limit,
                             GError **error);
};

/* The user's choices that change what a workflow means. */
typedef struct
{
  const char *as_of;     /* "yyyy-mm-dd hh:mm:ss" stops the clock; NULL leaves it running */
  const char *time_zone; /* an IANA name; NULL is UTC */
  gboolean average_ignores_nulls;
} LapOptions;
