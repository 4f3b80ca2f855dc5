#include "app/reference/hy-reference-window.h"

#include <glib/gi18n-lib.h>

#include "app/reference/hy-manual.h"
#include "app/reference/hy-markdown-view.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"

#define PARENT_KEY "hy-reference-window"

struct _HyReferenceWindow {
  AdwWindow parent_instance;
  HyMarkdownView *view;
  GtkDropDown *pages;
  GtkListBox *sections;
  GtkWidget *search, *arrows, *onward;
  GtkLabel *count, *onward_title;

  HyManual *manual;
  GArray *page_starts; /* guint: for each page, its first section */
  guint section;       /* in sight, or G_MAXUINT */
  GRegex *words;       /* or NULL */
  GArray *matches;     /* or NULL */
  guint match;
};

G_DEFINE_FINAL_TYPE(HyReferenceWindow, hy_reference_window, ADW_TYPE_WINDOW)

static guint page_of(HyReferenceWindow *self, guint section) {
  guint page = self->page_starts->len - 1;
  while (g_array_index(self->page_starts, guint, page) > section)
    page--;
  return page;
}

static guint start_of_page(HyReferenceWindow *self, guint section) {
  return g_array_index(self->page_starts, guint, page_of(self, section));
}

static void list_sections(HyReferenceWindow *self, guint first) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->sections, 0));)
    gtk_list_box_remove(self->sections, GTK_WIDGET(row));
  const HyManualSection *section;
  for (guint i = first;
       (section = hy_manual_section(self->manual, i)) && (i == first || !section->starts_page); i++)
    gtk_list_box_append(self->sections,
                        g_object_new(GTK_TYPE_LABEL, "label", i == first ? _("Introduction") : section->title,
                                     "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                                     section->title, NULL));
}

/* One section at a time: a whole page of wrapped labels takes a second to lay out. */
static void show_section(HyReferenceWindow *self, guint index) {
  if (index == self->section)
    return;
  guint first = start_of_page(self, index);
  if (self->section == G_MAXUINT || first != start_of_page(self, self->section))
    list_sections(self, first);
  self->section = index;
  gtk_drop_down_set_selected(self->pages, page_of(self, index));
  gtk_list_box_select_row(self->sections,
                          gtk_list_box_get_row_at_index(self->sections, (int)(index - first)));
  const HyManualSection *section = hy_manual_section(self->manual, index);
  const HyManualSection *next = hy_manual_section(self->manual, index + 1);
  hy_markdown_view_set_blocks(self->view, section->blocks, section->n_blocks);
  hy_markdown_view_search(self->view, self->words);
  g_autofree char *onward = g_strdup_printf(_("Next: %s"), next ? next->title : "");
  gtk_label_set_text(self->onward_title, onward);
  gtk_widget_set_visible(self->onward, next != NULL);
}

static void show_match(HyReferenceWindow *self, guint match) {
  if (!self->matches || self->matches->len == 0)
    return;
  self->match = match % self->matches->len;
  const guint *sections = (const guint *)self->matches->data;
  guint first = self->match;
  while (first > 0 && sections[first - 1] == sections[first])
    first--;
  show_section(self, sections[first]);
  hy_markdown_view_show_match(self->view, self->match - first);
  /* Translators: the place among the matches of a search. */
  g_autofree char *text = g_strdup_printf(_("%d of %d"), (int)self->match + 1, (int)self->matches->len);
  gtk_label_set_text(self->count, text);
}

/* The search goes through the whole manual, from the page in sight. */
static void on_search_changed(HyReferenceWindow *self) {
  g_autofree char *pattern = g_regex_escape_string(gtk_editable_get_text(GTK_EDITABLE(self->search)), -1);
  g_clear_pointer(&self->words, g_regex_unref);
  g_clear_pointer(&self->matches, g_array_unref);
  self->words = *pattern ? g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
  self->matches = self->words ? hy_manual_search(self->manual, self->words) : NULL;
  hy_markdown_view_search(self->view, self->words);
  gtk_label_set_text(self->count, self->words ? _("Not found") : "");
  gtk_widget_set_sensitive(self->arrows, self->matches && self->matches->len > 0);
  guint match = 0, first = start_of_page(self, self->section);
  while (self->matches && match < self->matches->len && g_array_index(self->matches, guint, match) < first)
    match++;
  show_match(self, match);
}

static void on_next(HyReferenceWindow *self) {
  show_match(self, self->match + 1);
}

static void on_previous(HyReferenceWindow *self) {
  show_match(self, self->match + (self->matches ? self->matches->len : 0) - 1);
}

static void on_section_activated(HyReferenceWindow *self, GtkListBoxRow *row) {
  show_section(self, start_of_page(self, self->section) + gtk_list_box_row_get_index(row));
}

static void on_page_chosen(HyReferenceWindow *self) {
  guint page = gtk_drop_down_get_selected(self->pages);
  if (self->section != G_MAXUINT && page < self->page_starts->len && page != page_of(self, self->section))
    show_section(self, g_array_index(self->page_starts, guint, page));
}

static void on_onward(HyReferenceWindow *self) {
  show_section(self, self->section + 1);
}

static int follow(HyReferenceWindow *self, const char *link) {
  return hy_manual_follow(self->manual, hy_manual_section(self->manual, self->section)->page, link);
}

static void on_link(HyReferenceWindow *self, const char *link) {
  if (follow(self, link) >= 0)
    show_section(self, follow(self, link));
}

static gboolean focus_search(GtkWidget *widget, GVariant *arguments, gpointer data) {
  return gtk_widget_grab_focus(HY_REFERENCE_WINDOW(widget)->search);
}

static void hy_reference_window_finalize(GObject *object) {
  HyReferenceWindow *self = HY_REFERENCE_WINDOW(object);
  hy_manual_free(self->manual);
  g_array_unref(self->page_starts);
  g_clear_pointer(&self->words, g_regex_unref);
  g_clear_pointer(&self->matches, g_array_unref);
  G_OBJECT_CLASS(hy_reference_window_parent_class)->finalize(object);
}

static void hy_reference_window_class_init(HyReferenceWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_reference_window_finalize;
  g_type_ensure(HY_TYPE_MARKDOWN_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("reference/reference-window.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, view);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, sections);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, search);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, arrows);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, count);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, onward);
  gtk_widget_class_bind_template_child(widget_class, HyReferenceWindow, onward_title);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_next);
  gtk_widget_class_bind_template_callback(widget_class, on_previous);
  gtk_widget_class_bind_template_callback(widget_class, on_section_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_page_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_onward);
  gtk_widget_class_bind_template_callback(widget_class, on_link);
  gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_f, HY_PRIMARY_MASK, focus_search, NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, HY_PRIMARY_MASK, "window.close", NULL);
}

static void hy_reference_window_init(HyReferenceWindow *self) {
  self->manual = hy_manual_new();
  self->page_starts = g_array_new(FALSE, FALSE, sizeof(guint));
  self->section = G_MAXUINT;
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  const HyManualSection *section;
  for (guint i = 0; (section = hy_manual_section(self->manual, i)); i++) {
    if (!section->starts_page)
      continue;
    g_array_append_val(self->page_starts, i);
    gtk_string_list_append(titles, section->title);
  }
  gtk_drop_down_set_model(self->pages, G_LIST_MODEL(titles));
}

HyReferenceWindow *hy_reference_window_present(GtkWindow *parent, const char *page) {
  HyReferenceWindow *self = g_object_get_data(G_OBJECT(parent), PARENT_KEY);
  if (self == NULL) {
    /* It is not transient for its parent, so that it can lie behind it while one types. */
    self = g_object_new(HY_TYPE_REFERENCE_WINDOW, NULL);
    g_object_set_data(G_OBJECT(parent), PARENT_KEY, self);
    g_signal_connect_object(parent, "unrealize", G_CALLBACK(gtk_window_destroy), self, G_CONNECT_SWAPPED);
  }
  guint first = MAX(hy_manual_follow(self->manual, page, page), 0);
  if (self->section == G_MAXUINT || start_of_page(self, self->section) != first)
    show_section(self, first);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(self->search);
  return self;
}
