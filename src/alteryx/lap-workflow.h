/* An Alteryx workflow, macro or app as its file has it: tools and the wires between them. */
#pragma once

#include "alteryx/lap-xml.h"
#include "base/lap-type.h"

typedef struct LapTool LapTool;

typedef enum
{
  LAP_TOOL_PLAIN,
  LAP_TOOL_CONTAINER,
  LAP_TOOL_COMMENT,
} LapToolRole;

typedef struct
{
  const LapTool *from;
  const char *from_anchor;
  const LapTool *to;
  const char *to_anchor;
  const char *name; /* "#1" and so on among several wires into one anchor, else "" */
  gboolean wireless;
  gboolean carries_rows; /* not the answer to a question, nor an action */
} LapWire;

typedef LAP_VECTOR (const LapWire *) LapWires;

struct LapTool
{
  guint index; /* in the workflow's tools */
  const char *id;
  const char *type;   /* the plugin's last word, or a macro's file name: "Filter", "Cleanse.yxmc" */
  const char *plugin; /* or NULL */
  const char *macro;  /* the path of the macro that it calls, or NULL */
  LapToolRole role;
  const LapTool *container; /* or NULL */
  gboolean disabled;        /* it is a disabled container, or lies in one */

  double x, y;          /* on the canvas, also inside a container */
  double width, height; /* of containers and comments */
  const char *text;     /* a container's caption, a comment, or the author's annotation; or "" */
  const char *summary;  /* the annotation that Designer wrote, or "" */

  const LapXml *node;
  const LapXml *config; /* or NULL */
  LapWires inputs;      /* in the file's order */
  LapWires outputs;
};

typedef LAP_VECTOR (const LapTool *) LapTools;

typedef struct
{
  const char *name; /* with its namespace: "User.Rate" */
  const char *value;
  gboolean is_number;
} LapConstant;

typedef LAP_VECTOR (LapConstant) LapConstants;

typedef struct LapWorkflow
{
  LapTools tools;     /* in the file's order, so a container comes before what it holds */
  LapTools run_order; /* each after the tools that feed it */
  LapWires wires;
  LapConstants constants;
  const LapXml *root;
  const LapXml *properties; /* or NULL */
  gboolean uses_amp;
} LapWorkflow;

/* The error says what is wrong and on which line, but does not name the file. */
const LapWorkflow *lap_workflow_parse (LapArena *arena, GBytes *bytes, GError **error);
const LapWorkflow *lap_workflow_from_xml (LapArena *arena, const LapXml *root, GError **error);

/* The fields that Designer last saw leave @anchor. FALSE when it saved none. */
gboolean lap_tool_cached_fields (LapArena *arena, const LapTool *tool, const char *anchor,
                                 LapFields *fields);

/* The fields that a <RecordInfo> lists. FALSE when it has none, or one of an unknown type. */
gboolean lap_fields_from_xml (LapArena *arena, const LapXml *record_info, LapFields *fields);
