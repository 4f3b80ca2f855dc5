/* Markdown that scrolls, and can be searched.
 *
 * Signal: link (HyMarkdownView *, const char *target, gpointer), when one is followed. */
#pragma once

#include <adwaita.h>

#include "app/reference/hy-markdown.h"

#define HY_TYPE_MARKDOWN_VIEW (hy_markdown_view_get_type())
G_DECLARE_FINAL_TYPE(HyMarkdownView, hy_markdown_view, HY, MARKDOWN_VIEW, AdwBin)

void hy_markdown_view_set_blocks(HyMarkdownView *self, HyMarkdownBlock *const *blocks, guint count);

/* Marks each match. `words` may be NULL. */
void hy_markdown_view_search(HyMarkdownView *self, const GRegex *words);
void hy_markdown_view_show_match(HyMarkdownView *self, guint index);
