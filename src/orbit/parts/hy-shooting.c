#include "orbit/parts/hy-shooting.h"

#include <math.h>
#include <string.h>

#define TIGHT_RELTOL 1e-12
#define SAMPLES_FOR_STEP 6
/* A shot that has not made its jumps in this many periods will not. */
#define LONGEST_SHOT 4
/* A state that is only the rounding of others has this share of what they can move it by as its scale. */
#define INHERITED_SCALE 1e-4
#define OUTPUT_STEP 1e-6
#define MAX_ITERATIONS 40
#define MAX_HALVINGS 10
/* The first step is short, so that it does not leap to another orbit; each may be twice the one before. */
#define FIRST_STEP 0.02
#define LONGEST_STEP 0.5

HyAnchor *hy_anchor_new(const double *x, guint n_states) {
  HyAnchor *anchor = g_malloc0(sizeof(HyAnchor) + n_states * sizeof(double));
  anchor->n_states = n_states;
  memcpy(anchor->x, x, n_states * sizeof(double));
  return anchor;
}

HyAnchor *hy_anchor_copy(const HyAnchor *anchor) {
  return g_memdup2(anchor, sizeof(HyAnchor) + anchor->n_states * sizeof(double));
}

gboolean hy_anchor_repeat(HyAnchor *anchor, double times) {
  const double n_jumps = anchor->n_jumps * times, n_cycles = anchor->n_cycles * times;
  if (fabs(n_jumps - round(n_jumps)) + fabs(n_cycles - round(n_cycles)) > HY_NEARLY_CLOSED)
    return FALSE;
  anchor->n_jumps = (guint)round(n_jumps);
  anchor->n_cycles = round(n_cycles);
  anchor->period *= times;
  anchor->lead = anchor->n_jumps > 0 ? (anchor->lead - 1) % anchor->n_jumps + 1 : 0;
  return TRUE;
}

void hy_shooter_init(HyShooter *shooter, HySolver *solver, const HyInputs *inputs, double forcing,
                     const HyOrbitWatch *watch) {
  const HySystem *system = hy_solver_system(solver);
  const guint n = inputs->n_states;
  *shooter = (HyShooter){
      .solver = solver,
      .system = system,
      .inputs = inputs,
      .forcing = hy_system_is_forced(system) ? forcing : 0,
      .watch = *watch,
      .has_flow = system->blocks[HY_BLOCK_FLOW]->len > 0,
      .roles = hy_find_roles(system, inputs),
      .free = g_new0(guint, n + 1),
      .floors = g_new0(double, n + 1),
      .scales = g_new0(double, n + 1),
  };
  shooter->turns = hy_find_turns(system, inputs, shooter->roles);
  for (guint slot = 0; slot < n; slot++)
    if (shooter->roles[slot] == HY_ROLE_FREE)
      shooter->free[shooter->n_free++] = slot;
  g_autofree HyNode *rates = g_new0(HyNode, n + 1);
  gboolean has_time = FALSE;
  for (guint slot = 0; slot < n; slot++)
    has_time |= (rates[slot] = hy_state_time_rate(system, slot)) != HY_NODE_ZERO;
  shooter->time_rates = has_time ? hy_formula_new(system->graph, rates, n) : NULL;
  const GArray *outputs = system->outputs.nodes;
  shooter->outputs = hy_formula_new(system->graph, (const HyNode *)outputs->data, outputs->len);
}

void hy_shooter_drop_levels(HyShooter *shooter) {
  g_free(shooter->levels.outputs);
  g_free(shooter->levels.normals);
  g_free(shooter->levels.origin);
  shooter->levels = (HyLevels){0};
}

void hy_shooter_clear(HyShooter *shooter) {
  hy_shooter_drop_levels(shooter);
  hy_formula_unref(shooter->outputs);
  hy_formula_unref(shooter->time_rates);
  g_free(shooter->roles);
  g_free(shooter->turns);
  g_free(shooter->free);
  g_free(shooter->floors);
  g_free(shooter->scales);
}

