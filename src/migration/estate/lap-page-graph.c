/* Each set of chained workflows is a band across the drawing, with a column for each wave. */
#include "migration/estate/lap-page.h"

#include "base/lap-error.h"

#define NODE_WIDTH 210
#define NODE_HEIGHT 30
#define COLUMN_WIDTH 280
#define ROW_HEIGHT 42
#define BAND_GAP 14
#define MAX_LABEL_LENGTH 26

typedef struct Node Node;
struct Node
{
  const LapWorkflowReport *workflow;
  LAP_VECTOR (Node *) neighbours;
  gboolean is_placed;
  int x, y;
};

typedef struct
{
  LapArena *arena;
  GHashTable *by_workflow;
  LAP_VECTOR (Node *) nodes;
  int width, height;
} Graph;

static Node *
node_of (Graph *graph, const LapWorkflowReport *workflow)
{
  Node *node = g_hash_table_lookup (graph->by_workflow, workflow);

  if (node == NULL)
    {
      node = lap_new (graph->arena, Node);
      node->workflow = workflow;
      g_hash_table_insert (graph->by_workflow, (gpointer) workflow, node);
      lap_push (graph->arena, &graph->nodes, node);
    }
  return node;
}

/* Places all that @first is joined to, below what is there. Neighbours come out near each other,
 * since they are taken breadth first. */
static void
place_band (Graph *graph, Node *first)
{
  LAP_VECTOR (Node *) queue = { 0 };
  LAP_VECTOR (int) rows = { 0 }; /* taken, by column */
  int top = graph->height;

  first->is_placed = TRUE;
  lap_push (graph->arena, &queue, first);
  lap_each (node, queue)
    {
      guint column = node->workflow->wave - 1;

      while (rows.len <= column)
        lap_push (graph->arena, &rows, 0);
      node->x = 1 + (int) column * COLUMN_WIDTH;
      node->y = 1 + top + rows.at[column]++ * ROW_HEIGHT;
      graph->width = MAX (graph->width, node->x + NODE_WIDTH + 1);
      graph->height = MAX (graph->height, node->y + ROW_HEIGHT + BAND_GAP);

      lap_each (neighbour, node->neighbours)
        if (!neighbour->is_placed)
          {
            neighbour->is_placed = TRUE;
            lap_push (graph->arena, &queue, neighbour);
          }
    }
}

static void
add_wire (GString *page, const Node *from, const Node *to, LapLink link)
{
  int bend = (COLUMN_WIDTH - NODE_WIDTH) / 2;
  int x1 = from->x + NODE_WIDTH;
  int y1 = from->y + NODE_HEIGHT / 2;
  int y2 = to->y + NODE_HEIGHT / 2;

  /* One that passes a column runs between the rows. */
  int lane = y1 + ROW_HEIGHT / 2;

  lap_page_add (page, "<path class=\"%s\" d=\"M%d %dC%d %d", link.obstacle ? "wire loose" : "wire",
                x1, y1, x1 + bend, y1);
  if (to->x - from->x != COLUMN_WIDTH)
    lap_page_add (page, " %d %d %d %dH%dC%d %d", x1 + bend, lane, x1 + 2 * bend, lane,
                  to->x - 2 * bend, to->x - bend, lane);
  lap_page_add (page, " %d %d %d %d\"><title>%s</title></path>\n", to->x - bend, y2, to->x, y2,
                link.reference);
}

/* Names often differ only at their ends, so a long one loses its middle. */
static void
add_node (GString *page, const Node *node)
{
  const LapWorkflowReport *workflow = node->workflow;
  const char *name = lap_reference_base (workflow->file);
  glong length = g_utf8_strlen (name, -1);
  gboolean is_cut = length > MAX_LABEL_LENGTH;
  g_autofree char *start = g_utf8_substring (name, 0, is_cut ? MAX_LABEL_LENGTH / 2 : length);

  lap_page_add (page,
                "<a href=\"#%s\" class=\"%s\"><title>%s: %s</title>"
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"6\"/>"
                "<text x=\"%d\" y=\"%d\">%s%s%s</text></a>\n",
                workflow->pipeline, lap_readiness_name (workflow->readiness), workflow->file,
                lap_readiness_title (workflow->readiness), node->x, node->y, NODE_WIDTH,
                NODE_HEIGHT, node->x + 10, node->y + 20, start, is_cut ? "…" : "",
                is_cut ? g_utf8_offset_to_pointer (name, length - MAX_LABEL_LENGTH / 2 + 1) : "");
}

void
lap_page_add_graph (GString *page, const LapEstate *estate)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GHashTable) by_workflow = g_hash_table_new (NULL, NULL);
  Graph graph = { arena, by_workflow };

  lap_each (link, estate->links)
    {
      Node *writer = node_of (&graph, link.writer);
      Node *reader = node_of (&graph, link.reader);

      lap_push (arena, &writer->neighbours, reader);
      lap_push (arena, &reader->neighbours, writer);
    }
  lap_each (node, graph.nodes)
    if (!node->is_placed)
      place_band (&graph, node);

  lap_page_add (page,
                "<div class=\"graph\"><svg width=\"%d\" height=\"%d\" aria-label=\"%s\">\n"
                "<marker id=\"arrow-head\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" "
                "markerWidth=\"6\" markerHeight=\"6\" orient=\"auto\">"
                "<path d=\"M0 0L8 4L0 8z\"/></marker>\n",
                graph.width, graph.height - BAND_GAP, _ ("Which workflow feeds which"));
  lap_each (link, estate->links)
    add_wire (page, node_of (&graph, link.writer), node_of (&graph, link.reader), link);
  lap_each (node, graph.nodes)
    add_node (page, node);
  g_string_append (page, "</svg></div>\n");
}
