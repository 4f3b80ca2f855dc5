/* Which method takes the steps. `auto` takes Taylor's. Where that fails it goes on with rkck, and moves up to
 * rk8pd in long smooth flows. It tries Radau's method where the steps are held down by the fastest mode of f
 * and not by the solution (Hairer and Wanner, Solving ODEs II, §IV.2). The thresholds were tuned on the
 * benchmark, and bear on speed alone. */
#include "solve/step/hy-stepper.h"

#include "expr/hy-random.h"

/* A full matrix of more rows takes too long to factor without a look for a cancel. */
#define MAX_STATES_FOR_DENSE 200
#define STEPS_BETWEEN_CHECKS 16
#define RADAU_STEPS_BETWEEN_CHECKS 6
#define SHORTEST_PAUSE 8
#define LONGEST_PAUSE 4096

/* rk8pd takes over after this many steps whose error was over this share of the tolerance, if that is tight.
 */
#define HARD_STEPS 4
#define HARD_ERROR 0.05
#define LOOSEST_FOR_HIGH_ORDER 1e-6
#define MAX_LENGTH_FOR_THIRD_DERIVATIVE 20000

/* h times the spectral radius at which stability, and not accuracy, may be what holds a method's steps down;
 * and the edge of rkck's region of stability. */
#define RKCK_REACH 0.8
#define RK8PD_REACH 2
#define STABLE_REACH 3
#define QUIET 0.1
/* Radau's first step, in explicit steps. */
#define RADAU_GAIN 8
/* A multistep method's first step, which is of order 1, as a share of its starter's. */
#define FIRST_ORDER_SHARE 1e-3
#define NEAR_COLLAPSE (100 * HY_COLLAPSED_STEP)
/* The power method's difference, as a share of each state; and how much of its direction is drawn anew. */
#define DIFFERENCE 1e-7
#define STIRRING 1e-3

const HyStepMethod *hy_step_method(HyMethod method) {
  static const HyStepMethod *const methods[HY_N_METHODS] = {
      [HY_METHOD_RK2] = &hy_rk2,     [HY_METHOD_RK4] = &hy_rk4,         [HY_METHOD_RKF45] = &hy_rkf45,
      [HY_METHOD_RKCK] = &hy_rkck,   [HY_METHOD_RK8PD] = &hy_rk8pd,     [HY_METHOD_RK4IMP] = &hy_rk4imp,
      [HY_METHOD_BSIMP] = &hy_bsimp, [HY_METHOD_MSADAMS] = &hy_msadams, [HY_METHOD_MSBDF] = &hy_msbdf,
      [HY_METHOD_RADAU] = &hy_radau, [HY_METHOD_TAYLOR] = &hy_taylor};
  g_assert(methods[method] != NULL);
  return methods[method];
}

static void use(HyStepper *stepper, HyMethod method) {
  stepper->method = method;
  stepper->is_restarted = TRUE;
  stepper->stats->method = hy_option_word(HY_OPTION_METHOD, method);
  memset(stepper->tolerance.damping, 0, stepper->n * sizeof(double));
  memset(stepper->tolerance.feed, 0, stepper->n * sizeof(double));
}

