/* A widget with a plot area in it. It tells the area what to draw, and answers what the user does there.
 *
 * Signal: caught-up (HyPlotPage *, gpointer), when it may no longer be behind. */
#pragma once

#include <gtk/gtk.h>

#include "plot/hy-plot.h"
#include "view/hy-picture.h"

#define HY_TYPE_PLOT_PAGE (hy_plot_page_get_type())
G_DECLARE_INTERFACE(HyPlotPage, hy_plot_page, HY, PLOT_PAGE, GtkWidget)

struct _HyPlotPageInterface {
  GTypeInterface parent;

  /* Fills in the contents of a figure whose size and theme are set. What it points to lasts until the next
   * call, or the next turn of the main loop. FALSE if there is nothing to show. */
  gboolean (*describe)(HyPlotPage *self, HyFigure *figure);
  void (*set_view)(HyPlotPage *self, const HyViewport *view);
  /* `pixel` is NULL when the pointer or the focus leaves. */
  void (*point)(HyPlotPage *self, const HyPlot *plot, const HyPoint *pixel);
  /* Moves what is pointed at by so many steps, from the keyboard. */
  void (*step)(HyPlotPage *self, const HyPlot *plot, int steps);
  /* `pixel` is NULL for the Enter key. */
  void (*click)(HyPlotPage *self, const HyPlot *plot, const HyPoint *pixel);
  /* May be NULL. Whether a plain drag from this pixel goes to `drag`, and is no pan. */
  gboolean (*takes_drag)(HyPlotPage *self, const HyPlot *plot, HyPoint pixel);
  void (*drag)(HyPlotPage *self, const HyPlot *plot, HyPoint start, HyPoint pixel);
  /* May be NULL. Points at another of many runs, from the keyboard. FALSE if there are none. */
  gboolean (*browse)(HyPlotPage *self, int steps);
  /* May be NULL. Tells of each new layout of its figure, which may be while the window is painted. */
  void (*laid_out)(HyPlotPage *self, const HyPlot *plot);
  /* May be NULL. Moves the middle of a zoom to something close by that the user is aiming at. */
  HyPoint (*aim)(HyPlotPage *self, const HyPlot *plot, HyPoint pixel);

  /* Both may be NULL. Whether it has work of its own under way or due, such as a sweep. */
  gboolean (*is_behind)(HyPlotPage *self);
  /* Gives the picture what has come of that work, which hy_picture_complete() would do again. */
  void (*lend)(HyPlotPage *self, HyPicture *picture);
};

gboolean hy_plot_page_describe(HyPlotPage *self, HyFigure *figure);
gboolean hy_plot_page_is_behind(HyPlotPage *self);
void hy_plot_page_lend(HyPlotPage *self, HyPicture *picture);
HyViewport hy_plot_page_get_view(HyPlotPage *self);
void hy_plot_page_set_view(HyPlotPage *self, const HyViewport *view);
/* Shows all of the data, from the usual side. */
void hy_plot_page_fit(HyPlotPage *self);
