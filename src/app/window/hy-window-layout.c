#include "app/window/hy-window-layout.h"

#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-side-panel.h"
#include "app/window/hy-slider-bar.h"
#include "app/window/hy-summary-bar.h"

#define SIDE_PANEL_WIDTH 296
/* The widest source pane holds 80 columns. */
#define NARROWEST_SOURCE 460
#define WIDEST_SOURCE 720
/* What the source pane must leave to the plots, for the side panel to stay and for the scene to stand
 * beside them. */
#define MIN_FOR_PLOTS 580
#define MIN_FOR_PLOTS_AND_SCENE 800
#define NARROWEST_SCENE 210
#define LOWEST_SCENE 150
/* What the sliders of a presentation must leave to the sentence, to stand beside it. */
#define SENTENCE_EMS 19

struct _HyWindowLayout {
  GObject parent_instance;
  GtkWidget *window;
  HyWindowParts parts;
  GtkWidget *scene;
  HyDocument *document;
  GSettings *preferences;
  /* The source pane took the room of the side panel, which comes back when there is room again. */
  gboolean side_panel_gave_way;
  /* The source pane leaves no room for the scene beside the plots. */
  gboolean is_crowded;
  gboolean sliders_have_a_line;
};

G_DEFINE_FINAL_TYPE(HyWindowLayout, hy_window_layout, G_TYPE_OBJECT)

static gboolean is_on(HyWindowLayout *self, const char *action) {
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self->window), action);
  return g_variant_get_boolean(state);
}

static void set_state(HyWindowLayout *self, const char *action, GVariant *state) {
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), action)),
                            state);
}

static int window_width(HyWindowLayout *self) {
  int width = gtk_widget_get_width(self->window);
  if (width == 0)
    g_object_get(self->window, "default-width", &width, NULL);
  return width;
}

/* A panel that appears moves the plots aside before it narrows them. GTK 4.8 would place their popovers in
 * between, perhaps beyond the screen, where it finds no monitor. */
static void show_panel(HyWindowLayout *self, gpointer panel, gboolean shown) {
  if (gtk_get_minor_version() < 22 && shown && !gtk_widget_get_visible(panel))
    hy_part_close_popovers(GTK_WIDGET(self->parts.results));
  hy_part_set_visible(panel, shown);
}

static gboolean shows_side_panel(HyWindowLayout *self) {
  /* While a model is being opened it stays, or the plots would jump. */
  gboolean stays_empty = hy_document_get_problem(self->document) || !hy_document_get_busy(self->document);
  return is_on(self, "side-panel") && !hy_document_get_presenting(self->document) &&
         !(stays_empty && hy_side_panel_is_empty(HY_SIDE_PANEL(adw_bin_get_child(self->parts.side_slot))));
}

static int width_beside_side_panel(HyWindowLayout *self) {
  return window_width(self) - (shows_side_panel(self) ? SIDE_PANEL_WIDTH : 0);
}

static int width_of_results(HyWindowLayout *self) {
  gboolean has_source = gtk_widget_get_visible(GTK_WIDGET(self->parts.source_pages));
  return width_beside_side_panel(self) - (has_source ? gtk_paned_get_position(self->parts.source_paned) : 0);
}

static gboolean is_crowded(HyWindowLayout *self) {
  return gtk_widget_get_visible(GTK_WIDGET(self->parts.source_pages)) &&
         width_of_results(self) < MIN_FOR_PLOTS_AND_SCENE;
}

/* The scene gets its least width until the user moves the divider. */
static int least_scene_width(HyWindowLayout *self) {
  gboolean was_moved;
  g_object_get(self->parts.plot_area, "position-set", &was_moved, NULL);
  return was_moved ? NARROWEST_SCENE
                   : MAX(NARROWEST_SCENE,
                         width_of_results(self) / (hy_document_get_presenting(self->document) ? 4 : 5));
}

/* It does not come back at the cost of the scene. */
static gboolean side_panel_may_return(HyWindowLayout *self) {
  if (!self->side_panel_gave_way || !gtk_widget_get_visible(GTK_WIDGET(self->parts.source_pages)))
    return self->side_panel_gave_way;
  gboolean has_scene = is_on(self, "scene") && gtk_widget_get_visible(self->scene);
  return window_width(self) >= SIDE_PANEL_WIDTH +
                                   MAX(gtk_paned_get_position(self->parts.source_paned), NARROWEST_SOURCE) +
                                   (has_scene ? MIN_FOR_PLOTS_AND_SCENE : MIN_FOR_PLOTS);
}

