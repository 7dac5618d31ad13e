/* Whatever the data, no function and no store stops a query, and each value is as its shape says:
 * the tests that are left out of the SQL rest on that. */
#include "lap-trial.h"

#define N_ROWS 150
#define N_ROUNDS 5
#define N_COPIES 3
#define MAX_VALUES 16

/* Two fields of one kind differ in each row. */
static const struct
{
  const char *name;
  LapType type;
  const char *values[MAX_VALUES];
} kinds[] = {
  { "bool", { LAP_TYPE_BOOL, 1 }, { "True", "False" } },
  { "small",
    { LAP_TYPE_INT16, 2 },
    { "0", "1", "-1", "2", "3", "12", "63", "64", "300", "-32768" } },
  { "int", { LAP_TYPE_INT32, 4 }, { "0", "1", "-1", "7", "55296", "2147483647", "-2147483648" } },
  { "long",
    { LAP_TYPE_INT64, 8 },
    { "0", "-1", "5", "9223372036854775807", "-9223372036854775807" } },
  { "decimal", { LAP_TYPE_FIXED_DECIMAL, 8, 2 }, { "0.00", "12.70", "-9999.99", "99999.99" } },
  { "real",
    { LAP_TYPE_DOUBLE, 8 },
    { "0", "1", "-1", "0.5", "-2.5", "1e-30", "1e19", "-1e60", "710" } },
  { "text",
    { LAP_TYPE_V_WSTRING, 30 },
    { "", " ", "a", "Ab c", "12.7", "-", "1e999", "99999999999999999999", "李😀ß", "\\$1(",
      "2024-02-30", "2024-01-05 10:00:00", "10:20:30", "FF", "101" } },
  { "date", { LAP_TYPE_DATE, 10 }, { "1400-01-01", "2024-02-29", "2023-12-31" } },
  { "moment", { LAP_TYPE_DATETIME, 19 }, { "1400-01-01 00:00:00", "2024-03-10 02:30:00" } },
  { "time", { LAP_TYPE_TIME, 8 }, { "00:00:00", "23:59:59" } },
};

const LapRows *
lap_test_awkward_rows (LapArena *arena, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  LapRows *rows = lap_new (arena, LapRows);

  for (guint i = 0; i < G_N_ELEMENTS (kinds) * N_COPIES; i++)
    {
      const char *name = lap_printf (arena, "%s%u", kinds[i / N_COPIES].name, i % N_COPIES);

      lap_push (arena, &rows->fields, (LapField){ name, kinds[i / N_COPIES].type, name });
    }
  for (rows->n_rows = 0; rows->n_rows < N_ROWS; rows->n_rows++)
    for (guint i = 0; i < rows->fields.len; i++)
      {
        const char *const *values = kinds[i / N_COPIES].values;

        lap_push (arena, &rows->cells,
                  values[g_rand_int_range (rand, 0, (int) g_strv_length ((char **) values) + 1)]);
      }
  return rows;
}

typedef struct
{
  LapEngine *engine;
  LapTrial *trial;
  LapStrings formulas;
  LapExprs values;
} Batch;

static void
add (Batch *batch, const char *formula, const LapExpr *value)
{
  lap_push (batch->trial->scope.arena, &batch->formulas, formula);
  lap_push (batch->trial->scope.arena, &batch->values, value);
}

static void
run (Batch *batch)
{
  g_autoptr (GError) error = NULL;
  const LapRows *rows = lap_trial_run (batch->trial, batch->engine, batch->values, &error);

  if (rows == NULL)
    {
      g_test_message ("Beside %s: %s", batch->formulas.at[0], error->message);
      g_test_fail ();
    }
  for (guint i = 0; rows != NULL && i < batch->values.len; i++)
    for (guint row = 0; row < rows->n_rows; row++)
      if (!lap_shape_admits (batch->values.at[i]->shape, lap_rows_cell (rows, row, i)))
        {
          g_test_message ("The shape of %s rules out %s", batch->formulas.at[i],
                          lap_rows_cell (rows, row, i));
          g_test_fail ();
          break;
        }
  batch->formulas.len = batch->values.len = 0;
}

