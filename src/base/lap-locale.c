#include "base/lap-locale.h"

#include "lap-config.h"

#include <glib/gi18n.h>
#include <locale.h>

void
lap_locale_init (void)
{
  /* For programs that run from the build folder. */
  const char *uninstalled = g_getenv ("LAPIDARY_LOCALEDIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, uninstalled ? uninstalled : LAP_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
