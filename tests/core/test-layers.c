/* Which folder of src/ may include which, as docs/architecture.md has it. */
#include <gio/gio.h>

typedef struct
{
  const char *folder;
  const char *allowed; /* besides itself and base */
} Layer;

#define CORE "alteryx gems translate sql prophecy tables engine migration"

static const Layer layers[] = {
  { "base", "" },
  { "alteryx", "" },
  { "gems", "" },
  { "tables", "" },
  { "translate", "alteryx gems" },
  { "sql", "gems" },
  { "prophecy", "gems sql" },
  { "engine", "gems sql tables duckdb.h" },
  { "migration", CORE },
  { "cli", CORE },
  { "app", CORE " gtk gdk adwaita.h gtksourceview" },
};

static gboolean
lists (const char *words, const char *word)
{
  g_auto (GStrv) each = g_strsplit (words, " ", -1);

  return g_strv_contains ((const char *const *) each, word);
}

static void
check_file (const Layer *layer, const char *path, guint *n_includes)
{
  g_autoptr (GRegex)
      include = g_regex_new ("^#include [<\"]([^/>\"]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (g_regex_match (include, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *used = g_match_info_fetch (match, 1);

      if (lists (CORE " cli app duckdb.h gtk gdk adwaita.h gtksourceview", used)
          && !g_str_equal (used, layer->folder) && !lists (layer->allowed, used))
        g_test_fail_printf ("%s includes %s", path, used);
      ++*n_includes;
    }
}

static void
check_tree (const Layer *layer, const char *path, guint *n_includes)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  if (dir == NULL)
    check_file (layer, path, n_includes);
  for (const char *name = NULL; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      check_tree (layer, child, n_includes);
    }
}

static void
test_layer (gconstpointer data)
{
  const Layer *layer = data;
  g_autofree char *path = g_build_filename (LAP_SOURCES, layer->folder, NULL);
  guint n_includes = 0;

  check_tree (layer, path, &n_includes);
  g_assert_cmpuint (n_includes, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      g_autofree char *name = g_strconcat ("/layers/", layers[i].folder, NULL);

      g_test_add_data_func (name, &layers[i], test_layer);
    }
  return g_test_run ();
}
