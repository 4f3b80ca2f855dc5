#include "app/editor/hy-editor.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-find-bar.h"
#include "app/editor/hy-source-page.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"
#include "model/hy-assertions.h"

/* An error is pointed out only once the typing pauses: half a line is nearly always wrong. */
#define ERROR_DELAY_MS 450
#define MAX_REMARKS 300

struct _HyEditor {
  AdwBin parent_instance;
  HyOpenFiles *open_files;
  HyDocument *document;
  GtkDropDown *files;
  GtkStack *stack;
  HyFindBar *find_bar;
  GtkWidget *undo, *redo, *verdict, *copy_note;
  GtkImage *verdict_icon;
  GtkLabel *verdict_text;

  GHashTable *pages; /* from HyEditedFile to HySourcePage, made when the file is first shown */
  HySourcePage *page;
  GBindingGroup *history;
  HyDiagnostic *complaint; /* what the verdict is about, or NULL */
  guint typing_source;
};

G_DEFINE_FINAL_TYPE(HyEditor, hy_editor, ADW_TYPE_BIN)

static HyEditedFile *file_of(HyEditor *self, HySpan span) {
  return span.source != NULL ? hy_open_files_find(self->open_files, hy_source_name(span.source)) : NULL;
}

static void add_remark(HyEditor *self, HyRemark remark, HySpan span, const char *message) {
  HySourcePage *page = g_hash_table_lookup(self->pages, file_of(self, span));
  if (page != NULL)
    hy_source_page_add_remark(page, remark, span, message);
}

static void show_verdict(HyEditor *self, const char *style, const char *text) {
  const char *classes[] = {"verdict", "flat", style, NULL};
  gtk_widget_set_css_classes(self->verdict, classes);
  gtk_image_set_from_icon_name(self->verdict_icon, self->complaint != NULL ? "dialog-warning-symbolic"
                                                                           : "object-select-symbolic");
  gtk_label_set_text(self->verdict_text, text);
  gtk_widget_set_tooltip_text(self->verdict, self->complaint != NULL ? _("Go to This Line (F8)") : text);
  hy_widget_set_name(self->verdict, "%s", text);
}

static char *describe(HyEditor *self, const HyDiagnostic *diagnostic) {
  HyEditedFile *file = file_of(self, diagnostic->span);
  if (file == NULL)
    return g_strdup(diagnostic->message);
  guint line = hy_source_position(diagnostic->span.source, diagnostic->span.start).line;
  if (g_list_model_get_n_items(gtk_drop_down_get_model(self->files)) == 1)
    return g_strdup_printf(_("Line %u: %s"), line, diagnostic->message);
  return g_strdup_printf(_("%s, line %u: %s"), hy_edited_file_get_basename(file), line, diagnostic->message);
}

static void show_problem(HyEditor *self, const HyDiagnostic *problem) {
  add_remark(self, HY_REMARK_ERROR, problem->span, problem->message);
  for (const HyDiagnostic *note = problem->note; note != NULL; note = note->note)
    add_remark(self, HY_REMARK_WARNING, note->span, note->message);
  self->complaint = hy_diagnostic_copy(problem);
  g_autofree char *text = describe(self, problem);
  show_verdict(self, "error", text);
}

static void show_assertions(HyEditor *self, const GArray *results) {
  guint n_failures = 0;
  for (guint i = 0; i < results->len; i++) {
    const HyAssertionResult *result = &g_array_index(results, HyAssertionResult, i);
    if (i < MAX_REMARKS)
      add_remark(self, result->failure != NULL ? HY_REMARK_FAILS : HY_REMARK_HOLDS, result->span,
                 result->failure != NULL ? result->failure->message : _("This assertion holds"));
    if (result->failure != NULL && n_failures++ == 0)
      self->complaint = hy_diagnostic_copy(result->failure);
  }
  g_autofree char *first = n_failures > 0 ? describe(self, self->complaint) : NULL;
  g_autofree char *text =
      n_failures > 0 ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u assertion fails. %s",
                                                   "%u assertions fail. %s", n_failures),
                                       n_failures, first)
                     : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "No errors, and %u assertion holds",
                                                   "No errors, and %u assertions hold", results->len),
                                       results->len);
  show_verdict(self, n_failures > 0 ? "warning" : "success", text);
}

/* The first takes the strip, unless a failed assertion has it. */
static void show_warnings(HyEditor *self, const GPtrArray *warnings) {
  for (guint i = 0; i < warnings->len; i++) {
    const HyDiagnostic *warning = warnings->pdata[i];
    add_remark(self, HY_REMARK_WARNING, warning->span, warning->message);
    if (self->complaint != NULL)
      continue;
    self->complaint = hy_diagnostic_copy(warning);
    g_autofree char *text = describe(self, warning);
    show_verdict(self, "warning", text);
  }
}

