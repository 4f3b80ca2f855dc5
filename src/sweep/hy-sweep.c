/* Workers claim consecutive runs and leave the results in a ring, from which the calling thread hands them
 * over in order. A worker that gets a whole ring ahead waits. */
#include <math.h>
#include <string.h>

#include "orbit/hy-lyapunov.h"
#include "orbit/hy-orbit.h"
#include "sweep/hy-sweep-plan.h"

/* Quick runs are claimed several at a time, so that waking the other threads costs little. */
#define BATCH_MICROSECONDS 2000
#define MAX_BATCH 128
/* Arcs may be large, so few of them wait. */
#define MAX_BATCH_OF_ARCS 4
#define BATCHES_PER_THREAD 4
#define MAX_RING_BYTES ((gsize)64 * 1000 * 1000)

typedef struct {
  HySweepRun run;
  char *message;
  gboolean is_ready;
} Slot;

typedef struct {
  const HySweepPlan *plan;
  guint64 first, count, first_seed;
  guint n_threads, max_batch;
  gsize n_slots, n_numbers; /* a slot has the varied values, the final columns, the measures and the draws */
  GArray *drawn;            /* as hy_sweep_list_drawn() gives them */
  Slot *slots;
  double *numbers;
  GCancellable *stop;
  GArray *carried; /* double: for each seed so far, the last state of its latest run */

  GMutex lock; /* for what follows, and each is_ready */
  GCond has_results, has_room;
  guint64 n_claimed, n_handed_over;
  guint n_working;
} Sweep;

static Slot *slot_for(const Sweep *sweep, guint64 index) {
  return &sweep->slots[index % sweep->n_slots];
}

static void slot_clear(Slot *slot) {
  g_clear_pointer(&slot->run.arc, hy_arc_unref);
  g_clear_pointer(&slot->message, g_free);
}

static void record_arc(Slot *slot, const HyArc *arc, double *final) {
  slot->run.cause = arc->cause;
  slot->run.is_stuck = arc->zeno.kind == HY_ZENO_INSTANT && !arc->zeno.passed;
  slot->run.jump_count = arc->n_jumps;
  slot->message = g_strdup(arc->message);
  if (arc->zeno.kind != HY_ZENO_NONE)
    slot->run.zeno_time = arc->zeno.time;
  if (arc->n_rows > 0) {
    slot->run.tf = hy_arc_t(arc, arc->n_rows - 1);
    memcpy(final, hy_arc_columns(arc, arc->n_rows - 1), arc->n_columns * sizeof(double));
  }
}

static double *carried_by(const Sweep *sweep, guint64 number, guint n_states) {
  const gsize start = number % MAX(sweep->plan->n_seeds, 1) * n_states;
  g_array_set_size(sweep->carried, MAX(sweep->carried->len, start + n_states + 1));
  return &g_array_index(sweep->carried, double, start);
}

/* Puts the last state of the run before into `x0`, which holds the initial one. */
static void carry(const Sweep *sweep, guint64 number, double *x0, guint n_states) {
  const HySweepPlan *plan = sweep->plan;
  double *last = carried_by(sweep, number, n_states);
  if (number / MAX(plan->n_seeds, 1) % plan->axes[plan->n_axes - 1].count == 0)
    return;
  for (guint i = 0; i < n_states; i++)
    if (!isfinite(last[i]))
      return;
  for (guint i = 0; i < plan->n_axes; i++)
    if (plan->axes[i].kind == HY_SLOT_INITIAL_STATE)
      last[plan->axes[i].slot] = x0[plan->axes[i].slot];
  memcpy(x0, last, n_states * sizeof(double));
}

static void keep_for_next(const Sweep *sweep, const HySweepRun *run) {
  const guint n_states = hy_variables_slot_count(&hy_settings_system(sweep->plan->settings)->states);
  double *last = carried_by(sweep, run->number, n_states);
  for (guint i = 0; i < n_states; i++)
    last[i] = run->cause != HY_CAUSE_SOLVER_FAILED ? run->final[i] : NAN;
}

