#include "translate/io/lap-location.h"

#include "translate/io/lap-secrets.h"

#define PART_MARK "|||"
#define FORMAT_ZIP 57
#define CODE_PAGE_LATIN_1 28591

/* From Designer's number for it. A workflow that a program wrote may give none. */
static LapFormat
read_format (gint64 number, const char *path)
{
  switch (number)
    {
    case -1: return lap_format_of_name (path);
    case 0: return LAP_FORMAT_DELIMITED;
    case 8: return LAP_FORMAT_XLS;
    case 19: return LAP_FORMAT_YXDB;
    case 21: return LAP_FORMAT_FIXED_WIDTH;
    case 25: return LAP_FORMAT_XLSX;
    case 54: return LAP_FORMAT_JSON;
    default:
      /* Excel has several drivers, each with a number. */
      return lap_format_of_name (path) == LAP_FORMAT_XLSX ? LAP_FORMAT_XLSX : LAP_FORMAT_OTHER;
    }
}

/* "odbc:…", "aka:…", "snowbl:…": a word and a colon, but not a drive or an address. */
static gboolean
is_connection (const char *text)
{
  const char *colon = text;

  while (g_ascii_isalnum (*colon) || *colon == '_')
    colon++;
  return *colon == ':' && colon > text + 1 && !g_str_has_prefix (colon, "://");
}

/* A file that holds tables is read by queries, as a server is. */
static gboolean
is_database_file (const char *path)
{
  return lap_reference_has_extension (path, "sqlite") || lap_reference_has_extension (path, "mdb")
         || lap_reference_has_extension (path, "accdb");
}

const char *
lap_connection_name (LapArena *arena, const char *connection)
{
  static const char *const keys[] = { "dsn=",    "database=",    "initial catalog=",
                                      "server=", "data source=", "host=" };
  const char *clean = lap_without_secrets (arena, connection);

  while (is_connection (clean))
    clean = strchr (clean, ':') + 1;

  g_auto (GStrv) pairs = g_strsplit (clean, ";", -1);

  for (guint k = 0; k < G_N_ELEMENTS (keys); k++)
    for (char **pair = pairs; *pair != NULL; pair++)
      if (g_ascii_strncasecmp (g_strstrip (*pair), keys[k], strlen (keys[k])) == 0)
        return lap_strdup (arena, *pair + strlen (keys[k]));

  if (strchr (clean, '=') != NULL)
    return "database";
  return strchr (clean, '@') ? strrchr (clean, '@') + 1 : clean;
}

/* Cuts @text at its mark, and returns what follows. Old workflows have a single bar. */
static char *
cut_part (char *text, gboolean takes_single_bar)
{
  char *mark = strstr (text, PART_MARK);

  if (mark == NULL && takes_single_bar)
    mark = strchr (text, '|');
  if (mark == NULL)
    return text + strlen (text);
  *mark++ = '\0';
  return mark + strspn (mark, "|");
}

void
lap_location_move (LapArena *arena, LapLocation *location, const char *text)
{
  char *place = g_strstrip (lap_strdup (arena, text));
  gboolean is_database = is_connection (place);
  const char *part = cut_part (place, !is_database || g_str_has_prefix (place, "aka:"));

  location->part = part[0] ? part : location->part;
  location->path = NULL;
  if (is_database)
    location->connection = lap_connection_name (arena, place);
  else if (is_database_file (place))
    location->connection = lap_reference_stem (arena, place);
  else
    location->path = strstr (place, "://") ? lap_without_secrets (arena, place) : place;
}

gboolean
lap_location_read (LapArena *arena, const LapXml *config, LapLocation *location, GError **error)
{
  const LapXml *options = lap_xml_find (config, "FormatSpecificOptions");
  const char *managed = lap_xml_string (options, "Connection", "");
  gint64 format = lap_xml_int (config, "File@FileFormat", lap_xml_int (options, "@Format", -1));

  *location = (LapLocation){ .part = "", .format = LAP_FORMAT_OTHER, .options = options };
  location->searches_subfolders = lap_xml_bool (config, "File@SearchSubDirs", FALSE);
  lap_location_move (arena, location, lap_xml_string (config, "File", ""));

  /* The Data Connection Manager keeps the connection, and the workflow only its id. */
  if (location->path != NULL && location->path[0] == '\0' && managed[0] != '\0')
    {
      location->path = NULL;
      location->connection = lap_connection_name (arena, managed);
      location->part = lap_xml_string (options, "Query", lap_xml_string (options, "Table", ""));
    }
  if (location->path == NULL)
    return location->part[0] != '\0'
           || lap_fail (error, LAP_ERROR_SETTING, _ ("The tool names no table"));
  if (location->path[0] == '\0')
    return lap_fail (error, LAP_ERROR_SETTING, _ ("The tool names no file"));

  if (format == FORMAT_ZIP)
    {
      char *member = lap_strdup (arena, location->part);

      location->part = cut_part (member, TRUE);
      location->member = member;
      format = lap_xml_int (config, "File@FileFormatInner", -1);
    }
  location->format = read_format (format, location->member ? location->member : location->path);
  return TRUE;
}

