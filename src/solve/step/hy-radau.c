/* Radau IIA collocation, for stiff flows. Unlike GSL's implicit methods it is a polynomial over the whole
 * step, restarts at full order after a jump, and uses the Jacobian's band. The error that it controls is
 * that of the polynomial: its defect between two nodes, filtered through Newton's matrix. */
#include "solve/step/hy-stepper.h"

#include "solve/step/hy-radau-tableau.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define S HY_RADAU_STAGES
#define MAX_ITERATIONS 12
#define MAX_MATRIX_BYTES 1e9
/* Below this many operations, new factors cost less than the iterations that old ones would add. */
#define CHEAP_FACTORS 2000

/* Newton's method stops at an update, or an estimate of what is left, of these many tolerances. It has failed
 * if it contracts more slowly than SLOW, unless it is down to STAGNANT already. These are in the range of
 * RADAU5's. */
#define LAST_UPDATE 0.003
#define LEFT_OVER 0.03
#define SLOW 0.7
#define STAGNANT 0.3
#define FIRST_CONTRACTION 0.9
/* The Jacobian is kept while Newton's method contracts faster than this. */
#define FAST 0.01
/* The polynomial of one step is continued over the next if that is at most so many times as long. */
#define FURTHEST_GUESS 3

typedef struct {
  HyRadauTableau tableau;
  HyBand factors[HY_RADAU_PAIRS];
  double *jacobian;
  gsize jacobian_room;
  gboolean has_jacobian, jacobian_is_new;
  double factored_h;
  double contraction; /* of the latest iteration */

  double *stages, *residuals; /* S rows of n */
  double *sizes;
  HyComplex *mode;
  HyStep previous;
} HyRadau;

static gpointer create(HyStepper *stepper, const HyStepMethod *method) {
  const gsize n = stepper->n;
  HyRadau *radau = g_new0(HyRadau, 1);
  hy_radau_tableau_init(&radau->tableau);
  radau->stages = g_new0(double, (3 * S + 1) * n);
  radau->residuals = radau->stages + S * n;
  radau->previous = (HyStep){.n = n, .degree = S, .terms = radau->residuals + S * n};
  radau->sizes = radau->previous.terms + S * n;
  radau->mode = g_new0(HyComplex, HY_RADAU_PAIRS * n);
  return radau;
}

static void destroy(gpointer work) {
  HyRadau *radau = work;
  for (guint pair = 0; pair < HY_RADAU_PAIRS; pair++)
    hy_band_clear(&radau->factors[pair]);
  g_free(radau->jacobian);
  g_free(radau->stages);
  g_free(radau->mode);
  g_free(radau);
}

double hy_radau_cost(HyRegime *regime) {
  const HyJacobian *shape = hy_regime_jacobian(regime);
  if (S * hy_band_bytes(shape) / 2 > MAX_MATRIX_BYTES)
    return INFINITY;
  const double one_f = hy_regime_jet_tape(regime, 1)->length + 4.0 * shape->n + 8;
  const double algebra = hy_band_work(shape) + shape->n * (200 + 30.0 * hy_jacobian_width(shape));
  return (one_f * (3 * S + hy_jacobian_width(shape)) + algebra) / (8 * one_f);
}

static gboolean prepare_matrices(HyStepper *stepper, HyRadau *radau, const HyJacobian *shape) {
  if (!radau->has_jacobian) {
    const gsize room = (gsize)shape->n * hy_jacobian_width(shape);
    if (room > radau->jacobian_room) {
      if (!hy_graph_may_allocate(stepper->plan->graph,
                                 room * sizeof(double) + HY_RADAU_PAIRS * (gsize)hy_band_bytes(shape)))
        return FALSE;
      radau->jacobian = g_renew(double, radau->jacobian, room);
      radau->jacobian_room = room;
    }
    hy_stepper_load(stepper, 0, NULL);
    hy_jacobian_evaluate(stepper->regime, radau->jacobian, NULL);
    stepper->stats->jacobian_evaluations++;
    hy_jacobian_diagonal(shape, radau->jacobian, stepper->tolerance.damping);
    radau->has_jacobian = radau->jacobian_is_new = TRUE;
    radau->factored_h = 0;
  }
  const double h = stepper->step.h;
  if (radau->factored_h == h)
    return TRUE;
  radau->factored_h = 0;
  for (guint pair = 0; pair < HY_RADAU_PAIRS; pair++) {
    const HyComplex value = radau->tableau.eigenvalues[pair], shift = {value.re / h, value.im / h};
    if (!hy_band_factor(&radau->factors[pair], shape, radau->jacobian, stepper->step.x, shift,
                        stepper->status))
      return FALSE;
  }
  radau->factored_h = h;
  return TRUE;
}

/* Continues the previous step's polynomial, if there is one and this step is not much longer. */
static void guess_stages(HyStepper *stepper, HyRadau *radau) {
  const gsize n = stepper->n;
  if (stepper->is_restarted || stepper->step.h > FURTHEST_GUESS * radau->previous.h) {
    memset(radau->stages, 0, S * n * sizeof(double));
    return;
  }
  hy_step_change(&radau->previous, 1, radau->sizes, NULL);
  for (guint k = 0; k < S; k++) {
    double *stage = radau->stages + k * n;
    hy_step_change(&radau->previous, 1 + radau->tableau.nodes[k] * stepper->step.h / radau->previous.h, stage,
                   NULL);
    for (gsize i = 0; i < n; i++)
      stage[i] -= radau->sizes[i];
  }
}

