#include "app/explore/hy-plot-area.h"

#include <adwaita.h>

#include "app/document/hy-job.h"
#include "app/explore/hy-figure-copy.h"
#include "app/explore/hy-plot-input.h"
#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-gl-readback.h"
#include "app/widgets/hy-math-label.h"
#include "render/hy-cairo.h"
#include "render/hy-gl.h"

/* In a presentation the type follows the window's, and lines thicken with it. */
#define LEAST_PRESENTING_FONT 19.0
#define FONT_PER_LINE 10.5
/* A plot that had to leave something out is laid out in full, on another thread, once it has rested so long.
 */
#define REST_MILLISECONDS 250
/* In device pixels. */
#define CURVE_TOLERANCE 0.25
/* For a right angle. A shorter turn takes less, as the root of its angle. */
#define TURN_MILLISECONDS 900

struct _HyPlotArea {
  GtkGLArea parent;
  HyPlotPage *page;
  HyDocument *document;

  HyTypesetter *typesetter;
  HyGlRenderer *renderer; /* NULL where cairo draws */
  HyPlot *plot;
  gboolean is_current;
  guint rest_timer;
  HyJob *completion; /* of `plot` */

  gboolean has_selection;
  HyRect selection;
  guint active_panel;

  AdwAnimation *turn; /* of the camera, from 0 to 1 */
  HyCamera turn_start, turn_end;
  gboolean shows_box, skips_turn;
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

HyFigure hy_plot_area_sheet(GtkWidget *widget, HyDocument *document) {
  gboolean presenting = hy_document_get_presenting(document);
  double large = fmax(round(1.1 * hy_widget_font_size(widget)), LEAST_PRESENTING_FONT);
  return (HyFigure){
      .width = gtk_widget_get_width(widget),
      .height = gtk_widget_get_height(widget),
      .scale = gtk_widget_get_scale_factor(widget),
      .theme = hy_plot_area_theme(),
      .font_size = presenting ? large : HY_DEFAULT_FONT_SIZE,
      .line_scale = presenting ? large / FONT_PER_LINE : 1,
  };
}

static void on_turned(double share, gpointer self) {
  hy_plot_area_invalidate(self);
}

static HyCamera turning_camera(HyPlotArea *self) {
  return adw_animation_get_state(self->turn) == ADW_ANIMATION_PLAYING
             ? hy_camera_between(self->turn_start, self->turn_end, adw_animation_get_value(self->turn))
             : self->turn_end;
}

/* A box that is in sight turns smoothly to the figure's camera, whatever has changed that. */
static void follow_camera(HyPlotArea *self, HyViewport *view) {
  HyCamera wanted = hy_viewport_get_camera(view);
  if (hy_camera_distance(self->turn_end, wanted) > 0) {
    self->turn_start = turning_camera(self);
    self->turn_end = wanted;
    double duration = TURN_MILLISECONDS * sqrt(hy_camera_distance(self->turn_start, wanted) / 90);
    adw_animation_reset(self->turn);
    adw_timed_animation_set_duration(ADW_TIMED_ANIMATION(self->turn), (guint)duration);
    if (self->shows_box && !self->skips_turn)
      adw_animation_play(self->turn);
  }
  self->skips_turn = FALSE;
  view->camera = turning_camera(self);
  view->has_camera = TRUE;
}

void hy_plot_area_skip_turn(HyPlotArea *self) {
  self->skips_turn = TRUE;
}

static gboolean has_box(const HyPlot *plot) {
  for (guint i = 0; plot && i < hy_plot_panel_count(plot); i++)
    if (hy_plot_panel(plot, i)->n_axes == 3)
      return TRUE;
  return FALSE;
}

static gboolean describe(HyPlotArea *self, HyFigure *figure) {
  *figure = hy_plot_area_sheet(GTK_WIDGET(self), self->document);
  figure->has_selection = self->has_selection;
  figure->selection = self->selection;
  if (figure->width <= 0 || figure->height <= 0 || !hy_plot_page_describe(self->page, figure))
    return FALSE;
  follow_camera(self, &figure->view);
  return TRUE;
}

static gpointer lay_out(gconstpointer input, HyJobCall *call, GError **error) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  HyFigure figure = *(const HyFigure *)input;
  figure.cancellable = call->cancellable;
  return hy_plot_new(&figure, hy_typesetter_metrics(typesetter));
}

static const HyJobKind completion_kind = {
    .name = "plot",
    .run = lay_out,
    .free_input = (GDestroyNotify)hy_figure_copy_free,
    .free_result = (GDestroyNotify)hy_plot_unref,
};

