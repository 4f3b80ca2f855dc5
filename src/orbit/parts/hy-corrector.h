/* One step of Keller's pseudo-arclength continuation (Kuznetsov, Elements of Applied Bifurcation Theory,
 * chapter 10). The parameter is one more unknown. A step goes along the branch's tangent, and Newton's method
 * comes back to the branch at right angles to it, which works at a fold as anywhere else. */
#pragma once

#include "orbit/hy-branch.h"
#include "orbit/parts/hy-floquet.h"

typedef struct {
  HyShooter shooter;
  const HyBranchRequest *request;
  HyInputs *inputs; /* the shooter's */
  HyInputs *nearby; /* those at a slightly other value */
  double nearby_change, *parameter_changes;
  double unit; /* the parameter's scale */
  guint n_conserved;
  gboolean met_other_events; /* a shot has had other events than the station that it came from */
} HyCorrector;

void hy_corrector_clear(HyCorrector *corrector);

/* A point of the branch. */
typedef struct {
  double value;
  HyShot *shot;
  HyFloquet floquet;
  double *tangent; /* scaled, of length 1; the parameter is last */
  HyOrbit *orbit;
  guint n_iterations;
} HyStation;

void hy_station_free(HyStation *station);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyStation, hy_station_free)

static inline double hy_station_heading(const HyStation *station) {
  return station->tangent[station->shot->size];
}

/* Gives the shooter the inputs at a value. FALSE if there are none. */
gboolean hy_corrector_move(HyCorrector *corrector, double value);

/* These return NULL where they fail. */

/* At an anchor that nearly closes, with a tangent along which the parameter goes the way of `heading`. */
HyStation *hy_station_at(HyCorrector *corrector, const HyAnchor *anchor, double value, double heading);
/* A step of this length on, or if `value` is not NaN, at exactly that value near there. */
HyStation *hy_station_after(HyCorrector *corrector, const HyStation *from, double length, double value);

/* How far along the first station's tangent the second lies. */
double hy_station_distance(const HyCorrector *corrector, const HyStation *from, const HyStation *to);
gboolean hy_shots_have_same_events(const HyShot *a, const HyShot *b);
