/* The surfaces that matter during a flow: a set whose levels alone fix f, C, D, the stops and the measures. A
 * guard that a mode or another comparison has switched off is left out. */
#pragma once

#include "solve/event/hy-direction.h"

/* An edge that the flow must not pass unnoticed: the gap, side * (residual - edge), stays above 0. */
typedef struct {
  HySurface *surface;
  double edge, level; /* `level` is the edge's own */
  int side;           /* 0 where the residual is NaN, and must stay so */
  /* The flow started on it and has not clearly left, so a gap within `noise` of 0 is no crossing. SUNDIALS
   * masks its root functions in the same way. */
  gboolean is_masked, was_masked;
  double noise, doubt;       /* the second is the part of the first that its contact gave */
  gboolean has_loose_bounds; /* in an earlier step of this flow */
  double push; /* of both sides together, for the exit of a slide that only just holds; else 0 */
} HyEventFunction;

/* A surface that the flow runs along, as an active constraint is one that holds with equality. */
typedef struct {
  HySurface *surface;
  double level, residual; /* the residual at the start of the latest step */
} HyActiveSurface;

/* A set, and what it was chosen for. */
typedef struct {
  HyRegime *regime; /* NULL if it is not in use */
  GPtrArray *surfaces;
  GArray *levels; /* double, for each of them */
  double *held, j;
  gboolean reads_j, is_in_jump_set;
  guint64 edition; /* of the neighbourhood */
} HyWatchSet;

typedef struct {
  HySolutionPoint *point;
  gboolean watches_jump_set;
  HyWatchSet sets[4], *set; /* the latest few, since modes come round again; and the one at hand */
  guint oldest;
  gboolean is_chosen; /* for the point as it is */

  HyEventFunction *functions;
  guint n_functions, function_room;
  GArray *actives; /* HyActiveSurface */
  gboolean has_masks;

  double *widths; /* room */
  GArray *stack, *marks;
  guint mark;
} HyWatch;

void hy_watch_init(HyWatch *watch, HySolutionPoint *point);
void hy_watch_clear(HyWatch *watch);

void hy_watch_forget(HyWatch *watch);
/* Takes up a set for which nothing that it was chosen for has changed, and sets `is_chosen` if there is one.
 * The state is then in C, and `is_in_jump_set` is right if D is watched. */
void hy_watch_recall(HyWatch *watch, const HyRegime *regime);
/* Chooses the set for the machine's point and levels. */
void hy_watch_choose(HyWatch *watch, HyRegime *regime);
/* Sets up the event functions and active surfaces for a flow from the point. */
void hy_watch_start(HyWatch *watch);

/* Whether the step that ends at the machine's point has left an active surface; each that it has left gets
 * its new level. */
gboolean hy_watch_find_leavers(HyWatch *watch);
/* Pins the active surfaces to their levels, at the point. */
void hy_watch_pin_active(HyWatch *watch);
/* Drops the pins and doubts of the surfaces that the flow has clearly left, which a return must not find. */
void hy_watch_release(HyWatch *watch);
