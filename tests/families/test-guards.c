/* Plain motions, and guards that are written in many ways. */
#include "hy-family.h"

/* A mode follows the sign of s = cos(w t) - level, which `odd` shares. */
static void write_sign_changes(HyDraw *draw, const char *odd) {
  const double w = hy_scale(draw, "w", 0.5, 50);
  const double angle =
      acos(hy_let(draw, "level", hy_whole(draw, NULL, 0, 1) ? 0 : hy_between(draw, NULL, -0.8, 0.8)));
  hy_write(draw,
           "state x = 1; state y = 0; state q = 1; s = x - level\nflow, x' = -w * y; y' = w * x; end\n"
           "jump when q * (%s) %s 0, q+ = -q; end",
           odd, hy_whole(draw, NULL, 0, 1) ? "<" : "<=");
  hy_expect_pairs(draw, angle / w, (2 * G_PI - angle) / w, 2 * G_PI / w, hy_whole(draw, NULL, 2, 12));
  draw->within = 1e-5 / w;
}

static const char *const steep[] = {"s",
                                    "sign(s)",
                                    "heaviside(s) - 1 / 2",
                                    "cbrt(s)",
                                    "sqrt(abs(s)) * sign(s)",
                                    "tanh(40 * s)",
                                    "atan(s)",
                                    "atan2(s, 3)",
                                    "erf(s)",
                                    "sinh(s)",
                                    "expm1(s)",
                                    "s / (abs(s) + 1)",
                                    "min(0.2, s)",
                                    "min(max(s, -0.2), 0.2)",
                                    "(2 + y) * s"};

static void draw_sign_spelling(HyDraw *draw) {
  write_sign_changes(draw, HY_VARIANT(draw, steep));
}

/* These have no slope at 0, but nothing cancels in them, so their signs are exact. */
static const char *const flat[] = {"s^3", "s * s * s", "abs(s) * s", "s^5", "sin(s)^3", "tanh(s) * s^2"};

static void draw_flat(HyDraw *draw) {
  write_sign_changes(draw, HY_VARIANT(draw, flat));
}

static const char *const discs[][2] = {
    {"norm(p)", "R"},           {"vecnorm(p)", "R"},        {"hypot(p(1), p(2))", "R"},
    {"sqrt(sum(p .* p))", "R"}, {"p' * p", "R^2"},          {"sum((p / R).^2)", "1"},
    {"norm(p)^2 - R^2", "0"},   {"log(norm(p))", "log(R)"}, {"-1 / norm(p)", "-1 / R"}};

static void draw_disc(HyDraw *draw) {
  hy_draw_round_billiard(draw, HY_VARIANT(draw, discs)[0], HY_VARIANT(draw, discs)[1]);
}

/* C and D. */
static const char *const squares[][2] = {
    {"all(abs(p) <= 1)", "any(hit)"},
    {"prod(1 - p.^2) >= 0", "any(hit)"},
    {"abs(sum(p)) + abs(diff(p)) <= 2", "any(hit)"},
    {"sum(max(0, abs(p) - 1)) == 0", "any(hit)"},
    {"norm(p, Inf) <= 1", "max(ahead) >= 1"},
    {"max(abs(p)) <= 1", "any(outward & p .* p >= 1)"},
    {"min(1 - p.^2) >= 0", "any(outward & (1 - p) .* (1 + p) <= 0)"},
    {"true", "prod(1 - ahead) <= 0"},
    {"true", "norm(max(0, ahead - 1)) > 0"},
    {"true", "any(outward & abs(p) == 1)"},
};