/* Designer writes `Sheet 1$A1:D20`, `'Sheet 1$'`, Sheet1 and `Totals`. */
LapSheetName
lap_location_sheet (LapArena *arena, const LapLocation *location)
{
  char *name = lap_strdup (arena, location->part);
  LapSheetName sheet = { 0 };

  cut_part (name, FALSE);
  if (g_ascii_strncasecmp (name, "select * from ", 14) == 0)
    name = g_strstrip (name + 14);

  for (gsize length; (length = strlen (name)) > 1 && strchr ("`'\"[", name[0]) != NULL
                     && name[length - 1] == (name[0] == '[' ? ']' : name[0]);
       name++)
    name[length - 1] = '\0';

  char *mark = strrchr (name, '$');

  if (mark != NULL && (mark[1] == '\0' || strchr (mark, ':') != NULL))
    {
      *mark = '\0';
      sheet.range = mark[1] ? mark + 1 : NULL;
      sheet.is_sheet = TRUE;
    }
  sheet.name = name[0] ? name : NULL;
  return sheet;
}

const char *
lap_location_encoding (LapArena *arena, const LapLocation *location, GError **error)
{
  static const struct
  {
    gint64 page;
    const char *name;
  } names[] = {
    { 0, "windows-1252" }, { 1200, "UTF-16LE" }, { 1201, "UTF-16BE" }, { 10000, "MACINTOSH" },
    { 20127, "US-ASCII" }, { 20866, "KOI8-R" },  { 20932, "EUC-JP" },  { 21866, "KOI8-U" },
    { 37, "IBM037" },      { 51932, "EUC-JP" },  { 51949, "EUC-KR" },  { 54936, "GB18030" },
    { 65001, "UTF-8" },
  };
  gint64 page = lap_xml_is (location->options, "CodePage", "UTF16")
                    ? 1200
                    : lap_xml_int (location->options, "CodePage", CODE_PAGE_LATIN_1);
  const char *name = lap_printf (arena, page / 10 == 125 ? "windows-%d" : "CP%d", (int) page);

  if (page == CODE_PAGE_LATIN_1)
    return "ISO-8859-1";
  if (page > CODE_PAGE_LATIN_1 && page <= 28606)
    return lap_printf (arena, "ISO-8859-%d", (int) page - CODE_PAGE_LATIN_1 + 1);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].page == page)
      return names[i].name;

  g_autofree char *trial = g_convert ("", 0, "UTF-8", name, NULL, NULL, NULL);

  if (trial == NULL)
    return lap_fail_null (error, LAP_ERROR_UNSUPPORTED, _ ("The code page %d is not known"),
                          (int) page);
  return name;
}

const char *
lap_location_separator (LapArena *arena, const LapLocation *location)
{
  g_autoptr (GString) text = g_string_new (lap_xml_string (location->options, "Delimeter", ","));

  /* A line's end ends the record, so as a delimiter it is as good as none. */
  g_string_replace (text, "\\n", "", 0);
  g_string_replace (text, "\\0", "", 0);
  g_string_replace (text, "\\t", "\t", 0);
  g_string_replace (text, "\\s", " ", 0);
  return lap_strndup (arena, text->str, strcspn (text->str, "\r\n"));
}

const char *
lap_reference_stem (LapArena *arena, const char *reference)
{
  const char *base = lap_reference_base (reference), *dot = strrchr (base, '.');

  return dot ? lap_strndup (arena, base, dot - base) : base;
}

void
lap_location_report_statements (LapTranslator *tr, const LapXml *options)
{
  const char *before = g_strstrip (lap_strdup (tr->arena, lap_xml_string (options, "PreSQL", "")));
  const char *after = g_strstrip (lap_strdup (tr->arena, lap_xml_string (options, "PostSQL", "")));

  if (before[0] != '\0')
    lap_translator_say (tr, LAP_STATUS_REVIEW, "pre-sql",
                        _ ("The pipeline does not run this statement, which Alteryx ran before the "
                           "tool. Add it where it is still needed: %s"),
                        lap_without_secrets (tr->arena, before));
  if (after[0] != '\0')
    lap_translator_say (tr, LAP_STATUS_REVIEW, "post-sql",
                        _ ("The pipeline does not run this statement, which Alteryx ran after the "
                           "tool. Add it where it is still needed: %s"),
                        lap_without_secrets (tr->arena, after));
}
