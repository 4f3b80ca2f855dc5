#include "hy-solving.h"

#include "base/hy-number.h"

#define T_END HY_CAUSE_T_REACHED_END_OF_TSPAN
#define J_END HY_CAUSE_J_REACHED_END_OF_JSPAN
#define ZENO HY_CAUSE_ZENO
#define NONE HY_ZENO_NONE
#define ACCUMULATES HY_ZENO_ACCUMULATION
#define INSTANT HY_ZENO_INSTANT

#define TIMER(length) "state s = 0; flow, s' = 1; end; jump when s >= " length ", s+ = 0; end"
/* The ball, with its height measured from `floor` and a restitution of `lambda`. */
#define ABOVE(floor, lambda)                                                                                 \
  "state y = 3; state v = 0; h = y - " floor "; flow when h >= 0, y' = v; v' = -9.8; end\n"                  \
  "jump when h <= 0 && v <= 0, v+ = -" lambda " * v; end; option jspan = [0, Inf]; option tspan = [0, 200]"
#define RESTS(condition)                                                                                     \
  "state r = 0\n" BALL_WITH(                                                                                 \
      "h >= 0 && ~r", "h <= 0 && v <= 0 && ~r") "flow when r, end; zeno when " condition ", r+ = 1; end"
#define FALL 0.45175395145262565
#define LIMIT(lambda) (FALL * (1 + (lambda)) / (1 - (lambda)))

typedef struct {
  const char *name, *text, *changes;
  HyCause cause;
  HyZenoKind kind;
  double time, tolerance; /* no tolerance: the time is not known */
} Diagnosis;

