/* The window's remaining actions, and its keys. */
#include "app/window/hy-window-private.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-editor-pane.h"
#include "app/reference/hy-reference-window.h"
#include "app/teach/hy-lesson-bar.h"
#include "app/teach/hy-playback-bar.h"
#include "app/window/hy-field.h"
#include "app/window/hy-shortcuts.h"

static const HyShortcut model_shortcuts[] = {
    {N_("Models"), N_("Choose a model"), "<Control>m", "win.models"},
    {N_("Models"), N_("Open a file"), "<Control>o", "win.open"},
    {N_("Models"), N_("Open a folder"), "<Control><Shift>o", "win.open-folder"},
    {N_("Models"), N_("Reset all values"), "<Control>r", "win.reset"},
    {N_("Models"), N_("Cancel solving"), "Escape", "win.cancel"},
    {N_("Panels"), N_("Side panel"), "F9", "win.side-panel"},
    {N_("Panels"), N_("Editor"), "<Control>e", "win.edit"},
    {N_("Panels"), N_("Equations"), "<Control>u", "win.equations"},
    {N_("Panels"), N_("Details of the solution"), "<Control>i", "win.details"},
    {N_("Panels"), N_("Presentation mode"), "F11", "win.present"},
    {0},
};

static const HyShortcut general_shortcuts[] = {
    {N_("General"), N_("Language reference"), "F1", "win.help"},
    {N_("General"), N_("Keyboard shortcuts"), "<Control>question", "win.shortcuts"},
    {N_("General"), N_("Main menu"), "F10", NULL},
    {N_("General"), N_("New window"), "<Control><Shift>n", "app.new-window"},
    {N_("General"), N_("Close the window"), "<Control>w", "window.close"},
    {N_("General"), N_("Quit"), "<Control>q", "app.quit"},
    {0},
};

static void use_shortcuts(HyWindow *self, void (*use)(GtkWindow *, const HyShortcut *const *)) {
  const HyShortcut *const tables[] = {model_shortcuts,
                                      hy_edit_session_shortcuts(),
                                      hy_plot_view_shortcuts(),
                                      hy_playback_bar_shortcuts(),
                                      hy_lesson_bar_shortcuts(),
                                      general_shortcuts,
                                      NULL};
  use(GTK_WINDOW(self), tables);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self) {
  use_shortcuts(self, hy_shortcuts_present);
}

static void on_help(GSimpleAction *action, GVariant *parameter, gpointer self) {
  hy_reference_window_present(self);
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
    hy_editor_pane_step_history(HY_EDITOR_PANE(adw_bin_get_child(self->editor_slot)), redoes);
}

void hy_window_add_actions(HyWindow *self) {
  static const GActionEntry entries[] = {
      {"cancel", on_cancel},       {"reset", on_reset},  {"reset-workspace", on_reset_workspace},
      {"undo", on_history},        {"redo", on_history}, {"help", on_help},
      {"shortcuts", on_shortcuts},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  use_shortcuts(self, hy_shortcuts_bind);
}
