#include "app/document/hy-solve-job.h"

#include "solve/hy-solver.h"

typedef struct {
  HyModel *model;
  HySettings *settings;
  HyInputs *inputs;
} Request;

/* A system is compiled for solving once, and not for each move of a slider. */
typedef struct {
  const HySystem *system; /* kept alive by the solver */
  HySolver *solver;
} Scratch;

gpointer hy_solve_request_new(HyModel *model, const HySettings *settings, HyInputs *inputs) {
  Request *request = g_new(Request, 1);
  *request = (Request){hy_model_ref(model), hy_settings_copy(settings), hy_inputs_ref(inputs)};
  return request;
}

static void request_free(gpointer data) {
  Request *request = data;
  hy_inputs_unref(request->inputs);
  hy_settings_free(request->settings);
  hy_model_unref(request->model);
  g_free(request);
}

static void scratch_free(gpointer data) {
  Scratch *scratch = data;
  hy_solver_free(scratch->solver);
  g_free(scratch);
}

static HySolver *solver_for(HySystem *system, gpointer *kept) {
  Scratch *scratch = *kept;
  if (!scratch || scratch->system != system) {
    g_clear_pointer(kept, scratch_free);
    *kept = scratch = g_new(Scratch, 1);
    *scratch = (Scratch){system, hy_solver_new(system)};
  }
  return scratch->solver;
}

static void report_progress(double t, double j, gpointer call) {
  hy_job_report(call, g_memdup2(&(HyHybridTime){t, j}, sizeof(HyHybridTime)));
}

static gpointer solve(gconstpointer data, HyJobCall *call, GError **error) {
  const Request *request = data;
  HySolveRequest how = {.cancellable = call->cancellable, .progress = report_progress, .progress_data = call};
  g_autoptr(GError) fault = NULL;
  g_autoptr(HyArc) arc =
      hy_solver_run(solver_for(request->model->system, &call->scratch), request->inputs, &how, &fault);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  return hy_solution_new(request->model, request->settings, request->inputs, index,
                         fault ? fault->message : NULL);
}

static void solution_free(gpointer solution) {
  hy_solution_unref(solution);
}

const HyJobKind hy_solve_job = {"solve", solve, request_free, solution_free, g_free, scratch_free};
