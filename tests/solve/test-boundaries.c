/* Crossings that are hard to find, or to get right. Each answer is by inspection or a closed form. */
#include "hy-solving.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN
#define J_END HY_CAUSE_J_REACHED_END_OF_JSPAN
#define STUCK HY_CAUSE_STATE_NOT_IN_C_UNION_D

/* x = t, and one jump when the guard first holds. */
#define ONCE(guard)                                                                                          \
  "state x = 0; state q = 0; flow, x' = 1; end; jump when q == 0 && (" guard "), q+ = 1; end"
/* x = t, and a jump whenever the guard changes. */
#define EACH(guard) "state x = 0; state q = 0; flow, x' = 1; end; jump when (" guard ") ~= q, q+ = 1 - q; end"
#define RATE(rate) "state x = 0; flow, x' = " rate "; end"
#define ORBIT(flow_set) "state x = 0; state y = 1; flow when " flow_set ", x' = y; y' = -x; end"
#define CIRCLE "state p = [1; 0]; state q = 0; flow when norm(p) <= 1 + margin, p' = [-p(2); p(1)]; end\n"

static const HyKnownSolution guards[] = {
    {"thinner-than-tolerance", ONCE("x >= 5 && x <= 5 + 1e-12"), NULL, T_END, "5"},
    {"thin-open-set", ONCE("abs(x - pi) < 1e-11"), NULL, T_END, "pi"},
    {"touch-at-a-kink", ONCE("abs(x - pi) <= 0"), NULL, T_END, "pi"},
    {"double-root", ONCE("(x - pi)^2 <= 0"), NULL, T_END, "pi", NULL, 1e-7},
    {"touch-at-a-crest", ONCE("sin(t) >= 1"), NULL, T_END, "pi/2", NULL, 1e-7},
    {"never-above-a-crest", ONCE("sin(t) > 1"), NULL, T_END, ""},
    {"narrow-bump", ONCE("exp(-((x - 7) / 1e-6)^2) >= 0.5"), NULL, T_END, "7 - 1e-6*sqrt(log(2))", NULL,
     1e-12},
    {"nonlinear-equality", ONCE("x^3 + sin(x) == 8 + sin(2)"), NULL, T_END, "2"},
    {"two-equalities", ONCE("3 * x == 1 && sin(pi * x / 2) == 0.5"), NULL, T_END, "1/3"},
    {"fifth-order-root", ONCE("(t - 1)^5 > 0"), NULL, T_END, "1"},
    {"pole-is-no-root", ONCE("1 / (x - 2.5) == 0"), NULL, T_END, ""},
    {"pole-enters", ONCE("1 / (x - 2.5) > 100"), NULL, T_END, "2.5"},
    {"tangent-poles", EACH("tan(x) > 1"), "tspan=0,5", T_END, "pi*[1 2 5 6]/4"},
    {"cut-of-atan2", EACH("atan2(sin(x), cos(x)) > 3"), NULL, T_END, "[3, pi, 3 + 2*pi, 3*pi]"},
    {"cut-is-no-root", ONCE("x > 2 && atan2(sin(x), cos(x)) == 1"), NULL, T_END, "1 + 2*pi"},
    {"out-of-nan", ONCE("sqrt(x - 4) < 1"), NULL, T_END, "4"},
    {"logarithm-from-nan", ONCE("log(x - 4) > 0"), NULL, T_END, "5"},
    {"end-of-a-domain", ONCE("sqrt(9 - x^2) <= 0"), NULL, T_END, "3"},
    {"mod", EACH("mod(t, 0.1) >= 0.05"), "tspan=0,0.98", T_END, "0.05*(1:19)"},
    {"rem-through-zero", EACH("rem(x - 2, 1) > 0.5"), "tspan=0,3.9", T_END, "[2.5 3 3.5]"},
    {"round", EACH("mod(round(x), 2) == 1"), "tspan=0,4", T_END, "0.5:3.5"},
    {"ceil-going-down", EACH("ceil(2 - x) == 1"), NULL, T_END, "[1 2]"},
    {"fix-has-no-step-at-zero", EACH("fix(x - 2) == 0"), NULL, T_END, "[1 3]"},
    {"sign", ONCE("sign(x - 3) == 0"), NULL, T_END, "3"},
    {"max-of-several", ONCE("max([x - 3, 2*x - 5, 1 - x] - 2) >= 0"), NULL, T_END, "3.5"},
    {"table", "gain = [0 0 1 0 0];" EACH("gain(floor(x / 2) + 1) > 0"), "tspan=0,9", T_END, "[4 6]"},
    {"after-a-flat-stretch", ONCE("max(0, x - pi) > 0"), NULL, T_END, "pi"},
    {"blip-on-a-flat-stretch", ONCE("max(0, 1e-6 - abs(x - 5)) > 0"), NULL, T_END, "5 - 1e-6"},
    {"dead-zone", EACH("max(0, x - 6) + max(0, 2 - x) <= 0"), NULL, T_END, "[2 6]"},
    {"largest-of-two", EACH("sin(x) >= max(sin(x), cos(x))"), NULL, T_END, "pi*[1 5 9]/4"},
    {"largest-is-nan", ONCE("sqrt(x - 4) >= max(sqrt(x - 4), 1)"), NULL, T_END, "5"},
    {"off-until-the-mode", ONCE("x > 9 && sin(1e9 * t) > 2"), NULL, T_END, ""},
};

