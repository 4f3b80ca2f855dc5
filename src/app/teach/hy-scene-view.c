#include "app/teach/hy-scene-view.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-lesson-state.h"
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-plot-area.h"
#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "playback/hy-scene-drag.h"
#include "render/hy-cairo.h"
#include "view/hy-scene-picture.h"

/* The type grows with a picture that would hold more, and shrinks in one that is too narrow for it. */
#define LEAST_EMS_ACROSS 16
#define EMS_ACROSS 40
#define EMS_DOWN 28
/* Lines thicken with the type: by 1 for so many pixels of its size. */
#define FONT_PER_LINE 14.0
#define PRESENTING_FONT_PER_LINE 10.0

struct _HySceneView {
  GtkWidget parent_instance;
  HyDocument *document;
  HyTypesetter *typesetter;
  HyScenePlayer *player; /* of the document's solution; made when that is first painted */

  GtkGesture *gesture;
  HySceneDrag *drag;  /* or NULL */
  HySettings *before; /* the drag; NULL until that has moved */
};

G_DEFINE_FINAL_TYPE(HySceneView, hy_scene_view, GTK_TYPE_WIDGET)

/* What an export would show. */
static HyHybridTime moment_of_view(HySceneView *self, const HySolution *solution) {
  g_autoptr(HyView) view = hy_key_parse(self->document, "at", solution->model, solution->settings);
  return (HyHybridTime){view->at.shown ? view->at.t : -INFINITY, view->at.j};
}

/* What is in sight. */
typedef struct {
  const HySolution *solution; /* NULL if there is no scene to draw */
  HyHybridTime moment;
  HySceneStyle style; /* of the part below the title */
  const char *title;
  double title_room;
} Sight;

static Sight look(HySceneView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  double width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  double em = fmax(hy_widget_font_size(widget), round(fmin(width / EMS_ACROSS, height / EMS_DOWN)));
  em = fmin(em, fmax(round(width / LEAST_EMS_ACROSS), HY_DEFAULT_FONT_SIZE));
  Sight sight = {
      .style = {width, height, gtk_widget_get_scale_factor(widget), hy_plot_area_theme(), .font_size = em,
                .line_scale = em / (hy_document_get_presenting(self->document) ? PRESENTING_FONT_PER_LINE
                                                                               : FONT_PER_LINE)}};
  const HySolution *solution = hy_document_get_solution(self->document);
  if (solution == NULL || solution->model->scene == NULL || solution->arc->n_rows == 0)
    return sight;

  sight.solution = solution;
  if (self->player == NULL)
    self->player = hy_scene_player_of_solution(
        solution, hy_lesson_state_get_withheld(hy_lesson_state_of(self->document)));
  if (hy_document_get_cursor(self->document, &sight.moment.t, &sight.moment.j) == HY_CURSOR_NONE)
    sight.moment = moment_of_view(self, solution);
  /* Beside the plots, those have the title. */
  if (g_strcmp0(hy_document_get_view(self->document, "plot"), "scene") == 0)
    sight.title = hy_document_get_view(self->document, "title");
  sight.title_room = hy_scene_title_room(sight.title, &sight.style, hy_typesetter_metrics(self->typesetter));
  sight.style.height -= sight.title_room;
  sight.style.camera = self->before ? hy_scene_drag_camera(self->drag) : NULL;
  return sight;
}

static HyDisplayList *draw(HySceneView *self) {
  Sight sight = look(self);
  const HySceneStyle *style = &sight.style;
  if (!sight.solution)
    return hy_display_list_new(style->width, style->height, style->scale,
                               hy_theme_get(style->theme)->background);
  HyTextMetrics metrics = hy_typesetter_metrics(self->typesetter);
  HyDisplayList *list = hy_scene_player_draw(self->player, sight.moment, style, metrics);
  hy_scene_title_add(list, sight.title, sight.title_room, style, metrics);
  return list;
}

/* NULL unless there is a shape there, and the sliders are those of its model. */
static HySceneDrag *take_hold(HySceneView *self, double x, double y) {
  Sight sight = look(self);
  return sight.solution && sight.solution->model == hy_document_get_model(self->document)
             ? hy_scene_drag_new(self->player, sight.solution->inputs, sight.moment, &sight.style,
                                 (HyPoint){x, y - sight.title_room})
             : NULL;
}

