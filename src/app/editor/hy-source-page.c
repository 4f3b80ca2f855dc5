#include "app/editor/hy-source-page.h"

#include "app/editor/hy-buffer-edits.h"
#include "app/editor/hy-completion.h"
#include "app/editor/hy-indenter.h"
#include "app/editor/hy-line-guard.h"
#include "app/editor/hy-source-view.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"

#define RESOURCES HY_RESOURCE("editor/")
#define MESSAGE_KEY "hy-message"
#define MAX_CHARACTERS_TO_HIGHLIGHT_AHEAD 20000

static const char *const remark_names[HY_N_REMARKS] = {"holds", "warning", "fails", "error"};

struct _HySourcePage {
  AdwBin parent_instance;
  HyEditedFile *file;
  GtkSourceView *view;
  GtkTextBuffer *buffer;
  GtkSourceLanguage *language;
  GtkTextTag *comments;
  GtkWidget *conflict, *vanished;
  HyLineGuard *guard;
  gboolean is_in_user_action;
  guint highlighting;
};

G_DEFINE_FINAL_TYPE(HySourcePage, hy_source_page, ADW_TYPE_BIN)

GtkSourceView *hy_source_page_get_view(HySourcePage *self) {
  return self->view;
}

static void highlight(gpointer data) {
  HySourcePage *self = data;
  GtkTextIter start, end;
  self->highlighting = 0;
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_get_iter_at_offset(self->buffer, &end, MAX_CHARACTERS_TO_HIGHLIGHT_AHEAD);
  gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(self->buffer), &start, &end);
}

/* Left to itself the view highlights as it draws. Bold words can then move lines, and so the scrollbar, after
 * the layout is done. */
static void highlight_before_drawing(HySourcePage *self) {
  if (self->highlighting != 0 || self->view == NULL)
    return;
  self->highlighting = g_idle_add_once(highlight, self);
  g_source_set_priority(g_main_context_find_source_by_id(NULL, self->highlighting), G_PRIORITY_HIGH_IDLE);
}

gboolean hy_source_page_shows_text(HySourcePage *self) {
  return hy_line_guard_shows_text(self->guard);
}

static void suit_line_lengths(HySourcePage *self, const char *text) {
  gboolean highlights = hy_line_guard_admit(self->guard, text);
  gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->buffer), highlights ? self->language : NULL);
}

static void on_buffer_changed(HySourcePage *self) {
  if (self->is_in_user_action)
    return;
  g_autofree char *text = hy_buffer_dup_text(self->buffer);
  hy_edited_file_set_text(self->file, text);
}

static void on_user_action_begun(HySourcePage *self) {
  self->is_in_user_action = TRUE;
}

static void on_user_action_ended(HySourcePage *self) {
  self->is_in_user_action = FALSE;
  on_buffer_changed(self);
}

static void follow_action(HySourcePage *self, const char *begun, const char *ended) {
  g_signal_connect_object(self->buffer, begun, G_CALLBACK(on_user_action_begun), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->buffer, ended, G_CALLBACK(on_user_action_ended), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

/* Pasted text may bring other line ends; the file's own are put back when it is saved. */
static void on_insert(GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int length) {
  if (memchr(text, '\r', length) == NULL)
    return;
  g_autoptr(GString) plain = g_string_new_len(text, length);
  g_string_replace(plain, "\r\n", "\n", 0);
  g_strdelimit(plain->str, "\r", '\n');
  g_signal_stop_emission_by_name(buffer, "insert-text");
  gtk_text_buffer_insert(buffer, place, plain->str, plain->len);
}

static void on_file_changed(HySourcePage *self) {
  hy_buffer_replace_text(self->buffer, hy_edited_file_get_text(self->file));
  suit_line_lengths(self, hy_edited_file_get_text(self->file));
}

static void on_file_state_changed(HySourcePage *self) {
  HyFileState state = hy_edited_file_get_state(self->file);
  gtk_widget_set_visible(self->conflict, state == HY_FILE_CONFLICTS);
  gtk_widget_set_visible(self->vanished, state == HY_FILE_VANISHED);
}

static void on_reload(HySourcePage *self) {
  hy_edited_file_resolve(self->file, TRUE);
}

static void on_keep(HySourcePage *self) {
  hy_edited_file_resolve(self->file, FALSE);
}

/* A view that has no size yet would scroll to the wrong place. */
static gboolean reveal_caret(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  GtkTextView *view = GTK_TEXT_VIEW(widget);
  if (gtk_widget_get_height(widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0.15, FALSE,
                               0, 0);
  return G_SOURCE_REMOVE;
}

void hy_source_page_go_to(HySourcePage *self, guint line, guint column) {
  gtk_widget_grab_focus(GTK_WIDGET(self->guard));
  if (line == 0 || !hy_source_page_shows_text(self))
    return;
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_line_offset(self->buffer, &place, line - 1, MAX(column, 1) - 1);
  gtk_text_buffer_place_cursor(self->buffer, &place);
  gtk_widget_add_tick_callback(GTK_WIDGET(self->view), reveal_caret, NULL, NULL);
}

void hy_source_page_clear_remarks(HySourcePage *self) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(self->buffer), &start, &end, NULL);
  for (HyRemark remark = 0; remark < HY_N_REMARKS; remark++)
    gtk_text_buffer_remove_tag_by_name(self->buffer, remark_names[remark], &start, &end);
}

void hy_source_page_add_remark(HySourcePage *self, HyRemark remark, HySpan span, const char *message) {
  const char *text = hy_source_text(span.source);
  if (!g_str_equal(text, hy_edited_file_get_text(self->file)))
    return;
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_offset(self->buffer, &start, g_utf8_pointer_to_offset(text, text + span.start));
  /* The margin sees only marks at the start of a line. */
  GtkTextIter line = start;
  gtk_text_iter_set_line_offset(&line, 0);
  GtkSourceMark *mark = gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(self->buffer), NULL,
                                                             remark_names[remark], &line);
  g_object_set_data_full(G_OBJECT(mark), MESSAGE_KEY, g_strdup(message), g_free);

  end = start;
  gtk_text_iter_forward_chars(&end, MAX(g_utf8_pointer_to_offset(text + span.start, text + span.end), 1));
  /* What is missing at the end of a line has nothing to underline but the character before. */
  if (gtk_text_iter_ends_line(&start) && !gtk_text_iter_starts_line(&start))
    gtk_text_iter_backward_char(&start);
  gtk_text_buffer_apply_tag_by_name(self->buffer, remark_names[remark], &start, &end);
}

