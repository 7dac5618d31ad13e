/* Filter and Formula In-DB. Their expressions are the database's SQL, and pass through with their
 * fields found and their quotes respelt. */
#include "translate/io/lap-foreign-sql.h"
#include "translate/lap-translator.h"

/* What every database and every target reads alike. Division is not: some drop the fraction. */
#define PORTABLE                                                                                \
  " ( ) , + - * = < > ! AND OR NOT IS NULL IN BETWEEN CASE WHEN THEN ELSE END COALESCE NULLIF " \
  "ABS UPPER LOWER "

static const LapExpr *
pass_through (LapTranslator *tr, const LapGem *input, const LapToken *token, LapShape shape,
              GError **error)
{
  const char *doubtful = NULL;
  gboolean has_text = FALSE, has_plus = FALSE;
  LapExprs parts = { 0 };

  for (; token->kind != LAP_TOKEN_END; token++)
    {
      gboolean may_be_field = token->kind == LAP_TOKEN_NAME
                              || (token->kind == LAP_TOKEN_WORD && !lap_token_is (token, PORTABLE)
                                  && !lap_token_is (token + 1, " ( "));
      const LapColumn *field = may_be_field ? lap_gem_find (input, token->text) : NULL;

      if (token->kind == LAP_TOKEN_NAME && !lap_translator_field (input, token->text, error))
        return NULL;

      /* Either would read or move rows that the gems around it know nothing of. */
      if (field == NULL && lap_token_is (token, " SELECT OVER "))
        return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                              _ ("The expression has a subquery or a window. Put it in a SQL "
                                 "Statement gem"));
      if (doubtful == NULL && field == NULL && token->kind != LAP_TOKEN_TEXT
          && token->kind != LAP_TOKEN_NUMBER && !lap_token_is (token, PORTABLE))
        doubtful = token->text;
      has_text |= token->kind == LAP_TOKEN_TEXT || (field && !lap_type_is_number (field->type));
      has_plus |= lap_token_is (token, " + - ");
      lap_foreign_append (tr->arena, &parts, token, field ? lap_ref (tr->arena, field) : NULL);
    }

  /* SQL Server joins text with "+", and Oracle adds days with it. */
  if (doubtful != NULL || (has_text && has_plus))
    lap_translator_say (
        tr, LAP_STATUS_REVIEW, "foreign-sql",
        _ ("The SQL was written for another database. Check that “%s”, and the rest "
           "of it, means the same on the warehouse."),
        doubtful ? doubtful : "+");
  shape.nullable = TRUE;
  return lap_expr_verbatim (tr->arena, parts, shape);
}

static const LapExpr *
read_number (LapTranslator *tr, const char *text, LapType type)
{
  return lap_store (&tr->scope, lap_text (tr->arena, text),
                    lap_type_is_number (type) && strpbrk (text, ".eE") ? lap_type (LAP_TYPE_DOUBLE)
                    : lap_type_is_integer (type)                       ? lap_type (LAP_TYPE_INT64)
                                                                       : type);
}

/* Filter. */

/* The operand may come with its quotes or without. */
static const LapExpr *
read_operand (LapTranslator *tr, const LapColumn *field, GError **error)
{
  const char *text = lap_xml_string (tr->config, "Simple/Operands/Operand", "");
  const LapToken *token = text[0] == '\'' ? lap_foreign_split (tr->arena, text, NULL) : NULL;

  if (token != NULL && token[1].kind == LAP_TOKEN_END)
    text = token->text;
  if (lap_type_is_string (field->type))
    return lap_text (tr->arena, text);
  if (field->type.kind != LAP_TYPE_DATE && field->type.kind != LAP_TYPE_DATETIME)
    return read_number (tr, text, field->type);
  if (lap_date (tr->arena, text) == NULL)
    return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                          _ ("“%s” is not a date of the form yyyy-mm-dd"), text);
  return lap_date (tr->arena, text);
}

static const LapExpr *
basic_condition (LapTranslator *tr, const LapGem *input, GError **error)
{
  static const struct
  {
    const char *test;
    const char *template;
  } tests[] = {
    { "=", "$1 = $2" },   { "!=", "$1 != $2" },        { "<>", "$1 != $2" },
    { "<", "$1 < $2" },   { "<=", "$1 <= $2" },        { ">", "$1 > $2" },
    { ">=", "$1 >= $2" }, { "IsNull", "is_null($1)" }, { "IsNotNull", "not_null($1)" },
  };
  const char *test = lap_xml_string (tr->config, "Simple/Operator", "");
  const LapColumn *field =
      lap_translator_field (input, lap_xml_get (tr->config, "Simple/Field"), error);

  if (field == NULL)
    return NULL;

  const LapExpr *value = lap_ref (tr->arena, field);

  lap_translator_setting (tr, _ ("Condition"),
                          lap_printf (tr->arena, "\"%s\" %s %s", field->name, test,
                                      lap_xml_string (tr->config, "Simple/Operands/Operand", "")),
                          NULL);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    if (g_str_equal (test, tests[i].test))
      {
        const LapExpr *operand = test[0] == 'I' ? value : read_operand (tr, field, error);

        return operand ? lap_expr (tr->arena, tests[i].template, value, operand) : NULL;
      }
  return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                        _ ("The operator “%s” is not converted. Write it as a custom filter"),
                        test);
}

