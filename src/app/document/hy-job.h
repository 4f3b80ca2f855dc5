/* The window's one way to work off the main thread.
 *
 * A job calls one function on a thread of GTask's pool, for one input at a time, and the newest input wins.
 * What comes of it reaches the owner in the main loop, at G_PRIORITY_DEFAULT and in the order of the inputs.
 * Only the main thread may call these functions, but for hy_job_report(). */
#pragma once

#include <gio/gio.h>

typedef struct HyJob HyJob;

/* One call of the function. */
typedef struct {
  GCancellable *cancellable;
  /* What the calls of a job keep from one to the next. It starts as NULL. */
  gpointer scratch;
} HyJobCall;

typedef struct {
  const char *name;
  /* On the thread. Nobody changes `input` meanwhile. It may return NULL, with or without an error. */
  gpointer (*run)(gconstpointer input, HyJobCall *call, GError **error);
  /* Any may be NULL. An input is freed on the main thread, so it may hold objects of GTK's. */
  GDestroyNotify free_input, free_result, free_report, free_scratch;
} HyJobKind;

/* All that the callbacks get is borrowed. They may submit again, or free the job. */
typedef struct {
  gpointer owner;
  void (*finished)(gpointer owner, gconstpointer input, gpointer result, const GError *error);
  /* Or NULL. The reports since last time, oldest first and at least one: progress needs only the last, and
   * partial results may be stolen. All come before `finished`. */
  void (*reported)(gpointer owner, GPtrArray *reports);
} HyJobListener;

/* `kind` is static. The owner frees the job before it goes itself. */
HyJob *hy_job_new(const HyJobKind *kind, HyJobListener listener);
/* Cancels what is running, without waiting for it. Nothing more is delivered. */
void hy_job_free(HyJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyJob, hy_job_free)

/* Takes `input`. All that is older is cancelled, and never delivered. */
void hy_job_submit(HyJob *job, gpointer input);
/* The same, but a call under way may still be delivered until it is `grace` microseconds old, so that a
 * stream of inputs gives a stream of results. */
void hy_job_submit_with_grace(HyJob *job, gpointer input, GTimeSpan grace);
/* Cancels the call for the newest input, and still delivers what it returns. */
void hy_job_cancel(HyJob *job);
/* Cancels everything, and delivers nothing of it. */
void hy_job_abandon(HyJob *job);

/* Whether a result is still to be delivered. */
gboolean hy_job_is_busy(const HyJob *job);
/* Blocks until the next result or until the monotonic clock reaches `deadline`, and delivers it; and so on
 * up to the newest input. */
void hy_job_wait(HyJob *job, gint64 deadline);

/* A job for one input, which it takes, that frees itself. The owner is a GObject, which is not kept alive:
 * disposing of it abandons the job. */
void hy_job_run_once(const HyJobKind *kind, HyJobListener listener, gpointer input);

/* For the function, on any thread, until it returns. Takes `report`. Reports are delivered in batches, some
 * thirty times a second. */
void hy_job_report(HyJobCall *call, gpointer report);
