#include "translate/tools/lap-select-list.h"

gboolean
lap_translate_select (LapTranslator *tr, GError **error)
{
  const LapGem *input = lap_translator_input (tr, NULL, error);

  if (input == NULL)
    return FALSE;

  LapSelectList list = lap_select_list_read (tr, &(LapSelectInput){ "", input }, 1);

  return lap_translator_output (tr, "Output", lap_select_list_apply (tr, list, input));
}
