/* The tables from which a fold's step is written in JavaScript. Private to this folder. */
#pragma once

#include "sql/lap-dialect.h"

/* An operation's function is called by the operation's ID, and may call others, and helpers. */
extern const char *const lap_script_operations[LAP_N_OPS];

typedef struct
{
  const char *name;
  const char *code;
} LapScriptHelper;

extern const LapScriptHelper lap_script_helpers[]; /* ended by one without a name */
