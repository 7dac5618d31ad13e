/* The folders of this machine and of one package, seen as one tree. Private to this folder.
 *
 * A package's members lie below its own path, as if it were a folder. Each folder is listed once,
 * and strings last as long as the tree. */
#pragma once

#include "base/lap-arena.h"

typedef struct LapTree LapTree;

LapTree *lap_tree_new (void);
void lap_tree_free (LapTree *tree);

/* Opens the package at the absolute @path, and returns the path of its main workflow. */
const char *lap_tree_mount (LapTree *tree, const char *path, GError **error);
gboolean lap_tree_has_package (const LapTree *tree);

/* Follows @parts from @folder, ignoring case, and never out of the package. NULL if that leads to
 * no folder. */
const char *lap_tree_walk (LapTree *tree, const char *folder, LapStrings parts);

/* The files in @folder whose names fit @pattern, in the order that Windows lists them. */
LapStrings lap_tree_match (LapTree *tree, const char *folder, const char *pattern);

/* @folder and the folders below it, nearest first, as far as a quick search goes. FALSE if there
 * are more. */
gboolean lap_tree_folders (LapTree *tree, const char *folder, LapStrings *folders);

GBytes *lap_tree_load (LapTree *tree, const char *path, gsize limit, GError **error);

/* A path that any reader can open: @path, or a private copy of the package's member. */
const char *lap_tree_realize (LapTree *tree, const char *path, GError **error);

/* Private copies of the members that fit @pattern, of the ZIP that is really at @path. */
gboolean lap_tree_unzip (LapTree *tree, const char *path, const char *pattern, LapStrings *copies,
                         GError **error);
