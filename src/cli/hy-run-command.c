/* `run` and `arc`: two ways to come by an arc. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "arc/hy-arc-files.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-json.h"
#include "base/hy-number.h"
#include "cli/hy-commands.h"
#include "cli/hy-delivery.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-progress.h"
#include "orbit/hy-lyapunov.h"

typedef struct {
  HyProgress bar;
  const HyOptions *options;
} Watch;

static void show_progress(double t, double j, gpointer data) {
  Watch *watch = data;
  const double *tspan = watch->options->tspan, *jspan = watch->options->jspan;
  double share = fmax((t - tspan[0]) / (tspan[1] - tspan[0]), (j - jspan[0]) / (jspan[1] - jspan[0]));
  hy_progress_show(&watch->bar, share, "t = %s, j = %.0f", HY_ROUNDED(t, 6), j);
}

static void show_trace(const char *line, gpointer data) {
  hy_remark("%s", line);
}

/* The cuts in t become marks, so that the samples there are as accurate as any. `exponent` may be NULL. */
static HyArc *solve(const HyProblem *problem, const HyDelivery *delivery, const HyArguments *arguments,
                    double *exponent, GError **error) {
  const double *cuts = delivery->shaping.domain.t;
  const gboolean traces = hy_arguments_get(arguments, "trace") != NULL;
  const gboolean is_silent = traces || hy_arguments_get(arguments, "silent") != NULL;
  double marks[2];
  guint n_marks = 0;
  for (guint i = 0; i < 2; i++)
    if (isfinite(cuts[i]) && (i == 0 || cuts[1] > cuts[0]))
      marks[n_marks++] = cuts[i];
  Watch watch = {hy_progress_start(is_silent), &problem->inputs->options};
  HySolveRequest request = {
      .cancellable = hy_interrupt_catch(),
      .progress = watch.bar.is_wanted ? show_progress : NULL,
      .progress_data = &watch,
      .trace = traces ? show_trace : NULL,
      .marks = marks,
      .n_marks = n_marks,
  };
  hy_delivery_choose_columns(delivery, &request);
  g_autoptr(HySolver) solver = hy_solver_new(problem->model->system);
  HyArc *arc = exponent ? hy_solve_with_exponent(solver, problem->inputs, &request, exponent, error)
                        : hy_solver_run(solver, problem->inputs, &request, error);
  hy_progress_end(&watch.bar);
  return arc;
}

static HyVerification verify(const HyProblem *problem, const HyArc *arc, gboolean is_silent) {
  Watch watch = {hy_progress_start(is_silent), &problem->inputs->options};
  HySolveRequest request = {hy_interrupt_catch(), watch.bar.is_wanted ? show_progress : NULL, &watch};
  g_autoptr(HySolver) solver = hy_solver_new(problem->model->system);
  HyVerification verification = hy_verify(solver, problem->settings, arc, &request);
  hy_progress_end(&watch.bar);
  return verification;
}

static char *exponent_to_json(double exponent) {
  GString *text = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(text);
  hy_json_number_after(output, "\"lyapunov_exponent\": ", exponent);
  hy_output_commit(output, NULL);
  return g_string_free(text, FALSE);
}

static char *describe_exponent(double exponent) {
  if (isnan(exponent))
    return g_strdup(_("There is no Lyapunov exponent, since no time passes or the model has no derivative."));
  return g_strdup_printf(_("The largest Lyapunov exponent is %s."), HY_ROUNDED(exponent, 4));
}

HyExit hy_run_command(const HyArguments *arguments) {
  g_auto(HyProblem) problem = {0};
  HY_TRY(hy_problem_open(&problem, arguments));
  g_autoptr(HySolution) blank = hy_solution_new_blank(problem.model, problem.settings);
  g_auto(HyDelivery) delivery = {0};
  HY_TRY(hy_delivery_init(&delivery, arguments, &problem, blank->arc));
  HY_TRY(hy_problem_check_assertions(&problem, NULL));

  g_autoptr(GError) fault = NULL;
  gboolean is_silent = hy_arguments_get(arguments, "silent") != NULL;
  g_autofree char *calls = hy_problem_describe_calls(&problem);
  if (calls && !is_silent && !problem.model->tree && !hy_arguments_get(arguments, "call"))
    hy_remark(_("%s: note: %s"), arguments->operand, calls);
  gboolean wants_exponent = hy_arguments_get(arguments, "lyapunov") != NULL;
  double exponent = NAN;
  g_autoptr(HyArc) arc = solve(&problem, &delivery, arguments, wants_exponent ? &exponent : NULL, &fault);
  g_autofree char *remark = wants_exponent ? describe_exponent(exponent) : NULL;
  g_autofree char *member = wants_exponent ? exponent_to_json(exponent) : NULL;
  delivery.summary = (HySummaryParts){.remark = remark, .members = member};
  HyVerification verification;
  if (hy_arguments_get(arguments, "verify")) {
    verification = verify(&problem, arc, is_silent);
    delivery.drawing.verification = &verification;
  }
  g_autoptr(HyArcIndex) index = delivery.drawing.needs_whole_state ? hy_arc_index_new(arc) : NULL;
  g_autoptr(HySolution) solution =
      index ? hy_solution_new(problem.model, problem.settings, problem.inputs, index, NULL) : NULL;
  delivery.drawing.solution = solution;
  hy_interrupt_release();
  HyExit delivered = hy_delivery_run(&delivery, arc, problem.model->title);
  HyExit interrupted = hy_interrupt_release();
  HyExit solved = hy_problem_judge_solution(&problem, arc, fault);
  return interrupted ? interrupted : solved ? solved : delivered;
}

HyExit hy_arc_command(const HyArguments *arguments) {
  const char *path = g_str_equal(arguments->operand, "-") ? "/dev/stdin" : arguments->operand;
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GError) error = NULL;
  gsize line;
  g_autoptr(HyArc) arc = hy_arc_read_csv(path, &line, &error);
  if (!arc) {
    g_autofree char *place = line ? g_strdup_printf("%s:%" G_GSIZE_FORMAT, name, line) : g_strdup(name);
    hy_remark("%s: error: %s", place, error->message);
    return HY_EXIT_FAILURE;
  }
  g_auto(HyDelivery) delivery = {0};
  HY_TRY(hy_delivery_init(&delivery, arguments, NULL, arc));
  HyExit delivered = hy_delivery_run(&delivery, arc, name), interrupted = hy_interrupt_release();
  return interrupted ? interrupted : delivered;
}
