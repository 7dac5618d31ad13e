/* A formula is taken apart into what it means for each row: the result starts afresh with some
 * value, or it is the previous one plus some step. Counters, running sums, fill-downs and all their
 * restarting forms are that, however they are spelt. */
#include "translate/tools/preparation/lap-closed-form.h"

/* None of the three reads the previous result. */
typedef struct
{
  const LapExpr *restarts; /* never null */
  const LapExpr *fresh;    /* for the rows that restart; NULL if none does */
  const LapExpr *step;     /* for the others; NULL if there are none */
} Meaning;

static gboolean
reads_previous (const LapExpr *expr)
{
  return (expr->contents & LAP_HAS_PREVIOUS) != 0;
}

static const LapExpr *
without_widening (const LapExpr *expr)
{
  while (expr->op == LAP_OP_AS_REAL
         || (expr->op == LAP_OP_AS_INT && expr->args.at[0]->shape.kind == LAP_KIND_INT))
    expr = expr->args.at[0];
  return expr;
}

static gboolean
is_previous (const LapExpr *expr)
{
  expr = without_widening (expr);
  return expr->op == LAP_OP_PREVIOUS && expr->rows_back == 1;
}

static gboolean
is_zero (const LapExpr *expr)
{
  double number = 0;

  return lap_expr_get_number (expr, &number) && number == 0;
}

static gboolean take_apart (LapArena *arena, const LapExpr *expr, Meaning *meaning);

static const LapExpr *
choose (LapArena *arena, const LapExpr *test, const LapExpr *then, const LapExpr *otherwise)
{
  if (then == NULL || otherwise == NULL)
    return then ? then : otherwise;
  return lap_expr (arena, "if($1, $2, $3)", test, then, otherwise);
}

/* Puts the branch @then, taken if @test, in front of @meaning. */
static gboolean
add_branch (LapArena *arena, const LapExpr *test, const LapExpr *then, Meaning *meaning)
{
  Meaning branch;

  if (reads_previous (test) || !take_apart (arena, then, &branch))
    return FALSE;
  *meaning = (Meaning){ choose (arena, test, branch.restarts, meaning->restarts),
                        choose (arena, test, branch.fresh, meaning->fresh),
                        choose (arena, test, branch.step, meaning->step) };
  return TRUE;
}

static gboolean
take_apart_choice (LapArena *arena, const LapExpr *choice, Meaning *meaning)
{
  LapExprs args = choice->args;
  gboolean fits = take_apart (
      arena, args.len % 2 ? args.at[args.len - 1] : lap_null (arena, choice->shape), meaning);

  for (guint i = args.len / 2 * 2; fits && i > 0; i -= 2)
    fits = add_branch (arena, args.at[i - 2], args.at[i - 1], meaning);
  return fits;
}

static gboolean
take_apart_fallback (LapArena *arena, LapExprs args, Meaning *meaning)
{
  const LapExpr *given =
      lap_expr_call (arena, LAP_OP_COALESCE, (LapExprs){ args.at, args.len - 1 });

  return take_apart (arena, args.at[args.len - 1], meaning)
         && add_branch (arena, lap_expr (arena, "not_null($1)", given), given, meaning);
}

static gboolean
take_apart_sum (LapArena *arena, const char *sum, const LapExpr *running, const LapExpr *term,
                Meaning *meaning)
{
  if (reads_previous (term) || !take_apart (arena, running, meaning))
    return FALSE;
  term = term->op == LAP_OP_AS_INT ? without_widening (term) : term;
  meaning->fresh = meaning->fresh ? lap_expr (arena, sum, meaning->fresh, term) : NULL;
  meaning->step = meaning->step ? lap_expr (arena, sum, meaning->step, term) : NULL;
  return TRUE;
}

