#include "app/sweeps/hy-sweep-job.h"

#include "arc/hy-arc-files.h"

#define MAX_KEPT_BYTES ((gsize)500 * 1000 * 1000)
/* Jumps have ceased if the last flow is so many times as long as any before it. */
#define SILENCE 2

typedef struct {
  HySweepJob shown;
  GAsyncQueue *arrivals; /* HySweepRow */
  GCancellable *cancellable;
  gsize kept_bytes;
  int has_ended; /* atomic */
} Job;

static void row_free(gpointer data) {
  HySweepRow *row = data;
  g_clear_pointer(&row->run.arc, hy_arc_unref);
  g_clear_pointer(&row->index, hy_arc_index_unref);
  g_free(row);
}

static double measure_run(const HySweepRun *run, HyMeasure measure) {
  switch (measure) {
  case HY_MEASURE_ZENO_TIME:
    return run->zeno_time;
  case HY_MEASURE_JUMP_COUNT:
    return isnan(run->tf) ? NAN : (double)run->jump_count;
  case HY_MEASURE_FINAL_TIME:
    return run->tf;
  default:
    return run->final[measure];
  }
}

static void measure_jumps(HySweepRow *row, double *measured, const HyArc *arc, HyMeasure column) {
  for (guint i = 0; i < row->n_measured; i++) {
    gsize after = arc->jump_rows[arc->n_jumps - row->n_measured + i] + 1;
    measured[i] = hy_arc_columns(arc, after)[column];
    if (i == 0)
      row->first_j = hy_arc_j(arc, after);
  }
}

/* A walker that has fallen into a mode of rest, or a neuron that has fallen silent. */
static gboolean has_ceased_to_jump(const HyArc *arc) {
  double longest = 0;
  for (gsize jump = 0; jump < arc->n_jumps; jump++)
    longest = fmax(longest, hy_arc_flow_length(arc, jump));
  return arc->n_jumps > 0 && hy_arc_flow_length(arc, arc->n_jumps) > SILENCE * longest;
}

static HyEarlyEnding judge_ending(const HySweepRun *run, const HySweepSetup *setup) {
  if (run->cause == HY_CAUSE_SOLVER_FAILED || run->cause == HY_CAUSE_LIMIT_REACHED)
    return HY_ENDING_FAILED;
  if (run->cause == HY_CAUSE_STATE_IS_INFINITE || run->cause == HY_CAUSE_STATE_IS_NAN)
    return HY_ENDING_NOT_FINITE;
  if (run->cause == HY_CAUSE_STATE_NOT_IN_C_UNION_D)
    return HY_ENDING_LEFT_SETS;
  if (run->is_stuck)
    return HY_ENDING_STUCK;
  if (setup->kind != HY_SWEEP_BIFURCATION)
    return run->cause == HY_CAUSE_ZENO && setup->measure == HY_MEASURE_JUMP_COUNT ? HY_ENDING_ZENO
                                                                                  : HY_ENDING_NONE;
  if (run->arc->zeno.kind != HY_ZENO_NONE && !run->arc->zeno.passed)
    return HY_ENDING_ZENO;
  return has_ceased_to_jump(run->arc) ? HY_ENDING_AT_REST : HY_ENDING_NONE;
}

/* A row is followed in memory by its numbers. */
static gboolean receive(const HySweepRun *run, gpointer data) {
  Job *job = data;
  const HySweepSetup *setup = &job->shown.setup;
  guint n_axes = job->shown.plan.n_axes, n_columns = job->shown.solution->arc->n_columns, n_measured = 1;
  if (setup->kind == HY_SWEEP_BIFURCATION)
    n_measured = run->arc ? MIN((run->arc->n_jumps + 1) / 2, HY_MAX_BIFURCATION_JUMPS) : 0;
  gsize size = sizeof(HySweepRow) + (n_axes + n_columns + n_measured) * sizeof(double);
  HySweepRow *row = g_malloc(size);
  double *values = (double *)(row + 1), *final = values + n_axes, *measured = final + n_columns;
  *row = (HySweepRow){judge_ending(run, setup), .run = *run, .measured = measured, .n_measured = n_measured};
  row->run.values = memcpy(values, run->values, n_axes * sizeof(double));
  row->run.final = memcpy(final, run->final, n_columns * sizeof(double));
  row->run.message = NULL;
  row->run.arc = NULL;

  if (setup->kind == HY_SWEEP_BIFURCATION)
    measure_jumps(row, measured, run->arc, setup->measure);
  else
    measured[0] = measure_run(run, setup->measure);
  if (setup->kind == HY_SWEEP_FAN && run->arc) {
    row->run.arc = hy_arc_ref(run->arc);
    row->index = hy_arc_index_new(run->arc);
    size += run->arc->n_rows * run->arc->stride * sizeof(double);
  }
  g_async_queue_push(job->arrivals, row);
  job->kept_bytes += size;
  return job->kept_bytes <= MAX_KEPT_BYTES;
}

static gpointer run_in_thread(gpointer data) {
  Job *job = data;
  hy_sweep_run(&job->shown.plan, receive, job, job->cancellable);
  g_atomic_int_set(&job->has_ended, TRUE);
  hy_sweep_job_unref(&job->shown);
  return NULL;
}

