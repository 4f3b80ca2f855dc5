/* Jumps that accumulate, and jumps that only seem to. */
#include "hy-family.h"

#include <complex.h>
#include <float.h>

#define BALLS_JUMP "jump when any(hit), v+ = v .* (1 - (1 + e) * hit); end\n"

/* All have the Zeno time of the plain ball. `other` is from 1 to 5. */
static const char *const balls[] = {
    HY_BALL,
    "state h = h0 * [other + 0.5; 1; 1]; state v = zeros(3, 1); hit = h <= 0 & v <= 0\n"
    "flow when all(h >= 0), h' = v; v' = -g; end\n" BALLS_JUMP,
    "state b = 0; state u = other - 3; state h = h0; state v = other - 3\n"
    "flow when h >= b, b' = u; u' = other; h' = v; v' = other - g; end\n"
    "jump when h <= b && v <= u, v+ = u + e * (u - v); end",
    "b = 10^(other - 1); state h = b + h0; state v = 0\n"
    "flow when h >= b, h' = v; v' = -g; end\njump when h <= b && v <= 0, v+ = -e * v; end",
    "state h = h0; state v = 0; state s = 0\nflow when h >= 0, h' = v; v' = -g; s' = 1; end\n" HY_BALL_JUMP
    "jump when s >= other / 100, s+ = 0; end",
    "n = [sin(other / 5); cos(other / 5)]; state p = [0; h0]; state v = [0; 0]\n"
    "flow when dot(n, p) >= 0, p' = v; v' = [0; -g]; end\n"
    "jump when dot(n, p) <= 0 && dot(n, v) <= 0, v+ = v - (1 + e) * dot(n, v) * n; end",
};

static void draw_ball(HyDraw *draw) {
  const double height =
      draw->variant == 0 ? hy_scale(draw, NULL, 1e-12, 1e6) : hy_between(draw, NULL, 0.2, 5);
  const double time = hy_let_ball(draw, height, hy_between(draw, NULL, 0.1, 0.95));
  hy_between(draw, "other", 1, 5);
  hy_write(draw, "%s", HY_VARIANT(draw, balls));
  hy_expect_zeno(draw, time, 1e-4 * time);
}

static void draw_late_ball(HyDraw *draw) {
  const double height = hy_between(draw, NULL, 0.2, 5),
               time = hy_let_ball(draw, height, hy_between(draw, NULL, 0.1, 0.95));
  hy_write(draw, HY_BALL);
  draw->start = HY_VARIANT(draw, ((const double[]){1e3, 1e6, 1.7e9}));
  hy_expect_zeno(draw, draw->start + time, 1e-4 * time + 100 * DBL_EPSILON * draw->start);
}

/* One hose serves two tanks, which together lose 2 - hose. */
static void draw_tanks(HyDraw *draw) {
  const double level = hy_between(draw, "level", 0.2, 5),
               time = (1 + level) / (2 - hy_between(draw, "hose", 1.1, 1.9));
  hy_write(draw, "state x = [level; 1]; state q = 1\nflow when all(x >= 0), x' = hose * [q; 1 - q] - 1; end\n"
                 "jump when x(1 + q) <= 0, q+ = 1 - q; end");
  hy_expect_zeno(draw, time, 1e-4 * time);
}

/* A flight that leaves at the time t, `gap` above a table at A sin(w t), and `speed` faster than it. */
typedef struct {
  double size, w, t, gap, speed;
} Flight;

static double gap_after(double s, void *data) {
  const Flight *f = data;
  const double phase = f->w * f->t, table = sin(phase + f->w * s) - sin(phase) - f->w * s * cos(phase);
  return f->gap + f->speed * s - GRAVITY * s * s / 2 - f->size * table;
}

/* The table shakes at under g / 2, which brackets each flight. The last ones are a geometric series. */
static void draw_shaking_table(HyDraw *draw) {
  const double e = hy_between(draw, NULL, 0.1, 0.7), height = hy_between(draw, NULL, 0.2, 2);
  hy_let_ball(draw, height, e);
  const double size = hy_between(draw, "A", 0.01, 0.09), w = hy_between(draw, "w", 1, 7);
  hy_write(draw,
           "state h = h0; state v = 0; b = A * sin(w * t); u = A * w * cos(w * t)\n"
           "flow when h >= b, h' = v; v' = -g; end\njump when h <= b && v <= u, v+ = u + e * (u - v); end");
  Flight f = {size, w, 0, height, -size * w};
  double s = 1;
  while (s > 1e-5) {
    g_assert_cmpfloat(f.t, <, 100);
    s = f.gap > 0 ? hy_root(gap_after, &f, 0, 3)
                  : hy_root(gap_after, &f, f.speed / GRAVITY, 5 * f.speed / GRAVITY);
    const double landing = f.speed - GRAVITY * s - size * w * (cos(w * (f.t + s)) - cos(w * f.t));
    f = (Flight){size, w, f.t + s, 0, -e * landing};
  }
  hy_expect_zeno(draw, f.t + s * e / (1 - e), 1e-4);
}

