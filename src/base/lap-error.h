/* Errors caused by what the user gave us. Our own bugs assert instead. */
#pragma once

#include <glib.h>
#include <glib/gi18n.h>

#define LAP_ERROR (lap_error_quark ())

typedef enum
{
  LAP_ERROR_WORKFLOW,     /* the file is not a sound workflow */
  LAP_ERROR_SETTING,      /* a tool's or the user's setting makes no sense */
  LAP_ERROR_FORMULA,      /* a formula would not run in Alteryx either */
  LAP_ERROR_FIELD,        /* a tool names a field that does not reach it */
  LAP_ERROR_UNCONNECTED,  /* no rows reach an anchor that needs them */
  LAP_ERROR_UNSUPPORTED,  /* sound, but we have no conversion for it */
  LAP_ERROR_BLOCKED,      /* something upstream stands in the way */
  LAP_ERROR_MISSING_FILE, /* a data file or a macro cannot be found */
  LAP_ERROR_DATA,         /* a data file cannot be read */
  LAP_ERROR_QUERY,        /* the engine stopped, as when a guard fires */
  LAP_ERROR_LIMIT,        /* past a bound in lap-limits.h */
  LAP_ERROR_CONFLICT,     /* writing would destroy something of the user's */
} LapError;

GQuark lap_error_quark (void);

/* Sets a LAP_ERROR and returns FALSE. */
gboolean lap_fail (GError **error, LapError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same for a function that returns a pointer. */
#define lap_fail_null(...) (lap_fail (__VA_ARGS__), NULL)
