/* Drops the tests and branches that cannot change a result. */
#include "gems/lap-expr-private.h"

typedef enum
{
  VERDICT_OPEN,
  VERDICT_FALSE,
  VERDICT_TRUE,
} Verdict;

static Verdict
verdict (gboolean is_true, gboolean is_false)
{
  return is_true ? VERDICT_TRUE : is_false ? VERDICT_FALSE : VERDICT_OPEN;
}

static gboolean
is_comparison (LapOp op)
{
  return op >= LAP_OP_EQ && op <= LAP_OP_GE;
}

/* How a comparison comes out whenever neither side is null. */
static Verdict
judge (LapOp op, const LapExpr *left, const LapExpr *right)
{
  LapShape a = left->shape;
  LapShape b = right->shape;

  if (left->op == LAP_OP_LITERAL && right->op == LAP_OP_LITERAL && a.kind == b.kind
      && a.kind != LAP_KIND_REAL)
    {
      a.min = a.max = a.kind == LAP_KIND_BOOL ? left->boolean - right->boolean
                      : a.kind == LAP_KIND_INT
                          ? (left->integer > right->integer) - (left->integer < right->integer)
                          : g_strcmp0 (left->text, right->text);
      b.min = b.max = 0;
    }
  else if (!lap_shape_is_number (a) || !lap_shape_is_number (b)
           || (ABS (b.min) > 1e15 && ABS (b.max) > 1e15 && b.min == b.max
               && (b.min == a.min || b.min == a.max)))
    return VERDICT_OPEN; /* bounds that large are rounded */

  gboolean apart = a.max < b.min || a.min > b.max;
  gboolean equal = a.min == a.max && b.min == b.max && a.min == b.min;

  switch (op)
    {
    case LAP_OP_EQ: return verdict (equal, apart);
    case LAP_OP_NE: return verdict (apart, equal);
    case LAP_OP_LT: return verdict (a.max < b.min, a.min >= b.max);
    case LAP_OP_LE: return verdict (a.max <= b.min, a.min > b.max);
    case LAP_OP_GT: return verdict (a.min > b.max, a.max <= b.min);
    default: return verdict (a.min >= b.max, a.max < b.min);
    }
}

static Verdict
judge_call (LapOp op, LapExprs args)
{
  if (is_comparison (op))
    return judge (op, args.at[0], args.at[1]);
  if (op != LAP_OP_BETWEEN)
    return VERDICT_OPEN;

  Verdict low = judge (LAP_OP_GE, args.at[0], args.at[1]);
  Verdict high = judge (LAP_OP_LE, args.at[0], args.at[2]);

  return verdict (low == VERDICT_TRUE && high == VERDICT_TRUE,
                  low == VERDICT_FALSE || high == VERDICT_FALSE);
}

const LapExpr *
lap_expr_truthy (LapArena *arena, const LapExpr *condition)
{
  LapExprs args = condition->args;
  LapExprs parts = { 0 };

  if (lap_expr_is_null (condition))
    return lap_bool (arena, FALSE);
  if (condition->op == LAP_OP_COALESCE && args.len == 2 && lap_expr_is_bool (args.at[1], FALSE))
    return lap_expr_truthy (arena, args.at[0]);

  if (condition->op == LAP_OP_AND || condition->op == LAP_OP_OR)
    {
      lap_each (arg, args)
        lap_push (arena, &parts, lap_expr_truthy (arena, arg));
      return lap_expr_call (arena, condition->op, parts);
    }

  switch (judge_call (condition->op, args))
    {
    case VERDICT_FALSE: return lap_bool (arena, FALSE);
    case VERDICT_TRUE:
      lap_each (arg, args)
        lap_push (arena, &parts, lap_expr_call (arena, LAP_OP_NOT_NULL, LAP_EXPRS (arg)));
      return lap_expr_call (arena, LAP_OP_AND, parts);
    default: return condition;
    }
}

/* @value standing alone where an expression of @shape stood. */
static const LapExpr *
in_place_of (LapArena *arena, const LapExpr *value, LapShape shape)
{
  if (lap_expr_is_null (value))
    return lap_null (arena, shape);
  if (value->shape.kind == shape.kind)
    return value;
  if (shape.kind == LAP_KIND_REAL)
    return lap_expr_call (arena, LAP_OP_AS_REAL, LAP_EXPRS (value));
  if (shape.kind == LAP_KIND_DATETIME)
    return lap_expr_call (arena, LAP_OP_AS_DATETIME, LAP_EXPRS (value));
  return value;
}

