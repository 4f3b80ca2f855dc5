#include "syntax/hy-comment.h"

#include "syntax/hy-lexer.h"

#include <string.h>

/* The rest of the line, without comment marks and spaces around it. */
static char *words_of_line(const char *text, guint offset) {
  offset = hy_lex_skip_spaces(text, offset);
  while (hy_lex_is_comment_mark(text[offset]))
    offset++;
  offset = hy_lex_skip_spaces(text, offset);
  return g_strchomp(g_strndup(text + offset, hy_lex_skip_to_line_end(text, offset) - offset));
}

/* A rule such as ------ counts as an empty line. */
static gboolean is_empty(const char *words) {
  return words[strspn(words, "-=*_~%# ")] == '\0';
}

gsize hy_comment_marker_length(const char *line) {
  gsize digits = strspn(line, G_CSET_DIGITS);
  gboolean is_marker = digits == 0 ? *line == '-' || *line == '*' : digits <= 2 && line[digits] == '.';

  return is_marker && line[digits + 1] == ' ' ? digits + 2 : 0;
}

/* Outside a list, a minus sign or a number that starts a line may go on with the sentence above it. */
static gboolean starts_item(const GString *prose, gboolean is_in_list, const char *words) {
  gsize end = prose->len;
  /* Emphasis or mathematics may close after the sentence does. */
  while (end > 0 && strchr("*$", prose->str[end - 1]))
    end--;
  return hy_comment_marker_length(words) > 0 &&
         (is_in_list || end == 0 || strchr(".:?!", prose->str[end - 1]));
}

char *hy_comment_block(const char *text, guint offset, char **title) {
  g_autoptr(GString) prose = g_string_new(NULL);
  const char *separator = " ";
  guint fences = 0;
  gboolean is_in_list = FALSE;

  while (text[offset] && strchr("\r\n", text[hy_lex_skip_spaces(text, offset)]))
    offset = hy_lex_skip_line(text, offset);

  for (; text[offset]; offset = hy_lex_skip_line(text, offset)) {
    if (hy_lex_is_comment_fence(text, offset, '{')) {
      fences++;
      continue;
    }
    if (fences > 0 && hy_lex_is_comment_fence(text, offset, '}')) {
      fences--;
      continue;
    }
    if (fences == 0 && !hy_lex_is_comment_mark(text[hy_lex_skip_spaces(text, offset)]))
      break;

    g_autofree char *words = words_of_line(text, offset);
    if (is_empty(words)) {
      separator = "\n\n";
    } else if (title && !*title) {
      *title = g_steal_pointer(&words);
    } else {
      if (*separator == '\n') {
        is_in_list = hy_comment_marker_length(words) > 0;
      } else if (!title && starts_item(prose, is_in_list, words)) {
        is_in_list = TRUE;
        separator = "\n";
      }
      g_string_append_printf(prose, "%s%s", prose->len > 0 ? separator : "", words);
      separator = " ";
    }
  }
  return prose->len > 0 ? g_strdup(prose->str) : NULL;
}

char *hy_comment_after(const char *text, guint offset) {
  offset = hy_lex_skip_spaces(text, offset);
  while (text[offset] == ';' || text[offset] == ',')
    offset = hy_lex_skip_spaces(text, offset + 1);
  if (!hy_lex_is_comment_mark(text[offset]))
    return NULL;

  g_autofree char *words = words_of_line(text, offset);
  return *words ? g_steal_pointer(&words) : NULL;
}