static const char *find_stop_label(const HySystem *system, const HyArc *arc) {
  for (guint i = 0; arc->stop_label && i < system->stops->len; i++)
    if (g_str_equal(g_array_index(system->stops, HyStop, i).label, arc->stop_label))
      return g_array_index(system->stops, HyStop, i).label;
  return NULL;
}

static HyInputs *resolve_anew(const Sweep *sweep, guint64 number, double *values, GError **error) {
  const HySweepPlan *plan = sweep->plan;
  g_autoptr(HySettings) settings = hy_settings_new(hy_settings_system(plan->settings));
  hy_sweep_apply(plan, number, sweep->first_seed, settings, values);
  for (guint i = 0; i < plan->changes->len; i++) {
    if (!plan->apply_change(plan->changes->pdata[i], settings, error))
      return NULL;
    /* What is varied overrules a change, for the later changes too. */
    hy_sweep_apply(plan, number, sweep->first_seed, settings, values);
  }
  return hy_settings_resolve(settings, error);
}

static double find_period(const Sweep *sweep, HySolver *solver, const HySettings *settings,
                          const HyInputs *inputs, const HyArc *arc) {
  const HySweepPlan *plan = sweep->plan;
  HyOrbitRequest request = {
      {sweep->stop}, plan->forcing ? plan->forcing(settings, plan->forcing_data) : 0, .solution = arc};
  g_autoptr(HyOrbit) orbit = isnan(request.forcing) ? NULL : hy_orbit_find(solver, inputs, &request, NULL);
  return orbit ? orbit->period : NAN;
}

/* FALSE if the sweep stopped before the run was complete. */
static gboolean solve_one(const Sweep *sweep, HySolver *solver, HySettings *settings, guint64 index) {
  const HySweepPlan *plan = sweep->plan;
  Slot *slot = slot_for(sweep, index);
  double *values = sweep->numbers + (slot - sweep->slots) * sweep->n_numbers, *final = values + plan->n_axes;
  const HySystem *system = hy_settings_system(settings);
  double *measures = final + hy_sweep_column_count(plan), *drawn = measures + system->measures->len;
  for (gsize i = plan->n_axes; i < sweep->n_numbers; i++)
    values[i] = NAN;
  slot->run = (HySweepRun){
      .number = sweep->first + index,
      .values = values,
      .seed = hy_sweep_apply(plan, sweep->first + index, sweep->first_seed, settings, values),
      .cause = HY_CAUSE_SOLVER_FAILED,
      .tf = NAN,
      .zeno_time = NAN,
      .exponent = NAN,
      .period = NAN,
      .final = final,
      .measures = measures,
      .drawn = drawn,
      .n_drawn = sweep->drawn->len,
  };

  g_autoptr(GError) error = NULL;
  g_autoptr(HyInputs) inputs = plan->changes ? resolve_anew(sweep, slot->run.number, values, &error)
                                             : hy_settings_resolve(settings, &error);
  if (inputs) {
    HySolveRequest request = {.cancellable = sweep->stop,
                              .jumps_only = plan->keep <= HY_SWEEP_KEEP_JUMPS && !plan->finds_period,
                              .is_sketch = plan->keep == HY_SWEEP_KEEP_SKETCH};
    if (plan->carries)
      carry(sweep, slot->run.number, inputs->x0, inputs->n_states);
    g_autoptr(HyArc) arc = plan->finds_exponent
                               ? hy_solve_with_exponent(solver, inputs, &request, &slot->run.exponent, &error)
                               : hy_solver_run(solver, inputs, &request, &error);
    record_arc(slot, arc, final);
    if (plan->finds_period) {
      slot->run.period = find_period(sweep, solver, settings, inputs, arc);
      slot->run.cause = g_cancellable_is_cancelled(sweep->stop) ? HY_CAUSE_CANCELED : slot->run.cause;
    }
    slot->run.stop_label = find_stop_label(system, arc);
    for (guint i = 0; i < system->measures->len; i++)
      measures[i] = g_array_index(arc->measures, HyMeasured, i).value;
    for (guint i = 0; i < sweep->drawn->len; i++)
      drawn[i] = inputs->parameters[g_array_index(sweep->drawn, guint, i)];
    if (plan->keep != HY_SWEEP_KEEP_FIGURES)
      slot->run.arc = g_steal_pointer(&arc);
  }
  if (error && !slot->message)
    slot->message = g_strdup(error->message);
  slot->run.message = slot->message;
  if (plan->carries)
    keep_for_next(sweep, &slot->run);
  slot->run.is_fault = g_error_matches(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_FAULT) ||
                       g_error_matches(error, HY_SOLVE_ERROR, HY_SOLVE_ERROR_FAULT);
  return slot->run.cause != HY_CAUSE_CANCELED;
}

