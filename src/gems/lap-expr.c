/* Making, comparing and visiting expressions. */
#include "gems/lap-expr-private.h"

#include <math.h>

/* An expression this small is visited again sooner than remembered. */
#define CHEAP_TO_VISIT 24

/* What an operation that loops counts for. */
#define SLOW_COST 8

const LapOpInfo lap_ops[LAP_N_OPS] = {
#define LAP_OP(ID, name, shape, nulls, role) \
  { name, LAP_RESULT_##shape, LAP_NULLS_##nulls, LAP_ROLE_##role },
#include "gems/lap-ops.def"
#undef LAP_OP
};

static guint64
mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 29);
}

static guint64
hash_text (const char *text)
{
  guint64 hash = 1;

  for (const char *c = text; *c != '\0'; c++)
    hash = mix (hash, (guchar) *c);
  return hash;
}

static LapContents
own_contents (LapOp op)
{
  switch (op)
    {
    case LAP_OP_COLUMN: return LAP_HAS_COLUMN;
    case LAP_OP_PREVIOUS: return LAP_HAS_PREVIOUS;
    case LAP_OP_PARAMETER: return LAP_HAS_PARAMETER;
    case LAP_OP_OVER: return LAP_HAS_WINDOW;
    case LAP_OP_RAISE: return LAP_HAS_RAISE;
    case LAP_OP_REPLACE_ALL: return LAP_HAS_REPLACE_ALL;
    case LAP_OP_EITHER: return LAP_HAS_EITHER;
    default:
      return (lap_ops[op].role == LAP_ROLE_AGGREGATE ? LAP_HAS_AGGREGATE : 0)
             | (lap_ops[op].role == LAP_ROLE_VOLATILE ? LAP_HAS_VOLATILE : 0);
    }
}

static gboolean
is_slow (LapOp op)
{
  return op == LAP_OP_LAMBDA || op == LAP_OP_SPLIT || op == LAP_OP_RANGE
         || (op >= LAP_OP_REGEX_FINDS && op <= LAP_OP_REGEX_ALL);
}

/* @detail stands for whatever besides its arguments tells the node from others of its kind. */
static LapExpr *
new_node (LapArena *arena, LapOp op, LapExprs args, LapShape shape, guint64 detail)
{
  LapExpr *expr = lap_new (arena, LapExpr);

  expr->op = op;
  expr->shape = shape;
  expr->contents = own_contents (op);
  expr->cost = is_slow (op) ? SLOW_COST : args.len > 0;

  /* Two calls of Rand() are two values. */
  if (expr->contents & LAP_HAS_VOLATILE)
    detail = GPOINTER_TO_SIZE (expr);
  expr->hash = mix (mix (op + 1, shape.kind), detail);

  if (args.len > 0)
    {
      gsize size = args.len * sizeof (gpointer);

      expr->args = (LapExprs){ lap_arena_copy (arena, args.at, size, size), args.len, args.len };
    }
  lap_each (arg, args)
    {
      expr->contents |= arg->contents;
      expr->variables |= arg->variables;
      expr->cost = MIN (expr->cost + arg->cost, G_MAXINT32);
      expr->hash = mix (expr->hash, arg->hash);
    }
  return expr;
}

static LapExpr *
new_literal (LapArena *arena, LapKind kind, guint64 detail)
{
  LapExpr *expr = new_node (arena, LAP_OP_LITERAL, (LapExprs){ 0 }, lap_shape (kind), detail);

  expr->shape.nullable = FALSE;
  return expr;
}

const LapExpr *
lap_null (LapArena *arena, LapShape shape)
{
  /* There is no value, so the tightest facts hold. */
  shape.nullable = shape.whole = TRUE;
  shape.wide = FALSE;
  shape.max_length = 0;
  shape.min = shape.max = 0;
  return new_node (arena, LAP_OP_LITERAL, (LapExprs){ 0 }, shape, hash_text ("\xff"));
}

const LapExpr *
lap_bool (LapArena *arena, gboolean value)
{
  LapExpr *expr = new_literal (arena, LAP_KIND_BOOL, value != FALSE);

  expr->boolean = value != FALSE;
  return expr;
}

const LapExpr *
lap_int (LapArena *arena, gint64 value)
{
  LapExpr *expr = new_literal (arena, LAP_KIND_INT, value);

  expr->integer = value;
  expr->shape.min = expr->shape.max = (double) value;
  return expr;
}

