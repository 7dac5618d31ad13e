/* Actions rewrite other tools' settings before a run, so a macro's tools hold only placeholders. */
#include "translate/io/lap-secrets.h"
#include "translate/macros/lap-destination.h"
#include "translate/macros/lap-macro.h"

/* Stands for the one question that is connected. */
#define CONNECTED "#input"

typedef struct
{
  LapScope scope;
  LapTranslator tr; /* of the Action, Condition or Error tool */
  const LapXml *xml;
  LapTurn *target;
  const char *old;         /* the text at the destination */
  gboolean takes_text;     /* numbers and flags are read as text */
  gboolean *is_unanswered; /* set when a formula reads a question that has no answer */
} Action;

static LapTurn *
find_turn (LapRun *run, const char *id)
{
  lap_each (tool, run->workflow->tools)
    if (g_strcmp0 (tool->id, id) == 0)
      return &run->turns[tool->index];
  return NULL;
}

/* Older files name the question; newer ones connect it. */
static LapBinding *
find_answer (Action *a, const char *name)
{
  LapRun *run = a->tr.run;
  LapBinding *binding = *name != '\0' ? lap_translator_find_binding (&a->tr, name) : NULL;

  if (binding == NULL)
    binding = lap_run_find (run, lap_printf (run->arena, "Question.%s", name));
  if (binding == NULL)
    binding = lap_run_find (run, lap_printf (run->arena, "Question.ControlParam.%s", name));
  lap_each (wire, a->tr.tool->inputs)
    if (binding == NULL && (*name == '\0' || g_str_equal (name, CONNECTED)))
      binding = lap_run_find_answer (run, wire->from->id);
  return binding;
}

static const LapExpr *
resolve (const LapScope *scope, const char *name, int row, GError **error)
{
  Action *a = (Action *) scope;
  LapBinding *binding = find_answer (a, name);

  if (binding == NULL && g_ascii_strcasecmp (name, "Destination") == 0)
    return lap_text (scope->arena, lap_run_fill_text (a->tr.run, a->old));
  if (binding == NULL)
    {
      LapGemScope outer = lap_translator_scope (&a->tr, NULL);

      return lap_gem_scope_resolve (&outer.scope, name, row, error);
    }

  binding->was_read_as_text = TRUE;
  *a->is_unanswered |= binding->is_unanswered;
  return lap_constant_literal (scope->arena, binding->text, binding->is_number && !a->takes_text);
}

/* NULL, without an error, when it needs an answer that is not there. */
static const char *
evaluate (Action *a, gboolean is_condition, GError **error)
{
  g_autoptr (GString) formula =
      g_string_new (lap_run_fill_text (a->tr.run, lap_xml_string (a->xml, "Expression", "")));
  gboolean is_unanswered = FALSE;
  const LapExpr *value = NULL;
  LapStrings values = { 0 };

  g_string_replace (formula, "{{INPUT}}", "[" CONNECTED "]", 0);
  a->scope = a->tr.scope;
  a->scope.resolve = resolve;
  a->is_unanswered = &is_unanswered;

  /* Authors use one check box both as a truth value and as the text "True". */
  for (a->takes_text = FALSE; value == NULL && a->takes_text <= TRUE; a->takes_text++)
    value = (is_condition ? lap_compile_condition : lap_compile) (
        &a->scope, formula->str, a->takes_text && !is_unanswered ? error : NULL);
  a->is_unanswered = NULL;
  if (value == NULL || is_unanswered)
    return NULL;

  if (value->shape.kind == LAP_KIND_BOOL)
    value = lap_expr (a->tr.arena, "if($1, 'True', 'False')", value);
  if (!lap_translator_evaluate (&a->tr, LAP_EXPRS (value), &values, error))
    return NULL;
  return values.at[0] ? values.at[0] : "";
}

/* An open answer goes in as its %marker%, and the tool that holds it sees to the rest. */
static const char *
plain_answer (Action *a, GError **error)
{
  LapBinding *binding = find_answer (a, lap_xml_string (a->xml, "Variable", ""));

  if (binding == NULL)
    return lap_fail_null (error, LAP_ERROR_SETTING, _ ("No question is connected to it"));
  if (binding->is_unanswered)
    return NULL;
  if ((binding->open != NULL || binding->is_secret) && a->target->step->tool->role == LAP_TOOL_PLAIN
      && strchr (binding->name, '%') == NULL && !lap_xml_is (a->xml, "Type", "UpdateSelect"))
    return lap_printf (a->tr.arena, "%%%s%%", binding->name);
  binding->was_read_as_text = TRUE;
  return binding->text ? binding->text : "";
}

