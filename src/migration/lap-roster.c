#include "migration/lap-roster.h"

#include "base/lap-names.h"

#include <glib/gstdio.h>

typedef struct
{
  LapArena *arena;
  LapRoster roster;
  GHashTable *seen; /* files and folders, by device and inode */
  GHashTable *files;
} Listing;

static gboolean
is_workflow_name (const char *name)
{
  static const char *const extensions[] = { "yxmd", "yxmc", "yxwz", "yxzp" };

  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (lap_reference_has_extension (name, extensions[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_first_visit (Listing *listing, const GStatBuf *status)
{
  return g_hash_table_add (listing->seen, lap_printf (listing->arena, "%ju:%ju", (uintmax_t) status->st_dev,
                                                      (uintmax_t) status->st_ino));
}

/* The entry's file is @path's last @length bytes, and as many folders more as make it unique. */
static void
add_file (Listing *listing, const char *path, gsize length)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  const char *tail = whole + strlen (whole) - MIN (length, strlen (whole));
  const char *file;

  for (;;)
    {
      file = lap_arena_adopt (listing->arena, g_filename_display_name (tail), g_free);
      if (g_hash_table_add (listing->files, (char *) file) || tail == whole)
        break;
      for (tail--; tail > whole && tail[-1] != '/';)
        tail--;
    }
  lap_push (listing->arena, &listing->roster, (LapEntry){ path, file });
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* The first @root bytes of @path are the folder that the user named, with its slash. */
static void
add_folder (Listing *listing, const char *path, gsize root)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  const char *name;

  /* Opening it as a workflow will say what is wrong. */
  if (dir == NULL)
    add_file (listing, path, strlen (lap_reference_base (path)));
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.' && !g_str_equal (name, "__MACOSX"))
      g_ptr_array_add (children, lap_arena_adopt (listing->arena, g_build_filename (path, name, NULL), g_free));
  g_ptr_array_sort (children, compare_names);

  for (guint i = 0; i < children->len; i++)
    {
      const char *child = children->pdata[i];
      GStatBuf status;
      gboolean exists = g_stat (child, &status) == 0;

      if (exists && !is_first_visit (listing, &status))
        continue;
      if (exists && S_ISDIR (status.st_mode))
        add_folder (listing, child, root);
      else if (is_workflow_name (child))
        add_file (listing, child, strlen (child) - root);
    }
}

static void
add_path (Listing *listing, const char *path)
{
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;
  const char *slash = strrchr (path, '/');

  if (exists && !is_first_visit (listing, &status))
    return;
  if (exists && S_ISDIR (status.st_mode))
    {
      g_autofree char *child = g_build_filename (path, "x", NULL);

      add_folder (listing, path, strlen (child) - 1);
    }
  else
    add_file (listing, path, strlen (slash ? slash + 1 : path));
}

static void
name_entries (LapArena *arena, LapRoster roster, LapProject *project)
{
  LapNameSet *names = lap_name_set_new (arena);

  for (guint i = 0; i < roster.len && project != NULL; i++)
    {
      const char *known = lap_project_find_pipeline (project, roster.at[i].file);

      if (known != NULL)
        roster.at[i].name = lap_name_set_claim (names, lap_strdup (arena, known));
    }
  for (guint i = 0; i < roster.len; i++)
    if (roster.at[i].name == NULL)
      roster.at[i].name = lap_name_set_claim (names, lap_pipeline_name_for_path (arena, roster.at[i].path));
}

LapRoster
lap_roster_list (LapArena *arena, LapStrings paths, LapProject *project)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  Listing listing = { arena, .seen = seen, .files = files };

  lap_each (path, paths)
    add_path (&listing, lap_strdup (arena, path));
  name_entries (arena, listing.roster, project);
  return listing.roster;
}

typedef struct
{
  LapRoster roster;
  const LapChoices *choices;
  GCancellable *cancellable;
  LapEntryFunc func;
  gpointer data;
  int next; /* atomic */
} Queue;

static void
migrate_entry (Queue *queue, guint index, LapEngine *engine)
{
  const LapEntry *entry = &queue->roster.at[index];
  LapChoices choices = *queue->choices;
  g_autoptr (GError) error = NULL;
  g_autoptr (LapDocument) document = lap_document_open (entry->path, &error);
  g_autoptr (LapMigration) migration = NULL;

  choices.name = entry->name;
  choices.mapping = entry->mapping ? entry->mapping : choices.mapping;
  if (document != NULL)
    {
      lap_document_borrow_engine (document, engine);
      migration = lap_migration_new (document, &choices, queue->cancellable, &error);
    }
  if (!g_cancellable_is_cancelled (queue->cancellable))
    queue->func (index, migration, error, queue->data);
}

/* Opening a database costs more than most conversions, so a thread keeps one for all of its own. */
static gpointer
drain (gpointer data)
{
  Queue *queue = data;
  g_autoptr (LapEngine) engine =
      lap_engine_new (queue->roster.len > 1 ? LAP_ENGINE_BATCH : LAP_ENGINE_ONCE);
  guint index;

  while ((index = g_atomic_int_add (&queue->next, 1)) < queue->roster.len
         && !g_cancellable_is_cancelled (queue->cancellable))
    migrate_entry (queue, index, engine);
  return NULL;
}

void
lap_roster_migrate (LapRoster roster, const LapChoices *choices, GCancellable *cancellable,
                    LapEntryFunc func, gpointer data)
{
  Queue queue = { roster, choices, cancellable, func, data };
  g_autoptr (GPtrArray) helpers = g_ptr_array_new ();

  while (helpers->len + 1 < MIN (g_get_num_processors (), roster.len))
    g_ptr_array_add (helpers, g_thread_new ("convert", drain, &queue));
  drain (&queue);
  for (guint i = 0; i < helpers->len; i++)
    g_thread_join (helpers->pdata[i]);
}
