/* The passes of lap_finish_export() and lap_finish_preview(). They change a copy of the gems. */
#pragma once

#include "gems/lap-finish.h"

typedef struct
{
  LapArena *arena;
  LapPlan *plan;
  const LapExportOptions *options; /* NULL for a preview */
  GHashTable *notes;               /* what one pass remembers of columns; emptied after it */
} LapFinisher;

/* Changes @gem, whose inputs have had their turn, and returns the gem that its readers should read:
 * itself, one of its inputs, or a new gem after it. */
typedef LapGem *(*LapPass) (LapFinisher *f, LapGem *gem);

void lap_finisher_run (LapFinisher *f, LapPass pass);

static inline LapGem *
lap_finisher_input (const LapGem *gem, guint i)
{
  return (LapGem *) gem->inputs.at[i];
}

/* A gem of the same tool as @like that reads @input and passes all of its columns. */
LapGem *lap_finisher_new_gem (LapFinisher *f, LapGemKind kind, const LapGem *like,
                              const LapGem *input);
void lap_finisher_notice (LapFinisher *f, const LapOrigin *origin, LapStatus status,
                          const char *code, const char *text);

/* Whether gems of @kind write "*" and nothing else. */
gboolean lap_gem_kind_passes_all (LapGemKind kind);

/* Plain gems, built on @fold's own input, that give its columns. */
const LapGem *lap_fold_expand (LapArena *arena, const LapGem *fold, const LapTarget *target);

void lap_prune (LapFinisher *f);
LapGem *lap_pass_storage (LapFinisher *f, LapGem *gem);
LapGem *lap_pass_drop_idle (LapFinisher *f, LapGem *gem);
LapGem *lap_pass_merge (LapFinisher *f, LapGem *gem);
LapGem *lap_pass_hoist (LapFinisher *f, LapGem *gem);
void lap_name_columns (LapFinisher *f);
LapGem *lap_pass_stars (LapFinisher *f, LapGem *gem);
LapGem *lap_pass_cut (LapFinisher *f, LapGem *gem);
void lap_label_gems (LapFinisher *f);
void lap_lay_out (LapFinisher *f);
