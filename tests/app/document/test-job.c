/* The hand-over between the main thread and a job. It uses no GTK, so that it can run under TSan. */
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

static gpointer echo(gconstpointer request, HyJobCall *call, GError **error) {
  int value = *(const int *)request;
  while (value > g_atomic_int_get(&gate) && !g_cancellable_is_cancelled(call->cancellable)) {
    hy_job_report(call, number(value));
    g_usleep(200);
  }
  return number(g_cancellable_is_cancelled(call->cancellable) ? -value : value);
}

static int live_inputs;

static gpointer input_of(int value) {
  live_inputs++;
  return number(value);
}

static void input_free(gpointer input) {
  g_assert_true(g_main_context_is_owner(NULL));
  live_inputs--;
  g_free(input);
}

static const HyJobKind echo_job = {"echo", echo, input_free, g_free, g_free};

typedef struct {
  HyJob *job;
  GArray *results;
  int progress;
} Fixture;

static void on_echo(gpointer fixture, gconstpointer input, gpointer result, const GError *error) {
  g_array_append_vals(((Fixture *)fixture)->results, result, 1);
}

static void on_progress(gpointer fixture, GPtrArray *reports) {
  ((Fixture *)fixture)->progress = *(int *)reports->pdata[reports->len - 1];
}

static void set_up(Fixture *f, gconstpointer data) {
  g_atomic_int_set(&gate, HELD - 1);
  f->results = g_array_new(FALSE, FALSE, sizeof(int));
  f->job = hy_job_new(&echo_job, (HyJobListener){f, on_echo, on_progress});
}

static void tear_down(Fixture *f, gconstpointer data) {
  g_clear_pointer(&f->job, hy_job_free);
  UNTIL(live_inputs == 0);
  g_array_unref(f->results);
}

static void start_held(Fixture *f) {
  hy_job_submit(f->job, input_of(HELD));
  UNTIL(f->progress == HELD);
}

static void assert_results(Fixture *f, const int *expected, guint count) {
  UNTIL(!hy_job_is_busy(f->job));
  g_assert_cmpmem(f->results->data, f->results->len * sizeof(int), expected, count * sizeof(int));
}

static void test_newest_wins(Fixture *f, gconstpointer data) {
  start_held(f);
  for (int i = 1; i <= 5; i++)
    hy_job_submit(f->job, input_of(i));
  assert_results(f, (int[]){5}, 1);
}

static void test_finishes_within_grace(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_job_submit_with_grace(f->job, input_of(1), FOR_EVER);
  hy_job_submit_with_grace(f->job, input_of(HELD + 1), FOR_EVER);
  g_atomic_int_set(&gate, HELD);
  UNTIL(f->results->len > 0);
  g_atomic_int_set(&gate, HELD + 1);
  assert_results(f, (int[]){HELD, HELD + 1}, 2);
}

static void test_grace_runs_out(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_job_submit_with_grace(f->job, input_of(1), 5 * G_TIME_SPAN_MILLISECOND);
  assert_results(f, (int[]){1}, 1);
}

static void test_cancel(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_job_cancel(f->job);
  assert_results(f, (int[]){-HELD}, 1);
  hy_job_cancel(f->job);
  hy_job_submit(f->job, input_of(1));
  assert_results(f, (int[]){-HELD, 1}, 2);
}

static void test_cancel_reaches_the_newest(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_job_submit_with_grace(f->job, input_of(HELD + 1), FOR_EVER);
  hy_job_cancel(f->job);
  assert_results(f, (int[]){-HELD - 1}, 1);
}

static void test_free_while_running(Fixture *f, gconstpointer data) {
  start_held(f);
  hy_job_submit_with_grace(f->job, input_of(1), FOR_EVER);
  g_clear_pointer(&f->job, hy_job_free);
  UNTIL(live_inputs == 0);
  g_assert_cmpuint(f->results->len, ==, 0);
}

static void test_wait(Fixture *f, gconstpointer data) {
  hy_job_submit(f->job, input_of(1));
  hy_job_wait(f->job, g_get_monotonic_time() + FOR_EVER);
  g_assert_cmpuint(f->results->len, ==, 1);
  hy_job_submit(f->job, input_of(HELD));
  hy_job_wait(f->job, g_get_monotonic_time() + 1000);
  g_assert_true(hy_job_is_busy(f->job));
  hy_job_abandon(f->job);
  assert_results(f, (int[]){1}, 1);
}

static void test_order(Fixture *f, gconstpointer data) {
  const int count = 3000;
  for (int i = 1; i <= count; i++) {
    hy_job_submit_with_grace(f->job, input_of(i), g_test_rand_int_range(0, 3) * 50);
    if (g_test_rand_int_range(0, 4) == 0)
      hy_job_wait(f->job, g_get_monotonic_time() + g_test_rand_int_range(0, 100));
    g_main_context_iteration(NULL, FALSE);
  }
  UNTIL(!hy_job_is_busy(f->job));
  int last = 0;
  for (guint i = 0; i < f->results->len; i++) {
    g_assert_cmpint(g_array_index(f->results, int, i), >, last);
    last = g_array_index(f->results, int, i);
  }
  g_assert_cmpint(last, ==, count);
}

static void free_job(gpointer fixture, gconstpointer input, gpointer result, const GError *error) {
  on_echo(fixture, input, result, error);
  g_clear_pointer(&((Fixture *)fixture)->job, hy_job_free);
}

