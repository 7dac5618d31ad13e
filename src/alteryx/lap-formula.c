#include "alteryx/lap-formula.h"

#include "base/lap-error.h"
#include "base/lap-limits.h"

#include <errno.h>
#include <math.h>

/* Characters quoted on each side of a fault. */
#define QUOTED_CONTEXT 40

typedef enum
{
  TOKEN_END,
  TOKEN_FAULT, /* the error is set */
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_FIELD,
  TOKEN_WORD,
  TOKEN_OPERATOR,
  TOKEN_OPEN,
  TOKEN_CLOSE,
  TOKEN_COMMA,
  TOKEN_TRUE,
  TOKEN_FALSE,
  TOKEN_IF,
  TOKEN_THEN,
  TOKEN_ELSEIF,
  TOKEN_ELSE,
  TOKEN_ENDIF,
} TokenKind;

typedef struct
{
  TokenKind kind;
  LapSyntaxKind op; /* of TOKEN_OPERATOR */
  const char *start, *end;
} Token;

typedef struct
{
  LapArena *arena;
  const char *formula;
  Token token; /* the next one */
  guint nesting;
  GError *error; /* the first */
} Parser;

/* A sign comes before those that it begins with. */
static const struct
{
  const char *text;
  TokenKind kind;
  LapSyntaxKind op;
} spellings[] = {
  { "(", TOKEN_OPEN },
  { ")", TOKEN_CLOSE },
  { ",", TOKEN_COMMA },
  { "+", TOKEN_OPERATOR, LAP_SYNTAX_ADD },
  { "-", TOKEN_OPERATOR, LAP_SYNTAX_SUBTRACT },
  { "*", TOKEN_OPERATOR, LAP_SYNTAX_MULTIPLY },
  { "/", TOKEN_OPERATOR, LAP_SYNTAX_DIVIDE },
  { "==", TOKEN_OPERATOR, LAP_SYNTAX_EQUAL },
  { "=", TOKEN_OPERATOR, LAP_SYNTAX_EQUAL },
  { "!=", TOKEN_OPERATOR, LAP_SYNTAX_NOT_EQUAL },
  { "<>", TOKEN_OPERATOR, LAP_SYNTAX_NOT_EQUAL },
  { "<=", TOKEN_OPERATOR, LAP_SYNTAX_LESS_EQUAL },
  { "<", TOKEN_OPERATOR, LAP_SYNTAX_LESS },
  { ">=", TOKEN_OPERATOR, LAP_SYNTAX_GREATER_EQUAL },
  { ">", TOKEN_OPERATOR, LAP_SYNTAX_GREATER },
  { "&&", TOKEN_OPERATOR, LAP_SYNTAX_AND },
  { "||", TOKEN_OPERATOR, LAP_SYNTAX_OR },
  { "!", TOKEN_OPERATOR, LAP_SYNTAX_NOT },
  { "and", TOKEN_OPERATOR, LAP_SYNTAX_AND },
  { "or", TOKEN_OPERATOR, LAP_SYNTAX_OR },
  { "not", TOKEN_OPERATOR, LAP_SYNTAX_NOT },
  { "in", TOKEN_OPERATOR, LAP_SYNTAX_IN },
  { "true", TOKEN_TRUE },
  { "false", TOKEN_FALSE },
  { "if", TOKEN_IF },
  { "then", TOKEN_THEN },
  { "elseif", TOKEN_ELSEIF },
  { "else", TOKEN_ELSE },
  { "endif", TOKEN_ENDIF },
};

void
lap_formula_point_at (const char *formula, gsize offset, GError **error)
{
  const char *start = formula + offset;
  const char *end = start;
  g_autofree char *line = NULL;
  g_autofree char *message = NULL;
  int column = 0;

  if (error == NULL)
    return;

  for (; column < QUOTED_CONTEXT && start > formula && !strchr ("\r\n", start[-1]); column++)
    start = g_utf8_prev_char (start);
  for (guint i = 0; i < QUOTED_CONTEXT && !strchr ("\r\n", *end); i++)
    end = g_utf8_next_char (end);

  line = g_strdelimit (g_strndup (start, end - start), "\t", ' ');
  message = g_steal_pointer (&(*error)->message);
  (*error)->message = g_strdup_printf ("%s\n%s\n%*s^", message, line, column, "");
}

/* Nothing accepts the token that this leaves, so parsing ends. */
static LapSyntax *
fail (Parser *p, LapError code, const char *message)
{
  if (p->error == NULL)
    {
      lap_fail (&p->error, code, "%s", message);
      lap_formula_point_at (p->formula, p->token.start - p->formula, &p->error);
    }
  p->token.kind = TOKEN_FAULT;
  return NULL;
}

