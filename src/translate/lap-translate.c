#include "translate/macros/lap-macro.h"

/* A parameter that one tool follows and another has baked in would mislead. Returns whether there
 * was one. */
static gboolean
close_parameters (LapRun *run)
{
  gboolean is_stale = FALSE;

  lap_each (binding, run->bindings)
    if (binding->open != NULL && binding->was_read_as_text)
      {
        is_stale |= binding->was_read_open;
        binding->open = NULL;
      }
  return is_stale;
}

const LapTranslation *
lap_translate (LapArena *arena, const LapWorkflow *workflow, const LapTranslateRequest *request,
               GError **error)
{
  LapTranslation *translation = lap_new (arena, LapTranslation);
  guint n_tools = 0;
  LapRun run = {
    arena, request, translation, workflow, request->path ? request->path : "", .n_tools = &n_tools
  };

  lap_questions_bind (&run, NULL);
  if (!lap_questions_offer (&run, error))
    return NULL;

  do
    {
      translation->pipeline = (LapPipeline){ request->name };
      translation->steps.len = n_tools = 0;
      lap_each (binding, run.bindings)
        binding->was_read_open = FALSE;
      if (!lap_run_translate (&run, error))
        return NULL;
    }
  while (close_parameters (&run));

  lap_each (binding, run.bindings)
    if (binding->open != NULL && binding->was_read_open)
      lap_push (arena, &translation->pipeline.parameters, binding->open);
  return translation;
}

const LapStep *
lap_translation_find (const LapTranslation *translation, const char *id)
{
  lap_each (step, translation->steps)
    if (g_str_equal (step->origin->id, id))
      return step;
  return NULL;
}

static const LapGem *
find_anchor (LapAnchors anchors, const char *name)
{
  lap_each (anchor, anchors)
    if (g_ascii_strcasecmp (anchor.name, name) == 0
        || g_ascii_strcasecmp (anchor.wire_name, name) == 0)
      return anchor.gem;
  return NULL;
}

static const LapGem *
usual_anchor (const LapStep *step)
{
  static const char *const names[] = { "Output", "True", "Join", "Unique" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (find_anchor (step->outputs, names[i]) != NULL)
      return find_anchor (step->outputs, names[i]);
  if (step->outputs.len > 0)
    return step->outputs.at[0].gem;
  return step->inputs.len > 0 ? step->inputs.at[0].gem : NULL;
}

const LapGem *
lap_step_anchor (const LapStep *step, const char *name, GError **error)
{
  const LapGem *gem = name && *name ? find_anchor (step->outputs, name) : usual_anchor (step);

  if (gem == NULL && name != NULL)
    gem = find_anchor (step->inputs, name);

  /* The anchor of a macro that ships with Designer has a name only where it is connected. */
  if (gem == NULL && step->tool->macro != NULL && step->macro == NULL && step->outputs.len == 1)
    gem = step->outputs.at[0].gem;
  if (gem != NULL)
    return gem;

  if (usual_anchor (step) != NULL)
    return lap_fail_null (error, LAP_ERROR_SETTING, _ ("The tool %s has no anchor “%s”"),
                          step->origin->id, name);
  return lap_fail_null (error, LAP_ERROR_BLOCKED, _ ("The tool %s has no rows. %s"),
                        step->origin->id, step->messages.len ? step->messages.at[0].text : "");
}
