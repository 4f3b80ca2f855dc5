/* Switches of f that hold the state: dry friction, and relays that chatter. */
#include "hy-family.h"

#define MAX_CONTACTS 6

/* A slip from rest at the phase `start`, under the force sin(phase) - friction. */
typedef struct {
  double start, friction;
} Slip;

static double slip_speed(double phase, void *data) {
  const Slip *slip = data;
  return cos(slip->start) - cos(phase) - slip->friction * (phase - slip->start);
}

static double slip_distance(const Slip *slip, double phase) {
  const double length = phase - slip->start;
  return length * cos(slip->start) + sin(slip->start) - sin(phase) - slip->friction * length * length / 2;
}

/* A block is shaken by F sin(w t). The frictions are shares of F. Each slip is the mirror of one half a
 * period earlier, and starts when the last has ended and the force is past the static friction. */
static void write_shaken_block(HyDraw *draw, double at_rest, double moving, const char *blocks) {
  const double force = hy_between(draw, "F", 0.5, 3), w = hy_between(draw, "w", 0.5, 4);
  hy_let(draw, "Fs", at_rest * force);
  hy_let(draw, "Fk", moving * force);
  hy_write(draw, "state x = 0; state v = 0; u = F * sin(w * t)\n%s", blocks);
  const int n_slips = hy_whole(draw, NULL, 3, 20);
  double x = 0, v = 0, phase = 0;
  for (int k = 0; k < n_slips; k++) {
    Slip slip = {fmax(phase - G_PI, asin(at_rest)), moving};
    g_assert_cmpfloat(slip.start, <, G_PI - asin(at_rest));
    phase = hy_root(slip_speed, &slip, G_PI - asin(moving), 2 * G_PI + asin(moving));
    if (k + 1 == n_slips)
      phase = (slip.start + phase) / 2;
    const double side = k % 2 == 0 ? 1 : -1;
    x += side * slip_distance(&slip, phase);
    v = side * slip_speed(phase, &slip);
    draw->end = (k * G_PI + phase) / w;
  }
  hy_expect_final(draw, "x", 0, x * force / (w * w), 1e-5);
  hy_expect_final(draw, "v", 0, v * force / w, 1e-5);
}

#define BLOCK(law) "flow, x' = v; " law "; end"
#define CLAMPED(limit)                                                                                       \
  "if v > 0, v' = u - Fk; elseif v < 0, v' = u + Fk; else, v' = u - min(max(u, -" limit "), " limit "); end"

static const char *const coulomb_laws[] = {
    BLOCK("v' = u - Fk * sign(v)"),
    BLOCK("v' = u - Fk * v / abs(v)"),
    BLOCK("v' = u + Fk - 2 * Fk * heaviside(v)"),
    BLOCK("v' = u + Fk * ((v < 0) - (v > 0))"),
    BLOCK("if v < 0, v' = u + Fk; else, v' = u - Fk; end"),
    BLOCK(CLAMPED("Fk")),
};

static void draw_dry_friction(HyDraw *draw) {
  const double share = hy_between(draw, NULL, 0.2, 0.95);
  write_shaken_block(draw, share, share, HY_VARIANT(draw, coulomb_laws));
}

/* The last two have modes. */
static const char *const stiction_laws[] = {
    BLOCK("if v ~= 0, v' = u - Fk * sign(v); elseif abs(u) > Fs, v' = u - Fk * sign(u); end"),
    BLOCK("if v == 0 && abs(u) <= Fs, v' = 0; else, v' = u - Fk * sign(v); end"),
    BLOCK(CLAMPED("Fs")),
    "flow when v == 0 && abs(u) <= Fs, end\n" BLOCK("v' = u - Fk * sign(v)"),
    "state q = 0\nflow when q == 0, end\n" BLOCK(
        "v' = u - Fk * q") "\n"
                           "jump when q == 0 && abs(u) > Fs, q+ = sign(u); end\n"
                           "jump when q ~= 0 && q * v <= 0 && q * u < Fk, q+ = 0; v+ = 0; end",
    "state q = 0\nflow when q == 0 && abs(u) <= Fs, end\nflow when q ~= 0 && q * v >= 0, x' = v; v' = u - Fk "
    "* q; end\n"
    "jump when q == 0 && abs(u) >= Fs, q+ = sign(u); end\n"
    "jump when q ~= 0 && v == 0 && q * u < Fk, q+ = 0; end",
};

