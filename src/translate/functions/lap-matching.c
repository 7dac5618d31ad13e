/* The functions that take a regular expression, and Boost's replacements. */
#include "translate/functions/lap-function.h"

#define MAX_GROUP 9

/* A noncharacter, which no text holds. In a result it marks where \U or its like stood. */
#define MARK "\xef\xb7\x90"

typedef struct
{
  const char *at;
  GString *result;
  guint n_groups;
  char lasting_case; /* 'U', 'L' or 'E' */
  gboolean changes_case;
} Replacement;

static void
put_character (Replacement *r, gunichar c)
{
  if (c == '$')
    g_string_append_c (r->result, '$');
  if (c != 0 && g_unichar_validate (c))
    g_string_append_unichar (r->result, c);
}

/* A group that the pattern lacks is empty. */
static gboolean
put_group (Replacement *r, guint64 group, GError **error)
{
  if (group > r->n_groups)
    return TRUE;
  if (group > MAX_GROUP)
    return lap_fail (error, LAP_ERROR_UNSUPPORTED,
                     _ ("A replacement is converted only with the groups $0 to $9"));
  g_string_append_printf (r->result, "$%u", (guint) group);
  return TRUE;
}

static gboolean
read_dollar (Replacement *r, GError **error)
{
  const char *digits = r->at + 1 + (r->at[1] == '{');
  const char *end = digits + strspn (digits, "0123456789");

  if (end > digits && (r->at[1] != '{' || *end++ == '}'))
    {
      r->at = end;
      return put_group (r, g_ascii_strtoull (digits, NULL, 10), error);
    }
  if (r->at[1] == '`' || r->at[1] == '\'' || r->at[1] == '+')
    return lap_fail (error, LAP_ERROR_UNSUPPORTED, _ ("“%.2s” in a replacement is not converted"),
                     r->at);

  if (r->at[1] == '&')
    g_string_append (r->result, "$0");
  else
    put_character (r, '$');
  r->at += r->at[1] == '&' || r->at[1] == '$' ? 2 : 1;
  return TRUE;
}

/* \x41 or \x{41} */
static void
read_code_point (Replacement *r)
{
  gboolean is_braced = *r->at == '{';
  gunichar c = 0;

  r->at += is_braced;
  for (guint i = 0; i < (is_braced ? 6 : 2) && g_ascii_isxdigit (*r->at); i++)
    c = c * 16 + g_ascii_xdigit_value (*r->at++);
  r->at += is_braced && *r->at == '}';
  put_character (r, c);
}

static gboolean
read_escape (Replacement *r, GError **error)
{
  static const char letters[] = "aefnrtv";
  static const char controls[] = "\a\033\f\n\r\t\v";
  char letter = r->at[1];
  gunichar c = g_utf8_get_char (r->at + 1);

  r->at = g_utf8_next_char (r->at + 1);
  if (g_ascii_isdigit (letter))
    return put_group (r, letter - '0', error);

  if (strchr ("ULEul", letter) != NULL)
    {
      /* After the mark come the case of the first character and that of the rest. */
      r->lasting_case = g_ascii_isupper (letter) ? letter : r->lasting_case;
      r->changes_case = TRUE;
      if (g_ascii_isupper (letter) && r->result->len >= 2 + strlen (MARK)
          && g_str_has_prefix (r->result->str + r->result->len - 2 - strlen (MARK), MARK)
          && g_ascii_islower (r->result->str[r->result->len - 2]))
        r->result->str[r->result->len - 1] = letter;
      else
        g_string_append_printf (r->result, MARK "%c%c", letter, r->lasting_case);
    }
  else if (letter == 'x')
    read_code_point (r);
  else
    put_character (
        r, strchr (letters, letter) ? (gunichar) controls[strchr (letters, letter) - letters] : c);
  return TRUE;
}

static gboolean
read_replacement (Replacement *r, GError **error)
{
  while (*r->at != '\0')
    if (*r->at != '$' && (*r->at != '\\' || r->at[1] == '\0'))
      g_string_append_c (r->result, *r->at++);
    else if (!(*r->at == '$' ? read_dollar (r, error) : read_escape (r, error)))
      return FALSE;
  if (r->changes_case)
    g_string_append (r->result, MARK "EE");
  return TRUE;
}

static const LapExpr *
apply_case_marks (LapArena *arena, const LapExpr *marked)
{
  return lap_expr (arena,
                   "join(map(split('EE' || $1, '" MARK "'), p ->"
                   " if(upper(left(p, 1)) = 'U', upper(substring(p, 3, 1)),"
                   " upper(left(p, 1)) = 'L', lower(substring(p, 3, 1)), substring(p, 3, 1))"
                   " || if(substring(p, 2, 1) = 'U', upper(rest(p, 4)),"
                   " substring(p, 2, 1) = 'L', lower(rest(p, 4)), rest(p, 4))), '')",
                   marked);
}

/* Whether engines differ on @pattern: RE2 skips an empty match that follows another match. That
 * shows only in a replacement with text of its own, and not where the pattern starts with ^. */
