/* A short run of each fuzz target, on its seeds and on the same changes to them every time.
 * "test-fuzz --seeds DIR" writes the seeds for tests/fuzz/run. */
#include "lap-fuzz.h"
#include "lap-samples.h"
#include "lap-scratch.h"

#define N_MUTANTS 400

static GPtrArray *
list_seeds (const LapFuzzTarget *target)
{
  GPtrArray *seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  target->seed (seeds);
  return seeds;
}

static GBytes *
mutate (GRand *random, GBytes *seed)
{
  GString *data =
      g_string_new_len (g_bytes_get_data (seed, NULL), (gssize) g_bytes_get_size (seed));

  for (int n = g_rand_int_range (random, 1, 4); n > 0 && data->len > 0; n--)
    {
      gssize at = g_rand_int_range (random, 0, (gint32) data->len);
      gssize from = g_rand_int_range (random, 0, (gint32) data->len);
      gssize length = g_rand_int_range (random, 0, MIN (16, data->len - MAX (at, from))) + 1;

      switch (g_rand_int_range (random, 0, 5))
        {
        case 0: g_string_erase (data, at, length); break;
        case 1: g_string_insert_len (data, at, data->str + from, length); break;
        case 2: data->str[at] = data->str[from]; break;
        case 3: data->str[at] = (char) 0xff; break;
        default: data->str[at] ^= (char) (1 << g_rand_int_range (random, 0, 8));
        }
    }
  return g_string_free_to_bytes (data);
}

static void
test_target (gconstpointer data)
{
  const LapFuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = list_seeds (target);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < seeds->len; i++)
    g_assert_true (target->run (seeds->pdata[i], lap_scratch_folder ()));
  for (guint i = 0; i < N_MUTANTS; i++)
    {
      g_autoptr (GBytes) mutant = mutate (random, seeds->pdata[i % seeds->len]);

      target->run (mutant, lap_scratch_folder ());
    }
}

static void
write_seeds (const LapFuzzTarget *target, const char *folder)
{
  g_autoptr (GPtrArray) seeds = list_seeds (target);

  for (guint i = 0; i < seeds->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s/seed-%u", folder, target->name, i);

      lap_sample_write (path, g_bytes_get_data (seeds->pdata[i], NULL),
                        (gssize) g_bytes_get_size (seeds->pdata[i]));
    }
}

int
main (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], "--seeds"))
    {
      for (guint i = 0; lap_fuzz_targets[i] != NULL; i++)
        write_seeds (lap_fuzz_targets[i], argv[2]);
      return 0;
    }

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; lap_fuzz_targets[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", lap_fuzz_targets[i]->name, NULL);

      g_test_add_data_func (path, lap_fuzz_targets[i], test_target);
    }
  return g_test_run ();
}
