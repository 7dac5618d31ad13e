#include "app/dialogs/lap-chooser.h"

#include "app/lap-widgets.h"

#define KEY "lap-chooser"

static const char *const suffixes[] = { "yxmd", "yxmc", "yxwz", "yxzp" };

typedef struct
{
  GtkFileChooserNative *native;
  GtkWidget *owner;
  LapChosenFunc chosen;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_signal_handlers_disconnect_by_data (request->native, request);
  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (request->native));
  g_object_unref (request->native);
  g_free (request);
}

static void
answered (GtkFileChooser *chooser, int response, Request *request)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);
  g_autoptr (GtkWidget) owner = g_object_ref (request->owner);

  /* The callback may ask again, or close the owner. */
  g_object_steal_data (G_OBJECT (owner), KEY);
  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        request->chosen (owner, g_file_peek_path (file));
    }
  request_free (request);
}

static void
add_workflow_filter (GtkFileChooser *chooser)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Workflows, Macros, Apps and Packages"));
  for (guint i = 0; i < G_N_ELEMENTS (suffixes); i++)
    gtk_file_filter_add_suffix (filter, suffixes[i]);
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
}

void
lap_chooser_show (GtkWidget *owner, LapChoose what, const char *title, const char *name,
                  LapChosenFunc chosen)
{
  GtkFileChooserAction action = what == LAP_CHOOSE_FOLDER ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                : what == LAP_CHOOSE_NEW_FILE ? GTK_FILE_CHOOSER_ACTION_SAVE
                                                              : GTK_FILE_CHOOSER_ACTION_OPEN;
  Request *request = g_new (Request, 1);

  *request = (Request){ gtk_file_chooser_native_new (
                            title, GTK_WINDOW (gtk_widget_get_root (owner)), action,
                            what == LAP_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL),
                        owner, chosen };
  if (what == LAP_CHOOSE_WORKFLOWS)
    add_workflow_filter (GTK_FILE_CHOOSER (request->native));
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (request->native), name);

  g_object_set_data_full (G_OBJECT (owner), KEY, request, request_free);
  g_signal_connect (request->native, "response", G_CALLBACK (answered), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (request->native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (request->native));
}

gboolean
lap_path_is_workflow (const char *path)
{
  const char *dot = strrchr (path, '.');

  for (guint i = 0; dot != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (dot + 1, suffixes[i]) == 0)
      return TRUE;
  return FALSE;
}
