/* The names of months and weekdays. */
#include "translate/functions/lap-function.h"

/* clang-format off */
static const LapLanguage languages[] = {
  { { "English", "en", "eng" },
    { "January", "February", "March", "April", "May", "June", "July", "August", "September",
      "October", "November", "December" },
    { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" } },
  { { "Dutch", "nl", "Nederlands" },
    { "januari", "februari", "maart", "april", "mei", "juni", "juli", "augustus", "september",
      "oktober", "november", "december" },
    { "zondag", "maandag", "dinsdag", "woensdag", "donderdag", "vrijdag", "zaterdag" } },
  { { "French", "fr", "Français" },
    { "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre",
      "octobre", "novembre", "décembre" },
    { "dimanche", "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi" } },
  { { "German", "de", "Deutsch" },
    { "Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September",
      "Oktober", "November", "Dezember" },
    { "Sonntag", "Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag" } },
  { { "Italian", "it", "Italiano" },
    { "gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno", "luglio", "agosto",
      "settembre", "ottobre", "novembre", "dicembre" },
    { "domenica", "lunedì", "martedì", "mercoledì", "giovedì", "venerdì", "sabato" } },
  { { "Portuguese", "pt", "Português" },
    { "janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro",
      "outubro", "novembro", "dezembro" },
    { "domingo", "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira",
      "sábado" } },
  { { "Spanish", "es", "Español" },
    { "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre",
      "octubre", "noviembre", "diciembre" },
    { "domingo", "lunes", "martes", "miércoles", "jueves", "viernes", "sábado" } },
};
/* clang-format on */

const LapLanguage *const lap_english = &languages[0];

const LapLanguage *
lap_language_find (const char *name, GError **error)
{
  /* The region in "en-US" changes no name. */
  g_autofree char *stem = name ? g_strndup (name, strcspn (name, "-_ ")) : NULL;

  if (stem == NULL || *stem == '\0')
    return lap_english;
  for (guint i = 0; i < G_N_ELEMENTS (languages); i++)
    for (guint j = 0; j < G_N_ELEMENTS (languages[i].names); j++)
      if (g_ascii_strcasecmp (stem, languages[i].names[j]) == 0)
        return &languages[i];
  return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                        _ ("The names of months and days in “%s” are not converted"), name);
}
