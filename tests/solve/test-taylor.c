/* Taylor's method: each recurrence, and the places where a series misleads. */
#include "hy-solving.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN

/* x stays within (0.2, 0.8), and has terms of every order. */
static const char *const expressions[] = {"x * y",
                                          "x^2",
                                          "x^7",
                                          "x^p",
                                          "x^-2.5",
                                          "2^x",
                                          "x^y",
                                          "1 / x",
                                          "y / x",
                                          "-x / p - q * y",
                                          "sqrt(x)",
                                          "exp(x)",
                                          "log(x)",
                                          "log2(x)",
                                          "log10(x)",
                                          "sin(x)",
                                          "cos(p * x)",
                                          "sin(3 * t + 1)",
                                          "exp(-t)",
                                          "tan(x)",
                                          "asin(x)",
                                          "acos(x)",
                                          "atan(x)",
                                          "sinh(x)",
                                          "cosh(x)",
                                          "tanh(x)",
                                          "asinh(x)",
                                          "acosh(1 + x)",
                                          "atanh(x)",
                                          "expm1(x)",
                                          "log1p(x)",
                                          "erf(x)",
                                          "erfc(x)",
                                          "hypot(x, y)",
                                          "atan2(x, y)",
                                          "atan2(p, x)",
                                          "abs(x - 0.6) * y",
                                          "max(x, 0.55)^2",
                                          "mod(3 * x, 1) * y",
                                          "options(q) * y",
                                          "options(q + 1) * y",
                                          "options(1 + (x > 0.6)) * y"};

/* GSL's method shares nothing with the recurrences. A wrong one would show as a change of method. */
static void test_recurrence(gconstpointer expression) {
  g_autofree char *text =
      g_strdup_printf("param p = 1.7; state z = 1; state x = 0.5; state y = 1; state q = 2\n"
                      "options = [x * y, sin(x), 3]\n"
                      "flow, z' = %s; x' = 0.2 * y * cos(t); y' = -x * y / 4; end",
                      (const char *)expression);
  g_autoptr(HyArc) arc = hy_test_solve(text, "method=taylor tspan=0,2 maxstep=2"),
                   reference = hy_test_solve(text, "method=rk8pd tspan=0,2 reltol=1e-13");
  hy_assert_close(hy_test_final(arc, 0), hy_test_final(reference, 0), 1e-8);
  g_assert_cmpstr(arc->stats.method, ==, "taylor");
  g_assert_cmpuint(arc->stats.rejected_steps, <, 3);
  g_assert_cmpuint(arc->stats.steps, <, 20);
}

/* After each jump the first step is as long as the period, and starts and ends where f is flat. */
#define EACH_SECOND(rate)                                                                                    \
  "state x = 1; state c = 0; s = sin(pi * c); s4 = (s^2)^2; s16 = (s4^2)^2; on = j >= 5\n"                   \
  "flow, x' = " rate "; c' = 1; end; jump when c >= 1, c+ = 0; end; option maxstep = 1"