static const HyKnownSolution flows[] = {
    {"asymptote-at-zero", "state x = 1; flow, x' = -x; end; jump when x <= 0, x+ = 1; end", "tspan=0,500",
     T_END, ""},
    {"asymptote-at-one", "state x = 0; flow, x' = 3*(1 - x); end; jump when x >= 1, x+ = 0; end",
     "tspan=0,500", T_END, "", "1"},
    {"tank-empties", "state h = 1; flow when h >= 0, h' = -sqrt(h); end; jump when h <= 0, h+ = 1; end",
     "tspan=0,7", T_END, "[2 4 6]", NULL, 1e-5},
    {"tangent-at-the-end-of-f",
     "state x = 0; flow when x <= 1, x' = sqrt(1 - x^2); end; jump when x >= 1, x+ = 0; end", "tspan=0,4",
     T_END, "[1 2]*pi/2", NULL, 1e-4},
    {"threshold-before-escape", "state x = 0; flow, x' = exp(x); end; jump when x >= 50, x+ = 0; end",
     "tspan=0,3.5", T_END, "1:3", NULL, 1e-7},
    {"reached-at-infinite-speed",
     "state x = 1; flow when x >= 0, x' = -1 / x; end; jump when x <= 0, x+ = 1; end", "tspan=0,1.2", T_END,
     "[0.5 1]", NULL, 1e-7},
    {"floor-by-a-norm", BALL_WITH("true", "sqrt(h^2) == 0 && v < 0"), "lambda=1 tspan=0,50", T_END,
     "sqrt(2/9.8)*(1:2:110)"},
    {"floor-by-a-norm-between-stretches", BALL_WITH("true", "sqrt(h^2) == 0 && v < 0"),
     "lambda=1 tspan=0,50 initialstep=4*sqrt(2/9.8)", T_END, "sqrt(2/9.8)*(1:2:110)"},
    {"floor-by-a-square", BALL_WITH("true", "h^2 == 0 && v < 0"), "lambda=0.8 jspan=0,20", J_END,
     "sqrt(2/9.8)*(9 - 10*0.8.^(1:20))", NULL, 1e-7},
    {"floor-by-a-kink", BALL_WITH("true", "abs(h) == 0 && v < 0"), "lambda=0.8 jspan=0,20", J_END,
     "sqrt(2/9.8)*(9 - 10*0.8.^(1:20))", NULL, 1e-7},
    {"floor-by-a-minimum", BALL_WITH("true", "min(h, 0) < 0 && v < 0"), "lambda=1 tspan=0,50", T_END,
     "sqrt(2/9.8)*(1:2:110)"},
    {"tank-stays-empty", "state h = 2; flow when h >= 1, h' = -sqrt(h - 1); end", NULL, T_END, "", "1"},
    {"along-a-circle", "margin = 0;" CIRCLE, "tspan=0,100", T_END, "", "[cos(100) sin(100)]", 1e-6},
    {"just-inside-a-circle", "margin = 1e-6;" CIRCLE, NULL, T_END, "", "[cos(10) sin(10)]", 1e-6},
    {"touches-a-wall", ORBIT("x <= 1"), "tspan=0,200", T_END, "", "[sin(200) cos(200)]", 1e-6},
    {"touches-a-square", ORBIT("abs(x) <= 1 && abs(y) <= 1"), "tspan=0,200 method=rkf45", T_END, "",
     "[sin(200) cos(200)]", 1e-6},
    {"touches-a-disc", ORBIT("(x - 2)^2 + y^2 >= 1"), "tspan=0,200", T_END, "", "[sin(200) cos(200)]", 1e-6},
    {"touch-with-flow-priority", ORBIT("x + y <= sqrt(2)") "; jump when x + y >= sqrt(2), x+ = 0; end",
     "tspan=0,200 priority=flow", T_END, ""},
    {"more-than-a-touch", ORBIT("x <= 1 - 2e-7"), NULL, STUCK, "", "[1, sqrt(4e-7)]", 1e-5},
    {"creeps-over-the-edge", "state x = 1; flow when x >= 0, x' = -x - 5e-11; end", "tspan=0,100", STUCK, "",
     "0"},
    {"on-an-equality", "state p = [1; 0]; flow when p' * p == 1, p' = [-p(2); p(1)]; end", NULL, T_END, "",
     "[cos(10) sin(10)]", 1e-6},
    {"leaves-at-second-order", BALL, "h=0 priority=flow jspan=0,1", J_END, "0"},
    {"enters-at-high-order",
     "state x = 0; state q = 0; flow, x' = t^7; end; jump when x > 0 && q == 0, q+ = 1; end", NULL, T_END,
     "0"},
    {"into-an-open-corner",
     "state x = [0; 0]; flow when x(1) > 0 && x(2) > 0, x' = 1; end; flow when x(1) < 0, x' = 2; end", NULL,
     T_END, "", "[10 10]"},
    {"through-a-corner",
     "state x = [-1; -1]; flow when all(x <= 0), x' = 1; end; flow when all(x > 0), x' = 2; end", NULL, T_END,
     "", "[18 18]"},
    {"strict-modes",
     "state x = 0; state q = 1; flow when q == 1 && x < 1, x' = 1; end; flow when q == 0 && x > 0, x' = -2; "
     "end\n"
     "jump when (q == 1 && x > 1) || (q == 0 && x < 0), q+ = 1 - q; end",
     "tspan=0,3.5", T_END, "[1 1.5 2.5 3]"},
    {"leaves-an-open-set", "state x = 0; flow when x < 1, x' = 1; end", NULL, STUCK, "", "1"},
    {"block-sees-the-inside", "state x = 0; flow, x' = 1; end; jump when x > 1, x+ = -(x > 1); end",
     "tspan=0,4", T_END, "[1 3]"},
    {"block-sees-the-equality",
     "state x = 0.1; flow, x' = x; end; jump when x^2 >= 2, x+ = 0.1 * (x^2 == 2); end", "tspan=0,6", T_END,
     "log(10*sqrt(2))*[1 2]", NULL, 1e-7},
    {"equality-stays", "state x = 0; state n = 0; flow, x' = 1; end; jump when x^2 == 2, n+ = n + 1; end",
     "jspan=0,4", J_END, "sqrt(2)*[1 1 1 1]"},
    {"switch-at-an-inflection",
     "state y = -1; state q = -1; flow, y' = 3*(t - 1)^2; end; jump when q*y <= 0, q+ = -q; end", NULL, T_END,
     "1", NULL, 1e-4},
    {"switch-on-a-sum",
     "state p = [1; 0]; state q = 1; flow, p' = [-p(2); p(1)]; end; jump when q*(p(1)^3 + p(2)^3) <= 0, q+ = "
     "-q; end",
     NULL, T_END, "pi*[3 7 11]/4", NULL, 1e-7},
    {"timers-coincide",
     "state a = 0; state b = 0; state n = 0; flow, a' = 1; b' = 1; end\n"
     "jump when a >= 1e-4 && b >= 1, a+ = 0; b+ = 0; n+ = n + 1; end; jump when a >= 1e-4, a+ = 0; end",
     "tspan=0,2.00005 jspan=0,inf", T_END, NULL, "[5e-5 5e-5 2]"},
    {"block-takes-a-root", "state x = 0; flow, x' = 1; end; jump when x^2 >= 2, x+ = sqrt(2 - x^2); end",
     "tspan=0,3", T_END, "sqrt(2)*[1 2]"},
    /* Si(10), from Abramowitz and Stegun's table 5.1. */
    {"sinc", "state x = 0; flow, if t == 0, x' = 1; else, x' = sin(t) / t; end; end", NULL, T_END, "",
     "1.6583475942", 1e-7},
    {"sinc-in-a-huge-span",
     "state x = 0; flow, if t == 0, x' = 1; else, x' = sin(t) / t; end; end; jump when t >= 10, end",
     "tspan=0,1e15 jspan=0,1", J_END, "10", "1.6583475942", 1e-7},
    {"guard-in-a-huge-span", "state n = 0; flow, end; jump when (sin(t) < 0) ~= n, n+ = 1 - n; end",
     "tspan=0,1e100 jspan=0,3", J_END, "pi*(1:3)"},
    {"ball-in-a-huge-span", BALL, "tspan=0,1e300 jspan=0,2", J_END, "sqrt(2/9.8)*[1 2.8]"},
    {"sign-as-a-quotient", "state v = 1; flow, v' = t - 4 - 0.5 * v / abs(v); end", "tspan=0,1", T_END, "",
     "sqrt(18.25) - 6.5"},
    {"friction-from-rest",
     "state v = [0; 0]; n = norm(v); flow, if n > 0, v' = [1; 0] - 0.5 * v / n; else, v' = [1; 0]; end; end",
     NULL, T_END, "", "[5 0]"},
    {"triangular-pulse", RATE("1e3 * max(0, 1 - 1e3 * abs(t - 5))"), NULL, T_END, "", "1"},
    {"pulse-train", RATE("1e3 * (mod(t, 1) < 1e-3)"), NULL, T_END, "", "10"},
    {"staircase-rate", RATE("floor(t)"), NULL, T_END, "", "45"},
    {"sawtooth-rate", RATE("mod(t, 0.1)"), NULL, T_END, "", "0.5"},
    {"rectified-sine", RATE("abs(sin(pi * t))"), NULL, T_END, "", "20/pi", 1e-7},
    {"saturation", "state x = 5; flow, x' = -min(max(x, -1), 1); end", NULL, T_END, "", "exp(-6)", 1e-8},
    {"rate-reads-j", "state x = 0; flow, x' = j + 1; end; jump when x >= 1 && j < 3, x+ = 0; end", NULL,
     T_END, "cumsum(1./(1:3))"},
};

