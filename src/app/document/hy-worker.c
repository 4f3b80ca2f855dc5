#include "app/document/hy-worker.h"

#define NEVER (-1)

typedef struct {
  gpointer request;
  GCancellable *cancellable;
} Job;

struct HyWorker {
  const HyWork *work;
  HyWorkerListener listener;
  GThread *thread;
  GSource *source;

  GMutex lock; /* guards all below */
  GCond changed;
  Job waiting;
  Job running;
  gboolean running_is_wanted;
  gint64 running_since, running_until;
  gpointer result;
  gboolean has_progress;
  double t, j;
  gboolean quitting;
};

typedef struct {
  GSource source;
  HyWorker *worker;
} WorkerSource;

static void job_clear(Job *job, const HyWork *work) {
  g_clear_pointer(&job->request, work->free_request);
  g_clear_object(&job->cancellable);
}

/* These four need the lock. */

static void schedule(HyWorker *worker) {
  g_source_set_ready_time(worker->source, worker->result || worker->has_progress ? 0 : worker->running_until);
}

static void drop_running(HyWorker *worker) {
  g_cancellable_cancel(worker->running.cancellable);
  worker->running_is_wanted = FALSE;
  worker->running_until = NEVER;
  worker->has_progress = FALSE;
}

static gboolean is_working(const HyWorker *worker) {
  return worker->waiting.request || worker->running_is_wanted;
}

static void run_waiting(HyWorker *worker, gpointer *scratch) {
  Job job = worker->running = worker->waiting;
  worker->waiting = (Job){0};
  worker->running_is_wanted = TRUE;
  worker->running_since = g_get_monotonic_time();

  g_mutex_unlock(&worker->lock);
  gpointer result = worker->work->run(job.request, &(HyRun){worker, job.cancellable, scratch});
  g_mutex_lock(&worker->lock);

  gpointer unwanted = result;
  if (worker->running_is_wanted) {
    unwanted = worker->result;
    worker->result = result;
  }
  worker->running = (Job){0};
  drop_running(worker);
  schedule(worker);
  g_cond_broadcast(&worker->changed);

  /* Giving back a long arc takes a while. */
  g_mutex_unlock(&worker->lock);
  g_clear_pointer(&unwanted, worker->work->free_result);
  job_clear(&job, worker->work);
  g_mutex_lock(&worker->lock);
}

static gpointer work_until_freed(gpointer data) {
  HyWorker *worker = data;
  gpointer scratch = NULL;
  g_mutex_lock(&worker->lock);
  while (!worker->quitting) {
    if (worker->waiting.request)
      run_waiting(worker, &scratch);
    else
      g_cond_wait(&worker->changed, &worker->lock);
  }
  g_mutex_unlock(&worker->lock);
  if (scratch)
    worker->work->free_scratch(scratch);
  return NULL;
}

void hy_run_report_progress(HyRun *run, double t, double j) {
  HyWorker *worker = run->worker;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  worker->has_progress = worker->running_is_wanted;
  worker->t = t;
  worker->j = j;
  schedule(worker);
}

static void deliver(HyWorker *worker) {
  g_mutex_lock(&worker->lock);
  if (worker->running_until != NEVER && g_get_monotonic_time() >= worker->running_until)
    drop_running(worker);
  gpointer result = g_steal_pointer(&worker->result);
  gboolean has_progress = worker->has_progress;
  double t = worker->t, j = worker->j;
  worker->has_progress = FALSE;
  schedule(worker);
  g_mutex_unlock(&worker->lock);

  /* The listener may free the worker. */
  const HyWork *work = worker->work;
  HyWorkerListener listener = worker->listener;
  if (result) {
    listener.finished(result, listener.data);
    work->free_result(result);
  } else if (has_progress && listener.progressed) {
    listener.progressed(t, j, listener.data);
  }
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data) {
  deliver(((WorkerSource *)source)->worker);
  return G_SOURCE_CONTINUE;
}

static GSourceFuncs source_funcs = {.dispatch = dispatch};

HyWorker *hy_worker_new(const HyWork *work, HyWorkerListener listener) {
  HyWorker *worker = g_new(HyWorker, 1);
  *worker = (HyWorker){.work = work, .listener = listener, .running_until = NEVER};
  g_mutex_init(&worker->lock);
  g_cond_init(&worker->changed);
  /* At the default priority: an idle one would never run while a plot is being redrawn. */
  worker->source = g_source_new(&source_funcs, sizeof(WorkerSource));
  ((WorkerSource *)worker->source)->worker = worker;
  g_source_set_static_name(worker->source, work->name);
  g_source_attach(worker->source, g_main_context_get_thread_default());
  worker->thread = g_thread_new(work->name, work_until_freed, worker);
  return worker;
}

void hy_worker_free(HyWorker *worker) {
  hy_worker_abandon(worker);
  g_mutex_lock(&worker->lock);
  worker->quitting = TRUE;
  g_cond_broadcast(&worker->changed);
  g_mutex_unlock(&worker->lock);
  g_thread_join(worker->thread);

  g_source_destroy(worker->source);
  g_source_unref(worker->source);
  g_cond_clear(&worker->changed);
  g_mutex_clear(&worker->lock);
  g_free(worker);
}

void hy_worker_submit(HyWorker *worker, gpointer request, GTimeSpan grace) {
  if (grace <= 0)
    hy_worker_abandon(worker);
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  job_clear(&worker->waiting, worker->work);
  worker->waiting = (Job){request, g_cancellable_new()};
  if (worker->running_is_wanted)
    worker->running_until = worker->running_since + grace;
  schedule(worker);
  g_cond_broadcast(&worker->changed);
}

void hy_worker_cancel(HyWorker *worker) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  if (worker->waiting.request) {
    drop_running(worker);
    g_cancellable_cancel(worker->waiting.cancellable);
  } else {
    g_cancellable_cancel(worker->running.cancellable);
  }
}

void hy_worker_abandon(HyWorker *worker) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  job_clear(&worker->waiting, worker->work);
  drop_running(worker);
  g_clear_pointer(&worker->result, worker->work->free_result);
  schedule(worker);
}

gboolean hy_worker_is_busy(HyWorker *worker) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&worker->lock);
  return is_working(worker) || worker->result;
}

void hy_worker_wait(HyWorker *worker, gint64 deadline) {
  g_mutex_lock(&worker->lock);
  while (is_working(worker) && g_cond_wait_until(&worker->changed, &worker->lock, deadline))
    continue;
  g_mutex_unlock(&worker->lock);
  deliver(worker);
}
