#include "migration/estate/lap-estate-private.h"

#include "base/lap-names.h"

#include <stdlib.h>

typedef struct
{
  LapArena *arena;
  GHashTable *places; /* a key → its place in @tallies, from 1 */
  LapTallies tallies;
} Counter;

static Counter
new_counter (LapArena *arena)
{
  return (Counter){ arena, lap_arena_adopt (arena, g_hash_table_new (g_str_hash, g_str_equal),
                                            (GDestroyNotify) g_hash_table_unref) };
}

/* Workflows come one after another, and each counts once. */
static void
count (Counter *counter, const char *key, const char *name, const LapWorkflowReport *workflow)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (counter->places, key));

  if (place == 0)
    {
      lap_push (counter->arena, &counter->tallies, (LapTally){ name });
      place = counter->tallies.len;
      g_hash_table_insert (counter->places, (char *) key, GUINT_TO_POINTER (place));
    }

  LapWorkflowReports *workflows = &counter->tallies.at[place - 1].workflows;

  if (workflows->len == 0 || workflows->at[workflows->len - 1] != workflow)
    lap_push (counter->arena, workflows, workflow);
}

static void
count_names (Counter *counter, LapStrings names, const LapWorkflowReport *workflow)
{
  lap_each (name, names)
    count (counter, lap_name_key (counter->arena, name), name, workflow);
}

static int
compare_tallies (const void *a, const void *b)
{
  const LapTally *left = a;
  const LapTally *right = b;

  if (left->workflows.len != right->workflows.len)
    return left->workflows.len > right->workflows.len ? -1 : 1;
  return strcmp (left->name, right->name)
             ?: strcmp (left->workflows.at[0]->pipeline, right->workflows.at[0]->pipeline);
}

static LapTallies
rank (Counter counter, guint fewest)
{
  LapTallies tallies = counter.tallies;

  if (tallies.len > 0)
    qsort (tallies.at, tallies.len, sizeof *tallies.at, compare_tallies);
  while (tallies.len > 0 && tallies.at[tallies.len - 1].workflows.len < fewest)
    tallies.len--;
  return tallies;
}

/* A file that another workflow writes is not missing: it comes with that workflow. */
static void
add_links (LapEstate *estate, LapResident *reader)
{
  LapEndpoints sources = reader->report.sources;

  lap_each (joint, reader->incoming)
    {
      lap_push (
          estate->arena, &estate->links,
          (LapLink){ &joint->writer->report, &reader->report, joint->reference, joint->obstacle });
      for (guint i = 0; i < sources.len; i++)
        sources.at[i].is_missing &= !g_str_equal (sources.at[i].key, joint->key);
    }
}

static void
add_counts (LapEstate *estate, const LapWorkflowReport *workflow)
{
  lap_push (estate->arena, &estate->workflows, workflow);
  estate->n_workflows[workflow->readiness]++;
  estate->n_waves = MAX (estate->n_waves, workflow->wave);
  lap_each (output, workflow->outputs)
    estate->n_outputs[output.readiness]++;
  for (guint status = 0; status < LAP_N_STATUSES; status++)
    estate->n_tools[status] += workflow->counts[status];
}

void
lap_tally (LapEstate *estate, LapResidents residents)
{
  LapArena *arena = estate->arena;
  Counter tools = new_counter (arena);
  Counter files = new_counter (arena);
  Counter missing_macros = new_counter (arena);
  Counter macros = new_counter (arena);
  Counter twins = new_counter (arena);

  lap_each (resident, residents)
    {
      const LapWorkflowReport *workflow = &resident->report;

      if (resident->is_guest)
        continue;

      add_counts (estate, workflow);
      add_links (estate, resident);
      count_names (&tools, resident->unsupported_tools, workflow);
      count_names (&missing_macros, resident->missing_macros, workflow);
      count_names (&macros, resident->macros, workflow);
      lap_each (source, workflow->sources)
        if (source.is_missing)
          count (&files, lap_place_key (arena, resident->folder, source.reference, NULL, NULL),
                 source.reference, workflow);
      if (resident->fingerprint != 0)
        count (&twins, lap_printf (arena, "%" G_GUINT64_FORMAT, resident->fingerprint),
               workflow->file, workflow);
    }

  estate->unsupported_tools = rank (tools, 1);
  estate->missing_files = rank (files, 1);
  estate->missing_macros = rank (missing_macros, 1);
  estate->shared_macros = rank (macros, 2);
  estate->duplicates = rank (twins, 2);
}
