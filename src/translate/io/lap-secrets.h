/* Keeps passwords, tokens and keys out of whatever repeats a workflow's text. */
#pragma once

#include "alteryx/lap-xml.h"

/* Whether a setting, a key or a field of this name holds a secret: "PWD", "x-api-key". */
gboolean lap_name_is_secret (const char *name);

/* @text with "***" for each secret. It is @text itself when that has none. */
const char *lap_without_secrets (LapArena *arena, const char *text);

/* A tool's settings as indented XML, likewise. "" for NULL. */
const char *lap_settings_without_secrets (LapArena *arena, const LapXml *config);
