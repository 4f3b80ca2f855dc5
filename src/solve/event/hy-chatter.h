/* Chatter: f switches ever faster while the state hardly leaves a surface, as with the twisting controller or
 * in Fuller's problem. The switches accumulate, so no tolerance that follows the state's size would ever get
 * past them. Once the swings are negligible beside all that the state has been, the states that swing are
 * taken as uncertain over one swing. The departure then finds the sliding motion that the chatter closes in
 * on. */
#pragma once

#include "solve/event/hy-point.h"

typedef struct {
  double last_crossing;
  guint count; /* crossings in a row that hardly left the surface */
} HyChatterOnSurface;

typedef struct {
  HySolutionPoint *point;
  const double *tspan;
  HyChatterOnSurface *surfaces;
  /* For each moving state: how much its speed has varied at recent switches, what that last was, and room. */
  double *swings, *speeds, *negligible;
  guint n_switches, n_small; /* since `checked_t`; the second are those that hardly left their surface */
  guint n_at_once;           /* in a row at `last_t` */
  double checked_t, last_t;
} HyChatter;

void hy_chatter_init(HyChatter *chatter, HySolutionPoint *point);
void hy_chatter_clear(HyChatter *chatter);
/* Starts a solve, which `tspan` must outlast. */
void hy_chatter_begin(HyChatter *chatter, const double *tspan);

/* The point has just crossed a switch, at this speed of its residual. This may widen its box. */
void hy_chatter_notice(HyChatter *chatter, const HySurface *surface, double speed);
/* Counts a flow that has stopped with no jump, and ends the solve if those get nowhere. */
void hy_chatter_count(HyChatter *chatter, HyStatus *status);
