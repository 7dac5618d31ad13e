/* The project's dbt macros. Prophecy keeps each one twice: as SQL, and parsed as JSON. */
#include "prophecy/lap-render.h"

#include "base/lap-names.h"

typedef struct
{
  const char *name;
  const char *fallback; /* as Jinja; NULL when the argument is required */
} Parameter;

typedef struct
{
  const char *name;
  const char *body;
  Parameter parameters[3];
} Macro;

/* Prophecy expects these two in every project. */
static const Macro standard_macros[] = {
  {
      "generate_schema_name",
      "  {#- A schema is taken as it is named, without dbt's usual prefix. -#}\n"
      "  {{- (custom_schema_name or target.schema) | trim -}}\n",
      { { "custom_schema_name", "none" }, { "node", "none" } },
  },
  {
      "prophecy_tmp_source",
      "  {#- The table in which Prophecy has put the rows of a file for this run. -#}\n"
      "  {%- set run = var('prophecy_run_id', 'default_run_id') -%}\n"
      "  {%- set stem = ['prophecy_tmp', run, pipelineName, label] | join('__') -%}\n"
      "  {%- for part in [target.database, target.schema, stem ~ ('_' ~ suffix if suffix else '')] "
      "-%}\n"
      "    {{ adapter.quote(part) }}{{ '' if loop.last else '.' }}\n"
      "  {%- endfor -%}\n",
      { { "pipelineName" }, { "label" }, { "suffix", "''" } },
  },
};

static JsonNode *
parameter_node (Parameter parameter)
{
  JsonNode *kind =
      lap_object ({ "type", lap_string ("value") }, { "value", lap_string (parameter.fallback) });

  return lap_object ({ "name", lap_string (parameter.name) }, { "kind", kind },
                     { "optional", lap_boolean (parameter.fallback != NULL) },
                     { "isWorkflowNodeConfiguration", lap_boolean (FALSE) },
                     { "isReferenced", lap_boolean (FALSE) });
}

static void
add_macro (LapArena *arena, LapFiles *files, const Macro *macro)
{
  GString *sql = g_string_new (NULL);
  JsonNode *fields = lap_empty_array ();

  g_string_printf (sql, "{%% macro %s(", macro->name);
  for (guint i = 0; i < G_N_ELEMENTS (macro->parameters) && macro->parameters[i].name; i++)
    {
      Parameter parameter = macro->parameters[i];

      g_string_append_printf (sql, "%s%s", i > 0 ? ", " : "", parameter.name);
      if (parameter.fallback != NULL)
        g_string_append_printf (sql, "=%s", parameter.fallback);
      lap_json_add (fields, parameter_node (parameter));
    }
  g_string_append_printf (sql, ") %%}\n%s{%% endmacro %%}\n", macro->body);

  JsonNode *twin = lap_object (
      { "name", lap_string (macro->name) }, { "macroType", lap_string ("expression") },
      { "definition", lap_string (macro->body) },
      { "parameters", lap_object ({ "type", lap_string ("record") }, { "fields", fields }) },
      { "staleState", lap_string ("none") }, { "version", lap_number (0) });

  lap_files_add (arena, files, lap_printf (arena, "macros/%s.sql", macro->name), sql);
  lap_files_add (arena, files, lap_printf (arena, ".prophecy/ide/macros/%s.json", macro->name),
                 lap_json_print (lap_object ({ macro->name, twin })));
}

void
lap_render_macros (LapArena *arena, LapFiles *files)
{
  for (guint i = 0; i < G_N_ELEMENTS (standard_macros); i++)
    add_macro (arena, files, &standard_macros[i]);
}

void
lap_render_functions (LapRender *render, LapStrings *hooks)
{
  LapNameSet *names = lap_name_set_new (render->arena);

  lap_each (script, render->plan->scripts)
    {
      g_autoptr (GString) body = g_string_new (NULL);
      const char *name =
          lap_printf (render->arena, "create_%s__%s", render->plan->name, script->name);
      Macro macro = { lap_name_set_claim (names, name) };

      lap_sql_script (body, render->plan, script, "{{ target.schema }}");
      macro.body = g_string_append_c (body, '\n')->str;
      add_macro (render->arena, &render->files, &macro);
      lap_push (render->arena, hooks, macro.name);
    }
}
