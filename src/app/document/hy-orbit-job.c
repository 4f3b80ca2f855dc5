#include "app/document/hy-orbit-job.h"

#define GRACE (150 * G_TIME_SPAN_MILLISECOND)

void hy_orbit_input_free(gpointer data) {
  HyOrbitInput *input = data;
  hy_solution_unref(input->solution);
  hy_view_unref(input->view);
  g_clear_pointer(&input->start, hy_found_orbit_unref);
  g_free(input);
}

void hy_orbit_job_submit(HyJob *job, HySolution *solution, HyView *view, HyFoundOrbit *start) {
  HyOrbitInput input = {hy_solution_ref(solution), hy_view_ref(view),
                        start ? hy_found_orbit_ref(start) : NULL};
  hy_job_submit_with_grace(job, g_memdup2(&input, sizeof input), GRACE);
}

HyOrbitAids hy_orbit_job_aids(const HyOrbitInput *input, HyJobCall *call) {
  return (HyOrbitAids){call->cancellable, hy_job_solver(call, input->solution->model->system), input->start};
}
