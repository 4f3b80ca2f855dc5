/* Solutions that start on an edge, near it for ever or touch it, and never cross. A touch has no margin: it
 * starts from numbers that lie exactly in C, and rests on the rule that a touch is no exit. */
#include "hy-family.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sf_gamma.h>

/* Either C or D would notice a negative x. */
static void write_positive_flow(HyDraw *draw, const char *rates) {
  static const char *const sets[][2] = {
      {"all(x >= 0)", "false"}, {"min(x) >= 0", "false"}, {"true", "any(x < 0)"}, {"true", "min(x) < 0"}};
  const char *const *set = HY_ANY(draw, sets);
  hy_write(draw, "flow when %s, %s; end\njump when j == 0 && (%s), end", set[0], rates, set[1]);
}

static double dosed_cell(int k, int n, double time) {
  return gsl_ran_poisson_pdf(k - 1, time);
}

static double fed_cell(int k, int n, double time) {
  return gsl_sf_gamma_inc_P(k, time);
}

/* The steady line, less its sine series as that decays. */
static double heated_cell(int k, int n, double time) {
  double value = 1 - k / (n + 1.0);
  for (int mode = 1; mode <= n; mode++) {
    const double angle = mode * G_PI / (n + 1);
    value -= sin(k * angle) / tan(angle / 2) / (n + 1) * exp(-2 * (1 - cos(angle)) * time);
  }
  return value;
}

static const struct {
  const char *start, *rates;
  double (*cell)(int k, int n, double time);
} chains[] = {
    {"eye(n, 1)", "x' = rate * ([0; x(1:n-1)] - x)", dosed_cell},
    {"zeros(n, 1)", "x' = rate * ([1; x(1:n-1)] - x)", fed_cell},
    {"zeros(n, 1)", "x' = rate * diff([1; x; 0], 2)", heated_cell},
};

/* The kth cell starts with about k derivatives that are 0. */
static void draw_empty_chain(HyDraw *draw) {
  const int n = hy_whole(draw, "n", 5, 20);
  const double rate = hy_scale(draw, "rate", 0.01, 100), time = hy_between(draw, NULL, 2, 24);
  hy_write(draw, "state x = %s", HY_VARIANT(draw, chains).start);
  write_positive_flow(draw, HY_VARIANT(draw, chains).rates);
  draw->end = time / rate;
  for (int k = 1; k <= n; k++)
    hy_expect_final(draw, "x", k, HY_VARIANT(draw, chains).cell(k, n, time), 1e-6);
}

static const double pole_ratios[] = {1, 1.5, 4, 40, 1000};

/* Let go from rest, a door with real poles never reaches its frame. */
static void draw_overdamped(HyDraw *draw) {
  const double slow = hy_scale(draw, "slow", 0.1, 30), size = hy_scale(draw, "x0", 0.1, 100);
  hy_let(draw, "fast", slow * HY_VARIANT(draw, pole_ratios));
  hy_write(draw, "state x = x0; state v = 0; a = -(slow + fast) * v - slow * fast * x");
  if (hy_whole(draw, NULL, 0, 1))
    write_positive_flow(draw, "x' = v; v' = a");
  else
    hy_write(draw, "flow when x >= 0, x' = v; v' = a; end\njump when x <= 0 && v < 0, v+ = -v / 2; end");
  draw->end = hy_between(draw, NULL, 30, 200) / slow;
  hy_expect_final(draw, "x", 0, 0, 1e-8 * size);
}

static const char *const decays[][2] = {
    {"state x = [dose; 0]", "x' = [b * x(2) - (a + c) * x(1); a * x(1) - b * x(2)]"},
    {"state x = [dose; 0; 0]", "x' = [0; a * x(1); b * x(2)] - [a; b; c] .* x"},
    {"state x = [0; 0]", "x' = [exp(-c * t); a * x(1)] - [a; b] .* x"},
    {"state x = [0.01; 0]; state S = 0.99",
     "S' = -3 * c * S * x(2); x' = [3 * c * S * x(2); a * x(1)] - [a; c] .* x"},
};

/* f points inward on each face of x >= 0. */
static void draw_positive_decay(HyDraw *draw) {
  hy_between(draw, "a", 0.5, 3);
  hy_between(draw, "b", 0.5, 3);
  hy_between(draw, "c", 0.5, 3);
  hy_scale(draw, "dose", 1, 500);
  hy_write(draw, "%s", HY_VARIANT(draw, decays)[0]);
  write_positive_flow(draw, HY_VARIANT(draw, decays)[1]);
  draw->end = hy_between(draw, NULL, 30, 80);
}

