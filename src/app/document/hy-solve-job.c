#include "app/document/hy-solve-job.h"

typedef struct {
  HyModel *model;
  HySettings *settings;
  HyInputs *inputs;
} Request;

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

void hy_job_solver_free(gpointer data) {
  Scratch *scratch = data;
  hy_solver_free(scratch->solver);
  g_free(scratch);
}

HySolver *hy_job_solver(HyJobCall *call, HySystem *system) {
  Scratch *scratch = call->scratch;
  if (!scratch || scratch->system != system) {
    g_clear_pointer(&call->scratch, hy_job_solver_free);
    call->scratch = scratch = g_new(Scratch, 1);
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
      hy_solver_run(hy_job_solver(call, request->model->system), request->inputs, &how, &fault);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  return hy_solution_new(request->model, request->settings, request->inputs, index,
                         fault ? fault->message : NULL);
}

const HyJobKind hy_solve_job = {
    "solve", solve, request_free, (GDestroyNotify)hy_solution_unref, g_free, hy_job_solver_free};