static void show_model(HyEditor *self, const HyModel *model) {
  for (guint i = 0; model->skipped != NULL && i < MIN(model->skipped->len, MAX_REMARKS); i++) {
    const HyDiagnostic *skipped = model->skipped->pdata[i];
    add_remark(self, HY_REMARK_WARNING, skipped->span, skipped->message);
  }
  HyInputs *inputs = hy_document_get_inputs(self->document);
  g_autoptr(GArray) results = inputs != NULL ? hy_model_check_assertions(model, inputs) : NULL;
  if (results != NULL && results->len > 0)
    show_assertions(self, results);
  else
    show_verdict(self, "success", _("No errors"));
  show_warnings(self, model->warnings);
}

static void review(HyEditor *self) {
  const HyDiagnostic *problem = hy_document_get_problem(self->document);
  const HyModel *model = hy_document_get_model(self->document);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || (problem != NULL && self->typing_source != 0))
    return;
  GHashTableIter pages;
  g_hash_table_iter_init(&pages, self->pages);
  for (gpointer page; g_hash_table_iter_next(&pages, NULL, &page);)
    hy_source_page_clear_remarks(page);
  g_clear_pointer(&self->complaint, hy_diagnostic_free);
  gtk_widget_set_visible(self->verdict, problem != NULL || model != NULL);
  if (problem != NULL)
    show_problem(self, problem);
  else if (model != NULL)
    show_model(self, model);
}

static void on_typing_paused(gpointer data) {
  HyEditor *self = data;
  self->typing_source = 0;
  review(self);
}

static void show_copy_note(HyEditor *self) {
  gtk_widget_set_visible(self->copy_note, hy_document_get_bundled_name(self->document) != NULL &&
                                              hy_document_get_modified(self->document));
}

static void on_text_changed(HyEditor *self) {
  g_clear_handle_id(&self->typing_source, g_source_remove);
  self->typing_source = g_timeout_add_once(ERROR_DELAY_MS, on_typing_paused, self);
}

static void show_page(HyEditor *self, HySourcePage *page) {
  GtkSourceView *view = page != NULL ? hy_source_page_get_view(page) : NULL;
  if (self->page != NULL && page != self->page)
    hy_part_drop_focus(GTK_WIDGET(self->page));
  self->page = page;
  hy_find_bar_set_view(self->find_bar, view);
  g_binding_group_set_source(self->history,
                             view != NULL ? gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)) : NULL);
  if (page != NULL)
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(page));
}

static void on_file_selected(HyEditor *self) {
  HyEditedFile *file = gtk_drop_down_get_selected_item(self->files);
  HySourcePage *page = g_hash_table_lookup(self->pages, file);
  if (file != NULL && page == NULL) {
    page = hy_source_page_new(self->document, file);
    gtk_stack_add_child(self->stack, GTK_WIDGET(page));
    g_hash_table_insert(self->pages, file, page);
  }
  show_page(self, page);
  review(self);
}

static void on_files_changed(HyEditor *self) {
  GListModel *files = hy_open_files_get_list(self->open_files);
  GHashTableIter pages;
  g_hash_table_iter_init(&pages, self->pages);
  for (gpointer file, page; g_hash_table_iter_next(&pages, &file, &page);) {
    if (g_list_store_find(G_LIST_STORE(files), file, NULL))
      continue;
    if (page == self->page)
      show_page(self, NULL);
    g_hash_table_iter_remove(&pages);
    gtk_stack_remove(self->stack, page);
  }
  gtk_drop_down_set_show_arrow(self->files, g_list_model_get_n_items(files) > 1);
}

void hy_editor_go_to(HyEditor *self, const char *path, guint line, guint column) {
  HyEditedFile *file = hy_open_files_find(self->open_files, path);
  guint index;
  if (file != NULL && g_list_store_find(G_LIST_STORE(hy_open_files_get_list(self->open_files)), file, &index))
    gtk_drop_down_set_selected(self->files, index);
  if (self->page != NULL)
    hy_source_page_go_to(self->page, file != NULL ? line : 0, column);
}

static void go_to_complaint(HyEditor *self) {
  if (self->complaint == NULL || self->complaint->span.source == NULL)
    return;
  HySpan span = self->complaint->span;
  g_autofree char *path = g_strdup(hy_source_name(span.source));
  HyPosition position = hy_source_position(span.source, span.start);
  hy_editor_go_to(self, path, position.line, position.column);
}

static void on_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  HyEditor *self = HY_EDITOR(widget);
  const char *verb = name + strlen("editor.");
  if (self->page == NULL || (!hy_source_page_shows_text(self->page) && !g_str_equal(verb, "show-error")))
    return;
  if (g_str_equal(verb, "find") || g_str_equal(verb, "replace"))
    hy_find_bar_open(self->find_bar, g_str_equal(verb, "replace"));
  else if (g_str_has_suffix(verb, "-match"))
    hy_find_bar_move(self->find_bar, g_str_equal(verb, "next-match"));
  else
    go_to_complaint(self);
}

