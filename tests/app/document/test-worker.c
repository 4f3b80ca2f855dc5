/* The hand-over between the main thread and a worker. It uses no GTK, so that it can run under TSan. */
#include "app/document/hy-compile-job.h"
#include "app/document/hy-solve-job.h"
#include "hy-test-models.h"
#include "hy-test.h"

#define FOR_EVER G_TIME_SPAN_DAY
#define UNTIL(condition)                                                                                     \
  while (!(condition))                                                                                       \
  g_main_context_iteration(NULL, TRUE)

/* A request is a number, and its result the same number, negated if it was cancelled. One above the gate
 * runs until it is cancelled or the gate rises. */
#define HELD 1000000
static gint gate;

static gpointer number(int value) {
  return g_memdup2(&value, sizeof value);
}

static gpointer echo(gconstpointer request, HyRun *run) {
  int value = *(const int *)request;
  while (value > g_atomic_int_get(&gate) && !g_cancellable_is_cancelled(run->cancellable)) {
    hy_run_report_progress(run, value, 0);
    g_usleep(200);
  }
  return number(g_cancellable_is_cancelled(run->cancellable) ? -value : value);
}

static const HyWork echo_work = {"echo", echo, g_free, g_free};

typedef struct {
  HyWorker *worker;
  GArray *results;
  double progress;
} Fixture;

static void on_echo(gpointer result, gpointer fixture) {
  g_array_append_vals(((Fixture *)fixture)->results, result, 1);
}

static void on_progress(double t, double j, gpointer fixture) {
  ((Fixture *)fixture)->progress = t;
}

static void set_up(Fixture *f, gconstpointer data) {
  g_atomic_int_set(&gate, HELD - 1);
  f->results = g_array_new(FALSE, FALSE, sizeof(int));
  f->worker = hy_worker_new(&echo_work, (HyWorkerListener){on_echo, on_progress, f});
}

static void tear_down(Fixture *f, gconstpointer data) {
  g_clear_pointer(&f->worker, hy_worker_free);
  g_array_unref(f->results);
}

static void start_held(Fixture *f) {
  hy_worker_submit(f->worker, number(HELD), 0);
  UNTIL(f->progress == HELD);
}

static void assert_results(Fixture *f, const int *expected, guint count) {
  UNTIL(!hy_worker_is_busy(f->worker));
  g_assert_cmpmem(f->results->data, f->results->len * sizeof(int), expected, count * sizeof(int));
}

static void test_newest_wins(Fixture *f, gconstpointer data) {
  start_held(f);
  for (int i = 1; i <= 5; i++)
    hy_worker_submit(f->worker, number(i), 0);
  assert_results(f, (int[]){5}, 1);
}

static void test_finishes_within_grace(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_worker_submit(f->worker, number(1), FOR_EVER);
  hy_worker_submit(f->worker, number(HELD + 1), FOR_EVER);
  g_atomic_int_set(&gate, HELD);
  UNTIL(f->results->len > 0);
  g_atomic_int_set(&gate, HELD + 1);
  assert_results(f, (int[]){HELD, HELD + 1}, 2);
}

static void test_grace_runs_out(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_worker_submit(f->worker, number(1), 5 * G_TIME_SPAN_MILLISECOND);
  assert_results(f, (int[]){1}, 1);
}

static void test_cancel(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_worker_cancel(f->worker);
  assert_results(f, (int[]){-HELD}, 1);
  hy_worker_cancel(f->worker);
  hy_worker_submit(f->worker, number(1), 0);
  assert_results(f, (int[]){-HELD, 1}, 2);
}

static void test_cancel_reaches_the_newest(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_worker_submit(f->worker, number(HELD + 1), FOR_EVER);
  hy_worker_cancel(f->worker);
  assert_results(f, (int[]){-HELD - 1}, 1);
}

static void test_free_while_running(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_worker_submit(f->worker, number(1), FOR_EVER);
  g_clear_pointer(&f->worker, hy_worker_free);
  while (g_main_context_iteration(NULL, FALSE))
    continue;
  g_assert_cmpuint(f->results->len, ==, 0);
}

