/* What stands in for a tool that is not converted, so that the tools after it can go on. */
#include "translate/io/lap-secrets.h"
#include "translate/lap-run.h"

static gboolean
has_output (const LapStep *step, const char *anchor)
{
  lap_each (output, step->outputs)
    if (g_str_equal (output.name, anchor))
      return TRUE;
  return FALSE;
}

static void
add_todo (LapTranslator *tr, const char *anchor, const char *reason, const char *settings)
{
  LapGems inputs = { 0 };
  LapFields fields = { 0 };
  gboolean is_known = lap_tool_cached_fields (tr->arena, tr->tool, anchor, &fields);

  lap_each (input, tr->step->inputs)
    lap_push (tr->arena, &inputs, input.gem);

  const LapGem *gem = lap_gem_todo (tr->b, inputs, is_known ? &fields : NULL, reason, settings);

  if (tr->step->outputs.len > 0)
    lap_gem_named (tr->b, gem->inputs.at[0], lap_name_plain (tr->arena, anchor));
  lap_translator_output (tr, anchor, gem);
}

/* The fields of a ToDo are those that Designer last saw, and may be out of date. */
static gboolean
follows_todo (const LapTranslator *tr)
{
  LapGems inputs = { 0 };

  lap_each (input, tr->step->inputs)
    lap_push (tr->arena, &inputs, input.gem);

  LapGems upstream = lap_gems_upstream (tr->arena, inputs);

  lap_each (gem, upstream)
    if (gem->kind == LAP_GEM_TODO)
      return TRUE;
  return FALSE;
}

static LapMessage
explain (LapTranslator *tr, const GError *error)
{
  static const char *const codes[] = {
    [LAP_ERROR_WORKFLOW] = "bad-macro",
    [LAP_ERROR_SETTING] = "bad-setting",
    [LAP_ERROR_FORMULA] = "bad-formula",
    [LAP_ERROR_FIELD] = "missing-field",
    [LAP_ERROR_UNCONNECTED] = "unconnected",
    [LAP_ERROR_UNSUPPORTED] = "unsupported",
    [LAP_ERROR_BLOCKED] = "blocked",
    [LAP_ERROR_MISSING_FILE] = "missing-file",
    [LAP_ERROR_DATA] = "bad-data",
    [LAP_ERROR_QUERY] = "query-failed",
    [LAP_ERROR_LIMIT] = "limit",
    [LAP_ERROR_CONFLICT] = "conflict",
  };
  LapError code = error->domain == LAP_ERROR ? (LapError) error->code : LAP_ERROR_DATA;
  gboolean has_inputs = tr->step->inputs.len > 0;
  gboolean is_macro = lap_tool_category (tr->tool) == LAP_CATEGORY_MACRO;
  LapMessage message = { LAP_STATUS_UNSUPPORTED, codes[code],
                         lap_without_secrets (tr->arena, lap_strdup (tr->arena, error->message)) };

  /* A tool that needs its input's rows to know its columns lacks a file that is not its own. */
  if (code == LAP_ERROR_MISSING_FILE && is_macro)
    message.code = "missing-macro";
  else if (code == LAP_ERROR_BLOCKED || (code == LAP_ERROR_MISSING_FILE && has_inputs)
           || (code == LAP_ERROR_FIELD && follows_todo (tr)))
    message = (LapMessage){ LAP_STATUS_BLOCKED, "blocked", message.text };
  return message;
}

void
lap_translator_give_up (LapTranslator *tr, const GError *error)
{
  LapStep *step = tr->step;
  LapMessage message = explain (tr, error);
  const char *settings =
      lap_settings_without_secrets (tr->arena, tr->run->turns[tr->tool->index].config);

  step->messages.len = step->outputs.len = step->roots.len = step->losses.len = 0;
  for (guint i = 0; i < step->settings.len; i++)
    step->settings.at[i].column = NULL;
  lap_messages_add (tr->arena, &step->messages, message);

  lap_each (wire, tr->tool->outputs)
    if (wire->carries_rows && !has_output (step, wire->from_anchor))
      add_todo (tr, wire->from_anchor, message.text, settings);
  if (step->outputs.len == 0)
    add_todo (tr, lap_xml_string (tr->tool->node, "Properties/MetaInfo@connection", "Output"),
              message.text, settings);
}