/* Each time is one rounding of a fraction, so the two times at a corner are equal, and make one jump. */
static void draw_square(HyDraw *draw) {
  double p[2], v[2], n_hits[2] = {0};
  for (guint i = 0; i < 2; i++) {
    p[i] = hy_whole(draw, NULL, 0, 1) ? 0 : hy_eighths(draw, NULL, 0, 0.5);
    v[i] = hy_eighths(draw, NULL, 0.125, 1.5);
  }
  hy_let_column(draw, "p0", p, 2);
  hy_let_column(draw, "v0", v, 2);
  hy_write(
      draw,
      "state p = p0; state v = v0; outward = p .* v > 0; ahead = p .* sign(v); hit = outward & abs(p) >= 1\n"
      "flow when %s, p' = v; end\njump when %s, v+ = v .* (1 - 2 * hit); end",
      HY_VARIANT(draw, squares)[0], HY_VARIANT(draw, squares)[1]);
  double last = 0;
  for (int left = hy_whole(draw, NULL, 8, 30); left >= 0; left--) {
    const double across = (1 - p[0] + 2 * n_hits[0]) / v[0], up = (1 - p[1] + 2 * n_hits[1]) / v[1];
    n_hits[0] += across <= up;
    n_hits[1] += up <= across;
    draw->end = (last + fmin(across, up)) / 2;
    last = fmin(across, up);
    if (left > 0)
      hy_expect_jump(draw, last);
  }
}

static const char *const counters[][2] = {
    {"speed", "floor(x / pitch) > floor(seen / pitch)"},
    {"speed", "floor(x * (1 / pitch)) ~= floor(seen * (1 / pitch))"},
    {"-speed", "ceil(x / pitch) < ceil(seen / pitch)"},
};

/* After the jump the guard compares a number with itself, so it fires once at each line of an encoder. */
static void draw_stored_copy(HyDraw *draw) {
  const double pitch =
      hy_let(draw, "pitch", HY_ANY(draw, ((const double[]){0.01, 0.05, 0.1, 0.3, 2 * G_PI})));
  const double period = pitch / hy_between(draw, "speed", 0.3, 3);
  hy_write(draw, "state x = 0; state seen = 0\nflow, x' = %s; end\njump when %s, seen+ = x; end",
           HY_VARIANT(draw, counters)[0], HY_VARIANT(draw, counters)[1]);
  hy_expect_ticks(draw, period, period, hy_whole(draw, NULL, 30, 80));
}

static void draw_stored_edge(HyDraw *draw) {
  const double level = hy_between(draw, "level", 2, 30), speed = hy_between(draw, "speed", 0.3, 3);
  hy_write(draw, "state x = 0; state seen = 0\nflow, x' = speed; end\n"
                 "jump when exp(seen) < level && exp(x) >= level, seen+ = x; end");
  hy_expect_jump(draw, log(level) / speed);
  draw->end = hy_between(draw, NULL, 4, 10) / speed;
}

static void draw_matrix_wall(HyDraw *draw) {
  if (draw->variant >= 2) {
    hy_draw_round_billiard(draw, draw->variant == 2 ? "norm([p, zeros(2, 1)])" : "max(svd([p, zeros(2, 1)]))",
                           "R");
    return;
  }
  const double speed = hy_between(draw, "speed", 0.5, 3);
  if (draw->variant == 0) {
    /* The eigenvalues are d and d ± sqrt(2) a. */
    const double reach = hy_between(draw, "d", 1, 5) / G_SQRT2 / speed;
    hy_write(draw, "state a = 0; state v = speed; least = min(eig(d * eye(3) + a * [0 1 0; 1 0 1; 0 1 0]))\n"
                   "flow when least >= 0, a' = v; end\njump when least <= 0 && a * v > 0, v+ = -v; end");
    hy_expect_ticks(draw, reach, 2 * reach, hy_whole(draw, NULL, 2, 8));
    return;
  }
  /* `level` is an eigenvalue where (cos(a) - level) (1.5 + level) + c² = 0. */
  const double level = hy_between(draw, "level", 0.2, 0.7), c = hy_between(draw, "c", 0.05, 0.4);
  const double angle = acos(level - c * c / (1.5 + level));
  hy_write(draw, "state a = 0; state q = 1; top = max(eig([-4, 0, 0; 0, cos(a), c; 0, c, -1.5]))\n"
                 "flow, a' = speed; end\njump when q * (top - level) <= 0, q+ = -q; end");
  hy_expect_pairs(draw, angle / speed, (2 * G_PI - angle) / speed, 2 * G_PI / speed,
                  hy_whole(draw, NULL, 2, 6));
}

