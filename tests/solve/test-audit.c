/* The audit is shown the last step of one model's solution, as if it solved another. */
#include "hy-solving.h"
#include "solve/loop/hy-solver-private.h"

#define STATES "state x = 0; state y = 0\n"
#define FLOW_WHEN(set) STATES "flow when " set ", x' = 1; y' = 2; end\n"
#define JUMP_WHEN(set) FLOW_WHEN("1") "jump when " set ", x+ = 0; end\n"
#define ON_LINE(slope) STATES "flow, x' = 1; y' = y - " slope " * x; end; option mass = diag([1 0])"

typedef struct {
  const char *name, *text;
  gboolean jumps;
  const char *finding; /* NULL if the arc is right */
} Case;

/* The step lies between x = 9 and x = 10, on y = 2 x. */
static const Case cases[] = {
    {"inside-c", FLOW_WHEN("x <= 10")},
    {"outside-c", FLOW_WHEN("x <= 5"), FALSE, "flows outside C"},
    {"within-the-errors-of-c", FLOW_WHEN("y >= 2 * x + 1e-9")},
    {"missed-jump", JUMP_WHEN("x >= 5"), FALSE, "should have jumped"},
    {"flow-has-priority", JUMP_WHEN("x >= 5") "option priority = 'flow'"},
    {"jump-from-d", JUMP_WHEN("x >= 10"), TRUE},
    {"invented-jump", JUMP_WHEN("x >= 11"), TRUE, "jumps from outside D"},
    {"on-the-equation", ON_LINE("2")},
    {"off-the-equation", ON_LINE("2.01"), FALSE, "algebraic equations"},
    {"off-the-equation-at-the-end", ON_LINE("(2 + max(0, x - 9.9))"), FALSE, "algebraic equations"},
};

static void check(gconstpointer data) {
  const Case *given = data;
  g_autoptr(HyModel) solved = hy_test_model(FLOW_WHEN("1"));
  g_autoptr(HyInputs) solved_inputs = hy_test_inputs(solved, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(solved->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, solved_inputs, NULL, NULL);
  hy_assert_close(hy_test_final(arc, 1), 20, 1e-12);

  g_autoptr(HyModel) model = hy_test_model(given->text);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, NULL);
  HyStatus status = {0};
  HyAudit *audit = hy_audit_new(model->system, &solver->point);
  hy_audit_begin(audit, inputs, &status);
  if (given->jumps)
    hy_audit_class.begin_jump(audit, 0);
  else
    hy_audit_class.step(audit, solver->stepper, 1, TRUE);
  hy_audit_free(audit);

  g_assert_cmpint(status.cause, ==, given->finding != NULL ? HY_CAUSE_SOLVER_FAILED : HY_CAUSE_NONE);
  if (given->finding != NULL)
    hy_assert_matches(status.message, given->finding);
  g_free(status.message);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = g_strconcat("/audit/", cases[i].name, NULL);
    g_test_add_data_func(name, &cases[i], check);
  }
  return g_test_run();
}
