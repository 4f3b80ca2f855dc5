/* Pointing, dragging, scrolling and pinching in a plot area. */
#include "app/explore/hy-plot-input.h"

#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-shortcut.h"

#define ZOOM_PER_NOTCH 1.25
#define PIXELS_PER_NOTCH 20.0

typedef enum {
  DRAG_PAN,
  DRAG_ORBIT,
  DRAG_BOX,
  DRAG_OF_PAGE,
} DragKind;

typedef struct {
  HyPlotArea *area;
  HyPlotPage *page;
  HyPoint pixel;

  /* A drag or a pinch works from the plot and the view of its start. `plot` is NULL between them. */
  HyPlot *plot;
  HyViewport view;
  HyPoint start;
  DragKind kind;
  gboolean moved;
} Pointer;

static void pointer_free(gpointer data) {
  Pointer *self = data;
  g_clear_pointer(&self->plot, hy_plot_unref);
  g_free(self);
}

static gboolean page_takes_drag(Pointer *self, const HyPlot *plot, HyPoint pixel) {
  HyPlotPageInterface *page = HY_PLOT_PAGE_GET_IFACE(self->page);
  return page->takes_drag && page->takes_drag(self->page, plot, pixel);
}

static void show_cursor(Pointer *self, const char *name) {
  GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self->area));
  if (g_strcmp0(cursor ? gdk_cursor_get_name(cursor) : NULL, name) != 0)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->area), name);
}

static void on_motion(Pointer *self, double x, double y) {
  HyPlot *plot = hy_plot_area_get_last_plot(self->area);
  /* GTK repeats the last motion after a layout, which must not undo what the keys have pointed at. */
  if (x == self->pixel.x && y == self->pixel.y)
    return;
  self->pixel = (HyPoint){x, y};
  if (!plot || self->plot)
    return;
  show_cursor(self, page_takes_drag(self, plot, self->pixel) ? "crosshair" : NULL);
  HY_PLOT_PAGE_GET_IFACE(self->page)->point(self->page, plot, &self->pixel);
}

static void stop_pointing(Pointer *self) {
  HY_PLOT_PAGE_GET_IFACE(self->page)->point(self->page, NULL, NULL);
}

static gboolean begin(Pointer *self, HyPoint start) {
  HyPlot *plot = hy_plot_area_get_plot(self->area);
  g_clear_pointer(&self->plot, hy_plot_unref);
  if (!plot || !hy_plot_panel_at(plot, start))
    return FALSE;
  self->plot = hy_plot_ref(plot);
  self->view = hy_plot_page_get_view(self->page);
  self->start = start;
  self->moved = FALSE;
  return TRUE;
}

static void finish(Pointer *self) {
  g_clear_pointer(&self->plot, hy_plot_unref);
  hy_plot_area_set_selection(self->area, NULL);
  show_cursor(self, NULL);
}

static DragKind choose_drag(Pointer *self, GtkGestureSingle *gesture) {
  guint button = gtk_gesture_single_get_current_button(gesture);
  GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  if (button == GDK_BUTTON_SECONDARY || held & HY_PRIMARY_MASK)
    return DRAG_BOX;
  if (button == GDK_BUTTON_MIDDLE || held & GDK_SHIFT_MASK)
    return DRAG_PAN;
  if (hy_plot_panel_at(self->plot, self->start)->n_axes == 3)
    return DRAG_ORBIT;
  return page_takes_drag(self, self->plot, self->start) ? DRAG_OF_PAGE : DRAG_PAN;
}

static void on_drag_begin(Pointer *self, double x, double y, GtkGestureSingle *gesture) {
  gtk_widget_grab_focus(GTK_WIDGET(self->area));
  if (!begin(self, (HyPoint){x, y}))
    return;
  hy_plot_area_activate_panel_at(self->area, self->start);
  self->kind = choose_drag(self, gesture);
}

