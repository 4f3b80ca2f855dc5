/* Stops and measures, against closed forms. */
#include "hy-solving.h"

#define RAMP "state x = 0; flow, x' = 1; end\n"
#define SINE "state x = 0, state y = 1; flow, x' = y; y' = -x; end\n"
/* It reaches h = 1 at t = 2 / v, and no more. */
#define THROW(v) "state h = 0, state v = " #v "; flow, h' = v; v' = -" #v "^2 / 2; end\n"
/* It slides from t = 2 with sign(x) = 1/2. */
#define RELAY "state x = 1; flow, x' = 0.5 - sign(x); end\n"
/* It slides from LANDING to t = 4 with sign(x) = t / 4. */
#define LOADED "state x = 1; flow, x' = t / 4 - sign(x); end\n"
#define LANDING (4 - 2 * G_SQRT2)
/* Both slide from the start, with sign(x) = 0.2 and sign(y) = 0.1. */
#define COUPLED                                                                                              \
  "state x = 0, state y = 0; flow, x' = 0.5 - 2 * sign(x) - sign(y); y' = 0.4 - sign(x) - 2 * sign(y); "     \
  "end\n"

static const HyKnownSolution stops[] = {
    {"before-a-jump", RAMP "jump when x >= 3, x+ = 0; end; stop a when x >= 3", "", HY_CAUSE_STOPPED, "[]",
     "3", 1e-14},
    {"before-an-open-jump", RAMP "jump when x > 3, x+ = 0; end; stop a when x > 3", "", HY_CAUSE_STOPPED,
     "[]", "3", 1e-14},
    {"at-the-start", RAMP "stop a when x <= 0", "", HY_CAUSE_STOPPED, "[]", "0", 0},
    {"thin", RAMP "stop a when x == 7", "priority=flow", HY_CAUSE_STOPPED, "[]", "7", 0},
    {"open", RAMP "stop a when x > 2", "priority=random", HY_CAUSE_STOPPED, "[]", "2", 0},
    {"after-a-jump", RAMP "jump when x >= 1, x+ = 0; end; stop a when j >= 2", "", HY_CAUSE_STOPPED, "[1 2]",
     "0", 1e-14},
    {"where-c-ends", "state x = 0; flow when x <= 1, x' = 1; end; stop a when x > 1", "", HY_CAUSE_STOPPED,
     "[]", "1", 0},
    {"kept-out-by-jumps", BALL "stop a when h < 0", "jspan=0,3", HY_CAUSE_J_REACHED_END_OF_JSPAN},
    {"kept-out-under-flow-priority", BALL "stop a when h < 0", "jspan=0,3 priority=flow",
     HY_CAUSE_J_REACHED_END_OF_JSPAN},
    {"only-touched", SINE "stop a when x > 1", "tspan=0,30", HY_CAUSE_T_REACHED_END_OF_TSPAN},
    {"at-the-end-of-tspan", RAMP "stop a when t >= 10", "", HY_CAUSE_STOPPED, "[]", "10", 1e-14},
    {"rounded-at-the-end", "state x = 0; flow, x' = 0.1; end; stop a when x >= 0.3", "tspan=0,3",
     HY_CAUSE_STOPPED},
    {"open-at-the-end", RAMP "stop a when t > 10", "", HY_CAUSE_T_REACHED_END_OF_TSPAN},
    {"at-the-end-of-jspan", BALL "stop a when j >= 2", "jspan=0,2", HY_CAUSE_STOPPED},
    {"at-a-peak", THROW(1) "stop a when h >= 1", "", HY_CAUSE_STOPPED, "[]", "[1 0]", 1e-7},
    {"guard-at-a-peak", THROW(2) "jump when h >= 1, h+ = 0; end", "jspan=0,1",
     HY_CAUSE_J_REACHED_END_OF_JSPAN, "1", "[0 0]", 1e-7},
    {"no-rate-in-a-slide", RELAY "stop a when der(x) > 0.1", "", HY_CAUSE_T_REACHED_END_OF_TSPAN},
    {"no-rate-in-a-guard", RELAY "jump when der(x) > 0.1, x+ = 1; end", "", HY_CAUSE_T_REACHED_END_OF_TSPAN,
     "[]", "0", 0},
    {"guard-on-rest", RELAY "jump when abs(der(x)) < 0.1, x+ = 1.5; end", "", HY_CAUSE_T_REACHED_END_OF_TSPAN,
     "[2 5 8]", "0.5", 1e-12},
    {"guard-on-a-sign", RELAY "jump when sign(x) == 0 && t >= 3, x+ = 5; end", "",
     HY_CAUSE_T_REACHED_END_OF_TSPAN, "3", "1.5", 1e-12},
    {"before-zeno", BALL "stop a when h <= 0 && abs(v) < 1e-4", "", HY_CAUSE_STOPPED},
};

