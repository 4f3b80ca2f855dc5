#include "expr/hy-formula.h"
#include "hy-test.h"

#include <math.h>

static double value_of(const HyGraph *graph, HyNode node, double parameter, double x) {
  g_autoptr(HyFormula) formula = hy_formula_new(graph, &node, 1);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, &parameter);
  double value = 0;
  hy_bound_formula_run(bound, 0, 0, &x, &value);
  return value;
}

static void test_sharing(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode x = hy_graph_state(graph, 0), y = hy_graph_state(graph, 1);
  g_assert_cmpuint(hy_graph_binary(graph, HY_OP_ADD, x, y), ==, hy_graph_binary(graph, HY_OP_ADD, y, x));
  g_assert_cmpuint(hy_graph_binary(graph, HY_OP_LE, x, y), ==, hy_graph_binary(graph, HY_OP_GE, y, x));
  g_assert_cmpuint(hy_graph_binary(graph, HY_OP_SUB, x, y), !=, hy_graph_binary(graph, HY_OP_SUB, y, x));
  g_assert_cmpuint(hy_graph_random(graph, HY_OP_UNIFORM), !=, hy_graph_random(graph, HY_OP_UNIFORM));
}

static void test_folding(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode x = hy_graph_state(graph, 0),
               two = hy_graph_binary(graph, HY_OP_ADD, HY_NODE_ONE, HY_NODE_ONE);
  g_assert_cmpuint(two, ==, hy_graph_constant(graph, 2));
  g_assert_cmpuint(hy_graph_binary(graph, HY_OP_MUL, x, HY_NODE_ONE), ==, x);
  g_assert_cmpuint(hy_graph_select(graph, two, x, two), ==, x);
  g_assert_true(isnan(value_of(graph, hy_graph_binary(graph, HY_OP_MUL, x, HY_NODE_ZERO), 0, INFINITY)));
  g_assert_cmpfloat(value_of(graph, hy_graph_binary(graph, HY_OP_NE, x, x), 0, NAN), ==, 1);
}

static void test_remainders(void) {
  g_assert_cmpfloat(hy_op_apply(HY_OP_MOD, -1, 3), ==, 2);
  g_assert_cmpfloat(hy_op_apply(HY_OP_MOD, 1, -3), ==, -2);
  g_assert_cmpfloat(hy_op_apply(HY_OP_MOD, 5, 0), ==, 5);
  g_assert_cmpfloat(hy_op_apply(HY_OP_MOD, 0.3, 0.1), ==, 0);
  g_assert_cmpfloat(hy_op_apply(HY_OP_REM, -1, 3), ==, -1);
  g_assert_true(isnan(hy_op_apply(HY_OP_REM, 5, 0)));
}

static void test_faults(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode x = hy_graph_state(graph, 0), is_positive = hy_graph_binary(graph, HY_OP_GT, x, HY_NODE_ZERO);
  const HyNode unset = hy_graph_fault(graph, "unset", NULL), outside = hy_graph_fault(graph, "outside", NULL);
  const HyNode table = hy_graph_table_of_nodes(graph, (HyNode[]){HY_NODE_ONE, unset}, 2);
  const HyNode entry = hy_graph_lookup(graph, x, table, outside);
  /* A comparison hides the NaN, but not the fault. */
  const HyNode guard =
      hy_graph_binary(graph, HY_OP_AND, is_positive, hy_graph_binary(graph, HY_OP_LT, entry, x));
  const HyNode fault = hy_graph_needed_fault(graph, &guard, 1);
  g_assert_cmpfloat(value_of(graph, fault, 0, -1), ==, 0);
  g_assert_cmpfloat(value_of(graph, fault, 0, 1), ==, 0);
  g_assert_cmpstr(hy_graph_fault_text(graph, (guint)value_of(graph, fault, 0, 2)), ==, "unset");
  g_assert_cmpstr(hy_graph_fault_text(graph, (guint)value_of(graph, fault, 0, 1.5)), ==, "outside");
}

static void sum_and_product(const guint shape[4], const double *inputs, double *results) {
  results[0] = inputs[0] + inputs[1];
  results[1] = inputs[0] * inputs[1] * shape[0];
}

