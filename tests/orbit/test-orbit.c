/* Orbits with known answers, and the reasons for finding none. Figures with no formula are from
 * reference-orbits.py. */
#include "hy-orbit-fixture.h"

#include <gsl/gsl_sf_ellint.h>

#define DIGITS 1e-8

static void assert_multipliers(const HyOrbit *orbit, const double complex *wanted, guint count) {
  g_assert_cmpuint(orbit->n_multipliers, ==, count);
  for (guint i = 0; i < count; i++)
    hy_assert_close(cabs(orbit->multipliers[i] - wanted[i]), 0, 1e-6 * fmax(1, cabs(wanted[i])));
  g_assert_null(orbit->notes[0]);
}

#define ASSERT_MULTIPLIERS(orbit, ...)                                                                       \
  assert_multipliers(orbit, (double complex[]){__VA_ARGS__}, G_N_ELEMENTS(((double complex[]){__VA_ARGS__})))

static void test_smooth(void) {
  g_autoptr(HyCase) subject = hy_case_new(RADIAL, "a = 0.25");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 2 * G_PI, DIGITS);
  hy_assert_close(hypot(hy_orbit_x0(orbit)[0], hy_orbit_x0(orbit)[1]), 0.5, DIGITS);
  ASSERT_MULTIPLIERS(orbit, exp(-G_PI));
  g_assert_true(orbit->is_stable);

  hy_case_change(subject, "a = -0.25; c = 1; x = 0.499");
  g_autoptr(HyOrbit) repelling = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE});
  ASSERT_MULTIPLIERS(repelling, exp(G_PI));
  g_assert_false(repelling->is_stable);
}

