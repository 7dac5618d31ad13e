/* The names of columns and gems in SQL. */
#include "base/lap-error.h"
#include "base/lap-names.h"
#include "gems/lap-finisher.h"

typedef struct
{
  const char *name;
  const char *key;
} Name;

typedef struct
{
  LapFinisher *f;
  GHashTable *fields; /* the keys of every field, which helpers stay clear of */
  GHashTable *taken;  /* the keys in the gem at hand */
} Namer;

const char *
lap_plan_name (const LapPlan *plan, const LapColumn *column)
{
  const Name *name = g_hash_table_lookup (plan->names, column);

  g_assert (name != NULL);
  return name->name;
}

static gboolean
is_legal_at (const LapTarget *target, const char *c)
{
  gunichar character = g_utf8_get_char (c);

  if (g_ascii_isalnum (*c) || *c == '_')
    return TRUE;

  /* Jinja reads these even inside SQL's quotes. */
  if ((*c == '{' && c[1] != '\0' && strchr ("{%#", c[1])) || (*c == '#' && c[1] == '}'))
    return FALSE;
  if (g_unichar_iscntrl (character))
    return FALSE;
  return target->name_punctuation == NULL || g_unichar_isalnum (character)
         || (character < 128 && strchr (target->name_punctuation, *c));
}

/* The names of a Join's inputs, and of lambdas' parameters. */
static gboolean
is_reserved (const char *key)
{
  return g_str_equal (key, "in0") || g_str_equal (key, "in1")
         || (key[0] == '_' && g_ascii_isalpha (key[1]) && key[2] == '\0');
}

static const char *
legal_name (const Namer *n, const LapColumn *column)
{
  const LapTarget *target = n->f->plan->target;
  const char *c = column->name;
  guint room = target->max_name_length ? target->max_name_length : G_MAXUINT;
  guint length = 0;

  for (; *c != '\0' && is_legal_at (target, c); c = g_utf8_next_char (c))
    length++;
  if (*c == '\0' && length <= room)
    return is_reserved (column->key) ? lap_printf (n->f->arena, "%s_", column->name) : column->name;

  char *name = lap_arena_alloc (n->f->arena, strlen (column->name) + 1);
  char *end = name;

  /* Room is left for a number that tells it from another. */
  length = 0;
  for (c = column->name; *c != '\0' && length++ < room - 8; c = g_utf8_next_char (c))
    end += g_unichar_to_utf8 (is_legal_at (target, c) ? g_utf8_get_char (c) : '_', end);
  return is_reserved (name) ? lap_printf (n->f->arena, "%s_", name) : name;
}

static void
name_column (Namer *n, LapItem item)
{
  const LapColumn *column = item.column;
  LapArena *arena = n->f->arena;
  const char *stem = legal_name (n, column);
  Name *name = lap_new (arena, Name);
  gboolean gives_way = column->is_helper || stem != column->name;

  *name = (Name){ stem, stem == column->name ? column->key : lap_name_key (arena, stem) };
  for (guint number = 2; g_hash_table_contains (n->taken, name->key)
                         || (gives_way && g_hash_table_contains (n->fields, name->key));
       number++)
    {
      name->name = lap_printf (arena, "%s_%u", stem, number);
      name->key = lap_name_key (arena, name->name);
    }
  g_hash_table_add (n->taken, (char *) name->key);
  g_hash_table_insert (n->f->plan->names, (gpointer) column, name);

  gboolean is_inherited = item.value != NULL && item.value->op == LAP_OP_COLUMN
                          && g_str_equal (item.value->column->name, column->name);

  if (name->name != column->name && !column->is_helper && !is_inherited)
    lap_finisher_notice (n->f, column->origin, LAP_STATUS_CONVERTED, "renamed",
                         lap_printf (arena, _ ("The field “%s” is called “%s” on %s."),
                                     column->name, name->name, n->f->plan->target->title));
}

static void
take_names (Namer *n, const LapGem *gem)
{
  lap_each (item, gem->items)
    {
      const Name *name = g_hash_table_lookup (n->f->plan->names, item.column);

      if (name != NULL)
        g_hash_table_add (n->taken, (char *) name->key);
    }
}

/* A column is named once, in the gem that makes it. Any two columns of a gem then differ: either
 * both come from its input, or one of them is made there. */
void
lap_name_columns (LapFinisher *f)
{
  g_autoptr (GHashTable) fields = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  Namer n = { f, fields, taken };

  f->plan->names = lap_arena_adopt (f->arena, g_hash_table_new (NULL, NULL),
                                    (GDestroyNotify) g_hash_table_unref);
  lap_each (gem, f->plan->gems)
    lap_each (item, gem->items)
      if (!item.column->is_helper && (item.value != NULL || item.column->origin == gem->origin))
        g_hash_table_add (fields, (char *) item.column->key);

  lap_each (gem, f->plan->gems)
    {
      if (lap_gem_kind_passes_all (gem->kind))
        continue;

      g_hash_table_remove_all (taken);
      take_names (&n, gem);
      /* There the new columns stand beside all of the input's. */
      if (gem->kind == LAP_GEM_FLATTEN)
        take_names (&n, gem->inputs.at[0]);
      lap_each (item, gem->items)
        if (!g_hash_table_contains (f->plan->names, item.column))
          name_column (&n, item);
      if (gem->kind == LAP_GEM_FLATTEN)
        lap_each (column, LAP_COLUMNS (gem->element, gem->position))
          if (!g_hash_table_contains (f->plan->names, column))
            name_column (&n, (LapItem){ column });
    }
}

/* A tool's own label goes to the last of its gems that has no role. */
void
lap_label_gems (LapFinisher *f)
{
  LapNameSet *labels = lap_name_set_new (f->arena);
  GHashTable *main_gems = f->notes;

  lap_each (gem, f->plan->gems)
    if (gem->role == NULL)
      g_hash_table_insert (main_gems, (gpointer) gem->origin, (gpointer) gem);

  lap_each (gem, f->plan->gems)
    if (g_hash_table_lookup (main_gems, gem->origin) == gem)
      ((LapGem *) gem)->label = lap_name_set_claim (labels, gem->origin->label);

  lap_each (each, f->plan->gems)
    {
      LapGem *gem = (LapGem *) each;

      if (g_hash_table_lookup (main_gems, gem->origin) != gem)
        gem->label = lap_name_set_claim (labels, lap_printf (f->arena, "%s_%s", gem->origin->label,
                                                             gem->role ? gem->role : "step"));
      if (gem->kind == LAP_GEM_TARGET && gem->sink == NULL && !f->plan->is_preview)
        {
          LapSink *sink = lap_new (f->arena, LapSink);

          sink->table.name = lap_printf (f->arena, "%s__%s", f->plan->name, gem->label);
          if (f->options->host != NULL)
            f->options->host->describe_output (f->options->host, f->arena, sink);
          gem->sink = sink;
        }
    }
  g_hash_table_remove_all (main_gems);
}
