#include "alteryx/lap-xml.h"

const LapXml *
lap_xml_find (const LapXml *xml, const char *path)
{
  while (xml != NULL && *path != '\0' && *path != '@')
    {
      gsize length = strcspn (path, "/@");

      xml = xml->child;
      while (xml != NULL && (strncmp (xml->name, path, length) != 0 || xml->name[length] != '\0'))
        xml = xml->next;
      path += length + (path[length] == '/');
    }
  return xml;
}

const LapXml *
lap_xml_next (const LapXml *xml)
{
  const LapXml *next = xml->next;

  while (next != NULL && next->name != xml->name && !g_str_equal (next->name, xml->name))
    next = next->next;
  return next;
}

const char *
lap_xml_get (const LapXml *xml, const char *path)
{
  const LapXml *element = lap_xml_find (xml, path);
  const char *at = strchr (path, '@');

  if (element == NULL || at == NULL)
    return element ? element->text : NULL;
  lap_each (attribute, element->attributes)
    if (g_str_equal (attribute.name, at + 1))
      return attribute.value;
  return NULL;
}

const char *
lap_xml_string (const LapXml *xml, const char *path, const char *fallback)
{
  const char *text = lap_xml_get (xml, path);

  return text ? text : fallback;
}

static const char *
get_value (const LapXml *xml, const char *path)
{
  const char *value = strchr (path, '@') ? NULL : lap_xml_get (lap_xml_find (xml, path), "@value");

  return value ? value : lap_xml_string (xml, path, "");
}

gboolean
lap_xml_is (const LapXml *xml, const char *path, const char *word)
{
  return g_ascii_strcasecmp (get_value (xml, path), word) == 0;
}

gboolean
lap_xml_bool (const LapXml *xml, const char *path, gboolean fallback)
{
  const char *value = get_value (xml, path);

  return *value == '\0' ? fallback : strchr ("Tt1", *value) != NULL || g_str_equal (value, "-1");
}

gint64
lap_xml_int (const LapXml *xml, const char *path, gint64 fallback)
{
  const char *value = get_value (xml, path);
  char *end = NULL;
  gint64 number = g_ascii_strtoll (value, &end, 10);

  return end == value ? fallback : number;
}

static void
append_escaped (GString *out, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append (out, escaped);
}

static void
print (GString *out, const LapXml *xml, int indent)
{
  g_string_append_printf (out, "%*s<%s", indent, "", xml->name);
  lap_each (attribute, xml->attributes)
    {
      g_string_append_printf (out, " %s=\"", attribute.name);
      append_escaped (out, attribute.value);
      g_string_append_c (out, '"');
    }
  if (xml->child == NULL && *xml->text == '\0')
    {
      g_string_append (out, "/>\n");
      return;
    }

  g_string_append (out, xml->child ? ">\n" : ">");
  append_escaped (out, xml->text);
  for (const LapXml *child = xml->child; child != NULL; child = child->next)
    print (out, child, indent + 2);
  g_string_append_printf (out, "%*s</%s>\n", xml->child ? indent : 0, "", xml->name);
}

char *
lap_xml_print (const LapXml *xml)
{
  GString *out = g_string_new (NULL);

  if (xml != NULL)
    print (out, xml, 0);
  return g_string_free (out, FALSE);
}

LapXml *
lap_xml_copy (LapArena *arena, const LapXml *xml)
{
  LapXml *copy = lap_arena_copy (arena, xml, sizeof *xml, sizeof *xml);
  LapXml **link = &copy->child;

  copy->next = NULL;
  if (xml->attributes.len > 0)
    copy->attributes = lap_copy (arena, xml->attributes);
  for (const LapXml *child = xml->child; child != NULL; child = child->next)
    {
      *link = lap_xml_copy (arena, child);
      link = &(*link)->next;
    }
  return copy;
}
