/* The variations of a solve against central differences of whole solves. */
#include "hy-orbit-fixture.h"
#include "model/hy-bundled.h"
#include "orbit/parts/hy-roles.h"

#define DRAWS 12
#define STEP 1e-6

typedef struct {
  HyCase *subject;
  double *x0, *column, *parameter_changes; /* the column has the change of t too */
  double tspan[2];
} Draw;

static HyArc *solve_moved(const Draw *draw, double share, HyVariations *variations) {
  HyInputs inputs = *draw->subject->inputs;
  g_autofree double *x0 = g_new0(double, inputs.n_states),
                    *parameters = g_new0(double, inputs.n_parameters + 1);
  for (guint i = 0; i < inputs.n_states; i++)
    x0[i] = draw->x0[i] + share * draw->column[i];
  for (guint i = 0; i < inputs.n_parameters; i++)
    parameters[i] = inputs.parameters[i] + share * draw->parameter_changes[i];
  inputs.x0 = x0;
  inputs.parameters = parameters;
  inputs.options.tspan[0] = draw->tspan[0] + share * draw->column[inputs.n_states];
  inputs.options.tspan[1] = draw->tspan[1];
  inputs.options.reltol = 1e-13;
  return hy_solver_run(draw->subject->solver, &inputs, &(HySolveRequest){.variations = variations}, NULL);
}

static const double *end_of(const HyArc *arc) {
  return hy_arc_columns(arc, arc->n_rows - 1);
}

static gboolean is_plain(const HyArc *arc) {
  return arc->cause == HY_CAUSE_T_REACHED_END_OF_TSPAN && arc->zeno.kind == HY_ZENO_NONE;
}

/* FALSE if the end has no derivative there, as the differences on the two sides show. */
static gboolean check_draw(const Draw *draw, const char *name) {
  const guint n = draw->subject->inputs->n_states;
  g_autofree double *column = g_memdup2(draw->column, (n + 1) * sizeof(double));
  HyVariations variations = {column, 1, .parameter_changes = draw->parameter_changes};
  g_autoptr(HyArc) varied = solve_moved(draw, 0, &variations), middle = solve_moved(draw, 0, NULL),
                   below = solve_moved(draw, -STEP, NULL), above = solve_moved(draw, STEP, NULL);
  g_assert_cmpmem(varied->rows, varied->n_rows * varied->stride * sizeof(double), middle->rows,
                  middle->n_rows * middle->stride * sizeof(double));
  if (!is_plain(middle) || !is_plain(below) || !is_plain(above) || below->n_jumps != above->n_jumps)
    return FALSE;
  for (guint i = 0; i < n; i++)
    if (!hy_test_is_close((end_of(above)[i] - end_of(middle)[i]) / STEP,
                          (end_of(middle)[i] - end_of(below)[i]) / STEP, 1e-3))
      return FALSE;
  for (guint i = 0; i < n; i++) {
    const double difference = (end_of(above)[i] - end_of(below)[i]) / (2 * STEP);
    if (!hy_test_is_close(column[i], difference, 1e-5))
      g_test_fail_printf("%s: over [%g, %g] %s changes by %.9g, not %.9g", name, draw->tspan[0],
                         draw->tspan[1], middle->column_names[i], column[i], difference);
  }
  return TRUE;
}

