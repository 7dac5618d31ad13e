/* Writes a fold's step as a JavaScript function of BigQuery's.
 *
 * It takes the cells and the first state as JSON, since INT64 cannot be passed. With "every" at 1
 * it returns the state after each cell; else the first state, and that after each so many cells. */
#include "sql/lap-javascript.h"

#include <glib/gi18n.h>
#include <math.h>

/* BigQuery takes 32 KB of code, and an operation is a dozen bytes. */
#define MAX_OPERATIONS 2000

static void write_expr (GString *js, const LapExpr *expr);

static void
write_text (GString *js, const char *text)
{
  g_string_append_c (js, '\'');
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '\\' || *at == '\'')
      g_string_append_printf (js, "\\%c", *at);
    /* Neither Jinja nor the quotes around the code may see these. */
    else if (g_ascii_iscntrl (*at) || strchr ("{}\"", *at) != NULL)
      g_string_append_printf (js, "\\x%02X", *at);
    else
      g_string_append_c (js, *at);
  g_string_append_c (js, '\'');
}

static void
write_real (GString *js, double value)
{
  if (isfinite (value))
    lap_sql_real (js, &lap_dialect_bigquery, value, TRUE);
  else
    g_string_append (js, isnan (value) ? "NaN" : (value < 0 ? "-Infinity" : "Infinity"));
}

static void
write_literal (GString *js, const LapExpr *expr)
{
  if (lap_expr_is_null (expr))
    g_string_append (js, "null");
  else if (expr->shape.kind == LAP_KIND_BOOL)
    g_string_append (js, expr->boolean ? "true" : "false");
  else if (expr->shape.kind == LAP_KIND_INT)
    g_string_append_printf (js, "%" G_GINT64_FORMAT "n", expr->integer);
  else if (expr->shape.kind == LAP_KIND_REAL)
    write_real (js, expr->real);
  else
    write_text (js, expr->text);
}

/* SQL widens an operand by itself; here that takes a call. */
static void
write_as (GString *js, const LapExpr *expr, LapKind wanted)
{
  LapKind kind = expr->shape.kind;
  gboolean to_real = wanted == LAP_KIND_REAL && (kind == LAP_KIND_INT || kind == LAP_KIND_DECIMAL);
  gboolean to_datetime = wanted == LAP_KIND_DATETIME && kind == LAP_KIND_DATE;
  double number;

  if (to_real && lap_expr_get_number (expr, &number))
    write_real (js, number);
  else if (to_real || to_datetime)
    {
      g_string_append (js, to_real ? "AS_REAL(" : "AS_DATETIME(");
      write_expr (js, expr);
      g_string_append_c (js, ')');
    }
  else
    write_expr (js, expr);
}

static LapKind
operand_kind (const LapExpr *expr)
{
  LapKind kind = LAP_KIND_NULL;

  if (expr->op == LAP_OP_AS_REAL || expr->op == LAP_OP_AS_DATETIME)
    return kind;
  if (expr->op == LAP_OP_LIST)
    return expr->shape.members[0].shape.kind;
  if (expr->op < LAP_OP_EQ || expr->op > LAP_OP_IN)
    return expr->shape.kind == LAP_KIND_REAL || expr->shape.kind == LAP_KIND_DATETIME
               ? expr->shape.kind
               : kind;

  lap_each (arg, expr->args)
    kind = MAX (kind, arg->shape.kind);
  return kind == LAP_KIND_DECIMAL ? LAP_KIND_REAL : kind;
}

static void
write_case (GString *js, const LapExpr *expr)
{
  g_string_append_c (js, '(');
  for (guint i = 0; i < expr->args.len; i++)
    {
      write_as (js, expr->args.at[i], expr->shape.kind);
      if (i % 2 == 1 || i + 1 < expr->args.len)
        g_string_append (js, i % 2 == 0 ? " ? " : " : ");
    }
  g_string_append (js, expr->args.len % 2 == 0 ? "null)" : ")");
}

/* The pattern is RE2's. A replacement stays as it is, since no group is renumbered for one. */
static void
write_regex_arguments (GString *js, const LapExpr *expr)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  LapRegex regex = lap_regex_of_call (arena, expr, LAP_REGEX_RE2, G_MAXINT);

  for (guint i = 0; i < expr->args.len; i++)
    {
      g_string_append (js, i > 0 ? ", " : "");
      if (i == 1 && regex.pattern != NULL)
        write_text (js, regex.pattern);
      else if (i == 2 && regex.group != LAP_REGEX_ANY_GROUP)
        g_string_append_printf (js, "%u", regex.group);
      else
        write_expr (js, expr->args.at[i]);
    }
}

