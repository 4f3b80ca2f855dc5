/* Stands in for the editor until it is first shown, since setting up GtkSourceView would slow the start. */
#include "app/editor/hy-editor-pane.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-editor.h"

#define MIN_WIDTH 290

struct _HyEditorPane {
  AdwBin parent_instance;
  HyOpenFiles *open_files;
};

G_DEFINE_FINAL_TYPE(HyEditorPane, hy_editor_pane, ADW_TYPE_BIN)

static HyEditor *ensure_editor(HyEditorPane *self) {
  if (adw_bin_get_child(ADW_BIN(self)) == NULL)
    adw_bin_set_child(ADW_BIN(self), hy_editor_new(self->open_files));
  return HY_EDITOR(adw_bin_get_child(ADW_BIN(self)));
}

static void on_show_source(HyEditorPane *self, const char *path, guint line, guint column) {
  hy_editor_go_to(ensure_editor(self), path, line, column);
}

void hy_editor_pane_step_history(HyEditorPane *self, gboolean redoes) {
  hy_editor_step_history(ensure_editor(self), redoes);
}

const HyShortcut *hy_editor_pane_shortcuts(void) {
  static const HyShortcut shortcuts[] = {
      {N_("Editor"), N_("New model"), HY_PRIMARY "n", "win.new-model"},
      {N_("Editor"), N_("Save"), HY_PRIMARY "s", "win.save"},
      {N_("Editor"), N_("Save as"), HY_PRIMARY "<Shift>s", "win.save-as"},
      {N_("Editor"), N_("Undo"), HY_PRIMARY "z", "win.undo"},
      {N_("Editor"), N_("Redo"), HY_PRIMARY "<Shift>z", "win.redo"},
      {N_("Editor"), N_("Find"), HY_PRIMARY "f"},
      {N_("Editor"), N_("Find and replace"), HY_PRIMARY "h"},
      {N_("Editor"), N_("Next match"), HY_PRIMARY "g"},
      {N_("Editor"), N_("Previous match"), HY_PRIMARY "<Shift>g"},
      {N_("Editor"), N_("Complete the name"), "<Control>space"},
      {N_("Editor"), N_("Comment or uncomment lines"), HY_PRIMARY "slash"},
      {N_("Editor"), N_("Go to the error"), "F8"},
      {N_("Editor"), N_("Leave the text"), "<Control>Tab"},
      {NULL},
  };
  return shortcuts;
}

static gboolean hy_editor_pane_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(ensure_editor(HY_EDITOR_PANE(widget))));
}

static void hy_editor_pane_map(GtkWidget *widget) {
  ensure_editor(HY_EDITOR_PANE(widget));
  GTK_WIDGET_CLASS(hy_editor_pane_parent_class)->map(widget);
}

static void hy_editor_pane_finalize(GObject *object) {
  g_object_unref(HY_EDITOR_PANE(object)->open_files);
  G_OBJECT_CLASS(hy_editor_pane_parent_class)->finalize(object);
}

static void hy_editor_pane_class_init(HyEditorPaneClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_editor_pane_finalize;
  GTK_WIDGET_CLASS(class)->map = hy_editor_pane_map;
  GTK_WIDGET_CLASS(class)->grab_focus = hy_editor_pane_grab_focus;
}

static void hy_editor_pane_init(HyEditorPane *self) {
  gtk_widget_set_size_request(GTK_WIDGET(self), MIN_WIDTH, -1);
}

GtkWidget *hy_editor_pane_new(HyOpenFiles *open_files) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(open_files), NULL);
  HyEditorPane *self = g_object_new(HY_TYPE_EDITOR_PANE, NULL);
  self->open_files = g_object_ref(open_files);
  /* After the window, which reveals the pane. */
  g_signal_connect_object(hy_open_files_get_document(open_files), "show-source", G_CALLBACK(on_show_source),
                          self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return GTK_WIDGET(self);
}
