#include "base/lap-error.h"

G_DEFINE_QUARK (lap_error, lap_error)

gboolean
lap_fail (GError **error, LapError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (LAP_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}
