/* A job's state belongs to the main thread. The other thread sees only a request, which can outlive its
 * job. A request ends when its GTask calls back, or earlier in hy_job_wait(). */
#include "app/document/hy-job.h"

/* With no pause between batches, a fast reporter would keep the window from drawing. */
#define REPORT_MILLISECONDS 30

typedef struct {
  HyJobCall call;
  const HyJobKind *kind;
  gpointer input;
  HyJob *job; /* NULL once the request has ended, or the job is freed */
  gint64 start_time;

  /* Under the lock. Only the main thread sets `is_dropped`, so it may read that freely. */
  gboolean is_dropped, has_returned;
  gpointer result;
  GError *error;
  GPtrArray *reports; /* or NULL */
  guint report_timer;
} Request;

struct HyJob {
  const HyJobKind *kind;
  HyJobListener listener;
  Request *running; /* its task's */
  Request *waiting;
  gpointer scratch; /* while nothing runs */
  guint grace_timer;
  gboolean runs_once;
};

/* One for all jobs, since it is held only to hand over pointers. */
static GMutex lock;
static GCond returned;

static void discard(gpointer data, GDestroyNotify free_data) {
  if (data && free_data)
    free_data(data);
}

static void request_clear(gpointer data) {
  Request *request = data;
  discard(request->result, request->kind->free_result);
  discard(request->call.scratch, request->kind->free_scratch);
  discard(request->input, request->kind->free_input);
  g_clear_error(&request->error);
  g_object_unref(request->call.cancellable);
}

static void request_unref(Request *request) {
  g_rc_box_release_full(request, request_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_unref)

static gboolean is_wanted(const Request *request) {
  return request && request->job && !request->is_dropped;
}

static void run_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Request *request = data;
  g_mutex_lock(&lock);
  const HyJobKind *kind = request->kind;
  g_mutex_unlock(&lock);

  GError *error = NULL;
  gpointer result = kind->run(request->input, &request->call, &error);

  g_mutex_lock(&lock);
  if (!request->is_dropped)
    request->result = g_steal_pointer(&result);
  request->error = error;
  request->has_returned = TRUE;
  g_cond_broadcast(&returned);
  g_mutex_unlock(&lock);
  /* Here, since giving back a long arc takes a while. */
  discard(result, kind->free_result);
  g_task_return_boolean(task, TRUE);
}

static void deliver_reports(Request *request) {
  g_mutex_lock(&lock);
  g_autoptr(GPtrArray) reports = g_steal_pointer(&request->reports);
  g_clear_handle_id(&request->report_timer, g_source_remove);
  g_mutex_unlock(&lock);
  if (reports && is_wanted(request) && request->job->listener.reported)
    request->job->listener.reported(request->job->listener.owner, reports);
}

static gboolean on_reports_due(gpointer request) {
  deliver_reports(request);
  return G_SOURCE_REMOVE;
}

void hy_job_report(HyJobCall *call, gpointer report) {
  g_return_if_fail(call != NULL);
  Request *request = (Request *)call;
  g_mutex_lock(&lock);
  if (!request->reports) {
    request->reports = g_ptr_array_new_with_free_func(request->kind->free_report);
    request->report_timer = g_timeout_add(REPORT_MILLISECONDS, on_reports_due, request);
  }
  g_ptr_array_add(request->reports, report);
  g_mutex_unlock(&lock);
}

static void on_task_done(GObject *source, GAsyncResult *result, gpointer data);

static void start_waiting(HyJob *job) {
  if (job->running || !job->waiting)
    return;
  Request *request = job->running = g_steal_pointer(&job->waiting);
  g_autoptr(GTask) task = g_task_new(NULL, request->call.cancellable, on_task_done, request);
  g_task_set_name(task, job->kind->name);
  g_task_set_task_data(task, request, NULL);
  /* The lock shows a race detector the hand-over, which it cannot see inside GLib. */
  g_mutex_lock(&lock);
  request->call.scratch = g_steal_pointer(&job->scratch);
  request->start_time = g_get_monotonic_time();
  g_mutex_unlock(&lock);
  g_task_run_in_thread(task, run_in_thread);
}

/* For a request whose function has returned. Returns whether its job is still there and has started another.
 */
