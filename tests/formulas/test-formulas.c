#include "lap-trial.h"

int
main (int argc, char **argv)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapEngine) engine = lap_engine_new (LAP_ENGINE_BATCH);

  g_test_init (&argc, &argv, NULL);
  lap_test_add_syntax ();
  lap_test_add_cases (arena, engine);
  lap_test_add_properties (engine);
  lap_test_add_docs ();
  return g_test_run ();
}
