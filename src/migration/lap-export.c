#include "migration/lap-export.h"

#include "base/lap-error.h"
#include "migration/lap-worker.h"

/* An Event's settings may hold addresses and passwords, so a task only points to it. */
static void
add_events (const LapWorkflow *workflow, LapArena *arena, LapTasks *tasks)
{
  if (!lap_xml_bool (workflow->properties, "Events/Enabled", TRUE))
    return;

  lap_xml_each (event, workflow->properties, "Events/Event")
    {
      const char *when = lap_xml_string (event, "When", "");
      const char *text = lap_xml_find (event, "SendMail") != NULL ? lap_printf (
          arena, _("An Event sends an e-mail (%s). Set it up again in the pipeline’s schedule."),
                    when)
          : lap_printf (
              arena,
              _("An Event runs a command (%s). Set it up again in the pipeline’s schedule."),
                 when);

      if (!g_str_equal (when, "Disabled"))
        lap_push (arena, tasks, (LapTask){ NULL, { LAP_STATUS_UNSUPPORTED, "event", text } });
    }
}

LapTasks
lap_migration_tasks (const LapMigration *self, LapArena *arena)
{
  LapTasks tasks = { 0 };

  lap_each (verdict, self->verdicts)
    lap_each (message, verdict->messages)
      if (message.status >= LAP_STATUS_REVIEW)
        lap_push (arena, &tasks, (LapTask){ lap_step_title (arena, verdict->step), message });
  add_events (self->workflow, arena, &tasks);
  return tasks;
}

const LapOutcome *
lap_migration_export (LapMigration *self, LapArena *arena, const char *directory, gboolean force,
                      GError **error)
{
  g_autoptr (LapProject) project = lap_project_open (directory, self->choices.target, force, error);
  g_autofree char *file = g_filename_display_basename (lap_document_get_path (self->document));
  const LapOutcome *outcome = NULL;

  g_return_val_if_fail (self->plan != NULL, NULL);

  if (project != NULL
      && lap_project_add (project, self->plan, file, lap_migration_tasks (self, arena), error))
    outcome = lap_project_commit (project, error);
  if (outcome == NULL)
    return NULL;

  /* A copy, since the project holds its folder's lock for as long as it lives. */
  LapOutcome *copy = lap_arena_copy (arena, outcome, sizeof *outcome, sizeof *outcome);

  copy->kept = lap_strings_copy (arena, outcome->kept);
  copy->idle = lap_strings_copy (arena, outcome->idle);
  return copy;
}

typedef struct
{
  LapArena *arena;
  LapMigration *migration;
  const char *directory;
  gboolean force;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  lap_migration_unref (request->migration);
  lap_arena_free (request->arena);
}

static gpointer
export_on_worker (GTask *task, gpointer data, GError **error)
{
  Request *request = data;

  return (gpointer) lap_migration_export (request->migration, request->arena, request->directory,
                                          request->force, error);
}

void
lap_migration_export_async (LapMigration *self, const char *directory, gboolean force,
                            GCancellable *cancellable, GAsyncReadyCallback done, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, done, data);
  LapArena *arena = lap_arena_new ();
  Request *request = lap_new (arena, Request);

  *request = (Request){ arena, lap_migration_ref (self), lap_strdup (arena, directory), force };
  g_task_set_task_data (task, request, free_request);
  lap_document_queue (self->document, task, export_on_worker, NULL);
}

const LapOutcome *
lap_migration_export_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
