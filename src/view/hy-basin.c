#include "view/hy-basin.h"

#include <glib/gi18n-lib.h>

#include "view/hy-key-text.h"
#include "view/hy-plane-functions.h"

#define LAST_OF "last of "
#define COARSEST_SIDE 8

static gboolean find_measure(const HyArc *arc, const char *text, HyMeasure *measure) {
  for (*measure = HY_MEASURE_ZENO_TIME; *measure < hy_sweep_kind_end_measure(HY_SWEEP_HEAT_MAP, arc);
       ++*measure)
    if (g_str_equal(text, hy_measure_name(*measure, arc)))
      return TRUE;
  return FALSE;
}

gboolean hy_is_basin_term(const HySolution *solution, const char *text) {
  HyMeasure measure;
  return g_str_has_prefix(text, LAST_OF) ||
         (hy_arc_index_find_column(solution->index, text) < 0 && find_measure(solution->arc, text, &measure));
}

gboolean hy_basin_outcome_read(HyBasinOutcome *outcome, const HySolution *solution, const char *text,
                               GError **error) {
  gboolean is_last = g_str_has_prefix(text, LAST_OF);
  const char *term = is_last ? text + strlen(LAST_OF) : text;
  g_autofree char *symbol = hy_expression_label(term);
  *outcome = (HyBasinOutcome){.names = hy_term_value_names(solution, term)};
  if (is_last)
    outcome->last = hy_scalar_formula(solution, term, error);
  else
    find_measure(solution->arc, text, &outcome->measure);
  outcome->label = is_last || outcome->measure < 0
                       ? hy_measure_title(outcome->measure, HY_SWEEP_HEAT_MAP, symbol)
                       : g_strdup(symbol);
  return !is_last || outcome->last;
}

void hy_basin_outcome_clear(HyBasinOutcome *outcome) {
  hy_formula_unref(outcome->last);
  g_free(outcome->label);
}

static double to_even(const HyAxis *axis, double value) {
  return axis->log ? log(value) : value;
}

static double value_at(const HyAxis *axis, double share) {
  double even = (1 - share) * to_even(axis, axis->range.low) + share * to_even(axis, axis->range.high);
  return axis->log ? exp(even) : even;
}

typedef struct {
  const HySolution *solution;
  const HyBasinOutcome *outcome;
  const HyWatch *watch;
  HyBoundFormula *last;
  GArray *values; /* double: for each run of the grid that is being solved */
} Solving;

static gboolean receive(const HySweepRun *run, gpointer data) {
  const Solving *solving = data;
  const HyOptions *options = &solving->solution->inputs->options;
  double *value = &g_array_index(solving->values, double, run->number);
  gboolean never_started =
      run->cause == HY_CAUSE_STATE_NOT_IN_C_UNION_D && run->jump_count == 0 && run->tf == options->tspan[0];
  if (never_started || run->cause == HY_CAUSE_SOLVER_FAILED || run->cause == HY_CAUSE_LIMIT_REACHED)
    *value = NAN;
  else if (solving->last)
    hy_bound_formula_run(solving->last, run->tf, options->jspan[0] + (double)run->jump_count, run->final,
                         value);
  else
    *value = hy_measure_of_run(solving->outcome->measure, run, solving->solution->arc);
  if (!run->has_next)
    hy_watch_report(solving->watch, (double)run->number / solving->values->len);
  return TRUE;
}

static guint count_names(const HySolution *solution, const HyAxis *axis) {
  GStrv names = (GStrv)hy_arc_value_names(solution->arc, axis->id);
  return names ? g_strv_length(names) : 0;
}

/* A state with named values takes no others, so it is solved once for each. */
static HySweepAxis vary(const HySolution *solution, const HyAxis *axis, guint side) {
  guint n_names = count_names(solution, axis);
  if (n_names > 0)
    return (HySweepAxis){HY_SLOT_INITIAL_STATE, axis->id, 1, n_names, n_names};
  return (HySweepAxis){HY_SLOT_INITIAL_STATE,          axis->id, value_at(axis, 0.5 / side),
                       value_at(axis, 1 - 0.5 / side), side,     axis->log};
}

