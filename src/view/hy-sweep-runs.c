#include "view/hy-sweep-runs.h"

#include "arc/hy-arc-files.h"
#include "view/hy-found-orbit.h"

#define MAX_KEPT_BYTES ((gsize)500 * 1000 * 1000)
/* Jumps have ceased if the last flow is so many times as long as any before it. */
#define SILENCE 2

typedef struct {
  const HySweepRuns *sweep;
  void (*take)(HySweepRow *row, gpointer data);
  gpointer data;
  gsize kept_bytes;
} Solving;

void hy_sweep_row_free(HySweepRow *row) {
  g_clear_pointer(&row->run.arc, hy_arc_unref);
  g_clear_pointer(&row->index, hy_arc_index_unref);
  g_free(row);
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
  if (run->cause == HY_CAUSE_STOPPED)
    return HY_ENDING_STOPPED;
  if (run->is_stuck)
    return HY_ENDING_STUCK;
  if (setup->kind != HY_SWEEP_BIFURCATION)
    return run->cause == HY_CAUSE_ZENO && setup->measure == HY_MEASURE_JUMP_COUNT ? HY_ENDING_ZENO
                                                                                  : HY_ENDING_NONE;
  if (run->arc->zeno.kind != HY_ZENO_NONE && !run->arc->zeno.passed)
    return HY_ENDING_ZENO;
  return has_ceased_to_jump(run->arc) ? HY_ENDING_AT_REST : HY_ENDING_NONE;
}

static const double *copy_numbers(double **room, const double *numbers, guint count) {
  for (guint i = 0; i < count; i++)
    *(*room)++ = numbers[i];
  return *room - count;
}

/* A row is followed in memory by its numbers. */
static gboolean receive(const HySweepRun *run, gpointer data) {
  Solving *solving = data;
  const HySweepRuns *sweep = solving->sweep;
  const HySweepSetup *setup = &sweep->setup;
  guint n_axes = hy_sweep_kind_axis_count(setup->kind), n_columns = sweep->solution->arc->n_columns,
        n_measured = 1;
  if (setup->kind == HY_SWEEP_BIFURCATION)
    n_measured = run->arc ? MIN((run->arc->n_jumps + 1) / 2, HY_MAX_BIFURCATION_JUMPS) : 0;
  guint n_measures = sweep->solution->model->system->measures->len;
  gsize size =
      sizeof(HySweepRow) + (n_measured + n_axes + n_columns + n_measures + run->n_drawn) * sizeof(double);
  HySweepRow *row = g_malloc(size);
  double *measured = (double *)(row + 1), *room = measured + n_measured;
  *row = (HySweepRow){judge_ending(run, setup), .run = *run, .measured = measured, .n_measured = n_measured};
  row->run.values =
      copy_numbers(&room, setup->varies_seed ? &(double){(double)run->seed} : run->values, n_axes);
  row->run.final = copy_numbers(&room, run->final, n_columns);
  row->run.measures = copy_numbers(&room, run->measures, n_measures);
  row->run.drawn = copy_numbers(&room, run->drawn, run->n_drawn);
  row->run.message = NULL;
  row->run.arc = NULL;

  if (setup->kind == HY_SWEEP_BIFURCATION)
    measure_jumps(row, measured, run->arc, setup->measure);
  else
    measured[0] = hy_measure_of_run(setup->measure, run, sweep->solution->arc);
  if (setup->kind == HY_SWEEP_FAN && run->arc) {
    row->run.arc = hy_arc_ref(run->arc);
    row->index = hy_arc_index_new(run->arc);
    size += run->arc->n_rows * run->arc->stride * sizeof(double);
  }
  solving->take(row, solving->data);
  solving->kept_bytes += size;
  return solving->kept_bytes <= MAX_KEPT_BYTES;
}

gboolean hy_sweep_runs_solve(const HySweepRuns *sweep, void (*take)(HySweepRow *row, gpointer data),
                             gpointer data, GCancellable *cancellable) {
  Solving solving = {sweep, take, data};
  hy_sweep_run(&sweep->plan, receive, &solving, cancellable);
  return solving.kept_bytes <= MAX_KEPT_BYTES;
}

static double forcing_of(const HySettings *settings, gconstpointer data) {
  const HySweepRuns *sweep = data;
  return hy_forcing_period(sweep->solution->model, settings, sweep->setup.forcing, NULL);
}

HySweepRuns *hy_sweep_runs_new(HySolution *solution, const HySweepSetup *setup) {
  HySweepRuns *sweep = g_atomic_rc_box_new0(HySweepRuns);
  sweep->solution = hy_solution_ref(solution);
  sweep->setup = *setup;
  sweep->rows = g_ptr_array_new_with_free_func((GDestroyNotify)hy_sweep_row_free);
  sweep->settings = hy_settings_copy(solution->settings);
  if (setup->varies_seed)
    hy_settings_set_option(sweep->settings, HY_OPTION_SEED, (HyOptionValue){NULL, &setup->axes[0].from, 1},
                           NULL);
  sweep->plan = (HySweepPlan){
      .settings = sweep->settings,
      .axes = sweep->setup.axes,
      .n_axes = setup->varies_seed ? 0 : hy_sweep_kind_axis_count(setup->kind),
      .n_seeds = setup->varies_seed ? setup->axes[0].count : 0,
      .keep = setup->kind == HY_SWEEP_FAN           ? HY_SWEEP_KEEP_ARC
              : setup->kind == HY_SWEEP_BIFURCATION ? HY_SWEEP_KEEP_JUMPS
                                                    : HY_SWEEP_KEEP_FIGURES,
      .finds_exponent = setup->measure == HY_MEASURE_EXPONENT,
      .finds_period = setup->measure == HY_MEASURE_PERIOD,
      .forcing = forcing_of,
      .forcing_data = sweep,
      .carries = setup->carries,
  };
  return sweep;
}

