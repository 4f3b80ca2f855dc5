/* What a sweep varies and plots, as a view's keys say. */
#pragma once

#include "view/hy-vary.h"
#include "view/hy-view.h"

/* What is plotted: one of these, or, from 0 up, a column of the arcs and after those a measure of the
 * model. */
typedef int HyMeasure;
enum {
  HY_MEASURE_PERIOD = -5, /* of the orbit that the run settles to */
  HY_MEASURE_EXPONENT = -4,
  HY_MEASURE_ZENO_TIME = -3,
  HY_MEASURE_JUMP_COUNT = -2,
  HY_MEASURE_FINAL_TIME = -1,
};

typedef struct {
  HySweepKind kind;
  HySweepAxis axes[2]; /* the second is for a heat map */
  HyMeasure measure;
  gboolean varies_seed; /* in place of the first axis' slot; its values are then consecutive */
  gboolean carries;     /* each run starts where the one before it ended */
  const char *forcing;  /* the key, interned, where the period is measured; else NULL */
} HySweepSetup;

/* What the keys leave out gets a likely value. So does what makes no sense for the solution's model, which is
 * noted in `problems` unless that is NULL. */
HySweepSetup hy_sweep_setup_read(const HyView *view, const HySolution *solution, GPtrArray *problems);
/* The value of the key `vary`. The caller frees it. */
char *hy_sweep_setup_format_axes(const HySweepSetup *setup, const HySystem *system);
gboolean hy_sweep_setup_equal(const HySweepSetup *a, const HySweepSetup *b);
/* Keeps the ranges, with as many values as suit the other kind. */
void hy_sweep_setup_set_kind(HySweepSetup *setup, HySweepKind kind, const HySolution *solution);

/* Makes the first axis that of the seed, from the solution's own on. */
void hy_sweep_setup_vary_seed(HySweepSetup *setup, const HySolution *solution);
/* Unless the model has a `seed` of its own. */
gboolean hy_sweep_kind_takes_seed(HySweepKind kind, const HySystem *system);

guint hy_sweep_kind_axis_count(HySweepKind kind);
/* The most values along one axis. */
guint hy_sweep_kind_max_count(HySweepKind kind);
/* Whether a run is drawn as one number, and not as the values of a column. */
gboolean hy_sweep_kind_takes_numbers(HySweepKind kind);
/* The HyMeasure that it can plot, for a solution with this arc. The caller unrefs the array. */
GArray *hy_sweep_kind_list_measures(HySweepKind kind, const HyArc *arc);
/* One more than the greatest, for a solution with this arc. */
HyMeasure hy_sweep_kind_end_measure(HySweepKind kind, const HyArc *arc);
/* `like` is the arc of any solution of the model. */
double hy_measure_of_run(HyMeasure measure, const HySweepRun *run, const HyArc *like);
/* The value of the key `measure`. */
const char *hy_measure_name(HyMeasure measure, const HyArc *arc);
/* Translated. `column` is what to call a measure that is one. The caller frees it. */
char *hy_measure_title(HyMeasure measure, HySweepKind kind, const char *column);
