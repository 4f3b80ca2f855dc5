/* Every method, stiffness, tolerances, mass matrices and DAEs. */
#include "hy-solving.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN

/* y = |cos t| */
#define WALL                                                                                                 \
  "state y = 1; state w = 0; flow, y' = w; w' = -y; end; jump when y <= 0 && w <= 0, w+ = -w; end\n"
/* y = cos t (Prothero and Robinson) */
#define STIFF                                                                                                \
  "state y = 1; state q = 1; flow, y' = -1e7*(y - cos(t)) - sin(t); end; jump when q*y < 0, q+ = -q; end"

static double worst_error(const HyArc *arc, gboolean is_reflected) {
  double worst = 0;
  for (gsize row = 0; row < arc->n_rows; row++) {
    const double exact = cos(hy_arc_t(arc, row));
    worst = fmax(worst, fabs(hy_arc_columns(arc, row)[0] - (is_reflected ? fabs(exact) : exact)));
  }
  return worst;
}

/* Between the ends of steps too. */
static void test_errors_fall(gconstpointer method) {
  double before = INFINITY;
  for (int digits = 4; digits <= 10; digits += 3) {
    g_autofree char *changes = g_strdup_printf("method=%s reltol=1e-%d abstol=1e-%d refine=5 maxstep=10",
                                               (const char *)method, digits, digits + 2);
    g_autoptr(HyArc) arc = hy_test_solve(WALL, changes);
    const double error = worst_error(arc, TRUE);
    g_assert_cmpuint(arc->n_jumps, ==, 3);
    g_assert_cmpfloat(error, <, 100 * pow(10, -digits));
    g_assert_cmpfloat(error, <, before / 10);
    before = error;
  }
}

static void test_zeno_ball(gconstpointer method) {
  g_autofree char *changes = g_strdup_printf("method=%s lambda=0.7", (const char *)method);
  g_autoptr(HyArc) arc = hy_test_solve(BALL, changes);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_ZENO);
  hy_assert_close(arc->zeno.time, ZENO_TIME(0.7), 1e-5);
  g_assert_cmpfloat(hy_test_lowest(arc, 0), >=, 0);
}

static void test_dae(gconstpointer method) {
  g_autofree char *changes = g_strdup_printf("method=%s tspan=0,3", (const char *)method);
  g_autoptr(HyArc) arc = hy_test_solve("state a = 1; state b = 3; flow, a' = -b^3; b' = b^3 - a; end\n"
                                       "jump when b <= 0.5, a+ = 8; end; option mass = [1 0; 0 0]",
                                       changes);
  g_assert_cmpuint(arc->n_jumps, ==, 1);
  hy_assert_close(hy_test_jump_time(arc, 0), log(8), 1e-6);
  for (gsize row = 0; row < arc->n_rows; row++)
    hy_assert_close(pow(hy_arc_columns(arc, row)[1], 3), hy_arc_columns(arc, row)[0], 1e-6);
}

static void test_stiff(gconstpointer method) {
  g_autofree char *changes = g_strdup_printf("method=%s refine=5", (const char *)method);
  g_autoptr(HyArc) arc = hy_test_solve(STIFF, changes);
  g_assert_cmpuint(arc->n_jumps, ==, 3);
  g_assert_cmpfloat(worst_error(arc, FALSE), <, 1e-6);
  g_assert_cmpuint(arc->stats.steps, <, 20000);
  g_assert_cmpuint(arc->stats.jacobian_evaluations, >, 0);
}

static void test_auto_goes_back(void) {
  g_autoptr(HyArc) arc = hy_test_solve(
      "state y = 1 + 1e-9; flow, y' = -1e7 * (t < 1) * (y - cos(t)) - sin(t); end", "tspan=0,300");
  g_assert_cmpuint(arc->stats.jacobian_evaluations, >, 0);
  g_assert_cmpstr(arc->stats.method, !=, "radau");
  g_assert_cmpfloat(worst_error(arc, FALSE), <, 1e-6);
}

/* The heat equation on a ring, which is a band only once the states are reordered. Its lowest mode decays at
 * the rate 4 n² sin²(π / n). */
static void test_sparse_and_stiff(void) {
  g_autoptr(HyArc) arc = hy_test_solve("n = 1000; state u = cos(2*pi*(0:n-1)/n)\n"
                                       "flow, u' = n^2 * (u([2:n, 1]) - 2*u + u([n, 1:n-1])); end\n"
                                       "jump when u(1) <= 0.1, u+ = 10 * u; end",
                                       "jspan=0,2 refine=1");
  hy_assert_close(hy_test_jump_time(arc, 1), 2 * log(10) / (4e6 * pow(sin(G_PI / 1000), 2)), 1e-8);
  g_assert_cmpuint(arc->stats.steps, <, 500);
}

static void test_tolerance_for_each(void) {
  const char *text = "state a = 1; state b = 1e-9; state c = 0; flow, a' = 0.1; b' = c; c' = -25 * b; end";
  g_autoptr(HyArc) coarse = hy_test_solve(text, "abstol=1e-8 tspan=0,100"),
                   fine = hy_test_solve(text, "abstol=1e-8,1e-19,1e-19 tspan=0,100");
  hy_assert_close(1e9 * hy_test_final(fine, 1), cos(500), 1e-6);
  g_assert_cmpuint(coarse->stats.steps, <, fine->stats.steps / 2);

  g_autoptr(HyArc) by_norm = hy_test_solve(text, "abstol=1e-19 normcontrol=on tspan=0,100");
  g_assert_cmpuint(by_norm->stats.steps, <, fine->stats.steps / 2);
}

