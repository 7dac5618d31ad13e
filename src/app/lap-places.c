#include "app/lap-places.h"

#include "app/lap-widgets.h"
#include "lap-config.h"

#include <errno.h>
#include <glib/gstdio.h>

#define EXAMPLE "bakery-sales.yxmd"
#define MAX_GRANTED_FOLDERS 200
#define HOST_PATH "xattr::document-portal.host-path"

GSettings *
lap_settings_new (void)
{
  static const char *const places[] = { ".", "../share/glib-2.0/schemas" };
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : ".");

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_build_filename (folder, places[i], NULL);
      GSettingsSchemaSource *source =
          g_settings_schema_source_new_from_directory (path, NULL, FALSE, NULL);
      g_autoptr (GSettingsSchema)
          schema = source ? g_settings_schema_source_lookup (source, LAP_APP_ID, FALSE) : NULL;

      g_clear_pointer (&source, g_settings_schema_source_unref);
      if (schema != NULL)
        return g_settings_new_full (schema, NULL, NULL);
    }
  return g_settings_new (LAP_APP_ID);
}

char *
lap_settings_get_path (GSettings *settings, const char *key)
{
  g_autofree char *uri = g_settings_get_string (settings, key);

  return g_filename_from_uri (uri, NULL, NULL);
}

void
lap_settings_set_path (GSettings *settings, const char *key, const char *path)
{
  g_autofree char *uri = path ? g_filename_to_uri (path, NULL, NULL) : NULL;

  g_settings_set_string (settings, key, uri ? uri : "");
}

GStrv
lap_settings_get_paths (GSettings *settings, const char *key)
{
  g_auto (GStrv) uris = g_settings_get_strv (settings, key);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL)
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

void
lap_settings_remember (GSettings *settings, const char *key, const char *path, guint most)
{
  g_auto (GStrv) earlier = g_settings_get_strv (settings, key);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autoptr (GPtrArray) uris = g_ptr_array_new ();

  if (uri == NULL)
    return;
  g_ptr_array_add (uris, uri);
  for (guint i = 0; earlier[i] != NULL && uris->len < most; i++)
    if (!g_str_equal (earlier[i], uri))
      g_ptr_array_add (uris, earlier[i]);
  g_ptr_array_add (uris, NULL);
  g_settings_set_strv (settings, key, (const char *const *) uris->pdata);
}

gboolean
lap_places_make_parent (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *shown = g_filename_display_name (folder);

  return g_mkdir_with_parents (folder, 0700) == 0
         || lap_fail (error, LAP_ERROR_DATA, _ ("Cannot create “%s”: %s"), shown,
                      g_strerror (errno));
}

char *
lap_places_unpack_example (GError **error)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "lapidary", EXAMPLE, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (LAP_RESOURCES "examples/" EXAMPLE, 0, NULL);
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autofree char *there = NULL;

  /* Writing it again would reload a tab that shows it. */
  if (g_file_get_contents (path, &there, NULL, NULL) && g_str_equal (there, text))
    return g_steal_pointer (&path);
  if (!lap_places_make_parent (path, error) || !g_file_set_contents (path, text, -1, error))
    return NULL;
  return g_steal_pointer (&path);
}

gboolean
lap_is_sandboxed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}

/* Newer portals tell where a file really lies. */
static GFile *
host_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo)
      info = g_file_query_info (file, HOST_PATH, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  const char *escaped = info ? g_file_info_get_attribute_string (info, HOST_PATH) : NULL;

  return escaped ? g_file_new_for_path (escaped) : g_steal_pointer (&file);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_size == second.st_size
         && first.st_mtim.tv_sec == second.st_mtim.tv_sec
         && first.st_mtim.tv_nsec == second.st_mtim.tv_nsec;
}

char *
lap_places_find_granted (GSettings *settings, const char *path)
{
  g_auto (GStrv) folders = lap_settings_get_paths (settings, "granted-folders");
  g_autoptr (GFile) file = host_file (path);

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autoptr (GFile) folder = host_file (folders[i]);
      g_autofree char *rest = g_file_get_relative_path (folder, file);
      g_autofree char *name = g_path_get_basename (path);
      g_autofree char *candidate = g_build_filename (folders[i], rest ? rest : name, NULL);

      if (is_same_file (candidate, path))
        return g_steal_pointer (&candidate);
    }
  return NULL;
}

void
lap_places_grant (GSettings *settings, const char *folder)
{
  lap_settings_remember (settings, "granted-folders", folder, MAX_GRANTED_FOLDERS);
}
