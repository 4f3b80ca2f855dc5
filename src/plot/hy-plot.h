/* A figure laid out and drawn into a display list: one frame. Make a new one whenever anything changes. */
#pragma once

#include "plot/hy-figure.h"

typedef struct HyPlot HyPlot;

/* Keeps references to the arcs, and nothing else of the figure or the metrics. */
HyPlot *hy_plot_new(const HyFigure *figure, HyTextMetrics metrics);
HyPlot *hy_plot_ref(HyPlot *plot);
void hy_plot_unref(HyPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyPlot, hy_plot_unref)

/* The picture alone, for the caller to free. */
HyDisplayList *hy_plot_draw(const HyFigure *figure, HyTextMetrics metrics);

/* Borrowed. More may be drawn on top. */
HyDisplayList *hy_plot_display_list(HyPlot *plot);
/* Whether a hurried portrait shaded its sets coarsely, or may have passed over a brief detour of a long arc.
 */
gboolean hy_plot_is_abridged(const HyPlot *plot);

typedef struct {
  HyAxisId id;
  HyRange range;
  gboolean log;
} HyAxis;

/* One set of axes. */
typedef struct {
  HyPlotKind kind;
  HyRect cell; /* with its ticks and labels */
  HyRect area; /* of the data */
  guint n_axes;
  HyAxis axes[3];
  gboolean is_equal; /* a unit is as long on each axis */
  /* A point lies at origin + Σ share[i] * edges[i], where share[i] is 0 to 1 along axis i. */
  HyPoint origin, edges[3];
} HyPanel;

guint hy_plot_panel_count(const HyPlot *plot);
/* Both are borrowed. The second is NULL where no panel's cell holds the pixel. */
const HyPanel *hy_plot_panel(const HyPlot *plot, guint number);
const HyPanel *hy_plot_panel_at(const HyPlot *plot, HyPoint pixel);

/* `values` has one for each axis. In 3D a pixel gives the point that is as deep as the middle of the box. */
HyPoint hy_panel_to_pixel(const HyPanel *panel, const double *values);
void hy_panel_to_data(const HyPanel *panel, HyPoint pixel, double *values);

typedef struct {
  guint trace;
  /* The point is this share of the way from `row` to the next row. It is 0 at the ends of a jump. */
  gsize row;
  double share;
  double t, j;
  HyPoint pixel;
  double distance;
} HyPick;

/* The point of an arc that is nearest to a pixel, in the panel there, if one is within `reach` pixels. */
gboolean hy_plot_pick(const HyPlot *plot, HyPoint pixel, double reach, HyPick *pick);
/* The same among the arcs of the figure's bundle; `trace` is then a place in that. */
gboolean hy_plot_pick_strand(const HyPlot *plot, HyPoint pixel, double reach, HyPick *pick);

/* Gestures. Each writes into `view` the ranges that it changes, starting from those that `plot` shows, so a
 * drag keeps the plot of its start and passes its whole offset. They act on the panel at the first pixel,
 * and over an axis' ticks on that axis alone. Against t or j, an upright axis that follows the data goes on
 * doing so through a zoom or a level drag. In 3D they move the ranges, and the box stays in place. Equal axes
 * are zoomed together. */
void hy_plot_pan(const HyPlot *plot, HyPoint start, double dx, double dy, HyViewport *view);
/* A factor above 1 magnifies. */
void hy_plot_zoom(const HyPlot *plot, HyPoint pixel, double factor, HyViewport *view);
/* In 2D, a box only a few pixels high or wide leaves that axis alone. */
void hy_plot_zoom_box(const HyPlot *plot, HyPoint start, HyPoint end, HyViewport *view);