static const LapExpr *
custom_condition (LapTranslator *tr, const LapGem *input, GError **error)
{
  const char *sql = lap_xml_string (tr->config, "Expression", "");
  const LapToken *tokens = lap_foreign_split (tr->arena, sql, error);

  if (tokens == NULL)
    return NULL;
  lap_translator_setting (tr, _ ("Condition"), sql, NULL);
  return pass_through (tr, input, tokens, lap_shape (LAP_KIND_BOOL), error);
}

gboolean
lap_translate_indb_filter (LapTranslator *tr, GError **error)
{
  const LapGem *input = lap_translator_input (tr, NULL, error);
  gboolean is_basic = lap_xml_is (tr->config, "Mode", "Simple");
  const LapExpr *condition =
      input ? (is_basic ? basic_condition : custom_condition) (tr, input, error) : NULL;

  if (condition == NULL)
    return FALSE;

  const LapGem *rejected =
      lap_gem_filter (tr->b, input, lap_expr (tr->arena, "not($1)", condition));

  lap_each (wire, tr->tool->outputs)
    if (condition->shape.nullable && g_str_equal (wire->from_anchor, "False"))
      lap_translator_say (tr, LAP_STATUS_CONVERTED, "null-condition",
                          _ ("As in SQL, a row whose condition is null leaves by neither anchor."));
  lap_translator_output (tr, "True", lap_gem_filter (tr->b, input, condition));
  return lap_translator_output (tr, "False", lap_gem_named (tr->b, rejected, "False"));
}

/* Formula. */

/* The SQL's own type is not known, so it is given another than the field's: the cast then stays. */
static const LapExpr *
cast_through (LapTranslator *tr, const LapGem *input, const LapToken *tokens, LapType type,
              GError **error)
{
  static const struct
  {
    LapKind from;
    const char *template;
  } casts[LAP_N_KINDS] = {
    [LAP_KIND_INT] = { LAP_KIND_REAL, "as_int($1)" },
    [LAP_KIND_REAL] = { LAP_KIND_INT, "as_real($1)" },
    [LAP_KIND_DECIMAL] = { LAP_KIND_INT, NULL },
    [LAP_KIND_TEXT] = { LAP_KIND_INT, "as_text($1)" },
    [LAP_KIND_DATE] = { LAP_KIND_DATETIME, "as_date($1)" },
    [LAP_KIND_DATETIME] = { LAP_KIND_DATE, "as_datetime($1)" },
  };
  LapShape shape = lap_shape_of_type (type);
  LapKind from = casts[shape.kind].from;
  const LapExpr *value = pass_through (tr, input, tokens, from ? lap_shape (from) : shape, error);

  if (value == NULL || from == LAP_KIND_NULL)
    return value;
  if (shape.kind == LAP_KIND_DECIMAL)
    return lap_expr_decimal (tr->arena, value, shape.precision, shape.scale);

  shape.nullable = TRUE;
  return lap_expr_assume (tr->arena, lap_expr (tr->arena, casts[shape.kind].template, value),
                          shape);
}

static const LapExpr *
read_formula (LapTranslator *tr, const LapGem *input, const char *sql, LapType type, GError **error)
{
  const LapToken *token = lap_foreign_split (tr->arena, sql, error);

  if (token == NULL)
    return NULL;
  if (token[1].kind != LAP_TOKEN_END)
    return cast_through (tr, input, token, type, error);

  const LapColumn *field = lap_token_is_name (token) ? lap_gem_find (input, token->text) : NULL;

  if (field != NULL)
    return lap_store (&tr->scope, lap_ref (tr->arena, field), type);
  if (token->kind == LAP_TOKEN_TEXT || token->kind == LAP_TOKEN_NUMBER)
    return lap_store (&tr->scope, lap_text (tr->arena, token->text), type);
  return cast_through (tr, input, token, type, error);
}

gboolean
lap_translate_indb_formula (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_translator_input (tr, NULL, error);

  if (gem == NULL)
    return FALSE;

  lap_xml_each (entry, tr->config, "FormulaFields/FormulaField")
    {
      const char *name = lap_xml_string (entry, "@field", "");
      const char *sql = lap_xml_string (entry, "@expression", "");
      const LapColumn *old = lap_gem_find (gem, name);
      LapType type = old ? old->type : (LapType){ 0 };
      const LapExpr *value;

      if (name[0] == '\0')
        return lap_fail (error, LAP_ERROR_SETTING, _ ("A formula names no field"));
      if ((old == NULL
           && !lap_translator_type (lap_xml_string (entry, "@type", ""),
                                    lap_xml_get (entry, "@size"), &type, error))
          || (value = read_formula (tr, gem, sql, type, error)) == NULL)
        return FALSE;

      LapItem item = lap_item_field (tr->b, old ? old->name : name, type, value);

      lap_translator_setting (tr, name, sql, item.column);
      gem = lap_gem_with (tr->b, gem, item);
    }
  return lap_translator_output (tr, "Output", gem);
}
