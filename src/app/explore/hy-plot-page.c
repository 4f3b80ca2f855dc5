#include "app/explore/hy-plot-page.h"

G_DEFINE_INTERFACE(HyPlotPage, hy_plot_page, GTK_TYPE_WIDGET)

static void hy_plot_page_default_init(HyPlotPageInterface *iface) {}

gboolean hy_plot_page_describe(HyPlotPage *self, HyFigure *figure) {
  return HY_PLOT_PAGE_GET_IFACE(self)->describe(self, figure);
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