HySweepRuns *hy_sweep_runs_ref(HySweepRuns *sweep) {
  return g_atomic_rc_box_acquire(sweep);
}

static void sweep_clear(gpointer data) {
  HySweepRuns *sweep = data;
  hy_solution_unref(sweep->solution);
  hy_settings_free(sweep->settings);
  g_ptr_array_unref(sweep->rows);
}

void hy_sweep_runs_unref(HySweepRuns *sweep) {
  g_atomic_rc_box_release_full(sweep, sweep_clear);
}

gboolean hy_sweep_row_counts(const HySweepRow *row, const HySweepSetup *setup) {
  gboolean is_of_long_run = setup->kind == HY_SWEEP_BIFURCATION || setup->measure == HY_MEASURE_PERIOD ||
                            setup->measure == HY_MEASURE_EXPONENT;
  return row->ending == HY_ENDING_NONE || (row->ending == HY_ENDING_STOPPED && !is_of_long_run);
}

void hy_sweep_runs_add(HySweepRuns *sweep, HySweepRow *row) {
  g_assert(!sweep->is_over);
  sweep->n_failed += row->ending == HY_ENDING_FAILED;
  sweep->n_ended_early += !hy_sweep_row_counts(row, &sweep->setup);
  g_ptr_array_add(sweep->rows, row);
}

static gboolean is_varied(const HySweepRuns *sweep, const HySweepAxis *slot) {
  for (guint i = 0; i < sweep->plan.n_axes; i++)
    if (sweep->plan.axes[i].kind == slot->kind && sweep->plan.axes[i].slot == slot->slot)
      return TRUE;
  return FALSE;
}

static gboolean same_values(const HySweepRuns *sweep, const HySolution *other, HySlotKind kind, guint count) {
  const HySolution *own = sweep->solution;
  for (HySweepAxis slot = {kind}; slot.slot < count; slot.slot++) {
    gboolean is_set = hy_settings_is_set(own->settings, kind, slot.slot);
    if (!is_varied(sweep, &slot) &&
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

gboolean hy_sweep_runs_answers(const HySweepRuns *sweep, const HySolution *solution,
                               const HySweepSetup *setup, gboolean ignores_start) {
  gboolean same =
      sweep->solution->model == solution->model && hy_sweep_setup_equal(&sweep->setup, setup) &&
      same_values(sweep, solution, HY_SLOT_PARAMETER, solution->inputs->n_parameters) &&
      (ignores_start || same_values(sweep, solution, HY_SLOT_INITIAL_STATE, solution->inputs->n_states));
  for (HyOption option = 0; same && option < HY_N_OPTIONS; option++)
    same = (option == HY_OPTION_SEED && setup->varies_seed) || (option == HY_OPTION_TSPAN && ignores_start) ||
           same_option(sweep->solution, solution, option);
  return same;
}

HySettings *hy_sweep_runs_dup_settings(const HySweepRuns *sweep, const HySweepRow *row) {
  const HySweepPlan *plan = &sweep->plan;
  HySettings *settings = hy_settings_copy(sweep->settings);
  if (plan->carries && row->run.number % plan->axes[plan->n_axes - 1].count > 0) {
    const HySweepRun *before = &((const HySweepRow *)sweep->rows->pdata[row->run.number - 1])->run;
    guint n_states = sweep->solution->inputs->n_states;
    gboolean is_carried = before->cause != HY_CAUSE_SOLVER_FAILED;
    for (guint slot = 0; slot < n_states; slot++)
      is_carried &= isfinite(before->final[slot]) != 0;
    for (guint slot = 0; is_carried && slot < n_states; slot++)
      hy_settings_set(settings, HY_SLOT_INITIAL_STATE, slot, before->final[slot]);
  }
  for (guint i = 0; i < plan->n_axes; i++)
    hy_settings_set(settings, plan->axes[i].kind, plan->axes[i].slot, row->run.values[i]);
  if (sweep->setup.varies_seed)
    hy_settings_set_option(settings, HY_OPTION_SEED, (HyOptionValue){NULL, row->run.values, 1}, NULL);
  return settings;
}

static void write_points(const HySweepRuns *sweep, HyOutput *output) {
  const GPtrArray *rows = sweep->rows;
  const HySystem *system = sweep->solution->model->system;
  g_auto(GStrv) names = hy_varied_names(system);
  hy_csv_write_text(output,
                    sweep->setup.varies_seed ? "seed" : names[hy_varied_number(system, sweep->plan.axes)]);
  hy_output_print(output, ",j,");
  hy_csv_write_text(output, sweep->solution->arc->column_names[sweep->setup.measure]);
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

gboolean hy_sweep_runs_write(const HySweepRuns *sweep, const char *path, GError **error) {
  const GPtrArray *rows = sweep->rows;
  g_autoptr(HyOutput) output = hy_output_open(path, error);
  if (!output)
    return FALSE;
  if (sweep->setup.kind == HY_SWEEP_BIFURCATION) {
    write_points(sweep, output);
  } else {
    hy_sweep_write_header(&sweep->plan, output);
    for (guint i = 0; i < rows->len; i++)
      hy_sweep_write_row(&sweep->plan, &((const HySweepRow *)rows->pdata[i])->run, output);
  }
  return hy_output_commit(output, error);
}
