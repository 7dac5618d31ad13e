/* Places gems on Prophecy's canvas. The analyst's arrangement is enlarged, and stretched wherever
 * one tool became several gems, so that left of and above stay as they were. */
#include "gems/lap-finisher.h"

#include <math.h>
#include <stdlib.h>

#define SCALE 2.0
#define COLUMN_WIDTH 200.0
#define ROW_HEIGHT 160.0
#define GEM_WIDTH 170.0
#define GEM_HEIGHT 130.0
#define GROUP_MARGIN 40.0

/* On the Alteryx canvas, tools nearer than this share a column or a row. */
#define NEAR 48.0

/* The gems of the tools at one spot. */
typedef struct
{
  double x, y;
  LAP_VECTOR (guint) heights; /* of each of its columns */
} Block;

/* Along one axis: everything from NEAR past @at on moves by @shift. */
typedef struct
{
  double at;
  double shift;
} Stretch;

typedef LAP_VECTOR (Stretch) Axis;

static guint
hash_spot (gconstpointer data)
{
  const Block *block = data;

  return g_double_hash (&block->x) * 31 + g_double_hash (&block->y);
}

static gboolean
equal_spots (gconstpointer a, gconstpointer b)
{
  return ((const Block *) a)->x == ((const Block *) b)->x
         && ((const Block *) a)->y == ((const Block *) b)->y;
}

static int
compare_stretches (const void *a, const void *b)
{
  double difference = ((const Stretch *) a)->at - ((const Stretch *) b)->at;

  return (difference > 0) - (difference < 0);
}

static double
shift_at (Axis axis, double at)
{
  guint low = 0;
  guint high = axis.len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (axis.at[middle].at + NEAR <= at)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? axis.at[low - 1].shift : 0;
}

/* Turns the room that each block needs into shifts that add up. */
static void
accumulate (Axis axis)
{
  if (axis.len > 0)
    qsort (axis.at, axis.len, sizeof *axis.at, compare_stretches);
  for (guint i = 0; i < axis.len; i++)
    axis.at[i].shift = MAX (axis.at[i].shift + shift_at ((Axis){ axis.at, i }, axis.at[i].at),
                            i > 0 ? axis.at[i - 1].shift : 0);
}

static double
place (Axis axis, double at)
{
  return round (at * SCALE + shift_at (axis, at));
}

/* Leaves each gem's offset within its block in its x and y. */
static void
arrange_blocks (LapFinisher *f, Axis *across, Axis *down)
{
  g_autoptr (GHashTable) blocks = g_hash_table_new (hash_spot, equal_spots);

  lap_each (each, f->plan->gems)
    {
      LapGem *gem = (LapGem *) each;
      Block spot = { gem->origin->x, gem->origin->y };
      Block *block = g_hash_table_lookup (blocks, &spot);
      guint column = 0;

      if (block == NULL)
        g_hash_table_add (blocks,
                          block = lap_arena_copy (f->arena, &spot, sizeof spot, sizeof spot));
      lap_each (input, gem->inputs)
        if (input->origin->x == spot.x && input->origin->y == spot.y)
          column = MAX (column, (guint) (input->x / COLUMN_WIDTH) + 1);
      while (block->heights.len <= column)
        lap_push (f->arena, &block->heights, 0);

      gem->x = column * COLUMN_WIDTH;
      gem->y = block->heights.at[column]++ * ROW_HEIGHT;
      lap_push (f->arena, across, (Stretch){ spot.x, gem->x });
      lap_push (f->arena, down, (Stretch){ spot.y, gem->y });
    }
}

/* @cells holds each placed gem under its cell of a grid, which is too fine to hold two. */
static const LapGem *
find_overlap (GHashTable *cells, const LapGem *gem)
{
  for (int dx = -1; dx <= 1; dx++)
    for (int dy = -1; dy <= 1; dy++)
      {
        Block cell = { floor (gem->x / GEM_WIDTH) + dx, floor (gem->y / GEM_HEIGHT) + dy };
        const LapGem *other = g_hash_table_lookup (cells, &cell);

        if (other && fabs (other->x - gem->x) < GEM_WIDTH && fabs (other->y - gem->y) < GEM_HEIGHT)
          return other;
      }
  return NULL;
}

static void
place_gems (LapFinisher *f, Axis across, Axis down)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (hash_spot, equal_spots);

  lap_each (each, f->plan->gems)
    {
      LapGem *gem = (LapGem *) each;
      Block *cell = lap_new (f->arena, Block);
      const LapGem *other = NULL;

      gem->x += place (across, gem->origin->x);
      gem->y += place (down, gem->origin->y);
      while ((other = find_overlap (cells, gem)))
        {
          if (gem->x - other->x > GEM_WIDTH / 2)
            gem->x = other->x + GEM_WIDTH;
          else
            gem->y = other->y + GEM_HEIGHT;
        }
      *cell = (Block){ floor (gem->x / GEM_WIDTH) + 0.0, floor (gem->y / GEM_HEIGHT) + 0.0 };
      g_hash_table_insert (cells, cell, gem);
    }
}

static void
enclose (LapGroup *group, double x, double y, double width, double height)
{
  double right = MAX (group->x + group->width, x + width);
  double bottom = MAX (group->y + group->height, y + height);

  group->x = MIN (group->x, x - GROUP_MARGIN);
  group->y = MIN (group->y, y - GROUP_MARGIN);
  group->width = right - group->x;
  group->height = bottom - group->y;
}

/* f->notes leads from each of the pipeline's groups to its placed copy. */
static void
place_groups (LapFinisher *f, Axis across, Axis down)
{
  LapGroups groups = f->plan->groups = lap_copy (f->arena, f->plan->groups);

  for (guint i = 0; i < groups.len; i++)
    {
      const LapGroup *from = groups.at[i];
      LapGroup *group = lap_arena_copy (f->arena, from, sizeof *from, sizeof *from);

      group->parent = g_hash_table_lookup (f->notes, from->parent);
      group->x = place (across, from->x);
      group->y = place (down, from->y);
      group->width = place (across, from->x + from->width) - group->x;
      group->height = place (down, from->y + from->height) - group->y;
      g_hash_table_insert (f->notes, (gpointer) from, group);
      groups.at[i] = group;
    }

  lap_each (each, f->plan->gems)
    {
      LapGem *gem = (LapGem *) each;
      LapGroup *group = g_hash_table_lookup (f->notes, gem->origin->group);

      gem->group = group;
      if (group != NULL)
        enclose (group, gem->x, gem->y, GEM_WIDTH, GEM_HEIGHT);
    }
  for (guint i = groups.len; i-- > 0;)
    if (groups.at[i]->parent != NULL)
      enclose ((LapGroup *) groups.at[i]->parent, groups.at[i]->x, groups.at[i]->y,
               groups.at[i]->width, groups.at[i]->height);
}

void
lap_lay_out (LapFinisher *f)
{
  Axis across = { 0 };
  Axis down = { 0 };

  arrange_blocks (f, &across, &down);
  accumulate (across);
  accumulate (down);
  place_gems (f, across, down);
  place_groups (f, across, down);

  for (guint i = 0; i < f->plan->comments.len; i++)
    {
      LapComment *comment = &f->plan->comments.at[i];

      comment->group = g_hash_table_lookup (f->notes, comment->group);
      comment->x = place (across, comment->x);
      comment->y = place (down, comment->y);
      comment->width *= SCALE;
      comment->height *= SCALE;
    }
  g_hash_table_remove_all (f->notes);
}
