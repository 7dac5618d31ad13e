#include "translate/functions/lap-function.h"

const LapFamily lap_families[] = {
  { "Choices and tests", lap_choice_functions },
  { "Text", lap_text_functions },
  { "Regular expressions", lap_regex_functions },
  { "Conversion", lap_conversion_functions },
  { "Mathematics", lap_math_functions },
  { "Dates and times", lap_date_functions },
  { "Finance", lap_finance_functions },
  { "File paths", lap_file_functions },
  { NULL },
};

#define LOCAL N_ ("It asks the computer that runs the workflow, which SQL cannot do")
#define UNPUBLISHED N_ ("Alteryx has not published how it computes its result")
#define ITERATES N_ ("It searches for its result step by step; use a Script gem")
#define CODE_PAGE N_ ("Text in a warehouse is Unicode; name the code page where the file is read")

const LapRefusal lap_refusals[] = {
  { "FileExists", LOCAL },
  { "GetEnvironmentVariable", LOCAL },
  { "ReadRegistryString", LOCAL },
  { "SmartRound", UNPUBLISHED },
  { "RangeMedian", UNPUBLISHED },
  { "Distance", UNPUBLISHED },
  { "FinanceIRR", ITERATES },
  { "FinanceXIRR", ITERATES },
  { "FinanceRate", ITERATES },
  { "ConvertFromCodePage", CODE_PAGE },
  { "ConvertToCodePage", CODE_PAGE },
  { "UnicodeNormalize",
    N_ ("Warehouses do not share a function for it; use your warehouse’s own") },
  { "ST_", N_ ("It is spatial; use your warehouse’s own spatial functions") },
  { NULL },
};

LapMessage
lap_doubt_message (LapDoubt doubt)
{
  static const LapMessage messages[] = {
#define LAP_DOUBT(ID, status, code, text) [LAP_DOUBT_##ID] = { LAP_STATUS_##status, code, text },
#include "translate/functions/lap-doubts.def"
#undef LAP_DOUBT
  };

  return (LapMessage){ messages[doubt].status, messages[doubt].code, _ (messages[doubt].text) };
}

void
lap_doubt (const LapScope *scope, LapDoubt doubt)
{
  if (doubt != LAP_DOUBT_NONE)
    lap_messages_add (scope->arena, scope->messages, lap_doubt_message (doubt));
}

guint
lap_function_count_params (const LapFunction *function)
{
  guint n = 0;

  while (n < LAP_MAX_PARAMS && function->params[n].kind != LAP_PARAM_NONE)
    n++;
  return n;
}

static gboolean
takes (const LapFunction *function, guint n_args)
{
  guint n = lap_function_count_params (function);
  guint repeats = n > 0 ? function->params[n - 1].repeats : 0;

  if (n_args < n)
    return function->params[n_args].fallback != NULL;
  return repeats > 0 ? (n_args - n) % repeats == 0 : n_args == n;
}

LapParamKind
lap_function_param (const LapFunction *function, guint index)
{
  guint n = lap_function_count_params (function);

  if (index >= n)
    {
      guint repeats = function->params[n - 1].repeats;

      index = n - repeats + (index - n) % repeats;
    }
  return function->params[index].kind;
}

static const LapFunction *
fail_unknown (const char *name, GError **error)
{
  for (const LapRefusal *refusal = lap_refusals; refusal->name != NULL; refusal++)
    if (g_ascii_strncasecmp (name, refusal->name,
                             strlen (refusal->name) + !g_str_has_suffix (refusal->name, "_"))
        == 0)
      return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                            _ ("The function “%s” is not converted. %s"), name,
                            _ (refusal->reason));

  return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                        _ ("The function “%s” is not converted. It may come from an add-in"), name);
}

const LapFunction *
lap_function_find (const char *name, guint n_args, GError **error)
{
  const LapFunction *namesake = NULL;
  char initial = g_ascii_toupper (name[0]);

  for (const LapFamily *family = lap_families; family->title != NULL; family++)
    for (const LapFunction *function = family->functions; function->name != NULL; function++)
      if (function->name[0] == initial && g_ascii_strcasecmp (function->name, name) == 0)
        {
          if (takes (function, n_args))
            return function;
          namesake = function;
        }

  if (namesake == NULL)
    return fail_unknown (name, error);
  return lap_fail_null (
      error, LAP_ERROR_FORMULA,
      ngettext ("%s does not take %u argument", "%s does not take %u arguments", n_args),
      namesake->name, n_args);
}

const LapExpr *
lap_call_fill (const LapCall *call)
{
  return lap_expr_fill (call->arena, call->function->template, call->args, NULL);
}

const LapExpr *
lap_function_call (const LapScope *scope, const LapFunction *function, LapExprs args,
                   GError **error)
{
  LapCall call = { scope, scope->arena, function, args, error };

  for (guint i = args.len; i < lap_function_count_params (function); i++)
    lap_push (call.arena, &call.args, lap_expr (call.arena, function->params[i].fallback));

  lap_doubt (scope, function->doubt);
  return function->build ? function->build (&call) : lap_call_fill (&call);
}
