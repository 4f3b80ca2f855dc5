/* The mechanical models against closed forms and conserved quantities. */
#include "hy-bundled-runs.h"

#include <gsl/gsl_sf_ellint.h>

#define G 9.8

static void test_bouncing_ball(void) {
  g_autoptr(HyArc) arc = hy_test_solve("bouncing-ball", "");
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_ZENO);
  hy_assert_close(arc->zeno.time, hy_test_zeno_time(0.9), ACCURACY);
  for (gsize k = 0; k < arc->n_jumps; k++) {
    hy_assert_close(hy_test_after(arc, k, "t"), sqrt(2 / G) * (1 + 2 * 0.9 * (1 - pow(0.9, k)) / 0.1),
                    ACCURACY);
    hy_assert_close(hy_test_after(arc, k, "energy"), G * pow(0.81, k + 1), ACCURACY);
  }
}

static void test_mirrored_ball(void) {
  g_autoptr(HyArc) arc = hy_test_solve("mirrored-ball", "");
  hy_assert_close(hy_test_after(arc, 0, "h"), 0.5, 0);
  hy_assert_close(hy_test_after(arc, 1, "t"), (2.7 + sqrt(2.7 * 2.7 + G)) / G, ACCURACY);
  g_autoptr(HyArc) dropped = hy_test_solve("mirrored-ball", "h = 1; v = 0");
  hy_assert_close(dropped->zeno.time, hy_test_zeno_time(0.9), ACCURACY);
}

static void test_ball_at_rest(void) {
  g_autoptr(HyArc) arc = hy_test_solve("ball-at-rest", "");
  hy_assert_close(hy_test_after(arc, arc->n_jumps - 1, "t"), hy_test_zeno_time(0.8), ACCURACY);
  hy_assert_close(hy_test_final(arc, "t"), 6, 0);
  hy_assert_close(hy_test_final(arc, "h"), 0, 0);
  hy_assert_close(hy_test_final(arc, "resting"), 1, 0);
}

static void test_naive_guard(void) {
  g_autoptr(HyArc) arc = hy_test_solve("naive-guard", "");
  g_assert_cmpint(arc->zeno.kind, ==, HY_ZENO_INSTANT);
  hy_assert_close(hy_test_final(arc, "t"), sqrt(2 / G), ACCURACY);
  hy_assert_close(hy_test_final(arc, "v"), -sqrt(2 * G) * pow(-0.9, 30), ACCURACY);
}

/* One bounce a cycle is stable for peak accelerations from π/3 to 1.527 g, and leaves at gλ/(1 + λ). */
static void test_shaking_table(void) {
  g_autoptr(HyArc) once = hy_test_solve("shaking-table", "shake = 1.35; tspan = [0, 80]");
  hy_assert_close(hy_arc_flow_length(once, once->n_jumps - 1), 1, 1e-5);
  hy_assert_close(hy_test_after(once, once->n_jumps - 1, "v"), G / 3, 1e-5);

  g_autoptr(HyArc) twice = hy_test_solve("shaking-table", "tspan = [0, 80]");
  double last = hy_arc_flow_length(twice, twice->n_jumps - 1);
  hy_assert_close(last + hy_arc_flow_length(twice, twice->n_jumps - 2), 2, 1e-5);
  g_assert_cmpfloat(fabs(last - 1), >, 0.01);
}

static void test_table_throws_a_lying_ball(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("shaking-table", "shake = 1.05; lambda = 0.2; v = 0.5; tspan = [0, 5]");
  guint throws = 0;
  for (gsize k = 0; k < arc->n_jumps; k++)
    if (g_strcmp0(hy_arc_jump_label(arc, k), "lift_off") == 0) {
      hy_assert_close(1.05 * sin(2 * G_PI * hy_test_after(arc, k, "t") + 0.8), 1, ACCURACY);
      throws++;
    }
  g_assert_cmpuint(throws, ==, 4);
}

static void test_ball_on_stairs(void) {
  g_autoptr(HyArc) arc = hy_test_solve("ball-on-stairs", "");
  double t = 0, y = 0.3, v = 0;
  g_assert_cmpuint(arc->n_jumps, >=, 10);
  for (gsize k = 0; k < 10; k++) {
    /* It lands on the first step that it reaches while still above it. */
    double step = floor((0.05 + 0.5 * t) / 0.3) - 1, speed;
    do {
      step++;
      speed = sqrt(v * v + 2 * G * (y + 0.18 * step));
    } while (0.05 + 0.5 * (t + (v + speed) / G) >= 0.3 * (step + 1));
    t += (v + speed) / G;
    y = -0.18 * step;
    v = 0.7 * speed;
    hy_assert_close(hy_test_after(arc, k, "t"), t, ACCURACY);
    hy_assert_close(hy_test_after(arc, k, "y"), y, ACCURACY);
  }
}

static void test_slow_ball_rolls_off_the_edge(void) {
  g_autoptr(HyArc) arc = hy_test_solve("ball-on-stairs", "speed = 0.1; lambda = 0.3; tspan = [0, 2.6]");
  g_assert_true(arc->zeno.passed);
  hy_assert_close(hy_test_final(arc, "y"), -G / 2 * 0.1 * 0.1, ACCURACY);
}

/* From rest at `angle` to the bottom, on an arm of 1 m. */
static double quarter_swing(double angle) {
  return gsl_sf_ellint_Kcomp(sin(angle / 2), GSL_PREC_DOUBLE) / sqrt(G);
}

