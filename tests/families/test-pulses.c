/* Smooth features of f, from a two-thousandth to a hundredth of the span wide, which a step could miss. */
#include "hy-family.h"

typedef struct {
  double centre, width;
} Place;

static Place place_pulse(HyDraw *draw) {
  draw->end = hy_scale(draw, NULL, 1, 1000);
  const double centre = hy_between(draw, "centre", 0.3 * draw->end, 0.8 * draw->end);
  return (Place){centre, hy_scale(draw, "width", 5e-4 * draw->end, 1e-2 * draw->end)};
}

/* Each shape, and a multiple of its integral. */
static const struct {
  const char *text;
  double (*integral)(double);
  double factor;
} shapes[] = {
    {"exp(-z^2)", erf, 1 / M_2_SQRTPI},
    {"sech(z)^2", tanh, 1},
    {"1 / (1 + z^2)", atan, 1},
    /* Only its tails are those of tanh. */
    {"tanh(4 * z + 4) - tanh(4 * z - 4)", tanh, 2},
};

static void draw_pulse(HyDraw *draw) {
  const Place place = place_pulse(draw);
  hy_write(draw, "state x = 0; z = (t - centre) / width\nflow, x' = (%s) / width; end",
           HY_VARIANT(draw, shapes).text);
  double (*integral)(double) = HY_VARIANT(draw, shapes).integral;
  const double rise =
      integral((draw->end - place.centre) / place.width) - integral(-place.centre / place.width);
  hy_expect_final(draw, "x", 0, HY_VARIANT(draw, shapes).factor * rise, 1e-4);
}

static void draw_train(HyDraw *draw) {
  const int count = hy_whole(draw, NULL, 3, 10);
  draw->end = count * hy_scale(draw, "period", 0.1, 100);
  hy_scale(draw, "width", 5e-4 * draw->end, 5e-3 * draw->end);
  hy_write(draw, "state x = 0; z = (mod(t, period) - period / 2) / width\n"
                 "flow, x' = exp(-z^2) / (sqrt(pi) * width); end");
  hy_expect_final(draw, "x", 0, count, 1e-4);
}

/* The particle's energy is 1/2, less than the barrier's, so it comes back at the same speed. */
static void draw_barrier(HyDraw *draw) {
  place_pulse(draw);
  hy_between(draw, "height", 1, 4);
  hy_write(draw, "state x = 0; state v = 1; z = (x - centre) / width\n"
                 "flow, x' = v; v' = 2 * height / width * z * exp(-z^2); end");
  hy_expect_final(draw, "v", 0, -1, 1e-4);
}

static const char *const fences[] = {"flow, if near, x' = pulse; end; end", "flow, x' = near * pulse; end",
                                     "flow when near, x' = pulse; end\nflow, end"};

/* The fence is so far out that the pulse is nothing there. */
static void draw_fenced(HyDraw *draw) {
  const Place place = place_pulse(draw);
  hy_let(draw, "reach", hy_whole(draw, NULL, 8, 30) * place.width);
  hy_write(draw,
           "state x = 0; pulse = exp(-((t - centre) / width)^2) / (sqrt(pi) * width); near = %s\n%s\n"
           "jump when j == 0 && x >= 1 / 2, end",
           hy_whole(draw, NULL, 0, 1) ? "abs(t - centre) < reach"
                                      : "centre - reach < t && t < centre + reach",
           HY_VARIANT(draw, fences));
  hy_expect_jump(draw, place.centre);
  draw->within = 1e-3 * place.width;
  hy_expect_final(draw, "x", 0, 1, 1e-4);
}

static const HyKind kinds[] = {
    {"single", draw_pulse, G_N_ELEMENTS(shapes)},
    {"train", draw_train, 1},
    {"barrier", draw_barrier, 1},
    {"fenced", draw_fenced, G_N_ELEMENTS(fences)},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "pulses", kinds, G_N_ELEMENTS(kinds));
}
