#include "migration/files/lap-tree.h"

#include "base/lap-error.h"
#include "migration/files/lap-path.h"
#include "tables/lap-file-limits.h"
#include "tables/lap-zip.h"

#include <dirent.h>
#include <glib/gstdio.h>

typedef struct
{
  const char *name;
  const char *key;
  gboolean is_folder;
  gboolean is_link;
} Entry;

typedef LAP_VECTOR (Entry) Listing;

struct LapTree
{
  LapArena *arena;
  GHashTable *listings; /* a folder's path → its Listing */
  LapZip *package;
  const char *package_path;
  const char *private_folder;
  GHashTable *copies; /* a member's path → its private copy */
  LapStrings made;    /* each after the folder that holds it */
};

LapTree *
lap_tree_new (void)
{
  LapArena *arena = lap_arena_new ();
  LapTree *tree = lap_new (arena, LapTree);

  tree->arena = arena;
  tree->listings = g_hash_table_new (g_str_hash, g_str_equal);
  tree->copies = g_hash_table_new (g_str_hash, g_str_equal);
  return tree;
}

void
lap_tree_free (LapTree *tree)
{
  for (guint i = tree->made.len; i > 0; i--)
    g_remove (tree->made.at[i - 1]);
  g_clear_pointer (&tree->package, lap_zip_free);
  g_hash_table_unref (tree->listings);
  g_hash_table_unref (tree->copies);
  lap_arena_free (tree->arena);
}

static const char *
child_path (LapTree *tree, const char *folder, const char *name)
{
  return lap_printf (tree->arena, "%s%s%s", folder, folder[1] ? "/" : "", name);
}

/* The name that @path has in the package: "" for the package itself, NULL outside it. */
static const char *
member_name (const LapTree *tree, const char *path)
{
  if (tree->package == NULL || !g_str_has_prefix (path, tree->package_path))
    return NULL;
  path += strlen (tree->package_path);
  return path[0] == '/' ? path + 1 : path[0] == '\0' ? path : NULL;
}

/* Listing. */

/* Windows orders names by their capitals, which puts "_" after the letters. */
static int
compare_entries (const void *first, const void *second)
{
  const Entry *a = first, *b = second;
  gsize i = 0;

  while (a->key[i] != '\0' && a->key[i] == b->key[i])
    i++;
  if (a->key[i] == b->key[i])
    return strcmp (a->name, b->name);
  return (guchar) g_ascii_toupper (a->key[i]) - (guchar) g_ascii_toupper (b->key[i]);
}

static void
sort_listing (gpointer path, gpointer value, gpointer data)
{
  Listing *listing = value;

  if (listing->len > 1)
    qsort (listing->at, listing->len, sizeof *listing->at, compare_entries);
}

static void
add_entry (LapTree *tree, Listing *listing, const char *name, gboolean is_folder, gboolean is_link)
{
  lap_push (tree->arena, listing,
            (Entry){ name, lap_path_key (tree->arena, name), is_folder, is_link });
}

/* Leaves out pipes and devices, which a reader would wait on for ever. */
static void
read_folder (LapTree *tree, const char *path, Listing *listing)
{
  DIR *folder = opendir (path);
  const struct dirent *entry;

  if (folder == NULL)
    return;
  while ((entry = readdir (folder)) != NULL)
    {
      struct stat status = { .st_mode = DTTOIF (entry->d_type) };

      if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN)
        fstatat (dirfd (folder), entry->d_name, &status, 0);
      if ((S_ISREG (status.st_mode) || S_ISDIR (status.st_mode))
          && !g_str_equal (entry->d_name, ".") && !g_str_equal (entry->d_name, ".."))
        add_entry (tree, listing, lap_strdup (tree->arena, entry->d_name), S_ISDIR (status.st_mode),
                   entry->d_type == DT_LNK);
    }
  closedir (folder);
  sort_listing (NULL, listing, NULL);
}

static Listing *
list_folder (LapTree *tree, const char *path)
{
  Listing *listing = g_hash_table_lookup (tree->listings, path);

  if (listing != NULL)
    return listing;
  listing = lap_new (tree->arena, Listing);
  g_hash_table_insert (tree->listings, lap_strdup (tree->arena, path), listing);
  if (member_name (tree, path) == NULL)
    read_folder (tree, path, listing);
  return listing;
}

/* Packages. */

static void
add_member (LapTree *tree, const char *name)
{
  const char *folder = tree->package_path, *slash;

  for (; (slash = strchr (name, '/')) != NULL; name = slash + 1)
    {
      const char *part = lap_strndup (tree->arena, name, slash - name);
      const char *path = child_path (tree, folder, part);

      if (!g_hash_table_contains (tree->listings, path))
        add_entry (tree, list_folder (tree, folder), part, TRUE, FALSE);
      list_folder (tree, folder = path);
    }
  add_entry (tree, list_folder (tree, folder), name, FALSE, FALSE);
}

