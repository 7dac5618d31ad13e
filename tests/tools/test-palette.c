/* What concerns many tools at once, or takes random rows. */
#include "test-palette.h"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (LapEngine) engine = lap_engine_new (LAP_ENGINE_BATCH);

  lap_test_add_docs ();
  lap_test_add_loops (engine);
  lap_test_add_schemas (engine);
  return g_test_run ();
}
