/* ZIP archives: packages, Excel workbooks and zipped data. */
#pragma once

#include "base/lap-arena.h"

typedef struct LapZip LapZip;

/* Refuses an archive that expands past the limits, or that names a place outside itself. Errors
 * do not name the archive. */
LapZip *lap_zip_open (const char *path, GError **error);
void lap_zip_free (LapZip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapZip, lap_zip_free)

/* Its files' names, with slashes between folders. */
LapStrings lap_zip_members (const LapZip *zip);
const char *lap_zip_comment (const LapZip *zip);

/* Looks up a member ignoring case, and returns its own name or NULL. */
const char *lap_zip_find (LapZip *zip, const char *name);

typedef gboolean (*LapZipFunc) (const char *bytes, gsize length, gpointer data, GError **error);

/* Passes a member's bytes to @func, piece by piece. */
gboolean lap_zip_read (LapZip *zip, const char *name, LapZipFunc func, gpointer data,
                       GError **error);
