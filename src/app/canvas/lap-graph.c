#include "app/canvas/lap-graph.h"

#include "app/canvas/lap-overview.h"
#include "app/lap-widgets.h"

#define ZOOM_STEP 1.25

struct _LapGraph
{
  AdwBin parent_instance;
  LapViewport *canvas;
  LapOverview *overview;
};

G_DEFINE_FINAL_TYPE (LapGraph, lap_graph, ADW_TYPE_BIN)

static void
zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapViewport *canvas = LAP_GRAPH (widget)->canvas;

  if (g_str_equal (action, "graph.zoom-in"))
    lap_viewport_set_zoom (canvas, lap_viewport_get_zoom (canvas) * ZOOM_STEP);
  else if (g_str_equal (action, "graph.zoom-out"))
    lap_viewport_set_zoom (canvas, lap_viewport_get_zoom (canvas) / ZOOM_STEP);
  else if (g_str_equal (action, "graph.zoom-normal"))
    lap_viewport_set_zoom (canvas, 1);
  else
    lap_viewport_fit (canvas);
}

static void
lap_graph_class_init (LapGraphClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (LAP_TYPE_CANVAS);
  g_type_ensure (LAP_TYPE_OVERVIEW);
  gtk_widget_class_set_template_from_resource (widget_class, LAP_UI "lap-graph.ui");
  gtk_widget_class_bind_template_child (widget_class, LapGraph, canvas);
  gtk_widget_class_bind_template_child (widget_class, LapGraph, overview);
  gtk_widget_class_install_action (widget_class, "graph.zoom-in", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "graph.zoom-out", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "graph.zoom-normal", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "graph.fit", NULL, zoom);
}

static void
lap_graph_init (LapGraph *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lap_overview_follow (self->overview, LAP_CANVAS (self->canvas));
}

LapCanvas *
lap_graph_get_canvas (LapGraph *self)
{
  return LAP_CANVAS (self->canvas);
}
