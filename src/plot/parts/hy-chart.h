/* The charts and heat maps of sweeps. */
#pragma once

#include "plot/parts/hy-painter.h"

extern const HyPainter hy_chart_painter, hy_heat_map_painter;
