/* The lessons and the tutorial show what their words say. */
#include "hy-bundled-runs.h"
#include "model/hy-assertions.h"
#include "model/hy-lesson.h"

static HyArc *solve_step_of(HyModel *model, const char *name) {
  g_autoptr(GError) error = NULL;
  const HyLessonStep *step = hy_model_find_step(model, name, &error);
  g_assert_no_error(error);
  g_autoptr(HySettings) settings = hy_lesson_step_settings(step, model, &error);
  g_assert_no_error(error);
  return hy_test_solve_with(model, settings);
}

static HyArc *solve_step(const char *lesson, const char *name) {
  g_autoptr(HyModel) model = hy_test_bundled(lesson);
  return solve_step_of(model, name);
}

static void test_hybrid_time(void) {
  g_autoptr(HyArc) flow = solve_step("lesson-hybrid-time", "flow");
  g_assert_cmpuint(flow->n_jumps, ==, 0);
  g_autoptr(HyArc) arc = solve_step("lesson-hybrid-time", "together");
  const double times[] = {2, 4, 6, 6, 8, 10, 12, 12};
  g_assert_cmpuint(arc->n_jumps, ==, G_N_ELEMENTS(times));
  for (gsize k = 0; k < arc->n_jumps; k++)
    hy_assert_close(hy_test_after(arc, k, "t"), times[k], ACCURACY);
}

static void test_priority(void) {
  g_autoptr(HyArc) early = solve_step("lesson-priority", "jump-first");
  g_autoptr(HyArc) late = solve_step("lesson-priority", "flow-first");
  g_autoptr(HyArc) chance = solve_step("lesson-priority", "by-chance");
  g_autoptr(HyArc) touching = solve_step("lesson-priority", "touching");
  g_autoptr(HyArc) gap = solve_step("lesson-priority", "gap");
  hy_assert_close(hy_arc_flow_length(early, 1), 3, ACCURACY);
  hy_assert_close(hy_arc_flow_length(late, 1), 4.5, ACCURACY);
  hy_assert_close(hy_arc_flow_length(touching, 1), 4, ACCURACY);
  g_assert_cmpint(gap->cause, ==, HY_CAUSE_STATE_NOT_IN_C_UNION_D);
  hy_assert_close(hy_test_final(gap, "fuel"), 15, ACCURACY);
  double earliest = INFINITY, latest = 0;
  for (gsize k = 0; k < chance->n_jumps; k++) {
    earliest = MIN(earliest, hy_arc_flow_length(chance, k));
    latest = MAX(latest, hy_arc_flow_length(chance, k));
  }
  g_assert_cmpfloat(earliest, >=, 3 - ACCURACY);
  g_assert_cmpfloat(latest, <=, 4.5 + ACCURACY);
  g_assert_cmpfloat(latest - earliest, >, 0.1);
}

static void test_zeno(void) {
  g_autoptr(HyArc) fall = solve_step("lesson-zeno", "fall");
  g_autoptr(HyArc) naive = solve_step("lesson-zeno", "naive-guard");
  g_autoptr(HyArc) series = solve_step("lesson-zeno", "series");
  g_autoptr(HyArc) limit = solve_step("lesson-zeno", "limit");
  g_autoptr(HyArc) runaway = solve_step("lesson-zeno", "runaway");
  g_autoptr(HyArc) rest = solve_step("lesson-zeno", "rest");
  g_assert_cmpuint(fall->n_jumps, ==, 0);
  g_assert_cmpint(naive->zeno.kind, ==, HY_ZENO_INSTANT);
  hy_assert_close(series->zeno.ratio, 0.8, ACCURACY);
  g_assert_cmpint(limit->cause, ==, HY_CAUSE_ZENO);
  hy_assert_close(limit->zeno.time, hy_test_zeno_time(0.8), ACCURACY);
  hy_assert_close(runaway->zeno.time, hy_test_zeno_time(0.95), ACCURACY);
  hy_assert_close(hy_test_final(rest, "resting"), 1, 0);
  g_assert_cmpint(rest->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
}

/* The model that the first `count` listings make, one below another. */
static HyModel *tutorial_model(guint count) {
  g_autofree char *page = NULL;
  g_assert_true(g_file_get_contents(DOCS_FOLDER "/tutorial.md", &page, NULL, NULL));
  g_auto(GStrv) parts = g_strsplit(page, "```matlab\n", -1);
  g_assert_cmpuint(g_strv_length(parts) - 1, ==, 6);
  g_autoptr(GString) text = g_string_new("");
  for (guint i = 1; i <= count; i++)
    g_string_append_len(text, parts[i], strstr(parts[i], "```") - parts[i]);
  return hy_test_compile("tutorial", text->str);
}

static HyArc *solve_tutorial(guint count) {
  g_autoptr(HyModel) model = tutorial_model(count);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(GArray) results = hy_model_check_assertions(model, inputs);
  for (guint i = 0; i < results->len; i++)
    g_assert_null(g_array_index(results, HyAssertionResult, i).failure);
  return hy_test_solve_with(model, settings);
}

static void test_tutorial(void) {
  const double first = sqrt(2 / 9.8), impact = sqrt(2 * 9.8);
  g_autoptr(HyArc) falling = solve_tutorial(1);
  g_assert_cmpint(falling->cause, ==, HY_CAUSE_STATE_NOT_IN_C_UNION_D);
  hy_assert_close(hy_test_final(falling, "t"), first, ACCURACY);
  for (guint count = 2; count <= 6; count++) {
    g_autoptr(HyArc) arc = solve_tutorial(count);
    for (gsize k = 0; k < 10; k++)
      hy_assert_close(hy_test_after(arc, k, "v"), 2 + (impact - 2) * pow(0.75, k + 1), ACCURACY);
  }
  g_autoptr(HyModel) model = tutorial_model(6);
  g_autoptr(HyArc) tired = solve_step_of(model, "tired");
  hy_assert_close(tired->zeno.time, hy_test_zeno_time(0.75), ACCURACY);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/hybrid-time", test_hybrid_time);
  g_test_add_func("/lessons/priority", test_priority);
  g_test_add_func("/lessons/zeno", test_zeno);
  g_test_add_func("/lessons/tutorial", test_tutorial);
  return g_test_run();
}
