/* The pipeline as Prophecy will open it. */
#include "app/canvas/lap-scene.h"

#include "base/lap-error.h"

/* Prophecy's gems are larger than our tiles, so its canvas is drawn smaller. */
#define SCALE 0.55

typedef struct
{
  const char *icon_name;
  LapCategory category;
} Look;

static Look
find_look (const LapGem *gem)
{
  if (gem->is_statement)
    return (Look){ "lap-tool-code", LAP_CATEGORY_DEVELOPER };

  switch (gem->kind)
    {
    case LAP_GEM_SOURCE:
      return (Look){ gem->storage == LAP_STORAGE_FILE ? "lap-tool-input" : "lap-tool-table",
                     LAP_CATEGORY_IN_OUT };
    case LAP_GEM_TARGET:
      return (Look){ gem->sink && gem->sink->kind == LAP_SINK_FILE ? "lap-tool-output"
                                                                   : "lap-tool-database",
                     LAP_CATEGORY_IN_OUT };
    case LAP_GEM_REFORMAT: return (Look){ "lap-tool-reformat", LAP_CATEGORY_PREPARATION };
    case LAP_GEM_FILTER: return (Look){ "lap-tool-filter", LAP_CATEGORY_PREPARATION };
    case LAP_GEM_ORDER_BY: return (Look){ "lap-tool-sort", LAP_CATEGORY_PREPARATION };
    case LAP_GEM_AGGREGATE: return (Look){ "lap-tool-summarize", LAP_CATEGORY_TRANSFORM };
    case LAP_GEM_WINDOW: return (Look){ "lap-tool-window", LAP_CATEGORY_TRANSFORM };
    case LAP_GEM_JOIN:
    case LAP_GEM_UNMATCHED: return (Look){ "lap-tool-join", LAP_CATEGORY_JOIN };
    case LAP_GEM_UNION: return (Look){ "lap-tool-union", LAP_CATEGORY_JOIN };
    case LAP_GEM_TODO: return (Look){ "lap-tool-todo", LAP_CATEGORY_OTHER };
    default: return (Look){ "lap-tool-code", LAP_CATEGORY_DEVELOPER };
    }
}

static graphene_rect_t
scaled_box (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT (x * SCALE, y * SCALE, width * SCALE, height * SCALE);
}

static void
add_gem (LapScene *scene, const LapGem *gem, LapSceneFrame *frame)
{
  LapSceneNode *node = lap_scene_add_node (scene, gem->x * SCALE + 8, gem->y * SCALE + 8);
  Look look = find_look (gem);

  node->gem = gem;
  node->frame = frame;
  node->title = gem->label;
  node->note = lap_gem_component (gem);
  /* Translators: read out for a gem on the canvas, as in “Sales_2, Filter gem”. */
  node->spoken_name = lap_printf (scene->arena, _ ("%s, %s gem"), gem->label, node->note);
  node->icon_name = look.icon_name;
  node->category = look.category;

  if (gem->origin != NULL)
    lap_push (scene->arena, &node->tools, gem->origin->id);
  lap_each (origin, gem->merged)
    lap_push (scene->arena, &node->tools, origin->id);

  if (gem->kind != LAP_GEM_TARGET || gem->readers.len > 0)
    lap_push (scene->arena, &node->outputs, (LapPort){ "out" });
  for (guint i = 0; i < gem->inputs.len; i++)
    {
      char digit = gem->inputs.len > 1 && gem->inputs.len <= 3 ? (char) ('0' + i) : 0;

      lap_push (scene->arena, &node->inputs,
                (LapPort){ lap_printf (scene->arena, "in%u", i), digit });
      lap_scene_add_wire (scene, scene->nodes.at[gem->inputs.at[i]->index], 0, node, i);
    }
}

static LapSceneFrame *
find_frame (GHashTable *frames, const LapGroup *group)
{
  return group ? g_hash_table_lookup (frames, group->id) : NULL;
}

LapScene *
lap_scene_new_for_plan (const LapPlan *plan)
{
  LapScene *scene = lap_scene_new ();
  g_autoptr (GHashTable) frames = g_hash_table_new (g_str_hash, g_str_equal);

  lap_each (group, plan->groups)
    {
      LapSceneFrame *frame =
          lap_scene_add_frame (scene, LAP_FRAME_CONTAINER, group->caption,
                               scaled_box (group->x, group->y, group->width, group->height));

      frame->parent = find_frame (frames, group->parent);
      g_hash_table_insert (frames, (gpointer) group->id, frame);
    }

  lap_each (comment, plan->comments)
    lap_scene_add_frame (scene, LAP_FRAME_COMMENT, comment.text,
                         scaled_box (comment.x, comment.y, comment.width, comment.height));

  lap_each (gem, plan->gems)
    add_gem (scene, gem, find_frame (frames, gem->group));

  lap_scene_arrange (scene);
  lap_each (node, scene->nodes)
    node->text_lines = MIN (node->text_lines, 3);
  return scene;
}
