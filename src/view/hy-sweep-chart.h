/* The runs of a sweep as a figure, and the way back from a pixel to a run. */
#pragma once

#include "plot/hy-plot.h"
#include "view/hy-picture.h"

typedef struct HySweepChart HySweepChart;

/* Keeps a reference to the sweep. */
HySweepChart *hy_sweep_chart_new(HySweepRuns *sweep);
void hy_sweep_chart_free(HySweepChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySweepChart, hy_sweep_chart_free)
HySweepRuns *hy_sweep_chart_runs(const HySweepChart *chart);
/* Keeps a reference to the orbits that are drawn over it, which may be NULL. */
void hy_sweep_chart_set_branches(HySweepChart *chart, HyBranches *branches);

/* Fills in a figure that has its size and theme, with the rows that the sweep has now. `marked`, which may be
 * NULL, has a value for each axis. FALSE if there is nothing to draw. */
gboolean hy_sweep_chart_describe(HySweepChart *chart, const HyView *view, const double *marked,
                                 HyFigure *figure);
/* As a HyViewKind's `draw`. */
HyDisplayList *hy_sweep_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                   GError **error);
/* The value of the key `sweeplim` for a viewport of this chart, or NULL. The caller frees it. */
char *hy_sweep_chart_format_limits(const HySweepChart *chart, const HyViewport *viewport);
/* How many of the runs so far lasted, but have nothing to plot. */
guint hy_sweep_chart_count_blank(HySweepChart *chart);
/* The run at a pixel of a plot of this chart, or NULL. */
const HySweepRow *hy_sweep_chart_pick(HySweepChart *chart, const HyPlot *plot, HyPoint pixel);
/* "lambda = 0.5   Zeno time = 1.355". The caller frees it. */
char *hy_sweep_chart_readout(const HySweepChart *chart, const HySweepRow *row);
