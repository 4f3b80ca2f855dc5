#include "app/teach/hy-scene-view.h"

#include <glib/gi18n-lib.h>

#include "app/teach/hy-scene-painter.h"
#include "app/teach/hy-timeline.h"
#include "app/widgets/hy-widgets.h"
#include "plot/hy-theme.h"

/* A scene with no axis() is fitted to this many samples of the solution. */
#define FITTED_SAMPLES 200

struct _HySceneView {
  GtkWidget parent_instance;
  HyDocument *document;
  /* Both are for the document's solution, and are made when they are first painted. */
  HyBoundScene *scene;
  HySceneLimits limits;
};

G_DEFINE_FINAL_TYPE(HySceneView, hy_scene_view, GTK_TYPE_WIDGET)

static const HySceneFrame *frame_at_row(HySceneView *self, const HyArc *arc, gsize row) {
  return hy_bound_scene_frame(self->scene, hy_arc_t(arc, row), hy_arc_j(arc, row), hy_arc_columns(arc, row));
}

static void bind_scene(HySceneView *self, const HySolution *solution) {
  const HyArc *arc = solution->arc;
  self->scene = hy_scene_bind(solution->model, solution->inputs->parameters);
  self->limits = (HySceneLimits){HY_RANGE_EMPTY, HY_RANGE_EMPTY};
  gsize count = frame_at_row(self, arc, 0)->has_limits ? 1 : MIN(arc->n_rows, FITTED_SAMPLES);
  for (gsize i = 0; i < count; i++)
    hy_scene_limits_include(&self->limits,
                            frame_at_row(self, arc, i * (arc->n_rows - 1) / MAX(count - 1, 1)));
}

static const HySceneFrame *current_frame(HySceneView *self, const HyArc *arc) {
  HyHybridTime moment;
  if (hy_document_get_cursor(self->document, &moment.t, &moment.j) == HY_CURSOR_NONE)
    return frame_at_row(self, arc, 0);
  moment = hy_moment_on_arc(arc, moment);
  g_autofree double *x = g_new(double, arc->n_states);
  HyArcPlace place = hy_arc_locate(arc, moment.t, moment.j);
  for (guint i = 0; i < arc->n_states; i++)
    x[i] = hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN + i);
  return hy_bound_scene_frame(self->scene, moment.t, moment.j, x);
}

static void hy_scene_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HySceneView *self = HY_SCENE_VIEW(widget);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
  HySceneCanvas canvas = {gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                          adw_style_manager_get_dark(adw_style_manager_get_default()),
                          hy_document_get_presenting(self->document) ? 3 : 1.75, layout};
  graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, canvas.width, canvas.height);
  HyColor paper = hy_theme_get(canvas.is_dark ? HY_THEME_DARK : HY_THEME_LIGHT)->background;
  gtk_snapshot_append_color(
      snapshot,
      &(GdkRGBA){hy_color_channel(paper, 0), hy_color_channel(paper, 1), hy_color_channel(paper, 2), 1},
      &area);

  const HySolution *solution = hy_document_get_solution(self->document);
  if (solution == NULL || solution->model->scene == NULL || solution->arc->n_rows == 0)
    return;
  if (self->scene == NULL)
    bind_scene(self, solution);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
  hy_scene_paint(cr, current_frame(self, solution->arc), self->limits, &canvas);
  cairo_destroy(cr);
}

static void on_solution_changed(HySceneView *self) {
  g_clear_pointer(&self->scene, hy_bound_scene_free);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_model_changed(HySceneView *self) {
  const HyModel *model = hy_document_get_model(self->document);
  gtk_widget_set_visible(GTK_WIDGET(self), model != NULL && model->scene != NULL);
}

static void hy_scene_view_finalize(GObject *object) {
  HySceneView *self = HY_SCENE_VIEW(object);
  g_clear_pointer(&self->scene, hy_bound_scene_free);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_scene_view_parent_class)->finalize(object);
}

static void hy_scene_view_class_init(HySceneViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_scene_view_finalize;
  widget_class->snapshot = hy_scene_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "scene");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void hy_scene_view_init(HySceneView *self) {
  hy_widget_set_name(self, "%s", _("Scene"));
}

GtkWidget *hy_scene_view_new(HyDocument *document) {
  HySceneView *self = g_object_new(HY_TYPE_SCENE_VIEW, NULL);
  self->document = g_object_ref(document);
  GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);
  g_signal_connect_object(document, "model-changed", G_CALLBACK(on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(on_solution_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "cursor-changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::presenting", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", redraw, self, G_CONNECT_SWAPPED);
  on_model_changed(self);
  return GTK_WIDGET(self);
}
