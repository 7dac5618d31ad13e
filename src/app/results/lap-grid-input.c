/* What the pointer and the keyboard do in the grid. */
#include "app/results/lap-grid-private.h"

#include "app/results/lap-profile.h"

#include <math.h>

#define MAX_COPIED_CELLS 500000

static gboolean
is_live (LapGrid *self)
{
  return self->headings.len > 0 && lap_pager_get_migration (self->pager) != NULL;
}

static void
popover_closed (LapGrid *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
pop_up (LapGrid *self, GtkWidget *popover, LapCell cell)
{
  graphene_rect_t box = lap_grid_get_cell_box (self, cell);

  g_clear_pointer (&self->popover, gtk_widget_unparent);
  self->popover = popover;
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (popover_closed), self);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                               &(GdkRectangle){ (int) box.origin.x, (int) box.origin.y,
                                                (int) box.size.width, (int) box.size.height });
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
show_profile (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);

  if (is_live (self))
    pop_up (self, lap_profile_popover_new (self->pager, &self->headings.at[self->cursor.column]),
            (LapCell){ LAP_HEADING_ROW, self->cursor.column });
}

static void
show_value (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);
  const char *const *cells =
      self->cursor.row >= 0 ? lap_pager_get_row (self->pager, self->cursor.row) : NULL;

  if (cells != NULL)
    pop_up (self, lap_value_popover_new (cells[self->headings.at[self->cursor.column].field]),
            self->cursor);
}

/* Ascending, descending, and then the rows' own order again. */
static void
sort (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);
  LapView view;
  guint field;
  gboolean was_sorted;

  if (!is_live (self))
    return;
  view = *lap_pager_get_view (self->pager);
  field = self->headings.at[self->cursor.column].field;
  was_sorted = view.is_sorted && view.sort_field == field;
  view.is_sorted = !(was_sorted && view.descending);
  view.descending = was_sorted;
  view.sort_field = field;
  lap_pager_set_view (self->pager, view);
}

/* Copying. */

typedef struct
{
  LapGrid *grid;
  guint first_column, last_column;
  GString *text;
} Copy;

static void
copy_free (Copy *copy)
{
  g_string_free (copy->text, TRUE);
  g_free (copy);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Copy, copy_free)

/* @cells is NULL for the headings. Quoted as spreadsheets expect of tab-separated text. */
static void
append_line (Copy *copy, const char *const *cells)
{
  for (guint column = copy->first_column; column <= copy->last_column; column++)
    {
      const LapHeading *heading = &copy->grid->headings.at[column];
      const char *value = cells ? cells[heading->field] : heading->name;
      g_autoptr (GString) cell = g_string_new (value);

      if (strpbrk (cell->str, "\t\r\n") != NULL || *cell->str == '"')
        {
          g_string_replace (cell, "\"", "\"\"", 0);
          g_string_append_c (g_string_prepend_c (cell, '"'), '"');
        }
      g_string_append (copy->text, cell->str);
      g_string_append_c (copy->text, column < copy->last_column ? '\t' : '\n');
    }
}

static void
finish_copy (Copy *copy)
{
  g_string_truncate (copy->text, MAX (copy->text->len, 1) - 1);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (copy->grid)), copy->text->str);
}

static void
rows_to_copy_arrived (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Copy) copy = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (LapAnswer) answer = lap_preview_finish (result, &error);

  if (answer == NULL)
    {
      if (!lap_is_cancelled (error))
        lap_toast (GTK_WIDGET (copy->grid), "%s", error->message);
      return;
    }
  for (guint row = 0; row < answer->page.rows.n_rows; row++)
    append_line (copy, &lap_rows_cell (&answer->page.rows, row, 0));
  finish_copy (copy);
}

