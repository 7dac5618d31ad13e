/* Hands libFuzzer's inputs to the target that tests/fuzz/run names in the environment. */
#include "lap-fuzz.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  const LapFuzzTarget *const *target = lap_fuzz_targets;

  while (*target != NULL && g_strcmp0 ((*target)->name, g_getenv ("LAP_FUZZ_TARGET")) != 0)
    target++;
  g_assert_nonnull (*target);
  (*target)->run (input, g_get_tmp_dir ());
  return 0;
}
