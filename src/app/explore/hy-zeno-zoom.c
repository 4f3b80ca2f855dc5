#include "app/explore/hy-zeno-zoom.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-toast.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-number.h"
#include "view/hy-view-kinds.h"

struct _HyZenoZoom {
  GtkBox parent;
  GtkAdjustment *decades;
  GtkInscription *factor;
  HyExplorer *explorer;
};

G_DEFINE_FINAL_TYPE(HyZenoZoom, hy_zeno_zoom, GTK_TYPE_BOX)

static void set_span_end(HyDocument *document, HyOption option, double start, double end) {
  hy_document_set_option(document, option, (HyOptionValue){NULL, (double[]){start, end}, 2}, NULL);
}

/* A span that ends first would leave nothing to see near the Zeno time. */
static void reach_zeno_time(HyZenoZoom *self, const HyArc *arc) {
  HyDocument *document = hy_explorer_get_document(self->explorer);
  const HyInputs *inputs = hy_document_get_inputs(document);
  if (!inputs || arc->zeno.passed || arc->cause == HY_CAUSE_ZENO)
    return;
  const double *t = inputs->options.tspan, *j = inputs->options.jspan;
  double t_start = t[0], j_start = j[0], t_end;
  gboolean t_is_short = t[1] < arc->zeno.time, j_is_short = isfinite(j[1]);
  if (t_is_short && hy_number_parse(HY_ROUNDED(t_start + 1.1 * (arc->zeno.time - t_start), 6), &t_end))
    set_span_end(document, HY_OPTION_TSPAN, t_start, t_end);
  if (j_is_short)
    set_span_end(document, HY_OPTION_JSPAN, j_start, INFINITY);
  if (t_is_short || j_is_short)
    hy_toast(GTK_WIDGET(self), _("The spans now reach the Zeno point"));
}

static void show_factor(HyZenoZoom *self, double decades) {
  if (!self->factor)
    return;
  g_autofree char *text = g_strconcat("×10", HY_ROUNDED(round(10 * decades) / 10, 2), NULL);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  PangoAttribute *exponent[] = {pango_attr_scale_new(PANGO_SCALE_SMALL),
                                pango_attr_baseline_shift_new(PANGO_BASELINE_SHIFT_SUPERSCRIPT)};
  for (guint i = 0; i < G_N_ELEMENTS(exponent); i++) {
    exponent[i]->start_index = strlen("×10");
    exponent[i]->end_index = strlen(text);
    pango_attr_list_insert(attributes, exponent[i]);
  }
  gtk_inscription_set_attributes(self->factor, attributes);
  gtk_inscription_set_text(self->factor, decades > 0 ? text : "×1");
}

/* The key has three digits. */
static gboolean agrees_with_view(HyZenoZoom *self) {
  double zoom = hy_explorer_get_view(self->explorer)->zoom, decades = gtk_adjustment_get_value(self->decades);
  return g_str_equal(HY_ROUNDED(zoom, 3), HY_ROUNDED(decades, 3));
}

static void on_value_changed(HyZenoZoom *self) {
  static const char *const limit_keys[] = {"tlim", "jlim", "ylim", "overlaylim", "lengthlim"};
  double decades = gtk_adjustment_get_value(self->decades);
  show_factor(self, decades);
  if (!self->explorer || agrees_with_view(self))
    return;
  HyDocument *document = hy_explorer_get_document(self->explorer);
  g_autofree char *text = g_strdup_printf("zeno, %s", HY_ROUNDED(decades, 3));
  hy_document_set_view(document, "zoom", decades > 0 ? text : NULL);
  for (guint i = 0; i < G_N_ELEMENTS(limit_keys); i++)
    hy_document_set_view(document, limit_keys[i], NULL);
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  if (main && decades > 0)
    reach_zeno_time(self, main->origin.arc);
}

static void sync_with_explorer(HyZenoZoom *self) {
  const HyDerived *main = hy_explorer_get_main(self->explorer);
  const HyView *view = hy_explorer_get_view(self->explorer);
  gtk_widget_set_visible(GTK_WIDGET(self), main && main->arc->zeno.kind == HY_ZENO_ACCUMULATION &&
                                               hy_plot_kind_info(view->kind->plot)->runs_along_t);
  if (!agrees_with_view(self))
    gtk_adjustment_set_value(self->decades, view->zoom);
}

void hy_zeno_zoom_attach(HyZenoZoom *self, HyExplorer *explorer) {
  self->explorer = g_object_ref(explorer);
  g_signal_connect_object(explorer, "changed", G_CALLBACK(sync_with_explorer), self, G_CONNECT_SWAPPED);
  sync_with_explorer(self);
}

static void hy_zeno_zoom_dispose(GObject *object) {
  HyZenoZoom *self = HY_ZENO_ZOOM(object);
  /* An inscription does not free its attributes, in GTK 4.22 no more than in 4.8. */
  if (self->factor)
    gtk_inscription_set_attributes(g_steal_pointer(&self->factor), NULL);
  G_OBJECT_CLASS(hy_zeno_zoom_parent_class)->dispose(object);
}

static void hy_zeno_zoom_finalize(GObject *object) {
  g_clear_object(&HY_ZENO_ZOOM(object)->explorer);
  G_OBJECT_CLASS(hy_zeno_zoom_parent_class)->finalize(object);
}

static void hy_zeno_zoom_class_init(HyZenoZoomClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_zeno_zoom_dispose;
  G_OBJECT_CLASS(klass)->finalize = hy_zeno_zoom_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/zeno-zoom.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyZenoZoom, decades);
  gtk_widget_class_bind_template_child(widget_class, HyZenoZoom, factor);
  gtk_widget_class_bind_template_callback(widget_class, on_value_changed);
}

static void hy_zeno_zoom_init(HyZenoZoom *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_adjustment_set_upper(self->decades, HY_MAX_ZENO_ZOOM);
}
