/* Writes the plot set-up into a model's text. */
#include "model/hy-compiler.h"
#include "model/hy-edits.h"

#include <string.h>

#define INDENT "    "

/* As it stands if it reads back so, which is the easier to read; else in quotes. */
static char *format_value(const char *value) {
  g_autofree char *trial = g_strdup_printf("view\nkey = %s\nend", value);
  g_autoptr(HySource) source = hy_source_new("", trial, -1);
  g_autoptr(HyTree) tree = hy_parse_model(source, NULL);
  g_autoptr(HyViewSetup) view = tree ? hy_view_setup_read(tree->statements.items[0], NULL) : NULL;

  return view && g_strcmp0(hy_view_setup_get(view, "key"), value) == 0 ? g_strdup(value) : hy_quote(value);
}

static void update_entries(HyEdits *edits, HyAstList entries, const HyViewSetup *old_view,
                           const HyViewSetup *view) {
  for (guint i = 0; i < entries.count; i++) {
    const HyAstDeclaration *entry = &entries.items[i]->declaration;
    const char *value = hy_view_setup_get(view, entry->name->text);

    if (!value) {
      hy_edits_remove(edits, entries.items[i]->span);
    } else if (g_strcmp0(value, hy_view_setup_get(old_view, entry->name->text)) != 0) {
      g_autofree char *text = format_value(value);
      hy_edits_replace(edits, entry->value->span, text);
    }
  }
}

static void add_to_block(HyEdits *edits, HySpan block, GString *lines) {
  const char *text = hy_source_text(block.source);
  guint end_keyword = block.end;

  while (g_ascii_isalpha(text[end_keyword - 1]) || text[end_keyword - 1] == '_')
    end_keyword--;

  guint place = hy_edits_indent_start(block.source, end_keyword);
  if (place != hy_source_line_at(block.source, end_keyword).start)
    g_string_prepend_c(lines, '\n');
  hy_edits_replace(edits, (HySpan){block.source, place, place}, lines->str);
}

static gboolean are_same(const HyViewSetup *a, const HyViewSetup *b) {
  for (guint i = 0; i < hy_view_setup_count(a); i++)
    if (g_strcmp0(hy_view_setup_get(a, hy_view_setup_key(a, i)),
                  hy_view_setup_get(b, hy_view_setup_key(a, i))) != 0)
      return FALSE;
  return hy_view_setup_count(a) == hy_view_setup_count(b);
}

/* With no block, the old view is a script's own. A block takes its place as a whole. */
void hy_write_view(HyEdits *edits, const HyTree *tree, const HyViewSetup *old_view, const HyViewSetup *view) {
  const HyAst *block = hy_last_statement(tree, HY_AST_VIEW);
  g_autoptr(GString) lines = g_string_new(NULL);

  if (block)
    update_entries(edits, block->block->body, old_view, view);
  else if (are_same(old_view, view))
    return;
  for (guint i = 0; i < hy_view_setup_count(view); i++) {
    const char *key = hy_view_setup_key(view, i);

    if (!block || !hy_view_setup_get(old_view, key)) {
      g_autofree char *text = format_value(hy_view_setup_get(view, key));
      g_string_append_printf(lines, INDENT "%s = %s\n", key, text);
    }
  }
  if (block) {
    if (lines->len > 0)
      add_to_block(edits, block->span, lines);
    return;
  }
  g_string_prepend(lines, "view\n");
  g_string_append(lines, "end");
  hy_edits_end_paragraph(edits);
  hy_edits_add_line(edits, NULL, lines->str);
}
