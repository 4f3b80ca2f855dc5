/* Solutions that end badly: each with its cause, a message, and the arc so far. */
#include "hy-solving.h"

typedef struct {
  const char *name, *text, *changes;
  HyCause cause;
  double time;
  const char *message;
} Ending;

#define FLOW(start, rate) "state x = " start "; flow, x' = " rate "; end"
/* x = t up to 1, where f is still 1. */
#define SWITCH(beyond) "state x = 0; flow, if x <= 1, x' = 1; else, x' = " beyond "; end; end"

static const Ending endings[] = {
    {"escape", FLOW("1", "x^2"), NULL, HY_CAUSE_STATE_IS_INFINITE, 1, "escapes"},
    {"escape-downward", FLOW("-1", "x^3"), NULL, HY_CAUSE_STATE_IS_INFINITE, 0.5, "escapes"},
    {"escape-slowly", FLOW("0", "exp(x)"), NULL, HY_CAUSE_STATE_IS_INFINITE, 1, "escapes"},
    {"escape-by-a-pole", FLOW("0", "1 / (2 - t)"), NULL, HY_CAUSE_STATE_IS_INFINITE, 2, "escapes"},
    {"escape-implicitly", FLOW("0", "1 + x^2"), "method=radau", HY_CAUSE_STATE_IS_INFINITE, G_PI_2,
     "escapes"},
    {"escape-by-bdf", FLOW("1", "x^2"), "method=msbdf", HY_CAUSE_STATE_IS_INFINITE, 1, "escapes"},
    {"overflow", FLOW("1", "100 * x"), NULL, HY_CAUSE_STATE_IS_INFINITE, NAN, "escapes"},
    {"infinite-slope", FLOW("2", "-1 / x"), NULL, HY_CAUSE_SOLVER_FAILED, 2, "singularity"},
    {"escape-past-a-guard", FLOW("0", "exp(x)") "; jump when x < -1, end", NULL, HY_CAUSE_STATE_IS_INFINITE,
     1, "escapes"},
    {"singular-point", FLOW("[3; 4]", "-x / sum(x.^4)^0.25"), NULL, HY_CAUSE_SOLVER_FAILED, 4.284572,
     "gets nowhere"},
    {"nan-at-once", FLOW("-1", "sqrt(x)"), NULL, HY_CAUSE_STATE_IS_NAN, 0, "NaN"},
    {"nan-later", FLOW("0", "sqrt(3 - t) + 1"), NULL, HY_CAUSE_STATE_IS_NAN, 3, "NaN"},
    {"nan-in-a-branch", "state x = 0; flow, if t > 2, x' = log(-t); end; end", NULL, HY_CAUSE_STATE_IS_NAN, 2,
     "NaN"},
    {"nan-beyond-a-switch", SWITCH("log(1 - x)"), NULL, HY_CAUSE_STATE_IS_NAN, 1, "NaN"},
    {"nan-beyond-a-halt", SWITCH("sqrt(1 - x)"), NULL, HY_CAUSE_STATE_IS_NAN, 1, "NaN"},
    {"nan-beyond-a-push", SWITCH("acos(x) - 1"), NULL, HY_CAUSE_STATE_IS_NAN, 1, "NaN"},
    {"nan-beyond-in-another-state", "state y = 0;" SWITCH("-1; y' = sqrt(1 - x)"), NULL,
     HY_CAUSE_STATE_IS_NAN, 1, "NaN"},
    {"nan-on-the-side-left", SWITCH("sqrt(x - 1) - 1"), NULL, HY_CAUSE_T_REACHED_END_OF_TSPAN, 10},
    {"infinite-jump", "state x = 0; jump, x+ = 1 / x; end", NULL, HY_CAUSE_STATE_IS_INFINITE, 0},
    {"empty-span", FLOW("0", "1"), "tspan=2,2", HY_CAUSE_T_REACHED_END_OF_TSPAN, 2},
    {"memory", FLOW("0", "1"), "sample=1e-9 maxmemory=1", HY_CAUSE_LIMIT_REACHED, NAN, "1 MB.*maxmemory"},
    {"memory-in-jumps", "state x = 0; jump, x+ = x + 1; end", "jspan=0,inf maxmemory=1",
     HY_CAUSE_LIMIT_REACHED, 0, "maxmemory"},
    {"index-in-f", "gain = [1 2];\n" FLOW("0", "gain(floor(t) + 1)"), NULL, HY_CAUSE_SOLVER_FAILED, 2,
     "test.hyarc:2:.*index"},
    {"index-in-d", "gain = [0 0];\n" FLOW("0", "1") "; jump when gain(floor(x) + 1) > 0, end", NULL,
     HY_CAUSE_SOLVER_FAILED, 2, "index"},
};

static void test_ending(gconstpointer data) {
  const Ending *ending = data;
  g_autoptr(HyArc) arc = hy_test_solve(ending->text, ending->changes);
  g_assert_cmpint(arc->cause, ==, ending->cause);
  if (!isnan(ending->time))
    hy_assert_close(hy_test_final_time(arc), ending->time, 1e-5);
  if (ending->message != NULL)
    hy_assert_matches(arc->message, ending->message);
}

static void test_default_memory(void) {
  g_auto(HyOptions) options;
  hy_options_init(&options, 4);
  g_assert_cmpfloat(options.maxmemory * 1e6, >, 20e6 * ((2 + 4) * sizeof(double) + 12));
}

static void cancel(double t, double j, gpointer cancellable) {
  g_cancellable_cancel(cancellable);
}

/* Each of these would run for hours, in another loop of the solver. */
static void test_cancel(void) {
  const char *const endless[][2] = {
      {FLOW("0", "cos(t)"), "tspan=0,1e12 sample=1e11"},
      {"state x = 0; jump, x+ = x + 1; end", "jspan=0,inf"},
      {FLOW("0", "floor(t)"), "tspan=0,1e12 sample=1e11"},
      {"state x = 0; flow, end; jump when sin(1e12 * t) + cos(1e12 * t) > 1.5, end", NULL},
      {FLOW("0", "1"), "sample=1e-12"},
      {"state x = ones(700, 1); flow, x' = -x * sum(x); end", "method=radau maxstep=1e-9 sample=1"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(endless); i++) {
    g_autoptr(HyModel) model = hy_test_model(endless[i][0]);
    g_autoptr(HyInputs) inputs = hy_test_inputs(model, endless[i][1]);
    g_autoptr(HySolver) solver = hy_solver_new(model->system);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(HyArc) arc =
        hy_solver_run(solver, inputs, &(HySolveRequest){cancellable, cancel, cancellable}, NULL);
    g_assert_cmpint(arc->cause, ==, HY_CAUSE_CANCELED);
    g_assert_cmpuint(arc->n_rows, >, 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
    g_autofree char *path = g_strconcat("/endings/", endings[i].name, NULL);
    g_test_add_data_func(path, &endings[i], test_ending);
  }
  g_test_add_func("/endings/default-memory", test_default_memory);
  g_test_add_func("/endings/cancel", test_cancel);
  return g_test_run();
}
