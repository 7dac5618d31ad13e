/* What becomes of a value that is stored in a field. One that does not fit becomes null. */
#include "translate/functions/lap-function.h"

#include <math.h>

#define INTEGER_PATTERN "^\\s*([+-]?\\d+)"
#define REAL_PATTERN "^\\s*[+-]?\\d*\\.?\\d*(?:[eE][+-]?\\d+)?"
#define DECIMAL_PATTERN "^[+-]?\\d*\\.?\\d+\\z"
#define DATE_PATTERN "(?:1[4-9]|[2-9]\\d)\\d\\d-\\d\\d-\\d\\d"
#define TIME_PATTERN "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d"
#define MOMENT_PATTERN "^(" DATE_PATTERN "(?: " TIME_PATTERN "|\\z))"
#define TIME_LENGTH 8
#define DAY_SECONDS 86400

#define DOUBLE_DIGITS 15
#define FLOAT_DIGITS 7

/* A FixedDecimal's sign takes the place of a digit. With more whole digits than this, only a debt
 * of trillions would show it, which is not worth a test in every formula. */
#define MAX_SIGNED_DIGITS 12

const LapExpr *
lap_extract (LapArena *arena, const LapExpr *text, const char *pattern, guint group)
{
  const char *literal = lap_expr_get_text (text);
  g_autoptr (GRegex) regex = literal ? g_regex_new (pattern, 0, 0, NULL) : NULL;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *found = NULL;

  if (regex == NULL)
    return lap_expr (arena, "regex_group($1, $2, $3)", text, lap_text (arena, pattern),
                     lap_int (arena, group));

  if (g_regex_match (regex, literal, 0, &match))
    found = g_match_info_fetch (match, (int) group);
  return lap_text (arena, found ? lap_strdup (arena, found) : "");
}

const LapExpr *
lap_assume_narrow (LapArena *arena, const LapExpr *text, guint max_length)
{
  LapShape shape = text->shape;

  if (!shape.wide && shape.max_length <= max_length)
    return text;
  shape.wide = FALSE;
  shape.max_length = MIN (shape.max_length, max_length);
  return lap_expr_assume (arena, text, shape);
}

/* A Bool field is 1 when true, but True and the result of a test are -1. */
static gboolean
is_test (const LapExpr *truth)
{
  while (truth->op == LAP_OP_COALESCE || truth->op == LAP_OP_CASE)
    truth = truth->args.at[truth->op == LAP_OP_CASE];
  return (truth->op == LAP_OP_LITERAL && !lap_expr_is_null (truth))
         || (truth->op >= LAP_OP_AND && truth->op <= LAP_OP_IN) || truth->op == LAP_OP_CONTAINS
         || truth->op == LAP_OP_STARTS_WITH || truth->op == LAP_OP_ENDS_WITH
         || truth->op == LAP_OP_REGEX_FINDS;
}

static const LapExpr *
by_truth (LapArena *arena, const LapExpr *truth, const LapExpr *yes, const LapExpr *no)
{
  return lap_expr (arena, "if($1, $2, not_null($1), $3)", truth, yes, no);
}

const LapExpr *
lap_as_number (const LapScope *scope, const LapExpr *value)
{
  LapArena *arena = scope->arena;

  switch (value->shape.kind)
    {
    case LAP_KIND_NULL: return lap_null (arena, lap_shape (LAP_KIND_INT));
    case LAP_KIND_DECIMAL:
      lap_doubt (scope, LAP_DOUBT_DECIMAL_AS_DOUBLE);
      return lap_expr (arena, "as_real($1)", value);
    case LAP_KIND_BOOL:
      if (is_test (value))
        lap_doubt (scope, LAP_DOUBT_TRUTH_AS_NUMBER);
      return by_truth (arena, value, lap_int (arena, is_test (value) ? -1 : 1), lap_int (arena, 0));
    default: return value;
    }
}

/* Text. */

/* Alteryx writes as %g does, but for numbers below 0.1: these take an exponent just when they have
 * more decimals than @digits. */
