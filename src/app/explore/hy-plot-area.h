/* Draws the figure of the page that it is in: with OpenGL, or with cairo where there is none. It has the
 * signal of hy-context-menu.h. */
#pragma once

#include "app/document/hy-document.h"
#include "app/explore/hy-plot-page.h"

#define HY_TYPE_PLOT_AREA (hy_plot_area_get_type())
G_DECLARE_FINAL_TYPE(HyPlotArea, hy_plot_area, HY, PLOT_AREA, GtkGLArea)

/* Light or dark, as the window is. */
HyThemeKind hy_plot_area_theme(void);
/* A figure with nothing in it yet, of the widget's size and in the window's theme and type. */
HyFigure hy_plot_area_sheet(GtkWidget *widget, HyDocument *document);

/* Call once. `page` is an ancestor. The document says when to draw for a lecture hall. */
void hy_plot_area_attach(HyPlotArea *self, HyPlotPage *page, HyDocument *document);
/* The page has another figure now. */
void hy_plot_area_invalidate(HyPlotArea *self);

/* The page's figure as it is now, and as it was last laid out. Borrowed; NULL if there is nothing to show. */
HyPlot *hy_plot_area_get_plot(HyPlotArea *self);
HyPlot *hy_plot_area_get_last_plot(HyPlotArea *self);

/* The camera follows its next change at once, as it must under a hand. Otherwise it turns smoothly. */
void hy_plot_area_skip_turn(HyPlotArea *self);
/* The rubber band of a box zoom, or NULL. */
void hy_plot_area_set_selection(HyPlotArea *self, const HyRect *selection);
/* The panel that keys act on. It is outlined while the focus is visible. */
const HyPanel *hy_plot_area_get_active_panel(HyPlotArea *self);
void hy_plot_area_activate_panel_at(HyPlotArea *self, HyPoint pixel);
void hy_plot_area_activate_next_panel(HyPlotArea *self, int direction);