/* Adds to each state that stands for t a multiple of its value at that time. */
static void add_time(const HyShooter *shooter, const HyInputs *inputs, double t, double multiple, double *x) {
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(shooter->time_rates, inputs->parameters);
  g_autofree double *rates = g_new0(double, inputs->n_states);
  hy_bound_formula_run(bound, 0, 0, inputs->x0, rates);
  for (guint slot = 0; slot < inputs->n_states; slot++)
    if (shooter->roles[slot] == HY_ROLE_TIME)
      x[slot] += multiple * (inputs->x0[slot] + rates[slot] * (t - inputs->options.tspan[0]));
}

void hy_shooter_set_time(const HyShooter *shooter, double t, double *x) {
  if (shooter->time_rates == NULL)
    return;
  for (guint slot = 0; slot < shooter->inputs->n_states; slot++)
    x[slot] = shooter->roles[slot] == HY_ROLE_TIME ? 0 : x[slot];
  add_time(shooter, shooter->inputs, t, 1, x);
}

static void show_settling(double t, double j, gpointer data) {
  HyShooter *shooter = data;
  const double *tspan = shooter->inputs->options.tspan, *jspan = shooter->inputs->options.jspan;
  const double share = fmax((t - tspan[0]) / (tspan[1] - tspan[0]), (j - jspan[0]) / (jspan[1] - jspan[0]));
  shooter->share_done = fmax(shooter->share_done, fmin(share, 1));
  shooter->watch.progress(shooter->share_done, shooter->watch.progress_data);
}

static void show_life(double t, double j, gpointer data) {
  const HyShooter *shooter = data;
  shooter->watch.progress(shooter->share_done, shooter->watch.progress_data);
}

HyArc *hy_shooter_solve(HyShooter *shooter, const HyLeg *leg) {
  HyInputs inputs = *shooter->inputs;
  HyOptions *options = &inputs.options;
  g_autofree double *abstol = g_memdup2(options->abstol, inputs.n_states * sizeof(double));
  inputs.x0 = (double *)leg->x0;
  memcpy(options->tspan, leg->tspan, sizeof leg->tspan);
  memcpy(options->jspan, leg->jspan, sizeof leg->jspan);
  if (leg->is_tight && options->reltol > TIGHT_RELTOL) {
    for (guint i = 0; i < inputs.n_states; i++)
      abstol[i] *= TIGHT_RELTOL / options->reltol;
    options->abstol = abstol;
    options->reltol = TIGHT_RELTOL;
  }
  if (!leg->keeps_sampling) {
    options->sample = 0;
    options->refine = SAMPLES_FOR_STEP;
  }
  HySolveRequest request = {shooter->watch.cancellable, .progress_data = shooter,
                            .variations = leg->variations, .first_measured_j = leg->first_measured_j};
  if (leg->marks != NULL) {
    request.marks = (const double *)leg->marks->data;
    request.n_marks = leg->marks->len;
    request.jumps_only = TRUE;
  }
  if (shooter->watch.progress != NULL)
    request.progress = leg->shows_progress ? show_settling : show_life;
  return hy_solver_run(shooter->solver, &inputs, &request, NULL);
}

gboolean hy_shooter_seeks_period(const HyShooter *shooter, const HyAnchor *anchor) {
  return shooter->forcing == 0 && anchor->n_jumps == 0;
}

static gboolean seeks_phase(const HyShooter *shooter, const HyAnchor *anchor) {
  return shooter->forcing > 0 && anchor->n_jumps > 0;
}

double *hy_anchor_unknown(const HyShooter *shooter, HyAnchor *anchor, gsize which) {
  if (which < shooter->n_free)
    return &anchor->x[shooter->free[which]];
  return seeks_phase(shooter, anchor) ? &anchor->phase : &anchor->period;
}

void hy_shot_free(HyShot *shot) {
  if (shot == NULL)
    return;
  g_free(shot->anchor);
  hy_arc_unref(shot->arc);
  g_free(shot->gap);
  g_free(shot->rates);
  g_free(shot->by_value);
  g_clear_pointer(&shot->map, gsl_matrix_free);
  g_free(shot);
}

static double way_of(const HyShot *shot, guint slot) {
  return hy_arc_columns(shot->arc, shot->arc->n_rows - 1)[slot] - shot->anchor->x[slot];
}

static double gap_of(const HyShooter *shooter, const HyShot *shot, guint slot) {
  return hy_less_turns(way_of(shot, slot), shooter->turns[slot]);
}

