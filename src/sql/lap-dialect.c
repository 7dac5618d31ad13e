/* Looks an operation up in a dialect's tables, and answers from them what finishing asks. */
#include "sql/lap-dialect.h"

#include <glib/gi18n.h>
#include <math.h>

const LapTarget *const lap_target_databricks = &lap_dialect_databricks.target;
const LapTarget *const lap_target_bigquery = &lap_dialect_bigquery.target;
const LapTarget *const lap_target_duckdb = &lap_dialect_duckdb.target;

const LapTarget *const lap_targets[] = {
  &lap_dialect_databricks.target,
  &lap_dialect_bigquery.target,
  &lap_dialect_duckdb.target,
  NULL,
};

const LapTarget *
lap_target_lookup (const char *name)
{
  for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
    if (g_strcmp0 ((*target)->name, name) == 0)
      return *target;
  return NULL;
}

const LapSpelling *
lap_dialect_spelling (const LapDialect *dialect, const LapExpr *expr)
{
  static const LapSpelling none = { NULL };
  const LapSpelling *spelling = dialect->spellings[expr->op] ?: lap_standard_spellings[expr->op];

  if (spelling == NULL)
    return &none;

  while (spelling->when != NULL && !spelling->when (expr))
    spelling++;
  return spelling;
}

gboolean
lap_op_is_regex (LapOp op)
{
  return op == LAP_OP_REGEX_FINDS || op == LAP_OP_REGEX_REPLACE || op == LAP_OP_REGEX_GROUP
         || op == LAP_OP_REGEX_ALL;
}

LapRegex
lap_regex_of_call (LapArena *arena, const LapExpr *call, LapRegexFlavour flavour, guint max_group)
{
  LapRegexRequest request = {
    .flavour = flavour,
    .pattern = lap_expr_get_text (call->args.at[1]),
    .group = LAP_REGEX_ANY_GROUP,
    .max_group = max_group,
  };
  double group;

  if (call->op == LAP_OP_REGEX_FINDS)
    request.use = LAP_REGEX_FIND;
  else if (call->op == LAP_OP_REGEX_REPLACE)
    {
      request.use = LAP_REGEX_REPLACE;
      request.replacement = lap_expr_get_text (call->args.at[2]);
    }
  else
    {
      request.use = call->op == LAP_OP_REGEX_GROUP ? LAP_REGEX_FIRST : LAP_REGEX_ALL;
      if (lap_expr_get_number (call->args.at[2], &group))
        request.group = (guint) CLAMP (group, 0, G_MAXINT);
    }
  return lap_regex_rewrite (arena, &request);
}

const char *
lap_op_id (LapOp op)
{
  static const char *const ids[] = {
#define LAP_OP(ID, name, shape, nulls, role) #ID,
#include "gems/lap-ops.def"
#undef LAP_OP
  };

  return ids[op];
}

static const char *
refuse_op (const LapTarget *target, LapArena *arena, LapOp op)
{
  return lap_printf (arena, _ ("%s has no SQL for the operation %s as it is used here"),
                     target->title, lap_op_id (op));
}

static const char *
refuse_verbatim (LapArena *arena, const LapExpr *expr)
{
  lap_each (part, expr->args)
    if (lap_expr_get_text (part) != NULL && lap_sql_has_jinja (part->text))
      return _ ("The SQL holds “{{”, “{%”, “{#” or “#}”, which dbt would run as a template");
  return NULL;
}

const char *
lap_dialect_refusal (const LapTarget *target, LapArena *arena, const LapExpr *expr)
{
  const LapDialect *dialect = lap_dialect (target);
  const char *over;

  switch (expr->op)
    {
    case LAP_OP_LITERAL:
    case LAP_OP_COLUMN:
    case LAP_OP_PARAMETER:
    case LAP_OP_PREVIOUS:
    case LAP_OP_REPLACE_ALL:
    case LAP_OP_ASCENDING:
    case LAP_OP_DESCENDING: return NULL;

    case LAP_OP_VERBATIM: return refuse_verbatim (arena, expr);

    case LAP_OP_OVER:
      over = lap_dialect_spelling (dialect, expr->args.at[0])->over;
      return over != NULL && *over == '\0' ? refuse_op (target, arena, expr->args.at[0]->op) : NULL;

    default: break;
    }

  if (lap_dialect_spelling (dialect, expr)->text == NULL)
    return refuse_op (target, arena, expr->op);
  if (expr->op == LAP_OP_SCRIPT)
    return lap_script_refusal (arena, expr->script);
  if (lap_op_is_regex (expr->op))
    return lap_regex_of_call (arena, expr, dialect->regex, dialect->max_regex_group).refusal;
  return NULL;
}

guint
lap_dialect_mentions (const LapTarget *target, const LapExpr *expr, guint arg)
{
  const char *text = lap_dialect_spelling (lap_dialect (target), expr)->text;
  guint mentions = 0;

  while (text != NULL && (text = strpbrk (text, "$@")) != NULL)
    {
      text += g_ascii_islower (text[1]) ? 2 : 1;
      mentions += (guint) (*text - '1') == arg && g_ascii_isdigit (*text);
      mentions += *text == '*' || (*text == '+' && arg > 0) || (*text == 'P' && arg == 1);
      text++;
    }
  return MAX (mentions, 1);
}

gboolean
lap_dialect_is_subquery (const LapTarget *target, const LapExpr *expr)
{
  return lap_dialect_spelling (lap_dialect (target), expr)->subquery;
}

gboolean
lap_when_no_args (const LapExpr *expr)
{
  return expr->args.len == 0;
}

gboolean
lap_when_first_is_date (const LapExpr *expr)
{
  return expr->args.at[0]->shape.kind == LAP_KIND_DATE;
}

gboolean
lap_when_first_is_nullable (const LapExpr *expr)
{
  return expr->args.at[0]->shape.nullable;
}

gboolean
lap_when_second_is_literal (const LapExpr *expr)
{
  return expr->args.at[1]->op == LAP_OP_LITERAL && !lap_expr_is_null (expr->args.at[1]);
}

gboolean
lap_when_third_is_literal (const LapExpr *expr)
{
  return expr->args.at[2]->op == LAP_OP_LITERAL && !lap_expr_is_null (expr->args.at[2]);
}

/* Squares and cubes, as of any product, are not tested for overflow. */
gboolean
lap_when_power_is_finite (const LapExpr *expr)
{
  double exponent;

  return lap_expr_get_number (expr->args.at[1], &exponent) && exponent >= 0 && exponent <= 4
         && (exponent == floor (exponent) || expr->args.at[0]->shape.min >= 0);
}
