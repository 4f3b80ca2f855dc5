/* A description of a figure. It owns nothing, and zero is a good default for every member but the size:
 *
 *   HyTrace trace = {.arc = arc};
 *   HyFigure figure = {.kind = HY_PLOT_FLOWS, .width = 640, .height = 480, .traces = &trace, .n_traces = 1};
 *
 * All its text is in the notation of hy-label.h. */
#pragma once

#include <gio/gio.h>

#include "plot/hy-arc-index.h"
#include "plot/hy-display-list.h"
#include "plot/hy-plot-kind.h"
#include "plot/hy-viewport.h"

/* By default the first trace has solid blue flows and dashed red jumps, from a ring to a disc. Each later
 * one is in one colour: entry i of the theme's palette for trace i. */
typedef struct {
  HyColor flow_color, jump_color;
  HyLineStyle flow_line, jump_line;
  HyMarker start_marker, end_marker; /* before and after a jump */
  double width;                      /* of lines, as a multiple of the usual */
} HyTraceStyle;

/* A point of hybrid time, or none. */
typedef struct {
  gboolean shown;
  double t, j;
} HyInstant;

/* One arc in a figure. The first is the main one: it is on top, and names the columns. Those of the others
 * are matched to it by name, or by position if they share no name. */
typedef struct {
  HyArc *arc;
  HyArcIndex *index; /* of that arc; if NULL, one is built for each plot */
  const char *label; /* its legend entry, or NULL */
  HyTraceStyle style;
  double value;         /* its place on the colour bar, with HY_COLOR_BY_TRACE */
  HyInstant true_until; /* it is not the true solution beyond this */
} HyTrace;

typedef enum {
  HY_COLOR_PLAIN,
  HY_COLOR_BY_COLUMN, /* the first trace, by `color_column`: a legend for a few modes, else a colour bar */
  HY_COLOR_BY_TRACE,  /* a fan of arcs, each by its `value` */
} HyColoring;

typedef enum {
  HY_LEGEND_AUTO, /* where there is more than one thing to tell apart */
  HY_LEGEND_SHOWN,
  HY_LEGEND_HIDDEN,
} HyLegendMode;

typedef enum {
  HY_LEGEND_ABOVE,
  HY_LEGEND_BELOW,
  /* Within the first panel. */
  HY_LEGEND_TOP_LEFT,
  HY_LEGEND_TOP_RIGHT,
  HY_LEGEND_BOTTOM_LEFT,
  HY_LEGEND_BOTTOM_RIGHT,
} HyLegendPlace;

typedef enum {
  HY_SET_OUTSIDE,
  HY_SET_UNDECIDED,
  HY_SET_INSIDE,
} HyMembership;

typedef struct {
  gboolean sets[2]; /* whether it is in C, and in D */
  double region;    /* differs between two points that a surface of the conditions parts */
} HyPlanePoint;

typedef enum {
  HY_LAYER_HEAT,    /* its values as colours, in place of the shades of C and D */
  HY_LAYER_SET,     /* shaded where it is 1 */
  HY_LAYER_GROWTH,  /* the same, as a warning: the first is on C, and the second on D */
  HY_LAYER_LEVELS,  /* its level sets */
  HY_LAYER_BORDERS, /* the lines at which its value, a whole number, changes */
} HyLayerKind;

/* A function on the plane, and how it is shown. */
typedef struct {
  HyLayerKind kind;
  guint cost; /* of a value, in operations */
  char *label;
  const double *levels; /* without any, some are chosen */
  guint n_levels;
  const char *const *names; /* or NULL: of the values of a heat map, from 1 */
} HyPlaneLayer;

/* What the model says about the plane of a 2D phase portrait. `enclose` or `flow` may be NULL. */
typedef struct {
  /* Whether the whole box is in C (`sets[0]`) and in D (`sets[1]`). Each comes in as what is known from a
   * larger box, so only the undecided need be worked out. `sample` goes with it. */
  void (*enclose)(HyRange x, HyRange y, HyMembership sets[2], gpointer data);
  HyPlanePoint (*sample)(HyPoint point, gpointer data);
  /* The derivatives of the two columns at a point. FALSE outside C. */
  gboolean (*flow)(HyPoint point, HyPoint *derivative, gpointer data);
  gpointer data;
  guint cost;           /* of a sample, in operations */
  const char *caption;  /* or NULL: what is held fixed, though the first trace changes it */
  gboolean sets_change; /* the sets depend on that */
  gboolean jumps_first; /* nothing flows within D */

  const HyPlaneLayer *layers;
  guint n_layers;
  double (*evaluate)(guint layer, HyPoint point, gpointer data);
  /* Whether the whole box is in a layer's set. One that `is_tiny` is smaller than a pixel. */
  HyMembership (*enclose_layer)(guint layer, HyRange x, HyRange y, gboolean is_tiny, gpointer data);
} HyPhasePlane;

/* Points of a chart; the first series is on top. A value that is not finite leaves a gap. */
typedef struct {
  const double *x, *y;
  gsize count;
  gboolean joined; /* a line through them; otherwise dots, which shade by density when there are very many */
  HyColor color;
  /* Of runs that ended early: grey. The upright axis is fitted to these only if they are a true measure of
   * their runs, or if the series before them have no points. */
  gboolean is_apart, is_measured;
  double bar_width; /* if above 0, each point is the top of a bar that stands on 0 */
} HySeries;

