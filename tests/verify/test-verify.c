#include <math.h>

#include "hy-test.h"
#include "model/hy-bundled.h"
#include "model/hy-model.h"
#include "model/hy-typed.h"
#include "verify/hy-verify.h"

/* x triples in each period and then keeps its fraction, so from 1/7 it runs round the sevenths for ever,
 * while any error triples too. */
#define TRIPLING                                                                                             \
  "param unit = 1; param period = 1; state x = unit / 7; state tau = 0\n"                                    \
  "flow when tau <= period, x' = log(3) / period * x; tau' = 1; end\n"                                       \
  "jump when tau >= period, x+ = mod(x, unit); tau+ = 0; end\n"                                              \
  "option tspan = [0, 40 * period]; option abstol = 1e-10 * [unit, period]\n"

typedef struct {
  HyArc *arc;
  HyVerification found;
} Checked;

static void checked_clear(Checked *checked) {
  hy_arc_unref(checked->arc);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checked, checked_clear)

/* `changes` has NAME=VALUE for options, parameters and initial values, with spaces between. */
static HySettings *change(const HyModel *model, const char *changes) {
  HySettings *settings = hy_settings_new(model->system);
  g_auto(GStrv) each = g_strsplit(changes, " ", -1);
  for (guint i = 0; each[i]; i++) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) sides = g_strsplit(each[i], "=", 2);
    HyOption option;
    if (hy_option_find(sides[0], &option))
      hy_typed_option(model, settings, option, sides[1], &error);
    else
      hy_typed_assignment(model, settings, each[i], &error);
    g_assert_no_error(error);
  }
  return settings;
}

/* Solves with the changes `solved`, and verifies that as if it were the solution for `claimed`. */
static Checked check_claim(const char *text, const char *solved, const char *claimed,
                           GCancellable *cancellable) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_model_compile_text("test.hyarc", text, &problem);
  if (!model)
    g_error("%s", hy_diagnostic_format(problem));
  g_autoptr(HySettings) used = change(model, solved), settings = change(model, claimed);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(used, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  HyArc *arc = hy_solver_run(solver, inputs, NULL, NULL);
  return (Checked){arc, hy_verify(solver, settings, arc, &(HySolveRequest){cancellable})};
}

static Checked check(const char *text, const char *changes) {
  return check_claim(text, changes, changes, NULL);
}

static Checked check_bundled(const char *name, const char *changes) {
  g_autoptr(HySource) source = hy_bundled_source(name);
  return check(hy_source_text(source), changes);
}

static void assert_agrees(const Checked *checked, const char *name) {
  if (checked->found.verdict != HY_VERDICT_AGREES)
    g_error("%s: %s", name, hy_verification_describe(&checked->found));
  g_assert_cmpfloat(checked->found.t, ==, hy_arc_t(checked->arc, checked->arc->n_rows - 1));
  g_assert_cmpfloat(checked->found.j, ==, hy_arc_j(checked->arc, checked->arc->n_rows - 1));
}

/* None is chaotic as it comes. */
static void test_bundled(void) {
  g_autoptr(GPtrArray) models = hy_bundled_list();
  g_assert_cmpuint(models->len, >, 20);
  for (guint i = 0; i < models->len; i++) {
    const char *name = ((const HyBundledModel *)models->pdata[i])->name;
    g_auto(Checked) checked = check_bundled(name, "");
    assert_agrees(&checked, name);
  }
}

