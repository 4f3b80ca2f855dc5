#include "app/editor/hy-find-bar.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"

struct _HyFindBar {
  AdwBin parent_instance;
  GtkEditable *words, *replacement;
  GtkLabel *count;
  GtkToggleButton *exact;
  GtkWidget *replacing;
  GtkSourceView *view;
  GtkSourceSearchSettings *settings;
  GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(HyFindBar, hy_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *buffer_of(HyFindBar *self) {
  return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
}

static void show_count(HyFindBar *self) {
  GtkTextIter start, end;
  gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
  int count = gtk_source_search_context_get_occurrences_count(self->search);
  int place = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
  gboolean searches = gtk_editable_get_text(self->words)[0] != '\0' && count >= 0;
  g_autofree char *text = searches ? g_strdup_printf(_("%d of %d"), MAX(place, 0), count) : NULL;
  gtk_label_set_text(self->count, searches ? text : "");
  hy_widget_set_style(self->words, "error", searches && count == 0);
}

static void select_match(HyFindBar *self, gboolean forward, gboolean may_stay) {
  if (self->search == NULL)
    return;
  GtkTextIter from, to, start, end;
  gtk_text_buffer_get_selection_bounds(buffer_of(self), &from, &to);
  if (forward ? gtk_source_search_context_forward(self->search, may_stay ? &from : &to, &start, &end, NULL)
              : gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)) {
    gtk_text_buffer_select_range(buffer_of(self), &start, &end);
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->view), gtk_text_buffer_get_insert(buffer_of(self)), 0.15,
                                 FALSE, 0, 0);
  }
  show_count(self);
}

void hy_find_bar_move(HyFindBar *self, gboolean forward) {
  select_match(self, forward, FALSE);
}

static void on_next(HyFindBar *self) {
  hy_find_bar_move(self, TRUE);
}

static void on_previous(HyFindBar *self) {
  hy_find_bar_move(self, FALSE);
}

static void on_words_changed(HyFindBar *self) {
  gboolean exact = gtk_toggle_button_get_active(self->exact);
  g_object_set(self->settings, "search-text", gtk_editable_get_text(self->words), "case-sensitive", exact,
               "at-word-boundaries", exact, NULL);
  select_match(self, TRUE, TRUE);
}

static void on_replace(HyFindBar *self) {
  GtkTextIter start, end;
  if (self->search != NULL && gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end) &&
      gtk_source_search_context_replace(self->search, &start, &end, gtk_editable_get_text(self->replacement),
                                        -1, NULL))
    gtk_text_buffer_place_cursor(buffer_of(self), &end);
  select_match(self, TRUE, TRUE);
}

static void on_replace_all(HyFindBar *self) {
  if (self->search != NULL)
    gtk_source_search_context_replace_all(self->search, gtk_editable_get_text(self->replacement), -1, NULL);
}

static void on_close(HyFindBar *self) {
  if (self->search != NULL) {
    gtk_source_search_context_set_highlight(self->search, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
  }
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer data) {
  on_close(HY_FIND_BAR(widget));
  return TRUE;
}

void hy_find_bar_set_view(HyFindBar *self, GtkSourceView *view) {
  if (self->search != NULL)
    g_signal_handlers_disconnect_by_data(self->search, self);
  g_clear_object(&self->search);
  self->view = view;
  if (view == NULL)
    return;
  self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(buffer_of(self)), self->settings);
  gtk_source_search_context_set_highlight(self->search, gtk_widget_get_visible(GTK_WIDGET(self)));
  g_signal_connect_swapped(self->search, "notify::occurrences-count", G_CALLBACK(show_count), self);
}

void hy_find_bar_open(HyFindBar *self, gboolean with_replace) {
  if (self->search == NULL)
    return;
  GtkTextIter start, end;
  if (gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end) &&
      gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
    g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
    gtk_editable_set_text(self->words, selected);
  }
  gtk_source_search_context_set_highlight(self->search, TRUE);
  gtk_widget_set_visible(self->replacing, with_replace);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self->words));
  gtk_editable_select_region(self->words, 0, -1);
}

static void hy_find_bar_dispose(GObject *object) {
  HyFindBar *self = HY_FIND_BAR(object);
  hy_find_bar_set_view(self, NULL);
  G_OBJECT_CLASS(hy_find_bar_parent_class)->dispose(object);
  g_clear_object(&self->settings);
}

static void hy_find_bar_class_init(HyFindBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_find_bar_dispose;
  gtk_widget_class_set_css_name(widget_class, "findbar");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("editor/find-bar.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyFindBar, words);
  gtk_widget_class_bind_template_child(widget_class, HyFindBar, replacement);
  gtk_widget_class_bind_template_child(widget_class, HyFindBar, count);
  gtk_widget_class_bind_template_child(widget_class, HyFindBar, replacing);
  gtk_widget_class_bind_template_child(widget_class, HyFindBar, exact);
  gtk_widget_class_bind_template_callback(widget_class, on_words_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_next);
  gtk_widget_class_bind_template_callback(widget_class, on_previous);
  gtk_widget_class_bind_template_callback(widget_class, on_replace);
  gtk_widget_class_bind_template_callback(widget_class, on_replace_all);
  gtk_widget_class_bind_template_callback(widget_class, on_close);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void hy_find_bar_init(HyFindBar *self) {
  self->settings = g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
