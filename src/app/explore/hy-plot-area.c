#include "app/explore/hy-plot-area.h"

#include <adwaita.h>

#include "app/explore/hy-figure-copy.h"
#include "app/explore/hy-plot-input.h"
#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-gl-readback.h"
#include "render/hy-cairo.h"
#include "render/hy-gl.h"

#define PRESENTING_FONT_SIZE 19.0
#define PRESENTING_LINE_SCALE 1.8
/* A plot that had to leave something out is laid out in full, on another thread, once it has rested so long.
 */
#define REST_MILLISECONDS 250

struct _HyPlotArea {
  GtkGLArea parent;
  HyPlotPage *page;
  HyDocument *document;

  HyTypesetter *typesetter;
  HyGlRenderer *renderer; /* NULL where cairo draws */
  HyPlot *plot;
  gboolean is_current;
  guint rest_timer;
  gboolean is_completing;

  gboolean has_selection;
  HyRect selection;
  guint active_panel;
};

G_DEFINE_FINAL_TYPE(HyPlotArea, hy_plot_area, GTK_TYPE_GL_AREA)

HyThemeKind hy_plot_area_theme(void) {
  return adw_style_manager_get_dark(adw_style_manager_get_default()) ? HY_THEME_DARK : HY_THEME_LIGHT;
}

static const HyPanel *active_panel(HyPlotArea *self) {
  guint count = self->plot ? hy_plot_panel_count(self->plot) : 0;
  return count > 0 ? hy_plot_panel(self->plot, self->active_panel % count) : NULL;
}

static void outline_active_panel(HyPlotArea *self) {
  const HyPanel *panel = active_panel(self);
  if (!panel || !gtk_widget_has_visible_focus(GTK_WIDGET(self)))
    return;
  HyDisplayList *list = hy_plot_display_list(self->plot);
  HyStroke ring = {hy_color_fade(hy_theme_get(hy_plot_area_theme())->flow, 0.5), 2};
  hy_display_list_set_clip(list, NULL);
  hy_display_list_add_outline(
      list, panel->n_axes == 3 ? hy_rect_grow(panel->cell, -2) : hy_rect_grow(panel->area, 2), ring);
}

static gboolean describe(HyPlotArea *self, HyFigure *figure) {
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean presenting = hy_document_get_presenting(self->document);
  *figure = (HyFigure){
      .width = gtk_widget_get_width(widget),
      .height = gtk_widget_get_height(widget),
      .scale = gtk_widget_get_scale_factor(widget),
      .theme = hy_plot_area_theme(),
      .font_size = presenting ? PRESENTING_FONT_SIZE : 0,
      .line_scale = presenting ? PRESENTING_LINE_SCALE : 0,
      .has_selection = self->has_selection,
      .selection = self->selection,
  };
  return figure->width > 0 && figure->height > 0 && hy_plot_page_describe(self->page, figure);
}

static void lay_out_in_thread(GTask *task, gpointer unused, gpointer figure, GCancellable *cancellable) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_task_return_pointer(task, hy_plot_new(figure, hy_typesetter_metrics(typesetter)),
                        (GDestroyNotify)hy_plot_unref);
}

/* It does not keep the area alive, since a window may close long before it ends. */
typedef struct {
  GWeakRef area;
  HyPlot *abridged;
} Completion;

static void await_rest(HyPlotArea *self);

static void on_completed(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autofree Completion *completion = data;
  g_autoptr(HyPlot) abridged = completion->abridged;
  g_autoptr(HyPlot) whole = g_task_propagate_pointer(G_TASK(result), NULL);
  g_autoptr(HyPlotArea) self = g_weak_ref_get(&completion->area);
  g_weak_ref_clear(&completion->area);
  if (!self)
    return;
  self->is_completing = FALSE;
  if (self->plot != abridged) {
    await_rest(self);
    return;
  }
  hy_plot_unref(self->plot);
  self->plot = g_steal_pointer(&whole);
  outline_active_panel(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_rest(gpointer data) {
  HyPlotArea *self = data;
  self->rest_timer = 0;
  HyFigure figure;
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !self->is_current || self->is_completing ||
      !describe(self, &figure))
    return G_SOURCE_REMOVE;
  Completion *completion = g_new(Completion, 1);
  g_weak_ref_init(&completion->area, self);
  completion->abridged = hy_plot_ref(self->plot);
  self->is_completing = TRUE;
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_completed, completion);
  g_task_set_task_data(task, hy_figure_copy(&figure), (GDestroyNotify)hy_figure_copy_free);
  g_task_run_in_thread(task, lay_out_in_thread);
  return G_SOURCE_REMOVE;
}

static void await_rest(HyPlotArea *self) {
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  if (self->plot && hy_plot_is_abridged(self->plot))
    self->rest_timer = g_timeout_add(REST_MILLISECONDS, on_rest, self);
}

HyPlot *hy_plot_area_get_plot(HyPlotArea *self) {
  if (self->is_current || !self->page)
    return self->plot;
  g_clear_pointer(&self->plot, hy_plot_unref);
  HyFigure figure;
  if (describe(self, &figure)) {
    figure.is_hurried = TRUE;
    self->plot = hy_plot_new(&figure, hy_typesetter_metrics(self->typesetter));
  }
  outline_active_panel(self);
  self->is_current = TRUE;
  await_rest(self);
  return self->plot;
}

HyPlot *hy_plot_area_get_last_plot(HyPlotArea *self) {
  return self->plot;
}

