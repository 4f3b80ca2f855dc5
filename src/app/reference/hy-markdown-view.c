#include "app/reference/hy-markdown-view.h"

#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-widgets.h"

#define PAGE_WIDTH 820
#define PAGE_MARGIN 24
#define LIST_INDENT 18

typedef struct {
  GtkLabel *label;
  int start, end;
} Match;

struct _HyMarkdownView {
  AdwBin parent_instance;
  GtkWidget *scroller, *page;
  GPtrArray *labels; /* GtkLabel, borrowed */
  GArray *matches;
  guint current; /* among them */
};

G_DEFINE_FINAL_TYPE(HyMarkdownView, hy_markdown_view, ADW_TYPE_BIN)

static gboolean on_link(HyMarkdownView *self, const char *target, GtkLabel *label) {
  /* The listener may replace the label, which owns the target. */
  g_object_ref(label);
  g_signal_emit_by_name(self, "link", target);
  g_object_unref(label);
  return TRUE;
}

static GtkWidget *add_label(HyMarkdownView *self, const char *markup, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0,
                                  "selectable", TRUE, "hexpand", TRUE, NULL);
  /* Else Tab would stop at every paragraph. */
  gtk_widget_set_focusable(label, FALSE);
  g_signal_connect_swapped(label, "activate-link", G_CALLBACK(on_link), self);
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
    if (block->level > 2)
      gtk_widget_set_margin_top(heading, 14);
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

static GtkAdjustment *scrolling_of(HyMarkdownView *self) {
  return gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller));
}

void hy_markdown_view_set_blocks(HyMarkdownView *self, HyMarkdownBlock *const *blocks, guint count) {
  g_ptr_array_set_size(self->labels, 0);
  g_array_set_size(self->matches, 0);
  hy_part_drop_focus(self->page);
  hy_box_remove_all(GTK_BOX(self->page));
  for (guint i = 0; i < count; i++)
    gtk_box_append(GTK_BOX(self->page), build_block(self, blocks[i]));
  gtk_adjustment_set_value(scrolling_of(self), 0);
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

void hy_markdown_view_search(HyMarkdownView *self, const GRegex *words) {
  g_array_set_size(self->matches, 0);
  for (guint i = 0; words != NULL && i < self->labels->len; i++) {
    Match match = {self->labels->pdata[i]};
    g_autoptr(GMatchInfo) info = NULL;
    for (g_regex_match(words, gtk_label_get_text(match.label), 0, &info); g_match_info_matches(info);
         g_match_info_next(info, NULL)) {
      g_match_info_fetch_pos(info, 0, &match.start, &match.end);
      g_array_append_val(self->matches, match);
    }
  }
  mark_matches(self, G_MAXUINT);
}

static gboolean scroll_to_current(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  HyMarkdownView *self = HY_MARKDOWN_VIEW(widget);
  if (self->current >= self->matches->len)
    return G_SOURCE_REMOVE;
  const Match *match = &g_array_index(self->matches, Match, self->current);
  /* New labels have no place before the next frame. */
  if (gtk_widget_get_width(GTK_WIDGET(match->label)) == 0)
    return G_SOURCE_CONTINUE;
  PangoRectangle place;
  pango_layout_index_to_pos(gtk_label_get_layout(match->label), match->start, &place);
  graphene_point_t point;
  if (gtk_widget_compute_point(GTK_WIDGET(match->label), self->page,
                               &GRAPHENE_POINT_INIT(0, pango_units_to_double(place.y)), &point))
    gtk_adjustment_set_value(scrolling_of(self),
                             point.y - 0.3 * gtk_adjustment_get_page_size(scrolling_of(self)));
  return G_SOURCE_REMOVE;
}

void hy_markdown_view_show_match(HyMarkdownView *self, guint index) {
  self->current = index;
  mark_matches(self, index);
  gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_current, NULL, NULL);
}

static void hy_markdown_view_finalize(GObject *object) {
  HyMarkdownView *self = HY_MARKDOWN_VIEW(object);
  g_ptr_array_unref(self->labels);
  g_array_unref(self->matches);
  G_OBJECT_CLASS(hy_markdown_view_parent_class)->finalize(object);
}

static void hy_markdown_view_class_init(HyMarkdownViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_markdown_view_finalize;
  g_signal_new("link", HY_TYPE_MARKDOWN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "markdownview");
}

static void hy_markdown_view_init(HyMarkdownView *self) {
  self->labels = g_ptr_array_new();
  self->matches = g_array_new(FALSE, FALSE, sizeof(Match));
  self->page = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10,
                            "margin-top", PAGE_MARGIN, "margin-bottom", PAGE_MARGIN, "margin-start",
                            PAGE_MARGIN, "margin-end", PAGE_MARGIN, NULL);
  GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "maximum-size", PAGE_WIDTH, "tightening-threshold",
                                  PAGE_WIDTH, "child", self->page, NULL);
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", FALSE, "child", clamp, NULL);
  self->scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child", viewport, NULL);
  adw_bin_set_child(ADW_BIN(self), self->scroller);
}
