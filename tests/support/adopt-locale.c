/* Linked into every test program, so that a run in another locale tries the code in that locale. */
#include <locale.h>

__attribute__ ((constructor)) static void
adopt_locale (void)
{
  setlocale (LC_ALL, "");
}
