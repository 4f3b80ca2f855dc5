/* The lessons and the tutorial show what their words say. */
#include "hy-bundled-runs.h"
#include "model/hy-assertions.h"
#include "model/hy-lesson.h"

static HyArc *solve_step_of(HyModel *model, const char *name, const char *changes) {
  g_autoptr(GError) error = NULL;
  const HyLessonStep *step = hy_model_find_step(model, name, &error);
  g_assert_no_error(error);
  g_autoptr(HySettings) settings = hy_lesson_step_settings(step, model, &error);
  g_assert_no_error(error);
  hy_test_change(model, settings, changes);
  return hy_test_solve_settings(settings);
}

G_GNUC_PRINTF(3, 4) static HyArc *vary_step(const char *lesson, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *changes = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(HyModel) model = hy_test_bundled(lesson);
  return solve_step_of(model, name, changes);
}

static HyArc *solve_step(const char *lesson, const char *name) {
  return vary_step(lesson, name, "%s", "");
}

static double jump_ratio(const HyArc *arc, gsize jump, const char *column) {
  return hy_test_after(arc, jump, column) / hy_test_before(arc, jump, column);
}

/* Over the flow that follows that jump. */
static double flow_ratio(const HyArc *arc, gsize jump, const char *column) {
  return hy_test_before(arc, jump + 1, column) / hy_test_after(arc, jump, column);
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
  g_autoptr(HyArc) touching = solve_step("lesson-priority", "touching");
  g_autoptr(HyArc) gap = solve_step("lesson-priority", "gap");
  hy_assert_close(hy_arc_flow_length(early, 1), 3, ACCURACY);
  hy_assert_close(hy_arc_flow_length(late, 1), 4.5, ACCURACY);
  hy_assert_close(hy_arc_flow_length(touching, 1), 4, ACCURACY);
  g_assert_cmpint(gap->cause, ==, HY_CAUSE_STATE_NOT_IN_C_UNION_D);
  hy_assert_close(hy_test_final(gap, "fuel"), 15, ACCURACY);
  double earliest = INFINITY, latest = 0;
  for (int seed = 2; seed < 62; seed++) {
    g_autoptr(HyArc) chance =
        vary_step("lesson-priority", seed == 2 ? "by-chance" : "bundle", "seed = %d", seed);
    for (gsize k = 0; k < chance->n_jumps; k++) {
      earliest = MIN(earliest, hy_arc_flow_length(chance, k));
      latest = MAX(latest, hy_arc_flow_length(chance, k));
      g_assert_cmpfloat(hy_test_before(chance, k, "fuel"), >=, 5);
    }
  }
  g_assert_cmpfloat(earliest, >=, 3 - ACCURACY);
  g_assert_cmpfloat(latest, <=, 4.5 + ACCURACY);
  /* 180 uniform draws span less than this with a chance below 1e-9. */
  g_assert_cmpfloat(latest - earliest, >, 1.3);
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
  g_autoptr(HyArc) by_number = vary_step("lesson-zeno", "right-automaton", "naive = 1");
  g_assert_cmpint(by_number->zeno.kind, ==, HY_ZENO_INSTANT);
  hy_assert_close(series->zeno.ratio, 0.8, ACCURACY);
  g_assert_cmpint(limit->cause, ==, HY_CAUSE_ZENO);
  hy_assert_close(limit->zeno.time, hy_test_zeno_time(0.8), ACCURACY);
  hy_assert_close(runaway->zeno.time, hy_test_zeno_time(0.95), ACCURACY);
  g_autoptr(HyArc) elastic = solve_step("lesson-zeno", "nearly-elastic");
  hy_assert_close(elastic->zeno.time, hy_test_zeno_time(0.99), ACCURACY);
  g_autoptr(HyArc) flight = solve_step("lesson-zeno", "flight");
  hy_assert_close(hy_arc_flow_length(flight, 0), 2 * 4 / 9.8, ACCURACY);
  hy_assert_close(hy_test_final(rest, "resting"), 1, 0);
  g_assert_cmpint(rest->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
}

/* The robot's path is straight in each mode, so its turns can be constructed. Returns the count of jumps. */
static guint construct_zigzag(double epsilon, double *duration) {
  double x = -3, y = 0.6;
  *duration = 0;
  for (guint jumps = 0;; jumps += 2) {
    const double way = hypot(3 - x, y), ux = (3 - x) / way, uy = -y / way;
    const double along = -(x * ux + y * uy), across = x * uy - y * ux;
    if (along <= 0 || fabs(across) > 1) {
      *duration += way - 0.1;
      return jumps;
    }
    const double length = along - sqrt(1 - across * across);
    x = (1 + epsilon) * (x + length * ux);
    y = (1 + epsilon) * (y + length * uy);
    *duration += length + epsilon;
  }
}

static void test_robot_backs_off(void) {
  g_autoptr(HyArc) blind = solve_step("lesson-automata", "seek");
  g_assert_cmpstr(blind->stop_label, ==, "crashed");
  hy_assert_close(hy_test_final(blind, "t"), (18.36 - sqrt(0.36 * 36.36 - 1.8 * 1.8)) / sqrt(36.36),
                  ACCURACY);
  g_autoptr(HyArc) chatter = solve_step("lesson-automata", "chatter");
  g_assert_cmpint(chatter->zeno.kind, ==, HY_ZENO_INSTANT);

  const double bands[] = {0.3, 0.03, 0.005};
  for (gsize i = 0; i < G_N_ELEMENTS(bands); i++) {
    g_autoptr(HyArc) arc = vary_step("lesson-automata", "hysteresis", "epsilon = %g", bands[i]);
    double duration;
    g_assert_cmpuint(arc->n_jumps, ==, construct_zigzag(bands[i], &duration));
    g_assert_cmpstr(arc->stop_label, ==, "arrived");
    hy_assert_close(hy_test_final(arc, "t"), duration, ACCURACY);
    hy_assert_close(hy_arc_flow_length(arc, 1), bands[i], ACCURACY);
  }
  double duration;
  g_assert_cmpfloat_with_epsilon(
      (double)construct_zigzag(0.005, &duration) / construct_zigzag(0.05, &duration), 10, 1);

  g_autoptr(HyArc) trap = solve_step("lesson-automata", "trap");
  g_assert_cmpint(trap->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  hy_assert_close(hy_test_measure(trap, "closest"), 1, ACCURACY);
  for (gsize k = 1; k < trap->n_jumps; k++)
    hy_assert_close(hy_arc_flow_length(trap, k), 0.3, ACCURACY);
}

static void test_robot_goes_round(void) {
  for (int i = -10; i <= 10; i++) {
    g_autoptr(HyArc) arc = vary_step("lesson-automata", "many-starts", "p(2) = %g", i / 4.0);
    g_assert_cmpstr(arc->stop_label, ==, "arrived");
    g_assert_cmpuint(arc->n_jumps, <=, 2);
    g_assert_cmpfloat(hy_test_measure(arc, "closest"), >=, 1 - ACCURACY);
    /* Head on: to the circle, along it, and down the tangent. */
    if (i == 0)
      hy_assert_close(hy_test_final(arc, "t"), 2 + G_PI - acos(1.0 / 3) + sqrt(8) - 0.1, ACCURACY);
  }
}

static void test_lyapunov(void) {
  const double c = 0.4, omega = sqrt(1 - c * c / 4), swing = exp(-c * G_PI / omega);
  g_autoptr(HyArc) energy = solve_step("lesson-lyapunov", "energy");
  g_autoptr(HyArc) flows = solve_step("lesson-lyapunov", "flows");
  g_autoptr(HyArc) jumps = solve_step("lesson-lyapunov", "jumps");
  g_autoptr(HyArc) kick = solve_step("lesson-lyapunov", "kick");
  hy_assert_close(hy_test_final(energy, "V"), 2, ACCURACY);
  hy_assert_close(flow_ratio(flows, 0, "V"), swing, ACCURACY);
  hy_assert_close(jump_ratio(jumps, 0, "V"), 0.49, ACCURACY);
  hy_assert_close(jump_ratio(kick, 0, "V"), 1.69, ACCURACY);
  g_assert_cmpfloat(1.69 * flow_ratio(kick, 0, "V"), <, 1);

  for (int i = 0; i < 4; i++) {
    const double k = (double[]){0.16, 0.17, 0.40, 0.41}[i];
    g_autoptr(HyArc) trade = vary_step("lesson-lyapunov", "trade", "k = %g", k);
    hy_assert_close(jump_ratio(trade, 0, "W"), 1.69 * exp(-k * G_PI), ACCURACY);
    hy_assert_close(flow_ratio(trade, 0, "W"), swing * exp(k * G_PI), ACCURACY);
    g_assert_cmpint(jump_ratio(trade, 0, "W") < 1 && flow_ratio(trade, 0, "W") < 1, ==, i == 1 || i == 2);
  }

  g_autoptr(HyArc) limit = solve_step("lesson-lyapunov", "limit");
  hy_assert_close(jump_ratio(limit, 0, "W") * flow_ratio(limit, 0, "W"), 4 * swing, ACCURACY);
  g_assert_cmpfloat_with_epsilon(1 / sqrt(swing), 1.9, 0.005);
}

/* Floquet's exponent. Without the damping, a period's matrix has the determinant 1 and this trace. */
static double growth_rate(double dwell) {
  const double trace = 2 - 6.25 * pow(sin(2 * dwell), 2);
  return acosh(MAX(fabs(trace) / 2, 1)) / (2 * dwell) - 0.25;
}

static void test_dwell_time(void) {
  g_autoptr(HyArc) alone = vary_step("lesson-dwell-time", "stable-modes", "q = wide");
  hy_assert_close(hy_test_final(alone, "x"), exp(-0.25 * 14) * cos(2 * 14), ACCURACY);
  g_autoptr(HyArc) unstable = solve_step("lesson-dwell-time", "unstable");
  hy_assert_close(hy_test_after(unstable, 0, "y"), -2 * exp(-G_PI / 16), ACCURACY);
  g_assert_cmpfloat_with_epsilon(hy_test_after(unstable, 1, "x") / hy_test_after(unstable, 0, "y"), 1.64,
                                 0.005);
  hy_assert_close(jump_ratio(unstable, 0, "V"), 4, ACCURACY);

  g_autoptr(HyArc) slow = solve_step("lesson-dwell-time", "dwell");
  for (gsize k = 0; k + 1 < slow->n_jumps; k++) {
    hy_assert_close(flow_ratio(slow, k, "V"), exp(-2 * 0.25 * 2.8), ACCURACY);
    g_assert_cmpfloat(jump_ratio(slow, k, "V") * flow_ratio(slow, k, "V"), <, 1);
  }
  g_assert_cmpfloat_with_epsilon(G_LN2 / 0.25, 2.77, 0.005);

  const double edges[] = {0.47, 1.08, 2.15, 2.50};
  for (gsize i = 0; i < G_N_ELEMENTS(edges); i++)
    g_assert_cmpfloat(growth_rate(edges[i] - 0.005) * growth_rate(edges[i] + 0.005), <, 0);
  for (int i = 1; i <= 20; i++) {
    const double dwell = i / 5.0;
    g_autoptr(HyArc) arc = vary_step("lesson-dwell-time", "sweep", "T = %g", dwell);
    /* A bounded factor, over 300 s, parts the measure from its limit. */
    g_assert_cmpfloat_with_epsilon(hy_test_measure(arc, "growth"), growth_rate(dwell), 0.01);
    g_assert_cmpint(hy_test_measure(arc, "growth") > 0, ==,
                    (dwell > edges[0] && dwell < edges[1]) || (dwell > edges[2] && dwell < edges[3]));
  }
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
  return hy_test_solve_settings(settings);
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
  g_autoptr(HyArc) steady = solve_step_of(model, "steady", "");
  hy_assert_close(hy_test_measure(steady, "fastest"), impact, ACCURACY);
  g_autoptr(HyArc) tired = solve_step_of(model, "tired", "");
  hy_assert_close(tired->zeno.time, hy_test_zeno_time(0.75), ACCURACY);
}

/* After each spawning the stock follows Ricker's map, whose fixed point is e. A two-cycle has that mean. */
static void test_limit_cycles(void) {
  g_autoptr(HyArc) settle = solve_step("lesson-limit-cycles", "settle");
  hy_assert_close(hy_test_after(settle, 13, "n"), G_E, 1e-3);
  g_autoptr(HyArc) doubling = solve_step("lesson-limit-cycles", "doubling");
  double one = hy_test_after(doubling, 37, "n"), other = hy_test_after(doubling, 38, "n");
  hy_assert_close(one + other, 2 * G_E, 1e-6);
  g_assert_cmpfloat(fabs(one - other), >, 3);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lessons/hybrid-time", test_hybrid_time);
  g_test_add_func("/lessons/priority", test_priority);
  g_test_add_func("/lessons/zeno", test_zeno);
  g_test_add_func("/lessons/automata/backing-off", test_robot_backs_off);
  g_test_add_func("/lessons/automata/going-round", test_robot_goes_round);
  g_test_add_func("/lessons/lyapunov", test_lyapunov);
  g_test_add_func("/lessons/dwell-time", test_dwell_time);
  g_test_add_func("/lessons/limit-cycles", test_limit_cycles);
  g_test_add_func("/lessons/tutorial", test_tutorial);
  return g_test_run();
}
