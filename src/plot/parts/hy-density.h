/* How thickly the flows of a phase portrait lie, so that a chaotic one is not drawn as a blob. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Shades that stand for a curve's flows, by how often it passes. */
typedef struct {
  HyMask *mask;         /* where they do */
  gboolean is_doubtful; /* they are pale, and do not stand for the part that is true */
  HyRect rect;
  guint columns, rows;
  HyColor *colors;
} HyShading;

/* If the curve's lines would merge over an area, makes them finer. If even those would, returns shades for
 * them, which the caller frees; else NULL. */
HyShading *hy_density_apply(const HySheet *sheet, const HyFrame *frame, HyCurve *curve);
void hy_shading_draw(const HyShading *shading, HyDisplayList *list);
void hy_shading_free(HyShading *shading);
