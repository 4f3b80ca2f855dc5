/* Branches with known bifurcations. Figures with no formula are from reference-orbits.py. */
#include "hy-orbit-fixture.h"
#include "orbit/hy-branch.h"

static double cycle_of_first_parameter(const HySettings *settings, gpointer data) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  return 2 * G_PI / inputs->parameters[0];
}

static double one_unit(const HySettings *settings, gpointer data) {
  return 1;
}

#define SHAKEN(wall) "param force = 0.5, state x = 0, state v = 0\noption tspan = [0, 30]\n" wall

static const struct Branch {
  const char *name, *model, *changes;
  double to; /* of the first parameter */
  double (*forcing)(const HySettings *, gpointer);
  HyBranchEnd end;
  double end_value, tolerance;
  struct {
    HyBifurcation kind;
    double value;
  } met[3];
} branches[] = {
    {"walker",
     "simplest-walker",
     "",
     0.016,
     NULL,
     HY_BRANCH_REACHED,
     0.016,
     1e-9,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 0.0150884379}}},
    {"buck",
     "buck-converter",
     "",
     25,
     NULL,
     HY_BRANCH_REACHED,
     25,
     1e-8,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 24.5165728}}},
    {"impacts",
     "impact-oscillator",
     "",
     2.7,
     cycle_of_first_parameter,
     HY_BRANCH_REACHED,
     2.7,
     1e-7,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 2.6533477}}},
    {"clock-for-t",
     "param omega = 2.5, state x = 0.5, state v = 0, state s = 0\nflow when x >= 0\nx' = v\nv' = cos(s) - "
     "x\ns' = omega\nend\n"
     "jump when x <= 0 && v < 0\nv+ = -0.8 * v\nend\n",
     "tspan = [0, 200]",
     2.7,
     cycle_of_first_parameter,
     HY_BRANCH_REACHED,
     2.7,
     1e-7,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 2.6533477}}},
    /* As the flight vanishes, the multiplier goes through -1 to a pole. */
    {"pole",
     HOPPER HOPPER_ENERGY,
     "",
     9,
     NULL,
     HY_BRANCH_GRAZES,
     10.0682915,
     1e-6,
     {{HY_BIFURCATION_PERIOD_DOUBLING, NAN}, {HY_BIFURCATION_GRAZING, 10.0682915}}},
    /* 1 + √6 */
    {"second-doubling",
     LOGISTIC,
     "",
     3.5,
     NULL,
     HY_BRANCH_REACHED,
     3.5,
     1e-8,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 3.449489743}}},
    {"back-to-half",
     LOGISTIC,
     "",
     2.5,
     NULL,
     HY_BRANCH_HALVES,
     3,
     1e-6,
     {{HY_BIFURCATION_PERIOD_DOUBLING, 3}}},
    /* a + r² - r⁴ = 0 turns at a = -1/4, and its inner half ends at the origin. */
    {"fold",
     RADIAL,
     "a = 0.1; b = -1; c = 1",
     -1,
     NULL,
     HY_BRANCH_SHRINKS,
     0,
     1e-6,
     {{HY_BIFURCATION_FOLD, -0.25}}},
    /* The delayed logistic map has the determinant a - 1. */
    {"torus",
     "param a = 1.9, state x = 0.4, state y = 0.4, state tau = 0\nflow when tau <= 1\ntau' = 1\nend\n"
     "jump when tau >= 1\ntau+ = 0\nx+ = a * x * (1 - y)\ny+ = x\nend\n",
     "tspan = [0, 400]",
     2.2,
     NULL,
     HY_BRANCH_REACHED,
     2.2,
     1e-8,
     {{HY_BIFURCATION_TORUS, 2}}},
    {"pitchfork",
     "param a = -0.5, state x = 1, state y = 0, state z = 0.1\ng = 1 - x^2 - y^2\n"
     "flow\nx' = g * x - y\ny' = g * y + x\nz' = a * z - z^3\nend\n",
     "tspan = [0, 100]",
     0.3,
     NULL,
     HY_BRANCH_REACHED,
     0.3,
     1e-8,
     {{HY_BIFURCATION_BRANCH_POINT, 0}}},
    /* The swing is force / |30 - 4π² + 4πi|, and reaches the wall at 0.1. */
    {"grazes-a-wall",
     SHAKEN("flow when x <= 0.1\nx' = v\nv' = force * cos(2 * pi * t) - 30 * x - 2 * v\nend\n"
            "jump when x >= 0.1 && v > 0\nv+ = -v / 2\nend\n"),
     "",
     2,
     one_unit,
     HY_BRANCH_GRAZES,
     1.574020555,
     1e-7,
     {{HY_BIFURCATION_GRAZING, 1.574020555}}},
    {"grazes-a-spring",
     SHAKEN("flow\nx' = v\nv' = force * cos(2 * pi * t) - 30 * x - 2 * v - 3 * max(x - 0.1, 0)\nend\n"),
     "",
     2,
     one_unit,
     HY_BRANCH_REACHED,
     2,
     1e-7,
     {{HY_BIFURCATION_GRAZING, 1.574020555}}},
    /* The ball of one bounce a cycle needs a shake of π (1 - λ) / (1 + λ). */
    {"locking",
     "shaking-table",
     "shake = 1.3",
     0.5,
     one_unit,
     HY_BRANCH_GRAZES,
     NAN,
     1e-8,
     {{HY_BIFURCATION_FOLD, G_PI / 3}, {HY_BIFURCATION_GRAZING, NAN}}},
    {"period-left-behind", "param f = 1, state x = 0\nflow\nx' = cos(2 * pi * f * t) - x\nend\n",
     "tspan = [0, 40]", 1.2, one_unit, HY_BRANCH_DETUNED, 1, 0},
    /* It leaves the floor at 1 / (1 - e). */
    {"grows",
     "param e = 0.5, state y = 1, state v = 0\nflow when y >= 0\ny' = v\nv' = -2\nend\njump when y <= 0 && v "
     "<= 0\nv+ = 1 - e * v\nend\n",
     "tspan = [0, 100]", 1.2, NULL, HY_BRANCH_SLOWS, 1, 1e-6},
    /* The fixed point 2 mu meets the border at x = 1, where the slope leaps from 1/2 to -3/2. */
    {"border-in-g",
     "param mu = 0.3, state x = 0, state tau = 0\nflow\ntau' = 1\nend\njump when tau >= 1\ntau+ = 0\nx+ = mu "
     "+ min(x / 2, 2 - 1.5 * x)\nend\n",
     "tspan = [0, 100]",
     0.8,
     NULL,
     HY_BRANCH_REACHED,
     0.8,
     1e-7,
     {{HY_BIFURCATION_GRAZING, 0.5}}},
    {"slips", "param drive = 2, state a = 0\nflow\na' = drive - sin(a)\nend\n", "tspan = [0, 50]", 0.5, NULL,
     HY_BRANCH_SLOWS, 1, 1e-4},
    {"stalls",
     "param heat = 2, state x = 0\nflow when x <= 1\nx' = heat - x\nend\njump when x >= 1\nx+ = 0\nend\n", "",
     0.5, NULL, HY_BRANCH_SLOWS, 1, 1e-6},
};

