/* The point (t, j, x) that the solution has reached, and the surfaces that it lies on.
 *
 * A point that a flow led to is known only up to rounding, in x and in the time of arrival. That makes a
 * small box, and the point counts as on every surface that passes through the box. */
#pragma once

#include "hy-regime.h"
#include "hy-step.h"

typedef struct {
  HyPlan *plan;
  HySum t;
  double j;
  double *x, *x_low;
  /* Half the box's size for each moving state, then for t. 0 where a jump has given the value. */
  double *widths;
  /* The widths are `roundings` plus how far the speeds on arrival carry in the time `time_error`. */
  double *roundings, *speeds, time_error;
  /* HySurface, in order: those that it is on, and those whose residuals depend on other levels. */
  GPtrArray *unsure;

  /* The step that led here, and where on it; NULL unless it ended at a crossing. */
  const HyStep *step;
  double theta;
  guint8 *is_overwritten; /* for each moving state: a jump has changed it since */
} HyPoint;

void hy_point_init(HyPoint *point, HyPlan *plan);
void hy_point_clear(HyPoint *point);

/* Puts it exactly at `x`, which is in the order of the system's slots. */
void hy_point_place(HyPoint *point, double t, double j, const double *x);
/* Puts it on a step, `elapsed` after the flow began. The levels are left as they were. */
void hy_point_arrive(HyPoint *point, const HyStep *step, double theta, double elapsed);
/* Widens the box to cover the time `time_error` either way along the flow. */
void hy_point_add_time_error(HyPoint *point, double time_error);
/* Widens it for one moving state. */
void hy_point_widen(HyPoint *point, guint state, double width);
/* Gives a state an exact new value, as a jump does, and returns whether that changed it. */
gboolean hy_point_overwrite(HyPoint *point, guint state, double value);
void hy_point_load(const HyPoint *point);

/* Keeps the surface at `level` for as long as its sides keep their present values. */
void hy_point_pin(HyPoint *point, HySurface *surface, double level);
/* Moves a state onto the surface's edge at `level`, if a side is little more than that state. It stays
 * within the box, widened by `leeway` for each moving state unless that is NULL. */
void hy_point_snap(HyPoint *point, const HySurface *surface, double level, const double *leeway);

/* Loads the point and finds the level of every surface. */
void hy_point_classify(HyPoint *point);
/* The same, and then snaps and pins the point to every surface that it is on. */
void hy_point_settle(HyPoint *point);
/* A surface's level, given the levels now in the machine. */
double hy_point_level(HyPoint *point, HySurface *surface);
/* Puts the levels of the point itself back into the machine. */
void hy_point_restore(HyPoint *point);
/* Puts there the levels of the point that the flow would have reached an instant after the crossing, with
 * what jumps have changed overwritten. Surfaces that are still pinned move by only half a level. */
void hy_point_overshoot(HyPoint *point);

typedef struct {
  int sign;
  guint order;         /* of the derivative that decided */
  gboolean is_unknown; /* the sign is 0 because a derivative is not finite, not because all vanish */
} HyDirection;

/* Which way the regime's flow carries the residual, by its first derivative that is clearly not 0. */
HyDirection hy_point_direction(HyPoint *point, HyRegime *regime, const HySurface *surface);
/* The same, where the derivatives up to the order `n_zero` are known to be 0. */
HyDirection hy_point_later_direction(HyPoint *point, HyRegime *regime, const HySurface *surface,
                                     guint n_zero);
