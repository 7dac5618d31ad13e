/* Memory that is freed all at once, and typed vectors that live in it. */
#pragma once

#include <glib.h>
#include <string.h>

/* One thread allocates from an arena at a time. Any thread may read what it holds. */
typedef struct LapArena LapArena;

LapArena *lap_arena_new (void);
void lap_arena_free (LapArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LapArena, lap_arena_free)

/* Returns zeroed memory. */
gpointer lap_arena_alloc (LapArena *arena, gsize size) G_GNUC_MALLOC G_GNUC_ALLOC_SIZE (2);
gpointer lap_arena_copy (LapArena *arena, gconstpointer data, gsize size, gsize room);

/* Ties @object's life to the arena's, and returns it. */
gpointer lap_arena_adopt (LapArena *arena, gpointer object, GDestroyNotify destroy);

#define lap_new(arena, Type) ((Type *) lap_arena_alloc ((arena), sizeof (Type)))
#define lap_new_n(arena, Type, n) ((Type *) lap_arena_alloc ((arena), sizeof (Type) * (n)))

char *lap_strdup (LapArena *arena, const char *text);
char *lap_strndup (LapArena *arena, const char *text, gsize length);
char *lap_printf (LapArena *arena, const char *format, ...) G_GNUC_PRINTF (2, 3);
char *lap_vprintf (LapArena *arena, const char *format, va_list args) G_GNUC_PRINTF (2, 0);

/* A vector starts as { 0 }. Assigning one shares its elements: use lap_copy() before changing a
 * vector that somebody else holds. */
#define LAP_VECTOR(Type) \
  struct                 \
  {                      \
    Type *at;            \
    guint len;           \
    guint room;          \
  }

/* NOLINTBEGIN(bugprone-sizeof-expression): elements are often pointers. */
#define lap_push(arena, vector, ...)                                                             \
  do                                                                                             \
    {                                                                                            \
      __auto_type v_ = (vector);                                                                 \
      __typeof__ (*v_->at) item_ = (__VA_ARGS__);                                                \
      if (v_->len == v_->room)                                                                   \
        {                                                                                        \
          v_->room = MAX (4, 2 * v_->len);                                                       \
          v_->at =                                                                               \
              lap_arena_copy ((arena), v_->at, v_->len * sizeof item_, v_->room * sizeof item_); \
        }                                                                                        \
      v_->at[v_->len++] = item_;                                                                 \
    }                                                                                            \
  while (0)

#define lap_copy(arena, vector)                                                      \
  ((__typeof__ (vector)){ lap_arena_copy ((arena), (vector).at,                      \
                                          (vector).len * sizeof *(vector).at,        \
                                          ((vector).len + 2) * sizeof *(vector).at), \
                          (vector).len, (vector).len + 2 })
/* NOLINTEND(bugprone-sizeof-expression) */

/* Declares @item as each element in turn. "break" and "continue" work as in any loop. */
#define lap_each(item, vector)                                                                   \
  for (guint item##_n_ = 0, item##_go_ = 1; item##_go_ && item##_n_ < (vector).len; item##_n_++) \
    for (__auto_type item = (item##_go_ = 0, (vector).at[item##_n_]); !item##_go_; item##_go_ = 1)

typedef LAP_VECTOR (const char *) LapStrings;

/* Copies the strings too. */
LapStrings lap_strings_copy (LapArena *arena, LapStrings strings);
