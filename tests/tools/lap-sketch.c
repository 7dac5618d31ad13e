#include "lap-sketch.h"

#include "base/lap-type.h"

gboolean
lap_sketch_is_tool (const LapXml *element)
{
  return !g_strv_contains ((const char *[]){ "Expect", "File", "Workflow", NULL }, element->name);
}

char *
lap_sketch_lines (LapArena *arena, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GString) out = g_string_new (NULL);

  /* The first and the last line only hold the tags; an empty one between is a row of one null. */
  for (guint i = 0; lines[i] != NULL; i++)
    if (*g_strstrip (lines[i]) != '\0' || (i > 0 && lines[i + 1] != NULL))
      g_string_append_printf (out, "%s\n", lines[i]);
  return lap_strdup (arena, out->str);
}

static LapStrings
read_line (LapArena *arena, const char **at)
{
  g_autoptr (GString) cell = g_string_new (NULL);
  LapStrings cells = { 0 };
  gboolean is_quoted = FALSE;

  for (char c = '\0'; c != '\n' || is_quoted;)
    {
      c = *(*at)++;
      if (c == '"' && (!is_quoted || **at != '"'))
        is_quoted = !is_quoted;
      else if (is_quoted || (c != ',' && c != '\n'))
        {
          g_string_append_c (cell, c);
          *at += c == '"';
        }
      else
        {
          lap_push (arena, &cells, lap_strdup (arena, cell->str));
          g_string_truncate (cell, 0);
        }
    }
  return cells;
}

static void append_markup (GString *out, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
append_markup (GString *out, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (out, text);
}

static void
append_rows (LapArena *arena, GString *out, GString *cache, const char *text)
{
  const char *at = lap_sketch_lines (arena, text);
  LapStrings header = read_line (arena, &at);

  g_string_append (out, "<Fields>");
  g_string_append (cache, "<MetaInfo><RecordInfo>");
  lap_each (title, header)
    {
      g_auto (GStrv) parts = g_strsplit (*title ? title : ":Blob", ":", 3);

      append_markup (out, "<Field name='%s'/>", parts[0]);
      append_markup (cache, "<Field name='%s' type='%s' size='%s'/>", parts[0],
                     parts[1] ? parts[1] : "Blob", parts[1] && parts[2] ? parts[2] : "0");
    }
  g_string_append (cache, "</RecordInfo></MetaInfo>");
  g_string_append (out, "</Fields><Data>");
  while (*at != '\0')
    {
      LapStrings cells = read_line (arena, &at);

      g_string_append (out, "<r>");
      lap_each (cell, cells)
        append_markup (out, "<c>%s</c>", cell);
      g_string_append (out, "</r>");
    }
  g_string_append (out, "</Data>");
}

static void
append_element (GString *out, const LapXml *element)
{
  g_autofree char *text = lap_xml_print (element);

  g_string_append (out, text);
}

static const char *
plugin_of (LapArena *arena, const char *type)
{
  static const char *const questions[] = {
    "NumericUpDown", "QuestionTextBox", "DropDown", "CheckBoxGroup", "ControlParam", NULL,
  };

  if (g_str_equal (type, "Action") || g_str_equal (type, "Condition")
      || g_str_equal (type, "Error"))
    return lap_printf (arena, "AlteryxGuiToolkit.%s.%s", type, type);
  return lap_printf (arena, "%s.%s.%s",
                     g_strv_contains (questions, type) ? "AlteryxGuiToolkit.Questions"
                                                       : "AlteryxBasePluginsGui",
                     type, type);
}

static void
append_node (LapArena *arena, GString *out, const LapXml *tool, guint id)
{
  g_autoptr (GString) cache = g_string_new (NULL);
  gboolean is_rows = g_str_equal (tool->name, "Rows");

  g_string_append_printf (out,
                          "<Node ToolID='%u'><GuiSettings Plugin='%s'><Position x='%u' y='54'/>"
                          "</GuiSettings><Properties><Configuration",
                          id, plugin_of (arena, is_rows ? "TextInput" : tool->name), id * 108);
  lap_each (attribute, tool->attributes)
    append_markup (out, " %s='%s'", attribute.name, attribute.value);
  g_string_append_c (out, '>');
  if (is_rows)
    append_rows (arena, out, cache, tool->text);
  for (const LapXml *child = tool->child; child != NULL; child = child->next)
    append_element (g_str_equal (child->name, "MetaInfo") ? cache : out, child);
  g_string_append_printf (out, "</Configuration>%s</Properties>", cache->str);
  if (g_str_has_suffix (tool->name, ".yxmc"))
    g_string_append_printf (out, "<EngineSettings Macro='%s'/>", tool->name);
  g_string_append (out, "</Node>\n");
}

static void
append_wires (GString *out, const char *wires, guint id)
{
  g_auto (GStrv) each = g_strsplit (wires, " ", -1);

  for (guint i = 0; each[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (each[i], ":", 3);
      g_auto (GStrv) from = g_strsplit (parts[0], ".", 2);

      g_string_append_printf (out,
                              "<Connection name='%s'><Origin ToolID='%s' Connection='%s'/>"
                              "<Destination ToolID='%u' Connection='%s'/></Connection>\n",
                              parts[1] && parts[2] ? parts[2] : "", from[0],
                              from[1] ? from[1] : "Output", id, parts[1] ? parts[1] : "Input");
    }
}

static const char *
usual_wire (LapArena *arena, const LapXml *before, const LapXml *tool, guint id)
{
  if (before == NULL || g_str_equal (tool->name, "Rows"))
    return "";
  return lap_printf (arena, "%u.%s", id - 1,
                     g_str_equal (before->name, "Filter")   ? "True"
                     : g_str_equal (before->name, "Join")   ? "Join"
                     : g_str_equal (before->name, "Unique") ? "Unique"
                                                            : "Output");
}

char *
lap_sketch_to_workflow (LapArena *arena, const LapXml *sketch)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GString) wires = g_string_new (NULL);
  g_autoptr (GString) properties = g_string_new (NULL);
  const LapXml *workflow = lap_xml_find (sketch, "Workflow");
  const LapXml *before = NULL;
  guint id = 0;

  for (const LapXml *tool = sketch->child; tool != NULL; tool = tool->next)
    if (lap_sketch_is_tool (tool))
      {
        append_node (arena, nodes, tool, ++id);
        append_wires (wires, lap_xml_string (tool, "@in", usual_wire (arena, before, tool, id)),
                      id);
        before = tool;
      }
  for (const LapXml *child = workflow ? workflow->child : NULL; child != NULL; child = child->next)
    append_element (properties, child);

  return lap_printf (arena,
                     "<AlteryxDocument yxmdVer='2023.1'><Nodes>\n%s</Nodes><Connections>\n%s"
                     "</Connections><Properties>%s</Properties></AlteryxDocument>\n",
                     nodes->str, wires->str, properties->str);
}

