/* Prints operations.def as JSON, with each target's query and the JavaScript, for
 * tests/warehouses to run. */
#include "lap-samples.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

static JsonArray *
new_strings (LapStrings strings)
{
  JsonArray *array = json_array_new ();

  lap_each (string, strings)
    json_array_add_string_element (array, string);
  return array;
}

static JsonArray *
new_cells (const LapRows *rows, const LapMember *members)
{
  JsonArray *cells = json_array_new ();

  for (guint row = 0; row < rows->n_rows; row++)
    {
      JsonObject *cell = json_object_new ();

      for (guint i = 0; i < rows->fields.len; i++)
        {
          const char *value = lap_rows_cell (rows, row, i);

          if (value != NULL && members[i].shape.kind == LAP_KIND_BOOL)
            json_object_set_boolean_member (cell, members[i].name, *value == 't');
          else
            json_object_set_string_member (cell, members[i].name, value);
        }
      json_object_set_null_member (cell, "y1");
      json_array_add_object_element (cells, cell);
    }
  return cells;
}

/* The sample as a fold's step that ignores its state, unless JavaScript cannot compute it. */
static void
add_script (LapArena *arena, JsonObject *object, const LapSample *sample)
{
  const LapRows *rows = lap_sample_rows (arena, sample);
  g_autoptr (GString) js = g_string_new (NULL);
  LapMember members[LAP_SAMPLE_COLUMNS];
  LapShape cell = { .kind = LAP_KIND_STRUCT, .members = members, .n_members = rows->fields.len };
  LapStrings names = { 0 };
  LapExprs values = { 0 };

  lap_each (field, rows->fields)
    {
      const char *name = lap_printf (arena, "x%u", names.len + 1);

      members[names.len] = (LapMember){ name, lap_shape_of_type (field.type) };
      lap_push (arena, &names, name);
    }

  const LapExpr *row = lap_expr_variable (arena, 'x', cell);

  lap_each (name, names)
    lap_push (arena, &values, lap_expr_member (arena, row, name));
  lap_push (arena, &names, "y1");
  lap_push (arena, &values, lap_sample_expr (arena, sample, values, NULL));

  const LapExpr *step = lap_expr_struct (arena, names, values);
  LapScript script = { "sample", step->shape, step };

  if (lap_target_bigquery->refusal (lap_target_bigquery, arena,
                                    lap_expr_script (arena, &script, LAP_EXPRS (row, row, row))))
    return;
  lap_sql_script_body (js, &script);
  json_object_set_string_member (object, "javascript", js->str);
  json_object_set_array_member (object, "cells", new_cells (rows, step->shape.members));
}

int
main (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();

  for (const LapSample *sample = lap_samples; sample->template != NULL; sample++)
    {
      g_autoptr (JsonObject) object = json_object_new ();
      g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
      g_autofree char *line = NULL;
      LapKind kind = LAP_KIND_NULL;

      for (const LapTarget *const *target = lap_targets; *target != NULL; target++)
        if (sample->kind != LAP_SAMPLE_LOOPS || (*target)->can_fold)
          json_object_set_string_member (object, (*target)->name,
                                         lap_sample_query (arena, sample, *target, &kind));
      if (sample->kind <= LAP_SAMPLE_LOOPS)
        add_script (arena, object, sample);

      json_object_set_int_member (object, "line", sample->line);
      json_object_set_string_member (object, "template", sample->template);
      json_object_set_boolean_member (object, "is_real", kind == LAP_KIND_REAL);
      json_object_set_boolean_member (object, "is_decimal", kind == LAP_KIND_DECIMAL);
      json_object_set_array_member (object, "result",
                                    new_strings (lap_sample_values (arena, sample->result)));
      line = json_to_string (node, FALSE);
      puts (line);
    }
  return 0;
}
