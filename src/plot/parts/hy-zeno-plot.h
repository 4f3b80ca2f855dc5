/* The panels of HY_PLOT_ZENO: flow lengths and jump times against j. */
#pragma once

#include "plot/parts/hy-sheet.h"

HyRange hy_zeno_plot_range(const HySheet *sheet, const HyFrame *frame, guint axis);
void hy_zeno_plot_draw(const HySheet *sheet, const HyFrame *frame);
void hy_zeno_plot_fill_legend(HySheet *sheet);
/* The pixel for a jump: of its time, or of the length of the flow that it ends. */
HyPoint hy_zeno_plot_place(const HyFrame *frame, const HyArc *arc, gsize jump);
