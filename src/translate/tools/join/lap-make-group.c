/* The connected components of pairs of keys, each named by its smallest key.
 *
 * Recursive queries meet each warehouse's limit, so a fixed number of rounds is written out. In
 * each, every group merges into the smallest one that it touches, and a guard stops the pipeline if
 * a pair still spans two groups after the last. */
#include "translate/lap-translator.h"

#define ROUNDS 8

/* Both directions of each pair, with the key at one end and the groups of both so far. */
typedef struct
{
  const LapGem *gem;
  const LapColumn *key, *groups[2];
} Links;

static Links
list_links (LapTranslator *tr, const LapGem *gem, const LapColumn *first, const LapColumn *second)
{
  LapArena *arena = tr->arena;
  LapType type = lap_type_common (first->type, second->type);
  const LapExpr *a = lap_store (&tr->scope, lap_ref (arena, first), type);
  const LapExpr *b = lap_store (&tr->scope, lap_ref (arena, second), type);

  gem = lap_gem_flatten (
      tr->b, gem, lap_expr (arena, "list({here: $1, there: $2}, {here: $2, there: $1})", a, b));

  const LapExpr *link = lap_ref (arena, lap_gem_named (tr->b, gem, "links")->element);
  LapItem here = lap_item_field (tr->b, "Key", type, lap_expr (arena, "$1.here", link));
  LapItem there =
      lap_item_field (tr->b, "Other", type, lap_expr (arena, "coalesce($1.there, $1.here)", link));

  gem = lap_gem_filter (tr->b, gem, lap_expr (arena, "not_null($1.here)", link));
  gem = lap_gem_reformat (tr->b, lap_gem_named (tr->b, gem, "present"), LAP_ITEMS (here, there));
  return (Links){ lap_gem_named (tr->b, gem, "pairs"), here.column, { here.column, there.column } };
}

static const LapExpr *
smallest_over (LapArena *arena, const LapExpr *value, const LapColumn *partition)
{
  LapWindow window = { 0 };

  lap_push (arena, &window.partition, lap_ref (arena, partition));
  return lap_expr_over (arena, &window, "min($1)", value);
}

/* As each pair is there in both directions, each end can find its own new group. */
static Links
merge (LapTranslator *tr, Links links)
{
  LapArena *arena = tr->arena;
  const LapExpr *smaller = lap_expr (arena, "least($1, $2)", lap_ref (arena, links.groups[0]),
                                     lap_ref (arena, links.groups[1]));
  LapItems items = lap_items_passing (arena, LAP_COLUMNS (links.key));

  for (guint i = 0; i < 2; i++)
    {
      lap_push (arena, &items,
                lap_item_helper (tr->b, i ? "_other_group" : "_group",
                                 smallest_over (arena, smaller, links.groups[i])));
      links.groups[i] = items.at[i + 1].column;
    }
  links.gem = lap_gem_named (tr->b, lap_gem_reformat (tr->b, links.gem, items), "round");
  return links;
}

gboolean
lap_translate_make_group (LapTranslator *tr, GError **error)
{
  LapArena *arena = tr->arena;
  const LapGem *gem = lap_translator_input (tr, NULL, error);
  const LapColumn *first =
      gem ? lap_translator_field (gem, lap_xml_get (tr->config, "Key1st"), error) : NULL;
  const LapColumn *second =
      first ? lap_translator_field (gem, lap_xml_get (tr->config, "Key2nd"), error) : NULL;

  if (second == NULL)
    return FALSE;
  lap_translator_setting_fields (tr, _ ("Keys"), LAP_COLUMNS (first, second));
  lap_translator_say (
      tr, LAP_STATUS_CONVERTED, "group-rounds",
      _ ("Groups are merged in %d rounds, which is enough for any key that is %d pairs "
         "from its group’s smallest. An unfinished group stops the pipeline. Null keys are left "
         "out."),
      ROUNDS, ROUNDS);

  Links links = list_links (tr, gem, first, second);

  for (guint round = 0; round < ROUNDS; round++)
    links = merge (tr, links);

  const LapColumn *key = links.key;
  const LapExpr *group = lap_ref (arena, links.groups[0]);

  gem = lap_gem_guard (
      tr->b, links.gem, lap_expr (arena, "$1 != $2", group, lap_ref (arena, links.groups[1])),
      lap_text (
          arena,
          lap_printf (arena,
                      "%s: a chain of pairs is too long for %d rounds. Add rounds before this gem",
                      lap_translator_who (tr), ROUNDS)));
  return lap_translator_output (
      tr, "Output",
      lap_gem_aggregate (tr->b, gem, LAP_COLUMNS (links.groups[0], key),
                         LAP_ITEMS (lap_item_field (tr->b, "Group", key->type, group), { key })));
}
