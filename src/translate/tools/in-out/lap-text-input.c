/* A Text Input stores no types: Alteryx works them out from the cells. */
#include "base/lap-limits.h"
#include "translate/io/lap-secrets.h"
#include "translate/lap-run.h"

#include <math.h>

#define DIGITS "0123456789"

/* A V_String spends this many bytes on each value's length. */
#define LENGTH_BYTES 4

#define MIN_KEY_LENGTH 16

static LapTypeKind
kind_of_integer (const char *cell)
{
  gint64 value = 0;

  if (!g_ascii_string_to_signed (cell, 10, G_MININT64, G_MAXINT64, &value, NULL))
    return LAP_TYPE_STRING;
  if (value >= 0 && value <= G_MAXUINT8)
    return LAP_TYPE_BYTE;
  if (value >= G_MININT16 && value <= G_MAXINT16)
    return LAP_TYPE_INT16;
  return value >= G_MININT32 && value <= G_MAXINT32 ? LAP_TYPE_INT32 : LAP_TYPE_INT64;
}

static LapTypeKind
kind_of_cell (const char *cell)
{
  const char *digits = cell + (*cell == '+' || *cell == '-');
  gsize n_digits = strspn (digits, DIGITS);
  char *end = NULL;

  if (lap_text_is_time (cell))
    return LAP_TYPE_TIME;
  if (n_digits == 4 && lap_text_date_kind (cell) != LAP_KIND_TEXT)
    return lap_text_date_kind (cell) == LAP_KIND_DATE ? LAP_TYPE_DATE : LAP_TYPE_DATETIME;
  if (g_ascii_strcasecmp (cell, "True") == 0 || g_ascii_strcasecmp (cell, "False") == 0)
    return LAP_TYPE_BOOL;

  /* A leading zero marks a code, not a number. */
  if ((n_digits > 1 && *digits == '0') || digits[strspn (digits, DIGITS ".eE+-")] != '\0')
    return LAP_TYPE_STRING;
  if (digits[n_digits] == '\0')
    return kind_of_integer (cell);
  return isfinite (g_ascii_strtod (cell, &end)) && *end == '\0' ? LAP_TYPE_DOUBLE : LAP_TYPE_STRING;
}

static LapTypeKind
common_kind (LapTypeKind a, LapTypeKind b)
{
  if (a == b || (lap_type_is_number (lap_type (a)) && lap_type_is_number (lap_type (b))))
    return MAX (a, b);
  return MIN (a, b) == LAP_TYPE_DATE && MAX (a, b) == LAP_TYPE_DATETIME ? LAP_TYPE_DATETIME
                                                                        : LAP_TYPE_STRING;
}

typedef struct
{
  LapTypeKind kind;
  guint n_values;
  guint longest;
  guint64 total_length;
  gboolean is_wide;
} Survey;

static Survey
survey_column (const LapRows *rows, guint field)
{
  Survey survey = { LAP_TYPE_BOOL };

  for (guint row = 0; row < rows->n_rows; row++)
    {
      const char *cell = lap_rows_cell (rows, row, field);
      guint length = 0;

      if (cell == NULL)
        continue;
      if (survey.kind != LAP_TYPE_STRING)
        survey.kind = survey.n_values ? common_kind (survey.kind, kind_of_cell (cell))
                                      : kind_of_cell (cell);

      /* Alteryx counts UTF-16 units. */
      for (const guchar *c = (const guchar *) cell; *c != '\0'; c++)
        {
          length += ((*c & 0xc0) != 0x80) + (*c >= 0xf0);
          survey.is_wide |= *c > 0xc3;
        }
      survey.n_values++;
      survey.longest = MAX (survey.longest, length);
      survey.total_length += length;
    }
  return survey;
}

