#include "app/equations/hy-equations-view.h"

#include "app/equations/hy-equations-menu.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "equations/hy-equations.h"
#include "type/hy-label.h"

struct _HyEquationsView {
  AdwBin parent_instance;
  HyDocument *document;
  HyEquationsMenu *menu;
  GtkWidget *stack, *title, *stale;
  AdwBin *system, *values;
  HyInputs *chosen; /* or NULL: those whose choices `system` shows */
  gboolean system_is_due, values_are_due;
};

G_DEFINE_FINAL_TYPE(HyEquationsView, hy_equations_view, ADW_TYPE_BIN)

static GtkWidget *new_label(const char *text, const char *style) {
  return GTK_WIDGET(hy_paragraph_new(text, style));
}

static GtkWidget *new_words(const char *notation) {
  g_autofree char *text = hy_label_to_text(notation);
  GtkLabel *label = hy_paragraph_new(NULL, NULL);
  g_object_set(label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *words = g_object_new(HY_TYPE_MATH_LABEL, "child", label, "tooltip-text", text, NULL);
  gtk_widget_add_css_class(words, "dim-label");
  hy_math_label_set_notation(HY_MATH_LABEL(words), notation);
  return words;
}

static GtkWidget *build_line(HyEquationsView *self, const HyEquationLine *line, double widest) {
  if (line->formula == NULL)
    return line->heading != NULL ? new_label(line->heading, "heading") : new_label(line->words, "dim-label");
  GtkWidget *formula = hy_formula_view_new(line->formula, line->words == NULL ? widest : 0);
  hy_equations_menu_serve(self->menu, HY_FORMULA_VIEW(formula));
  if (line->words == NULL)
    return formula;
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
  gtk_box_append(GTK_BOX(row), formula);
  gtk_box_append(GTK_BOX(row), new_words(line->words));
  return row;
}

static void show_lines(HyEquationsView *self, AdwBin *place, GPtrArray *lines, gboolean shrinks_as_one) {
  double widest = 0;
  for (guint i = 0; shrinks_as_one && i < lines->len; i++) {
    const HyTerm *formula = ((HyEquationLine *)lines->pdata[i])->formula;
    if (formula != NULL)
      widest = MAX(widest, fmin(hy_formula_width(formula), HY_EQUATIONS_WIDEST_SHARED));
  }
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  for (guint i = 0; i < lines->len; i++)
    gtk_box_append(GTK_BOX(page), build_line(self, lines->pdata[i], widest));
  adw_bin_set_child(place, page);
}

static void refresh(HyEquationsView *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  HyModel *model = hy_document_get_model(self->document);
  HyInputs *inputs = hy_document_get_inputs(self->document);
  gtk_stack_set_visible_child_name(GTK_STACK(self->stack), model != NULL ? "page" : "empty");
  if (model != NULL &&
      (self->system_is_due || !hy_equations_choose_alike(model->system, inputs, self->chosen))) {
    g_autoptr(GPtrArray) lines = hy_equations_of_model(model, inputs);
    g_clear_pointer(&self->chosen, hy_inputs_unref);
    self->chosen = inputs != NULL ? hy_inputs_ref(inputs) : NULL;
    gtk_label_set_text(GTK_LABEL(self->title), model->title);
    show_lines(self, self->system, lines, TRUE);
    self->system_is_due = FALSE;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->values), inputs != NULL);
  if (model != NULL && inputs != NULL && self->values_are_due) {
    g_autoptr(GPtrArray) lines = hy_equations_of_values(model->system, inputs);
    show_lines(self, self->values, lines, FALSE);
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

static void hy_equations_view_dispose(GObject *object) {
  g_clear_pointer(&HY_EQUATIONS_VIEW(object)->menu, hy_equations_menu_free);
  G_OBJECT_CLASS(hy_equations_view_parent_class)->dispose(object);
}

static void hy_equations_view_finalize(GObject *object) {
  g_clear_pointer(&HY_EQUATIONS_VIEW(object)->chosen, hy_inputs_unref);
  g_object_unref(HY_EQUATIONS_VIEW(object)->document);
  G_OBJECT_CLASS(hy_equations_view_parent_class)->finalize(object);
}

static void hy_equations_view_class_init(HyEquationsViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_equations_view_dispose;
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
  self->menu = hy_equations_menu_new(GTK_WIDGET(self), document);
  g_signal_connect_object(document, "model-changed", G_CALLBACK(on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "settings-changed", G_CALLBACK(on_settings_changed), self,
                          G_CONNECT_SWAPPED);
  g_object_bind_property(document, "stale", self->stale, "visible", G_BINDING_SYNC_CREATE);
  return GTK_WIDGET(self);
}
