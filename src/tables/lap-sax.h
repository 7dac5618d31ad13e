/* XML inside data files, read as a stream of elements. Private to this folder. */
#pragma once

#include <glib.h>
#include <libxml/parser.h>

typedef struct LapSax LapSax;
struct LapSax
{
  /* Names come without their prefixes. @end may be NULL. */
  gboolean (*start) (LapSax *sax, const char *name, GError **error);
  gboolean (*end) (LapSax *sax, const char *name, GError **error);
  gpointer data;
  GString *text; /* character data goes here while it is set */

  xmlParserCtxt *parser;
  const xmlChar **attributes;
  int n_attributes;
  GString *values; /* the attributes' values, each terminated */
  GError *error;
};

gboolean lap_sax_feed (LapSax *sax, const char *bytes, gsize length, GError **error);
gboolean lap_sax_finish (LapSax *sax, GError **error);
void lap_sax_clear (LapSax *sax);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LapSax, lap_sax_clear)

/* An attribute of the element that is starting, valid until the next one. */
const char *lap_sax_string (const LapSax *sax, const char *name, const char *fallback);
#define lap_sax_attribute(sax, name) lap_sax_string ((sax), (name), NULL)
