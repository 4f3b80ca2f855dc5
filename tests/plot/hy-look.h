/* Questions about what a display list shows. */
#pragma once

#include "hy-sample-arcs.h"
#include "hy-test.h"
#include "plot/hy-plot.h"

/* A figure of one arc, 800 by 600 unless it says otherwise. */
HyPlot *hy_look_plot(HyArc *arc, HyFigure figure);

/* Whether a line, rectangle or marker of this colour comes within `reach` of a pixel. */
gboolean hy_look_near(HyPlot *plot, HyPoint pixel, HyColor color, double reach);
/* The same for the colour at any strength, in cells too. */
gboolean hy_look_for_tint(HyPlot *plot, HyPoint pixel, HyColor color, double reach);
/* As hy_look_near(), within a pixel of a point of a panel. In 2D, z is not used. */
gboolean hy_look_at(HyPlot *plot, guint panel, double x, double y, double z, HyColor color);

/* The colour of the topmost cell at a pixel, or 0. */
HyColor hy_look_at_cell(HyPlot *plot, HyPoint pixel);

/* The first text that reads so, without its notation; or NULL. */
const HyItem *hy_look_for_text(HyPlot *plot, const char *plain);
/* Of the letters themselves, which are lower than the text's box. */
HyRect hy_look_text_bounds(HyPlot *plot, const HyItem *item);
/* Fails if any text leaves the picture or touches other text. */
void hy_look_check_texts(HyPlot *plot);
