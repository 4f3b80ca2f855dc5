/* `orbit`: one period as the arc, with its multipliers and its branch in the summary. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/hy-suggest.h"
#include "cli/hy-commands.h"
#include "cli/hy-delivery.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-orbit-report.h"
#include "cli/hy-progress.h"
#include "model/hy-typed.h"

typedef struct {
  const HyProblem *problem;
  const char *period; /* as it was typed, or NULL */
  HyOrbitRequest find;
  HyBranchRequest follow;
  char *followed; /* the parameter's name, or NULL */
  HyProgress bar;
  const char *doing;
  HyBranch *branch;
} Job;

static void job_clear(Job *job) {
  g_free(job->followed);
  hy_branch_free(job->branch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static HyExit parse_number(const HyProblem *problem, const char *option, const char *text, double *number) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) typed = hy_typed_numbers(problem->model, problem->settings, text, &error);
  if (!typed)
    return hy_complain_option(option, error);
  if (typed->len != 1 || !isfinite(g_array_index(typed, double, 0)))
    return hy_complain(HY_EXIT_USAGE, _("--%s: `%s` is not one finite number"), option, text);
  *number = g_array_index(typed, double, 0);
  return HY_EXIT_OK;
}

static HyExit parse_search(Job *job, const HyArguments *arguments) {
  job->period = hy_arguments_get(arguments, "period");
  if (job->period)
    HY_TRY(parse_number(job->problem, "period", job->period, &job->find.forcing));
  if (job->period && !(job->find.forcing > 0))
    return hy_complain(HY_EXIT_USAGE, _("--%s takes a finite number above zero"), "period");
  double count = 0;
  HY_TRY(hy_arguments_get_numbers(arguments, "jumps", &count, 1));
  if (!(count >= 0 && count <= HY_MAX_ORBIT_JUMPS && count == floor(count)))
    return hy_complain(HY_EXIT_USAGE, _("--jumps takes a whole number from 0 to %d"), HY_MAX_ORBIT_JUMPS);
  job->find.counts_jumps = hy_arguments_get(arguments, "jumps") != NULL;
  job->find.jump_count = (guint)count;
  return HY_EXIT_OK;
}

static HyExit find_parameter(const HyVariables *parameters, const char *name, guint *slot) {
  g_auto(GStrv) names = hy_variables_slot_names(parameters);
  for (*slot = 0; names[*slot]; ++*slot)
    if (g_str_equal(names[*slot], name))
      return HY_EXIT_OK;
  const HyVariable *whole = hy_variables_find(parameters, name);
  const char *nearest = whole ? names[whole->first_slot] : hy_suggest(name, (const char *const *)names, -1);
  if (nearest)
    return hy_complain(HY_EXIT_USAGE, _("--follow takes one parameter, and `%s` is none; did you mean `%s`?"),
                       name, nearest);
  return hy_complain(HY_EXIT_USAGE,
                     _("--follow takes one parameter, and `%s` is none; `hyarc-cli check` lists them"), name);
}

static HyExit parse_follow(Job *job, const HyArguments *arguments) {
  const char *text = hy_arguments_get(arguments, "follow");
  if (!text && hy_arguments_get(arguments, "branch-csv"))
    return hy_complain(HY_EXIT_USAGE, _("--branch-csv needs --follow NAME=TO"));
  if (!text)
    return HY_EXIT_OK;
  g_auto(GStrv) sides = g_strsplit(text, "=", 2);
  if (g_strv_length(sides) != 2)
    return hy_complain(HY_EXIT_USAGE, _("--follow takes NAME=TO, as in slope=0.016"));
  job->followed = g_strdup(g_strstrip(sides[0]));
  HY_TRY(find_parameter(&job->problem->model->system->parameters, job->followed, &job->follow.slot));
  return parse_number(job->problem, "follow", sides[1], &job->follow.to);
}

static void show_progress(double share, gpointer data) {
  Job *job = data;
  hy_progress_show(&job->bar, share, "%s", job->doing);
}

static double forcing_of(const HySettings *settings, gpointer data) {
  const Job *job = data;
  g_autoptr(GArray) typed = hy_typed_numbers(job->problem->model, settings, job->period, NULL);
  return typed && typed->len == 1 ? g_array_index(typed, double, 0) : NAN;
}

/* What was set in terms of the parameter follows it, as in a sweep. */
static HySettings *settings_at(double value, gpointer data) {
  const Job *job = data;
  const GPtrArray *changes = job->problem->changes;
  g_autoptr(HySettings) settings = hy_settings_new(job->problem->model->system);
  for (guint i = 0; i < changes->len; i++) {
    hy_settings_set(settings, HY_SLOT_PARAMETER, job->follow.slot, value);
    if (!hy_change_apply(changes->pdata[i], settings, NULL))
      return NULL;
  }
  return g_steal_pointer(&settings);
}

