/* What we have to tell of the selected tool, and of all the others. */
#pragma once

#include "app/lap-subject.h"

#include <adwaita.h>

#define LAP_TYPE_MESSAGES_VIEW (lap_messages_view_get_type ())
G_DECLARE_FINAL_TYPE (LapMessagesView, lap_messages_view, LAP, MESSAGES_VIEW, AdwBin)

void lap_messages_view_show (LapMessagesView *self, const LapSubject *subject);

/* The selected tool's messages, or without one, the workflow's problems. */
guint lap_messages_count (const LapSubject *subject);
