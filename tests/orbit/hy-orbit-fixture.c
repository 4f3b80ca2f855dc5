#include "hy-orbit-fixture.h"

HyCase *hy_case_new(const char *model, const char *changes) {
  HyCase *subject = g_new0(HyCase, 1);
  subject->model =
      strchr(model, '\n') != NULL ? hy_test_compile("case.hyarc", model) : hy_test_bundled(model);
  subject->settings = hy_settings_new(subject->model->system);
  subject->solver = hy_solver_new(subject->model->system);
  hy_case_change(subject, changes);
  return subject;
}

void hy_case_free(HyCase *subject) {
  hy_solver_free(subject->solver);
  hy_inputs_unref(subject->inputs);
  hy_settings_free(subject->settings);
  hy_model_unref(subject->model);
  g_free(subject);
}

void hy_case_change(HyCase *subject, const char *changes) {
  hy_test_change(subject->model, subject->settings, changes);
  hy_inputs_unref(subject->inputs);
  subject->inputs = hy_settings_resolve(subject->settings, NULL);
  g_assert_nonnull(subject->inputs);
}

HyOrbit *hy_case_orbit(const HyCase *subject, const HyOrbitRequest *request) {
  g_autoptr(GError) error = NULL;
  HyOrbit *orbit = hy_orbit_find(subject->solver, subject->inputs, request, &error);
  g_assert_no_error(error);
  g_assert_cmpfloat(orbit->residual, <=, 1e-8);
  g_assert_cmpuint(orbit->arc->n_jumps, ==, orbit->jump_count);
  hy_assert_close(hy_arc_t(orbit->arc, orbit->arc->n_rows - 1) - hy_arc_t(orbit->arc, 0), orbit->period,
                  1e-7);
  return orbit;
}
