#include "solve/plan/hy-projection.h"

#include "base/hy-number.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <string.h>

/* Down an exponential, each step gains only a factor of e, and a double spans 1,400 of them. */
#define MAX_STEPS 2000
/* A slide starts within the tolerance of its surfaces. */
#define MAX_STEPS_FOR_SLIDE 4
/* After a step of this relative size, the next would be rounding. */
#define LAST_STEP 1e-12
/* A step may miss its aim by this share of a constraint's terms, which lets it round the bends of the path.
 * That could also keep it in a cycle, so the share shrinks. */
#define SLACK 0.02
#define STEPS_TO_HALVE_SLACK 100
/* How often it may leave a point from which no step helps, and how far it moves from a singular one. */
#define MAX_ESCAPES 8
#define DISPLACEMENT 1e-3

typedef struct {
  HyRegime *regime;
  HyPlan *plan;
  void (*settle)(gpointer);
  gpointer data;
  double *from, *step, *widths; /* for each moving state */
  /* For each constraint: the size of its terms at `from`, and its residual there and at a trial. */
  double *sizes, *before, *after;
} Newton;

static void move(const Newton *newton, double share) {
  for (guint i = 0; i < newton->plan->n_moving; i++)
    hy_plan_x(newton->plan)[i] = newton->from[i] + share * newton->step[i];
  if (newton->settle != NULL)
    newton->settle(newton->data);
}

static void find_residuals(const Newton *newton, double *residuals) {
  const HyRegime *regime = newton->regime;
  hy_machine_run(&newton->plan->machine, regime->constraint_tape);
  for (guint k = 0; k < regime->n_constraints; k++)
    residuals[k] = newton->plan->machine.values[regime->constraints[k]];
}

/* How far the residuals at the machine's point are from what the share of a step should leave of them, as a
 * share of what is allowed. A constraint whose terms were all 0 has no measure yet. NaN where one has no
 * value. */
static double deviation(const Newton *newton, double share, double slack) {
  find_residuals(newton, newton->after);
  double worst = 0;
  for (guint k = 0; k < newton->regime->n_constraints; k++) {
    const double miss = fabs(newton->after[k] - (1 - share) * newton->before[k]);
    if (!isfinite(miss))
      return NAN;
    if (newton->sizes[k] > 0)
      worst = fmax(worst, miss / (share * fabs(newton->before[k]) / 2 + slack * newton->sizes[k]));
  }
  return worst;
}

/* Sets `sizes`, and returns whether every residual is 0 but for rounding. */
static gboolean measure(const Newton *newton) {
  const HyRegime *regime = newton->regime;
  hy_plan_load_box(newton->plan, regime->constraint_tape, NULL, DBL_EPSILON);
  hy_machine_enclose_outward(&newton->plan->machine, regime->constraint_tape);
  gboolean holds = TRUE;
  for (guint k = 0; k < regime->n_constraints; k++) {
    const HyBounds bounds = newton->plan->machine.bounds[regime->constraints[k]];
    newton->sizes[k] = (bounds.high - bounds.low) / DBL_EPSILON;
    holds &= hy_bounds_contain(bounds, 0) && isfinite(newton->sizes[k]);
  }
  return holds;
}

/* Newton's step from the machine's point, and its size in units of LAST_STEP. NaN where it has none. */
static double find_step(const Newton *newton, const double *least) {
  hy_regime_run_corrections(newton->regime);
  double size = 0;
  for (guint i = 0; i < newton->plan->n_moving; i++) {
    newton->step[i] = newton->plan->machine.values[newton->regime->corrections[i]];
    if (!isfinite(newton->step[i]))
      return NAN;
    size = fmax(size, fabs(newton->step[i]) / (least[i] + LAST_STEP * fabs(newton->from[i])));
  }
  return MIN(size, DBL_MAX);
}