static void
copy_selection (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);
  gint64 top = MIN (self->cursor.row, self->anchor.row), first = MAX (top, 0);
  gint64 last = MAX (self->cursor.row, self->anchor.row), at_hand = first;
  g_autoptr (Copy) copy = g_new (Copy, 1);

  *copy = (Copy){ self, MIN (self->cursor.column, self->anchor.column),
                  MAX (self->cursor.column, self->anchor.column), g_string_new (NULL) };
  if (self->headings.len == 0)
    return;
  if (top == LAP_HEADING_ROW || g_str_equal (action, "grid.copy-with-headings"))
    append_line (copy, NULL);

  while (at_hand <= last && lap_pager_get_row (self->pager, at_hand) != NULL)
    at_hand++;
  if (at_hand > last || !is_live (self))
    {
      for (gint64 row = first; row < at_hand; row++)
        append_line (copy, lap_pager_get_row (self->pager, row));
      finish_copy (copy);
    }
  else if ((last - first + 1) * self->headings.len > MAX_COPIED_CELLS)
    lap_toast (widget, "%s", _ ("That is too much to copy. Save the rows as CSV instead."));
  else
    lap_preview_page_async (lap_pager_get_migration (self->pager), lap_pager_get_view (self->pager),
                            first, (guint) (last - first + 1), lap_restart (&self->copying),
                            rows_to_copy_arrived, g_steal_pointer (&copy));
}

static void
select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);

  if (self->headings.len == 0)
    return;
  self->anchor =
      (LapCell){ (gint64) lap_pager_get_n_rows (self->pager) - 1, self->headings.len - 1 };
  lap_grid_move_cursor (self, (LapCell){ LAP_HEADING_ROW, 0 }, TRUE);
}

static void
show_menu (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LapGrid *self = LAP_GRID (widget);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (self->headings.len == 0)
    return;
  g_menu_append (menu, _ ("_Copy"), "grid.copy");
  g_menu_append (menu, _ ("Copy With _Headings"), "grid.copy-with-headings");
  g_menu_append (menu, _ ("Select _All"), "grid.select-all");
  if (self->cursor.row != LAP_HEADING_ROW)
    g_menu_append (menu, _ ("Show Whole _Value"), "grid.value");
  if (is_live (self))
    {
      g_menu_append (menu, _ ("_Sort by Column"), "grid.sort");
      g_menu_append (menu, _ ("Column _Profile"), "grid.profile");
    }
  pop_up (self, gtk_popover_menu_new_from_model (G_MENU_MODEL (menu)), self->cursor);
}

/* The pointer. */

/* The column whose right edge is under the pointer, or -1. */
static int
edge_at (LapGrid *self, double x, double y)
{
  LapCell cell;
  graphene_rect_t box;

  if (self->headings.len == 0 || y >= self->heading_height)
    return -1;
  cell = lap_grid_cell_at (self, x - 5, y);
  box = lap_grid_get_cell_box (self, cell);
  return fabs (box.origin.x + box.size.width - x) <= 5 ? (int) cell.column : -1;
}

static gboolean
is_selected (LapGrid *self, LapCell cell)
{
  return cell.row >= MIN (self->cursor.row, self->anchor.row)
         && cell.row <= MAX (self->cursor.row, self->anchor.row)
         && cell.column >= MIN (self->cursor.column, self->anchor.column)
         && cell.column <= MAX (self->cursor.column, self->anchor.column);
}

static void
pressed (LapGrid *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  gboolean wants_menu = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY;
  LapCell cell;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->headings.len == 0 || edge_at (self, x, y) >= 0)
    return;

  cell = lap_grid_cell_at (self, x, y);
  if (!wants_menu || !is_selected (self, cell))
    lap_grid_move_cursor (self, cell, (modifiers & GDK_SHIFT_MASK) != 0);

  if (wants_menu)
    show_menu (GTK_WIDGET (self), NULL, NULL);
  else if (x < self->gutter)
    self->anchor.column = self->headings.len - 1;
  else if (x > lap_grid_get_cell_box (self, cell).origin.x
                   + lap_grid_get_cell_box (self, cell).size.width)
    return;
  else if (y < self->heading_height - LAP_QUALITY_HEIGHT)
    sort (GTK_WIDGET (self), NULL, NULL);
  else if (y < self->heading_height)
    show_profile (GTK_WIDGET (self), NULL, NULL);
  else if (n_press == 2)
    show_value (GTK_WIDGET (self), NULL, NULL);
}

