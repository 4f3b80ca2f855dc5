/* States and times that are very small or very large. */
#include "hy-family.h"

static double ulp(double x) {
  return nextafter(fabs(x), INFINITY) - fabs(x);
}

/* x starts at X, and changes by the factor k. */
static const char *const rate_laws[][2] = {
    {"-x", "x <= X / k"},
    {"(j == 0) * x", "x >= X * k"},
    {"-x * (1 + x / X)", "x <= X / k"},
    {"-X * x / (x + X)", "k * x <= X"},
};

#define N_LAWS (G_N_ELEMENTS(rate_laws) + 2)

/* The states are about X, and the times about T. */
static void write_in_units(HyDraw *draw) {
  const double unit = hy_scale(draw, "T", 1e-12, 1e6);
  draw->within = 1e-3 * unit;
  if (draw->variant < G_N_ELEMENTS(rate_laws)) {
    const double k = hy_scale(draw, "k", 10, 1000);
    const double times[] = {log(k), log(k), log((1 + k) / 2), log(k) + 1 - 1 / k};
    hy_write(draw, "state x = X\nflow, x' = (%s) / T; end\njump when j == 0 && %s, end",
             rate_laws[draw->variant][0], rate_laws[draw->variant][1]);
    hy_expect_jump(draw, times[draw->variant] * unit);
    draw->within *= times[draw->variant];
    draw->end = times[draw->variant] * unit * hy_between(draw, NULL, 2, 10);
  } else if (draw->variant == G_N_ELEMENTS(rate_laws)) {
    const double period = -log1p(-hy_between(draw, "share", 0.3, 0.95)) * unit;
    hy_write(draw, "state x = 0\nflow, x' = (X - x) / T; end\njump when x >= share * X, x+ = 0; end");
    hy_expect_ticks(draw, period, period, hy_whole(draw, NULL, 3, 30));
  } else {
    hy_write(draw, "state x = X; state y = 0; state q = 1\nflow, %s; end\njump when q * x <= 0, q+ = -q; end",
             hy_whole(draw, NULL, 0, 1) ? "x' = y; y' = -x / T^2" : "x' = y / T; y' = -x / T");
    hy_expect_ticks(draw, G_PI_2 * unit, G_PI * unit, hy_whole(draw, NULL, 3, 40));
  }
}

static void draw_small_units(HyDraw *draw) {
  hy_scale(draw, "X", 1e-15, 1e-7);
  write_in_units(draw);
}

static void draw_large_units(HyDraw *draw) {
  hy_scale(draw, "X", 1, 1e9);
  write_in_units(draw);
}

/* Every zero of x = exp(-a t) cos(w t), until it has lost 9 to 50 digits. */
static void draw_ringing(HyDraw *draw) {
  const double a = hy_scale(draw, "a", 0.05, 5), w = hy_between(draw, "w", 1.5 * a, 10 * a);
  hy_write(draw, "state x = 1; state q = 1; %s\njump when q * x <= 0, q+ = -q; end",
           draw->variant == 0 ? "state y = 0\nflow, x' = -a * x - w * y; y' = w * x - a * y; end"
                              : "state v = -a\nflow, x' = v; v' = -(a^2 + w^2) * x - 2 * a * v; end");
  hy_expect_ticks(draw, G_PI_2 / w, G_PI / w, (int)(hy_between(draw, NULL, 9, 50) * G_LN10 / a * w / G_PI));
  draw->within = 0.01 / w;
}

/* The state starts at `least`, or decays to it, and then grows until it is noticed. */
static void draw_regrowth(HyDraw *draw) {
  const double least = hy_scale(draw, "least", 1e-20, 1e-9), r = hy_between(draw, "r", 0.5, 3);
  double time = 0;
  if (draw->variant == 0) {
    hy_write(draw, "state x = least\nflow, x' = r * x * (1 - x); end\njump when j == 0 && x >= 0.5, end");
    time = log(1 / least - 1) / r;
  } else if (draw->variant == 1) {
    hy_write(draw, "state x = least; state v = 0\nflow, if j == 0, x' = v; v' = r^2 * x; end; end\n"
                   "jump when j == 0 && abs(x) >= 1, end");
    time = acosh(1 / least) / r;
  } else {
    /* The logarithm of the radius is the integral of the gain, which changes sign at `turn`. */
    const gboolean drifts = draw->variant % 2;
    const double turn = hy_let(draw, "turn", -(drifts ? 2 : 1) * log(least) / r);
    hy_write(draw, "gain = r * %s", drifts ? "(t - turn) / turn" : "sign(t - turn)");
    time = drifts ? turn * (1 + sqrt(1 + 2 * G_LN2 / (r * turn))) : 2 * turn + G_LN2 / r;
    hy_between(draw, "w", 2, 8);
    hy_write(draw, "%s\nflow, if j == 0, x' = A * x; end; end\njump when j == 0 && norm(x) >= 2, end",
             draw->variant < 4 ? "state x = 1; A = gain" : "state x = [1; 0]; A = [gain, -w; w, gain]");
  }
  hy_expect_jump(draw, time);
  draw->within = 1e-3 * time;
  draw->end = time * hy_between(draw, NULL, 1.5, 12);
}