/* The state lands exactly on a surface that is little more than a component. */
static void test_exact_landing(void) {
  const char *const guards_at_a_third[] = {"x >= c", "c - x <= 0", "abs(x) >= c", "max(x, y) >= c",
                                           "2*x >= 2*c"};
  for (guint i = 0; i < G_N_ELEMENTS(guards_at_a_third); i++) {
    g_autofree char *text =
        g_strdup_printf("c = 1/3; state x = 0.01; state y = 0; flow, x' = x + sin(t); y' = -1; "
                        "end; jump when %s, x+ = 0.01; end",
                        guards_at_a_third[i]);
    g_autoptr(HyArc) arc = hy_test_solve(text, "tspan=0,3");
    g_assert_cmpuint(arc->n_jumps, >, 3);
    for (gsize jump = 0; jump < arc->n_jumps; jump++)
      g_assert_cmpfloat(hy_arc_columns(arc, arc->jump_rows[jump])[0], ==, 1.0 / 3);
  }
  g_autoptr(HyArc) timed = hy_test_solve(ONCE("t >= 0.7"), NULL);
  g_assert_cmpfloat(hy_test_jump_time(timed, 0), ==, 0.7);
}

static void test_blocks_are_recorded(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = 0; flow, x' = 1; end; jump odd when x >= 1 && mod(j, 2), x+ = 0; "
                    "end; jump when x >= 1, x+ = 0; end",
                    "jspan=0,2");
  g_assert_null(hy_arc_jump_label(arc, 0));
  g_assert_cmpstr(hy_arc_jump_label(arc, 1), ==, "odd");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_test_add_solutions("/boundaries/guards", guards, G_N_ELEMENTS(guards));
  hy_test_add_solutions("/boundaries/flows", flows, G_N_ELEMENTS(flows));
  g_test_add_func("/boundaries/exact-landing", test_exact_landing);
  g_test_add_func("/boundaries/blocks-are-recorded", test_blocks_are_recorded);
  return g_test_run();
}
