/* SQL types, and what each operation lets us know of its result. */
#include "gems/lap-expr-private.h"

#include <math.h>

LapShape
lap_shape (LapKind kind)
{
  double bound = kind == LAP_KIND_INT ? LAP_INT64_BOUND : INFINITY;

  return (LapShape){ .kind = kind,
                     .nullable = TRUE,
                     .whole = kind == LAP_KIND_INT,
                     .wide = kind == LAP_KIND_TEXT,
                     .max_length = LAP_SIZE_UNLIMITED,
                     .min = -bound,
                     .max = bound };
}

static LapShape
ranged (LapShape shape, double min, double max)
{
  /* Infinity times zero is no bound. */
  shape.min = isnan (min) ? -INFINITY : min;
  shape.max = isnan (max) ? INFINITY : max;
  return shape;
}

LapShape
lap_shape_of_type (LapType type)
{
  LapShape shape = lap_shape (LAP_KIND_TEXT);
  guint precision = 0;
  guint scale = 0;

  switch (type.kind)
    {
    case LAP_TYPE_BOOL: return lap_shape (LAP_KIND_BOOL);
    case LAP_TYPE_BYTE: return ranged (lap_shape (LAP_KIND_INT), 0, G_MAXUINT8);
    case LAP_TYPE_INT16: return ranged (lap_shape (LAP_KIND_INT), G_MININT16, G_MAXINT16);
    case LAP_TYPE_INT32: return ranged (lap_shape (LAP_KIND_INT), G_MININT32, G_MAXINT32);
    case LAP_TYPE_INT64: return lap_shape (LAP_KIND_INT);
    case LAP_TYPE_DATE: return lap_shape (LAP_KIND_DATE);
    case LAP_TYPE_DATETIME: return lap_shape (LAP_KIND_DATETIME);
    case LAP_TYPE_BLOB:
    case LAP_TYPE_SPATIAL: return lap_shape (LAP_KIND_BLOB);

    case LAP_TYPE_FLOAT:
    case LAP_TYPE_DOUBLE:
      shape = lap_shape (LAP_KIND_REAL);
      shape.single = type.kind == LAP_TYPE_FLOAT;
      return shape;

    case LAP_TYPE_FIXED_DECIMAL:
      lap_type_decimal (type, &precision, &scale);
      shape = lap_shape (LAP_KIND_DECIMAL);
      shape.precision = precision;
      shape.scale = scale;
      shape.whole = scale == 0;
      return ranged (shape, -pow (10, precision - scale), pow (10, precision - scale));

    default:
      shape.max_length = type.size;
      shape.wide = lap_type_is_wide (type);
      return shape;
    }
}

LapType
lap_shape_type (LapShape shape)
{
  switch (shape.kind)
    {
    case LAP_KIND_BOOL: return lap_type (LAP_TYPE_BOOL);
    case LAP_KIND_INT: return lap_type (LAP_TYPE_INT64);
    case LAP_KIND_REAL: return lap_type (LAP_TYPE_DOUBLE);
    case LAP_KIND_DATE: return lap_type (LAP_TYPE_DATE);
    case LAP_KIND_DATETIME: return lap_type (LAP_TYPE_DATETIME);
    case LAP_KIND_BLOB: return lap_type (LAP_TYPE_BLOB);
    case LAP_KIND_DECIMAL:
      return (LapType){ LAP_TYPE_FIXED_DECIMAL, shape.precision + (shape.scale > 0), shape.scale };
    default: return lap_type (LAP_TYPE_V_WSTRING);
    }
}

LapShape
lap_shape_common (LapShape a, LapShape b)
{
  /* The kinds are declared so that the later one holds the earlier. */
  LapShape shape = a.kind >= b.kind ? a : b;

  shape.nullable = a.nullable || b.nullable;
  if (a.kind == LAP_KIND_NULL || b.kind == LAP_KIND_NULL)
    return shape;

  shape.whole = a.whole && b.whole;
  shape.single = a.single && b.single;
  shape.wide = a.wide || b.wide;
  shape.max_length = MAX (a.max_length, b.max_length);
  shape.precision = MAX (a.precision, b.precision);
  shape.scale = MAX (a.scale, b.scale);
  return ranged (shape, MIN (a.min, b.min), MAX (a.max, b.max));
}

LapShape
lap_shape_list (LapArena *arena, LapShape element)
{
  LapShape shape = lap_shape (LAP_KIND_LIST);
  LapMember *member = lap_new (arena, LapMember);

  member->shape = element;
  shape.members = member;
  shape.n_members = 1;
  return shape;
}

