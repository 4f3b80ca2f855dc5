#include "hy-shortcuts.h"

#include <glib/gi18n-lib.h>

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

void hy_shortcuts_bind(GtkWindow *window, const HyShortcut *const *tables) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (; *tables; tables++)
    for (const HyShortcut *shortcut = *tables; shortcut->title; shortcut++)
      if (shortcut->action)
        bind(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  gtk_widget_add_controller(GTK_WIDGET(window), controller);
}

static void append_markup(GString *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void append_markup(GString *xml, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(xml, markup);
}

static void append_group(GString *xml, const char *group, const HyShortcut *const *tables) {
  append_markup(xml, "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
                _(group));
  for (; *tables; tables++)
    for (const HyShortcut *shortcut = *tables; shortcut->title; shortcut++)
      if (g_str_equal(shortcut->group, group))
        append_markup(xml,
                      "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
                      "<property name='accelerator'>%s</property></object></child>",
                      _(shortcut->title), shortcut->accelerators);
  g_string_append(xml, "</object></child>");
}

/* Before GTK 4.14, only a builder can fill a shortcuts window. */
void hy_shortcuts_present(GtkWindow *parent, const HyShortcut *const *tables) {
  g_autoptr(GString) xml = g_string_new("<interface><object class='GtkShortcutsWindow' id='window'><child>"
                                        "<object class='GtkShortcutsSection'>"
                                        "<property name='section-name'>shortcuts</property>"
                                        "<property name='max-height'>12</property>");
  g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
  for (const HyShortcut *const *table = tables; *table; table++)
    for (const HyShortcut *shortcut = *table; shortcut->title; shortcut++)
      if (g_hash_table_add(groups, (gpointer)shortcut->group))
        append_group(xml, shortcut->group, tables);
  g_string_append(xml, "</object></child></object></interface>");

  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, -1);
  GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
  g_object_set(window, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present(window);
}