static HyOrbit *search(Job *job, gboolean is_silent, GError **error) {
  const HyProblem *problem = job->problem;
  g_autoptr(HySolver) solver = hy_solver_new(problem->model->system);
  job->bar = hy_progress_start(is_silent);
  job->doing = _("finding the orbit");
  job->find.watch = (HyOrbitWatch){hy_interrupt_catch(), job->bar.is_wanted ? show_progress : NULL, job};
  HyOrbit *orbit = hy_orbit_find(solver, problem->inputs, &job->find, error);
  if (orbit && job->followed) {
    job->doing = _("following the orbit");
    job->follow = (HyBranchRequest){problem->settings, job->follow.slot, job->follow.to, job->find.watch,
                                    forcing_of,        settings_at,      .data = job};
    job->branch = hy_orbit_follow(solver, orbit, &job->follow);
  }
  hy_progress_end(&job->bar);
  return orbit;
}

static void write_branch(HyOutput *output, gconstpointer data) {
  const Job *job = data;
  hy_branch_write_csv(job->branch, job->problem->model->system, job->follow.slot, output);
}

/* The arc as the solution of settings that start on it, for what a figure solves again. */
static HySolution *solution_of(const HyProblem *problem, const HyOrbit *orbit) {
  const HyArc *arc = orbit->arc;
  g_autoptr(HySettings) settings = hy_settings_copy(problem->settings);
  for (guint slot = 0; slot < arc->n_states; slot++)
    hy_settings_set(settings, HY_SLOT_INITIAL_STATE, slot, hy_orbit_x0(orbit)[slot]);
  const double t0 = hy_arc_t(arc, 0), j0 = hy_arc_j(arc, 0);
  const double tspan[] = {t0, t0 + (orbit->jump_count > 0 ? 2 : 1) * orbit->period},
               jspan[] = {j0, j0 + MAX(orbit->jump_count, 1)};
  hy_settings_set_option(settings, HY_OPTION_TSPAN, (HyOptionValue){NULL, tspan, 2}, NULL);
  hy_settings_set_option(settings, HY_OPTION_JSPAN, (HyOptionValue){NULL, jspan, 2}, NULL);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(orbit->arc);
  return inputs ? hy_solution_new(problem->model, settings, inputs, index, NULL) : NULL;
}

static HyExit complain_of_no_orbit(const GError *error) {
  if (error->code == HY_ORBIT_ERROR_NEEDS_PERIOD)
    return hy_complain(HY_EXIT_FAILURE, _("%s; give it with --period, as in --period '2*pi/omega'"),
                       error->message);
  return hy_complain(HY_EXIT_FAILURE, "%s", error->message);
}

HyExit hy_orbit_command(const HyArguments *arguments) {
  g_auto(HyProblem) problem = {0};
  HY_TRY(hy_problem_open(&problem, arguments));
  g_auto(Job) job = {&problem};
  HY_TRY(parse_search(&job, arguments));
  HY_TRY(parse_follow(&job, arguments));
  g_autoptr(HySolution) blank = hy_solution_new_blank(problem.model, problem.settings);
  g_auto(HyDelivery) delivery = {0};
  HY_TRY(hy_delivery_init(&delivery, arguments, &problem, blank->arc));
  HY_TRY(hy_problem_check_assertions(&problem, NULL));

  g_autoptr(GError) error = NULL;
  g_autoptr(HyOrbit) orbit = search(&job, hy_arguments_get(arguments, "silent") != NULL, &error);
  HyExit interrupted = hy_interrupt_release();
  if (!orbit) {
    HyExit failed = complain_of_no_orbit(error);
    return interrupted ? interrupted : failed;
  }
  g_auto(GStrv) notes = hy_orbit_report_notes(orbit, job.branch, job.followed);
  for (guint i = 0; notes[i]; i++)
    hy_remark(_("hyarc-cli: note: %s"), notes[i]);
  g_autofree char *words = hy_orbit_report_words(orbit, job.branch, job.followed);
  g_autofree char *members = hy_orbit_report_json(orbit, job.branch, notes);
  g_autoptr(HySolution) solution = delivery.drawing.needs_whole_state ? solution_of(&problem, orbit) : NULL;
  delivery.drawing.solution = solution;
  delivery.summary = (HySummaryParts){.statement = words, .members = members};
  delivery.branch = (HyBranchWriter){write_branch, &job, job.branch && job.branch->end == HY_BRANCH_CANCELED};
  HyExit delivered = hy_delivery_run(&delivery, orbit->arc, problem.model->title);
  interrupted = hy_interrupt_release();
  return interrupted ? interrupted : delivered;
}
