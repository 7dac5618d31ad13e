/* The list that drops, renames, reorders and retypes fields, in Select and in the joining tools. */
#pragma once

#include "translate/lap-translator.h"

typedef struct
{
  const char *prefix; /* "Left_", or "" */
  const LapGem *gem;
} LapSelectInput;

/* One field of the output. */
typedef struct
{
  guint input;
  const LapColumn *field;  /* as it comes in */
  const LapColumn *column; /* where lap_select_list_apply() finds it: at first @field */
  const char *name;
  LapType type;
} LapSelected;

typedef struct
{
  LAP_VECTOR (LapSelected) fields;
  gboolean has_decimal_comma;
} LapSelectList;

/* Reads the tool's list, wherever its settings keep it. */
LapSelectList lap_select_list_read (LapTranslator *tr, const LapSelectInput *inputs,
                                    guint n_inputs);

/* Exactly the listed fields, from their columns in @gem. */
const LapGem *lap_select_list_apply (LapTranslator *tr, LapSelectList list, const LapGem *gem);

/* lap_gem_join() of the list's two inputs, with exactly the listed fields. */
const LapGem *lap_select_list_join (LapTranslator *tr, LapSelectList list, LapJoinKind kind,
                                    const LapGem *left, const LapGem *right,
                                    const LapExpr *condition, LapExprs order);
