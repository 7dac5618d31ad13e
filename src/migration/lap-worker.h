/* How the files of this folder put work on a document's worker. */
#pragma once

#include "migration/lap-document.h"
#include "translate/lap-translate.h"

/* Returns the task's result, or NULL with @error set. @request is the task's data. */
typedef gpointer (*LapWorkFunc) (GTask *task, gpointer request, GError **error);

/* Runs @func after the work that is already queued, unless @task is cancelled by then. */
void lap_document_queue (LapDocument *self, GTask *task, LapWorkFunc func,
                         GDestroyNotify free_result);

/* Waits for the job that has the document's engine, if there is one. */
LapJob *lap_document_start_job (LapDocument *self, GCancellable *cancellable);

/* Carries progress from a worker to the main context of its task. */
typedef struct
{
  LapProgressFunc func; /* or NULL */
  gpointer data;
  GTask *task; /* not owned */
  gint64 next_time;
} LapRelay;

/* A LapProgressFunc, whose data is a LapRelay. It passes on a few reports a second. */
void lap_relay_report (guint done, guint total, gpointer relay);
