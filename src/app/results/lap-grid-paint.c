/* Paints the part of the grid that is in view. */
#include "app/results/lap-grid-private.h"

#define MAX_CELL_BYTES 400

typedef struct
{
  LapGrid *grid;
  GtkSnapshot *snapshot;
  LapPalette palette;
  PangoLayout *plain, *bold, *small;
  LapCell first, last;
  float width, height;
} Painting;

static PangoLayout *
layout_new (LapGrid *grid, PangoAttribute *style)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (grid), NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, style);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  return layout;
}

static void
fill (const Painting *p, graphene_rect_t box, GdkRGBA color)
{
  gtk_snapshot_append_color (p->snapshot, &color, &box);
}

static void
draw_text (const Painting *p, PangoLayout *layout, const char *text, graphene_rect_t box,
           gboolean at_right, GdkRGBA color)
{
  const char *end;

  g_utf8_validate_len (text, strnlen (text, MAX_CELL_BYTES), &end);
  pango_layout_set_text (layout, text, (int) (end - text));
  pango_layout_set_width (layout, (int) (box.size.width - 2 * LAP_CELL_PADDING) * PANGO_SCALE);
  pango_layout_set_alignment (layout, at_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  lap_snapshot_text (p->snapshot, layout, box.origin.x + LAP_CELL_PADDING, box.origin.y + 4, color);
}

/* A corner of the cell is folded over on the side where space hides. */
static void
draw_corner (const Painting *p, graphene_rect_t box, gboolean at_right)
{
  for (int i = 0; i < 6; i++)
    fill (p,
          GRAPHENE_RECT_INIT (box.origin.x + (at_right ? box.size.width - 7 + i : 0),
                              box.origin.y + i, 6 - i, 1),
          p->palette.error);
}

static void
draw_cell (const Painting *p, LapCell cell, const char *const *cells)
{
  const LapHeading *heading = &p->grid->headings.at[cell.column];
  graphene_rect_t box = lap_grid_get_cell_box (p->grid, cell);
  const char *value = cells[heading->field];
  gboolean is_dim = value == NULL || heading->change == LAP_CHANGE_BEFORE;

  if (heading->change == LAP_CHANGE_AFTER && g_strcmp0 (value, cells[heading[-1].field]) != 0)
    {
      fill (p, box, lap_color_fade (p->palette.accent, 0.14f));
      fill (p, GRAPHENE_RECT_INIT (box.origin.x, box.origin.y, 3, box.size.height),
            p->palette.accent);
    }
  if (value != NULL && *value == '\0')
    return;

  draw_text (p, p->plain, value ? value : _ ("[Null]"), box, heading->is_number,
             lap_color_fade (is_dim ? p->palette.dim : p->palette.text, value ? 1 : 0.8f));
  if (value != NULL && g_ascii_isspace (*value))
    draw_corner (p, box, FALSE);
  if (value != NULL && g_ascii_isspace (value[strlen (value) - 1]))
    draw_corner (p, box, TRUE);
}

static void
draw_quality (const Painting *p, graphene_rect_t box, const LapQuality *quality)
{
  const guint64 counts[] = { quality->ok, quality->null, quality->empty, quality->suspect };
  const GdkRGBA colors[] = {
    p->palette.success, { 0.96f, 0.76f, 0.07f, 1 }, p->palette.dim, p->palette.error
  };
  double total = (double) (counts[0] + counts[1] + counts[2] + counts[3]);
  float end = box.origin.x + box.size.width;

  /* From the right, so that a single fault in a million rows still gets a few pixels. */
  for (int i = G_N_ELEMENTS (counts) - 1; i >= 0; i--)
    if (counts[i] > 0)
      {
        float room = end - box.origin.x;
        float width =
            i == 0 ? room
                   : MIN (MAX (box.size.width * (float) ((double) counts[i] / total), 3), room);

        end -= width;
        fill (p, GRAPHENE_RECT_INIT (end, box.origin.y, width, box.size.height), colors[i]);
      }
}

static const char *
change_word (LapChange change)
{
  switch (change)
    {
    case LAP_CHANGE_ADDED: return _ ("New");
    case LAP_CHANGE_BEFORE: return _ ("Before");
    case LAP_CHANGE_AFTER: return _ ("After");
    default: return NULL;
    }
}

static void
draw_heading (const Painting *p, guint column)
{
  const LapHeading *heading = &p->grid->headings.at[column];
  const LapView *view = lap_pager_get_view (p->grid->pager);
  const LapQuality *quality = lap_pager_get_quality (p->grid->pager, heading->field);
  graphene_rect_t box = lap_grid_get_cell_box (p->grid, (LapCell){ LAP_HEADING_ROW, column });
  graphene_rect_t line = box;
  g_autofree char *type = NULL;

  if (view->is_sorted && view->sort_field == heading->field)
    {
      draw_text (p, p->plain, view->descending ? "▾" : "▴", box, TRUE, p->palette.accent);
      line.size.width -= (float) p->grid->digit_width * 1.5f;
    }
  line.origin.y = heading->type ? 0 : 2;
  draw_text (p, p->bold, heading->name, line, FALSE,
             heading->change == LAP_CHANGE_BEFORE ? p->palette.dim : p->palette.text);
  if (heading->type == NULL)
    return;

  type = heading->change ? g_strconcat (change_word (heading->change), " · ", heading->type, NULL)
                         : g_strdup (heading->type);
  line = GRAPHENE_RECT_INIT (box.origin.x, p->grid->line_height, box.size.width, 0);
  draw_text (p, p->small, type, line, FALSE,
             heading->change == LAP_CHANGE_ADDED   ? p->palette.success
             : heading->change == LAP_CHANGE_AFTER ? p->palette.accent
                                                   : p->palette.dim);

  line = GRAPHENE_RECT_INIT (box.origin.x + LAP_CELL_PADDING, box.size.height - 9,
                             box.size.width - 2 * LAP_CELL_PADDING, 4);
  fill (p, line, p->palette.line);
  if (quality != NULL)
    draw_quality (p, line, quality);
}

static void
draw_selection (const Painting *p)
{
  LapGrid *grid = p->grid;
  /* Far rows are beyond what a float can place. */
  gint64 top = CLAMP (MIN (grid->cursor.row, grid->anchor.row), p->first.row - 1, p->last.row + 1);
  gint64 bottom =
      CLAMP (MAX (grid->cursor.row, grid->anchor.row), p->first.row - 1, p->last.row + 1);
  graphene_rect_t a = lap_grid_get_cell_box (grid, (LapCell){ MAX (top, 0), grid->anchor.column });
  graphene_rect_t b = lap_grid_get_cell_box (grid, (LapCell){ bottom, grid->cursor.column });

  if (bottom == LAP_HEADING_ROW)
    return;
  graphene_rect_union (&a, &b, &a);
  fill (p, a, lap_color_fade (p->palette.accent, 0.18f));
  if (grid->cursor.row != LAP_HEADING_ROW)
    lap_snapshot_outline (p->snapshot, lap_grid_get_cell_box (grid, grid->cursor), 2, 2,
                          p->palette.accent);
}

static void
draw_rows (const Painting *p)
{
  LapGrid *grid = p->grid;
  GdkRGBA rule = lap_color_fade (p->palette.line, 0.55f);
  float end = (float) (grid->gutter + grid->edges[grid->headings.len]);

  for (gint64 row = p->first.row; row <= p->last.row; row++)
    {
      const char *const *cells = lap_pager_get_row (grid->pager, row);
      graphene_rect_t box = lap_grid_get_cell_box (grid, (LapCell){ row });

      for (guint column = p->first.column; cells != NULL && column <= p->last.column; column++)
        draw_cell (p, (LapCell){ row, column }, cells);
      fill (p, GRAPHENE_RECT_INIT (0, box.origin.y + box.size.height - 1, MIN (end, p->width), 1),
            rule);
    }
}

static void
draw_columns (const Painting *p)
{
  graphene_rect_t last = lap_grid_get_cell_box (p->grid, p->last);
  float bottom = last.origin.y + last.size.height;

  for (guint column = p->first.column; column <= p->last.column; column++)
    {
      graphene_rect_t box = lap_grid_get_cell_box (p->grid, (LapCell){ LAP_HEADING_ROW, column });

      if (p->grid->headings.at[column].change == LAP_CHANGE_ADDED)
        fill (p, GRAPHENE_RECT_INIT (box.origin.x, 0, box.size.width, bottom),
              lap_color_fade (p->palette.success, 0.08f));
      fill (p, GRAPHENE_RECT_INIT (box.origin.x + box.size.width - 1, 0, 1, bottom),
            lap_color_fade (p->palette.line, 0.7f));
      draw_heading (p, column);
    }
}

static void
draw_numbers (const Painting *p)
{
  for (gint64 row = p->first.row; row <= p->last.row; row++)
    {
      graphene_rect_t box = lap_grid_get_cell_box (p->grid, (LapCell){ row });
      g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, row + 1);

      draw_text (p, p->small, number, GRAPHENE_RECT_INIT (0, box.origin.y + 2, p->grid->gutter, 0),
                 TRUE, p->palette.dim);
    }
}

