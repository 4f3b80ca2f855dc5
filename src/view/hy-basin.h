/* The outcome of the solution from each point of a portrait's plane, as the key `heat` may ask for. The other
 * states start as the model's own solution does. */
#pragma once

#include "plot/hy-plot.h"
#include "view/hy-sweep-setup.h"
#include "view/hy-watch.h"

/* Whether the text is an outcome (`last of E`, or a measure), and not an expression of the state. */
gboolean hy_is_basin_term(const HySolution *solution, const char *text);

typedef struct {
  HyFormula *last; /* or NULL, and then: */
  HyMeasure measure;
  char *label;
  const char *const *names; /* or NULL: of its values; they are the solution's */
} HyBasinOutcome;

gboolean hy_basin_outcome_read(HyBasinOutcome *outcome, const HySolution *solution, const char *text,
                               GError **error);
void hy_basin_outcome_clear(HyBasinOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyBasinOutcome, hy_basin_outcome_clear)

/* Immutable, and shared between threads. */
typedef struct {
  char *term;
  HyAxis axes[2]; /* their ids are states */
  guint side;     /* in cells */
  double *values; /* by x and then y; NaN where a run failed or could not start */
} HyBasin;

/* Over the axes of a portrait's panel, with `states` as hy_find_plane_states() gives them. The watch gets
 * coarser ones first. NULL if it was cancelled, or if the view asks for none. */
HyBasin *hy_basin_solve(const HySolution *solution, const HyView *view, const HyPanel *panel,
                        const guint states[2], const HyWatch *watch);
HyBasin *hy_basin_ref(HyBasin *basin);
void hy_basin_unref(HyBasin *basin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBasin, hy_basin_unref)

/* Whether it is of that outcome and that plane. One of other settings or limits may be shown until the next
 * has come. */
gboolean hy_basin_suits(const HyBasin *basin, const HyView *view, const guint states[2]);
/* Whether it also has the view's cells, over just these axes. */
gboolean hy_basin_fills(const HyBasin *basin, const HyView *view, const HyPanel *panel,
                        const guint states[2]);
/* That of the cell which holds the point, or NaN. */
double hy_basin_value(const HyBasin *basin, HyPoint point);
