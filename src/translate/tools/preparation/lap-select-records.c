#include "translate/tools/lap-answers.h"
#include "translate/tools/lap-groups.h"

/* range = number | number "-" number | "-" number | number ("+" | "-") */
static const LapExpr *
parse_range (LapArena *arena, const char *range, const LapExpr *row)
{
  gsize length = strspn (range, "0123456789");
  char sign = range[length];
  const char *second = range + length + (sign != '\0');
  const LapExpr *first = length ? lap_int (arena, g_ascii_strtoll (range, NULL, 10)) : NULL;
  guint64 last = 0;

  if (first != NULL && *second == '\0' && strchr ("+-", sign) != NULL)
    return lap_expr (arena, sign == '\0' ? "$1 = $2" : "$1 >= $2", row, first);
  if (sign != '-' || !g_ascii_string_to_unsigned (second, 10, 0, G_MAXINT64, &last, NULL))
    return NULL;
  return lap_expr (arena, first ? "between($1, $2, $3)" : "$1 <= $3", row, first,
                   lap_int (arena, (gint64) last));
}

gboolean
lap_translate_select_records (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  g_auto (GStrv) lines = g_strsplit_set (lap_answer (tr, "Ranges"), "\r\n,", 0);
  LapExprs tests = { 0 };

  if (gem == NULL)
    return FALSE;
  lap_translator_setting (tr, _ ("Rows"), lap_answer (tr, "Ranges"), NULL);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit_set (*line, " \t", 0);
      g_autofree char *range = g_strjoinv ("", words);

      if (*range == '\0')
        continue;
      lap_push (arena, &tests, parse_range (arena, range, lap_row_number (arena, gem)));
      if (tests.at[tests.len - 1] == NULL)
        return lap_fail (error, LAP_ERROR_SETTING,
                         _ ("“%s” is not a range of rows such as 3, 17-20, -2 or 50+"), *line);
    }
  if (tests.len == 0)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("No range of rows is given"));
  return lap_translator_only_output (
      tr, lap_gem_filter (tr->b, gem, lap_expr_call (arena, LAP_OP_OR, tests)));
}
