#include "app/lap-subject.h"

char *
lap_step_dup_title (const LapStep *step)
{
  g_autoptr (LapArena) arena = lap_arena_new ();

  return g_strdup (lap_step_title (arena, step));
}

LapGems
lap_subject_gems (const LapSubject *subject)
{
  if (subject->gem != NULL)
    return (LapGems){ (const LapGem **) &subject->gem, 1 };
  return subject->verdict ? subject->verdict->gems : (LapGems){ 0 };
}

gboolean
lap_verdict_is_problem (const LapVerdict *verdict)
{
  return (verdict->status == LAP_STATUS_REVIEW && !verdict->is_settled)
         || verdict->status == LAP_STATUS_UNSUPPORTED;
}
