/* The kinds of plot that draw arcs as curves. */
#pragma once

#include "plot/parts/hy-painter.h"

/* The stack is against t or against j, as the figure's kind says. */
extern const HyPainter hy_overview_painter, hy_stack_painter, hy_hybrid_painter, hy_phase_painter,
    hy_domain_painter;
