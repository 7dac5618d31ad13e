#include "lap-trial.h"

#include "base/lap-error.h"

static const LapExpr *
literal_of (LapArena *arena, LapType type, const char *cell)
{
  LapShape shape = lap_shape_of_type (type);

  if (cell == NULL)
    return lap_null (arena, shape);
  switch (shape.kind)
    {
    case LAP_KIND_INT: return lap_int (arena, g_ascii_strtoll (cell, NULL, 10));
    case LAP_KIND_REAL: return shape.single ? NULL : lap_real (arena, g_ascii_strtod (cell, NULL));
    case LAP_KIND_DATE:
    case LAP_KIND_DATETIME: return lap_date (arena, cell);
    case LAP_KIND_TEXT: return lap_text (arena, cell);
    default: return NULL;
    }
}

static const LapExpr *
resolve (const LapScope *scope, const char *name, int row, GError **error)
{
  const LapTrial *trial = (const LapTrial *) scope;
  const LapColumns fields = trial->input->fields;

  for (guint i = 0; i < fields.len; i++)
    if (g_str_equal (trial->input->source->fields.at[i].source, name))
      {
        const LapExpr *literal = trial->folds ? literal_of (scope->arena, fields.at[i]->type,
                                                            trial->input->source->rows->cells.at[i])
                                              : NULL;

        return literal ? literal : lap_ref (scope->arena, fields.at[i]);
      }
  return lap_fail_null (error, LAP_ERROR_FIELD, "No field %s", name);
}

LapTrial *
lap_trial_new (LapArena *arena, const LapRows *rows)
{
  static const LapOrigin origin = { "1", "Trial_1", "" };
  LapTrial *trial = lap_new (arena, LapTrial);
  LapSource *source = lap_new (arena, LapSource);

  *source = (LapSource){ LAP_SOURCE_ROWS, "trial", rows->fields, rows };
  trial->options = (LapOptions){ "2024-03-15 10:30:00", "America/New_York" };
  trial->scope = (LapScope){ arena, &trial->options, &trial->messages, .resolve = resolve };
  trial->builder = (LapBuilder){ arena, &origin };
  trial->input = lap_gem_source (&trial->builder, source);
  return trial;
}

const LapGem *
lap_trial_gem (LapTrial *trial, LapExprs values)
{
  LapArena *arena = trial->scope.arena;
  LapItems items = { 0 };

  lap_each (value, values)
    {
      LapType type = lap_shape_type (value->shape);

      lap_push (
          arena, &items,
          lap_item_field (
              &trial->builder, items.len ? lap_printf (arena, "result%u", items.len) : "result",
              type,
              value->shape.kind == LAP_KIND_NULL ? lap_store (&trial->scope, value, type) : value));
    }
  return lap_gem_reformat (&trial->builder, trial->input, items);
}

const LapRows *
lap_trial_run (LapTrial *trial, LapEngine *engine, LapExprs values, GError **error)
{
  g_autoptr (LapJob) job = lap_job_new (engine, NULL);

  return lap_job_rows (job, lap_trial_gem (trial, values), LAP_NO_LIMIT, trial->scope.arena, error);
}

gboolean
lap_shape_admits (LapShape shape, const char *cell)
{
  double number;

  if (cell == NULL)
    return shape.nullable;
  if (shape.kind == LAP_KIND_TEXT)
    {
      LapShape seen;
      g_autoptr (LapArena) arena = lap_arena_new ();

      seen = lap_text (arena, cell)->shape;
      return seen.max_length <= shape.max_length && (shape.wide || !seen.wide);
    }
  if (shape.kind < LAP_KIND_INT || shape.kind > LAP_KIND_REAL)
    return TRUE;

  /* A real is printed with 15 digits. */
  number = g_ascii_strtod (cell, NULL);
  return number >= shape.min - ABS (shape.min) * 1e-14
         && number <= shape.max + ABS (shape.max) * 1e-14
         && (!shape.whole || ABS (number) > 1e15 || number == (double) (gint64) number);
}