const LapExpr *
lap_real (LapArena *arena, double value)
{
  guint64 bits = 0;

  if (!isfinite (value))
    return lap_null (arena, lap_shape (LAP_KIND_REAL));
  memcpy (&bits, &value, sizeof bits);

  LapExpr *expr = new_literal (arena, LAP_KIND_REAL, bits);

  expr->real = expr->shape.min = expr->shape.max = value;
  expr->shape.whole = value == floor (value);
  return expr;
}

const LapExpr *
lap_text (LapArena *arena, const char *value)
{
  LapExpr *expr = new_literal (arena, LAP_KIND_TEXT, hash_text (value));

  expr->text = value;
  expr->shape.max_length = g_utf8_strlen (value, -1);
  expr->shape.wide = FALSE;
  for (const char *c = value; *c != '\0'; c++)
    expr->shape.wide |= (guchar) *c > 0xc3;
  return expr;
}

/* Whether @text has a digit for each 0 of @pattern, and is otherwise the same. */
static gboolean
fits_pattern (const char *text, const char *pattern)
{
  for (; *pattern != '\0'; text++, pattern++)
    if (*pattern == '0' ? !g_ascii_isdigit (*text) : *text != *pattern)
      return FALSE;
  return *text == '\0';
}

static guint
number_at (const char *text)
{
  return g_ascii_strtoull (text, NULL, 10);
}

gboolean
lap_text_is_time (const char *text)
{
  return fits_pattern (text, "00:00:00") && number_at (text) < 24 && number_at (text + 3) < 60
         && number_at (text + 6) < 60;
}

LapKind
lap_text_date_kind (const char *text)
{
  gboolean has_time = fits_pattern (text, "0000-00-00 00:00:00") && lap_text_is_time (text + 11);

  if ((!has_time && !fits_pattern (text, "0000-00-00"))
      || !g_date_valid_dmy (number_at (text + 8), number_at (text + 5), number_at (text)))
    return LAP_KIND_TEXT;
  return has_time ? LAP_KIND_DATETIME : LAP_KIND_DATE;
}

const LapExpr *
lap_date (LapArena *arena, const char *iso)
{
  LapKind kind = lap_text_date_kind (iso);

  if (kind == LAP_KIND_TEXT)
    return NULL;

  LapExpr *expr = new_literal (arena, kind, hash_text (iso));

  expr->text = iso;
  return expr;
}

const LapExpr *
lap_ref_input (LapArena *arena, guint input, const LapColumn *column)
{
  LapExpr *expr = new_node (arena, LAP_OP_COLUMN, (LapExprs){ 0 }, column->shape,
                            GPOINTER_TO_SIZE (column) + input);

  expr->column = column;
  expr->input = input;
  return expr;
}

const LapExpr *
lap_ref (LapArena *arena, const LapColumn *column)
{
  return lap_ref_input (arena, 0, column);
}

const LapExpr *
lap_previous (LapArena *arena, guint rows_back, LapShape shape)
{
  LapExpr *expr = new_node (arena, LAP_OP_PREVIOUS, (LapExprs){ 0 }, shape, rows_back);

  expr->rows_back = rows_back;
  return expr;
}

const LapExpr *
lap_parameter (LapArena *arena, const char *name, const LapExpr *fallback)
{
  LapShape shape = lap_shape (fallback->shape.kind);

  shape.nullable = fallback->shape.nullable;

  LapExpr *expr = new_node (arena, LAP_OP_PARAMETER, LAP_EXPRS (fallback), shape, hash_text (name));

  expr->text = name;
  expr->cost = 0;
  return expr;
}

const LapExpr *
lap_expr_verbatim (LapArena *arena, LapExprs parts, LapShape shape)
{
  return new_node (arena, LAP_OP_VERBATIM, parts, shape, 0);
}

const LapExpr *
lap_expr_variable (LapArena *arena, char name, LapShape shape)
{
  LapExpr *expr = new_node (arena, LAP_OP_VARIABLE, (LapExprs){ 0 }, shape, name);

  g_assert (g_ascii_islower (name));
  expr->text = lap_strndup (arena, &name, 1);
  expr->variables = 1U << (name - 'a');
  return expr;
}

const LapExpr *
lap_expr_struct (LapArena *arena, LapStrings names, LapExprs values)
{
  LapShape shape = lap_shape (LAP_KIND_STRUCT);
  LapMember *members = lap_new_n (arena, LapMember, values.len);
  guint64 detail = 0;

  for (guint i = 0; i < values.len; i++)
    {
      members[i] = (LapMember){ names.at[i], values.at[i]->shape };
      detail = mix (detail, hash_text (names.at[i]));
    }
  shape.members = members;
  shape.n_members = values.len;
  shape.nullable = FALSE;
  return new_node (arena, LAP_OP_STRUCT, values, shape, detail);
}

