/* Small data files for tests and for seeding the fuzzers, and a way to look at what is read. */
#pragma once

#include "tables/lap-reader.h"

/* The rows of both sample databases, as lap_sample_read() prints them. */
extern const char lap_sample_yxdb_rows[];

/* A field of every type. */
GBytes *lap_sample_classic_yxdb (void);
GBytes *lap_sample_amp_yxdb (void);

/* One Int32 field that counts from 0, with a block that holds no records between each two runs. */
GBytes *lap_sample_long_yxdb (guint n_rows);

/* A cell of every kind, and the name R for B1:B2. */
GBytes *lap_sample_xls (void);

/* Members are given as "name\ncontent", with a form feed between them. One without a name is the
 * archive's comment. */
gboolean lap_sample_write_zip (const char *path, const char *members, gsize length);

/* The members of a workbook, whose first sheet "Data" has the <row> elements @rows. Styles 1, 2 and
 * 3 are a date, a date-time and a time. */
char *lap_sample_workbook (const char *rows, gboolean counts_from_1904);

/* Writes a file and the folders above it. */
void lap_sample_write (const char *path, const void *data, gssize length);

/* A line of Name:Type and a line for each row, with | between cells and ~ for null. */
char *lap_sample_read (const LapSource *source, GError **error);
