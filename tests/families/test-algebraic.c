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

static const HyKind kinds[] = {
    {"diode", draw_diode, 6},
    {"step", draw_step, 2 * G_N_ELEMENTS(laws)},
    {"titration", draw_titration, 2},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "algebraic", kinds, G_N_ELEMENTS(kinds));
}