/* How far the collocation equations are from holding, in the eigenvectors' coordinates. */
static void find_residuals(HyStepper *stepper, HyRadau *radau, const guint *order) {
  const HyRadauTableau *tableau = &radau->tableau;
  const gsize n = stepper->n;
  const double per_h = 1 / stepper->step.h;
  for (guint k = 0; k < S; k++)
    hy_stepper_rates(stepper, tableau->nodes[k] * stepper->step.h, radau->stages + k * n,
                     radau->residuals + k * n);
  for (gsize place = 0; place < n; place++) {
    double residuals[S];
    for (guint k = 0; k < S; k++) {
      double slope = 0;
      for (guint other = 0; other < S; other++)
        slope += tableau->slopes[k][other] * radau->stages[other * n + order[place]];
      residuals[k] = radau->residuals[k * n + order[place]] - slope * per_h;
    }
    for (guint pair = 0; pair < HY_RADAU_PAIRS; pair++) {
      HyComplex sum = {0, 0};
      for (guint k = 0; k < S; k++) {
        sum.re += tableau->to_modes[pair][k].re * residuals[k];
        sum.im += tableau->to_modes[pair][k].im * residuals[k];
      }
      radau->mode[pair * n + place] = sum;
    }
  }
}

/* One step of the simplified Newton method. Returns its size in tolerances. */
static double iterate(HyStepper *stepper, HyRadau *radau, const guint *order) {
  const gsize n = stepper->n;
  find_residuals(stepper, radau, order);
  for (guint pair = 0; pair < HY_RADAU_PAIRS; pair++)
    hy_band_solve(&radau->factors[pair], radau->mode + pair * n);
  for (gsize place = 0; place < n; place++) {
    double size = 0;
    for (guint k = 0; k < S; k++) {
      double change = 0;
      for (guint pair = 0; pair < HY_RADAU_PAIRS; pair++)
        change += hy_complex_product(radau->tableau.from_modes[pair][k], radau->mode[pair * n + place]).re;
      radau->stages[k * n + order[place]] += change;
      size += fabs(change);
    }
    radau->sizes[order[place]] = size / S;
  }
  return hy_tolerance_norm(&stepper->tolerance, radau->sizes, stepper->step.x, radau->stages + (S - 1) * n);
}

/* 0 once the stages are found; else as for a failed step. */
static double solve_stages(HyStepper *stepper, HyRadau *radau, const guint *order) {
  double before = 0;
  for (guint round = 0; round < MAX_ITERATIONS; round++) {
    const double size = iterate(stepper, radau, order),
                 contraction = round > 0 ? size / before : FIRST_CONTRACTION;
    if (isnan(size))
      return round < 2 ? NAN : INFINITY;
    radau->contraction = round > 0 ? contraction : 0;
    if (size < LAST_UPDATE || (contraction < 1 && size * contraction / (1 - contraction) < LEFT_OVER))
      return 0;
    if (round > 1 && contraction > SLOW)
      return size < STAGNANT ? 0 : INFINITY;
    before = size;
  }
  return INFINITY;
}

static double estimate_error(HyStepper *stepper, HyRadau *radau, const guint *order) {
  hy_stepper_defect(stepper, (radau->tableau.nodes[S / 2 - 1] + radau->tableau.nodes[S / 2]) / 2,
                    radau->sizes);
  for (guint place = 0; place < stepper->n; place++)
    radau->mode[place] = (HyComplex){radau->sizes[order[place]], 0};
  hy_band_solve(&radau->factors[0], radau->mode);
  for (guint place = 0; place < stepper->n; place++)
    radau->sizes[order[place]] = fabs(radau->mode[place].re) + fabs(radau->mode[place].im);
  return hy_stepper_error(stepper, radau->sizes);
}

static double attempt(HyStepper *stepper, gpointer work) {
  HyRadau *radau = work;
  const gsize n = stepper->n;
  const HyJacobian *shape = hy_regime_jacobian(stepper->regime);
  stepper->error_order = S + 1;
  if (stepper->is_restarted && isinf(hy_radau_cost(stepper->regime))) {
    hy_status_fail(stepper->status, HY_CAUSE_LIMIT_REACHED,
                   _("An implicit method would need more than 1 GB for this model's Jacobian. Use the method "
                     "'auto' or 'rkck'."));
    return INFINITY;
  }

  stepper->keeps_h = hy_band_work(shape) > CHEAP_FACTORS;
  radau->has_jacobian &= !stepper->is_restarted;
  stepper->has_new_jacobian = !radau->has_jacobian || radau->jacobian_is_new;
  if (!prepare_matrices(stepper, radau, shape))
    return INFINITY;

  hy_jacobian_feed(shape, radau->jacobian, stepper->step.x, stepper->tolerance.feed);
  hy_stepper_raise_floor(stepper);
  guess_stages(stepper, radau);
  const double failure = solve_stages(stepper, radau, shape->order);
  if (failure != 0) {
    radau->has_jacobian = radau->jacobian_is_new;
    radau->previous.h = 0;
    return failure;
  }
  memcpy(stepper->change, radau->stages + (S - 1) * n, n * sizeof(double));
  hy_step_fit_points(&stepper->step, radau->tableau.nodes, radau->stages, S);
  return estimate_error(stepper, radau, shape->order);
}

static void accept(HyStepper *stepper, gpointer work) {
  HyRadau *radau = work;

  memcpy(radau->previous.terms, stepper->step.terms, S * (gsize)stepper->n * sizeof(double));
  radau->previous.h = stepper->step.h;
  radau->previous.spare = stepper->step.spare;
  radau->jacobian_is_new = FALSE;
  radau->has_jacobian = stepper->keeps_h && radau->contraction < FAST;
}

const HyStepMethod hy_radau = {create, destroy, attempt, accept, .is_implicit = TRUE};