static void test_initial_step(void) {
  g_autoptr(HyArc) arc = hy_test_solve(WALL, "initialstep=0.003 refine=1");
  g_assert_cmpfloat(hy_arc_t(arc, 1), ==, 0.003);
  hy_assert_close(hy_arc_t(arc, arc->jump_rows[0] + 2) - hy_test_jump_time(arc, 0), 0.003, 1e-14);
}

static const HyKnownSolution solutions[] = {
    /* Robertson's reactions; the figures at t = 40 are Hairer and Wanner's. */
    {"robertson",
     "state y = [1; 0; 0]; flow, y' = [-0.04*y(1) + 1e4*y(2)*y(3); 0.04*y(1) - 1e4*y(2)*y(3) - 3e7*y(2)^2; "
     "3e7*y(2)^2]; end",
     "tspan=0,40", T_END, "", "[0.7158270687, 9.185534765e-6, 0.2841637457]", 1e-8},
    {"robertson-as-a-dae",
     "state y = [1; 0; 0.1]; flow, y' = [-0.04*y(1) + 1e4*y(2)*y(3); 0.04*y(1) - 1e4*y(2)*y(3) - 3e7*y(2)^2; "
     "sum(y) - 1]; end",
     "tspan=0,40 mass=diag([1,1,0])", T_END, "", "[0.7158270687, 9.185534765e-6, 0.2841637457]", 1e-8},
    {"mass-in-t-and-x", "state x = [1; 1]; flow, x' = [x(1); 1]; end; option mass = [1 + t, 0; 0, 2 * x(2)]",
     NULL, T_END, "", "[11, sqrt(11)]", 1e-7},
    {"mass-needs-pivots",
     "state x = [0; 0]; flow, x' = [cos(t); sin(t)]; end; option mass = [cos(t), -sin(t); sin(t), cos(t)]",
     NULL, T_END, "", "[10 0]", 1e-7},
    {"full-mass-needs-pivots",
     "state x = ones(30, 1); M = flipud((2 + t) * eye(30)) + x * x' / 30 .* ~eye(30); flow, x' = M * (1:30)' "
     "* cos(t); end;"
     "jump when x(30) < 0, x+ = 100; end; option mass = M",
     "tspan=0,3.2", T_END, "pi + asin(1/30)", "100 + (1:30) * (sin(3.2) + 1/30)", 1e-7},
    {"full-mass-and-stiff",
     "state x = ones(30, 1); M = eye(30) + x * x'; flow, x' = M * (1e6 * (cos(t) - x) - sin(t)); end; option "
     "mass = M",
     "method=radau", T_END, "", "cos(10) * ones(1, 30)", 1e-6},
    {"mass-follows-a-parameter", "param m = 1; state x = 0; flow, x' = 1; end; option mass = m", "m=4", T_END,
     "", "2.5"},
    /* (a + b)' = -(a + b) with a = 2 b; the start keeps a + b. */
    {"dae-in-no-basis",
     "state a = 3; state b = 0; flow, a' = -a - b; b' = -3*b; end; option mass = [1 1; 1 1]", "tspan=0,1",
     T_END, "", "[2 1]/exp(1)", 1e-7},
    {"dae-with-a-step",
     "state a = 0; state b = 0; flow, a' = b; b' = b - 1 - 2*(t > 4); end; option mass = [1 0; 0 0]", NULL,
     T_END, "", "[22 3]"},
    {"dae-down-an-exponential",
     "state a = 0; state y = 5; flow, a' = 1; y' = exp(40 * y) - 2; end; option mass = [1 0; 0 0]", NULL,
     T_END, "", "[10, log(2)/40]"},
    {"dae-of-index-two",
     "state a = 0; state b = 0; flow, a' = b; b' = a - sin(t); end; option mass = [1 0; 0 0]", NULL,
     HY_CAUSE_SOLVER_FAILED},
    {"nonnegative-lets-go", "state x = 1; flow, x' = t - 3; end", "nonnegative=1", T_END, "", "24.5"},
};

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  const struct {
    const char *name;
    GTestDataFunc test;
    HyMethod first;
  } for_each[] = {{"errors-fall", test_errors_fall},
                  {"zeno-ball", test_zeno_ball},
                  {"dae", test_dae},
                  {"stiff", test_stiff, HY_METHOD_RK4IMP}};
  for (guint i = 0; i < G_N_ELEMENTS(for_each); i++)
    for (HyMethod method = 0; method < HY_N_METHODS; method++) {
      const char *name = hy_option_word(HY_OPTION_METHOD, method);
      g_autofree char *path = g_strdup_printf("/methods/%s/%s", for_each[i].name, name);
      if (for_each[i].first == 0 || method == HY_METHOD_AUTO ||
          (method >= for_each[i].first && method != HY_METHOD_MSADAMS))
        g_test_add_data_func(path, name, for_each[i].test);
    }
  g_test_add_func("/methods/auto-goes-back", test_auto_goes_back);
  g_test_add_func("/methods/sparse-and-stiff", test_sparse_and_stiff);
  g_test_add_func("/methods/tolerance-for-each", test_tolerance_for_each);
  g_test_add_func("/methods/initial-step", test_initial_step);
  hy_test_add_solutions("/methods", solutions, G_N_ELEMENTS(solutions));
  return g_test_run();
}
