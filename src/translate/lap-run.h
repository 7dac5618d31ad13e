/* One workflow being translated: the user's own, or the body of a macro for one of its calls. */
#pragma once

#include "translate/lap-translator.h"

/* A constant, or the answer to a question. */
typedef struct
{
  const char *name; /* "User.Rate" */
  const char *text;
  gboolean is_number;
  const char *tool_id; /* of the question that it answers, or NULL */

  /* What formulas read in its place, if it is left open until the pipeline runs; else NULL. That
   * holds only while nothing needs its text, and the workflow is translated again if something
   * does. */
  const LapExpr *open;
  gboolean was_read_open;
  gboolean was_read_as_text;
} LapBinding;

typedef LAP_VECTOR (LapBinding *) LapBindings;

struct LapRun
{
  LapArena *arena;
  const LapTranslateRequest *request;
  LapTranslation *translation;
  const LapWorkflow *workflow;
  const char *path;
  LapBindings bindings;
  guint *n_tools; /* translated so far, in all runs */

  /* For a macro's body. */
  const LapRun *caller;
  LapStep *call;
  const char *prefix; /* of its tools' ids: "12/" */
  const LapGroup *group;
  double x, y;        /* added to its tools' places */
  LapAnchors inputs;  /* what its Macro Inputs give */
  LapAnchors outputs; /* what its Macro Outputs took */

  /* By tool. */
  LapStep **steps;
  const LapGroup **groups;
  gboolean *leads_to_output;

  LapBindings read_open; /* by the tool whose turn it is */
};

/* Adds a step for each tool. Fails only when cancelled or past a limit. */
gboolean lap_run_translate (LapRun *run, GError **error);

LapTranslator lap_run_translator (LapRun *run, LapStep *step);

/* Constants. */

LapBinding *lap_run_bind (LapRun *run, const char *name, const char *text, gboolean is_number);
LapBinding *lap_run_find (const LapRun *run, const char *name);
LapBinding *lap_run_find_answer (const LapRun *run, const char *tool_id);
const LapExpr *lap_constant_literal (LapArena *arena, const char *text, gboolean is_number);

/* Says that the tool whose turn it is needs the text of each open constant that it has read. */
void lap_run_close_bindings (LapRun *run);

/* The constant @name as a formula reads it, or NULL. */
const LapExpr *lap_translator_constant (LapTranslator *tr, const char *name);

/* @tool's settings with each %constant% filled in. In a formula, an open one becomes a reference.
 */
const LapXml *lap_run_fill_config (LapRun *run, const LapTool *tool);
const char *lap_run_fill_formula (LapRun *run, const char *formula);
const char *lap_run_fill_text (LapRun *run, const char *text);

/* Leaves ToDo gems in place of a tool that failed with @error. */
void lap_translator_give_up (LapTranslator *tr, const GError *error);
