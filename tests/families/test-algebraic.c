/* DAEs of index 1 whose algebraic state has far to go. */
#include "hy-family.h"

/* The input u goes from `before` to `after` at t = wait. Call it after the model's own states. */
static void write_step(HyDraw *draw, gboolean is_jump, double wait) {
  hy_let(draw, "wait", wait);
  if (!is_jump) {
    hy_write(draw, "if t < wait, u = before; else, u = after; end");
    return;
  }
  hy_write(draw, "state u = before; jump when j == 0 && t >= wait, u+ = after; end");
  hy_expect_jump(draw, wait);
}

typedef struct {
  double supply, ohms, saturation, thermal;
} Diode;

static double excess_voltage(double drop, void *data) {
  const Diode *diode = data;
  return drop + diode->ohms * diode->saturation * expm1(drop / diode->thermal) - diode->supply;
}

/* A supply charges a capacitor through a resistor and a Shockley diode. With the current i as the variable,
 * dt = -C (R + Vt / (Is + i)) di / i, which integrates to logarithms. */
static void draw_diode(HyDraw *draw) {
  Diode diode = {hy_between(draw, "after", 1, 24)};
  const double ohms = diode.ohms = hy_scale(draw, "R", 10, 1000), farads = hy_scale(draw, "C", 1e-7, 1e-4);
  const double is = diode.saturation = hy_scale(draw, "Is", 1e-14, 1e-9);
  const double vt = diode.thermal = hy_between(draw, "Vt", 0.025, 0.05);
  const double first = is * expm1(hy_root(excess_voltage, &diode, 0, 2) / vt);
  const double last = first * hy_scale(draw, NULL, 0.01, 0.3), drop = vt * log1p(last / is);
  const double time = farads * (ohms * log(first / last) + vt / is * (log1p(is / last) - log1p(is / first)));

  const gboolean is_jump = draw->variant % 3 == 2;
  const double wait = draw->variant % 3 == 0 ? 0 : hy_between(draw, NULL, 0.2 * time, 2 * time);
  hy_write(draw, "before = 0; state v = 0; state d = 0");
  write_step(draw, is_jump, wait);
  hy_write(draw, "current = Is * %s\nflow, v' = current; d' = %s; end\noption mass = diag([C, 0%s])",
           hy_whole(draw, NULL, 0, 1) ? "expm1(d / Vt)" : "(exp(d / Vt) - 1)",
           draw->variant < 3 ? "u - R * current - d - v" : "(u - d - v) / R - current", is_jump ? ", 1" : "");
  draw->end = wait + time;
  draw->within = 1e-6 * time;
  hy_expect_final(draw, "v", 0, diode.supply - drop - ohms * last, 1e-5 * diode.supply);
  hy_expect_final(draw, "d", 0, drop, 1e-5 * diode.supply);
}

static double power_of_ten(double u) {
  return pow(10, u);
}

static double square(double u) {
  return u * u;
}

static const struct {
  const char *function;
  double (*inverse)(double);
  double low, high; /* of u after its step */
} laws[] = {
    {"log(y)", exp, 2, 8},       {"log10(y)", power_of_ten, 1.5, 4},
    {"exp(y)", log, 20, 500},    {"sqrt(y)", square, 5, 100},
    {"y^3", cbrt, 10, 1000},     {"asinh(y)", sinh, 3, 8},
    {"atan(y)", tan, 1.3, 1.55},
};

/* y is the law's inverse at u, and x its integral. */
static void draw_step(HyDraw *draw) {
  const guint law = draw->variant % G_N_ELEMENTS(laws);
  const double before = hy_let(draw, "y0", laws[law].inverse(hy_between(draw, "before", 0.3, 1)));
  const double after = laws[law].inverse(hy_between(draw, "after", laws[law].low, laws[law].high));
  const double wait = hy_between(draw, NULL, 0.5, 3), rest = hy_between(draw, NULL, 0.5, 3);
  const gboolean is_jump = draw->variant >= G_N_ELEMENTS(laws);
  hy_write(draw, "state y = y0; state x = 0");
  write_step(draw, is_jump, wait);
  hy_write(draw, "flow, x' = y; y' = %s(%s - u); end\noption mass = diag([0, 1%s])",
           hy_whole(draw, NULL, 0, 1) ? "-" : "", laws[law].function, is_jump ? ", 1" : "");
  draw->end = wait + rest;
  const double area = before * wait + after * rest;
  hy_expect_final(draw, "x", 0, area, 1e-6 * area);
  hy_expect_final(draw, "y", 0, after, 1e-6 * after);
}

/* Base is added at a steady rate. The balance of charge has a negative root too, which H must not reach. */
static void draw_titration(HyDraw *draw) {
  const double acid = hy_scale(draw, "acid", 1e-3, 0.05), rate = hy_scale(draw, "rate", 1e-3, 1e-2);
  const double level = hy_scale(draw, "level", 3e-11, 3e-10), hydroxide = 1e-14 / level;
  hy_write(draw,
           "state excess = acid; state H = acid; state pink = 0\n"
           "flow, excess' = -rate; H' = %s; end\n"
           "jump when ~pink && H <= level, pink+ = 1; end\n"
           "option mass = diag([1, 0, 1])",
           draw->variant == 0 ? "excess - H + 1e-14 / H" : "H - excess - 1e-14 / H");
  const double time = (acid + hydroxide - level) / rate;
  hy_expect_jump(draw, time);
  draw->within = 0.01 * hydroxide / rate;
  draw->end = time * hy_between(draw, NULL, 1.2, 2);
}

