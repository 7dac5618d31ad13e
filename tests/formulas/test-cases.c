/* Runs cases/, which README.md describes. */
#include "lap-trial.h"

#include <math.h>

#define CASES LAP_SOURCE_ROOT "/tests/formulas/cases"

typedef struct
{
  LapEngine *engine;
  const char *formula;
  const char *type; /* that the result is stored as, or NULL */
  const char *expected;
  const char *code; /* or NULL */
  gboolean uses_amp;
} Case;

/* Cuts @text at the last @mark, and returns what follows that, or NULL. */
static char *
cut (char *text, const char *mark)
{
  char *at = g_strrstr (text, mark);

  if (at == NULL)
    return NULL;
  *at = '\0';
  g_strchomp (text);
  return g_strstrip (at + strlen (mark));
}

static gboolean
parse_type (LapArena *arena, const char *text, LapType *type)
{
  char *name = lap_strdup (arena, text);
  const char *size = cut (name, ":");

  return lap_type_parse (name, size, NULL, type);
}

/* Adds the field that is named @name, if that spells a value. */
static void
add_field (LapArena *arena, LapRows *rows, const char *name)
{
  LapField field = { lap_printf (arena, "f%u", rows->fields.len + 1), .source = name };
  gsize type_length = strcspn (name, " ");
  const char *value = name;

  if (*name == '\'')
    {
      field.type = lap_type (LAP_TYPE_V_WSTRING);
      value = lap_strndup (arena, name + 1, strlen (name) - 2);
    }
  else if (g_ascii_isdigit (name[*name == '-']))
    field.type = lap_type (strpbrk (name, ".e") ? LAP_TYPE_DOUBLE : LAP_TYPE_INT32);
  else if (parse_type (arena, lap_strndup (arena, name, type_length), &field.type))
    value = name[type_length] != '\0' ? name + type_length + 1 : NULL;
  else
    return;
  lap_push (arena, &rows->fields, field);
  lap_push (arena, &rows->cells, value);
}

/* A row of the formula's values, and one of nulls, which keeps the tests for null in the SQL. */
static const LapRows *
rows_for (LapArena *arena, const char *formula)
{
  LapRows *rows = lap_new (arena, LapRows);

  add_field (arena, rows, "0");
  for (const char *at = formula; *at != '\0'; at++)
    if (*at == '"' && strchr (at + 1, '"') != NULL)
      at = strchr (at + 1, '"');
    else if (*at == '[' && strchr (at, ']') != NULL)
      {
        add_field (arena, rows, lap_strndup (arena, at + 1, strcspn (at + 1, "]")));
        at = strchr (at, ']');
      }
  for (guint i = 0; i < rows->fields.len; i++)
    lap_push (arena, &rows->cells, NULL);
  rows->n_rows = 2;
  return rows;
}

static const LapExpr *
compile (LapTrial *trial, const Case *c, GError **error)
{
  const LapExpr *value;
  LapType type;

  trial->scope.uses_amp = c->uses_amp;
  value = lap_compile (&trial->scope, c->formula, error);
  if (value == NULL || c->type == NULL)
    return value;
  g_assert_true (parse_type (trial->scope.arena, c->type, &type));
  value = lap_store (&trial->scope, value, type);
  g_assert_cmpint (value->shape.kind, ==, lap_shape_of_type (type).kind);
  return value;
}

static gboolean
is_expected (const Case *c, LapKind kind, const char *cell)
{
  g_autofree char *quoted = g_strconcat ("\"", cell, "\"", NULL);
  char *end = NULL;
  double number = g_ascii_strtod (c->expected, &end);

  if (cell == NULL)
    return g_str_equal (c->expected, "null");
  if (kind == LAP_KIND_REAL)
    return *end == '\0' && fabs (g_ascii_strtod (cell, NULL) - number) <= fabs (number) * 1e-14;
  return g_str_equal (c->expected, kind == LAP_KIND_TEXT ? quoted : cell);
}

static gboolean
has_message (const LapTrial *trial, const char *code)
{
  gboolean wants_none = g_str_equal (code, "none");

  lap_each (message, trial->messages)
    if (wants_none ? message.status == LAP_STATUS_REVIEW : g_str_equal (message.code, code))
      return !wants_none;
  return wants_none;
}

static void
run (const Case *c, gboolean folds)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GError) error = NULL;
  LapTrial *trial = lap_trial_new (arena, rows_for (arena, c->formula));
  const char *how = folds ? "on literals" : "on columns";
  const LapExpr *value;
  const LapRows *rows;

  trial->folds = folds;
  value = compile (trial, c, &error);
  rows = value ? lap_trial_run (trial, c->engine, LAP_EXPRS (value), &error) : NULL;

  if (rows == NULL)
    {
      if (!g_str_has_prefix (c->expected, "error: ")
          || !strstr (error->message, c->expected + strlen ("error: ")))
        g_test_fail_printf ("%s %s: %s", c->formula, how, error->message);
    }
  else if (!is_expected (c, value->shape.kind, rows->cells.at[0]))
    g_test_fail_printf ("%s %s gave %s, not %s", c->formula, how,
                        rows->cells.at[0] ? rows->cells.at[0] : "null", c->expected);
  else if (!lap_shape_admits (value->shape, rows->cells.at[0])
           || !lap_shape_admits (value->shape, rows->cells.at[1]))
    g_test_fail_printf ("%s %s gave a value that its shape rules out", c->formula, how);
  else if (!folds && c->code != NULL && !has_message (trial, c->code))
    g_test_fail_printf ("%s: the messages are not “%s”", c->formula, c->code);
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;

  run (c, FALSE);
  if (strchr (c->formula, '[') != NULL)
    run (c, TRUE);
}

static const Case *
parse_case (LapArena *arena, LapEngine *engine, const char *line)
{
  g_autoptr (GString) spelt = g_string_new (line);
  Case *c = lap_new (arena, Case);
  char *text, *expected;

  g_string_replace (spelt, "→", "\t", 0);
  g_string_replace (spelt, "↵", "\n", 0);
  text = lap_strdup (arena, spelt->str);
  expected = cut (text, " => ");
  g_assert_nonnull (expected);

  c->engine = engine;
  c->code = cut (expected, " ! ");
  c->expected = expected;
  c->type = cut (text, " -> ");
  c->uses_amp = g_str_has_prefix (text, "amp:");
  c->formula = text + (c->uses_amp ? strlen ("amp:") : 0);
  return c;
}

void
lap_test_add_cases (LapArena *arena, LapEngine *engine)
{
  static const char *const files[] = { "operators",   "stores", "choices", "text",  "patterns",
                                       "conversions", "math",   "dates",   "errors" };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *text = NULL;
      g_auto (GStrv) lines = NULL;

      g_assert_true (
          g_file_get_contents (lap_printf (arena, CASES "/%s.txt", files[i]), &text, NULL, NULL));
      lines = g_strsplit (text, "\n", -1);
      for (guint n = 0; lines[n] != NULL; n++)
        if (*lines[n] != '\0' && *lines[n] != '#')
          g_test_add_data_func (lap_printf (arena, "/%s/%u", files[i], n + 1),
                                parse_case (arena, engine, lines[n]), test_case);
    }
}
