/* Puts the panels together, and follows the document. */
#include "app/window/hy-window.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-place-link.h"
#include "app/editor/hy-editor-pane.h"
#include "app/equations/hy-equations-view.h"
#include "app/explore/hy-view-switcher.h"
#include "app/reference/hy-manual.h"
#include "app/reference/hy-reference-window.h"
#include "app/sweeps/hy-orbit-page.h"
#include "app/sweeps/hy-sweep-view.h"
#include "app/teach/hy-lesson-bar.h"
#include "app/teach/hy-playback-bar.h"
#include "app/teach/hy-scene-view.h"
#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "app/window/hy-field.h"
#include "app/window/hy-opener.h"
#include "app/window/hy-preferences.h"
#include "app/window/hy-presentation.h"
#include "app/window/hy-script-panel.h"
#include "app/window/hy-shortcuts.h"
#include "app/window/hy-side-panel.h"
#include "app/window/hy-summary-bar.h"
#include "app/window/hy-window-layout.h"
#include "app/window/hy-workspace.h"

/* How long a frame waits for the solution, so that slider and plots move together. */
#define FRAME_PATIENCE (6 * G_TIME_SPAN_MILLISECOND)
/* After another model was opened, this spares the user a flash of empty panels. */
#define OPENING_PATIENCE (60 * G_TIME_SPAN_MILLISECOND)
#define RESTORED_SECONDS 12

struct _HyWindow {
  AdwApplicationWindow parent_instance;
  HyWindowParts parts;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkMenuButton *export_button;
  AdwBin *equations_slot, *lesson_slot, *playback_slot, *plot_slot, *switcher_slot;
  GtkOverlay *stage;
  GtkBox *toolbar_row;
  GMenu *view_menu, *help_menu;
  AdwStatusPage *failure;

  GSettings *preferences;
  HyDocument *document;
  HyOpenFiles *files;
  HyDraftKeeper *drafts;
  HySaver *saver;
  HyOpener *opener;
  HyWindowLayout *layout;
  HyPresentation *presentation;
  HyPlotView *plots;
  HyWorkspace *workspace;
  AdwToast *toast; /* weak */
  guint settle_tick;
};

G_DEFINE_FINAL_TYPE(HyWindow, hy_window, ADW_TYPE_APPLICATION_WINDOW)

HyDocument *hy_window_get_document(HyWindow *self) {
  g_return_val_if_fail(HY_IS_WINDOW(self), NULL);
  return self->document;
}

gboolean hy_window_recover(HyWindow *self) {
  g_return_val_if_fail(HY_IS_WINDOW(self), FALSE);
  return hy_draft_keeper_recover(self->drafts);
}

void hy_window_open(HyWindow *self, GFile *file) {
  g_return_if_fail(HY_IS_WINDOW(self));
  hy_opener_open(self->opener, file);
}

void hy_window_open_bundled(HyWindow *self, const char *name) {
  g_return_if_fail(HY_IS_WINDOW(self));
  hy_opener_open_bundled(self->opener, name);
}

static char *describe_origin(HyDocument *document) {
  GFile *file = hy_document_get_file(document);
  if (!file)
    return g_strdup(hy_document_get_modified(document) ? _("Not saved yet") : "");
  g_autofree char *folder = hy_folder_for_display(g_file_peek_path(file));
  g_autofree char *name = g_filename_display_basename(g_file_peek_path(file));
  return g_build_filename(folder, name, NULL);
}

static void show_title(HyWindow *self) {
  g_autofree char *title = g_strconcat(hy_document_get_modified(self->document) ? "• " : "",
                                       hy_document_get_title(self->document), NULL);
  g_autofree char *origin = describe_origin(self->document);
  g_autofree char *window_title = g_strconcat(title, " – Hyarc", NULL);
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, origin);
  gtk_window_set_title(GTK_WINDOW(self), window_title);
}

static void on_file_changed(HyWindow *self) {
  GFile *file = hy_document_get_file(self->document);
  if (file)
    hy_preferences_add_recent(self->preferences, file);
  show_title(self);
}

static void show_results(HyWindow *self) {
  const HyDiagnostic *problem = hy_document_get_problem(self->document);
  gboolean has_failed = problem && !hy_document_get_model(self->document);
  if (has_failed) {
    g_autofree char *request = hy_script_request(self->document);
    g_autofree char *message = hy_place_describe_problem(self->document, problem);
    g_autofree char *markup = g_markup_escape_text(request ? request : message, -1);
    adw_status_page_set_description(self->failure, markup);
  }
  gtk_stack_set_visible_child_name(self->parts.results, has_failed ? "failure" : "plots");
  hy_widget_set_style(self->parts.plot_area, "hy-stale",
                      problem || hy_document_get_inputs_error(self->document));
}

