/* Alteryx's operators: a comparison is never null and ignores case, and + skips null text. */
#include "translate/functions/lap-function.h"

/* Whether all characters of @text sort before the letters, or if not @in_order are no letters. */
static gboolean
is_caseless (const LapExpr *text, gboolean in_order)
{
  const char *literal = lap_expr_get_text (text);

  if (literal == NULL)
    return text->op == LAP_OP_AS_TEXT || text->op == LAP_OP_DATETIME_TEXT
           || (text->op == LAP_OP_COLUMN && text->column->type.kind == LAP_TYPE_TIME);

  for (const char *at = literal; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (in_order ? c >= 'A' : g_unichar_tolower (c) != g_unichar_toupper (c))
        return FALSE;
    }
  return TRUE;
}

static const LapExpr *
lowered (LapArena *arena, const LapExpr *text)
{
  while (text->op == LAP_OP_UPPER || text->op == LAP_OP_LOWER)
    text = text->args.at[0];
  return lap_expr (arena, "lower($1)", text);
}

static void
fold_case (LapArena *arena, const LapExpr **a, const LapExpr **b, gboolean in_order)
{
  if (is_caseless (*a, in_order) || is_caseless (*b, in_order))
    return;
  *a = lowered (arena, *a);
  *b = lowered (arena, *b);
}

void
lap_ignore_case (LapArena *arena, const LapExpr **a, const LapExpr **b)
{
  fold_case (arena, a, b, FALSE);
}

/* @value in the kind of @other, where it is a literal that has a counterpart there. */
static const LapExpr *
like (LapArena *arena, const LapExpr *value, const LapExpr *other)
{
  const char *text = lap_expr_get_text (value);
  const LapExpr *date = text && lap_is_date (other) ? lap_date (arena, text) : NULL;
  double number;

  if (other->shape.kind == LAP_KIND_BOOL && lap_expr_get_number (value, &number)
      && (number == 0 || number == 1 || number == -1))
    return lap_bool (arena, number != 0);

  /* To Alteryx a check box is such text. */
  if (other->shape.kind == LAP_KIND_BOOL && text != NULL
      && (g_ascii_strcasecmp (text, "True") == 0 || g_ascii_strcasecmp (text, "False") == 0))
    return lap_bool (arena, g_ascii_tolower (*text) == 't');
  return date ? date : value;
}

/* Brings @a and @b to kinds that SQL compares as Alteryx does, but for case and midnight. */
static gboolean
align (const LapScope *scope, const LapExpr **a, const LapExpr **b, gboolean in_order,
       GError **error)
{
  LapParamKind kind = lap_is_string (*a) ? LAP_PARAM_TEXT : LAP_PARAM_NUMBER;

  if (!in_order || kind == LAP_PARAM_TEXT)
    {
      *a = like (scope->arena, *a, *b);
      *b = like (scope->arena, *b, *a);
    }
  if ((lap_is_date (*a) && lap_is_date (*b) && !lap_text_of_moment (*a) && !lap_text_of_moment (*b))
      || (!in_order && (*a)->shape.kind == LAP_KIND_BOOL && (*b)->shape.kind == LAP_KIND_BOOL))
    return TRUE;

  if (lap_is_string (*a) != lap_is_string (*b))
    return lap_fail (
        error, LAP_ERROR_FORMULA,
        _ ("Text cannot be compared with a number. ToNumber or ToString converts one"));
  *a = lap_coerce (scope, *a, kind, error);
  *b = *a ? lap_coerce (scope, *b, kind, error) : NULL;
  return *b != NULL;
}

/* Two nulls are equal, and so also less or equal. */
static const LapExpr *
compare_alike (LapArena *arena, LapOp op, const LapExpr *a, const LapExpr *b)
{
  gboolean both_nullable = a->shape.nullable && b->shape.nullable;
  const LapExpr *test;

  if (op == LAP_OP_NE)
    return lap_expr (arena, "different($1, $2)", a, b);
  if (op == LAP_OP_EQ && both_nullable)
    return lap_expr (arena, "same($1, $2)", a, b);

  test = lap_expr_call (arena, op, LAP_EXPRS (a, b));
  if (both_nullable && (op == LAP_OP_LE || op == LAP_OP_GE))
    return lap_expr (arena, "coalesce($1, is_null($2) and is_null($3))", test, a, b);
  return lap_expr (arena, "coalesce($1, false)", test);
}

/* As text, a date comes just before its own midnight. */
static const LapExpr *
compare_date_with_datetime (const LapScope *scope, LapOp op, const LapExpr *a, const LapExpr *b)
{
  LapArena *arena = scope->arena;
  gboolean date_is_first = a->shape.kind == LAP_KIND_DATE;
  const LapExpr *both_null = lap_expr (arena, "is_null($1) and is_null($2)", a, b);
  LapOp below = date_is_first ? LAP_OP_LE : LAP_OP_LT;
  LapOp above = date_is_first ? LAP_OP_GT : LAP_OP_GE;
  const LapExpr *test;

  if (op != below && op != above)
    lap_doubt (scope, LAP_DOUBT_MIDNIGHT);
  if (op == LAP_OP_EQ || op == LAP_OP_NE)
    return op == LAP_OP_EQ ? both_null : lap_expr (arena, "not($1)", both_null);

  a = lap_store (scope, a, lap_type (LAP_TYPE_DATETIME));
  b = lap_store (scope, b, lap_type (LAP_TYPE_DATETIME));
  test =
      lap_expr_call (arena, op == LAP_OP_LT || op == LAP_OP_LE ? below : above, LAP_EXPRS (a, b));
  return lap_expr (arena, "coalesce($1, $2)", test,
                   op == LAP_OP_LE || op == LAP_OP_GE ? both_null : lap_bool (arena, FALSE));
}

