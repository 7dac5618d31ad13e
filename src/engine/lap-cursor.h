/* The rows of a query as they come: in batches, as text, or as CSV. */
#pragma once

#include "engine/lap-engine.h"
#include "tables/lap-batch.h"

#include <stdio.h>

/* A query whose first columns are @fields, each of the type that lap_relation_cast() gives. */
typedef struct
{
  const char *sql;
  LapFields fields;
  gboolean is_simple; /* it reads stored tables, and holds no gem */
} LapRelation;

/* Appends the SQL @value as a relation holds a field of @type. */
void lap_relation_cast (GString *sql, const char *value, LapType type);

/* A job has one cursor open at a time, and runs nothing else meanwhile. */
typedef struct LapCursor LapCursor;

LapCursor *lap_cursor_open (LapJob *job, const LapRelation *relation, GError **error);
void lap_cursor_free (LapCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapCursor, lap_cursor_free)

/* Valid until the next call. Only the last batch is empty. NULL on error. */
const LapBatch *lap_cursor_next (LapCursor *cursor, GError **error);

/* All of @relation, copied into @arena. */
const LapRows *lap_relation_rows (LapJob *job, const LapRelation *relation, LapArena *arena,
                                  GError **error);

/* The @n_numbers integers in the one row of @sql. Null is 0. */
gboolean lap_job_numbers (LapJob *job, const char *sql, guint64 *numbers, guint n_numbers,
                          GError **error);

gboolean lap_job_count_table (LapJob *job, const char *table, guint64 *n_rows, GError **error);

typedef enum
{
  LAP_CSV_EXACT,
  LAP_CSV_FOR_SPREADSHEETS, /* text that would run as a formula gets a leading apostrophe */
} LapCsvStyle;

/* Null is an empty cell, and the empty string is "". */
gboolean lap_relation_write_csv (LapJob *job, const LapRelation *relation, LapCsvStyle style,
                                 FILE *file, GError **error);
