/* Writes the tables of docs/tools.md from the registry. With LAP_UPDATE_DOCS set, it replaces the
 * page's; else it compares. */
#include "test-palette.h"

#include "translate/lap-translator.h"

#define PAGE LAP_SOURCE_ROOT "/docs/tools.md"
#define MARK "<!-- The rest is generated: LAP_UPDATE_DOCS=1 meson test -C build palette -->\n"

static const char *const categories[] = {
  [LAP_CATEGORY_OTHER] = "Other",
  [LAP_CATEGORY_IN_OUT] = "In/Out",
  [LAP_CATEGORY_PREPARATION] = "Preparation",
  [LAP_CATEGORY_JOIN] = "Join",
  [LAP_CATEGORY_PARSE] = "Parse",
  [LAP_CATEGORY_TRANSFORM] = "Transform",
  [LAP_CATEGORY_DEVELOPER] = "Developer",
  [LAP_CATEGORY_INTERFACE] = "Interface",
  [LAP_CATEGORY_IN_DATABASE] = "In-Database",
  [LAP_CATEGORY_REPORTING] = "Reporting",
  [LAP_CATEGORY_SPATIAL] = "Spatial",
  [LAP_CATEGORY_PREDICTIVE] = "Predictive",
  [LAP_CATEGORY_MACRO] = "Macros",
};

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp ((*(const LapToolClass *const *) a)->title,
                             (*(const LapToolClass *const *) b)->title);
}

static void
write_category (GString *page, LapCategory category)
{
  g_autoptr (GPtrArray) tools = g_ptr_array_new ();

  for (const LapToolClass *tool = lap_tool_classes; tool->type != NULL; tool++)
    if (tool->category == category && tool->translate != NULL && tool->title != NULL)
      g_ptr_array_add (tools, (gpointer) tool);
  g_ptr_array_sort (tools, compare_titles);

  if (tools->len > 0)
    g_string_append_printf (page, "\n## %s\n\n| Tool | In reports | Remarks |\n|---|---|---|\n",
                            categories[category]);
  for (guint i = 0; i < tools->len; i++)
    {
      const LapToolClass *tool = tools->pdata[i];

      g_string_append_printf (page, "| %s | `%s` | %s |\n", tool->title, tool->type, tool->remarks);
    }
}

/* Neighbours with the same advice share a row. */
static void
write_advice (GString *page)
{
  const char *separator = "| ";

  g_string_append (page, "\n## Not converted\n\n| Tools | What to use instead |\n|---|---|\n");
  for (const LapToolClass *tool = lap_tool_classes; tool->type != NULL; tool++)
    {
      gboolean is_last = tool[1].translate != NULL
                         || g_strcmp0 (tool->remarks, tool[1].remarks) != 0;

      if (tool->translate != NULL || (!is_last && g_strcmp0 (tool->title, tool[1].title) == 0))
        continue;
      g_string_append_printf (page, "%s%s", separator, tool->title ? tool->title : tool->type);
      if (is_last)
        g_string_append_printf (page, " | %s |\n", tool->remarks);
      separator = is_last ? "| " : ", ";
    }
}

static void
test_page_is_current (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (PAGE, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, MARK));

  g_autoptr (GString) page = g_string_new_len (text, strstr (text, MARK) - text);

  g_string_append (page, MARK);
  for (LapCategory category = 0; category < G_N_ELEMENTS (categories); category++)
    write_category (page, category);
  write_advice (page);

  if (g_getenv ("LAP_UPDATE_DOCS") != NULL)
    g_assert_true (g_file_set_contents (PAGE, page->str, -1, NULL));
  else if (!g_str_equal (text, page->str))
    g_test_fail_printf ("docs/tools.md is stale: run this test with LAP_UPDATE_DOCS=1");
}

/* A row that an earlier one's "*" hides would be documented, and never used. */
static void
test_each_row_is_reached (void)
{
  for (const LapToolClass *tool = lap_tool_classes; tool->type != NULL; tool++)
    if (lap_tool_class (&(LapTool){ .type = tool->type }) != tool)
      g_test_fail_printf ("%s is hidden by an earlier row", tool->type);
}

void
lap_test_add_docs (void)
{
  g_test_add_func ("/docs/tools", test_page_is_current);
  g_test_add_func ("/docs/each-row-is-reached", test_each_row_is_reached);
}