static const HyKnownSolution solutions[] = {
    {"odd", "state x = 0; flow, x' = 1 + x^2; end", "tspan=0,1.5 initialstep=1.5 maxstep=2", T_END, "",
     "tan(1.5)", 1e-7},
    {"every-seventh-term", "state x = 1; flow, x' = 7 * t^6 * x; end",
     "tspan=0,1.2 initialstep=1.2 maxstep=2", T_END, "", "exp(1.2^7)", 1e-8},
    {"no-term-in-reach", "state x = 1; flow, x' = (t^6)^6; end", "tspan=0,1 initialstep=1 maxstep=1", T_END,
     "", "38/37", 1e-8},
    {"leaves-zero-late", "state x = 0; flow, x' = 37 * (t^6)^6; end", "tspan=0,1", T_END, "", "1", 1e-7},
    {"flat-start", "state x = 1; flow, if t > 0, x' = exp(-1 / t) / t^2; else, x' = 0; end; end", NULL, T_END,
     "", "1 + exp(-0.1)", 1e-8},
    {"flat-at-both-ends", EACH_SECOND("on * s4 * s^2"), NULL, T_END, NULL, "1 + 5 * 5/16", 1e-8},
    {"flatter-than-the-degree", EACH_SECOND("on * s16^2"), NULL, T_END, NULL, "1 + 5 * 601080390 / 2^32",
     1e-8},
    {"flat-beside-a-slope", EACH_SECOND("on * s16^2 + exp(-t)"), NULL, T_END, NULL,
     "2 - exp(-10) + 5 * 601080390 / 2^32", 1e-8},
    {"narrow-pulse", "state x = 1; flow, x' = 1e4 * exp(-((t - 5.3) / 1e-4)^2) + cos(t); end", NULL, T_END,
     "", "1 + sqrt(pi) + sin(10)", 1e-7},
    {"narrow-pole", "state x = 1; flow, x' = 1e-6 / (1e-12 + (t - 5.3)^2); end", NULL, T_END, "",
     "1 + atan(4.7e6) + atan(5.3e6)", 1e-7},
    /* The series of these go straight on through the point where the root turns back. */
    {"root-of-a-square", "state x = 1; flow, x' = sqrt((t - 3.3)^2); end", NULL, T_END, "",
     "1 + (3.3^2 + 6.7^2) / 2", 1e-7},
    {"length-through-zero", "state x = 1; flow, x' = hypot(3 * sin(t), 4 * sin(t)); end", "tspan=0,3*pi",
     T_END, "", "31", 1e-6},
    {"tank-runs-dry", "state h = 1; flow, h' = -sqrt(max(h, 0)); end", NULL, T_END, "", "0"},
    {"root-from-zero", "state x = 0; flow, x' = 1.5 * sqrt(t); end", "tspan=0,4", T_END, "", "8", 1e-7},
    {"power-through-zero", "param p = 3; state x = 1; flow, x' = (t - 2)^p; end", "tspan=0,5", T_END, "",
     "1 + 65/4", 1e-8},
    {"dead-branch-is-nan", "state x = 1; state q = 0; flow, if q, x' = sqrt(-x); else, x' = -x; end; end",
     "tspan=0,1", T_END, "", "exp(-1)"},
    {"femtoseconds", "state x = 1; state v = 0; flow, x' = v; v' = -1e36 * x; end", "tspan=0,1e-16", T_END,
     "", "cos(100)", 1e-7},
    {"escapes", "state x = 1; flow, x' = x^2; end; jump when x >= 1e12, x+ = 1; end", "tspan=0,2.5", T_END,
     "[1 2]", NULL, 1e-8},
    /* e^-200 is far below the rounding of the other state. */
    {"grows-from-nothing", "state x = 1; state y = exp(-200); flow, x' = -x / 100; y' = 20 * y; end", NULL,
     T_END, "", "[exp(-0.1), 1]", 1e-7},
    /* The two factors together underflow, though no value of the model does. */
    {"tiny-factors", "param a = 1e-200; state x = 0; state y = 0; flow, x' = 1e200; y' = (x * a) * a; end",
     NULL, T_END, "", "[1e201, 5e-199]", 1e-8},
    {"tiny-factors-in-a-guard",
     "state x = 0; flow, x' = 1e200; end; jump when (x * 1e-200) * 1e-200 >= 3e-200, x+ = 0; end", NULL,
     T_END, "[3 6 9]", NULL, 1e-8},
    {"huge-time", "state x = 0; flow, x' = t - 1e12; end", "tspan=1e12,1e12+10", T_END, "", "50", 1e-7},
    {"slides-and-goes-on", "state x = 1; flow, x' = t / 4 - sign(x); end", "method=taylor", T_END, "", "4.5"},
};

static void test_stiff_moves_on(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state y = 1; flow, y' = -1e6 * (y - cos(t)) - sin(t); end", NULL);
  hy_assert_close(hy_test_final(arc, 0), cos(10), 1e-7);
  g_assert_cmpuint(arc->stats.steps, <, 500);
}

static void test_comes_back(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = 0; flow, x' = 1.5 * sqrt(t) + cos(t); end", "tspan=0,100");
  hy_assert_close(hy_test_final(arc, 0), 1000 + sin(100), 1e-8);
  g_assert_cmpstr(arc->stats.method, ==, "taylor");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(expressions); i++) {
    g_autofree char *path = g_strdup_printf("/taylor/recurrence/%u", i);
    g_test_add_data_func(path, expressions[i], test_recurrence);
  }
  g_test_add_func("/taylor/stiff-moves-on", test_stiff_moves_on);
  g_test_add_func("/taylor/comes-back", test_comes_back);
  hy_test_add_solutions("/taylor", solutions, G_N_ELEMENTS(solutions));
  return g_test_run();
}