/* The same balance as a quadratic, whose negative root carries straight on from the acid's line. In one
 * variant two cells get there at once, and in one the base is added and taken out again within a step. */
static void draw_bend(HyDraw *draw) {
  const double acid = hy_scale(draw, "acid", 1e-3, 1), time = hy_scale(draw, "T", 1e-2, 1e3);
  const double product =
      hy_scale(draw, "K", draw->variant == 1 ? 1e-50 : 1e-18, draw->variant == 1 ? 1e-30 : 1e-13);
  const double most = draw->variant == 3 ? hy_let(draw, "most", 1.01) : hy_between(draw, "most", 1.2, 3);
  hy_write(draw,
           "state base = 0; state H = acid; state G = acid; state n = 0\n"
           "flow, base' = most * acid / T * %s; H' = H * (H + base - acid) - K; G' = %s; end\n"
           "option mass = diag([1, 0, 0, 1])",
           draw->variant == 3 ? "(2 - 2 * t / T)" : "1",
           draw->variant == 2 ? "G^2 + (base - acid) * G - K" : "G - H");
  draw->end = time;
  if (draw->variant == 3) {
    /* The parabola is over 1 for a tenth of T either side of its top. */
    draw->end = hy_between(draw, NULL, 1.5, 30) * time;
    hy_write(draw, "jump when n == 0 && H <= sqrt(K), n+ = 1; end");
    hy_expect_jump(draw, time * (1 - sqrt(1 - 1 / most)));
    draw->within = 1e-6 * time;
    return;
  }
  const double excess = (most - 1) * acid,
               left = 2 * product / (excess + sqrt(excess * excess + 4 * product));
  hy_expect_final(draw, "H", 0, left, 1e-6 * left);
  hy_expect_final(draw, "G", 0, left, 1e-6 * left);
}

static const struct {
  const char *loss;
  double power;
} losses[] = {{"q * abs(q)", 2}, {"sign(q) * q^2", 2}, {"q * abs(q)^0.852", 1.852}, {"q^3", 3}};

/* Defines k so that the pressure P drives the flow Q. Returns Q. */
static double let_pipe(HyDraw *draw, double pressure) {
  const double flow = hy_scale(draw, "Q", 1e-6, 10);
  hy_let(draw, "k", pressure / pow(flow, HY_VARIANT(draw, losses).power));
  return flow;
}

/* A pressure swings to and fro. What passes in a quarter of a period is a Beta function. */
static void draw_reversal(HyDraw *draw) {
  const double flow = let_pipe(draw, hy_scale(draw, "P", 1, 1e6)), w = hy_scale(draw, "w", 1e-2, 1e3);
  const double root = 1 / HY_VARIANT(draw, losses).power;
  const double quarter = flow / w * sqrt(G_PI) / 2 * tgamma((root + 1) / 2) / tgamma(root / 2 + 1);
  const gboolean starts_still = draw->variant >= G_N_ELEMENTS(losses);
  hy_write(
      draw,
      "state V = 0; state q = %s\nflow, V' = q; q' = P * %s(w * t) - k * %s; end\noption mass = diag([1, 0])",
      starts_still ? "0" : "Q", starts_still ? "sin" : "cos", HY_VARIANT(draw, losses).loss);
  draw->end = (2 * hy_whole(draw, NULL, 1, 3) + (starts_still ? 0.5 : 0)) * G_PI / w;
  hy_expect_final(draw, "V", 0, starts_still ? quarter : 0, 1e-6 * quarter);
  hy_expect_final(draw, "q", 0, flow, 1e-6 * flow);
}

/* Two vessels level out in a finite time, under 2 T, and rest. In half of the variants a jump fills one
 * again, after which the difference to the power 1 - 1 / n falls at a steady rate. */
static void draw_levelling(HyDraw *draw) {
  const double pressure = hy_scale(draw, "P", 1, 1e6), flow = let_pipe(draw, pressure);
  const double time = hy_scale(draw, "T", 1e-3, 1e3),
               low = hy_let(draw, "low", hy_whole(draw, NULL, 0, 2) * pressure);
  hy_write(draw,
           "state a = low + P; state b = low; state q = Q; c = P / (2 * Q * T)\n"
           "flow, a' = -c * q; b' = c * q; q' = a - b - k * %s; end\noption mass = diag([1, 1, 0])",
           HY_VARIANT(draw, losses).loss);
  draw->end = hy_between(draw, NULL, 3, 30) * time;
  if (draw->variant < G_N_ELEMENTS(losses)) {
    hy_expect_final(draw, "a", 0, low + pressure / 2, 1e-6 * pressure);
    hy_expect_final(draw, "q", 0, 0, 1e-3 * flow);
    return;
  }
  const double power = HY_VARIANT(draw, losses).power;
  hy_expect_jump(draw, hy_let(draw, "wait", draw->end));
  hy_write(draw, "jump when j == 0 && t >= wait, b+ = b + P; end");
  draw->within = 1e-6 * time;
  draw->end += time;
  hy_expect_final(draw, "q", 0, -flow * pow(1 / power, 1 / (power - 1)), 1e-5 * flow);
}

static const HyKind kinds[] = {
    {"diode", draw_diode, 6},
    {"step", draw_step, 2 * G_N_ELEMENTS(laws)},
    {"titration", draw_titration, 2},
    {"bend", draw_bend, 4},
    {"reversal", draw_reversal, 2 * G_N_ELEMENTS(losses)},
    {"levelling", draw_levelling, 2 * G_N_ELEMENTS(losses)},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "algebraic", kinds, G_N_ELEMENTS(kinds));
}