static void test_listener_frees(Fixture *f, gconstpointer data) {
  hy_job_free(f->job);
  f->job = hy_job_new(&echo_job, (HyJobListener){f, free_job});
  hy_job_submit(f->job, input_of(1));
  hy_job_submit_with_grace(f->job, input_of(2), FOR_EVER);
  hy_job_wait(f->job, g_get_monotonic_time() + FOR_EVER);
  UNTIL(live_inputs == 0);
  g_assert_cmpmem(f->results->data, f->results->len * sizeof(int), (int[]){1}, sizeof(int));
}

static void mark_owner(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  g_object_set_data(owner, "result", GINT_TO_POINTER(*(int *)result));
}

static void test_once(Fixture *f, gconstpointer data) {
  g_autoptr(GObject) owner = g_object_new(G_TYPE_OBJECT, NULL);
  hy_job_run_once(&echo_job, (HyJobListener){owner, mark_owner}, input_of(7));
  UNTIL(live_inputs == 0);
  g_assert_cmpint(GPOINTER_TO_INT(g_object_get_data(owner, "result")), ==, 7);

  /* This one ends only by being cancelled. */
  hy_job_run_once(&echo_job, (HyJobListener){owner, mark_owner}, input_of(HELD));
  g_object_run_dispose(owner);
  UNTIL(live_inputs == 0);
  g_assert_cmpint(GPOINTER_TO_INT(g_object_get_data(owner, "result")), ==, 7);
}

static gpointer count_and_fail(gconstpointer input, HyJobCall *call, GError **error) {
  for (int i = 0; i < *(const int *)input; i++)
    hy_job_report(call, number(i));
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "full");
  return NULL;
}

static void on_counted(gpointer count, GPtrArray *reports) {
  for (guint i = 0; i < reports->len; i++, ++*(int *)count)
    g_assert_cmpint(*(int *)reports->pdata[i], ==, *(int *)count);
}

static void on_failed(gpointer count, gconstpointer input, gpointer result, const GError *error) {
  g_assert_cmpint(*(int *)count, ==, *(const int *)input);
  g_assert_null(result);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  *(int *)count = -1;
}

static void test_reports_come_before_the_end(void) {
  static const HyJobKind kind = {"count", count_and_fail, g_free, .free_report = g_free};
  int count = 0;
  g_autoptr(HyJob) job = hy_job_new(&kind, (HyJobListener){&count, on_failed, on_counted});
  hy_job_submit(job, number(100000));
  UNTIL(!hy_job_is_busy(job));
  g_assert_cmpint(count, ==, -1);
}

static void take_model(gpointer model, gconstpointer input, gpointer result, const GError *error) {
  *(HyModel **)model = g_steal_pointer(&((HyCompiled *)result)->model);
}

static HyModel *compile_in_job(const char *text) {
  HyModel *model = NULL;
  g_autoptr(HyJob) job = hy_job_new(&hy_compile_job, (HyJobListener){&model, take_model});
  HySources *sources = hy_sources_new();
  sources->name = g_strdup("test.hyarc");
  sources->text = g_strdup(text);
  hy_job_submit(job, sources);
  UNTIL(!hy_job_is_busy(job));
  g_assert_nonnull(model);
  return model;
}

static void check_ball(gpointer last_gravity, gconstpointer input, gpointer result, const GError *error) {
  const HySolution *solution = result;
  double gravity = solution->inputs->parameters[0];
  g_assert_cmpfloat(gravity, >, *(double *)last_gravity);
  *(double *)last_gravity = gravity;
  hy_assert_close(hy_arc_t(solution->arc, solution->arc->jump_rows[1]),
                  hy_test_ball_jump_time(gravity, 0.9, 1, 2), 1e-8);
}

/* The main thread goes on changing its settings, and changes model, while the job solves. */
static void test_solutions_match_their_inputs(void) {
  double last_gravity = 0;
  g_autoptr(HyJob) job = hy_job_new(&hy_solve_job, (HyJobListener){&last_gravity, check_ball});
  for (int round = 0; round < 3; round++) {
    g_autoptr(HyModel) model = compile_in_job(HY_TEST_BALL);
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    for (int i = 1; i <= 50; i++) {
      hy_settings_set(settings, HY_SLOT_PARAMETER, 0, 50 * round + i);
      g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
      hy_job_submit_with_grace(job, hy_solve_request_new(model, settings, inputs), i % 7 ? FOR_EVER : 0);
      hy_job_wait(job, g_get_monotonic_time() + g_test_rand_int_range(0, 1000));
    }
  }
  UNTIL(!hy_job_is_busy(job));
  g_assert_cmpfloat(last_gravity, ==, 150);
}

int main(int argc, char **argv) {
  static const struct {
    const char *path;
    void (*test)(Fixture *, gconstpointer);
  } tests[] = {
      {"/job/newest-wins", test_newest_wins},
      {"/job/finishes-within-grace", test_finishes_within_grace},
      {"/job/grace-runs-out", test_grace_runs_out},
      {"/job/cancel", test_cancel},
      {"/job/cancel-reaches-the-newest", test_cancel_reaches_the_newest},
      {"/job/free-while-running", test_free_while_running},
      {"/job/wait", test_wait},
      {"/job/order", test_order},
      {"/job/listener-frees", test_listener_frees},
      {"/job/once", test_once},
  };
  g_test_init(&argc, &argv, NULL);
  g_assert_true(g_main_context_acquire(NULL));
  for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
    g_test_add(tests[i].path, Fixture, NULL, set_up, tests[i].test, tear_down);
  g_test_add_func("/job/solutions-match-their-inputs", test_solutions_match_their_inputs);
  g_test_add_func("/job/reports-come-before-the-end", test_reports_come_before_the_end);
  return g_test_run();
}