/* What a chart shows besides its series: a line through the points, a marker at each, or the area within. */
typedef struct {
  const HyPoint *points; /* one that is not finite breaks the line */
  gsize count;
  HyColor color;
  double size; /* the width of the line, or the radius of the markers */
  HyLineStyle line;
  HyMarker marker;
  HyColor fill;        /* the area must be convex */
  const char *label;   /* or NULL: its legend entry */
  const char *caption; /* or NULL: beside its first point, if there is room */
  gboolean is_beneath; /* the series */
} HyChartShape;

/* Values on an even grid: values[row * columns + column] is at the column'th x and the row'th y. */
typedef struct {
  const double *values; /* one that is not finite is left blank */
  guint columns, rows;
  double first_x, last_x, first_y, last_y;
} HyHeatMap;

/* The rows between which a Lyapunov candidate rises at each step. */
typedef struct {
  gsize first_row, last_row;
} HyRise;

typedef struct {
  HyPlotKind kind;
  double width, height;
  double scale; /* device pixels for each pixel; 0 is 1 */
  HyThemeKind theme;
  gboolean greyscale; /* no colour: dashes, markers and shades tell things apart */
  double font_size;   /* in pixels; 0 is HY_DEFAULT_FONT_SIZE */
  double line_scale;  /* of lines and markers; 0 is 1 */
  gboolean bare;      /* the data alone, for a thumbnail */
  gboolean no_grid;
  const char *font;    /* an installed family; NULL is the usual one */
  gboolean equal_axes; /* a unit is as long on each axis of a portrait or chart, unless one is logarithmic */
  gboolean no_zeno_mark; /* leaves out the line of the Zeno time, its caption and the shade beyond it */

  const HyTrace *traces;
  /* Columns of the first trace. If there are none: its states (for a phase portrait, the first two). */
  const guint *columns;
  guint n_traces, n_columns;
  HyViewport view;
  double box_headroom; /* pixels that a 3D arc leaves free at its top right, for buttons */

  /* In one panel with a legend. They also are when their subplots would be too small to read. */
  gboolean overlay;
  HyColoring coloring;
  guint color_column;
  gboolean has_bands; /* behind the plots against t, for the values of a mode */
  guint band_column;
  guint candidate_column;
  GArray *rises; /* HyRise, of the first trace; NULL if it has no Lyapunov candidate */
  const char *candidate_label;
  GPtrArray *bundle; /* or NULL. HyArcIndex, whose columns are matched to the first trace's by name. */
  const char *bundle_label;
  const HyArc *cycle; /* or NULL: a halo in a portrait. It has the first trace's columns that are shown. */

  /* NULL is the usual text, and "" none. */
  const char *title;
  const char *x_label,
      *y_label;            /* the level axis of 2D panels but a phase portrait's; a shared upright one */
  const char *color_label; /* of the colour bar */
  const char *const *column_labels; /* NULL, or one (which may be NULL) for each of `columns` */
  const char *const *notes;         /* or NULL: paragraphs of plain text at the foot, ending in NULL */
  HyLegendMode legend;
  HyLegendPlace legend_place;

  GCancellable *cancellable; /* or NULL. Once it is cancelled, the plot is left unfinished. */
  HyInstant cursor;          /* a small marker, with a line across plots against t or j */
  HyInstant playhead;        /* a large marker */
  gboolean grows;            /* the curves end at the playhead, in axes that are fitted to all of them */
  gboolean is_unfinished;    /* the rest is withheld, so the axes of t and j leave room for it */
  gsize marked_jump;         /* of the first trace, from 0 */
  gsize marked_strand;       /* of the bundle: it stands out */
  HyPoint marked_point;      /* the run that is loaded, in a chart or a heat map; with y NaN, a line at x */
  gboolean has_marked_jump, has_marked_strand, has_marked_point, has_selection;
  HyRect selection; /* the rubber band of a box zoom; its sides may be negative */

  HyPhasePlane plane;

  const HySeries *series;
  const HyChartShape *shapes; /* in the order in which they are drawn; the axes are not fitted to them */
  guint n_series, n_shapes;
  HyRect extent; /* unless it has no width: the values that a chart shows, whatever its series */
  HyHeatMap heat_map;
  const char *const
      *value_names[3]; /* or NULL, from 1: along the level axis, the upright one and the colour bar */
  gboolean
      are_logarithms[3]; /* likewise: the values are logarithms, and the ticks name their powers of ten */
  /* Someone is waiting for the frame, so a portrait may leave out some things: see hy_plot_is_abridged().
   */
  gboolean is_hurried;
  /* Where runs ended early, in the values of the axes: shaded in a chart, where only x counts, and crossed
   * out in a heat map. */
  const HyRect *apart;
  gsize n_apart;
  const char *apart_label;
} HyFigure;

#define HY_DEFAULT_FONT_SIZE 13.0

static inline HyTheme hy_figure_theme(const HyFigure *figure) {
  const HyTheme *theme = hy_theme_get(figure->theme);
  return figure->greyscale ? hy_theme_without_color(theme) : *theme;
}
