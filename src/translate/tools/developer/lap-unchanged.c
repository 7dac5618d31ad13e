#include "translate/tools/developer/lap-unchanged.h"

#define BETWEEN_CELLS " <- "
#define BETWEEN_ROWS "; "

const LapGem *
lap_guard_unchanged (LapTranslator *tr, const LapGem *gem, const LapGem *list, const LapRows *rows,
                     const LapExpr *message)
{
  LapArena *arena = tr->arena;
  g_autoptr (GString) then = g_string_new (NULL);
  const LapExpr *line = NULL, *number = NULL;

  for (guint i = 0; i < rows->cells.len; i++)
    g_string_append_printf (then, "%s%s",
                            i == 0                 ? ""
                            : i % rows->fields.len ? BETWEEN_CELLS
                                                   : BETWEEN_ROWS,
                            rows->cells.at[i]);
  lap_each (field, list->fields)
    line = lap_expr (arena, line ? "$2 || '" BETWEEN_CELLS "' || $1" : "$1", lap_ref (arena, field),
                     line);

  list = lap_gem_numbered (tr->b, list, LAP_NO_COLUMNS, &number);

  LapItem now = lap_item_helper (
      tr->b, "_now",
      lap_expr (arena, "coalesce(concat_by($1, $2, '" BETWEEN_ROWS "'), '')", line, number));
  LapItem added = lap_item_helper (tr->b, "_now", lap_ref_input (arena, 1, now.column));

  list = lap_gem_named (tr->b, lap_gem_aggregate (tr->b, list, LAP_NO_COLUMNS, LAP_ITEMS (now)),
                        "now");
  gem = lap_gem_named (tr->b,
                       lap_gem_lookup (tr->b, gem, list, lap_bool (arena, TRUE), LAP_ITEMS (added)),
                       "joined");
  return lap_gem_guard (tr->b, gem,
                        lap_expr (arena, "$1 != $2", lap_ref (arena, added.column),
                                  lap_text (arena, lap_strdup (arena, then->str))),
                        message);
}
