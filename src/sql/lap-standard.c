/* The spellings that most warehouses share. A dialect's own table overrides them. */
#include "sql/lap-dialect.h"

static gboolean
has_decimal (const LapExpr *expr)
{
  lap_each (arg, expr->args)
    if (arg->shape.kind == LAP_KIND_DECIMAL)
      return TRUE;
  return FALSE;
}

static gboolean
outgrows_32_bits (const LapExpr *expr)
{
  return expr->shape.kind == LAP_KIND_INT && expr->args.at[0]->shape.min == G_MININT32;
}

static gboolean
has_no_default (const LapExpr *expr)
{
  return expr->args.len < 3 || lap_expr_is_null (expr->args.at[2]);
}

/* clang-format off */
LapSpellings lap_standard_spellings = {
  SPELL (QUOTE_TEXT, "$1"),
  SPELL (QUOTE_NAME, "$Q"),
  SPELL (VARIABLE, "_$N"),
  SPELL (STRUCT, "STRUCT($M)"),
  SPELL (MEMBER, "@1.$N"),

  SPELL (CASE, "CASE $C END", LAP_BINDS_CASE),
  SPELL (COALESCE, "COALESCE($*)"),
  SPELL (NULLIF, "NULLIF($1, $2)"),
  SPELL (AND, "@*", LAP_BINDS_LOGIC, .joint = " AND "),
  SPELL (OR, "@*", LAP_BINDS_LOGIC, .joint = " OR "),
  SPELL (NOT, "NOT @1", LAP_BINDS_TEST),
  SPELL (IS_NULL, "@1 IS NULL", LAP_BINDS_TEST),
  SPELL (NOT_NULL, "@1 IS NOT NULL", LAP_BINDS_TEST),
  SPELL (EQ, "@1 = @2", LAP_BINDS_TEST),
  SPELL (NE, "@1 <> @2", LAP_BINDS_TEST),
  SPELL (LT, "@1 < @2", LAP_BINDS_TEST),
  SPELL (LE, "@1 <= @2", LAP_BINDS_TEST),
  SPELL (GT, "@1 > @2", LAP_BINDS_TEST),
  SPELL (GE, "@1 >= @2", LAP_BINDS_TEST),
  SPELL (SAME, "@1 IS NOT DISTINCT FROM @2", LAP_BINDS_TEST),
  SPELL (DIFFERENT, "@1 IS DISTINCT FROM @2", LAP_BINDS_TEST),
  SPELL (BETWEEN, "@1 BETWEEN @2 AND @3", LAP_BINDS_TEST),
  SPELL (IN, "@1 IN ($+)", LAP_BINDS_TEST),
  SPELL (RAISE, "ERROR($1)"),

  SPELL (AS_INT, "CAST($1 AS $T)"),
  SPELL (AS_REAL, "CAST($1 AS $T)"),
  SPELL (AS_TEXT, "CAST($1 AS $T)"),
  SPELL (AS_DATE, "CAST($1 AS $T)"),
  SPELL (AS_DATETIME, "CAST($1 AS $T)"),
  SPELL (TRY_INT, "TRY_CAST($1 AS $T)"),
  SPELL (TRY_INT32, "TRY_CAST($1 AS INT)"),
  SPELL (TRY_REAL, "TRY_CAST($1 AS $T)"),
  SPELL (TRY_DATE, "TRY_CAST($1 AS $T)"),
  SPELL (TRY_DATETIME, "TRY_CAST($1 AS $T)"),
  SPELL (TRY_DECIMAL, "TRY_CAST($1 AS $T)"),
  SPELL (UNHEX, "UNHEX($1)"),
  SPELL (HEX, "HEX($1)"),

  SPELL (ADD, "@1 + @2", LAP_BINDS_SUM),
  SPELL (SUBTRACT, "@1 - @2", LAP_BINDS_SUM),
  SPELL (MULTIPLY, "@1 * @2", LAP_BINDS_PRODUCT),
  SPELLS (DIVIDE,
          { "CAST($1 AS $T) / @2", LAP_BINDS_PRODUCT, has_decimal },
          { "@1 / @2", LAP_BINDS_PRODUCT }),
  SPELL (REMAINDER, "MOD($1, $2)"),
  SPELL (NEGATE, "-@1", LAP_BINDS_SIGN),
  SPELLS (ABS, { "ABS(CAST($1 AS $T))", .when = outgrows_32_bits }, { "ABS($1)" }),
  SPELL (FLOOR, "FLOOR($r1)"),
  SPELL (CEIL, "CEIL($r1)"),
  SPELL (TRUNC, "TRUNC($r1)"),
  SPELL (ROUND, "ROUND($r1)"),
  SPELL (LEAST, "LEAST($*)"),
  SPELL (GREATEST, "GREATEST($*)"),
  SPELL (EXP, "EXP($f1)"),
  SPELL (SQRT, "SQRT($f1)"),
  SPELL (LN, "LN($f1)"),
  SPELL (LOG10, "LOG10($f1)"),
  SPELL (SIN, "SIN($1)"),
  SPELL (COS, "COS($1)"),
  SPELL (TAN, "TAN($1)"),
  SPELL (ASIN, "ASIN($1)"),
  SPELL (ACOS, "ACOS($1)"),
  SPELL (ATAN, "ATAN($1)"),
  SPELL (ATAN2, "ATAN2($1, $2)"),
  SPELL (SINH, "SINH($1)"),
  SPELL (COSH, "COSH($1)"),
  SPELL (TANH, "TANH($1)"),
  SPELL (BIT_AND, "(@1 & @2)"),
  SPELL (BIT_OR, "(@1 | @2)"),
  SPELL (BIT_XOR, "(@1 ^ @2)"),
  SPELL (BIT_NOT, "(~@1)"),
  SPELL (RANDOM, "RAND()"),

  SPELL (CONCAT, "@*", LAP_BINDS_SUM, .joint = " || "),
  SPELL (LENGTH, "LENGTH($1)"),
  SPELL (LOWER, "LOWER($1)"),
  SPELL (UPPER, "UPPER($1)"),
  SPELL (LEFT, "LEFT($1, $2)"),
  SPELL (RIGHT, "RIGHT($1, $2)"),
  SPELL (SUBSTRING, "SUBSTRING($1, $2, $3)"),
  SPELL (REST, "SUBSTRING($1, $2)"),
  SPELL (POSITION, "INSTR($1, $2)"),
  SPELL (CONTAINS, "CONTAINS($1, $2)"),
  SPELL (STARTS_WITH, "STARTS_WITH($1, $2)"),
  SPELL (ENDS_WITH, "ENDS_WITH($1, $2)"),
  SPELL (REPLACE, "REPLACE($1, $2, $3)"),
  SPELL (TRANSLATE, "TRANSLATE($1, $2, $3)"),
  SPELL (TRIM, "TRIM($1, $2)"),
  SPELL (TRIM_LEFT, "LTRIM($1, $2)"),
  SPELL (TRIM_RIGHT, "RTRIM($1, $2)"),
  SPELL (REPEAT, "REPEAT($1, $2)"),
  SPELL (REVERSE, "REVERSE($1)"),
  SPELL (CHARACTER, "CHR($1)"),
  SPELL (CODE_POINT, "UNICODE($1)"),
  SPELL (MD5, "MD5($1)"),
  SPELL (UUID, "UUID()"),

  SPELL (REGEX_GROUP, "REGEXP_EXTRACT($1, $P, $G)"),
  SPELL (REGEX_ALL, "REGEXP_EXTRACT_ALL($1, $P, $G)"),

  SPELL (YEAR, "YEAR($1)"),
  SPELL (MONTH, "MONTH($1)"),
  SPELL (DAY, "DAY($1)"),
  SPELL (HOUR, "HOUR($1)"),
  SPELL (MINUTE, "MINUTE($1)"),
  SPELL (SECOND, "SECOND($1)"),
  SPELL (YEAR_DAY, "DAYOFYEAR($1)"),
  SPELL (MONTH_END, "LAST_DAY($1)"),

  SPELL (JOIN, "ARRAY_TO_STRING($1, $2)"),
  SPELL (FLATTEN, "FLATTEN($1)"),

  SPELL (COUNT_ROWS, "COUNT(*)"),
  SPELL (COUNT, "COUNT($1)"),
  SPELL (COUNT_DISTINCT, "COUNT(DISTINCT $1)"),
  SPELL (SUM, "SUM($1)"),
  SPELL (MIN, "MIN($1)"),
  SPELL (MAX, "MAX($1)"),
  SPELL (AVG, "AVG($f1)"),
  SPELL (STDDEV, "STDDEV_SAMP($1)"),
  SPELL (VARIANCE, "VAR_SAMP($1)"),

  SPELL (ROW_NUMBER, "ROW_NUMBER()"),
  SPELL (RANK, "RANK()"),
  SPELL (DENSE_RANK, "DENSE_RANK()"),
  SPELLS (LAG, { "LAG($1, $2)", .when = has_no_default }, { "LAG($1, $2, $3)" }),
  SPELLS (LEAD, { "LEAD($1, $2)", .when = has_no_default }, { "LEAD($1, $2, $3)" }),
  SPELL (FIRST_VALUE, "FIRST_VALUE($1)"),
  SPELL (LAST_VALUE, "LAST_VALUE($1)"),
  SPELL (LAST_PRESENT, "LAST_VALUE($1 IGNORE NULLS)"),
  SPELL (ARRIVAL, "ROW_NUMBER() OVER ()", LAP_BINDS_CASE),
};
/* clang-format on */