double hy_shot_count_turns(const HyShooter *shooter, const HyShot *shot, guint slot) {
  return shooter->turns[slot] > 0 ? round(way_of(shot, slot) / shooter->turns[slot]) : 0;
}

static gboolean is_whole(const HyShooter *shooter, const HyShot *shot, double time_limit) {
  const HyArc *arc = shot->arc;
  const HyAnchor *anchor = shot->anchor;
  if (arc->cause != HY_CAUSE_T_REACHED_END_OF_TSPAN || arc->n_jumps != anchor->n_jumps ||
      arc->zeno_points->len > 0 || (anchor->n_jumps > 0 && hy_arc_t(arc, arc->n_rows - 1) >= time_limit))
    return FALSE;
  for (guint slot = 0; slot < arc->n_states; slot++)
    if (shooter->roles[slot] == HY_ROLE_MODE &&
        !(fabs(gap_of(shooter, shot, slot)) <= HY_CLOSED * fabs(anchor->x[slot])))
      return FALSE;
  return TRUE;
}

static void read_map(const HyShooter *shooter, HyShot *shot, const double *columns, gsize count) {
  const gsize n = shot->anchor->n_states, m = shooter->n_free;
  shot->map = gsl_matrix_alloc(count, count);
  for (gsize k = 0; k < count; k++) {
    const double *column = columns + k * (n + 1);
    for (gsize i = 0; i < count; i++)
      HY_AT(shot->map, i, k) = i < m ? column[shooter->free[i]] : column[n] / shooter->forcing;
  }
}

/* The start keeps its phase, and so does an end that the forcing sets. */
static void read_by_value(const HyShooter *shooter, HyShot *shot, const double *column) {
  const HyAnchor *anchor = shot->anchor;
  const gsize n = anchor->n_states, m = shooter->n_free;
  const double end_change = (anchor->phase + anchor->n_cycles + shot->gap[m]) * shooter->forcing_change;
  shot->by_value = g_new0(double, m + 1);
  for (gsize i = 0; i < m; i++) {
    const guint slot = shooter->free[i];
    shot->by_value[i] =
        (column[slot] + (anchor->n_jumps == 0) * shot->rates[slot] * end_change) / shooter->value_change;
  }
  if (seeks_phase(shooter, anchor))
    shot->by_value[m] = (column[n] - end_change) / shooter->forcing / shooter->value_change;
}

/* One for each free state, then any for the phase, and then any for a branch's parameter. */
static double *make_columns(const HyShooter *shooter, const HyAnchor *anchor, gsize count,
                            gboolean has_value) {
  const gsize n = anchor->n_states, m = shooter->n_free;
  const double forcing = shooter->forcing, t = anchor->phase * forcing;
  double *columns = g_new0(double, (count + 1) * (n + 1)), *by_phase = columns + m * (n + 1),
         *by_value = columns + count * (n + 1);
  for (gsize k = 0; k < count; k++)
    columns[k * (n + 1) + (k < m ? shooter->free[k] : n)] = k < m ? 1 : forcing;
  by_value[n] = anchor->phase * shooter->forcing_change;
  if (shooter->time_rates != NULL && count > m) {
    add_time(shooter, shooter->inputs, t + forcing, 1, by_phase);
    add_time(shooter, shooter->inputs, t, -1, by_phase);
  }
  if (shooter->time_rates != NULL && has_value) {
    add_time(shooter, shooter->nearby, t + shooter->nearby_share * by_value[n], 1 / shooter->nearby_share,
             by_value);
    add_time(shooter, shooter->inputs, t, -1 / shooter->nearby_share, by_value);
  }
  return columns;
}

