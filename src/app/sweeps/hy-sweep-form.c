#include "app/sweeps/hy-sweep-form.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/explore/hy-label-shelf.h"
#include "app/explore/hy-view-keys.h"
#include "app/sweeps/hy-range-row.h"
#include "app/widgets/hy-widgets.h"

struct _HySweepForm {
  GtkGrid parent;
  GtkDropDown *kind, *measure;
  GtkCheckButton *log;
  HyRangeRow *first_range, *second_range;
  GtkLabel *mistake;

  HyDocument *document;
  HyModel *model; /* that the lists are for */
  GListModel *choices;
  HySweepSetup setup;
  gboolean is_log;
};

G_DEFINE_FINAL_TYPE(HySweepForm, hy_sweep_form, GTK_TYPE_GRID)

/* NULL while the controls are not the user's to change. */
static const HySolution *solution_to_edit(HySweepForm *self) {
  const HySolution *solution = self->document ? hy_document_get_solution(self->document) : NULL;
  return solution && solution->model == self->model ? solution : NULL;
}

static void show_mistake(HySweepForm *self, const char *text) {
  gtk_label_set_text(self->mistake, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->mistake), text != NULL);
}

/* Only the keys that change are written, so that a formula in the others stays. */
static void write_setup(HySweepForm *self, const HySweepSetup *setup, const HySolution *solution) {
  if (hy_sweep_setup_equal(setup, &self->setup))
    return;
  g_autofree char *older = hy_sweep_setup_format_axes(&self->setup, solution->model->system);
  g_autofree char *axes = hy_sweep_setup_format_axes(setup, solution->model->system);
  hy_document_set_view(self->document, "sweeplim", NULL);
  hy_switch_kind(self->document, "sweep", hy_view_word("sweep", setup->kind));
  hy_document_set_view(self->document, "measure", hy_measure_name(setup->measure, solution->arc));
  if (!g_str_equal(axes, older))
    hy_document_set_view(self->document, "vary", axes);
}

static void on_kind_chosen(HySweepForm *self) {
  const HySolution *solution = solution_to_edit(self);
  HySweepSetup setup = self->setup;
  if (!solution || gtk_drop_down_get_selected(self->kind) == setup.kind)
    return;
  hy_sweep_setup_set_kind(&setup, gtk_drop_down_get_selected(self->kind), solution);
  write_setup(self, &setup, solution);
}

static void on_measure_chosen(HySweepForm *self) {
  const HySolution *solution = solution_to_edit(self);
  HySweepSetup setup = self->setup;
  if (!solution)
    return;
  setup.measure = hy_sweep_kind_first_measure(setup.kind) + (int)gtk_drop_down_get_selected(self->measure);
  write_setup(self, &setup, solution);
}

static void on_log_toggled(HySweepForm *self) {
  if (gtk_check_button_get_active(self->log) != self->is_log)
    hy_key_set_flag(self->document, "logmeasure", gtk_check_button_get_active(self->log), FALSE);
}

static void on_range_changed(HySweepForm *self, HyRangeRow *row) {
  const HySolution *solution = solution_to_edit(self);
  if (!solution)
    return;
  guint which = row == self->second_range;
  HySweepSetup setup = self->setup;
  HySweepAxis *axis = &setup.axes[which], *other = &setup.axes[!which];
  g_autofree char *mistake = hy_range_row_read(row, solution, hy_sweep_kind_max_count(setup.kind), axis);
  show_mistake(self, mistake);
  if (mistake)
    return;
  /* Choosing what the other axis has swaps the two. */
  if (setup.kind == HY_SWEEP_HEAT_MAP && axis->kind == other->kind && axis->slot == other->slot) {
    *axis = *other;
    *other = self->setup.axes[which];
  }
  write_setup(self, &setup, solution);
}

static void list_choices(HySweepForm *self, const HySolution *solution) {
  g_auto(GStrv) names = hy_varied_names(solution->model->system);
  GtkStringList *choices = gtk_string_list_new(NULL);
  for (guint i = 0; names[i]; i++)
    gtk_string_list_take(choices, i < solution->inputs->n_parameters
                                      ? g_strdup(names[i])
                                      : g_strdup_printf(_("Initial %s"), names[i]));
  g_clear_object(&self->choices);
  self->choices = G_LIST_MODEL(choices);
}

static void list_measures(HySweepForm *self, HySweepKind kind, const HyArc *arc) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (HyMeasure measure = hy_sweep_kind_first_measure(kind); measure < (int)arc->n_columns; measure++)
    gtk_string_list_take(titles, hy_measure_title(measure, kind, hy_measure_name(measure, arc)));
  gtk_drop_down_set_model(self->measure, G_LIST_MODEL(titles));
}

static void show_setup(HySweepForm *self, const HySolution *solution, const HySweepSetup *setup) {
  const HySystem *system = solution->model->system;
  /* While they are filled, the lists are for no model, and so not the user's to change. */
  g_autoptr(HyModel) older = g_steal_pointer(&self->model);
  if (solution->model != older || setup->kind != self->setup.kind)
    list_measures(self, setup->kind, solution->arc);
  if (solution->model != older)
    list_choices(self, solution);
  self->setup = *setup;
  gtk_drop_down_set_selected(self->kind, setup->kind);
  gtk_drop_down_set_selected(self->measure, setup->measure - hy_sweep_kind_first_measure(setup->kind));
  HyRangeRow *rows[] = {self->first_range, self->second_range};
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    hy_range_row_show(rows[i], self->choices, hy_varied_number(system, &setup->axes[i]), &setup->axes[i]);
  gtk_widget_set_visible(GTK_WIDGET(self->second_range), setup->kind == HY_SWEEP_HEAT_MAP);
  show_mistake(self, NULL);
  self->model = hy_model_ref(solution->model);
}

void hy_sweep_form_show(HySweepForm *self, HyDocument *document, const HySweepSetup *setup, gboolean is_log) {
  const HySolution *solution = hy_document_get_solution(document);
  g_set_object(&self->document, document);
  if (solution->model != self->model || !hy_sweep_setup_equal(setup, &self->setup))
    show_setup(self, solution, setup);
  self->is_log = is_log;
  gtk_check_button_set_active(self->log, is_log);
}

static void hy_sweep_form_dispose(GObject *object) {
  HySweepForm *self = HY_SWEEP_FORM(object);
  g_clear_object(&self->document);
  g_clear_object(&self->choices);
  g_clear_pointer(&self->model, hy_model_unref);
  G_OBJECT_CLASS(hy_sweep_form_parent_class)->dispose(object);
}

static void hy_sweep_form_class_init(HySweepFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_sweep_form_dispose;
  g_type_ensure(HY_TYPE_RANGE_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("sweeps/sweep-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, kind);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, measure);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, log);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, first_range);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, second_range);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, mistake);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_measure_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_log_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_range_changed);
}

static void hy_sweep_form_init(HySweepForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  hy_drop_down_set_up(self->kind);
  hy_drop_down_set_up(self->measure);
}
