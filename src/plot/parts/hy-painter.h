/* How one kind of plot is made. A figure's kind chooses the first four functions, and each panel's own kind
 * the last two: the overview has panels of three kinds. */
#pragma once

#include "plot/parts/hy-sheet.h"

typedef struct {
  /* Adds the frames, with their cells, axes and curves: see hy-frames.h. */
  void (*add_frames)(HySheet *sheet, HyRect room);
  /* With HY_COLUMNS_AS_PANELS: whether so many columns can each have a panel that is large enough to read. */
  gboolean (*subplots_fit)(const HySheet *sheet, guint count);
  /* Either may be NULL. */
  void (*choose_colors)(HySheet *sheet);
  void (*fill_legend)(HySheet *sheet);
  /* The range of an axis that follows the data. Those before it have theirs already. */
  HyRange (*fit)(const HySheet *sheet, const HyFrame *frame, guint axis);
  void (*draw)(const HySheet *sheet, const HyFrame *frame);
} HyPainter;

const HyPainter *hy_painter_for(HyPlotKind kind);