/* Designer names the main workflow in the archive's comment. */
static const char *
find_main_member (LapTree *tree, GError **error)
{
  static const char *const extensions[] = { "yxmd", "yxwz", "yxmc" };
  char *comment = lap_strdup (tree->arena, lap_zip_comment (tree->package));
  const char *named = lap_zip_find (tree->package, g_strdelimit (g_strstrip (comment), "\\", '/'));

  for (guint i = 0; named == NULL && i < G_N_ELEMENTS (extensions); i++)
    lap_each (name, lap_zip_members (tree->package))
      if (lap_reference_has_extension (name, extensions[i]) && !strstr (name, "_externals/")
          && !g_str_has_prefix (name, "__MACOSX/"))
        {
          if (named != NULL)
            return lap_fail_null (error, LAP_ERROR_WORKFLOW,
                                  _ ("The package does not say whether “%s” or “%s” is its main "
                                     "workflow. Unpack it, and open one of them"),
                                  named, name);
          named = name;
        }
  if (named == NULL)
    lap_fail (error, LAP_ERROR_WORKFLOW, _ ("The package holds no workflow"));
  return named;
}

const char *
lap_tree_mount (LapTree *tree, const char *path, GError **error)
{
  tree->package_path = lap_strdup (tree->arena, path);
  tree->package = lap_zip_open (path, error);

  const char *name = tree->package ? find_main_member (tree, error) : NULL;

  if (name == NULL)
    return NULL;
  lap_each (member, lap_zip_members (tree->package))
    add_member (tree, member);
  g_hash_table_foreach (tree->listings, sort_listing, NULL);
  return child_path (tree, path, name);
}

gboolean
lap_tree_has_package (const LapTree *tree)
{
  return tree->package != NULL;
}

/* Looking. */

static const char *
enter_folder (LapTree *tree, const char *folder, const char *name)
{
  const char *path = child_path (tree, folder, name), *key = lap_path_key (tree->arena, name);
  const char *found = NULL;
  guint n_found = 0;

  if (member_name (tree, path) ? g_hash_table_contains (tree->listings, path)
                               : g_file_test (path, G_FILE_TEST_IS_DIR))
    return path;

  const Listing *listing = list_folder (tree, folder);

  lap_each (entry, *listing)
    if (entry.is_folder && g_str_equal (entry.key, key) && n_found++ == 0)
      found = child_path (tree, folder, entry.name);
  return n_found == 1 ? found : NULL;
}

const char *
lap_tree_walk (LapTree *tree, const char *folder, LapStrings parts)
{
  for (guint i = 0; folder != NULL && i < parts.len; i++)
    if (!g_str_equal (parts.at[i], ".."))
      folder = enter_folder (tree, folder, parts.at[i]);
    else if (g_strcmp0 (member_name (tree, folder), "") == 0)
      return NULL;
    else
      folder = lap_arena_adopt (tree->arena, g_path_get_dirname (folder), g_free);
  return folder;
}

LapStrings
lap_tree_match (LapTree *tree, const char *folder, const char *pattern)
{
  const char *key = lap_path_key (tree->arena, pattern);
  gboolean is_wildcard = lap_reference_is_wildcard (pattern);
  const Listing *listing = list_folder (tree, folder);
  LapStrings paths = { 0 };

  lap_each (entry, *listing)
    {
      /* Excel's lock files and the dot files of other systems are hidden, and hold no rows. */
      if (entry.is_folder
          || (is_wildcard && (entry.name[0] == '.' || g_str_has_prefix (entry.name, "~$")))
          || !(is_wildcard ? g_pattern_match_simple (key, entry.key)
                           : g_str_equal (key, entry.key)))
        continue;

      /* Of names that differ only in case, the one that is spelt as asked is meant. */
      gboolean is_exact = g_str_equal (entry.name, pattern);

      paths.len = is_exact ? 0 : paths.len;
      lap_push (tree->arena, &paths, child_path (tree, folder, entry.name));
      if (is_exact)
        break;
    }
  return paths;
}

gboolean
lap_tree_folders (LapTree *tree, const char *folder, LapStrings *folders)
{
  gsize n_entries = 0;

  *folders = (LapStrings){ 0 };
  lap_push (tree->arena, folders, folder);
  for (guint i = 0; i < folders->len; i++)
    {
      if (n_entries > LAP_MAX_SEARCHED_FILES)
        {
          folders->len = i;
          return FALSE;
        }

      const Listing *listing = list_folder (tree, folders->at[i]);

      n_entries += listing->len;
      lap_each (entry, *listing)
        if (entry.is_folder && !entry.is_link && entry.name[0] != '.')
          lap_push (tree->arena, folders, child_path (tree, folders->at[i], entry.name));
    }
  return TRUE;
}

