/* Single shooting: one period of the solution as a map, whose fixed point is the orbit.
 *
 * The map starts at an anchor in the middle of a flow, where every nearby point can flow too; just after a
 * jump, Newton's iterates would fall outside C. What ends it, and what is unknown beside the free states:
 *
 *                 with jumps                                     without
 *   autonomous    `delay` after the last jump                    the period, which is unknown
 *   forced        the same; the anchor's phase is unknown        a whole number of cycles
 *
 * With jumps this is a Poincaré map. Without, an autonomous orbit can slide along itself, so one more
 * equation keeps each correction at right angles to the flow (Seydel, Practical Bifurcation and Stability
 * Analysis). Unknowns and equations are scaled by the sizes of the states, so units do not matter.
 */
#pragma once

#include "orbit/hy-orbit.h"
#include "orbit/parts/hy-algebra.h"
#include "orbit/parts/hy-turns.h"

typedef struct HyAnchor {
  guint n_jumps;
  guint lead;      /* the jump after which the orbit is said to begin, counted from the anchor, from 1 */
  double delay;    /* since the jump before */
  double period;   /* exact if it is an unknown; else that of the latest shot */
  double n_cycles; /* of the forcing, in a period */
  double phase;    /* the anchor's t, in those cycles */
  guint n_states;
  double x[];
} HyAnchor;

/* The caller frees these with g_free(). */
HyAnchor *hy_anchor_new(const double *x, guint n_states);
HyAnchor *hy_anchor_copy(const HyAnchor *anchor);
/* Makes its period so many times as long. FALSE, with no change, unless its jumps and cycles stay whole. */
gboolean hy_anchor_repeat(HyAnchor *anchor, double times);

/* The equations that pick one orbit of a family. */
typedef struct {
  guint count;
  /* Either these outputs keep their initial values, or else normals · (unknowns - origin) = 0, unscaled. */
  guint *outputs;
  double *normals, *origin;
} HyLevels;

typedef struct {
  HySolver *solver;
  const HySystem *system;
  const HyInputs *inputs;
  double forcing; /* 0 if it is autonomous */
  /* Or NULL: how the parameters, and below the forcing, change as a branch's parameter does by
   * `value_change`. */
  const double *parameter_changes;
  double forcing_change, value_change;
  /* With those: the inputs after the share `nearby_share` of that change. */
  const HyInputs *nearby;
  double nearby_share;
  HyOrbitWatch watch;
  double share_done;
  gboolean has_flow;
  HyStateRole *roles;
  double *turns;
  guint n_free, *free; /* the slots */
  double *floors;      /* for each state, the least that its scale may be */
  double *scales;      /* for each free state, and then for the further unknown */
  HyLevels levels;
  HyFormula *outputs, *time_rates; /* the second has a result for each state, or is NULL if all are 0 */
} HyShooter;

/* All is borrowed. `inputs` and `forcing` may be replaced later. */
void hy_shooter_init(HyShooter *shooter, HySolver *solver, const HyInputs *inputs, double forcing,
                     const HyOrbitWatch *watch);
void hy_shooter_clear(HyShooter *shooter);
void hy_shooter_drop_levels(HyShooter *shooter);

static inline gboolean hy_shooter_is_cancelled(const HyShooter *shooter) {
  return g_cancellable_is_cancelled(shooter->watch.cancellable);
}

/* Gives the states that stand for t their values at that time. */
void hy_shooter_set_time(const HyShooter *shooter, double t, double *x);

/* A solve of the shooter's inputs from another start. */
typedef struct {
  const double *x0;
  double tspan[2], jspan[2];
  gboolean is_tight;       /* to the tolerance of shooting */
  gboolean keeps_sampling; /* of the options; otherwise each flow has some samples inside it */
  gboolean shows_progress;
  HyVariations *variations;
  const GArray *marks; /* or NULL: the only times at which a flow has samples */
  double first_measured_j;
} HyLeg;

HyArc *hy_shooter_solve(HyShooter *shooter, const HyLeg *leg);

typedef struct {
  HyAnchor *anchor;
  HyArc *arc;
  gboolean is_whole; /* it made the anchor's jumps and came back to its modes; if not, the rest is unset */
  gsize size;        /* the number of unknowns */
  /* Unscaled. `map` is the derivative of the end by the start, or NULL; `rates` has f at the end, and
   * `first_rates` at the start, which may be a rounding error off a slide; `by_value` is the gap's derivative
   * by a branch's parameter. */
  double *gap, *rates, *first_rates, *by_value;
  gsl_matrix *map;
} HyShot;

HyShot *hy_shoot(HyShooter *shooter, const HyAnchor *from, gboolean differentiates);
void hy_shot_free(HyShot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyShot, hy_shot_free)

static inline void hy_shot_replace(HyShot **place, HyShot *shot) {
  hy_shot_free(*place);
  *place = shot;
}

static inline gboolean hy_shot_is_one_step(const HyShooter *shooter, const HyShot *shot) {
  return !shooter->has_flow && shot->anchor->n_jumps == 1;
}

/* How many turns a state makes over a whole shot, with their sign. */
double hy_shot_count_turns(const HyShooter *shooter, const HyShot *shot, guint slot);

/* Whether the further unknown is the period. */
gboolean hy_shooter_seeks_period(const HyShooter *shooter, const HyAnchor *anchor);
double *hy_anchor_unknown(const HyShooter *shooter, HyAnchor *anchor, gsize which);
/* A copy, moved by `share` of a scaled step. */
HyAnchor *hy_shot_moved(const HyShooter *shooter, const HyShot *shot, const double *step, double share);
/* The largest scaled difference of the free states. */
double hy_anchor_distance(const HyShooter *shooter, const HyAnchor *a, const HyAnchor *b);
/* Takes the scales from a whole shot. */
void hy_shooter_rescale(HyShooter *shooter, const HyShot *shot);

static inline gsize hy_shot_count_equations(const HyShooter *shooter, const HyShot *shot) {
  return shot->size + shooter->levels.count;
}

/* These three are scaled. The Jacobian fills the top left of `matrix`. */
void hy_shot_residuals(const HyShooter *shooter, const HyShot *shot, double *residuals);
void hy_shot_jacobian(const HyShooter *shooter, const HyShot *shot, gsl_matrix *matrix);
gsl_matrix *hy_shot_scaled_map(const HyShooter *shooter, const HyShot *shot);
/* The largest residual; infinite unless the shot is whole. */
double hy_shot_closure(const HyShooter *shooter, const HyShot *shot);
/* The same, less what a wrong guess at the period explains. */
double hy_shot_miss(const HyShooter *shooter, const HyShot *shot);
/* How far the states that flow range over the shot, scaled; or else the other free states, or else the modes.
 * It is 0 at an equilibrium, but 1 for one step of a map. */
double hy_shot_extent(const HyShooter *shooter, const HyShot *shot);

/* An output at the anchor, or with NULL at the initial state. `gradient`, which may be NULL, gets its scaled
 * derivative by each free state. */
double hy_shooter_output(const HyShooter *shooter, guint output, const HyAnchor *anchor, double *gradient);

/* Closure at which Newton's method stops, and that which will do where it gains no more. */
#define HY_CLOSED 1e-11
#define HY_NEARLY_CLOSED 1e-8

/* Replaces a whole shot that has its derivative by better ones, and returns whether the last closes. */
gboolean hy_newton(HyShooter *shooter, HyShot **shot);
