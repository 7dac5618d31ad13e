/* Decides how each source of an export gets its rows. */
#include "gems/lap-finisher.h"

LapGem *
lap_pass_storage (LapFinisher *f, LapGem *gem)
{
  if (gem->kind == LAP_GEM_SOURCE && gem->source->kind != LAP_SOURCE_TABLE)
    gem->storage = LAP_STORAGE_STAGED;
  return gem;
}