static const LapExpr *
classic_text (LapArena *arena, const LapExpr *real, int digits)
{
  return lap_expr (arena,
                   real->shape.whole
                       ? "real_text($1, $2)"
                       : "if(abs($1) >= 0.1 or $1 = 0, real_text($1, $2),"
                         " try_real(fixed_text($1, $2)) = try_real(exponent_text($1, $2 - 1)),"
                         " trim_right(fixed_text($1, $2), '0'),"
                         " regex_replace(exponent_text($1, $2 - 1), '\\.?0*e', 'e'))",
                   real, lap_int (arena, digits));
}

static const LapExpr *
real_as_text (const LapScope *scope, const LapExpr *real)
{
  LapArena *arena = scope->arena;
  int digits = real->shape.single ? FLOAT_DIGITS : DOUBLE_DIGITS;
  double limit = pow (10, digits);

  if (real->shape.whole && real->shape.min > -limit && real->shape.max < limit)
    return lap_expr (arena, "as_text(as_int($1))", real);
  if (!scope->uses_amp || real->shape.single)
    return classic_text (arena, real, digits);

  lap_doubt (scope, LAP_DOUBT_AMP_DIGITS);
  return lap_expr (arena,
                   "if(try_real(real_text($1, 15)) = $1, real_text($1, 15),"
                   " try_real(real_text($1, 16)) = $1, real_text($1, 16), real_text($1, 17))",
                   real);
}

const LapExpr *
lap_as_text (const LapScope *scope, const LapExpr *value)
{
  LapArena *arena = scope->arena;

  switch (value->shape.kind)
    {
    case LAP_KIND_TEXT: return value;
    case LAP_KIND_BOOL:
      if (is_test (value))
        return lap_as_text (scope, lap_as_number (scope, value));
      return by_truth (arena, value, lap_text (arena, "True"), lap_text (arena, "False"));
    case LAP_KIND_INT: return lap_expr (arena, "as_text($1)", value);
    case LAP_KIND_DECIMAL:
      return lap_expr (arena, "decimal_text($1, $2)", value, lap_int (arena, value->shape.scale));
    case LAP_KIND_REAL:
      return lap_assume_narrow (arena, real_as_text (scope, value),
                                lap_type_text_size (lap_type (LAP_TYPE_DOUBLE)));
    case LAP_KIND_DATE:
      if (value->op == LAP_OP_ADD_DAYS || value->op == LAP_OP_ADD_MONTHS
          || value->op == LAP_OP_MONTH_START || value->op == LAP_OP_MONTH_END
          || (value->op == LAP_OP_AS_DATE && value->args.at[0]->op == LAP_OP_NOW))
        lap_doubt (scope, LAP_DOUBT_DATE_WITHOUT_TIME);
      return lap_expr (arena, "as_text($1)", value);
    case LAP_KIND_DATETIME:
      if (lap_text_of_moment (value) != NULL)
        return lap_expr (arena, "left(datetime_text($1), length($2))", value,
                         lap_text_of_moment (value));
      return lap_expr (arena, "datetime_text($1)", value);
    default:
      if (value->shape.kind != LAP_KIND_NULL)
        lap_doubt (scope, LAP_DOUBT_BINARY);
      return lap_null (arena, lap_shape (LAP_KIND_TEXT));
    }
}

static const LapExpr *
store_string (const LapScope *scope, const LapExpr *value, LapType type)
{
  LapArena *arena = scope->arena;
  const LapExpr *text = lap_as_text (scope, value);

  if (type.size < LAP_SIZE_UNLIMITED && text->shape.max_length > type.size)
    text = lap_expr (arena, "left($1, $2)", text, lap_int (arena, type.size));
  if (lap_type_is_wide (type) || !text->shape.wide)
    return text;

  lap_doubt (scope, LAP_DOUBT_NARROW_TEXT);
  return lap_assume_narrow (arena,
                            lap_expr (arena,
                                      "regex_replace(translate($1, '‘’“”–—', '''''\"\"--'),"
                                      " '[^\\x00-\\xFF]', '?')",
                                      text),
                            text->shape.max_length);
}

/* Numbers. */

static const LapExpr *
store_bool (const LapScope *scope, const LapExpr *value)
{
  if (value->shape.kind == LAP_KIND_BOOL)
    return value;
  if (lap_is_number (value))
    return lap_expr (scope->arena, "$1 != 0", value);
  return lap_expr (scope->arena, "regex_finds($1, '^[Tt1-9]')", lap_as_text (scope, value));
}

