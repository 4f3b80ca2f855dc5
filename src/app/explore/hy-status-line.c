#include "app/explore/hy-status-line.h"

#define SMALL_TYPE 0.8
#define EM_SPACE "\u2003"

struct _HyStatusLine {
  GtkWidget parent;
  GtkInscription *inscription;
  HyStatusKind kind;
  int width;
  gboolean is_small; /* it stays so while values change, or the type would flicker */
};

G_DEFINE_FINAL_TYPE(HyStatusLine, hy_status_line, GTK_TYPE_WIDGET)

/* They keep each value of a readout on one line with its name. */
static PangoAttrList *new_small_attributes(const char *text) {
  PangoAttrList *attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_scale_new(SMALL_TYPE));
  const char *gap = strstr(text, EM_SPACE);
  for (const char *start = gap ? text : NULL; start; start = gap ? gap + strlen(EM_SPACE) : NULL) {
    gap = strstr(start, EM_SPACE);
    PangoAttribute *unbroken = pango_attr_allow_breaks_new(FALSE);
    unbroken->start_index = start - text;
    unbroken->end_index = gap ? (gsize)(gap - text) : strlen(text);
    pango_attr_list_insert(attributes, unbroken);
  }
  return attributes;
}

static PangoLayout *new_small_layout(HyStatusLine *self, const char *text) {
  g_autoptr(PangoAttrList) attributes = new_small_attributes(text);
  PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  pango_layout_set_attributes(layout, attributes);
  return layout;
}

static int count_lines(HyStatusLine *self, PangoLayout *layout) {
  pango_layout_set_width(layout, self->width * PANGO_SCALE);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  return pango_layout_get_line_count(layout);
}

static void fit(HyStatusLine *self) {
  const char *text = gtk_inscription_get_text(self->inscription);
  text = text ? text : "";
  g_autoptr(PangoLayout) usual = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  self->is_small = self->is_small || count_lines(self, usual) > 1;
  g_autoptr(PangoLayout) small = self->is_small ? new_small_layout(self, text) : NULL;
  gtk_inscription_set_attributes(self->inscription, small ? pango_layout_get_attributes(small) : NULL);
  gboolean is_cut = small && count_lines(self, small) > 2;
  gtk_widget_set_opacity(GTK_WIDGET(self), is_cut && self->kind == HY_STATUS_HINT ? 0 : 1);
}

void hy_status_line_show(HyStatusLine *self, HyStatusKind kind, const char *text) {
  static const char *const styles[] = {"numeric", "dim-label", "dim-label", "warning"};
  if (kind == self->kind && g_strcmp0(text, gtk_inscription_get_text(self->inscription)) == 0)
    return;
  if (!gtk_widget_has_css_class(GTK_WIDGET(self->inscription), styles[kind]))
    gtk_widget_set_css_classes(GTK_WIDGET(self->inscription), (const char *[]){styles[kind], NULL});
  self->is_small = self->is_small && kind == self->kind && kind == HY_STATUS_READOUT;
  self->kind = kind;
  gtk_inscription_set_text(self->inscription, text);
  fit(self);
}

/* Setting a tooltip with each text would make GTK ask the server where the pointer is. */
static gboolean hy_status_line_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                             GtkTooltip *tooltip) {
  const HyStatusLine *self = HY_STATUS_LINE(widget);
  const char *text = gtk_inscription_get_text(self->inscription);
  gtk_tooltip_set_text(tooltip, text);
  return self->kind != HY_STATUS_READOUT && text && *text;
}

static void hy_status_line_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                   int *natural, int *minimum_baseline, int *natural_baseline) {
  HyStatusLine *self = HY_STATUS_LINE(widget);
  gtk_widget_measure(GTK_WIDGET(self->inscription), orientation, -1, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    g_autoptr(PangoLayout) two_lines = new_small_layout(self, "x\nx");
    pango_layout_get_pixel_size(two_lines, NULL, minimum);
  }
  *natural = *minimum;
}

static void hy_status_line_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HyStatusLine *self = HY_STATUS_LINE(widget);
  self->is_small = self->is_small && width == self->width;
  self->width = width;
  fit(self);
  gtk_widget_allocate(GTK_WIDGET(self->inscription), width, height, -1, NULL);
}

static void hy_status_line_dispose(GObject *object) {
  HyStatusLine *self = HY_STATUS_LINE(object);
  if (self->inscription) {
    /* An inscription does not free its attributes, in GTK 4.22 no more than in 4.8. */
    gtk_inscription_set_attributes(self->inscription, NULL);
    gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&self->inscription)));
  }
  G_OBJECT_CLASS(hy_status_line_parent_class)->dispose(object);
}

static void hy_status_line_class_init(HyStatusLineClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = hy_status_line_dispose;
  GTK_WIDGET_CLASS(klass)->query_tooltip = hy_status_line_query_tooltip;
  GTK_WIDGET_CLASS(klass)->measure = hy_status_line_measure;
  GTK_WIDGET_CLASS(klass)->size_allocate = hy_status_line_size_allocate;
}

static void hy_status_line_init(HyStatusLine *self) {
  self->inscription =
      g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
  gtk_widget_set_parent(GTK_WIDGET(self->inscription), GTK_WIDGET(self));
}
