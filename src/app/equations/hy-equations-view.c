#include "app/equations/hy-equations-view.h"

#include "app/equations/hy-equations.h"
#include "app/equations/hy-formula-view.h"
#include "app/widgets/hy-widgets.h"

/* A formula of more ems than this shrinks alone, and does not take the page with it. */
#define WIDEST_SHARED 19

struct _HyEquationsView {
  AdwBin parent_instance;
  HyDocument *document;
  GtkWidget *stack, *title, *stale;
  AdwBin *system, *values;
  gboolean system_is_due, values_are_due;
};

G_DEFINE_FINAL_TYPE(HyEquationsView, hy_equations_view, ADW_TYPE_BIN)

static GtkWidget *new_label(const char *text, const char *style) {
  return GTK_WIDGET(hy_paragraph_new(text, style));
}

static GtkWidget *build_line(HyEquationLine *line, double widest) {
  if (line->formula == NULL)
    return line->heading != NULL ? new_label(line->heading, "heading") : new_label(line->words, "dim-label");
  if (line->words == NULL)
    return hy_formula_view_new(g_steal_pointer(&line->formula), widest);
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18), *words = new_label(line->words, "dim-label");
  g_object_set(words, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "tooltip-text",
               line->words, NULL);
  gtk_box_append(GTK_BOX(row), hy_formula_view_new(g_steal_pointer(&line->formula), 0));
  gtk_box_append(GTK_BOX(row), words);
  return row;
}

static void show_lines(AdwBin *place, GPtrArray *lines, gboolean shrinks_as_one) {
  double widest = 0;
  for (guint i = 0; shrinks_as_one && i < lines->len; i++) {
    const HyBox *formula = ((HyEquationLine *)lines->pdata[i])->formula;
    if (formula != NULL)
      widest = MAX(widest, MIN(formula->width, WIDEST_SHARED));
  }
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  for (guint i = 0; i < lines->len; i++)
    gtk_box_append(GTK_BOX(page), build_line(lines->pdata[i], widest));
  adw_bin_set_child(place, page);
}

static void refresh(HyEquationsView *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  HyModel *model = hy_document_get_model(self->document);
  HyInputs *inputs = hy_document_get_inputs(self->document);
  gtk_stack_set_visible_child_name(GTK_STACK(self->stack), model != NULL ? "page" : "empty");
  if (model != NULL && self->system_is_due) {
    g_autoptr(GPtrArray) lines = hy_equations_of_model(model);
    gtk_label_set_text(GTK_LABEL(self->title), model->title);
    show_lines(self->system, lines, TRUE);
    self->system_is_due = FALSE;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->values), inputs != NULL);
  if (model != NULL && inputs != NULL && self->values_are_due) {
    g_autoptr(GPtrArray) lines = hy_equations_of_values(model->system, inputs);
    show_lines(self->values, lines, FALSE);
    self->values_are_due = FALSE;
  }
}

static void on_model_changed(HyEquationsView *self) {
  self->system_is_due = TRUE;
  refresh(self);
}

static void on_settings_changed(HyEquationsView *self) {
  self->values_are_due = TRUE;
  refresh(self);
}

static void hy_equations_view_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(hy_equations_view_parent_class)->map(widget);
  refresh(HY_EQUATIONS_VIEW(widget));
}

static void hy_equations_view_finalize(GObject *object) {
  g_object_unref(HY_EQUATIONS_VIEW(object)->document);
  G_OBJECT_CLASS(hy_equations_view_parent_class)->finalize(object);
}

static void hy_equations_view_class_init(HyEquationsViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_equations_view_finalize;
  widget_class->map = hy_equations_view_map;
  gtk_widget_class_set_css_name(widget_class, "equations");
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("equations/equations-view.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyEquationsView, stack);
  gtk_widget_class_bind_template_child(widget_class, HyEquationsView, title);
  gtk_widget_class_bind_template_child(widget_class, HyEquationsView, stale);
  gtk_widget_class_bind_template_child(widget_class, HyEquationsView, system);
  gtk_widget_class_bind_template_child(widget_class, HyEquationsView, values);
}

static void hy_equations_view_init(HyEquationsView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->system_is_due = self->values_are_due = TRUE;
}

GtkWidget *hy_equations_view_new(HyDocument *document) {
  HyEquationsView *self = g_object_new(HY_TYPE_EQUATIONS_VIEW, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "model-changed", G_CALLBACK(on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_object_bind_property(document, "stale", self->stale, "visible", G_BINDING_SYNC_CREATE);
  return GTK_WIDGET(self);
}
