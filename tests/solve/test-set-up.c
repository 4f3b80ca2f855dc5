/* Cancelling a solve while its equations are being set up. */
#include "hy-solving.h"

/* Each is large in another part of the set-up. In all, every component falls at the rate 1. */
static const char *const models[][2] = {
    {"rates", "flow, x' = -1 + sum(sin(x' - x), 2); end"},
    {"jump-map", "flow, x' = -1; end; jump when x(1) < 0, x+ = sum(sin(x' - x), 2); end"},
    {"outputs", "flow, x' = -1; end; output spread = sum(sum(sin(x' - x)))"},
    {"constant-mass", "flow, x' = -1 - n; end; option mass = eye(n) + ones(n)"},
    {"moving-mass", "M = eye(n) + 1e-3 * x * x'; flow, x' = -sum(M, 2); end; option mass = M"},
    {"algebraic", "flow, x' = [-1; x(1:n-1) - x(2:n)]; end; option mass = diag(eye(n, 1))"},
};

static void test_cancel(gconstpointer blocks) {
  g_autofree char *text =
      g_strconcat("n = 200; state x = 2 * ones(n, 1); output last = x(n)\n", blocks, NULL);
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "tspan=3,4 jspan=5,9");
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_autoptr(HyArc) cancelled = hy_solver_run(solver, inputs, &(HySolveRequest){cancellable}, NULL);
  g_assert_cmpint(cancelled->cause, ==, HY_CAUSE_CANCELED);
  g_assert_cmpuint(cancelled->n_rows, ==, 1);
  g_assert_cmpfloat(hy_arc_t(cancelled, 0), ==, 3);
  g_assert_cmpfloat(hy_arc_j(cancelled, 0), ==, 5);
  g_assert_cmpfloat(hy_test_final(cancelled, 199), ==, 2);
  /* So the set-up did not run to its end. */
  g_assert_true(isnan(hy_test_final(cancelled, 200)));

  g_autoptr(HyArc) whole = hy_solver_run(solver, inputs, NULL, NULL);
  g_assert_cmpint(whole->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  hy_assert_close(hy_test_final(whole, 200), 1, 1e-9);
}

static void cancel_once_moving(double t, double j, gpointer cancellable) {
  if (t > 0)
    g_cancellable_cancel(cancellable);
}

/* From t = 1 on, each of the slides is set up in turn, and doubles the work. Until then x = 1 - t. */
static void test_cancel_in_mid_solve(void) {
  g_autoptr(HyModel) model =
      hy_test_model("state x = ones(30, 1)\n"
                    "flow, x' = -sign(x) * (2 + sin(sqrt(1:30) * (1 - sign(x)))) / 2; end\n"
                    "jump when j == 0 && t >= 0.5, end");
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(HyArc) arc =
      hy_solver_run(solver, inputs, &(HySolveRequest){cancellable, cancel_once_moving, cancellable}, NULL);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_CANCELED);
  g_assert_cmpuint(arc->n_rows, >, 1);
  for (gsize row = 0; row < arc->n_rows; row++)
    hy_assert_close(hy_arc_columns(arc, row)[29], 1 - hy_arc_t(arc, row), 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
    g_autofree char *path = g_strconcat("/set-up/cancel/", models[i][0], NULL);
    g_test_add_data_func(path, models[i][1], test_cancel);
  }
  g_test_add_func("/set-up/cancel/in-mid-solve", test_cancel_in_mid_solve);
  return g_test_run();
}