/* Reading. */

typedef struct
{
  GByteArray *bytes;
  gsize limit;
} Loader;

static gboolean
check_size (guint64 size, gsize limit, GError **error)
{
  return size <= limit
         || lap_fail (error, LAP_ERROR_LIMIT, _ ("It is larger than %u MB"), (guint) (limit >> 20));
}

static gboolean
load_piece (const char *bytes, gsize length, gpointer data, GError **error)
{
  Loader *loader = data;

  g_byte_array_append (loader->bytes, (const guint8 *) bytes, length);
  return check_size (loader->bytes->len, loader->limit, error);
}

GBytes *
lap_tree_load (LapTree *tree, const char *path, gsize limit, GError **error)
{
  const char *member = member_name (tree, path);
  GStatBuf status;
  char *contents;
  gsize length;

  if (member != NULL)
    {
      g_autoptr (GByteArray) bytes = g_byte_array_new ();

      if (!lap_zip_read (tree->package, member, load_piece, &(Loader){ bytes, limit }, error))
        return NULL;
      return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
    }

  if (g_stat (path, &status) != 0)
    return lap_fail_null (error, LAP_ERROR_MISSING_FILE, "%s", g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    return lap_fail_null (error, LAP_ERROR_WORKFLOW, _ ("It is not a plain file"));
  if (!check_size (status.st_size, limit, error)
      || !g_file_get_contents (path, &contents, &length, error))
    return NULL;
  return g_bytes_new_take (contents, length);
}

static gboolean
fail_unpack (GError **error)
{
  return lap_fail (error, LAP_ERROR_DATA, _ ("Cannot unpack to a temporary folder: %s"),
                   g_strerror (errno));
}

static gboolean
write_piece (const char *bytes, gsize length, gpointer file, GError **error)
{
  return fwrite (bytes, 1, length, file) == length || fail_unpack (error);
}

/* A copy keeps its name, which messages show, in a folder of its own. */
static const char *
new_private_path (LapTree *tree, const char *member, GError **error)
{
  if (tree->private_folder == NULL)
    {
      char *made = g_dir_make_tmp ("lapidary-XXXXXX", error);

      if (made == NULL)
        return NULL;
      tree->private_folder = lap_arena_adopt (tree->arena, made, g_free);
      lap_push (tree->arena, &tree->made, made);
    }

  const char *folder = lap_printf (tree->arena, "%s/%u", tree->private_folder, tree->made.len);
  const char *path = child_path (tree, folder, lap_reference_base (member));

  g_mkdir (folder, 0700);
  lap_push (tree->arena, &tree->made, folder);
  lap_push (tree->arena, &tree->made, path);
  return path;
}

static const char *
copy_member (LapTree *tree, LapZip *zip, const char *zip_path, const char *member, GError **error)
{
  const char *key = child_path (tree, zip_path, member);
  const char *path = g_hash_table_lookup (tree->copies, key);

  if (path != NULL || (path = new_private_path (tree, member, error)) == NULL)
    return path;

  FILE *file = g_fopen (path, "wbxe");
  gboolean is_whole = file ? lap_zip_read (zip, member, write_piece, file, error)
                           : fail_unpack (error);

  if (file != NULL && fclose (file) != 0 && is_whole)
    is_whole = fail_unpack (error);
  if (!is_whole)
    return NULL;
  g_hash_table_insert (tree->copies, (char *) key, (char *) path);
  return path;
}

const char *
lap_tree_realize (LapTree *tree, const char *path, GError **error)
{
  const char *member = member_name (tree, path);

  return member ? copy_member (tree, tree->package, tree->package_path, member, error) : path;
}

gboolean
lap_tree_unzip (LapTree *tree, const char *path, const char *pattern, LapStrings *copies,
                GError **error)
{
  g_autoptr (LapZip) zip = lap_zip_open (path, error);
  const char *key = lap_path_join (tree->arena, "", lap_path_keys (tree->arena, pattern), 0);

  if (zip == NULL)
    return FALSE;

  *copies = (LapStrings){ 0 };
  lap_each (member, lap_zip_members (zip))
    if (g_pattern_match_simple (key, lap_path_key (tree->arena, member)))
      {
        const char *copy = copy_member (tree, zip, path, member, error);

        if (copy == NULL)
          return FALSE;
        lap_push (tree->arena, copies, copy);
      }
  return copies->len > 0 || lap_fail (error, LAP_ERROR_DATA, _ ("It has no member “%s”"), pattern);
}