static void
write_call (GString *js, const LapExpr *expr)
{
  g_string_append_printf (js, "%s(", lap_op_id (expr->op));
  if (lap_op_is_regex (expr->op))
    write_regex_arguments (js, expr);
  else
    for (guint i = 0; i < expr->args.len; i++)
      {
        g_string_append (js, i > 0 ? ", " : "");
        write_as (js, expr->args.at[i], operand_kind (expr));
      }

  if (expr->op == LAP_OP_TRY_DECIMAL || expr->op == LAP_OP_REAL_DECIMAL)
    g_string_append_printf (js, ", %u, %u", expr->shape.precision, expr->shape.scale);
  g_string_append_c (js, ')');
}

/* Its members take the kinds of those of @shape. */
static void
write_struct (GString *js, const LapExpr *expr, LapShape shape)
{
  for (guint i = 0; i < expr->args.len; i++)
    {
      g_string_append_printf (js, "%s%s: ", i > 0 ? ", " : "({ ", shape.members[i].name);
      write_as (js, expr->args.at[i], shape.members[i].shape.kind);
    }
  g_string_append (js, " })");
}

static void
write_expr (GString *js, const LapExpr *expr)
{
  switch (expr->op)
    {
    case LAP_OP_LITERAL: write_literal (js, expr); break;
    case LAP_OP_VARIABLE: g_string_append (js, expr->text); break;
    case LAP_OP_CASE: write_case (js, expr); break;
    case LAP_OP_STRUCT: write_struct (js, expr, expr->shape); break;

    case LAP_OP_MEMBER:
      g_string_append (js, expr->args.at[0]->shape.nullable ? "(" : "");
      write_expr (js, expr->args.at[0]);
      g_string_append_printf (js, expr->args.at[0]->shape.nullable ? "?.%s ?? null)" : ".%s",
                              expr->text);
      break;

    case LAP_OP_LAMBDA:
      for (guint i = 1; i < expr->args.len; i++)
        g_string_append_printf (js, "%s%s", i > 1 ? ", " : "(", expr->args.at[i]->text);
      g_string_append (js, ") => ");
      write_expr (js, expr->args.at[0]);
      break;

    default: write_call (js, expr); break;
    }
}

/* What reads the JSON at @path as a value of @shape, or else gives BigQuery that value. */
static void
write_conversion (GString *js, LapShape shape, const char *path, gboolean reads)
{
  static const char *const readers[LAP_N_KINDS] = {
    [LAP_KIND_INT] = "AS_INT",
    [LAP_KIND_DECIMAL] = "AS_TEXT",
    [LAP_KIND_REAL] = "AS_REAL",
    [LAP_KIND_DATETIME] = "AS_DATETIME",
  };
  const char *function = reads ? readers[shape.kind] : NULL;

  if (!reads && shape.kind == LAP_KIND_INT)
    function = "AS_TEXT";

  if (shape.kind == LAP_KIND_LIST)
    {
      g_string_append_printf (js, "%s && %s.map(e => ", path, path);
      write_conversion (js, shape.members[0].shape, "e", reads);
      g_string_append_c (js, ')');
    }
  else if (shape.kind == LAP_KIND_STRUCT)
    {
      g_string_append_printf (js, "%s && { ", path);
      for (guint i = 0; i < shape.n_members; i++)
        {
          g_autofree char *member = g_strconcat (path, ".", shape.members[i].name, NULL);

          g_string_append_printf (js, "%s%s: ", i > 0 ? ", " : "", shape.members[i].name);
          write_conversion (js, shape.members[i].shape, member, reads);
        }
      g_string_append (js, " }");
    }
  else if (function != NULL)
    g_string_append_printf (js, "%s(%s)", function, path);
  else
    g_string_append (js, path);
}