/* A whole number, or the text of one. */
static const LapExpr *
make_whole (const LapScope *scope, const LapExpr *value)
{
  LapArena *arena = scope->arena;

  if (lap_is_string (value))
    {
      if (scope->uses_amp)
        lap_doubt (scope, LAP_DOUBT_TEXT_TO_INTEGER);
      return lap_extract (arena, lap_as_text (scope, value), INTEGER_PATTERN, 1);
    }

  /* The classic engine keeps a FixedDecimal as text, and reads it as such. */
  if (value->shape.kind == LAP_KIND_DECIMAL)
    {
      if (value->shape.scale == 0)
        return value;
      lap_doubt (scope, LAP_DOUBT_DECIMAL_TO_INTEGER);
      if (!scope->uses_amp)
        return lap_expr (arena, "trunc(as_real($1))", value);
    }

  value = lap_as_number (scope, value);
  return value->shape.kind == LAP_KIND_REAL ? lap_expr (arena, "round($1)", value) : value;
}

static const LapExpr *
store_integer (const LapScope *scope, const LapExpr *value, LapType type)
{
  LapArena *arena = scope->arena;
  LapShape room = lap_shape_of_type (type);
  const LapExpr *whole = make_whole (scope, value);

  if (whole->shape.kind != LAP_KIND_INT)
    whole = lap_expr (arena, type.kind == LAP_TYPE_INT64 ? "try_int($1)" : "try_int32($1)", whole);
  if (type.kind == LAP_TYPE_INT64 || (whole->shape.min >= room.min && whole->shape.max <= room.max))
    return whole;
  if (type.kind == LAP_TYPE_INT32)
    return lap_expr (arena, "try_int32($1)", whole);

  room.min = CLAMP (whole->shape.min, room.min, room.max);
  room.max = CLAMP (whole->shape.max, room.min, room.max);
  whole = lap_expr (arena, "if(between($1, $2, $3), $1)", whole,
                    lap_int (arena, (gint64) lap_shape_of_type (type).min),
                    lap_int (arena, (gint64) lap_shape_of_type (type).max));
  return whole->op == LAP_OP_LITERAL ? whole : lap_expr_assume (arena, whole, room);
}

static const LapExpr *
store_real (const LapScope *scope, const LapExpr *value, LapType type)
{
  LapArena *arena = scope->arena;
  LapShape shape;

  if (lap_is_string (value))
    value = lap_expr (arena, "try_real($1)",
                      lap_extract (arena, lap_as_text (scope, value), REAL_PATTERN, 0));
  else if (value->shape.kind != LAP_KIND_REAL)
    value = lap_expr (arena, "as_real($1)", lap_as_number (scope, value));

  shape = value->shape;
  if (shape.single == (type.kind == LAP_TYPE_FLOAT))
    return value;
  if (!shape.single)
    return lap_expr (arena, "single($1)", value);
  shape.single = FALSE;
  return lap_expr_assume (arena, value, shape);
}

static const LapExpr *
store_decimal (const LapScope *scope, const LapExpr *value, LapType type)
{
  LapArena *arena = scope->arena;
  guint precision, scale;
  double floor;

  lap_type_decimal (type, &precision, &scale);
  if (value->shape.kind == LAP_KIND_DECIMAL && value->shape.precision == precision
      && value->shape.scale == scale)
    return value;
  if (precision + (scale > 0) < type.size)
    lap_doubt (scope, LAP_DOUBT_WIDE_DECIMAL);

  if (lap_is_string (value))
    value = lap_extract (arena, lap_as_text (scope, value), DECIMAL_PATTERN, 0);
  else if (value->shape.kind == LAP_KIND_BOOL)
    value = lap_as_number (scope, value);

  floor = -pow (10, (double) precision - scale - 1);
  if (precision - scale > MAX_SIGNED_DIGITS || precision == scale
      || (lap_is_number (value) && value->shape.min > floor))
    return lap_expr_decimal (arena, value, precision, scale);
  return lap_expr (arena, "if($1 > $2, $1)", lap_expr_decimal (arena, value, precision, scale),
                   lap_int (arena, (gint64) floor));
}

/* Dates and times. */

