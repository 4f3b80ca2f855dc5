#include "cli/hy-problem.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-summary.h"
#include "hyeq/hy-open.h"
#include "model/hy-lesson.h"
#include "model/hy-typed.h"
#include "view/hy-claims.h"
#include "view/hy-view-check.h"

#define MAX_CALLS_LISTED 10

static HyExit open_model(HyProblem *problem, const HyArguments *arguments) {
  guint64 call = 0;
  HY_TRY(hy_arguments_get_count(arguments, "call", G_MAXINT, &call));
  g_autofree const char **values = hy_arguments_get_all(arguments, "set");
  g_autofree const char **measures = hy_arguments_get_all(arguments, "measure");
  HyOpenOptions options = {
      .call = call, .values = values, .x0 = hy_arguments_get(arguments, "x0"), .measures = measures};
  g_auto(HyOpenReport) report = {0};
  g_autoptr(HyDiagnostic) mistake = NULL;
  problem->model = hy_open_model(arguments->operand, &options, &report, &mistake);
  problem->files = g_steal_pointer(&report.files);
  if (report.needs_x0)
    return hy_complain(HY_EXIT_USAGE,
                       _("the class has no initial state; give one with --x0, as in --x0 1,0"));
  if (!problem->model)
    return hy_complain_diagnostic(report.is_bad_option ? HY_EXIT_USAGE : HY_EXIT_FAILURE, mistake);
  hy_model_list_compared_tables(problem->model, problem->files);
  return HY_EXIT_OK;
}

static void list_remarks(const HyModel *model) {
  for (guint i = 0; i < model->warnings->len; i++) {
    g_autofree char *text = hy_diagnostic_format(model->warnings->pdata[i]);
    hy_remark("%s", text);
  }
  for (guint i = 0; i < model->skipped->len; i++) {
    const HyDiagnostic *skipped = model->skipped->pdata[i];
    HySource *source = skipped->span.source;
    if (source)
      hy_remark(_("%s:%u: note: skipped: %s"), hy_source_name(source),
                hy_source_position(source, skipped->span.start).line, skipped->message);
  }
}

static HyExit start_settings(HyProblem *problem, const char *preset) {
  if (!preset) {
    problem->settings = hy_settings_new(problem->model->system);
    return HY_EXIT_OK;
  }
  g_autoptr(GError) error = NULL;
  const HyLessonStep *step = hy_model_find_step(problem->model, preset, &error);
  if (!step)
    return hy_complain_option("preset", error);
  g_ptr_array_extend(problem->changes, step->changes, NULL, NULL);
  problem->settings = hy_lesson_step_settings(step, problem->model, &error);
  return problem->settings ? HY_EXIT_OK : hy_complain_error(error);
}

/* Takes `change`, which is NULL if its text was wrong. */
static gboolean apply(HyProblem *problem, HyChange *change, GError **error) {
  if (!change)
    return FALSE;
  g_ptr_array_add(problem->typed, change);
  g_ptr_array_add(problem->changes, change);
  return hy_change_apply(change, problem->settings, error);
}

/* In the order typed, so that a value may use a parameter that was set before it. */
static HyExit set_values(HyProblem *problem, const HyArguments *arguments) {
  const char *x0 = hy_arguments_get(arguments, "x0");
  const char *seed = hy_arguments_get(arguments, "seed");
  /* Random initial values need it now. A bad one is reported with the other options. */
  if (seed)
    apply(problem, hy_typed_option_change(problem->model, HY_OPTION_SEED, seed, NULL), NULL);
  for (guint i = 0; i < arguments->options->len; i++) {
    const HyArgument *argument = &g_array_index(arguments->options, HyArgument, i);
    g_autoptr(GError) error = NULL;
    if (argument->value == x0)
      apply(problem, hy_typed_initial_state_change(problem->model, x0, &error), &error);
    else if (g_str_equal(argument->name, "set") && !hy_open_took_value(problem->model, argument->value))
      apply(problem, hy_typed_assignment_change(problem->model, argument->value, &error), &error);
    if (error)
      return hy_complain_option(argument->name, error);
  }
  return HY_EXIT_OK;
}

