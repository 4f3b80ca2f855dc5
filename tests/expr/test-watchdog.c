/* Work on a graph can be given up at any node, and leaves nothing that is unsafe to use. */
#include "expr/hy-derivative.h"
#include "expr/hy-graph-private.h"
#include "expr/hy-linear.h"
#include "expr/hy-machine.h"
#include "expr/hy-walk.h"
#include "hy-test.h"

#include <math.h>

typedef struct {
  guint n_asked;
  gboolean refuses, had_memory;
} Owner;

static gboolean answer(gboolean has_memory, gpointer data) {
  Owner *owner = data;
  owner->n_asked++;
  owner->had_memory = has_memory;
  return !owner->refuses;
}

/* The second derivative at t = 0.5 of sin(t) + 1 / t + t^3, with a linear solve and a lookup. */
static double differentiate(HyWatchdog *watchdog) {
  g_autoptr(HyGraph) source = hy_graph_new();
  const HyNode t = hy_graph_time(source), call = hy_graph_solve(source, (HyNode[]){t, HY_NODE_ONE}, 1);
  const HyNode cube = hy_graph_binary(source, HY_OP_POW, t, hy_graph_constant(source, 3));
  const HyNode entry = hy_graph_lookup(source, hy_graph_unary(source, HY_OP_CEIL, t),
                                       hy_graph_table_of_nodes(source, (HyNode[]){cube, t}, 2), HY_NODE_ZERO);
  HyNode node = hy_graph_binary(source, HY_OP_ADD, hy_graph_unary(source, HY_OP_SIN, t), entry);
  node = hy_graph_binary(source, HY_OP_ADD, node, hy_call_result(call, 0));

  g_autoptr(HyGraph) graph = hy_graph_new();
  hy_graph_watch(graph, watchdog);
  g_auto(HyNodeMap) copies = {0};
  const HyNode time = hy_graph_time(graph);
  node = hy_graph_import(graph, source, node, &copies, NULL, NULL);
  g_autoptr(HyDerivative) derivative = hy_derivative_new(graph, NULL, 0, HY_NODE_ONE);
  node = hy_derivative_of(derivative, hy_derivative_of(derivative, node));
  g_assert_cmpuint(node, <, hy_graph_size(graph));
  g_autoptr(HyTape) tape = hy_tape_new(graph, &node, 1);
  g_auto(HyMachine) machine = {0};
  hy_machine_bind(&machine, graph, NULL);
  if (hy_graph_is_abandoned(graph))
    return NAN;
  machine.values[time] = 0.5;
  hy_machine_run(&machine, tape);
  return machine.values[node];
}

static void test_give_up_anywhere(void) {
  guint n_given_up = 0;
  for (guint allowed = 0; allowed < 1000; allowed++) {
    Owner owner = {.refuses = TRUE};
    HyWatchdog watchdog = {answer, &owner, HY_WORK_BETWEEN_POLLS - allowed};
    const double value = differentiate(&watchdog);
    g_assert_cmpuint(owner.n_asked, ==, watchdog.has_given_up);
    hy_assert_close(value, watchdog.has_given_up ? NAN : 16 + 3 - sin(0.5), 1e-14);
    n_given_up += watchdog.has_given_up;
  }
  g_assert_cmpuint(n_given_up, >, 100);
  g_assert_cmpuint(n_given_up, <, 1000);
}

static HyNode add_chain(HyGraph *graph, guint length) {
  HyNode node = hy_graph_time(graph);
  for (guint i = 0; i < length; i++)
    node = hy_graph_binary(graph, HY_OP_ADD, node, hy_graph_constant(graph, i + 2));
  return node;
}

static void test_abandoned_graph_stops_growing(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  Owner owner = {.refuses = TRUE};
  HyWatchdog watchdog = {answer, &owner};
  hy_graph_watch(graph, &watchdog);
  add_chain(graph, 10 * HY_WORK_BETWEEN_POLLS);
  g_assert_true(hy_graph_is_abandoned(graph));
  g_assert_cmpuint(hy_graph_size(graph), <=, HY_WORK_BETWEEN_POLLS);
}

/* None of these adds a node. */
static void test_reading_is_watched(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  const HyNode root = add_chain(graph, 2 * HY_WORK_BETWEEN_POLLS);
  Owner owner = {0};
  HyWatchdog watchdog = {answer, &owner};
  hy_graph_watch(graph, &watchdog);
  g_autoptr(GArray) all = hy_graph_reach(graph, &root, 1);
  g_assert_cmpuint(all->len, ==, 4 * HY_WORK_BETWEEN_POLLS + 1);
  g_assert_cmpuint(owner.n_asked, >=, 3);

  owner.refuses = TRUE;
  g_autoptr(HyTape) tape = hy_tape_new(graph, &root, 1);
  g_assert_cmpuint(tape->length, ==, 0);
  watchdog = (HyWatchdog){answer, &owner};
  g_assert_null(hy_graph_copy_watched(graph, &watchdog));
}

static void test_memory(void) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  Owner owner = {0};
  HyWatchdog watchdog = {answer, &owner};
  hy_graph_watch(graph, &watchdog);
  g_assert_true(hy_graph_may_allocate(graph, 10000000));
  g_assert_true(owner.had_memory);
  g_assert_false(hy_graph_may_allocate(graph, G_MAXSIZE / 2));
  g_assert_false(owner.had_memory);
  g_assert_true(hy_graph_is_abandoned(graph));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/watchdog/give-up-anywhere", test_give_up_anywhere);
  g_test_add_func("/watchdog/abandoned-graph-stops-growing", test_abandoned_graph_stops_growing);
  g_test_add_func("/watchdog/reading-is-watched", test_reading_is_watched);
  g_test_add_func("/watchdog/memory", test_memory);
  return g_test_run();
}
