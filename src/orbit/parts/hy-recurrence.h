/* Reading an arc: where it comes back to itself, whether it comes to rest, and where to anchor a shot. */
#pragma once

#include "orbit/parts/hy-shooting.h"

typedef struct {
  double period, n_cycles;
  guint n_jumps;
  double distance;   /* by which it misses, as a share of how far each state ranges in between */
  gboolean is_close; /* as close as the arc can show */
} HyReturn;

/* Earlier points like the arc's end, the nearest in time first. Each is much closer than those before, and
 * only the last may be `is_close`. The caller unrefs the array. */
GArray *hy_find_returns(const HyArc *arc, const HyStateRole *roles, const double *turns, double forcing);
/* The same forward from the start, for an autonomous flow up to its next jump. */
GArray *hy_find_returns_after(const HyArc *arc, const HyStateRole *roles, const double *turns);

/* How far the free states range from one row to another, as a share of their range in the whole arc; the
 * largest such share. */
double hy_arc_liveliness(const HyArc *arc, const HyStateRole *roles, const double *turns, gsize first,
                         gsize last);

/* A stretch of flow between jumps and switches. */
typedef struct {
  double from, to;
} HyPiece;

/* Those between two times, in order. The caller unrefs the array. */
GArray *hy_arc_pieces(const HyArc *arc, double from, double to);
/* The row inside it that is nearest to a share of its length; or else the last at its start. */
gsize hy_arc_row_within(const HyArc *arc, HyPiece piece, double share);
/* A row in the middle of the longest piece; the last row if there is none. */
gsize hy_arc_calmest_row(const HyArc *arc, double from, double to);

/* At a row, for a cycle like `cycle`. If no jump comes before the row, the arc starts `delay` after one. */
HyAnchor *hy_anchor_at(const HyShooter *shooter, const HyArc *arc, gsize row, const HyReturn *cycle,
                       double delay);
/* A better anchor on the same shot, or NULL if its own is well clear of every event. */
HyAnchor *hy_shot_find_calmer_anchor(const HyShooter *shooter, const HyShot *shot);
