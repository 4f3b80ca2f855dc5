#include "app/widgets/hy-math-label.h"

#include "type/hy-label.h"
#include "type/hy-prose.h"

struct _HyMathLabel {
  AdwBin parent_instance;
  HyProse *prose;  /* NULL until it has a text */
  guint font_hash; /* of the font that room was made for */
};

G_DEFINE_FINAL_TYPE(HyMathLabel, hy_math_label, ADW_TYPE_BIN)

HyTypesetter *hy_widget_typesetter(void) {
  static HyTypesetter *typesetter;
  if (!typesetter)
    typesetter = hy_typesetter_new();
  return typesetter;
}

static const PangoFontDescription *font_of(gpointer widget) {
  return pango_context_get_font_description(gtk_widget_get_pango_context(widget));
}

double hy_widget_font_size(GtkWidget *widget) {
  double size = pango_units_to_double(pango_font_description_get_size(font_of(widget)));
  return pango_font_description_get_size_is_absolute(font_of(widget)) ? size : size * 96 / 72;
}

static GtkLabel *label_of(HyMathLabel *self) {
  return GTK_LABEL(adw_bin_get_child(ADW_BIN(self)));
}

static HyProseType type_of(HyMathLabel *self) {
  return (HyProseType){hy_widget_typesetter(), font_of(self), hy_widget_font_size(GTK_WIDGET(self))};
}

static gboolean has_math(HyMathLabel *self) {
  return self->prose && hy_prose_has_math(self->prose);
}

static void make_room(HyMathLabel *self) {
  g_autoptr(PangoAttrList) attributes = hy_prose_attributes(self->prose, type_of(self));
  gtk_label_set_attributes(label_of(self), attributes);
  self->font_hash = pango_font_description_hash(font_of(self));
}

/* Takes the prose. */
static void show(HyMathLabel *self, HyProse *prose) {
  g_clear_pointer(&self->prose, hy_prose_free);
  self->prose = prose;
  gtk_label_set_text(label_of(self), hy_prose_text(prose));
  make_room(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void hy_math_label_set_notation(HyMathLabel *self, const char *notation) {
  show(self, hy_prose_from_label(notation ? notation : ""));
}

void hy_math_label_set_name(HyMathLabel *self, const char *name) {
  g_autofree char *notation = hy_label_from_name(name);
  hy_math_label_set_notation(self, notation);
}

void hy_math_label_set_prose(HyMathLabel *self, const char *prose) {
  show(self, hy_prose_parse(prose));
}

static void hy_math_label_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HyMathLabel *self = HY_MATH_LABEL(widget);
  GTK_WIDGET_CLASS(hy_math_label_parent_class)->snapshot(widget, snapshot);
  if (!has_math(self))
    return;
  int left, top;
  gtk_label_get_layout_offsets(label_of(self), &left, &top);
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(-2, 0, gtk_widget_get_width(widget) + 4, gtk_widget_get_height(widget)));
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_translate(cr, left, top);
  hy_prose_paint_math(self->prose, type_of(self), gtk_label_get_layout(label_of(self)), cr);
  cairo_destroy(cr);
}

static void hy_math_label_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
  HyMathLabel *self = HY_MATH_LABEL(widget);
  GTK_WIDGET_CLASS(hy_math_label_parent_class)->css_changed(widget, change);
  if (has_math(self) && label_of(self) && self->font_hash != pango_font_description_hash(font_of(self)))
    make_room(self);
}

static void hy_math_label_finalize(GObject *object) {
  g_clear_pointer(&HY_MATH_LABEL(object)->prose, hy_prose_free);
  G_OBJECT_CLASS(hy_math_label_parent_class)->finalize(object);
}

static void hy_math_label_class_init(HyMathLabelClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_math_label_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = hy_math_label_snapshot;
  GTK_WIDGET_CLASS(class)->css_changed = hy_math_label_css_changed;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  GtkWidget *label = adw_bin_get_child(ADW_BIN(widget));
  return label ? gtk_widget_get_request_mode(label) : GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

/* With no baseline. GTK 4.8 counts that of tall mathematics in some measures of a row and not in others, and
 * then complains that they disagree. Nor can its label find a width for a height that such a line exceeds. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline) {
  GtkWidget *label = adw_bin_get_child(ADW_BIN(widget));
  *minimum = *natural = 0;
  *minimum_baseline = *natural_baseline = -1;
  if (label)
    gtk_widget_measure(label, orientation, orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum,
                       natural, NULL, NULL);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
  GtkWidget *label = adw_bin_get_child(ADW_BIN(widget));
  if (label)
    gtk_widget_allocate(label, width, height, -1, NULL);
}

static void hy_math_label_init(HyMathLabel *self) {
  gtk_widget_set_layout_manager(GTK_WIDGET(self), gtk_custom_layout_new(get_request_mode, measure, allocate));
}