static const char *
new_text (Action *a, GError **error)
{
  if (!lap_xml_is (a->xml, "Type", "UpdateValue")
      && !lap_xml_is (a->xml, "Expression", "{{INPUT}}"))
    return evaluate (a, FALSE, error);

  const char *answer = plain_answer (a, error);
  const char *part = lap_xml_string (a->xml, "ReplaceText", "");

  if (answer == NULL || !lap_xml_bool (a->xml, "Replace", FALSE) || *part == '\0')
    return answer;

  g_autoptr (GString) text = g_string_new (a->old);

  g_string_replace (text, part, answer, 0);
  return lap_strdup (a->tr.arena, text->str);
}

static LapXml *
editable_config (Action *a, const char *id, GError **error)
{
  LapTurn *turn = a->target = find_turn (a->tr.run, id);

  if (turn == NULL || turn->config == NULL)
    return lap_fail_null (error, LAP_ERROR_SETTING, _ ("The tool that it changes is not there"));
  if (turn->config == turn->step->tool->config)
    turn->config = lap_xml_copy (a->tr.arena, turn->config);
  return (LapXml *) turn->config;
}

static gboolean
set_xml (Action *a, LapXml *element, const char *text, GError **error)
{
  const char *wrapped = lap_printf (a->tr.arena, "<x>%s</x>", text);
  g_autoptr (GBytes) bytes = g_bytes_new_static (wrapped, strlen (wrapped));
  const LapXml *content = lap_xml_parse (a->tr.arena, bytes, error);

  if (content == NULL)
    return FALSE;
  if (lap_xml_bool (a->xml, "OuterXml", FALSE))
    {
      content = content->child ? content->child : content;
      element->name = content->name;
      element->attributes = content->attributes;
    }
  element->text = content->text;
  element->child = content->child;
  return TRUE;
}

static const char *
xml_at (Action *a, const LapXml *element)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_outer = lap_xml_bool (a->xml, "OuterXml", FALSE);

  for (const LapXml *part = is_outer ? element : element->child; part != NULL;
       part = is_outer ? NULL : part->next)
    {
      g_autofree char *printed = lap_xml_print (part);

      g_string_append (text, printed);
    }
  return text->len > 0 ? lap_strdup (a->tr.arena, text->str) : element->text;
}

/* The id in a destination goes stale when a tool is replaced; the action's own wire does not. */
static const char *
target_id (const Action *a, const char *written)
{
  LapWires wires = a->tr.tool->outputs;

  return wires.len == 1 && g_str_equal (a->tr.tool->type, "Action") ? wires.at[0]->to->id : written;
}

static gboolean
update (Action *a, const char *destination, GError **error)
{
  gsize length = strcspn (destination, "/");
  LapXml *config =
      editable_config (a, target_id (a, lap_strndup (a->tr.arena, destination, length)), error);
  gboolean is_raw = lap_xml_is (a->xml, "Type", "UpdateRawXml");
  g_autoptr (GError) fault = NULL;

  if (config == NULL)
    return FALSE;

  LapDestination place = lap_destination_find (a->tr.arena, config,
                                               destination + length + (destination[length] == '/'));

  if (place.element == NULL)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("The setting “%s” is not there"), destination);
  a->old = is_raw ? xml_at (a, place.element) : *place.text;

  const char *text = new_text (a, &fault);

  if (fault != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  if (text != NULL && is_raw)
    return set_xml (a, place.element, text, error);
  if (text != NULL)
    *place.text = text;
  return TRUE;
}

