/* Typed, immutable expressions that know no dialect. */
#pragma once

#include "base/lap-type.h"

typedef enum
{
#define LAP_OP(ID, name, shape, nulls, role) LAP_OP_##ID,
#include "gems/lap-ops.def"
#undef LAP_OP
  LAP_N_OPS
} LapOp;

/* A Time is text, since Spark has no such type. */
typedef enum
{
  LAP_KIND_NULL, /* the bare literal */
  LAP_KIND_BOOL,
  LAP_KIND_INT,
  LAP_KIND_DECIMAL,
  LAP_KIND_REAL,
  LAP_KIND_DATE,
  LAP_KIND_DATETIME,
  LAP_KIND_TEXT,
  LAP_KIND_BLOB,
  LAP_KIND_LIST,
  LAP_KIND_STRUCT,
  LAP_N_KINDS
} LapKind;

typedef struct LapMember LapMember;

/* A value's SQL type, and what is known of the values. A test that these facts settle is never
 * printed. */
typedef struct
{
  LapKind kind;
  guint8 precision, scale; /* of a decimal */
  guint nullable : 1;
  guint whole : 1;          /* a real without a fraction */
  guint single : 1;         /* a real that was a Float */
  guint wide : 1;           /* text that may go beyond Latin-1 */
  guint max_length;         /* of text */
  double min, max;          /* of a number */
  const LapMember *members; /* a struct's, or a list's one element */
  guint n_members;
} LapShape;

struct LapMember
{
  const char *name;
  LapShape shape;
};

typedef struct LapOrigin LapOrigin;

/* A column is an identity: it stays the same object for as long as its values pass unchanged. */
typedef struct
{
  const char *name; /* as Alteryx has it; see lap_plan_name() for the one in SQL */
  const char *key;  /* lap_name_key() of it */
  LapType type;     /* of a field */
  LapShape shape;
  gboolean is_helper;      /* ours, not a field that the analyst sees */
  const LapOrigin *origin; /* the tool that computed it */
} LapColumn;

typedef LAP_VECTOR (const LapColumn *) LapColumns;

typedef enum
{
  LAP_FRAME_NONE,    /* for a window function that takes none */
  LAP_FRAME_RUNNING, /* up to this row */
  LAP_FRAME_WHOLE,
} LapFrame;

/* What stands somewhere in an expression. */
typedef enum
{
  LAP_HAS_COLUMN = 1 << 0,
  LAP_HAS_PREVIOUS = 1 << 1,
  LAP_HAS_WINDOW = 1 << 2,
  LAP_HAS_AGGREGATE = 1 << 3,
  LAP_HAS_VOLATILE = 1 << 4,
  LAP_HAS_RAISE = 1 << 5,
  LAP_HAS_PARAMETER = 1 << 6,
  LAP_HAS_REPLACE_ALL = 1 << 7,
  LAP_HAS_EITHER = 1 << 8,
} LapContents;

typedef struct LapExpr LapExpr;
typedef LAP_VECTOR (const LapExpr *) LapExprs;

/* A fold's step as a function of the warehouse, where SQL cannot fold. */
typedef struct
{
  const char *name;
  LapShape cell;       /* a struct: what the step reads of a row, then its earlier results */
  const LapExpr *step; /* of the variables "a" and "x", both cells */
} LapScript;

struct LapExpr
{
  LapOp op;
  LapShape shape;
  LapExprs args;
  LapContents contents;
  guint32 variables;    /* a bit for each lambda parameter that it reads and does not bind */
  guint cost;           /* operations in it, counting a shared one each time */
  guint64 hash;         /* equal for equal expressions; differs from run to run */
  const char *nickname; /* for its column, should it get one of its own; or NULL */
  union
  {
    gboolean boolean;
    gint64 integer;
    double real;
    const char *text; /* also a date's, and a member's or a parameter's name */
    struct
    {
      const LapColumn *column;
      guint input;
    };
    struct
    {
      guint n_partition;
      LapFrame frame;
    };
    guint rows_back;
    const LapScript *script;
  };
};

/* Shapes. */

LapShape lap_shape (LapKind kind);
LapShape lap_shape_of_type (LapType type);
LapShape lap_shape_common (LapShape a, LapShape b);

/* The field type that holds any value of @shape. */
LapType lap_shape_type (LapShape shape);

/* Leaves. Strings are borrowed. */

const LapExpr *lap_null (LapArena *arena, LapShape shape);
const LapExpr *lap_bool (LapArena *arena, gboolean value);
const LapExpr *lap_int (LapArena *arena, gint64 value);
const LapExpr *lap_real (LapArena *arena, double value);
const LapExpr *lap_text (LapArena *arena, const char *value);

/* LAP_KIND_DATE or LAP_KIND_DATETIME when @text is exactly that in ISO form, else LAP_KIND_TEXT. */
LapKind lap_text_date_kind (const char *text);
gboolean lap_text_is_time (const char *text);

/* A date or date-time, or NULL when @iso is neither. */
const LapExpr *lap_date (LapArena *arena, const char *iso);

