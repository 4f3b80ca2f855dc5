#include "view/hy-picture.h"

#include <glib/gi18n-lib.h>

#include "render/hy-typesetter.h"
#include "view/hy-arc-figure.h"
#include "view/hy-view-kinds.h"

static char *label_run(const GPtrArray *runs, const HyPlotRun *run, const HyView *view) {
  if (view->runs[run->number - 1].name)
    return hy_plot_run_label(run, view);
  gboolean is_beside_tables = run->number == 1 && run->origin.solution;
  for (guint i = 1; i < runs->len; i++)
    is_beside_tables &= ((const HyPlotRun *)runs->pdata[i])->path != NULL;
  return runs->len == 1 ? NULL : is_beside_tables ? g_strdup(_("Simulation")) : hy_plot_run_label(run, view);
}

HyPicture *hy_picture_new(HyView *view, HySolution *solution, const GPtrArray *runs) {
  g_return_val_if_fail(runs->len <= HY_MAX_RUNS, NULL);
  HyPicture *picture = g_new0(HyPicture, 1);
  picture->view = hy_view_ref(view);
  picture->solution = solution ? hy_solution_ref(solution) : NULL;
  for (guint i = 0; i < runs->len; i++) {
    const HyPlotRun *run = runs->pdata[i];
    if (run->derived && hy_plot_run_is_shown(runs, i, view))
      picture->runs[picture->n_runs++] =
          (HyPictureRun){run->number, hy_derived_ref(run->derived), label_run(runs, run, view)};
  }
  return picture;
}

HyPicture *hy_picture_new_alone(HyView *view, HySolution *solution) {
  g_autoptr(HyRecipe) recipe = hy_recipe_of_view(view);
  g_auto(HyArcOrigin) origin = hy_arc_origin_of(solution);
  g_autoptr(HyDerived) derived = hy_derive(&origin, recipe);
  HyPlotRun run = {1, .derived = derived};
  g_autoptr(GPtrArray) runs = g_ptr_array_new();
  g_ptr_array_add(runs, &run);
  return hy_picture_new(view, solution, runs);
}

void hy_picture_free(HyPicture *picture) {
  for (guint i = 0; i < picture->n_runs; i++) {
    hy_derived_unref(picture->runs[i].derived);
    g_free(picture->runs[i].label);
  }
  g_clear_pointer(&picture->sweep, hy_sweep_runs_unref);
  g_clear_pointer(&picture->bundle, hy_bundle_unref);
  g_clear_pointer(&picture->basin, hy_basin_unref);
  g_clear_pointer(&picture->cycle, hy_found_orbit_unref);
  g_clear_pointer(&picture->orbit, hy_found_orbit_unref);
  g_clear_pointer(&picture->returns, hy_returns_unref);
  g_clear_pointer(&picture->branches, hy_branches_unref);
  g_clear_pointer(&picture->solution, hy_solution_unref);
  hy_view_unref(picture->view);
  g_free(picture);
}

static void note_verification(HyPictureRun *run, const HyVerification *verification) {
  run->is_verified = TRUE;
  run->true_until =
      (HyInstant){verification->verdict == HY_VERDICT_DIFFERS, verification->t, verification->j};
}

void hy_picture_set_verification(HyPicture *picture, const HyVerification *verification) {
  if (picture->n_runs > 0 && picture->runs[0].number == 1)
    note_verification(&picture->runs[0], verification);
}

typedef struct {
  HyPicture *picture;
  const HyWatch *watch;
  const HyArc *verified; /* that which is being verified */
} Completion;

static void report_time(double t, double j, gpointer data) {
  const Completion *completion = data;
  const HyArc *arc = completion->verified;
  hy_watch_report(completion->watch,
                  (t - hy_arc_t(arc, 0)) / (hy_arc_t(arc, arc->n_rows - 1) - hy_arc_t(arc, 0)));
}

static void verify_run(Completion *completion, HyPictureRun *run) {
  /* The arc of run 1 may have been transformed. */
  const HySolution *solution =
      run->number == 1 ? completion->picture->solution : run->derived->origin.solution;
  if (run->is_verified || !solution || solution->arc->cause == HY_CAUSE_CANCELED || solution->arc->n_rows < 2)
    return;
  completion->verified = solution->arc;
  g_autoptr(HySolver) solver = hy_solver_new(solution->model->system);
  HyVerification verification =
      hy_verify(solver, solution->settings, solution->arc,
                &(HySolveRequest){completion->watch->cancellable, report_time, completion});
  note_verification(run, &verification);
}

static void keep_row(HySweepRow *row, gpointer data) {
  const Completion *completion = data;
  HySweepRuns *sweep = completion->picture->sweep;
  hy_sweep_runs_add(sweep, row);
  hy_watch_report(completion->watch, sweep->rows->len / (double)hy_sweep_count(&sweep->plan));
}

