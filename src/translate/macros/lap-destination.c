#include "translate/macros/lap-destination.h"

/* Moves @path past "[2]" or "[@name='value']", and returns the element that fits it. */
static LapXml *
choose (LapArena *arena, const LapXml *element, const char **path)
{
  const char *test = *path + 1;
  const char *equals = strchr (test, '=');

  if (*test != '@')
    {
      for (guint64 n = g_ascii_strtoull (test, NULL, 10); n > 1 && element != NULL; n--)
        element = lap_xml_next (element);
      *path = test + strcspn (test, "/");
      return (LapXml *) element;
    }

  const char *end = equals && equals[1] ? strstr (equals + 2, (char[]){ equals[1], ']', '\0' })
                                        : NULL;

  if (end == NULL)
    return NULL;

  const char *name = lap_strndup (arena, test, equals - test);
  const char *value = lap_strndup (arena, equals + 2, end - equals - 2);

  while (element != NULL && g_strcmp0 (lap_xml_get (element, name), value) != 0)
    element = lap_xml_next (element);
  *path = end + 2;
  return (LapXml *) element;
}

LapDestination
lap_destination_find (LapArena *arena, LapXml *config, const char *path)
{
  LapXml *element = config;

  while (element != NULL && *path != '\0' && *path != '@')
    {
      gsize length = strcspn (path, "/[");

      element = (LapXml *) lap_xml_find (element, lap_strndup (arena, path, length));
      path += length;
      if (*path == '[')
        element = choose (arena, element, &path);
      path += *path == '/';
    }

  if (element == NULL || *path == '\0')
    return (LapDestination){ element, element ? &element->text : NULL };

  guint i = 0;

  while (i < element->attributes.len && !g_str_equal (element->attributes.at[i].name, path + 1))
    i++;
  if (i == element->attributes.len)
    lap_push (arena, &element->attributes, (LapXmlAttribute){ path + 1, "" });
  return (LapDestination){ element, &element->attributes.at[i].value };
}
