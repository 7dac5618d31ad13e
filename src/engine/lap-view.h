/* What can be asked about a gem's rows, and the answers. */
#pragma once

#include "engine/lap-engine.h"
#include "gems/lap-finish.h"

typedef struct
{
  const LapGem *gem;   /* of a translation, or of @plan */
  const LapPlan *plan; /* for a gem of an export: it shows every column, under its name in SQL */

  /* Rows that lap_view_can_pair() allows. Their fields then follow @gem's own. */
  const LapGem *before;

  const char *search; /* only rows with this text in some cell, ignoring case; or NULL */
  gboolean is_sorted; /* by the field numbered @sort_field, ties in the rows' own order */
  guint sort_field;
  gboolean descending;

  /* Without this, a join that would give more than LAP_HUGE_ROWS rows is not computed: the error is
   * LAP_ERROR_LIMIT, and tells the number. */
  gboolean allows_huge;
} LapView;

#define LAP_HUGE_ROWS 50000000

/* Whether each row of @after is known to be one row of @before. */
gboolean lap_view_can_pair (const LapGem *before, const LapGem *after);

#define LAP_COUNT_UNKNOWN (-1)

typedef struct
{
  LapRows rows;
  guint n_own_fields; /* the rest are the view's @before */
  guint64 offset;
  gint64 total; /* of the view; unknown on a first page that came before the rest was computed */
} LapPage;

/* The four add up to the view's rows. */
typedef struct
{
  guint64 ok;
  guint64 null;
  guint64 empty;
  guint64 suspect; /* text with space at either end, or a line break */
} LapQuality;

typedef struct
{
  guint64 total;
  LAP_VECTOR (LapQuality) qualities; /* one for each field */
} LapSummary;

typedef struct
{
  const char *value; /* NULL is null */
  guint64 count;
} LapFrequency;

/* Of one field. What does not apply is NULL. */
typedef struct
{
  guint64 distinct; /* values that are not null */
  const char *min, *max;
  const char *mean;                    /* of numbers */
  const char *shortest, *longest;      /* of text */
  LAP_VECTOR (LapFrequency) commonest; /* ten at most, the commonest first */
} LapProfile;

/* Each answer lives in @arena. */
gboolean lap_view_page (LapJob *job, const LapView *view, guint64 offset, guint limit,
                        LapArena *arena, LapPage *page, GError **error);
gboolean lap_view_summary (LapJob *job, const LapView *view, LapArena *arena, LapSummary *summary,
                           GError **error);
gboolean lap_view_profile (LapJob *job, const LapView *view, guint field, LapArena *arena,
                           LapProfile *profile, GError **error);

/* As CSV for a spreadsheet. The file is replaced whole or not at all. */
gboolean lap_view_save (LapJob *job, const LapView *view, const char *path, GError **error);
