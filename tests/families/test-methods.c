/* Every method on the models of a first course, at the default tolerances. The variant is the method. */
#include "hy-family.h"

/* Those that are not for stiff flows come first. */
static const char *const methods[] = {"rk2",    "rk4",  "rkf45",  "rkck",  "rk8pd", "msadams",
                                      "taylor", "auto", "rk4imp", "bsimp", "msbdf", "radau"};

#define N_METHODS G_N_ELEMENTS(methods)
#define N_NONSTIFF 7

static void write_with_method(HyDraw *draw, const char *text) {
  hy_write(draw, "%s\noption method = '%s'", text, HY_VARIANT(draw, methods));
}

static void write_ball(HyDraw *draw, double height, double share, const char *text) {
  const double time = hy_let_ball(draw, height, hy_between(draw, NULL, 0.2, 0.9));
  write_with_method(draw, text);
  hy_expect_zeno(draw, time, share * time);
}

static void draw_ball(HyDraw *draw) {
  write_ball(draw, hy_between(draw, NULL, 0.5, 2), 1e-4, HY_BALL);
}

/* The span may be far longer than all the flights. */
static void draw_tiny_ball(HyDraw *draw) {
  write_ball(draw, hy_scale(draw, NULL, 1e-12, 1e-6), 1e-3, HY_BALL);
  if (hy_whole(draw, NULL, 0, 1))
    draw->end = 10;
}

static void draw_algebraic_ball(HyDraw *draw) {
  write_ball(draw, hy_between(draw, NULL, 0.5, 2), 1e-4,
             "state h = h0; state v = 0; state a = 0; option mass = diag([1, 1, 0])\n"
             "flow when h >= 0, h' = v; v' = a; a' = 3 * (g + a); end\n" HY_BALL_JUMP);
}

static void draw_oscillator(HyDraw *draw) {
  const double w = hy_between(draw, "w", 1, 5);
  write_with_method(draw, "state x = 1; state y = 0; state q = 1\nflow, x' = -w * y; y' = w * x; end\n"
                          "jump when q * x <= 0, q+ = -q; end");
  hy_expect_ticks(draw, G_PI_2 / w, G_PI / w, hy_whole(draw, NULL, 3, 20));
  draw->within = 1e-4;
}

/* Prothero and Robinson's equation, whose solution is x = cos(t). */
static void draw_stiff(HyDraw *draw) {
  const gboolean is_mild = draw->variant < N_NONSTIFF;
  hy_scale(draw, "rate", is_mild ? 1e2 : 1e4, is_mild ? 3e3 : 1e9);
  const double angle = acos(hy_between(draw, "level", -0.9, 0.9));
  write_with_method(draw, "state x = 1; state q = 1\nflow, x' = rate * (cos(t) - x) - sin(t); end\n"
                          "jump when q * (x - level) <= 0, q+ = -q; end");
  hy_expect_pairs(draw, angle, 2 * G_PI - angle, 2 * G_PI, hy_whole(draw, NULL, 2, 5));
  draw->within = 1e-5;
}

/* dt = (1 + 3 y²) dy / (2 - y), and the quotient is 13 / (2 - y) - 3 y - 6. */
static void draw_algebraic(HyDraw *draw) {
  const double y = hy_between(draw, "level", 0.3, 1.5), period = -13 * log1p(-y / 2) - 1.5 * y * y - 6 * y;
  write_with_method(draw, "state x = 0; state y = 0; option mass = diag([1, 0])\n"
                          "flow, x' = 2 - y; y' = x - y * (1 + y^2); end\njump when y >= level, x+ = 0; end");
  hy_expect_ticks(draw, period, period, hy_whole(draw, NULL, 2, 10));
  draw->within = 1e-4;
}

/* Each swing of a spring loses twice the friction, until the spring is too weak to start another. */
static void draw_friction(HyDraw *draw) {
  const double friction = hy_between(draw, "mu", 0.2, 1), rest = friction * hy_between(draw, NULL, -0.9, 0.9);
  const int n_swings = hy_whole(draw, NULL, 2, 9);
  hy_let(draw, "x0", 2 * n_swings * friction + rest);
  write_with_method(draw, "state x = x0; state v = 0\nflow, x' = v; v' = -x - mu * sign(v); end");
  draw->end = 100;
  hy_expect_final(draw, "x", 0, n_swings % 2 == 0 ? rest : -rest, 1e-4);
}

/* By Torricelli's law the root of the depth falls at 1/2, so the tank runs dry with no slope. */
static void draw_drain(HyDraw *draw) {
  hy_expect_jump(draw, 2 * sqrt(hy_between(draw, "depth", 0.5, 2)));
  write_with_method(draw, "state x = depth; state open = 1\nflow when x >= 0, x' = -open * sqrt(x); end\n"
                          "jump when open && x <= 0, open+ = 0; end");
  draw->within = 1e-3;
  draw->end = 10;
}

/* A lag that has long settled, so that f is only rounding. */
static void draw_rest(HyDraw *draw) {
  const double rate = hy_between(draw, "rate", 0.5, 5);
  const double level = hy_let(draw, "level", hy_whole(draw, NULL, 0, 1) ? 1 : hy_scale(draw, NULL, 0.1, 300));
  write_with_method(draw, hy_whole(draw, NULL, 0, 1)
                              ? "state x = 0\nflow, x' = rate * (level - x); end"
                              : "state x = 0\nflow, x' = rate * level - rate * x; end");
  draw->end = hy_between(draw, NULL, 60, 200);
  hy_expect_final(draw, "x", 0, -level * expm1(-rate * draw->end), 1e-6 * level);
}

static const HyKind kinds[] = {
    {"ball", draw_ball, N_METHODS},
    {"tiny-ball", draw_tiny_ball, N_METHODS},
    {"algebraic-ball", draw_algebraic_ball, N_METHODS},
    {"oscillator", draw_oscillator, N_METHODS},
    {"stiff", draw_stiff, N_METHODS},
    {"algebraic", draw_algebraic, N_METHODS},
    {"friction", draw_friction, N_METHODS},
    {"drain", draw_drain, N_METHODS},
    {"rest", draw_rest, 3 * N_METHODS},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "methods", kinds, G_N_ELEMENTS(kinds));
}
