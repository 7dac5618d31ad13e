#include "app/canvas/lap-scene.h"

#include <math.h>

#define MAX_TEXT_WIDTH 124
#define MIN_TEXT_WIDTH 52
#define MAX_TEXT_LINES 5
#define PORT_PITCH 14
#define MAX_BOWED_NODES 3000 /* beyond which finding the wires to bow takes too long */

LapScene *
lap_scene_new (void)
{
  LapArena *arena = lap_arena_new ();
  LapScene *scene = lap_new (arena, LapScene);

  scene->arena = arena;
  return scene;
}

void
lap_scene_free (LapScene *scene)
{
  lap_arena_free (scene->arena);
}

/* A file may put a tool anywhere, but scrolling needs coordinates that a float holds well. */
static float
within_reach (double value)
{
  return isfinite (value) ? (float) CLAMP (value, -1e6, 1e6) : 0;
}

LapSceneNode *
lap_scene_add_node (LapScene *scene, double x, double y)
{
  LapSceneNode *node = lap_new (scene->arena, LapSceneNode);

  node->index = scene->nodes.len;
  node->at = GRAPHENE_POINT_INIT (roundf (within_reach (x)), roundf (within_reach (y)));
  node->note = "";
  lap_push (scene->arena, &scene->nodes, node);
  return node;
}

LapSceneFrame *
lap_scene_add_frame (LapScene *scene, LapSceneFrameKind kind, const char *text, graphene_rect_t box)
{
  LapSceneFrame *frame = lap_new (scene->arena, LapSceneFrame);

  *frame = (LapSceneFrame){
    .index = scene->frames.len,
    .kind = kind,
    .text = text,
    .font_size = 11,
    .box = GRAPHENE_RECT_INIT (within_reach (box.origin.x), within_reach (box.origin.y),
                               MAX (within_reach (box.size.width), 16),
                               MAX (within_reach (box.size.height), 16)),
  };
  lap_push (scene->arena, &scene->frames, frame);
  return frame;
}

LapSceneWire *
lap_scene_add_wire (LapScene *scene, LapSceneNode *from, guint from_port, LapSceneNode *to,
                    guint to_port)
{
  LapSceneWire *wire = lap_new (scene->arena, LapSceneWire);

  *wire = (LapSceneWire){ scene->wires.len, from, to, from_port, to_port, .name = "" };
  lap_push (scene->arena, &scene->wires, wire);
  lap_push (scene->arena, &from->wires_out, wire);
  lap_push (scene->arena, &to->wires_in, wire);
  return wire;
}

guint
lap_scene_ensure_port (LapScene *scene, LapPorts *ports, const char *name)
{
  for (guint i = 0; i < ports->len; i++)
    if (g_ascii_strcasecmp (ports->at[i].name, name) == 0)
      return i;

  lap_push (scene->arena, ports, (LapPort){ name, g_ascii_isalnum (*name) ? *name : 0 });
  return ports->len - 1;
}

static int
compare_x (const void *a, const void *b)
{
  float difference = (*(LapSceneNode *const *) a)->at.x - (*(LapSceneNode *const *) b)->at.x;

  return (difference > 0) - (difference < 0);
}

/* Keeps @node's text clear of @other's tile, and of @other's own text. */
static void
give_way (LapSceneNode *node, const LapSceneNode *other)
{
  float across = fabsf (other->at.x - node->at.x);
  float down = other->at.y - node->at.y;

  if (lap_scene_frame_find_fold (node->frame) != lap_scene_frame_find_fold (other->frame))
    return;

  if (across >= MIN_TEXT_WIDTH && fabsf (down) < LAP_NODE_SIZE + LAP_LINE_HEIGHT)
    node->text_width = MIN (node->text_width, across - 4);
  else if (down > 0 && across < (node->text_width + LAP_NODE_SIZE) / 2 + 6)
    node->text_lines = MIN (node->text_lines, MAX (down - LAP_NODE_SIZE - 8, 0) / LAP_LINE_HEIGHT);
}

static void
share_text_room (LapScene *scene)
{
  /* Only a pile of tools has more neighbours in one column, and its text is lost anyway. */
  const guint max_neighbours = 200;
  __auto_type sorted = lap_copy (scene->arena, scene->nodes);

  lap_each (node, scene->nodes)
    {
      const graphene_rect_t *around = node->frame ? &node->frame->box : NULL;
      float below = around ? around->origin.y + around->size.height - node->at.y : G_MAXINT;

      node->text_width = MAX_TEXT_WIDTH;
      node->text_lines = CLAMP ((below - LAP_NODE_SIZE - 4) / LAP_LINE_HEIGHT, 1, MAX_TEXT_LINES);
    }

  qsort (sorted.at, sorted.len, sizeof (gpointer), compare_x);
  for (guint i = 0; i < sorted.len; i++)
    for (guint j = i + 1; j < MIN (sorted.len, i + max_neighbours); j++)
      {
        if (sorted.at[j]->at.x - sorted.at[i]->at.x > MAX_TEXT_WIDTH + 4)
          break;
        give_way (sorted.at[i], sorted.at[j]);
        give_way (sorted.at[j], sorted.at[i]);
      }
}

