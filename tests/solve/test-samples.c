/* Which samples an arc gets. */
#include "hy-solving.h"

static double worst_chord(const HyArc *arc, guint column, double (*exact)(double)) {
  double worst = 0;
  for (gsize row = 1; row < arc->n_rows; row++) {
    const double chord = (hy_arc_columns(arc, row - 1)[column] + hy_arc_columns(arc, row)[column]) / 2;
    worst = fmax(worst, fabs(chord - exact((hy_arc_t(arc, row - 1) + hy_arc_t(arc, row)) / 2)));
  }
  return worst;
}

static double fast_wave(double t) {
  return sin(20 * t);
}

static void test_chords_stay_close(void) {
  const char *text = "state y = 0; state w = 20; flow, y' = w; w' = -400 * y; end";
  const char *const methods[] = {"method=auto", "method=rk8pd", "method=radau", "method=bsimp"};
  for (guint i = 0; i < G_N_ELEMENTS(methods); i++) {
    g_autoptr(HyArc) arc = hy_test_solve(text, methods[i]);
    g_assert_cmpfloat(worst_chord(arc, 0, fast_wave), <=, 0.001 * 2);
    /* Evenly spaced, 1,600 samples would do. */
    g_assert_cmpuint(arc->n_rows, <, 5000);
  }
}

static void test_outputs_are_smooth(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 0; flow, x' = 1; end; output y = sin(20 * x)", "tspan=0,100");
  g_assert_cmpfloat(worst_chord(arc, 1, fast_wave), <=, 0.001 * 2 * 2);
}

static double narrow_peaks(double t) {
  return exp(-pow(30 * cos(5 * t), 2));
}

/* One step of Taylor's method is most of a swing. */
static void test_outputs_peak_within_long_steps(void) {
  g_autoptr(HyArc) arc = hy_test_solve(
      "state x = 1; state v = 0; flow, x' = v; v' = -25 * x; end; output y = exp(-(30 * x)^2)", "tspan=0,10");
  g_assert_cmpfloat(worst_chord(arc, 2, narrow_peaks), <=, 0.05);
  g_assert_cmpuint(arc->n_rows, <, 5000);
}

/* Each is 0 but for rounding and the integrator's error. */
static void test_noise_gets_no_samples(void) {
  const char *const cases[][2] = {
      {BALL, "9.8 * h + v^2 / 2 - 9.8"},
      {"state x = 1; state v = 0; flow, x' = v; v' = -x; end", "x^2 + v^2 - 1"},
      {"state x = 0; flow, x' = 1; end", "sin(t)^2 + cos(t)^2 - 1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *changes = i == 0 ? "lambda=1" : "";
    g_autofree char *text = g_strdup_printf("%s\noutput drift = %s", cases[i][0], cases[i][1]);
    g_autoptr(HyArc) plain = hy_test_solve(cases[i][0], changes), arc = hy_test_solve(text, changes);
    g_assert_cmpuint(arc->n_rows, <, 1.2 * (double)plain->n_rows);
  }
}

static double wave_on_pressure(double t) {
  return 101325 + fast_wave(t);
}

static void test_outputs_on_an_offset(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = 0; flow, x' = 1; end; output y = 101325 + sin(20 * x)", "");
  g_assert_cmpfloat(worst_chord(arc, 1, wave_on_pressure), <=, 0.002 * 2);
  g_autoptr(HyArc) loose =
      hy_test_solve("state x = 0; flow, x' = 1; end; output y = sin(20 * t)", "reltol=1e-3");
  g_assert_cmpfloat(worst_chord(loose, 1, fast_wave), <=, 0.002 * 2);
}

static void test_outputs_after_infinity(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 0; flow, x' = 1; end; output y = sin(20 * x) + 1e-9 / x", "");
  g_assert_true(isinf(hy_arc_columns(arc, 0)[1]));
  for (gsize row = 2; row < arc->n_rows; row++)
    hy_assert_close(2 + (hy_arc_columns(arc, row - 1)[1] + hy_arc_columns(arc, row)[1]) / 2,
                    2 + fast_wave((hy_arc_t(arc, row - 1) + hy_arc_t(arc, row)) / 2), 0.02);
}

static void test_late_samples_differ_in_time(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 0; flow, x' = 1; end; output y = atan(tan(3 * x))", "tspan=1e12,1e12+10");
  for (gsize row = 1; row < arc->n_rows; row++)
    g_assert_cmpfloat(hy_arc_t(arc, row), >, hy_arc_t(arc, row - 1));
}

/* A bounce a million times shorter than the first is drawn as finely. */
static void test_small_bounces_are_smooth(void) {
  g_autoptr(HyArc) arc = hy_test_solve(BALL, "lambda=0.5");
  g_assert_cmpfloat(hy_arc_flow_length(arc, 21), <, 1e-6 * hy_arc_flow_length(arc, 1));
  g_assert_cmpuint(arc->jump_rows[21] - arc->jump_rows[20], >=, 30);
}

/* Bounce k rises to 0.81^k. A sketch may be off by 7% of that, and by a hundred-thousandth of the first drop.
 */
static void test_sketch(void) {
  g_autoptr(HyModel) model = hy_test_model(BALL);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, &(HySolveRequest){.is_sketch = TRUE}, NULL);
  hy_assert_close(arc->zeno.time, ZENO_TIME(0.9), 1e-9);
  for (gsize k = 1; k < arc->n_jumps; k++) {
    double highest = 0;
    for (gsize row = arc->jump_rows[k - 1]; row < arc->jump_rows[k]; row++)
      highest = fmax(highest, hy_arc_columns(arc, row)[0]);
    g_assert_cmpfloat(highest, >=, 0.93 * pow(0.81, (double)k) - 1e-5);
  }
  g_assert_cmpuint(arc->n_rows, <, 8 * arc->n_jumps);
}

