/* Models with so many comparisons that the solver looks only at those nearby. Each is a hundred small systems
 * side by side, whose jumps are known in closed form. */
#include "hy-solving.h"

#include <string.h>

#define N 100
#define END 20
#define START "k = (1:100)'; w = 1 + sqrt(k + 0.3) / 7; option tspan = [0, 20]; option jspan = [0, 1e5]\n"

/* The part with the number w jumps at `first` and then after each `period`. */
typedef struct {
  const char *name, *text;
  double first, period; /* times 1 / w */
  const char *changes;
} Crowd;

static const Crowd crowds[] = {
    {"timers",
     "state x = 0 * k; flow when all(x <= 1), x' = w; end; jump when any(x >= 1), x+ = x .* (x < 1); end", 1,
     1},
    {"timers-that-must-jump",
     "state x = 0 * k; flow when all(x <= 1), x' = w; end; jump when any(x >= 0.5), x+ = x .* (x < 1); end",
     1, 1, "priority=flow"},
    {"balls",
     "state h = 1 + 0 * k; state v = 0 * k; flow when all(h >= 0), h' = v; v' = -2 * w.^2; end\n"
     "hit = h <= 0 & v <= 0; jump when any(hit), v+ = v .* (1 - 2 * hit); end",
     1, 2},
    {"switches-passed-once",
     "state y = 1 + 0 * k; state v = 0 * k; state q = 1 + 0 * k; flow, y' = w .* v; v' = -w .* y; end\n"
     "due = q .* y <= 0; jump when any(due), q+ = q .* (1 - 2 * due); end",
     G_PI_2, G_PI},
    {"thin-sets",
     "state y = 0 * k; state v = 1 + 0 * k; flow, y' = w .* v; v' = -w .* y; end\n"
     "due = y == 0.5 & v > 0; jump when any(due), y+ = y .* ~due; v+ = v .* ~due + due; end",
     G_PI / 6, G_PI / 6},
    {"deadlines",
     "state due = 1 ./ w; flow, end; late = t >= due; jump when any(late), due+ = due + late ./ w; end", 1,
     1},
    {"guards-that-are-nan",
     "state x = 0 * k; flow, x' = w; end; due = sqrt(x - 0.75) >= 0.5; jump when any(due), x+ = x .* ~due; "
     "end",
     1, 1},
    /* Many steps, and so several boxes, lie between two jumps. */
    {"long-flows", "state x = 0 * k; flow, x' = w; end; jump when any(x >= 19), x+ = x .* (x < 19); end", 19,
     19, "maxstep=0.003"},
    {"another-method",
     "state x = 0 * k; flow, x' = w .* (2 - x); end; jump when any(x >= 1), x+ = x .* (x < 1); end", G_LN2,
     G_LN2, "method=radau"},
};

static gint compare_times(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void check_times(const HyArc *arc, GArray *times) {
  g_array_sort(times, compare_times);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpuint(arc->n_jumps, ==, times->len);
  for (guint i = 0; i < times->len; i++)
    hy_assert_close(hy_test_jump_time(arc, i), g_array_index(times, double, i), 1e-7);
}

static void test_crowd(gconstpointer data) {
  const Crowd *crowd = data;
  g_autofree char *text = g_strconcat(START, crowd->text, NULL);
  g_autoptr(HyArc) arc = hy_test_solve(text, crowd->changes);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint k = 1; k <= N; k++)
    for (guint i = 0; (crowd->first + i * crowd->period) / (1 + sqrt(k + 0.3) / 7) < END; i++)
      g_array_append_vals(times, &(double){(crowd->first + i * crowd->period) / (1 + sqrt(k + 0.3) / 7)}, 1);
  check_times(arc, times);
}

/* Each ball rests until the one before it comes, so no box has room for it. */
static void test_cradle(void) {
  g_autoptr(HyArc) arc = hy_test_solve("state x = (1:100)'; state v = [1; zeros(99, 1)]; flow, x' = v; end\n"
                                       "hit = diff(x) <= 0.5 & diff(v) < 0; push = hit .* diff(v)\n"
                                       "jump when any(hit), v+ = v + [push; 0] - [0; push]; end",
                                       "tspan=0,60");
  g_assert_cmpuint(arc->n_jumps, ==, 99);
  for (gsize jump = 0; jump < 99; jump++)
    hy_assert_close(hy_test_jump_time(arc, jump), 0.5 * (jump + 1), 1e-12);
}

/* Equal rods on a ring only swap their speeds, so with their lengths taken out they pass through one another.
 */
static void test_rods(void) {
  const char *text = "k = (0:39)'; state x = k + sin(k) / 4; state v = cos(3 * k); flow, x' = v; end\n"
                     "hit = x - x' >= 0 & k < k' & v - v' > 0; push = hit .* (v - v')\n"
                     "jump when any(hit(:)), v+ = v - sum(push, 2) + sum(push, 1)'; end";
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "tspan=0,20 jspan=0,1e4");
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL),
                   again = hy_solver_run(solver, inputs, NULL, NULL);
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  for (int a = 0; a < 40; a++)
    for (int b = 0; b < a; b++) {
      const double t = (a - b + (sin(a) - sin(b)) / 4) / (cos(3 * b) - cos(3 * a));
      g_array_append_vals(times, &t, t > 0 && t < END);
    }
  check_times(arc, times);
  g_assert_cmpmem(arc->rows, arc->n_rows * arc->stride * sizeof(double), again->rows,
                  again->n_rows * again->stride * sizeof(double));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(crowds); i++) {
    g_autofree char *path = g_strconcat("/neighbourhood/", crowds[i].name, NULL);
    g_test_add_data_func(path, &crowds[i], test_crowd);
  }
  g_test_add_func("/neighbourhood/cradle", test_cradle);
  g_test_add_func("/neighbourhood/rods", test_rods);
  return g_test_run();
}