/* The answer of a list of fields is "a=True,b=False". */
static gboolean
update_select (Action *a, GError **error)
{
  LapArena *arena = a->tr.arena;
  LapXml *config = editable_config (a, lap_xml_get (a->xml, "SelectTool@value"), error);
  const char *answer = config ? plain_answer (a, NULL) : NULL;
  LapXml *list = (LapXml *) lap_xml_find (config, "SelectFields");
  g_auto (GStrv) ticks = g_strsplit (answer ? answer : "", ",", -1);

  for (guint i = 0; list != NULL && ticks[i] != NULL && strchr (ticks[i], '=') != NULL; i++)
    {
      const char *equals = strrchr (ticks[i], '=');
      const char *field = lap_strndup (arena, ticks[i], equals - ticks[i]);
      LapXml **link = &list->child;

      while (*link != NULL && !lap_xml_is (*link, "@field", field))
        link = &(*link)->next;
      if (*link == NULL)
        {
          *link = lap_new (arena, LapXml);
          **link = (LapXml){ "SelectField", "" };
          *lap_destination_find (arena, *link, "@field").text = field;
        }
      *lap_destination_find (arena, *link, "@selected").text = lap_strdup (arena, equals + 1);
    }
  return config != NULL;
}

static gboolean
change (Action *a, GError **error)
{
  const char *type = lap_xml_string (a->xml, "Type", "");
  const char *destination = lap_xml_get (a->xml, "Destination");

  if (g_str_equal (type, "UpdateSelect"))
    return update_select (a, error);
  if (g_str_equal (type, "DeleteTool"))
    {
      a->target = find_turn (a->tr.run, lap_xml_get (a->xml, "DeleteTool@value"));
      if (a->target != NULL)
        a->target->is_deleted = TRUE;
      return TRUE;
    }
  if (destination != NULL)
    return *destination == '\0' || update (a, destination, error);
  if (!g_str_equal (type, "UpdateInput") && !g_str_equal (type, "UpdateOutput"))
    return lap_fail (error, LAP_ERROR_UNSUPPORTED, _ ("Its kind, “%s”, is not converted"), type);

  /* These set the file of the tool that they are connected to. */
  lap_each (wire, a->tr.tool->outputs)
    {
      LapXml *config = editable_config (a, wire->to->id, NULL);
      LapDestination file = lap_destination_find (a->tr.arena, config, "File");
      const char *answer = file.element ? plain_answer (a, NULL) : NULL;

      if (answer != NULL)
        *file.text = answer;
    }
  return TRUE;
}

static Action
new_action (LapRun *run, const LapXml *xml)
{
  LapTurn *turn = find_turn (run, lap_xml_get (xml, "ToolId@value"));

  return (Action){ .tr = lap_run_translator (run, (turn ? turn : run->turns)->step),
                   .xml = xml,
                   .old = "" };
}

static void
report (Action *a, const GError *fault)
{
  const char *id = a->tr.step->origin->id;

  for (guint i = 0; i < 1 + (a->target != NULL); i++)
    {
      a->tr.step = i ? a->target->step : a->tr.step;
      lap_translator_say (&a->tr, LAP_STATUS_REVIEW, "action-skipped",
                          _ ("The action of tool %s is left out, so a setting stays as it was "
                             "saved. %s"),
                          id, lap_without_secrets (a->tr.arena, fault->message));
    }
}

static gboolean apply_all (LapRun *run, const LapXml *list, GError **error);

static gboolean
apply (LapRun *run, const LapXml *xml, GError **error)
{
  g_autoptr (GError) fault = NULL;
  Action a = new_action (run, xml);
  gboolean is_error = lap_xml_is (xml, "Type", "Error");
  const char *verdict = "True";

  if (g_str_equal (xml->name, "Condition") || is_error)
    verdict = evaluate (&a, TRUE, &fault);
  else if (g_str_equal (xml->name, "Action"))
    change (&a, &fault);

  if (fault != NULL && !is_error)
    report (&a, fault);

  /* An app that is merely opened has not been given its answers yet. */
  if (is_error && g_strcmp0 (verdict, "True") == 0
      && (run->call != NULL || run->request->options.assignments.len > 0))
    return lap_fail (error, LAP_ERROR_SETTING, _ ("The answers are refused: %s"),
                     lap_xml_string (xml, "Description", ""));
  return verdict == NULL || apply_all (run, lap_xml_find (xml, verdict), error);
}

static gboolean
apply_all (LapRun *run, const LapXml *list, GError **error)
{
  for (const LapXml *xml = list ? list->child : NULL; xml != NULL; xml = xml->next)
    if (!apply (run, xml, error))
      return FALSE;
  return TRUE;
}

gboolean
lap_actions_apply (LapRun *run, GError **error)
{
  return run->workflow->tools.len == 0
         || apply_all (run, lap_xml_find (run->workflow->properties, "RuntimeProperties/Actions"),
                       error);
}
