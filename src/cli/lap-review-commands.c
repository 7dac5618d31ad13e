/* The commands that shorten the list of things to review: verify and accept. */
#include "base/lap-error.h"
#include "cli/lap-cli.h"
#include "migration/lap-reviews.h"
#include "migration/lap-verify.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

#define N_SHOWN 5

typedef LAP_VECTOR (const LapVerification *) Verifications;

/* For people. */

static const char *
quote (LapArena *arena, const char *value)
{
  /* Translators: a value in a table. */
  return value ? lap_printf (arena, _ ("“%s”"), value) : _ ("null");
}

static void
say_difference (LapArena *arena, LapDifference d)
{
  const char *key = d.key ? lap_printf (arena, " (%s)", d.key) : "";
  gulong theirs = d.expected_row, ours = d.our_row;

  switch (d.kind)
    {
    case LAP_DIFFERENCE_CELL:
      /* Translators: a row's number and perhaps its key, a column, and two values. */
      lap_say (_ ("    Row %lu%s, %s: expected %s, computed %s"), theirs, key, d.field,
               quote (arena, d.expected), quote (arena, d.ours));
      break;
    case LAP_DIFFERENCE_MISSING_ROW:
      lap_say (_ ("    Missing row %lu: %s"), theirs, d.expected ? d.expected : "");
      break;
    case LAP_DIFFERENCE_EXTRA_ROW:
      lap_say (_ ("    Extra row %lu: %s"), ours, d.ours ? d.ours : "");
      break;
    case LAP_DIFFERENCE_ORDER:
      lap_say (_ ("    Row %lu%s comes as row %lu"), theirs, key, ours);
      break;
    }
}

static void
say_verification (const LapVerification *v)
{
  const char *title = lap_step_title (v->arena, v->step);
  LapDifference previous = { 0 };
  guint n_alike = 0;

  if (v->expected != NULL)
    /* Translators: a tool, and the file that it is compared with. */
    lap_say (_ ("%s against %s"), title, v->expected);
  else
    lap_say ("%s", title);
  lap_each (finding, v->findings)
    lap_say ("  %s", finding);
  lap_each (difference, v->comparison.differences)
    {
      n_alike = difference.kind == previous.kind && difference.field == previous.field ? n_alike + 1
                                                                                       : 1;
      previous = difference;
      if (n_alike <= N_SHOWN)
        say_difference (v->arena, difference);
    }
}

/* For scripts. */

static void
set_strings (JsonObject *object, const char *name, LapStrings strings)
{
  JsonArray *array = json_array_new ();

  lap_each (string, strings)
    json_array_add_string_element (array, string);
  json_object_set_array_member (object, name, array);
}

static void
set_row (JsonObject *object, const char *name, guint64 row)
{
  if (row == 0)
    json_object_set_null_member (object, name);
  else
    json_object_set_int_member (object, name, (gint64) row);
}

static JsonObject *
append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

static JsonArray *
set_array (JsonObject *object, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, name, array);
  return array;
}

static void
report_comparison (JsonObject *object, const LapComparison *c)
{
  json_object_set_int_member (object, "expected_rows", (gint64) c->n_expected);
  json_object_set_int_member (object, "rows", (gint64) c->n_ours);
  json_object_set_int_member (object, "missing_rows", (gint64) c->n_missing);
  json_object_set_int_member (object, "extra_rows", (gint64) c->n_extra);
  json_object_set_boolean_member (object, "wrong_order", c->order_is_wrong);
  set_strings (object, "key", c->key);
  set_strings (object, "missing_columns", c->missing_fields);
  set_strings (object, "extra_columns", c->extra_fields);
  json_object_set_boolean_member (object, "wrong_column_order", c->fields_moved);

  JsonArray *retyped = set_array (object, "retyped_columns");
  JsonArray *changed = set_array (object, "changed_columns");
  JsonArray *differences = set_array (object, "differences");

  lap_each (field, c->retyped)
    {
      JsonObject *each = append_object (retyped);

      json_object_set_string_member (each, "column", field.column->name);
      json_object_set_string_member (each, "expected", lap_type_name (field.expected.kind));
      json_object_set_string_member (each, "computed", lap_type_name (field.column->type.kind));
    }
  lap_each (field, c->changed)
    {
      JsonObject *each = append_object (changed);

      json_object_set_string_member (each, "column", field.column->name);
      json_object_set_int_member (each, "cells", (gint64) field.n_cells);
    }
  lap_each (d, c->differences)
    {
      JsonObject *each = append_object (differences);

      json_object_set_string_member (each, "kind", lap_difference_kind_name (d.kind));
      set_row (each, "expected_row", d.expected_row);
      set_row (each, "row", d.our_row);
      json_object_set_string_member (each, "key", d.key);
      json_object_set_string_member (each, "column", d.field);
      json_object_set_string_member (each, "expected", d.expected);
      json_object_set_string_member (each, "computed", d.ours);
    }
}