static gboolean
take_apart (LapArena *arena, const LapExpr *expr, Meaning *meaning)
{
  if (!reads_previous (expr) || is_previous (expr))
    {
      gboolean restarts = !reads_previous (expr);

      *meaning = (Meaning){ lap_bool (arena, restarts), restarts ? expr : NULL,
                            restarts ? NULL : lap_int (arena, 0) };
      return TRUE;
    }

  expr = without_widening (expr);

  LapExprs args = expr->args;

  switch (expr->op)
    {
    case LAP_OP_CASE: return take_apart_choice (arena, expr, meaning);
    case LAP_OP_COALESCE: return take_apart_fallback (arena, args, meaning);
    case LAP_OP_SUBTRACT:
    case LAP_OP_TRY_SUBTRACT:
      return take_apart_sum (arena, "$1 - $2", args.at[0], args.at[1], meaning);
    case LAP_OP_ADD:
    case LAP_OP_TRY_ADD:
      return take_apart_sum (arena, "$1 + $2", args.at[!reads_previous (args.at[0])],
                             args.at[reads_previous (args.at[0])], meaning);
    default: return FALSE;
    }
}

typedef struct
{
  const LapExpr *old, *new;
} Swap;

static const LapExpr *
swap_part (const LapExpr *part, gpointer data)
{
  const Swap *swap = data;

  return lap_expr_equal (part, swap->old) ? swap->new : NULL;
}

static const LapExpr *
swapped (LapArena *arena, const LapExpr *expr, const LapExpr *old, const LapExpr *new)
{
  return lap_expr_rewrite (arena, expr, swap_part, &(Swap){ old, new });
}

/* Whether a result never starts afresh with null. */
static gboolean
restarts_with_values (LapArena *arena, Meaning meaning)
{
  const LapExpr *null = lap_null (arena, meaning.fresh->shape);

  return !meaning.fresh->shape.nullable
         || lap_expr_is_bool (swapped (arena, meaning.restarts, meaning.fresh, null), FALSE);
}

/* The value from the latest row that had one. */
static const LapExpr *
carry (const LapRecurrence *r, Meaning meaning)
{
  if (meaning.fresh == NULL)
    return r->start;

  LapArena *arena = r->scope->arena;
  const LapExpr *stored = lap_store (r->scope, meaning.fresh, r->type);
  gboolean keeps_values = lap_type_is_string (r->type) || stored == meaning.fresh
                          || stored->op == LAP_OP_AS_REAL;

  if (keeps_values && restarts_with_values (arena, meaning))
    {
      if (!lap_expr_equal (meaning.restarts, lap_expr (arena, "not_null($1)", meaning.fresh)))
        stored = lap_expr (arena, "if($1, $2)", meaning.restarts, stored);
      return lap_expr_over (arena, &r->window, "coalesce(last_present($1), $2)", stored, r->start);
    }

  /* A null that is carried on must not be skipped, so it travels in a struct. */
  const LapExpr *latest =
      lap_expr_over (arena, &r->window, "last_present(if($1, {v: $2}))", meaning.restarts, stored);

  return lap_expr (arena, lap_expr_is_null (r->start) ? "$1.v" : "if(not_null($1), $1.v, $2)",
                   latest, r->start);
}

/* Counting the changes of the column that the rows are sorted by is ranking them. */
static const LapExpr *
rank_of_changes (const LapRecurrence *r, const LapExpr *step)
{
  static const char *const spellings[] = {
    "if(same($1, $2), 0, 1)",
    "if(same($2, $1), 0, 1)",
    "if(different($1, $2), 1, 0)",
    "if(different($2, $1), 1, 0)",
  };
  LapArena *arena = r->scope->arena;
  const LapExpr *key = r->window.order.at[0]->args.at[0];
  const LapExpr *before = key->shape.kind == LAP_KIND_INT    ? lap_int (arena, 0)
                          : key->shape.kind == LAP_KIND_REAL ? lap_real (arena, 0)
                                                             : lap_null (arena, key->shape);
  const LapExpr *lag = lap_expr_over (
      arena, &r->window, lap_expr_is_null (before) ? "lag($1, 1)" : "lag($1, 1, $2)", key, before);
  LapWindow by_key = r->window;

  by_key.order.len = 1;
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (lap_expr_equal (step, lap_expr (arena, spellings[i], key, lag)))
      return lap_expr_over (arena, &by_key, "dense_rank() - if(same(first_value($1), $2), 1, 0)",
                            key, before);
  return NULL;
}

static const LapExpr *
running_sum (LapArena *arena, const LapWindow *window, const LapExpr *term)
{
  if (term->op == LAP_OP_LITERAL)
    return lap_expr_over (arena, window, "row_number() * $1", term);

  /* One null makes every later result null, where SUM would skip it. */
  return lap_expr_over (arena, window,
                        term->shape.nullable ? "if(count($1) = count_rows(), sum($1))" : "sum($1)",
                        term);
}

