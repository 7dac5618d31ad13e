/* Runs each row of operations.def on DuckDB. */
#include "test-sql.h"

#include "lap-samples.h"

static void
test_sample (gconstpointer data)
{
  const LapSample *sample = data;
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapKind kind = LAP_KIND_NULL;
  const char *sql = lap_sample_query (arena, sample, lap_target_duckdb, &kind);
  LapStrings expected = lap_sample_values (arena, sample->result);
  LapStrings got = lap_test_query (arena, sql);

  g_assert_cmpuint (got.len, ==, expected.len);
  for (guint i = 0; i < got.len; i++)
    if (kind == LAP_KIND_REAL && got.at[i] != NULL && expected.at[i] != NULL)
      g_assert_cmpfloat (g_ascii_strtod (got.at[i], NULL), ==,
                         g_ascii_strtod (expected.at[i], NULL));
    else
      g_assert_cmpstr (got.at[i], ==, expected.at[i]);
}

/* Nothing that a target prints may look like a template to dbt. */
static void
test_no_jinja (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapKind kind;

  for (const LapSample *sample = lap_samples; sample->template != NULL; sample++)
    for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
      if (sample->kind != LAP_SAMPLE_LOOPS || (*target)->can_fold)
        {
          const char *sql = lap_sample_query (arena, sample, *target, &kind);

          g_assert_nonnull (sql);
          g_assert_false (g_regex_match_simple ("\\{[{%#]|#\\}", sql, 0, 0));
        }
}

void
lap_test_add_operations (void)
{
  for (const LapSample *sample = lap_samples; sample->template != NULL; sample++)
    {
      g_autofree char *path = g_strdup_printf ("/operations/line-%d", sample->line);

      g_test_add_data_func (path, sample, test_sample);
    }
  g_test_add_func ("/operations/no-jinja", test_no_jinja);
}
