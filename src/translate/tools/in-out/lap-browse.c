#include "translate/lap-run.h"

static gboolean
only_peeks (const LapTranslator *tr)
{
  lap_each (in, tr->tool->inputs)
    lap_each (sibling, in->from->outputs)
      if (g_str_equal (sibling->from_anchor, in->from_anchor)
          && tr->run->turns[sibling->to->index].leads_to_output)
        return TRUE;
  return tr->run->call != NULL;
}

/* Half of all workflows have no Output: a Browse is where their result is. */
gboolean
lap_translate_browse (LapTranslator *tr, GError **error)
{
  const LapGem *input = lap_translator_any_input (tr, NULL, error);

  if (input == NULL)
    return FALSE;
  if (only_peeks (tr))
    return lap_translator_ignore (tr, "peek", _ ("This only looks at rows that go on elsewhere."));

  lap_translator_root (tr, lap_translator_table (tr, input, NULL, FALSE));
  return TRUE;
}
