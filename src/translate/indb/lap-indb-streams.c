/* Where In-DB rows come from and go to. In a pipeline all rows are in the warehouse already. */
#include "translate/io/lap-io.h"
#include "translate/tools/lap-sort-info.h"

static const char *
own_connection (LapArena *arena, const LapXml *config)
{
  const char *connection = lap_xml_string (config, "Connection", "");

  return connection[0] ? lap_connection_name (arena, connection) : NULL;
}

/* Only the tool that starts a stream names its connection. */
static const char *
find_connection (LapTranslator *tr)
{
  const char *connection = own_connection (tr->arena, tr->config);

  for (const LapTool *tool = tr->tool; connection == NULL && tool->inputs.len > 0;)
    {
      tool = tool->inputs.at[0]->from;
      connection = own_connection (tr->arena, tool->config);
    }
  return connection ? connection : "database";
}

gboolean
lap_translate_indb_input (LapTranslator *tr, GError **error)
{
  const LapGem *gem = lap_database_read (tr, find_connection (tr),
                                         lap_xml_string (tr->config, "Query", ""),
                                         lap_input_cached_fields (tr), error);

  lap_translator_say (tr, LAP_STATUS_CONVERTED, "collation",
                      _ ("In-DB tools compare text as the warehouse does, where letter case and "
                         "trailing spaces count. Some databases ignore them."));
  return gem != NULL && lap_translator_output (tr, "Output", gem);
}

static gboolean
write_table (LapTranslator *tr, const LapGem *input, GError **error)
{
  const char *mode = lap_xml_string (tr->config, "CreateMode", "");

  /* To these tools "Delete" means only to delete rows. */
  return g_str_equal (mode, "TempTable")
         || lap_database_write (tr, input, find_connection (tr),
                                lap_xml_string (tr->config, "Table", ""),
                                g_str_equal (mode, "Delete") ? "Update" : mode, error);
}

gboolean
lap_translate_indb_output (LapTranslator *tr, GError **error)
{
  const LapGem *input = lap_translator_any_input (tr, NULL, error);

  if (input == NULL || !write_table (tr, input, error))
    return FALSE;

  /* What leaves the tool is the whole table, with the rows that it had before. */
  lap_each (root, tr->step->roots)
    if (root->sink->mode == LAP_WRITE_APPEND && tr->tool->outputs.len > 0)
      return lap_fail (error, LAP_ERROR_UNSUPPORTED,
                       _ ("The tool changes the rows of “%s” and then reads them all. Use a Table "
                          "gem whose write mode is Append or Merge"),
                       root->sink->reference);
  return lap_translator_output (tr, "Output", input);
}

gboolean
lap_translate_indb_stream_in (LapTranslator *tr, GError **error)
{
  if (lap_xml_string (tr->config, "Table", "")[0] != '\0')
    return lap_translate_indb_output (tr, error);

  const LapGem *input = lap_translator_any_input (tr, NULL, error);

  return input != NULL && lap_translator_output (tr, "Output", input);
}

/* The input, sorted if the tool says so. */
static const LapGem *
sorted_input (LapTranslator *tr, GError **error)
{
  const LapXml *sort_info = lap_xml_find (tr->config, "Sort/SortInfo");
  LapOrder keys;

  if (!lap_xml_bool (tr->config, "Sort", FALSE))
    return lap_translator_any_input (tr, NULL, error);

  const LapGem *input = lap_translator_input (tr, NULL, error);

  if (input == NULL || (input = lap_sort_info_read (tr, input, sort_info, &keys, error)) == NULL)
    return NULL;
  lap_translator_say (tr, LAP_STATUS_CONVERTED, "null-order",
                      _ ("Null sorts as the smallest value. Oracle, PostgreSQL and Snowflake take "
                         "it for the largest."));
  return keys.len > 0 ? lap_gem_sort (tr->b, input, keys) : input;
}

gboolean
lap_translate_indb_stream_out (LapTranslator *tr, GError **error)
{
  const LapGem *input = sorted_input (tr, error);

  return input != NULL && lap_translator_output (tr, "Output", input);
}

gboolean
lap_translate_indb_sample (LapTranslator *tr, GError **error)
{
  gint64 count = lap_xml_int (tr->config, "N", -1);
  const LapGem *input = lap_translator_input (tr, NULL, error) ? sorted_input (tr, error) : NULL;

  if (input == NULL)
    return FALSE;
  if (count < 0)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("The size of the sample is not a whole number"));
  if (!lap_xml_is (tr->config, "Mode", "First"))
    return lap_fail (error, LAP_ERROR_UNSUPPORTED,
                     _ ("Each database picks a percentage of rows in its own way. Use a SQL "
                        "Statement gem with TABLESAMPLE"));
  return lap_translator_output (tr, "Output", lap_input_first_rows (tr, input, count));
}
