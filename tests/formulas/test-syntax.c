/* The parser's faults and limits. What it accepts is shown by the cases that run. */
#include "lap-trial.h"

#include "alteryx/lap-formula.h"
#include "base/lap-error.h"
#include "base/lap-limits.h"
#include "sql/lap-sql.h"

static const LapRows *
new_rows (LapArena *arena)
{
  static const struct
  {
    const char *name;
    LapType type;
  } fields[] = {
    { "Name", { LAP_TYPE_V_STRING, 20 } },
    { "Count", { LAP_TYPE_INT16, 2 } },
    { "Price", { LAP_TYPE_DOUBLE, 8 } },
    { "Day", { LAP_TYPE_DATE, 10 } },
  };
  LapRows *rows = lap_new (arena, LapRows);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      lap_push (arena, &rows->fields, (LapField){ fields[i].name, fields[i].type, fields[i].name });
      lap_push (arena, &rows->cells, NULL);
    }
  rows->n_rows = 1;
  return rows;
}

static void
test_carets (void)
{
  static const char *const faults[][2] = {
    { "1 +", "A value is missing here\n1 +\n   ^" },
    { "IF 1 THEN 2\n\tENDIF", "“ELSE” is missing here\n ENDIF\n ^" },
    { "'é' + \"x", "This text has no closing quotation mark\n'é' + \"x\n      ^" },
    { "7 % 2", "This character has no meaning in a formula\n7 % 2\n  ^" },
    { "Abs([Nope])", "No field Nope\nAbs([Nope])\n    ^" },
    { "1 + Left('a')", "Left does not take 1 argument\n1 + Left('a')\n    ^" },
  };
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapTrial *trial = lap_trial_new (arena, new_rows (arena));

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (lap_compile (&trial->scope, faults[i][0], &error));
      g_assert_cmpstr (error->message, ==, faults[i][1]);
    }
}

static void
test_field_names (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  const LapSyntax *tree = lap_formula_parse (arena, "[row-2:Unit: Price] + [Row-ID [m]]]", NULL);

  g_assert_cmpint (tree->operands.at[0]->row, ==, -2);
  g_assert_cmpstr (tree->operands.at[0]->text, ==, "Unit: Price");
  g_assert_cmpint (tree->operands.at[1]->row, ==, 0);
  g_assert_cmpstr (tree->operands.at[1]->text, ==, "Row-ID [m]");
}