static const Diagnosis diagnoses[] = {
    {"after-five-jumps", BALL, "jspan=0,5", J_END, ACCUMULATES, LIMIT(0.9), 1e-10},
    {"nearly-dead-ball", BALL, "lambda=1e-7", ZENO, ACCUMULATES, LIMIT(1e-7), 1e-12},
    {"flow-priority", BALL, "priority=flow", ZENO, ACCUMULATES, LIMIT(0.9), 1e-12},
    {"late-clock", BALL, "tspan=1e9,2e9", ZENO, ACCUMULATES, 1e9 + LIMIT(0.9), 1e-15},
    {"tight-tolerance", BALL, "reltol=1e-15", ZENO, ACCUMULATES, LIMIT(0.9), 1e-13},
    {"raised-floor", ABOVE("2", "0.9"), NULL, ZENO, ACCUMULATES, LIMIT(0.9), 1e-10},
    {"rounded-height", ABOVE("2 * cos(1e-9 * t)", "0.9"), NULL, ZENO, ACCUMULATES, LIMIT(0.9), 1e-7},
    {"rounded-and-slow", ABOVE("2 * cos(1e-12 * t)", "0.99"), NULL, ZENO, ACCUMULATES, LIMIT(0.99), 1e-7},
    {"rounded-and-fast", ABOVE("2 * cos(1e-9 * t)", "0.002"), NULL, ZENO, ACCUMULATES, LIMIT(0.002), 1e-7},
    {"random-restitution", ABOVE("2", "(0.5 + 0.45 * rand)"), NULL, ZENO, ACCUMULATES},
    {"inelastic-collapse",
     "state x = [0; 1; 2.5]; state v = [1; 0; -0.3]; flow, x' = v; end\n"
     "jump when x(1) >= x(2) && v(1) > v(2), v+ = v + 0.52 * (v(1) - v(2)) * [-1; 1; 0]; end\n"
     "jump when x(2) >= x(3) && v(2) > v(3), v+ = v + 0.52 * (v(2) - v(3)) * [0; -1; 1]; end",
     NULL, ZENO, ACCUMULATES},
    {"cycle-of-three", TIMER("0.9^j * (1 + mod(j, 3))"), "tspan=0,50 jspan=0,20", J_END, ACCUMULATES,
     5.23 / 0.271, 1e-9},
    {"ratio-settles", TIMER("0.8^j + 0.5^j"), "jspan=0,25", J_END, ACCUMULATES, 7, 1e-9},
    {"faster-than-geometric", TIMER("exp(-j^2 / 9)"), NULL, ZENO, ACCUMULATES, 3.158680776358274, 1e-8},
    {"inverse-squares", TIMER("1 / (j + 1)^2"), NULL, J_END, ACCUMULATES, G_PI *G_PI / 6, 1e-7},
    {"guard-in-t", "state s = 0; flow, end; jump when t >= 3 - 2^-j, end", NULL, ZENO, ACCUMULATES, 3, 1e-12},

    {"harmonic", TIMER("1 / (j + 1)"), "jspan=0,12", J_END, NONE},
    {"harmonic-in-t", "state s = 0; flow, end; jump when t >= log(j + 2), end", "jspan=0,inf", T_END, NONE},
    {"diverges-slowly", TIMER("1 / ((j + 2) * log(j + 2))"), NULL, J_END, NONE},
    {"inverse-roots", TIMER("1 / sqrt(j + 1)"), NULL, T_END, NONE},
    {"levelling-off", TIMER("2^-j + 1e-5"), "jspan=0,21", J_END, NONE},
    {"levels-off-late", TIMER("2^-j + 1e-9"), "jspan=0,5000", J_END, NONE},
    {"random-intervals", "state s = 1; flow, s' = -1; end; jump when s <= 0, s+ = rand^8; end",
     "tspan=0,1e9 jspan=0,3e4 refine=1", J_END, NONE},
    {"gains-energy", BALL, "lambda=1.01", T_END, NONE},
    {"withdrawn-by-a-long-flow", TIMER("2^-j + 100 * (j > 9)"), NULL, T_END, NONE},
    {"withdrawn-by-later-jumps", TIMER("2^-mod(j, 12)"), "jspan=0,14", J_END, NONE},

    {"stuck-for-a-few", BALL_WITH("h >= 0", "h <= 0"), "jspan=0,20", J_END, INSTANT, FALL, 1e-12},
    {"dead-ball", BALL, "lambda=0 jspan=0,inf", ZENO, INSTANT, FALL, 1e-12},
    {"stuck-counting", "state n = 0; flow, end; jump when t >= 2, n+ = n + 1; end",
     "jspan=0,inf maxmemory=10", ZENO, INSTANT, 2, 1e-12},
    {"relay-without-hysteresis",
     "state y = 1; state q = 1; flow, y' = -q; end; jump when q * y <= 0, q+ = -q; end", "jspan=0,inf", ZENO,
     INSTANT, 1, 1e-12},
    {"finite-burst", "state n = 0; flow, end; jump when t >= 2 && n < 50, n+ = n + 1; end", "jspan=0,30",
     J_END, NONE},

    {"rests", RESTS("h == 0 && v == 0"), NULL, T_END, ACCUMULATES, LIMIT(0.9), 1e-12},
    {"block-does-not-apply", RESTS("h > 0.5"), NULL, ZENO, ACCUMULATES, LIMIT(0.9), 1e-12},
    {"latest-is-kept", BALL "zeno, h+ = 1; end", "lambda=0.5 tspan=0,4.5", T_END, ACCUMULATES, 3 * LIMIT(0.5),
     1e-12},
    {"block-changes-nothing", BALL "zeno, h+ = 0; end", "jspan=0,inf", ZENO, INSTANT, LIMIT(0.9), 1e-12},
};

static void test_diagnosis(gconstpointer data) {
  const Diagnosis *known = data;
  g_autoptr(HyArc) arc = hy_test_solve(known->text, known->changes);
  g_assert_cmpint(arc->cause, ==, known->cause);
  g_assert_cmpint(arc->zeno.kind, ==, known->kind);
  if (known->tolerance > 0)
    hy_assert_close(arc->zeno.time, known->time, known->tolerance);
}