static void test_branch(gconstpointer data) {
  const struct Branch *wanted = data;
  g_autoptr(HyCase) subject = hy_case_new(wanted->model, wanted->changes);
  g_autoptr(HyOrbit) orbit = hy_case_orbit(
      subject, &(HyOrbitRequest){.forcing = wanted->forcing ? wanted->forcing(subject->settings, NULL) : 0});
  g_autoptr(HyBranch) branch =
      hy_orbit_follow(subject->solver, orbit,
                      &(HyBranchRequest){subject->settings, 0, wanted->to, .forcing = wanted->forcing});
  const HyBranchPoint *points = (const HyBranchPoint *)branch->points->data;
  guint count = 0;
  for (guint i = 0; i < branch->points->len; i++) {
    g_assert_cmpfloat(points[i].orbit->residual, <=, 1e-8);
    if (points[i].bifurcation == HY_BIFURCATION_NONE)
      continue;
    g_assert_cmpint(points[i].bifurcation, ==, wanted->met[count].kind);
    if (!isnan(wanted->met[count].value))
      hy_assert_close(points[i].value, wanted->met[count].value, wanted->tolerance);
    count++;
  }
  g_assert_cmpint(wanted->met[count].kind, ==, HY_BIFURCATION_NONE);
  g_assert_cmpstr(hy_branch_end_name(branch->end), ==, hy_branch_end_name(wanted->end));
  if (!isnan(wanted->end_value))
    hy_assert_close(points[branch->points->len - 1].value, wanted->end_value, wanted->tolerance);
}

