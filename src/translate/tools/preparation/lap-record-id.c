#include "translate/tools/lap-groups.h"

gboolean
lap_translate_record_id (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapXml *config = tr->config;
  gint64 start = lap_xml_int (config, "StartValue", 1);
  LapGrouped groups;
  LapType type;

  if (!lap_groups_read (tr, "GroupFields/Field@name", &groups, error)
      || !lap_translator_type (
          lap_xml_string (config, "FieldType", "Int32"),
          lap_xml_string (config, "FieldType@size", lap_xml_string (config, "FieldSize", "6")),
          &type, error))
    return FALSE;

  const LapExpr *id = lap_expr_over (arena, &groups.running, "row_number()");

  if (start != 1)
    id = lap_expr (arena, start == 0 ? "$1 - 1" : "$1 + ($2 - 1)", id, lap_int (arena, start));
  if (lap_type_is_string (type))
    id = lap_expr (arena, "repeat('0', greatest($2 - length($1), 0)) || $1",
                   lap_as_text (&tr->scope, id), lap_int (arena, MIN (type.size, G_MAXUINT8)));

  const char *name =
      lap_translator_new_name (tr, groups.gem, lap_xml_string (config, "FieldName", "RecordID"));
  LapItem item = lap_translator_store (tr, groups.gem, name, type, id);
  gboolean is_first = lap_xml_int (config, "Position", 0) == 0;
  LapItems items = { 0 };

  lap_translator_setting (tr, name,
                          lap_printf (arena, _ ("The row’s number, from %s"),
                                      lap_printf (arena, "%" G_GINT64_FORMAT, start)),
                          item.column);
  if (!is_first)
    return lap_translator_output (tr, "Output", lap_gem_with (tr->b, groups.gem, item));

  lap_push (arena, &items, item);
  lap_each (field, groups.gem->fields)
    lap_push (arena, &items, (LapItem){ field });
  return lap_translator_output (tr, "Output", lap_gem_reformat (tr->b, groups.gem, items));
}