/* A CASE with one test that SQL has a shorter word for. */
static const LapExpr *
simplify_choice (LapArena *arena, const LapExpr *test, const LapExpr *then,
                 const LapExpr *otherwise)
{
  if (lap_expr_equal (then, otherwise) && !(test->contents & LAP_HAS_RAISE))
    return then;
  if (lap_expr_is_bool (then, TRUE) && lap_expr_is_bool (otherwise, FALSE))
    return lap_expr (arena, "coalesce($1, false)", test);
  if (lap_expr_is_bool (then, FALSE) && lap_expr_is_bool (otherwise, TRUE))
    return lap_expr (arena, "not(coalesce($1, false))", test);
  if (test->op == LAP_OP_NOT_NULL && lap_expr_equal (test->args.at[0], then))
    return lap_expr (arena, "coalesce($1, $2)", then, otherwise);
  if (test->op == LAP_OP_IS_NULL && lap_expr_equal (test->args.at[0], otherwise))
    return lap_expr (arena, "coalesce($1, $2)", otherwise, then);
  return NULL;
}

static const LapExpr *
simplify_case (LapArena *arena, LapExprs args)
{
  LapShape shape = lap_shape_infer (arena, LAP_OP_CASE, args);
  const LapExpr *otherwise = args.len % 2 ? args.at[args.len - 1] : lap_null (arena, shape);
  const LapExpr *simpler = NULL;
  LapExprs kept = { 0 };

  for (guint i = 0; i + 1 < args.len; i += 2)
    {
      const LapExpr *test = lap_expr_truthy (arena, args.at[i]);

      if (lap_expr_is_bool (test, TRUE))
        {
          otherwise = args.at[i + 1];
          break;
        }
      if (!lap_expr_is_bool (test, FALSE))
        {
          lap_push (arena, &kept, test);
          lap_push (arena, &kept, args.at[i + 1]);
        }
    }

  if (kept.len == 0)
    return in_place_of (arena, otherwise, shape);
  if (kept.len == 2 && (simpler = simplify_choice (arena, kept.at[0], kept.at[1], otherwise)))
    return in_place_of (arena, simpler, shape);

  if (otherwise->op == LAP_OP_CASE)
    lap_each (arg, otherwise->args)
      lap_push (arena, &kept, arg);
  else if (!lap_expr_is_null (otherwise))
    lap_push (arena, &kept, otherwise);
  return in_place_of (arena, lap_expr_make (arena, LAP_OP_CASE, kept), shape);
}

/* @args, with the arguments of each that is itself an @op in its place. */
static LapExprs
spread (LapArena *arena, LapOp op, LapExprs args)
{
  LapExprs all = { 0 };

  lap_each (arg, args)
    {
      if (arg->op != op)
        lap_push (arena, &all, arg);
      else
        lap_each (part, arg->args)
          lap_push (arena, &all, part);
    }
  return all;
}

static const LapExpr *
simplify_coalesce (LapArena *arena, LapExprs args)
{
  LapShape shape = lap_shape_infer (arena, LAP_OP_COALESCE, args);
  LapExprs all = { 0 };
  LapExprs kept = { 0 };

  lap_each (arg, args)
    {
      lap_push (arena, &all, arg);
      if (!arg->shape.nullable)
        break;
    }
  all = spread (arena, LAP_OP_COALESCE, all);
  lap_each (arg, all)
    if (!lap_expr_is_null (arg))
      lap_push (arena, &kept, arg);

  if (kept.len <= 1)
    return in_place_of (arena, kept.len ? kept.at[0] : args.at[0], shape);
  return in_place_of (arena, lap_expr_make (arena, LAP_OP_COALESCE, kept), shape);
}

