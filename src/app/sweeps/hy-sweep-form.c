#include "app/sweeps/hy-sweep-form.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-controls.h"
#include "app/explore/hy-label-shelf.h"
#include "app/sweeps/hy-range-row.h"
#include "app/widgets/hy-widgets.h"
#include "orbit/hy-orbit.h"

/* Among the numbers of what can be varied. */
#define SEED G_MAXUINT

struct _HySweepForm {
  GtkGrid parent;
  GtkDropDown *kind, *measure;
  GtkCheckButton *log, *follow, *carry;
  GtkWidget *extras, *forcing;
  HyRangeRow *first_range, *second_range;
  GtkLabel *mistake;

  HyDocument *document;
  HyModel *model; /* that the lists are for */
  GListModel *choices;
  GArray *varied, *measures; /* guint and HyMeasure: what the entries of the lists stand for */
  HySweepSetup setup;
  char *shown_forcing;
};

G_DEFINE_FINAL_TYPE(HySweepForm, hy_sweep_form, GTK_TYPE_GRID)

/* NULL while the controls are not the user's to change. */
static const HySolution *solution_to_edit(HySweepForm *self) {
  const HySolution *solution = self->document ? hy_document_get_solution(self->document) : NULL;
  return solution && solution->model == self->model ? solution : NULL;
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
  setup.measure = g_array_index(self->measures, HyMeasure, gtk_drop_down_get_selected(self->measure));
  write_setup(self, &setup, solution);
}

static void on_flag_toggled(HySweepForm *self, GtkCheckButton *button) {
  const char *key = button == self->log ? "logmeasure" : button == self->follow ? "follow" : "carry";
  if (solution_to_edit(self))
    hy_key_set_flag(self->document, key, gtk_check_button_get_active(button), FALSE);
}

static void on_forcing_typed(HySweepForm *self) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->forcing))));
  if (solution_to_edit(self) && g_strcmp0(*text ? text : NULL, self->shown_forcing) != 0)
    hy_document_set_view(self->document, "forcing", *text ? text : NULL);
}

static guint number_of(const HySweepSetup *setup, guint which, const HySystem *system) {
  return which == 0 && setup->varies_seed ? SEED : hy_varied_number(system, &setup->axes[which]);
}

/* Of a guint or an int, or else the first place. */
static guint place_in(const GArray *list, guint value) {
  for (guint i = 0; i < list->len; i++)
    if (g_array_index(list, guint, i) == value)
      return i;
  return 0;
}

static void on_range_changed(HySweepForm *self, HyRangeRow *row) {
  const HySolution *solution = solution_to_edit(self);
  if (!solution)
    return;
  guint which = row == self->second_range;
  HySweepSetup setup = self->setup;
  HySweepAxis *axis = &setup.axes[which], *other = &setup.axes[!which];
  guint number = g_array_index(self->varied, guint, hy_range_row_get_choice(row));
  g_autofree char *mistake = NULL;
  if (number == number_of(&setup, which, solution->model->system)) {
    mistake = hy_range_row_read(row, hy_sweep_kind_max_count(setup.kind), axis);
  } else if (number == SEED) {
    hy_sweep_setup_vary_seed(&setup, solution);
  } else {
    *axis = hy_varied_axis(solution, number, axis->count);
    setup.varies_seed = FALSE;
  }
  hy_label_show(self->mistake, mistake);
  if (mistake)
    return;
  /* Choosing what the other axis has swaps the two. */
  if (setup.kind == HY_SWEEP_HEAT_MAP && axis->kind == other->kind && axis->slot == other->slot) {
    *axis = *other;
    *other = self->setup.axes[which];
  }
  write_setup(self, &setup, solution);
}

static void list_choices(HySweepForm *self, HySweepKind kind, const HySolution *solution) {
  g_auto(GStrv) names = hy_varied_names(solution->model->system);
  GtkStringList *choices = gtk_string_list_new(NULL);
  g_clear_pointer(&self->varied, g_array_unref);
  self->varied = hy_varied_list_offered(solution->model->system);
  if (hy_sweep_kind_takes_seed(kind, solution->model->system))
    g_array_append_vals(self->varied, &(guint){SEED}, 1);
  for (guint i = 0; i < self->varied->len; i++) {
    guint number = g_array_index(self->varied, guint, i);
    gtk_string_list_take(choices, number == SEED ? g_strdup(_("Seed"))
                                  : number < solution->inputs->n_parameters
                                      ? g_strdup(names[number])
                                      : g_strdup_printf(_("Initial %s"), names[number]));
  }
  g_clear_object(&self->choices);
  self->choices = G_LIST_MODEL(choices);
}

