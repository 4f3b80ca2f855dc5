/* For every operation: bounds contain sampled values, and derivatives match differences. */
#include "expr/hy-derivative.h"
#include "expr/hy-machine.h"
#include "hy-test.h"

/* One operation on the states x(1) and x(2), with its derivative along (1, RATE). */
typedef struct {
  HyGraph *graph;
  HyNode x[2], value, rate;
  HyTape *tape;
  HyMachine machine;
} Subject;

#define RATE (-0.7)

static HyNode build(HyGraph *graph, HyOp op, const HyNode *x) {
  static const double numbers[] = {-2, 0.5, 1, 3};
  const HyNode product = hy_graph_binary(graph, HY_OP_MUL, x[0], x[1]);
  const HyNode index = hy_graph_unary(graph, HY_OP_CEIL, x[0]);
  const HyNode table = hy_graph_table_of_numbers(graph, numbers, G_N_ELEMENTS(numbers));
  switch (op) {
  case HY_OP_SELECT:
    return hy_graph_select(graph, hy_graph_binary(graph, HY_OP_LT, x[0], x[1]), product, x[1]);
  case HY_OP_LOOKUP:
    return hy_graph_lookup(graph, index, table, x[1]);
  case HY_OP_LIST:
    return hy_graph_lookup(graph, index, hy_graph_table_of_nodes(graph, (HyNode[]){x[1], product}, 2), x[0]);
  case HY_OP_SEARCH:
    return hy_graph_search(graph, x[0], table);
  default:
    return hy_op_is_unary(op) ? hy_graph_unary(graph, op, x[0]) : hy_graph_binary(graph, op, x[0], x[1]);
  }
}

static void set_up(Subject *subject, gconstpointer op) {
  HyGraph *graph = subject->graph = hy_graph_new();
  subject->x[0] = hy_graph_state(graph, 0);
  subject->x[1] = hy_graph_state(graph, 1);
  subject->value = build(graph, GPOINTER_TO_UINT(op), subject->x);
  g_autoptr(HyDerivative) derivative =
      hy_derivative_new(graph, (HyNode[]){HY_NODE_ONE, hy_graph_constant(graph, RATE)}, 2, HY_NODE_ZERO);
  subject->rate = hy_derivative_of(derivative, subject->value);
  subject->tape = hy_tape_new(graph, (HyNode[]){subject->value, subject->rate}, 2);
  hy_machine_bind(&subject->machine, graph, NULL);
  hy_machine_keep_bounds(&subject->machine);
}

static void tear_down(Subject *subject, gconstpointer op) {
  hy_machine_clear(&subject->machine);
  hy_tape_unref(subject->tape);
  hy_graph_free(subject->graph);
}

static double value_at(Subject *subject, HyNode node, double a, double b) {
  subject->machine.values[subject->x[0]] = a;
  subject->machine.values[subject->x[1]] = b;
  hy_machine_run(&subject->machine, subject->tape);
  return subject->machine.values[node];
}

static HyBounds bounds_over(Subject *subject, HyNode node, HyBounds a, HyBounds b) {
  subject->machine.bounds[subject->x[0]] = a;
  subject->machine.bounds[subject->x[1]] = b;
  hy_machine_enclose(&subject->machine, subject->tape);
  return subject->machine.bounds[node];
}

/* Whole and half numbers are where operations step, have poles or end their domains. */
static HyBounds random_interval(GRand *random) {
  const double low =
      g_rand_boolean(random) ? g_rand_int_range(random, -8, 9) / 2.0 : g_rand_double_range(random, -7, 7);
  const double widths[] = {0, 1, g_rand_double(random) * 1e-3, g_rand_double(random),
                           g_rand_double(random) * 9};
  return (HyBounds){low, low + widths[g_rand_int_range(random, 0, G_N_ELEMENTS(widths))], 0};
}

static double random_member(GRand *random, HyBounds interval) {
  const double inside = interval.low + g_rand_double(random) * (interval.high - interval.low);
  const double choices[] = {interval.low, interval.high, inside, inside,
                            CLAMP(round(inside) + 0.0, interval.low, interval.high)};
  return choices[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))];
}

static gboolean covers(HyBounds bounds, double value) {
  if (isnan(value))
    return (bounds.flaws & HY_MAY_BE_NAN) != 0;
  const double rounding = isfinite(value) ? 1e-13 * (1 + fabs(value)) : 0;
  return bounds.low <= value + rounding && value - rounding <= bounds.high;
}

static void test_bounds(Subject *subject, gconstpointer op) {
  g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(op));
  for (int round = 0; round < 4000; round++) {
    const HyBounds a = random_interval(random), b = random_interval(random);
    const HyBounds bounds = bounds_over(subject, subject->value, a, b);
    for (int sample = 0; sample < 12; sample++) {
      const double x = random_member(random, a), y = random_member(random, b);
      const double value = value_at(subject, subject->value, x, y);
      if (!covers(bounds, value))
        g_error("%.17g at (%g, %g) is outside [%g, %g], the bounds over [%g, %g] x [%g, %g]", value, x, y,
                bounds.low, bounds.high, a.low, a.high, b.low, b.high);
    }
  }
}