static gboolean end(Request *request) {
  deliver_reports(request);
  HyJob *job = request->job;
  if (!job)
    return FALSE;
  gboolean delivers = is_wanted(request);
  HyJobListener listener = job->listener;
  request->job = NULL;
  job->running = NULL;
  job->scratch = g_steal_pointer(&request->call.scratch);
  g_clear_handle_id(&job->grace_timer, g_source_remove);
  start_waiting(job);

  /* The listener may free the job, which the next request would be told. */
  g_autoptr(Request) next = job->running ? g_rc_box_acquire(job->running) : NULL;
  if (job->runs_once)
    hy_job_free(job);
  if (delivers)
    listener.finished(listener.owner, request->input, request->result, request->error);
  return next && next->job;
}

static void on_task_done(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(Request) request = data;
  end(request);
}

static void drop_running(HyJob *job) {
  g_clear_handle_id(&job->grace_timer, g_source_remove);
  if (!job->running)
    return;
  g_mutex_lock(&lock);
  job->running->is_dropped = TRUE;
  g_mutex_unlock(&lock);
  g_cancellable_cancel(job->running->call.cancellable);
}

static gboolean await_return(const Request *request, gint64 deadline) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  while (!request->has_returned && g_cond_wait_until(&returned, &lock, deadline))
    continue;
  return request->has_returned;
}

/* A result that came in time counts, however late the main loop gets to it. */
static void on_grace_over(gpointer data) {
  HyJob *job = data;
  job->grace_timer = 0;
  if (!await_return(job->running, 0))
    drop_running(job);
}

HyJob *hy_job_new(const HyJobKind *kind, HyJobListener listener) {
  g_return_val_if_fail(kind != NULL && kind->run != NULL && listener.finished != NULL, NULL);
  HyJob *job = g_new(HyJob, 1);
  *job = (HyJob){.kind = kind, .listener = listener};
  return job;
}

static void on_owner_gone(gpointer data, GObject *owner) {
  HyJob *job = data;
  job->listener.owner = NULL;
  hy_job_free(job);
}

void hy_job_free(HyJob *job) {
  g_return_if_fail(job != NULL);
  if (job->runs_once && job->listener.owner)
    g_object_weak_unref(job->listener.owner, on_owner_gone, job);
  hy_job_abandon(job);
  if (job->running)
    job->running->job = NULL;
  discard(job->scratch, job->kind->free_scratch);
  g_free(job);
}

void hy_job_submit_with_grace(HyJob *job, gpointer input, GTimeSpan grace) {
  g_return_if_fail(job != NULL);
  G_GNUC_UNUSED g_autoptr(Request) replaced = job->waiting;
  job->waiting = g_rc_box_new(Request);
  *job->waiting = (Request){.call = {g_cancellable_new()}, .kind = job->kind, .input = input, .job = job};
  if (grace <= 0) {
    drop_running(job);
  } else if (is_wanted(job->running)) {
    GTimeSpan left = job->running->start_time + grace - g_get_monotonic_time();
    g_clear_handle_id(&job->grace_timer, g_source_remove);
    job->grace_timer = g_timeout_add_once(MAX(left, 0) / G_TIME_SPAN_MILLISECOND, on_grace_over, job);
  }
  start_waiting(job);
}

void hy_job_submit(HyJob *job, gpointer input) {
  hy_job_submit_with_grace(job, input, 0);
}

void hy_job_cancel(HyJob *job) {
  g_return_if_fail(job != NULL);
  if (job->waiting)
    drop_running(job);
  const Request *newest = job->waiting ? job->waiting : job->running;
  if (newest)
    g_cancellable_cancel(newest->call.cancellable);
}

void hy_job_abandon(HyJob *job) {
  g_return_if_fail(job != NULL);
  drop_running(job);
  g_clear_pointer(&job->waiting, request_unref);
}

gboolean hy_job_is_busy(const HyJob *job) {
  g_return_val_if_fail(job != NULL, FALSE);
  return job->waiting || is_wanted(job->running);
}

void hy_job_wait(HyJob *job, gint64 deadline) {
  g_return_if_fail(job != NULL);
  for (gboolean goes_on = hy_job_is_busy(job); goes_on;) {
    g_autoptr(Request) request = g_rc_box_acquire(job->running);
    goes_on = await_return(request, deadline) && end(request) && hy_job_is_busy(job);
  }
}

void hy_job_run_once(const HyJobKind *kind, HyJobListener listener, gpointer input) {
  g_return_if_fail(G_IS_OBJECT(listener.owner));
  HyJob *job = hy_job_new(kind, listener);
  job->runs_once = TRUE;
  g_object_weak_ref(listener.owner, on_owner_gone, job);
  hy_job_submit(job, input);
}
