#include "lap-trial.h"

static void
ignore (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

int
main (int argc, char **argv)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (LapEngine) engine = lap_engine_new (LAP_ENGINE_BATCH);

  g_test_init (&argc, &argv, NULL);

  /* The engine logs each query. */
  if (!g_test_verbose ())
    g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, ignore, NULL);

  lap_test_add_syntax ();
  lap_test_add_cases (arena, engine);
  lap_test_add_properties (engine);
  lap_test_add_docs ();
  return g_test_run ();
}