/* An argument for parameter @index of @function, in the @round'th of its calls. */
static const char *
argument (LapArena *arena, const LapFunction *function, guint index, guint round)
{
  static const char *const numbers[] = { "small", "real", "int", "long", "decimal" };
  static const char *const anything[] = { "text", "real", "long", "date", "bool" };
  static const char *const dates[] = { "date", "moment", "text", "time", "date" };
  static const char *const units[] = { "'days'", "'years'", "'hours'", "'months'", "'ms'" };
  const char *name = function->name;
  const char *kind = numbers[round];

  /* Padding to a length of two thousand million is asked for, not an accident. */
  if (g_str_has_prefix (name, "Pad") && index == 1)
    kind = "small";
  else if (g_str_has_prefix (name, "REGEX_")
           && (index == 1 || lap_function_param (function, index) == LAP_PARAM_TRUTH))
    return index == 1 ? "'(a)|.?'" : "1";
  else if (g_str_equal (name, "ToString") && index == 2)
    kind = "bool";
  else
    switch (lap_function_param (function, index))
      {
      case LAP_PARAM_ANY: kind = anything[round]; break;
      case LAP_PARAM_TEXT:
      case LAP_PARAM_STRING: kind = "text"; break;
      case LAP_PARAM_DATE:
      case LAP_PARAM_MOMENT: kind = dates[round]; break;
      case LAP_PARAM_LITERAL:
        if (strstr (name, "Format") || strstr (name, "Parse"))
          return index == 1 ? "'%Y-%m-%d %I:%M %b %p'" : "''";
        if (strstr (name, "Add") || strstr (name, "Diff") || strstr (name, "Trim"))
          return units[round];
        return g_str_has_prefix (name, "To") ? "','" : "'Europe/Paris'";
      default: break;
      }
  return lap_printf (arena, "[%s%u]", kind, index % N_COPIES);
}

const char *
lap_test_call (LapArena *arena, const LapFunction *function, guint round)
{
  g_autoptr (GString) call = g_string_new (NULL);
  guint n = lap_function_count_params (function);

  n += n > 0 ? function->params[n - 1].repeats : 0;
  for (guint i = 0; i < n; i++)
    g_string_append_printf (call, "%s%s", i > 0 ? ", " : "", argument (arena, function, i, round));
  return lap_printf (arena, "%s(%s)", function->name, call->str);
}

static void
test_functions (gconstpointer engine)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  Batch batch = { (LapEngine *) engine, lap_trial_new (arena, lap_test_awkward_rows (arena, 1)) };

  for (const LapFamily *family = lap_families; family->title != NULL; family++)
    for (const LapFunction *function = family->functions; function->name != NULL; function++)
      {
        for (guint round = 0; round < N_ROUNDS; round++)
          {
            g_autoptr (GError) error = NULL;
            const char *call = lap_test_call (arena, function, round);
            const LapExpr *value = lap_compile (&batch.trial->scope, call, &error);

            g_assert_no_error (error);
            add (&batch, call, value);
          }
        run (&batch);
      }
}

static void
test_operators (gconstpointer engine)
{
  static const char *const numbers[] = { "bool", "small", "int", "long", "decimal", "real" };
  static const char *const signs[] = { "+", "-", "*", "/", "<=", "=", "AND", "* -" };
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  Batch batch = { (LapEngine *) engine, lap_trial_new (arena, lap_test_awkward_rows (arena, 2)) };

  for (guint i = 0; i < 400; i++)
    {
      const char *formula = lap_printf (arena, "[%s0]", numbers[i % G_N_ELEMENTS (numbers)]);

      for (guint j = 0; j < 3; j++)
        formula = lap_printf (
            arena, "(%s) %s %s", formula, signs[g_rand_int_range (rand, 0, G_N_ELEMENTS (signs))],
            g_rand_boolean (rand)
                ? lap_printf (arena, "%u", g_rand_int (rand) >> g_rand_int_range (rand, 0, 32))
                : lap_printf (arena, "[%s%u]",
                              numbers[g_rand_int_range (rand, 0, G_N_ELEMENTS (numbers))], j));
      add (&batch, formula, lap_compile (&batch.trial->scope, formula, NULL));
      if (i % 20 == 19)
        run (&batch);
    }
}

