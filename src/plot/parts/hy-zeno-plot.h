/* Zeno behaviour: its time on plots against t, and the panels of flow lengths and jump times. */
#pragma once

#include "hy-sheet.h"

/* A range of t, widened to show the main arc's Zeno time and a little beyond. */
HyRange hy_zeno_plot_extend(const HySheet *sheet, HyRange times);
/* The line at the Zeno time and the shade beyond it, and their caption, in any frame with a t axis. */
void hy_zeno_plot_draw_limit(const HySheet *sheet, const HyFrame *frame);
void hy_zeno_plot_draw_caption(const HySheet *sheet, const HyFrame *frame);

/* The rest are for the frames of HY_PLOT_ZENO. */
HyRange hy_zeno_plot_range(const HySheet *sheet, const HyFrame *frame, guint axis);
void hy_zeno_plot_draw(const HySheet *sheet, const HyFrame *frame);
void hy_zeno_plot_fill_legend(HySheet *sheet);
/* The pixel for a jump: of its time, or of the length of the flow that it ends. */
HyPoint hy_zeno_plot_place(const HyFrame *frame, const HyArc *arc, gsize jump);