/* Over what the figure shows on paper, which only a layout tells. One that was lent may be over other axes.
 */
static void complete_basin(HyPicture *picture, const HyWatch *watch) {
  g_autoptr(HyBasin) lent = g_steal_pointer(&picture->basin);
  const HyDerived *main = picture->runs[0].derived;
  g_autoptr(GArray) columns = hy_view_dup_columns(picture->view, main, 3);
  g_autoptr(HyArcFigure) arcs = hy_arc_figure_new(3);
  HyFigure figure = hy_view_paper(picture->view);
  guint states[2];
  if (!hy_find_plane_states(main, columns, states) ||
      !hy_is_basin_term(main->origin.solution, picture->view->heat[0]) ||
      !hy_arc_figure_describe(arcs, picture, &figure))
    return;
  figure.is_hurried = TRUE;
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(HyPlot) plot = hy_plot_new(&figure, hy_typesetter_metrics(typesetter));
  const HyPanel *panel = hy_plot_panel(plot, 0);
  picture->basin = lent && hy_basin_fills(lent, picture->view, panel, states)
                       ? g_steal_pointer(&lent)
                       : hy_basin_solve(main->origin.solution, picture->view, panel, states, watch);
}

static void complete_orbits(HyPicture *picture, GCancellable *cancellable) {
  const HyView *view = picture->view;
  const HyOrbitAids aids = {cancellable};
  /* The window shows an older one for a moment. */
  if (picture->cycle && (picture->cycle->solution != picture->solution ||
                         g_strcmp0(picture->cycle->forcing, view->forcing) != 0))
    g_clear_pointer(&picture->cycle, hy_found_orbit_unref);
  if (!picture->cycle && view->cycle && hy_view_is_portrait(view))
    picture->cycle = hy_find_settled_orbit(picture->solution, view, &aids);
  if (!picture->orbit && view->kind->traits & HY_VIEW_NEEDS_ORBIT)
    picture->orbit = hy_find_orbit_of_view(picture->solution, view, &aids);
  if (!picture->returns && view->kind->traits & HY_VIEW_NEEDS_RETURNS)
    picture->returns = hy_returns_new(picture->solution, view, &aids);
  if (!picture->branches && picture->sweep && hy_view_follows_orbits(view))
    picture->branches = hy_branches_follow(picture->sweep, view, cancellable);
}

void hy_picture_complete(HyPicture *picture, const HyWatch *watch) {
  HySolution *solution = picture->solution;
  Completion completion = {picture, watch};
  for (guint i = 0;
       picture->view->verify && picture->view->kind->traits & HY_VIEW_OF_ARCS && i < picture->n_runs; i++)
    verify_run(&completion, &picture->runs[i]);
  if (solution && !picture->sweep && picture->view->kind->traits & HY_VIEW_NEEDS_SWEEP) {
    HySweepSetup setup = hy_sweep_setup_read(picture->view, solution, NULL);
    HySweepRuns *sweep = picture->sweep = hy_sweep_runs_new(solution, &setup);
    sweep->ran_out_of_room = !hy_sweep_runs_solve(sweep, keep_row, &completion, watch->cancellable);
    sweep->is_over = TRUE;
  }
  if (solution)
    complete_orbits(picture, watch->cancellable);
  HyWatch whole = {watch->cancellable, watch->progress, watch->data};
  if (solution && !picture->bundle)
    picture->bundle = hy_bundle_solve(solution, picture->view, &whole);
  if (picture->n_runs > 0 && picture->view->heat[0] && hy_view_is_portrait(picture->view))
    complete_basin(picture, &whole);
}

GBytes *hy_picture_export(const HyPicture *picture, HyImageFormat format, double scale, GError **error) {
  const HyView *view = picture->view;
  if (format == HY_IMAGE_TEX && view->kind->write_latex) {
    char *latex = view->kind->write_latex(picture);
    return g_bytes_new_take(latex, strlen(latex));
  }
  HyFigure sheet = hy_view_paper(view);
  sheet.scale = hy_image_format_scale(format, scale > 0 ? scale : sheet.scale);
  g_autoptr(HyDisplayList) list = view->kind->draw(picture, &sheet, format, error);
  return list ? hy_export_titled_list(list, view->title, format, error) : NULL;
}

void hy_picture_dress(const HyView *view, HyFigure *figure) {
  figure->title = view->title;
  figure->legend = view->legend;
  figure->legend_place = view->legendplace;
  figure->no_grid = !view->grid;
  figure->x_label = view->xlabel ? view->xlabel : figure->x_label;
  figure->y_label = view->ylabel ? view->ylabel : figure->y_label;
  figure->color_label = view->colorlabel ? view->colorlabel : figure->color_label;
}

HyDisplayList *hy_picture_refuse(GError **error, const char *message) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
  return NULL;
}
