/* From a formula's syntax to an expression. */
#include "alteryx/lap-formula.h"
#include "translate/functions/lap-function.h"

typedef struct
{
  const LapScope *scope;
  LapArena *arena;
  const LapSyntax *culprit; /* of the error */
  GError **error;
} Compiler;

static const LapOp operators[] = {
  [LAP_SYNTAX_EQUAL] = LAP_OP_EQ,          [LAP_SYNTAX_NOT_EQUAL] = LAP_OP_NE,
  [LAP_SYNTAX_LESS] = LAP_OP_LT,           [LAP_SYNTAX_LESS_EQUAL] = LAP_OP_LE,
  [LAP_SYNTAX_GREATER] = LAP_OP_GT,        [LAP_SYNTAX_GREATER_EQUAL] = LAP_OP_GE,
  [LAP_SYNTAX_SUBTRACT] = LAP_OP_SUBTRACT, [LAP_SYNTAX_MULTIPLY] = LAP_OP_MULTIPLY,
  [LAP_SYNTAX_DIVIDE] = LAP_OP_DIVIDE,
};

static const LapExpr *compile (Compiler *c, const LapSyntax *node);

/* Passes @result on. The innermost node that has none gets the caret. */
static const LapExpr *
blame (Compiler *c, const LapSyntax *node, const LapExpr *result)
{
  if (result == NULL && c->culprit == NULL)
    c->culprit = node;
  return result;
}

static const LapExpr *
coerce (Compiler *c, const LapSyntax *node, const LapExpr *value, LapParamKind kind)
{
  return value ? blame (c, node, lap_coerce (c->scope, value, kind, c->error)) : NULL;
}

/* Adds the value of @node to @values. */
static gboolean
gather (Compiler *c, const LapSyntax *node, LapParamKind kind, LapExprs *values)
{
  const LapExpr *value = coerce (c, node, compile (c, node), kind);

  if (value != NULL)
    lap_push (c->arena, values, value);
  return value != NULL;
}

/* An operator whose operands are all of one @kind. */
static const LapExpr *
compile_operator (Compiler *c, const LapSyntax *node, LapParamKind kind, const char *template)
{
  LapExprs values = { 0 };

  lap_each (operand, node->operands)
    if (!gather (c, operand, kind, &values))
      return NULL;
  return lap_expr_fill (c->arena, template, values, NULL);
}

static const LapExpr *
compile_arithmetic (Compiler *c, const LapSyntax *node)
{
  LapExprs values = { 0 };

  if (!gather (c, node->operands.at[0], LAP_PARAM_NUMBER, &values)
      || !gather (c, node->operands.at[1], LAP_PARAM_NUMBER, &values))
    return NULL;
  return lap_calculate (c->arena, operators[node->kind], values.at[0], values.at[1]);
}

static const LapExpr *
compile_call (Compiler *c, const LapSyntax *node)
{
  const LapFunction *function = lap_function_find (node->text, node->operands.len, c->error);
  LapExprs args = { 0 };

  if (function == NULL)
    return NULL;
  lap_each (operand, node->operands)
    {
      LapParamKind kind = lap_function_param (function, args.len);
      const LapExpr *value = compile (c, operand);

      /* Unlike an operator, a function reads a number from text. */
      if (value != NULL && value->shape.kind == LAP_KIND_TEXT && kind >= LAP_PARAM_NUMBER
          && kind <= LAP_PARAM_COUNT)
        {
          lap_doubt (c->scope, LAP_DOUBT_TEXT_AS_NUMBER);
          value = lap_store (c->scope, value, lap_type (LAP_TYPE_DOUBLE));
        }
      value = coerce (c, operand, value, kind);
      if (value == NULL)
        return NULL;
      lap_push (c->arena, &args, value);
    }
  return lap_function_call (c->scope, function, args, c->error);
}

static const LapExpr *
compile_if (Compiler *c, const LapSyntax *node)
{
  LapExprs branches = { 0 };

  lap_each (operand, node->operands)
    {
      gboolean is_condition = branches.len % 2 == 0 && branches.len + 1 < node->operands.len;

      if (!gather (c, operand, is_condition ? LAP_PARAM_TRUTH : LAP_PARAM_ANY, &branches))
        return NULL;
    }
  return lap_choose (c->scope, branches);
}