static void on_motion(HySceneView *self, double x, double y) {
  if (self->drag)
    return;
  g_autoptr(HySceneDrag) drag = take_hold(self, x, y);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), drag ? "grab" : NULL);
}

static void let_go(HySceneView *self) {
  if (self->drag)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grab");
  g_clear_pointer(&self->drag, hy_scene_drag_free);
  g_clear_pointer(&self->before, hy_settings_free);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_begin(HySceneView *self, double x, double y) {
  let_go(self);
  self->drag = take_hold(self, x, y);
  if (!self->drag)
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
}

static void on_drag_update(HySceneView *self, double dx, double dy) {
  if (!self->drag || (!self->before && hypot(dx, dy) < HY_CLICK_SLACK))
    return;
  g_autoptr(HySettings) settings = hy_settings_copy(hy_document_get_settings(self->document));
  if (!self->before) {
    self->before = hy_settings_copy(settings);
    /* It is the start that moves, so that is shown. */
    hy_document_clear_cursor(self->document, HY_CURSOR_PLAYBACK);
    hy_document_clear_cursor(self->document, HY_CURSOR_POINTER);
    hy_document_set_view(self->document, "at", NULL);
  }
  double x, y;
  gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(self->gesture), &x, &y);
  hy_scene_drag_to(self->drag, (HyPoint){x + dx, y + dy - look(self).title_room}, settings);
  hy_document_set_settings(self->document, settings);
}

static gboolean cancel_drag(GtkWidget *widget, GVariant *arguments, gpointer data) {
  HySceneView *self = HY_SCENE_VIEW(widget);
  if (!self->before)
    return FALSE;
  hy_document_set_settings(self->document, self->before);
  let_go(self);
  return TRUE;
}

static void hy_scene_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HySceneView *self = HY_SCENE_VIEW(widget);
  g_autoptr(HyDisplayList) list = draw(self);
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, list->width, list->height));
  hy_cairo_draw(cr, list, self->typesetter);
  cairo_destroy(cr);
}

static void on_solution_changed(HySceneView *self) {
  g_clear_pointer(&self->player, hy_scene_player_free);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_model_changed(HySceneView *self) {
  const HyModel *model = hy_document_get_model(self->document);
  let_go(self);
  gtk_widget_set_visible(GTK_WIDGET(self), model != NULL && model->scene != NULL);
}

static void hy_scene_view_finalize(GObject *object) {
  HySceneView *self = HY_SCENE_VIEW(object);
  g_clear_pointer(&self->player, hy_scene_player_free);
  g_clear_pointer(&self->drag, hy_scene_drag_free);
  g_clear_pointer(&self->before, hy_settings_free);
  hy_typesetter_free(self->typesetter);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_scene_view_parent_class)->finalize(object);
}

static void hy_scene_view_class_init(HySceneViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_scene_view_finalize;
  widget_class->snapshot = hy_scene_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "scene");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  hy_context_menu_add_signal(widget_class);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, cancel_drag, NULL);
}

static void hy_scene_view_init(HySceneView *self) {
  self->typesetter = hy_typesetter_new();
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  hy_context_menu_listen(GTK_WIDGET(self));
  hy_widget_set_name(self, "%s", _("Scene"));

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  self->gesture = gtk_gesture_drag_new();
  g_signal_connect_swapped(self->gesture, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(self->gesture, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(self->gesture, "drag-end", G_CALLBACK(let_go), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(self->gesture));
}

GtkWidget *hy_scene_view_new(HyDocument *document) {
  HySceneView *self = g_object_new(HY_TYPE_SCENE_VIEW, NULL);
  self->document = g_object_ref(document);
  GCallback redraw = G_CALLBACK(gtk_widget_queue_draw);
  g_signal_connect_object(document, "model-changed", G_CALLBACK(on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed::withhold", G_CALLBACK(on_solution_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(on_solution_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "cursor-changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::presenting", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", redraw, self, G_CONNECT_SWAPPED);
  on_model_changed(self);
  return GTK_WIDGET(self);
}