static void on_completed(gpointer owner, gconstpointer figure, gpointer whole, const GError *error) {
  HyPlotArea *self = owner;
  hy_plot_unref(self->plot);
  self->plot = hy_plot_ref(whole);
  outline_active_panel(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_rest(gpointer data) {
  HyPlotArea *self = data;
  self->rest_timer = 0;
  HyFigure figure;
  if (gtk_widget_get_mapped(GTK_WIDGET(self)) && self->is_current && describe(self, &figure))
    hy_job_submit(self->completion, hy_figure_copy(&figure));
}

static void drop_plot(HyPlotArea *self) {
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  hy_job_abandon(self->completion);
  g_clear_pointer(&self->plot, hy_plot_unref);
}

HyPlot *hy_plot_area_get_plot(HyPlotArea *self) {
  if (self->is_current || !self->page)
    return self->plot;
  drop_plot(self);
  HyFigure figure;
  if (describe(self, &figure)) {
    figure.is_hurried = TRUE;
    self->plot = hy_plot_new(&figure, hy_typesetter_metrics(self->typesetter));
  }
  self->shows_box = has_box(self->plot);
  outline_active_panel(self);
  self->is_current = TRUE;
  if (self->plot && HY_PLOT_PAGE_GET_IFACE(self->page)->laid_out)
    HY_PLOT_PAGE_GET_IFACE(self->page)->laid_out(self->page, self->plot);
  if (self->plot && hy_plot_is_abridged(self->plot))
    self->rest_timer = g_timeout_add_once(REST_MILLISECONDS, on_rest, self);
  return self->plot;
}

HyPlot *hy_plot_area_get_last_plot(HyPlotArea *self) {
  return self->plot;
}

void hy_plot_area_invalidate(HyPlotArea *self) {
  self->is_current = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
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

/* Before 4.12, GTK's own asks for desktop OpenGL, which fails on a display that uses OpenGL ES. */
static GdkGLContext *create_any_context(GtkGLArea *area, GdkSurface *surface) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
  if (context && gdk_gl_context_realize(context, &error))
    return g_steal_pointer(&context);
  gtk_gl_area_set_error(area, error);
  return NULL;
}

static GdkGLContext *hy_plot_area_create_context(GtkGLArea *area) {
  GtkNative *window = gtk_widget_get_native(GTK_WIDGET(area));
  return gtk_check_version(4, 12, 0) != NULL
             ? create_any_context(area, gtk_native_get_surface(window))
             : GTK_GL_AREA_CLASS(hy_plot_area_parent_class)->create_context(area);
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
  drop_plot(self);
  self->is_current = self->shows_box = FALSE;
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

/* CAIRO_ANTIALIAS_FAST would save a quarter of the time, but in cairo 1.16 it writes past a buffer. */
static void draw_with_cairo(HyPlotArea *self, GtkSnapshot *snapshot) {
  const HyDisplayList *list = hy_plot_display_list(self->plot);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, list->width, list->height));
  cairo_set_tolerance(cr, CURVE_TOLERANCE);
  hy_cairo_draw(cr, list, self->typesetter);
  cairo_destroy(cr);
}

static void hy_plot_area_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HyPlotArea *self = HY_PLOT_AREA(widget);
  if (!hy_plot_area_get_plot(self))
    return;
  if (!self->renderer)
    draw_with_cairo(self, snapshot);
  else if (!hy_gl_area_read_back(GTK_GL_AREA(self), snapshot))
    GTK_WIDGET_CLASS(hy_plot_area_parent_class)->snapshot(widget, snapshot);
}

static void hy_plot_area_state_flags_changed(GtkWidget *widget, GtkStateFlags before) {
  GTK_WIDGET_CLASS(hy_plot_area_parent_class)->state_flags_changed(widget, before);
  if ((before ^ gtk_widget_get_state_flags(widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE)
    hy_plot_area_invalidate(HY_PLOT_AREA(widget));
}

static void hy_plot_area_dispose(GObject *object) {
  g_clear_object(&HY_PLOT_AREA(object)->turn);
  G_OBJECT_CLASS(hy_plot_area_parent_class)->dispose(object);
}

static void hy_plot_area_finalize(GObject *object) {
  HyPlotArea *self = HY_PLOT_AREA(object);
  drop_plot(self);
  hy_job_free(self->completion);
  g_clear_pointer(&self->typesetter, hy_typesetter_free);
  g_clear_object(&self->document);
  G_OBJECT_CLASS(hy_plot_area_parent_class)->finalize(object);
}

static void hy_plot_area_class_init(HyPlotAreaClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_plot_area_dispose;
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
  self->completion = hy_job_new(&completion_kind, (HyJobListener){self, on_completed});
  self->turn = adw_timed_animation_new(GTK_WIDGET(self), 0, 1, 0,
                                       adw_callback_animation_target_new(on_turned, self, NULL));
  adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(self->turn), ADW_EASE_IN_OUT_SINE);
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
