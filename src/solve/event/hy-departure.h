/* How the flow leaves a point: to which side of each surface that the point is on, or along it. */
#pragma once

#include "solve/event/hy-direction.h"

typedef struct {
  HySolutionPoint *point;
  HyRegime *regime;
  HyRegime *flown; /* or NULL: that of the latest flow, which others still point to */
  /* Where f switches at the point, whether the flow stays in C has been found out on the way. */
  gboolean is_checked, can_flow;
  /* No side and no sliding motion agrees with itself. */
  gboolean is_undecided;
  /* It would slide along more surfaces than `regime` can take on. */
  gboolean is_too_large;
  /* f drives the state over a switch beyond which f is NaN. */
  gboolean meets_nan;
  /* A switch that the slides imply keeps the side that it has, and so bears some of their load. */
  gboolean shares_load;
  gboolean keeps_regimes;

  /* HySurface: the switches at the point, those of them that read other levels, and the other surfaces of C.
   */
  GPtrArray *switches, *nested_switches, *bounds_of_set;
  GArray *slides, *exits;
} HyDeparture;

void hy_departure_init(HyDeparture *departure, HySolutionPoint *point);
void hy_departure_clear(HyDeparture *departure);

static inline HyContact *hy_departure_contact(const HyDeparture *departure, const HySurface *surface) {
  return hy_point_contact(departure->point, surface);
}

/* Leaves in the machine the levels just after the point, also where the flow leaves C. If the regimes have
 * piled up, it frees all but the one that it finds and `flown`, which is then no longer built. */
void hy_departure_find(HyDeparture *departure, HyStatus *status);
/* The same, but no regime changes. */
void hy_departure_find_again(HyDeparture *departure, HyStatus *status);
/* For a flow that has just set out: classifies its start in a new neighbourhood, and finds the sides of the
 * surfaces that this adds. The others keep theirs. */
void hy_departure_widen(HyDeparture *departure, HyStatus *status);
/* Where a slide begins, goes on or ends, what reads a switch is as the flow from the point has it. This gives
 * the averaged surfaces those levels at the point, and leaves the switches' sides in the machine. */
void hy_departure_load_means(HyDeparture *departure, HyStatus *status);
/* Builds `regime`, or else goes back to the nearest ancestor that is built. */
void hy_departure_build(HyDeparture *departure);
