#include "sql/lap-dialect.h"
const char *
lap_script_refusal (LapArena *arena, const LapScript *script)
{
  return "JavaScript functions are not written yet";
}
void
lap_sql_script (GString *sql, const LapPlan *plan, const LapScript *script, const char *schema)
{
}
void
lap_sql_script_body (GString *js, const LapScript *script)
{
}
