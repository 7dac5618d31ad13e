#include "migration/lap-report.h"

static JsonObject *
report_message (LapMessage message)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "code", message.code);
  json_object_set_string_member (object, "status", lap_status_name (message.status));
  json_object_set_string_member (object, "text", message.text);
  return object;
}

static JsonObject *
report_tool (const LapVerdict *verdict)
{
  JsonObject *object = json_object_new ();
  JsonArray *gems = json_array_new (), *messages = json_array_new ();

  lap_each (gem, verdict->gems)
    json_array_add_string_element (gems, gem->label);
  lap_each (message, verdict->messages)
    json_array_add_object_element (messages, report_message (message));

  json_object_set_string_member (object, "id", verdict->step->origin->id);
  json_object_set_string_member (object, "type", verdict->step->tool->type);
  json_object_set_string_member (object, "status", lap_status_name (verdict->status));
  json_object_set_array_member (object, "gems", gems);
  json_object_set_array_member (object, "messages", messages);
  return object;
}

JsonObject *
lap_report_workflow (const char *path, const LapMigration *migration, const GError *error)
{
  g_autofree char *file = g_filename_display_name (path);
  JsonObject *object = json_object_new ();
  JsonArray *tools = json_array_new ();

  for (guint i = 0; migration != NULL && i < migration->verdicts.len; i++)
    json_array_add_object_element (tools, report_tool (migration->verdicts.at[i]));

  json_object_set_string_member (object, "file", file);
  json_object_set_string_member (object, "pipeline", migration ? migration->choices.name : NULL);
  json_object_set_string_member (object, "error", error ? error->message : NULL);
  json_object_set_array_member (object, "tools", tools);
  return object;
}
