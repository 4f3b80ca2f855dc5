/* The surfaces that matter during a flow: a set whose levels alone fix f, C and D. A guard that a mode or
 * another comparison has switched off is left out. */
#pragma once

#include "hy-point.h"

/* An edge that the flow must not pass unnoticed: side * (residual - edge) stays above 0. */
typedef struct {
  HySurface *surface;
  double edge, level; /* `level` is the edge's own */
  int side;           /* 0 where the residual is NaN, and must stay so */
  /* The flow started on it and has not clearly left, so touching it is no crossing. */
  gboolean is_masked, was_masked;
  double noise;
  double push; /* of both sides together, for the exit of a slide that only just holds; else 0 */
} HyEventFunction;

/* A surface that the flow runs along. */
typedef struct {
  HySurface *surface;
  double level, residual;
} HyActiveSurface;

typedef struct {
  HyPoint *point;
  HyRegime *regime; /* NULL until a set has been chosen */
  gboolean watches_jump_set, is_in_jump_set;
  GPtrArray *surfaces;
  GArray *levels; /* double, for each of them */
  double *held, j;
  gboolean reads_j;

  HyEventFunction *functions;
  guint n_functions, function_room;
  GArray *actives;

  GArray *stack, *marks;
  guint mark;
} HyWatch;

void hy_watch_init(HyWatch *watch, HyPoint *point);
void hy_watch_clear(HyWatch *watch);

/* Whether nothing that the set was chosen for has changed. If so the state is in C, and `is_in_jump_set`
 * is right if D is watched. */
gboolean hy_watch_is_current(const HyWatch *watch, const HyRegime *regime);
/* Chooses the set for the machine's point and levels. */
void hy_watch_choose(HyWatch *watch, HyRegime *regime);
/* Sets up the event functions and actives for a flow from the point. */
void hy_watch_start(HyWatch *watch);

/* Whether a active has left its surface by the machine's point; each that has gets its new level. The
 * tolerances are a width for each moving state and a share of its size. */
gboolean hy_watch_find_leavers(HyWatch *watch, const double *abstol, double reltol);
/* Pins the actives to their levels, at the point. */
void hy_watch_pin_active(HyWatch *watch);