/* A spring under a weight, or an LC circuit on a step: x = rest (1 - cos(w t)). */
static void draw_touch_at_zero(HyDraw *draw) {
  const double w = hy_scale(draw, "w", 0.5, 3e4), side = draw->variant < 2 ? 1 : -1;
  const double rest = hy_let(draw, "rest", side * hy_scale(draw, NULL, 0.5, 50));
  hy_let(draw, "gain", draw->variant % 2 == 0 ? 1 : w * hy_scale(draw, NULL, 1, 100));
  hy_write(draw,
           "state x = 0; state v = 0\nflow when x %s 0, x' = gain * v; v' = w^2 / gain * (rest - x); end",
           side > 0 ? ">=" : "<=");
  const int n_touches = hy_whole(draw, NULL, 1, 4);
  draw->end = 2 * G_PI * (n_touches + hy_between(draw, NULL, 0.2, 0.8)) / w;
  hy_expect_final(draw, "x", 0, rest * (1 - cos(w * draw->end)), 1e-5 * fabs(rest));
}

static const char *const boxes[] = {"all(abs(x) <= abs(x0))", "x(1) <= x0(1) && x(2) >= x0(2)",
                                    "all(abs(x) <= x0)", "all(x <= x0)"};

/* Masses in one normal mode, x = x0 cos(w t), touch several faces at once. The first two variants are
 * coupled. */
static void draw_touch_together(HyDraw *draw) {
  const gboolean is_coupled = draw->variant < 2;
  const guint n = is_coupled ? 2 : 3;
  double x0[3];
  for (guint i = 0; i < n; i++)
    x0[i] = is_coupled && i > 0 ? -x0[0] : hy_eighths(draw, NULL, 0.5, 3);
  hy_let_column(draw, "x0", x0, n);
  const double k = hy_between(draw, "k", 0.5, 9),
               w = sqrt(k + (is_coupled ? 2 * hy_between(draw, "c", 0.2, 2) : 0));
  hy_write(draw, "state x = x0; state v = 0 * x0\nflow when %s, x' = v; v' = -k * x%s; end",
           HY_VARIANT(draw, boxes), is_coupled ? " + c * (flipud(x) - x)" : "");
  const int n_touches = hy_whole(draw, NULL, 2, 8);
  draw->end = G_PI * (n_touches + hy_between(draw, NULL, 0.2, 0.8)) / w;
  for (guint i = 0; i < n; i++)
    hy_expect_final(draw, "x", i + 1, x0[i] * cos(w * draw->end), 1e-5);
}

/* In the first three x = A cos(w t). */
static const char *const orbits[] = {
    "state x = A; state v = 0; flow when x >= -A, x' = w * v; v' = -w * x; end",
    "state x = A; state v = 0; flow when x^2 + v^2 <= A^2, x' = w * v; v' = -w * x; end",
    "state x = A; state v = 0; flow when x^2 + v^2 == A^2, x' = w * v; v' = -w * x; end",
    "state x = A; state v = 0; flow when abs(x) <= A, x' = v; v' = -w^2 * sin(x); end",
    "state x = A; state v = 0; flow when abs(x) <= A, x' = v; v' = -w^2 * sign(x); end",
    ("state prey = 1; state y = 1 + A\n"
     "flow when y <= 1 + A, prey' = prey * (1 - y); y' = w * y * (prey - 1); end"),
    ("far = 1 + A / 4; state p = [far; 0]; state v = [0; sqrt(2 / far - 1)]\n"
     "flow when norm(p) <= far, p' = v; v' = -p / norm(p)^3; end"),
};

/* An invariant keeps each orbit in C. */
static void draw_touch_at_peak(HyDraw *draw) {
  const double w = hy_eighths(draw, "w", 0.5, 5), size = hy_eighths(draw, "A", 0.5, 2.75);
  hy_write(draw, "%s", HY_VARIANT(draw, orbits));
  draw->end = hy_between(draw, NULL, 10, 40);
  if (draw->variant < 3)
    hy_expect_final(draw, "x", 0, size * cos(w * draw->end), 1e-4);
}

static void draw_touch_of_ceiling(HyDraw *draw) {
  const double fall = sqrt(2 * hy_eighths(draw, "top", 0.5, 3) / hy_let(draw, "g", GRAVITY));
  hy_write(draw, "state h = top; state v = 0\nflow when 0 <= h && h <= top, h' = v; v' = -g; end\n"
                 "jump when h <= 0 && v <= 0, v+ = -v; end");
  hy_expect_ticks(draw, fall, 2 * fall, hy_whole(draw, NULL, 3, 50));
}

static const HyKind kinds[] = {
    {"empty-chain", draw_empty_chain, G_N_ELEMENTS(chains)},
    {"overdamped", draw_overdamped, G_N_ELEMENTS(pole_ratios)},
    {"positive-decay", draw_positive_decay, G_N_ELEMENTS(decays)},
    {"touch-at-zero", draw_touch_at_zero, 4},
    {"touch-together", draw_touch_together, G_N_ELEMENTS(boxes)},
    {"touch-at-peak", draw_touch_at_peak, G_N_ELEMENTS(orbits)},
    {"touch-of-ceiling", draw_touch_of_ceiling, 1},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "boundaries", kinds, G_N_ELEMENTS(kinds));
}
