/* The rows that a grid shows, fetched a page at a time as they come into view. Emits "fetching" as
 * it asks for a page, and "changed". */
#pragma once

#include "migration/lap-preview.h"

#define LAP_TYPE_PAGER (lap_pager_get_type ())
G_DECLARE_FINAL_TYPE (LapPager, lap_pager, LAP, PAGER, GObject)

/* What a tool did to a column. */
typedef enum
{
  LAP_CHANGE_NONE,
  LAP_CHANGE_ADDED,
  LAP_CHANGE_BEFORE, /* the next column is the same field afterwards */
  LAP_CHANGE_AFTER,
} LapChange;

typedef struct
{
  const char *name;
  const char *type; /* or NULL */
  gboolean is_number;
  LapChange change;
  guint field; /* in the view */
} LapHeading;

typedef LAP_VECTOR (LapHeading) LapHeadings;

/* Columns that @input, which may be NULL, does not have are marked as added. With @compares, each
 * column that changed since @input has its earlier values beside it. */
LapPager *lap_pager_new (LapMigration *migration, LapView view, const LapGem *input,
                         gboolean compares);

/* Rows that are all at hand, and cannot be sorted or searched. Takes @arena, which holds them. */
LapPager *lap_pager_new_for_rows (LapArena *arena, const LapRows *rows);

/* Whether comparing would show anything more. */
gboolean lap_pager_can_compare (LapPager *self);

LapHeadings lap_pager_get_headings (LapPager *self);
gboolean lap_pager_is_own_field (LapPager *self, guint field); /* and no earlier value */
LapMigration *lap_pager_get_migration (LapPager *self);        /* NULL for rows at hand */
const LapView *lap_pager_get_view (LapPager *self);
const GError *lap_pager_get_error (LapPager *self);

/* Nothing has arrived since the view last changed. */
gboolean lap_pager_is_waiting (LapPager *self);
gboolean lap_pager_is_busy (LapPager *self);

/* As many as are known so far, unless the count is exact. */
guint64 lap_pager_get_n_rows (LapPager *self);
gboolean lap_pager_is_counted (LapPager *self);
const LapQuality *lap_pager_get_quality (LapPager *self, guint field); /* or NULL */

/* The cells of @row by field, or NULL when it has not arrived. */
const char *const *lap_pager_get_row (LapPager *self, guint64 row);
void lap_pager_want (LapPager *self, guint64 first, guint64 last);

/* Changes the order, the search or the leave for huge joins, and starts again. */
void lap_pager_set_view (LapPager *self, LapView view);

/* The error is then G_IO_ERROR_CANCELLED, unless rows have arrived. */
void lap_pager_stop (LapPager *self);
