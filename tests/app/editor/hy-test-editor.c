#include "hy-test-editor.h"

#include "app/editor/hy-buffer-edits.h"
#include "arc/hy-arc-files.h"

HyWindow *hy_test_window_on(const char *path) {
  HyWindow *window = hy_test_window_new();
  hy_test_activate(window, "open-path", g_variant_new_bytestring(path));
  hy_test_solved(window);
  return window;
}

GtkTextBuffer *hy_test_buffer(HyWindow *window) {
  g_action_group_change_action_state(G_ACTION_GROUP(window), "edit", g_variant_new_boolean(TRUE));
  return gtk_text_view_get_buffer(hy_test_find(window, GTK_SOURCE_TYPE_VIEW, "Model Text"));
}

void hy_test_edit(HyWindow *window, const char *old, const char *replacement) {
  GtkTextBuffer *buffer = hy_test_buffer(window);
  GtkTextIter first, start, end;
  gtk_text_buffer_get_start_iter(buffer, &first);
  g_assert_true(gtk_text_iter_forward_search(&first, old, 0, &start, &end, NULL));
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, replacement, -1);
  gtk_text_buffer_end_user_action(buffer);
}

void hy_test_type(HyWindow *window, const char *text) {
  g_autoptr(GString) keys = g_string_new(NULL);
  for (const char *c = text; *c != '\0'; c++)
    g_string_append_printf(keys, " %s",
                           gdk_keyval_name(*c == '\n' ? GDK_KEY_Return : gdk_unicode_to_keyval(*c)));
  hy_test_press(window, keys->str + 1);
}

gboolean hy_test_buffer_has(HyWindow *window, const char *text) {
  g_autofree char *all =
      hy_buffer_dup_text(gtk_text_view_get_buffer(hy_test_find(window, GTK_SOURCE_TYPE_VIEW, NULL)));
  return strstr(all, text) != NULL;
}

gboolean hy_test_is_modified(HyWindow *window) {
  return hy_document_get_modified(hy_window_get_document(window));
}

void hy_test_assert_first_jump(HyWindow *window, double t) {
  const HyArc *arc = hy_test_solved(window);
  g_assert_false(hy_document_get_stale(hy_window_get_document(window)));
  g_assert_cmpuint(arc->n_jumps, >, 0);
  hy_assert_close(hy_arc_t(arc, arc->jump_rows[0]), t, 1e-7);
}

void hy_test_write_mat(const char *path, double x) {
  g_autoptr(HyArc) arc = hy_test_arc_new("x", (double[]){0, 0, x}, 1);
  g_autoptr(HyOutput) output = hy_output_open(path, NULL);
  g_assert_true(hy_arc_write_mat(arc, output, NULL) && hy_output_commit(output, NULL));
}

void hy_test_answer(const char *heading, const char *button) {
  GtkWidget *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  g_assert_cmpstr(adw_message_dialog_get_heading(ADW_MESSAGE_DIALOG(dialog)), ==, heading);
  g_object_ref(dialog);
  hy_test_click(dialog, button);
  HY_WAIT_UNTIL(!gtk_widget_get_mapped(dialog));
  g_object_unref(dialog);
}

void hy_test_discard(HyWindow *window) {
  hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
  hy_test_answer("Save Your Changes?", "Discard");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
}
