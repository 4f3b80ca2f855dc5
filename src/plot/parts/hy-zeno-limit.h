/* The Zeno time, in any frame with a t axis. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* NULL unless the main arc has a Zeno time; the second also unless the figure marks it. */
const HyZeno *hy_zeno_limit_of(const HySheet *sheet);
const HyZeno *hy_zeno_limit_find(const HySheet *sheet);
/* A range of t, widened to show the main arc's Zeno time and a little beyond. */
HyRange hy_zeno_limit_extend(const HySheet *sheet, HyRange times);
/* The line at the Zeno time and the shade beyond it, and their caption. */
void hy_zeno_limit_draw(const HySheet *sheet, const HyFrame *frame);
void hy_zeno_limit_draw_caption(const HySheet *sheet, const HyFrame *frame);
/* For the plots that have no room for that caption. */
void hy_zeno_limit_fill_legend(HySheet *sheet);
