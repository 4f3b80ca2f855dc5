/* Filippov's solutions. Each answer is a closed form. */
#include "hy-solving.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN

static const HyKnownSolution solutions[] = {
    {"mean-of-the-sides", "state x = 1; state y = 0; flow, if x > 0, x' = -1; y' = 4; else, x' = 3; end; end",
     NULL, T_END, "", "[0, 4 + 9*3]"},
    {"between-blocks",
     "state x = 1; state y = 0; flow when x > 0, x' = -1; y' = 4; end; flow when x < 0, x' = 3; end", NULL,
     T_END, "", "[0 31]"},
    {"on-a-line", "state x = 1; state v = 0; flow, x' = v; v' = -sign(x + v); end", NULL, T_END, "",
     "(sqrt(3) - 1) * exp(sqrt(3) - 11) * [1 -1]"},
    {"on-a-circle", "state p = [2; 0]; flow, p' = [-p(2); p(1)] - sign(norm(p) - 1) * p; end", "tspan=0,100",
     T_END, "", "[cos(100) sin(100)]", 1e-6},
    {"on-a-moving-surface", "state x = 1; flow, x' = -2 * sign(x - sin(t)); end", NULL, T_END, "", "sin(10)",
     1e-8},
    {"on-a-stair", "state x = 0.2; flow, x' = 2.5 - floor(x); end", NULL, T_END, "", "3"},
    {"written-twice", "state x = 1; state y = 0; flow, x' = (0 > x) - (2 * x > 0) + 0.5; y' = sign(-x); end",
     NULL, T_END, "", "[0 -6]"},
    {"one-side-at-rest", "state x = -1; flow, x' = x <= 0; end", NULL, T_END, "", "0"},
    {"repelling", "state x = 0; flow, x' = sign(x); end", NULL, T_END, "", "0"},
    {"through-jumps",
     "state x = 1; state s = 0; flow, x' = 0.5 - sign(x); s' = 1; end; jump when s >= 3, s+ = 0; end", NULL,
     T_END, "[3 6 9]", "[0 1]"},
    {"guard-on-the-surface",
     "state x = 1; state y = 0; flow, x' = 0.5 - sign(x); y' = 1; end; jump when x == 0 && y >= 5, x+ = 1; "
     "y+ = 0; end",
     "tspan=0,9", T_END, "5"},
    {"static-friction", "state v = 0; flow, if v == 0 && t < 2, v' = 0; else, v' = t - sign(v); end; end",
     "tspan=0,4", T_END, "", "4"},
    {"two-relays", "state x = [1; 2]; flow, x' = -sign(x) + [0.5; t/8]; end", NULL, T_END, "", "[0 0.25]"},
    {"coupled-relays", "state x = [1; -1]; flow, x' = -[2 1; 1 2] * sign(x) + [0.3; 0.1 * sin(t)]; end", NULL,
     T_END, "", "[0 0]"},
    {"many-blocks-stick", "n = 30; state v = (1:n) / 10; flow, v' = 0.5 - sign(v); end", NULL, T_END, "",
     "zeros(1, 30)"},
    {"many-coupled-relays", "state x = 1:30; flow, x' = -4 * sign(x) - mean(sign(x)) + sin(t); end",
     "tspan=0,20", T_END, "", "zeros(1, 30)"},
    /* The first relay holds 1 / inv(A)(1, 1) = 30 (1 + t) / (30 + 29 t), and so gives way at t^2 = 30 / 29.
     */
    {"full-matrix-of-moving-gains",
     "state x = zeros(30, 1); flow, x' = t * eye(30, 1) - (eye(30) + t * ones(30) / 30) * sign(x); end",
     "tspan=0,3", T_END, "",
     "eye(1, 30) * ((9 - 30/29) / 2 - 30/29 * (3 - sqrt(30/29) - log(117 / (30 + 29 * sqrt(30/29))) / 29))",
     1e-8},
    {"full-matrix-of-parameters",
     "param g = 2; state x = zeros(30, 1); flow, x' = t * eye(30, 1) - (eye(30) + g * ones(30) / 30) * "
     "sign(x); end",
     "tspan=0,3 g=1", T_END, "", "eye(1, 30) * (3 - 60/59)^2 / 2"},
    /* All stick until the force t passes the friction. Then the first moves alone, with its mass t + 31/30.
     */
    {"friction-with-a-full-mass",
     "state v = zeros(30, 1); flow, v' = t * eye(30, 1) - sign(v); end; option mass = (1 + t) * eye(30) + "
     "1/30",
     "tspan=0,3", T_END, "", "eye(1, 30) * (2 - 61/30 * log(121 / 61))", 1e-8},
    /* Friction between neighbours keeps the momentum. */
    {"chain-sticks",
     "state v = (1:20)'; d = sign(v(1:19) - v(2:20)); flow, v' = ([0; d] - [d; 0]) ./ (1:20)'; end",
     "tspan=0,2000", T_END, "", "41 / 3 * ones(1, 20)"},
    /* The force t on the first of five blocks breaks its bond at t = 5/4, at the speed 5/32. */
    {"chain-breaks", "state v = zeros(5, 1); d = sign(v(1:4) - v(2:5)); flow, v' = [t; d] - [d; 0]; end",
     "tspan=0,5", T_END, "", "5/32 + [(25 - 25/16)/2 - 15/4, 15/16 * ones(1, 4)]"},
    {"more-switches-than-states",
     "state x = [0.63; -1.88; 0.21; -1.19; -1.22; 0.32; 0.58];"
     "flow, x' = sum(sign(x' - x), 2); end",
     NULL, T_END, "", "-2.55 / 7 * ones(1, 7)"},
    /* The middle two meet at a gain's integral of 1/10. Then both move as the ends close in, with their bond
       at its limit. */
    {"bond-at-its-limit",
     "state v = [0; 0.6; 0.4; 3]; s = (1 + sin(t) / 2) * sign(diff(v)); flow, v' = [s; 0] - [0; s]; end",
     "tspan=0,0.3", T_END, "", "[0 0.5 0.5 3] + [1 0 0 -1] * (0.8 - cos(0.3) / 2)"},
    {"many-bonds-at-their-limit",
     "state v = sin(1:45)'; s = 9.81 * sign(diff(v)); flow, v' = [s; 0] - [0; s] + cos(t); end", NULL, T_END,
     "", "(mean(sin(1:45)) + sin(10)) * ones(1, 45)"},
    {"many-bonds-with-a-moving-limit",
     "state v = sin(1:30)'; s = (1 + sin(t) / 2) * sign(diff(v)); flow, v' = [s; 0] - [0; s]; end", NULL,
     T_END, "", "mean(sin(1:30)) * ones(1, 30)"},
    /* The force t on one of three agents breaks both its bonds at t = 3, at the speed 3/2. One alone would
       hold until 3/2. */
    {"loop-shares-its-load", "state x = zeros(3, 1); flow, x' = sum(sign(x' - x), 2) + [t; 0; 0]; end",
     "tspan=0,5", T_END, "", "1.5 + [4 2 2]"},
    {"loop-written-once",
     "state x = zeros(3, 1); s = sign(x([2 3 1]) - x); flow, x' = s - s([3 1 2]) + [t; 0; 0]; end",
     "tspan=0,5", T_END, "", "1.5 + [4 2 2]"},
    /* Each of six agents can bear 5, and any two 8. */
    {"consensus-under-disturbances",
     "state x = (1:6)'; flow, x' = sum(sign(x' - x), 2) + [4.5; -4; 1; 0; -0.5; -1] * sin(t) + 1; end", NULL,
     T_END, "", "13.5 * ones(1, 6)"},
    {"product-of-switches", "state x = [1; 2; 3]; flow, x' = -sign(x) * (2 + prod(sign(x))) + 0.5; end", NULL,
     T_END, "", "[0 0 0]"},
    {"spiral-into-a-corner", "state x = [1; 0]; flow, x' = [-1 2; -2 -1] * sign(x); end", NULL, T_END, "",
     "[0 0]"},
    {"twisting", "state x = 1; state v = 0; flow, x' = v; v' = -2 * sign(x) - sign(v) + 0.2; end",
     "tspan=0,20", T_END, "", "[0 0]"},
    {"super-twisting",
     "state x = 1; state w = 0; flow, x' = w - 1.5 * sqrt(abs(x)) * sign(x); w' = -1.1 * sign(x); end", NULL,
     T_END, "", "[0 0]", 1e-6},
    {"super-twisting-disturbed",
     "state x = 1; state v = 1; state w = 0; s = x + v; flow, x' = v; "
     "v' = w - v - 1.5 * sqrt(abs(s)) * sign(s) + 0.5 * sin(t); w' = -1.1 * sign(s); end",
     "tspan=0,30", T_END, "", "[0, 0, -0.5 * sin(30)]", 1e-6},
    {"damped-relay", "state x = 1; state v = 0; flow, x' = v; v' = -sign(x) - v; end", "tspan=0,100 sample=1",
     T_END, "", "[0 0]"},
};

