/* The regular-expression translator: how its patterns read, and what they match. */
#include "test-sql.h"

#include "sql/lap-regex.h"
#include "sql/lap-sql.h"

/* NULL stands for a refusal. */
static const struct
{
  const char *perl, *java, *re2;
} spellings[] = {
  { "(?iusm)\\d+-\\d{2}", "\\d+-\\d{2}", "\\d+-\\d{2}" },
  { "(?iusm)\\A(?:ab.*?)\\z", "(?isu)^ab.*?\\z", "(?is)^ab.*?$" },
  { "(?usm)^\\s*$", "(?mdU)(?<![^\\n])\\s*$", "(?m)^[\\s\\v\\pZ]*$" },
  { "(?usm)\\<\\w+", "(?U)\\b\\w+", "\\b[\\pL\\pM\\p{Nd}_]+" },
  { "[[:alpha:]\\-]\\l", "[A-Za-z\\-][a-z]", "[A-Za-z\\-][a-z]" },
  { "(?x) a \\Q b+\\E # c", "a b\\+", "a b\\+" },
  { "a{,2}\\_", "a\\{,2\\}_", "a\\{,2\\}_" },
  { "(?<n>a|b)\\k<n>", "(a|b)\\1", NULL },
  { "a++(?=b)c", "(?>a+)(?=b)c", NULL },
  { "a{1001}", "a{1001}", NULL },
  { "\\<-", "\\b(?=\\w)-", NULL },
  { "(a", NULL, NULL },
  { "a)", NULL, NULL },
  { "[a", NULL, NULL },
  { "[z-a]", NULL, NULL },
  { "*a", NULL, NULL },
  { "a\\", NULL, NULL },
  { "\\1", NULL, NULL },
  { "(?R)", NULL, NULL },
  { "(?<=a*)b", NULL, NULL },
  { "\\p{Nonsense}", NULL, NULL },
};

static void
test_spellings (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    for (LapRegexFlavour flavour = LAP_REGEX_JAVA; flavour <= LAP_REGEX_RE2; flavour++)
      {
        LapRegexRequest request = { flavour, LAP_REGEX_FIND, spellings[i].perl };
        LapRegex regex = lap_regex_rewrite (arena, &request);

        g_assert_cmpstr (regex.refusal ? NULL : regex.pattern, ==,
                         flavour == LAP_REGEX_JAVA ? spellings[i].java : spellings[i].re2);
      }
}

#define PICK(rand, choices) ((choices)[g_rand_int_range ((rand), 0, G_N_ELEMENTS (choices))])

/* Engines differ on a repeat of what may be empty, so each part takes a character. */
static void
draw_pattern (GRand *rand, GString *pattern, guint depth)
{
  static const char *const atoms[] = {
    "a", "b", "É", "1", ",", ".", "\\d", "\\w", "\\W", "\\s", "\\S", "[ab]", "[^a\\d]", "[\\W1]",
  };
  static const char *const repeats[] = { "", "", "", "+", "+?", "{2}", "{1,2}", "b*", ",?" };

  for (int n = g_rand_int_range (rand, 1, 3); n > 0; n--)
    {
      if (depth > 0 && g_rand_int_range (rand, 0, 4) == 0)
        {
          g_string_append (pattern, g_rand_boolean (rand) ? "(" : "(?:");
          draw_pattern (rand, pattern, depth - 1);
          g_string_append_c (pattern, '|');
          draw_pattern (rand, pattern, depth - 1);
          g_string_append_c (pattern, ')');
        }
      else
        g_string_append (pattern, PICK (rand, atoms));
      g_string_append (pattern, PICK (rand, repeats));
    }
}

static const char *
run_on_re2 (LapArena *arena, LapRegex regex, const char *text)
{
  g_autoptr (GString)
      sql = g_string_new (regex.replacement ? "SELECT REGEXP_REPLACE(" : "SELECT REGEXP_EXTRACT(");

  lap_sql_string (sql, lap_target_duckdb, text);
  g_string_append (sql, ", ");
  lap_sql_string (sql, lap_target_duckdb, regex.pattern);
  if (regex.replacement != NULL)
    g_string_append_printf (sql, ", '%s', 'g')", regex.replacement);
  else
    g_string_append_printf (sql, ", %u)", regex.group);
  return lap_test_query (arena, sql->str).at[0];
}

/* Whatever is not refused must match in RE2 just what the original matches in PCRE. */
static void
test_against_pcre (void)
{
  static const char *const starts[] = { "", "", "^", "(?<=a)", "(?<=,)", "(?<![b1])", "(?<=a,)" };
  static const char *const ends[] = { "", "", "$", "(?=b)", "(?=,)", "(?!\\d)", "(?=\\s|$)" };
  static const char *const flags[] = { "(?m)", "(?sm)", "(?ism)" };
  static const char *const letters[] = { "a", "a", "b", "B", "é", "1", ",", ",", " ", "\n" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_run = 0;

  for (guint i = 0; i < 600; i++)
    {
      g_autoptr (LapArena) arena = lap_arena_new ();
      g_autoptr (GString) pattern = g_string_new (PICK (rand, flags));
      g_autoptr (GString) text = g_string_new (NULL);

      g_string_append (pattern, PICK (rand, starts));
      draw_pattern (rand, pattern, 1);
      g_string_append (pattern, PICK (rand, ends));
      while (text->len < 200)
        g_string_append (text, PICK (rand, letters));

      gboolean replaces = i % 2 == 0;
      LapRegexRequest request = { LAP_REGEX_RE2, replaces ? LAP_REGEX_REPLACE : LAP_REGEX_FIRST,
                                  lap_printf (arena, "(?u)%s", pattern->str),
                                  replaces ? "<$0>" : NULL, .max_group = 9 };
      LapRegex regex = lap_regex_rewrite (arena, &request);
      g_autoptr (GRegex) pcre = g_regex_new (pattern->str, G_REGEX_NEWLINE_LF, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *expected = NULL;

      if (regex.refusal != NULL)
        continue;
      if (replaces)
        expected = g_regex_replace (pcre, text->str, -1, 0, "<\\0>", 0, NULL);
      else if (g_regex_match (pcre, text->str, 0, &match))
        expected = g_match_info_fetch (match, 0);
      if (!g_str_equal (run_on_re2 (arena, regex, text->str), expected ?: ""))
        g_test_fail_printf ("%s as %s", pattern->str, regex.pattern);
      n_run++;
    }
  g_assert_cmpuint (n_run, >, 300);
}

void
lap_test_add_regexes (void)
{
  g_test_add_func ("/regexes/spellings", test_spellings);
  g_test_add_func ("/regexes/against-pcre", test_against_pcre);
}