/* With the lock held. Returns how many runs it got from `start` on; 0 at the end. */
static guint claim(Sweep *sweep, guint wanted, guint64 *start) {
  while (!g_cancellable_is_cancelled(sweep->stop) && sweep->n_claimed < sweep->count) {
    guint64 room = sweep->n_handed_over + sweep->n_slots - sweep->n_claimed;
    /* Toward the end the batches shrink, so that the threads finish together. */
    guint64 fair_share = (sweep->count - sweep->n_claimed - 1) / sweep->n_threads + 1;
    guint count = MIN(wanted, MIN(room, fair_share));
    if (count > 0) {
      *start = sweep->n_claimed;
      sweep->n_claimed += count;
      return count;
    }
    g_cond_wait(&sweep->has_room, &sweep->lock);
  }
  return 0;
}

static gpointer work(gpointer data) {
  Sweep *sweep = data;
  g_autoptr(HySettings) settings = hy_settings_copy(sweep->plan->settings);
  g_autoptr(HySolver) solver = hy_solver_new(hy_settings_system(settings));
  guint batch = 1;
  guint64 start;
  g_mutex_lock(&sweep->lock);
  for (guint count; (count = claim(sweep, batch, &start));) {
    g_mutex_unlock(&sweep->lock);
    gint64 began = g_get_monotonic_time();
    guint done = 0;
    while (done < count && solve_one(sweep, solver, settings, start + done))
      done++;
    gboolean is_quick = g_get_monotonic_time() - began < BATCH_MICROSECONDS;
    batch = is_quick ? MIN(2 * batch, sweep->max_batch) : MAX(batch / 2, 1);

    g_mutex_lock(&sweep->lock);
    for (guint i = 0; i < done; i++)
      slot_for(sweep, start + i)->is_ready = TRUE;
    if (start == sweep->n_handed_over)
      g_cond_signal(&sweep->has_results);
  }
  sweep->n_working--;
  g_cond_signal(&sweep->has_results);
  g_cond_broadcast(&sweep->has_room);
  g_mutex_unlock(&sweep->lock);
  return NULL;
}

/* Takes the runs that are next in order. Returns how many; 0 if no more will come. */
static gsize await_results(Sweep *sweep) {
  g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&sweep->lock);
  while (!slot_for(sweep, sweep->n_handed_over)->is_ready && sweep->n_working > 0)
    g_cond_wait(&sweep->has_results, &sweep->lock);
  gsize count = 0;
  for (Slot *slot; (slot = slot_for(sweep, sweep->n_handed_over + count))->is_ready; count++)
    slot->is_ready = FALSE;
  return count;
}

static void hand_over(Sweep *sweep, HySweepReceiver receive, gpointer data) {
  gboolean wants_more = TRUE;
  for (gsize count; wants_more && (count = await_results(sweep));) {
    gsize done = 0;
    for (; done < count && wants_more; done++) {
      Slot *slot = slot_for(sweep, sweep->n_handed_over + done);
      slot->run.has_next = done + 1 < count;
      wants_more = receive(&slot->run, data);
      slot_clear(slot);
    }
    if (!wants_more)
      g_cancellable_cancel(sweep->stop);
    g_mutex_lock(&sweep->lock);
    sweep->n_handed_over += done;
    g_cond_broadcast(&sweep->has_room);
    g_mutex_unlock(&sweep->lock);
  }
}

