#include "migration/lap-local-host.h"

#include "engine/lap-query.h"
#include "migration/lap-worker.h"

static gboolean
describe_input (LapHost *host, LapArena *arena, LapSource *source, GError **error)
{
  LapLocalHost *self = (LapLocalHost *) host;

  return lap_finder_describe_input (self->finder, NULL, arena, source, error);
}

static void
describe_output (LapHost *host, LapArena *arena, LapSink *sink)
{
  LapLocalHost *self = (LapLocalHost *) host;

  lap_mapping_place_sink (self->choices->mapping, arena, sink);
}

static const LapRows *
rows_of (LapHost *host, LapArena *arena, const LapGem *gem, guint limit, GError **error)
{
  LapLocalHost *self = (LapLocalHost *) host;
  g_autoptr (LapJob) job = lap_document_start_job (self->document, self->cancellable);

  return lap_job_rows (job, gem, limit == G_MAXUINT ? LAP_NO_LIMIT : limit, arena, error);
}

LapLocalHost
lap_local_host (LapDocument *document, const LapChoices *choices, LapFinder *finder,
                GCancellable *cancellable)
{
  LapHost host = {
    .describe_input = describe_input,
    .describe_output = describe_output,
    .rows_of = rows_of,
  };

  return (LapLocalHost){ host, document, choices, finder, cancellable };
}
