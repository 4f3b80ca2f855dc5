#include "app/equations/hy-formula-view.h"

#include <math.h>

#include "app/widgets/hy-widgets.h"

#define SMALLEST_SHARE 0.66
/* Room for ink beyond the box, in ems. */
#define BLEED 0.15

struct _HyFormulaView {
  GtkWidget parent_instance;
  HyBox *box;
  double fitted_width;
};

G_DEFINE_FINAL_TYPE(HyFormulaView, hy_formula_view, GTK_TYPE_WIDGET)

/* In pixels. A negative width sets no limit. */
static double em_for_width(HyFormulaView *self, int width) {
  PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));
  const PangoFontDescription *font = pango_context_get_font_description(context);
  double em = pango_units_to_double(pango_font_description_get_size(font));
  if (!pango_font_description_get_size_is_absolute(font))
    em *= 96.0 / 72;
  return width < 0 ? em : CLAMP(width / (self->fitted_width + 2 * BLEED), SMALLEST_SHARE * em, em);
}

static void hy_formula_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                    int *natural, int *minimum_baseline, int *natural_baseline) {
  HyFormulaView *self = HY_FORMULA_VIEW(widget);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = ceil((self->box->width + 2 * BLEED) * em_for_width(self, 0));
    *natural = ceil((self->box->width + 2 * BLEED) * em_for_width(self, -1));
    return;
  }
  double height = fmax(self->box->ascent, 0.8) + fmax(self->box->descent, 0.3) + 2 * BLEED;
  *minimum = ceil(height * em_for_width(self, MAX(for_size, 0)));
  *natural = ceil(height * em_for_width(self, for_size));
}

static GtkSizeRequestMode hy_formula_view_get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void hy_formula_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HyFormulaView *self = HY_FORMULA_VIEW(widget);
  int width = gtk_widget_get_width(widget);
  double em = em_for_width(self, width);
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, gtk_widget_get_height(widget)));
  gdk_cairo_set_source_rgba(cr, &color);
  cairo_translate(cr, round(BLEED * em), round((fmax(self->box->ascent, 0.8) + BLEED) * em));
  cairo_scale(cr, em, em);
  hy_box_paint(self->box, cr);
  cairo_destroy(cr);
}

static void hy_formula_view_finalize(GObject *object) {
  hy_box_free(HY_FORMULA_VIEW(object)->box);
  G_OBJECT_CLASS(hy_formula_view_parent_class)->finalize(object);
}

static void hy_formula_view_class_init(HyFormulaViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_formula_view_finalize;
  widget_class->measure = hy_formula_view_measure;
  widget_class->get_request_mode = hy_formula_view_get_request_mode;
  widget_class->snapshot = hy_formula_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "formula");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_MATH);
}

static void hy_formula_view_init(HyFormulaView *self) {}

GtkWidget *hy_formula_view_new(HyBox *box, double fitted_width) {
  HyFormulaView *self = g_object_new(HY_TYPE_FORMULA_VIEW, NULL);
  self->box = box;
  self->fitted_width = fmax(fitted_width, box->width);
  hy_widget_set_name(self, "%s", box->text->str);
  return GTK_WIDGET(self);
}
