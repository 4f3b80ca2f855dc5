#include "app/explore/hy-data-export.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "app/explore/hy-controls.h"
#include "app/explore/hy-save.h"
#include "app/widgets/hy-widgets.h"
#include "arc/hy-arc-files.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "solve/hy-solver.h"

#define USUAL_GRID_POINTS 1000
#define MAX_GRID_POINTS 1e7

typedef struct {
  HyDataKind kind;
  HyArcOrigin origin;
  HyRecipe *recipe;
  double step;
} Export;

static void export_free(gpointer data) {
  Export *export = data;
  hy_arc_origin_clear(&export->origin);
  hy_recipe_unref(export->recipe);
  g_free(export);
}

/* Solves again, so that samples on the grid and at the cuts are as exact as the solution. NULL if that
 * gives another solution, as it does after a cancel. */
static HyArc *solve_for_export(const Export *export) {
  const HySolution *solution = export->origin.solution;
  double marks[2];
  HySolveRequest request = {.marks = marks};
  for (guint i = 0; i < 2; i++)
    if (isfinite(export->recipe->domain.t[i]))
      marks[request.n_marks++] = export->recipe->domain.t[i];
  if (!solution || solution->arc->cause == HY_CAUSE_CANCELED ||
      (export->kind != HY_DATA_GRID && request.n_marks == 0))
    return NULL;

  g_autoptr(HySettings) settings = hy_settings_copy(solution->settings);
  if (export->kind == HY_DATA_GRID &&
      !hy_settings_set_option(settings, HY_OPTION_SAMPLE, (HyOptionValue){NULL, &export->step, 1}, NULL))
    return NULL;
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  if (!inputs)
    return NULL;
  g_autoptr(HySolver) solver = hy_solver_new(solution->model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, &request, NULL);
  gboolean agrees = arc->cause == solution->arc->cause && arc->n_jumps == solution->arc->n_jumps;
  return agrees ? g_steal_pointer(&arc) : NULL;
}

static HyArc *arc_to_export(const Export *export, GError **error) {
  g_autoptr(HyArc) arc = solve_for_export(export);
  if (!arc)
    arc = export->kind == HY_DATA_GRID ? hy_arc_resample(export->origin.arc, export->step, error)
                                       : hy_arc_ref(export->origin.arc);
  if (!arc)
    return NULL;
  g_autoptr(HyDerived) derived = hy_derive(&(HyArcOrigin){export->origin.solution, arc}, export->recipe);
  if (derived->problem) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, derived->problem);
    return NULL;
  }
  return hy_arc_ref(derived->arc);
}

static gboolean write_export(gpointer data, const char *path, const HyWatch *watch, GError **error) {
  const Export *export = data;
  g_autoptr(HyArc) arc = arc_to_export(export, error);
  g_autoptr(HyOutput) output = arc ? hy_output_open(path, error) : NULL;
  if (!output)
    return FALSE;
  if (export->kind == HY_DATA_JUMPS)
    hy_arc_write_jumps_csv(arc, output);
  else if (export->kind != HY_DATA_MAT)
    hy_arc_write_csv(arc, output);
  else if (!hy_arc_write_mat(arc, output, error))
    return FALSE;
  return hy_output_commit(output, error);
}

/* The expressions that are plotted, but for t and j, which every file has. */
static HyRecipe *recipe_to_export(HyExplorer *explorer, const HyDerived *main) {
  const HyView *view = hy_explorer_get_view(explorer);
  const GStrv lists[] = {view->show, view->phase};
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint k = 0; k < G_N_ELEMENTS(lists); k++) {
    GStrv terms = lists[k];
    for (guint i = 0; terms[i]; i++)
      if (g_ptr_array_find_with_equal_func(main->terms, terms[i], g_str_equal, NULL) &&
          !g_str_equal(terms[i], "t") && !g_str_equal(terms[i], "j"))
        g_strv_builder_add(builder, terms[i]);
  }
  g_auto(GStrv) terms = g_strv_builder_end(builder);
  return hy_recipe_new((const char *const *)terms, main->recipe->domain);
}

static void ask_for_file(GtkWidget *parent, HyExplorer *explorer, HyDataKind kind, double step) {
  const HyDerived *main = hy_explorer_get_main(explorer);
  if (!main)
    return;
  Export *export = g_new(Export, 1);
  *export = (Export){kind, hy_arc_origin_copy(&main->origin), recipe_to_export(explorer, main), step};
  HySaveRequest request = {_("Export Samples"), _("CSV files"), ".csv", write_export, export, export_free};
  if (kind == HY_DATA_JUMPS) {
    request.title = _("Export Table of Jumps");
    request.ending = "-jumps.csv";
  } else if (kind == HY_DATA_MAT) {
    request.filter_name = _("MAT files");
    request.ending = ".mat";
  }
  /* The name that is offered is not that of a complete export. */
  g_autofree char *ending =
      g_strconcat(hy_arc_is_cut_short(main->origin.arc) ? ".partial" : "", request.ending, NULL);
  request.ending = ending;
  hy_save_ask(parent, hy_explorer_get_document(explorer), &request);
}

static double duration_of(HyExplorer *explorer) {
  const HyDerived *main = hy_explorer_get_main(explorer);
  const HyArc *arc = main ? main->origin.arc : NULL;
  return arc && arc->n_rows > 0 ? hy_arc_t(arc, arc->n_rows - 1) - hy_arc_t(arc, 0) : 0;
}

static gboolean read_step(AdwMessageDialog *dialog, double *step) {
  HyExplorer *explorer = g_object_get_data(G_OBJECT(dialog), "explorer");
  return hy_editable_get_number(adw_message_dialog_get_extra_child(dialog), NAN, step) && isfinite(*step) &&
         *step > 0 && duration_of(explorer) / *step <= MAX_GRID_POINTS;
}

static void on_step_changed(AdwMessageDialog *dialog) {
  double step;
  gboolean is_good = read_step(dialog, &step);
  hy_widget_set_error(adw_message_dialog_get_extra_child(dialog), !is_good);
  adw_message_dialog_set_response_enabled(dialog, "export", is_good);
}

static void on_step_given(GtkWidget *parent, const char *response, AdwMessageDialog *dialog) {
  double step;
  if (read_step(dialog, &step))
    ask_for_file(parent, g_object_get_data(G_OBJECT(dialog), "explorer"), HY_DATA_GRID, step);
}

static void ask_for_step(GtkWidget *parent, HyExplorer *explorer) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(HY_RESOURCE("explore/grid-dialog.ui"));
  GObject *dialog = gtk_builder_get_object(builder, "dialog"),
          *entry = gtk_builder_get_object(builder, "step");
  double duration = duration_of(explorer);
  double usual = duration > 0 ? pow(10, round(log10(duration / USUAL_GRID_POINTS))) : 1;
  g_object_set_data_full(dialog, "explorer", g_object_ref(explorer), g_object_unref);
  gtk_editable_set_text(GTK_EDITABLE(entry), HY_ROUNDED(usual, 3));
  g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_step_changed), dialog);
  g_signal_connect_object(dialog, "response::export", G_CALLBACK(on_step_given), parent, G_CONNECT_SWAPPED);
  gtk_window_set_transient_for(GTK_WINDOW(dialog), GTK_WINDOW(gtk_widget_get_root(parent)));
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(GTK_WIDGET(entry));
}

void hy_data_export(GtkWidget *parent, HyExplorer *explorer, HyDataKind kind) {
  if (kind == HY_DATA_GRID)
    ask_for_step(parent, explorer);
  else
    ask_for_file(parent, explorer, kind, 0);
}