static const LapExpr *
compare_with_null (LapArena *arena, LapOp op, const LapExpr *value)
{
  if (op == LAP_OP_LT || op == LAP_OP_GT)
    return lap_bool (arena, FALSE);
  return lap_expr (arena, op == LAP_OP_NE ? "not_null($1)" : "is_null($1)", value);
}

const LapExpr *
lap_compare (const LapScope *scope, LapOp op, const LapExpr *a, const LapExpr *b, GError **error)
{
  gboolean in_order = op != LAP_OP_EQ && op != LAP_OP_NE;

  if (lap_expr_is_null (a) || lap_expr_is_null (b))
    return compare_with_null (scope->arena, op, lap_expr_is_null (a) ? b : a);
  if (!align (scope, &a, &b, in_order, error))
    return NULL;

  if (lap_is_date (a) && a->shape.kind != b->shape.kind)
    return compare_date_with_datetime (scope, op, a, b);
  if ((lap_is_text (a, "") && b->shape.nullable) || (lap_is_text (b, "") && a->shape.nullable))
    lap_doubt (scope, LAP_DOUBT_EMPTY_IS_NOT_NULL);
  if (a->shape.kind == LAP_KIND_TEXT)
    fold_case (scope->arena, &a, &b, in_order);
  return compare_alike (scope->arena, op, a, b);
}

/* The arguments of SQL's IN, or none where it would not do as Alteryx does. */
static LapExprs
in_arguments (const LapScope *scope, const LapExpr *value, LapExprs candidates)
{
  LapExprs args = { 0 };
  gboolean has_case = FALSE;

  lap_push (scope->arena, &args, lap_is_number (value) ? lap_as_number (scope, value) : value);
  lap_each (candidate, candidates)
    {
      const LapExpr *item = like (scope->arena, candidate, value);

      if (item->op != LAP_OP_LITERAL || item->shape.nullable
          || (lap_is_number (value) ? !lap_is_number (item)
                                    : item->shape.kind != value->shape.kind))
        return (LapExprs){ 0 };
      has_case |= item->shape.kind == LAP_KIND_TEXT && !is_caseless (item, FALSE);
      lap_push (scope->arena, &args, item);
    }

  for (guint i = 0; has_case && i < args.len; i++)
    args.at[i] = lowered (scope->arena, args.at[i]);
  return args;
}

const LapExpr *
lap_is_among (const LapScope *scope, const LapExpr *value, LapExprs candidates, GError **error)
{
  LapArena *arena = scope->arena;
  LapExprs args = in_arguments (scope, value, candidates);

  if (args.len > 0)
    return lap_expr (arena, "coalesce($1, false)", lap_expr_call (arena, LAP_OP_IN, args));

  lap_each (candidate, candidates)
    {
      const LapExpr *test = lap_compare (scope, LAP_OP_EQ, value, candidate, error);

      if (test == NULL)
        return NULL;
      if (lap_expr_is_null (candidate))
        lap_doubt (scope, LAP_DOUBT_NULL_IN_LIST);
      lap_push (arena, &args, test);
    }
  return lap_expr_call (arena, LAP_OP_OR, args);
}

/* Beside a real, integers need not stay within 64 bits, and plain arithmetic will do. */
static const LapExpr *
unbounded (LapArena *arena, const LapExpr *number)
{
  gboolean may_overflow = number->op >= LAP_OP_TRY_ADD && number->op <= LAP_OP_TRY_MULTIPLY;

  return may_overflow ? lap_expr (arena, "as_real($1)", number) : number;
}

const LapExpr *
lap_calculate (LapArena *arena, LapOp op, const LapExpr *a, const LapExpr *b)
{
  if (op == LAP_OP_DIVIDE || a->shape.kind == LAP_KIND_REAL || b->shape.kind == LAP_KIND_REAL)
    {
      a = unbounded (arena, a);
      b = unbounded (arena, b);
    }
  if (op == LAP_OP_DIVIDE)
    b = lap_expr (arena, "nullif($1, 0)", b);
  return lap_expr_call (arena, op, LAP_EXPRS (a, b));
}

const LapExpr *
lap_concatenate (const LapScope *scope, LapExprs texts)
{
  LapArena *arena = scope->arena;
  LapExprs parts = { 0 };
  LapExprs present = { 0 };

  if (texts.len == 1)
    return texts.at[0];
  lap_each (text, texts)
    {
      lap_push (arena, &parts, lap_expr (arena, "coalesce($1, '')", text));
      lap_push (arena, &present, lap_expr (arena, "not_null($1)", text));
    }
  return lap_expr (arena, "if($1, $2)", lap_expr_call (arena, LAP_OP_OR, present),
                   lap_expr_call (arena, LAP_OP_CONCAT, parts));
}

const LapExpr *
lap_choose (const LapScope *scope, LapExprs branches)
{
  LapExprs values = { 0 };

  for (guint i = 1; i <= branches.len; i += 2)
    lap_push (scope->arena, &values, branches.at[MIN (i, branches.len - 1)]);
  lap_unify (scope, values);
  for (guint i = 1; i <= branches.len; i += 2)
    branches.at[MIN (i, branches.len - 1)] = values.at[i / 2];
  return lap_expr_call (scope->arena, LAP_OP_CASE, branches);
}
