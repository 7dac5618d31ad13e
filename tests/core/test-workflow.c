/* Reading workflows: what is kept, and what a file that is not sound is told. */
#include "alteryx/lap-workflow.h"
#include "base/lap-error.h"
#include "base/lap-names.h"

#define DOCUMENT(nodes, wires)                                         \
  "<AlteryxDocument>\n<Nodes>\n" nodes "</Nodes><Connections>\n" wires \
  "</Connections></AlteryxDocument>"
#define NODE(id) "<Node ToolID='" id "'><GuiSettings Plugin='Base.Sort.Sort'/></Node>\n"
#define WIRE(from, to) \
  "<Connection><Origin ToolID='" from "'/><Destination ToolID='" to "'/></Connection>\n"

typedef struct
{
  const char *path, *text, *message;
} Fault;

static const Fault faults[] = {
  { "/workflow/empty", "", "The file is empty" },
  { "/workflow/cut-short", "<AlteryxDocument>\n<Nodes>\n",
    "cut short: it ends on line 3, in <Nodes>" },
  { "/workflow/not-xml", "Id,Name\n1,Ann\n", "Line 1 is not well-formed XML" },
  { "/workflow/bad-bytes", "<AlteryxDocument>\n\xe9t\xe9 </AlteryxDocument>", "Line 2" },
  { "/workflow/other-xml", "\n<svg/>", "line 2 opens <svg>" },
  { "/workflow/entity", "<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>",
    "document type" },
  { "/workflow/repeated-id", DOCUMENT (NODE ("1") NODE ("1"), ""),
    "Line 4: the tool id 1 is repeated, from line 3" },
  { "/workflow/wire-to-nowhere", DOCUMENT (NODE ("1"), WIRE ("1", "9")),
    "Line 5: a connection names the tool “9”" },
  { "/workflow/cycle",
    DOCUMENT (NODE ("1") NODE ("2") NODE ("3"), WIRE ("3", "1") WIRE ("2", "2") WIRE ("2", "3")),
    "Line 4: the connections form a cycle through the tool 2" },
};

static const LapWorkflow *
parse (LapArena *arena, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return lap_workflow_parse (arena, bytes, error);
}

static void
test_fault (gconstpointer data)
{
  const Fault *fault = data;
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (parse (arena, fault->text, &error));
  g_assert_error (error, LAP_ERROR, LAP_ERROR_WORKFLOW);
  if (strstr (error->message, fault->message) == NULL)
    g_test_fail_printf ("%s", error->message);
}

static void
test_too_deep (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append (text, "<a>");
  g_assert_null (parse (arena, text->str, &error));
  g_assert_error (error, LAP_ERROR, LAP_ERROR_LIMIT);
}

static void
test_canvas (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GError) error = NULL;
  const LapWorkflow *workflow =
      parse (arena,
             "\xef\xbb\xbf" DOCUMENT (
                 "<Node ToolID='1'><GuiSettings Plugin='Kit.ToolContainer.ToolContainer'/>"
                 "<Properties><Configuration><Caption>Old</Caption><Disabled "
                 "value='True'/></Configuration>"
                 "</Properties><ChildNodes><Node ToolID='2'><ChildNodes>" NODE (
                     "3") "</ChildNodes></Node>"
                          "</ChildNodes></Node>"
                          "<Node ToolID='4'><GuiSettings><Position x='54' "
                          "y='102.5'/></GuiSettings><Properties>"
                          "<Annotation><AnnotationText>R &amp; D</AnnotationText></Annotation>"
                          "<MetaInfo connection='Out'><RecordInfo><Field name='Sum' "
                          "type='FixedDecimal' size='9' "
                          "scale='2'/></RecordInfo></MetaInfo></Properties>"
                          "<EngineSettings Macro='..\\lib\\Tidy.yxmc'/></Node>",
                 WIRE ("4", "3")),
             &error);
  LapFields fields = { 0 };

  g_assert_no_error (error);

  const LapTool *inner = workflow->tools.at[2];
  const LapTool *call = workflow->tools.at[3];

  g_assert_cmpstr (inner->container->container->text, ==, "Old");
  g_assert_true (inner->disabled);
  g_assert_true (workflow->run_order.at[3] == inner);
  g_assert_false (call->disabled);
  g_assert_cmpstr (call->type, ==, "Tidy.yxmc");
  g_assert_cmpstr (call->text, ==, "R & D");
  g_assert_cmpfloat (call->y, ==, 102.5);
  g_assert_false (lap_tool_cached_fields (arena, call, "Other", &fields));
  g_assert_true (lap_tool_cached_fields (arena, call, "Out", &fields));
  g_assert_true (lap_type_equal (fields.at[0].type, (LapType){ LAP_TYPE_FIXED_DECIMAL, 9, 2 }));
}

static void
test_white_space (void)
{
  static const char text[] = "<a><empty>\n  </empty><space> </space><line>x\n</line>"
                             "<kept>\n  <![CDATA[ \n]]>\n</kept><b v='&lt;&amp;&#10;'/></a>";
  g_autoptr (LapArena) arena = lap_arena_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  const LapXml *xml = lap_xml_parse (arena, bytes, NULL);

  g_assert_cmpstr (lap_xml_get (xml, "empty"), ==, "");
  g_assert_cmpstr (lap_xml_get (xml, "space"), ==, " ");
  g_assert_cmpstr (lap_xml_get (xml, "line"), ==, "x\n");
  g_assert_cmpstr (lap_xml_get (xml, "kept"), ==, " \n");
  g_assert_cmpstr (lap_xml_get (xml, "b@v"), ==, "<&\n");
}

static void
test_utf16 (void)
{
  g_autoptr (LapArena) arena = lap_arena_new ();
  gsize size = 0;
  char *text = g_convert ("<a>é李</a>", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, size);

  g_assert_cmpstr (lap_xml_get (lap_xml_parse (arena, bytes, NULL), ""), ==, "é李");
}

static void
test_renumbering (void)
{
  static const char *const pairs[][2] = {
    { "Name", "Name2" },    { "Location 2", "Location 3" }, { "Name9", "Name9_2" },
    { "Y2020", "Y2020_2" }, { "Field_1", "Field_1_2" },     { "Name9_2", "Name9_3" },
  };
  g_autoptr (LapArena) arena = lap_arena_new ();

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_assert_cmpstr (lap_name_next (arena, pairs[i][0]), ==, pairs[i][1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    g_test_add_data_func (faults[i].path, &faults[i], test_fault);
  g_test_add_func ("/workflow/too-deep", test_too_deep);
  g_test_add_func ("/workflow/canvas", test_canvas);
  g_test_add_func ("/xml/white-space", test_white_space);
  g_test_add_func ("/xml/utf-16", test_utf16);
  g_test_add_func ("/names/renumbering", test_renumbering);
  return g_test_run ();
}