static gboolean
adds_at_empty_match (const char *pattern, const char *replacement)
{
  const char *body = pattern + strspn (pattern, "(?iusm");
  g_autoptr (GRegex) regex = NULL;

  while (replacement[0] == '$' && g_ascii_isdigit (replacement[1]))
    replacement += 2;
  body += *body == ')';
  if (*replacement == '\0' || body[strspn (body, "(")] == '^' || strpbrk (body, "*?") == NULL)
    return FALSE;
  regex = g_regex_new (body, 0, 0, NULL);
  return regex != NULL && g_regex_match (regex, "", 0, NULL);
}

static const LapExpr *
replace_all (LapArena *arena, const LapExpr *text, const LapExpr *pattern, const char *replacement)
{
  const LapExpr *native =
      lap_expr (arena, "regex_replace($1, $2, $3)", text, pattern, lap_text (arena, replacement));
  const char *literal = lap_expr_get_text (pattern);
  const LapExpr *longhand = literal && native->op == LAP_OP_REGEX_REPLACE
                                ? lap_regex_replace_repeats (arena, text, literal, replacement)
                                : NULL;

  return longhand ? lap_expr (arena, "either($1, $2)", native,
                              lap_expr_assume (arena, longhand, native->shape))
                  : native;
}

/* Another noncharacter, on both sides of each replacement. */
#define EDGE "\xef\xb7\x91"

const LapExpr *
lap_regex_replace (const LapScope *scope, const LapExpr *text, const LapExpr *pattern,
                   const char *replacement, gboolean keep_unmatched, GError **error)
{
  LapArena *arena = scope->arena;
  g_autoptr (GString) with = g_string_new (NULL);
  const char *literal = lap_expr_get_text (pattern);
  Replacement r = { replacement, with, literal ? lap_regex_count_groups (literal) : MAX_GROUP,
                    'E' };
  const LapExpr *result;

  if (!read_replacement (&r, error))
    return NULL;
  if (literal != NULL && adds_at_empty_match (literal, with->str))
    lap_doubt (scope, LAP_DOUBT_REGEX_EMPTY_MATCH);
  result = replace_all (arena, text, pattern,
                        lap_printf (arena, keep_unmatched ? "%s" : EDGE "%s" EDGE, with->str));
  if (!keep_unmatched)
    result = lap_expr (arena, "join(regex_all($1, '(?s)" EDGE "(.*?)" EDGE "', 1), '')", result);
  if (r.changes_case)
    result = apply_case_marks (arena, result);

  /* The marks are gone again. */
  if (result->shape.wide && !text->shape.wide && !lap_text (arena, replacement)->shape.wide
      && strstr (replacement, "\\x{") == NULL)
    return lap_assume_narrow (arena, result, LAP_SIZE_UNLIMITED);
  return result;
}

/* The pattern that is the second argument. The last says whether to ignore case. */
static const LapExpr *
pattern_of (const LapCall *call, gboolean whole_text)
{
  const LapExpr *pattern = lap_frozen (call->scope, call->args.at[1]);
  const LapExpr *ignore_case = call->args.at[call->args.len - 1];

  if (lap_expr_get_text (pattern) != NULL && ignore_case->op == LAP_OP_LITERAL)
    return lap_regex_pattern (call->scope, pattern->text, ignore_case->boolean, whole_text);

  lap_doubt (call->scope, LAP_DOUBT_REGEX_COMPUTED);
  return lap_expr (call->arena,
                   whole_text ? "if($2, '(?ims)', '(?ms)') || '\\A(?:' || $1 || ')\\z'"
                              : "if($2, '(?ims)', '(?ms)') || $1",
                   pattern, ignore_case);
}

static const LapExpr *
build_match (LapCall *call)
{
  call->args.at[1] = pattern_of (call, TRUE);
  return lap_call_fill (call);
}

static const LapExpr *
build_count (LapCall *call)
{
  call->args.at[1] = pattern_of (call, FALSE);
  return lap_call_fill (call);
}

static const LapExpr *
build_replace (LapCall *call)
{
  const LapExpr **args = call->args.at;
  const char *replacement = lap_expr_get_text (args[2]);
  const LapExpr *replaced;

  args[1] = pattern_of (call, FALSE);
  if (replacement == NULL)
    {
      lap_doubt (call->scope, LAP_DOUBT_REPLACEMENT_COMPUTED);
      return lap_call_fill (call);
    }
  replaced = lap_regex_replace (call->scope, args[0], args[1], replacement, TRUE, call->error);
  return replaced ? lap_expr (call->arena, "coalesce($1, $2)", replaced, args[0]) : NULL;
}

#define IGNORE_CASE OPTIONAL (TRUTH, "true")

/* clang-format off */
const LapFunction lap_regex_functions[] = {
  { "REGEX_Match", { TEXT, TEXT, IGNORE_CASE }, "coalesce(regex_finds($1, $2), false)",
    build_match },
  { "REGEX_Replace", { STRING, TEXT, STRING, IGNORE_CASE },
    "coalesce(regex_replace($1, $2, $3), $1)", build_replace },
  { "REGEX_CountMatches", { TEXT, TEXT, IGNORE_CASE }, "coalesce(size(regex_all($1, $2, 0)), 0)",
    build_count },
  { NULL },
};
/* clang-format on */
