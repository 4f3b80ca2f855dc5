/* Stiff flows in which a mode starts to grow while it is far smaller than the tolerance. */
#include "hy-family.h"

static const char *const methods[] = {"auto",   "radau", "msbdf",   "bsimp",
                                      "rk4imp", "rk4",   "msadams", "taylor"};

/* Hopf's normal form about a point that drifts, with the growth rate a = g * share. Since 1 / r² obeys a
 * linear equation, r² comes to follow `share` with a lag of 1 / (2 a), whatever rounding it grew from. So it
 * is 1/2 at 1 / g after `share` is, which is at the share `t` of the span. `least_gain` is that of g times
 * the span. */
static void write_hopf(HyDraw *draw, const char *share, const char *others, double t, double least_gain) {
  const double span = draw->end = hy_scale(draw, "T", 1e-4, 1e4);
  const double gain = hy_between(draw, NULL, least_gain, 2 * least_gain);
  hy_let(draw, "g", gain / span);
  hy_let(draw, "w", hy_between(draw, NULL, 500, 2000) / span);
  hy_scale(draw, "X", 1e-9, 1e3);
  hy_scale(draw, "Y", 1e-9, 1e3);
  hy_write(draw,
           "state x = X; state y = Y; state n = 0; s = t / T\n"
           "u = x / X - 1 - s; v = y / Y - 1; r2 = u^2 + v^2; a = g * (%s - r2)\n"
           "flow, x' = X * (a * u - w * v + 1 / T); y' = Y * (a * v + w * u); %s end\n"
           "jump when n == 0 && r2 >= 0.5, n+ = 1; end",
           share, others);
  hy_expect_jump(draw, (t + 1 / gain) * span);
  draw->within = 0.05 * span / gain;
}

static void draw_ramp(HyDraw *draw) {
  const double onset = hy_between(draw, "onset", 0.2, 0.6);
  write_hopf(draw, "2 * (s - onset)", "", onset + 0.25, 5e3);
  hy_write(draw, "option method = '%s'", HY_VARIANT(draw, methods));
}

/* The mode grows for less than the longest step. */
static void draw_window(HyDraw *draw) {
  const double middle = hy_between(draw, "middle", 0.3, 0.8);
  write_hopf(draw, "0.6 * (2 / (1 + ((s - middle) / 0.03)^2) - 1)", "", middle - 0.03 / sqrt(11), 3e4);
}

/* It grows for 1/500 of the span, alone or beside a rod. The lag is 1 / (2 a) only while `share` hardly
 * bends. */
static void draw_moment(HyDraw *draw) {
  const double middle = hy_between(draw, "middle", 0.3, 0.8);
  hy_write(draw, "state z = ones(%d, 1)", draw->variant == 0 ? 2 : 30);
  write_hopf(draw, "1 - ((s - middle) / 1e-3)^2",
             "z' = 1e4 / T * ([z(2:end); 1] - 2 * z + [1; z(1:end - 1)]);", middle - 1e-3 / G_SQRT2, 3e6);
}

/* Among the modes of a rod, which are spread over the same sizes and beyond. */
static void draw_crowd(HyDraw *draw) {
  const double onset = hy_between(draw, "onset", 0.2, 0.6);
  hy_whole(draw, "N", draw->variant == 0 ? 3 : 20, draw->variant == 0 ? 14 : 60);
  hy_scale(draw, "D", 1e3, 1e6);
  hy_write(draw, "state z = ones(N, 1)");
  write_hopf(draw, "2 * (s - onset)", "z' = D / T * ([z(2:N); 1] - 2 * z + [x / X; z(1:N - 1)]);",
             onset + 0.25, 5e3);
}

/* Acid and base neutralise fast, so H stays at the positive root of a quadratic. The negative one repels. */
static void draw_root(HyDraw *draw) {
  const double acid = hy_scale(draw, "acid", 1e-2, 1), most = hy_between(draw, "most", 1.2, 3);
  const double product = hy_scale(draw, "K", 1e-16, 1e-13), excess = (most - 1) * acid;
  draw->end = hy_scale(draw, "T", 1, 1e3);
  hy_scale(draw, "k", 1e10, 1e12);
  hy_write(
      draw,
      "state H = acid\nflow, H' = -k * (H * (H + acid * (most * t / T - 1)) - K); end\noption method = '%s'",
      HY_VARIANT(draw, methods));
  hy_expect_final(draw, "H", 0, product / excess, 1e-5 * product / excess);
}

/* A species that is absent stays so, however fast it would breed: steps that resolved that would never end.
 */
static void draw_absent(HyDraw *draw) {
  hy_scale(draw, "k", 1e10, 1e12);
  hy_write(draw, "state x = 0; state y = 2\nflow, x' = k * x * (y - x); y' = k * (2 + sin(t) - y); end");
  draw->end = hy_between(draw, NULL, 5, 20);
  hy_expect_final(draw, "x", 0, 0, 0);
  hy_expect_final(draw, "y", 0, 2 + sin(draw->end), 1e-6);
}

static const HyKind kinds[] = {
    {"ramp", draw_ramp, G_N_ELEMENTS(methods)},
    {"window", draw_window, 1},
    {"moment", draw_moment, 2},
    {"crowd", draw_crowd, 2},
    {"root", draw_root, 4},
    {"absent", draw_absent, 1},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "growth", kinds, G_N_ELEMENTS(kinds));
}