static void test_values(void) {
  const double speed = 9.8 * FIRST_FALL;
  const struct {
    const char *model, *measure, *changes;
    double value;
  } cases[] = {
      {SINE, "max of x", "tspan=0,5 sample=2.5", 1},
      {SINE, "min of x + y", "tspan=0,5 method=rk8pd", -G_SQRT2},
      {SINE, "min of abs(x - 0.3)", "tspan=0,1", 0},
      {SINE, "max of [x; 2 * y] - 1", "tspan=0,7", 1},
      {SINE, "max of abs(x^2 + y^2 - 1)", "tspan=0,20", 0},
      {SINE, "integral of abs(x)", "tspan=0,4", 3 + cos(4)},
      {SINE, "integral of x^2 + y^2 - 1", "", 0},
      {SINE, "mean of x > 0.5", "tspan=0,6 method=radau", 2 * G_PI / 3 / 6},
      {SINE, "time of x == -0.5", "", 7 * G_PI / 6},
      {SINE, "time of x > 1", "tspan=0,30", NAN},
      {SINE, "last of der(x)", "tspan=0,2", cos(2)},
      {RAMP, "integral of sin(1000 * x)", "", (1 - cos(1e4)) / 1000},
      {RAMP, "max of exp(-((x - 5.3) / 1e-4)^2)", "", 1},
      {RAMP, "integral of 1e4 * exp(-((x - 5.3) / 1e-4)^2)", "", sqrt(G_PI)},
      {RAMP, "integral of sqrt(x)", "tspan=0,9", 18},
      {RAMP, "integral of 1 / sqrt(x)", "tspan=0,4", 4},
      {RAMP, "integral of 1 / (x - 5.01)", "", NAN},
      {RAMP, "max of 1 / (x - 1)", "", INFINITY},
      {RAMP, "min of 1 / (x - 1)", "", -INFINITY},
      {RAMP, "max of x + 1e-6 * tan(x)", "", INFINITY},
      {RAMP, "min of log(abs(x^2 - 2))", "", -INFINITY},
      {RAMP, "min of 1 / (x - 3)^2", "", 1.0 / 49},
      {RAMP, "max of sin(x - 1) / (x - 1)", "", 1},
      {RAMP, "max of 1e-6 / (x^2 - 2 * x + 1 + 1e-6)", "", 1},
      {THROW(1), "time of h >= 1", "", 2},
      {THROW(4.4), "time of h^3 >= 1", "", 2 / 4.4},
      {THROW(1), "time of h > 1", "", NAN},
      {THROW(1), "time of h >= 1 + 1e-12", "", NAN},
      {RELAY, "mean of sign(x)", "", 0.6},
      {RELAY, "mean of x > 0", "", 0.8},
      {RELAY, "mean of x == 0", "tspan=0,4", 0.5},
      {RELAY, "integral of der(x)^2", "", 0.5},
      {RELAY, "integral of der(abs(x))", "", -1},
      {RELAY, "max of der(x)", "", 0},
      {RELAY, "last of sign(x)", "", 0.5},
      {RELAY, "time of der(x) == 0", "", 2},
      {RELAY "K = [3, 7];\n", "last of K(1 + (x > 0))", "", 6},
      {RELAY "if x > 0, u = 1; elseif x < 0, u = -1; else, u = 9; end\n", "last of u", "", 0.5},
      {RELAY "if x > 0 && t > 6, u = 1; else, u = 0; end\n", "integral of u", "", 3},
      {LOADED, "time of sign(x) > 0.9 && t > 2", "", 3.6},
      {LOADED, "time of max(0, sign(x) - 0.9) > 0 && t > 2", "", 3.6},
      {LOADED, "max of der(x)", "tspan=0,4.4", 0.1},
      {LOADED, "min of sign(x)", "", LANDING / 4},
      {COUPLED, "mean of sign(x) + 10 * sign(y)", "", 1.2},
      {"state x = 1; flow when x > 0, x' = -1; end; flow, x' = 3; end\n", "integral of der(abs(x))", "", -1},
      {"state x = 1; flow, x' = 2 - exp(sign(x)); end\n", "integral of der(x)", "", -1},
      {"state x = 0; flow, x' = 2.25 - floor(x); end\n", "last of floor(x)", "", 2.25},
      {RAMP, "integral of floor(x)", "", 45},
      {RAMP, "max of mod(x, 3)", "", 3},
      {RAMP, "max of sqrt(x - 6)", "", 2},
      {RAMP, "integral of sqrt(x - 6)", "", NAN},
      {RAMP, "mean of x + 2", "tspan=3,3", 2},
      {RAMP, "mean of t", "tspan=3,5", 4},
      {RAMP, "time of x > 2", "", 2},
      {RAMP "stop a when x > 2\n", "time of x > 2", "", 2},
      {"state x = 0; flow when x <= 1, x' = 1; end; stop a when x > 5\n", "time of x > 1", "", NAN},
      {BALL, "max of abs(v)", "", speed},
      {BALL, "min of h", "", 0},
      {BALL, "time of h <= 0", "", FIRST_FALL},
      {BALL, "time of h < 0", "", NAN},
      {BALL, "time of j == 2", "", 2.8 * FIRST_FALL},
      {BALL, "max of h * (j == 1)", "", 0.81},
      {BALL, "integral of sqrt(h)", "jspan=0,1", G_PI / 4 * FIRST_FALL},
      {BALL, "min of after(v^2) - v^2", "", -0.19 * speed * speed},
      {BALL, "mean of 1 + 0 * h", "", 1},
      {BALL "zeno, h+ = 1; v+ = 0; end\n", "integral of 1 + 0 * h", "tspan=0,9", 9},
      {"state x = 1; jump, x+ = -2 * x; end\n", "min of x", "jspan=0,4", -8},
      {"state x = 1; flow, x' = -sign(x); end\n", "integral of x", "", 0.5},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i].model, "measure m = ", cases[i].measure, NULL);
    g_test_message("%s", cases[i].measure);
    g_autoptr(HyArc) arc = hy_test_solve(text, cases[i].changes);
    g_assert_null(arc->message);
    hy_assert_close(g_array_index(arc->measures, HyMeasured, 0).value, cases[i].value, 2e-7);
  }
}

