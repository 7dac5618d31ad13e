/* The assessment as one page. It reads without its script, which only sorts and filters. A
 * pipeline's name has no hyphen, so the page's own ids have one. */
#include "migration/estate/lap-page.h"

#include "base/lap-error.h"
#include "migration/estate/lap-page-resources.h"

void
lap_page_add (GString *page, const char *format, ...)
{
  va_list args;

  va_start (args, format);

  g_autofree char *markup = g_markup_vprintf_escaped (format, args);

  va_end (args);
  g_string_append (page, markup);
}

static char *
load_resource (const char *name)
{
  g_autofree char *path = g_strconcat ("/app/lapidary/Lapidary/estate/", name, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (lap_page_get_resource (), path, 0, NULL);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

/* Tables. */

/* A title that starts with "#" is that of a column of numbers. */
#define begin_table(page, ...) begin_table_of ((page), (const char *[]){ __VA_ARGS__, NULL })

static void
begin_table_of (GString *page, const char *const *titles)
{
  g_string_append (page, "<div class=\"scroll\"><table>\n<thead><tr>");
  for (; *titles != NULL; titles++)
    {
      gboolean is_number = g_str_equal (*titles, "#");

      titles += is_number;
      lap_page_add (page, "<th class=\"%s\"><button>%s</button></th>", is_number ? "number" : "",
                    *titles);
    }
  g_string_append (page, "</tr></thead>\n<tbody>\n");
}

static void
end_table (GString *page)
{
  g_string_append (page, "</tbody></table></div>\n");
}

static void
begin_section (GString *page, const char *title, guint count, const char *explanation)
{
  lap_page_add (page, "<h2>%s <span class=\"count\">%u</span></h2>\n<p>%s</p>\n", title, count,
                count > 0 ? explanation : _ ("None."));
}

static void
add_name (GString *page, const LapWorkflowReport *workflow)
{
  const char *name = lap_reference_base (workflow->file);
  g_autofree char *folder = g_strndup (workflow->file, name - workflow->file);

  lap_page_add (page, "%s<small class=\"folder\">%s</small>", name, folder);
}

static void
add_link (GString *page, const LapWorkflowReport *workflow)
{
  lap_page_add (page, "<a href=\"#%s\">", workflow->pipeline);
  add_name (page, workflow);
  g_string_append (page, "</a>");
}

static void
add_workflow_cell (GString *page, const LapWorkflowReport *workflow)
{
  add_link (g_string_append (page, "<td>"), workflow);
  g_string_append (page, "</td>");
}

static void
add_readiness_cell (GString *page, LapReadiness readiness)
{
  lap_page_add (page, "<td data-key=\"%u\"><span class=\"badge %s\">%s</span></td>", readiness,
                lap_readiness_name (readiness), lap_readiness_title (readiness));
}

static void
add_number_cell (GString *page, guint number)
{
  g_string_append_printf (page, "<td class=\"number\">%u</td>", number);
}

/* The summary. */

static void
add_chart (GString *page, const char *title, const guint *counts, const char *const *names)
{
  guint total = 0;

  for (LapReadiness part = 0; part < LAP_N_READINESSES; part++)
    total += counts[part];

  lap_page_add (page, "<section><h2>%s <span class=\"count\">%u</span></h2><div class=\"stack\">",
                title, total);
  for (LapReadiness part = 0; part < LAP_N_READINESSES; part++)
    if (counts[part] > 0)
      lap_page_add (page, "<span class=\"%s\" style=\"flex:%u\"></span>", lap_readiness_name (part),
                    counts[part]);
  g_string_append (page, "</div><dl>");
  for (LapReadiness part = 0; part < LAP_N_READINESSES; part++)
    if (counts[part] > 0 || part < LAP_UNREADABLE)
      lap_page_add (page, "<dt class=\"badge %s\">%s</dt><dd>%u</dd>", lap_readiness_name (part),
                    names ? names[part] : lap_readiness_title (part), counts[part]);
  g_string_append (page, "</dl></section>\n");
}

static void
add_summary (GString *page, const LapEstate *estate)
{
  const char *names[] = { _ ("Converted"), _ ("To review"), _ ("Not converted"), _ ("Blocked") };
  const guint tools[] = {
    estate->n_tools[LAP_STATUS_CONVERTED],
    estate->n_tools[LAP_STATUS_REVIEW],
    estate->n_tools[LAP_STATUS_UNSUPPORTED],
    estate->n_tools[LAP_STATUS_BLOCKED],
  };

  g_string_append (page, "<div class=\"charts\">\n");
  add_chart (page, _ ("Workflows"), estate->n_workflows, NULL);
  add_chart (page, _ ("Outputs"), estate->n_outputs, NULL);
  add_chart (page, _ ("Tools"), tools, names);
  g_string_append (page, "</div>\n");
}

/* The sections. */

static void
add_tallies (GString *page, const char *title, const char *explanation, LapTallies tallies)
{
  begin_section (page, title, tallies.len, explanation);
  if (tallies.len == 0)
    return;

  begin_table (page, _ ("Name"), "#", _ ("Workflows"));
  lap_each (tally, tallies)
    {
      lap_page_add (page, "<tr><td><details><summary>%s</summary>", tally.name);
      lap_each (workflow, tally.workflows)
        add_link (page, workflow);
      lap_page_add (page,
                    "</details></td><td class=\"number wide\">"
                    "<span class=\"bar\" style=\"width:%u%%\"></span>%u</td></tr>\n",
                    MAX (1, 85 * tally.workflows.len / tallies.at[0].workflows.len),
                    tally.workflows.len);
    }
  end_table (page);
}

static void
add_what_is_left (GString *page, const LapWorkflowReport *workflow)
{
  if (workflow->readiness == LAP_READY)
    {
      add_name (page, workflow);
      return;
    }

  add_name (g_string_append (page, "<details><summary>"), workflow);
  g_string_append (page, "</summary><ul>");
  if (workflow->error != NULL)
    lap_page_add (page, "<li>%s</li>", workflow->error);
  lap_each (tool, workflow->tools)
    lap_each (message, tool.messages)
      if ((message.status == LAP_STATUS_REVIEW && !tool.is_settled)
          || message.status == LAP_STATUS_UNSUPPORTED)
        lap_page_add (page, "<li><b>%s (%s)</b> %s</li>", tool.title, tool.id, message.text);
  g_string_append (page, "</ul></details>");
}

static void
add_workflows (GString *page, const LapEstate *estate)
{
  begin_section (
      page, _ ("Workflows"), estate->workflows.len,
      _ ("Open one to see what is left to do. Migrate wave 1 first: each wave reads only "
         "what earlier ones write."));
  begin_table (page, _ ("Workflow"), _ ("State"), "#", _ ("Wave"), "#", _ ("Converted"), "#",
               _ ("To review"), "#", _ ("Not converted"), "#", _ ("Blocked"));
  lap_each (workflow, estate->workflows)
    {
      lap_page_add (page, "<tr id=\"%s\"><td>", workflow->pipeline);
      add_what_is_left (page, workflow);
      g_string_append (page, "</td>");
      add_readiness_cell (page, workflow->readiness);
      add_number_cell (page, workflow->wave);
      add_number_cell (page, workflow->counts[LAP_STATUS_CONVERTED]);
      add_number_cell (page, workflow->counts[LAP_STATUS_REVIEW]);
      add_number_cell (page, workflow->counts[LAP_STATUS_UNSUPPORTED]);
      add_number_cell (page, workflow->counts[LAP_STATUS_BLOCKED]);
      g_string_append (page, "</tr>\n");
    }
  end_table (page);
}

static void
add_chains (GString *page, const LapEstate *estate)
{
  begin_section (page, _ ("Chained workflows"), estate->links.len,
                 _ ("An arrow leads from a workflow to one that reads its output. The export joins "
                    "them through a table, except where the arrow is dashed."));
  if (estate->links.len == 0)
    return;

  lap_page_add_graph (page, estate);
  begin_table (page, _ ("Writer"), _ ("Reader"), _ ("Through"), _ ("In the export"));
  lap_each (link, estate->links)
    {
      add_workflow_cell (g_string_append (page, "<tr>"), link.writer);
      add_workflow_cell (page, link.reader);
      lap_page_add (page, "<td>%s</td><td>%s</td></tr>\n", link.reference,
                    link.obstacle ? link.obstacle : _ ("Joined"));
    }
  end_table (page);
}

static void
add_place_cell (GString *page, LapEndpoint end)
{
  const char *detail = end.connection ? end.connection : end.sheet;

  if (end.reference != NULL)
    lap_page_add (page, "<td>%s <small>%s</small></td>", end.reference, detail ? detail : "");
  else
    lap_page_add (page, "<td><small>%s (%s)</small></td>", end.title, end.tool);
}

static void
add_ends (GString *page, const LapEstate *estate, gboolean are_outputs)
{
  guint count = 0;

  lap_each (workflow, estate->workflows)
    count += are_outputs ? workflow->outputs.len : workflow->sources.len;
  if (are_outputs)
    begin_section (page, _ ("Outputs"), count, _ ("Each is judged by the tools upstream of it."));
  else
    begin_section (page, _ ("Sources"), count, _ ("The files and tables that workflows read."));
  if (count == 0)
    return;

  begin_table (page, _ ("Name"), _ ("Workflow"), _ ("State"));
  lap_each (workflow, estate->workflows)
    lap_each (end, are_outputs ? workflow->outputs : workflow->sources)
      {
        add_place_cell (g_string_append (page, "<tr>"), end);
        add_workflow_cell (page, workflow);
        if (are_outputs)
          add_readiness_cell (page, end.readiness);
        else
          lap_page_add (page, "<td class=\"word\">%s</td>",
                        end.is_table     ? _ ("Table")
                        : end.is_missing ? _ ("Missing file")
                                         : _ ("File"));
        g_string_append (page, "</tr>\n");
      }
  end_table (page);
}

static void
add_macro_files (GString *page, const LapEstate *estate)
{
  if (estate->macro_files.len == 0)
    return;

  begin_section (page, _ ("Macro files"), estate->macro_files.len,
                 _ ("These are converted where a workflow calls them."));
  begin_table (page, _ ("Name"));
  lap_each (file, estate->macro_files)
    lap_page_add (page, "<tr><td>%s</td></tr>\n", file);
  end_table (page);
}

/* The browser loads nothing, and runs no script but ours. */
static void
add_head (GString *page, const char *script)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *style = load_resource ("page.css");
  guint8 digest[32];
  gsize length = sizeof digest;

  g_checksum_update (checksum, (const guchar *) script, -1);
  g_checksum_get_digest (checksum, digest, &length);

  g_autofree char *hash = g_base64_encode (digest, length);

  lap_page_add (page,
                "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width\">\n"
                "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                "style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n<title>%s</title>\n",
                /* Translators: the code of your language. */
                C_ ("page language", "en"), hash, _ ("Alteryx estate"));
  g_string_append_printf (page, "<style>\n%s</style>\n", style);
}

char *
lap_estate_print_html (const LapEstate *estate)
{
  GString *page = g_string_new (NULL);
  g_autofree char *script = load_resource ("page.js");
  g_autofree char *subtitle = g_strdup_printf (
      _ ("As Lapidary converts it for Prophecy on %s. No rows were compared with Alteryx’s."),
      estate->target->title);
  const char *ranked = _ ("Ranked by the workflows that each holds up.");

  add_head (page, script);
  lap_page_add (page,
                "<header><div><h1>%s</h1><p>%s</p></div>"
                "<input id=\"row-filter\" type=\"search\" placeholder=\"%s\" aria-label=\"%s\">"
                "</header>\n<main>\n",
                _ ("Alteryx estate"), subtitle, _ ("Filter the tables"), _ ("Filter the tables"));
  add_summary (page, estate);
  add_workflows (page, estate);
  add_tallies (page, _ ("Tools that are not converted"), ranked, estate->unsupported_tools);
  add_tallies (page, _ ("Missing macros"), ranked, estate->missing_macros);
  add_tallies (page, _ ("Missing files"), ranked, estate->missing_files);
  add_chains (page, estate);
  add_tallies (page, _ ("Shared macros"), _ ("Called by several workflows."),
               estate->shared_macros);
  add_tallies (page, _ ("Duplicate workflows"), _ ("The same tools, settings and wires."),
               estate->duplicates);
  add_ends (page, estate, TRUE);
  add_ends (page, estate, FALSE);
  add_macro_files (page, estate);
  g_string_append_printf (page, "</main>\n<script>%s</script>\n</html>\n", script);
  return g_string_free (page, FALSE);
}
