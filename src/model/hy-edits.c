#include "model/hy-edits.h"

#include <string.h>

typedef struct {
  guint start, end;
  char *text;
} Edit;

struct HyEdits {
  HySource *source;
  GArray *edits;
  GString *tail;
};

HyEdits *hy_edits_new(HySource *source) {
  HyEdits *edits = g_new(HyEdits, 1);

  *edits = (HyEdits){source, g_array_new(FALSE, FALSE, sizeof(Edit)), g_string_new(NULL)};
  return edits;
}

static int compare_edits(gconstpointer a, gconstpointer b) {
  return (int)((const Edit *)a)->start - (int)((const Edit *)b)->start;
}

static void leave_empty_line(GString *text) {
  while (text->len > 0 && !g_str_has_suffix(text->str, "\n\n"))
    g_string_append_c(text, '\n');
}

char *hy_edits_finish(HyEdits *edits) {
  const char *old = hy_source_text(edits->source);
  GString *text = g_string_new(NULL);
  guint copied = 0;

  /* The sort is stable. */
  g_array_sort(edits->edits, compare_edits);
  for (guint i = 0; i < edits->edits->len; i++) {
    Edit *edit = &g_array_index(edits->edits, Edit, i);

    if (edit->start >= copied) {
      g_string_append_len(text, old + copied, edit->start - copied);
      g_string_append(text, edit->text);
      copied = edit->end;
    }
    g_free(edit->text);
  }
  g_string_append(text, old + copied);

  if (g_str_has_suffix(edits->tail->str, "\n\n"))
    g_string_truncate(edits->tail, edits->tail->len - 1);
  if (edits->tail->len > 0)
    leave_empty_line(text);
  g_string_append(text, edits->tail->str);

  g_string_free(edits->tail, TRUE);
  g_array_unref(edits->edits);
  g_free(edits);
  return g_string_free(text, FALSE);
}

void hy_edits_replace(HyEdits *edits, HySpan span, const char *text) {
  g_array_append_vals(edits->edits, &(Edit){span.start, span.end, g_strdup(text)}, 1);
}

guint hy_edits_indent_start(HySource *source, guint offset) {
  guint start = hy_source_line_at(source, offset).start;

  return start + strspn(hy_source_text(source) + start, " \t") >= offset ? start : offset;
}

static const char *skip_separators(const HyEdits *edits, guint offset) {
  const char *at = hy_source_text(edits->source) + offset;

  return at + strspn(at, " \t;,");
}

void hy_edits_remove(HyEdits *edits, HySpan statement) {
  const char *text = hy_source_text(edits->source);
  const char *after = skip_separators(edits, statement.end);
  guint line_start = hy_source_line_at(edits->source, statement.start).start;

  statement.end = after - text;
  if (*after == '\n' && hy_edits_indent_start(edits->source, statement.start) == line_start) {
    statement.start = line_start;
    statement.end++;
  }
  hy_edits_replace(edits, statement, "");
}

void hy_edits_add_line(HyEdits *edits, const HyAst *neighbour, const char *line) {
  if (neighbour && strchr("\r\n%#", *skip_separators(edits, neighbour->span.end))) {
    guint end = hy_source_line_at(edits->source, neighbour->span.end).end;
    g_autofree char *text = g_strconcat("\n", line, NULL);

    hy_edits_replace(edits, (HySpan){edits->source, end, end}, text);
  } else {
    g_string_append_printf(edits->tail, "%s\n", line);
  }
}

void hy_edits_end_paragraph(HyEdits *edits) {
  leave_empty_line(edits->tail);
}

char *hy_quote(const char *text) {
  GString *quoted = g_string_new(text);

  g_strdelimit(quoted->str, "\r\n", ' ');
  g_string_replace(quoted, "'", "''", 0);
  g_string_prepend_c(quoted, '\'');
  g_string_append_c(quoted, '\'');
  return g_string_free(quoted, FALSE);
}

const HyAst *hy_last_statement(const HyTree *tree, HyAstKind kind) {
  for (guint i = tree->statements.count; i > 0; i--)
    if (tree->statements.items[i - 1]->kind == kind)
      return tree->statements.items[i - 1];
  return NULL;
}
