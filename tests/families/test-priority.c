/* Flow priority where C and D overlap: the state jumps only where its flow would leave C. */
#include "hy-family.h"

#define FLOW_FIRST "option priority = 'flow'\n"
/* x = sin(w t) and y = cos(w t). */
#define CIRCLE(flow_set)                                                                                     \
  FLOW_FIRST "state x = 0; state y = 1\nflow when " flow_set ", x' = w * y; y' = -w * x; end\n"

static void draw_ball(HyDraw *draw) {
  const double height = hy_between(draw, NULL, 0.2, 5),
               time = hy_let_ball(draw, height, hy_between(draw, NULL, 0.2, 0.9));
  hy_write(draw, FLOW_FIRST HY_BALL);
  hy_expect_zeno(draw, time, 1e-4 * time);
}

static void draw_lossless_ball(HyDraw *draw) {
  const double fall = sqrt(2 * hy_between(draw, "h0", 0.2, 5) / hy_let(draw, "g", GRAVITY));
  hy_write(draw, FLOW_FIRST "state h = h0; state v = 0\n" HY_BALL_FLOW "jump when %s, v+ = -v; end",
           HY_VARIANT(draw, ((const char *const[]){"h <= 0", "h == 0", "h <= h0 / 2"})));
  hy_expect_ticks(draw, fall, 2 * fall, hy_whole(draw, NULL, 3, 30));
}

static void draw_billiard(HyDraw *draw) {
  hy_write(draw, FLOW_FIRST);
  hy_draw_round_billiard(draw, draw->variant == 0 ? "norm(p)" : "p' * p", draw->variant == 0 ? "R" : "R^2");
}

/* The timer starts outside D or in it, and in the last variant has a second flow block to go through. */
static void draw_timer(HyDraw *draw) {
  const double rate = hy_scale(draw, "rate", 0.2, 20),
               start = hy_let(draw, "s0", draw->variant == 1 ? 0.75 : 0);
  hy_write(draw, FLOW_FIRST
           "state s = s0\nflow when 0 <= s && s <= 1, s' = rate; end\njump when s >= 0.5, s+ = 0; end");
  double period = 1 / rate;
  if (draw->variant == 2) {
    period += 1 / hy_between(draw, "faster", 1.5 * rate, 4 * rate);
    hy_write(draw, "flow when 1 <= s && s <= 2, s' = faster; end");
  }
  hy_expect_ticks(draw, period - start / rate, period, hy_whole(draw, NULL, 3, 30));
  draw->within = 1e-6 / rate;
}

static void draw_thermostat(HyDraw *draw) {
  const double rate = hy_scale(draw, "rate", 0.2, 20);
  const double low = hy_between(draw, "low", 0.1, 0.4), high = hy_between(draw, "high", 0.6, 0.9);
  hy_write(draw,
           FLOW_FIRST "state z = low; state on = 1\n"
                      "flow when (on && z <= high) || (~on && z >= low), z' = rate * (on - z); end\n"
                      "jump when %s, on+ = ~on; end",
           draw->variant == 0 ? "true" : "(on && z >= 0.5) || (~on && z <= 0.5)");
  const double heating = log((1 - low) / (1 - high)) / rate, period = heating + log(high / low) / rate;
  hy_expect_pairs(draw, heating, period, period, hy_whole(draw, NULL, 3, 30));
  draw->within = 1e-5 / rate;
}

static const char *const passed[] = {"x >= level", "x == level", "abs(x - level) <= 1e-3", "x * y >= 0"};

static void draw_passage(HyDraw *draw) {
  const double w = hy_scale(draw, "w", 0.2, 20);
  hy_between(draw, "level", 0.3, 0.9);
  hy_write(draw, CIRCLE("x^2 + y^2 <= 2") "jump when %s, x+ = 0; y+ = 0; end", HY_VARIANT(draw, passed));
  draw->end = hy_between(draw, NULL, 5, 60) / w;
  hy_expect_final(draw, "y", 0, cos(w * draw->end), 1e-5);
}

/* It has been through D, but is out of it again when C ends. */
static void draw_exit_outside_d(HyDraw *draw) {
  const double w = hy_scale(draw, "w", 0.2, 20);
  draw->stop_time = asin(hy_between(draw, "level", 0.3, 0.9)) / w;
  hy_write(draw, CIRCLE("x <= level") "jump when x <= level / 2, x+ = 0; y+ = 0; end");
  draw->cause = HY_CAUSE_STATE_NOT_IN_C_UNION_D;
  draw->within = 1e-6 / w;
  draw->end = 10 / w;
}

static void draw_half_planes(HyDraw *draw) {
  const double w = hy_scale(draw, "w", 0.2, 20);
  hy_write(draw, "state q = 1\n" CIRCLE("q * y >= 0") "jump when %s, q+ = -q; end",
           HY_VARIANT(draw, ((const char *const[]){"q * y <= 0", "y == 0", "true"})));
  hy_expect_ticks(draw, G_PI_2 / w, G_PI / w, hy_whole(draw, NULL, 3, 30));
  draw->within = 1e-5 / w;
}

static const HyKind kinds[] = {
    {"ball", draw_ball, 1},
    {"lossless-ball", draw_lossless_ball, 3},
    {"billiard", draw_billiard, 2},
    {"timer", draw_timer, 3},
    {"thermostat", draw_thermostat, 2},
    {"passage", draw_passage, G_N_ELEMENTS(passed)},
    {"exit-outside-d", draw_exit_outside_d, 1},
    {"half-planes", draw_half_planes, 3},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "priority", kinds, G_N_ELEMENTS(kinds));
}
