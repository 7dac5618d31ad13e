#include "translate/lap-translator.h"

const LapToolClass lap_tool_classes[] = {
#define LAP_TOOL(type, title, category, function, remarks) \
  { type, title, LAP_CATEGORY_##category, function, remarks },
#define LAP_TODO(type, title, category, advice) \
  { type, title, LAP_CATEGORY_##category, NULL, advice },
#include "translate/lap-tools.def"
  { NULL },
};

static gboolean
matches (const char *pattern, const char *type)
{
  while (*pattern != '\0' && g_ascii_tolower (*pattern) == g_ascii_tolower (*type))
    pattern++, type++;
  return *pattern == '*' || (*pattern == '\0' && *type == '\0');
}

const LapToolClass *
lap_tool_class (const LapTool *tool)
{
  for (const LapToolClass *known = lap_tool_classes; known->type != NULL; known++)
    if ((*known->type | 0x20) == (*tool->type | 0x20) && matches (known->type, tool->type))
      return known;
  return NULL;
}

const char *
lap_tool_title (const LapTool *tool)
{
  const LapToolClass *known = lap_tool_class (tool);

  return known != NULL && known->title != NULL ? _ (known->title) : tool->type;
}

LapCategory
lap_tool_category (const LapTool *tool)
{
  const LapToolClass *known = lap_tool_class (tool);

  if (known != NULL)
    return known->category;
  return tool->macro ? LAP_CATEGORY_MACRO : LAP_CATEGORY_OTHER;
}