static void test_calls(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode parameter = hy_graph_parameter(graph, 0), five = hy_graph_constant(graph, 5);
  const guint shape[4] = {10};
  HyNode folded[2], hoisted[2], varying[2];
  hy_graph_call(graph, sum_and_product, shape, (HyNode[]){five, five}, 2, folded, 2);
  hy_graph_call(graph, sum_and_product, shape, (HyNode[]){five, parameter}, 2, hoisted, 2);
  hy_graph_call(graph, sum_and_product, shape, (HyNode[]){hoisted[0], hy_graph_state(graph, 0)}, 2, varying,
                2);
  g_assert_cmpuint(folded[1], ==, hy_graph_constant(graph, 250));
  g_assert_cmpfloat(value_of(graph, hoisted[1], 3, 0), ==, 150);
  g_assert_cmpfloat(value_of(graph, varying[1], 3, 2), ==, 160);
  g_assert_false(hy_graph_uses(graph, hoisted[0]) & HY_USES_OPAQUE);
  g_assert_true(hy_graph_uses(graph, varying[0]) & HY_USES_OPAQUE);
}

static HyNode state_for_parameter(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  return hy_graph_op(graph, original) == HY_OP_PARAMETER ? hy_graph_state(graph, 0) : rebuilt;
}

static void test_deep_graph(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  HyNode sum = hy_graph_parameter(graph, 0);
  for (int i = 0; i < 300000; i++)
    sum = hy_graph_binary(graph, HY_OP_ADD, sum, HY_NODE_ONE);
  g_autoptr(HyGraph) copy = hy_graph_copy(graph);
  HyNode rewritten = sum;
  hy_graph_rewrite(copy, &rewritten, 1, state_for_parameter, NULL);
  g_assert_cmpfloat(value_of(graph, sum, 1, 2), ==, 300001);
  g_assert_cmpfloat(value_of(copy, rewritten, 1, 2), ==, 300002);
}

static HyNode add_many(HyGraph *graph, HyNode sum, int first) {
  for (int i = first; i < first + 1000; i++) {
    const HyNode table = hy_graph_table_of_nodes(graph, (HyNode[]){sum, hy_graph_constant(graph, i)}, 2);
    sum = hy_graph_binary(graph, HY_OP_ADD, sum,
                          hy_graph_lookup(graph, hy_graph_state(graph, 0), table, HY_NODE_ZERO));
  }
  return sum;
}

static void test_truncating(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode start = hy_graph_parameter(graph, 0), kept = add_many(graph, start, 1);
  const guint size = hy_graph_size(graph);
  add_many(graph, kept, 5001);
  hy_graph_truncate(graph, size);
  g_assert_cmpuint(add_many(graph, start, 1), ==, kept);
  g_assert_cmpuint(hy_graph_size(graph), ==, size);
  /* The sum of 1 to 2,000 */
  g_assert_cmpfloat(value_of(graph, add_many(graph, kept, 1001), 0, 2), ==, 2001000);
}

static void test_random_numbers(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode roots[] = {hy_graph_random(graph, HY_OP_UNIFORM), hy_graph_random(graph, HY_OP_NORMAL)};
  g_autoptr(HyFormula) formula = hy_formula_new(graph, roots, 2);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, NULL);
  double means[2] = {0}, squares[2] = {0}, values[2];
  const int count = 40000;
  for (int seed = 0; seed < count; seed++) {
    hy_bound_formula_draw(bound, seed);
    hy_bound_formula_run(bound, 0, 0, NULL, values);
    for (int i = 0; i < 2; i++) {
      means[i] += values[i] / count;
      squares[i] += values[i] * values[i] / count;
    }
  }
  /* About four standard errors. */
  hy_assert_close(means[0], 0.5, 0.006);
  hy_assert_close(squares[0], 1.0 / 3, 0.006);
  hy_assert_close(means[1], 0, 0.02);
  hy_assert_close(squares[1], 1, 0.03);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/sharing", test_sharing);
  g_test_add_func("/graph/folding", test_folding);
  g_test_add_func("/graph/remainders", test_remainders);
  g_test_add_func("/graph/faults", test_faults);
  g_test_add_func("/graph/calls", test_calls);
  g_test_add_func("/graph/deep", test_deep_graph);
  g_test_add_func("/graph/truncating", test_truncating);
  g_test_add_func("/graph/random-numbers", test_random_numbers);
  return g_test_run();
}