static void draw_static_friction(HyDraw *draw) {
  const double share = hy_between(draw, NULL, 0.3, 0.95);
  write_shaken_block(draw, share, share * hy_between(draw, NULL, 0.5, 0.95), HY_VARIANT(draw, stiction_laws));
  draw->has_any_jumps = draw->variant >= 4;
}

/* v' = (I + b 11ᵀ) (u - sign(v)). Both b and u are so small that a contact which has stopped stays so. */
typedef struct {
  guint n;
  double b, u[MAX_CONTACTS], x[MAX_CONTACTS], v[MAX_CONTACTS];
} Contacts;

/* Advances to the next stop, or by `time`, and returns how far. A resting contact's net force is -b times the
 * total of all, which gives that total. */
static double advance(Contacts *c, double time) {
  double forces[MAX_CONTACTS], rates[MAX_CONTACTS], total = 0, divisor = 1;
  for (guint i = 0; i < c->n; i++) {
    const gboolean rests = c->v[i] == 0 && fabs(c->u[i]) < 1;
    forces[i] = rests ? 0 : c->u[i] - copysign(1, c->v[i] != 0 ? c->v[i] : c->u[i]);
    total += forces[i];
    divisor += rests * c->b;
  }
  for (guint i = 0; i < c->n; i++) {
    rates[i] = forces[i] != 0 ? forces[i] + c->b * total / divisor : 0;
    if (rates[i] * c->v[i] < 0)
      time = fmin(time, -c->v[i] / rates[i]);
  }
  for (guint i = 0; i < c->n; i++) {
    c->x[i] += (c->v[i] + rates[i] * time / 2) * time;
    c->v[i] = rates[i] != 0 && time == -c->v[i] / rates[i] ? 0 : c->v[i] + rates[i] * time;
  }
  return time;
}

/* The contacts stop one by one, and at t = 5 the first is torn loose. The gain only rescales time. */
static void draw_coupled_friction(HyDraw *draw) {
  Contacts c = {(guint)hy_let(draw, "n", HY_VARIANT(draw, ((const int[]){2, 3, 4, MAX_CONTACTS})))};
  c.b = hy_between(draw, "b", 0.03, 0.4 / (c.n - 1));
  for (guint i = 0; i < c.n; i++) {
    c.u[i] = hy_between(draw, NULL, -0.3, 0.3);
    c.v[i] = hy_between(draw, NULL, -1, 1);
  }
  hy_let_column(draw, "u", c.u, c.n);
  hy_let_column(draw, "v0", c.v, c.n);
  const double pull = hy_between(draw, "pull", 1.5, 1.9);
  hy_write(
      draw,
      "state x = zeros(n, 1); state v = v0; gain = 1 + cos(t) / 2; push = u + (t >= 5) * pull * eye(n, 1)\n"
      "flow, x' = gain * v; v' = gain * (eye(n) + b * ones(n)) * (push - sign(v)); end");
  draw->end = hy_between(draw, NULL, 6, 9);
  const double torn = 5 + sin(5) / 2;
  for (double left = torn; left > 0;)
    left -= advance(&c, left);
  c.u[0] += pull;
  advance(&c, draw->end + sin(draw->end) / 2 - torn);
  for (guint i = 0; i < c.n; i++) {
    hy_expect_final(draw, "x", i + 1, c.x[i], 1e-4);
    hy_expect_final(draw, "v", i + 1, c.v[i], 1e-4);
  }
}

/* `data` is the force and the distance. */
static double short_of_terminal_curve(double speed, void *data) {
  const double *given = data;
  return given[1] - speed * speed / (2 * given[0]) - pow(speed, 1.5);
}

/* A relay drives x to its target, and it rests there. It reaches the curve at the speed `peak`, and then
 * chatters as in Fuller's problem, or slides. The integral of v² checks the way there. */
