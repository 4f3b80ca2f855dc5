/* Which method takes the steps. `auto` starts with rkck, moves up to rk8pd in long smooth flows, and tries
 * Radau's method where the steps are held down by the fastest mode of f and not by the solution. */
#include "hy-stepper.h"

#include "hy-random.h"

/* GSL's implicit methods factor dense matrices, and cannot be cancelled while they do. */
#define MOST_STATES_FOR_GSL_IMPLICIT 200
#define MOST_LENGTH_FOR_THIRD_DERIVATIVE 20000
#define STEPS_BETWEEN_CHECKS 16
#define RADAU_STEPS_BETWEEN_CHECKS 6

static void use(HyStepper *stepper, HyMethod method) {
  stepper->method = method;
  stepper->is_restarted = TRUE;
  stepper->stats->method = hy_option_words(HY_OPTION_METHOD)[method];
}

void hy_choice_begin(HyStepper *stepper) {
  const HyMethod asked = stepper->options->method;
  const gboolean is_dense = asked == HY_METHOD_RK4IMP || asked == HY_METHOD_BSIMP || asked == HY_METHOD_MSBDF;
  use(stepper, asked == HY_METHOD_AUTO                                 ? HY_METHOD_RKCK
               : is_dense && stepper->n > MOST_STATES_FOR_GSL_IMPLICIT ? HY_METHOD_RADAU
                                                                       : asked);
  stepper->choice = (HyMethodChoice){.named = stepper->method,
                                     .until_check = STEPS_BETWEEN_CHECKS,
                                     .pause = STEPS_BETWEEN_CHECKS,
                                     .direction = stepper->choice.direction};
  for (guint i = 0; i < stepper->n; i++)
    stepper->choice.direction[i] = 0;
}

/* One step of the power method on differences of f. Returns by how much f stretches the direction. */
static double stretch(HyStepper *stepper, HyRandom *random) {
  double *direction = stepper->choice.direction, *nudge = stepper->scratch, *scales = nudge + stepper->n;
  for (guint i = 0; i < stepper->n; i++) {
    scales[i] = 1e-7 * (fabs(stepper->step.x[i]) + stepper->abstol[i] / stepper->reltol);
    nudge[i] = scales[i] * (direction[i] + (random != NULL ? 1e-3 * (hy_random_uniform(random) - 0.5) : 0));
  }
  hy_stepper_rates(stepper, 0, nudge, direction);
  double size = 0;
  for (guint i = 0; i < stepper->n; i++) {
    direction[i] = (direction[i] - stepper->first[i]) / scales[i];
    size = fmax(size, fabs(direction[i]));
  }
  for (guint i = 0; i < stepper->n; i++)
    direction[i] = isnormal(size) && isfinite(direction[i]) ? direction[i] / size : 0;
  return size;
}

/* The next step's size times the spectral radius of the Jacobian. Two stretches even out an oscillation. */
static double reach(HyStepper *stepper) {
  HyRandom random = {stepper->stats->steps};
  hy_stepper_need_jets(stepper, 1);
  stretch(stepper, &random);
  const double first = stretch(stepper, NULL);
  return MIN(stepper->next_h, stepper->largest_h) * sqrt(first * stretch(stepper, NULL));
}

static void consider_radau(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  const double room =
      MIN(stepper->largest_h, stepper->options->tspan[1] - stepper->step.t.high) / stepper->next_h;
  choice->until_check = choice->pause;
  if (room < 8)
    return;
  choice->explicit_reach = reach(stepper);
  if (!(choice->explicit_reach > (stepper->method == HY_METHOD_RK8PD ? 2 : 0.8)) ||
      room < 2 * hy_radau_cost(stepper->regime))
    return;
  use(stepper, HY_METHOD_RADAU);
  stepper->next_h *= 8;
  choice->is_trial = TRUE;
  choice->until_check = RADAU_STEPS_BETWEEN_CHECKS;
}

/* A trial that does not pay doubles the pause before the next. */
static void reconsider_radau(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  const double now = reach(stepper);
  const gboolean pays = now > MIN(choice->explicit_reach, 3) * hy_radau_cost(stepper->regime) / 2;
  choice->pause = pays || !choice->is_trial ? STEPS_BETWEEN_CHECKS : MIN(2 * choice->pause, 4096);
  choice->is_trial = FALSE;
  choice->until_check = pays ? RADAU_STEPS_BETWEEN_CHECKS : choice->pause;
  if (pays)
    return;
  use(stepper, HY_METHOD_RKCK);
  stepper->next_h /= MAX(2, now / 2);
}

static gboolean suits_high_order(const HyStepper *stepper) {
  return stepper->reltol <= 1e-6 && !hy_regime_is_opaque(stepper->regime) &&
         hy_regime_jet_tape(stepper->regime, 1)->length <= MOST_LENGTH_FOR_THIRD_DERIVATIVE;
}

/* It starts at order 1, which would lose a bounce smaller than abstol, so another takes the first step. */
static gboolean is_multistep(HyMethod method) {
  return method == HY_METHOD_MSADAMS || method == HY_METHOD_MSBDF;
}

void hy_choice_after_step(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  if (is_multistep(choice->named) && stepper->method != choice->named) {
    use(stepper, choice->named);
    stepper->next_h *= 1e-3;
  }
  if (stepper->options->method != HY_METHOD_AUTO || stepper->n == 0)
    return;
  choice->steps_in_flow++;
  if (stepper->method == HY_METHOD_RKCK && stepper->error > 0.05 && ++choice->hard_steps % 4 == 0 &&
      suits_high_order(stepper)) {
    use(stepper, HY_METHOD_RK8PD);
    stepper->next_h *= 2;
  }
  if (--choice->until_check == 0)
    (stepper->method == HY_METHOD_RADAU ? reconsider_radau : consider_radau)(stepper);
}

void hy_choice_after_restart(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  if (is_multistep(choice->named))
    stepper->method = choice->named == HY_METHOD_MSADAMS ? HY_METHOD_RKCK : HY_METHOD_RADAU;
  if (stepper->options->method == HY_METHOD_AUTO && stepper->method == HY_METHOD_RK8PD &&
      choice->steps_in_flow == 0)
    use(stepper, HY_METHOD_RKCK);
  choice->steps_in_flow = choice->hard_steps = 0;
}
