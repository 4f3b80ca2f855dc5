#include "app/editor/hy-source-view.h"

struct _HySourceView {
  GtkSourceView parent_instance;
  int height;
};

G_DEFINE_FINAL_TYPE(HySourceView, hy_source_view, GTK_SOURCE_TYPE_VIEW)

static void place_again(GtkWidget *scrollbar) {
  if (!gtk_widget_get_mapped(scrollbar))
    return;
  GtkAllocation place;
  gtk_widget_get_allocation(scrollbar, &place);
  gtk_widget_size_allocate(scrollbar, &place, -1);
}

/* The view may measure lines as it is drawn, and so move its scrollbars when the layout is over. They are
 * drawn next, and GTK would skip them with a warning, 4.22 as much as 4.8. */
static void hy_source_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  GTK_WIDGET_CLASS(hy_source_view_parent_class)->snapshot(widget, snapshot);
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(gtk_widget_get_parent(widget));
  place_again(gtk_scrolled_window_get_hscrollbar(scroller));
  place_again(gtk_scrolled_window_get_vscrollbar(scroller));
}

/* A message that grows under the view would else cover the line that is being typed. */
static void hy_source_view_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HySourceView *self = HY_SOURCE_VIEW(widget);
  GtkTextView *view = GTK_TEXT_VIEW(widget);
  GTK_WIDGET_CLASS(hy_source_view_parent_class)->size_allocate(widget, width, height, baseline);
  if (height < self->height && gtk_widget_is_focus(widget)) {
    GdkRectangle caret, sight;
    gtk_text_view_get_cursor_locations(view, NULL, &caret, NULL);
    gtk_text_view_get_visible_rect(view, &sight);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    int covered = caret.y + caret.height - (sight.y + height);
    if (covered > 0 && caret.y < sight.y + self->height)
      gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + covered);
  }
  self->height = height;
}

/* In GtkSourceView 5.6 and 5.18 the margin keeps a reference to its view from one painting to the next, so
 * that neither is ever freed. Painting it empty lets go of that. */
void hy_source_view_release_margin(GtkSourceView *view) {
  g_return_if_fail(GTK_SOURCE_IS_VIEW(view));
  GtkWidget *margin = GTK_WIDGET(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT));
  for (GtkWidget *renderer; (renderer = gtk_widget_get_first_child(margin)) != NULL;)
    gtk_source_gutter_remove(GTK_SOURCE_GUTTER(margin), GTK_SOURCE_GUTTER_RENDERER(renderer));
  g_autoptr(GtkSnapshot) unseen = gtk_snapshot_new();
  gtk_widget_measure(margin, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_allocate(margin, 0, 0, -1, NULL);
  GTK_WIDGET_GET_CLASS(margin)->snapshot(margin, unseen);
}

static void hy_source_view_class_init(HySourceViewClass *class) {
  GTK_WIDGET_CLASS(class)->size_allocate = hy_source_view_size_allocate;
  GTK_WIDGET_CLASS(class)->snapshot = hy_source_view_snapshot;
}

static void hy_source_view_init(HySourceView *self) {}
