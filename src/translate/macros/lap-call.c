#include "translate/macros/lap-macro.h"

gboolean
lap_translate_macro_call (LapTranslator *tr, GError **error)
{
  return lap_fail (error, LAP_ERROR_UNSUPPORTED, _("The macro “%s” is not converted"), tr->tool->type);
}
