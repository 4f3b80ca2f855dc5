/* What the pointer and the keys do in a plot area. The area owns what these attach to it. */
#pragma once

#include "app/explore/hy-plot-area.h"

void hy_plot_pointer_attach(HyPlotArea *area, HyPlotPage *page);
void hy_plot_keys_attach(HyPlotArea *area, HyPlotPage *page);
