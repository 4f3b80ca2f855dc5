/* Seeded random guards whose roots are known: none is missed or invented, however the steps fall. */
#include "hy-solving.h"

#include "base/hy-number.h"

#include <stdlib.h>

#define N_ROOTS 5

static int compare_numbers(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_change(GString *changes, const char *name, double value) {
  g_string_append_printf(changes, " %s=", name);
  hy_number_append(changes, value);
}

static GString *random_stepping(GRand *random) {
  GString *changes = g_string_new("refine=1 method=");
  g_string_append(changes, hy_option_word(HY_OPTION_METHOD, g_rand_int_range(random, 0, HY_N_METHODS)));
  if (g_rand_boolean(random))
    add_change(changes, "maxstep", pow(10, g_rand_double_range(random, -1.5, 1)));
  if (g_rand_boolean(random))
    add_change(changes, "initialstep", pow(10, g_rand_double_range(random, -6, 1)));
  return changes;
}

static void check_roots(const HyModel *model, GString *changes, const double *roots, guint count,
                        double tolerance) {
  g_test_message("%s", changes->str);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, changes->str);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpuint(arc->n_jumps, ==, count);
  for (guint i = 0; i < count; i++)
    hy_assert_close(hy_test_jump_time(arc, i), roots[i], tolerance);
  g_string_free(changes, TRUE);
}

/* Some roots come in pairs as little as 1e-9 apart. */
static void test_polynomial_guards(gconstpointer guard) {
  g_autofree char *text =
      g_strdup_printf("param r = zeros(1, 5); state x = 0; state q = -1; flow, x' = 1; end\n"
                      "jump when %s, q+ = -q; end",
                      (const char *)guard);
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 150; round++) {
    double roots[N_ROOTS];
    GString *changes = random_stepping(random);
    for (guint i = 0; i < N_ROOTS; i++) {
      const gboolean is_twin = i % 2 == 1 && g_rand_boolean(random);
      roots[i] = is_twin ? roots[i - 1] + pow(10, g_rand_double_range(random, -9, -2))
                         : g_rand_double_range(random, 0.1, 9.8);
      g_autofree char *name = g_strdup_printf("r(%u)", i + 1);
      add_change(changes, name, roots[i]);
    }
    qsort(roots, N_ROOTS, sizeof(double), compare_numbers);
    check_roots(model, changes, roots, N_ROOTS, 1e-10);
  }
}

/* sin(w t + phase) = level, with the level up to `nearest` below the crests. */
static void check_waves(const char *text, double highest_frequency, double nearest, double tolerance) {
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 60; round++) {
    const double w = pow(highest_frequency, g_rand_double(random)),
                 phase = g_rand_double_range(random, -3, -0.1);
    const double level = 1 - pow(nearest, g_rand_double(random));
    GString *changes = random_stepping(random);
    add_change(changes, "w", w);
    add_change(changes, "phase", phase);
    add_change(changes, "level", level);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(double));
    for (;;) {
      const guint turns = roots->len / 2;
      const double root =
          (2 * G_PI * turns + (roots->len % 2 == 0 ? asin(level) : G_PI - asin(level)) - phase) / w;
      if (root >= 10)
        break;
      g_array_append_val(roots, root);
    }
    check_roots(model, changes, (const double *)roots->data, roots->len, tolerance);
  }
}

#define WAVE "param w = 1; param phase = 0; param level = 0; state q = -1\n"

static void test_waves_in_time(void) {
  check_waves(WAVE "flow, end; jump when q * (sin(w*t + phase) - level) < 0, q+ = -q; end", 200, 1e-11, 1e-9);
}

static void test_waves_in_the_state(void) {
  check_waves(WAVE "state p = [sin(phase); cos(phase)]; flow, p' = w * [p(2); -p(1)]; end\n"
                   "jump when q * (p(1) - level) <= 0, q+ = -q; end; option reltol = 1e-10",
              3, 1e-5, 1e-5);
}