/* Defines each function that @code names, after those that it names in turn. */
static void
write_definitions (GString *js, const char *code, GHashTable *defined)
{
  while (*code != '\0')
    {
      gsize length = strspn (code, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
      g_autofree char *name = g_strndup (code, length);
      const char *definition = NULL;

      code += MAX (length, 1);
      for (LapOp op = 0; op < LAP_N_OPS && g_ascii_isupper (*name); op++)
        if (g_str_equal (lap_op_id (op), name))
          definition = lap_script_operations[op];
      for (const LapScriptHelper *helper = lap_script_helpers; helper->name != NULL; helper++)
        if (g_str_equal (helper->name, name))
          definition = helper->code;

      if (definition != NULL && g_hash_table_add (defined, g_strdup (name)))
        {
          write_definitions (js, definition, defined);
          g_string_append_printf (js, "const %s = %s;\n", name, definition);
        }
    }
}

void
lap_sql_script_body (GString *js, const LapScript *script)
{
  g_autoptr (GString) code = g_string_new ("const read = c => ");
  g_autoptr (GHashTable) defined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  write_conversion (code, script->cell, "c", TRUE);
  g_string_append (code, ";\nconst write = c => ");
  write_conversion (code, script->cell, "c", FALSE);
  g_string_append (code, ";\nconst step = (a, x) => ");
  write_struct (code, script->step, script->cell);

  write_definitions (js, code->str, defined);
  g_string_append (js, code->str);
  g_string_append (js, ";\n"
                       "let state = read(JSON.parse(seed));\n"
                       "const states = every > 1 ? [state] : [];\n"
                       "(JSON.parse(cells) ?? []).forEach((cell, i) => {\n"
                       "  state = step(state, read(cell));\n"
                       "  if ((i + 1) % every === 0) states.push(state);\n"
                       "});\n"
                       "return states.map(write);\n");
}

/* A project's pipelines share one schema, and a tool may fold twice. */
void
lap_sql_script_name (GString *sql, const LapPlan *plan, const LapScript *script)
{
  guint number = 1;

  lap_each (other, plan->scripts)
    {
      if (other == script)
        break;
      number += g_str_equal (other->name, script->name);
    }
  g_string_append_printf (sql, "%s__%s", plan->name, script->name);
  if (number > 1)
    g_string_append_printf (sql, "__%u", number);
}

void
lap_sql_script (GString *sql, const LapPlan *plan, const LapScript *script, const char *schema)
{
  g_string_append_printf (sql, "CREATE OR REPLACE FUNCTION %s.", schema);
  lap_sql_script_name (sql, plan, script);
  g_string_append (sql, "(cells STRING, seed STRING, every FLOAT64)\nRETURNS ARRAY<STRUCT<");
  for (guint i = 0; i < script->cell.n_members; i++)
    {
      LapShape shape = script->cell.members[i].shape;

      g_string_append_printf (sql, "%s%s ", i > 0 ? ", " : "", script->cell.members[i].name);
      lap_sql_type (sql, plan->target,
                    lap_script_returns_text (shape) ? lap_shape (LAP_KIND_TEXT) : shape);
    }
  g_string_append (sql, ">>\nLANGUAGE js AS r\"\"\"\n");
  lap_sql_script_body (sql, script);
  g_string_append (sql, "\"\"\"");
}

typedef struct
{
  LapArena *arena;
  const char *refusal;
} Check;

static gboolean
can_write (LapArena *arena, const LapExpr *part)
{
  if (part->op == LAP_OP_LITERAL || (part->op >= LAP_OP_LAMBDA && part->op <= LAP_OP_MEMBER)
      || part->op == LAP_OP_VARIABLE || part->op == LAP_OP_CASE)
    return TRUE;
  if (part->op >= LAP_OP_ADD && part->op <= LAP_OP_GREATEST && part->shape.kind == LAP_KIND_DECIMAL)
    return FALSE;
  if (lap_op_is_regex (part->op))
    {
      const char *pattern = lap_regex_of_call (arena, part, LAP_REGEX_RE2, G_MAXINT).pattern;

      /* JavaScript's flags hold for a whole pattern. */
      return pattern == NULL || strstr (pattern, "(?i:") == NULL;
    }
  return lap_script_operations[part->op] != NULL;
}

static gboolean
check_part (const LapExpr *part, gpointer data)
{
  Check *check = data;

  if (check->refusal != NULL)
    return FALSE;
  if (!can_write (check->arena, part))
    check->refusal = lap_printf (check->arena,
                                 _ ("On BigQuery a formula that reads its own earlier result runs "
                                    "in JavaScript, which has no form of the operation %s"),
                                 lap_op_id (part->op));
  else if (lap_op_is_regex (part->op))
    check->refusal = lap_regex_of_call (check->arena, part, LAP_REGEX_RE2, G_MAXINT).refusal;
  return TRUE;
}

const char *
lap_script_refusal (LapArena *arena, const LapScript *script)
{
  Check check = { arena };

  if (script->step->cost > MAX_OPERATIONS)
    return _ ("The formula would pass BigQuery’s limit of 32 KB for a JavaScript function");
  lap_expr_walk (script->step, check_part, &check);
  return check.refusal;
}
