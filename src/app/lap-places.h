/* Where the window keeps things, and what the sandbox lets it see. */
#pragma once

#include <gio/gio.h>

/* The schema is found beside the program, wherever that was built or installed. */
GSettings *lap_settings_new (void);

gboolean lap_places_make_parent (const char *path, GError **error);

/* The bundled example, as a file. */
char *lap_places_unpack_example (GError **error);

gboolean lap_is_sandboxed (void);

/* The sandbox shows a dropped file alone, without its neighbours. Returns the same file inside a
 * folder that the user has granted, or NULL. */
char *lap_places_find_granted (GSettings *settings, const char *path);
void lap_places_grant (GSettings *settings, const char *folder);

/* Puts @path first in the list @key, which keeps at most @most. */
void lap_settings_remember (GSettings *settings, const char *key, const char *path, guint most);
GStrv lap_settings_get_paths (GSettings *settings, const char *key);

/* NULL when @key is empty. */
char *lap_settings_get_path (GSettings *settings, const char *key);
void lap_settings_set_path (GSettings *settings, const char *key, const char *path);