/* The shape that holds both, also member by member. */
static LapShape
merge (LapArena *arena, LapShape a, LapShape b)
{
  LapShape shape = lap_shape_common (a, b);

  if (a.n_members > 0 && a.n_members == b.n_members && a.members != b.members)
    {
      LapMember *members = lap_new_n (arena, LapMember, a.n_members);

      for (guint i = 0; i < a.n_members; i++)
        members[i] =
            (LapMember){ a.members[i].name, merge (arena, a.members[i].shape, b.members[i].shape) };
      shape.members = members;
    }
  return shape;
}

LapShape
lap_shape_unknown (LapArena *arena, LapShape shape)
{
  LapShape unknown = lap_shape (shape.kind);
  LapMember *members = shape.n_members ? lap_new_n (arena, LapMember, shape.n_members) : NULL;

  for (guint i = 0; i < shape.n_members; i++)
    members[i] =
        (LapMember){ shape.members[i].name, lap_shape_unknown (arena, shape.members[i].shape) };
  unknown.precision = shape.precision;
  unknown.scale = shape.scale;
  unknown.members = members;
  unknown.n_members = shape.n_members;
  return unknown;
}

static LapShape
merge_all (LapArena *arena, LapExprs args)
{
  LapShape shape = args.at[0]->shape;

  lap_each (arg, args)
    shape = merge (arena, shape, arg->shape);
  return shape;
}

static LapShape
shape_of_case (LapArena *arena, LapExprs args)
{
  LapShape shape = args.at[1]->shape;
  const LapExpr *test = args.at[0];

  for (guint i = 3; i < args.len; i += 2)
    shape = merge (arena, shape, args.at[i]->shape);
  if (args.len % 2 == 1)
    return merge (arena, shape, args.at[args.len - 1]->shape);

  shape.nullable = TRUE;
  if (args.len == 2 && test->op == LAP_OP_BETWEEN && lap_expr_equal (test->args.at[0], args.at[1]))
    return ranged (shape, MAX (shape.min, test->args.at[1]->shape.min),
                   MIN (shape.max, test->args.at[2]->shape.max));
  return shape;
}

static LapShape
own_shape (LapArena *arena, LapOp op, LapExprs args)
{
  LapShape shape = args.at[0]->shape;

  switch (op)
    {
    case LAP_OP_CASE: return shape_of_case (arena, args);
    case LAP_OP_LIST: return lap_shape_list (arena, merge_all (arena, args));
    case LAP_OP_LIST_BY: return lap_shape_list (arena, shape);
    case LAP_OP_FOLD: return merge (arena, args.at[1]->shape, args.at[2]->shape);
    case LAP_OP_MAP:
      shape = lap_shape_list (arena, args.at[1]->shape);
      shape.nullable = args.at[0]->shape.nullable;
      return shape;
    default: return shape;
    }
}

static LapShape
plain_shape (LapArena *arena, LapOp op, LapExprs args)
{
  static const LapKind kinds[] = {
    [LAP_RESULT_BOOL] = LAP_KIND_BOOL, [LAP_RESULT_INT] = LAP_KIND_INT,
    [LAP_RESULT_REAL] = LAP_KIND_REAL, [LAP_RESULT_TEXT] = LAP_KIND_TEXT,
    [LAP_RESULT_DATE] = LAP_KIND_DATE, [LAP_RESULT_DATETIME] = LAP_KIND_DATETIME,
    [LAP_RESULT_BLOB] = LAP_KIND_BLOB,
  };
  LapShape element;

  switch (lap_ops[op].result)
    {
    case LAP_RESULT_OWN: return own_shape (arena, op, args);
    case LAP_RESULT_FIRST: return args.at[0]->shape;
    case LAP_RESULT_COMMON: return merge_all (arena, args);
    case LAP_RESULT_ELEMENT: return args.at[0]->shape.members[0].shape;

    case LAP_RESULT_INTS:
      element = lap_shape_common (args.at[0]->shape, args.at[1]->shape);
      element.nullable = FALSE;
      return lap_shape_list (arena, element);

    case LAP_RESULT_TEXTS:
      element = args.at[0]->shape;
      element.nullable = op != LAP_OP_SPLIT;
      return lap_shape_list (arena, element);

    default: return lap_shape (kinds[lap_ops[op].result]);
    }
}

static LapShape
product (LapShape shape, LapShape a, LapShape b)
{
  double ends[] = { a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max };

  return ranged (shape, fmin (fmin (ends[0], ends[1]), fmin (ends[2], ends[3])),
                 fmax (fmax (ends[0], ends[1]), fmax (ends[2], ends[3])));
}