static gboolean on_query_tooltip(HySourcePage *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip) {
  GtkTextView *view = GTK_TEXT_VIEW(self->view);
  GtkTextIter place;
  gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  if (by_keyboard)
    gtk_text_buffer_get_iter_at_mark(self->buffer, &place, gtk_text_buffer_get_insert(self->buffer));
  else
    gtk_text_view_get_line_at_y(view, &place, y, NULL);
  g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(GTK_SOURCE_BUFFER(self->buffer),
                                                                       gtk_text_iter_get_line(&place), NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (GSList *mark = marks; mark != NULL; mark = mark->next)
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "",
                           (char *)g_object_get_data(mark->data, MESSAGE_KEY));
  gtk_tooltip_set_text(tooltip, text->str);
  return text->len > 0;
}

static char *describe_mark(GtkSourceMarkAttributes *attributes, GObject *mark) {
  return g_strdup(g_object_get_data(mark, MESSAGE_KEY));
}

static void define_remark(HySourcePage *self, HyRemark remark) {
  static const GdkRGBA red = {0.93, 0.2, 0.23, 1}, amber = {0.9, 0.65, 0.04, 1};
  GtkTextTag *tag = gtk_text_buffer_create_tag(self->buffer, remark_names[remark], NULL);
  if (remark != HY_REMARK_HOLDS)
    g_object_set(tag, "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                 remark == HY_REMARK_WARNING ? &amber : &red, NULL);
  if (remark == HY_REMARK_ERROR)
    g_object_set(tag, "background-rgba", &(GdkRGBA){red.red, red.green, red.blue, 0.18}, NULL);

  g_autofree char *icon = g_strconcat("hy-mark-", remark_names[remark], NULL);
  g_autoptr(GtkSourceMarkAttributes) attributes = gtk_source_mark_attributes_new();
  gtk_source_mark_attributes_set_icon_name(attributes, icon);
  g_signal_connect(attributes, "query-tooltip-text", G_CALLBACK(describe_mark), NULL);
  gtk_source_view_set_mark_attributes(self->view, remark_names[remark], attributes, remark);
}

static void follow_theme(HySourcePage *self) {
  gboolean is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  const char *name = is_dark ? "Adwaita-dark" : "Adwaita";
  /* Comments hold a model's labels and lessons, so they need more contrast than the scheme gives them. */
  g_object_set(self->comments, "foreground", is_dark ? "#a9a8a6" : "#5e5c64", NULL);
  gtk_source_buffer_set_style_scheme(
      GTK_SOURCE_BUFFER(self->buffer),
      gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(), name));
}

/* Else Ctrl+Space would go on with the completion that the typing began, which may have offered nothing. */
static void restart_completion(GtkSourceView *view) {
  gtk_source_completion_block_interactive(gtk_source_view_get_completion(view));
  gtk_source_completion_unblock_interactive(gtk_source_view_get_completion(view));
}

static gboolean toggle_comments(GtkWidget *widget, GVariant *arguments, gpointer data) {
  if (hy_source_page_shows_text(HY_SOURCE_PAGE(widget)))
    hy_buffer_toggle_comments(HY_SOURCE_PAGE(widget)->buffer);
  return TRUE;
}

static gboolean hy_source_page_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(HY_SOURCE_PAGE(widget)->guard));
}

