/* A project's folder, whose files change only by renaming whole ones into place.
 *
 * Paths are relative to the folder. @recorded is the hash of what we last wrote at a path, or NULL
 * if we never did. Any thread may call these, each for paths of its own. */
#pragma once

#include "base/lap-arena.h"

/* The folder in a project that is ours alone. */
#define LAP_OWN_FOLDER ".lapidary"

typedef struct LapFolder LapFolder;

typedef enum
{
  LAP_FATE_UNCHANGED,
  LAP_FATE_CHANGED,
  LAP_FATE_KEPT, /* what lies there is somebody else's work */
} LapFate;

/* Creates the folder if need be, and locks it against other exports. */
LapFolder *lap_folder_open (const char *directory, gboolean force, GError **error);
void lap_folder_free (LapFolder *folder);

const char *lap_folder_hash (LapArena *arena, const GString *content);

/* Stores NULL when there is no such file. */
gboolean lap_folder_read (LapFolder *folder, const char *path, char **text, GError **error);

/* Sets @content aside for @path, whatever lies there. */
gboolean lap_folder_stage (LapFolder *folder, const char *path, const GString *content,
                           GError **error);

void lap_folder_unstage (LapFolder *folder, const char *path);

/* What writing a file with @hash at @path would come to. A NULL @hash is a removal. */
LapFate lap_folder_foresee (LapFolder *folder, const char *path, const char *hash,
                            const char *recorded);

/* Moves what is staged for @path, if anything, into its place, whatever lies there. */
gboolean lap_folder_install (LapFolder *folder, const char *path, GError **error);

/* Moves all that is staged in the top folder @name at once, if the project has no such folder yet.
 * Returns whether it did. */
gboolean lap_folder_install_whole (LapFolder *folder, const char *name);

gboolean lap_folder_move (LapFolder *folder, const char *from, const char *to, GError **error);

/* Also removes the folders that this leaves empty. */
gboolean lap_folder_remove (LapFolder *folder, const char *path, GError **error);

/* Deletes all that is staged. */
void lap_folder_discard (LapFolder *folder);
