/* A row for each field. These are known at conversion, so they become a seed. */
#include "translate/tools/lap-each-field.h"

gboolean
lap_translate_field_info (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  LapRows *rows = lap_new (arena, LapRows);
  LapSource *source = lap_new (arena, LapSource);
  LapStrings names = { 0 }, types = { 0 };

  if (gem == NULL)
    return FALSE;
  lap_each (field, gem->fields)
    {
      const char *cells[] = {
        field->name,
        lap_type_name (field->type.kind),
        lap_printf (arena, "%u", field->type.size),
        field->type.kind == LAP_TYPE_FIXED_DECIMAL ? lap_printf (arena, "%u", field->type.scale)
                                                   : NULL,
        NULL,
        NULL,
      };

      for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
        lap_push (arena, &rows->cells, cells[i]);
      lap_push (arena, &names, cells[0]);
      lap_push (arena, &types, cells[1]);
    }

  LapField fields[] = {
    { "Name", lap_type_of_texts (names) },       { "Type", lap_type_of_texts (types) },
    { "Size", lap_type (LAP_TYPE_INT32) },       { "Scale", lap_type (LAP_TYPE_INT32) },
    { "Source", lap_type (LAP_TYPE_V_WSTRING) }, { "Description", lap_type (LAP_TYPE_V_WSTRING) },
  };

  fields[0].type.kind = lap_type_is_wide (fields[0].type) ? LAP_TYPE_V_WSTRING : LAP_TYPE_V_STRING;
  rows->fields = lap_copy (arena, ((LapFields){ fields, G_N_ELEMENTS (fields) }));
  rows->n_rows = gem->fields.len;
  *source = (LapSource){
    .kind = LAP_SOURCE_ROWS, .name = tr->b->origin->label, .fields = rows->fields, .rows = rows
  };
  lap_translator_say (
      tr, LAP_STATUS_REVIEW, "field-notes", "%s",
      _ ("The list is fixed at conversion, and its Source and Description are null. "
         "Check whether a later tool reads them."));
  return lap_translator_output (tr, "Output", lap_gem_source (tr->b, source));
}