static const char *
write_file (LapArena *arena, const char *folder, const char *name, const char *text)
{
  const char *path = lap_printf (arena, "%s/%s", folder, name);
  g_autoptr (GError) error = NULL;

  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, &error);
  g_assert_no_error (error);
  return path;
}

const char *
lap_sketch_write (LapArena *arena, const LapXml *sketch, const char *folder)
{
  g_assert_cmpint (g_mkdir_with_parents (folder, 0755), ==, 0);
  lap_xml_each (file, sketch, "File")
    write_file (arena, folder, lap_xml_get (file, "@name"),
                file->child ? lap_sketch_to_workflow (arena, file)
                            : lap_sketch_lines (arena, file->text));
  return write_file (arena, folder, "sketch.yxmd", lap_sketch_to_workflow (arena, sketch));
}

LapMigration *
lap_sketch_convert (const char *text, LapEngine *engine)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  const LapXml *sketch = lap_xml_parse (arena, bytes, &error);

  g_assert_no_error (error);

  const char *xml = lap_sketch_to_workflow (arena, sketch);
  g_autoptr (GBytes) workflow = g_bytes_new (xml, strlen (xml));
  g_autoptr (LapDocument) document = lap_document_new ("sketch.yxmd", workflow, &error);

  g_assert_no_error (error);
  lap_document_borrow_engine (document, engine);

  LapMigration *migration = lap_migration_new (document, &(LapChoices){ 0 }, NULL, &error);

  g_assert_no_error (error);
  return migration;
}
