/* A x = b as one operation: its values, derivatives and bounds. */
#include "expr/hy-derivative.h"
#include "expr/hy-formula.h"
#include "expr/hy-linear.h"
#include "hy-test.h"

#define N 6
#define COUNT (N * (N + 1))

static double value_at(const HyGraph *graph, HyNode node, double t) {
  g_autoptr(HyFormula) formula = hy_formula_new(graph, &node, 1);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, NULL);
  double value = 0;
  hy_bound_formula_run(bound, t, 0, NULL, &value);
  return value;
}

/* [0 t; 1 t] x = [1; t] gives x = [t - 1; 1 / t], and the determinant is -t. */
static void test_derivatives(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode t = hy_graph_time(graph);
  const HyNode call = hy_graph_solve(graph, (HyNode[]){HY_NODE_ZERO, t, HY_NODE_ONE, t, HY_NODE_ONE, t}, 2);
  g_assert_false(hy_graph_uses(graph, call) & HY_USES_OPAQUE);
  g_autoptr(HyDerivative) derivative = hy_derivative_new(graph, NULL, 0, HY_NODE_ONE);
  const double at_two[3][4] = {{1, 1, 0, 0}, {0.5, -0.25, 0.25, -0.375}, {-1, 0, 0, 0}};
  for (guint which = 0; which < 3; which++) {
    HyNode node = hy_call_result(call, which);
    g_assert_true(isnan(value_at(graph, node, 0)));
    for (guint order = 0; order < 4; order++, node = hy_derivative_of(derivative, node))
      hy_assert_close(value_at(graph, node, 2), at_two[which][order], 1e-15);
  }
  g_assert_cmpfloat(value_at(graph, hy_call_result(call, 2), -2), ==, 1);
}

/* The extremes of a solution lie at corners of the box. */
static void check_corners(GRand *random, const HyBounds *inputs, const HyBounds *results) {
  for (guint trial = 0; trial < 200; trial++) {
    double corner[COUNT], x[N + 1];
    for (guint i = 0; i < COUNT; i++)
      corner[i] = g_rand_boolean(random) ? inputs[i].low : inputs[i].high;
    hy_linear_solve((const guint[4]){N}, corner, x);
    for (guint i = 0; i <= N; i++)
      g_assert_true(hy_bounds_contain(results[i], x[i]));
  }
}

static void test_bounds_hold(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint n_bounded = 0;
  for (guint trial = 0; trial < 300; trial++) {
    HyBounds inputs[COUNT], results[N + 1];
    const double radius = pow(10, g_rand_double_range(random, -4, 0));
    for (guint i = 0; i < COUNT; i++)
      inputs[i] = hy_bounds_around(g_rand_double_range(random, -1, 1), radius * g_rand_double(random));
    hy_linear_enclose(N, inputs, results);
    n_bounded += results[0].flaws == 0;
    check_corners(random, inputs, results);
  }
  g_assert_cmpuint(n_bounded, >, 100);
}

static HyBounds quotient(HyBounds a, HyBounds b) {
  HyBounds results[2];
  hy_linear_enclose(1, (HyBounds[]){a, b}, results);
  return results[0];
}

static void test_bounds_of_one_equation(void) {
  g_assert_cmpfloat(quotient((HyBounds){1, 3}, (HyBounds){5, 7}).high, >=, 7);
  hy_assert_close(quotient((HyBounds){1.99, 2.01}, (HyBounds){6, 6}).high, 6 / 1.99, 1e-4);
  g_assert_cmpfloat(quotient((HyBounds){1, 3}, (HyBounds){0, 0}).high, ==, 0);
  g_assert_cmpint(quotient((HyBounds){-1, 3}, (HyBounds){0, 0}).flaws, ==, HY_MAY_BE_NAN | HY_MAY_BREAK);
  g_assert_cmpint(quotient((HyBounds){1, 2, HY_MAY_BREAK}, (HyBounds){1, 1}).flaws, ==, HY_MAY_BREAK);
  g_assert_cmpfloat(quotient((HyBounds){1, 2}, (HyBounds){1, INFINITY}).high, ==, INFINITY);
  g_assert_true(hy_bounds_are_nan(quotient((HyBounds){1, 2}, HY_BOUNDS_NAN)));
  g_assert_true(hy_bounds_are_nan(quotient((HyBounds){0, 0}, (HyBounds){1, 1})));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/linear/derivatives", test_derivatives);
  g_test_add_func("/linear/bounds-hold", test_bounds_hold);
  g_test_add_func("/linear/bounds-of-one-equation", test_bounds_of_one_equation);
  return g_test_run();
}
