/* Functions that choose among values, and tests. */
#include "translate/functions/lap-function.h"

static const LapExpr *
build_iif (LapCall *call)
{
  return lap_choose (call->scope, call->args);
}

/* Switch (value, default, case, result, …) */
static const LapExpr *
build_switch (LapCall *call)
{
  LapExprs branches = { 0 };

  for (guint i = 2; i < call->args.len; i += 2)
    {
      const LapExpr *test =
          lap_compare (call->scope, LAP_OP_EQ, call->args.at[0], call->args.at[i], call->error);

      if (test == NULL)
        return NULL;
      lap_push (call->arena, &branches, test);
      lap_push (call->arena, &branches, call->args.at[i + 1]);
    }
  if (call->args.at[0]->shape.kind == LAP_KIND_TEXT)
    lap_doubt (call->scope, LAP_DOUBT_CHOICE_CASE);
  lap_push (call->arena, &branches, call->args.at[1]);
  return lap_choose (call->scope, branches);
}

static const LapExpr *
build_coalesce (LapCall *call)
{
  lap_unify (call->scope, call->args);
  return lap_expr_call (call->arena, LAP_OP_COALESCE, call->args);
}

static const LapExpr *
build_get_val (LapCall *call)
{
  LapExprs branches = { 0 };

  for (guint i = 1; i < call->args.len; i++)
    {
      lap_push (call->arena, &branches,
                lap_expr (call->arena, "$1 = $2", call->args.at[0], lap_int (call->arena, i - 1)));
      lap_push (call->arena, &branches, call->args.at[i]);
    }
  lap_push (call->arena, &branches, lap_expr (call->arena, "null"));
  return lap_choose (call->scope, branches);
}

static const LapExpr *
build_is_empty (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  return lap_expr (call->arena,
                   value->shape.kind == LAP_KIND_TEXT ? "coalesce($1, '') = ''" : "is_null($1)",
                   value);
}

static const LapExpr *
build_is_number (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  return lap_bool (call->arena, lap_is_number (value) || value->shape.kind == LAP_KIND_BOOL);
}

static const LapExpr *
build_is_string (LapCall *call)
{
  return lap_bool (call->arena, lap_is_string (call->args.at[0]));
}

static const LapExpr *
build_is_spatial (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  return lap_bool (call->arena,
                   value->op == LAP_OP_COLUMN && value->column->type.kind == LAP_TYPE_SPATIAL);
}

static const LapExpr *
build_is_integer (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  if (value->shape.kind == LAP_KIND_TEXT)
    return lap_expr (call->arena, "coalesce(regex_finds($1, '^\\s*[+-]?\\d+\\s*\\z'), false)",
                     value);
  if (!lap_is_number (value))
    return lap_bool (call->arena, FALSE);
  return lap_expr (call->arena,
                   value->shape.whole ? "not_null($1)" : "coalesce($1 = trunc($1), false)",
                   lap_as_number (call->scope, value));
}

static const LapExpr *
build_compare_dictionary (LapCall *call)
{
  for (guint i = 0; i < call->args.len; i++)
    call->args.at[i] = lap_dictionary_key (call->scope, call->args.at[i]);
  return lap_call_fill (call);
}

static const LapExpr *
build_between (LapCall *call)
{
  const LapExpr **args = call->args.at;
  const LapExpr *low = lap_compare (call->scope, LAP_OP_GE, args[0], args[1], call->error);
  const LapExpr *high = low ? lap_compare (call->scope, LAP_OP_LE, args[0], args[2], call->error)
                            : NULL;

  return high ? lap_expr (call->arena, "$1 and $2", low, high) : NULL;
}

static const LapExpr *
extreme (LapCall *call, LapOp op)
{
  const LapExpr *best;

  lap_unify (call->scope, call->args);
  best = call->args.at[0];
  for (guint i = 1; i < call->args.len; i++)
    {
      const LapExpr *next = call->args.at[i];

      if (lap_expr_is_null (best) || lap_expr_is_null (next))
        best = lap_expr_is_null (best) ? next : best;
      else if (next->shape.kind != LAP_KIND_TEXT)
        best = lap_expr_call (call->arena, op, LAP_EXPRS (best, next));
      else
        {
          lap_doubt (call->scope, LAP_DOUBT_CHOICE_CASE);
          best = lap_expr (call->arena,
                           op == LAP_OP_LEAST ? "if(is_null($1) or lower($2) < lower($1), $2, $1)"
                                              : "if(is_null($1) or lower($2) > lower($1), $2, $1)",
                           best, next);
        }
    }
  return best;
}