static gboolean settle(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HyWindow *self = HY_WINDOW(widget);
  const HySolution *last = hy_document_get_solution(self->document);
  self->settle_tick = 0;
  if (!last)
    hy_document_settle(self->document, OPENING_PATIENCE);
  else if (last->arc->stats.seconds * G_TIME_SPAN_SECOND < FRAME_PATIENCE)
    hy_document_settle(self->document, FRAME_PATIENCE);
  return G_SOURCE_REMOVE;
}

static void on_busy_changed(HyWindow *self) {
  if (hy_document_get_busy(self->document) && !self->settle_tick)
    self->settle_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), settle, NULL, NULL);
}

static void dismiss_toast(HyWindow *self) {
  if (self->toast)
    adw_toast_dismiss(self->toast);
  g_clear_weak_pointer(&self->toast);
}

static void on_toast(HyWindow *self, const char *text) {
  dismiss_toast(self);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 70, "natural-wrap-mode", GTK_NATURAL_WRAP_NONE, NULL);
  /* Time enough to read it. */
  guint seconds = MIN(3 + g_utf8_strlen(text, -1) / 15, 15);
  g_set_weak_pointer(&self->toast,
                     g_object_new(ADW_TYPE_TOAST, "custom-title", label, "timeout", seconds, NULL));
  adw_toast_overlay_add_toast(self->toasts, self->toast);
}

static void on_toast_action(GtkWidget *widget, const char *action, GVariant *text) {
  HyWindow *self = HY_WINDOW(widget);
  if (self->workspace)
    on_toast(self, g_variant_get_string(text, NULL));
}

/* It gives way to any other news of this model, such as that a pinned run is lost. */
static void on_restored(HyWindow *self) {
  if (self->toast)
    return;
  g_set_weak_pointer(&self->toast,
                     g_object_new(ADW_TYPE_TOAST, "title", _("Values and plots are as you left them"),
                                  "button-label", _("Reset"), "action-name", "win.reset-workspace", "timeout",
                                  RESTORED_SECONDS, NULL));
  adw_toast_overlay_add_toast(self->toasts, self->toast);
}

static void on_anchored(HyWindow *self) {
  on_toast(self,
           _("The script has changed, so comments now tie the settings to their numbers. Save to keep them"));
}

static void on_view_postponed(HyWindow *self, const char *value) {
  hy_toast(GTK_WIDGET(self), _("“%s” is not plotted while a number that it uses is gone from the script"),
           value);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self) {
  hy_shortcuts_present(self);
}

static void on_help(GSimpleAction *action, GVariant *page, gpointer self) {
  hy_reference_window_present(self, page ? g_variant_get_string(page, NULL) : "language");
}

/* With nothing to cancel, Escape does what it does elsewhere: it leaves the full screen. */
static void on_cancel(GSimpleAction *action, GVariant *parameter, gpointer self) {
  HyDocument *document = HY_WINDOW(self)->document;
  if (hy_document_get_busy(document))
    hy_document_cancel(document);
  else
    hy_document_set_presenting(document, FALSE);
}

static void on_reset(GSimpleAction *action, GVariant *parameter, gpointer self) {
  HyDocument *document = HY_WINDOW(self)->document;
  if (!hy_document_get_model(document))
    return;
  hy_document_set_settings(document, NULL);
  /* The model's own spans may end before all that the Zeno zoom shows. */
  hy_document_set_view(document, "zoom", NULL);
}

static void on_reset_workspace(GSimpleAction *action, GVariant *parameter, gpointer self) {
  hy_workspace_reset(HY_WINDOW(self)->workspace);
}

/* The editor's text takes these keys itself. In another entry they are for what is being typed there. */
static void on_history(GSimpleAction *action, GVariant *parameter, gpointer data) {
  HyWindow *self = data;
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  GtkWidget *entry = GTK_IS_TEXT(focus) ? gtk_widget_get_parent(focus) : NULL;
  gboolean redoes = g_str_equal(g_action_get_name(G_ACTION(action)), "redo");
  if (HY_IS_FIELD(entry) && hy_field_is_edited(HY_FIELD(entry)))
    hy_field_revert(HY_FIELD(entry));
  else if (entry ? HY_IS_FIELD(entry) : !GTK_IS_TEXT_VIEW(focus))
    hy_editor_pane_step_history(HY_EDITOR_PANE(adw_bin_get_child(self->parts.editor_slot)), redoes);
}

