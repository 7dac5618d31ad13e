/* Functions of dates and times. */
#include "translate/functions/lap-function.h"

#define DAY_SECONDS 86400
#define YEAR_DAYS 366
#define MIN_UNIT_LETTERS 3
#define MONTHS_BETWEEN "((year($1) - year($2)) * 12 + month($1) - month($2))"

/* A step of at most this many years leaves the calendar only from its very ends, which is not worth
 * a test in every formula. */
#define SAFE_YEARS 300

/* A unit counts in months, or else in seconds or their parts. */
typedef struct
{
  const char *name;
  int months, seconds, per_second;
} Unit;

static const Unit units[] = {
  { "years", .months = 12 },
  { "months", .months = 1 },
  { "days", .seconds = DAY_SECONDS },
  { "hours", .seconds = 3600 },
  { "minutes", .seconds = 60 },
  { "seconds", .seconds = 1 },
  { "deciseconds", .per_second = 10 },
  { "dsecs", .per_second = 10 },
  { "ds", .per_second = 10 },
  { "centiseconds", .per_second = 100 },
  { "csecs", .per_second = 100 },
  { "cs", .per_second = 100 },
  { "milliseconds", .per_second = 1000 },
  { "msecs", .per_second = 1000 },
  { "ms", .per_second = 1000 },
  { "microseconds", .per_second = 1000000 },
  { "usecs", .per_second = 1000000 },
  { "us", .per_second = 1000000 },
  { "nanoseconds", .per_second = 1000000000 },
  { "nsecs", .per_second = 1000000000 },
  { "ns", .per_second = 1000000000 },
};

static const Unit *
find_unit (const LapCall *call, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strncasecmp (name, units[i].name, MAX (strlen (name), MIN_UNIT_LETTERS)) == 0)
      {
        if (units[i].per_second > 0)
          lap_doubt (call->scope, LAP_DOUBT_WHOLE_SECONDS);
        return &units[i];
      }
  return lap_fail_null (call->error, LAP_ERROR_FORMULA, _ ("“%s” is not a unit of time"), name);
}

/* @count, or null where adding it to @date would leave the calendar. The template @distance counts
 * from $2 to $1, and @per_year of its steps make a year. */
static const LapExpr *
within_calendar (LapArena *arena, const LapExpr *date, const LapExpr *count, const char *distance,
                 double per_year)
{
  const LapExpr *first = lap_date (arena, LAP_FIRST_DAY);
  const LapExpr *last =
      lap_date (arena, per_year > YEAR_DAYS ? LAP_LAST_DAY " 23:59:59" : LAP_LAST_DAY);

  if (MAX (-count->shape.min, count->shape.max) <= SAFE_YEARS * per_year)
    return count;
  return lap_expr (arena, "if(between($1, $2, $3), $1)", count,
                   lap_expr (arena, distance, first, date), lap_expr (arena, distance, last, date));
}

static const LapExpr *
build_add (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *date = call->args.at[0];
  const Unit *unit = find_unit (call, call->args.at[2]->text);
  const LapExpr *count = call->args.at[1];

  if (unit == NULL)
    return NULL;
  if (unit->seconds == DAY_SECONDS)
    return lap_expr (arena, "add_days($1, $2)", date,
                     within_calendar (arena, date, count, "days_since($1, $2)", YEAR_DAYS));

  count = lap_expr (arena, "quotient($1 * $2, $3)", count,
                    lap_int (arena, MAX (1, unit->months + unit->seconds)),
                    lap_int (arena, MAX (1, unit->per_second)));
  if (unit->months > 0)
    return lap_expr (arena, "add_months($1, $2)", date,
                     within_calendar (arena, date, count, MONTHS_BETWEEN, 12));
  return lap_expr (arena, "add_seconds(as_datetime($1), $2)", date,
                   within_calendar (arena, date, count, "seconds_since($1, $2)",
                                    (double) YEAR_DAYS * DAY_SECONDS));
}

/* Whole units that have passed, where SQL would count the boundaries that were crossed. */
static const LapExpr *
build_diff (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *a = call->args.at[0];
  const LapExpr *b = call->args.at[1];
  const Unit *unit = find_unit (call, call->args.at[2]->text);

  if (unit == NULL)
    return NULL;
  if (unit->months > 0)
    {
      /* With 32 days to every month, the days decide only whether the last month is complete. */
      lap_doubt (call->scope, LAP_DOUBT_MONTH_END);
      return lap_expr (arena, "quotient(" MONTHS_BETWEEN " * 32 + day($1) - day($2), 32 * $3)", a,
                       b, lap_int (arena, unit->months));
    }
  if (unit->seconds == DAY_SECONDS && a->shape.kind == LAP_KIND_DATE
      && b->shape.kind == LAP_KIND_DATE)
    return lap_expr (arena, "days_since($1, $2)", a, b);
  return lap_expr (arena, "quotient(seconds_since($1, $2), $3) * $4", a, b,
                   lap_int (arena, MAX (unit->seconds, 1)),
                   lap_int (arena, MAX (unit->per_second, 1)));
}

