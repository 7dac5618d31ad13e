/* Shared by the files that build expressions. */
#pragma once

#include "gems/lap-expr.h"

typedef enum
{
  LAP_RESULT_OWN, /* worked out for that operation alone */
  LAP_RESULT_BOOL,
  LAP_RESULT_INT,
  LAP_RESULT_REAL,
  LAP_RESULT_TEXT,
  LAP_RESULT_DATE,
  LAP_RESULT_DATETIME,
  LAP_RESULT_BLOB,
  LAP_RESULT_INTS,
  LAP_RESULT_TEXTS,
  LAP_RESULT_FIRST,   /* its first argument's */
  LAP_RESULT_ELEMENT, /* that of its first argument's elements */
  LAP_RESULT_COMMON,
} LapResultRule;

typedef enum
{
  LAP_NULLS_OWN,
  LAP_NULLS_NEVER,
  LAP_NULLS_MAYBE,
  LAP_NULLS_STRICT, /* only when an argument is */
  LAP_NULLS_ALL,    /* only when every argument is */
} LapNullRule;

typedef enum
{
  LAP_ROLE_SCALAR,
  LAP_ROLE_AGGREGATE,
  LAP_ROLE_WINDOW,
  LAP_ROLE_VOLATILE,
} LapOpRole;

typedef struct
{
  const char *name;
  LapResultRule result;
  LapNullRule nulls;
  LapOpRole role;
} LapOpInfo;

extern const LapOpInfo lap_ops[LAP_N_OPS];

/* 2^63: just past the largest 64-bit integer, which no double holds. */
#define LAP_INT64_BOUND 9223372036854775808.0

static inline gboolean
lap_shape_fits_int32 (LapShape shape)
{
  return shape.min >= G_MININT32 && shape.max <= G_MAXINT32;
}

static inline gboolean
lap_shape_is_number (LapShape shape)
{
  return shape.kind >= LAP_KIND_INT && shape.kind <= LAP_KIND_REAL;
}

LapShape lap_shape_list (LapArena *arena, LapShape element);

/* @shape's type with nothing known of the values. */
LapShape lap_shape_unknown (LapArena *arena, LapShape shape);

/* An integer's bounds may come out beyond 64 bits, which tells that it can overflow. */
LapShape lap_shape_infer (LapArena *arena, LapOp op, LapExprs args);

/* Exactly this call. */
const LapExpr *lap_expr_make (LapArena *arena, LapOp op, LapExprs args);

/* Something simpler that means the same, or NULL. */
const LapExpr *lap_simplify_logic (LapArena *arena, LapOp op, LapExprs args);
const LapExpr *lap_simplify_value (LapArena *arena, LapOp op, LapExprs args);

/* For a place where null counts as false: an expression that is true just when @condition is. */
const LapExpr *lap_expr_truthy (LapArena *arena, const LapExpr *condition);
