#include "app/reference/hy-manual.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"

static const struct {
  const char *title, *pages[11];
} parts[] = {
    {N_("Using the Window"), {"tutorial", "window", "plots", "editor", "teaching", "models"}},
    {N_("Models and Solutions"),
     {"language", "solutions", "zeno", "automata", "state-space", "orbits", "orbit-views", "hyeq", "simulink",
      "limits"}},
    {N_("Figures and Files"),
     {"figures", "styles", "notation", "movies", "command-line", "sweeps", "reading-results", "changelog"}},
};

struct HyManual {
  GPtrArray *pages; /* of arrays of blocks */
  GArray *sections;
};

/* It lasts as long as the program. */
static const char *read_page(const char *name) {
  g_autofree char *path = g_strconcat(HY_RESOURCE("reference/"), name, ".md", NULL);
  g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_assert(text != NULL);
  return g_bytes_get_data(text, NULL);
}

void hy_manual_fill_menu(GMenu *menu, const char *action) {
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_autoptr(GMenu) submenu = g_menu_new();
    for (const char *const *page = parts[i].pages; *page; page++) {
      const char *heading = read_page(*page) + strlen("# ");
      g_autofree char *title = g_strndup(heading, strcspn(heading, "\n"));
      g_autofree char *detailed = g_strconcat(action, "::", *page, NULL);
      g_menu_append(submenu, title, detailed);
    }
    g_menu_append_submenu(menu, _(parts[i].title), G_MENU_MODEL(submenu));
  }
}

static void add_page(HyManual *manual, const char *name) {
  GPtrArray *blocks = hy_markdown_parse(read_page(name));
  g_ptr_array_add(manual->pages, blocks);
  for (guint i = 0; i < blocks->len; i++) {
    HyMarkdownBlock *const *block = (HyMarkdownBlock **)blocks->pdata + i;
    if (i == 0 || ((*block)->kind == HY_MARKDOWN_HEADING && (*block)->level == 2))
      g_array_append_vals(manual->sections, &(HyManualSection){name, (*block)->text->str, i == 0, block}, 1);
    g_array_index(manual->sections, HyManualSection, manual->sections->len - 1).n_blocks++;
  }
}

HyManual *hy_manual_new(void) {
  HyManual *manual = g_new(HyManual, 1);
  manual->pages = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  manual->sections = g_array_new(FALSE, FALSE, sizeof(HyManualSection));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    for (const char *const *page = parts[i].pages; *page; page++)
      add_page(manual, *page);
  return manual;
}

void hy_manual_free(HyManual *manual) {
  g_ptr_array_unref(manual->pages);
  g_array_unref(manual->sections);
  g_free(manual);
}

const HyManualSection *hy_manual_section(const HyManual *manual, guint index) {
  return index < manual->sections->len ? &g_array_index(manual->sections, HyManualSection, index) : NULL;
}

/* As a forge makes it of a heading: in lower case, with hyphens for spaces and no punctuation. */
static gboolean has_anchor(const HyMarkdownBlock *block, const char *anchor) {
  if (block->kind != HY_MARKDOWN_HEADING)
    return FALSE;
  g_autoptr(GString) own = g_string_new(NULL);
  for (const char *c = block->text->str; *c; c++)
    if (g_ascii_isalnum(*c) || strchr(" -_", *c))
      g_string_append_c(own, *c == ' ' ? '-' : g_ascii_tolower(*c));
  return g_str_equal(own->str, anchor);
}

int hy_manual_follow(const HyManual *manual, const char *page, const char *link) {
  g_autofree char *name = *link == '#' ? g_strdup(page) : g_strndup(link, strcspn(link, ".#"));
  const char *anchor = strchr(link, '#');
  const HyManualSection *section;
  for (guint i = 0; (section = hy_manual_section(manual, i)); i++)
    for (guint k = 0; g_str_equal(section->page, name) && k < section->n_blocks; k++)
      if (!anchor || has_anchor(section->blocks[k], anchor + 1))
        return (int)i;
  return -1;
}

GArray *hy_manual_search(const HyManual *manual, const GRegex *words) {
  GArray *matches = g_array_new(FALSE, FALSE, sizeof(guint));
  const HyManualSection *section;
  for (guint i = 0; (section = hy_manual_section(manual, i)); i++) {
    for (guint k = 0; k < section->n_blocks; k++) {
      g_autoptr(GMatchInfo) info = NULL;
      for (g_regex_match(words, section->blocks[k]->text->str, 0, &info); g_match_info_matches(info);
           g_match_info_next(info, NULL))
        g_array_append_val(matches, i);
    }
  }
  return matches;
}