static void
drag_began (LapGrid *self, double x, double y)
{
  self->resized = edge_at (self, x, y);
  if (self->resized >= 0)
    self->resized_from = self->edges[self->resized + 1] - self->edges[self->resized];
}

static void
dragged (LapGrid *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->resized >= 0)
    lap_grid_set_width (self, self->resized, self->resized_from + (int) dx);
  else if (self->headings.len > 0 && y >= self->heading_height)
    lap_grid_move_cursor (self, lap_grid_cell_at (self, x + dx, MAX (y + dy, self->heading_height)),
                          TRUE);
}

static void
pointer_moved (LapGrid *self, double x, double y)
{
  gboolean on_bar = is_live (self) && y < self->heading_height
                    && y >= self->heading_height - LAP_QUALITY_HEIGHT;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), edge_at (self, x, y) >= 0 ? "col-resize"
                                                      : on_bar                  ? "pointer"
                                                                                : NULL);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  LapGrid *self = LAP_GRID (widget);
  g_autofree char *text = NULL;
  LapCell cell;

  if (self->headings.len == 0)
    return FALSE;
  cell = by_keyboard ? self->cursor : lap_grid_cell_at (self, x, y);
  if (cell.row != LAP_HEADING_ROW)
    return FALSE;

  text = lap_grid_describe_column (self, cell.column);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

/* The keyboard. */

static gboolean
key_pressed (LapGrid *self, guint key, guint code, GdkModifierType modifiers)
{
  gint64 page = MAX (
      (gtk_widget_get_height (GTK_WIDGET (self)) - self->heading_height) / self->row_height, 1);
  gboolean far = (modifiers & GDK_CONTROL_MASK) != 0;
  LapCell cell = self->cursor;

  if (self->headings.len == 0 || (modifiers & GDK_ALT_MASK)
      || !gtk_widget_is_focus (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;

  switch (key)
    {
    case GDK_KEY_Left: cell.column -= cell.column > 0; break;
    case GDK_KEY_Right: cell.column++; break;
    case GDK_KEY_Up: cell.row--; break;
    case GDK_KEY_Down: cell.row++; break;
    case GDK_KEY_Page_Up: cell.row = MAX (cell.row - page, 0); break;
    case GDK_KEY_Page_Down: cell.row += page; break;
    case GDK_KEY_Home: cell = (LapCell){ far ? 0 : cell.row, 0 }; break;
    case GDK_KEY_End: cell = (LapCell){ far ? G_MAXINT64 : cell.row, G_MAXUINT }; break;
    case GDK_KEY_space: show_profile (GTK_WIDGET (self), NULL, NULL); return GDK_EVENT_STOP;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      (cell.row == LAP_HEADING_ROW ? sort : show_value) (GTK_WIDGET (self), NULL, NULL);
      return GDK_EVENT_STOP;
    default: return GDK_EVENT_PROPAGATE;
    }
  lap_grid_move_cursor (self, cell, (modifiers & GDK_SHIFT_MASK) != 0);
  return GDK_EVENT_STOP;
}

void
lap_grid_input_class_init (GtkWidgetClass *klass)
{
  klass->query_tooltip = query_tooltip;
  gtk_widget_class_install_action (klass, "grid.copy", NULL, copy_selection);
  gtk_widget_class_install_action (klass, "grid.copy-with-headings", NULL, copy_selection);
  gtk_widget_class_install_action (klass, "grid.select-all", NULL, select_all);
  gtk_widget_class_install_action (klass, "grid.value", NULL, show_value);
  gtk_widget_class_install_action (klass, "grid.sort", NULL, sort);
  gtk_widget_class_install_action (klass, "grid.profile", NULL, show_profile);
  gtk_widget_class_install_action (klass, "grid.menu", NULL, show_menu);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_c, GDK_CONTROL_MASK, "grid.copy", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_a, GDK_CONTROL_MASK, "grid.select-all", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_F10, GDK_SHIFT_MASK, "grid.menu", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Menu, 0, "grid.menu", NULL);
}

void
lap_grid_input_init (LapGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_began), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (dragged), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (pointer_moved), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  g_signal_connect (self, "state-flags-changed", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
}
