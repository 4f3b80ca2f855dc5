/* The runs of a sweep as a figure, and the way back from a pixel to a run. */
#pragma once

#include "app/sweeps/hy-sweep-job.h"
#include "plot/hy-plot.h"

typedef struct HySweepChart HySweepChart;

/* Keeps a reference to the job. */
HySweepChart *hy_sweep_chart_new(HySweepJob *job);
void hy_sweep_chart_free(HySweepChart *chart);
HySweepJob *hy_sweep_chart_job(const HySweepChart *chart);

/* Fills in a figure that has its view, with the rows that the job has now. `marked`, which may be NULL, has a
 * value for each axis. FALSE if there is nothing to draw. */
gboolean hy_sweep_chart_describe(HySweepChart *chart, gboolean is_log, const double *marked,
                                 HyFigure *figure);
/* How many of the runs so far lasted, but have nothing to plot. */
guint hy_sweep_chart_count_blank(HySweepChart *chart);
/* The run at a pixel of a plot of this chart, or NULL. */
const HySweepRow *hy_sweep_chart_pick(HySweepChart *chart, const HyPlot *plot, HyPoint pixel);
/* "lambda = 0.5   Zeno time = 1.355". The caller frees it. */
char *hy_sweep_chart_readout(const HySweepChart *chart, const HySweepRow *row);
