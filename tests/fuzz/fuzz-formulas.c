/* A formula from its text to the SQL of every target. */
#include "lap-fuzz.h"

#include "base/lap-error.h"
#include "sql/lap-sql.h"
#include "translate/functions/lap-function.h"

static const char *const formulas[] = {
  "IF [a] > 1 AND NOT [b] IN (1, 2.5e3) THEN -[c] / 2 ELSEIF d != 0 THEN 1 ELSE Null() ENDIF",
  "Left([i], 2) + \"x\" + ToString([h] * 3, 2, 1, ',') // note\n+ Trim([j] /* too */)",
  "REGEX_Replace([k], '(?<w>[[:alpha:]]+)\\b\\Qa.\\E', '\\U$1\\E${2}$$\\x{41}', 0)",
  "REGEX_Replace([k], '^\\b(\\w+)[ -]+(\\1)\\b.?', '$2$$$1$0')",
  "DateTimeFormat(DateTimeAdd([m], 3, 'days'), '%A %e %B %T %-d', 'French')",
  "DateTimeDiff(DateTimeParse([l], '%d-%b-%y %I:%M %p %j'), '2024-01-05 10:00:00', 'mon')",
  "Switch([Row-1:i], Min([n], [o]), 'a', ReplaceChar([j], '^]-', '$'), Null(), True)",
};

static void
seed (GPtrArray *inputs)
{
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    lap_fuzz_add_text (inputs, formulas[i]);

  /* No fuzzer would come upon the functions' names. */
  for (const LapFamily *family = lap_families; family->title != NULL; family++)
    for (const LapFunction *function = family->functions; function->name != NULL; function++)
      {
        g_autoptr (GString) call = g_string_new (function->name);
        gboolean needs_literal = FALSE;

        g_string_append_c (call, '(');
        for (guint i = 0; i < lap_function_count_params (function); i++)
          {
            LapParam param = function->params[i];

            if (param.kind == LAP_PARAM_LITERAL && param.fallback != NULL)
              break;
            needs_literal |= param.kind == LAP_PARAM_LITERAL;
            g_string_append_printf (call, "%s%s", i > 0 ? ", " : "",
                                    param.kind >= LAP_PARAM_TEXT ? "[l]" : "2");
          }
        if (!needs_literal)
          lap_fuzz_add_text (inputs, g_string_append_c (call, ')')->str);
      }
}

typedef struct
{
  LapScope scope;
  const LapGem *input;
} Scope;

/* There is a field of each type, which the first letter of a name picks: "a" is the Bool. */
static const LapExpr *
resolve (const LapScope *scope, const char *name, int row, GError **error)
{
  LapColumns fields = ((const Scope *) scope)->input->fields;

  return lap_ref (scope->arena, fields.at[(guchar) (*name - 'a') % fields.len]);
}

static const LapGem *
new_input (const LapBuilder *b)
{
  LapSource *source = lap_new (b->arena, LapSource);

  source->kind = LAP_SOURCE_FILE;
  source->name = "input";
  for (LapTypeKind kind = LAP_TYPE_BOOL; kind <= LAP_TYPE_SPATIAL; kind++)
    lap_push (b->arena, &source->fields, (LapField){ lap_type_name (kind), lap_type (kind) });
  return lap_gem_source (b, source);
}

static gboolean
run (GBytes *input, const char *folder)
{
  static const LapOrigin origin = { "1", "Formula_1", "" };
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GString) sql = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *formula = lap_fuzz_get_text (input);
  LapBuilder b = { arena, &origin };
  LapOptions options = { 0 };
  LapMessages messages = { 0 };
  Scope scope = { { arena, &options, &messages, .resolve = resolve }, new_input (&b) };
  const LapExpr *value = lap_compile (&scope.scope, formula, &error);
  LapType type = lap_type (strlen (formula) % (LAP_TYPE_SPATIAL + 1));
  const LapGem *gem;

  g_assert_true ((value == NULL) == (error != NULL));
  if (value == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return FALSE;
    }

  gem = lap_gem_with (&b, scope.input,
                      lap_item_field (&b, "Result", type, lap_store (&scope.scope, value, type)));
  for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
    {
      const LapPlan *plan = lap_finish_preview (arena, gem, *target);

      lap_each (step, plan->gems)
        if (step->kind == LAP_GEM_REFORMAT)
          lap_sql_gem (sql, plan, step);
    }
  g_assert_true (g_utf8_validate (sql->str, -1, NULL));
  return TRUE;
}

const LapFuzzTarget lap_fuzz_formula = { "formula", seed, run };