#define LAST_OF_MONTH "add_seconds(as_datetime(month_end($1)), 86399)"

static const LapExpr *
build_trim (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr *date = call->args.at[0];
  const char *what = call->args.at[1]->text;
  const Unit *unit;
  const LapExpr *day;

  if (g_ascii_strcasecmp (what, "lastofmonth") == 0)
    return lap_expr (arena, LAST_OF_MONTH, date);
  unit = find_unit (call, g_ascii_strcasecmp (what, "firstofmonth") == 0 ? "month" : what);
  if (unit == NULL)
    return NULL;

  if (unit->months == 0 && unit->seconds < DAY_SECONDS)
    return date->shape.kind == LAP_KIND_DATE || unit->seconds <= 1
               ? date
               : lap_expr (arena,
                           unit->seconds == 60 ? "add_seconds($1, -second($1))"
                                               : "add_seconds($1, -(minute($1) * 60 + second($1)))",
                           date);

  day = lap_expr (arena,
                  unit->months == 0   ? "as_date($1)"
                  : unit->months == 1 ? "month_start($1)"
                                      : "add_days(as_date($1), 1 - year_day($1))",
                  date);
  return date->shape.kind == LAP_KIND_DATE ? day : lap_expr (arena, "as_datetime($1)", day);
}

/* Zones. */

/* @name is empty for the zone of the computer that runs Alteryx. */
static const LapExpr *
zone_named (const LapScope *scope, const char *name, GError **error)
{
  g_autoptr (GTimeZone) known = NULL;

  if (*name == '\0' || g_ascii_strcasecmp (name, "local") == 0)
    {
      if (scope->options->time_zone == NULL)
        lap_doubt (scope, LAP_DOUBT_TIME_ZONE);
      return lap_text (scope->arena, scope->options->time_zone ? scope->options->time_zone : "UTC");
    }

  /* GLib would also take the path of any file. */
  if (g_ascii_isalpha (*name) && strchr (name, '.') == NULL)
    known = g_time_zone_new_identifier (name);
  if (known == NULL)
    return lap_fail_null (error, LAP_ERROR_UNSUPPORTED,
                          _ ("“%s” is not the name of a time zone, such as “Europe/Paris”"), name);
  return lap_text (scope->arena, name);
}

static const LapExpr *
shift (LapArena *arena, const LapExpr *moment, const LapExpr *from, const LapExpr *to)
{
  moment = lap_expr (arena, "as_datetime($1)", moment);
  if (lap_expr_equal (from, to))
    return moment;
  if (!lap_is_text (from, "UTC"))
    moment = lap_expr (arena, "to_utc($1, $2)", moment, from);
  return lap_is_text (to, "UTC") ? moment : lap_expr (arena, "from_utc($1, $2)", moment, to);
}

static const LapExpr *
now_in (const LapScope *scope, const char *zone_name, GError **error)
{
  const LapExpr *stopped = scope->options->as_of ? lap_date (scope->arena, scope->options->as_of)
                                                 : NULL;
  const LapExpr *zone;

  if (stopped != NULL && *zone_name == '\0')
    return lap_expr (scope->arena, "as_datetime($1)", stopped);
  zone = zone_named (scope, zone_name, error);
  if (zone == NULL)
    return NULL;
  return stopped ? shift (scope->arena, stopped, zone_named (scope, "", NULL), zone)
                 : lap_expr (scope->arena, "now($1)", zone);
}

const LapExpr *
lap_now (const LapScope *scope)
{
  return now_in (scope, "", NULL);
}

/* The template takes the current time as $1. The last argument, if any, is a zone. */
static const LapExpr *
build_from_now (LapCall *call)
{
  const LapExpr *now = now_in (
      call->scope, call->args.len ? call->args.at[call->args.len - 1]->text : "", call->error);

  return now ? lap_expr (call->arena, call->function->template, now) : NULL;
}

static const LapExpr *
build_to_utc (LapCall *call)
{
  const LapExpr *zone = zone_named (call->scope, call->args.at[1]->text, call->error);

  return zone ? shift (call->arena, call->args.at[0], zone, lap_text (call->arena, "UTC")) : NULL;
}

