/* What the parts that draw one plot share. */
#pragma once

#include "plot/parts/hy-mask.h"
#include "plot/parts/hy-scale.h"
#include "plot/parts/hy-ticks.h"

/* More modes than this get a colour bar instead of a legend. */
#define HY_MAX_MODES HY_PALETTE_SIZE
/* Likewise for overlaid columns, which go through the palette with solid lines and then with dotted ones. */
#define HY_MAX_NAMED_COLUMNS (2 * HY_PALETTE_SIZE)

/* What tells one of several runs, columns or modes from the others. */
typedef struct {
  HyColor color;
  HyLineStyle line;
  HyMarker badge; /* set along the line, or none if HY_MARKER_AUTO */
} HyLook;

/* A line that is not solid stays as it is. */
static inline HyStroke hy_look_apply(HyLook look, HyStroke stroke) {
  return (HyStroke){look.color, stroke.width, stroke.style <= HY_LINE_SOLID ? look.line : stroke.style};
}

/* Some fields of one trace, drawn in one panel. */
typedef struct {
  guint trace;
  const HyArcIndex *index;
  const HyArc *arc;
  guint fields[3]; /* for each axis */
  HyStroke flow, jump, slide;
  HyMarker start_marker, end_marker, badge;
  double marker_radius;
  gboolean marks_changes_only; /* a jump that leaves its column alone gets no markers */
  gboolean has_arrows;
  gboolean color_coded; /* its flows take their colours from the colour key */
  gsize first_doubtful_row;
  gboolean is_fine; /* a portrait that fills an area: its lines are thin, and are not merged into a patch */
} HyCurve;

typedef struct {
  char *text;
  char *short_text; /* for where the text does not fit, or NULL */
} HyAxisLabel;

void hy_axis_label_clear(HyAxisLabel *label);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyAxisLabel, hy_axis_label_clear)

/* A panel with all that is known about it. */
typedef struct {
  HyPanel panel;
  HyScale scales[3];
  gboolean whole[3];           /* the axis counts something */
  const char *const *names[3]; /* or NULL: of its values, from 1 */
  gboolean are_logarithms[3];
  HyAxisLabel labels[3];
  HyTicks ticks[2];     /* in 2D */
  gboolean above_other; /* it leaves the labels of its level axis to the panel below */
  gboolean is_narrow;   /* it has no room for an upright label of two lines */
  GArray *curves;       /* HyCurve, bottom first */
  GArray *strands;      /* HyCurve, whose `trace` is a place in the figure's bundle */
  HyMask
      *barred; /* or NULL: where the shaded sets allow no flow, so that other sets apply to one drawn there */
} HyFrame;

struct HyPlot {
  HyDisplayList *list;
  GPtrArray *frames;  /* HyFrame */
  GPtrArray *indexes; /* HyArcIndex, for each trace */
  GPtrArray *bundle;  /* or NULL */
  gboolean is_abridged;
};

/* What colours stand for. */
typedef struct {
  gboolean has_bar;
  HyAxis axis; /* of the bar */
  gboolean whole;
  HyRange ramp;             /* the part of the colour ramp that it uses */
  double paling;            /* toward the background */
  const char *const *names; /* or NULL: of its values, from 1 */
  gboolean are_logarithms;
  HyAxisLabel label;
  guint field; /* of the first trace, for curves that are colour coded */
  guint n_modes;
  double modes[HY_MAX_MODES];
  HyLook mode_looks[HY_MAX_MODES];
  guint mode_places[HY_MAX_MODES]; /* in the palette */
} HyColorKey;

typedef struct {
  char *text;
  HyStroke stroke; /* none if its width is 0 */
  HyColor fill;    /* of a swatch, or 0 */
  HyMarker marker; /* none if HY_MARKER_AUTO */
  gboolean starts_row;
  HyMarker badge; /* on the middle of the line */
  gboolean is_hatched;
  char *short_text; /* for where the texts do not all fit, or NULL */
  guint set;        /* of a phase portrait, from 1; or 0 */
} HyLegendEntry;

typedef struct {
  const HyFigure *figure;
  const HyTheme *theme;
  HyTextMetrics metrics;
  HyPlot *plot;
  HyDisplayList *list;
  double em;       /* the size of the font */
  double weight;   /* of lines and markers */
  GArray *columns; /* guint: those that are shown, all valid */
  gboolean overlay;
  HyColorKey key;
  HyColorKey bands, heat; /* for what lies behind the curves */
  GArray *legend;         /* HyLegendEntry */
} HySheet;

static inline const HyArc *hy_sheet_main_arc(const HySheet *sheet) {
  return sheet->figure->n_traces > 0 ? sheet->figure->traces[0].arc : NULL;
}

static inline gboolean hy_sheet_is_cancelled(const HySheet *sheet) {
  return g_cancellable_is_cancelled(sheet->figure->cancellable);
}

/* Dots mark the other runs where columns or modes have looks of their own, and a chosen line is kept. */
static inline gboolean hy_sheet_dots_are_free(const HySheet *sheet) {
  return sheet->figure->n_traces == 1 && sheet->figure->traces[0].style.flow_line == HY_LINE_AUTO;
}

static inline HyTextStyle hy_sheet_tick_style(const HySheet *sheet, double anchor_x, double anchor_y) {
  return (HyTextStyle){sheet->theme->dim_text, 0.9 * sheet->em, anchor_x, anchor_y};
}

static inline HyTextStyle hy_sheet_label_style(const HySheet *sheet, double anchor_x, double anchor_y) {
  return (HyTextStyle){sheet->theme->text, sheet->em, anchor_x, anchor_y};
}

