/* One switch of f at a departure: which side the flow takes, or whether it slides, given the others. */
#pragma once

#include "solve/event/hy-departure.h"

typedef struct {
  HySurface *surface;
  guint order;
} HySlidingSwitch;

/* The flow has f from one side of the surface, and leaves C by crossing to `side`. */
typedef struct {
  const HySurface *surface;
  int side;
} HyLeavingSwitch;

/* At the point. That of a nested surface depends on the sides taken so far. */
double hy_switch_level(HySolutionPoint *point, HySurface *surface);
void hy_switches_apply_sides(HySolutionPoint *point, const GPtrArray *switches);
/* Moves the surfaces that are not switches to the sides that the flow takes them to. */
void hy_departure_follow(const HyDeparture *departure, const GPtrArray *surfaces);
gboolean hy_departure_is_in_flow_set(const HyDeparture *departure);
/* Gives it a side or starts sliding along it, with the other switches as they are. */
void hy_switch_decide(HyDeparture *departure, HySurface *surface);
/* Stops sliding along the surface so that it can be decided anew, unless the slide holds. */
gboolean hy_switch_release(HyDeparture *departure, HySurface *surface, const GPtrArray **enclosed);