static void test_keeps_the_energy(void) {
  g_autoptr(HyCase) subject = hy_case_new(HOPPER HOPPER_ENERGY, "");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  g_autoptr(HyBranch) branch =
      hy_orbit_follow(subject->solver, orbit, &(HyBranchRequest){subject->settings, 0, 10.3});
  g_assert_cmpint(branch->end, ==, HY_BRANCH_REACHED);
  g_assert_false(branch->level_drifts);
  for (guint i = 0; i < branch->points->len; i++)
    hy_assert_close(hy_orbit_x0(g_array_index(branch->points, HyBranchPoint, i).orbit)[5], 1.61, 1e-8);
}

static void test_fixed_point_of_a_map(void) {
  g_autoptr(HyCase) subject = hy_case_new(PURE_LOGISTIC, "");
  g_autoptr(HyOrbit) point = hy_case_orbit(subject, &(HyOrbitRequest){.counts_jumps = TRUE, .jump_count = 1});
  g_autoptr(HyBranch) branch =
      hy_orbit_follow(subject->solver, point, &(HyBranchRequest){subject->settings, 0, 3.3});
  g_assert_cmpint(branch->end, ==, HY_BRANCH_REACHED);
  const HyBranchPoint *first = (const HyBranchPoint *)branch->points->data;
  while (first->orbit->is_stable && !first->bifurcation)
    first++;
  g_assert_cmpint(first->bifurcation, ==, HY_BIFURCATION_PERIOD_DOUBLING);
  hy_assert_close(first->value, 3, 1e-8);
}

static void cancel_once_unstable(const HyBranchPoint *point, gpointer cancellable) {
  if (!point->orbit->is_stable && !point->bifurcation)
    g_cancellable_cancel(cancellable);
}

static void test_cancel_and_load_a_point(void) {
  g_autoptr(HyCase) subject = hy_case_new(LOGISTIC, "r = 2.5");
  g_autoptr(HyOrbit) orbit = hy_case_orbit(subject, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  const HyBranchRequest request = {subject->settings,  0, 4, {cancellable}, .receive = cancel_once_unstable,
                                   .data = cancellable};
  g_autoptr(HyBranch) branch = hy_orbit_follow(subject->solver, orbit, &request);
  g_assert_cmpint(branch->end, ==, HY_BRANCH_CANCELED);
  const HyBranchPoint *last = &g_array_index(branch->points, HyBranchPoint, branch->points->len - 1);
  g_autofree char *change = g_strdup_printf("r = %.17g", last->value);
  hy_case_change(subject, change);
  g_autoptr(HyOrbit) loaded = hy_case_orbit(subject, &(HyOrbitRequest){.start = last->orbit});
  hy_assert_close(hy_orbit_x0(loaded)[0], 1 - 1 / last->value, 1e-9);
  g_assert_false(loaded->is_stable);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(branches); i++) {
    g_autofree char *path = g_strconcat("/branch/", branches[i].name, NULL);
    g_test_add_data_func(path, &branches[i], test_branch);
  }
  g_test_add_func("/branch/fixed-point-of-a-map", test_fixed_point_of_a_map);
  g_test_add_func("/branch/keeps-the-energy", test_keeps_the_energy);
  g_test_add_func("/branch/cancel-and-load-a-point", test_cancel_and_load_a_point);
  return g_test_run();
}
