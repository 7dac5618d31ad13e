/* Building the tree straight from libxml2's events takes half the time of building its own. */
#include "alteryx/lap-xml.h"
#include "base/lap-error.h"
#include "base/lap-limits.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

/* libxml2 gives each attribute as its name, prefix, URI, and the value's start and end. */
#define ATTRIBUTE_SLOTS 5

typedef struct
{
  LapXml *element;
  LapXml *last_child;
} Open;

typedef struct
{
  LapArena *arena;
  xmlParserCtxt *context;
  GError *error;
  Open open[LAP_MAX_XML_DEPTH + 1]; /* the first stands for the document */
  guint depth;
  GString *text;
  gsize plain_start; /* of the text since the last CDATA section */
} Builder;

static void
stop (Builder *b, LapError code, const char *text)
{
  if (b->error == NULL)
    lap_fail (&b->error, code, _ ("Line %d: %s"), b->context->input->line, text);
  xmlStopParser (b->context);
}

/* Designer keeps text whose spaces matter in CDATA. Other blank text with a line break is its own
 * indentation. */
static void
drop_indentation (Builder *b)
{
  const char *plain = b->text->str + b->plain_start;

  if (plain[strspn (plain, " \t\r\n")] == '\0' && strchr (plain, '\n') != NULL)
    g_string_truncate (b->text, b->plain_start);
}

static void
clear_text (Builder *b)
{
  g_string_truncate (b->text, 0);
  b->plain_start = 0;
}

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
          int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
          const xmlChar **attributes)
{
  Builder *b = data;
  Open *parent = &b->open[b->depth];

  if (b->depth == LAP_MAX_XML_DEPTH)
    {
      stop (b, LAP_ERROR_LIMIT, _ ("elements are nested more than 200 deep"));
      return;
    }

  LapXml *element = lap_new (b->arena, LapXml);

  *element = (LapXml){ (const char *) name, "", .line = b->context->input->line };
  if (n_attributes > 0)
    element->attributes.at = lap_new_n (b->arena, LapXmlAttribute, n_attributes);
  element->attributes.len = element->attributes.room = n_attributes;
  for (int i = 0; i < n_attributes; i++, attributes += ATTRIBUTE_SLOTS)
    element->attributes.at[i] = (LapXmlAttribute){
      (const char *) attributes[0],
      lap_strndup (b->arena, (const char *) attributes[3], attributes[4] - attributes[3]),
    };

  *(parent->last_child ? &parent->last_child->next : &parent->element->child) = element;
  parent->last_child = element;
  b->open[++b->depth] = (Open){ element };
  clear_text (b);
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  Builder *b = data;
  LapXml *element = b->open[b->depth--].element;

  if (element->child == NULL)
    drop_indentation (b);
  if (element->child == NULL && b->text->len > 0)
    element->text = lap_strndup (b->arena, b->text->str, b->text->len);
  clear_text (b);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Builder *b = data;

  if (b->open[b->depth].last_child == NULL)
    g_string_append_len (b->text, (const char *) text, length);
}

static void
on_cdata (void *data, const xmlChar *text, int length)
{
  Builder *b = data;

  drop_indentation (b);
  on_text (b, text, length);
  b->plain_start = b->text->len;
}

static void
on_document_type (void *data, const xmlChar *name, const xmlChar *external, const xmlChar *system)
{
  stop (data, LAP_ERROR_WORKFLOW, _ ("a workflow has no document type declaration"));
}

#if LIBXML_VERSION >= 21200
typedef const xmlError Fault;
#else
typedef xmlError Fault;
#endif

static void
on_fault (void *data, Fault *fault)
{
  Builder *b = data;

  if (fault->level != XML_ERR_FATAL || b->error != NULL)
    return;

  g_autofree char *detail = g_utf8_make_valid (fault->message ? fault->message : "", -1);

  if (b->depth > 0 && b->context->input->cur >= b->context->input->end)
    lap_fail (&b->error, LAP_ERROR_WORKFLOW,
              _ ("The file is cut short: it ends on line %d, in <%s>"), fault->line,
              b->open[b->depth].element->name);
  else
    lap_fail (&b->error, LAP_ERROR_WORKFLOW, _ ("Line %d is not well-formed XML: %s"), fault->line,
              g_strchomp (g_strdelimit (detail, "\n", ' ')));
}

LapXml *
lap_xml_parse (LapArena *arena, GBytes *bytes, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size == 0)
    return lap_fail_null (error, LAP_ERROR_WORKFLOW, _ ("The file is empty"));
  if (size > LAP_MAX_WORKFLOW_BYTES)
    return lap_fail_null (error, LAP_ERROR_LIMIT, _ ("A workflow may be 256 MB at most"));

  xmlInitParser ();

  g_autoptr (GString) text = g_string_new (NULL);
  LapXml document = { 0 };
  Builder b = { arena, xmlCreateMemoryParserCtxt (data, (int) size), .open = { { &document } },
                .text = text };

  /* No entity can be declared, so replacing entities only spells out &amp; and its like. */
  xmlCtxtUseOptions (b.context, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
  *b.context->sax = (xmlSAXHandler){ .initialized = XML_SAX2_MAGIC,
                                     .internalSubset = on_document_type,
                                     .startElementNs = on_start,
                                     .endElementNs = on_end,
                                     .characters = on_text,
                                     .ignorableWhitespace = on_text,
                                     .cdataBlock = on_cdata,
                                     .serror = on_fault };
  b.context->userData = &b;
  xmlParseDocument (b.context);

  /* Names lie in the parser's dictionary. */
  xmlDictReference (b.context->dict);
  lap_arena_adopt (arena, b.context->dict, (GDestroyNotify) xmlDictFree);
  xmlFreeParserCtxt (b.context);

  if (b.error == NULL && (document.child == NULL || b.depth > 0))
    lap_fail (&b.error, LAP_ERROR_WORKFLOW, _ ("The file cannot be read as XML"));
  if (b.error == NULL)
    return document.child;
  g_propagate_error (error, b.error);
  return NULL;
}
