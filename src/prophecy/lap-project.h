/* A Prophecy project in a folder, written from finished plans.
 *
 *   lap_project_open ()      reads the record of earlier exports
 *   lap_project_add ()       for each workflow, on any thread: stages its files in .lapidary/
 *   lap_project_commit ()    stages the files that the pipelines share, and moves all into place
 *
 * Nothing outside .lapidary/ changes before the commit. Pipelines of earlier exports that are not
 * added again stay as they are. */
#pragma once

#include "gems/lap-finish.h"

typedef struct LapProject LapProject;

/* Something that MIGRATION.md asks of a person. */
typedef struct
{
  const char *tool; /* "Filter (7)"; NULL for the whole workflow, as for an Event or a schedule */
  LapMessage message;
} LapTask;

typedef LAP_VECTOR (LapTask) LapTasks;

/* A file of rows that an export adds to the project, and so to Git. */
typedef struct
{
  const char *path;      /* in the project: "seeds/orders_TextInput_1.csv" */
  const char *reference; /* the data file that it copies; NULL for rows in the workflow itself */
  guint n_rows;
} LapDataFile;

typedef LAP_VECTOR (LapDataFile) LapDataFiles;

/* What a commit did. Paths are relative to the project, and sorted. */
typedef struct
{
  guint n_written;
  guint n_unchanged;
  guint n_removed;
  LapStrings kept;    /* edited since we wrote them, and so left as they are */
  LapStrings foreign; /* never ours: even @force leaves them */
  LapStrings idle;    /* pipelines that build no table and write no file */
} LapOutcome;

/* @directory need not exist. With @force, edited files are replaced. Fails with LAP_ERROR_CONFLICT
 * while another export is writing there. */
LapProject *lap_project_open (const char *directory, const LapTarget *target, gboolean force,
                              GError **error);

/* Discards whatever was staged and not committed. */
void lap_project_free (LapProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapProject, lap_project_free)

/* The pipeline that an earlier export made of the workflow at @path, or NULL. Name the pipeline so
 * again, and workflows that share a file name keep their own. */
const char *lap_project_find_pipeline (const LapProject *project, const char *path);

/* That workflow's partners, as paths from its folder. */
LapStrings lap_project_partners (const LapProject *project, const char *path);

/* The names that earlier exports took, which another workflow must leave alone. */
LapStrings lap_project_pipelines (LapProject *project);

/* Where a pipeline comes from. The project keeps no absolute path. */
typedef struct
{
  const char *path;    /* of the workflow */
  const char *shown;   /* in UTF-8: its path from the folder that the user named, or its name */
  LapStrings partners; /* the paths of workflows that write what it reads, or read what it writes */
} LapProvenance;

/* Thread-safe, and keeps nothing of its arguments. A plan takes the place of one of its name that
 * was added before, while nothing else is being added. Forced renames, sources and the order to run
 * in need no @tasks. */
gboolean lap_project_add (LapProject *project, const LapPlan *plan, const LapProvenance *from,
                          LapTasks tasks, GError **error);

/* Fails with LAP_ERROR_CONFLICT when pipelines for another target would be left in the project.
 * The result lives in @lasting. After a failure every file is whole, old or new, and the next
 * export completes the job. */
const LapOutcome *lap_project_commit (LapProject *project, LapArena *lasting, GError **error);

/* These two write nothing, and any thread may call them. */

/* The SQL of any one of @plan's gems as the export has it; a file gem is described in a comment. */
char *lap_project_gem_sql (const LapPlan *plan, const LapGem *gem);

LapDataFiles lap_project_data_files (LapArena *arena, const LapPlan *plan);
