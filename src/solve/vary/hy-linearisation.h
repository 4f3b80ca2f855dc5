/* Directional derivatives of a plan's nodes, by every state and by t.
 *
 * The plan's own derivatives take a held state for a constant, which it is along a flow. So the nodes are
 * copied into a graph in which all states vary, with a machine of its own. States are in the plan's order.
 * One more state follows them, which is always 0: it moves the parameters, each at a rate of its own. */
#pragma once

#include "solve/plan/hy-regime.h"

typedef struct HyLinearisation HyLinearisation;
/* Some nodes and their derivatives. It belongs to the linearisation. */
typedef struct HyLinearMap HyLinearMap;

/* `parameter_rates` may be NULL, here and below. Parameters with a rate of 0 stay constants of the graph. */
HyLinearisation *hy_linearisation_new(HyPlan *plan, const double *parameter_rates, HyWatchdog *watchdog);
void hy_linearisation_free(HyLinearisation *linear);
/* FALSE if a new one is needed: the plan has forgotten nodes since, or one of those constants is to move. */
gboolean hy_linearisation_serves(const HyLinearisation *linear, const double *parameter_rates);
/* Starts a solve. */
void hy_linearisation_bind(HyLinearisation *linear, const double *parameter_rates);

/* It is made once for each `key`, which is the address of whatever owns the nodes. */
const HyLinearMap *hy_linearisation_map(HyLinearisation *linear, gconstpointer key, const HyNode *nodes,
                                        guint count);

/* These copy from the plan's machine: j, the levels and the noises, and the random numbers of the latest
 * jump.
 */
void hy_linearisation_take_levels(HyLinearisation *linear);
void hy_linearisation_take_draws(HyLinearisation *linear);
/* Moves to a point. `sizes` has the size of each state, and must last while the point does. */
void hy_linearisation_load(HyLinearisation *linear, double t, const double *x, const double *sizes);

void hy_linearisation_values(HyLinearisation *linear, const HyLinearMap *map, double *values);
/* The change of each node where the states change by `dx` and t by `dt`. Where the graph gives none, as for
 * `eig`, it is a central difference. */
void hy_linearisation_apply(HyLinearisation *linear, const HyLinearMap *map, const double *dx, double dt,
                            double *changes);
/* Whether such a difference has been taken in this solve. */
gboolean hy_linearisation_is_rough(const HyLinearisation *linear);
