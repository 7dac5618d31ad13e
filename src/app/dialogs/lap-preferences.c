#include "app/dialogs/lap-preferences.h"

#include "app/dialogs/lap-chooser.h"
#include "app/lap-places.h"
#include "app/lap-widgets.h"
#include "sql/lap-sql.h"

struct _LapPreferences
{
  AdwPreferencesWindow parent_instance;
  GtkWidget *target, *average, *forget_mapping;
  AdwActionRow *mapping;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (LapPreferences, lap_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static gboolean
target_to_place (GValue *value, GVariant *name, gpointer data)
{
  for (guint i = 0; lap_targets[i] != NULL; i++)
    if (g_str_equal (lap_targets[i]->name, g_variant_get_string (name, NULL)))
      {
        g_value_set_uint (value, i);
        return TRUE;
      }
  return FALSE;
}

static GVariant *
place_to_target (const GValue *value, const GVariantType *type, gpointer data)
{
  guint place = g_value_get_uint (value);

  return place == GTK_INVALID_LIST_POSITION ? NULL
                                            : g_variant_new_string (lap_targets[place]->name);
}

void
lap_bind_target (GSettings *settings, GtkWidget *list)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  for (guint i = 0; lap_targets[i] != NULL; i++)
    gtk_string_list_append (titles, lap_targets[i]->title);
  g_object_set (list, "model", titles, NULL);
  g_settings_bind_with_mapping (settings, "target", list, "selected", G_SETTINGS_BIND_DEFAULT,
                                target_to_place, place_to_target, NULL, NULL);
}

static void
show_mapping (LapPreferences *self)
{
  g_autofree char *path = lap_settings_get_path (self->settings, "mapping-file");
  g_autofree char *name = path ? g_filename_display_name (path)
                               : g_strdup (_ ("One for each folder, kept by Lapidary"));
  g_autofree char *markup = g_markup_escape_text (name, -1);

  adw_action_row_set_subtitle (self->mapping, markup);
  gtk_widget_set_visible (self->forget_mapping, path != NULL);
}

static void
set_mapping (GtkWidget *widget, const char *path)
{
  lap_settings_set_path (LAP_PREFERENCES (widget)->settings, "mapping-file", path);
  show_mapping (LAP_PREFERENCES (widget));
}

static void
choose_mapping (GtkWidget *widget)
{
  lap_chooser_show (widget, LAP_CHOOSE_FILE, _ ("Select a Mapping File"), NULL, set_mapping);
}

static void
forget_mapping (GtkWidget *widget)
{
  set_mapping (widget, NULL);
}

static void
forget_recent (LapPreferences *self, GtkWidget *button)
{
  g_settings_reset (self->settings, "recent-files");
  gtk_widget_set_sensitive (button, FALSE);
}

static void
lap_preferences_finalize (GObject *object)
{
  g_object_unref (LAP_PREFERENCES (object)->settings);
  G_OBJECT_CLASS (lap_preferences_parent_class)->finalize (object);
}

static void
lap_preferences_class_init (LapPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lap_preferences_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, LAP_UI "lap-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, LapPreferences, target);
  gtk_widget_class_bind_template_child (widget_class, LapPreferences, average);
  gtk_widget_class_bind_template_child (widget_class, LapPreferences, forget_mapping);
  gtk_widget_class_bind_template_child (widget_class, LapPreferences, mapping);
  gtk_widget_class_bind_template_callback (widget_class, choose_mapping);
  gtk_widget_class_bind_template_callback (widget_class, forget_mapping);
  gtk_widget_class_bind_template_callback (widget_class, forget_recent);
}

static void
lap_preferences_init (LapPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
lap_preferences_show (GtkWindow *parent, GSettings *settings)
{
  LapPreferences *self = g_object_new (LAP_TYPE_PREFERENCES, "transient-for", parent, NULL);

  self->settings = g_object_ref (settings);
  lap_bind_target (settings, self->target);
  g_settings_bind (settings, "average-ignores-nulls", self->average, "active",
                   G_SETTINGS_BIND_DEFAULT);
  show_mapping (self);
  gtk_window_present (GTK_WINDOW (self));
}
