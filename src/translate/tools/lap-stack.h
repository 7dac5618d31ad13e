/* Streams put one after another, as Union does, and as a macro's passes are. */
#pragma once

#include "translate/lap-translator.h"

/* Which of the output's columns each field of each input goes to. */
typedef struct
{
  LapArena *arena;
  LapGems inputs;
  LapFields fields;
  LapColumns *columns; /* for each input: its column for each of @fields, NULL or missing if none */
} LapStack;

LapStack lap_stack_new (LapArena *arena, LapGems inputs);
void lap_stack_place (LapStack *stack, guint input, const LapColumn *field, guint position);
void lap_stack_by_name (LapStack *stack);
void lap_stack_by_position (LapStack *stack);

/* Whether every input has the field at @position. */
gboolean lap_stack_is_common (const LapStack *stack, guint position);

/* Pads with null, and converts each value to its column's common type. */
const LapGem *lap_stack_build (LapTranslator *tr, const LapStack *stack, gboolean only_common);
