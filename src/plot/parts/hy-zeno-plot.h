/* The panels of HY_PLOT_ZENO: flow lengths and jump times against j. */
#pragma once

#include "plot/parts/hy-painter.h"

extern const HyPainter hy_zeno_painter;

/* The pixel for a jump: of its time, or of the length of the flow that it ends. */
HyPoint hy_zeno_plot_place(const HyFrame *frame, const HyArc *arc, gsize jump);
