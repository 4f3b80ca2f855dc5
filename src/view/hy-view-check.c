#include "view/hy-view-check.h"

#include <glib/gi18n-lib.h>

#include "model/hy-lesson.h"
#include "type/hy-font.h"
#include "type/hy-label.h"
#include "view/hy-arc-figure.h"
#include "view/hy-bundle.h"
#include "view/hy-returns.h"
#include "view/hy-run-key.h"
#include "view/hy-sweep-setup.h"
#include "view/hy-view-kinds.h"

static void check_terms(GPtrArray *problems, const char *key, GStrv terms, const HyArcOrigin *origin) {
  for (guint i = 0; terms[i]; i++) {
    g_autoptr(GError) error = NULL;
    if (!hy_arc_origin_check_term(origin, terms[i], &error))
      hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, key, _("cannot plot “%s”: %s"), terms[i],
                           error->message);
  }
}

static void check_single(GPtrArray *problems, const char *key, GStrv terms, const HyArcOrigin *origin) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  if (terms[0] && (terms[1] || (hy_arc_origin_find(origin, terms[0], columns) && columns->len > 1)))
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, key, _("“%s” takes one column or expression"), key);
  check_terms(problems, key, terms, origin);
}

static void check_functions(GPtrArray *problems, const HyView *view, const HySolution *solution,
                            const HyArcOrigin *origin) {
  if (view->heat[0] && view->heat[1])
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "heat", _("“%s” takes one column or expression"),
                         "heat");
  /* Only a portrait needs a candidate's changes, and compiling those says what is wrong with it. */
  gboolean needs_changes = solution && hy_view_is_portrait(view) && g_strv_length(view->lyapunov) == 1;
  if (!needs_changes)
    check_single(problems, "lyapunov", view->lyapunov, origin);
  if (solution) {
    hy_plane_functions_unref(
        hy_plane_functions_new(solution,
                               &(HyPlaneTerms){view->heat, view->shade, view->levels,
                                               needs_changes ? view->lyapunov : (char *[]){NULL}},
                               problems));
    hy_bundle_setup_read(view, solution, problems);
    return;
  }
  const char *key = view->heat[0]     ? "heat"
                    : view->shade[0]  ? "shade"
                    : view->levels[0] ? "levels"
                    : view->bundle    ? "bundle"
                                      : NULL;
  if (key)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, key, _("“%s” needs a model, and not a table"), key);
}

static void check_label(GPtrArray *problems, const char *name, guint number, const char *text) {
  g_autofree char *message = text ? hy_label_check(text) : NULL;
  g_autofree char *key = message ? hy_view_numbered_key(name, number) : NULL;
  if (message)
    hy_view_problems_add(problems, HY_PROBLEM_MILD, key, "%s", message);
}

static void check_text(GPtrArray *problems, const HyView *view) {
  check_label(problems, "title", 1, view->title);
  check_label(problems, "xlabel", 1, view->xlabel);
  check_label(problems, "ylabel", 1, view->ylabel);
  check_label(problems, "zlabel", 1, view->zlabel);
  check_label(problems, "colorlabel", 1, view->colorlabel);
  for (guint i = 0; i < HY_MAX_LABELS; i++)
    check_label(problems, "label", i + 1, view->labels[i]);
  for (guint i = 0; i < HY_MAX_RUNS; i++)
    check_label(problems, "name", i + 1, view->runs[i].name);
  if (view->font && !hy_font_is_installed(view->font))
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "font",
                         _("the font “%s” is not installed; install it, or name another"), view->font);
}

static void check_runs(GPtrArray *problems, const HyView *view, const HySolution *solution) {
  for (guint i = 1; i < HY_MAX_RUNS; i++) {
    g_autoptr(GError) error = NULL;
    if (!view->runs[i].source || hy_run_key_check(view->runs[i].source, solution ? solution->model : NULL,
                                                  solution ? solution->settings : NULL, &error))
      continue;
    g_autofree char *key = hy_view_numbered_key("run", i + 1);
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, key, _("in “%s”: %s"), key, error->message);
  }
}