static void
test_groups (void)
{
  static const struct
  {
    const char *pattern;
    const char *filled; /* for each group: whether it is known never to be empty */
  } patterns[] = {
    { "(\\w+)-(\\d*)(.+?)", "yny" },
    { "(a)?(b){0,2}(c){2}", "nny" },
    { "(a)|(b)", "nn" },
    { "(a|)([|]b(c|d))", "nyn" },
    { "(?:(a))(\\b)(^)(?<n>)", "nnnn" },
    { "\\((?=a)[(][[:alpha:](]\\Q(\\E(?<!b)", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_assert_cmpuint (lap_regex_count_groups (patterns[i].pattern), ==,
                        strlen (patterns[i].filled));
      for (guint group = 1; patterns[i].filled[group - 1] != '\0'; group++)
        g_assert_cmpint (lap_regex_group_is_filled (patterns[i].pattern, group), ==,
                         patterns[i].filled[group - 1] == 'y');
    }
}

static const char *
repeated (LapArena *arena, const char *const parts[3], guint times)
{
  g_autoptr (GString) formula = g_string_new (NULL);

  for (guint i = 0; i < 2 * times + 1; i++)
    g_string_append (formula, parts[(i >= times) + (i > times)]);
  return lap_strdup (arena, formula->str);
}

static void
test_depth (void)
{
  static const char *const nestings[][3] = {
    { "(", "1", ")" },
    { "-", "[Price]", "" },
    { "", "[Price]", " + 1" },
    { "", "[Name]", " + [Name]" },
    { "Abs(", "[Price]", ")" },
    { "PadLeft(", "[Name]", ", 5, 'x')" },
    { "IF [Count] = 1 THEN 2 ELSE ", "3", " ENDIF" },
    { "", "[Count] = 1", " OR [Count] > 2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (nestings); i++)
    {
      g_autoptr (LapArena) arena = lap_arena_new ();
      g_autoptr (GError) error = NULL;
      LapTrial *trial = lap_trial_new (arena, new_rows (arena));

      g_assert_nonnull (lap_compile (
          &trial->scope, repeated (arena, nestings[i], LAP_MAX_FORMULA_DEPTH - 3), NULL));
      g_assert_null (lap_compile (
          &trial->scope, repeated (arena, nestings[i], 50 * LAP_MAX_FORMULA_DEPTH), &error));
      g_assert_error (error, LAP_ERROR, LAP_ERROR_LIMIT);
    }
}

/* An analyst has to keep this SQL, so a test that cannot change a result must not be in it. */
static void
test_plain_sql (void)
{
  static const char *const spellings[][2] = {
    { "[Price] * 2 + [Count]", "Price * 2 + Count" },
    { "[Price] / 100", "Price / 100" },
    { "[Price] / [Count]", "Price / NULLIF(Count, 0)" },
    { "Left([Name], 3)", "LEFT(Name, 3)" },
    { "Substring([Name], 2, 3)", "SUBSTRING(Name, 3, 3)" },
    { "IIF([Price] > 5, 'a', 'b')", "CASE WHEN Price > 5 THEN 'a' ELSE 'b' END" },
    { "IIF([Name] = '12', 1, 0)", "CASE WHEN Name = '12' THEN 1 ELSE 0 END" },
    { "IIF([Name] IN ('A', 'b'), 1, 0)", "CASE WHEN LOWER(Name) IN ('a', 'b') THEN 1 ELSE 0 END" },
    { "IIF(IsNull([Count]), 0, [Count])", "COALESCE(Count, 0)" },
    { "'#' + ToString([Count])", "'#' || COALESCE(CAST(Count AS STRING), '')" },
    { "DateTimeAdd([Day], 7, 'days')", "DATE_ADD(Day, 7)" },
    { "DateTimeFormat([Day], '%d/%m/%Y')", "DATE_FORMAT(Day, 'dd/MM/yyyy')" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      g_autoptr (LapArena) arena = lap_arena_new ();
      g_autoptr (GString) sql = g_string_new (NULL);
      LapTrial *trial = lap_trial_new (arena, new_rows (arena));
      const LapExpr *value = lap_compile (&trial->scope, spellings[i][0], NULL);
      const LapPlan *plan = lap_finish_preview (arena, lap_trial_gem (trial, LAP_EXPRS (value)),
                                                lap_target_databricks);
      const LapGem *gem = plan->roots.at[0];

      lap_sql_item (sql, plan, gem, gem->items.at[0]);
      g_string_replace (sql, "`", "", 0);
      g_assert_cmpstr (sql->str, ==, spellings[i][1]);
    }
}

static void
test_idle_stores (void)
{
  static const LapType wider[] = {
    { LAP_TYPE_V_WSTRING, 20 },
    { LAP_TYPE_INT64, 8 },
    { LAP_TYPE_DOUBLE, 8 },
    { LAP_TYPE_DATE, 10 },
  };
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapTrial *trial = lap_trial_new (arena, new_rows (arena));

  for (guint i = 0; i < G_N_ELEMENTS (wider); i++)
    {
      const LapExpr *value = lap_ref (arena, trial->input->fields.at[i]);

      g_assert_true (lap_store (&trial->scope, value, value->column->type) == value);
      g_assert_true (lap_store (&trial->scope, value, wider[i]) == value);
    }
  g_assert_cmpuint (trial->messages.len, ==, 0);
}

void
lap_test_add_syntax (void)
{
  g_test_add_func ("/syntax/carets", test_carets);
  g_test_add_func ("/syntax/field-names", test_field_names);
  g_test_add_func ("/syntax/groups", test_groups);
  g_test_add_func ("/syntax/depth", test_depth);
  g_test_add_func ("/sql/plain", test_plain_sql);
  g_test_add_func ("/sql/idle-stores", test_idle_stores);
}
