/* What hy-recorder.c, which writes the rows, shares with hy-step-samples.c, which places them in a step. */
#pragma once

#include "solve/observe/hy-output-steps.h"
#include "solve/observe/hy-recorder.h"
#include "solve/observe/hy-sampling.h"

#include <float.h>
#include <string.h>

/* Samples held at once: three of the evenly spaced, and one for each of 8 splits. */
#define N_EVEN_ROOMS 3
#define N_ROOMS (N_EVEN_ROOMS + 8)

struct HyRecorder {
  const HySolutionPoint *point;
  const HySystem *system;
  const HyWatchdog *watchdog; /* of the plan's graph */
  GStrv names, labels, block_names;
  guint n_states, n_outputs;
  gboolean is_reordered;
  HyFormula *outputs;          /* and last the fault that they need */
  HyOutputSteps *output_steps; /* or NULL */
  HySampling *sampling;
  double *x, *slots, *results;
  double *rooms;   /* for samples of the latest step */
  double *spreads; /* of the outputs in that step, if `has_spreads` */
  gboolean has_spreads;

  HyArc *arc;   /* with every sample */
  HyArc *whole; /* with every column: the same, unless the request names columns */
  const HyOptions *options;
  HyStatus *status;
  const double *parameters;
  HyBoundFormula *bound_outputs;
  /* While the state slides, the outputs in `mean_slots` are those of this regime's formula, which is kept for
   * its next slide. */
  guint n_averaged; /* the switches that it slides along, or 0 */
  const HyRegime *averaging;
  guint n_forgettings;
  HyBoundFormula *bound_means;
  GArray *mean_slots;
  double *means;
  gboolean has_moved;     /* since the last row that hy_recorder_add_step() did not add */
  gboolean has_arrival;   /* the last row is the point, at which a flow has just arrived */
  gboolean last_is_start; /* the last row is the start of a flow */
  /* Of the latest step, if it is to be searched for steps of the outputs, and else NULL: the θ of the last
   * row and of its end, and whether it slides. */
  const HyStep *step;
  double row_theta, end_theta;
  gboolean slides;
  double next_in_grid;
  guint next_mark;
  gsize last_size; /* the numbers in the arc of the solve before */
  gsize flow_row;  /* at which the latest flow began */
};

static inline void to_slots(const HyRecorder *recorder, const double *x, double *slots) {
  const guint *places = recorder->point->plan->places;
  if (!recorder->is_reordered)
    memcpy(slots, x, recorder->n_states * sizeof(double));
  for (guint slot = 0; recorder->is_reordered && slot < recorder->n_states; slot++)
    slots[slot] = x[places[slot]];
}

static inline double last_time(const HyArc *arc) {
  return arc->n_rows > 0 ? hy_arc_t(arc, arc->n_rows - 1) : -INFINITY;
}

static inline double time_rounding(const HyRecorder *recorder, double t) {
  return 8 * DBL_EPSILON * fmax(fabs(t), fabs(recorder->options->tspan[0]));
}

static inline gboolean samples_each_step(const HyRecorder *recorder) {
  return recorder->options->sample == 0 && !recorder->status->request.jumps_only;
}

/* hy-recorder.c */

/* And after them the fault that they need. */
void hy_recorder_find_outputs(HyRecorder *recorder, double t, const double *x, double *outputs);
/* `outputs` is NULL if they are yet to be found. */
gboolean hy_recorder_add_row(HyRecorder *recorder, double t, const double *x, const double *outputs,
                             guint32 block);

/* hy-step-samples.c */

/* The sample at θ itself is left to the arrival if the flow stops. */
void hy_recorder_add_step(gpointer self, const HyStepper *stepper, double theta, gboolean stops);
void hy_recorder_add_output_steps(HyRecorder *recorder, double theta, const double *x);
