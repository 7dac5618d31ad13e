/* An embedded DuckDB that can reach no file and no network, and the jobs that run on it. */
#pragma once

#include "base/lap-source.h"

#include <gio/gio.h>

typedef enum
{
  LAP_ENGINE_KEEPING, /* keeps tables between jobs, for the next preview */
  LAP_ENGINE_ONCE,    /* stores only what one job cannot do without */
  LAP_ENGINE_BATCH,   /* the same on one thread, for one of many engines */
} LapEngineUse;

/* Opens its database when the first statement comes. */
typedef struct LapEngine LapEngine;

LapEngine *lap_engine_new (LapEngineUse use);
void lap_engine_free (LapEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapEngine, lap_engine_free)

typedef void (*LapAnnounceFunc) (const char *text);

/* One piece of work. It has the engine to itself until it is freed. */
typedef struct
{
  LapEngine *engine;
  LapArena *arena;
  GCancellable *cancellable; /* or NULL */
  gboolean keeps;            /* the tables that it stores outlast it */
  gboolean allows_huge;      /* as in LapView */
  LapAnnounceFunc announce;  /* if set, is told of a huge join, which then goes ahead */
} LapJob;

LapJob *lap_job_new (LapEngine *engine, GCancellable *cancellable);
void lap_job_free (LapJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapJob, lap_job_free)

/* Runs one statement that gives no rows. */
gboolean lap_job_execute (LapJob *job, const char *sql, GError **error);

/* The name of the table that holds the rows of the query @sql. Lives in the job's arena. */
const char *lap_job_table_name (LapJob *job, const char *sql);
gboolean lap_job_has_table (LapJob *job, const char *name);

/* Stores the rows of @sql, in their order, unless they are stored. Returns the table's name. */
const char *lap_job_store (LapJob *job, const char *sql, GError **error);

/* The same for rows that are cheap to have again: the next such table takes this one's place. */
const char *lap_job_store_briefly (LapJob *job, const char *sql, GError **error);

/* Writes the rows of @sql to @path as Parquet, whole or not at all. */
gboolean lap_job_write_parquet (LapJob *job, const char *sql, const char *path, guint64 *n_rows,
                                GError **error);
