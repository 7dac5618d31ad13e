/* Workflows, and the SQL and secrets in them. */
#include "alteryx/lap-workflow.h"
#include "lap-fuzz.h"
#include "translate/io/lap-secrets.h"
#include "translate/lap-translate.h"

static void
seed_workflow (GPtrArray *inputs)
{
  char *contents;
  gsize length;

  g_assert_true (g_file_get_contents (LAP_EXAMPLE, &contents, &length, NULL));
  g_ptr_array_add (inputs, g_bytes_new_take (contents, length));
}

static gboolean
run_workflow (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  const LapWorkflow *workflow = lap_workflow_parse (arena, input, NULL);
  LapFields fields = { 0 };

  if (workflow == NULL)
    return FALSE;
  g_assert_cmpuint (workflow->run_order.len, <=, workflow->tools.len);
  lap_each (tool, workflow->tools)
    {
      lap_tool_cached_fields (arena, tool, "Output", &fields);
      g_assert_true (
          g_utf8_validate (lap_settings_without_secrets (arena, tool->config), -1, NULL));
    }
  return TRUE;
}

const LapFuzzTarget lap_fuzz_workflow = { "workflow", seed_workflow, run_workflow };

static void
seed_sql (GPtrArray *inputs)
{
  lap_fuzz_add_text (inputs,
                     "odbc:DSN=a;PWD={b}}c};|||WITH t (a) AS (SELECT 1) SELECT d..o.\"x y\", "
                     "N'it''s', o.* /* c */ FROM d..o, (t JOIN [p] q ON 1.5 = 1) -- d\n;");
  lap_fuzz_add_text (inputs, "oci:u/p@s|||select t.a from s.t");
  lap_fuzz_add_text (inputs, "https://u:p@h/a.xlsx?key=1&b=Bearer a1b2c3d4e5|||`'S 1$A1:B2'`");
}

/* A host that has no data at all. */
static gboolean
describe_nothing (LapHost *host, LapArena *arena, LapSource *source, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "absent");
  return FALSE;
}

/* The input is what an Input Data tool reads. */
static gboolean
run_sql (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autofree char *text = lap_fuzz_get_text (input);
  char *xml = g_markup_printf_escaped (
      "<AlteryxDocument><Nodes><Node ToolID='1'><GuiSettings Plugin='a.DbFileInput'/><Properties>"
      "<Configuration><File>%s</File></Configuration><MetaInfo connection='Output'><RecordInfo>"
      "<Field name='a' type='Byte'/></RecordInfo></MetaInfo></Properties></Node></Nodes>"
      "</AlteryxDocument>",
      text);
  g_autoptr (GBytes) bytes = g_bytes_new_take (xml, strlen (xml));
  const LapWorkflow *workflow = lap_workflow_parse (arena, bytes, NULL);
  LapHost host = { describe_nothing };

  g_assert_true (g_utf8_validate (lap_without_secrets (arena, text), -1, NULL));
  return workflow != NULL
         && lap_translate (arena, workflow, &(LapTranslateRequest){ "p", .host = &host }, NULL);
}

const LapFuzzTarget lap_fuzz_sql = { "sql", seed_sql, run_sql };