static void test_thousand_balls(void) {
  g_autoptr(HyModel) model = hy_test_model(BALL "option tspan = [0, 1e6]; option jspan = [0, Inf]");
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  double worst = 0;
  for (int round = 0; round < 1000; round++) {
    const double gamma = g_rand_double_range(random, 0.1, 30), h = g_rand_double_range(random, 0.01, 10);
    const double lambda = round == 0 ? 0.999 : round == 1 ? 0.05 : g_rand_double_range(random, 0.05, 0.999);
    const double v = g_rand_double_range(random, -10, 10), impact = sqrt(v * v + 2 * gamma * h);
    g_autofree char *changes = g_strdup_printf("gamma=%s lambda=%s h=%s v=%s", HY_ROUNDED(gamma, 17),
                                               HY_ROUNDED(lambda, 17), HY_ROUNDED(h, 17), HY_ROUNDED(v, 17));
    g_autoptr(HyArc) arc = hy_test_solve_model(model, changes);
    g_assert_cmpint(arc->cause, ==, HY_CAUSE_ZENO);
    g_assert_cmpfloat(hy_test_lowest(arc, 0), >=, 0);
    g_assert_true(arc->zeno.state[0] == 0 && arc->zeno.state[1] == 0);
    worst = fmax(worst, fabs(arc->zeno.time * gamma / (v + impact * (1 + lambda) / (1 - lambda)) - 1));
  }
  g_test_message("worst relative error: %g", worst);
  g_assert_cmpfloat(worst, <, 1e-7);
}

/* Beside the ball: a clock, a mode that flips, a count, and a sum that converges to 2. */
static void test_limit_state(void) {
  g_autoptr(HyArc) arc =
      hy_test_solve("state h = 1; state v = 0; state c = 0; state q = 1; state n = 0; state s = 0\n"
                    "flow when h >= 0, h' = v; v' = -9.8; c' = 1; end\n"
                    "jump when h <= 0 && v <= 0, v+ = -0.8 * v; q+ = -q; n+ = n + 1; s+ = s + 2^-j; end",
                    "jspan=0,15");
  const double limit[] = {0, 0, LIMIT(0.8), -1, 15, 2};
  for (guint i = 0; i < G_N_ELEMENTS(limit); i++)
    hy_assert_close(arc->zeno.state[i], limit[i], 1e-10);
  hy_assert_close(arc->zeno.ratio, 0.8, 1e-12);
  g_assert_cmpuint(arc->zeno.period, ==, 1);
}

static void test_block_is_one_more_jump(void) {
  g_autoptr(HyArc) arc = hy_test_solve(RESTS("true"), NULL);
  g_assert_true(arc->zeno.passed);
  g_assert_cmpstr(hy_arc_jump_label(arc, arc->n_jumps - 1), ==, "zeno");
  g_assert_cmpfloat(hy_test_jump_time(arc, arc->n_jumps - 1), ==, arc->zeno.time);
  g_assert_true(hy_test_final(arc, 0) == 1 && hy_test_final(arc, 1) == 0 && hy_test_final(arc, 2) == 0);
}

/* Each guard says h < 0 or h <= 0, by a function that is flat on one side of the floor. */
static void test_flat_guards(void) {
  const char *const guards[] = {"min(h, 0) < 0",
                                "gamma * max(-h, 0) > 0",
                                "h - abs(h) < 0",
                                "min(h, 0)^2 > 0",
                                "min(h, 0) + min(5 - h, 0) ~= 0",
                                "sqrt(max(h, 0)) <= 0",
                                "h + abs(h) <= 0",
                                "max(h, 0) > h",
                                "h < abs(h)",
                                "h - min(max(h, 0), 5) < 0",
                                "gamma * (h - abs(h)) < 0"};
  for (guint i = 0; i < G_N_ELEMENTS(guards); i++) {
    g_autofree char *text = g_strdup_printf(BALL_WITH("true", "%s && v < 0"), guards[i]);
    g_autoptr(HyArc) arc = hy_test_solve(text, NULL);
    g_assert_cmpint(arc->cause, ==, HY_CAUSE_ZENO);
    hy_assert_close(arc->zeno.time, ZENO_TIME(0.9), 1e-11);
    g_assert_cmpfloat(hy_test_lowest(arc, 0), ==, 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(diagnoses); i++) {
    g_autofree char *path = g_strconcat("/zeno/", diagnoses[i].name, NULL);
    g_test_add_data_func(path, &diagnoses[i], test_diagnosis);
  }
  g_test_add_func("/zeno/thousand-balls", test_thousand_balls);
  g_test_add_func("/zeno/limit-state", test_limit_state);
  g_test_add_func("/zeno/block-is-one-more-jump", test_block_is_one_more_jump);
  g_test_add_func("/zeno/flat-guards", test_flat_guards);
  return g_test_run();
}
