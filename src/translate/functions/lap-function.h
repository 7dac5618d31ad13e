/* The tables of functions, and what the files of this folder share. */
#pragma once

#include "base/lap-error.h"
#include "translate/functions/lap-compile.h"

/* Rules of Alteryx's that we follow without proof, and ways in which SQL falls short of them. */
typedef enum
{
  LAP_DOUBT_NONE,
#define LAP_DOUBT(ID, status, code, text) LAP_DOUBT_##ID,
#include "translate/functions/lap-doubts.def"
#undef LAP_DOUBT
  LAP_N_DOUBTS
} LapDoubt;

LapMessage lap_doubt_message (LapDoubt doubt);
void lap_doubt (const LapScope *scope, LapDoubt doubt);

/* What a parameter takes, and what its argument has become when a function sees it. */
typedef enum
{
  LAP_PARAM_NONE,
  LAP_PARAM_ANY,
  LAP_PARAM_TRUTH,  /* never null */
  LAP_PARAM_NUMBER, /* an integer or a real */
  LAP_PARAM_REAL,
  LAP_PARAM_INTEGER, /* without its fraction */
  LAP_PARAM_COUNT,   /* the same, in 32 bits */
  LAP_PARAM_TEXT,
  LAP_PARAM_STRING,  /* text, with "" for null */
  LAP_PARAM_LITERAL, /* text that is known at conversion */
  LAP_PARAM_DATE,    /* a date or a date-time */
  LAP_PARAM_MOMENT,  /* the same, or a time as a date-time on LAP_FIRST_DAY */
} LapParamKind;

typedef struct
{
  LapParamKind kind;
  const char *fallback; /* a template for an argument that is left out */
  guint repeats;        /* in the last: so many parameters at the end may come again and again */
} LapParam;

#define LAP_MAX_PARAMS 6
#define LAP_FIRST_DAY "1400-01-01"
#define LAP_LAST_DAY "9999-12-31"

/* Short names for the tables' rows. */
/* clang-format off */
#define ANY { LAP_PARAM_ANY }
#define TRUTH { LAP_PARAM_TRUTH }
#define NUMBER { LAP_PARAM_NUMBER }
#define REAL { LAP_PARAM_REAL }
#define INTEGER { LAP_PARAM_INTEGER }
#define COUNT { LAP_PARAM_COUNT }
#define TEXT { LAP_PARAM_TEXT }
#define STRING { LAP_PARAM_STRING }
#define LITERAL { LAP_PARAM_LITERAL }
#define DATE { LAP_PARAM_DATE }
#define MOMENT { LAP_PARAM_MOMENT }
#define OPTIONAL(kind, fallback) { LAP_PARAM_##kind, (fallback) }
#define MANY(kind) { LAP_PARAM_##kind, .repeats = 1 }
#define MANY_PAIRS(kind) { LAP_PARAM_##kind, .repeats = 2 }
/* clang-format on */

typedef struct LapFunction LapFunction;

typedef struct
{
  const LapScope *scope;
  LapArena *arena;
  const LapFunction *function;
  LapExprs args; /* the builder's to change */
  GError **error;
} LapCall;

/* Rows of one name differ in how many arguments they take. */
struct LapFunction
{
  const char *name;
  LapParam params[LAP_MAX_PARAMS];
  const char *template;                    /* for lap_expr() */
  const LapExpr *(*build) (LapCall *call); /* where a template is not enough */
  LapDoubt doubt;                          /* reported at each call */
};

typedef struct
{
  const char *title;
  const LapFunction *functions; /* ended by a row without a name */
} LapFamily;

/* Ended by a family without a title. */
extern const LapFamily lap_families[];

extern const LapFunction lap_choice_functions[];
extern const LapFunction lap_text_functions[];
extern const LapFunction lap_regex_functions[];
extern const LapFunction lap_conversion_functions[];
extern const LapFunction lap_math_functions[];
extern const LapFunction lap_date_functions[];
extern const LapFunction lap_finance_functions[];
extern const LapFunction lap_file_functions[];

/* A function of Alteryx's that is not converted. A name that ends in "_" is a prefix. */
typedef struct
{
  const char *name;
  const char *reason;
} LapRefusal;

/* Ended by a row without a name. */
extern const LapRefusal lap_refusals[];

/* Calls: lap-function.c. */

const LapFunction *lap_function_find (const char *name, guint n_args, GError **error);
guint lap_function_count_params (const LapFunction *function);
LapParamKind lap_function_param (const LapFunction *function, guint index);

/* @args have been through lap_coerce(). */
const LapExpr *lap_function_call (const LapScope *scope, const LapFunction *function, LapExprs args,
                                  GError **error);

/* The row's template, filled with the arguments as they now are. */
const LapExpr *lap_call_fill (const LapCall *call);

