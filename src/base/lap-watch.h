/* A bound on the processor time of the calling thread. Unlike the clock's time, that hardly depends
 * on what else the computer is doing. */
#pragma once

#include <gio/gio.h>

typedef struct LapWatch LapWatch;

/* Cancels @work after @seconds, or once @outer, which may be NULL, is cancelled. */
LapWatch *lap_watch_start (double seconds, GCancellable *outer, GCancellable *work);

/* Frees @watch, and returns the seconds that were spent. */
double lap_watch_stop (LapWatch *watch);