static void test_hard_to_compare(void) {
  static const char *const bundled[][2] = {
      {"rimless-wheel", "slope=0 leg=1.11"}, {"rimless-wheel", "slope=0.0283 leg=0.3"},
      {"bouncing-ball", "jspan=[0,Inf]"},    {"bouncing-ball", "jspan=[0,3]"},
      {"bouncing-ball", "sample=4"},         {"ball-on-stairs", "jspan=[0,300]"},
      {"newtons-cradle", "gap=0"},           {"packet-loss", "seed=77"},
      {"fireflies", "epsilon=0.5"},          {"thermostat", "method='msbdf'"},
      {"dry-friction", "method='rk2'"},      {"thermostat", "tspan=[1e6,1e6+6]"},
      {"thermostat", "reltol=1e-14"},        {"thermostat", "tspan=[0,0]"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(bundled); i++) {
    g_auto(Checked) checked = check_bundled(bundled[i][0], bundled[i][1]);
    assert_agrees(&checked, bundled[i][1]);
  }
  static const char *const texts[] = {
      /* Stiff: Robertson's reactions, and van der Pol's oscillator. */
      "state a = 1; state b = 0; state c = 0\nflow\n a' = -0.04*a + 1e4*b*c\n b' = 0.04*a - 1e4*b*c - "
      "3e7*b^2\n"
      " c' = 3e7*b^2\nend\noption tspan = [0, 1e6]\n",
      "state x = 2; state v = 0\nflow\n x' = v\n v' = 1e4 * (1 - x^2) * v - x\nend\noption tspan = [0, "
      "4e4]\n",
      /* A stiff decay, whose fast state underflows. */
      "state x = 1; state y = 1\nflow, x' = -x; y' = -1000 * y; end\n",
      /* Two clocks that strike together, but for rounding. */
      "state a = 0; state b = 1; state n = 0\nflow\n a' = 1\n b' = b\nend\n"
      "jump when a >= 1, a+ = 0; n+ = n + 100; end\njump when b >= exp(1), b+ = 1; n+ = n - 100; end\n",
      /* A count of the jumps before a Zeno point. */
      "state h = 1; state v = 0; state n = 0; state resting = 0\nflow when resting\nend\n"
      "flow when h >= 0, h' = v; v' = -9.8; end\n"
      "jump when ~resting && h <= 0 && v <= 0, v+ = -v / 2; n+ = n + 1; end\nzeno\n resting+ = 1\nend\n",
      /* An escape, and a state that only the errors of the steps move. */
      "state x = 1\nflow\n x' = x^2\nend\n",
      "state x = 1; state y = 0; state e = 0\nflow\n x' = y\n y' = -x\n e' = sin(t)^2 + cos(t)^2 - 1\nend\n",
      "state x = 1; state y = 0; state e = 0\nflow\n x' = y\n y' = -x\n e' = x^2 + y^2 - 1\nend\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_auto(Checked) checked = check(texts[i], "");
    assert_agrees(&checked, texts[i]);
  }
}

static double error_after(const HyArc *arc, gsize jumps, double unit) {
  int sevenths = 1;
  for (gsize i = 0; i < jumps; i++)
    sevenths = 3 * sevenths % 7;
  return fabs(hy_arc_columns(arc, arc->jump_rows[jumps - 1] + 1)[0] / unit - sevenths / 7.0);
}

static void test_chaos_in_any_units(void) {
  static const struct {
    const char *changes;
    double unit, period;
  } cases[] = {
      {"", 1, 1}, {"unit=1e-12", 1e-12, 1}, {"period=1e-9", 1, 1e-9}, {"unit=1e9 period=1e7", 1e9, 1e7}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Checked) checked = check(TRIPLING, cases[i].changes);
    g_assert_cmpint(checked.found.verdict, ==, HY_VERDICT_DIFFERS);
    g_assert_cmpfloat(fabs(checked.found.t / cases[i].period - checked.found.j - 0.5), <=, 0.5 + 1e-6);
    /* The arc is still true where the mark is, and plainly wrong soon after. */
    g_assert_cmpfloat(error_after(checked.arc, (gsize)checked.found.j, cases[i].unit), <, 0.01);
    g_assert_cmpfloat(error_after(checked.arc, (gsize)checked.found.j + 3, cases[i].unit), >, 0.01);
  }
}

static void test_chaotic_impacts(void) {
  g_auto(Checked) table = check_bundled("shaking-table", "lambda=0.75 tspan=[0,200]");
  g_assert_cmpint(table.found.verdict, ==, HY_VERDICT_DIFFERS);
  g_assert_cmpfloat(table.found.j, >, 5);
  /* Sinai's billiard. Its flows are straight, so only rounding sets the two apart. */
  g_auto(Checked) billiard =
      check("state z = [0.7; 0.1]; state v = [0.6; 0.8]\nflow, z' = v; end\n"
            "jump when abs(z(1)) >= 1 && z(1) * v(1) > 0, v+ = [-v(1); v(2)]; end\n"
            "jump when abs(z(2)) >= 1 && z(2) * v(2) > 0, v+ = [v(1); -v(2)]; end\n"
            "jump when dot(z, z) <= 0.25 && dot(z, v) < 0, v+ = v - 2 * dot(z, v) / dot(z, z) * z; end\n",
            "tspan=[0,300]");
  g_assert_cmpint(billiard.found.verdict, ==, HY_VERDICT_DIFFERS);
  g_assert_cmpfloat(billiard.found.t, >, 10);
}

