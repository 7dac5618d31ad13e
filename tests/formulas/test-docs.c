/* Writes the tables of docs/functions.md from those of the functions. With LAP_UPDATE_DOCS set, it
 * replaces the page's; else it compares. */
#include "lap-trial.h"

#include "sql/lap-sql.h"
#include "translate/functions/lap-function.h"

#define PAGE LAP_SOURCE_ROOT "/docs/functions.md"
#define MARK "<!-- The rest is generated: LAP_UPDATE_DOCS=1 meson test -C build formulas -->\n"

static const char *const kind_names[] = {
  [LAP_PARAM_ANY] = "value",           [LAP_PARAM_TRUTH] = "condition",
  [LAP_PARAM_NUMBER] = "number",       [LAP_PARAM_REAL] = "number",
  [LAP_PARAM_INTEGER] = "integer",     [LAP_PARAM_COUNT] = "integer",
  [LAP_PARAM_TEXT] = "text",           [LAP_PARAM_STRING] = "text",
  [LAP_PARAM_LITERAL] = "fixed text",  [LAP_PARAM_DATE] = "date",
  [LAP_PARAM_MOMENT] = "date or time",
};

static void
write_signature (GString *page, const LapFunction *function)
{
  g_string_append_printf (page, "`%s(", function->name);
  for (guint i = 0; i < lap_function_count_params (function); i++)
    {
      LapParam param = function->params[i];

      g_string_append_printf (page, "%s%s%s%s", i > 0 ? ", " : "", param.fallback ? "[" : "",
                              kind_names[param.kind],
                              param.fallback  ? "]"
                              : param.repeats ? ", …"
                                              : "");
    }
  g_string_append (page, ")`");
}

/* What typical calls of @function show: the targets that take them, and their messages. */
static void
write_findings (GString *page, const LapFunction *function)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapTrial *trial = lap_trial_new (arena, lap_test_awkward_rows (arena, 0));
  const char *separator = " ";
  LapExprs values = { 0 };

  trial->options = (LapOptions){ 0 };
  for (guint round = 0; round < 2; round++)
    lap_push (arena, &values,
              lap_compile (&trial->scope, lap_test_call (arena, function, round), NULL));

  for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
    {
      const char *verdict = "yes";

      lap_each (gem, lap_finish_preview (arena, lap_trial_gem (trial, values), *target)->gems)
        if (gem->kind == LAP_GEM_TODO)
          verdict = "no";
      g_string_append_printf (page, " %s |", verdict);
    }
  lap_each (message, trial->messages)
    {
      g_string_append_printf (page, "%s`%s`", separator, message.code);
      separator = ", ";
    }
  g_string_append (page, " |\n");
}

static void
write_family (GString *page, const LapFamily *family)
{
  g_string_append_printf (page, "\n## %s\n\n| Function |", family->title);
  for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
    g_string_append_printf (page, " %s |", (*target)->title);
  g_string_append (page, " Messages |\n|---|---|");
  for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
    g_string_append (page, "---|");
  g_string_append_c (page, '\n');

  for (const LapFunction *function = family->functions; function->name != NULL; function++)
    {
      g_string_append (page, "| ");
      write_signature (page, function);
      g_string_append (page, " |");
      write_findings (page, function);
    }
}

static void
write_tables (GString *page)
{
  for (const LapFamily *family = lap_families; family->title != NULL; family++)
    write_family (page, family);

  g_string_append (page, "\n## Not converted\n\n| Function | Why |\n|---|---|\n");
  for (const LapRefusal *refusal = lap_refusals; refusal->name != NULL; refusal++)
    g_string_append_printf (page, "| `%s%s` | %s |\n", refusal->name,
                            g_str_has_suffix (refusal->name, "_") ? "…" : "", refusal->reason);

  g_string_append (page, "\n## Messages\n\n| Code | Status | What may differ |\n|---|---|---|\n");
  for (LapDoubt doubt = LAP_DOUBT_NONE + 1; doubt < LAP_N_DOUBTS; doubt++)
    {
      LapMessage message = lap_doubt_message (doubt);

      g_string_append_printf (page, "| `%s` | %s | %s |\n", message.code,
                              message.status == LAP_STATUS_REVIEW ? "review" : "note",
                              message.text);
    }
}

static void
test_page_is_current (void)
{
  g_autofree char *text = NULL;
  g_autoptr (GString) page = NULL;

  g_assert_true (g_file_get_contents (PAGE, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, MARK));
  page = g_string_new_len (text, strstr (text, MARK) - text);
  write_tables (g_string_append (page, MARK));

  if (g_getenv ("LAP_UPDATE_DOCS") != NULL)
    g_assert_true (g_file_set_contents (PAGE, page->str, -1, NULL));
  else if (!g_str_equal (text, page->str))
    g_test_fail_printf ("docs/functions.md is stale: run this test with LAP_UPDATE_DOCS=1");
}

void
lap_test_add_docs (void)
{
  g_test_add_func ("/docs/functions", test_page_is_current);
}