/* Kinds of value: lap-coerce.c. */

const LapExpr *lap_coerce (const LapScope *scope, const LapExpr *value, LapParamKind kind,
                           GError **error);

/* Gives @values one kind, as the results of an IF need. */
void lap_unify (const LapScope *scope, LapExprs values);

/* @value with the present values of its parameters, if that makes it a literal. */
const LapExpr *lap_frozen (const LapScope *scope, const LapExpr *value);

static inline gboolean
lap_is_text (const LapExpr *value, const char *text)
{
  return g_strcmp0 (lap_expr_get_text (value), text) == 0;
}

static inline gboolean
lap_is_number (const LapExpr *value)
{
  return value->shape.kind >= LAP_KIND_INT && value->shape.kind <= LAP_KIND_REAL;
}

static inline gboolean
lap_is_date (const LapExpr *value)
{
  return value->shape.kind == LAP_KIND_DATE || value->shape.kind == LAP_KIND_DATETIME;
}

/* To Alteryx a date is a string. */
static inline gboolean
lap_is_string (const LapExpr *value)
{
  return value->shape.kind == LAP_KIND_TEXT || lap_is_date (value);
}

/* Operators: lap-operators.c. */

/* @op is one of LAP_OP_EQ to LAP_OP_GE. */
const LapExpr *lap_compare (const LapScope *scope, LapOp op, const LapExpr *a, const LapExpr *b,
                            GError **error);
const LapExpr *lap_is_among (const LapScope *scope, const LapExpr *value, LapExprs candidates,
                             GError **error);

/* @op is LAP_OP_ADD, LAP_OP_SUBTRACT, LAP_OP_MULTIPLY or LAP_OP_DIVIDE. */
const LapExpr *lap_calculate (LapArena *arena, LapOp op, const LapExpr *a, const LapExpr *b);

/* @texts joined by Alteryx's +. */
const LapExpr *lap_concatenate (const LapScope *scope, LapExprs texts);

/* @branches are (condition, value)…, and a last value. */
const LapExpr *lap_choose (const LapScope *scope, LapExprs branches);

/* Lowers two texts for a test of equality, unless case cannot matter. */
void lap_ignore_case (LapArena *arena, const LapExpr **a, const LapExpr **b);

/* Conversions: lap-store.c. */

/* A truth value or a decimal as a number to compute with. */
const LapExpr *lap_as_number (const LapScope *scope, const LapExpr *value);

/* The date-time that @text spells, with or without a time. */
const LapExpr *lap_moment_of_text (LapArena *arena, const LapExpr *text);

/* The text of the date that @value was computed from by whole days, or NULL. As in Alteryx, @value
 * has a time only in the rows where that text has one. */
const LapExpr *lap_text_of_moment (const LapExpr *value);

/* @group of the first match of @pattern, or "". */
const LapExpr *lap_extract (LapArena *arena, const LapExpr *text, const char *pattern, guint group);

/* @text, known to be no longer than @max_length and within Latin-1. */
const LapExpr *lap_assume_narrow (LapArena *arena, const LapExpr *text, guint max_length);

/* Text: lap-text.c. */

/* A template. It gives null for a number that is the code of no character. */
#define LAP_CHARACTER_OF_CODE \
  "character(if(between($1, 1, 55295) or between($1, 57344, 1114111), $1))"

/* @text with @value, an expression of lap_each_character(), in place of each character. */
const LapExpr *lap_map_characters (LapArena *arena, const LapExpr *text, const LapExpr *value);
const LapExpr *lap_each_character (LapArena *arena, const LapExpr *text);

/* Regular expressions: lap-patterns.c and lap-repeats.c. */

/* The end of the escape, the set or the byte at @at. */
const char *lap_regex_skip_atom (const char *at);

/* What regex_replace gives for a result of lap_regex_pattern() that has a back-reference, but
 * computed without one. NULL where that cannot be done exactly. */
const LapExpr *lap_regex_replace_repeats (LapArena *arena, const LapExpr *text, const char *pattern,
                                          const char *replacement);

/* Dates: lap-languages.c and lap-date-format.c. */

#define LAP_WEEK_FROM_SUNDAY "quotient(year_day($1) + 6 - weekday($1), 7)"
#define LAP_WEEK_FROM_MONDAY "quotient(year_day($1) + 6 - remainder(weekday($1) + 6, 7), 7)"

typedef struct
{
  const char *names[3];
  const char *months[12];
  const char *days[7]; /* from Sunday */
} LapLanguage;

extern const LapLanguage *const lap_english;

const LapLanguage *lap_language_find (const char *name, GError **error);

/* Reports the specifier at @at, and returns NULL. */
const char *lap_fail_specifier (const char *at, GError **error);