static void
print_json (const LapCall *call, Verifications verifications)
{
  g_autoptr (JsonObject) report = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), report);
  g_autofree char *json = NULL;

  json_object_set_double_member (report, "tolerance", call->tolerance);

  JsonArray *checks = set_array (report, "checks");

  lap_each (v, verifications)
    {
      JsonObject *check = append_object (checks);
      g_autofree char *file = v->expected ? g_filename_display_name (v->expected) : NULL;

      json_object_set_string_member (check, "tool", v->step->origin->id);
      json_object_set_string_member (check, "expected", file);
      json_object_set_string_member (check, "outcome", lap_verify_outcome_name (v->outcome));
      set_strings (check, "findings", v->findings);
      report_comparison (check, &v->comparison);
    }
  json = json_to_string (root, TRUE);
  (void) puts (json);
}

/* The commands. */

static LapStrings
tools_to_verify (const LapCall *call, const LapMigration *migration)
{
  LapStrings ids = { 0 };

  if (call->tool != NULL)
    lap_push (call->arena, &ids, call->tool);
  lap_each (step, migration->translation->steps)
    if (call->tool == NULL && lap_step_is_output (step))
      lap_push (call->arena, &ids, step->origin->id);
  return ids;
}

/* Loads the record afresh: a comparison may have taken long, and the window may have it open. */
static gboolean
record (const LapCall *call, const LapMigration *migration, Verifications verifications,
        GError **error)
{
  g_autofree char *path = lap_reviews_path (call->choices.mapping);
  g_autoptr (LapReviews) reviews = lap_reviews_load (path, error);

  if (reviews == NULL)
    return FALSE;
  lap_each (v, verifications)
    if (v->outcome != LAP_VERIFY_NOTHING)
      lap_reviews_set_verified (reviews, migration, v->step->origin->id,
                                v->outcome == LAP_VERIFY_MATCHES);
  return lap_reviews_save (reviews, error);
}

LapExit
lap_command_verify (LapCall *call)
{
  g_autoptr (LapMigration) migration = lap_call_migrate (call, FALSE);
  g_autoptr (GError) error = NULL;
  Verifications verifications = { 0 };
  gboolean all_match = TRUE;

  if (migration == NULL)
    return LAP_EXIT_FAILED;

  LapStrings ids = tools_to_verify (call, migration);

  lap_each (id, ids)
    {
      LapVerifyRequest request = { id, call->anchor, call->expected, call->keys, call->tolerance };
      LapVerification *v = lap_verify (migration, &request, call->cancellable, &error);

      if (v == NULL)
        return lap_complain (call->paths.at[0], error);
      lap_push (call->arena, &verifications,
                lap_arena_adopt (call->arena, v, (GDestroyNotify) lap_verification_free));
      all_match &= v->outcome == LAP_VERIFY_MATCHES;
      if (!call->json)
        say_verification (v);
    }

  if (call->json)
    print_json (call, verifications);
  if (ids.len == 0)
    lap_warn (_ ("%s: Nothing was compared, since the workflow has no Output. Use --tool and "
                 "--expected."),
              call->paths.at[0]);
  else if (call->choices.mapping != NULL && !record (call, migration, verifications, &error))
    return lap_complain (NULL, error);
  return ids.len > 0 && all_match ? LAP_EXIT_DONE : LAP_EXIT_FAILED;
}

LapExit
lap_command_accept (LapCall *call)
{
  g_autoptr (LapMigration) migration = lap_call_migrate (call, TRUE);
  g_autoptr (LapReviews) reviews = lap_reviews_copy (call->choices.reviews);
  g_autoptr (GError) error = NULL;

  if (migration == NULL)
    return LAP_EXIT_FAILED;
  if (call->withdraw && !lap_reviews_withdraw (reviews, migration, call->tool))
    lap_fail (&error, LAP_ERROR_SETTING, _ ("Tool %s has not been accepted"), call->tool);
  else if ((call->withdraw
            || lap_reviews_accept (reviews, migration, call->tool, call->note, &error))
           && lap_reviews_save (reviews, &error))
    return LAP_EXIT_DONE;
  return lap_complain (call->paths.at[0], error);
}
