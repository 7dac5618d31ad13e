/* One row, with the time of the run as text. */
#include "translate/tools/lap-answers.h"
#include "translate/tools/parse/lap-parsing.h"

gboolean
lap_translate_date_time_now (LapTranslator *tr, GError **error)
{
  const char *format = lap_answer (tr, "OutputFormat");
  const char *language = lap_answer (tr, "Language");

  if (*format == '\0')
    return lap_fail (error, LAP_ERROR_SETTING, _ ("No format is set"));
  lap_translator_setting (tr, _ ("Format"), format, NULL);

  const LapExpr *text = lap_date_format (&tr->scope, lap_now (&tr->scope),
                                         lap_date_specifiers (tr, format),
                                         *language ? language : NULL, error);

  if (text == NULL)
    return FALSE;

  LapItem now = lap_item_field (
      tr->b, "DateTimeNow", lap_type (text->shape.wide ? LAP_TYPE_WSTRING : LAP_TYPE_STRING), text);

  return lap_translator_only_output (tr, lap_gem_with (tr->b, lap_translator_one_row (tr), now));
}
