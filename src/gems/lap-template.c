/* The small neutral language of lap_expr(). Templates are ours, so a fault in one aborts. */
#include "gems/lap-expr-private.h"

typedef struct
{
  LapArena *arena;
  const char *template;
  const char *at;
  LapExprs args;
  const LapWindow *window;
  const LapExpr *variables['z' - 'a' + 1];
} Parser;

/* Longer spellings come before those that they start with. */
static const struct
{
  const char *token;
  guint level;
  LapOp op;
} operators[] = {
  { "or ", 1, LAP_OP_OR },   { "and ", 2, LAP_OP_AND },   { "=", 3, LAP_OP_EQ },
  { "!=", 3, LAP_OP_NE },    { "<=", 3, LAP_OP_LE },      { "<", 3, LAP_OP_LT },
  { ">=", 3, LAP_OP_GE },    { ">", 3, LAP_OP_GT },       { "||", 4, LAP_OP_CONCAT },
  { "+", 5, LAP_OP_ADD },    { "-", 5, LAP_OP_SUBTRACT }, { "*", 6, LAP_OP_MULTIPLY },
  { "/", 6, LAP_OP_DIVIDE },
};

static const LapExpr *parse_binary (Parser *p, guint level);

static G_NORETURN void
fail (const Parser *p)
{
  g_error ("Faulty template “%s” at “%s”", p->template, p->at);
}

static gboolean
accept_token (Parser *p, const char *token)
{
  while (*p->at == ' ' || *p->at == '\n')
    p->at++;
  if (*p->at != *token || !g_str_has_prefix (p->at, token))
    return FALSE;
  p->at += strlen (token);
  return TRUE;
}

static void
expect_token (Parser *p, const char *token)
{
  if (!accept_token (p, token))
    fail (p);
}

static const char *
parse_word (Parser *p)
{
  const char *start = p->at + strspn (p->at, " ");

  for (p->at = start; g_ascii_isalnum (*p->at) || *p->at == '_';)
    p->at++;
  if (p->at == start)
    fail (p);
  return lap_strndup (p->arena, start, p->at - start);
}

static const LapExpr *
parse_text (Parser *p)
{
  char *text = lap_arena_alloc (p->arena, strlen (p->at));

  for (char *end = text; *p->at != '\'' || *++p->at == '\''; p->at++)
    {
      if (*p->at == '\0')
        fail (p);
      *end++ = *p->at;
    }
  return lap_text (p->arena, text);
}

static const LapExpr *
parse_number (Parser *p)
{
  char *end = NULL;
  const char *start = p->at;
  double real = g_ascii_strtod (start, &end);

  p->at = end;
  if (start + strspn (start, "0123456789") < end)
    return lap_real (p->arena, real);
  return lap_int (p->arena, g_ascii_strtoll (start, NULL, 10));
}

/* struct = "{" word ":" expr {"," word ":" expr} "}" */
static const LapExpr *
parse_struct (Parser *p)
{
  LapStrings names = { 0 };
  LapExprs values = { 0 };

  do
    {
      lap_push (p->arena, &names, parse_word (p));
      expect_token (p, ":");
      lap_push (p->arena, &values, parse_binary (p, 1));
    }
  while (accept_token (p, ","));
  expect_token (p, "}");
  return lap_expr_struct (p->arena, names, values);
}

/* lambda = (letter | "(" letter "," letter ")") "->" expr */
static const LapExpr *
parse_lambda (Parser *p, LapShape shape)
{
  Parser inner = *p;
  LapExprs args = { 0 };
  gboolean is_pair = accept_token (&inner, "(");

  lap_push (p->arena, &args, NULL);
  do
    {
      char name = *parse_word (&inner);

      inner.variables[name - 'a'] = lap_expr_variable (p->arena, name, shape);
      lap_push (p->arena, &args, inner.variables[name - 'a']);
    }
  while (is_pair && accept_token (&inner, ","));
  if (is_pair)
    expect_token (&inner, ")");
  expect_token (&inner, "->");

  args.at[0] = parse_binary (&inner, 1);
  p->at = inner.at;
  return lap_expr_make (p->arena, LAP_OP_LAMBDA, args);
}

