/* An arc made ready for plotting: cut to a domain, with columns for the expressions that were typed. A term
 * is the name or number of a column, the name of a vector, ":" for all states, or an expression. All of this
 * is immutable and may be used on any thread. */
#pragma once

#include "view/hy-lyapunov.h"
#include "view/hy-plane-functions.h"
#include "view/hy-view.h"

/* An arc from a solve or from a file. */
typedef struct {
  HySolution *solution; /* NULL for a file */
  HyArc *arc;
  HyArcIndex *index;     /* or NULL */
  gboolean is_selection; /* of the solution's columns, so that only their names tell which they are */
} HyArcOrigin;

/* Each of these is to be cleared. The error of a table has its line. */
HyArcOrigin hy_arc_origin_of(HySolution *solution);
HyArcOrigin hy_arc_origin_copy(const HyArcOrigin *origin);
gboolean hy_arc_origin_read(HyArcOrigin *origin, const char *path, GError **error);
void hy_arc_origin_clear(HyArcOrigin *origin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyArcOrigin, hy_arc_origin_clear)
/* For one on the heap. */
void hy_arc_origin_free(HyArcOrigin *origin);
/* Appends the columns (guint) of its own that a term names. FALSE for an expression. */
gboolean hy_arc_origin_find(const HyArcOrigin *origin, const char *term, GArray *columns);
/* Whether the term can be plotted. This compiles it, which may take long. */
gboolean hy_arc_origin_check_term(const HyArcOrigin *origin, const char *term, GError **error);

typedef struct {
  GStrv terms;
  HyDomain domain;
  HyWithheld withheld;
  char *lyapunov;     /* or NULL: the term that is a Lyapunov candidate */
  HyPlaneTerms plane; /* empty but for a portrait */
} HyRecipe;

HyRecipe *hy_recipe_new(const char *const *terms, HyDomain domain);
HyRecipe *hy_recipe_of_view(const HyView *view);
HyRecipe *hy_recipe_ref(HyRecipe *recipe);
void hy_recipe_unref(HyRecipe *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyRecipe, hy_recipe_unref)
gboolean hy_recipe_equal(const HyRecipe *a, const HyRecipe *b);
/* Whether the arc needs no work: deriving then takes no time. */
gboolean hy_recipe_is_plain(const HyRecipe *recipe, const HyArcOrigin *origin);

typedef struct {
  HyArcOrigin origin;
  HyRecipe *recipe;
  HyArc *arc; /* starts with the columns of the origin */
  HyArcIndex *index;
  GPtrArray *terms; /* for each further column, the term that it comes from */
  char *problem;    /* or NULL: why a part of the recipe was left out */
  char *fault;      /* or NULL: why an expression has no value at some rows */
  HyLyapunov lyapunov;
  HyPlaneFunctions *functions; /* or NULL */
} HyDerived;

HyDerived *hy_derive(const HyArcOrigin *origin, HyRecipe *recipe);
HyDerived *hy_derived_ref(HyDerived *derived);
void hy_derived_unref(HyDerived *derived);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyDerived, hy_derived_unref)

/* Appends the term's columns (guint), if it has any. */
void hy_derived_find(const HyDerived *derived, const char *term, GArray *columns);
/* Whether the column has named values, or takes several whole ones that only jumps change. */
gboolean hy_derived_is_mode(const HyDerived *derived, guint column);
/* A term for one column, or for the expression that it is a part of. The caller frees it. */
char *hy_derived_term(const HyDerived *derived, guint column);