static void list_measures(HySweepForm *self, HySweepKind kind, const HyArc *arc) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_clear_pointer(&self->measures, g_array_unref);
  self->measures = hy_sweep_kind_list_measures(kind, arc);
  for (guint i = 0; i < self->measures->len; i++) {
    HyMeasure measure = g_array_index(self->measures, HyMeasure, i);
    const char *name = hy_measure_name(measure, arc);
    gtk_string_list_take(titles, measure < (int)arc->n_columns ? hy_measure_title(measure, kind, name)
                                                               : g_strdup(name));
  }
  gtk_drop_down_set_model(self->measure, G_LIST_MODEL(titles));
}

static void show_setup(HySweepForm *self, const HySolution *solution, const HySweepSetup *setup) {
  const HySystem *system = solution->model->system;
  /* While they are filled, the lists are for no model, and so not the user's to change. */
  g_autoptr(HyModel) older = g_steal_pointer(&self->model);
  if (solution->model != older || setup->kind != self->setup.kind) {
    list_measures(self, setup->kind, solution->arc);
    list_choices(self, setup->kind, solution);
  }
  self->setup = *setup;
  gtk_drop_down_set_selected(self->kind, setup->kind);
  gtk_drop_down_set_selected(self->measure, place_in(self->measures, (guint)setup->measure));
  HyRangeRow *rows[] = {self->first_range, self->second_range};
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    hy_range_row_show(rows[i], self->choices, place_in(self->varied, number_of(setup, i, system)),
                      &setup->axes[i], number_of(setup, i, system) == SEED);
  gtk_widget_set_visible(GTK_WIDGET(self->second_range), setup->kind == HY_SWEEP_HEAT_MAP);
  hy_label_show(self->mistake, NULL);
  self->model = hy_model_ref(solution->model);
}

static void show_extras(HySweepForm *self, const HyView *view, const HySystem *system) {
  const HySweepSetup *setup = &self->setup;
  gboolean is_diagram = setup->kind == HY_SWEEP_BIFURCATION,
           is_of_period = setup->measure == HY_MEASURE_PERIOD;
  gboolean is_of_long_run = is_diagram || is_of_period || setup->measure == HY_MEASURE_EXPONENT;
  HyModel *model = g_steal_pointer(&self->model);
  gtk_check_button_set_active(self->log, view->logmeasure);
  gtk_check_button_set_active(self->follow, view->follow);
  gtk_check_button_set_active(self->carry, view->carry);
  if (g_strcmp0(view->forcing, self->shown_forcing) != 0) {
    g_free(self->shown_forcing);
    self->shown_forcing = g_strdup(view->forcing);
    gtk_editable_set_text(GTK_EDITABLE(self->forcing), view->forcing ? view->forcing : "");
  }
  gtk_widget_set_visible(self->extras, is_of_long_run || view->carry);
  gtk_widget_set_visible(GTK_WIDGET(self->follow), is_diagram);
  gtk_widget_set_sensitive(GTK_WIDGET(self->carry), !setup->varies_seed);
  gtk_widget_set_visible(gtk_widget_get_parent(self->forcing),
                         (is_of_period || (is_diagram && view->follow)) && hy_system_is_forced(system));
  self->model = model;
}

void hy_sweep_form_show(HySweepForm *self, HyDocument *document, const HySweepSetup *setup,
                        const HyView *view) {
  const HySolution *solution = hy_document_get_solution(document);
  g_set_object(&self->document, document);
  if (solution->model != self->model || !hy_sweep_setup_equal(setup, &self->setup))
    show_setup(self, solution, setup);
  show_extras(self, view, solution->model->system);
}

static void hy_sweep_form_dispose(GObject *object) {
  HySweepForm *self = HY_SWEEP_FORM(object);
  g_clear_object(&self->document);
  g_clear_object(&self->choices);
  g_clear_pointer(&self->model, hy_model_unref);
  g_clear_pointer(&self->varied, g_array_unref);
  g_clear_pointer(&self->measures, g_array_unref);
  g_clear_pointer(&self->shown_forcing, g_free);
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
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, follow);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, carry);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, extras);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, forcing);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, first_range);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, second_range);
  gtk_widget_class_bind_template_child(widget_class, HySweepForm, mistake);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_measure_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_flag_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_forcing_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_range_changed);
}

static void hy_sweep_form_init(HySweepForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  hy_drop_down_set_up(self->kind);
  hy_drop_down_set_up(self->measure);
}
