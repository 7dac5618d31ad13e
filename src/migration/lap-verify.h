/* Whether a tool's rows are the ones that Alteryx gave, in the analyst's words. */
#pragma once

#include "engine/lap-compare.h"
#include "migration/lap-migration.h"

typedef struct
{
  const char *tool;
  const char *anchor; /* or NULL: see lap_step_anchor() */

  /* A file, perhaps with "|||Sheet". NULL is the file to which the tool, an Output, writes. */
  const char *expected;
  LapStrings key;
  double tolerance; /* usually LAP_DEFAULT_TOLERANCE */
} LapVerifyRequest;

typedef enum
{
  LAP_VERIFY_MATCHES,
  LAP_VERIFY_DIFFERS,
  LAP_VERIFY_NOTHING, /* there was nothing to compare, which is no pass */
} LapVerifyOutcome;

/* Points into its migration, and keeps it alive. */
typedef struct
{
  LapArena *arena;
  const LapStep *step;
  const char *expected; /* the file that was read, or NULL */
  LapVerifyOutcome outcome;
  LapStrings findings; /* sentences: the outcome, what differs, then remarks */
  LapComparison comparison;
  LapRows differences; /* the comparison's, as a table to show */
} LapVerification;

/* Rows that cannot be computed or read are LAP_VERIFY_NOTHING, with the reason. Fails only when
 * cancelled, and for a tool, an anchor or a key that does not exist. */
LapVerification *lap_verify (LapMigration *self, const LapVerifyRequest *request,
                             GCancellable *cancellable, GError **error);

/* Copies @request. */
void lap_verify_async (LapMigration *self, const LapVerifyRequest *request,
                       GCancellable *cancellable, GAsyncReadyCallback done, gpointer data);
LapVerification *lap_verify_finish (GAsyncResult *result, GError **error);

void lap_verification_free (LapVerification *verification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapVerification, lap_verification_free)

/* Whether @step is an Output that would run, converted or not. */
gboolean lap_step_is_output (const LapStep *step);

/* The untranslated words that reports use. */
const char *lap_verify_outcome_name (LapVerifyOutcome outcome);
const char *lap_difference_kind_name (LapDifferenceKind kind);