static void test_solution_is_left_alone(void) {
  g_autoptr(HyArc) plain = hy_test_solve(BALL, "");
  g_autoptr(HyArc) measured =
      hy_test_solve(BALL "measure a = max of abs(v); measure b = integral of sin(h)", "");
  g_assert_cmpmem(plain->rows, plain->n_rows * plain->stride * sizeof(double), measured->rows,
                  measured->n_rows * measured->stride * sizeof(double));
}

/* Rounding leaves the plain numbers outside this D at some of its jumps. */
static void test_after_at_each_jump(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 0.1, state y = 0.2; flow, x' = x - y; y' = x + y; end\n"
                    "jump when sin(x)^2 + exp(y^2) > 2, x+ = x / 2; y+ = y / 2; end; output r = after(x) / x",
                    "tspan=0,100 jspan=0,50");
  g_assert_cmpuint(arc->n_jumps, ==, 50);
  for (gsize jump = 0; jump < arc->n_jumps; jump++)
    hy_assert_close(hy_arc_columns(arc, arc->jump_rows[jump])[2], 0.5, 1e-12);
}

/* The surface is curved, so that rounding puts the samples on either side of it. */
static void test_outputs_in_a_slide(void) {
  const char *changes[] = {"tspan=0,6", "tspan=0,6 sample=0.25", "tspan=0,3 method=radau"};
  g_autoptr(HyModel) model = hy_test_model(
      "state x = 1, state y = 0, state q = 0; s = x - sin(y); w = noise(0.7);\n"
      "flow, x' = cos(y) + t / 4 - sign(s); y' = 1; end; jump when q == 0 && t >= 2, q+ = 1; end\n"
      "output u = sign(s); output rate = der(s); output mixed = u * (floor(y) + q + w); output plain = "
      "floor(y) + q + w");
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(HyArc) arc = hy_test_solve_model(model, changes[i]);
    g_assert_cmpuint(arc->n_jumps, ==, 1);
    for (gsize row = 0; row < arc->n_rows; row++) {
      const double t = hy_arc_t(arc, row), *outputs = hy_arc_columns(arc, row) + arc->n_states;
      if (fabs(t - LANDING) < 1e-6 || fabs(t - 4.005) < 0.006)
        continue;
      const double u = t > LANDING && t < 4 ? t / 4 : 1;
      hy_assert_close(outputs[0], u, 1e-9);
      hy_assert_close(outputs[1], t / 4 - u, 1e-9);
      hy_assert_close(outputs[2], u * outputs[3], 1e-9);
    }
  }
}

static void test_reversal_is_one_switch(void) {
  g_autoptr(HyArc) arc = hy_test_solve(
      "state V = 0, state q = 1; flow, V' = q; q' = cos(t) - q * abs(q); end; option mass = diag([1, 0])",
      "");
  g_assert_cmpuint(arc->switches->len, ==, 3);
  for (guint i = 0; i < arc->switches->len; i++)
    hy_assert_close(g_array_index(arc->switches, double, i), (i + 0.5) * G_PI, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_test_add_solutions("/stops", stops, G_N_ELEMENTS(stops));
  g_test_add_func("/measures/values", test_values);
  g_test_add_func("/measures/solution-is-left-alone", test_solution_is_left_alone);
  g_test_add_func("/measures/after-at-each-jump", test_after_at_each_jump);
  g_test_add_func("/measures/outputs-in-a-slide", test_outputs_in_a_slide);
  g_test_add_func("/measures/reversal-is-one-switch", test_reversal_is_one_switch);
  return g_test_run();
}