/* The count of steps and the mode have no multiplier. */
static void test_rimless_wheel(void) {
  g_autoptr(HyCase) subject = hy_case_new("rimless-wheel", "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(hy_orbit_x0(orbit)[1], sqrt(4 * 9.8 * sin(G_PI / 8) * sin(0.08)), DIGITS);
  hy_assert_close(hy_orbit_x0(orbit)[2], 0, 0);
  ASSERT_MULTIPLIERS(orbit, 0.5);
  g_autofree char *words = hy_orbit_describe(orbit);
  hy_assert_matches(words, "^a cycle of period 1\\.\\d+ with 1 jump; stable$");
}

static void test_modes(void) {
  g_autoptr(HyCase) subject = hy_case_new("thermostat", "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 4 * log(11.0 / 9), DIGITS);
  g_assert_cmpuint(orbit->jump_count, ==, 2);
  g_assert_cmpuint(orbit->n_multipliers, ==, 0);
}

/* A held input is no mode: the multipliers are those of the discretised loop, and the 0 of the lost input. */
static void test_held_input(void) {
  g_autoptr(HyCase) subject = hy_case_new("sample-and-hold", "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  const double h = 0.4, trace = 2 - h * h - 2 * h, determinant = 1 - 2 * h + h * h;
  const double complex root = trace / 2 + csqrt(trace * trace / 4 - determinant);
  ASSERT_MULTIPLIERS(orbit, root, conj(root), 0);
}

static void test_walker(void) {
  g_autoptr(HyCase) subject = hy_case_new("simplest-walker", "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 3.88246375, DIGITS);
  ASSERT_MULTIPLIERS(orbit, -0.1900998 + 0.5575988 * I, -0.1900998 - 0.5575988 * I, 0);

  hy_case_change(subject, "theta = 0.194; phi = 0.388; omega = -0.204; swing = -0.015");
  g_autoptr(HyOrbit) brisk = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE, .jump_count = 1});
  hy_assert_close(brisk->period, 3.09610587, DIGITS);
  ASSERT_MULTIPLIERS(brisk, 4.003864, 0.4595896, 0);
}

/* The comparator's saltation turns the pair, but keeps the determinant, since it only shears. */
static void test_switch_inside_f(void) {
  g_autoptr(HyCase) subject = hy_case_new("buck-converter", "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  ASSERT_MULTIPLIERS(orbit, -0.8210865 + 0.0707943 * I, -0.8210865 - 0.0707943 * I);
  hy_assert_close(cabs(orbit->multipliers[0]), exp(-0.4 / (2 * 22 * 0.047)), DIGITS);
}

/* It slides round the unit circle, so only z remembers anything. */
static void test_sliding(void) {
  g_autoptr(HyCase) subject = hy_case_new("state x = 2, state y = 0, state z = 1\nu = sign(x^2 + y^2 - 1)\n"
                                          "flow\nx' = -y - u * x\ny' = x - u * y\nz' = x - z / 10\nend\n",
                                          "tspan = [0, 200]");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 2 * G_PI, DIGITS);
  ASSERT_MULTIPLIERS(orbit, exp(-G_PI / 5), 0);
}

static void test_forced(void) {
  g_autoptr(HyCase) impacts = hy_case_new("impact-oscillator", "");
  const double omega = 2.5, r = 0.8, period = 2 * G_PI / omega;
  g_autoptr(HyOrbit) orbit = hy_case_orbit(impacts, &(HyOrbitRequest){.forcing = period});
  hy_assert_close(hy_orbit_x0(orbit)[1],
                  2 * r / (omega * omega - 1) / hypot((1 + r) / tan(period / 2), (1 - r) / omega), DIGITS);
  hy_assert_close(cabs(orbit->multipliers[0]), r, DIGITS);
  g_assert_true(orbit->points[HY_ARC_T] >= 0 && orbit->points[HY_ARC_T] < period);

  g_autoptr(HyCase) lag = hy_case_new("state x = 0\nflow\nx' = cos(t) - x\nend\n", "tspan = [0, 40]");
  g_autoptr(HyOrbit) response = hy_case_orbit(lag, &(HyOrbitRequest){.forcing = 2 * G_PI});
  const double t0 = response->points[HY_ARC_T];
  hy_assert_close(hy_orbit_x0(response)[0], (cos(t0) + sin(t0)) / 2, DIGITS);
  ASSERT_MULTIPLIERS(response, exp(-2 * G_PI));
}

static void test_units_do_not_matter(void) {
  g_autoptr(HyCase) subject = hy_case_new(
      "state q = 1e-12, state w = 1e9\nflow when q <= 3e-12\nq' = (5e-12 - q) / 1e-9\nw' = -w / 1e-9\nend\n"
      "jump when q >= 3e-12\nq+ = 1e-12\nw+ = w + 1e9\nend\n",
      "tspan = [0, 2e-8]");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period * 1e9, G_LN2, DIGITS);
  hy_assert_close(hy_orbit_x0(orbit)[1], 2e9, DIGITS);
  ASSERT_MULTIPLIERS(orbit, 0.5);
}

static void test_least_period(void) {
  const double rates[] = {2.99, 3.001, 3.2};
  for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
    const double r = rates[i];
    g_autofree char *change = g_strdup_printf("r = %g", r);
    g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, change);
    g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
    g_assert_cmpuint(orbit->jump_count, ==, r < 3 ? 1 : 2);
    ASSERT_MULTIPLIERS(orbit, r < 3 ? 2 - r : 4 + 2 * r - r * r);
  }
  g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, "r = 2.5; x = 0.61");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE, .jump_count = 6});
  g_assert_cmpuint(orbit->jump_count, ==, 1);
  hy_assert_matches(orbit->notes[0], "fewer jumps");
}

static void test_pendulum_keeps_its_energy(void) {
  g_autoptr(HyCase) subject =
      hy_case_new("state x = 1, state v = 0\nflow\nx' = v\nv' = -sin(x)\nend\n", "tspan = [0, 50]");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 4 * gsl_sf_ellint_Kcomp(sin(0.5), GSL_PREC_DOUBLE), DIGITS);
  g_assert_cmpuint(orbit->n_conserved, ==, 1);
  g_assert_cmpuint(orbit->n_multipliers, ==, 0);
}

/* With the energy as an output or not, for a gait that attracts and for one that repels. */
static void test_hopper_keeps_its_energy(void) {
  for (guint i = 0; i < 4; i++) {
    const gboolean repels = i / 2;
    g_autoptr(HyCase) subject =
        hy_case_new(i % 2 ? HOPPER HOPPER_ENERGY : HOPPER, repels ? "top = 0.93" : "");
    g_autoptr(HyOrbit) orbit =
        hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = repels, .jump_count = 3});
    const double *x = hy_orbit_x0(orbit);
    hy_assert_close((x[2] * x[2] + x[3] * x[3]) / 2 + x[1], 1.61, DIGITS);
    ASSERT_MULTIPLIERS(orbit, repels ? 1.346216 : 0.4879956, 0);
  }
}

