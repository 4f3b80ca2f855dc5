/* Tells ThreadSanitizer how GLib orders threads. GLib's locks and reference counts are futexes and atomics
 * in a library that is not instrumented, so each is wrapped here in a release and an acquire. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

void(g_mutex_lock)(GMutex *mutex) {
  REAL(g_mutex_lock)(mutex);
  __tsan_acquire(mutex);
}

void(g_mutex_unlock)(GMutex *mutex) {
  __tsan_release(mutex);
  REAL(g_mutex_unlock)(mutex);
}

void(g_cond_wait)(GCond *cond, GMutex *mutex) {
  __tsan_release(mutex);
  REAL(g_cond_wait)(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean(g_cond_wait_until)(GCond *cond, GMutex *mutex, gint64 end_time) {
  __tsan_release(mutex);
  gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}

gboolean(g_once_init_enter)(volatile void *location) {
  gboolean is_first = REAL(g_once_init_enter)(location);
  __tsan_acquire((void *)location);
  return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result) {
  __tsan_release((void *)location);
  REAL(g_once_init_leave)(location, result);
}

static _Thread_local GDestroyNotify pending_clear;

/* Whoever drops the last reference comes after all who dropped one before. */
static void acquire_and_clear(gpointer block) {
  __tsan_acquire(block);
  if (pending_clear)
    pending_clear(block);
}

void(g_atomic_rc_box_release_full)(gpointer mem_block, GDestroyNotify clear_func) {
  __tsan_release(mem_block);
  pending_clear = clear_func;
  REAL(g_atomic_rc_box_release_full)(mem_block, acquire_and_clear);
}

void(g_atomic_rc_box_release)(gpointer mem_block) {
  g_atomic_rc_box_release_full(mem_block, NULL);
}

/* What GLib does within its own objects is guarded by locks that no wrapper sees. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
  return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\ncalled_from_lib:libgio-2.0.so\n";
}
