/* The pages of docs/ that are built into the program, cut into sections at their second-level headings. */
#pragma once

#include <gio/gio.h>

#include "app/reference/hy-markdown.h"

typedef struct {
  const char *page; /* the file's name without ".md" */
  const char *title;
  gboolean starts_page;
  HyMarkdownBlock *const *blocks;
  guint n_blocks;
} HyManualSection;

typedef struct HyManual HyManual;

HyManual *hy_manual_new(void);
void hy_manual_free(HyManual *manual);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyManual, hy_manual_free)

/* NULL past the last. */
const HyManualSection *hy_manual_section(const HyManual *manual, guint index);
/* The section that a link such as "plots.md#zeno" or "#zeno" leads to from that page, or -1. */
int hy_manual_follow(const HyManual *manual, const char *page, const char *link);
/* For each match, in order, the index (guint) of its section. The caller unrefs it. */
GArray *hy_manual_search(const HyManual *manual, const GRegex *words);

/* Appends a submenu for each part of the manual, whose items give their page to `action`. */
void hy_manual_fill_menu(GMenu *menu, const char *action);
