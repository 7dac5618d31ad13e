#pragma once

#include "translate/lap-run.h"

gboolean lap_translate_macro_call (LapTranslator *tr, GError **error);