/* Whichever fires first changes the other's rate, so the map has a corner at the orbit. */
static void test_corner_is_noted(void) {
  g_autoptr(HyCase) subject = hy_case_new(
      "state a = 0, state b = 0\nflow when a <= 1 && b <= 1\na' = 2 - a + (b - a) / 3\n"
      "b' = 2 - b + (a - b) / 3\nend\njump when a >= 1\na+ = 0\nend\njump when b >= 1\nb+ = 0\nend\n",
      "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_matches(orbit->notes[0], "two at once");
}

static void test_warm_start_stays_on_its_branch(void) {
  g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, "r = 2.9");
  g_autoptr(HyOrbit) start = hy_case_orbit(subject, NULL);
  hy_case_change(subject, "r = 3.2");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, &(HyOrbitRequest){.start = start});
  ASSERT_MULTIPLIERS(orbit, -1.2);
}

static void test_from_a_solution(void) {
  g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, "");
  g_autoptr(HyArc) arc = hy_solver_run(subject->solver, subject->inputs, NULL, NULL);
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, &(HyOrbitRequest){.solution = arc});
  g_assert_cmpuint(orbit->arc->n_jumps, ==, 2);
  hy_assert_close(orbit->period, 2, DIGITS);
  ASSERT_MULTIPLIERS(orbit, 0.16);
}

/* Adler's equation has the period 2π / √(I² - 1), and the rotor's damping gives its multiplier. */
static void test_unwrapped_angles(void) {
  g_autoptr(HyCase) adler = hy_case_new("state a = 0\nflow\na' = sin(2 * pi * a) - 2\nend\n", "");
  g_autoptr(HyOrbit) slip = hy_case_orbit(adler, NULL);
  hy_assert_close(slip->period, 1 / sqrt(3), DIGITS);
  hy_assert_matches(slip->notes[0], "a moves on by .1,");

  g_autoptr(HyCase) rotor = hy_case_new(
      "state a = 0, state w = 0\nflow\na' = w\nw' = 1.5 - w / 2 - sin(a)\nend\n", "tspan = [0, 200]");
  g_autoptr(HyOrbit) spin = hy_case_orbit(rotor, NULL);
  hy_assert_close(hy_arc_columns(spin->arc, spin->arc->n_rows - 1)[0] - hy_orbit_x0(spin)[0], 2 * G_PI,
                  DIGITS);
  hy_assert_close(creal(spin->multipliers[0]), exp(-spin->period / 2), DIGITS);

  /* They lock at sin(b - a) = 1/2, and spin at the mean of their rates. */
  g_autoptr(HyCase) pair = hy_case_new(
      "state a = 0, state b = 0\nflow\na' = 1 + sin(b - a)\nb' = 2 + sin(a - b)\nend\n", "tspan = [0, 1000]");
  g_autoptr(HyOrbit) locked = hy_case_orbit(pair, NULL);
  hy_assert_close(locked->period, 2 * G_PI / 1.5, DIGITS);
  hy_assert_close(creal(locked->multipliers[0]), exp(-sqrt(3) * locked->period), DIGITS);
}

#define TICKS(length, rule)                                                                                  \
  "state tau = 0, state n = 1\nflow\ntau' = 1\nend\njump when tau >= " length "\ntau+ = 0\nn+ = " rule       \
  "\nend\noption tspan = [0, 100]\n"