/* Wherever the bounds claim that the operation is smooth, the mean value theorem must hold. */
static void test_derivative(Subject *subject, gconstpointer op) {
  g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(op));
  guint n_smooth = 0;
  for (int round = 0; round < 4000; round++) {
    const double x = g_rand_double_range(random, -4, 4), y = g_rand_double_range(random, -4, 4);
    const double h = round % 2 == 0 ? 1e-6 : g_rand_double(random);
    const HyBounds a = hy_bounds_around(x, h), b = hy_bounds_around(y, h);
    if (bounds_over(subject, subject->value, a, b).flaws != 0)
      continue;
    const HyBounds rate = bounds_over(subject, subject->rate, a, b);
    const double difference = (value_at(subject, subject->value, x + h, y + RATE * h) -
                               value_at(subject, subject->value, x - h, y - RATE * h)) /
                              (2 * h);
    const double rounding = 1e-8 * (1 + fabs(value_at(subject, subject->value, x, y)));
    g_assert_cmpfloat(rate.low, <=, difference + rounding);
    g_assert_cmpfloat(rate.high, >=, difference - rounding);
    /* Beside a pole a difference is no measure of the derivative. */
    const HyBounds nearby =
        bounds_over(subject, subject->value, hy_bounds_around(x, 1e-4), hy_bounds_around(y, 1e-4));
    if (h == 1e-6 && rate.flaws == 0 && nearby.flaws == 0) {
      hy_assert_close(value_at(subject, subject->rate, x, y), difference, 1e-4);
      n_smooth++;
    }
  }
  /* A noise steps with each change of its operands. */
  if (GPOINTER_TO_UINT(op) == HY_OP_NOISE || GPOINTER_TO_UINT(op) == HY_OP_EVEN_NOISE)
    g_assert_cmpuint(n_smooth, ==, 0);
  else
    g_assert_cmpuint(n_smooth, >, 300);
}

/* The length of (x(1), x(2), x(2) + c) changes smoothly at any scale, and where its first two are zero. */
static void test_length(void) {
  static const struct {
    double a, b, c, rate;
  } cases[] = {{3e-170, 4e-170, 8e-170, (3 + 16 * RATE) / 13},
               {3e170, 4e170, 8e170, (3 + 16 * RATE) / 13},
               {0, 0, 1, RATE},
               {0, 0, 0, 1.4071247279470289 /* the speed, sqrt(1 + 2 RATE^2) */}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    Subject subject = {0};
    set_up(&subject, GUINT_TO_POINTER(HY_OP_HYPOT));
    HyGraph *graph = subject.graph;
    const HyNode third =
        hy_graph_binary(graph, HY_OP_ADD, subject.x[1], hy_graph_constant(graph, cases[i].c));
    g_autoptr(HyDerivative) derivative =
        hy_derivative_new(graph, (HyNode[]){HY_NODE_ONE, hy_graph_constant(graph, RATE)}, 2, HY_NODE_ZERO);
    const HyNode rate =
        hy_derivative_of(derivative, hy_graph_binary(graph, HY_OP_HYPOT, subject.value, third));
    hy_machine_clear(&subject.machine);
    hy_tape_unref(subject.tape);
    subject.tape = hy_tape_new(graph, &rate, 1);
    subject.machine = (HyMachine){0};
    hy_machine_bind(&subject.machine, graph, NULL);
    hy_machine_keep_bounds(&subject.machine);
    hy_assert_close(value_at(&subject, rate, cases[i].a, cases[i].b), cases[i].rate, 1e-14);
    if (cases[i].c == 1) {
      const HyBounds near_zero = hy_bounds_around(0, 1e-3);
      const HyBounds bounds = bounds_over(&subject, rate, near_zero, near_zero);
      g_assert_cmpuint(bounds.flaws, ==, 0);
      g_assert_cmpfloat(bounds.high - bounds.low, <, 1e-2);
    }
    tear_down(&subject, NULL);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (HyOp op = HY_OP_NEG; op <= HY_OP_LIST; op++) {
    g_autofree char *bounds = g_strdup_printf("/operations/bounds/%u", op);
    g_autofree char *derivative = g_strdup_printf("/operations/derivative/%u", op);
    g_test_add(bounds, Subject, GUINT_TO_POINTER(op), set_up, test_bounds, tear_down);
    g_test_add(derivative, Subject, GUINT_TO_POINTER(op), set_up, test_derivative, tear_down);
  }
  g_test_add_func("/operations/length", test_length);
  return g_test_run();
}