static void
test_stores (gconstpointer engine)
{
  static const LapType others[] = { { LAP_TYPE_BYTE, 1 },
                                    { LAP_TYPE_FLOAT, 4 },
                                    { LAP_TYPE_STRING, 3 },
                                    { LAP_TYPE_FIXED_DECIMAL, 50, 10 } };
  g_autoptr (LapArena) arena = lap_arena_new ();
  Batch batch = { (LapEngine *) engine, lap_trial_new (arena, lap_test_awkward_rows (arena, 3)) };

  for (guint from = 0; from < G_N_ELEMENTS (kinds); from++)
    {
      for (guint to = 0; to < G_N_ELEMENTS (kinds) + G_N_ELEMENTS (others); to++)
        {
          LapType type = to < G_N_ELEMENTS (kinds) ? kinds[to].type
                                                   : others[to - G_N_ELEMENTS (kinds)];
          const LapExpr *field =
              lap_ref (arena, batch.trial->input->fields.at[(gsize) from * N_COPIES]);
          const LapExpr *value = lap_store (&batch.trial->scope, field, type);
          LapShape room = lap_shape_of_type (type);
          const char *name =
              lap_printf (arena, "%s as %s", kinds[from].name, lap_type_name (type.kind));

          g_assert_cmpint (value->shape.kind, ==, room.kind);
          add (&batch, name, value);
          add (&batch, name, lap_expr_assume (arena, value, room));
        }
      run (&batch);
    }
}

/* GLib's engine has back-references, so it can judge how we do without them. */
static void
test_repeats (gconstpointer engine)
{
  static const char *const patterns[] = {
    "(.)\\1",         "\\b(\\w+)\\s+\\1\\b", "\\b(\\w+)\\b\\W+(\\1)", "(\\b\\w+\\b)\\W+\\1",
    "^([ab]+)-\\1.?", "(a)(\\W+b)-\\2$",     "(\\w+) \\1 *",
  };
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  LapRows texts = { .n_rows = 1000 };
  LapTrial *trial;

  lap_push (arena, &texts.fields, (LapField){ "text", lap_type (LAP_TYPE_V_WSTRING), "text" });
  for (guint row = 0; row < texts.n_rows; row++)
    {
      char *text = lap_arena_alloc (arena, 16);

      for (int i = g_rand_int_range (rand, 0, 16); i-- > 0;)
        text[i] = "aaAbb  --\n"[g_rand_int_range (rand, 0, 10)];
      lap_push (arena, &texts.cells, text);
    }
  trial = lap_trial_new (arena, &texts);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GRegex) regex = g_regex_new (
          lap_printf (arena, "(*LF)(?sm%s)%s", i % 2 ? "i" : "", patterns[i / 2]), 0, 0, NULL);
      const LapExpr *value =
          lap_compile (&trial->scope,
                       lap_printf (arena, "REGEX_Replace([text], '%s', '<$2|$1|$0>', %u)",
                                   patterns[i / 2], i % 2),
                       NULL);
      const LapRows *rows = lap_trial_run (trial, (LapEngine *) engine, LAP_EXPRS (value), &error);

      g_assert_no_error (error);
      for (guint row = 0; row < texts.n_rows; row++)
        {
          g_autofree char *expected =
              g_regex_replace (regex, texts.cells.at[row], -1, 0, "<\\2|\\1|\\0>", 0, NULL);

          g_assert_cmpstr (rows->cells.at[row], ==, expected);
        }
    }
}

void
lap_test_add_properties (LapEngine *engine)
{
  g_test_add_data_func ("/properties/functions", engine, test_functions);
  g_test_add_data_func ("/properties/operators", engine, test_operators);
  g_test_add_data_func ("/properties/repeats", engine, test_repeats);
  g_test_add_data_func ("/properties/stores", engine, test_stores);
}
