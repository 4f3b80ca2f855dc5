/* Keeps a step from damping a mode that grows.
 *
 * An implicit method damps every mode that is too fast for its step, also one that in truth grows. While that
 * mode is smaller than the tolerance no error estimate sees it, so the steps would follow an equilibrium that
 * has turned unstable, or cross to an unstable root. The Jacobian shows it.
 *
 * A mode that grows only between two looks does so where the Jacobian turns back, so there is one more look
 * there. */
#include "solve/step/hy-stepper.h"

#include "solve/step/hy-spectrum.h"

/* The most that h |λ| may be for a mode that grows. Radau's method then takes 2e-8 of it in a step. */
#define REACH 2
/* An explicit method that stability holds down damps a little too, and has h |λ| over this. */
#define EXPLICIT_REACH 0.1
/* Looks in tspan at least: within long steps too, since a mode may grow for a while only. */
#define LOOKS_IF_SMALL 128
#define LOOKS_IF_LARGE 12
/* Steps between looks that cost more than a step: while a mode grows, and while none is known to. */
#define STEPS_WHILE_GROWING 32
#define STEPS_WHILE_STABLE 256
/* An entry turns back if it passes its values at the looks by this share of them. */
#define TURN_IF_SMALL 1e-9
#define TURN_IF_LARGE 1e-3
#define N_BANDS 5

/* A state that stands quite still, as a species that is absent does, has nothing that could grow. */
static void leave_out_still_states(const HyStepper *stepper, const HyJacobian *shape, double *band) {
  const gsize width = hy_jacobian_width(shape);
  for (guint row = 0; row < shape->n; row++)
    if (stepper->change[shape->order[row]] == 0)
      memset(band + row * width, 0, width * sizeof(double));
}

static gboolean make_room(HyStepper *stepper, gsize length) {
  HyGrowth *growth = &stepper->growth;
  if (length <= growth->room)
    return TRUE;
  if (!hy_graph_may_allocate(stepper->plan->graph, N_BANDS * length * sizeof(double)))
    return FALSE;
  g_free(growth->band);
  growth->band = g_new0(double, N_BANDS *length);
  growth->room = length;
  growth->stable_length = growth->n_past = 0;
  return TRUE;
}

/* Takes in the Jacobian of a look at θ. Returns the θ after `from` at which the entry that turns back most
 * does so, by a parabola through the last three looks; or NaN. */
static double find_turn(HyStepper *stepper, const HyJacobian *shape, double from, double theta) {
  HyGrowth *growth = &stepper->growth;
  const gsize length = (gsize)shape->n * hy_jacobian_width(shape);
  if (length > growth->room)
    return NAN;
  const guint older = growth->n_past % 2;
  const double *band = growth->band, *second = band + (4 - older) * growth->room;
  double *first = growth->band + (3 + older) * growth->room;
  const double h = stepper->step.h, t = hy_step_time(&stepper->step, theta), width = (theta - from) * h;
  const double to_first = t - growth->past_times[older], to_second = t - growth->past_times[!older];
  double most = shape->n <= HY_SMALL_SPECTRUM ? TURN_IF_SMALL : TURN_IF_LARGE, turn = NAN;
  for (gsize i = 0; i < length && growth->n_past >= 2; i++) {
    if (band[i] == second[i])
      continue;
    const double chord = (band[i] - second[i]) / to_second;
    const double bend = ((band[i] - first[i]) / to_first - chord) / (to_second - to_first);
    const double back = (chord / bend + to_second) / 2, nearest = MIN(back, width - back);
    const double share = fabs(bend) * nearest * nearest / fmax(fabs(band[i]), fabs(second[i]));
    if (nearest > 0 && share > most) {
      most = share;
      turn = theta - back / h;
    }
  }
  memcpy(first, band, length * sizeof(double));
  growth->past_times[older] = t;
  growth->n_past++;
  return turn;
}

/* The size of the fastest mode that grows at θ, or 0. Unless `is_thorough`, a large system is searched only
 * on a sign of a real one. */