/* Beside the plots, or under them where the source pane has left too little width. */
static void place_scene(HyWindowLayout *self) {
  GtkOrientation orientation = self->is_crowded ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL;
  if (orientation != gtk_orientable_get_orientation(GTK_ORIENTABLE(self->parts.plot_area)))
    g_object_set(self->parts.plot_area, "orientation", orientation, "position-set", FALSE, NULL);
  gtk_widget_set_size_request(GTK_WIDGET(self->parts.scene_slot), least_scene_width(self), LOWEST_SCENE);
  gboolean is_in_front = g_strcmp0(hy_document_get_view(self->document, "plot"), "scene") == 0;
  show_panel(self, self->parts.scene_slot,
             is_on(self, "scene") && !is_in_front && gtk_widget_get_visible(self->scene));
}

/* The figure gets the room of the header, the bars and the side panel, whose sliders go below it. */
static void clear_stage(HyWindowLayout *self, gboolean presents) {
  hy_part_set_visible(self->parts.header, !presents);
  hy_part_set_visible(self->parts.toolbar_room, !presents);
  hy_part_set_visible(self->parts.playback_room, !presents);
  hy_part_set_visible(self->parts.leave_presentation, presents);
  hy_part_set_visible(GTK_WIDGET(self->parts.slider_slot), presents);
  if (presents != (adw_bin_get_child(self->parts.slider_slot) != NULL))
    adw_bin_set_child(self->parts.slider_slot, presents ? hy_slider_bar_new(self->document) : NULL);
}

/* Sliders that have no room beside the sentence get a line of their own. Ask only after a layout: GTK would
 * keep the sizes that new rows have before they are styled. */
static gboolean sliders_need_a_line(HyWindowLayout *self) {
  GtkWidget *bar = adw_bin_get_child(self->parts.slider_slot);
  int width;
  if (!bar || gtk_widget_get_width(bar) == 0)
    return FALSE;
  gtk_widget_measure(bar, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width + SENTENCE_EMS * hy_widget_font_size(self->window) > width_of_results(self);
}

static void arrange(HyWindowLayout *self) {
  if (side_panel_may_return(self)) {
    self->side_panel_gave_way = FALSE;
    set_state(self, "side-panel", g_variant_new_boolean(TRUE));
  }
  clear_stage(self, hy_document_get_presenting(self->document));
  self->is_crowded = is_crowded(self);
  show_panel(self, self->parts.side_area, shows_side_panel(self));
  place_scene(self);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_parent(GTK_WIDGET(self->parts.slider_slot))),
                                 self->sliders_have_a_line ? GTK_ORIENTATION_VERTICAL
                                                           : GTK_ORIENTATION_HORIZONTAL);
  hy_summary_bar_show_details(HY_SUMMARY_BAR(adw_bin_get_child(self->parts.summary_slot)),
                              is_on(self, "details"));
}

static gboolean arrange_once(GtkWidget *window, GdkFrameClock *clock, gpointer self) {
  arrange(self);
  return G_SOURCE_REMOVE;
}

/* Widgets may not be shown or hidden during a layout. */
void hy_window_layout_follow_width(HyWindowLayout *self) {
  g_return_if_fail(HY_IS_WINDOW_LAYOUT(self));
  gboolean had_a_line = self->sliders_have_a_line;
  self->sliders_have_a_line = sliders_need_a_line(self);
  int scene_width;
  gtk_widget_get_size_request(GTK_WIDGET(self->parts.scene_slot), &scene_width, NULL);
  if (self->is_crowded != is_crowded(self) || scene_width != least_scene_width(self) ||
      side_panel_may_return(self) || had_a_line != self->sliders_have_a_line)
    gtk_widget_add_tick_callback(self->window, arrange_once, self, NULL);
}

static void on_panel_toggled(GSimpleAction *action, GVariant *state, gpointer data) {
  HyWindowLayout *self = data;
  const char *name = g_action_get_name(G_ACTION(action));
  g_simple_action_set_state(action, state);
  g_settings_set_value(self->preferences, name, state);
  if (g_str_equal(name, "side-panel"))
    self->side_panel_gave_way = FALSE;
  arrange(self);
}