/* A level wire that passed behind a node would seem to enter it. */
static gboolean
runs_behind_a_node (const LapScene *scene, const LapSceneWire *wire)
{
  graphene_point_t a = wire->from->at, b = wire->to->at;

  if (b.x - a.x > 3 * LAP_NODE_SIZE && fabsf (b.y - a.y) < LAP_NODE_SIZE / 2.f
      && wire->from_port != LAP_PORT_CONTROL)
    lap_each (node, scene->nodes)
      if (node->at.x > a.x + LAP_NODE_SIZE && node->at.x < b.x - LAP_NODE_SIZE
          && fabsf (node->at.y - (a.y + b.y) / 2) < LAP_NODE_SIZE / 2.f
          && !lap_scene_frame_find_fold (node->frame))
        return TRUE;
  return FALSE;
}

static void
include (graphene_rect_t *bounds, graphene_rect_t box)
{
  if (bounds->size.width == 0)
    *bounds = box;
  else
    graphene_rect_union (bounds, &box, bounds);
}

void
lap_scene_arrange (LapScene *scene)
{
  share_text_room (scene);
  lap_each (wire, scene->wires)
    wire->is_bowed = scene->nodes.len <= MAX_BOWED_NODES && runs_behind_a_node (scene, wire);
  lap_each (node, scene->nodes)
    include (&scene->bounds, lap_scene_node_extent (node));
  lap_each (frame, scene->frames)
    include (&scene->bounds, frame->box);
}

LapSceneFrame *
lap_scene_frame_find_fold (LapSceneFrame *frame)
{
  LapSceneFrame *fold = NULL;

  for (; frame != NULL; frame = frame->parent)
    if (frame->is_folded)
      fold = frame;
  return fold;
}

const graphene_rect_t *
lap_scene_frame_box (const LapSceneFrame *frame)
{
  return frame->is_folded ? &frame->folded_box : &frame->box;
}

graphene_rect_t
lap_scene_node_extent (const LapSceneNode *node)
{
  float width = MAX (node->text_width, LAP_NODE_SIZE + 24);

  return GRAPHENE_RECT_INIT (node->at.x + (LAP_NODE_SIZE - width) / 2, node->at.y - 8, width,
                             LAP_NODE_SIZE + 12 + node->text_lines * LAP_LINE_HEIGHT);
}

graphene_point_t
lap_scene_node_port (const LapSceneNode *node, gboolean is_output, guint port)
{
  float n = (float) MAX (is_output ? node->outputs.len : node->inputs.len, 1);
  float pitch = MIN (PORT_PITCH, LAP_NODE_SIZE / n);

  if (port == LAP_PORT_CONTROL)
    return GRAPHENE_POINT_INIT (LAP_NODE_SIZE / 2.f, is_output ? LAP_NODE_SIZE : 0);
  return GRAPHENE_POINT_INIT (is_output ? LAP_NODE_SIZE + 5 : -5,
                              LAP_NODE_SIZE / 2.f + pitch * ((float) port - (n - 1) / 2));
}

static gboolean
is_within (const char *id, const char *call)
{
  size_t length = strlen (call);

  return strncmp (id, call, length) == 0 && (id[length] == '\0' || id[length] == '/');
}

gboolean
lap_scene_node_matches (const LapSceneNode *node, LapStrings tools)
{
  lap_each (own, node->tools)
    lap_each (tool, tools)
      if (is_within (own, tool) || is_within (tool, own))
        return TRUE;
  return FALSE;
}

LapSceneNode *
lap_scene_find_tool (const LapScene *scene, const char *id)
{
  lap_each (node, scene->nodes)
    if (node->tools.len > 0 && g_str_equal (node->tools.at[0], id))
      return node;
  return NULL;
}

const LapSceneNode *
lap_scene_first_node (const LapScene *scene)
{
  const LapSceneNode *first = NULL;

  lap_each (node, scene->nodes)
    if (lap_scene_frame_find_fold (node->frame) == NULL
        && (first == NULL || node->at.x + node->at.y < first->at.x + first->at.y))
      first = node;
  return first;
}

const LapSceneNode *
lap_scene_neighbour (const LapScene *scene, const LapSceneNode *node, GtkDirectionType direction)
{
  gboolean is_level = direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT;
  float sign = direction == GTK_DIR_RIGHT || direction == GTK_DIR_DOWN ? 1 : -1;
  const LapSceneNode *nearest = NULL;
  float least = G_MAXFLOAT;

  if (direction == GTK_DIR_LEFT && node->wires_in.len > 0)
    return node->wires_in.at[0]->from;
  if (direction == GTK_DIR_RIGHT && node->wires_out.len > 0)
    return node->wires_out.at[0]->to;

  lap_each (other, scene->nodes)
    {
      float dx = other->at.x - node->at.x, dy = other->at.y - node->at.y;
      float ahead = sign * (is_level ? dx : dy), cost = ahead + 2 * fabsf (is_level ? dy : dx);

      if (ahead > LAP_NODE_SIZE / 2.f && cost < least && !lap_scene_frame_find_fold (other->frame))
        {
          least = cost;
          nearest = other;
        }
    }
  return nearest;
}