/* A zeno block lays the balls to rest, from the lowest to the highest. */
static void draw_past_zeno(HyDraw *draw) {
  const guint n = (guint)hy_let(draw, "n", draw->variant + 1);
  const double height = hy_between(draw, NULL, 0.5, 3);
  draw->zeno_time = hy_let_ball(draw, height, hy_between(draw, NULL, 0.3, 0.85));
  hy_between(draw, "share", 0.4, 0.9);
  hy_write(
      draw,
      "state h = h0 * share.^(0:n-1)'; state v = zeros(n, 1); state free = ones(n, 1)\n"
      "hit = free & h <= 0 & v <= 0\nflow when all(h >= 0), h' = v; v' = -g * free; end\n" BALLS_JUMP
      "zeno, aloft = h > 1e-9 | abs(v) > 1e-4; free+ = aloft .* free; h+ = aloft .* h; v+ = aloft .* v; end");
  draw->has_any_jumps = TRUE;
  draw->within = 1e-5;
  draw->end = draw->zeno_time + 1;
  for (guint i = 1; i <= n; i++) {
    hy_expect_final(draw, "h", n > 1 ? i : 0, 0, 0);
    hy_expect_final(draw, "free", n > 1 ? i : 0, 0, 0);
  }
}

/* Some runs of random waits shrink, by chance. */
static void draw_random_waits(HyDraw *draw) {
  hy_write(
      draw,
      "state left = 1\nflow, left' = -1; end\njump when left <= 0, left+ = exprnd(1); end\noption seed = %d",
      hy_whole(draw, NULL, 0, 1000000));
  draw->has_any_jumps = TRUE;
  draw->end = hy_whole(draw, NULL, 8, 60);
}

/* The flights shrink geometrically, but toward that of the speed kick / (1 - e). */
static void draw_kicked_ball(HyDraw *draw) {
  const double e = hy_between(draw, NULL, 0.3, 0.9), kick = hy_between(draw, "kick", 0.02, 0.5);
  hy_let_ball(draw, 1, e);
  hy_write(draw,
           "state h = h0; state v = 0\n" HY_BALL_FLOW "jump when h <= 0 && v <= 0, v+ = kick - e * v; end");
  double speed = sqrt(2 * GRAVITY), t = speed / GRAVITY;
  for (int left = hy_whole(draw, NULL, 8, 60); left > 0; left--) {
    hy_expect_jump(draw, t);
    speed = kick + e * speed;
    draw->end = t + speed / GRAVITY;
    t += 2 * speed / GRAVITY;
  }
}

typedef struct {
  guint variant;
  double w, goal;
} Clock;

static const char *const clock_rates[] = {"1 + 0.8 * sin(w * t)", "10 * (1 + tanh(w * (t - 5)))",
                                          "exp(w * t)"};

static double phase_past_goal(double t, void *data) {
  const Clock *clock = data;
  const double w = clock->w;
  const double integrals[] = {t + 0.8 * (1 - cos(w * t)) / w,
                              10 * (t + log(cosh(w * (t - 5)) / cosh(5 * w)) / w), expm1(w * t) / w};
  return integrals[clock->variant] - clock->goal;
}

/* A clock that speeds up for a while, or for ever, but never without bound in a finite time. */
static void draw_quickening_clock(HyDraw *draw) {
  const double w = hy_between(draw, "w", 0.3, 1), tick = hy_between(draw, "tick", 0.1, 1);
  hy_write(draw, "state s = 0\nflow, s' = %s; end\njump when s >= tick, s+ = 0; end",
           HY_VARIANT(draw, clock_rates));
  const int count = hy_whole(draw, NULL, 8, 60);
  for (int k = 1; k <= count; k++)
    hy_expect_jump(draw, hy_root(phase_past_goal, &(Clock){draw->variant, w, k * tick}, 0, 100));
  draw->end = hy_root(phase_past_goal, &(Clock){draw->variant, w, (count + 0.5) * tick}, 0, 100);
  draw->within = 1e-4;
}

