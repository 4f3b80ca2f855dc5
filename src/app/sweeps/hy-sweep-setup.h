/* What a sweep varies and plots, and how that is kept in a document's view set-up. */
#pragma once

#include "app/document/hy-document.h"
#include "sweep/hy-sweep.h"

typedef enum {
  HY_SWEEP_FAN,
  HY_SWEEP_SUMMARY,
  HY_SWEEP_BIFURCATION,
  HY_SWEEP_HEAT_MAP,
  HY_N_SWEEP_KINDS,
} HySweepKind;

/* What is plotted: one of these, or, from 0 up, a column of the arcs. */
typedef int HyMeasure;
enum {
  HY_MEASURE_ZENO_TIME = -3,
  HY_MEASURE_JUMP_COUNT = -2,
  HY_MEASURE_FINAL_TIME = -1,
};

typedef struct {
  HySweepKind kind;
  HySweepAxis axes[2]; /* the second is for a heat map */
  HyMeasure measure;
} HySweepSetup;

/* What the keys leave out, or what makes no sense for the solution's model, gets a likely value. */
HySweepSetup hy_sweep_setup_read(HyDocument *document, const HySolution *solution);
void hy_sweep_setup_write(const HySweepSetup *setup, HyDocument *document, const HySolution *solution);
gboolean hy_sweep_setup_equal(const HySweepSetup *a, const HySweepSetup *b);
/* Keeps the ranges, with as many values as suit the other kind. */
void hy_sweep_setup_set_kind(HySweepSetup *setup, HySweepKind kind, const HySolution *solution);

guint hy_sweep_kind_axis_count(HySweepKind kind);
/* The most values along one axis. */
guint hy_sweep_kind_max_count(HySweepKind kind);
/* The least measure: 0 where only columns can be plotted. */
HyMeasure hy_sweep_kind_first_measure(HySweepKind kind);
/* Translated, as plain text. The caller frees it. */
char *hy_measure_title(HyMeasure measure, HySweepKind kind, const HyArc *arc);

/* What can be varied is numbered from 0: the parameters' slots, then the states'. The caller frees the
 * names. */
GStrv hy_varied_names(const HySystem *system);
guint hy_varied_number(const HySystem *system, const HySweepAxis *axis);
/* Over the slider's range, or else around the value in the solution. */
HySweepAxis hy_varied_axis(const HySolution *solution, guint number, guint64 count);
double hy_varied_value(const HyInputs *inputs, const HySweepAxis *axis);
