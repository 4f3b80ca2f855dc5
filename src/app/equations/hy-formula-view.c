#include "app/equations/hy-formula-view.h"

#include <math.h>

#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "render/hy-cairo.h"
#include "type/hy-font.h"

#define SMALLEST_SHARE 0.66
/* Room for ink beyond the box, in ems. */
#define BLEED 0.15

struct _HyFormulaView {
  GtkWidget parent_instance;
  char *notation;
  HyTextExtents box; /* in ems */
  double fitted_width;
};

G_DEFINE_FINAL_TYPE(HyFormulaView, hy_formula_view, GTK_TYPE_WIDGET)

static HyTextExtents measure_formula(const HyTerm *formula) {
  return hy_text_measure(hy_typesetter_metrics(hy_widget_typesetter()), HY_FONT_EQUATIONS,
                         formula->notation->str, (HyTextStyle){.size = 1, .is_formula = TRUE});
}

double hy_formula_width(const HyTerm *formula) {
  return measure_formula(formula).width;
}

/* In pixels. A negative width sets no limit. */
static double em_for_width(HyFormulaView *self, int width) {
  double em = hy_widget_font_size(GTK_WIDGET(self));
  return width < 0 ? em : CLAMP(width / (self->fitted_width + 2 * BLEED), SMALLEST_SHARE * em, em);
}

static void hy_formula_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                    int *natural, int *minimum_baseline, int *natural_baseline) {
  HyFormulaView *self = HY_FORMULA_VIEW(widget);
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = ceil((self->box.width + 2 * BLEED) * em_for_width(self, 0));
    *natural = ceil((self->box.width + 2 * BLEED) * em_for_width(self, -1));
    return;
  }
  double height = self->box.ascent + self->box.descent + 2 * BLEED;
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
  g_autoptr(HyDisplayList) list =
      hy_display_list_new(width, gtk_widget_get_height(widget), gtk_widget_get_scale_factor(widget), 0);
  hy_display_list_set_font(list, HY_FONT_EQUATIONS);
  hy_display_list_add_text(list, (HyPoint){BLEED * em, BLEED * em}, self->notation,
                           (HyTextStyle){hy_color_from_rgba(color.red, color.green, color.blue, color.alpha),
                                         em, .is_formula = TRUE});
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, list->width, list->height));
  hy_cairo_draw(cr, list, hy_widget_typesetter());
  cairo_destroy(cr);
}

static void hy_formula_view_finalize(GObject *object) {
  g_free(HY_FORMULA_VIEW(object)->notation);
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
  hy_context_menu_add_signal(widget_class);
}

static void hy_formula_view_init(HyFormulaView *self) {
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  hy_context_menu_listen(GTK_WIDGET(self));
}

GtkWidget *hy_formula_view_new(const HyTerm *formula, double fitted_width) {
  HyFormulaView *self = g_object_new(HY_TYPE_FORMULA_VIEW, NULL);
  self->notation = g_strdup(formula->notation->str);
  self->box = measure_formula(formula);
  self->fitted_width = fmax(fitted_width, self->box.width);
  hy_widget_set_name(self, "%s", formula->text->str);
  return GTK_WIDGET(self);
}

const char *hy_formula_view_get_notation(HyFormulaView *self) {
  return self->notation;
}