static void test_grid_meets_jumps(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = 0; flow, x' = 1; end; jump when x >= 0.3, x+ = 0; end",
                                       "tspan=0,1 sample=0.1");
  const double times[] = {0, 0.1, 0.2, 0.3, 0.3, 0.4, 0.5, 0.6, 0.6, 0.7, 0.8, 0.9, 0.9, 1};
  g_assert_cmpuint(arc->n_rows, ==, G_N_ELEMENTS(times));
  for (gsize row = 0; row < arc->n_rows; row++)
    hy_assert_close(hy_arc_t(arc, row), times[row], 1e-14);
}

static void test_grid_ignores_switches(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 1.1; flow, x' = -sign(x) + (t > 3.3) * 2; end", "tspan=-1,4.2 sample=1");
  g_assert_cmpuint(arc->n_rows, ==, 7);
  g_assert_cmpfloat(hy_arc_t(arc, 5), ==, 4);
  hy_assert_close(hy_test_final(arc, 0), 0.9, 1e-12);
}

static double trapezoid(const HyArc *arc, guint column) {
  double area = 0;
  for (gsize row = 1; row < arc->n_rows; row++)
    area += (hy_arc_t(arc, row) - hy_arc_t(arc, row - 1)) *
            (hy_arc_columns(arc, row - 1)[column] + hy_arc_columns(arc, row)[column]) / 2;
  return area;
}

static void test_stepping_outputs(void) {
  g_autoptr(HyArc) pulses =
      hy_test_solve("state x = 0; on = mod(t, 1) < 0.3; flow, x' = on; end; output gate = on", "");
  hy_assert_close(trapezoid(pulses, 1), 3, 1e-11);
  g_assert_cmpuint(pulses->switches->len, ==, 19);
  for (guint i = 0; i < 19; i++)
    hy_assert_close(g_array_index(pulses->switches, double, i),
                    (i + 1 - (i + 1) % 2) / 2.0 + (i % 2 ? 0 : 0.3), 1e-13);

  /* x is 1001 at t = 1, and there `u` has neither side's value. */
  g_autoptr(HyArc) relay =
      hy_test_solve("state x = 1000; s = 2 + sign(x - 1001); flow, x' = s; end; output u = s", "tspan=0,2");
  hy_assert_close(trapezoid(relay, 1), 1 + 3, 1e-10);
  g_assert_cmpuint(relay->switches->len, ==, 1);
}