/* x = k / 1009 goes to 3k mod 1009, which whole numbers give exactly. */
static void test_chaotic_maps(void) {
  static const char *const texts[] = {
      "state x = 100 / 1009\njump, x+ = mod(3 * x, 1); end\n",
      "state x = 100 / 1009; state tau = 0\nflow, tau' = 1; end\n"
      "jump when tau >= 1, x+ = mod(3 * x, 1); tau+ = 0; end\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_auto(Checked) checked = check(texts[i], "tspan=[0,100] jspan=[0,100]");
    g_assert_cmpint(checked.found.verdict, ==, HY_VERDICT_DIFFERS);
    g_assert_true(checked.found.is_by_rounding);
    double worst = 0;
    for (int j = 1, k = 300; j <= checked.found.j + 6; j++, k = 3 * k % 1009) {
      worst =
          fmax(worst, fabs(hy_arc_columns(checked.arc, checked.arc->jump_rows[j - 1] + 1)[0] - k / 1009.0));
      if (j <= checked.found.j)
        g_assert_cmpfloat(worst, <, 0.01);
    }
    g_assert_cmpfloat(worst, >, 0.01);
  }
  /* Doubling rounds nothing, but shifts out the 53 bits of the start, and then stays at 0. */
  g_auto(Checked) doubled = check("state x = 0.1\njump, x+ = mod(2 * x, 1); end\n", "jspan=[0,100]");
  g_assert_cmpint(doubled.found.verdict, ==, HY_VERDICT_DIFFERS);
  g_assert_cmpfloat(doubled.found.j, >, 35);
  g_assert_cmpfloat(doubled.found.j, <, 53);
}

static void test_tame_maps(void) {
  static const char *const texts[] = {
      "state x = 0.3\njump, x+ = 3.5 * x * (1 - x); end\n",
      "state x = 0.1\njump, x+ = mod(x + sqrt(2), 1); end\n",
      "state x = 0.1\njump, x+ = 1.5 * x; end\n",
      "state x = 0.375\njump, x+ = mod(3 * x, 1); end\n",
      "state n = 7\njump, n+ = mod(16807 * n, 2^31 - 1); end\n",
      "state x = 0\njump, x+ = 0.9 * x + randn; end\n",
      /* An unstable cycle, on which the arithmetic happens to be exact. */
      "state x = 0.3; state y = -0.3\njump, x+ = y; y+ = 2 * x + y; end\n",
      /* A rotation, and a state that only its rounding moves. */
      "state x = 1; state y = 0; state e = 0\n"
      "jump, x+ = 0.6 * x - 0.8 * y; y+ = 0.8 * x + 0.6 * y; e+ = x^2 + y^2 - 1; end\n",
      /* An unstable controller in a stable loop: the loop's poles have modulus √0.75. */
      "state x = 1; state u = 0.1; state tau = 0\nflow, x' = -log(2) * (x - 2 * u); tau' = 1; end\n"
      "jump when tau >= 1, u+ = 1.5 * u - 0.8 * x; tau+ = 0; end\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_auto(Checked) checked = check(texts[i], "tspan=[0,300] jspan=[0,1000]");
    assert_agrees(&checked, texts[i]);
  }
}

/* The solution is sin(t), and any other leaves it as exp(5t). */
static void test_error_that_outgrows_the_solution(void) {
  g_auto(Checked) checked = check("state x = 0\nflow, x' = 5 * (x - sin(t)) + cos(t); end\n", "tspan=[0,12]");
  g_assert_cmpint(checked.found.verdict, ==, HY_VERDICT_DIFFERS);
  g_assert_cmpfloat(checked.found.t, >, 2);
  HyArcPlace place = hy_arc_locate_time(checked.arc, checked.found.t);
  g_assert_cmpfloat_with_epsilon(hy_arc_value_at(checked.arc, place, HY_ARC_FIRST_COLUMN),
                                 sin(checked.found.t), 0.01);
}