void hy_choice_begin(HyStepper *stepper) {
  const HyMethod asked = stepper->options->method;
  use(stepper, asked == HY_METHOD_AUTO                                                ? HY_METHOD_TAYLOR
               : hy_step_method(asked)->is_dense && stepper->n > MAX_STATES_FOR_DENSE ? HY_METHOD_RADAU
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
    scales[i] = DIFFERENCE * stepper->tolerance.errors[i] / stepper->tolerance.relative[i];
    nudge[i] =
        scales[i] * (direction[i] + (random != NULL ? STIRRING * (hy_random_uniform(random) - 0.5) : 0));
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

/* Whether the latest step changed no state by much, so that a fast mode is no part of the solution. */
static gboolean is_quiet(const HyStepper *stepper) {
  for (guint i = 0; i < stepper->n; i++)
    if (fabs(stepper->change[i]) > QUIET * fabs(stepper->step.x[i]))
      return FALSE;
  return TRUE;
}

static void consider_radau(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  const double room =
      MIN(stepper->largest_h, stepper->options->tspan[1] - stepper->step.t.high) / stepper->next_h;
  choice->until_check = choice->pause;
  if (room < RADAU_GAIN)
    return;
  choice->explicit_reach = reach(stepper);
  if (!(choice->explicit_reach >
        (stepper->method != HY_METHOD_RKCK && !is_quiet(stepper) ? RK8PD_REACH : RKCK_REACH)) ||
      room < 2 * hy_radau_cost(stepper->regime))
    return;
  use(stepper, HY_METHOD_RADAU);
  stepper->next_h *= RADAU_GAIN;
  choice->is_trial = TRUE;
  choice->until_check = RADAU_STEPS_BETWEEN_CHECKS;
}

/* A trial that does not pay doubles the pause before the next. */
static void reconsider_radau(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  const double now = reach(stepper);
  const gboolean pays = now > MIN(choice->explicit_reach, STABLE_REACH) * hy_radau_cost(stepper->regime) / 2;
  choice->pause = pays || !choice->is_trial ? STEPS_BETWEEN_CHECKS : MIN(2 * choice->pause, LONGEST_PAUSE);
  choice->is_trial = FALSE;
  choice->until_check = pays ? RADAU_STEPS_BETWEEN_CHECKS : choice->pause;
  if (pays)
    return;
  use(stepper, HY_METHOD_RKCK);
  stepper->next_h /= MAX(2, now / 2);
}

static gboolean suits_high_order(const HyStepper *stepper) {
  return stepper->tolerance.reltol <= LOOSEST_FOR_HIGH_ORDER && !hy_regime_is_opaque(stepper->regime) &&
         hy_regime_jet_tape(stepper->regime, 1)->length <= MAX_LENGTH_FOR_THIRD_DERIVATIVE;
}

static gboolean is_near_collapse(const HyStepper *stepper, double h) {
  return h < NEAR_COLLAPSE * stepper->elapsed;
}

/* A multistep method that starts again at order 1 does not get through a spike or a singular point. And at
 * its low orders it damps an oscillation that grows slowly, even in steps that resolve it. */
static gboolean needs_starter(const HyStepper *stepper, double h) {
  return is_near_collapse(stepper, h) || stepper->growth.fastest > 0;
}

/* A series is not projected onto constraints, and has no floor to carry it through a singular point. */
static gboolean suits_taylor(const HyStepper *stepper, double h) {
  return stepper->regime->n_constraints == 0 && stepper->regime->n_sliding == 0 &&
         !is_near_collapse(stepper, h);
}

static void choose_taylor_or_not(HyStepper *stepper, double h) {
  HyMethodChoice *choice = &stepper->choice;
  choice->until_taylor -= choice->until_taylor > 0;
  const gboolean suits = choice->until_taylor == 0 && suits_taylor(stepper, h);
  if (suits != (stepper->method == HY_METHOD_TAYLOR))
    use(stepper, suits ? HY_METHOD_TAYLOR : HY_METHOD_RKCK);
  choice->taylor_pause -= suits && choice->taylor_pause > 0;
}

/* Failures that come close together double the pause. */
gboolean hy_choice_hands_over(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  if (stepper->method != HY_METHOD_TAYLOR)
    return FALSE;
  choice->until_taylor = choice->taylor_pause = MIN(2 * choice->taylor_pause + SHORTEST_PAUSE, LONGEST_PAUSE);
  use(stepper, HY_METHOD_RKCK);
  return TRUE;
}

void hy_choice_before_attempt(HyStepper *stepper, double h) {
  if (stepper->choice.named == HY_METHOD_TAYLOR && stepper->method != HY_METHOD_RADAU)
    choose_taylor_or_not(stepper, h);
  if (G_UNLIKELY(needs_starter(stepper, h)) && hy_step_method(stepper->method)->starter != HY_METHOD_AUTO) {
    stepper->method = hy_step_method(stepper->method)->starter;
    stepper->is_restarted = TRUE;
  }
}

void hy_choice_after_step(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  if (stepper->method == hy_step_method(choice->named)->starter &&
      !needs_starter(stepper, FIRST_ORDER_SHARE * FIRST_ORDER_SHARE * stepper->next_h)) {
    use(stepper, choice->named);
    stepper->next_h *= FIRST_ORDER_SHARE;
  }
  if (stepper->options->method != HY_METHOD_AUTO || stepper->n == 0)
    return;
  choice->steps_in_flow++;
  if (stepper->method == HY_METHOD_RKCK && stepper->error > HARD_ERROR &&
      ++choice->hard_steps % HARD_STEPS == 0 && suits_high_order(stepper)) {
    use(stepper, HY_METHOD_RK8PD);
    stepper->next_h *= 2;
  }
  if (--choice->until_check == 0)
    (stepper->method == HY_METHOD_RADAU ? reconsider_radau : consider_radau)(stepper);
}

void hy_choice_after_restart(HyStepper *stepper) {
  HyMethodChoice *choice = &stepper->choice;
  if (stepper->options->method != HY_METHOD_AUTO) {
    const HyMethod starter = hy_step_method(choice->named)->starter;
    if (starter != HY_METHOD_AUTO)
      stepper->method = starter;
  } else if (stepper->method == HY_METHOD_RK8PD && choice->steps_in_flow == 0) {
    use(stepper, HY_METHOD_RKCK);
  }
  choice->steps_in_flow = choice->hard_steps = 0;
}