const LapExpr *
lap_expr_member (LapArena *arena, const LapExpr *value, const char *name)
{
  for (guint i = 0; i < value->shape.n_members; i++)
    {
      LapMember member = value->shape.members[i];

      if (!g_str_equal (member.name, name))
        continue;
      if (value->op == LAP_OP_STRUCT)
        return value->args.at[i];
      member.shape.nullable |= value->shape.nullable;

      LapExpr *expr = new_node (arena, LAP_OP_MEMBER, LAP_EXPRS (value), member.shape, i);

      expr->text = member.name;
      expr->cost = value->cost;
      return expr;
    }
  g_error ("No member %s", name);
}

static const LapExpr *
new_window (LapArena *arena, LapExprs args, guint n_partition, LapFrame frame)
{
  LapExpr *expr = new_node (arena, LAP_OP_OVER, args, args.at[0]->shape, n_partition * 4 + frame);

  expr->n_partition = n_partition;
  expr->frame = frame;
  expr->contents &= ~LAP_HAS_AGGREGATE;
  return expr;
}

const LapExpr *
lap_expr_window (LapArena *arena, const LapExpr *call, const LapWindow *window)
{
  gboolean is_aggregate = lap_ops[call->op].role == LAP_ROLE_AGGREGATE;
  gboolean takes_frame = is_aggregate || call->op == LAP_OP_LAST_VALUE
                         || call->op == LAP_OP_LAST_PRESENT;
  LapFrame frame = takes_frame ? MAX (window->frame, LAP_FRAME_RUNNING) : LAP_FRAME_NONE;
  LapExprs args = { 0 };

  lap_push (arena, &args, call);
  lap_each (key, window->partition)
    lap_push (arena, &args, key);

  /* Without an order, a window is the whole partition. */
  if (is_aggregate && (frame == LAP_FRAME_WHOLE || window->order.len == 0))
    return new_window (arena, args, window->partition.len, LAP_FRAME_NONE);

  lap_each (key, window->order)
    lap_push (arena, &args, key);
  return new_window (arena, args, window->partition.len, frame);
}

const LapExpr *
lap_expr_script (LapArena *arena, const LapScript *script, LapExprs args)
{
  LapExpr *expr = new_node (arena, LAP_OP_SCRIPT, args, lap_shape_list (arena, script->cell),
                            GPOINTER_TO_SIZE (script));

  expr->script = script;
  return expr;
}

const LapExpr *
lap_expr_decimal (LapArena *arena, const LapExpr *value, guint precision, guint scale)
{
  LapShape from = value->shape;
  LapShape shape =
      lap_shape_of_type ((LapType){ LAP_TYPE_FIXED_DECIMAL, precision + (scale > 0), scale });
  LapOp op = from.kind == LAP_KIND_REAL ? LAP_OP_REAL_DECIMAL : LAP_OP_TRY_DECIMAL;

  shape.precision = precision;
  shape.scale = scale;
  if (lap_expr_is_null (value))
    return lap_null (arena, shape);
  if (from.kind == LAP_KIND_DECIMAL && from.precision == precision && from.scale == scale)
    return value;
  return new_node (arena, op, LAP_EXPRS (value), shape, precision * 256 + scale);
}

const LapExpr *
lap_expr_assume (LapArena *arena, const LapExpr *expr, LapShape shape)
{
  if (expr->op == LAP_OP_LITERAL)
    return expr;

  LapExpr *copy = lap_arena_copy (arena, expr, sizeof *expr, sizeof *expr);

  copy->shape = shape;
  return copy;
}

const LapExpr *
lap_expr_nickname (LapArena *arena, const char *nickname, const LapExpr *expr)
{
  if (nickname == NULL)
    return expr;

  LapExpr *copy = lap_arena_copy (arena, expr, sizeof *expr, sizeof *expr);

  copy->nickname = nickname;
  return copy;
}

const LapExpr *
lap_expr_make (LapArena *arena, LapOp op, LapExprs args)
{
  LapExpr *expr = new_node (arena, op, args, lap_shape_infer (arena, op, args), 0);

  if (op == LAP_OP_LAMBDA)
    for (guint i = 1; i < args.len; i++)
      expr->variables &= ~args.at[i]->variables;
  return expr;
}

const LapExpr *
lap_expr_call (LapArena *arena, LapOp op, LapExprs args)
{
  const LapExpr *simpler = lap_simplify_logic (arena, op, args);

  if (simpler == NULL)
    simpler = lap_simplify_value (arena, op, args);
  return simpler ? simpler : lap_expr_make (arena, op, args);
}