const LapExpr *
lap_moment_of_text (LapArena *arena, const LapExpr *text)
{
  return lap_expr (arena, "try_datetime($1)", lap_extract (arena, text, MOMENT_PATTERN, 1));
}

const LapExpr *
lap_text_of_moment (const LapExpr *value)
{
  while (value->op == LAP_OP_ADD_DAYS || value->op == LAP_OP_ADD_MONTHS)
    value = value->args.at[0];
  value = value->op == LAP_OP_TRY_DATETIME ? value->args.at[0] : NULL;
  return value && value->op == LAP_OP_REGEX_GROUP && lap_is_text (value->args.at[1], MOMENT_PATTERN)
             ? value
             : NULL;
}

static const LapExpr *
store_date (const LapScope *scope, const LapExpr *value)
{
  if (value->shape.kind == LAP_KIND_DATE)
    return value;
  if (value->op == LAP_OP_ADD_SECONDS && value->args.at[0]->op == LAP_OP_AS_DATETIME
      && value->args.at[1]->op == LAP_OP_LITERAL && value->args.at[1]->integer >= 0
      && value->args.at[1]->integer < DAY_SECONDS)
    value = value->args.at[0];
  if (value->shape.kind == LAP_KIND_DATETIME)
    return lap_expr (scope->arena, "as_date($1)", value);
  return lap_expr (scope->arena, "try_date($1)",
                   lap_extract (scope->arena, value, "^" DATE_PATTERN, 0));
}

static const LapExpr *
store_datetime (const LapScope *scope, const LapExpr *value)
{
  if (value->shape.kind == LAP_KIND_DATETIME)
    return value;
  if (value->shape.kind == LAP_KIND_DATE)
    return lap_expr (scope->arena, "as_datetime($1)", value);
  return lap_expr (
      scope->arena, "try_datetime($1)",
      lap_extract (scope->arena, value, "^" DATE_PATTERN "(?: " TIME_PATTERN "|\\z)", 0));
}

static gboolean
is_sound_time (const LapExpr *text)
{
  if (text->op == LAP_OP_FORMAT_DATE)
    return g_strcmp0 (lap_expr_get_text (text->args.at[1]), "%H:%M:%S") == 0;
  return text->op == LAP_OP_COLUMN && text->column->type.kind == LAP_TYPE_TIME;
}

static const LapExpr *
store_time (const LapScope *scope, const LapExpr *value)
{
  LapArena *arena = scope->arena;

  if (value->shape.kind == LAP_KIND_DATETIME)
    value = lap_expr (arena, "format_date($1, '%H:%M:%S')", value);
  else if (!is_sound_time (value))
    value = lap_expr (arena, "nullif($1, '')",
                      lap_extract (arena, lap_as_text (scope, value),
                                   "^(?:\\d{4}-\\d\\d-\\d\\d )?(" TIME_PATTERN ")", 1));
  return lap_assume_narrow (arena, value, TIME_LENGTH);
}

const LapExpr *
lap_store (const LapScope *scope, const LapExpr *value, LapType type)
{
  gboolean is_blob = value->shape.kind == LAP_KIND_BLOB;

  if (!lap_expr_is_null (value) && is_blob != lap_type_is_binary (type))
    lap_doubt (scope, LAP_DOUBT_BINARY);
  if (lap_expr_is_null (value) || is_blob != lap_type_is_binary (type)
      || (lap_type_is_temporal (type) && !lap_is_string (value)))
    return lap_null (scope->arena, lap_shape_of_type (type));

  if (lap_type_is_string (type))
    return store_string (scope, value, type);
  if (lap_type_is_integer (type))
    return store_integer (scope, value, type);

  switch (type.kind)
    {
    case LAP_TYPE_BOOL: return store_bool (scope, value);
    case LAP_TYPE_FIXED_DECIMAL: return store_decimal (scope, value, type);
    case LAP_TYPE_FLOAT:
    case LAP_TYPE_DOUBLE: return store_real (scope, value, type);
    case LAP_TYPE_DATE: return store_date (scope, value);
    case LAP_TYPE_DATETIME: return store_datetime (scope, value);
    case LAP_TYPE_TIME: return store_time (scope, value);
    default: return value;
    }
}
