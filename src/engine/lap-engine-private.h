/* What the files of this folder share of DuckDB. */
#pragma once

#include "engine/lap-engine.h"

#include <duckdb.h>

typedef struct LapFeeds LapFeeds;

/* Sets @error from errno, and returns FALSE. */
gboolean lap_fail_to_write (GError **error);

LapFeeds *lap_job_feeds (LapJob *job);

/* Starts the one statement in @sql. After success, the caller destroys @result. */
gboolean lap_job_start (LapJob *job, const char *sql, duckdb_result *result, GError **error);

/* Sets @error to the real cause of DuckDB's @message, and returns FALSE. */
gboolean lap_job_fail (LapJob *job, const char *message, GError **error);

/* Whether the next statements may move filters toward their tables. In a chain of gems that takes
 * exponential time, so it is off but for queries of a stored table. */
gboolean lap_job_push_filters (LapJob *job, gboolean pushes, GError **error);

/* A file beside @path, in which its new contents grow. Settling puts a whole one in place, and
 * removes any other. */
GFile *lap_part_file (const char *path);
gboolean lap_part_file_settle (GFile *part, const char *path, gboolean is_whole, GError **error);