/* Takes a + b + c as a whole, since joined text is null only if all of its parts are. */
static const LapExpr *
compile_sum (Compiler *c, const LapSyntax *node)
{
  LAP_VECTOR (const LapSyntax *) terms = { 0 };
  LapParamKind kind = LAP_PARAM_ANY;
  LapExprs values = { 0 };
  const LapExpr *sum = NULL;

  for (; node->kind == LAP_SYNTAX_ADD; node = node->operands.at[0])
    lap_push (c->arena, &terms, node->operands.at[1]);
  lap_push (c->arena, &terms, node);

  for (guint i = terms.len; i-- > 0;)
    {
      const LapExpr *value = compile (c, terms.at[i]);

      if (value != NULL && value->shape.kind == LAP_KIND_NULL && kind != LAP_PARAM_NUMBER)
        {
          sum = value;
          continue;
        }
      if (value != NULL && kind == LAP_PARAM_ANY)
        kind = lap_is_string (value) ? LAP_PARAM_TEXT : LAP_PARAM_NUMBER;
      value = coerce (c, terms.at[i], value, kind);
      if (value == NULL)
        return NULL;
      lap_push (c->arena, &values, value);
    }

  if (kind == LAP_PARAM_TEXT)
    return lap_concatenate (c->scope, values);
  lap_each (value, values)
    sum = sum ? lap_calculate (c->arena, LAP_OP_ADD, sum, value) : value;
  return sum;
}

static const LapExpr *
compare (Compiler *c, const LapSyntax *node, const LapExpr *left)
{
  LapExprs others = { 0 };
  const LapExpr *found;

  for (guint i = 1; i < node->operands.len; i++)
    if (!gather (c, node->operands.at[i], LAP_PARAM_ANY, &others))
      return NULL;

  if (node->kind != LAP_SYNTAX_IN && node->kind != LAP_SYNTAX_NOT_IN)
    return lap_compare (c->scope, operators[node->kind], left, others.at[0], c->error);

  found = lap_is_among (c->scope, left, others, c->error);
  return found && node->kind == LAP_SYNTAX_NOT_IN ? lap_expr (c->arena, "not($1)", found) : found;
}

static const LapExpr *
compile_comparison (Compiler *c, const LapSyntax *node)
{
  const LapSyntax *first = node->operands.at[0];
  gboolean has_not = first->kind == LAP_SYNTAX_NOT && !first->is_bracketed;
  const LapExpr *value = compile (c, has_not ? first->operands.at[0] : first);

  if (value == NULL || !has_not)
    return value ? compare (c, node, value) : NULL;

  if (value->shape.kind != LAP_KIND_BOOL)
    lap_doubt (c->scope, LAP_DOUBT_NOT_BINDING);
  if (lap_is_string (value))
    {
      value = compare (c, node, value);
      return value ? lap_expr (c->arena, "not($1)", value) : NULL;
    }
  value = coerce (c, first, value, LAP_PARAM_TRUTH);
  return value ? compare (c, node, lap_expr (c->arena, "not($1)", value)) : NULL;
}

static const LapExpr *
compile_node (Compiler *c, const LapSyntax *node)
{
  switch (node->kind)
    {
    case LAP_SYNTAX_INTEGER: return lap_int (c->arena, node->integer);
    case LAP_SYNTAX_REAL: return lap_real (c->arena, node->real);
    case LAP_SYNTAX_STRING: return lap_text (c->arena, node->text);
    case LAP_SYNTAX_BOOL: return lap_bool (c->arena, node->boolean);
    case LAP_SYNTAX_FIELD: return c->scope->resolve (c->scope, node->text, node->row, c->error);
    case LAP_SYNTAX_CALL: return compile_call (c, node);
    case LAP_SYNTAX_IF: return compile_if (c, node);
    case LAP_SYNTAX_NOT: return compile_operator (c, node, LAP_PARAM_TRUTH, "not($1)");
    case LAP_SYNTAX_AND: return compile_operator (c, node, LAP_PARAM_TRUTH, "$1 and $2");
    case LAP_SYNTAX_OR: return compile_operator (c, node, LAP_PARAM_TRUTH, "$1 or $2");
    case LAP_SYNTAX_NEGATE: return compile_operator (c, node, LAP_PARAM_NUMBER, "-$1");
    case LAP_SYNTAX_ADD: return compile_sum (c, node);
    case LAP_SYNTAX_SUBTRACT:
    case LAP_SYNTAX_MULTIPLY:
    case LAP_SYNTAX_DIVIDE: return compile_arithmetic (c, node);
    default: return compile_comparison (c, node);
    }
}

static const LapExpr *
compile (Compiler *c, const LapSyntax *node)
{
  return blame (c, node, compile_node (c, node));
}

static const LapExpr *
compile_formula (const LapScope *scope, const char *formula, LapParamKind kind, GError **error)
{
  Compiler c = { scope, scope->arena, .error = error };
  const LapSyntax *tree = lap_formula_parse (scope->arena, formula, error);
  const LapExpr *value = tree ? coerce (&c, tree, compile (&c, tree), kind) : NULL;

  if (c.culprit != NULL)
    lap_formula_point_at (formula, c.culprit->offset, error);
  return value;
}

const LapExpr *
lap_compile (const LapScope *scope, const char *formula, GError **error)
{
  return compile_formula (scope, formula, LAP_PARAM_ANY, error);
}

const LapExpr *
lap_compile_condition (const LapScope *scope, const char *formula, GError **error)
{
  return compile_formula (scope, formula, LAP_PARAM_TRUTH, error);
}