static void test_pendulum_wall(void) {
  g_autoptr(HyArc) arc = hy_test_solve("pendulum-wall", "");
  hy_assert_close(hy_arc_flow_length(arc, 0), quarter_swing(1.2), ACCURACY);
  for (gsize k = 1; k < 5; k++)
    hy_assert_close(hy_arc_flow_length(arc, k), 2 * quarter_swing(2 * asin(pow(0.8, k) * sin(0.6))),
                    ACCURACY);
  g_autoptr(HyArc) leaning = hy_test_solve("pendulum-wall", "wall = 0.3");
  hy_assert_close(hy_test_final(leaning, "resting"), 1, 0);
  hy_assert_close(hy_test_final(leaning, "theta"), 0.3, 0);
}

static void test_newtons_cradle(void) {
  g_autoptr(HyArc) arc = hy_test_solve("newtons-cradle", "gap = 0; tspan = [0, 1.2]");
  g_assert_cmpuint(arc->n_jumps, ==, 4);
  hy_assert_close(hy_test_after(arc, 0, "t"), quarter_swing(0.6), ACCURACY);
  hy_assert_close(hy_test_after(arc, 3, "t"), quarter_swing(0.6), ACCURACY);
  hy_assert_close(hy_test_after(arc, 3, "omega(5)"), sqrt(2 * G * (1 - cos(0.6))), ACCURACY);
  g_autoptr(HyArc) two = hy_test_solve("newtons-cradle", "lifted = 2");
  hy_assert_close(hy_test_final(two, "t"), 6, 0);
  hy_assert_close(hy_test_final(two, "energy"), 2 * G * (1 - cos(0.6)), ACCURACY);
}

static void test_rimless_wheel(void) {
  const double alpha = G_PI / 8;
  g_autoptr(HyArc) arc = hy_test_solve("rimless-wheel", "tspan = [0, 40]");
  hy_assert_close(hy_test_after(arc, arc->n_jumps - 1, "omega"),
                  sqrt(4 * G * sin(alpha) * sin(0.08)) / tan(2 * alpha), ACCURACY);
  g_autoptr(HyArc) flat = hy_test_solve("rimless-wheel", "slope = 0");
  hy_assert_close(hy_test_final(flat, "standing"), 1, 0);
  hy_assert_close(hy_test_final(flat, "t"), 10, 0);
}

static void test_billiard(void) {
  g_autoptr(HyArc) arc = hy_test_solve("billiard", "");
  g_assert_cmpuint(arc->n_jumps, >, 30);
  for (gsize k = 0; k < arc->n_jumps; k++) {
    hy_assert_close(hypot(hy_test_after(arc, k, "x") / 1.5, hy_test_after(arc, k, "y")), 1, ACCURACY);
    hy_assert_close(hy_test_after(arc, k, "momenta"), 1.2 * 1.2 - 1.25 * 0.3 * 0.3, ACCURACY);
  }
}

/* Each half swing is a harmonic one about a centre that friction has shifted. */
static void test_dry_friction(void) {
  const double reach = 0.04 * G / 6;
  double p = 1;
  while (fabs(p) > reach)
    p = 2 * copysign(reach, p) - p;
  g_autoptr(HyArc) arc = hy_test_solve("dry-friction", "");
  hy_assert_close(hy_test_final(arc, "p"), p, ACCURACY);
  hy_assert_close(hy_test_final(arc, "v"), 0, ACCURACY);
  g_assert_cmpuint(arc->slides->len, ==, 1);
}

/* With one impact in each cycle T of the force, matching the free swing at both ends gives the speed. */
static void test_impact_oscillator(void) {
  const double omega = 2.5, r = 0.8, period = 2 * G_PI / omega;
  const double speed = 2 * r / (omega * omega - 1) / hypot((1 + r) / tan(period / 2), (1 - r) / omega);
  g_autoptr(HyArc) arc = hy_test_solve("impact-oscillator", "tspan = [0, 300]");
  hy_assert_close(hy_test_after(arc, arc->n_jumps - 1, "v"), speed, ACCURACY);
  hy_assert_close(hy_arc_flow_length(arc, arc->n_jumps - 1), period, ACCURACY);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/models/bouncing-ball", test_bouncing_ball);
  g_test_add_func("/models/mirrored-ball", test_mirrored_ball);
  g_test_add_func("/models/ball-at-rest", test_ball_at_rest);
  g_test_add_func("/models/naive-guard", test_naive_guard);
  g_test_add_func("/models/shaking-table/period-doubling", test_shaking_table);
  g_test_add_func("/models/shaking-table/lift-off", test_table_throws_a_lying_ball);
  g_test_add_func("/models/ball-on-stairs/bouncing", test_ball_on_stairs);
  g_test_add_func("/models/ball-on-stairs/rolling", test_slow_ball_rolls_off_the_edge);
  g_test_add_func("/models/pendulum-wall", test_pendulum_wall);
  g_test_add_func("/models/newtons-cradle", test_newtons_cradle);
  g_test_add_func("/models/rimless-wheel", test_rimless_wheel);
  g_test_add_func("/models/impact-oscillator", test_impact_oscillator);
  g_test_add_func("/models/billiard", test_billiard);
  g_test_add_func("/models/dry-friction", test_dry_friction);
  return g_test_run();
}