static const LapExpr *
parse_argument (Parser *p, LapOp op, LapExprs before)
{
  if ((op == LAP_OP_MAP || op == LAP_OP_FILTER) && before.len == 1)
    return parse_lambda (p, before.at[0]->shape.members[0].shape);
  if (op == LAP_OP_FOLD && before.len == 2)
    return parse_lambda (p, lap_shape_unknown (p->arena, before.at[1]->shape));
  return parse_binary (p, 1);
}

/* call = word "(" [argument {"," argument}] ")" */
static const LapExpr *
parse_call (Parser *p, const char *name)
{
  LapOp op = 0;
  LapExprs args = { 0 };

  while (*lap_ops[op].name != *name || !g_str_equal (lap_ops[op].name, name))
    if (++op == LAP_N_OPS)
      fail (p);

  if (!accept_token (p, ")"))
    {
      do
        lap_push (p->arena, &args, parse_argument (p, op, args));
      while (accept_token (p, ","));
      expect_token (p, ")");
    }

  const LapExpr *call = lap_expr_call (p->arena, op, args);

  if (p->window && (lap_ops[op].role == LAP_ROLE_AGGREGATE || lap_ops[op].role == LAP_ROLE_WINDOW))
    return lap_expr_window (p->arena, call, p->window);
  return call;
}

/* primary = "$" digits | text | number | struct | "(" expr ")" | call | word */
static const LapExpr *
parse_primary (Parser *p)
{
  if (accept_token (p, "$"))
    {
      guint64 number = g_ascii_strtoull (p->at, (char **) &p->at, 10);

      if (number == 0 || number > p->args.len || p->args.at[number - 1] == NULL)
        fail (p);
      return p->args.at[number - 1];
    }
  if (accept_token (p, "'"))
    return parse_text (p);
  if (accept_token (p, "{"))
    return parse_struct (p);
  if (accept_token (p, "("))
    {
      const LapExpr *inner = parse_binary (p, 1);

      expect_token (p, ")");
      return inner;
    }
  if (g_ascii_isdigit (*p->at))
    return parse_number (p);

  const char *word = parse_word (p);

  if (accept_token (p, "("))
    return parse_call (p, word);
  if (g_str_equal (word, "null"))
    return lap_null (p->arena, lap_shape (LAP_KIND_NULL));
  if (g_str_equal (word, "true") || g_str_equal (word, "false"))
    return lap_bool (p->arena, *word == 't');
  if (word[1] != '\0' || !g_ascii_islower (*word) || p->variables[*word - 'a'] == NULL)
    fail (p);
  return p->variables[*word - 'a'];
}

/* unary = "-" unary | primary {"." word} */
static const LapExpr *
parse_unary (Parser *p)
{
  if (accept_token (p, "-"))
    {
      const LapExpr *operand = parse_unary (p);

      return lap_expr_call (p->arena, LAP_OP_NEGATE, LAP_EXPRS (operand));
    }

  const LapExpr *value = parse_primary (p);

  while (accept_token (p, "."))
    value = lap_expr_member (p->arena, value, parse_word (p));
  return value;
}

/* expr = unary {operator unary}, by the operators' levels from @level up */
static const LapExpr *
parse_binary (Parser *p, guint level)
{
  const LapExpr *left = parse_unary (p);
  guint i = 0;

  while (i < G_N_ELEMENTS (operators) && strchr (",)}", *p->at) == NULL)
    {
      if (operators[i].level < level || !accept_token (p, operators[i].token))
        {
          i++;
          continue;
        }

      const LapExpr *right = parse_binary (p, operators[i].level + 1);

      left = lap_expr_call (p->arena, operators[i].op, LAP_EXPRS (left, right));
      i = 0;
    }
  return left;
}

const LapExpr *
lap_expr_fill (LapArena *arena, const char *template, LapExprs args, const LapWindow *window)
{
  Parser p = { arena, template, template, args, window };
  const LapExpr *expr = parse_binary (&p, 1);

  if (*p.at != '\0')
    fail (&p);
  return expr;
}
