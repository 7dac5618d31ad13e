/* The translator of regular expressions. */
#include "lap-fuzz.h"

#include "sql/lap-regex.h"

static void
seed_regex (GPtrArray *inputs)
{
  lap_fuzz_add_text (inputs, "$1\\$$0\n(?iusm)\\A(?:(?<n>\\w+?)[^\\S\\n[:^alpha:]a-f]{2,3}|.$)\\z");
  lap_fuzz_add_text (inputs, "\n(?<![.\\d])\\<\\Qa.\\E(?x: b # c\n)\\x{E9}\\pL(?=,)");
  lap_fuzz_add_text (inputs, "$2\n(a)(?>b++)\\1\\g{-1}(?i)c\\R\\Z");
}

/* The first line is a replacement, and the rest a pattern. */
static gboolean
run_regex (GBytes *input, const char *folder)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autofree char *text = lap_fuzz_get_text (input);
  gsize first_line = strcspn (text, "\n");
  gboolean is_accepted = FALSE;

  for (LapRegexFlavour flavour = LAP_REGEX_JAVA; flavour <= LAP_REGEX_RE2; flavour++)
    for (LapRegexUse use = LAP_REGEX_FIND; use <= LAP_REGEX_REPLACE; use++)
      {
        LapRegexRequest request = {
          flavour,
          use,
          text + first_line + (text[first_line] != '\0'),
          use == LAP_REGEX_REPLACE ? lap_strndup (arena, text, first_line) : NULL,
          .group = first_line % 3,
        };
        LapRegex regex = lap_regex_rewrite (arena, &request);

        if (regex.refusal != NULL)
          {
            g_assert_true (g_utf8_validate (regex.refusal, -1, NULL));
            continue;
          }
        is_accepted = TRUE;
        g_assert_true (g_utf8_validate (regex.pattern, -1, NULL));

        /* What is written for RE2 is sound Perl too, so it must read again. */
        request = (LapRegexRequest){ LAP_REGEX_JAVA, LAP_REGEX_FIND, regex.pattern };
        if (flavour == LAP_REGEX_RE2 && strlen (regex.pattern) < 100)
          g_assert_cmpstr (lap_regex_rewrite (arena, &request).refusal, ==, NULL);
      }
  return is_accepted;
}

const LapFuzzTarget lap_fuzz_regex = { "regex", seed_regex, run_regex };
