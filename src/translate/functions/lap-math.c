/* Functions of numbers. Outside its domain, each gives null. */
#include "translate/functions/lap-function.h"

#define MAX_FACTORIAL 170

/* Whole multiples of whole numbers need no rounding. */
static const LapExpr *
build_multiple (LapCall *call)
{
  const LapExpr *number = call->args.at[0];
  double multiple = 0;

  if (number->shape.whole && lap_expr_get_number (call->args.at[1], &multiple) && multiple == 1)
    return number;
  return lap_call_fill (call);
}

static const LapExpr *
sum_of (LapArena *arena, LapExprs values, const char *term)
{
  const LapExpr *sum = lap_int (arena, 0);

  lap_each (value, values)
    sum = lap_expr (arena, "$1 + $2", sum, lap_expr (arena, term, value));
  return sum;
}

static const LapExpr *
build_average_non_null (LapCall *call)
{
  return lap_expr (call->arena, "$1 / nullif($2, 0)",
                   sum_of (call->arena, call->args, "coalesce($1, 0)"),
                   sum_of (call->arena, call->args, "if(is_null($1), 0, 1)"));
}

static const LapExpr *
build_average (LapCall *call)
{
  if (call->scope->options->average_ignores_nulls)
    return build_average_non_null (call);
  return lap_expr (call->arena, "$1 / $2", sum_of (call->arena, call->args, "coalesce($1, 0)"),
                   lap_int (call->arena, call->args.len));
}

static const LapExpr *
build_median (LapCall *call)
{
  LapArena *arena = call->arena;
  guint n = call->args.len;

  for (guint i = 0; i < n; i++)
    {
      if (call->args.at[i]->shape.nullable)
        lap_doubt (call->scope, LAP_DOUBT_NULL_AS_ZERO);
      call->args.at[i] = lap_expr (arena, "coalesce($1, 0)", call->args.at[i]);
    }
  return lap_expr (arena, n % 2 ? "at($1, $2)" : "(at($1, $2) + at($1, $2 + 1)) / 2",
                   lap_expr (arena, "sort($1)", lap_expr_call (arena, LAP_OP_LIST, call->args)),
                   lap_int (arena, (n + 1) / 2));
}

/* Only some warehouses have FACTORIAL, and there it ends at 20. */
static const LapExpr *
build_factorial (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *n = call->args.at[0];
  LapExprs values = { 0 };
  long double product = 1;

  for (guint i = 0; i <= CLAMP (n->shape.max, 0, MAX_FACTORIAL); i++)
    {
      product *= MAX (i, 1);
      lap_push (arena, &values, lap_real (arena, (double) product));
    }
  return lap_expr (arena, "at($1, if($2 >= 0, $2 + 1))", lap_expr_call (arena, LAP_OP_LIST, values),
                   n);
}

/* Adds 2 to the power of the last argument. */
static const LapExpr *
build_shift (LapCall *call)
{
  const LapExpr *bits = call->args.at[1];

  lap_push (call->arena, &call->args,
            bits->op == LAP_OP_LITERAL && !bits->shape.nullable && bits->integer >= 0
                    && bits->integer <= 62
                ? lap_int (call->arena, G_GINT64_CONSTANT (1) << bits->integer)
                : lap_expr (call->arena, "as_int(power(2, if(between($1, 0, 62), $1)))", bits));
  return lap_call_fill (call);
}

#define EXPONENT "if($1 <= 709, $1)"
#define HYPERBOLIC "if(between($1, -709, 709), $1)"
#define POSITIVE "if($1 > 0, $1)"
#define SINE "if(between($1, -1, 1), $1)"

/* clang-format off */
const LapFunction lap_math_functions[] = {
  { "Round", { NUMBER, NUMBER }, "floor($1 / nullif($2, 0) + 0.5) * $2", build_multiple },
  { "Ceil", { NUMBER, OPTIONAL (NUMBER, "1") }, "ceil($1 / nullif($2, 0)) * $2", build_multiple },
  { "Floor", { NUMBER, OPTIONAL (NUMBER, "1") }, "floor($1 / nullif($2, 0)) * $2", build_multiple },
  { "Mod", { INTEGER, INTEGER }, "remainder($1, nullif($2, 0))" },
  { "Average", { MANY (REAL) }, .build = build_average },
  { "AverageNonNull", { MANY (REAL) }, .build = build_average_non_null },
  { "Median", { MANY (REAL) }, .build = build_median },
  { "Abs", { NUMBER }, "abs($1)" },
  { "Sqrt", { NUMBER }, "sqrt(if($1 >= 0, $1))", .doubt = LAP_DOUBT_DOMAIN },
  { "Exp", { NUMBER }, "exp(" EXPONENT ")", .doubt = LAP_DOUBT_DOMAIN },
  { "Pow", { NUMBER, NUMBER }, "power($1, $2)", .doubt = LAP_DOUBT_DOMAIN },
  { "Log", { NUMBER }, "ln(" POSITIVE ")", .doubt = LAP_DOUBT_DOMAIN },
  { "Log10", { NUMBER }, "log10(" POSITIVE ")", .doubt = LAP_DOUBT_DOMAIN },
  { "Factorial", { COUNT }, .build = build_factorial },
  { "PI", .template = "3.141592653589793" },
  { "Sin", { NUMBER }, "sin($1)" },
  { "Cos", { NUMBER }, "cos($1)" },
  { "Tan", { NUMBER }, "tan($1)" },
  { "ASin", { NUMBER }, "asin(" SINE ")", .doubt = LAP_DOUBT_DOMAIN },
  { "ACos", { NUMBER }, "acos(" SINE ")", .doubt = LAP_DOUBT_DOMAIN },
  { "ATan", { NUMBER }, "atan($1)" },
  { "ATan2", { NUMBER, NUMBER }, "atan2($1, $2)" },
  { "SinH", { NUMBER }, "sinh(" HYPERBOLIC ")" },
  { "CosH", { NUMBER }, "cosh(" HYPERBOLIC ")" },
  { "TanH", { NUMBER }, "tanh($1)" },
  { "Rand", .template = "random()", .doubt = LAP_DOUBT_RANDOM },
  { "RandInt", { INTEGER }, "try_int(floor(random() * ($1 + 1.0)))", .doubt = LAP_DOUBT_RANDOM },
  { "BinaryAnd", { INTEGER, INTEGER }, "bit_and($1, $2)" },
  { "BinaryOr", { INTEGER, INTEGER }, "bit_or($1, $2)" },
  { "BinaryXOr", { INTEGER, INTEGER }, "bit_xor($1, $2)" },
  { "BinaryNot", { INTEGER }, "bit_not($1)", .doubt = LAP_DOUBT_BITS },
  { "ShiftLeft", { INTEGER, COUNT }, "$1 * $3", build_shift, LAP_DOUBT_BITS },
  { "ShiftRight", { INTEGER, COUNT }, "quotient(bit_and($1, -$3), $3)", build_shift,
    LAP_DOUBT_BITS },
  { NULL },
};
/* clang-format on */