static LapType
inferred_type (Survey survey, guint n_rows)
{
  if (survey.n_values == 0)
    return lap_type (LAP_TYPE_V_WSTRING);
  if (survey.kind != LAP_TYPE_STRING)
    return lap_type (survey.kind);

  gboolean varies = (guint64) survey.longest * n_rows
                    > survey.total_length + (guint64) LENGTH_BYTES * n_rows;

  return (LapType){ survey.is_wide ? (varies ? LAP_TYPE_V_WSTRING : LAP_TYPE_WSTRING)
                                   : (varies ? LAP_TYPE_V_STRING : LAP_TYPE_STRING),
                    survey.longest };
}

/* The cached type is from before the last edit, and may not hold today's cells. */
static gboolean
holds (LapType cached, Survey survey)
{
  if (lap_type_is_binary (cached))
    return FALSE;
  if (lap_type_is_string (cached))
    return cached.size >= survey.longest && (lap_type_is_wide (cached) || !survey.is_wide);
  return survey.n_values == 0 || common_kind (cached.kind, survey.kind) == cached.kind;
}

static const char *
spell (LapArena *arena, const char *cell, LapType type)
{
  if (cell == NULL || lap_type_is_string (type))
    return cell;
  if (type.kind == LAP_TYPE_BOOL)
    return g_ascii_tolower (*cell) == 't' ? "True" : "False";
  if (type.kind == LAP_TYPE_DATETIME && strchr (cell, ':') == NULL)
    return lap_printf (arena, "%s 00:00:00", cell);
  return cell + (*cell == '+');
}

static void
settle_types (LapTranslator *tr, LapRows *rows)
{
  LapFields cached = { 0 };

  /* An action may have put other cells into it. */
  if (tr->config == tr->tool->config)
    lap_tool_cached_fields (tr->arena, tr->tool, "Output", &cached);

  for (guint i = 0; i < rows->fields.len; i++)
    {
      LapField *field = &rows->fields.at[i];
      Survey survey = survey_column (rows, i);

      if (i < cached.len && g_str_equal (cached.at[i].name, field->name)
          && holds (cached.at[i].type, survey))
        field->type = cached.at[i].type;
      else
        field->type = inferred_type (survey, rows->n_rows);
      for (guint row = 0; row < rows->n_rows; row++)
        lap_rows_cell (rows, row, i) = spell (tr->arena, lap_rows_cell (rows, row, i), field->type);
    }
}

/* A field named Token or Cookie may well hold words, so there only a key's looks tell. */
static const char *
mask_cell (LapArena *arena, const char *cell, gboolean is_password, gboolean is_key)
{
  if (is_password || (is_key && strlen (cell) >= MIN_KEY_LENGTH && strchr (cell, ' ') == NULL))
    return "***";
  return strlen (cell) >= MIN_KEY_LENGTH || strchr (cell, '=') ? lap_without_secrets (arena, cell)
                                                               : cell;
}

static const LapRows *
mask_secrets (LapTranslator *tr, const LapRows *rows)
{
  LapRows *masked = NULL;

  for (guint i = 0; i < rows->fields.len; i++)
    {
      LapField field = rows->fields.at[i];
      const char *key = lap_name_key (tr->arena, field.name);
      gboolean is_key = lap_name_is_secret (field.name);
      gboolean is_password = is_key && !strstr (key, "token") && !strstr (key, "cookie");

      for (guint row = 0; row < rows->n_rows && lap_type_is_string (field.type); row++)
        {
          const char *cell = lap_rows_cell (rows, row, i);
          const char *safe = cell ? mask_cell (tr->arena, cell, is_password, is_key) : NULL;

          if (safe == cell)
            continue;
          if (masked == NULL)
            {
              masked = lap_new (tr->arena, LapRows);
              *masked = (LapRows){ rows->fields, rows->n_rows, lap_copy (tr->arena, rows->cells) };
            }
          lap_rows_cell (masked, row, i) = safe;
          lap_translator_say (
              tr, LAP_STATUS_REVIEW, "secret",
              _ ("“%s” seems to hold a secret. Previews show it, but the export has "
                 "*** instead: supply it from the warehouse’s store of secrets."),
              field.name);
        }
    }
  return masked;
}

