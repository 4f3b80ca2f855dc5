/* Long tables that f searches or reads. */
#include "hy-solving.h"
#include "hy-test-hyeq.h"

/* x(1) is a timer, and x(2) the integral of v. */
#define INTEGRATE(set_up, body, call)                                                                        \
  "global tt w\n" set_up "\nHyEQsolver(@f, " call ");\nfunction d = f(x)\nglobal tt w\n" body                \
  "\nd = [1; v];\nend\n"
#define FLOW "@(x) x, @(x) 1, @(x) 0, [0; 0], [0 5], [0 5]"
#define TABLE "Fs = 100; s = 1; tt = (0:1099) / Fs; w = s * (0:1099);"
#define NEAREST "[~, i] = min(abs(tt - x(1))); v = w(i);"

typedef struct {
  const char *name, *script, *changes;
  double integral;
} Integral;

/* With w = 0, 1, 2 … at the rate F, the integral up to T is F T² / 2 for the nearest entry, T / 2 less for
 * the one before, and T / 2 more for the one after. */
static const Integral integrals[] = {
    {"nearest", INTEGRATE(TABLE, NEAREST, FLOW), "", 1250},
    {"nearest-follows-the-rate", INTEGRATE(TABLE, NEAREST, FLOW), "Fs=40", 500},
    {"nearest-follows-the-ends", INTEGRATE("a = -1; tt = linspace(a, 10, 1001); w = 0:1000;", NEAREST, FLOW),
     "a=0", 1250},
    {"nearest-in-a-bent-table", INTEGRATE("p = 2; tt = ((0:1099) / 100).^p; w = 0:1099;", NEAREST, FLOW),
     "p=1", 1250},
    {"nearest-in-a-clipped-table",
     INTEGRATE("low = -1; tt = max((0:1099) / 100, low); w = tt;", NEAREST, FLOW), "low=-2", 12.5},
    {"last-before", INTEGRATE(TABLE, "v = w(find(tt <= x(1), 1, 'last'));", FLOW), "Fs=40", 497.5},
    {"first-after", INTEGRATE(TABLE, "v = w(find(tt > x(1), 1));", FLOW), "s=2", 2505},
    {"count", INTEGRATE("tt = (0:1099) / 100;", "v = sum(x(1) >= tt) + nnz(x(1) < tt);", FLOW), "", 5500},
    {"floor", INTEGRATE(TABLE, "v = w(floor(100 * x(1)) + 1);", FLOW), "", 1247.5},
    {"backwards", INTEGRATE(TABLE, "v = w(floor(100 * (5 - x(1))) + 1);", FLOW), "", 1247.5},
    {"two-rates", INTEGRATE(TABLE, "v = w(floor(100 * x(1)) + 1) + w(round(50 * x(1)) + 1);", FLOW), "",
     1247.5 + 625},
    {"timer-is-reset",
     INTEGRATE(TABLE, "v = w(floor(100 * x(1)) + 1);",
               "@(x) [0; x(2)], @(x) 1, @(x) x(1) >= 1, [0; 0], [0 5], [0 9]"),
     "", 5 * 49.5},
    {"entry-is-compared", INTEGRATE(TABLE, "v = w(floor(100 * x(1)) + 1) > 250;", FLOW), "", 2.49},
    {"entry-is-compared-with-the-state", INTEGRATE(TABLE, "v = w(floor(100 * x(1)) + 1) + x(1) > 300;", FLOW),
     "", 2.02},
    {"interpolated", INTEGRATE(TABLE, "v = interp1(tt, w, x(1));", FLOW), "s=3", 3750},
};

static void test_integral(gconstpointer data) {
  const Integral *integral = data;
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", integral->script), NULL);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, integral->changes);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpfloat_with_epsilon(hy_test_final(arc, 1), integral->integral, 1e-8);
}

static void test_entries_are_no_switches(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model =
      hy_test_open(hy_scratch_write(scratch, "main.m", INTEGRATE(TABLE, NEAREST, FLOW)), NULL);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "");
  g_assert_cmpuint(arc->switches->len, ==, 0);
}

static void test_end_of_table(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyModel) model = hy_test_open(
      hy_scratch_write(scratch, "main.m", INTEGRATE(TABLE, "v = w(floor(1000 * x(1)) + 1);", FLOW)), NULL);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "");
  hy_assert_matches(arc->message, "main.m:6:.*1100");
  g_assert_cmpfloat_with_epsilon(hy_test_final(arc, 0), 1.1, 1e-12);
}

/* Each integrator leaves 0 like a higher power of the time since t = 1, so the last ends at 1 / 5!. */
static void test_chain_that_starts_late(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script =
      "w = [zeros(1, 1000) ones(1, 1100)];\nHyEQsolver(@(x, t) [x(2:5); w(floor(1000 * t) + 1)], "
      "@(x) x, @(x) 1, @(x) 0, zeros(5, 1), [0 2], [0 1]);\n";
  g_autoptr(HyModel) model = hy_test_open(hy_scratch_write(scratch, "main.m", script), NULL);
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "");
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpfloat_with_epsilon(hy_test_final(arc, 0), 1.0 / 120, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(integrals); i++) {
    g_autofree char *path = g_strconcat("/hyeq/tables/", integrals[i].name, NULL);
    g_test_add_data_func(path, &integrals[i], test_integral);
  }
  g_test_add_func("/hyeq/tables/entries-are-no-switches", test_entries_are_no_switches);
  g_test_add_func("/hyeq/tables/end-of-table", test_end_of_table);
  g_test_add_func("/hyeq/tables/chain-that-starts-late", test_chain_that_starts_late);
  return g_test_run();
}