GPtrArray *hy_view_check(const HyView *view, const HySolution *solution, const HyArcOrigin *origin) {
  GPtrArray *problems = hy_view_problems_new();
  for (guint i = 0; i < view->problems->len; i++) {
    const HyViewProblem *problem = view->problems->pdata[i];
    hy_view_problems_add(problems, problem->kind, problem->key, "%s", problem->message);
  }
  if (!solution && view->kind->traits & HY_VIEW_NEEDS_MODEL)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "plot", _("“%s” needs a model, and not a table"),
                         view->kind->name);
  check_terms(problems, "show", view->show, origin);
  check_terms(problems, "phase", view->phase, origin);
  check_terms(problems, "log", view->log, origin);
  check_single(problems, "color", view->color, origin);
  if (hy_view_band_term(view))
    check_single(problems, "bands", view->bands, origin);
  check_functions(problems, view, solution, origin);
  check_text(problems, view);
  check_runs(problems, view, solution);
  if (solution) {
    hy_sweep_setup_read(view, solution, problems);
    hy_orbit_keys_check(view, solution, problems);
  }
  return problems;
}

/* Warns of the keys that stand in `written`, which is all or a part of `setup`. */
static void check_setup(HyModel *model, const HyViewSetup *setup, const HyViewSetup *written,
                        const HySettings *settings) {
  g_autoptr(HySolution) solution = hy_solution_new_blank(model, settings);
  if (!solution)
    return;
  g_autoptr(HyView) view = hy_view_parse(setup, model, settings);
  g_auto(HyArcOrigin) origin = hy_arc_origin_of(solution);
  g_autoptr(GPtrArray) problems = hy_view_check(view, solution, &origin);
  for (guint i = 0; i < problems->len; i++) {
    const HyViewProblem *problem = problems->pdata[i];
    g_autofree char *first = g_strconcat(problem->key, "1", NULL);
    HySpan name, value;
    if (hy_view_setup_locate(written, problem->key, &name, &value) ||
        hy_view_setup_locate(written, first, &name, &value))
      g_ptr_array_add(model->warnings, hy_diagnostic_new(HY_DIAGNOSTIC_WARNING,
                                                         problem->kind == HY_PROBLEM_OF_KEY ? name : value,
                                                         "%s", problem->message));
  }
}

static gboolean is_written(const HyViewSetup *setup) {
  HySpan name, value;
  return setup && hy_view_setup_count(setup) > 0 &&
         hy_view_setup_locate(setup, hy_view_setup_key(setup, 0), &name, &value);
}

/* The `view` block of a step, or from 1 on that of one of its reveals, which may be NULL. */
static const HyViewSetup *block_of(const HyLessonStep *step, guint stage) {
  return stage == 0 ? step->view : hy_lesson_step_reveal(step, stage - 1)->view;
}

void hy_model_check_views(HyModel *model) {
  if (is_written(model->view)) {
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    check_setup(model, model->view, model->view, settings);
  }
  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];
    for (guint stage = 0; stage <= step->reveals->len; stage++) {
      g_autoptr(HySettings) settings =
          is_written(block_of(step, stage)) ? hy_lesson_step_settings(step, model, NULL) : NULL;
      g_autoptr(HyViewSetup) setup = settings ? hy_lesson_step_dup_view(step, stage) : NULL;
      if (setup)
        check_setup(model, setup, block_of(step, stage), settings);
    }
  }
}

static void list_tables(const HyModel *model, const HyViewSetup *setup, GPtrArray *paths) {
  for (guint number = 2; setup && number <= HY_MAX_RUNS; number++) {
    g_autofree char *key = hy_view_numbered_key("run", number);
    char *path = hy_view_setup_get(setup, key) ? hy_run_key_path(hy_view_setup_get(setup, key), model) : NULL;
    if (path)
      g_ptr_array_add(paths, path);
  }
}

void hy_model_list_compared_tables(const HyModel *model, GPtrArray *paths) {
  list_tables(model, model->view, paths);
  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];
    for (guint stage = 0; stage <= step->reveals->len; stage++)
      list_tables(model, block_of(step, stage), paths);
  }
}
