/* The keys of a plot area. They act on its active panel as the pointer would in the panel's middle. */
#include "app/explore/hy-plot-input.h"

#include "app/widgets/hy-shortcut.h"

#define PAN_SHARE 0.1
#define ORBIT_PIXELS 20.0
#define ZOOM_PER_KEY 1.5
#define LONG_STEP 10

typedef struct {
  HyPlotPage *page;
  HyPlotArea *area;
  const HyPlot *plot;
  HyPanel panel;
  GdkModifierType held;
} Press;

/* Looks toward (dx, dy), so that the data moves the other way. */
static void press_arrow(const Press *press, int dx, int dy) {
  if (press->held & HY_PRIMARY_MASK) {
    if (dy != 0)
      hy_plot_area_activate_next_panel(press->area, dy);
    else
      HY_PLOT_PAGE_GET_IFACE(press->page)
          ->step(press->page, press->plot, press->held & GDK_SHIFT_MASK ? LONG_STEP * dx : dx);
    return;
  }
  HyRect area = press->panel.area;
  HyViewport view = hy_plot_page_get_view(press->page);
  if (press->panel.n_axes == 3 && !(press->held & GDK_SHIFT_MASK)) {
    hy_viewport_orbit(&view, dx * ORBIT_PIXELS, dy * ORBIT_PIXELS);
    hy_plot_area_skip_turn(press->area);
  } else {
    hy_plot_pan(press->plot, hy_rect_center(area), -dx * PAN_SHARE * area.width,
                -dy * PAN_SHARE * area.height, &view);
  }
  hy_plot_page_set_view(press->page, &view);
}

static void press_zoom(const Press *press, double factor) {
  HyPoint pixel = hy_rect_center(press->panel.area);
  /* Beside the ticks, which zooms the upright axis alone. */
  if (press->held & GDK_ALT_MASK && press->panel.n_axes == 2)
    pixel.x = press->panel.area.x - 8;
  HyViewport view = hy_plot_page_get_view(press->page);
  hy_plot_zoom(press->plot, pixel, factor, &view);
  hy_plot_page_set_view(press->page, &view);
}

static gboolean on_key_pressed(GtkEventController *controller, guint key, guint code, GdkModifierType held,
                               HyPlotPage *page) {
  HyPlotArea *area = HY_PLOT_AREA(gtk_event_controller_get_widget(controller));
  const HyPanel *panel = hy_plot_area_get_active_panel(area);
  if (!panel)
    return GDK_EVENT_PROPAGATE;
  Press press = {page, area, hy_plot_area_get_plot(area), *panel, held};
  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_Right:
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    if (held & GDK_ALT_MASK)
      return GDK_EVENT_PROPAGATE;
    press_arrow(&press, (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                (key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    break;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    press_zoom(&press, ZOOM_PER_KEY);
    break;
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    press_zoom(&press, 1 / ZOOM_PER_KEY);
    break;
  case GDK_KEY_0:
  case GDK_KEY_KP_0:
    hy_plot_page_fit(page);
    break;
  case GDK_KEY_Page_Up:
  case GDK_KEY_Page_Down:
    return HY_PLOT_PAGE_GET_IFACE(page)->browse &&
           HY_PLOT_PAGE_GET_IFACE(page)->browse(page, key == GDK_KEY_Page_Down ? 1 : -1);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    HY_PLOT_PAGE_GET_IFACE(page)->click(page, press.plot, NULL);
    break;
  default:
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

static void on_focus_leave(HyPlotPage *page) {
  HY_PLOT_PAGE_GET_IFACE(page)->point(page, NULL, NULL);
}

void hy_plot_keys_attach(HyPlotArea *area, HyPlotPage *page) {
  GtkEventController *keys = gtk_event_controller_key_new();
  g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), page);
  gtk_widget_add_controller(GTK_WIDGET(area), keys);

  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_object(focus, "leave", G_CALLBACK(on_focus_leave), page, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(GTK_WIDGET(area), focus);
}
