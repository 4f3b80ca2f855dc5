/* A page of Markdown that scrolls, and can be searched. */
#pragma once

#include <adwaita.h>

#define HY_TYPE_MARKDOWN_VIEW (hy_markdown_view_get_type())
G_DECLARE_FINAL_TYPE(HyMarkdownView, hy_markdown_view, HY, MARKDOWN_VIEW, AdwBin)

void hy_markdown_view_append(HyMarkdownView *self, const char *markdown);

/* The headings of the second level; NULL past the last. */
const char *hy_markdown_view_get_section(HyMarkdownView *self, guint index);
void hy_markdown_view_show_section(HyMarkdownView *self, guint index);

/* Marks each place where `words` stand, in any letter case, and returns how many there are. */
guint hy_markdown_view_search(HyMarkdownView *self, const char *words);
void hy_markdown_view_show_match(HyMarkdownView *self, guint index);
