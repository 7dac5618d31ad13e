/* The tools by which a macro meets its caller, and an app its user. */
#include "translate/macros/lap-macro.h"

gboolean
lap_translate_interface (LapTranslator *tr, GError **error)
{
  const LapBinding *answer = lap_run_find_answer (tr->run, tr->tool->id);

  if (answer != NULL && answer->text != NULL && !answer->is_unanswered)
    lap_translator_setting (tr, _ ("Answer"), answer->text, NULL);
  tr->step->status = LAP_STATUS_IGNORED;
  return TRUE;
}

static gboolean
translate_template (LapTranslator *tr, GError **error)
{
  gboolean is_file = lap_xml_bool (tr->config, "UseFileInput", FALSE);

  tr->config =
      lap_xml_find (tr->config, is_file ? "FileInput/Configuration" : "TextInput/Configuration");
  if (tr->config == NULL)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("This Macro Input has no template"));
  return (is_file ? lap_translate_input : lap_translate_text_input) (tr, error);
}

gboolean
lap_translate_macro_input (LapTranslator *tr, GError **error)
{
  const LapGem **given =
      lap_anchors_find (tr->run->inputs, lap_xml_string (tr->config, "Name", ""));

  if (given != NULL && *given != NULL)
    return lap_translator_only_output (tr, *given);
  if (!translate_template (tr, error))
    return FALSE;

  /* An optional input that the call leaves open has its template's fields, and no rows. */
  if (tr->run->call != NULL)
    {
      const LapGem **gem = &tr->step->outputs.at[0].gem;

      *gem = lap_gem_filter (tr->b, *gem, lap_bool (tr->arena, FALSE));
    }
  return TRUE;
}

gboolean
lap_translate_macro_output (LapTranslator *tr, GError **error)
{
  const LapGem *input = lap_translator_any_input (tr, NULL, error);

  if (input == NULL)
    return FALSE;
  if (tr->run->call == NULL)
    lap_translator_root (tr, lap_translator_table (tr, input, NULL, FALSE));
  else
    lap_push (tr->arena, &tr->run->outputs,
              (LapAnchor){ lap_xml_string (tr->config, "Name", ""), "", input });
  return TRUE;
}