static void draw_curved_switch(HyDraw *draw) {
  const double force = hy_between(draw, "F", 2, 5), distance = hy_between(draw, "distance", 0.5, 3);
  const double target = hy_let(draw, "target", draw->variant < 3 ? 0 : hy_between(draw, NULL, 1, 4));
  const double net =
      force - hy_let(draw, "bias", draw->variant % 3 == 0 ? 0 : hy_between(draw, NULL, -0.2, 0.2));
  double peak = 0, time = 0, effort = 0;
  if (draw->variant % 3 == 0) {
    const double c = hy_between(draw, "c", 0.25, 0.46), ratio = sqrt((0.5 - c) / (0.5 + c)),
                 cubed = pow(ratio, 3);
    peak = sqrt(force * distance / (0.5 + c));
    time = peak / force * (1 + ratio) / (1 - ratio);
    effort = pow(peak, 3) / (3 * force) * (1 + cubed) / (1 - cubed);
  } else if (draw->variant % 3 == 1) {
    const double brake = hy_between(draw, "brake", 0.4 * force, 0.8 * force);
    peak = sqrt(2 * distance * net * brake / (net + brake));
    time = peak / brake;
    effort = pow(peak, 3) / (3 * brake);
  } else {
    /* On the curve the speed falls at 2/3 of its root. */
    peak = hy_root(short_of_terminal_curve, (const double[]){net, distance}, 0, 10);
    time = 3 * sqrt(peak);
    effort = 3 * pow(peak, 2.5) / 5;
  }
  hy_write(draw,
           "state x = target + distance; state v = 0; state effort = 0\n"
           "flow, x' = v; v' = bias - F * sign(x - target + %s); effort' = v^2; end",
           HY_VARIANT(draw, ((const char *const[]){"c / F * v * abs(v)", "v * abs(v) / (2 * brake)",
                                                   "sign(v) * abs(v)^1.5"})));
  draw->end = (peak / net + time) * hy_between(draw, NULL, 1.3, 3);
  hy_expect_final(draw, "x", 0, target, 1e-5);
  hy_expect_final(draw, "v", 0, 0, 1e-3);
  hy_expect_final(draw, "effort", 0, pow(peak, 3) / (3 * net) + effort, 1e-4);
}

static const struct {
  guint n;
  const char *text;
} lengths[] = {
    {1, "sqrt(v^2)"}, {2, "norm(v)"}, {2, "hypot(v(1), v(2))"}, {2, "sqrt(v' * v)"}, {3, "norm(v)"}};

/* A puck goes straight up or down a slope that friction outweighs, stops, and stays. */
static void draw_unit_vector(HyDraw *draw) {
  const guint n = HY_VARIANT(draw, lengths).n;
  double v[3], speed = 0;
  for (guint i = 0; i < n; i++) {
    v[i] = (i == 1 ? -1 : 1) * hy_between(draw, NULL, 0.5, 4);
    speed = hypot(speed, v[i]);
  }
  hy_let_column(draw, "v0", v, n);
  const double friction = hy_between(draw, "mu", 0.5, 4);
  const double slope =
      hy_let(draw, "slope", hy_whole(draw, NULL, 0, 1) ? 0 : friction * hy_between(draw, NULL, -0.5, 0.5));
  hy_write(draw,
           "state p = 0 * v0; state v = v0; speed = %s\n"
           "flow, p' = v; if %s, v' = slope * v0 / norm(v0) - mu * v / speed; end; end",
           HY_VARIANT(draw, lengths).text, hy_whole(draw, NULL, 0, 1) ? "true" : "speed > 0");
  const double time = speed / (friction - slope);
  draw->end = time * hy_between(draw, NULL, 1.3, 3);
  for (guint i = 0; i < n; i++) {
    hy_expect_final(draw, "p", n > 1 ? i + 1 : 0, v[i] * time / 2, 1e-5 * speed * time);
    hy_expect_final(draw, "v", n > 1 ? i + 1 : 0, 0, 1e-6);
  }
}

static const HyKind kinds[] = {
    {"dry-friction", draw_dry_friction, G_N_ELEMENTS(coulomb_laws)},
    {"static-friction", draw_static_friction, G_N_ELEMENTS(stiction_laws)},
    {"coupled-friction", draw_coupled_friction, 4},
    {"curved-switch", draw_curved_switch, 6},
    {"unit-vector", draw_unit_vector, G_N_ELEMENTS(lengths)},
};

int main(int argc, char **argv) {
  return hy_families_run(argc, argv, "sliding", kinds, G_N_ELEMENTS(kinds));
}
