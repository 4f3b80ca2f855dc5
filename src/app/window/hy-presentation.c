#include "app/window/hy-presentation.h"

#include <math.h>

#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"

#define REST_MILLISECONDS 2000
/* The window is so many font sizes high, unless it is narrower than 4:3. */
#define EMS_DOWN 46.0
#define EMS_ACROSS 61.0
#define SMALLEST_FONT 14

struct _HyPresentation {
  GObject parent_instance;
  GtkWidget *window;
  GtkOverlay *stage;
  HyDocument *document;
  GtkCssProvider *type;
  int font_size; /* in pixels; 0 while not presenting */
  guint rest_timer;
  gboolean uses_keys; /* Tab came after the pointer's last move */
  graphene_point_t pointer;
};

G_DEFINE_FINAL_TYPE(HyPresentation, hy_presentation, G_TYPE_OBJECT)

static int wanted_font_size(HyPresentation *self) {
  double size =
      fmin(gtk_widget_get_height(self->window) / EMS_DOWN, gtk_widget_get_width(self->window) / EMS_ACROSS);
  return hy_document_get_presenting(self->document) ? MAX((int)round(size), SMALLEST_FONT) : 0;
}

static void scale_type(HyPresentation *self) {
  self->font_size = wanted_font_size(self);
  g_autofree char *rule =
      g_strdup_printf("window.presenting { font-size: %dpx; }", MAX(self->font_size, SMALLEST_FONT));
  gtk_css_provider_load_from_data(self->type, rule, -1);
}

static gboolean scale_type_once(GtkWidget *window, GdkFrameClock *clock, gpointer self) {
  scale_type(self);
  return G_SOURCE_REMOVE;
}

/* Styles may not change during a layout. */
void hy_presentation_follow_size(HyPresentation *self) {
  g_return_if_fail(HY_IS_PRESENTATION(self));
  if (self->font_size != wanted_font_size(self))
    gtk_widget_add_tick_callback(self->window, scale_type_once, self, NULL);
}

static gboolean is_control(HyPresentation *self, GtkWidget *child) {
  return child != gtk_overlay_get_child(self->stage);
}

static gboolean focus_is_in_menu(HyPresentation *self) {
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self->window));
  return focus && GTK_WIDGET(gtk_widget_get_native(focus)) != self->window;
}

static gboolean controls_are_in_use(HyPresentation *self) {
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->stage)); child;
       child = gtk_widget_get_next_sibling(child))
    if (is_control(self, child) && (gtk_widget_get_state_flags(child) & GTK_STATE_FLAG_PRELIGHT ||
                                    (self->uses_keys && hy_part_holds_focus(child))))
      return TRUE;
  return focus_is_in_menu(self);
}

static void set_resting(HyPresentation *self, gboolean rests) {
  hy_widget_set_style(self->window, "resting", rests);
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->stage)); child;
       child = gtk_widget_get_next_sibling(child))
    gtk_widget_set_can_target(child, !rests || !is_control(self, child));
}

static gboolean on_rest(gpointer data) {
  HyPresentation *self = data;
  if (controls_are_in_use(self))
    return G_SOURCE_CONTINUE;
  self->rest_timer = 0;
  set_resting(self, TRUE);
  return G_SOURCE_REMOVE;
}

static void wake(HyPresentation *self) {
  g_clear_handle_id(&self->rest_timer, g_source_remove);
  set_resting(self, FALSE);
  if (hy_document_get_presenting(self->document))
    self->rest_timer = g_timeout_add(REST_MILLISECONDS, on_rest, self);
}

/* Not below the figure, and not with a button down, so that the class sees all of it while a slider is
 * dragged. GTK also tells of a motion when widgets move under a pointer at rest. */
static void on_motion(HyPresentation *self, double x, double y, GtkEventController *controller) {
  graphene_point_t pointer = GRAPHENE_POINT_INIT(x, y);
  gboolean has_moved = !graphene_point_near(&pointer, &self->pointer, 1);
  self->pointer = pointer;
  if (!has_moved || !hy_document_get_presenting(self->document) ||
      gtk_event_controller_get_current_event_state(controller) & GDK_BUTTON1_MASK)
    return;
  self->uses_keys = FALSE;
  graphene_rect_t stage;
  if (gtk_widget_compute_bounds(GTK_WIDGET(self->stage), self->window, &stage) &&
      y < stage.origin.y + stage.size.height)
    wake(self);
}

/* Before any slider or plot that has the focus: a clicker that sends arrows must step wherever that is. */
static gboolean on_key(HyPresentation *self, guint key, guint code, GdkModifierType state) {
  if (!hy_document_get_presenting(self->document))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab) {
    self->uses_keys = TRUE;
    wake(self);
  }
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self->window));
  if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || state & gtk_accelerator_get_default_mod_mask() ||
      GTK_IS_TEXT(focus) || GTK_IS_TEXT_VIEW(focus) || focus_is_in_menu(self) || (self->uses_keys && focus))
    return GDK_EVENT_PROPAGATE;
  const HyModel *model = hy_document_get_model(self->document);
  static const char *const actions[][2] = {{"win.previous-jump", "win.next-jump"},
                                           {"win.previous-step", "win.next-step"}};
  gtk_widget_activate_action(self->window, actions[model && model->steps->len > 0][key == GDK_KEY_Right],
                             NULL);
  return GDK_EVENT_STOP;
}

static void on_presenting_changed(HyPresentation *self) {
  gboolean presents = hy_document_get_presenting(self->document);
  g_simple_action_set_state(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), "present")),
      g_variant_new_boolean(presents));
  self->uses_keys = FALSE;
  scale_type(self);
  hy_widget_set_style(self->window, "presenting", presents);
  g_object_set(self->window, "fullscreened", presents, NULL);
  wake(self);
}

static void on_present_toggled(GSimpleAction *action, GVariant *state, gpointer self) {
  hy_document_set_presenting(HY_PRESENTATION(self)->document, g_variant_get_boolean(state));
}

static void listen(HyPresentation *self, GtkEventController *controller, const char *signal,
                   GCallback callback) {
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  g_signal_connect_object(controller, signal, callback, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(self->window, controller);
}

HyPresentation *hy_presentation_new(GtkWidget *window, GtkOverlay *stage, HyDocument *document) {
  g_return_val_if_fail(G_IS_ACTION_MAP(window) && GTK_IS_OVERLAY(stage) && HY_IS_DOCUMENT(document), NULL);
  HyPresentation *self = g_object_new(HY_TYPE_PRESENTATION, NULL);
  self->window = window;
  self->stage = stage;
  self->document = document;
  gtk_style_context_add_provider(gtk_widget_get_style_context(window), GTK_STYLE_PROVIDER(self->type),
                                 GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  static const GActionEntry entry = {"present", .state = "false", .change_state = on_present_toggled};
  g_action_map_add_action_entries(G_ACTION_MAP(window), &entry, 1, self);
  listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
  g_signal_connect_object(document, "notify::presenting", G_CALLBACK(on_presenting_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void hy_presentation_finalize(GObject *object) {
  g_clear_handle_id(&HY_PRESENTATION(object)->rest_timer, g_source_remove);
  g_object_unref(HY_PRESENTATION(object)->type);
  G_OBJECT_CLASS(hy_presentation_parent_class)->finalize(object);
}

static void hy_presentation_class_init(HyPresentationClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_presentation_finalize;
}

static void hy_presentation_init(HyPresentation *self) {
  self->type = gtk_css_provider_new();
}