static void test_overflow(void) {
  g_auto(Checked) checked = check("state x = 1\nflow, x' = x; end\n", "tspan=[0,800]");
  g_assert_cmpint(checked.found.verdict, !=, HY_VERDICT_DIFFERS);
  g_assert_cmpfloat(checked.found.t, >, 700);
}

/* Each arc is right up to t = 3, and then wrong in one way. */
static void test_wrong_arcs(void) {
  static const char text[] = "param click = 99; param wall = 99; param push = 1; param size = 1\n"
                             "state x = 0; state y = 0\n"
                             "flow when x <= wall\n x' = 1\n y' = size * push * (t >= 3)\nend\n"
                             "jump when x >= click && j < 1, x+ = x; end\n"
                             "option abstol = [1e-10, 1e-10 * size]\n";
  static const char *const pairs[][2] = {
      {"click=3", ""},
      {"", "click=3"},
      {"wall=3", ""},
      {"", "wall=3"},
      {"push=0", ""},
      {"push=0.3", ""},
      {"push=2 size=1e-20", "size=1e-20"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_auto(Checked) checked = check_claim(text, pairs[i][0], pairs[i][1], NULL);
    g_assert_cmpint(checked.found.verdict, ==, HY_VERDICT_DIFFERS);
    g_assert_cmpfloat(checked.found.t, <=, 3.02);
    g_assert_cmpfloat(checked.found.t, >=, 2 - 1e-6);
  }
}

static void test_loose_tolerances(void) {
  static const char text[] =
      "state x = 1; state y = 0\nflow\n x' = y\n y' = -x\nend\noption tspan = [0, 200]\n";
  g_auto(Checked) by_reltol = check(text, "method='rk2' reltol=1e-2");
  g_auto(Checked) by_abstol = check(text, "method='rk2' abstol=0.1");
  g_assert_cmpint(by_reltol.found.verdict, ==, HY_VERDICT_DIFFERS);
  g_assert_cmpint(by_abstol.found.verdict, ==, HY_VERDICT_DIFFERS);
}

static void test_follows_chance(void) {
  const char *text = "state x = 1\nflow when x <= 4, x' = x * (1 + noise(0.3, 'uniform') / 2); end\n"
                     "jump when x >= 2, x+ = 1; end\njump when x >= 3, x+ = 0.5; end\n";
  g_auto(Checked) tossed = check(text, "priority='random' blocks='random' tspan=0,40 jspan=0,20");
  g_assert_cmpint(tossed.found.verdict, ==, HY_VERDICT_AGREES);
  g_assert_cmpfloat(tossed.found.j, ==, 20);
}

static void test_no_verdict(void) {
  g_auto(Checked) failed =
      check("a = [1 2]\nstate x = 0\nflow, x' = 1; end\njump when x >= 3, x+ = a(x); end\n", "");
  g_assert_cmpint(failed.found.verdict, ==, HY_VERDICT_UNKNOWN);
  hy_assert_close(failed.found.t, 3, 1e-9);

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  g_auto(Checked) cancelled = check_claim(TRIPLING, "", "", cancellable);
  g_assert_cmpint(cancelled.found.verdict, ==, HY_VERDICT_UNKNOWN);
  g_autofree char *json = hy_verification_to_json(&cancelled.found);
  g_assert_cmpstr(json, ==, "\"verified\": {\"t\": 0, \"j\": 0, \"agrees\": null}");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/verify/bundled", test_bundled);
  g_test_add_func("/verify/hard-to-compare", test_hard_to_compare);
  g_test_add_func("/verify/chaos-in-any-units", test_chaos_in_any_units);
  g_test_add_func("/verify/chaotic-impacts", test_chaotic_impacts);
  g_test_add_func("/verify/chaotic-maps", test_chaotic_maps);
  g_test_add_func("/verify/tame-maps", test_tame_maps);
  g_test_add_func("/verify/error-that-outgrows-the-solution", test_error_that_outgrows_the_solution);
  g_test_add_func("/verify/overflow", test_overflow);
  g_test_add_func("/verify/wrong-arcs", test_wrong_arcs);
  g_test_add_func("/verify/loose-tolerances", test_loose_tolerances);
  g_test_add_func("/verify/follows-chance", test_follows_chance);
  g_test_add_func("/verify/no-verdict", test_no_verdict);
  return g_test_run();
}
