/* A thread that runs one request at a time, of which the newest wins. Results arrive in the order of their
 * requests, in the main context of the thread that made the worker; only that thread may call it. */
#pragma once

#include <gio/gio.h>

typedef struct HyWorker HyWorker;

/* One request as it runs. */
typedef struct {
  HyWorker *worker;
  GCancellable *cancellable;
  /* What the runs keep from one to the next. It starts as NULL. */
  gpointer *scratch;
} HyRun;

typedef struct {
  const char *name;
  /* Called on the worker's thread. Returns a result, even when it is cancelled. */
  gpointer (*run)(gconstpointer request, HyRun *run);
  GDestroyNotify free_request, free_result;
  GDestroyNotify free_scratch; /* or NULL */
} HyWork;

typedef struct {
  /* `result` is borrowed. */
  void (*finished)(gpointer result, gpointer data);
  void (*progressed)(double t, double j, gpointer data); /* or NULL */
  gpointer data;
} HyWorkerListener;

/* `work` is static. */
HyWorker *hy_worker_new(const HyWork *work, HyWorkerListener listener);
/* Cancels what is running, and waits for the thread. Nothing more is delivered. */
void hy_worker_free(HyWorker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyWorker, hy_worker_free)

/* Takes the request, in the place of any that is waiting. A run that is under way may still finish and be
 * delivered until it is `grace` microseconds old, so that a stream of requests gives a stream of results;
 * after that it is cancelled and dropped. With no grace, nothing older is delivered. */
void hy_worker_submit(HyWorker *worker, gpointer request, GTimeSpan grace);
/* Cancels the newest request, and delivers what it returns. */
void hy_worker_cancel(HyWorker *worker);
/* Drops every request and result. */
void hy_worker_abandon(HyWorker *worker);

/* Whether a result is still to be delivered. */
gboolean hy_worker_is_busy(HyWorker *worker);
/* Blocks until the newest request is done or the monotonic clock reaches `deadline`, and delivers what
 * there is. */
void hy_worker_wait(HyWorker *worker, gint64 deadline);

/* For the worker's thread. Of several reports, only the latest may be delivered. */
void hy_run_report_progress(HyRun *run, double t, double j);