HySweepJob *hy_sweep_job_start(HySolution *solution, const HySweepSetup *setup) {
  Job *job = g_atomic_rc_box_new0(Job);
  HySweepJob *shown = &job->shown;
  shown->solution = hy_solution_ref(solution);
  shown->setup = *setup;
  shown->rows = g_ptr_array_new_with_free_func(row_free);
  shown->plan = (HySweepPlan){
      .settings = solution->settings,
      .axes = shown->setup.axes,
      .n_axes = hy_sweep_kind_axis_count(setup->kind),
      .keep = setup->kind == HY_SWEEP_FAN           ? HY_SWEEP_KEEP_ARC
              : setup->kind == HY_SWEEP_BIFURCATION ? HY_SWEEP_KEEP_JUMPS
                                                    : HY_SWEEP_KEEP_FIGURES,
  };
  job->arrivals = g_async_queue_new_full(row_free);
  job->cancellable = g_cancellable_new();
  g_thread_unref(g_thread_new("sweep", run_in_thread, hy_sweep_job_ref(shown)));
  return shown;
}

HySweepJob *hy_sweep_job_ref(HySweepJob *job) {
  return g_atomic_rc_box_acquire(job);
}

static void job_clear(gpointer data) {
  Job *job = data;
  hy_solution_unref(job->shown.solution);
  g_ptr_array_unref(job->shown.rows);
  g_async_queue_unref(job->arrivals);
  g_object_unref(job->cancellable);
}

void hy_sweep_job_unref(HySweepJob *job) {
  g_atomic_rc_box_release_full(job, job_clear);
}

void hy_sweep_job_collect(HySweepJob *job) {
  Job *own = (Job *)job;
  job->is_over = g_atomic_int_get(&own->has_ended);
  job->ran_out_of_room = job->is_over && own->kept_bytes > MAX_KEPT_BYTES;
  for (int waiting = g_async_queue_length(own->arrivals); waiting > 0; waiting--) {
    HySweepRow *row = g_async_queue_pop(own->arrivals);
    job->n_failed += row->ending == HY_ENDING_FAILED;
    job->n_ended_early += row->ending != HY_ENDING_NONE;
    g_ptr_array_add(job->rows, row);
  }
}

void hy_sweep_job_cancel(HySweepJob *job) {
  g_cancellable_cancel(((Job *)job)->cancellable);
}

static gboolean is_varied(const HySweepJob *job, const HySweepAxis *slot) {
  for (guint i = 0; i < job->plan.n_axes; i++)
    if (job->plan.axes[i].kind == slot->kind && job->plan.axes[i].slot == slot->slot)
      return TRUE;
  return FALSE;
}

static gboolean same_values(const HySweepJob *job, const HySolution *other, HySlotKind kind, guint count) {
  const HySolution *own = job->solution;
  for (HySweepAxis slot = {kind}; slot.slot < count; slot.slot++) {
    gboolean is_set = hy_settings_is_set(own->settings, kind, slot.slot);
    if (!is_varied(job, &slot) &&
        (is_set != hy_settings_is_set(other->settings, kind, slot.slot) ||
         (is_set && hy_varied_value(own->inputs, &slot) != hy_varied_value(other->inputs, &slot))))
      return FALSE;
  }
  return TRUE;
}

static gboolean same_option(const HySolution *a, const HySolution *b, HyOption option) {
  if (!hy_settings_get_option(a->settings, option, NULL) &&
      !hy_settings_get_option(b->settings, option, NULL))
    return TRUE;
  g_autofree char *first = hy_options_format(&a->inputs->options, option);
  g_autofree char *second = hy_options_format(&b->inputs->options, option);
  return g_str_equal(first, second);
}

gboolean hy_sweep_job_answers(const HySweepJob *job, const HySolution *solution, const HySweepSetup *setup) {
  gboolean same = job->solution->model == solution->model && hy_sweep_setup_equal(&job->setup, setup) &&
                  same_values(job, solution, HY_SLOT_PARAMETER, solution->inputs->n_parameters) &&
                  same_values(job, solution, HY_SLOT_INITIAL_STATE, solution->inputs->n_states);
  for (HyOption option = 0; same && option < HY_N_OPTIONS; option++)
    same = same_option(job->solution, solution, option);
  return same;
}

static void write_points(const HySweepJob *job, const GPtrArray *rows, HyOutput *output) {
  const HySystem *system = job->solution->model->system;
  g_auto(GStrv) names = hy_varied_names(system);
  hy_csv_write_text(output, names[hy_varied_number(system, job->plan.axes)]);
  hy_output_print(output, ",j,");
  hy_csv_write_text(output, job->solution->arc->column_names[job->setup.measure]);
  hy_output_print(output, ",ended_early\n");
  for (guint i = 0; i < rows->len; i++) {
    const HySweepRow *row = rows->pdata[i];
    for (guint k = 0; k < row->n_measured; k++) {
      double cells[] = {row->run.values[0], row->first_j + k, row->measured[k],
                        row->ending != HY_ENDING_NONE};
      for (guint c = 0; c < G_N_ELEMENTS(cells); c++) {
        hy_output_print_number(output, cells[c]);
        hy_output_print(output, c + 1 < G_N_ELEMENTS(cells) ? "," : "\n");
      }
    }
  }
}

gboolean hy_sweep_job_write(const HySweepJob *job, const GPtrArray *rows, const char *path, GError **error) {
  g_autoptr(HyOutput) output = hy_output_open(path, error);
  if (!output)
    return FALSE;
  if (job->setup.kind == HY_SWEEP_BIFURCATION) {
    write_points(job, rows, output);
  } else {
    hy_sweep_write_header(&job->plan, output);
    for (guint i = 0; i < rows->len; i++)
      hy_sweep_write_row(&job->plan, &((const HySweepRow *)rows->pdata[i])->run, output);
  }
  return hy_output_commit(output, error);
}