static void test_count_read_through_mod(void) {
  g_autoptr(HyCase) subject = hy_case_new(TICKS("1 + (mod(n, 3) == 0)", "n + 1"), "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  hy_assert_close(orbit->period, 4, DIGITS);
  g_assert_cmpuint(orbit->jump_count, ==, 3);
}

static void test_whole_numbers_need_not_be_modes(void) {
  g_autoptr(HyCase) doubling = hy_case_new(TICKS("1", "2 * n - 1"), "");
  g_autoptr(HyOrbit) unstable = hy_case_orbit(doubling, NULL);
  ASSERT_MULTIPLIERS(unstable, 2);
  g_autoptr(HyCase) ring = hy_case_new(TICKS("1", "mod(2 * n, 5)"), "");
  g_autoptr(HyOrbit) modes = hy_case_orbit(ring, NULL);
  g_assert_cmpuint(modes->jump_count, ==, 4);
  g_assert_cmpuint(modes->n_multipliers, ==, 0);
}

static void test_nothing_flows(void) {
  g_autoptr(HyCase) sampled = hy_case_new("state x = 0.3, state on = 0\nflow, end\njump when on ~= (sin(t) > "
                                          "0)\non+ = 1 - on\nx+ = 3.2 * x * (1 - x)\nend\n",
                                          "tspan = [0, 400]");
  g_autoptr(HyOrbit) pair = hy_case_orbit(sampled, &(HyOrbitRequest){.forcing = 2 * G_PI});
  ASSERT_MULTIPLIERS(pair, 0.16);
  g_autoptr(HyCase) ring = hy_case_new("state q = 0\njump\nq+ = mod(q + 1, 3)\nend\n", "");
  g_autoptr(HyOrbit) modes = hy_case_orbit(ring, NULL);
  g_assert_cmpuint(modes->jump_count, ==, 3);
}

static void test_pure_map(void) {
  g_autoptr(HyCase) subject = hy_case_new(PURE_LOGISTIC, "r = 3.001");
  g_autoptr(HyOrbit) pair = hy_case_orbit(subject, NULL);
  ASSERT_MULTIPLIERS(pair, 4 + 2 * 3.001 - 3.001 * 3.001);
  g_autoptr(HyOrbit) point = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE, .jump_count = 1});
  ASSERT_MULTIPLIERS(point, -1.001);
  g_autofree char *words = hy_orbit_describe(point);
  g_assert_cmpstr(words, ==, "a fixed point of the jump map; unstable");

  /* A search for two jumps may lead to the fixed point too. */
  hy_case_change(subject, "r = 3.2; x = 0.68");
  g_autoptr(HyOrbit) fixed = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE, .jump_count = 2});
  g_assert_cmpuint(fixed->jump_count, ==, 1);
  hy_assert_close(hy_orbit_x0(fixed)[0], 1 - 1 / 3.2, DIGITS);
  hy_assert_close(creal(fixed->multipliers[0]), 2 - 3.2, DIGITS);
  hy_assert_matches(fixed->notes[0], "fewer jumps");
}

