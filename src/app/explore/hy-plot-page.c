#include "app/explore/hy-plot-page.h"

G_DEFINE_INTERFACE(HyPlotPage, hy_plot_page, GTK_TYPE_WIDGET)

static void hy_plot_page_default_init(HyPlotPageInterface *iface) {
  g_signal_new("caught-up", HY_TYPE_PLOT_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

gboolean hy_plot_page_describe(HyPlotPage *self, HyFigure *figure) {
  return HY_PLOT_PAGE_GET_IFACE(self)->describe(self, figure);
}

gboolean hy_plot_page_is_behind(HyPlotPage *self) {
  return HY_PLOT_PAGE_GET_IFACE(self)->is_behind && HY_PLOT_PAGE_GET_IFACE(self)->is_behind(self);
}

void hy_plot_page_lend(HyPlotPage *self, HyPicture *picture) {
  if (HY_PLOT_PAGE_GET_IFACE(self)->lend)
    HY_PLOT_PAGE_GET_IFACE(self)->lend(self, picture);
}

HyViewport hy_plot_page_get_view(HyPlotPage *self) {
  HyFigure figure = {0};
  hy_plot_page_describe(self, &figure);
  return figure.view;
}

void hy_plot_page_set_view(HyPlotPage *self, const HyViewport *view) {
  HY_PLOT_PAGE_GET_IFACE(self)->set_view(self, view);
}

void hy_plot_page_fit(HyPlotPage *self) {
  HyViewport view = hy_plot_page_get_view(self);
  hy_viewport_fit(&view);
  view.has_camera = FALSE;
  hy_plot_page_set_view(self, &view);
}