HyShot *hy_shoot(HyShooter *shooter, const HyAnchor *from, gboolean differentiates) {
  const gsize n = from->n_states, m = shooter->n_free;
  const double forcing = shooter->forcing;
  HyShot *shot = g_new0(HyShot, 1);
  HyAnchor *anchor = shot->anchor = hy_anchor_copy(from);
  shot->size = m + (seeks_phase(shooter, anchor) || hy_shooter_seeks_period(shooter, anchor));
  shot->gap = g_new0(double, shot->size + 1);
  shot->rates = g_new0(double, 2 * n + 1);
  shot->first_rates = shot->rates + n;
  if (forcing > 0)
    anchor->period = anchor->n_cycles * forcing;

  const guint count = differentiates ? m + seeks_phase(shooter, anchor) : 0;
  const gboolean has_value = differentiates && shooter->parameter_changes != NULL;
  g_autofree double *columns = make_columns(shooter, anchor, count, has_value);
  hy_shooter_set_time(shooter, anchor->phase * forcing, anchor->x);
  HyVariations variations = {columns,
                             count + has_value,
                             anchor->n_jumps,
                             anchor->delay,
                             shot->first_rates,
                             shot->rates,
                             has_value ? shooter->parameter_changes : NULL};
  const double t = anchor->phase * forcing;
  const double end = t + (!shooter->has_flow ? 1 : (anchor->n_jumps > 0 ? LONGEST_SHOT : 1) * anchor->period);
  const HyLeg leg = {anchor->x, {t, end}, {0, anchor->n_jumps + 1.0}, TRUE, .variations = &variations};
  const HyArc *arc = shot->arc = hy_shooter_solve(shooter, &leg);
  shot->is_whole = is_whole(shooter, shot, end);
  if (!shot->is_whole)
    return shot;

  const double length = hy_arc_t(arc, arc->n_rows - 1) - t;
  for (gsize i = 0; i < m; i++)
    shot->gap[i] = gap_of(shooter, shot, shooter->free[i]);
  if (seeks_phase(shooter, anchor))
    shot->gap[m] = length / forcing - anchor->n_cycles;
  else if (anchor->n_jumps > 0)
    anchor->period = length;
  if (count > 0)
    read_map(shooter, shot, columns, count);
  if (has_value)
    read_by_value(shooter, shot, columns + count * (n + 1));
  return shot;
}

HyAnchor *hy_shot_moved(const HyShooter *shooter, const HyShot *shot, const double *step, double share) {
  HyAnchor *anchor = hy_anchor_copy(shot->anchor);
  const double rounding = 1e-10 * hy_largest(step, shot->size);
  /* A state that is exactly in place, as on a thin C, stays there. */
  for (gsize i = 0; i < shot->size; i++)
    if (shot->gap[i] != 0 || fabs(step[i]) > rounding)
      *hy_anchor_unknown(shooter, anchor, i) += share * step[i] * shooter->scales[i];
  return anchor;
}

double hy_anchor_distance(const HyShooter *shooter, const HyAnchor *a, const HyAnchor *b) {
  double distance = 0;
  for (guint i = 0; i < shooter->n_free; i++)
    distance = fmax(distance, fabs(a->x[shooter->free[i]] - b->x[shooter->free[i]]) / shooter->scales[i]);
  return distance;
}

static HyInterval range_of(const HyArc *arc, guint column) {
  HyInterval range = {INFINITY, -INFINITY};
  for (gsize row = 0; row < arc->n_rows; row++) {
    const double value = hy_arc_columns(arc, row)[column];
    range = (HyInterval){fmin(range.low, value), fmax(range.high, value)};
  }
  return range;
}

void hy_shooter_rescale(HyShooter *shooter, const HyShot *shot) {
  const gsize m = shooter->n_free;
  g_autofree double *sizes = g_new0(double, m + 1);
  for (gsize i = 0; i < m; i++) {
    const HyInterval range = range_of(shot->arc, shooter->free[i]);
    sizes[i] = fmax(fmax(-range.low, range.high), shooter->floors[shooter->free[i]]);
  }
  /* An unstable orbit's growth is not a matter of units. */
  g_autofree double complex *values = g_new0(double complex, shot->size + 1);
  const double growth =
      shot->map != NULL && hy_spectrum(shot->map, values) ? fmax(1, cabs(values[0])) : INFINITY;
  for (gsize i = 0; i < m; i++) {
    double inherited = 0;
    for (gsize k = 0; shot->map != NULL && k < m; k++)
      inherited += fabs(HY_AT(shot->map, i, k)) * sizes[k] / growth;
    const double scale = sizes[i] < HY_CLOSED * inherited ? INHERITED_SCALE * inherited : sizes[i];
    shooter->scales[i] = scale > 1e-100 && isfinite(scale) ? scale : 1;
  }
  shooter->scales[m] = hy_shooter_seeks_period(shooter, shot->anchor) ? shot->anchor->period : 1;
}