void hy_plot_area_invalidate(HyPlotArea *self) {
  self->is_current = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean hy_plot_area_uses_gl(HyPlotArea *self) {
  return self->renderer != NULL;
}

void hy_plot_area_set_selection(HyPlotArea *self, const HyRect *selection) {
  self->has_selection = selection != NULL;
  if (selection)
    self->selection = *selection;
  hy_plot_area_invalidate(self);
}

const HyPanel *hy_plot_area_get_active_panel(HyPlotArea *self) {
  hy_plot_area_get_plot(self);
  return active_panel(self);
}

void hy_plot_area_activate_panel_at(HyPlotArea *self, HyPoint pixel) {
  for (guint i = 0; self->plot && i < hy_plot_panel_count(self->plot); i++)
    if (hy_rect_contains(hy_plot_panel(self->plot, i)->cell, pixel))
      self->active_panel = i;
}

void hy_plot_area_activate_next_panel(HyPlotArea *self, int direction) {
  guint count = hy_plot_area_get_plot(self) ? hy_plot_panel_count(self->plot) : 0;
  if (count > 0)
    self->active_panel = (self->active_panel + count + direction) % count;
  hy_plot_area_invalidate(self);
}

/* GTK 4.8's own asks for desktop OpenGL, which fails on a display that uses OpenGL ES. */
static GdkGLContext *hy_plot_area_create_context(GtkGLArea *area) {
  GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
  if (context && gdk_gl_context_realize(context, &error))
    return g_steal_pointer(&context);
  gtk_gl_area_set_error(area, error);
  return NULL;
}

static void hy_plot_area_realize(GtkWidget *widget) {
  HyPlotArea *self = HY_PLOT_AREA(widget);
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->realize(widget);
  if (gtk_gl_area_get_error(GTK_GL_AREA(self)))
    return;
  gtk_gl_area_make_current(GTK_GL_AREA(self));
  g_autoptr(GError) error = NULL;
  self->renderer = hy_gl_renderer_new(self->typesetter, &error);
  if (error)
    g_debug("Drawing with cairo: %s", error->message);
}

static void hy_plot_area_unrealize(GtkWidget *widget) {
  HyPlotArea *self = HY_PLOT_AREA(widget);
  if (self->renderer) {
    gtk_gl_area_make_current(GTK_GL_AREA(self));
    g_clear_pointer(&self->renderer, hy_gl_renderer_free);
  }
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->unrealize(widget);
}

/* A hidden area would otherwise hold on to arcs that may be large. */
static void hy_plot_area_unmap(GtkWidget *widget) {
  HyPlotArea *self = HY_PLOT_AREA(widget);
  g_clear_pointer(&self->plot, hy_plot_unref);
  self->is_current = FALSE;
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->unmap(widget);
}

static void hy_plot_area_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->size_allocate(widget, width, height, baseline);
  HY_PLOT_AREA(widget)->is_current = FALSE;
}

static gboolean hy_plot_area_render(GtkGLArea *area, GdkGLContext *context) {
  HyPlotArea *self = HY_PLOT_AREA(area);
  hy_gl_renderer_draw(self->renderer, hy_plot_display_list(self->plot));
  return TRUE;
}

static void hy_plot_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HyPlotArea *self = HY_PLOT_AREA(widget);
  if (!hy_plot_area_get_plot(self))
    return;
  if (self->renderer) {
    if (!hy_gl_area_read_back(GTK_GL_AREA(self), snapshot))
      GTK_WIDGET_CLASS(hy_plot_area_parent_class)->snapshot(widget, snapshot);
    return;
  }
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));
  hy_cairo_draw(cr, hy_plot_display_list(self->plot), self->typesetter);
  cairo_destroy(cr);
}

static void hy_plot_area_state_flags_changed(GtkWidget *widget, GtkStateFlags before) {
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->state_flags_changed(widget, before);
  if ((before ^ gtk_widget_get_state_flags(widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE)
    hy_plot_area_invalidate(HY_PLOT_AREA(widget));
}

static void hy_plot_area_finalize(GObject *object) {
  HyPlotArea *self = HY_PLOT_AREA(object);
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  g_clear_pointer(&self->plot, hy_plot_unref);
  g_clear_pointer(&self->typesetter, hy_typesetter_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_plot_area_parent_class)->finalize(object);
}

static void hy_plot_area_class_init(HyPlotAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_plot_area_finalize;
  widget_class->realize = hy_plot_area_realize;
  widget_class->unrealize = hy_plot_area_unrealize;
  widget_class->unmap = hy_plot_area_unmap;
  widget_class->size_allocate = hy_plot_area_size_allocate;
  widget_class->snapshot = hy_plot_area_snapshot;
  widget_class->state_flags_changed = hy_plot_area_state_flags_changed;
  GTK_GL_AREA_CLASS(klass)->create_context = hy_plot_area_create_context;
  GTK_GL_AREA_CLASS(klass)->render = hy_plot_area_render;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  hy_context_menu_add_signal(widget_class);
}

static void hy_plot_area_init(HyPlotArea *self) {
  self->typesetter = hy_typesetter_new();
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  hy_context_menu_listen(GTK_WIDGET(self));
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(hy_plot_area_invalidate), NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(hy_plot_area_invalidate), self, G_CONNECT_SWAPPED);
}

void hy_plot_area_attach(HyPlotArea *self, HyPlotPage *page, HyDocument *document) {
  g_return_if_fail(self->page == NULL);
  self->page = page;
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "notify::presenting", G_CALLBACK(hy_plot_area_invalidate), self,
                          G_CONNECT_SWAPPED);
  hy_plot_pointer_attach(self, page);
  hy_plot_keys_attach(self, page);
}
