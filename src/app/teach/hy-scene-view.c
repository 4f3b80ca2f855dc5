#include "app/teach/hy-scene-view.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-widgets.h"
#include "playback/hy-scene-player.h"
#include "render/hy-cairo.h"
#include "view/hy-view.h"

#define PRESENTING_LINE_SCALE 1.8

struct _HySceneView {
  GtkWidget parent_instance;
  HyDocument *document;
  HyTypesetter *typesetter;
  HyScenePlayer *player; /* of the document's solution; made when that is first painted */
};

G_DEFINE_FINAL_TYPE(HySceneView, hy_scene_view, GTK_TYPE_WIDGET)

/* In pixels. It follows the style sheet and the desktop's setting for large text. */
static double font_size_of(GtkWidget *widget) {
  const PangoFontDescription *font = pango_context_get_font_description(gtk_widget_get_pango_context(widget));
  return pango_units_to_double(pango_font_description_get_size(font));
}

/* What an export would show. */
static HyHybridTime moment_of_view(HySceneView *self, const HySolution *solution) {
  g_autoptr(HyViewSetup) setup = hy_view_setup_new();
  if (hy_document_get_view(self->document, "at"))
    hy_view_setup_set(setup, "at", hy_document_get_view(self->document, "at"));
  g_autoptr(HyView) view = hy_view_parse(setup, solution->model, solution->settings);
  return (HyHybridTime){view->at.shown ? view->at.t : -INFINITY, view->at.j};
}

static HyDisplayList *draw(HySceneView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  HySceneStyle style = {
      .width = gtk_widget_get_width(widget),
      .height = gtk_widget_get_height(widget),
      .scale = gtk_widget_get_scale_factor(widget),
      .theme = adw_style_manager_get_dark(adw_style_manager_get_default()) ? HY_THEME_DARK : HY_THEME_LIGHT,
      .font_size = font_size_of(widget),
      .line_scale = hy_document_get_presenting(self->document) ? PRESENTING_LINE_SCALE : 1,
  };
  const HySolution *solution = hy_document_get_solution(self->document);
  if (solution == NULL || solution->model->scene == NULL || solution->arc->n_rows == 0)
    return hy_display_list_new(style.width, style.height, style.scale, hy_theme_get(style.theme)->background);

  if (self->player == NULL)
    self->player = hy_scene_player_new(solution->model, solution->inputs->parameters, solution->arc);
  HyHybridTime moment;
  if (hy_document_get_cursor(self->document, &moment.t, &moment.j) == HY_CURSOR_NONE)
    moment = moment_of_view(self, solution);
  return hy_scene_player_draw(self->player, moment, &style, hy_typesetter_metrics(self->typesetter));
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
  gtk_widget_set_visible(GTK_WIDGET(self), model != NULL && model->scene != NULL);
}

static void hy_scene_view_finalize(GObject *object) {
  HySceneView *self = HY_SCENE_VIEW(object);
  g_clear_pointer(&self->player, hy_scene_player_free);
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
}

static void hy_scene_view_init(HySceneView *self) {
  self->typesetter = hy_typesetter_new();
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  hy_context_menu_listen(GTK_WIDGET(self));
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
  g_signal_connect_object(document, "view-changed::at", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "notify::presenting", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", redraw, self, G_CONNECT_SWAPPED);
  on_model_changed(self);
  return GTK_WIDGET(self);
}