/* A cell that is just a %constant% which is left open. */
typedef struct
{
  guint row, field;
  const LapBinding *binding;
} OpenCell;

typedef LAP_VECTOR (OpenCell) OpenCells;

static OpenCells
take_open_cells (LapTranslator *tr, LapRows *rows)
{
  OpenCells open = { 0 };

  for (guint i = 0; i < rows->cells.len; i++)
    {
      const LapBinding *binding =
          rows->cells.at[i] ? lap_run_open_marker (tr->run, rows->cells.at[i]) : NULL;

      if (binding == NULL)
        continue;
      lap_push (tr->arena, &open,
                (OpenCell){ i / rows->fields.len, i % rows->fields.len, binding });
      rows->cells.at[i] = binding->text && *binding->text ? binding->text
                          : binding->is_number            ? "0"
                                                          : NULL;
    }
  return open;
}

/* Today's value tells the kind of the field, which must hold any other value too. */
static const LapGem *
fill_open_cell (LapTranslator *tr, const LapGem *gem, OpenCell cell)
{
  const LapColumn *field = gem->fields.at[cell.field];
  const LapExpr *value = lap_translator_constant (tr, cell.binding->name);
  LapType type = field->type;

  if (lap_type_is_integer (type))
    type = lap_type (value->shape.kind == LAP_KIND_INT ? LAP_TYPE_INT64 : LAP_TYPE_DOUBLE);
  else if (lap_type_is_string (type))
    type = lap_type (LAP_TYPE_V_WSTRING);
  if (value->shape.kind == LAP_KIND_TEXT)
    value = lap_expr (tr->arena, "nullif($1, '')", value);

  value = lap_store (&tr->scope, value, type);
  if (gem->max_rows > 1)
    value = lap_expr (tr->arena, "if($1 = $2, $3, $4)",
                      lap_ref (tr->arena, gem->order.at[0].column),
                      lap_int (tr->arena, cell.row + 1), value,
                      lap_store (&tr->scope, lap_ref (tr->arena, field), type));
  return lap_gem_with (tr->b, gem, lap_item_field (tr->b, field->name, type, value));
}

gboolean
lap_translate_text_input (LapTranslator *tr, GError **error)
{
  LapRows *rows = lap_new (tr->arena, LapRows);
  LapSource *source = lap_new (tr->arena, LapSource);

  lap_xml_each (field, tr->config, "Fields/Field")
    lap_push (tr->arena, &rows->fields, (LapField){ lap_xml_get (field, "@name") });
  if (rows->fields.len == 0)
    return lap_fail (error, LAP_ERROR_SETTING, _ ("This Text Input has no fields"));
  lap_fields_make_unique (tr->arena, &rows->fields);

  lap_xml_each (row, tr->config, "Data/r")
    {
      const LapXml *cell = row->child;

      if (rows->cells.len > LAP_MAX_TEXT_INPUT_CELLS)
        return lap_fail (error, LAP_ERROR_LIMIT, _ ("A Text Input may have %d cells at most"),
                         LAP_MAX_TEXT_INPUT_CELLS);
      for (guint i = 0; i < rows->fields.len; i++, cell = cell ? cell->next : NULL)
        lap_push (tr->arena, &rows->cells, cell != NULL && *cell->text != '\0' ? cell->text : NULL);
      rows->n_rows++;
    }

  OpenCells open = take_open_cells (tr, rows);

  settle_types (tr, rows);

  *source = (LapSource){ .kind = LAP_SOURCE_ROWS,
                         .name = tr->b->origin->label,
                         .fields = rows->fields,
                         .rows = rows,
                         .masked_rows = mask_secrets (tr, rows) };
  lap_translator_setting (tr, _ ("Rows"), lap_printf (tr->arena, "%u", rows->n_rows), NULL);

  const LapGem *gem = lap_gem_source (tr->b, source);

  lap_each (cell, open)
    gem = fill_open_cell (tr, gem, cell);
  return lap_translator_output (tr, "Output", gem);
}