void
lap_grid_paint (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LapGrid *grid = LAP_GRID (widget);
  g_autoptr (PangoLayout) plain = layout_new (grid, pango_attr_font_features_new ("tnum"));
  g_autoptr (PangoLayout) bold = layout_new (grid, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  g_autoptr (PangoLayout) small = layout_new (grid, pango_attr_scale_new (PANGO_SCALE_SMALL));
  Painting p = { grid,
                 snapshot,
                 lap_palette_of (widget),
                 plain,
                 bold,
                 small,
                 .width = (float) gtk_widget_get_width (widget),
                 .height = (float) gtk_widget_get_height (widget) };
  float top = (float) grid->heading_height, left = (float) grid->gutter;
  gboolean has_focus = gtk_widget_is_focus (widget) || grid->popover != NULL;

  if (grid->headings.len == 0)
    return;
  p.first = lap_grid_cell_at (grid, left, top);
  p.first.row = MAX (p.first.row, 0);
  p.last = lap_grid_cell_at (grid, p.width, p.height);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (left, 0, p.width - left, p.height));
  draw_columns (&p);
  if (has_focus && grid->cursor.row == LAP_HEADING_ROW)
    lap_snapshot_outline (snapshot, lap_grid_get_cell_box (grid, grid->cursor), 2, 2,
                          p.palette.accent);
  gtk_snapshot_push_clip (snapshot,
                          &GRAPHENE_RECT_INIT (left, top, p.width - left, p.height - top));
  draw_rows (&p);
  if (has_focus && p.last.row >= 0)
    draw_selection (&p);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_pop (snapshot);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, top, left, p.height - top));
  draw_numbers (&p);
  gtk_snapshot_pop (snapshot);
  fill (&p, GRAPHENE_RECT_INIT (0, top - 1, p.width, 1), p.palette.line);
  fill (&p, GRAPHENE_RECT_INIT (left - 1, 0, 1, p.height), p.palette.line);
}
