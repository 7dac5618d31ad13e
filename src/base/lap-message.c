#include "base/lap-message.h"

const char *
lap_status_name (LapStatus status)
{
  static const char *const names[] = {
    [LAP_STATUS_IGNORED] = "ignored",         [LAP_STATUS_CONVERTED] = "converted",
    [LAP_STATUS_REVIEW] = "review",           [LAP_STATUS_BLOCKED] = "blocked",
    [LAP_STATUS_UNSUPPORTED] = "unsupported",
  };

  return names[status];
}

void
lap_messages_add (LapArena *arena, LapMessages *messages, LapMessage message)
{
  lap_each (known, *messages)
    if (g_str_equal (known.text, message.text))
      return;
  lap_push (arena, messages, message);
}