static double
magnitude (LapShape shape)
{
  return MAX (fabs (shape.min), fabs (shape.max));
}

/* LEAST and GREATEST give the other value where one is null. */
static double
bound_of_extreme (double both, LapShape a, double a_bound, LapShape b, double b_bound,
                  double (*loosen) (double, double))
{
  return loosen (a.nullable ? loosen (both, b_bound) : both, b.nullable ? a_bound : both);
}

/* Rows are counted in 32 bits: Spark numbers no more. */
static LapShape
bound_number (LapOp op, LapShape shape, LapShape a, LapShape b)
{
  shape.single = shape.single && lap_ops[op].result == LAP_RESULT_FIRST && op != LAP_OP_SUM;

  switch (op)
    {
    case LAP_OP_ADD: return ranged (shape, a.min + b.min, a.max + b.max);
    case LAP_OP_SUBTRACT: return ranged (shape, a.min - b.max, a.max - b.min);
    case LAP_OP_MULTIPLY: return product (shape, a, b);
    case LAP_OP_NEGATE: return ranged (shape, -a.max, -a.min);
    case LAP_OP_ABS: return ranged (shape, MAX (0, a.min), magnitude (a));
    case LAP_OP_QUOTIENT:
      return ranged (shape, a.min >= 0 && b.min >= 0 ? 0 : -magnitude (a), magnitude (a));
    case LAP_OP_DIVIDE:
      if (b.min <= 0)
        return shape;
      return ranged (shape, fmin (a.min / b.min, a.min / b.max),
                     fmax (a.max / b.min, a.max / b.max));
    case LAP_OP_REMAINDER:
      return ranged (shape, a.min >= 0 ? 0 : 1 - magnitude (b), magnitude (b) - 1);
    case LAP_OP_LEAST:
      shape.max = bound_of_extreme (MIN (a.max, b.max), a, a.max, b, b.max, fmax);
      return shape;
    case LAP_OP_GREATEST:
      shape.min = bound_of_extreme (MAX (a.min, b.min), a, a.min, b, b.min, fmin);
      return shape;

    case LAP_OP_FLOOR:
    case LAP_OP_CEIL:
    case LAP_OP_TRUNC:
    case LAP_OP_ROUND: shape.whole = TRUE; return ranged (shape, floor (a.min), ceil (a.max));

    case LAP_OP_AS_REAL: shape.whole = a.whole; return ranged (shape, a.min, a.max);
    case LAP_OP_SINGLE: shape.single = TRUE; return shape;
    case LAP_OP_TRY_INT32: return ranged (shape, G_MININT32, G_MAXINT32);
    case LAP_OP_AS_INT:
    case LAP_OP_TRY_INT:
    case LAP_OP_AVG:
    case LAP_OP_PERCENTILE:
      if (a.kind == LAP_KIND_BOOL)
        return ranged (shape, 0, 1);
      return ranged (shape, MAX (a.min, shape.min), MIN (a.max, shape.max));

    case LAP_OP_SUM:
      shape.precision = shape.precision ? 38 : 0;
      return ranged (shape, MAX (lap_shape (a.kind).min, MIN (a.min, a.min * G_MAXINT32)),
                     MIN (lap_shape (a.kind).max, MAX (a.max, a.max * G_MAXINT32)));

    case LAP_OP_LENGTH:
    case LAP_OP_POSITION: return ranged (shape, 0, a.max_length);
    case LAP_OP_SIZE: return ranged (shape, 0, LAP_SIZE_UNLIMITED);
    case LAP_OP_COUNT_ROWS:
    case LAP_OP_COUNT:
    case LAP_OP_COUNT_DISTINCT: return ranged (shape, 0, G_MAXINT32);
    case LAP_OP_ROW_NUMBER:
    case LAP_OP_RANK:
    case LAP_OP_DENSE_RANK: return ranged (shape, 1, G_MAXINT32);

    case LAP_OP_RANDOM: return ranged (shape, 0, 1);
    case LAP_OP_CODE_POINT: return ranged (shape, 0, 0x10ffff);
    case LAP_OP_YEAR: return ranged (shape, 1, 9999);
    case LAP_OP_MONTH: return ranged (shape, 1, 12);
    case LAP_OP_DAY: return ranged (shape, 1, 31);
    case LAP_OP_HOUR: return ranged (shape, 0, 23);
    case LAP_OP_MINUTE:
    case LAP_OP_SECOND: return ranged (shape, 0, 59);
    case LAP_OP_WEEKDAY: return ranged (shape, 0, 6);
    case LAP_OP_YEAR_DAY: return ranged (shape, 1, 366);
    case LAP_OP_DAYS_SINCE: return ranged (shape, -3652059, 3652059);
    case LAP_OP_SECONDS_SINCE: return ranged (shape, -3652059 * 86400.0, 3652059 * 86400.0);
    default: return shape;
    }
}

