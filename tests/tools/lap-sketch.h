/* Workflows in the short form that README.md describes. */
#pragma once

#include "alteryx/lap-xml.h"
#include "migration/lap-preview.h"

/* The workflow that the children of @sketch stand for. */
char *lap_sketch_to_workflow (LapArena *arena, const LapXml *sketch);

/* Whether @element of a sketch is a tool, and so takes an id. */
gboolean lap_sketch_is_tool (const LapXml *element);

/* The lines of @text without their indentation, each ended by a line break. */
char *lap_sketch_lines (LapArena *arena, const char *text);

/* Writes the workflow and its files into @folder, and returns the workflow's path. */
const char *lap_sketch_write (LapArena *arena, const LapXml *sketch, const char *folder);

/* Converts the sketch in @text, which has no files, and computes on @engine. */
LapMigration *lap_sketch_convert (const char *text, LapEngine *engine);
