#include "base/lap-names.h"

struct LapNameSet
{
  LapArena *arena;
  GHashTable *taken; /* key → the last number tried after it */
};

const char *
lap_name_key (LapArena *arena, const char *name)
{
  if (!g_str_is_ascii (name))
    return lap_arena_adopt (arena, g_utf8_casefold (name, -1), g_free);

  char *key = lap_strdup (arena, name);

  for (char *c = key; *c != '\0'; c++)
    *c = g_ascii_tolower (*c);
  return key;
}

const char *
lap_name_next (LapArena *arena, const char *name)
{
  int length = (int) strlen (name);
  int stem = length;

  while (stem > 0 && g_ascii_isdigit (name[stem - 1]))
    stem--;
  if (stem == length)
    return lap_printf (arena, "%s2", name);

  guint64 number = g_ascii_strtoull (name + stem, NULL, 10);
  gboolean is_small = length - stem == 1 && number >= 2 && number <= 8;
  gboolean is_counter = stem >= 2 && name[stem - 1] == '_' && g_ascii_isdigit (name[stem - 2])
                        && number >= 2 && name[stem] != '0' && length - stem < 9;

  if (is_small || is_counter)
    return lap_printf (arena, "%.*s%" G_GUINT64_FORMAT, stem, name, number + 1);
  return lap_printf (arena, "%s_2", name);
}

void
lap_names_make_unique (LapArena *arena, LapStrings *names)
{
  /* Each key leads to the last name tried for it, so that many repeats stay linear. */
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  LAP_VECTOR (guint) repeats = { 0 };

  for (guint i = 0; i < names->len; i++)
    {
      if (names->at[i] == NULL || names->at[i][0] == '\0')
        names->at[i] = lap_printf (arena, "Field_%u", i + 1);
      if (!g_hash_table_insert (taken, (char *) lap_name_key (arena, names->at[i]), NULL))
        lap_push (arena, &repeats, i);
    }

  lap_each (i, repeats)
    {
      const char *last = g_hash_table_lookup (taken, names->at[i]);
      const char *name = last ? last : names->at[i];

      while (g_hash_table_contains (taken, lap_name_key (arena, name)))
        name = lap_name_next (arena, name);
      g_hash_table_insert (taken, (char *) lap_name_key (arena, name), NULL);
      g_hash_table_insert (taken, (char *) names->at[i], (char *) name);
      names->at[i] = name;
    }
}

void
lap_fields_make_unique (LapArena *arena, LapFields *fields)
{
  LapStrings names = { 0 };

  lap_each (field, *fields)
    lap_push (arena, &names, field.name);
  lap_names_make_unique (arena, &names);
  for (guint i = 0; i < names.len; i++)
    fields->at[i].name = names.at[i];
}

const char *
lap_name_plain (LapArena *arena, const char *text)
{
  g_autofree char *ascii = g_str_to_ascii (text, "C");
  char *plain = lap_arena_alloc (arena, strlen (ascii) + 1);
  char *end = plain;

  for (const char *c = ascii; *c != '\0'; c++)
    if (g_ascii_isalnum (*c))
      *end++ = *c;
    else if (end > plain && end[-1] != '_')
      *end++ = '_';
  if (end > plain && end[-1] == '_')
    end[-1] = '\0';
  return g_ascii_isalpha (*plain) ? plain : lap_printf (arena, "x%s", plain);
}

LapNameSet *
lap_name_set_new (LapArena *arena)
{
  LapNameSet *set = lap_new (arena, LapNameSet);

  set->arena = arena;
  set->taken = lap_arena_adopt (arena, g_hash_table_new (g_str_hash, g_str_equal),
                                (GDestroyNotify) g_hash_table_unref);
  return set;
}

gboolean
lap_name_set_contains (LapNameSet *set, const char *name)
{
  return g_hash_table_contains (set->taken, lap_name_key (set->arena, name));
}

const char *
lap_name_set_claim (LapNameSet *set, const char *name)
{
  const char *key = lap_name_key (set->arena, name);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (set->taken, key));
  const char *free_name = name;

  if (number > 0)
    {
      do
        free_name = lap_printf (set->arena, "%s_%u", name, ++number);
      while (lap_name_set_contains (set, free_name));
      g_hash_table_insert (set->taken, (char *) lap_name_key (set->arena, free_name),
                           GUINT_TO_POINTER (1));
    }
  g_hash_table_insert (set->taken, (char *) key, GUINT_TO_POINTER (MAX (number, 1)));
  return free_name;
}
