/* The limit of a sequence, from its last few terms. */
#pragma once

#include <glib.h>

#define HY_MAX_TERMS 10

/* By Wynn's epsilon algorithm, for a sequence whose distance from its limit is a sum of geometric ones. The
 * terms are oldest first. */
double hy_series_geometric_limit(const double *terms, guint count);
/* For one whose differences fall like a power of their number. */
double hy_series_power_limit(const double *terms, guint count);

/* What is left of a series after the term `last`. With r the ratio of a term to the one before, `gain` is
 * 1 / (1 - r) for that term, and `slope` is how much the gain grows with each term: 0 for a geometric
 * series, 1/p for terms that fall like k^-p. */
double hy_series_tail(double last, double gain, double slope);