static void on_history_clicked(HyEditor *self, GtkWidget *button) {
  if (self->page != NULL)
    gtk_widget_activate_action(GTK_WIDGET(hy_source_page_get_view(self->page)),
                               button == self->undo ? "text.undo" : "text.redo", NULL);
}

void hy_editor_step_history(HyEditor *self, gboolean redoes) {
  HyEditedFile *file = hy_open_files_get_last_changed(self->open_files);
  guint index;
  if (file == NULL ||
      !g_list_store_find(G_LIST_STORE(hy_open_files_get_list(self->open_files)), file, &index))
    return;
  gtk_drop_down_set_selected(self->files, index);
  GtkWidget *button = redoes ? self->redo : self->undo;
  if (!gtk_widget_get_sensitive(button))
    return;
  on_history_clicked(self, button);
  hy_document_show_source(self->document, hy_edited_file_get_path(file), 0, 0);
}

static gboolean hy_editor_grab_focus(GtkWidget *widget) {
  HyEditor *self = HY_EDITOR(widget);
  return self->page != NULL && gtk_widget_grab_focus(GTK_WIDGET(self->page));
}

static void hy_editor_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(hy_editor_parent_class)->map(widget);
  review(HY_EDITOR(widget));
}

static void hy_editor_dispose(GObject *object) {
  HyEditor *self = HY_EDITOR(object);
  if (self->open_files != NULL) {
    show_page(self, NULL);
    g_signal_handlers_disconnect_by_data(self->document, self);
    g_signal_handlers_disconnect_by_data(self->files, self);
    g_signal_handlers_disconnect_by_data(hy_open_files_get_list(self->open_files), self);
  }
  g_clear_handle_id(&self->typing_source, g_source_remove);
  g_clear_pointer(&self->complaint, hy_diagnostic_free);
  g_clear_pointer(&self->pages, g_hash_table_unref);
  g_clear_object(&self->history);
  g_clear_object(&self->open_files);
  G_OBJECT_CLASS(hy_editor_parent_class)->dispose(object);
}

static void install_actions(GtkWidgetClass *class) {
  static const struct {
    const char *name;
    guint key;
    GdkModifierType modifiers;
  } actions[] = {{"editor.find", GDK_KEY_f, HY_PRIMARY_MASK},
                 {"editor.replace", GDK_KEY_h, HY_PRIMARY_MASK},
                 {"editor.next-match", GDK_KEY_g, HY_PRIMARY_MASK},
                 {"editor.previous-match", GDK_KEY_g, HY_PRIMARY_MASK | GDK_SHIFT_MASK},
                 {"editor.show-error", GDK_KEY_F8}};
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
    gtk_widget_class_install_action(class, actions[i].name, NULL, on_action);
    gtk_widget_class_add_binding_action(class, actions[i].key, actions[i].modifiers, actions[i].name, NULL);
  }
}

static void hy_editor_class_init(HyEditorClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_editor_dispose;
  widget_class->map = hy_editor_map;
  widget_class->grab_focus = hy_editor_grab_focus;
  g_type_ensure(HY_TYPE_FIND_BAR);
  install_actions(widget_class);
  gtk_widget_class_set_css_name(widget_class, "editor");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("editor/editor.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyEditor, files);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, stack);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, find_bar);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, undo);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, redo);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, copy_note);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, verdict);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, verdict_icon);
  gtk_widget_class_bind_template_child(widget_class, HyEditor, verdict_text);
  gtk_widget_class_bind_template_callback(widget_class, on_history_clicked);
}

static void hy_editor_init(HyEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->pages = g_hash_table_new(NULL, NULL);
  self->history = g_binding_group_new();
  g_binding_group_bind(self->history, "can-undo", self->undo, "sensitive", G_BINDING_SYNC_CREATE);
  g_binding_group_bind(self->history, "can-redo", self->redo, "sensitive", G_BINDING_SYNC_CREATE);
}

GtkWidget *hy_editor_new(HyOpenFiles *open_files) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(open_files), NULL);
  HyEditor *self = g_object_new(HY_TYPE_EDITOR, NULL);
  self->open_files = g_object_ref(open_files);
  self->document = hy_open_files_get_document(open_files);
  g_signal_connect_swapped(self->files, "notify::selected-item", G_CALLBACK(on_file_selected), self);
  gtk_drop_down_set_model(self->files, hy_open_files_get_list(open_files));
  g_signal_connect_swapped(hy_open_files_get_list(open_files), "items-changed", G_CALLBACK(on_files_changed),
                           self);
  g_signal_connect_swapped(self->document, "compiled", G_CALLBACK(review), self);
  g_signal_connect_swapped(self->document, "settings-changed", G_CALLBACK(review), self);
  g_signal_connect_swapped(self->document, "text-changed", G_CALLBACK(on_text_changed), self);
  g_signal_connect_swapped(self->document, "notify::modified", G_CALLBACK(show_copy_note), self);
  on_files_changed(self);
  on_file_selected(self);
  show_copy_note(self);
  return GTK_WIDGET(self);
}