static void test_wait(Fixture *f, gconstpointer data) {
  hy_worker_submit(f->worker, number(1), 0);
  hy_worker_wait(f->worker, g_get_monotonic_time() + FOR_EVER);
  g_assert_cmpuint(f->results->len, ==, 1);
  hy_worker_submit(f->worker, number(HELD), 0);
  hy_worker_wait(f->worker, g_get_monotonic_time() + 1000);
  g_assert_true(hy_worker_is_busy(f->worker));
  hy_worker_abandon(f->worker);
  assert_results(f, (int[]){1}, 1);
}

static void test_order(Fixture *f, gconstpointer data) {
  const int count = 3000;
  for (int i = 1; i <= count; i++) {
    hy_worker_submit(f->worker, number(i), g_test_rand_int_range(0, 3) * 50);
    if (g_test_rand_int_range(0, 4) == 0)
      hy_worker_wait(f->worker, g_get_monotonic_time() + g_test_rand_int_range(0, 100));
    g_main_context_iteration(NULL, FALSE);
  }
  UNTIL(!hy_worker_is_busy(f->worker));
  int last = 0;
  for (guint i = 0; i < f->results->len; i++) {
    g_assert_cmpint(g_array_index(f->results, int, i), >, last);
    last = g_array_index(f->results, int, i);
  }
  g_assert_cmpint(last, ==, count);
}

static void take_model(gpointer result, gpointer model) {
  *(HyModel **)model = g_steal_pointer(&((HyCompiled *)result)->model);
}

static HyModel *compile_on_worker(const char *text) {
  HyModel *model = NULL;
  g_autoptr(HyWorker) worker = hy_worker_new(&hy_compile_work, (HyWorkerListener){take_model, NULL, &model});
  HySources *sources = hy_sources_new();
  sources->name = g_strdup("test.hyarc");
  sources->text = g_strdup(text);
  hy_worker_submit(worker, sources, 0);
  UNTIL(!hy_worker_is_busy(worker));
  g_assert_nonnull(model);
  return model;
}

static void check_ball(gpointer result, gpointer last_gravity) {
  const HySolution *solution = result;
  double gravity = solution->inputs->parameters[0];
  g_assert_cmpfloat(gravity, >, *(double *)last_gravity);
  *(double *)last_gravity = gravity;
  hy_assert_close(hy_arc_t(solution->arc, solution->arc->jump_rows[1]),
                  hy_test_ball_jump_time(gravity, 0.9, 1, 2), 1e-8);
}

/* The main thread goes on changing its settings, and changes model, while the worker solves. */
static void test_solutions_match_their_inputs(void) {
  double last_gravity = 0;
  g_autoptr(HyWorker) worker =
      hy_worker_new(&hy_solve_work, (HyWorkerListener){check_ball, NULL, &last_gravity});
  for (int round = 0; round < 3; round++) {
    g_autoptr(HyModel) model = compile_on_worker(HY_TEST_BALL);
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    for (int i = 1; i <= 50; i++) {
      hy_settings_set(settings, HY_SLOT_PARAMETER, 0, 50 * round + i);
      g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
      hy_worker_submit(worker, hy_solve_request_new(model, settings, inputs), i % 7 ? FOR_EVER : 0);
      hy_worker_wait(worker, g_get_monotonic_time() + g_test_rand_int_range(0, 1000));
    }
  }
  UNTIL(!hy_worker_is_busy(worker));
  g_assert_cmpfloat(last_gravity, ==, 150);
}

int main(int argc, char **argv) {
  static const struct {
    const char *path;
    void (*test)(Fixture *, gconstpointer);
  } tests[] = {
      {"/worker/newest-wins", test_newest_wins},
      {"/worker/finishes-within-grace", test_finishes_within_grace},
      {"/worker/grace-runs-out", test_grace_runs_out},
      {"/worker/cancel", test_cancel},
      {"/worker/cancel-reaches-the-newest", test_cancel_reaches_the_newest},
      {"/worker/free-while-running", test_free_while_running},
      {"/worker/wait", test_wait},
      {"/worker/order", test_order},
  };
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
    g_test_add(tests[i].path, Fixture, NULL, set_up, tests[i].test, tear_down);
  g_test_add_func("/worker/solutions-match-their-inputs", test_solutions_match_their_inputs);
  return g_test_run();
}
