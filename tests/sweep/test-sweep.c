#include <math.h>

#include "hy-test.h"
#include "model/hy-model.h"
#include "sweep/hy-sweep.h"

/* x rises at `rate` from its initial value, and is reset at 1. */
static const char timer[] = "param rate = 1\nparam last = 1\nstate x = 0\n"
                            "flow when x <= 1\n x' = rate\nend\n"
                            "jump when x >= 1\n x+ = 0\nend\n"
                            "output twice = 2 * x\n"
                            "option tspan = [0, last]\noption jspan = [0, Inf]\n";

static HySettings *settings_for(const char *text) {
  g_autoptr(HyModel) model = hy_model_compile_text("test", text, NULL);
  g_assert_nonnull(model);
  return hy_settings_new(model->system);
}

static void test_axis_values(void) {
  HySweepAxis tenths = {.from = -0.3, .to = 0.9, .count = 13};
  for (int i = 0; i < 13; i++)
    g_assert_cmpfloat(hy_sweep_axis_value(&tenths, i), ==, (i - 3) / 10.0);
  HySweepAxis decades = {.from = 1e3, .to = 1e-4, .count = 8, .logarithmic = TRUE};
  g_assert_cmpfloat(hy_sweep_axis_value(&decades, 5), ==, 0.01);
  HySweepAxis narrow = {.from = 1, .to = 1 + 0x1p-44, .count = 3};
  g_assert_cmpfloat(hy_sweep_axis_value(&narrow, 1), ==, 1 + 0x1p-45);
  HySweepAxis wide = {.from = -DBL_MAX, .to = DBL_MAX, .count = 3};
  g_assert_cmpfloat(hy_sweep_axis_value(&wide, 1), ==, 0);
}

static const HySweepAxis grid[] = {
    {HY_SLOT_PARAMETER, 0, 0, 4, 5},
    {HY_SLOT_INITIAL_STATE, 0, 0.001, 0.999, 500},
};

typedef struct {
  guint64 next, stop_at;
  GCancellable *cancellable;
  HySweepKeep keep;
} Expectation;

static gboolean check_run(const HySweepRun *run, gpointer data) {
  Expectation *expected = data;
  g_assert_cmpuint(run->number, ==, expected->next++);
  guint64 rate = run->number / 500;
  double x0 = 0.001 + 0.002 * (double)(run->number % 500);
  hy_assert_close(run->values[0], rate, 0);
  hy_assert_close(run->values[1], x0, 1e-15);
  g_assert_cmpint(run->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpuint(run->jump_count, ==, rate);
  hy_assert_close(run->final[1], 2 * x0, 1e-9);
  g_assert_true(isnan(run->zeno_time));
  g_assert_cmpint(run->arc != NULL, ==, expected->keep != HY_SWEEP_KEEP_FIGURES);
  if (expected->keep == HY_SWEEP_KEEP_JUMPS)
    g_assert_cmpuint(run->arc->n_rows, ==, 2 + 2 * rate);
  if (expected->next == expected->stop_at)
    g_cancellable_cancel(expected->cancellable);
  return expected->next != expected->stop_at || expected->cancellable;
}

static void test_order(void) {
  g_autoptr(HySettings) settings = settings_for(timer);
  for (HySweepKeep keep = 0; keep <= HY_SWEEP_KEEP_ARC; keep++) {
    for (guint n_threads = 1; n_threads <= 7; n_threads += 3) {
      HySweepPlan plan = {settings, grid, 2, .n_threads = n_threads, .keep = keep};
      g_assert_cmpuint(hy_sweep_run(&plan, check_run, &(Expectation){.keep = keep}, NULL), ==, 2500);
    }
  }
}

static void test_shards(void) {
  g_autoptr(HySettings) settings = settings_for(timer);
  Expectation expected = {0};
  for (guint shard = 0; shard < 7; shard++) {
    HySweepPlan plan = {settings, grid, 2, .shard = shard, .n_shards = 7};
    g_assert_cmpuint(hy_sweep_count(&plan), ==, shard == 0 ? 358 : 357);
    hy_sweep_run(&plan, check_run, &expected, NULL);
  }
  g_assert_cmpuint(expected.next, ==, 2500);
}

static void test_stopping(void) {
  g_autoptr(HySettings) settings = settings_for(timer);
  HySweepPlan plan = {settings, grid, 2, .n_threads = 3};
  g_assert_cmpuint(hy_sweep_run(&plan, check_run, &(Expectation){.stop_at = 10}, NULL), ==, 10);

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Expectation expected = {.stop_at = 10, .cancellable = cancellable};
  g_assert_cmpuint(hy_sweep_run(&plan, check_run, &expected, cancellable), <, 2500);
  g_assert_cmpuint(expected.next, >=, 10);
  g_assert_cmpuint(hy_sweep_run(&plan, check_run, &expected, cancellable), ==, 0);
}

static gboolean record_cause(const HySweepRun *run, gpointer causes) {
  ((HyCause *)causes)[run->number] = run->cause;
  g_assert_cmpint(run->message != NULL, ==, run->cause == HY_CAUSE_SOLVER_FAILED);
  return run->number == 0;
}

/* The first run has a reversed span, and the third would never end. */
static void test_failed_and_endless_runs(void) {
  g_autoptr(HySettings) settings = settings_for("param k = 1\nstate x = 0\nflow\n x' = cos(t)\nend\n"
                                                "option tspan = [0, 1 + 1e15 * k]\noption maxstep = 1\n");
  HySweepAxis axis = {HY_SLOT_PARAMETER, 0, -1, 1, 3};
  HyCause causes[3] = {0};
  HySweepPlan plan = {settings, &axis, 1, .n_threads = 3};
  g_assert_cmpuint(hy_sweep_run(&plan, record_cause, causes, NULL), ==, 2);
  g_assert_cmpint(causes[0], ==, HY_CAUSE_SOLVER_FAILED);
  g_assert_cmpint(causes[1], ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sweep/axis-values", test_axis_values);
  g_test_add_func("/sweep/order", test_order);
  g_test_add_func("/sweep/shards", test_shards);
  g_test_add_func("/sweep/stopping", test_stopping);
  g_test_add_func("/sweep/failed-and-endless-runs", test_failed_and_endless_runs);
  return g_test_run();
}