/* The answers are those from t = 0, shifted. Each jump may add a few roundings of t. */
static void draw_late_start(HyDraw *draw) {
  const double start = draw->start =
      hy_let(draw, "t0", HY_ANY(draw, ((const double[]){1e3, 1e6, 1e9, 1.7e9, -1e9})));
  const int count = hy_whole(draw, NULL, 3, 100);
  draw->within += 4 * count * ulp(start);
  if (draw->variant < 2) {
    const double period = hy_scale(draw, "period", 0.01, 1);
    hy_write(draw, "%s",
             draw->variant == 0
                 ? "state s = 0\nflow, s' = 1; end\njump when s >= period, s+ = 0; end"
                 : "state stamp = t0\nflow, end\njump when t - stamp >= period, stamp+ = t; end");
    hy_expect_ticks(draw, start + period, period, count);
  } else if (draw->variant == 2) {
    const double w = hy_between(draw, "w", 1, 10);
    hy_write(draw, "state x = 0; state q = 1\nflow, x' = w * cos(w * (t - t0)); end\n"
                   "jump when q * (x - 0.5) >= 0, q+ = -q; end");
    hy_expect_pairs(draw, start + G_PI / 6 / w, start + 5 * G_PI / 6 / w, 2 * G_PI / w, count);
    draw->within += 1e-3 / w;
  } else {
    const double period = hy_let(draw, "period", ldexp(1, -hy_whole(draw, NULL, 2, 4)));
    const double duty = hy_between(draw, "duty", 0.2, 0.8);
    hy_write(draw, "state x = 0\nflow, x' = mod(t, period) < duty * period; end");
    draw->end = start + count * period;
    hy_expect_final(draw, "x", 0, count * duty * period, draw->within);
  }
}

/* What happens takes about a second, in a span of up to 1e12. */
static void draw_long_span(HyDraw *draw) {
  const double span = draw->end = hy_scale(draw, "span", 1e4, 1e12), r = hy_between(draw, "r", 0.5, 5);
  if (draw->variant == 0) {
    hy_write(draw, "state x = 0\nflow, x' = r * (1 - x); end\njump when j == 0 && x >= 0.75, end");
    hy_expect_jump(draw, log(4) / r);
  } else if (draw->variant == 1) {
    hy_write(draw, "state x = 0; on = t >= span / 2 && t < span / 2 + 1\nflow, x' = r * (on - x); end\n"
                   "jump when j == 0 && x >= 0.25, end");
    hy_expect_jump(draw, span / 2 + log(4.0 / 3) / r);
  } else {
    hy_write(draw, "state x = 0; state s = 0; state high = 0\nflow, x' = -r * x; s' = 1; end\n"
                   "jump when s >= span / 4, s+ = 0; x+ = x + 1; high+ = 1; end\n"
                   "jump when high && x <= 0.125, high+ = 0; end");
    hy_expect_pairs(draw, span / 4, span / 4 + log(8) / r, span / 4, 6);
  }
  draw->within = 1e-5 + (draw->variant > 0 ? 16 * ulp(span) : 0);
}

/* The start, the rates, when each timer is due and what it is set to, and whether the fast one has just
 * ticked. */
static const char *const timers[][7] = {
    {"[0; 0]", "1", "s(1) >= p(1)", "0", "s(2) >= p(2)", "0", "s(1) < p(1) / 2"},
    {"p", "-1", "s(1) <= 0", "p(1)", "s(2) <= 0", "p(2)", "s(1) > p(1) / 2"},
    {"[0; 0]", "1 ./ p", "s(1) >= 1", "0", "s(2) >= 1", "0", "s(1) < 1 / 2"},
    {"[1; 1]", "0", "t >= s(1) * p(1)", "s(1) + 1", "t >= s(2) * p(2)", "s(2) + 1",
     "s(1) * p(1) - t > p(1) / 2"},
};

/* Ticks that coincide to rounding are one event, whose jumps come in the file's order. */
static void draw_two_timers(HyDraw *draw) {
  const int thousandths = HY_ANY(draw, ((const int[]){1, 3, 10, 20, 50, 100, 700}));
  const int ratio = hy_whole(draw, NULL, 2, 10), count = (int)hy_scale(draw, NULL, 30, 5000);
  const double periods[] = {thousandths / 1000.0, ratio * thousandths / 1000.0};
  hy_let_column(draw, "p", periods, 2);
  const char *const *words = HY_VARIANT(draw, timers);
  hy_write(draw,
           "state s = %s; state in_order = 0\nflow, s' = %s; end\njump when %s, s+ = [%s; s(2)]; end\n"
           "jump when %s, s+ = [s(1); %s]; in_order+ = in_order + (%s); end",
           words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
  for (int k = 1; k <= count; k++) {
    hy_expect_jump(draw, k * periods[0]);
    if (k % ratio == 0)
      hy_expect_jump(draw, k * periods[0]);
  }
  draw->end = (count + 0.5) * periods[0];
  draw->within = 1e-6 * periods[0];
  hy_expect_final(draw, "in_order", 0, draw->jump_times->len - count, 0);
}

static const HyKind kinds[] = {
    {"small-units", draw_small_units, N_LAWS},
    {"large-units", draw_large_units, N_LAWS},
    {"ringing", draw_ringing, 2},
    {"regrowth", draw_regrowth, 6},
    {"late-start", draw_late_start, 4},
    {"long-span", draw_long_span, 3},
    {"two-timers", draw_two_timers, G_N_ELEMENTS(timers)},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "scales", kinds, G_N_ELEMENTS(kinds));
}
