#include "app/window/hy-shortcuts.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-editor-pane.h"
#include "app/explore/hy-plot-view.h"
#include "app/teach/hy-lesson-bar.h"
#include "app/teach/hy-playback-bar.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"

static const HyShortcut model_shortcuts[] = {
    {N_("Models"), N_("Choose a model"), HY_PRIMARY "m", "win.models"},
    {N_("Models"), N_("Open a file"), HY_PRIMARY "o", "win.open"},
    {N_("Models"), N_("Open a folder"), HY_PRIMARY "<Shift>o", "win.open-folder"},
    {N_("Models"), N_("Reset all values"), HY_PRIMARY "r", "win.reset"},
    {N_("Models"), N_("Cancel solving"), "Escape", "win.cancel"},
    {N_("Panels"), N_("Side panel"), "F9", "win.side-panel"},
    {N_("Panels"), N_("Editor"), HY_PRIMARY "e", "win.edit"},
    {N_("Panels"), N_("Equations"), HY_PRIMARY "u", "win.equations"},
    {N_("Panels"), N_("Details of the solution"), HY_PRIMARY "i", "win.details"},
    {N_("Panels"), N_("Presentation mode"), "F11", "win.present"},
    {0},
};

static const HyShortcut general_shortcuts[] = {
    {N_("General"), N_("Language reference"), "F1", "win.help"},
    {N_("General"), N_("Keyboard shortcuts"), HY_PRIMARY "question", "win.shortcuts"},
    {N_("General"), N_("Main menu"), "F10", NULL},
    {N_("General"), N_("New window"), HY_PRIMARY "<Shift>n", "app.new-window"},
    {N_("General"), N_("Close the window"), HY_PRIMARY "w", "window.close"},
    {N_("General"), N_("Quit"), HY_PRIMARY "q", "app.quit"},
    {0},
};

/* Of HyShortcut, in the order in which they are listed. The caller unrefs it. */
static GPtrArray *gather(void) {
  const HyShortcut *const tables[] = {model_shortcuts,           hy_editor_pane_shortcuts(),
                                      hy_plot_view_shortcuts(),  hy_playback_bar_shortcuts(),
                                      hy_lesson_bar_shortcuts(), general_shortcuts};
  GPtrArray *all = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const HyShortcut *shortcut = tables[i]; shortcut->title; shortcut++)
      g_ptr_array_add(all, (gpointer)shortcut);
  return all;
}

static void bind(GtkShortcutController *controller, const HyShortcut *shortcut) {
  g_autofree char *action = NULL;
  g_autoptr(GVariant) target = NULL;
  g_return_if_fail(g_action_parse_detailed_name(shortcut->action, &action, &target, NULL));
  g_auto(GStrv) accelerators = g_strsplit(shortcut->accelerators, " ", -1);
  for (char **accelerator = accelerators; *accelerator; accelerator++) {
    GtkShortcut *bound =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*accelerator), gtk_named_action_new(action));
    gtk_shortcut_set_arguments(bound, target);
    gtk_shortcut_controller_add_shortcut(controller, bound);
  }
}

void hy_shortcuts_bind(GtkWindow *window) {
  g_return_if_fail(GTK_IS_WINDOW(window));
  g_autoptr(GPtrArray) all = gather();
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (guint i = 0; i < all->len; i++) {
    const HyShortcut *shortcut = all->pdata[i];
    if (shortcut->action)
      bind(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  }
  gtk_widget_add_controller(GTK_WIDGET(window), controller);
}

/* Not a grid, whose wrapped labels GTK 4.22 measures wrongly. */
typedef struct {
  GtkBox *box;
  GtkSizeGroup *keys;
  int rows;
} Column;

static GtkWidget *title_new(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, NULL);
}

static void add_shortcut(Column *column, const HyShortcut *shortcut) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *keys = gtk_shortcut_label_new(shortcut->accelerators);
  gtk_widget_set_valign(keys, GTK_ALIGN_CENTER);
  gtk_size_group_add_widget(column->keys, keys);
  gtk_box_append(GTK_BOX(row), title_new(_(shortcut->title)));
  gtk_box_append(GTK_BOX(row), keys);
  gtk_box_append(column->box, row);
  column->rows++;
}

static void add_group(Column *column, const char *group, const GPtrArray *all) {
  GtkWidget *heading = title_new(_(group));
  gtk_widget_add_css_class(heading, "heading");
  gtk_widget_set_margin_top(heading, 12);
  gtk_box_append(column->box, heading);
  column->rows++;
  for (guint i = 0; i < all->len; i++) {
    const HyShortcut *shortcut = all->pdata[i];
    if (g_str_equal(shortcut->group, group))
      add_shortcut(column, shortcut);
  }
}

/* GtkShortcutsWindow warns about its own page buttons under libadwaita 1.2, and is deprecated later. */
void hy_shortcuts_present(GtkWindow *parent) {
  g_return_if_fail(GTK_IS_WINDOW(parent));
  g_autoptr(GPtrArray) all = gather();
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HY_RESOURCE("window/shortcuts.ui"));
  g_autoptr(GtkSizeGroup) left_keys = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr(GtkSizeGroup) right_keys = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
  Column left = {GTK_BOX(gtk_builder_get_object(builder, "left")), left_keys};
  Column right = {GTK_BOX(gtk_builder_get_object(builder, "right")), right_keys};
  g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < all->len; i++) {
    const HyShortcut *shortcut = all->pdata[i];
    if (g_hash_table_add(groups, (gpointer)shortcut->group))
      add_group(left.rows <= right.rows ? &left : &right, shortcut->group, all);
  }

  hy_present_large(GTK_WINDOW(gtk_builder_get_object(builder, "window")), parent);
}
