#include "app/editor/hy-buffer-edits.h"

#include <string.h>

/* How many lines may be passed over in the search for two that agree. */
#define LOOKAHEAD 60

char *hy_buffer_dup_text(GtkTextBuffer *buffer) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  return gtk_text_buffer_get_text(buffer, &start, &end, TRUE);
}

static gsize line_length(const char *text) {
  gsize length = strcspn(text, "\n");
  return length + (text[length] == '\n');
}

static gboolean start_alike(const char *a, const char *b) {
  gsize length = line_length(a);
  return length == line_length(b) && memcmp(a, b, length) == 0;
}

/* Moves both on to the nearest lines that agree, or else to their ends. */
static void skip_difference(const char **old, const char **wanted) {
  const char *old_lines[LOOKAHEAD] = {*old}, *wanted_lines[LOOKAHEAD] = {*wanted};
  for (int distance = 1; distance < LOOKAHEAD; distance++) {
    old_lines[distance] = old_lines[distance - 1] + line_length(old_lines[distance - 1]);
    wanted_lines[distance] = wanted_lines[distance - 1] + line_length(wanted_lines[distance - 1]);
    for (int i = 0; i <= distance; i++)
      if (*old_lines[i] != '\n' && start_alike(old_lines[i], wanted_lines[distance - i])) {
        *old = old_lines[i];
        *wanted = wanted_lines[distance - i];
        return;
      }
  }
  *old += strlen(*old);
  *wanted += strlen(*wanted);
}

typedef struct {
  const char *start, *end;
} Stretch;

/* `old` stands at `offset` in the buffer. */
static void replace_stretch(GtkTextBuffer *buffer, glong offset, Stretch old, Stretch wanted) {
  while (old.start < old.end && wanted.start < wanted.end &&
         g_utf8_get_char(old.start) == g_utf8_get_char(wanted.start)) {
    old.start = g_utf8_next_char(old.start);
    wanted.start = g_utf8_next_char(wanted.start);
    offset++;
  }
  while (old.start < old.end && wanted.start < wanted.end &&
         g_utf8_get_char(g_utf8_prev_char(old.end)) == g_utf8_get_char(g_utf8_prev_char(wanted.end))) {
    old.end = g_utf8_prev_char(old.end);
    wanted.end = g_utf8_prev_char(wanted.end);
  }
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset(buffer, &end, offset + g_utf8_pointer_to_offset(old.start, old.end));
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, wanted.start, wanted.end - wanted.start);
}

void hy_buffer_replace_text(GtkTextBuffer *buffer, const char *text) {
  g_return_if_fail(GTK_IS_TEXT_BUFFER(buffer) && text != NULL);
  g_autofree char *before = hy_buffer_dup_text(buffer);
  if (g_str_equal(before, text))
    return;
  Stretch old = {before, before}, wanted = {text, text};
  gtk_text_buffer_begin_user_action(buffer);
  for (glong offset = 0; *old.start != '\0' || *wanted.start != '\0';) {
    if (start_alike(old.start, wanted.start)) {
      old.end += line_length(old.start);
      wanted.end += line_length(wanted.start);
    } else {
      skip_difference(&old.end, &wanted.end);
      replace_stretch(buffer, offset, old, wanted);
    }
    offset += g_utf8_pointer_to_offset(wanted.start, wanted.end);
    old.start = old.end;
    wanted.start = wanted.end;
  }
  gtk_text_buffer_end_user_action(buffer);
}

/* FALSE for a blank line. */
static gboolean find_first_word(GtkTextBuffer *buffer, int line, GtkTextIter *iter) {
  gtk_text_buffer_get_iter_at_line(buffer, iter, line);
  while (!gtk_text_iter_ends_line(iter) && g_unichar_isspace(gtk_text_iter_get_char(iter)))
    gtk_text_iter_forward_char(iter);
  return !gtk_text_iter_ends_line(iter);
}

static void uncomment(GtkTextBuffer *buffer, GtkTextIter *sign) {
  GtkTextIter end = *sign;
  gtk_text_iter_forward_char(&end);
  if (gtk_text_iter_get_char(&end) == ' ')
    gtk_text_iter_forward_char(&end);
  gtk_text_buffer_delete(buffer, sign, &end);
}

void hy_buffer_toggle_comments(GtkTextBuffer *buffer) {
  GtkTextIter iter, end;
  gboolean selects = gtk_text_buffer_get_selection_bounds(buffer, &iter, &end);
  int first = gtk_text_iter_get_line(&iter);
  int last = gtk_text_iter_get_line(&end) - (selects && gtk_text_iter_starts_line(&end));
  gboolean are_comments = TRUE;
  for (int line = first; line <= last; line++)
    are_comments &= !find_first_word(buffer, line, &iter) || gtk_text_iter_get_char(&iter) == '%';
  gtk_text_buffer_begin_user_action(buffer);
  for (int line = first; line <= last; line++) {
    if (!find_first_word(buffer, line, &iter))
      continue;
    if (are_comments)
      uncomment(buffer, &iter);
    else
      gtk_text_buffer_insert(buffer, &iter, "% ", -1);
  }
  gtk_text_buffer_end_user_action(buffer);
}
