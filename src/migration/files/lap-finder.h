/* Finds the files that a workflow names, beside it on this machine or inside its package. */
#pragma once

#include "migration/files/lap-mapping.h"

/* One for each workflow or package that is opened; one thread uses it at a time. The paths that
 * it hands out are good until it is freed, which removes whatever it had to unpack. */
typedef struct LapFinder LapFinder;

/* @path is a workflow, a macro, an app or a package (.yxzp). @mapping may be NULL, and must
 * otherwise outlive the finder. */
LapFinder *lap_finder_new (const char *path, const LapMapping *mapping, GError **error);
void lap_finder_free (LapFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapFinder, lap_finder_free)

/* The workflow's own path. A package's main workflow has one below the package's, as in
 * "/home/ann/sales.yxzp/sales.yxmd": only the finder can open such a path. */
const char *lap_finder_workflow (const LapFinder *finder);

/* The contents of the workflow, or of a macro that lap_finder_find_macro() gave. */
GBytes *lap_finder_load (LapFinder *finder, const char *path, GError **error);

/* Below, @from is the path of the workflow or macro that holds the reference; NULL is the
 * workflow. A file that is absent, or that several fit equally, is LAP_ERROR_MISSING_FILE. */

/* Looks in @folders, which may be NULL, and the mapping's macro paths too. */
char *lap_finder_find_macro (LapFinder *finder, const char *from, const char *reference,
                             const char *const *folders, GError **error);

/* All that LapHost's describe_input does, for a file or a table: applies the mapping, finds the
 * files or the stand-in, and reads the fields. What the mapping says is filled in even on error,
 * and fields that @source already has then stay. */
gboolean lap_finder_describe_input (LapFinder *finder, const char *from, LapArena *arena,
                                    LapSource *source, GError **error);