static void hy_source_page_dispose(GObject *object) {
  g_clear_handle_id(&HY_SOURCE_PAGE(object)->highlighting, g_source_remove);
  g_clear_pointer(&HY_SOURCE_PAGE(object)->view, hy_source_view_release_margin);
  G_OBJECT_CLASS(hy_source_page_parent_class)->dispose(object);
}

static void hy_source_page_finalize(GObject *object) {
  g_object_unref(HY_SOURCE_PAGE(object)->file);
  G_OBJECT_CLASS(hy_source_page_parent_class)->finalize(object);
}

static void hy_source_page_class_init(HySourcePageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_source_init();
  g_type_ensure(HY_TYPE_LINE_GUARD);
  g_type_ensure(HY_TYPE_SOURCE_VIEW);
  gtk_source_language_manager_prepend_search_path(gtk_source_language_manager_get_default(),
                                                  "resource://" RESOURCES "languages");
  G_OBJECT_CLASS(class)->dispose = hy_source_page_dispose;
  G_OBJECT_CLASS(class)->finalize = hy_source_page_finalize;
  widget_class->grab_focus = hy_source_page_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "source-page.ui");
  gtk_widget_class_bind_template_child(widget_class, HySourcePage, view);
  gtk_widget_class_bind_template_child(widget_class, HySourcePage, conflict);
  gtk_widget_class_bind_template_child(widget_class, HySourcePage, vanished);
  gtk_widget_class_bind_template_child(widget_class, HySourcePage, guard);
  gtk_widget_class_bind_template_callback(widget_class, on_reload);
  gtk_widget_class_bind_template_callback(widget_class, on_keep);
  gtk_widget_class_bind_template_callback(widget_class, on_query_tooltip);
}

static void hy_source_page_init(HySourcePage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));
  self->comments = gtk_text_buffer_create_tag(self->buffer, "gtksourceview:context-classes:comment", NULL);
  for (HyRemark remark = 0; remark < HY_N_REMARKS; remark++)
    define_remark(self, remark);
  hy_line_guard_set_view(self->guard, GTK_TEXT_VIEW(self->view));
  g_autoptr(HyIndenter) indenter = g_object_new(HY_TYPE_INDENTER, NULL);
  gtk_source_view_set_indenter(self->view, GTK_SOURCE_INDENTER(indenter));
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(follow_theme), self,
                          G_CONNECT_SWAPPED);
  follow_theme(self);

  /* Ahead of the text view, to which this key means "select all". */
  hy_widget_capture_keys(self, HY_PRIMARY "slash", gtk_callback_action_new(toggle_comments, NULL, NULL));
}

static void load_text(HySourcePage *self) {
  const char *language = hy_edited_file_is_matlab(self->file) ? "matlab" : "hyarc";
  self->language =
      gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), language);
  g_autoptr(GPtrArray) history = hy_edited_file_take_history(self->file);
  const char *text = hy_edited_file_get_text(self->file);
  gtk_text_buffer_begin_irreversible_action(self->buffer);
  gtk_text_buffer_set_text(self->buffer, history->len > 0 ? history->pdata[0] : text, -1);
  gtk_text_buffer_end_irreversible_action(self->buffer);
  for (guint i = 1; i <= history->len; i++)
    hy_buffer_replace_text(self->buffer, i < history->len ? history->pdata[i] : text);
  suit_line_lengths(self, text);
  GtkTextIter start;
  gtk_text_buffer_get_start_iter(self->buffer, &start);
  gtk_text_buffer_place_cursor(self->buffer, &start);
}

HySourcePage *hy_source_page_new(HyDocument *document, HyEditedFile *file) {
  HySourcePage *self = g_object_new(HY_TYPE_SOURCE_PAGE, NULL);
  self->file = g_object_ref(file);
  load_text(self);
  g_autoptr(HyCompletion) completion = hy_completion_new(document);
  gtk_source_completion_add_provider(gtk_source_view_get_completion(self->view),
                                     GTK_SOURCE_COMPLETION_PROVIDER(completion));
  g_object_set(gtk_source_view_get_completion(self->view), "show-icons", FALSE, "page-size", 8, NULL);
  g_signal_connect(self->view, "show-completion", G_CALLBACK(restart_completion), NULL);

  highlight_before_drawing(self);
  g_signal_connect_object(self->buffer, "changed", G_CALLBACK(highlight_before_drawing), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect(self->buffer, "insert-text", G_CALLBACK(on_insert), NULL);
  g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_buffer_changed), self, G_CONNECT_SWAPPED);
  follow_action(self, "begin-user-action", "end-user-action");
  /* A highlighter that was started halfway through one of these would lose its place. */
  follow_action(self, "undo", "undo");
  follow_action(self, "redo", "redo");
  g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(file, "notify::state", G_CALLBACK(on_file_state_changed), self, G_CONNECT_SWAPPED);
  on_file_state_changed(self);
  return self;
}
