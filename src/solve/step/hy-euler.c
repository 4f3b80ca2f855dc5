/* Euler steps that are too short to matter, for the few places where no step can meet a relative tolerance.
 */
#include "solve/step/hy-stepper.h"

/* Each round reaches one more link of a chain, which is smaller by the step's share of the chain's time
 * constant. Some thirty of them end in underflow. */
#define MAX_ROUNDS 200
/* In a step that is short enough, a round either replaces a state's change or leaves it as it is. It does
 * neither if it alters it by a share between these. */
#define SETTLED 1e-6
#define REPLACED 0.1

/* Far enough from a point for 0/0 to have digits: as a share of a number, and for 0. */
#define BESIDE 1e-9
#define BESIDE_ZERO 1e-60

static gboolean make_line(HyStepper *stepper) {
  memcpy(stepper->step.terms, stepper->change, stepper->n * sizeof(double));
  stepper->step.degree = 1;
  stepper->error = 0;
  return TRUE;
}

static gboolean rests_at_zero(const HyStepper *stepper, guint state) {
  return fabs(stepper->step.x[state]) + fabs(stepper->step.h * stepper->first[state]) <=
         stepper->tolerance.least[state];
}

/* Whether what t itself feeds into those states is a power of the time within the step. */
static gboolean follows_powers_of_t(HyStepper *stepper) {
  const gsize n = stepper->n;
  double *rates = stepper->scratch;
  for (gsize k = 0; k < 3; k++)
    hy_stepper_rates(stepper, ldexp(stepper->step.h, -(int)k), NULL, rates + k * n);
  for (gsize i = 0; i < n; i++)
    if (rests_at_zero(stepper, i) &&
        fabs(rates[i] / rates[n + i] * (rates[2 * n + i] / rates[n + i]) - 1) > REPLACED)
      return FALSE;
  return TRUE;
}

/* A state that leaves 0 like t^k, with k above the method's order or not whole, has the same relative error
 * however short the step is. What matters is only that it starts on the right side, since a step a billion
 * times as long swamps the rest. Picard's iteration on the implicit Euler step gives each such state the sign
 * of its first Taylor coefficient that is not 0, of whatever order. Where f has a root of such a state, the
 * iteration is as slow for any step; as a last resort it is then damped and given its time. */
gboolean hy_euler_leave_zero(HyStepper *stepper, gboolean is_last_resort) {
  const guint n = stepper->n;
  double *change = stepper->change, *rates = stepper->scratch, *error = rates + n;
  gboolean is_settled = FALSE, leaves = FALSE;
  hy_stepper_need_jets(stepper, 1);
  if (!is_last_resort && !follows_powers_of_t(stepper))
    return FALSE;
  memset(change, 0, n * sizeof(double));
  for (guint round = 0; round < MAX_ROUNDS && !is_settled; round++) {
    hy_stepper_rates(stepper, stepper->step.h, change, rates);
    is_settled = TRUE;
    for (guint i = 0; i < n; i++) {
      const double next = stepper->step.h * rates[i];
      const double share = fabs(next - change[i]) / (fabs(next) + stepper->tolerance.least[i] / SETTLED);
      if (rests_at_zero(stepper, i) && share > SETTLED && share < REPLACED && change[i] != 0 &&
          !is_last_resort)
        return FALSE;
      is_settled &= share <= SETTLED || (round > 0 && !rests_at_zero(stepper, i));
      change[i] = is_last_resort && change[i] != 0 ? (next + change[i]) / 2 : next;
    }
  }
  for (guint i = 0; i < n; i++) {
    leaves |= rests_at_zero(stepper, i) && change[i] != 0;
    error[i] = rests_at_zero(stepper, i) ? 0 : change[i] - stepper->step.h * stepper->first[i];
  }
  if (!is_settled || !leaves || !(hy_stepper_error(stepper, error) <= 1))
    return FALSE;
  for (guint i = 0; i < n; i++)
    if (rests_at_zero(stepper, i))
      hy_tolerance_join_front(&stepper->tolerance, i);
  return make_line(stepper);
}

/* Where f is 0/0 at the start, as the rates of Hodgkin and Huxley are at two voltages, this puts its limit
 * into `rates`. FALSE if it has none. */
static gboolean find_limit(HyStepper *stepper, double *rates) {
  const gsize n = stepper->n;
  double *shift = rates + n, *other = shift + n;
  for (int side = -1; side <= 1; side += 2) {
    for (gsize i = 0; i < n; i++)
      shift[i] = side * (1 + (double)i / (double)n) * (BESIDE * fabs(stepper->step.x[i]) + BESIDE_ZERO);
    hy_stepper_rates(stepper, side * (BESIDE * fabs(stepper->step.t.high) + BESIDE_ZERO), shift,
                     side < 0 ? rates : other);
  }
  for (gsize i = 0; i < n; i++) {
    if (isnan(stepper->first[i]) && !(fabs(rates[i] - other[i]) <= REPLACED * fabs(rates[i] + other[i])))
      return FALSE;
    rates[i] = isnan(stepper->first[i]) ? rates[i] : stepper->first[i];
  }
  return TRUE;
}

/* Where f is NaN just ahead, this lets a boundary there be crossed; and where it is so here, lets the state
 * go on. */
gboolean hy_euler_cross_edge(HyStepper *stepper) {
  double *rates = stepper->scratch;
  hy_stepper_need_jets(stepper, 1);
  if (!find_limit(stepper, rates))
    return FALSE;
  for (guint i = 0; i < stepper->n; i++)
    stepper->change[i] = stepper->step.h * rates[i];
  return !isnan(hy_stepper_error(stepper, stepper->change)) && make_line(stepper);
}