/* Which of the varied values a cell shows, or -1. */
static int place_of_cell(const HySolution *solution, const HyAxis *axis, guint side, guint cell) {
  guint n_names = count_names(solution, axis);
  if (n_names == 0)
    return (int)cell;
  double nearest = round(value_at(axis, (cell + 0.5) / side));
  return nearest >= 1 && nearest <= n_names ? (int)nearest - 1 : -1;
}

static HyBasin *solve_grid(Solving *solving, const char *term, const HyAxis axes[2], guint side) {
  const HySolution *solution = solving->solution;
  HySweepAxis varied[] = {vary(solution, &axes[0], side), vary(solution, &axes[1], side)};
  HySweepPlan plan = {solution->settings, varied, 2};
  g_autoptr(GArray) values = solving->values = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_set_size(values, hy_sweep_count(&plan));
  if (hy_sweep_run(&plan, receive, solving, solving->watch->cancellable) < values->len)
    return NULL;
  HyBasin *basin = g_atomic_rc_box_new(HyBasin);
  *basin = (HyBasin){g_strdup(term), {axes[0], axes[1]}, side, g_new(double, (gsize)side *side)};
  for (guint cell = 0; cell < side * side; cell++) {
    int x = place_of_cell(solution, &axes[0], side, cell / side);
    int y = place_of_cell(solution, &axes[1], side, cell % side);
    basin->values[cell] = x < 0 || y < 0 ? NAN : g_array_index(values, double, x *varied[1].count + y);
  }
  return basin;
}

HyBasin *hy_basin_solve(const HySolution *solution, const HyView *view, const HyPanel *panel,
                        const guint states[2], const HyWatch *watch) {
  const char *term = view->heat[0];
  g_auto(HyBasinOutcome) outcome = {0};
  if (!term || !hy_is_basin_term(solution, term) || !hy_basin_outcome_read(&outcome, solution, term, NULL))
    return NULL;
  g_autoptr(HyBoundFormula) last =
      outcome.last ? hy_formula_bind(outcome.last, solution->inputs->parameters) : NULL;
  Solving solving = {solution, &outcome, watch, .last = last};
  HyAxis axes[] = {panel->axes[0], panel->axes[1]};
  for (guint i = 0; i < 2; i++)
    axes[i].id = (HyAxisId)states[i];
  for (guint side = COARSEST_SIDE; watch->take_part && 2 * side <= view->heatcells; side *= 2) {
    HyBasin *coarse = solve_grid(&solving, term, axes, side);
    if (!coarse)
      return NULL;
    watch->take_part(coarse, watch->data);
  }
  return solve_grid(&solving, term, axes, view->heatcells);
}

HyBasin *hy_basin_ref(HyBasin *basin) {
  return g_atomic_rc_box_acquire(basin);
}

static void basin_clear(gpointer data) {
  HyBasin *basin = data;
  g_free(basin->term);
  g_free(basin->values);
}

void hy_basin_unref(HyBasin *basin) {
  g_atomic_rc_box_release_full(basin, basin_clear);
}

gboolean hy_basin_suits(const HyBasin *basin, const HyView *view, const guint states[2]) {
  return g_strcmp0(basin->term, view->heat[0]) == 0 && basin->axes[0].id == (HyAxisId)states[0] &&
         basin->axes[1].id == (HyAxisId)states[1];
}

gboolean hy_basin_fills(const HyBasin *basin, const HyView *view, const HyPanel *panel,
                        const guint states[2]) {
  gboolean fills = hy_basin_suits(basin, view, states) && basin->side == view->heatcells;
  for (guint i = 0; i < 2; i++) {
    const HyAxis *own = &basin->axes[i], *wanted = &panel->axes[i];
    fills &= own->log == wanted->log && own->range.low == wanted->range.low &&
             own->range.high == wanted->range.high;
  }
  return fills;
}

double hy_basin_value(const HyBasin *basin, HyPoint point) {
  gsize cell = 0;
  for (guint i = 0; i < 2; i++) {
    const HyAxis *axis = &basin->axes[i];
    double low = to_even(axis, axis->range.low), high = to_even(axis, axis->range.high);
    double place = basin->side * (to_even(axis, i == 0 ? point.x : point.y) - low) / (high - low);
    if (!(place >= 0 && place < basin->side))
      return NAN;
    cell = cell * basin->side + (gsize)place;
  }
  return basin->values[cell];
}