static const LapExpr *
simplify_junction (LapArena *arena, LapOp op, LapExprs args)
{
  gboolean decisive = op == LAP_OP_OR;
  LapExprs all = spread (arena, op, args);
  LapExprs kept = { 0 };

  lap_each (arg, all)
    {
      if (lap_expr_is_bool (arg, decisive))
        return arg;
      if (!lap_expr_is_bool (arg, !decisive)
          && (kept.len == 0 || !lap_expr_equal (kept.at[kept.len - 1], arg)))
        lap_push (arena, &kept, arg);
    }

  if (kept.len == 0)
    return lap_bool (arena, !decisive);
  return kept.len == 1 ? kept.at[0] : lap_expr_make (arena, op, kept);
}

static const LapExpr *
simplify_not (LapArena *arena, const LapExpr *value)
{
  static const LapOp opposites[][2] = {
    { LAP_OP_IS_NULL, LAP_OP_NOT_NULL },
    { LAP_OP_SAME, LAP_OP_DIFFERENT },
    { LAP_OP_EQ, LAP_OP_NE },
    { LAP_OP_LT, LAP_OP_GE },
    { LAP_OP_GT, LAP_OP_LE },
  };

  if (value->op == LAP_OP_LITERAL && !lap_expr_is_null (value))
    return lap_bool (arena, !value->boolean);
  if (value->op == LAP_OP_NOT)
    return value->args.at[0];
  if (value->op == LAP_OP_COALESCE && value->args.at[0]->op == LAP_OP_EQ
      && lap_expr_is_bool (value->args.at[1], FALSE))
    {
      LapExprs sides = value->args.at[0]->args;

      if (!sides.at[0]->shape.nullable || !sides.at[1]->shape.nullable)
        return lap_expr_call (arena, LAP_OP_DIFFERENT, sides);
    }

  for (guint i = 0; i < G_N_ELEMENTS (opposites); i++)
    for (guint side = 0; side < 2; side++)
      if (value->op == opposites[i][side])
        return lap_expr_call (arena, opposites[i][!side], value->args);
  return NULL;
}

static const LapExpr *
simplify_same (LapArena *arena, gboolean same, const LapExpr *a, const LapExpr *b)
{
  if (lap_expr_is_null (a) || lap_expr_is_null (b))
    return lap_expr_call (arena, same ? LAP_OP_IS_NULL : LAP_OP_NOT_NULL,
                          LAP_EXPRS (lap_expr_is_null (a) ? b : a));
  if (!a->shape.nullable && !b->shape.nullable)
    return lap_expr_call (arena, same ? LAP_OP_EQ : LAP_OP_NE, LAP_EXPRS (a, b));
  if (same && (!a->shape.nullable || !b->shape.nullable))
    return lap_expr (arena, "coalesce($1 = $2, false)", a, b);
  return NULL;
}

const LapExpr *
lap_simplify_logic (LapArena *arena, LapOp op, LapExprs args)
{
  switch (op)
    {
    case LAP_OP_CASE: return simplify_case (arena, args);
    case LAP_OP_COALESCE: return simplify_coalesce (arena, args);
    case LAP_OP_AND:
    case LAP_OP_OR: return simplify_junction (arena, op, args);
    case LAP_OP_NOT: return simplify_not (arena, args.at[0]);
    case LAP_OP_SAME:
    case LAP_OP_DIFFERENT: return simplify_same (arena, op == LAP_OP_SAME, args.at[0], args.at[1]);
    case LAP_OP_IN: return args.len == 2 ? lap_expr_call (arena, LAP_OP_EQ, args) : NULL;

    case LAP_OP_IS_NULL:
    case LAP_OP_NOT_NULL:
      if (args.at[0]->shape.nullable && !lap_expr_is_null (args.at[0]))
        return NULL;
      return lap_bool (arena, args.at[0]->shape.nullable == (op == LAP_OP_IS_NULL));

    case LAP_OP_NULLIF:
      if (lap_expr_is_null (args.at[0]) || lap_expr_is_null (args.at[1])
          || judge (LAP_OP_EQ, args.at[0], args.at[1]) == VERDICT_FALSE)
        return args.at[0];
      return lap_expr_equal (args.at[0], args.at[1]) ? lap_null (arena, args.at[0]->shape) : NULL;

    default:
      if (!is_comparison (op) && op != LAP_OP_BETWEEN)
        return NULL;
      lap_each (arg, args)
        if (arg->shape.nullable)
          return NULL;

      Verdict known = judge_call (op, args);

      return known == VERDICT_OPEN ? NULL : lap_bool (arena, known == VERDICT_TRUE);
    }
}
