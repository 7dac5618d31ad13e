#include "base/lap-arena.h"

#include <glib/gprintf.h>

#define BLOCK_SIZE ((gsize) 64 * 1024)
#define ALIGNMENT ((gsize) 8)

typedef struct Adopted Adopted;
struct Adopted
{
  Adopted *next;
  gpointer object;
  GDestroyNotify destroy;
};

struct LapArena
{
  GPtrArray *blocks;
  Adopted *adopted;
  char *next;
  gsize left;
};

LapArena *
lap_arena_new (void)
{
  LapArena *arena = g_new0 (LapArena, 1);

  arena->blocks = g_ptr_array_new_with_free_func (g_free);
  return arena;
}

void
lap_arena_free (LapArena *arena)
{
  if (arena == NULL)
    return;

  for (Adopted *adopted = arena->adopted; adopted != NULL; adopted = adopted->next)
    adopted->destroy (adopted->object);
  g_ptr_array_unref (arena->blocks);
  g_free (arena);
}

static char *
add_block (LapArena *arena, gsize size)
{
  char *block = g_malloc0 (size);

  g_ptr_array_add (arena->blocks, block);
  return block;
}

gpointer
lap_arena_alloc (LapArena *arena, gsize size)
{
  size = MAX (ALIGNMENT, (size + ALIGNMENT - 1) & ~(ALIGNMENT - 1));

#ifdef __SANITIZE_ADDRESS__
  /* The sanitizer only sees an overrun past the end of a real allocation. */
  return add_block (arena, size);
#endif

  if (size > BLOCK_SIZE / 4)
    return add_block (arena, size);

  if (size > arena->left)
    {
      arena->next = add_block (arena, BLOCK_SIZE);
      arena->left = BLOCK_SIZE;
    }
  arena->next += size;
  arena->left -= size;
  return arena->next - size;
}

gpointer
lap_arena_copy (LapArena *arena, gconstpointer data, gsize size, gsize room)
{
  gpointer copy = lap_arena_alloc (arena, room);

  return size > 0 ? memcpy (copy, data, size) : copy;
}

gpointer
lap_arena_adopt (LapArena *arena, gpointer object, GDestroyNotify destroy)
{
  Adopted *adopted = lap_new (arena, Adopted);

  *adopted = (Adopted){ arena->adopted, object, destroy };
  arena->adopted = adopted;
  return object;
}

char *
lap_strndup (LapArena *arena, const char *text, gsize length)
{
  return lap_arena_copy (arena, text, length, length + 1);
}

char *
lap_strdup (LapArena *arena, const char *text)
{
  return text ? lap_strndup (arena, text, strlen (text)) : NULL;
}

char *
lap_vprintf (LapArena *arena, const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);

  return lap_strdup (arena, text);
}

char *
lap_printf (LapArena *arena, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  char *text = lap_vprintf (arena, format, args);
  va_end (args);
  return text;
}

LapStrings
lap_strings_copy (LapArena *arena, LapStrings strings)
{
  LapStrings copy = { 0 };

  lap_each (string, strings)
    lap_push (arena, &copy, lap_strdup (arena, string));
  return copy;
}