static double look(HyStepper *stepper, const HyJacobian *shape, double theta, gboolean is_thorough) {
  HyGrowth *growth = &stepper->growth;
  const gsize length = (gsize)shape->n * hy_jacobian_width(shape), bytes = length * sizeof(double);
  if (!make_room(stepper, length))
    return 0;
  double *band = growth->band, *stable = band + growth->room, *spare = stable + growth->room;
  if (theta < 1)
    hy_step_change(&stepper->step, theta, stepper->scratch, NULL);
  hy_stepper_load(stepper, theta * stepper->step.h, theta < 1 ? stepper->scratch : stepper->change);
  hy_jacobian_evaluate(stepper->regime, band, NULL);
  stepper->stats->jacobian_evaluations++;
  leave_out_still_states(stepper, shape, band);

  const double *tspan = stepper->options->tspan;
  const HySpectrum spectrum = {shape, band, 1 / (tspan[1] - tspan[0])};
  /* A mode that is known is kept in sight, though the steps now resolve it. */
  const double reach = hy_step_method(stepper->method)->is_implicit ? REACH : EXPLICIT_REACH;
  const double size = fmin(reach / stepper->step.h, growth->fastest > 0 ? growth->fastest / 2 : INFINITY);
  if (growth->stable_length == length && size >= growth->stable_from && memcmp(band, stable, bytes) == 0)
    return 0;
  if (shape->n <= HY_SMALL_SPECTRUM) {
    const double fastest = hy_spectrum_passes_routh(&spectrum, size)
                               ? 0
                               : hy_spectrum_fastest_growing(&spectrum, size, stepper->status);
    return fastest < size ? 0 : fastest;
  }
  if ((!is_thorough && hy_spectrum_has_positive_pivots(&spectrum, size, spare)) ||
      hy_spectrum_is_dominant(&spectrum, spare))
    return 0;
  const double from = fmin(size, REACH / stepper->largest_h),
               fastest = hy_spectrum_fastest_growing(&spectrum, from, stepper->status);
  memcpy(stable, band, bytes);
  growth->stable_length = fastest < size ? length : 0;
  growth->stable_from = fmax(from, fastest);
  return fastest < size ? 0 : fastest;
}

void hy_growth_begin(HyStepper *stepper) {
  HyGrowth *growth = &stepper->growth;
  *growth = (HyGrowth){growth->band, growth->room, .looked_at = stepper->options->tspan[0]};
}

double hy_growth_longest_step(HyStepper *stepper) {
  HyGrowth *growth = &stepper->growth;
  const gboolean is_implicit = hy_step_method(stepper->method)->is_implicit, is_known = growth->fastest > 0;
  const gboolean is_small = stepper->n <= HY_SMALL_SPECTRUM;
  /* Where stability holds an explicit method down, `auto` tries Radau's. */
  if (stepper->n == 0 ||
      !(is_implicit || is_known || (is_small && stepper->options->method != HY_METHOD_AUTO)))
    return INFINITY;
  const double *tspan = stepper->options->tspan, h = stepper->step.h, end = hy_step_time(&stepper->step, 1);
  const double spacing = (tspan[1] - tspan[0]) / (is_small ? LOOKS_IF_SMALL : LOOKS_IF_LARGE);
  const gboolean is_due = ++growth->n_steps >= (is_known ? STEPS_WHILE_GROWING : STEPS_WHILE_STABLE) ||
                          (is_implicit && end - growth->looked_at >= spacing) || growth->fastest * h > REACH;
  /* Where the method keeps its Jacobian over many steps, one for each would be most of the work. */
  const gboolean is_cheap = is_implicit && (is_small || (!is_known && stepper->has_new_jacobian));
  if (!is_due && !is_cheap)
    return REACH / growth->fastest;

  const HyJacobian *shape = hy_regime_jacobian(stepper->regime);
  const guint count = is_small ? 1 + (guint)(h / spacing) : 1;
  double fastest = 0;
  growth->has_turned &= !is_small && !is_due && !is_known;
  for (guint k = 1; k <= count && fastest * h <= REACH; k++) {
    fastest = fmax(fastest, look(stepper, shape, (double)k / count, is_due));
    const double turn = find_turn(stepper, shape, (k - 1.0) / count, (double)k / count);
    if (is_implicit && turn > 0 && !growth->has_turned && fastest == 0) {
      fastest = look(stepper, shape, turn, TRUE);
      growth->has_turned = !is_small;
    }
  }
  growth->fastest = fastest;
  if (is_due && fastest * h <= REACH) {
    growth->n_steps = 0;
    growth->looked_at = end;
  }
  return REACH / fastest;
}
