/* Typeset text, as runs of glyphs and paths at their places. Lengths are in ems, from the start of the
 * baseline, with y growing downward. */
#pragma once

#include <pango/pangocairo.h>

#include "type/hy-face.h"

/* The height of a minus sign above the baseline, on which fractions and matrices are centred. */
#define HY_BOX_AXIS 0.26

typedef struct {
  double x, y, size, width;
  HyFace face;
  PangoLayout *layout; /* has its text */
} HyGlyphRun;

typedef enum {
  HY_PATH_MOVE,
  HY_PATH_LINE,
  HY_PATH_CURVE, /* the only one with three points */
  HY_PATH_FILL,
  HY_PATH_STROKE, /* with round ends and joins */
} HyPathVerb;

typedef struct {
  HyPathVerb verb;
  double x[3], y[3];
  double line_width;
} HyPathStep;

typedef struct {
  double width, ascent, descent;
  GArray *runs;  /* HyGlyphRun, in the order of reading */
  GArray *steps; /* HyPathStep: rules, accents, and fences that grow */
  /* How far the last letter leans out beyond the width, and where an accent goes (0 for the centre). */
  double overhang, middle;
} HyBox;

/* In the current source, with an em as the unit. */
void hy_box_paint(const HyBox *box, cairo_t *cr);
