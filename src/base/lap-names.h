/* Names that are unique ignoring case, and Alteryx's way of making them so. */
#pragma once

#include "base/lap-type.h"

/* Equal for names that differ only in case. */
const char *lap_name_key (LapArena *arena, const char *name);

/* The name that Alteryx tries next when @name is taken: Name, Name2, … Name9, Name9_2. */
const char *lap_name_next (LapArena *arena, const char *name);

/* Renames the empty and the repeated among @names, as Alteryx does. The first of equals keeps its
 * name, and a renumbered one never takes a name that another really has. */
void lap_names_make_unique (LapArena *arena, LapStrings *names);
void lap_fields_make_unique (LapArena *arena, LapFields *fields);

/* @text with each run of other characters than ASCII letters and digits as one "_", and led by a
 * letter: fit for a label, a table or a file. */
const char *lap_name_plain (LapArena *arena, const char *text);

/* Names in use. Lives in its arena. */
typedef struct LapNameSet LapNameSet;

LapNameSet *lap_name_set_new (LapArena *arena);
gboolean lap_name_set_contains (LapNameSet *set, const char *name);

/* Takes and returns @name, or else the first free one of name_2, name_3, … */
const char *lap_name_set_claim (LapNameSet *set, const char *name);
