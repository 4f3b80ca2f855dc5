#include "app/reference/hy-markdown-view.h"

#include "app/reference/hy-markdown.h"

#define PAGE_WIDTH 820
#define PAGE_MARGIN 24
#define LIST_INDENT 18

typedef struct {
  GtkLabel *label;
  int start, end;
} Match;

struct _HyMarkdownView {
  AdwBin parent_instance;
  GtkWidget *scroller, *viewport, *page;
  GPtrArray *labels, *sections; /* GtkLabel, borrowed */
  GArray *matches;
};

G_DEFINE_FINAL_TYPE(HyMarkdownView, hy_markdown_view, ADW_TYPE_BIN)

static GtkWidget *add_label(HyMarkdownView *self, const char *markup, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0,
                                  "selectable", TRUE, "hexpand", TRUE, NULL);
  /* Else Tab would stop at every paragraph. */
  gtk_widget_set_focusable(label, FALSE);
  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  g_ptr_array_add(self->labels, label);
  return label;
}

static GtkWidget *build_table(HyMarkdownView *self, const HyMarkdownBlock *block) {
  GtkWidget *grid = gtk_grid_new();
  gtk_widget_add_css_class(grid, "table");
  /* Columns of equal width wrap evenly, which a grid left to itself does not. */
  gtk_grid_set_column_homogeneous(GTK_GRID(grid), TRUE);
  for (guint i = 0; i < block->cells->len; i++) {
    guint column = i % block->columns;
    gtk_grid_attach(GTK_GRID(grid), add_label(self, block->cells->pdata[i], i == column ? "heading" : NULL),
                    2 * column, i / block->columns, column + 1 == block->columns ? 3 : 2, 1);
  }
  return grid;
}

static GtkWidget *build_block(HyMarkdownView *self, const HyMarkdownBlock *block) {
  static const char *const heading_styles[] = {"title-1", "title-2", "title-4"};
  if (block->kind == HY_MARKDOWN_TABLE)
    return build_table(self, block);
  const char *markup = block->cells->pdata[0];
  if (block->kind == HY_MARKDOWN_HEADING) {
    GtkWidget *heading = add_label(self, markup, heading_styles[MIN(block->level, 3) - 1]);
    if (block->level > 1)
      gtk_widget_set_margin_top(heading, 14);
    if (block->level == 2)
      g_ptr_array_add(self->sections, heading);
    return heading;
  }
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  if (block->level > 0) {
    gtk_widget_set_margin_start(row, LIST_INDENT * (block->level - 1));
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "label", block->bullet ? block->bullet : "", "width-request",
                                LIST_INDENT, "xalign", 0.0, "yalign", 0.0, NULL));
  }
  gtk_box_append(GTK_BOX(row), add_label(self, markup, block->kind == HY_MARKDOWN_CODE ? "listing" : NULL));
  return row;
}

void hy_markdown_view_append(HyMarkdownView *self, const char *markdown) {
  g_autoptr(GPtrArray) blocks = hy_markdown_parse(markdown);
  for (guint i = 0; i < blocks->len; i++)
    gtk_box_append(GTK_BOX(self->page), build_block(self, blocks->pdata[i]));
}

static void scroll_to(HyMarkdownView *self, GtkWidget *widget, double y, double share_above) {
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller));
  graphene_point_t point;
  if (gtk_widget_compute_point(widget, self->page, &GRAPHENE_POINT_INIT(0, y), &point))
    gtk_adjustment_set_value(adjustment, point.y - share_above * gtk_adjustment_get_page_size(adjustment));
}

const char *hy_markdown_view_get_section(HyMarkdownView *self, guint index) {
  return index < self->sections->len ? gtk_label_get_text(self->sections->pdata[index]) : NULL;
}

void hy_markdown_view_show_section(HyMarkdownView *self, guint index) {
  g_return_if_fail(index < self->sections->len);
  scroll_to(self, self->sections->pdata[index], 0, 0);
}

static void mark(PangoAttrList *list, const Match *match, gboolean current) {
  PangoAttribute *attributes[] = {pango_attr_foreground_new(0, 0, 0),
                                  current ? pango_attr_background_new(0xffff, 0xa3a3, 0x4848)
                                          : pango_attr_background_new(0xf9f9, 0xf0f0, 0x6b6b)};
  for (guint i = 0; i < G_N_ELEMENTS(attributes); i++) {
    attributes[i]->start_index = match->start;
    attributes[i]->end_index = match->end;
    pango_attr_list_insert(list, attributes[i]);
  }
}

static void mark_matches(HyMarkdownView *self, guint current) {
  guint next = 0;
  for (guint i = 0; i < self->labels->len; i++) {
    GtkLabel *label = self->labels->pdata[i];
    g_autoptr(PangoAttrList) list = NULL;
    for (; next < self->matches->len && g_array_index(self->matches, Match, next).label == label; next++) {
      if (list == NULL)
        list = pango_attr_list_new();
      mark(list, &g_array_index(self->matches, Match, next), next == current);
    }
    if (list != NULL || gtk_label_get_attributes(label) != NULL)
      gtk_label_set_attributes(label, list);
  }
}

guint hy_markdown_view_search(HyMarkdownView *self, const char *words) {
  g_autofree char *pattern = g_regex_escape_string(words, -1);
  g_autoptr(GRegex) regex = *words != '\0' ? g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
  g_array_set_size(self->matches, 0);
  for (guint i = 0; regex != NULL && i < self->labels->len; i++) {
    Match match = {self->labels->pdata[i]};
    g_autoptr(GMatchInfo) info = NULL;
    for (g_regex_match(regex, gtk_label_get_text(match.label), 0, &info); g_match_info_matches(info);
         g_match_info_next(info, NULL)) {
      g_match_info_fetch_pos(info, 0, &match.start, &match.end);
      g_array_append_val(self->matches, match);
    }
  }
  mark_matches(self, G_MAXUINT);
  return self->matches->len;
}

void hy_markdown_view_show_match(HyMarkdownView *self, guint index) {
  g_return_if_fail(index < self->matches->len);
  const Match *match = &g_array_index(self->matches, Match, index);
  PangoRectangle place;
  pango_layout_index_to_pos(gtk_label_get_layout(match->label), match->start, &place);
  scroll_to(self, GTK_WIDGET(match->label), pango_units_to_double(place.y), 0.3);
  mark_matches(self, index);
}

static void hy_markdown_view_finalize(GObject *object) {
  HyMarkdownView *self = HY_MARKDOWN_VIEW(object);
  g_ptr_array_unref(self->labels);
  g_ptr_array_unref(self->sections);
  g_array_unref(self->matches);
  G_OBJECT_CLASS(hy_markdown_view_parent_class)->finalize(object);
}

static void hy_markdown_view_class_init(HyMarkdownViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_markdown_view_finalize;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "markdownview");
}

static void hy_markdown_view_init(HyMarkdownView *self) {
  self->labels = g_ptr_array_new();
  self->sections = g_ptr_array_new();
  self->matches = g_array_new(FALSE, FALSE, sizeof(Match));
  self->page = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10,
                            "margin-top", PAGE_MARGIN, "margin-bottom", PAGE_MARGIN, "margin-start",
                            PAGE_MARGIN, "margin-end", PAGE_MARGIN, NULL);
  GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "maximum-size", PAGE_WIDTH, "tightening-threshold",
                                  PAGE_WIDTH, "child", self->page, NULL);
  self->viewport = g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, "child", clamp, NULL);
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                                self->viewport, NULL);
  adw_bin_set_child(ADW_BIN(self), self->scroller);
}