static void test_outputs_that_step_alone(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = 0; flow, x' = 1; end; output a = t > 1.2345\n"
                                       "output b = 1.2345 < x < 1.2346; output c = mod(t, 1) < 0.003\n"
                                       "output d = (x - pi) / abs(x - pi)",
                                       "");
  hy_assert_close(trapezoid(arc, 1), 10 - 1.2345, 1e-11);
  hy_assert_close(trapezoid(arc, 2), 1e-4, 1e-8);
  hy_assert_close(trapezoid(arc, 3), 0.03, 1e-7);
  hy_assert_close(trapezoid(arc, 4), 10 - 2 * G_PI, 1e-11);
}

static void test_jumps_are_no_switches(void) {
  g_autoptr(HyArc) arc = hy_test_solve(BALL, "");
  g_assert_cmpuint(arc->switches->len, ==, 0);
}

static void test_every_zeno_point(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state h = 1, state v = 0\n"
                                       "flow when h >= 0, h' = v; v' = -8; end\n"
                                       "jump when h <= 0 && v <= 0, v+ = -0.5 * v; end\n"
                                       "zeno, h+ = 1; v+ = 0; end",
                                       "tspan=0,5 jspan=0,Inf");
  g_assert_cmpuint(arc->zeno_points->len, ==, 3);
  for (guint i = 0; i < 3; i++) {
    hy_assert_close(g_array_index(arc->zeno_points, HyZeno, i).time, 1.5 * (i + 1), 1e-7);
    g_assert_true(g_array_index(arc->zeno_points, HyZeno, i).passed);
  }
  g_autoptr(HyArc) forecast = hy_test_solve(BALL, "jspan=0,20");
  g_assert_cmpint(forecast->zeno.kind, ==, HY_ZENO_ACCUMULATION);
  g_assert_cmpuint(forecast->zeno_points->len, ==, 0);
}

static void test_marks_and_jumps_only(void) {
  g_autoptr(HyModel) model = hy_test_model(BALL);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "tspan=0,1");
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  const HySolveRequest request = {.marks = (double[]){-1, 0.25, 7}, .n_marks = 3, .jumps_only = TRUE};
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, &request, NULL);
  g_assert_cmpuint(arc->n_rows, ==, 5);
  g_assert_cmpfloat(hy_arc_t(arc, 1), ==, 0.25);
  hy_assert_close(hy_arc_columns(arc, 1)[0], 1 - 4.9 / 16, 1e-14);
  g_assert_cmpfloat(hy_test_final_time(arc), ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/samples/chords-stay-close", test_chords_stay_close);
  g_test_add_func("/samples/outputs-are-smooth", test_outputs_are_smooth);
  g_test_add_func("/samples/outputs-peak-within-long-steps", test_outputs_peak_within_long_steps);
  g_test_add_func("/samples/noise-gets-no-samples", test_noise_gets_no_samples);
  g_test_add_func("/samples/outputs-on-an-offset", test_outputs_on_an_offset);
  g_test_add_func("/samples/outputs-after-infinity", test_outputs_after_infinity);
  g_test_add_func("/samples/late-samples-differ-in-time", test_late_samples_differ_in_time);
  g_test_add_func("/samples/small-bounces-are-smooth", test_small_bounces_are_smooth);
  g_test_add_func("/samples/sketch", test_sketch);
  g_test_add_func("/samples/grid-meets-jumps", test_grid_meets_jumps);
  g_test_add_func("/samples/grid-ignores-switches", test_grid_ignores_switches);
  g_test_add_func("/samples/outputs-that-step-alone", test_outputs_that_step_alone);
  g_test_add_func("/samples/stepping-outputs", test_stepping_outputs);
  g_test_add_func("/samples/jumps-are-no-switches", test_jumps_are_no_switches);
  g_test_add_func("/samples/every-zeno-point", test_every_zeno_point);
  g_test_add_func("/samples/marks-and-jumps-only", test_marks_and_jumps_only);
  return g_test_run();
}