const LapExpr *
lap_expr_with_args (LapArena *arena, const LapExpr *expr, LapExprs args)
{
  LapStrings names = { 0 };

  switch (expr->op)
    {
    case LAP_OP_PARAMETER: return expr;
    case LAP_OP_VERBATIM: return lap_expr_verbatim (arena, args, expr->shape);
    case LAP_OP_MEMBER: return lap_expr_member (arena, args.at[0], expr->text);
    case LAP_OP_OVER:
      return lap_expr_nickname (arena, expr->nickname,
                                new_window (arena, args, expr->n_partition, expr->frame));
    case LAP_OP_SCRIPT: return lap_expr_script (arena, expr->script, args);

    case LAP_OP_TRY_DECIMAL:
    case LAP_OP_REAL_DECIMAL:
      return lap_expr_decimal (arena, args.at[0], expr->shape.precision, expr->shape.scale);

    case LAP_OP_STRUCT:
      for (guint i = 0; i < args.len; i++)
        lap_push (arena, &names, expr->shape.members[i].name);
      return lap_expr_struct (arena, names, args);

    default:
      return lap_expr_nickname (arena, expr->nickname, lap_expr_call (arena, expr->op, args));
    }
}

gboolean
lap_expr_equal (const LapExpr *a, const LapExpr *b)
{
  /* Comparing shared parts again and again would take exponential time; 64 bits decide. */
  return a->hash == b->hash && a->op == b->op && a->args.len == b->args.len;
}

gboolean
lap_expr_same_window (const LapExpr *a, const LapExpr *b)
{
  if (a->args.len != b->args.len || a->n_partition != b->n_partition || a->frame != b->frame)
    return FALSE;
  for (guint i = 1; i < a->args.len; i++)
    if (!lap_expr_equal (a->args.at[i], b->args.at[i]))
      return FALSE;
  return TRUE;
}

const char *
lap_expr_get_text (const LapExpr *expr)
{
  return expr->op == LAP_OP_LITERAL && expr->shape.kind == LAP_KIND_TEXT ? expr->text : NULL;
}

gboolean
lap_expr_get_number (const LapExpr *expr, double *value)
{
  if (expr->op != LAP_OP_LITERAL || expr->shape.nullable || !lap_shape_is_number (expr->shape))
    return FALSE;
  *value = expr->shape.min;
  return TRUE;
}

typedef struct
{
  LapArena *arena;
  LapRewriteFunc func;
  gpointer data;
  GHashTable *done; /* or NULL */
} Rewrite;

static const LapExpr *
rewrite (const Rewrite *how, const LapExpr *expr)
{
  const LapExpr *result = how->done ? g_hash_table_lookup (how->done, expr) : NULL;
  LapExprs args = expr->args;

  if (result == NULL)
    result = how->func (expr, how->data);
  for (guint i = 0; result == NULL && i < args.len; i++)
    {
      const LapExpr *arg = rewrite (how, args.at[i]);

      if (arg != args.at[i] && args.at == expr->args.at)
        args = lap_copy (how->arena, args);
      if (arg != args.at[i])
        args.at[i] = arg;
    }
  if (result == NULL)
    result = args.at == expr->args.at ? expr : lap_expr_with_args (how->arena, expr, args);

  if (how->done != NULL && args.len > 0)
    g_hash_table_insert (how->done, (gpointer) expr, (gpointer) result);
  return result;
}

static GHashTable *
new_memory (const LapExpr *expr)
{
  return expr->cost > CHEAP_TO_VISIT ? g_hash_table_new (NULL, NULL) : NULL;
}

const LapExpr *
lap_expr_rewrite (LapArena *arena, const LapExpr *expr, LapRewriteFunc func, gpointer data)
{
  g_autoptr (GHashTable) done = new_memory (expr);

  return rewrite (&(Rewrite){ arena, func, data, done }, expr);
}

static void
walk (const LapExpr *expr, LapVisitFunc func, gpointer data, GHashTable *seen)
{
  if (seen != NULL && expr->args.len > 0 && !g_hash_table_add (seen, (gpointer) expr))
    return;
  if (func (expr, data))
    lap_each (arg, expr->args)
      walk (arg, func, data, seen);
}

void
lap_expr_walk (const LapExpr *expr, LapVisitFunc func, gpointer data)
{
  g_autoptr (GHashTable) seen = new_memory (expr);

  walk (expr, func, data, seen);
}