/* The value of @column in the gem's only input, or in a Join's input number @input. */
const LapExpr *lap_ref (LapArena *arena, const LapColumn *column);
const LapExpr *lap_ref_input (LapArena *arena, guint input, const LapColumn *column);

/* In a fold's step: the result @rows_back rows earlier. */
const LapExpr *lap_previous (LapArena *arena, guint rows_back, LapShape shape);

/* A pipeline parameter. A preview computes with @fallback, a literal. */
const LapExpr *lap_parameter (LapArena *arena, const char *name, const LapExpr *fallback);

/* SQL that a workflow carries: @parts are text literals, printed bare, and columns. */
const LapExpr *lap_expr_verbatim (LapArena *arena, LapExprs parts, LapShape shape);

/* Building. Each constructor simplifies, so the result's operation may not be the one asked for. */

/* Builds from a template in a small neutral language:
 *
 *   lap_expr (arena, "if($1 > 0 and not_null($2), left($2, $1) || '…', '')", count, text)
 *
 * It has the calls of lap-ops.def; or, and; = != < <= > >=; ||; + -; * /; the literals 1, 1.5,
 * 'text' (with '' and C's \t \n \r; other backslashes are themselves), true, false and null;
 * structs {name: value} and value.name; and lambdas, x -> value and (a, x) -> value, whose
 * parameters are single letters. A faulty template is our bug, and aborts. */
#define lap_expr(arena, template, ...) \
  lap_expr_fill ((arena), (template), LAP_EXPRS (__VA_ARGS__), NULL)

/* The same, with each window function and aggregate computed over @window. */
#define lap_expr_over(arena, window, template, ...) \
  lap_expr_fill ((arena), (template), LAP_EXPRS (__VA_ARGS__), (window))

#define LAP_EXPRS(...)                                       \
  ((LapExprs){ (const LapExpr *[]){ NULL, __VA_ARGS__ } + 1, \
               G_N_ELEMENTS (((const LapExpr *[]){ NULL, __VA_ARGS__ })) - 1 })

typedef struct
{
  LapExprs partition;
  LapExprs order; /* each LAP_OP_ASCENDING, with null first, or LAP_OP_DESCENDING */
  LapFrame frame; /* for those that take one */
} LapWindow;

const LapExpr *lap_expr_fill (LapArena *arena, const char *template, LapExprs args,
                              const LapWindow *window);
const LapExpr *lap_expr_call (LapArena *arena, LapOp op, LapExprs args);
const LapExpr *lap_expr_window (LapArena *arena, const LapExpr *call, const LapWindow *window);
const LapExpr *lap_expr_struct (LapArena *arena, LapStrings names, LapExprs values);
const LapExpr *lap_expr_member (LapArena *arena, const LapExpr *value, const char *name);
const LapExpr *lap_expr_variable (LapArena *arena, char name, LapShape shape);
const LapExpr *lap_expr_script (LapArena *arena, const LapScript *script, LapExprs args);

/* @value, which is a number or text, as a decimal; null where it does not fit. */
const LapExpr *lap_expr_decimal (LapArena *arena, const LapExpr *value, guint precision,
                                 guint scale);

/* @expr with facts that its builder knows and the operations cannot show. */
const LapExpr *lap_expr_assume (LapArena *arena, const LapExpr *expr, LapShape shape);

/* @expr with @nickname, which starts with "_". */
const LapExpr *lap_expr_nickname (LapArena *arena, const char *nickname, const LapExpr *expr);

/* Reading. */

gboolean lap_expr_equal (const LapExpr *a, const LapExpr *b);

/* Whether two LAP_OP_OVER have the same partition, order and frame. */
gboolean lap_expr_same_window (const LapExpr *a, const LapExpr *b);

/* The literal's value, or NULL when @expr is no such literal. */
const char *lap_expr_get_text (const LapExpr *expr);
gboolean lap_expr_get_number (const LapExpr *expr, double *value);

static inline gboolean
lap_expr_is_null (const LapExpr *expr)
{
  return expr->op == LAP_OP_LITERAL && expr->shape.nullable;
}

static inline gboolean
lap_expr_is_bool (const LapExpr *expr, gboolean value)
{
  return expr->op == LAP_OP_LITERAL && expr->shape.kind == LAP_KIND_BOOL && !expr->shape.nullable
         && expr->boolean == value;
}

/* Returns what is to stand in place of @expr, or NULL to have its arguments visited. */
typedef const LapExpr *(*LapRewriteFunc) (const LapExpr *expr, gpointer data);

/* Rebuilds @expr from the top. Equal parts must get equal answers from @func. */
const LapExpr *lap_expr_rewrite (LapArena *arena, const LapExpr *expr, LapRewriteFunc func,
                                 gpointer data);

/* @expr's operation on other arguments. */
const LapExpr *lap_expr_with_args (LapArena *arena, const LapExpr *expr, LapExprs args);

/* Returns whether to go on into @part's arguments. */
typedef gboolean (*LapVisitFunc) (const LapExpr *part, gpointer data);

/* Visits @expr and then its parts, in linear time: a shared part may be visited only once. */
void lap_expr_walk (const LapExpr *expr, LapVisitFunc func, gpointer data);
