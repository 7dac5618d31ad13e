/* The review record: which tools a person has accepted, and whose rows matched Alteryx's.
 *
 * Each entry holds a fingerprint of its tool and of all that feeds it, and lapses when they change.
 * A migration that has the record among its choices shows what still holds in its verdicts. */
#pragma once

#include "migration/lap-migration.h"

#define LAP_REVIEWS_VERSION 1

/* The record's file, beside the mapping file. */
char *lap_reviews_path (const LapMapping *mapping);

/* A file that does not exist is an empty record. Any thread may read one that nobody changes. */
LapReviews *lap_reviews_load (const char *path, GError **error);
gboolean lap_reviews_save (const LapReviews *self, GError **error);
LapReviews *lap_reviews_copy (const LapReviews *self);
void lap_reviews_free (LapReviews *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapReviews, lap_reviews_free)

/* Accepts all that there is now to review in tool @id. Fails if there is nothing. */
gboolean lap_reviews_accept (LapReviews *self, const LapMigration *migration, const char *id,
                             const char *note, GError **error);

/* FALSE if it was not accepted. */
gboolean lap_reviews_withdraw (LapReviews *self, const LapMigration *migration, const char *id);

/* Records whether the rows of tool @id matched Alteryx's. */
void lap_reviews_set_verified (LapReviews *self, const LapMigration *migration, const char *id,
                               gboolean matches);

/* Fills in the verdicts of @migration, which is being made and lives in @arena. */
void lap_reviews_apply (const LapReviews *self, LapMigration *migration, LapArena *arena);
