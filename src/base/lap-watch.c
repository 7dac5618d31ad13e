#include "base/lap-watch.h"

#include <pthread.h>
#include <time.h>

#define LOOK_EVERY (20 * G_TIME_SPAN_MILLISECOND)

struct LapWatch
{
  clockid_t clock;
  double start, seconds;
  GCancellable *outer, *work;
  GAsyncQueue *stop;
  GThread *thread;
};

static double
spent (const LapWatch *watch)
{
  struct timespec now = { 0 };

  clock_gettime (watch->clock, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9 - watch->start;
}

static gpointer
keep_watch (gpointer data)
{
  const LapWatch *watch = data;

  while (g_async_queue_timeout_pop (watch->stop, LOOK_EVERY) == NULL)
    if (spent (watch) >= watch->seconds || g_cancellable_is_cancelled (watch->outer))
      g_cancellable_cancel (watch->work);
  return NULL;
}

LapWatch *
lap_watch_start (double seconds, GCancellable *outer, GCancellable *work)
{
  LapWatch *watch = g_new (LapWatch, 1);

  *watch =
      (LapWatch){ .seconds = seconds, .outer = outer, .work = work, .stop = g_async_queue_new () };
  pthread_getcpuclockid (pthread_self (), &watch->clock);
  watch->start = spent (watch);
  watch->thread = g_thread_new ("watch", keep_watch, watch);
  return watch;
}

double
lap_watch_stop (LapWatch *watch)
{
  g_async_queue_push (watch->stop, watch);
  g_thread_join (watch->thread);
  g_async_queue_unref (watch->stop);

  double seconds = spent (watch);

  g_free (watch);
  return seconds;
}