static const LapExpr *
build_to_local (LapCall *call)
{
  const LapExpr *zone = zone_named (call->scope, call->args.at[1]->text, call->error);

  return zone ? shift (call->arena, call->args.at[0], lap_text (call->arena, "UTC"), zone) : NULL;
}

static const LapExpr *
build_format (LapCall *call)
{
  const LapExpr **args = call->args.at;

  return lap_date_format (call->scope, args[0], args[1]->text, args[2]->text, call->error);
}

static const LapExpr *
build_parse (LapCall *call)
{
  const LapExpr **args = call->args.at;

  return lap_date_parse (call->scope, args[0], args[1]->text, args[2]->text, call->error);
}

/* Counts from a Monday long ago: five days to each week, and at most five of the last. */
static const LapExpr *
work_days_before (LapArena *arena, const LapExpr *date, int extra, const LapExpr *starts_on_monday)
{
  const LapExpr *days = lap_expr (arena, "days_since($1, $2) + $3 + if($4, 0, 1)", date,
                                  lap_date (arena, "1399-12-30"), lap_int (arena, extra),
                                  starts_on_monday);

  return lap_expr (arena, "quotient($1, 7) * 5 + least(remainder($1, 7), 5)", days);
}

static const LapExpr *
build_work_days (LapCall *call)
{
  LapArena *arena = call->arena;
  const LapExpr **args = call->args.at;

  return lap_expr (arena, "$1 - $2", work_days_before (arena, args[1], 1, args[2]),
                   work_days_before (arena, args[0], 0, args[2]));
}

#define ZONE OPTIONAL (LITERAL, "''")
#define LANGUAGE OPTIONAL (LITERAL, "''")

/* clang-format off */
const LapFunction lap_date_functions[] = {
  { "DateTimeAdd", { MOMENT, INTEGER, LITERAL }, .build = build_add },
  { "DateTimeDiff", { MOMENT, MOMENT, LITERAL }, .build = build_diff },
  { "DateTimeTrim", { MOMENT, LITERAL }, .build = build_trim },
  { "DateTimeYear", { DATE }, "year($1)" },
  { "DateTimeMonth", { DATE }, "month($1)" },
  { "DateTimeDay", { DATE }, "day($1)" },
  { "DateTimeHour", { MOMENT }, "hour(as_datetime($1))" },
  { "DateTimeMinutes", { MOMENT }, "minute(as_datetime($1))" },
  { "DateTimeSeconds", { MOMENT }, "second(as_datetime($1))" },
  { "DateTimeQuarter", { DATE }, "quotient(month($1) + 2, 3)" },
  { "DateTimeQuarter", { DATE, COUNT },
    "quotient(remainder(month($1) + 12 - if(between($2, 1, 12), $2), 12), 3) + 1" },
  { "DateTimeWeekNum", { DATE, OPTIONAL (TRUTH, "false") },
    "if($2, " LAP_WEEK_FROM_MONDAY ", " LAP_WEEK_FROM_SUNDAY ")", .doubt = LAP_DOUBT_WEEKS },
  { "DateTimeWorkDays", { DATE, DATE, OPTIONAL (TRUTH, "true") }, .build = build_work_days,
    .doubt = LAP_DOUBT_WORK_DAYS },
  { "DateTimeNow", { ZONE }, "$1", build_from_now },
  { "DateTimeNowPrecise", { OPTIONAL (COUNT, "3"), ZONE }, "$1", build_from_now,
    LAP_DOUBT_WHOLE_SECONDS },
  { "DateTimeStart", .template = "$1", .build = build_from_now },
  { "DateTimeToday", .template = "as_date($1)", .build = build_from_now },
  { "DateTimeFirstOfMonth", .template = "as_datetime(month_start($1))", .build = build_from_now },
  { "DateTimeLastOfMonth", .template = LAST_OF_MONTH, .build = build_from_now },
  { "DateTimeToUTC", { DATE, ZONE }, .build = build_to_utc },
  { "DateTimeToLocal", { DATE, ZONE }, .build = build_to_local },
  { "DateTimeFormat", { MOMENT, LITERAL, LANGUAGE }, .build = build_format },
  { "DateTimeFormat", { MOMENT, LITERAL, LITERAL, LITERAL }, .build = build_format,
    .doubt = LAP_DOUBT_FORMAT_ZONE },
  { "DateTimeParse", { TEXT, LITERAL, LANGUAGE }, .build = build_parse },
  { "DateTimeParse", { TEXT, LITERAL, LITERAL, LITERAL }, .build = build_parse,
    .doubt = LAP_DOUBT_FORMAT_ZONE },
  { NULL },
};
/* clang-format on */
