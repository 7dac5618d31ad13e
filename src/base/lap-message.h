/* What we tell the analyst about a tool, and the status that follows from it. */
#pragma once

#include "base/lap-arena.h"

/* From best to worst: a tool has the worst status among its messages. */
typedef enum
{
  LAP_STATUS_IGNORED,     /* has no effect on rows */
  LAP_STATUS_CONVERTED,   /* we stand behind its rows; a message with this status is a note */
  LAP_STATUS_REVIEW,      /* converted, and a message says what may differ */
  LAP_STATUS_BLOCKED,     /* its columns are unknown because of something upstream */
  LAP_STATUS_UNSUPPORTED, /* a ToDo gem */
} LapStatus;

typedef struct
{
  LapStatus status;
  const char *code; /* stable and untranslated, for scripts: "source-order" */
  const char *text; /* plain text in the user's language */
} LapMessage;

typedef LAP_VECTOR (LapMessage) LapMessages;

/* The untranslated word that reports use. */
const char *lap_status_name (LapStatus status);

/* Adds @message unless it is there already. Its strings are borrowed. */
void lap_messages_add (LapArena *arena, LapMessages *messages, LapMessage message);