double hy_shot_extent(const HyShooter *shooter, const HyShot *shot) {
  if (hy_shot_is_one_step(shooter, shot))
    return 1;
  double of_flowing = 0, of_held = 0;
  gboolean some_flow = FALSE;
  for (guint i = 0; i < shooter->n_free; i++) {
    const HyInterval range = range_of(shot->arc, shooter->free[i]);
    const gboolean flows = hy_state_flows(shooter->system, shooter->inputs, shooter->free[i]);
    double *extent = flows ? &of_flowing : &of_held;
    *extent = fmax(*extent, (range.high - range.low) / shooter->scales[i]);
    some_flow |= flows;
  }
  for (guint slot = 0; shooter->n_free == 0 && slot < shot->anchor->n_states; slot++) {
    const HyInterval range = range_of(shot->arc, slot);
    of_held = fmax(of_held, shooter->roles[slot] == HY_ROLE_MODE && range.high > range.low);
  }
  return some_flow ? of_flowing : of_held;
}

double hy_shooter_output(const HyShooter *shooter, guint output, const HyAnchor *anchor, double *gradient) {
  const HyInputs *inputs = shooter->inputs;
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(shooter->outputs, inputs->parameters);
  g_autofree double *x =
      g_memdup2(anchor != NULL ? anchor->x : inputs->x0, inputs->n_states * sizeof(double));
  g_autofree double *values = g_new0(double, hy_formula_count(shooter->outputs));
  const double t = anchor != NULL ? anchor->phase * shooter->forcing : inputs->options.tspan[0];
  for (guint i = 0; gradient != NULL && i < shooter->n_free; i++) {
    const double middle = x[shooter->free[i]];
    gradient[i] = 0;
    for (int side = -1; side <= 1; side += 2) {
      x[shooter->free[i]] = middle + side * OUTPUT_STEP * shooter->scales[i];
      hy_bound_formula_run(bound, t, 0, x, values);
      gradient[i] += side * values[output] / (2 * OUTPUT_STEP);
    }
    x[shooter->free[i]] = middle;
  }
  hy_bound_formula_run(bound, t, 0, x, values);
  return values[output];
}

/* The residual of one level, with a `gradient` of length 1. */
static double find_level(const HyShooter *shooter, const HyShot *shot, gsize which, double *gradient) {
  const HyLevels *levels = &shooter->levels;
  double residual = 0, length = 0;
  memset(gradient, 0, shot->size * sizeof(double));
  if (levels->outputs != NULL)
    residual = hy_shooter_output(shooter, levels->outputs[which], shot->anchor, gradient) -
               hy_shooter_output(shooter, levels->outputs[which], NULL, NULL);
  for (gsize i = 0; levels->outputs == NULL && i < shot->size; i++) {
    const double normal = levels->normals[which * shot->size + i];
    residual += normal * (*hy_anchor_unknown(shooter, shot->anchor, i) - levels->origin[i]);
    gradient[i] = normal * shooter->scales[i];
  }
  for (gsize i = 0; i < shot->size; i++)
    length = hypot(length, gradient[i]);
  for (gsize i = 0; i < shot->size; i++)
    gradient[i] /= length;
  return residual / length;
}

void hy_shot_residuals(const HyShooter *shooter, const HyShot *shot, double *residuals) {
  g_autofree double *gradient = g_new0(double, shot->size + 1);
  for (gsize i = 0; i < shot->size; i++)
    residuals[i] = shot->gap[i] / shooter->scales[i];
  for (gsize k = 0; k < shooter->levels.count; k++)
    residuals[shot->size + k] = find_level(shooter, shot, k, gradient);
}

gsl_matrix *hy_shot_scaled_map(const HyShooter *shooter, const HyShot *shot) {
  gsl_matrix *map = gsl_matrix_alloc(shot->map->size1, shot->map->size2);
  for (gsize i = 0; i < map->size1; i++)
    for (gsize k = 0; k < map->size2; k++)
      HY_AT(map, i, k) = HY_AT(shot->map, i, k) * shooter->scales[k] / shooter->scales[i];
  return map;
}