static gboolean passes_pole(const Newton *newton, double share) {
  HyPlan *plan = newton->plan;
  const HyRegime *regime = newton->regime;
  for (guint i = 0; i < plan->n_moving; i++) {
    newton->widths[i] = fabs(share * newton->step[i]) / 2;
    hy_plan_x(plan)[i] = newton->from[i] + share * newton->step[i] / 2;
  }
  hy_plan_load_box(plan, regime->constraint_tape, newton->widths, 0);
  hy_machine_enclose(&plan->machine, regime->constraint_tape);
  for (guint k = 0; k < regime->n_constraints; k++)
    if (plan->machine.bounds[regime->constraints[k]].flaws & HY_MAY_BREAK)
      return TRUE;
  return FALSE;
}

/* Leaves the machine as far along the step as the constraints stay near to linear. If they nowhere do, as at
 * a fold, it takes the furthest point at which they have a value, and returns FALSE. */
static gboolean search_line(const Newton *newton, double size, double slack) {
  find_residuals(newton, newton->before);
  double furthest = 0, share = 1;
  while (share * size > 1) {
    const gboolean is_whole = !passes_pole(newton, share);
    move(newton, share);
    const double off = deviation(newton, share, slack);
    if (is_whole && off <= 1)
      return TRUE;
    furthest = fmax(furthest, isnan(off) ? 0 : share);
    share /= 2;
  }
  move(newton, furthest);
  return FALSE;
}

/* From a guess at which the Jacobian is singular or a term has no value, as 0 is for q |q| and for log q. */
static void displace(const Newton *newton) {
  for (guint i = 0; i < newton->plan->n_moving; i++)
    newton->step[i] =
        newton->plan->is_algebraic[i] ? fabs(newton->from[i]) + DISPLACEMENT - newton->from[i] : 0;
  move(newton, 1);
}

static gboolean solve(const Newton *newton, const double *least, HyStatus *status, gboolean is_dae) {
  guint n_escapes = 0;
  for (guint round = 0; round < (is_dae ? MAX_STEPS : MAX_STEPS_FOR_SLIDE); round++) {
    memcpy(newton->from, hy_plan_x(newton->plan), newton->plan->n_moving * sizeof(double));
    const gboolean holds = measure(newton);
    if (holds && !is_dae)
      return TRUE;
    /* With no step, equations that hold are not of index 1. */
    const double size = find_step(newton, least);
    if (holds)
      return !isnan(size);
    if (size > 0 && size <= 1) {
      move(newton, 1);
      return TRUE;
    }
    if (size > 0 && search_line(newton, size, SLACK * exp2(-(double)round / STEPS_TO_HALVE_SLACK)))
      continue;
    if (!is_dae || ++n_escapes > MAX_ESCAPES || !hy_status_poll(status))
      return !is_dae && round > 0;
    if (!(size > 0))
      displace(newton);
  }
  return !is_dae;
}

gboolean hy_project(HyRegime *regime, const double *least, HyStatus *status, void (*settle)(gpointer),
                    gpointer data) {
  HyPlan *plan = regime->plan;
  g_assert(regime->corrections != NULL && regime->n_constraints > 0);
  if (regime->constraint_tape == NULL)
    regime->constraint_tape = hy_plan_compile(plan, regime->constraints, regime->n_constraints);
  const gsize n = plan->n_moving, m = regime->n_constraints, bytes = n * sizeof(double);
  g_autofree double *start = g_new0(double, 4 * n + 1 + 3 * m);
  double *sizes = start + 4 * n + 1;
  const Newton newton = {regime,        plan,          settle, data,      start + n,
                         start + 2 * n, start + 3 * n, sizes,  sizes + m, sizes + 2 * m};
  const gboolean is_dae = plan->free_flow->corrections != NULL;
  memcpy(start, hy_plan_x(plan), bytes);
  if (solve(&newton, least, status, is_dae))
    return memcmp(start, hy_plan_x(plan), bytes) != 0;

  memcpy(hy_plan_x(plan), start, bytes);
  if (settle != NULL)
    settle(data);
  return is_dae &&
         hy_status_fail(
             status, HY_CAUSE_SOLVER_FAILED,
             _("The algebraic equations could not be solved at t = %s. Start their components closer to a "
               "solution, and check that the equations determine them: the DAE must be of index 1."),
             HY_ROUNDED(plan->machine.values[plan->time], 6));
}
