/* The workflows that feed one another, a column for each wave. */
#include "app/canvas/lap-scene.h"

#include "app/lap-palette.h"

#define COLUMN_WIDTH 190
#define ROW_HEIGHT 92

typedef struct
{
  LapScene *scene;
  GHashTable *nodes; /* by workflow */
  guint *heights;    /* of each wave's column */
} Placing;

static LapSceneNode *
ensure_node (Placing *placing, const LapWorkflowReport *workflow, guint least_row)
{
  LapSceneNode *node = g_hash_table_lookup (placing->nodes, workflow);
  guint row = MAX (placing->heights[workflow->wave], least_row);

  if (node != NULL)
    return node;

  placing->heights[workflow->wave] = row + 1;
  node = lap_scene_add_node (placing->scene, workflow->wave * COLUMN_WIDTH, row * ROW_HEIGHT);
  node->title = node->spoken_name = lap_reference_base (workflow->file);
  node->path = workflow->path;
  node->icon_name = "lap-tool-macro";
  node->category = LAP_CATEGORY_IN_DATABASE;
  node->status = lap_readiness_status (workflow->readiness);
  g_hash_table_insert (placing->nodes, (gpointer) workflow, node);
  return node;
}

LapScene *
lap_scene_new_for_estate (const LapEstate *estate)
{
  LapScene *scene = lap_scene_new ();
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  Placing placing = { scene, nodes, lap_new_n (scene->arena, guint, estate->n_waves + 1) };

  lap_each (link, estate->links)
    {
      LapSceneNode *from = ensure_node (&placing, link.writer, 0);
      LapSceneNode *to = ensure_node (&placing, link.reader, (guint) from->at.y / ROW_HEIGHT);

      lap_scene_add_wire (scene, from, lap_scene_ensure_port (scene, &from->outputs, ""), to,
                          lap_scene_ensure_port (scene, &to->inputs, ""));
    }
  lap_scene_arrange (scene);
  return scene;
}
