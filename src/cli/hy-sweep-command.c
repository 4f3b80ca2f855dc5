#include <glib/gi18n-lib.h>
#include <math.h>
#include <unistd.h>

#include "cli/hy-commands.h"
#include "cli/hy-delivery.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-progress.h"
#include "model/hy-change.h"
#include "view/hy-vary.h"

#define LARGEST_SEED (G_GUINT64_CONSTANT(1) << 53)

/* Without ends it goes through all the names, and without a count through all between its ends. */
static HyExit complete_named_axis(const HyVariable *variable, HySweepAxis *axis) {
  const guint n_names = g_strv_length(variable->value_names);
  g_autoptr(GError) error = NULL;
  if (isnan(axis->from)) {
    axis->from = 1;
    axis->to = n_names;
  }
  if (axis->count == 0)
    axis->count = (guint64)fmin(fabs(axis->to - axis->from), n_names) + 1;
  if (!hy_variable_check_value(variable, axis->to, &error))
    return hy_complain_option("vary", error);
  for (guint64 i = 0; i < MIN(axis->count, n_names + 1); i++)
    if (!hy_variable_check_value(variable, hy_sweep_axis_value(axis, i), &error))
      return hy_complain_option("vary", error);
  return HY_EXIT_OK;
}

static HyExit parse_axis(const HyProblem *problem, const char *text, HySweepAxis *axis) {
  g_autoptr(GError) error = NULL;
  if (!hy_vary_parse(problem->model, problem->settings, text, axis, &error))
    return hy_complain_option("vary", error);
  const HyVariable *variable = hy_varied_variable(problem->model->system, axis);
  if (variable->value_names)
    return complete_named_axis(variable, axis);
  if (axis->count == 0)
    return hy_complain(HY_EXIT_USAGE, _("--vary takes NAME=FROM:TO:COUNT, as in lambda=0.1:0.9:9"));
  return HY_EXIT_OK;
}

static HyExit parse_axes(const HyProblem *problem, const HyArguments *arguments, GArray *axes) {
  g_autofree const char **texts = hy_arguments_get_all(arguments, "vary");
  for (guint i = 0; texts[i]; i++) {
    HySweepAxis axis = {0};
    HY_TRY(parse_axis(problem, texts[i], &axis));
    for (guint k = 0; k < i; k++) {
      const HySweepAxis *earlier = &g_array_index(axes, HySweepAxis, k);
      if (earlier->kind == axis.kind && earlier->slot == axis.slot)
        return hy_complain(HY_EXIT_USAGE, _("`%s` and `%s` vary the same value; leave one out"), texts[k],
                           texts[i]);
    }
    g_array_append_val(axes, axis);
  }
  return HY_EXIT_OK;
}

static HyExit parse_shard(const char *text, HySweepPlan *plan) {
  g_auto(GStrv) parts = g_strsplit(text, "/", -1);
  guint64 shard, n_shards;
  if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &n_shards, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, n_shards, &shard, NULL))
    return hy_complain(HY_EXIT_USAGE, _("--shard takes K/N with K from 1 to N, as in 2/8"));
  plan->shard = shard - 1;
  plan->n_shards = n_shards;
  return HY_EXIT_OK;
}

static HyExit complete_plan(HySweepPlan *plan, const HyArguments *arguments, guint64 first_seed) {
  guint64 n_threads = 0;
  HY_TRY(hy_arguments_get_count(arguments, "threads", HY_MAX_SWEEP_THREADS, &n_threads));
  plan->n_threads = n_threads;
  HY_TRY(hy_arguments_get_count(arguments, "runs", HY_MAX_SWEEP_RUNS, &plan->n_seeds));
  if (first_seed + plan->n_seeds > LARGEST_SEED + 1)
    return hy_complain(HY_EXIT_USAGE, _("the seeds of --runs would pass 2^53; start from a smaller --seed"));
  if (plan->n_axes == 0 && plan->n_seeds == 0)
    return hy_complain(HY_EXIT_USAGE, _("a sweep needs --vary NAME=FROM:TO:COUNT, or --runs N"));
  if (hy_sweep_count(plan) == G_MAXUINT64)
    return hy_complain(HY_EXIT_USAGE, _("the sweep passes the limit of %.0f runs; use fewer values"),
                       (double)HY_MAX_SWEEP_RUNS);
  const char *shard = hy_arguments_get(arguments, "shard");
  plan->finds_exponent = hy_arguments_get(arguments, "lyapunov") != NULL;
  plan->carries = hy_arguments_get(arguments, "carry") != NULL;
  if (plan->carries && plan->n_axes == 0)
    return hy_complain(HY_EXIT_USAGE, _("--carry needs a --vary to carry the state along"));
  if (plan->carries && shard)
    return hy_complain(HY_EXIT_USAGE,
                       _("with --carry each run needs the one before, so there can be no --shard"));
  return shard ? parse_shard(shard, plan) : HY_EXIT_OK;
}

