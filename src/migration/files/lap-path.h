/* Paths as workflows write them: with either slash, and in any letter case. */
#pragma once

#include "base/lap-source.h"

/* The names along @path, without "." and empty ones. A leading %Variable% is one of them. */
LapStrings lap_path_split (LapArena *arena, const char *path);

/* @folder, then @parts from the one at @first, between slashes. */
const char *lap_path_join (LapArena *arena, const char *folder, LapStrings parts, guint first);

/* Equal for two names that Windows or a Mac would take for the same. */
const char *lap_path_key (LapArena *arena, const char *name);
LapStrings lap_path_keys (LapArena *arena, const char *path);

/* How many names end both @a and @b. */
guint lap_path_common_tail (LapStrings a, LapStrings b);

/* Whether @path starts from its workflow's folder. */
gboolean lap_path_is_relative (const char *path);

/* Whether @path starts from this machine's root, and not from a drive or a share. */
static inline gboolean
lap_path_is_native (const char *path)
{
  return path[0] == '/' && path[1] != '/';
}
