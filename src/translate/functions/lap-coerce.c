/* Alteryx's formulas know numbers and strings, and never take one for the other. SQL also tells
 * truth values from numbers and dates from strings. This file bridges the two. */
#include "translate/functions/lap-function.h"

#define DATE_LENGTH 10

static gboolean
is_time (const LapExpr *value)
{
  return value->shape.kind == LAP_KIND_TEXT && value->shape.max_length < DATE_LENGTH;
}

static const LapExpr *
as_moment (const LapScope *scope, const LapExpr *value, gboolean takes_time)
{
  const char *text = lap_expr_get_text (value);
  const LapExpr *date = NULL;

  if (lap_is_date (value))
    return value;
  if (text != NULL && (date = lap_date (scope->arena, text)) != NULL)
    return date;

  if (value->shape.kind == LAP_KIND_TEXT && value->shape.max_length == DATE_LENGTH && !takes_time)
    return lap_store (scope, value, lap_type (LAP_TYPE_DATE));
  if (takes_time && is_time (value))
    value = lap_expr (scope->arena, "'" LAP_FIRST_DAY " ' || $1", value);
  else if (takes_time && text == NULL)
    value = lap_expr (scope->arena, "regex_replace($1, '^\\d\\d:', '" LAP_FIRST_DAY " $0')", value);
  return lap_moment_of_text (scope->arena, lap_as_text (scope, value));
}

static const LapExpr *
fallback_of (const LapExpr *expr, gpointer data)
{
  return expr->op == LAP_OP_PARAMETER ? expr->args.at[0] : NULL;
}

const LapExpr *
lap_frozen (const LapScope *scope, const LapExpr *value)
{
  const LapExpr *frozen = lap_expr_rewrite (scope->arena, value, fallback_of, NULL);

  if (frozen == value || frozen->op != LAP_OP_LITERAL)
    return value;
  lap_doubt (scope, LAP_DOUBT_FROZEN);
  return frozen;
}

static const LapExpr *
coerce_string (const LapScope *scope, const LapExpr *value, LapParamKind kind, GError **error)
{
  if (!lap_is_string (value) && value->shape.kind != LAP_KIND_NULL)
    return lap_fail_null (error, LAP_ERROR_FORMULA,
                          _ ("This is a number, but text is needed here. ToString converts it"));

  if (kind == LAP_PARAM_DATE || kind == LAP_PARAM_MOMENT)
    return as_moment (scope, value, kind == LAP_PARAM_MOMENT);

  value = lap_as_text (scope, value);
  if (kind == LAP_PARAM_LITERAL)
    value = lap_frozen (scope, value);
  if (kind == LAP_PARAM_LITERAL && lap_expr_get_text (value) == NULL)
    return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                          _ ("This is converted only as fixed text, not as a computed value"));
  return kind == LAP_PARAM_STRING ? lap_expr (scope->arena, "coalesce($1, '')", value) : value;
}

static const LapExpr *
coerce_number (const LapScope *scope, const LapExpr *value, LapParamKind kind, GError **error)
{
  if (kind == LAP_PARAM_TRUTH && value->shape.kind == LAP_KIND_TEXT)
    {
      lap_doubt (scope, LAP_DOUBT_TEXT_AS_CONDITION);
      value = lap_store (scope, value, lap_type (LAP_TYPE_DOUBLE));
    }
  if (lap_is_string (value))
    return lap_fail_null (error, LAP_ERROR_FORMULA,
                          _ ("This is text, but a number is needed here. ToNumber converts it"));

  if (kind == LAP_PARAM_TRUTH && value->shape.kind == LAP_KIND_BOOL)
    {
      if (value->shape.nullable)
        lap_doubt (scope, LAP_DOUBT_NULL_TRUTH);
      return lap_expr (scope->arena, "coalesce($1, false)", value);
    }

  value = lap_as_number (scope, value);
  if (kind == LAP_PARAM_TRUTH)
    return lap_expr (scope->arena, "coalesce($1 != 0, false)", value);
  if (kind == LAP_PARAM_NUMBER)
    return value;
  if (kind == LAP_PARAM_REAL)
    return lap_expr (scope->arena, "as_real($1)", value);

  if (value->shape.kind == LAP_KIND_REAL)
    value = lap_expr (scope->arena, "trunc($1)", value);
  return lap_store (scope, value,
                    lap_type (kind == LAP_PARAM_COUNT ? LAP_TYPE_INT32 : LAP_TYPE_INT64));
}

const LapExpr *
lap_coerce (const LapScope *scope, const LapExpr *value, LapParamKind kind, GError **error)
{
  if (kind == LAP_PARAM_ANY)
    return value;
  if (value->shape.kind >= LAP_KIND_BLOB)
    return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                          _ ("Computing with a blob or a spatial object is not converted"));
  return kind >= LAP_PARAM_TEXT ? coerce_string (scope, value, kind, error)
                                : coerce_number (scope, value, kind, error);
}

/* @value as a date if it is a date's text. */
static const LapExpr *
revealed (LapArena *arena, const LapExpr *value)
{
  const char *text = value->shape.kind == LAP_KIND_TEXT ? lap_expr_get_text (value) : NULL;
  const LapExpr *date = text ? lap_date (arena, text) : NULL;

  return date ? date : value;
}

#define KIND(name) (1u << LAP_KIND_##name)

void
lap_unify (const LapScope *scope, LapExprs values)
{
  const guint numbers = KIND (BOOL) | KIND (INT) | KIND (DECIMAL) | KIND (REAL);
  const guint dates = KIND (DATE) | KIND (DATETIME);
  guint kinds = 0;
  guint meant = 0;

  lap_each (value, values)
    if (!lap_expr_is_null (value))
      kinds |= 1u << value->shape.kind;
  lap_each (value, values)
    if (!lap_expr_is_null (value) && (kinds & dates))
      meant |= 1u << revealed (scope->arena, value)->shape.kind;

  if ((kinds & numbers) && (kinds & (dates | KIND (TEXT))))
    lap_doubt (scope, LAP_DOUBT_MIXED_RESULTS);

  for (guint i = 0; i < values.len; i++)
    {
      const LapExpr **value = &values.at[i];

      if (lap_expr_is_null (*value) && kinds != 0)
        *value = lap_null (scope->arena, lap_shape (LAP_KIND_NULL));
      else if ((kinds & (kinds - 1)) == 0)
        continue;
      else if ((kinds & ~numbers) == 0)
        *value = lap_as_number (scope, *value);
      else if (meant == KIND (DATE) || meant == KIND (DATETIME))
        *value = revealed (scope->arena, *value);
      else
        *value = lap_as_text (scope, *value);
    }
}
