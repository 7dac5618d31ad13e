/* A batch macro that reads each file of a Directory: one wildcard source, with a batch for each
 * file that has rows. */
#include "translate/macros/lap-destination.h"
#include "translate/macros/lap-macro.h"

gboolean
lap_wire_lists_files (const LapWire *wire)
{
  const LapXml *answer = lap_call_answer (wire->to->config, "ControlParams");

  return g_str_equal (wire->from->type, "Directory") && g_str_equal (wire->to_anchor, "Control")
         && answer != NULL && g_regex_match_simple ("\\A(.*=FullPath\\s*)+\\z", answer->text, 0, 0);
}

/* What follows the control parameter's marker in the tool's path, or NULL if it is not there. */
static const char *
after_marker (const LapTranslator *tr)
{
  const char *path = lap_xml_string (tr->run->turns[tr->tool->index].config, "File", "");

  lap_each (binding, tr->run->bindings)
    {
      const char *marker = lap_printf (tr->arena, "%%%s%%", binding->name);

      if (binding->open == tr->run->files->path && g_str_has_prefix (path, marker))
        return path + strlen (marker);
    }
  return NULL;
}

gboolean
lap_reads_batch_file (const LapTranslator *tr)
{
  const char *rest =
      tr->run->files && g_str_equal (tr->tool->type, "DbFileInput") ? after_marker (tr) : NULL;

  return rest != NULL && (*rest == '\0' || g_str_has_prefix (rest, "|||"));
}

gboolean
lap_translate_batch_file (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  LapBatchFiles *files = tr->run->files;
  LapXml *config = lap_xml_copy (arena, tr->run->turns[tr->tool->index].config);
  gboolean wants_path = lap_xml_is (config, "File@OutputFileName", "Path");
  gboolean wants_stem = lap_xml_is (config, "File@OutputFileName", "FileName");

  *lap_destination_find (arena, config, "File").text =
      lap_printf (arena, "%s%s", files->pattern, after_marker (tr));
  *lap_destination_find (arena, config, "File/@OutputFileName").text = "Path";
  *lap_destination_find (arena, config, "File/@SearchSubDirs").text =
      files->searches_subfolders ? "True" : "False";
  tr->config = config;
  if (!lap_translate_input (tr, error))
    return FALSE;

  const LapGem **gem = &tr->step->outputs.at[0].gem;
  LapItems items = lap_items_passing (arena, (*gem)->fields);
  const LapColumn *name = items.len > 0 ? items.at[--items.len].column : NULL;

  if (name == NULL || !g_str_has_prefix (name->name, "FileName"))
    return lap_fail (error, LAP_ERROR_BLOCKED, _ ("The fields of these files are unknown"));

  /* A workbook's name ends in its sheet. */
  LapItem path = lap_item_helper (
      tr->b, "_path",
      lap_expr (arena, "regex_replace($1, '\\|\\|\\|.*', '')", lap_ref (arena, name)));
  const LapGem *all = lap_gem_named (tr->b, lap_gem_with (tr->b, *gem, path), "paths");
  const LapExpr *stem =
      lap_expr (arena, "regex_replace($1, '^.*[\\\\/]|\\.[^.\\\\/]*\\z', '')", files->path);

  if (wants_path || wants_stem)
    lap_push (arena, &items,
              wants_path ? (LapItem){ name }
                         : lap_item_field (tr->b, name->name, name->type, stem));

  files->list = lap_gem_named (
      tr->b, lap_gem_aggregate (tr->b, all, LAP_COLUMNS (path.column), LAP_ITEMS ({ path.column })),
      "files");
  *gem = lap_gem_reformat (
      tr->b,
      lap_gem_named (
          tr->b,
          lap_gem_filter (tr->b, all,
                          lap_expr (arena, "$1 = $2", lap_ref (arena, path.column), files->path)),
          "file"),
      items);
  lap_translator_say (tr, LAP_STATUS_CONVERTED, "batch-of-files", "%s",
                      _ ("All files are read as one source. A file without rows makes no batch."));
  return TRUE;
}
