/* A workflow's XML as a small tree in an arena. */
#pragma once

#include "base/lap-arena.h"

typedef struct
{
  const char *name;
  const char *value;
} LapXmlAttribute;

typedef struct LapXml LapXml;
struct LapXml
{
  const char *name;
  const char *text; /* never NULL; Designer's line break and indentation count as "" */
  LAP_VECTOR (LapXmlAttribute) attributes;
  LapXml *child; /* the first */
  LapXml *next;
  guint line;
};

/* Returns the root element. Loads nothing but @bytes, and refuses a document type. */
LapXml *lap_xml_parse (LapArena *arena, GBytes *bytes, GError **error);

/* A path is element names between slashes, then perhaps an attribute: "Simple/Field",
 * "NumRows@value", "@name". Each function takes NULL for @xml, which has nothing in it. */
const LapXml *lap_xml_find (const LapXml *xml, const char *path);
const LapXml *lap_xml_next (const LapXml *xml);

/* NULL when absent. */
const char *lap_xml_get (const LapXml *xml, const char *path);
const char *lap_xml_string (const LapXml *xml, const char *path, const char *fallback);

/* These read an element's "value" attribute, or else its text: Designer writes both. */
gboolean lap_xml_is (const LapXml *xml, const char *path, const char *word);
gboolean lap_xml_bool (const LapXml *xml, const char *path, gboolean fallback);
gint64 lap_xml_int (const LapXml *xml, const char *path, gint64 fallback);

/* Declares @element as each element at @path in turn. */
#define lap_xml_each(element, xml, path)                                      \
  for (const LapXml *element = lap_xml_find ((xml), (path)); element != NULL; \
       element = lap_xml_next (element))

/* @xml as indented text. */
char *lap_xml_print (const LapXml *xml);

/* A copy of @xml and all that it holds, which the caller may change. */
LapXml *lap_xml_copy (LapArena *arena, const LapXml *xml);