static double
text_length (LapOp op, LapExprs args, LapShape a, LapShape b)
{
  double total = 0;

  switch (op)
    {
    case LAP_OP_CONCAT:
      lap_each (arg, args)
        total += arg->shape.max_length;
      return total;

    case LAP_OP_LOWER:
    case LAP_OP_UPPER:
    case LAP_OP_REST:
    case LAP_OP_TRANSLATE:
    case LAP_OP_TRIM:
    case LAP_OP_TRIM_LEFT:
    case LAP_OP_TRIM_RIGHT:
    case LAP_OP_REVERSE:
    case LAP_OP_REGEX_GROUP: return a.max_length;

    case LAP_OP_LEFT:
    case LAP_OP_RIGHT: return MIN (a.max_length, b.max);
    case LAP_OP_SUBSTRING: return MIN (a.max_length, args.at[2]->shape.max);
    case LAP_OP_REPEAT: return a.max_length * b.max;
    case LAP_OP_REPLACE:
      total = lap_expr_get_text (args.at[1]) ? MAX (1, b.max_length) : 1;
      return a.max_length * MAX (1, args.at[2]->shape.max_length / total);
    case LAP_OP_REGEX_REPLACE:
      return args.at[2]->shape.max_length == 0 ? a.max_length : LAP_SIZE_UNLIMITED;

    case LAP_OP_AS_TEXT:
      if (a.kind == LAP_KIND_INT)
        return MAX (log10 (MAX (1, a.max)) + 1, log10 (MAX (1, -a.min)) + 1 + (a.min < 0));
      return a.kind == LAP_KIND_DATE ? 10 : LAP_SIZE_UNLIMITED;

    case LAP_OP_FORMAT_DATE: return 5.0 * b.max_length;
    case LAP_OP_DECIMAL_TEXT: return a.precision + 3;
    case LAP_OP_REAL_TEXT: return 24;
    case LAP_OP_DATETIME_TEXT: return 19;
    case LAP_OP_CHARACTER: return 1;
    case LAP_OP_MD5: return 32;
    case LAP_OP_UUID: return 36;
    default: return LAP_SIZE_UNLIMITED;
    }
}

static gboolean
is_wide (LapShape shape)
{
  for (guint i = 0; i < shape.n_members; i++)
    if (is_wide (shape.members[i].shape))
      return TRUE;
  return shape.wide;
}

static gboolean
may_be_null (LapOp op, LapExprs args, LapShape shape)
{
  guint n_nullable = 0;

  lap_each (arg, args)
    n_nullable += arg->shape.nullable;

  switch (lap_ops[op].nulls)
    {
    case LAP_NULLS_NEVER: return FALSE;
    case LAP_NULLS_MAYBE: return TRUE;
    case LAP_NULLS_STRICT: return n_nullable > 0;
    case LAP_NULLS_ALL: return n_nullable == args.len;
    default: return op == LAP_OP_REPLACE_ALL ? args.at[0]->shape.nullable : shape.nullable;
    }
}

LapShape
lap_shape_infer (LapArena *arena, LapOp op, LapExprs args)
{
  LapShape shape = plain_shape (arena, op, args);
  LapShape a = args.len > 0 ? args.at[0]->shape : shape;
  LapShape b = args.len > 1 ? args.at[1]->shape : shape;

  if (op == LAP_OP_LAG || op == LAP_OP_LEAD)
    shape = lap_shape_common (a, args.len > 2 ? args.at[2]->shape : lap_shape (LAP_KIND_NULL));
  else if (op == LAP_OP_APPEND)
    shape = lap_shape_list (arena, merge (arena, a.members[0].shape, b));
  else if (lap_shape_is_number (shape) && lap_ops[op].result != LAP_RESULT_OWN)
    shape = bound_number (op, shape, a, b);
  else if (lap_ops[op].result == LAP_RESULT_TEXT)
    {
      shape.max_length = CLAMP (text_length (op, args, a, b), 0, LAP_SIZE_UNLIMITED);
      shape.wide = op == LAP_OP_CHARACTER && a.max > 255;
      lap_each (arg, args)
        shape.wide |= is_wide (arg->shape);
    }

  shape.nullable = may_be_null (op, args, shape);
  return shape;
}
