/* Users' text, made to stay text in each language that a project holds. */
#pragma once

#include "base/lap-arena.h"

/* A string literal of Python, which is also one of Jinja. */
const char *lap_quote_literal (LapArena *arena, const char *text, char quote);

/* @text as it can stand between Jinja's {# and #}. */
const char *lap_quote_comment (LapArena *arena, const char *text);

/* @text on one line and with nothing that needs an escape, for a place that escapes nothing. */
const char *lap_quote_harmless (LapArena *arena, const char *text);

/* Markdown on one line, also fit for a table's cell. */
const char *lap_quote_markdown (LapArena *arena, const char *text);

/* Appends a cell of CSV; nothing for NULL. */
void lap_quote_cell (GString *csv, const char *text);
