#include "app/explore/hy-camera-bar.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"

struct _HyCameraBar {
  AdwBin parent;
  GtkWidget *buttons;
  HyRect room; /* of the 3D arcs; it has no width if there are none */
  guint move;  /* idle source */
};

G_DEFINE_FINAL_TYPE(HyCameraBar, hy_camera_bar, ADW_TYPE_BIN)

static void on_chosen(HyExplorer *explorer, GVariant *word) {
  const char *text = g_variant_get_string(word, NULL);
  if (g_strv_contains(hy_camera_words, text))
    hy_document_set_view(hy_explorer_get_document(explorer), "camera",
                         g_str_equal(text, hy_camera_words[HY_CAMERA_OBLIQUE]) ? NULL : text);
}

static void show_state(GSimpleAction *action, HyExplorer *explorer) {
  HyViewport view = {.has_camera = TRUE, .camera = hy_explorer_get_view(explorer)->camera};
  const char *word = "";
  for (HyCameraName name = 0; name < HY_N_CAMERAS; name++)
    if (hy_camera_distance(hy_viewport_get_camera(&view), hy_camera_named(name)) == 0)
      word = hy_camera_words[name];
  g_simple_action_set_state(action, g_variant_new_string(word));
}

GAction *hy_camera_action_new(HyExplorer *explorer) {
  GSimpleAction *action =
      g_simple_action_new_stateful("camera", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
  g_signal_connect_object(action, "change-state", G_CALLBACK(on_chosen), explorer, G_CONNECT_SWAPPED);
  g_signal_connect_object(explorer, "changed", G_CALLBACK(show_state), action, G_CONNECT_SWAPPED);
  show_state(action, explorer);
  return G_ACTION(action);
}

static int measure_buttons(HyCameraBar *self, GtkOrientation orientation) {
  int size;
  gtk_widget_measure(self->buttons, orientation, -1, &size, NULL, NULL, NULL);
  return size;
}

double hy_camera_bar_get_headroom(HyCameraBar *self) {
  return measure_buttons(self, GTK_ORIENTATION_VERTICAL);
}

static gboolean move(gpointer data) {
  HyCameraBar *self = data;
  GtkWidget *widget = data;
  int spare = (int)self->room.width - measure_buttons(self, GTK_ORIENTATION_HORIZONTAL);
  self->move = 0;
  gtk_widget_set_visible(widget, spare >= 0);
  gtk_widget_set_margin_start(widget, (int)self->room.x + MAX(spare, 0));
  gtk_widget_set_margin_top(widget, (int)self->room.y);
  return G_SOURCE_REMOVE;
}

void hy_camera_bar_follow(HyCameraBar *self, const HyPlot *plot) {
  HyRect room = {0};
  for (guint i = 0; plot && i < hy_plot_panel_count(plot); i++) {
    const HyPanel *panel = hy_plot_panel(plot, i);
    if (panel->kind != HY_PLOT_HYBRID)
      continue;
    room = room.width > 0 ? room : panel->cell;
    room.width = MAX(room.width, panel->cell.x + panel->cell.width - room.x);
  }
  if (!hy_rect_equal(room, self->room) && !self->move)
    self->move = g_idle_add_full(G_PRIORITY_DEFAULT, move, self, NULL);
  self->room = room;
}

static void hy_camera_bar_dispose(GObject *object) {
  g_clear_handle_id(&HY_CAMERA_BAR(object)->move, g_source_remove);
  G_OBJECT_CLASS(hy_camera_bar_parent_class)->dispose(object);
}

static void hy_camera_bar_class_init(HyCameraBarClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = hy_camera_bar_dispose;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "camerabar");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void hy_camera_bar_init(HyCameraBar *self) {
  static const struct {
    const char *label, *tooltip;
  } texts[HY_N_CAMERAS] = {
      [HY_CAMERA_OBLIQUE] = {N_("3D"), N_("Turn back to the arc over t and j")},
      [HY_CAMERA_FLOWS] = {N_("Along j"), N_("Look along j, to see the flows against t")},
      [HY_CAMERA_JUMPS] = {N_("Along t"), N_("Look along t, to see the jumps against j")},
      [HY_CAMERA_DOMAIN] = {N_("From Above"), N_("Look from above, to see the hybrid time domain")},
  };
  self->buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  for (HyCameraName name = 0; name < HY_N_CAMERAS; name++) {
    GtkWidget *button = gtk_toggle_button_new_with_label(_(texts[name].label));
    gtk_widget_set_tooltip_text(button, _(texts[name].tooltip));
    gtk_widget_add_css_class(button, "flat");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.camera");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", hy_camera_words[name]);
    gtk_box_append(GTK_BOX(self->buttons), button);
  }
  gtk_widget_add_css_class(GTK_WIDGET(self), "hy-controls");
  adw_bin_set_child(ADW_BIN(self), self->buttons);
  g_object_set(self, "visible", FALSE, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  /* Its margins follow the plot, which is not mirrored. */
  gtk_widget_set_direction(GTK_WIDGET(self), GTK_TEXT_DIR_LTR);
  hy_widget_set_name(self, "%s", _("Direction of view"));
}