static void on_drag_update(Pointer *self, double dx, double dy) {
  if (!self->plot || (!self->moved && hypot(dx, dy) < HY_CLICK_SLACK))
    return;
  if (!self->moved)
    stop_pointing(self);
  self->moved = TRUE;
  HyViewport view = self->view;
  switch (self->kind) {
  case DRAG_BOX:
    hy_plot_area_set_selection(self->area, &(HyRect){self->start.x, self->start.y, dx, dy});
    return;
  case DRAG_OF_PAGE:
    HY_PLOT_PAGE_GET_IFACE(self->page)
        ->drag(self->page, self->plot, self->start, (HyPoint){self->start.x + dx, self->start.y + dy});
    return;
  case DRAG_ORBIT:
    hy_viewport_orbit(&view, dx, dy);
    hy_plot_area_skip_turn(self->area);
    break;
  case DRAG_PAN:
    hy_plot_pan(self->plot, self->start, dx, dy, &view);
    break;
  }
  show_cursor(self, "grabbing");
  hy_plot_page_set_view(self->page, &view);
}

static void on_drag_end(Pointer *self, double dx, double dy, GtkGestureSingle *gesture) {
  if (!self->plot)
    return;
  if (self->moved && self->kind == DRAG_BOX) {
    hy_plot_zoom_box(self->plot, self->start, (HyPoint){self->start.x + dx, self->start.y + dy}, &self->view);
    hy_plot_page_set_view(self->page, &self->view);
  } else if (!self->moved && gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY) {
    HY_PLOT_PAGE_GET_IFACE(self->page)->click(self->page, self->plot, &self->start);
  }
  finish(self);
}

static void on_released(Pointer *self, int presses, double x, double y) {
  HyPlot *plot = hy_plot_area_get_last_plot(self->area);
  if (presses == 2 && plot && !self->moved && !page_takes_drag(self, plot, (HyPoint){x, y}))
    hy_plot_page_fit(self->page);
}

static gboolean on_scroll(Pointer *self, double dx, double dy, GtkEventControllerScroll *controller) {
  HyPlot *plot = hy_plot_area_get_plot(self->area);
  if (!plot || self->plot || !hy_plot_panel_at(plot, self->pixel))
    return GDK_EVENT_PROPAGATE;
  gboolean in_pixels = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE;
  HyPlotPageInterface *page = HY_PLOT_PAGE_GET_IFACE(self->page);
  HyViewport view = hy_plot_page_get_view(self->page);
  hy_plot_zoom(plot, page->aim ? page->aim(self->page, plot, self->pixel) : self->pixel,
               pow(ZOOM_PER_NOTCH, in_pixels ? -dy / PIXELS_PER_NOTCH : -dy), &view);
  hy_plot_page_set_view(self->page, &view);
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(Pointer *self, GdkEventSequence *sequence, GtkGesture *gesture) {
  HyPoint middle = self->pixel;
  gtk_gesture_get_bounding_box_center(gesture, &middle.x, &middle.y);
  /* Ends the drag that the first finger began. */
  g_clear_pointer(&self->plot, hy_plot_unref);
  gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  begin(self, middle);
}

static void on_pinch(Pointer *self, double factor) {
  if (!self->plot)
    return;
  HyViewport view = self->view;
  hy_plot_zoom(self->plot, self->start, factor, &view);
  hy_plot_page_set_view(self->page, &view);
}

void hy_plot_pointer_attach(HyPlotArea *area, HyPlotPage *page) {
  Pointer *self = g_new0(Pointer, 1);
  self->area = area;
  self->page = page;
  g_object_set_data_full(G_OBJECT(area), "pointer", self, pointer_free);

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(stop_pointing), self);

  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);

  GtkGesture *click = gtk_gesture_click_new();
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);

  GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);

  GtkGesture *pinch = gtk_gesture_zoom_new();
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  g_signal_connect_swapped(pinch, "end", G_CALLBACK(finish), self);

  gpointer controllers[] = {motion, drag, click, scroll, pinch};
  for (guint i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(GTK_WIDGET(area), controllers[i]);
}
