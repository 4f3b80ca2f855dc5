/* The functions on the state space that a view's keys name, compiled. Immutable, and shared between threads.
 */
#pragma once

#include "plot/hy-figure.h"
#include "view/hy-solution.h"

/* The values of the keys of these names. The lists are never NULL. */
typedef struct {
  GStrv heat, shade, levels, lyapunov;
} HyPlaneTerms;

typedef struct {
  HyPlaneLayer layer;
  HyFormula *formula; /* of the whole state. NULL for the heat map of an outcome: see hy-basin.h. */
  HyBlockKind set;    /* for HY_LAYER_GROWTH, whose formula is the candidate's change in that set */
} HyPlaneFunction;

typedef struct {
  GArray *functions; /* HyPlaneFunction, from the bottom up */
  gboolean reads_t, reads_j;
} HyPlaneFunctions;

/* This may take long. What cannot be compiled is left out, and noted in `problems` unless that is NULL. */
HyPlaneFunctions *hy_plane_functions_new(const HySolution *solution, const HyPlaneTerms *terms,
                                         GPtrArray *problems);
HyPlaneFunctions *hy_plane_functions_ref(HyPlaneFunctions *functions);
void hy_plane_functions_unref(HyPlaneFunctions *functions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyPlaneFunctions, hy_plane_functions_unref)

/* An expression in the model's names that must be one number. The caller unrefs it. */
HyFormula *hy_scalar_formula(const HySolution *solution, const char *text, GError **error);
/* The names of the values of the column that is called so, or NULL. */
const char *const *hy_term_value_names(const HySolution *solution, const char *term);