void hy_shot_jacobian(const HyShooter *shooter, const HyShot *shot, gsl_matrix *matrix) {
  const gsize m = shooter->n_free;
  g_autoptr(gsl_matrix) map = hy_shot_scaled_map(shooter, shot);
  for (gsize i = 0; i < map->size1; i++)
    for (gsize k = 0; k < map->size2; k++)
      HY_AT(matrix, i, k) = HY_AT(map, i, k) - (i == k);
  if (hy_shooter_seeks_period(shooter, shot->anchor)) {
    for (gsize i = 0; i < m; i++) {
      const guint slot = shooter->free[i];
      HY_AT(matrix, i, m) = shot->rates[slot] * shooter->scales[m] / shooter->scales[i];
      HY_AT(matrix, m, i) = shot->rates[slot] / shooter->scales[i];
    }
    const double speed = hy_largest(&HY_AT(matrix, m, 0), m);
    for (gsize i = 0; i < m && speed > 0; i++)
      HY_AT(matrix, m, i) /= speed;
    HY_AT(matrix, m, m) = 0;
  }
  for (gsize k = 0; k < shooter->levels.count; k++)
    find_level(shooter, shot, k, &HY_AT(matrix, shot->size + k, 0));
}

double hy_shot_closure(const HyShooter *shooter, const HyShot *shot) {
  if (!shot->is_whole)
    return INFINITY;
  g_autofree double *residuals = g_new0(double, hy_shot_count_equations(shooter, shot) + 1);
  hy_shot_residuals(shooter, shot, residuals);
  return hy_largest(residuals, hy_shot_count_equations(shooter, shot));
}

double hy_shot_miss(const HyShooter *shooter, const HyShot *shot) {
  if (!shot->is_whole || !hy_shooter_seeks_period(shooter, shot->anchor))
    return hy_shot_closure(shooter, shot);
  double along = 0, speed = 0, miss = 0;
  for (guint i = 0; i < shooter->n_free; i++) {
    const double rate = shot->rates[shooter->free[i]] / shooter->scales[i];
    along += rate * shot->gap[i] / shooter->scales[i];
    speed += rate * rate;
  }
  for (guint i = 0; i < shooter->n_free; i++)
    miss =
        fmax(miss, fabs(shot->gap[i] - along / speed * shot->rates[shooter->free[i]]) / shooter->scales[i]);
  return miss;
}

/* Gauss and Newton's step, since a family of orbits makes the matrix singular and its levels add rows. */
static gboolean find_step(const HyShooter *shooter, const HyShot *shot, double *step) {
  const gsize n_equations = hy_shot_count_equations(shooter, shot);
  g_autoptr(gsl_matrix) jacobian = gsl_matrix_calloc(n_equations, shot->size);
  g_autofree double *residuals = g_new0(double, n_equations);
  hy_shot_jacobian(shooter, shot, jacobian);
  hy_shot_residuals(shooter, shot, residuals);
  return hy_least_squares(jacobian, residuals, step);
}

gboolean hy_newton(HyShooter *shooter, HyShot **shot) {
  g_autofree double *step = g_new0(double, (*shot)->size + 1);
  const double first_period = (*shot)->anchor->period;
  double closure = hy_shot_closure(shooter, *shot);
  for (guint i = 0; i < MAX_ITERATIONS && closure > HY_CLOSED && find_step(shooter, *shot, step); i++) {
    const double before = closure;
    double share = fmin(1, fmin(ldexp(FIRST_STEP, (int)i), LONGEST_STEP) / hy_largest(step, (*shot)->size));
    for (guint k = 0; k < (before > HY_NEARLY_CLOSED ? MAX_HALVINGS : 1) && closure == before;
         k++, share /= 2) {
      g_autofree HyAnchor *anchor = hy_shot_moved(shooter, *shot, step, -share);
      /* Every point comes back after no time. */
      if (anchor->period < first_period / LONGEST_SHOT && hy_shooter_seeks_period(shooter, anchor))
        continue;
      g_autoptr(HyShot) trial = hy_shoot(shooter, anchor, TRUE);
      if (hy_shot_closure(shooter, trial) < before) {
        closure = hy_shot_closure(shooter, trial);
        hy_shot_replace(shot, g_steal_pointer(&trial));
      }
    }
    if (closure == before || (closure <= HY_NEARLY_CLOSED && closure > before / 2))
      break;
  }
  return closure <= HY_NEARLY_CLOSED && !hy_shooter_is_cancelled(shooter);
}