/* Each draw starts somewhere on the model's solution, and varies the state, the time and the parameters. */
static guint check_model(const char *model, const char *name) {
  g_autoptr(HyCase) subject = hy_case_new(model, "");
  const HyInputs *inputs = subject->inputs;
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(name));
  g_autoptr(HyArc) arc = hy_solver_run(subject->solver, inputs, NULL, NULL);
  g_autofree HyStateRole *roles = hy_find_modes(subject->model->system, inputs);
  g_autofree double *column = g_new0(double, inputs->n_states + 1),
                    *changes = g_new0(double, inputs->n_parameters + 1);
  const double start = hy_arc_t(arc, 0), length = hy_arc_t(arc, arc->n_rows - 1) - start;
  guint n_checked = 0;
  for (guint k = 0; k < DRAWS; k++) {
    const gsize row =
        hy_arc_locate_time(arc, start + length * g_rand_double_range(random, 0, k % 2 ? 0.6 : 0.1)).row;
    const double t = hy_arc_t(arc, row), end = t + length * g_rand_double_range(random, 0.05, 0.35);
    for (guint i = 0; i <= inputs->n_states; i++)
      column[i] = roles[i] != HY_ROLE_MODE ? g_rand_double_range(random, -1, 1) : 0;
    for (guint i = 0; i < inputs->n_parameters; i++)
      changes[i] = k % 3 == 0 ? inputs->parameters[i] * g_rand_double_range(random, -1, 1) : 0;
    n_checked +=
        check_draw(&(Draw){subject, (double *)hy_arc_columns(arc, row), column, changes, {t, end}}, name);
  }
  return n_checked;
}

static void test_bundled(gconstpointer name) {
  g_assert_cmpuint(check_model(name, name), >=, 2);
}

static const char *const others[][2] = {
    {"stiff", "param mu = 300, state x = 2, state v = 0\nflow\nx' = v\nv' = mu * (1 - x^2) * v - x\nend\n"
              "option tspan = [0, 900]\n"},
    {"dae", "param k = 1, state x = 1, state y = 0\nflow\nx' = -y\ny' = y + y^3 - k * x\nend\n"
            "jump when x <= 0.3\nx+ = 1 + y\nend\noption mass = [1, 0; 0, 0]\n"},
    {"curved-slide", "param k = 2, state x = 2, state y = 0\nu = k * sign(x^2 + y^2 - 1 - sin(t) / 3)\n"
                     "flow\nx' = -y - u * x\ny' = x - u * y + x^2\nend\n"},
    {"no-formula",
     "state x = 1, state y = 0\nflow\ne = eig([2, x; x, y])\nx' = -y\ny' = x - e(1) / 4\nend\n"},
    {"flat-guard", "state x = 1, state v = 0, state q = 1\nflow\nx' = v\nv' = -x - q\nend\njump when q * x * "
                   "abs(x) <= 0 && q * v < 0\nq+ = -q\nend\n"},
    {"moving-wall",
     "param a = 0.1, state x = 1, state v = 0\nflow when x >= a * sin(t)\nx' = v\nv' = -1\nend\n"
     "jump when x <= a * sin(t) && v < a * cos(t)\nv+ = 2 * a * cos(t) - v\nend\n"},
};

static void test_other(gconstpointer data) {
  const char *const *other = data;
  g_assert_cmpuint(check_model(other[1], other[0]), >=, DRAWS / 2);
}

/* The state rests at 0 and takes long steps, while its neighbours swing a hundred times. */
static void test_resting_state(void) {
  g_autoptr(HyCase) subject =
      hy_case_new("state x = 0, state v = 0\nflow\nx' = v\nv' = -4000 * sin(x)\nend\n", "");
  double column[] = {1, 0, 0};
  HyVariations variations = {column, 1};
  hy_arc_unref(
      hy_solver_run(subject->solver, subject->inputs, &(HySolveRequest){.variations = &variations}, NULL));
  hy_assert_close(column[0], cos(10 * sqrt(4000)), 1e-4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(GPtrArray) models = hy_bundled_list();
  for (guint i = 0; i < models->len; i++) {
    const char *name = ((const HyBundledModel *)models->pdata[i])->name;
    g_autofree char *path = g_strconcat("/sensitivity/bundled/", name, NULL);
    g_test_add_data_func(path, name, test_bundled);
  }
  for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
    g_autofree char *path = g_strconcat("/sensitivity/", others[i][0], NULL);
    g_test_add_data_func(path, others[i], test_other);
  }
  g_test_add_func("/sensitivity/resting-state", test_resting_state);
  return g_test_run();
}
