/* Boxes of typeset mathematics, after TeX: each has a baseline, and is measured in ems.
 * Every function takes over the boxes that it is given. */
#pragma once

#include <pango/pangocairo.h>

typedef enum {
  HY_FACE_UPRIGHT,
  HY_FACE_ITALIC,
  HY_FACE_BOLD,
} HyFace;

typedef enum {
  HY_FENCE_NONE,
  HY_FENCE_PARENTHESIS,
  HY_FENCE_BRACKET,
  HY_FENCE_BRACE,
  HY_FENCE_BAR,
  HY_FENCE_DOUBLE_BAR,
  HY_FENCE_FLOOR,
  HY_FENCE_CEILING,
} HyFence;

typedef struct HyBox HyBox;
typedef void (*HyBoxPainter)(const HyBox *box, cairo_t *cr);

struct HyBox {
  double width, ascent, descent;
  /* The same on one line, for a screen reader: "(a + b)/2". */
  GString *text;
  gboolean is_word;   /* it needs no parentheses in that form */
  gboolean is_raised; /* it ends in a superscript, and so cannot take another */

  /* private */
  double overhang; /* of a slanted letter, beyond its width */
  double indent;   /* makes room for one that reaches back, as f does */
  double middle;   /* where an accent goes; 0 for the centre */
  GArray *children;
  HyBoxPainter paint;
  PangoLayout *layout;
  int variant;
};

/* The height of a minus sign above the baseline, on which fractions and matrices are centred. */
#define HY_BOX_AXIS 0.27

/* A context in which text keeps its proportions at every scale. The caller unrefs it. */
PangoContext *hy_box_context_new(void);

HyBox *hy_box_text(PangoContext *context, const char *text, HyFace face);
/* An empty row. */
HyBox *hy_box_new(void);
void hy_box_free(HyBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyBox, hy_box_free)

/* These return `row`. `spoken` is the text form of the space. */
HyBox *hy_box_append(HyBox *row, HyBox *box);
HyBox *hy_box_append_space(HyBox *row, double width, const char *spoken);
/* Puts `box` with the start of its baseline at (x, y), y growing downward, and grows to hold it. */
void hy_box_place(HyBox *parent, HyBox *box, double x, double y, double scale);

/* Either script may be NULL. */
HyBox *hy_box_scripts(HyBox *base, HyBox *subscript, HyBox *superscript);
HyBox *hy_box_fraction(HyBox *numerator, HyBox *denominator);
HyBox *hy_box_root(HyBox *body);
HyBox *hy_box_fenced(HyFence left, HyBox *body, HyFence right);

typedef enum {
  HY_ACCENT_DOT,
  HY_ACCENT_HAT,
  HY_ACCENT_BAR,
  HY_ACCENT_TILDE,
} HyAccent;

HyBox *hy_box_accent(HyBox *base, HyAccent accent);

typedef struct {
  guint columns;
  /* For each column 'l', 'c' or 'r'; the last serves those that follow. */
  const char *alignment;
  double column_gap, row_gap;
  const char *spoken_column_gap, *spoken_row_gap;
} HyGridStyle;

/* Takes the cells, row by row, and their array. It is centred on the axis. */
HyBox *hy_box_grid(GPtrArray *cells, const HyGridStyle *style);

/* In the current source, with the start of the baseline at the origin and an em as the unit. */
void hy_box_paint(const HyBox *box, cairo_t *cr);
