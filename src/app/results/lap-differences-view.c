#include "app/results/lap-differences-view.h"

#include "app/lap-widgets.h"
#include "app/results/lap-grid.h"

#define MAX_FINDINGS 40

struct _LapDifferencesView
{
  AdwBin parent_instance;
  GtkBox *findings;
  GtkWidget *table;
  LapGrid *grid;
};

G_DEFINE_FINAL_TYPE (LapDifferencesView, lap_differences_view, ADW_TYPE_BIN)

static void
lap_differences_view_class_init (LapDifferencesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->focus = lap_bin_focus;
  widget_class->grab_focus = lap_bin_grab_focus;
  g_type_ensure (LAP_TYPE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, LAP_UI "lap-differences-view.ui");
  gtk_widget_class_bind_template_child (widget_class, LapDifferencesView, findings);
  gtk_widget_class_bind_template_child (widget_class, LapDifferencesView, table);
  gtk_widget_class_bind_template_child (widget_class, LapDifferencesView, grid);
}

static void
lap_differences_view_init (LapDifferencesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lap_differences_view_show (LapDifferencesView *self, LapVerification *verification)
{
  g_autoptr (LapPager) pager = NULL;

  lap_box_clear (self->findings);
  if (verification == NULL)
    gtk_box_append (self->findings,
                    lap_text_label_new (_ ("Comparing the rows… Esc cancels."), "dim-label"));
  else
    {
      LapArena *arena = lap_arena_new ();

      lap_arena_adopt (arena, verification, (GDestroyNotify) lap_verification_free);
      pager = lap_pager_new_for_rows (arena, &verification->differences);
      for (guint i = 0; i < MIN (verification->findings.len, MAX_FINDINGS); i++)
        gtk_box_append (self->findings, lap_text_label_new (verification->findings.at[i],
                                                            i == 0 ? "heading" : NULL));
    }
  lap_grid_set_pager (self->grid, pager);
  gtk_widget_set_visible (self->table, pager != NULL && lap_pager_get_n_rows (pager) > 0);
}
