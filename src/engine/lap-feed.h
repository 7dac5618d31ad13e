/* The table function through which the database, which can open no file, reads our sources. */
#pragma once

#include "engine/lap-engine-private.h"

LapFeeds *lap_feeds_new (void);
void lap_feeds_free (LapFeeds *feeds);
void lap_feeds_register (LapFeeds *feeds, duckdb_connection connection);

/* Forgets the sources of a job that has ended. */
void lap_feeds_reset (LapFeeds *feeds);

/* Why a source could not be read, or NULL. */
GError *lap_feeds_take_error (LapFeeds *feeds);

/* SQL that reads @source, which must last as long as @job. Its columns are c0, c1, … for the
 * fields, and then one for the row's number. Rows that a workflow holds come as text.
 *
 * The SQL changes with the source's files. @owner tells it from other sources of one workflow. */
const char *lap_feed_sql (LapJob *job, const LapSource *source, const char *owner);

/* A guess, from the size of its files. */
guint64 lap_source_estimate_rows (const LapSource *source);
guint64 lap_source_bytes (const LapSource *source);