static void sweep_init(Sweep *sweep, const HySweepPlan *plan) {
  *sweep = (Sweep){
      .plan = plan,
      .first = hy_sweep_first(plan),
      .count = hy_sweep_count(plan),
      .first_seed = hy_sweep_first_seed(plan),
      .max_batch = plan->keep == HY_SWEEP_KEEP_FIGURES ? MAX_BATCH : MAX_BATCH_OF_ARCS,
      .drawn = hy_sweep_list_drawn(plan),
      .stop = g_cancellable_new(),
      .carried = g_array_new(FALSE, TRUE, sizeof(double)),
  };
  sweep->n_numbers = plan->n_axes + hy_sweep_column_count(plan) +
                     hy_settings_system(plan->settings)->measures->len + sweep->drawn->len;
  guint n_threads = plan->carries ? 1 : plan->n_threads ? plan->n_threads : g_get_num_processors();
  sweep->n_threads = CLAMP(sweep->count, 1, MIN(n_threads, HY_MAX_SWEEP_THREADS));
  gsize affordable = MAX_RING_BYTES / (sizeof(Slot) + sweep->n_numbers * sizeof(double));
  gsize wanted = (gsize)sweep->n_threads * sweep->max_batch * BATCHES_PER_THREAD;
  sweep->n_slots = MAX(MIN(wanted, affordable), sweep->n_threads);
  sweep->slots = g_new0(Slot, sweep->n_slots);
  sweep->numbers = g_new(double, sweep->n_slots * sweep->n_numbers);
  g_mutex_init(&sweep->lock);
  g_cond_init(&sweep->has_results);
  g_cond_init(&sweep->has_room);
}

static void sweep_clear(Sweep *sweep) {
  for (gsize i = 0; i < sweep->n_slots; i++)
    slot_clear(&sweep->slots[i]);
  g_free(sweep->slots);
  g_free(sweep->numbers);
  g_array_unref(sweep->drawn);
  g_object_unref(sweep->stop);
  g_array_unref(sweep->carried);
  g_mutex_clear(&sweep->lock);
  g_cond_clear(&sweep->has_results);
  g_cond_clear(&sweep->has_room);
}

/* Where the system grants fewer threads than were asked for, those do the work. */
static GPtrArray *start_workers(Sweep *sweep) {
  GPtrArray *threads = g_ptr_array_new();
  g_mutex_lock(&sweep->lock);
  GThread *thread = g_thread_new("sweep", work, sweep);
  do
    g_ptr_array_add(threads, thread);
  while (threads->len < sweep->n_threads && (thread = g_thread_try_new("sweep", work, sweep, NULL)));
  sweep->n_working = threads->len;
  g_mutex_unlock(&sweep->lock);
  return threads;
}

static void pass_on_cancel(GCancellable *cancellable, gpointer stop) {
  g_cancellable_cancel(stop);
}

guint64 hy_sweep_run(const HySweepPlan *plan, HySweepReceiver receive, gpointer data,
                     GCancellable *cancellable) {
  g_return_val_if_fail(hy_sweep_count(plan) != G_MAXUINT64, 0);
  g_return_val_if_fail(!plan->carries || (plan->n_axes > 0 && plan->n_shards <= 1), 0);
  Sweep sweep;
  sweep_init(&sweep, plan);
  gulong handler =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(pass_on_cancel), sweep.stop, NULL) : 0;
  g_autoptr(GPtrArray) threads = start_workers(&sweep);
  hand_over(&sweep, receive, data);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  if (handler)
    g_cancellable_disconnect(cancellable, handler);
  sweep_clear(&sweep);
  return sweep.n_handed_over;
}
