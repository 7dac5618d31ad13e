/* GLib's locks and queues rest on atomics that ThreadSanitizer cannot see, unless GLib is built
 * with it. These stand in for the calls that we synchronise by, and tell it the order that each
 * promises. */
#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__ (name) *) dlsym (RTLD_NEXT, #name))

const char *__tsan_default_options (void);

const char *
__tsan_default_options (void)
{
  return "ignore_noninstrumented_modules=1:halt_on_error=1";
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

/* Our one kind of pool has a single thread at a time, and no data of its own. */
static void
run_in_pool (gpointer work, gpointer func)
{
  __tsan_acquire (work);
  ((GFunc) func) (work, NULL);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer data, int max_threads, gboolean exclusive, GError **error)
{
  if (data != NULL || max_threads != 1)
    return REAL (g_thread_pool_new) (func, data, max_threads, exclusive, error);
  return REAL (g_thread_pool_new) (run_in_pool, func, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer work, GError **error)
{
  __tsan_release (work);
  return REAL (g_thread_pool_push) (pool, work, error);
}

void
g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify destroy)
{
  __tsan_release (task);
  REAL (g_task_return_pointer) (task, result, destroy);
}

void
g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  REAL (g_task_return_error) (task, error);
}

gpointer
g_task_propagate_pointer (GTask *task, GError **error)
{
  __tsan_acquire (task);
  return REAL (g_task_propagate_pointer) (task, error);
}

/* A source's callback comes after the source was made. */
typedef struct
{
  GSourceFunc func;
  gpointer data;
} Callback;

static gboolean
dispatch (gpointer data)
{
  Callback *callback = data;

  __tsan_acquire (callback);
  return callback->func (callback->data);
}

void
g_source_set_callback (GSource *source, GSourceFunc func, gpointer data, GDestroyNotify notify)
{
  Callback *callback = notify ? NULL : g_memdup2 (&(Callback){ func, data }, sizeof *callback);

  if (callback == NULL)
    return REAL (g_source_set_callback) (source, func, data, notify);
  __tsan_release (callback);
  REAL (g_source_set_callback) (source, dispatch, callback, g_free);
}

/* Whoever drops the last reference comes after all who dropped one. */
static _Thread_local GDestroyNotify finalizer;

static void
finalize (gpointer box)
{
  __tsan_acquire (box);
  finalizer (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  finalizer = clear;
  __tsan_release (box);
  REAL (g_atomic_rc_box_release_full) (box, clear ? finalize : NULL);
}
