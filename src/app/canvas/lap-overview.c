#include "app/canvas/lap-overview.h"

#define MAX_WIDTH 150
#define MAX_HEIGHT 96
#define PADDING 5

struct _LapOverview
{
  GtkWidget parent_instance;
  LapCanvas *canvas;
  GdkTexture *picture;
};

G_DEFINE_FINAL_TYPE (LapOverview, lap_overview, GTK_TYPE_WIDGET)

static graphene_rect_t
bounds_of (LapOverview *self)
{
  const LapScene *scene = self->canvas ? lap_canvas_get_scene (self->canvas) : NULL;

  return scene && scene->nodes.len > 0 ? scene->bounds : GRAPHENE_RECT_INIT (0, 0, 1, 1);
}

static float
scale_of (LapOverview *self)
{
  graphene_rect_t bounds = bounds_of (self);

  return MIN (MAX_WIDTH / bounds.size.width, MAX_HEIGHT / bounds.size.height);
}

/* It would only be in the way of a graph that is nearly all in view. */
static gboolean
is_needed (LapOverview *self)
{
  graphene_rect_t bounds = bounds_of (self);
  graphene_rect_t view = lap_viewport_get_view (LAP_VIEWPORT (self->canvas));

  return view.size.width > 0
         && (bounds.size.width > 1.3 * view.size.width
             || bounds.size.height > 1.3 * view.size.height);
}

static GdkTexture *
draw_picture (LapOverview *self, int width, int height)
{
  int factor = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * factor, height * factor);
  gsize stride = cairo_image_surface_get_stride (surface);
  graphene_rect_t bounds = bounds_of (self);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_scale (cr, factor, factor);
  cairo_translate (cr, PADDING, PADDING);
  cairo_scale (cr, scale_of (self), scale_of (self));
  cairo_translate (cr, -bounds.origin.x, -bounds.origin.y);
  lap_painter_sketch (lap_canvas_get_painter (self->canvas), cr, &bounds, scale_of (self));
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * height * factor);
  cairo_surface_destroy (surface);
  return gdk_memory_texture_new (width * factor, height * factor, GDK_MEMORY_DEFAULT, pixels,
                                 stride);
}

static void
lap_overview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LapOverview *self = LAP_OVERVIEW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  graphene_rect_t whole = GRAPHENE_RECT_INIT (0, 0, width, height), bounds = bounds_of (self), view;
  const LapPalette *palette;
  float scale = scale_of (self);

  if (!is_needed (self))
    return;
  if (self->picture == NULL)
    self->picture = draw_picture (self, width, height);

  palette = lap_painter_get_palette (lap_canvas_get_painter (self->canvas));
  view = lap_viewport_get_view (LAP_VIEWPORT (self->canvas));
  graphene_rect_offset (&view, -bounds.origin.x, -bounds.origin.y);
  graphene_rect_scale (&view, scale, scale, &view);
  graphene_rect_offset (&view, PADDING, PADDING);
  graphene_rect_intersection (&view, &whole, &view);

  lap_snapshot_rounded (snapshot, whole, 6, lap_color_fade (palette->background, 0.95f));
  gtk_snapshot_append_texture (snapshot, self->picture, &whole);
  lap_snapshot_outline (snapshot, whole, 6, 1, palette->line);
  lap_snapshot_rounded (snapshot, view, 3, lap_color_fade (palette->accent, 0.12f));
  lap_snapshot_outline (snapshot, view, 3, 1.5f, palette->accent);
}

static void
lap_overview_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  graphene_size_t size = bounds_of (LAP_OVERVIEW (widget)).size;
  float length = orientation == GTK_ORIENTATION_HORIZONTAL ? size.width : size.height;

  *minimum = *natural = (int) (length * scale_of (LAP_OVERVIEW (widget))) + 2 * PADDING;
}

static gboolean
lap_overview_contains (GtkWidget *widget, double x, double y)
{
  return is_needed (LAP_OVERVIEW (widget))
         && GTK_WIDGET_CLASS (lap_overview_parent_class)->contains (widget, x, y);
}

static void
dragged (LapOverview *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  graphene_point_t corner = bounds_of (self).origin;
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    lap_viewport_center (LAP_VIEWPORT (self->canvas),
                         GRAPHENE_POINT_INIT (corner.x + (x - PADDING) / scale_of (self),
                                              corner.y + (y - PADDING) / scale_of (self)));
}

static void
forget_picture (LapOverview *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
lap_overview_finalize (GObject *object)
{
  g_clear_object (&LAP_OVERVIEW (object)->picture);
  G_OBJECT_CLASS (lap_overview_parent_class)->finalize (object);
}

static void
lap_overview_class_init (LapOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lap_overview_finalize;
  widget_class->snapshot = lap_overview_snapshot;
  widget_class->measure = lap_overview_measure;
  widget_class->contains = lap_overview_contains;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
lap_overview_init (LapOverview *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (dragged), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (dragged), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}

void
lap_overview_follow (LapOverview *self, LapCanvas *canvas)
{
  self->canvas = canvas;
  g_signal_connect_object (canvas, "moved", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "redrawn", G_CALLBACK (forget_picture), self, G_CONNECT_SWAPPED);
}
