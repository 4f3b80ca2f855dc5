/* Arcs with closed forms, for the tests and the benchmark of plots. */
#pragma once

#include "plot/hy-figure.h"

/* A ball (h, v) dropped from 1 under a gravity of 9.8, with its Zeno diagnosis. */
HyArc *hy_sample_ball(double restitution, guint n_jumps, guint rows_per_flow);
double hy_sample_ball_zeno_time(double restitution);

/* A ringing pair (x, y) and a mode q, at t = row / 1000, struck to a new size at each jump. |x| < 1, but for
 * a spike of height 3 in the row `spike`, if there is such a row. */
HyArc *hy_sample_ringing(gsize n_rows, gsize n_jumps, gsize spike);

/* So many timers, x(1) to x(n), of which each jump resets one. */
HyArc *hy_sample_timers(guint count, guint n_jumps);

/* One column, x, that takes these values at t = 0, 1, 2 and so on, with no jump. */
HyArc *hy_sample_values(const double *values, gsize count);

/* The ball's flow set h >= 0 with its field, and the thin jump set h == 0, v <= 0. */
HyPhasePlane hy_sample_ball_plane(void);

/* Every character is 0.55 font sizes wide, so that layouts do not depend on the fonts at hand. */
HyTextMetrics hy_sample_metrics(void);