typedef struct {
  const HySweepPlan *plan;
  HyOutput *output;
  HyProgress bar;
  double n_runs, n_done, n_failed;
  char *first_failure;
  gboolean is_first_a_fault;
} Tally;

static gboolean receive(const HySweepRun *run, gpointer data) {
  Tally *tally = data;
  tally->n_done++;
  if (run->cause == HY_CAUSE_LIMIT_REACHED || run->cause == HY_CAUSE_SOLVER_FAILED) {
    tally->n_failed++;
    if (!tally->first_failure) {
      tally->first_failure = g_strdup(run->message);
      tally->is_first_a_fault = run->is_fault;
    }
  }
  gboolean is_written = hy_sweep_write_row(tally->plan, run, tally->output);
  if (run->has_next)
    return is_written;
  hy_progress_show(&tally->bar, tally->n_done / tally->n_runs, _("%.0f of %.0f runs"), tally->n_done,
                   tally->n_runs);
  return hy_output_flush(tally->output);
}

static HyExit run_plan(const HySweepPlan *plan, HyOutput *output, const char *path, gboolean is_silent) {
  Tally tally = {plan, output, hy_progress_start(is_silent), (double)hy_sweep_count(plan)};
  GCancellable *interrupt = hy_interrupt_catch();
  hy_sweep_write_header(plan, output);
  if (hy_output_flush(output))
    hy_sweep_run(plan, receive, &tally, interrupt);
  hy_progress_end(&tally.bar);
  g_autofree char *first_failure = tally.first_failure;
  HyExit status = hy_finish_result(output, path, tally.n_done < tally.n_runs);
  HyExit interrupted = hy_interrupt_release();

  if (first_failure)
    hy_complain_message(first_failure, tally.is_first_a_fault);
  if (tally.n_failed > 0)
    status = hy_complain(HY_EXIT_FAILURE, _("%.0f of %.0f runs failed; their rows give the cause"),
                         tally.n_failed, tally.n_done);
  if (interrupted)
    hy_remark(_("hyarc-cli: interrupted after %.0f of %.0f runs"), tally.n_done, tally.n_runs);
  return interrupted ? interrupted : status;
}

static gboolean apply_change(gconstpointer change, HySettings *settings, GError **error) {
  return hy_change_apply(change, settings, error);
}

/* Changes that are plain numbers are the same for every run, which is then spared the work. */
static const GPtrArray *changes_to_repeat(const HyProblem *problem) {
  for (guint i = 0; i < problem->changes->len; i++)
    if (hy_change_follows_settings(problem->changes->pdata[i]))
      return problem->changes;
  return NULL;
}

HyExit hy_sweep_command(const HyArguments *arguments) {
  g_auto(HyProblem) problem = {0};
  HY_TRY(hy_problem_open(&problem, arguments));
  g_autoptr(GArray) axes = g_array_new(FALSE, FALSE, sizeof(HySweepAxis));
  HY_TRY(parse_axes(&problem, arguments, axes));
  g_autoptr(GArray) redrawn = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < problem.changes->len; i++)
    hy_change_list_drawn(problem.changes->pdata[i], redrawn);
  HySweepPlan plan = {.settings = problem.settings,
                      .axes = (const HySweepAxis *)axes->data,
                      .n_axes = axes->len,
                      .changes = changes_to_repeat(&problem),
                      .apply_change = apply_change,
                      .redrawn = redrawn};
  HY_TRY(complete_plan(&plan, arguments, problem.inputs->options.seed));

  const char *path = hy_arguments_get(arguments, "csv");
  path = path ? path : "-";
  g_autoptr(HyOutput) output = NULL;
  HY_TRY(hy_open_destination(problem.files, path, hy_output_open_growing, &output));
  /* Rows on the terminal are progress enough. */
  return run_plan(&plan, output, path,
                  hy_arguments_get(arguments, "silent") || (hy_is_stdout(path) && isatty(STDOUT_FILENO)));
}
