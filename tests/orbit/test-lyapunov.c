#include "hy-orbit-fixture.h"
#include "orbit/hy-lyapunov.h"

static const struct Known {
  const char *name, *model, *changes;
  double exponent, tolerance;
} known[] = {
    {"decay", "state x = 1, state y = 1\nflow\nx' = -2 * x\ny' = -5 * y\nend\n", "tspan = [0, 1000]", -2,
     1e-5},
    {"stiff", "state x = 1\nflow\nx' = 1e9 * (cos(t) - x)\nend\n", "", -1e9, 1e-5},
    {"cycle", RADIAL, "tspan = [0, 2000]", 0, 1e-3},
    /* The full logistic map doubles distances. */
    {"chaos", LOGISTIC, "r = 4; tspan = [0, 5000]; jspan = [0, 1e4]", G_LN2, 5e-3},
    /* Each impact keeps the share r² of an area, so log(r) omega / 2π. */
    {"impacts", "impact-oscillator", "tspan = [0, 2000]", -0.088786, 2e-3},
    /* The mode has no neighbours, which would give 0. */
    {"mode", "state x = 0, state q = 1\nflow\nx' = q - x\nend\njump when q * sin(t) < 0\nq+ = -q\nend\n",
     "tspan = [0, 100]", -1, 1e-5},
    /* The mean of log(u) for a uniform u is -1, and a clock would give 0. */
    {"random", "state x = 1\nflow, end\njump when t >= j + 1\nx+ = rand * x + 1\nend\n",
     "tspan = [0, 5000]; jspan = [0, 1e4]", -1, 0.05},
    {"merging", "state x = 1\nflow\nx' = -sign(x)\nend\n", "", -INFINITY, 0},
    {"map", PURE_LOGISTIC, "r = 4; jspan = [0, 1e4]", G_LN2, 1e-3},
    /* The cycle of two jumps has the multiplier 4 + 2 r - r² = 0.16, and log(0.4) is half its logarithm. */
    {"cycle-of-a-map", PURE_LOGISTIC, "r = 3.2; jspan = [0, 1e4]", -0.916291, 1e-3},
    {"no-time", "state x = 0.3\nflow, x' = 1; end\njump\nx+ = 4 * x * (1 - x)\nend\n", "", NAN, 0},
};

static void test_known(gconstpointer data) {
  const struct Known *wanted = data;
  g_autoptr(HyCase) subject = hy_case_new(wanted->model, wanted->changes);
  double exponent = 0;
  hy_arc_unref(hy_solve_with_exponent(subject->solver, subject->inputs, NULL, &exponent, NULL));
  hy_assert_close(exponent, wanted->exponent, wanted->tolerance);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
    g_autofree char *path = g_strconcat("/lyapunov/", known[i].name, NULL);
    g_test_add_data_func(path, &known[i], test_known);
  }
  return g_test_run();
}