static void make_room_for_source(HyWindowLayout *self) {
  self->side_panel_gave_way =
      is_on(self, "side-panel") && window_width(self) < SIDE_PANEL_WIDTH + NARROWEST_SOURCE + MIN_FOR_PLOTS;
  if (self->side_panel_gave_way)
    set_state(self, "side-panel", g_variant_new_boolean(FALSE));
  if (!gtk_paned_get_position(self->parts.source_paned))
    gtk_paned_set_position(
        self->parts.source_paned,
        CLAMP(width_beside_side_panel(self) - MIN_FOR_PLOTS_AND_SCENE, NARROWEST_SOURCE, WIDEST_SOURCE));
}

static void on_source_changed(HyWindowLayout *self) {
  gboolean shown = gtk_widget_get_visible(GTK_WIDGET(self->parts.source_pages));
  gboolean is_text = g_strcmp0(gtk_stack_get_visible_child_name(self->parts.source_pages), "text") == 0;
  set_state(self, "edit", g_variant_new_boolean(shown && is_text));
  set_state(self, "equations", g_variant_new_boolean(shown && !is_text));
  arrange(self);
}

/* "text" or "equations"; NULL closes the pane. */
static void show_source(HyWindowLayout *self, const char *page) {
  if (page)
    gtk_stack_set_visible_child_name(self->parts.source_pages, page);
  if (page && !gtk_widget_get_visible(GTK_WIDGET(self->parts.source_pages)))
    make_room_for_source(self);
  show_panel(self, self->parts.source_pages, page != NULL);
  on_source_changed(self);
}

static void on_edit_toggled(GSimpleAction *action, GVariant *state, gpointer data) {
  HyWindowLayout *self = data;
  show_source(self, g_variant_get_boolean(state) ? "text" : NULL);
  if (g_variant_get_boolean(state))
    gtk_widget_grab_focus(adw_bin_get_child(self->parts.editor_slot));
}

static void on_equations_toggled(GSimpleAction *action, GVariant *state, gpointer self) {
  show_source(self, g_variant_get_boolean(state) ? "equations" : NULL);
}

static void on_show_source(HyWindowLayout *self) {
  show_source(self, "text");
}

static void add_actions(HyWindowLayout *self) {
  static const GActionEntry entries[] = {
      {"side-panel", .state = "true", .change_state = on_panel_toggled},
      {"scene", .state = "true", .change_state = on_panel_toggled},
      {"details", .state = "false", .change_state = on_panel_toggled},
      {"edit", .state = "false", .change_state = on_edit_toggled},
      {"equations", .state = "false", .change_state = on_equations_toggled},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, G_N_ELEMENTS(entries), self);
  for (gsize i = 0; entries[i].change_state == on_panel_toggled; i++)
    set_state(self, entries[i].name,
              g_variant_new_boolean(g_settings_get_boolean(self->preferences, entries[i].name)));
}

static void hy_window_layout_class_init(HyWindowLayoutClass *class) {}

static void hy_window_layout_init(HyWindowLayout *self) {}

HyWindowLayout *hy_window_layout_new(GtkWidget *window, const HyWindowParts *parts, HyDocument *document,
                                     GSettings *preferences) {
  g_return_val_if_fail(G_IS_ACTION_MAP(window) && parts != NULL, NULL);
  g_return_val_if_fail(HY_IS_DOCUMENT(document) && G_IS_SETTINGS(preferences), NULL);
  HyWindowLayout *self = g_object_new(HY_TYPE_WINDOW_LAYOUT, NULL);
  self->window = window;
  self->parts = *parts;
  self->scene = adw_bin_get_child(parts->scene_slot);
  self->document = document;
  self->preferences = preferences;
  add_actions(self);
  static const HyHandler handlers[] = {
      {"notify::presenting", G_CALLBACK(arrange)},
      {"show-source", G_CALLBACK(on_show_source)},
      {"opened", G_CALLBACK(arrange)},
      {"compiled", G_CALLBACK(arrange)},
      {0},
  };
  hy_connect_all(self->document, handlers, self);
  g_signal_connect_object(self->parts.source_paned, "notify::position",
                          G_CALLBACK(hy_window_layout_follow_width), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->parts.plot_area, "notify::position-set",
                          G_CALLBACK(hy_window_layout_follow_width), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed::plot", G_CALLBACK(arrange), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->scene, "notify::visible", G_CALLBACK(arrange), self, G_CONNECT_SWAPPED);
  arrange(self);
  return self;
}