static inline double hy_sheet_measure(const HySheet *sheet, const char *text, HyTextStyle style) {
  return text && *text ? hy_text_measure(sheet->metrics, sheet->list->font, text, style).width : 0;
}

/* How much higher than a line the text is, as a fraction is. */
static inline double hy_sheet_extra_height(const HySheet *sheet, const char *text, HyTextStyle style) {
  if (!text || !*text)
    return 0;
  HyTextExtents box = hy_text_measure(sheet->metrics, sheet->list->font, text, style);
  return MAX(box.ascent + box.descent - HY_TEXT_HEIGHT * style.size, 0);
}

/* A label beside an upright axis is turned to run along it, unless it is only a symbol. */
static inline HyTextStyle hy_sheet_side_label_style(const HySheet *sheet, const char *text) {
  HyTextStyle style = hy_sheet_label_style(sheet, 0.5, 0.5);
  style.upward = hy_sheet_measure(sheet, text, style) > 1.35 * sheet->em;
  return style;
}

/* How much more than a line's width such a label takes. */
static inline double hy_sheet_side_label_extra(const HySheet *sheet, const char *text) {
  HyTextStyle style = hy_sheet_side_label_style(sheet, text);
  return style.upward ? hy_sheet_extra_height(sheet, text, style) : 0;
}

/* The look of the thing with this number. It is not dotted unless `may_dot`, since dots may mean something
 * else in the figure. HY_PALETTE_SIZE looks differ, and twice as many with dots. */
HyLook hy_sheet_look(const HySheet *sheet, guint number, gboolean may_dot);
/* What a column is called: as the figure says, or else by the model's label, with its name for short. The
 * caller clears it. */
HyAxisLabel hy_sheet_label_column(const HySheet *sheet, guint column);
/* The label that all the columns have, as the elements of a vector do; or else "". */
const char *hy_sheet_shared_label(const HySheet *sheet);
/* Draws text no longer than `room`: in smaller type, and then cut short. */
void hy_sheet_add_fitted_text(const HySheet *sheet, HyPoint position, const char *text, HyTextStyle style,
                              double room);
/* Two lines that are as even as the spaces allow, which the caller frees; NULL if one would pass `room`. */
GStrv hy_sheet_break_line(const HySheet *sheet, const char *text, HyTextStyle style, double room);
/* For an upright axis: the label's short form if the long one does not fit. */
void hy_sheet_add_side_label(const HySheet *sheet, HyPoint middle, const HyAxisLabel *label, double room);
/* The label's text, or its short form if that is longer than `room` even in smaller type. */
const char *hy_sheet_choose_label(const HySheet *sheet, const HyAxisLabel *label, double room);

/* For flows that are not what the rest of the picture says. */
static inline HyColor hy_sheet_pale(const HySheet *sheet, HyColor color) {
  return hy_color_mix(color, sheet->theme->background, sheet->theme->is_grey ? 0.76 : 0.6);
}

/* The width of frames, grids and ticks. */
static inline double hy_sheet_hairline(const HySheet *sheet) {
  return sheet->figure->theme == HY_THEME_PRINT ? 0.8 * MAX(sheet->weight, 0.5)
                                                : MAX(floor(sheet->weight), 1);
}

static inline HyCurve *hy_frame_curve(const HyFrame *frame, guint number) {
  return &g_array_index(frame->curves, HyCurve, number);
}

/* The place of an axis in a frame, or -1. */
static inline int hy_frame_find_axis(const HyFrame *frame, HyAxisId id) {
  for (guint i = 0; i < frame->panel.n_axes; i++) {
    if (frame->panel.axes[i].id == id)
      return (int)i;
  }
  return -1;
}

/* Where a row of a curve lies along the frame's axes. */
static inline void hy_frame_row_shares(const HyFrame *frame, const HyCurve *curve, gsize row,
                                       double shares[3]) {
  const double *values = hy_arc_row(curve->arc, row);
  shares[0] = hy_scale_share(&frame->scales[0], values[curve->fields[0]]);
  shares[1] = hy_scale_share(&frame->scales[1], values[curve->fields[1]]);
  shares[2] = frame->panel.n_axes == 3 ? hy_scale_share(&frame->scales[2], values[curve->fields[2]]) : 0;
}

/* In 2D: the pixel of a point that is given in the values of the axes. */
static inline HyPoint hy_frame_place(const HyFrame *frame, HyPoint values) {
  return hy_panel_project(&frame->panel, (const double[3]){hy_scale_share(&frame->scales[0], values.x),
                                                           hy_scale_share(&frame->scales[1], values.y)});
}

/* The edges of a panel count as inside, whatever the rounding. */
#define HY_EDGE_SLACK 1e-4

static inline gboolean hy_shares_are_inside(const double shares[3]) {
  return fabs(shares[0] - 0.5) <= 0.5 + HY_EDGE_SLACK && fabs(shares[1] - 0.5) <= 0.5 + HY_EDGE_SLACK &&
         fabs(shares[2] - 0.5) <= 0.5 + HY_EDGE_SLACK;
}

/* NaN outside a box in 3D, which no clip hides. */
static inline HyPoint hy_frame_row_pixel(const HyFrame *frame, const HyCurve *curve, gsize row) {
  double shares[3];
  hy_frame_row_shares(frame, curve, row, shares);
  gboolean is_shown = frame->panel.n_axes == 2 || hy_shares_are_inside(shares);
  return is_shown ? hy_panel_project(&frame->panel, shares) : (HyPoint){NAN, NAN};
}