/* A ball rests at its first slow landing. It is tossed every minute, or once after a long wait. */
static void draw_resting_rule(HyDraw *draw) {
  const double e = hy_between(draw, "e", 0.3, 0.8), toss = hy_between(draw, "toss", 1, 4);
  const int n_rebounds = (int)(log(hy_scale(draw, NULL, 1e-4, 1e-2) / toss) / log(e));
  hy_let(draw, "slow", toss * pow(e, n_rebounds - 0.5));
  hy_let(draw, "g", GRAVITY);
  const double period = hy_let(draw, "period", draw->variant == 0 ? 60 : hy_scale(draw, NULL, 1e3, 1e5));
  const int n_tosses = draw->variant == 0 ? hy_whole(draw, NULL, 20, 80) : 1;
  hy_write(draw,
           "state h = 0; state v = 0; state aloft = 0; state next = 1\nflow when ~aloft, end\n" HY_BALL_FLOW
           "jump when t >= next * period, next+ = next + 1; aloft+ = 1; v+ = toss; end\n"
           "jump when aloft && h <= 0 && v <= 0\n"
           "  if v < -slow, v+ = -e * v; else, v+ = 0; aloft+ = 0; end\nend");
  for (int k = 1; k <= n_tosses; k++)
    for (int n_flights = 0; n_flights <= n_rebounds + 1; n_flights++)
      hy_expect_jump(draw, k * period + 2 * toss / GRAVITY * (1 - pow(e, n_flights)) / (1 - e));
  draw->end = (n_tosses + 0.9) * period;
  hy_expect_final(draw, "aloft", 0, 0, 0);
}

static const char *const bursts[] = {
    "state due = first\nflow, end\njump when j < n && t >= due, due+ = due + tick; end",
    "state k = 0\nflow, end\njump when j < n && t >= first + k * tick, k+ = k + 1; end",
    "state s = tick\nflow, s' = t >= first; end\njump when j < n && t >= first && s >= tick, s+ = 0; end",
};

/* Equal ticks of 32 to 1,024 units in the last place of t, so every time is exact. */
static void draw_late_fast_clock(HyDraw *draw) {
  const double first = hy_let(draw, "first", HY_ANY(draw, ((const double[]){1 << 20, 1e7, 1.7e9})));
  const double tick = hy_let(draw, "tick", ldexp(DBL_EPSILON, ilogb(first) + hy_whole(draw, NULL, 5, 10)));
  hy_expect_ticks(draw, first, tick, hy_whole(draw, "n", 100, 300));
  hy_write(draw, "%s", HY_VARIANT(draw, bursts));
  draw->start = hy_whole(draw, NULL, 0, 1) ? 0 : first;
  draw->end = first + hy_between(draw, NULL, 1, 100);
  draw->within = tick / 4;
}

/* The number of pairs of states, and the guard. */
static const struct {
  guint n_pairs;
  const char *text;
} triggers[] = {
    {1, "norm(x - held) >= share * norm(x)"},
    {2, "norm(x - held, 2) >= share * norm(x, 2)"},
    {1, "vecnorm(x - held) >= share * vecnorm(x)"},
    {2, "norm(x - held, 'fro') - share * norm(x, 'fro') >= 0"},
};

/* Event-triggered control, until the squares of the state would underflow. As complex numbers,
 * x = (1 + pole s) held at the time s after an event, so the flows all last the same root of a quadratic. */
static void draw_decaying_trigger(HyDraw *draw) {
  const double gain = hy_scale(draw, "gain", 0.5, 50), share = hy_between(draw, "share", 0.2, 0.7);
  const double turn = hy_let(draw, "turn", draw->variant < 2 ? 0 : gain * hy_between(draw, NULL, 0.1, 0.5));
  const double complex pole = -gain + I * turn;
  const double a = (gain * gain + turn * turn) * (1 / (share * share) - 1),
               s = (sqrt(gain * gain + a) - gain) / a;
  const int count = (int)(-hy_between(draw, NULL, 170, 285) / log10(cabs(1 + pole * s)));
  hy_write(draw,
           "n = %u; state x = repmat([2; 1], n, 1); state held = repmat([2; 1], n, 1)\n"
           "flow, x' = kron(eye(n), [-gain, -turn; turn, -gain]) * held; end\njump when %s, held+ = x; end",
           HY_VARIANT(draw, triggers).n_pairs, HY_VARIANT(draw, triggers).text);
  hy_expect_ticks(draw, s, s, count);
  draw->within = 0.01 * s;
  const double complex held = (2 + I) * cpow(1 + pole * s, count);
  hy_expect_final(draw, "held", 1, creal(held), 0.01 * cabs(held));
  hy_expect_final(draw, "held", 2, cimag(held), 0.01 * cabs(held));
}

static const HyKind kinds[] = {
    {"ball", draw_ball, G_N_ELEMENTS(balls)},
    {"late-ball", draw_late_ball, 3},
    {"tanks", draw_tanks, 1},
    {"shaking-table", draw_shaking_table, 1},
    {"past-zeno", draw_past_zeno, 4},
    {"random-waits", draw_random_waits, 1},
    {"kicked-ball", draw_kicked_ball, 1},
    {"quickening-clock", draw_quickening_clock, G_N_ELEMENTS(clock_rates)},
    {"resting-rule", draw_resting_rule, 2},
    {"late-fast-clock", draw_late_fast_clock, G_N_ELEMENTS(bursts)},
    {"decaying-trigger", draw_decaying_trigger, G_N_ELEMENTS(triggers)},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "zeno", kinds, G_N_ELEMENTS(kinds));
}