static const struct {
  const char *model, *changes;
  double forcing;
  HyOrbitError code;
  const char *words;
} refusals[] = {
    {"bouncing-ball", "", 0, HY_ORBIT_ERROR_ZENO, "Zeno"},
    {"naive-guard", "", 0, HY_ORBIT_ERROR_ZENO, "never stop"},
    {"shaking-table", "shake = 1.1; lambda = 0.1", 1, HY_ORBIT_ERROR_ZENO, "infinitely many"},
    {"dry-friction", "", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {"pendulum-wall", "", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {RADIAL, "a = -0.1", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {RADIAL, "a = -1e-5; c = 0", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {RADIAL, "a = 0; x = 0.01", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {RADIAL, "x = 0", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "equilibrium"},
    {"simplest-walker", "omega = -0.1", 0, HY_ORBIT_ERROR_STOPPED, "stops"},
    {LOGISTIC, "r = 3.99", 0, HY_ORBIT_ERROR_UNSETTLED, "chaotic"},
    {"buck-converter", "E = 34; tspan = [0, 200]", 0, HY_ORBIT_ERROR_UNSETTLED, "chaotic"},
    {PURE_LOGISTIC, "", 0, HY_ORBIT_ERROR_EQUILIBRIUM, "fixed point"},
    {RADIAL, "tspan = [0, 0]", 0, HY_ORBIT_ERROR_UNSETTLED, "empty"},
    /* The spring winds up, so this angle has no turn. */
    {"state a = 0\nflow\na' = 2 - sin(a) + a / 1000\nend\n", "tspan = [0, 100]", 0, HY_ORBIT_ERROR_UNSETTLED,
     "`a` keeps moving"},
    {"packet-loss", "", 0, HY_ORBIT_ERROR_REFUSED, "random"},
    {"thermostat", "priority = 'random'", 0, HY_ORBIT_ERROR_REFUSED, "random"},
    {"state x = 0\nflow\nx' = j\nend\n", "", 0, HY_ORBIT_ERROR_REFUSED, "reads j"},
    {"state x = 0, state s = 0\nflow\nx' = cos(s) - x\ns' = 1\nend\n", "", 0, HY_ORBIT_ERROR_NEEDS_PERIOD,
     "`s`, a clock"},
    {"state a = 0, state b = 0\nflow\na' = 0.8 * exp(-2.5 * t) - 1.1 * a\nb' = 1.1 * a - 1.7 * b\nend\n",
     "tspan = [0, 60]", 1, HY_ORBIT_ERROR_REFUSED, "does not repeat"},
    {"impact-oscillator", "", 0, HY_ORBIT_ERROR_NEEDS_PERIOD, "reads t"},
    {"state x = 0\nflow\nx' = cos(t) - x\nend\n", "tspan = [0, 40]", 6.28, HY_ORBIT_ERROR_REFUSED, "exactly"},
};

static void test_says_why_not(void) {
  for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_test_message("%s with %s", refusals[i].words, refusals[i].changes);
    g_autoptr(HyCase) subject = hy_case_new(refusals[i].model, refusals[i].changes);
    g_autoptr(GError) error = NULL;
    g_assert_null(hy_orbit_find(subject->solver, subject->inputs,
                                &(HyOrbitRequest){.forcing = refusals[i].forcing}, &error));
    g_assert_error(error, HY_ORBIT_ERROR, (int)refusals[i].code);
    hy_assert_matches(error->message, refusals[i].words);
  }
}

static void test_spiral_does_not_settle(void) {
  g_autoptr(HyCase) subject = hy_case_new(RADIAL, "a = -0.05");
  g_autoptr(HyArc) arc = hy_solver_run(subject->solver, subject->inputs, NULL, NULL);
  g_assert_null(hy_orbit_find(subject->solver, subject->inputs, &(HyOrbitRequest){.solution = arc}, NULL));
}

static void cancel(double share, gpointer cancellable) {
  g_cancellable_cancel(cancellable);
}

static void test_cancel(void) {
  g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, "r = 3.99; tspan = [0, 1e9]; jspan = [0, 1e9]");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_assert_null(hy_orbit_find(subject->solver, subject->inputs,
                              &(HyOrbitRequest){{cancellable, cancel, cancellable}}, &error));
  g_assert_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_CANCELED);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/orbit/smooth", test_smooth);
  g_test_add_func("/orbit/rimless-wheel", test_rimless_wheel);
  g_test_add_func("/orbit/modes", test_modes);
  g_test_add_func("/orbit/held-input", test_held_input);
  g_test_add_func("/orbit/walker", test_walker);
  g_test_add_func("/orbit/switch-inside-f", test_switch_inside_f);
  g_test_add_func("/orbit/sliding", test_sliding);
  g_test_add_func("/orbit/forced", test_forced);
  g_test_add_func("/orbit/units-do-not-matter", test_units_do_not_matter);
  g_test_add_func("/orbit/least-period", test_least_period);
  g_test_add_func("/orbit/pendulum-keeps-its-energy", test_pendulum_keeps_its_energy);
  g_test_add_func("/orbit/hopper-keeps-its-energy", test_hopper_keeps_its_energy);
  g_test_add_func("/orbit/corner-is-noted", test_corner_is_noted);
  g_test_add_func("/orbit/warm-start-stays-on-its-branch", test_warm_start_stays_on_its_branch);
  g_test_add_func("/orbit/from-a-solution", test_from_a_solution);
  g_test_add_func("/orbit/unwrapped-angles", test_unwrapped_angles);
  g_test_add_func("/orbit/count-read-through-mod", test_count_read_through_mod);
  g_test_add_func("/orbit/whole-numbers-need-not-be-modes", test_whole_numbers_need_not_be_modes);
  g_test_add_func("/orbit/nothing-flows", test_nothing_flows);
  g_test_add_func("/orbit/pure-map", test_pure_map);
  g_test_add_func("/orbit/says-why-not", test_says_why_not);
  g_test_add_func("/orbit/spiral-does-not-settle", test_spiral_does_not_settle);
  g_test_add_func("/orbit/cancel", test_cancel);
  return g_test_run();
}