static const LapExpr *
build_min (LapCall *call)
{
  return extreme (call, LAP_OP_LEAST);
}

static const LapExpr *
build_max (LapCall *call)
{
  return extreme (call, LAP_OP_GREATEST);
}

/* The index of the first of @values for which @test, a template of it and @other, holds. */
static const LapExpr *
index_where (LapArena *arena, LapExprs values, const char *test, const LapExpr *other)
{
  LapExprs branches = { 0 };

  for (guint i = 0; i < values.len; i++)
    {
      lap_push (arena, &branches, lap_expr (arena, test, values.at[i], other));
      lap_push (arena, &branches, lap_int (arena, i));
    }
  return lap_expr_call (arena, LAP_OP_CASE, branches);
}

static const LapExpr *
build_min_index (LapCall *call)
{
  return index_where (call->arena, call->args, "$1 = $2", build_min (call));
}

static const LapExpr *
build_max_index (LapCall *call)
{
  return index_where (call->arena, call->args, "$1 = $2", build_max (call));
}

static const LapExpr *
build_top_index (LapCall *call)
{
  LapExprs values = { call->args.at + 1, call->args.len - 1 };
  const LapExpr *sorted = lap_expr (call->arena, "sort(filter($1, x -> not_null(x)))",
                                    lap_expr_call (call->arena, LAP_OP_LIST, values));

  return index_where (
      call->arena, values, "$1 = $2",
      lap_expr (call->arena, "at($1, if(size($1) > $2, size($1) - $2))", sorted, call->args.at[0]));
}

/* clang-format off */
const LapFunction lap_choice_functions[] = {
  { "IIF", { TRUTH, ANY, ANY }, .build = build_iif },
  { "Switch", { ANY, ANY, ANY, MANY_PAIRS (ANY) }, .build = build_switch },
  { "Coalesce", { MANY (ANY) }, .build = build_coalesce },
  { "GetVal", { COUNT, MANY (ANY) }, .build = build_get_val },
  { "Null", .template = "null" },
  { "IsNull", { ANY }, "is_null($1)" },
  { "IsEmpty", { ANY }, .build = build_is_empty },
  { "IsNumber", { ANY }, .build = build_is_number },
  { "IsString", { ANY }, .build = build_is_string },
  { "IsSpatialObj", { ANY }, .build = build_is_spatial },
  { "IsInteger", { ANY }, .build = build_is_integer },
  { "IsLowerCase", { TEXT }, "coalesce($1 = lower($1) and $1 != upper($1), false)",
    .doubt = LAP_DOUBT_NO_LETTERS },
  { "IsUpperCase", { TEXT }, "coalesce($1 = upper($1) and $1 != lower($1), false)",
    .doubt = LAP_DOUBT_NO_LETTERS },
  { "EqualStrings", { TEXT, TEXT }, "same($1, $2)" },
  { "CompareDictionary", { TEXT, TEXT }, "if($1 < $2, -1, $1 > $2, 1, $1 = $2, 0)",
    build_compare_dictionary },
  { "CompareDigits", { NUMBER, NUMBER, COUNT },
    "coalesce(real_text($1, least(greatest($3, 1), 17))"
    " = real_text($2, least(greatest($3, 1), 17)), false)" },
  { "CompareEpsilon", { REAL, NUMBER, NUMBER }, "coalesce(abs($1 - $2) <= $3, false)" },
  { "Min", { MANY (ANY) }, .build = build_min },
  { "Max", { MANY (ANY) }, .build = build_max },
  { "MinIDX", { MANY (ANY) }, .build = build_min_index },
  { "MaxIDX", { MANY (ANY) }, .build = build_max_index },
  { "TOPNIDX", { COUNT, MANY (REAL) }, .build = build_top_index, .doubt = LAP_DOUBT_TOP_INDEX },
  { "Between", { ANY, ANY, ANY }, .build = build_between },
  { "Bound", { NUMBER, NUMBER, NUMBER }, "if($1 < $2, $2, $1 > $3, $3, $1)" },
  { "Message", { ANY, ANY, OPTIONAL (ANY, "null") }, "$3", .doubt = LAP_DOUBT_MESSAGE },
  { NULL },
};
/* clang-format on */
