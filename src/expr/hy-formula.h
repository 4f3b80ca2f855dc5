/* Some nodes of a graph, compiled so that they can be evaluated at many points (t, j, x). */
#pragma once

#include "expr/hy-graph.h"

/* Bounds on a value. Where low > high it has no real value at all. */
typedef struct {
  double low, high;
} HyInterval;

/* Immutable and shared between threads. It does not refer to its graph. */
typedef struct HyFormula HyFormula;

HyFormula *hy_formula_new(const HyGraph *graph, const HyNode *roots, guint count);
HyFormula *hy_formula_ref(HyFormula *formula);
void hy_formula_unref(HyFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyFormula, hy_formula_unref)

guint hy_formula_count(const HyFormula *formula);
/* Builds one of its results in a graph that has the same states and parameters. */
HyNode hy_formula_import(const HyFormula *formula, guint result, HyGraph *graph);

/* A formula with values for its parameters, and room to work. For one thread at a time. */
typedef struct HyBoundFormula HyBoundFormula;

/* Keeps a reference to the formula, and reads `parameters` at once. */
HyBoundFormula *hy_formula_bind(HyFormula *formula, const double *parameters);
void hy_bound_formula_free(HyBoundFormula *bound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBoundFormula, hy_bound_formula_free)

/* Random nodes are NaN until they are drawn, and then keep their values until the next draw. */
void hy_bound_formula_draw(HyBoundFormula *bound, guint64 seed);
void hy_bound_formula_run(HyBoundFormula *bound, double t, double j, const double *x, double *results);
/* Bounds that hold over the whole box `x`. A condition gives [0, 0], [1, 1], or [0, 1] if it may be either.
 */
void hy_bound_formula_enclose(HyBoundFormula *bound, double t, double j, const HyInterval *x,
                              HyInterval *results);
/* The width of each result's bounds, with rounding, where the states may be off by `share` of their sizes. It
 * is 0 where a result may step or be NaN, or has no bounds. */
void hy_bound_formula_spread(HyBoundFormula *bound, double t, double j, const double *x, double share,
                             double *results);