static void add_actions(HyWindow *self) {
  static const GActionEntry entries[] = {
      {"cancel", on_cancel},       {"reset", on_reset},      {"reset-workspace", on_reset_workspace},
      {"undo", on_history},        {"redo", on_history},     {"help", on_help},
      {"shortcuts", on_shortcuts}, {"manual", on_help, "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  hy_manual_fill_menu(self->help_menu, "win.manual");
  hy_shortcuts_bind(GTK_WINDOW(self));
}

static void mount_panels(HyWindow *self) {
  HyDocument *document = self->document;
  GActionMap *actions = G_ACTION_MAP(self);
  self->files = hy_open_files_new(document, GTK_WINDOW(self));
  self->drafts = hy_draft_keeper_new(self->files, GTK_WINDOW(self));
  self->saver = hy_saver_new(self->files, self->drafts, GTK_WINDOW(self));

  adw_bin_set_child(self->parts.side_slot, hy_side_panel_new(document));
  adw_bin_set_child(self->parts.editor_slot, hy_editor_pane_new(self->files));
  adw_bin_set_child(self->equations_slot, hy_equations_view_new(document));

  self->plots = HY_PLOT_VIEW(hy_plot_view_new(document));
  hy_plot_view_add_page(self->plots, "sweep", hy_sweep_view_new(document));
  hy_plot_view_add_page(self->plots, "orbit", hy_orbit_page_new(document, "orbit"));
  hy_plot_view_add_page(self->plots, "return", hy_orbit_page_new(document, "return"));
  hy_plot_view_add_page(self->plots, "scene", hy_scene_view_new(document));
  hy_plot_view_add_actions(self->plots, actions);
  gtk_menu_button_set_menu_model(self->export_button, hy_plot_view_get_export_menu(self->plots));
  adw_bin_set_child(self->plot_slot, GTK_WIDGET(self->plots));
  hy_plot_view_move_toolbar(self->plots, self->toolbar_row);
  adw_bin_set_child(self->switcher_slot, hy_plot_view_new_switcher(self->plots));
  hy_view_menu_fill(self->view_menu);
  /* A presentation has no header. */
  GtkWidget *switcher = hy_plot_view_new_switcher(self->plots);
  gtk_box_prepend(self->toolbar_row, switcher);
  g_object_bind_property(document, "presenting", switcher, "visible", G_BINDING_SYNC_CREATE);

  adw_bin_set_child(self->parts.scene_slot, hy_scene_view_new(document));
  hy_plot_view_offer_exports(self->plots, adw_bin_get_child(self->parts.scene_slot), "scene");

  GtkWidget *lesson = hy_lesson_bar_new(document), *playback = hy_playback_bar_new(document);
  hy_lesson_bar_add_actions(HY_LESSON_BAR(lesson), actions);
  hy_playback_bar_add_actions(HY_PLAYBACK_BAR(playback), actions);
  adw_bin_set_child(self->lesson_slot, lesson);
  adw_bin_set_child(self->playback_slot, playback);

  adw_bin_set_child(self->parts.summary_slot, hy_summary_bar_new(document));

  /* Last, so that the panels have let go of one model before it restores the next. */
  self->workspace = hy_workspace_new(document, self->plots);
  g_signal_connect_swapped(self->workspace, "restored", G_CALLBACK(on_restored), self);
}

static void restore_size(HyWindow *self) {
  int width, height;
  g_settings_get(self->preferences, "window-size", "(ii)", &width, &height);
  /* A projector is often smaller than the screen of last time. */
  g_autoptr(GdkMonitor) monitor =
      g_list_model_get_item(gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(self))), 0);
  GdkRectangle screen = {.width = width, .height = height};
  if (monitor)
    gdk_monitor_get_geometry(monitor, &screen);
  gtk_window_set_default_size(GTK_WINDOW(self), CLAMP(width, 1, screen.width),
                              CLAMP(height, 1, screen.height));
  if (g_settings_get_boolean(self->preferences, "window-maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
}

static void close_for_good(gpointer data) {
  HyWindow *self = data;
  hy_workspace_store(self->workspace);
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set(self->preferences, "window-size", "(ii)", width, height);
  g_settings_set_boolean(self->preferences, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean hy_window_close_request(GtkWindow *window) {
  hy_saver_confirm(HY_WINDOW(window)->saver, close_for_good, window, NULL);
  return GDK_EVENT_STOP;
}

HyWindow *hy_window_new(GtkApplication *application, GSettings *preferences) {
  g_return_val_if_fail(G_IS_SETTINGS(preferences), NULL);
  HyWindow *self = g_object_new(HY_TYPE_WINDOW, "application", application, NULL);
  self->preferences = g_object_ref(preferences);
  self->document = hy_document_new();
  static const HyHandler handlers[] = {
      {"notify::title", G_CALLBACK(show_title)},
      {"notify::modified", G_CALLBACK(show_title)},
      {"notify::file", G_CALLBACK(on_file_changed)},
      {"notify::busy", G_CALLBACK(on_busy_changed)},
      {"closing", G_CALLBACK(dismiss_toast)},
      {"opened", G_CALLBACK(show_results)},
      {"opened", G_CALLBACK(on_busy_changed)},
      {"compiled", G_CALLBACK(show_results)},
      {"settings-changed", G_CALLBACK(show_results)},
      {"anchored", G_CALLBACK(on_anchored)},
      {"view-postponed", G_CALLBACK(on_view_postponed)},
      {0},
  };
  hy_connect_all(self->document, handlers, self);
  mount_panels(self);
  self->layout = hy_window_layout_new(GTK_WIDGET(self), &self->parts, self->document, preferences);
  self->presentation = hy_presentation_new(GTK_WIDGET(self), self->stage, self->document);
  self->opener = hy_opener_new(&(HyOpenerTarget){GTK_WINDOW(self), self->document, self->saver, self->plots,
                                                 self->parts.results, preferences});
  add_actions(self);
  restore_size(self);
  return self;
}

static void hy_window_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  if (gtk_get_minor_version() < 22)
    hy_layout_guard_scrollers(widget);
  GTK_WIDGET_CLASS(hy_window_parent_class)->size_allocate(widget, width, height, baseline);
  hy_window_layout_follow_width(HY_WINDOW(widget)->layout);
  hy_presentation_follow_size(HY_WINDOW(widget)->presentation);
}

static void hy_window_dispose(GObject *object) {
  HyWindow *self = HY_WINDOW(object);
  g_clear_object(&self->workspace);
  g_clear_object(&self->layout);
  g_clear_object(&self->presentation);
  if (self->document) {
    g_signal_handlers_disconnect_by_data(self->document, self);
    hy_document_cancel(self->document);
    g_object_run_dispose(G_OBJECT(self->saver));
    g_clear_pointer(&self->drafts, hy_draft_keeper_free);
    g_object_run_dispose(G_OBJECT(self->files));
  }
  g_clear_weak_pointer(&self->toast);
  G_OBJECT_CLASS(hy_window_parent_class)->dispose(object);
  g_clear_object(&self->opener);
  g_clear_object(&self->saver);
  g_clear_object(&self->files);
  g_clear_object(&self->document);
  g_clear_object(&self->preferences);
}

#define BIND_PART(class, name)                                                                               \
  gtk_widget_class_bind_template_child_full(class, #name, FALSE, G_STRUCT_OFFSET(HyWindow, parts.name))

static void hy_window_class_init(HyWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_window_dispose;
  widget_class->size_allocate = hy_window_size_allocate;
  GTK_WINDOW_CLASS(class)->close_request = hy_window_close_request;
  gtk_widget_class_install_action(widget_class, HY_TOAST_ACTION, "s", on_toast_action);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("window/window.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyWindow, title);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, equations_slot);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, lesson_slot);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, failure);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, plot_slot);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, playback_slot);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, switcher_slot);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, stage);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, toolbar_row);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, view_menu);
  gtk_widget_class_bind_template_child(widget_class, HyWindow, help_menu);
  BIND_PART(widget_class, header);
  BIND_PART(widget_class, side_area);
  BIND_PART(widget_class, side_slot);
  BIND_PART(widget_class, source_paned);
  BIND_PART(widget_class, source_pages);
  BIND_PART(widget_class, editor_slot);
  BIND_PART(widget_class, results);
  BIND_PART(widget_class, plot_area);
  BIND_PART(widget_class, scene_slot);
  BIND_PART(widget_class, slider_slot);
  BIND_PART(widget_class, toolbar_room);
  BIND_PART(widget_class, playback_room);
  BIND_PART(widget_class, summary_slot);
  BIND_PART(widget_class, leave_presentation);
}

static void hy_window_init(HyWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