/* The guard holds only while |a| <= half, which is at most a fiftieth of the span. */
static void draw_matrix_window(HyDraw *draw) {
  const double speed = hy_between(draw, "speed", 0.5, 3), distance = hy_between(draw, "distance", 2, 8);
  const double half = hy_scale(draw, "half", 0.01, 0.1);
  /* For a 2 × 2 matrix, cond + 1 / cond is the sum of the squared entries over |det|. By Routh's test,
   * s³ + b s² + s + 1 is stable where b > 1. */
  hy_let(draw, "worst", exp(acosh((2 + half * half) / (2 * half))));
  hy_write(draw, "state a = -distance\nflow, a' = speed; end\njump when j == 0 && %s, end",
           draw->variant == 0 ? "cond([1, 0; 1, a]) >= worst"
                              : "max(real(eig([half^2 - a^2 - 1, -1, -1; 1, 0, 0; 0, 1, 0]))) >= 0");
  hy_expect_jump(draw, (distance - half) / speed);
  draw->end = 10 / speed;
}

typedef struct {
  const char *text;
  double (*function)(double);
  double power;
} Quotient;

/* Each is 1 at 0, and less elsewhere. */
static const Quotient quotients[] = {
    {"sin(z) / z", sin, 1}, {"tanh(z) / z", tanh, 1}, {"atan(z) / z", atan, 1}, {"z / sinh(z)", sinh, -1}};

static double above_half(double z, void *data) {
  const Quotient *quotient = data;
  return pow(quotient->function(z) / z, quotient->power) - 0.5;
}

/* A line starts at the point where a quotient would be 0 / 0, or passes through it. The quotient never comes
 * near `never`, so the only event is where `margin` turns negative. */
static void draw_protected_division(HyDraw *draw) {
  const gboolean is_vector = draw->variant & 1, is_in_flow_set = draw->variant & 2;
  const double delay = hy_let(draw, "delay", draw->variant & 4 ? hy_eighths(draw, NULL, 0.25, 0.75) : 0);
  const double v[] = {hy_eighths(draw, NULL, 0.5, 2), -hy_eighths(draw, NULL, 0.5, 2)};
  hy_let_column(draw, "v", v, is_vector ? 2 : 1);
  const Quotient *quotient = &HY_ANY(draw, quotients);
  const double speed = is_vector ? hypot(v[0], v[1]) : v[0];
  const double reach =
      is_vector ? hy_between(draw, "reach", speed, 2 * speed) : hy_root(above_half, quotient, 1, 3);
  const char *formula = is_vector ? "z(1) / norm(z)" : quotient->text;
  if (hy_whole(draw, NULL, 0, 1))
    hy_write(draw, "function r = ratio(z), if %s, r = 1; else, r = %s; end; end",
             is_vector ? "norm(z) == 0" : "z == 0", formula);
  else
    hy_write(draw, "function r = ratio(z), r = 1; if %s, r = %s; end; end",
             is_vector ? "any(z ~= 0)" : "abs(z) > 0", formula);
  hy_between(draw, "never", 1.2, 3);
  hy_write(draw, "state x = 0 - delay * v; margin = %s", is_vector ? "reach - norm(x)" : "ratio(x) - 0.5");
  const double arrival = delay + reach / speed;
  draw->end = arrival * hy_between(draw, NULL, 1.2, 2);
  if (is_in_flow_set) {
    hy_write(draw, "flow when ratio(x) <= never && margin >= 0, x' = v; end");
    draw->cause = HY_CAUSE_STATE_NOT_IN_C_UNION_D;
    draw->stop_time = arrival;
  } else {
    hy_write(draw, "flow, x' = v; end\njump when j == 0 && (ratio(x) >= never || margin <= 0), end");
    hy_expect_jump(draw, arrival);
  }
}

static const HyKind kinds[] = {
    {"sign", draw_sign_spelling, G_N_ELEMENTS(steep)},
    {"flat", draw_flat, G_N_ELEMENTS(flat)},
    {"disc", draw_disc, G_N_ELEMENTS(discs)},
    {"square", draw_square, G_N_ELEMENTS(squares)},
    {"stored-copy", draw_stored_copy, G_N_ELEMENTS(counters)},
    {"stored-edge", draw_stored_edge, 1},
    {"matrix-wall", draw_matrix_wall, 4},
    {"matrix-window", draw_matrix_window, 2},
    {"protected-division", draw_protected_division, 8},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "guards", kinds, G_N_ELEMENTS(kinds));
}