static const LapExpr *
add_up (const LapRecurrence *r, Meaning meaning)
{
  LapArena *arena = r->scope->arena;
  gboolean is_integer = lap_type_is_integer (r->type);

  /* Rounding at each step is not rounding at the end. */
  if (is_integer ? !meaning.step->shape.whole : r->type.kind != LAP_TYPE_DOUBLE)
    return NULL;

  const LapExpr *step =
      lap_store (r->scope, meaning.step, lap_type (is_integer ? LAP_TYPE_INT64 : LAP_TYPE_DOUBLE));
  const LapExpr *fresh = meaning.fresh ? lap_store (r->scope, meaning.fresh, r->type) : NULL;
  const LapExpr *is_first = lap_expr_over (arena, &r->window, "row_number() = 1");
  gboolean has_start = !lap_expr_is_null (r->start) || lap_expr_equal (meaning.restarts, is_first);
  const LapExpr *runs = lap_int (arena, 0);
  LapWindow run = r->window;
  const LapExpr *term = choose (arena, meaning.restarts, fresh, step);

  if (fresh != NULL && !lap_expr_equal (meaning.restarts, is_first))
    {
      runs = lap_expr_nickname (
          arena, "_run", lap_expr_over (arena, &r->window, "sum(if($1, 1, 0))", meaning.restarts));
      run.partition = lap_copy (arena, run.partition);
      lap_push (arena, &run.partition, runs);
    }

  const LapExpr *sum = fresh == NULL ? rank_of_changes (r, term) : NULL;

  if (sum == NULL)
    sum = running_sum (arena, &run, term);

  const LapExpr *stored = lap_store (r->scope, sum, r->type);

  /* A sum that once overflowed stays null, even if later terms bring it back. */
  if (is_integer && stored != sum && step->shape.min < 0 && step->shape.max > 0)
    stored = lap_expr_over (arena, &run, "if(count($1) = count_rows(), $1)", stored);
  return has_start ? stored : lap_expr (arena, "if($1 > 0, $2)", runs, stored);
}

static const LapExpr *
running_extreme (const LapRecurrence *r)
{
  LapArena *arena = r->scope->arena;
  const LapExpr *value = r->value;

  if (value->op != LAP_OP_GREATEST && value->op != LAP_OP_LEAST)
    return NULL;

  gboolean is_first = is_previous (value->args.at[0]);
  const LapExpr *other = value->args.at[is_first];
  const LapExpr *stored = lap_store (r->scope, other, r->type);

  if (!is_previous (value->args.at[!is_first]) || reads_previous (other)
      || (stored != other && stored->op != LAP_OP_AS_REAL))
    return NULL;
  return lap_expr_over (arena, &r->window,
                        value->op == LAP_OP_LEAST ? "least($2, min($1))" : "greatest($2, max($1))",
                        stored, r->start);
}

static const LapExpr *
solve (const LapRecurrence *r)
{
  Meaning meaning;

  if (!take_apart (r->scope->arena, r->value, &meaning))
    return running_extreme (r);
  return meaning.step == NULL || is_zero (meaning.step) ? carry (r, meaning) : add_up (r, meaning);
}

const LapExpr *
lap_closed_form (const LapRecurrence *r)
{
  LapArena *arena = r->scope->arena;
  const LapExpr *result = solve (r);

  if (result != NULL)
    return result;

  /* A test for null may only be there for the first row. Suppose that no result is null: if none
   * then is, that was true. */
  LapShape shape = lap_shape_of_type (r->type);
  const LapExpr *previous = lap_previous (arena, 1, shape);
  LapRecurrence supposed = *r;

  shape.nullable = FALSE;

  const LapExpr *first = swapped (arena, r->value, previous, r->start);
  const LapExpr *later = swapped (arena, r->value, previous, lap_previous (arena, 1, shape));

  supposed.value = lap_expr_is_null (r->start) ? lap_expr_over (
                       arena, &r->window, "if(row_number() = 1, $1, $2)", first, later)
                                               : later;
  result = solve (&supposed);
  return result != NULL && !result->shape.nullable ? result : NULL;
}