/* x reaches 0 at t = 4 - 2 sqrt 2, and the upper side lets go at t = 4. */
static void test_stretch_is_recorded(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = 1; flow, x' = -sign(x) + t / 4; end", "tspan=0,6");
  g_assert_cmpuint(arc->slides->len, ==, 1);
  const HySlide slide = g_array_index(arc->slides, HySlide, 0);
  hy_assert_close(hy_arc_t(arc, slide.first_row), 4 - 2 * G_SQRT2, 1e-12);
  hy_assert_close(hy_arc_t(arc, slide.last_row), 4, 1e-12);
}

/* Torricelli's law has a sign() in it but no step. Tanks in a row reach their mean level in a finite time. */
static void test_tanks_level_out(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(HyModel) model =
      hy_test_model("state h = zeros(4, 1); d = h(1:3) - h(2:4); q = sign(d) .* sqrt(abs(d));"
                    "flow, h' = [0; q] - [q; 0]; end; option tspan = [0, 40]");
  for (guint trial = 0; trial < 20; trial++) {
    int tenths[4];
    for (guint i = 0; i < 4; i++)
      tenths[i] = g_rand_int_range(random, 0, 30);
    g_autofree char *changes = g_strdup_printf("h=[%d;%d;%d;%d]/10 method=%s", tenths[0], tenths[1],
                                               tenths[2], tenths[3], trial % 2 ? "radau" : "auto");
    g_autoptr(HyArc) arc = hy_test_solve_model(model, changes);
    g_assert_cmpint(arc->cause, ==, T_END);
    for (guint i = 0; i < 4; i++)
      hy_assert_close(hy_test_final(arc, i), (tenths[0] + tenths[1] + tenths[2] + tenths[3]) / 40.0, 1e-6);
  }
}

/* The flow circles this corner, and neither switch attracts by itself. */
static void test_no_motion_ends_clearly(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state x = [0; 0]; flow, x' = (2 * (x([2 1]) >= 0) - 1) .* [1; -1]; end", NULL);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_SOLVER_FAILED);
  hy_assert_matches(arc->message, "no sliding motion.*hysteresis");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_test_add_solutions("/sliding", solutions, G_N_ELEMENTS(solutions));
  g_test_add_func("/sliding/stretch-is-recorded", test_stretch_is_recorded);
  g_test_add_func("/sliding/tanks-level-out", test_tanks_level_out);
  g_test_add_func("/sliding/no-motion-ends-clearly", test_no_motion_ends_clearly);
  return g_test_run();
}
