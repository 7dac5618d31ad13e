#include "app/lap-tab.h"

typedef struct
{
  char *path;
  char *subtitle;
  gboolean is_busy;
  GSimpleActionGroup *actions;
} LapTabPrivate;

enum
{
  PROP_TITLE = 1,
  PROP_SUBTITLE,
  PROP_BUSY,
};

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LapTab, lap_tab, ADW_TYPE_BIN)

static LapTabPrivate *
private_of (gpointer self)
{
  return lap_tab_get_instance_private (self);
}

static void
lap_tab_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  LapTabPrivate *priv = private_of (object);

  if (id == PROP_TITLE)
    g_value_take_string (value, g_filename_display_basename (priv->path ? priv->path : ""));
  else if (id == PROP_SUBTITLE)
    g_value_set_string (value, priv->subtitle);
  else
    g_value_set_boolean (value, priv->is_busy);
}

static void
lap_tab_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  LapTabPrivate *priv = private_of (object);

  if (id == PROP_SUBTITLE)
    {
      g_free (priv->subtitle);
      priv->subtitle = g_value_dup_string (value);
    }
  else
    priv->is_busy = g_value_get_boolean (value);
}

static void
lap_tab_finalize (GObject *object)
{
  g_free (private_of (object)->path);
  g_free (private_of (object)->subtitle);
  g_object_unref (private_of (object)->actions);
  G_OBJECT_CLASS (lap_tab_parent_class)->finalize (object);
}

static void
lap_tab_class_init (LapTabClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lap_tab_get_property;
  object_class->set_property = lap_tab_set_property;
  object_class->finalize = lap_tab_finalize;
  g_signal_new ("changed", LAP_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, "", G_PARAM_READABLE));
  g_object_class_install_property (
      object_class, PROP_SUBTITLE,
      g_param_spec_string ("subtitle", NULL, NULL, "", G_PARAM_READWRITE));
  g_object_class_install_property (
      object_class, PROP_BUSY, g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READWRITE));
}

static void
lap_tab_init (LapTab *self)
{
  private_of (self)->subtitle = g_strdup ("");
  private_of (self)->actions = g_simple_action_group_new ();
  gtk_widget_insert_action_group (GTK_WIDGET (self), "tab",
                                  G_ACTION_GROUP (private_of (self)->actions));
}

const char *
lap_tab_get_path (LapTab *self)
{
  return private_of (self)->path;
}

void
lap_tab_set_path (LapTab *self, const char *path)
{
  g_free (private_of (self)->path);
  private_of (self)->path = g_strdup (path);
  g_object_notify (G_OBJECT (self), "title");
}

GActionMap *
lap_tab_get_actions (LapTab *self)
{
  return G_ACTION_MAP (private_of (self)->actions);
}

void
lap_tab_enable (LapTab *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (lap_tab_get_actions (self), action)), enabled);
}
