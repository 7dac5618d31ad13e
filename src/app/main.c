#include "app/lap-application.h"
#include "base/lap-locale.h"

int
main (int argc, char **argv)
{
  g_autoptr (LapApplication) application = NULL;

  lap_locale_init ();
  application = lap_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
