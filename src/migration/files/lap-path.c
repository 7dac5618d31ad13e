#include "migration/files/lap-path.h"

#include "base/lap-names.h"

#define WORKFLOW_FOLDER "%Engine.WorkflowDirectory%"

static const char *
skip_workflow_folder (const char *path)
{
  gsize length = strlen (WORKFLOW_FOLDER);

  return g_ascii_strncasecmp (path, WORKFLOW_FOLDER, length) == 0 ? path + length : path;
}

LapStrings
lap_path_split (LapArena *arena, const char *path)
{
  const char *c = skip_workflow_folder (path);
  LapStrings parts = { 0 };
  gsize length = c[0] == '%' ? 1 + strcspn (c + 1, "%/\\") : 0;

  /* Such a variable ends in a backslash of its own: %temp%log.txt. */
  if (length > 0 && c[length] == '%')
    {
      lap_push (arena, &parts, lap_strndup (arena, c, length + 1));
      c += length + 1;
    }
  for (; *c != '\0'; c += MAX (length, 1))
    if ((length = strcspn (c, "/\\")) > (gsize) (*c == '.'))
      lap_push (arena, &parts, lap_strndup (arena, c, length));
  return parts;
}

const char *
lap_path_join (LapArena *arena, const char *folder, LapStrings parts, guint first)
{
  g_autoptr (GString) path = g_string_new (folder);

  for (guint i = first; i < parts.len; i++)
    {
      if (path->len > 0 && path->str[path->len - 1] != '/')
        g_string_append_c (path, '/');
      g_string_append (path, parts.at[i]);
    }
  return lap_strdup (arena, path->str);
}

const char *
lap_path_key (LapArena *arena, const char *name)
{
  if (g_str_is_ascii (name))
    return lap_name_key (arena, name);

  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_NFC);

  return lap_name_key (arena, composed);
}

LapStrings
lap_path_keys (LapArena *arena, const char *path)
{
  LapStrings parts = lap_path_split (arena, path);

  for (guint i = 0; i < parts.len; i++)
    parts.at[i] = lap_path_key (arena, parts.at[i]);
  return parts;
}

guint
lap_path_common_tail (LapStrings a, LapStrings b)
{
  guint n = 0;

  while (n < MIN (a.len, b.len) && g_str_equal (a.at[a.len - 1 - n], b.at[b.len - 1 - n]))
    n++;
  return n;
}

gboolean
lap_path_is_relative (const char *path)
{
  return skip_workflow_folder (path) != path
         || (strchr ("/\\%", path[0]) == NULL && path[1] != ':');
}
