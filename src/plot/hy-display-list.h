/* A picture as a list of shapes in pixels, painted in order. Every renderer draws the same list. */
#pragma once

#include "plot/hy-geometry.h"
#include "plot/hy-theme.h"

typedef enum {
  HY_LINE_AUTO, /* in a stroke: solid */
  HY_LINE_SOLID,
  HY_LINE_DASHED,
  HY_LINE_DOTTED,
  HY_LINE_NONE,
} HyLineStyle;

typedef enum {
  HY_MARKER_AUTO, /* in a display list: a disc */
  HY_MARKER_DISC,
  HY_MARKER_RING,
  HY_MARKER_SQUARE,
  HY_MARKER_DIAMOND,
  HY_MARKER_CROSS,
  HY_MARKER_NONE,
} HyMarker;

/* Joins, and the ends of solid lines, are round. */
typedef struct {
  HyColor color;
  double width;
  HyLineStyle style;
} HyStroke;

typedef struct {
  HyColor color;
  double size; /* of the font, in pixels */
  /* Which point of the text's box is put at the position: (0, 0) its top left, (0.5, 0.5) its middle. */
  double anchor_x, anchor_y;
  gboolean upward; /* turned to read from bottom to top; the anchor turns with it */
  gboolean bold;
  gboolean is_formula; /* displayed mathematics, without dollar signs */
} HyTextStyle;

/* A line of text is this many font sizes high, with the baseline this far below its top. */
#define HY_TEXT_HEIGHT 1.25
#define HY_TEXT_ASCENT 0.97

/* A text's box, in pixels from the start of its baseline: that of a line, or more for a fraction or a matrix.
 */
typedef struct {
  double width, ascent, descent;
} HyTextExtents;

/* Measures text in the notation of hy-label.h. See hy_typesetter_metrics(). */
typedef struct {
  HyTextExtents (*extents)(const char *text, const char *font, HyTextStyle style, gpointer data);
  gpointer data;
} HyTextMetrics;

/* `font` is that of the display list. */
static inline HyTextExtents hy_text_measure(HyTextMetrics metrics, const char *font, const char *text,
                                            HyTextStyle style) {
  return metrics.extents(text, font, style, metrics.data);
}

typedef enum {
  HY_ITEM_LINES,   /* polylines, each ended by a point whose x is NaN */
  HY_ITEM_RECTS,   /* two corners for each, filled, with edges on whole device pixels */
  HY_ITEM_POLYGON, /* one filled polygon; OpenGL needs each upright line to meet it in one piece */
  HY_ITEM_MARKERS, /* a centre for each */
  HY_ITEM_TEXT,    /* one position */
  HY_ITEM_CELLS,   /* two corners of a grid of colours */
} HyItemKind;

typedef struct {
  HyItemKind kind;
  HyRect clip;
  guint first_point, n_points;
  union {
    HyStroke stroke;
    HyColor fill;
    struct {
      HyMarker shape;
      HyColor color;
      double radius;
    } marker;
    struct {
      char *notation;
      HyTextStyle style;
    } text;
    struct {
      HyColor *colors; /* row by row from the top */
      guint columns, rows;
    } cells;
  };
} HyItem;

/* Read it freely; change it through the functions. */
typedef struct {
  double width, height;
  double scale; /* device pixels for each pixel */
  HyColor background;
  char *font;     /* the family of all its text; NULL for the usual one */
  GArray *items;  /* HyItem */
  GArray *points; /* HyPoint */
  HyRect clip;
} HyDisplayList;

HyDisplayList *hy_display_list_new(double width, double height, double scale, HyColor background);
void hy_display_list_free(HyDisplayList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyDisplayList, hy_display_list_free)

/* Copies the name, which may be NULL. */
void hy_display_list_set_font(HyDisplayList *list, const char *family);
/* Moves all that it has so far. */
void hy_display_list_shift(HyDisplayList *list, double dx, double dy);
/* Applies to what is added from now on. NULL is the whole picture. */
void hy_display_list_set_clip(HyDisplayList *list, const HyRect *clip);

/* All of these copy their arguments, and accept any coordinates: what is far outside is cut off, a point
 * that is not finite breaks a line, and any other shape with one is left out. */
void hy_display_list_add_line(HyDisplayList *list, const HyPoint *points, gsize count, HyStroke stroke);
void hy_display_list_add_segment(HyDisplayList *list, HyPoint from, HyPoint to, HyStroke stroke);
void hy_display_list_add_rect(HyDisplayList *list, HyRect rect, HyColor fill);
void hy_display_list_add_outline(HyDisplayList *list, HyRect rect, HyStroke stroke);
void hy_display_list_add_polygon(HyDisplayList *list, const HyPoint *points, gsize count, HyColor fill);
/* A filled circle is a HY_MARKER_DISC, of any radius. */
void hy_display_list_add_marker(HyDisplayList *list, HyPoint center, HyMarker shape, double radius,
                                HyColor color);
/* One line of text, in the notation of hy-label.h. */
void hy_display_list_add_text(HyDisplayList *list, HyPoint position, const char *notation, HyTextStyle style);
/* Returns the grid's colours, all transparent, for the caller to fill in. The list owns them. */
HyColor *hy_display_list_add_cells(HyDisplayList *list, HyRect rect, guint columns, guint rows);

/* The nearest coordinate at which a level or upright line of this width covers whole device pixels. */
double hy_display_list_snap(const HyDisplayList *list, double coordinate, double line_width);

static inline const HyPoint *hy_item_points(const HyDisplayList *list, const HyItem *item) {
  return &g_array_index(list->points, HyPoint, item->first_point);
}

/* The lengths of a dash and of the gap after it. FALSE for a solid line. */
gboolean hy_stroke_dashes(HyStroke stroke, double *dash, double *gap);

/* The width of the line of a ring or a cross. A ring's line lies inside its radius. */
static inline double hy_marker_line_width(double radius) {
  return CLAMP(0.42 * radius, 0.8, 2.5);
}
