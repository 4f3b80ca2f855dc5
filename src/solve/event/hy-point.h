/* The point (t, j, x) that the solution has reached, and the surfaces that it lies on.
 *
 * A point that a flow led to is known only up to rounding, in x and in the time of arrival. That makes a
 * small box, and the point counts as on every surface that passes through the box.
 *
 * The graph reads levels from the machine's registers. Between flows these hold one of three sets, and differ
 * only in the `unsure` surfaces: the levels at the point (hy_point_classify(), hy_point_restore()), those
 * just after it (hy_departure_find()), or those that the arriving flow would have gone on to
 * (hy_point_overshoot()). */
#pragma once

#include "solve/event/hy-neighbourhood.h"
#include "solve/step/hy-tolerance.h"

#include <float.h>

/* A rate is a sum of a few products, so it is 0 if changing its inputs by this share can make it so. */
#define HY_RATE_ROUNDING (8 * DBL_EPSILON)

/* Where the solution stands to one surface. */
typedef struct {
  double level;        /* at the point */
  double level_before; /* in the flow that led there */
  int clear_side;      /* that the latest hy_point_screen() showed it to be on, or 0 */
  /* While both sides keep these values, the level is the pinned one, whatever rounding says. */
  gboolean is_pinned;
  double pinned_left, pinned_right, pinned_level;
  /* How far past the edge the next flow may seem to go, by errors that are known, and not have crossed it. */
  double doubt;

  /* The rest is the departure's. */
  int side;    /* of a switch that is on an edge: the side that the flow takes */
  guint order; /* of the first derivative that carries it off its edge, or 0 */
  gboolean is_sliding;
  gboolean is_redundant; /* sliding along others holds the state on its edge, yet f is that of `side` */
  double rate_noise;     /* the rounding that sliding along other surfaces leaves in the residual's rate */
} HyContact;

struct HySolutionPoint {
  HyPlan *plan;
  const HyTolerance *tolerance;
  HySum t;
  double j;
  double *x, *x_low;
  /* Half the box's size for each moving state, then for t. 0 where a jump has given the value. */
  double *widths;
  /* The widths are `roundings` plus how far the speeds on arrival carry in `time_error`. A t that has
   * been snapped has no speed. */
  double *roundings, *speeds, time_error;
  double time_scale; /* the size of a recent step */

  HyNeighbourhood near;
  HyContact *contacts; /* by the number of the surface */
  /* HySurface, in order: those that it is on, and those whose residuals depend on other levels. */
  GPtrArray *unsure;

  /* The step that led here, and where on it; NULL unless it ended at a crossing. */
  const HyStep *step;
  double theta;
  guint8 *is_overwritten; /* for each moving state: a jump has changed it since */
  /* Where the flow is so stiff that f magnifies the error of x beyond `speeds`: that f, for each moving
   * state. */
  gboolean is_stiff;
  double *stiff_rates;
};

/* `tolerance` is borrowed. */
void hy_point_init(HySolutionPoint *point, HyPlan *plan, const HyTolerance *tolerance);
void hy_point_clear(HySolutionPoint *point);
/* Forgets an earlier solve. */
void hy_point_begin(HySolutionPoint *point, double time_scale);

static inline HyContact *hy_point_contact(const HySolutionPoint *point, const HySurface *surface) {
  return &point->contacts[surface->number];
}

/* Puts it exactly at `x`, which is in the order of the system's slots. */
void hy_point_place(HySolutionPoint *point, double t, double j, const double *x);
/* Puts it where `other` is, with its box and pins, and classifies it. That is a point of another plan of the
 * same system. */
void hy_point_take_over(HySolutionPoint *point, const HySolutionPoint *other);
/* Puts it on a step, `elapsed` after the flow began. The levels are left as they were. */
void hy_point_arrive(HySolutionPoint *point, const HyStep *step, double theta, double elapsed);
/* Widens the box to cover this time either way along the flow. */
void hy_point_add_time_error(HySolutionPoint *point, double time_error);
/* Widens it for one moving state. */
void hy_point_widen(HySolutionPoint *point, guint state, double width);
/* Gives a state an exact new value, as a jump does, and returns whether that changed it. */
gboolean hy_point_overwrite(HySolutionPoint *point, guint state, double value);
void hy_point_load(const HySolutionPoint *point);

/* Keeps the surface at `level` for as long as its sides keep their present values. */
void hy_point_pin(HySolutionPoint *point, const HySurface *surface, double level);
/* Moves a state onto the surface's edge at `level`, if a side is little more than that state. It stays
 * within the box, widened by `leeway` of the state's tolerance. */
void hy_point_snap(HySolutionPoint *point, const HySurface *surface, double level, double leeway);

/* Sets `clear_side` of the neighbourhood's screened surfaces, from the bounds that the inputs of its screen
 * now have.
 */
void hy_point_screen(HySolutionPoint *point);
/* Loads the point and finds the level of every surface in its neighbourhood. */
void hy_point_classify(HySolutionPoint *point);
/* The same once more, after a pin: the levels of the flow that led there stay known. */
void hy_point_reclassify(HySolutionPoint *point);
/* After that, snaps and pins the point to every surface that it is on. */
void hy_point_settle(HySolutionPoint *point);
/* A surface's level, given the levels now in the machine. */
double hy_point_level(HySolutionPoint *point, HySurface *surface);
/* Puts the levels of the point itself back into the machine. */
void hy_point_restore(HySolutionPoint *point);
/* Bounds on the residual's rate in the box, at the speeds of arrival. What a jump has overwritten stands
 * still. */
HyBounds hy_point_enclose_slope(HySolutionPoint *point, HySurface *surface);