/* Every sample of a flow is in C, every jump is from D, and lands on g: by the model's plain formulas. */
static void check_is_solution(const HyModel *model, const HyInputs *inputs, const HyArc *arc) {
  g_autoptr(HyFormula) flow_formula = hy_system_formula(model->system, HY_BLOCK_FLOW);
  g_autoptr(HyFormula) jump_formula = hy_system_formula(model->system, HY_BLOCK_JUMP);
  g_autoptr(HyBoundFormula) flow = hy_formula_bind(flow_formula, inputs->parameters);
  g_autoptr(HyBoundFormula) jump = hy_formula_bind(jump_formula, inputs->parameters);
  HyInterval box[4], bounds[4 + 2];
  double values[4 + 2];
  for (gsize row = 0; row + 1 < arc->n_rows; row++) {
    const double t = hy_arc_t(arc, row), *x = hy_arc_columns(arc, row), *next = hy_arc_columns(arc, row + 1);
    const gboolean jumps = hy_arc_j(arc, row + 1) > hy_arc_j(arc, row);
    for (guint i = 0; i < 4; i++)
      box[i] = (HyInterval){x[i] - 1e-13, x[i] + 1e-13};
    hy_bound_formula_enclose(jumps ? jump : flow, t, 0, box, bounds);
    g_assert_cmpfloat(bounds[0].high, ==, 1);
    hy_bound_formula_run(jumps ? jump : flow, t, 0, x, values);
    const double dt = hy_arc_t(arc, row + 1) - t;
    for (guint i = 0; i < 4; i++)
      hy_assert_close(next[i], jumps ? values[1 + i] : x[i] + dt * values[1 + i], 1e-13 + 10 * dt * dt);
  }
}

static void test_arcs_are_solutions(void) {
  g_autoptr(HyModel) model =
      hy_test_model("param a = 1; param e = 1; state p = [0; 0.1]; state u = [1; 0]\n"
                    "wall = p(1)^2 + a * p(2)^4 + 0.2 * sin(3 * p(1)); n = [2 * p(1) + 0.6 * cos(3 * p(1)); "
                    "4 * a * p(2)^3];\n"
                    "flow when wall <= 1, p' = u; u' = [0.3 * p(2); -1]; end\n"
                    "jump when wall >= 1 && n' * u >= 0, u+ = u - (1 + e) * n * (n' * u) / (n' * n); end");
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int round = 0; round < 30; round++) {
    g_autoptr(GString) changes = random_stepping(random);
    g_string_append(changes, " refine=8");
    add_change(changes, "a", g_rand_double_range(random, 0.5, 3));
    add_change(changes, "e", g_rand_double_range(random, 0.9, 1));
    add_change(changes, "u(2)", g_rand_double_range(random, -2, 2));
    g_test_message("%s", changes->str);
    g_autoptr(HyInputs) inputs = hy_test_inputs(model, changes->str);
    g_autoptr(HyArc) arc = hy_test_solve_model(model, changes->str);
    g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
    g_assert_cmpuint(arc->n_jumps, >, 3);
    check_is_solution(model, inputs, arc);
  }
}

/* A solver that is used again gives the same bits as a new one. */
static void test_solver_forgets(void) {
  g_autoptr(HyModel) model = hy_test_model("param k = 1; state x = rand; state y = 1; state z = 0; flow, x' "
                                           "= -k * (x - cos(t)); y' = -sign(y) + 0.5 * x; z' = 1; end\n"
                                           "jump when z >= 1, z+ = 0.3 * rand; y+ = y + 0.2 * randn; end");
  const char *const runs[] = {"k=1e6 seed=1",      "k=2 priority=random", "method=msbdf",
                              "k=3 nonnegative=1", "k=1e4 method=radau",  "k=1e6 seed=1"};
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(HyInputs) inputs = hy_test_inputs(model, runs[i]);
    g_autoptr(HyArc) again = hy_solver_run(solver, inputs, NULL, NULL),
                     anew = hy_test_solve_model(model, runs[i]);
    g_assert_cmpint(again->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
    g_assert_cmpmem(again->rows, again->n_rows * again->stride * sizeof(double), anew->rows,
                    anew->n_rows * anew->stride * sizeof(double));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/properties/polynomial-in-time", "q * prod(t - r) < 0", test_polynomial_guards);
  g_test_add_data_func("/properties/polynomial-in-the-state", "q * prod(x - r) <= 0", test_polynomial_guards);
  g_test_add_func("/properties/waves-in-time", test_waves_in_time);
  g_test_add_func("/properties/waves-in-the-state", test_waves_in_the_state);
  g_test_add_func("/properties/arcs-are-solutions", test_arcs_are_solutions);
  g_test_add_func("/properties/solver-forgets", test_solver_forgets);
  return g_test_run();
}