static LapSyntax *
fail_too_deep (Parser *p)
{
  return fail (p, LAP_ERROR_LIMIT,
               lap_printf (p->arena, _ ("The formula is nested more than %d levels deep"),
                           LAP_MAX_FORMULA_DEPTH));
}

/* Tokens. */

/* Stops at a comment that is never closed. */
static const char *
skip_space (const char *at)
{
  for (;;)
    {
      const char *close = at[0] == '/' && at[1] == '*' ? strstr (at + 2, "*/") : NULL;

      if (close != NULL)
        at = close + 2;
      else if (at[0] == '/' && at[1] == '/')
        at += strcspn (at, "\r\n");
      else if (g_unichar_isspace (g_utf8_get_char (at)))
        at = g_utf8_next_char (at);
      else
        return at;
    }
}

static const char *
skip_word (const char *at)
{
  while (*at == '_' || *at == '.' || g_unichar_isalnum (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

static void
scan_enclosed (Parser *p, TokenKind kind, char closer, const char *if_open)
{
  const char *close = strchr (p->token.start + 1, closer);

  /* In a field's name, "]]" stands for "]". */
  while (kind == TOKEN_FIELD && close != NULL && close[1] == ']')
    close = strchr (close + 2, closer);

  p->token.kind = kind;
  if (close == NULL)
    fail (p, LAP_ERROR_FORMULA, if_open);
  else
    p->token.end = close + 1;
}

static void
scan_number (Token *token)
{
  char *end = NULL;

  g_ascii_strtod (token->start, &end);
  token->kind = TOKEN_NUMBER;
  token->end = end;
}

static void
scan_word_or_sign (Parser *p)
{
  const char *at = p->token.start;
  gsize word = *at == '.' ? 0 : skip_word (at) - at;

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    {
      const char *text = spellings[i].text;

      if (g_ascii_tolower (*at) == *text
          && g_ascii_strncasecmp (at, text, MAX (word, strlen (text))) == 0)
        {
          p->token = (Token){ spellings[i].kind, spellings[i].op, at, at + strlen (text) };
          return;
        }
    }

  p->token = (Token){ TOKEN_WORD, .start = at, .end = at + word };
  if (word == 0)
    fail (p, LAP_ERROR_FORMULA, _ ("This character has no meaning in a formula"));
}

static void
advance (Parser *p)
{
  const char *at = skip_space (p->token.end);

  p->token = (Token){ TOKEN_END, .start = at, .end = at };
  if (*at == '"' || *at == '\'')
    scan_enclosed (p, TOKEN_STRING, *at, _ ("This text has no closing quotation mark"));
  else if (*at == '[')
    scan_enclosed (p, TOKEN_FIELD, ']', _ ("This field name has no closing “]”"));
  else if (at[0] == '/' && at[1] == '*')
    fail (p, LAP_ERROR_FORMULA, _ ("This comment has no closing “*/”"));
  else if (g_ascii_isdigit (at[*at == '.']))
    scan_number (&p->token);
  else if (*at != '\0')
    scan_word_or_sign (p);
}

static gboolean
accept (Parser *p, TokenKind kind)
{
  if (p->token.kind != kind)
    return FALSE;
  advance (p);
  return TRUE;
}

static gboolean
expect (Parser *p, TokenKind kind, const char *spelling)
{
  if (accept (p, kind))
    return TRUE;
  fail (p, LAP_ERROR_FORMULA, lap_printf (p->arena, _ ("“%s” is missing here"), spelling));
  return FALSE;
}

static gboolean
at_operator (const Parser *p, LapSyntaxKind first, LapSyntaxKind last)
{
  return p->token.kind == TOKEN_OPERATOR && p->token.op >= first && p->token.op <= last;
}

/* Nodes. */

/* Makes a node of the next token. */
static LapSyntax *
take (Parser *p, LapSyntaxKind kind)
{
  LapSyntax *node = lap_new (p->arena, LapSyntax);

  *node = (LapSyntax){ kind, p->token.start - p->formula, .depth = 1 };
  advance (p);
  return node;
}

static gboolean
add (Parser *p, LapSyntax *node, const LapSyntax *operand)
{
  if (operand == NULL)
    return FALSE;
  lap_push (p->arena, &node->operands, operand);
  node->depth = MAX (node->depth, operand->depth + 1);
  return node->depth <= LAP_MAX_FORMULA_DEPTH || fail_too_deep (p);
}

static LapSyntax *parse_expr (Parser *p);

/* number = digits ["." digits] ["e" ["+" | "-"] digits] */
static LapSyntax *
parse_number (Parser *p)
{
  Token token = p->token;
  double real = g_ascii_strtod (token.start, NULL);
  LapSyntax *node;
  char *end = NULL;

  if (!isfinite (real))
    return fail (p, LAP_ERROR_FORMULA, _ ("This number is too large"));

  node = take (p, LAP_SYNTAX_INTEGER);
  errno = 0;
  node->integer = g_ascii_strtoll (token.start, &end, 10);
  if (errno != 0 || end != token.end)
    {
      node->kind = LAP_SYNTAX_REAL;
      node->real = real;
    }
  return node;
}

/* A string, or a field with its brackets. */
static LapSyntax *
take_enclosed (Parser *p, LapSyntaxKind kind)
{
  Token token = p->token;
  LapSyntax *node = take (p, kind);

  node->text = lap_strndup (p->arena, token.start + 1, token.end - token.start - 2);
  return node;
}

/* field = "[" ["Row" ("+" | "-") digits ":"] name "]" */
static LapSyntax *
parse_field (Parser *p)
{
  LapSyntax *node = take_enclosed (p, LAP_SYNTAX_FIELD);
  char *name = (char *) node->text;

  if (strchr (name, ']') != NULL)
    {
      char *to = name;

      for (const char *from = name; *from != '\0'; from += 1 + (*from == ']'))
        *to++ = *from;
      *to = '\0';
    }

  if (g_ascii_strncasecmp (name, "Row", 3) == 0 && (name[3] == '-' || name[3] == '+'))
    {
      char *end = NULL;
      gint64 row = g_ascii_strtoll (name + 3, &end, 10);

      if (*end == ':')
        {
          node->row = (int) CLAMP (row, -G_MAXINT, G_MAXINT);
          node->text = end + 1;
        }
    }
  return node;
}

/* list = expr {"," expr} ")" */
static LapSyntax *
parse_list (Parser *p, LapSyntax *node)
{
  do
    if (!add (p, node, parse_expr (p)))
      return NULL;
  while (accept (p, TOKEN_COMMA));
  return expect (p, TOKEN_CLOSE, ")") ? node : NULL;
}

/* named = word ["(" (")" | list)] */
static LapSyntax *
parse_named (Parser *p)
{
  const char *name = lap_strndup (p->arena, p->token.start, p->token.end - p->token.start);
  LapSyntax *node = take (p, LAP_SYNTAX_FIELD);

  node->text = name;
  if (!accept (p, TOKEN_OPEN))
    return node;
  node->kind = LAP_SYNTAX_CALL;
  return accept (p, TOKEN_CLOSE) ? node : parse_list (p, node);
}

/* if = "IF" expr "THEN" expr {"ELSEIF" expr "THEN" expr} "ELSE" expr "ENDIF" */
static LapSyntax *
parse_if (Parser *p)
{
  LapSyntax *node = take (p, LAP_SYNTAX_IF);

  do
    if (!add (p, node, parse_expr (p)) || !expect (p, TOKEN_THEN, "THEN")
        || !add (p, node, parse_expr (p)))
      return NULL;
  while (accept (p, TOKEN_ELSEIF));

  if (!expect (p, TOKEN_ELSE, "ELSE") || !add (p, node, parse_expr (p)))
    return NULL;
  return expect (p, TOKEN_ENDIF, "ENDIF") ? node : NULL;
}

/* bracketed = "(" expr ")" */
static LapSyntax *
parse_bracketed (Parser *p)
{
  LapSyntax *node;

  advance (p);
  node = parse_expr (p);
  if (node == NULL || !expect (p, TOKEN_CLOSE, ")"))
    return NULL;
  node->is_bracketed = TRUE;
  return node;
}

/* bool = "True" | "False" */
static LapSyntax *
parse_bool (Parser *p)
{
  gboolean value = p->token.kind == TOKEN_TRUE;
  LapSyntax *node = take (p, LAP_SYNTAX_BOOL);

  node->boolean = value;
  return node;
}

/* primary = number | string | bool | field | named | bracketed | if */
static LapSyntax *
parse_primary (Parser *p)
{
  switch (p->token.kind)
    {
    case TOKEN_NUMBER: return parse_number (p);
    case TOKEN_STRING: return take_enclosed (p, LAP_SYNTAX_STRING);
    case TOKEN_TRUE:
    case TOKEN_FALSE: return parse_bool (p);
    case TOKEN_FIELD: return parse_field (p);
    case TOKEN_WORD: return parse_named (p);
    case TOKEN_OPEN: return parse_bracketed (p);
    case TOKEN_IF: return parse_if (p);
    default: return fail (p, LAP_ERROR_FORMULA, _ ("A value is missing here"));
    }
}

/* unary = ("-" | "+" | "!" | "NOT") unary | primary */
static LapSyntax *
parse_unary (Parser *p)
{
  LapSyntax *node;

  while (at_operator (p, LAP_SYNTAX_ADD, LAP_SYNTAX_ADD))
    advance (p);

  /* Every cycle of the grammar passes through here or through parse_in(). */
  if (++p->nesting > LAP_MAX_FORMULA_DEPTH)
    return fail_too_deep (p);

  if (at_operator (p, LAP_SYNTAX_NOT, LAP_SYNTAX_NOT)
      || at_operator (p, LAP_SYNTAX_SUBTRACT, LAP_SYNTAX_SUBTRACT))
    {
      node = take (p, p->token.op == LAP_SYNTAX_NOT ? LAP_SYNTAX_NOT : LAP_SYNTAX_NEGATE);
      if (!add (p, node, parse_unary (p)))
        return NULL;
    }
  else
    node = parse_primary (p);

  p->nesting--;
  return node;
}

/* Continues from @left with the operators from @first to @last, left to right. */
static LapSyntax *
parse_chain (Parser *p, LapSyntax *left, LapSyntaxKind first, LapSyntaxKind last,
             LapSyntax *(*parse_operand) (Parser *p))
{
  while (left != NULL && at_operator (p, first, last))
    {
      LapSyntax *node = take (p, p->token.op);

      left = add (p, node, left) && add (p, node, parse_operand (p)) ? node : NULL;
    }
  return left;
}

/* term = unary {("*" | "/") unary} */
static LapSyntax *
parse_term (Parser *p)
{
  return parse_chain (p, parse_unary (p), LAP_SYNTAX_MULTIPLY, LAP_SYNTAX_DIVIDE, parse_unary);
}

/* sum = term {("+" | "-") term} */
static LapSyntax *
parse_sum (Parser *p)
{
  return parse_chain (p, parse_term (p), LAP_SYNTAX_ADD, LAP_SYNTAX_SUBTRACT, parse_term);
}

/* in = ["NOT"] "IN" "(" list */
static LapSyntax *
parse_in (Parser *p, const LapSyntax *value)
{
  LapSyntax *node = take (p, p->token.op == LAP_SYNTAX_IN ? LAP_SYNTAX_IN : LAP_SYNTAX_NOT_IN);

  if (node->kind == LAP_SYNTAX_NOT_IN)
    {
      if (!at_operator (p, LAP_SYNTAX_IN, LAP_SYNTAX_IN))
        return fail (p, LAP_ERROR_FORMULA, _ ("After a value, “NOT” must be followed by “IN”"));
      advance (p);
    }
  if (++p->nesting > LAP_MAX_FORMULA_DEPTH)
    return fail_too_deep (p);
  node = add (p, node, value) && expect (p, TOKEN_OPEN, "(") ? parse_list (p, node) : NULL;
  p->nesting--;
  return node;
}

/* order = sum {("<" | "<=" | ">" | ">=") sum | in} */
static LapSyntax *
parse_order (Parser *p)
{
  LapSyntax *left = parse_sum (p);

  for (;;)
    {
      left = parse_chain (p, left, LAP_SYNTAX_LESS, LAP_SYNTAX_GREATER_EQUAL, parse_sum);
      if (left == NULL
          || !(at_operator (p, LAP_SYNTAX_IN, LAP_SYNTAX_IN)
               || at_operator (p, LAP_SYNTAX_NOT, LAP_SYNTAX_NOT)))
        return left;
      left = parse_in (p, left);
    }
}

/* equal = order {("=" | "==" | "!=" | "<>") order} */
static LapSyntax *
parse_equal (Parser *p)
{
  return parse_chain (p, parse_order (p), LAP_SYNTAX_EQUAL, LAP_SYNTAX_NOT_EQUAL, parse_order);
}

/* expr = equal {("AND" | "&&" | "OR" | "||") equal}
 *
 * Unlike SQL's, Alteryx's AND binds no tighter than its OR. */
static LapSyntax *
parse_expr (Parser *p)
{
  return parse_chain (p, parse_equal (p), LAP_SYNTAX_AND, LAP_SYNTAX_OR, parse_equal);
}

const LapSyntax *
lap_formula_parse (LapArena *arena, const char *formula, GError **error)
{
  Parser p = { arena, formula, { .end = formula } };
  const LapSyntax *tree;

  if (!g_utf8_validate (formula, -1, NULL))
    return lap_fail_null (error, LAP_ERROR_FORMULA, _ ("The formula is not valid text"));

  advance (&p);
  if (p.token.kind == TOKEN_END)
    return lap_fail_null (error, LAP_ERROR_FORMULA, _ ("The formula is empty"));

  tree = parse_expr (&p);
  if (p.token.kind != TOKEN_END)
    fail (&p, LAP_ERROR_FORMULA, _ ("An operator is missing here, or the formula should end"));
  if (p.error == NULL)
    return tree;

  g_propagate_error (error, p.error);
  return NULL;
}
