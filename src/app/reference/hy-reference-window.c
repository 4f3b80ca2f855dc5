#include "app/reference/hy-reference-window.h"

#include <glib/gi18n-lib.h>

#include "app/reference/hy-markdown-view.h"
#include "app/widgets/hy-widgets.h"

#define RESOURCES HY_RESOURCE("reference/")
#define PARENT_KEY "hy-reference-window"

struct _HyReferenceWindow {
  AdwWindow parent_instance;
  HyMarkdownView *page;
  GtkListBox *sections;
  GtkWidget *search, *arrows;
  GtkLabel *count;
  guint n_matches, match;
};

G_DEFINE_FINAL_TYPE(HyReferenceWindow, hy_reference_window, ADW_TYPE_WINDOW)

static void show_match(HyReferenceWindow *self, guint match) {
  if (self->n_matches == 0)
    return;
  self->match = match % self->n_matches;
  hy_markdown_view_show_match(self->page, self->match);
  /* Translators: the place among the matches of a search. */
  g_autofree char *text = g_strdup_printf(_("%d of %d"), (int)self->match + 1, (int)self->n_matches);
  gtk_label_set_text(self->count, text);
}

static void on_search_changed(HyReferenceWindow *self) {
  const char *words = gtk_editable_get_text(GTK_EDITABLE(self->search));
  self->n_matches = hy_markdown_view_search(self->page, words);
  gtk_label_set_text(self->count, *words != '\0' ? _("Not found") : "");
  gtk_widget_set_sensitive(self->arrows, self->n_matches > 0);
  show_match(self, 0);
}

static void on_next(HyReferenceWindow *self) {
  show_match(self, self->match + 1);
}

static void on_previous(HyReferenceWindow *self) {
  show_match(self, self->match + self->n_matches - 1);
}

static void on_section_activated(HyReferenceWindow *self, GtkListBoxRow *row) {
  hy_markdown_view_show_section(self->page, gtk_list_box_row_get_index(row));
}

static gboolean focus_search(GtkWidget *widget, GVariant *arguments, gpointer data) {
  return gtk_widget_grab_focus(HY_REFERENCE_WINDOW(widget)->search);
}

static void hy_reference_window_class_init(HyReferenceWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  g_type_ensure(HY_TYPE_MARKDOWN_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "reference-window.ui");
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, page);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, sections);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, search);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, arrows);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, count);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_next);
  gtk_widget_class_bind_template_callback(widget_class, on_previous);
  gtk_widget_class_bind_template_callback(widget_class, on_section_activated);
  gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, focus_search, NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

static void hy_reference_window_init(HyReferenceWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GBytes) text =
      g_resources_lookup_data(RESOURCES "language.md", G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  hy_markdown_view_append(self->page, g_bytes_get_data(text, NULL));
  const char *section;
  for (guint i = 0; (section = hy_markdown_view_get_section(self->page, i)) != NULL; i++)
    gtk_list_box_append(self->sections,
                        g_object_new(GTK_TYPE_LABEL, "label", section, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "tooltip-text", section, NULL));
}

HyReferenceWindow *hy_reference_window_present(GtkWindow *parent) {
  HyReferenceWindow *self = g_object_get_data(G_OBJECT(parent), PARENT_KEY);
  if (self == NULL) {
    /* It is not transient for its parent, so that it can lie behind it while one types. */
    self = g_object_new(HY_TYPE_REFERENCE_WINDOW, NULL);
    g_object_set_data(G_OBJECT(parent), PARENT_KEY, self);
    g_signal_connect_object(parent, "unrealize", G_CALLBACK(gtk_window_destroy), self, G_CONNECT_SWAPPED);
  }
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->search);
  return self;
}
