/* The financial functions that have a closed form, with the signs of spreadsheets. */
#include "translate/functions/lap-function.h"

/* A cash flow, and when it happens: in periods, or in years of 365 days, after the first. */
typedef struct
{
  const LapExpr *amount, *time;
} Flow;

typedef LAP_VECTOR (Flow) Flows;

static Flows
flows_from (const LapCall *call, guint first)
{
  guint step = lap_function_param (call->function, first + 1) == LAP_PARAM_DATE ? 2 : 1;
  const LapExpr **args = call->args.at;
  Flows flows = { 0 };

  for (guint i = first; i < call->args.len; i += step)
    lap_push (call->arena, &flows,
              (Flow){ args[i], step == 1 ? lap_int (call->arena, i - first)
                                         : lap_expr (call->arena, "days_since($1, $2) / 365",
                                                     args[i + 1], args[first + 1]) });
  return flows;
}

/* The worth at time 0 of what @part, a template, takes of each flow. */
static const LapExpr *
present_value (LapArena *arena, Flows flows, const char *part, const LapExpr *rate)
{
  const LapExpr *sum = lap_int (arena, 0);

  lap_each (flow, flows)
    sum = lap_expr (arena, "$1 + $2 * power(1 + $3, -$4)", sum, lap_expr (arena, part, flow.amount),
                    rate, flow.time);
  return sum;
}

static const LapExpr *
build_net_value (LapCall *call)
{
  const LapExpr *rate = call->args.at[0];

  return lap_expr (call->arena, call->function->template, rate,
                   present_value (call->arena, flows_from (call, 1), "$1", rate));
}

static const LapExpr *
build_modified_return (LapCall *call)
{
  LapArena *arena = call->arena;
  Flows flows = flows_from (call, 2);

  return lap_expr (arena, "power(-$1 / nullif($2, 0), 1 / nullif($3, 0)) * (1 + $4) - 1",
                   present_value (arena, flows, "greatest($1, 0.0)", call->args.at[1]),
                   present_value (arena, flows, "least($1, 0.0)", call->args.at[0]),
                   flows.at[flows.len - 1].time, call->args.at[1]);
}

static const LapExpr *
build_schedule (LapCall *call)
{
  const LapExpr *value = call->args.at[0];

  for (guint i = 1; i < call->args.len; i++)
    value = lap_expr (call->arena, "$1 * (1 + $2)", value, call->args.at[i]);
  return value;
}

/* An annuity's arguments are (rate, periods, amount, amount, paid at the start). */
#define ANNUITY                                                         \
  {                                                                     \
    REAL, REAL, REAL, OPTIONAL (REAL, "0.0"), OPTIONAL (TRUTH, "false") \
  }
#define GROWTH "power(1 + $1, $2)"
#define TIMING "if($5, 1 + $1, 1)"
#define PAYMENTS "if($1 = 0, $2, " TIMING " * (" GROWTH " - 1) / nullif($1, 0))"
#define BALANCE "($2 * " TIMING " - $4 * $1) / nullif($2 * " TIMING " + $3 * $1, 0)"

/* clang-format off */
const LapFunction lap_finance_functions[] = {
  { "FinanceCAGR", { REAL, REAL, REAL }, "power($2 / nullif($1, 0), 1 / nullif($3, 0)) - 1" },
  { "FinanceEffectiveRate", { REAL, REAL }, "power(1 + $1 / nullif($2, 0), $2) - 1" },
  { "FinanceNominalRate", { REAL, REAL }, "(power(1 + $1, 1 / nullif($2, 0)) - 1) * $2" },
  { "FinanceFV", ANNUITY, "-($4 * " GROWTH " + $3 * " PAYMENTS ")", .doubt = LAP_DOUBT_FINANCE },
  { "FinancePV", ANNUITY, "-($4 + $3 * " PAYMENTS ") / nullif(" GROWTH ", 0)",
    .doubt = LAP_DOUBT_FINANCE },
  { "FinancePMT", ANNUITY, "-($3 * " GROWTH " + $4) / nullif(" PAYMENTS ", 0)",
    .doubt = LAP_DOUBT_FINANCE },
  { "FinanceNPER", ANNUITY,
    "if($1 = 0, -($3 + $4) / nullif($2, 0),"
    " ln(if(" BALANCE " > 0, " BALANCE ")) / nullif(ln(if($1 > -1, 1 + $1)), 0))",
    .doubt = LAP_DOUBT_FINANCE },
  { "FinanceFVSchedule", { REAL, MANY (REAL) }, .build = build_schedule },
  { "FinanceNPV", { REAL, MANY (REAL) }, "$2 / nullif(1 + $1, 0)", build_net_value,
    LAP_DOUBT_FINANCE },
  { "FinanceXNPV", { REAL, REAL, MANY_PAIRS (DATE) }, "$2", build_net_value, LAP_DOUBT_FINANCE },
  { "FinanceMIRR", { REAL, REAL, MANY (REAL) }, .build = build_modified_return,
    .doubt = LAP_DOUBT_FINANCE },
  { "FinanceMXIRR", { REAL, REAL, REAL, MANY_PAIRS (DATE) }, .build = build_modified_return,
    .doubt = LAP_DOUBT_FINANCE },
  { NULL },
};
/* clang-format on */