static HyExit set_options(HyProblem *problem, const HyArguments *arguments) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    const char *text = hy_arguments_get(arguments, hy_option_name(option));
    if (hy_option_info(option)->kind == HY_OPTION_KIND_SWITCH && text && !*text)
      text = "on";
    g_autoptr(GError) error = NULL;
    if (text && !apply(problem, hy_typed_option_change(problem->model, option, text, &error), &error))
      return hy_complain_option(hy_option_name(option), error);
  }
  return HY_EXIT_OK;
}

/* A bad value is the command line's fault if the model is sound without it. */
static HyExit resolve(HyProblem *problem) {
  g_autoptr(GError) error = NULL;
  problem->inputs = hy_settings_resolve(problem->settings, &error);
  if (problem->inputs)
    return HY_EXIT_OK;
  hy_complain_error(error);
  g_autoptr(HySettings) untouched = hy_settings_new(problem->model->system);
  g_autoptr(HyInputs) defaults = hy_settings_resolve(untouched, NULL);
  return defaults ? HY_EXIT_USAGE : HY_EXIT_FAILURE;
}

HyExit hy_problem_open(HyProblem *problem, const HyArguments *arguments) {
  HY_TRY(open_model(problem, arguments));
  if (!hy_arguments_get(arguments, "silent")) {
    hy_model_check_views(problem->model);
    list_remarks(problem->model);
  }
  problem->changes = g_ptr_array_new();
  problem->typed = g_ptr_array_new_with_free_func((GDestroyNotify)hy_change_free);
  HY_TRY(start_settings(problem, hy_arguments_get(arguments, "preset")));
  HY_TRY(set_values(problem, arguments));
  HY_TRY(set_options(problem, arguments));
  return resolve(problem);
}

char *hy_problem_describe_calls(const HyProblem *problem) {
  const HyModel *model = problem->model;
  const GPtrArray *names = model->call_names;
  if (names->len < 2)
    return NULL;
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("This is solver call %u of %u; --call picks another."), model->call, names->len);
  for (guint i = 0, n_listed = 0; i < names->len && n_listed < MAX_CALLS_LISTED; i++)
    if (names->pdata[i] && g_strcmp0(names->pdata[i], names->pdata[i > 0 ? i - 1 : 1]) != 0) {
      g_string_append(text, n_listed++ == 0 ? " " : ", ");
      g_string_append_printf(text, _("%u gives %s"), i + 1, (const char *)names->pdata[i]);
    }
  if (!g_str_has_suffix(text->str, "."))
    g_string_append_c(text, '.');
  return g_string_free(text, FALSE);
}

void hy_problem_clear(HyProblem *problem) {
  g_clear_pointer(&problem->files, g_ptr_array_unref);
  g_clear_pointer(&problem->inputs, hy_inputs_unref);
  g_clear_pointer(&problem->changes, g_ptr_array_unref);
  g_clear_pointer(&problem->typed, g_ptr_array_unref);
  g_clear_pointer(&problem->settings, hy_settings_free);
  g_clear_pointer(&problem->model, hy_model_unref);
}

static HyExit complain_of_failures(const GArray *results) {
  HyExit status = HY_EXIT_OK;
  for (guint i = 0; i < results->len; i++) {
    const HyDiagnostic *failure = g_array_index(results, HyAssertionResult, i).failure;
    if (failure)
      status = hy_complain_diagnostic(HY_EXIT_FAILURE, failure);
  }
  return status;
}

HyExit hy_problem_check_assertions(const HyProblem *problem, guint *count) {
  g_autoptr(GArray) results = hy_model_check_assertions(problem->model, problem->inputs);
  if (count)
    *count = results->len;
  return complain_of_failures(results);
}

HyExit hy_problem_judge_solution(const HyProblem *problem, const HyArc *arc, const GError *fault) {
  if (fault)
    return hy_complain_error(fault);
  if (arc->cause == HY_CAUSE_LIMIT_REACHED || arc->cause == HY_CAUSE_SOLVER_FAILED) {
    g_autoptr(HyStatement) statement = hy_arc_describe(arc);
    return hy_complain(HY_EXIT_FAILURE, "%s", arc->message ? arc->message : statement->ending);
  }
  g_autoptr(GArray) results = hy_arc_check_claims(arc, problem->model, problem->inputs);
  return results ? complain_of_failures(results) : HY_EXIT_OK;
}
