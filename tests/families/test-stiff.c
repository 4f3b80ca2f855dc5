/* Guards that read how far a stiff state lags behind its input. */
#include "hy-family.h"

#include <complex.h>

/* In radians. Ten tolerances of the state are 1e-7 of the signal, and the guard sees only the share `lag`. */
static double phase_tolerance(double lag) {
  return 1e-4 + 1e-7 / lag;
}

/* A probe x follows u = A sin(w t), so that x' = A w cos(w t - atan(lag)) / hypot(1, lag). Returns w. */
static double write_probe(HyDraw *draw, double lag, const char *rate) {
  const double w = hy_scale(draw, "w", 0.5, 400);
  hy_scale(draw, "A", 1, 400);
  hy_let(draw, "tau", lag / w);
  const gboolean is_autonomous = hy_whole(draw, NULL, 0, 1);
  hy_write(draw, "state x = 0; state q = 1; %s; slope = (u - x) / tau\nflow, x' = %s; %send",
           is_autonomous ? "state u = 0; state c = A" : "u = A * sin(w * t)", rate,
           is_autonomous ? "u' = w * c; c' = -w * u; " : "");
  draw->within = phase_tolerance(lag) / w;
  return w;
}

static const char *const turns[] = {"q * slope < 0", "q * (x - u) > 0", "q * u < q * x",
                                    "(q == 1 && u < x) || (q == -1 && u > x)"};

static void draw_lag(HyDraw *draw) {
  const double lag = hy_scale(draw, NULL, 1e-6, 3e-6), w = write_probe(draw, lag, "slope");
  hy_write(draw, "jump when %s, q+ = -q; end", HY_VARIANT(draw, turns));
  hy_expect_ticks(draw, (G_PI_2 + atan(lag)) / w, G_PI / w, hy_whole(draw, NULL, 3, 7));
}

/* In one variant the jump only rings an alarm, and in the other it lets go of the input. */
static void draw_threshold(HyDraw *draw) {
  const double lag = hy_scale(draw, NULL, 1e-6, 4e-6), share = hy_between(draw, "share", 0.1, 0.6);
  const double w = write_probe(draw, lag, draw->variant == 0 ? "slope" : "q * slope");
  hy_write(draw, "jump when q == 1 && slope <= -share * A * w, q+ = 0; end");
  hy_expect_jump(draw, (acos(-share * hypot(1, lag)) + atan(lag)) / w);
  draw->end = hy_between(draw, NULL, 3, 6) / w;
}

/* Voltages are shares of the peak, and times are phases. */
typedef struct {
  double opened_at, held, decay, forward;
} Blocking;

static double forward_excess(double phase, void *data) {
  const Blocking *b = data;
  return sin(phase) - b->held * exp((b->opened_at - phase) / b->decay) - b->forward;
}

/* A half-wave rectifier, whose switch has the resistance r. While it conducts, phasors give the state. It
 * opens at the share `reverse` of the peak current, and closes at the share `forward` of the peak voltage. */
static void write_rectifier(HyDraw *draw, double reverse, double forward, const char *flow_set) {
  const double w = hy_let(draw, "w", 2 * G_PI * HY_ANY(draw, ((const double[]){50, 60, 400})));
  const double peak = hy_scale(draw, "peak", 3, 400), farads = hy_scale(draw, "C", 1e-6, 1e-3);
  const double load = hy_between(draw, "R", 2 / (w * farads), 20 / (w * farads));
  const double complex admittance = 1 / load + I * w * farads;
  const double lag = hy_scale(draw, NULL, 1e-6, 3e-5), r = hy_let(draw, "r", lag / cabs(admittance));
  const double complex voltage = 1 / (1 + r * admittance), current = admittance * voltage;
  hy_let(draw, "reverse", reverse * peak * cabs(current));
  hy_let(draw, "forward", forward * peak);
  hy_write(draw,
           "state v = 0; state on = 1; u = peak * sin(w * t); current = (u - v) / r\n"
           "flow when %s, v' = (on * current - v / R) / C; end",
           flow_set);
  const double opens = G_PI - carg(current) + asin(reverse);
  const Blocking blocking = {opens, cimag(voltage * cexp(I * opens)), w * load * farads, forward};
  const double closes = hy_root(forward_excess, &blocking, 2 * G_PI, 2.5 * G_PI);
  hy_expect_pairs(draw, opens / w, closes / w, 2 * G_PI / w, hy_whole(draw, NULL, 3, 9));
  draw->within = phase_tolerance(lag) / w;
}

static void draw_rectifier(HyDraw *draw) {
  write_rectifier(draw, 0, 0, draw->variant == 2 ? "(on && v <= u) || (~on && v >= u)" : "true");
  hy_write(draw, "jump when %s, on+ = ~on; end",
           draw->variant == 0 ? "(on && current < 0) || (~on && current > 0)"
                              : "(on && v > u) || (~on && v < u)");
}

static void draw_hysteresis(HyDraw *draw) {
  const double reverse = hy_between(draw, NULL, 0.02, 0.2);
  write_rectifier(draw, reverse, hy_between(draw, NULL, 1e-3, 1e-2), "true");
  hy_write(draw, "jump when on && current < -reverse, on+ = 0; end\n"
                 "jump when ~on && current > forward / r, on+ = 1; end");
}

static const HyKind kinds[] = {
    {"lag", draw_lag, G_N_ELEMENTS(turns)},
    {"threshold", draw_threshold, 2},
    {"rectifier", draw_rectifier, 3},
    {"rectifier-with-hysteresis", draw_hysteresis, 1},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "stiff", kinds, G_N_ELEMENTS(kinds));
}
