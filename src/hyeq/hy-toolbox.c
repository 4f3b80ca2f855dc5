/* The toolbox's solver, in its several generations. */
#include "hyeq/hy-session.h"

#include "base/hy-text.h"

/* Only for the chooser: after the chosen call, the run goes on this far to find the later ones. */
#define STEPS_FOR_LATER_CALLS 500000
#define MAX_CALLS 100

gboolean hy_run_solver_call(HySession *session, const HySolverCall *call) {
  HyEvaluator *ev = session->ev;
  if (hy_eval_in_model(ev))
    return hy_eval_unsupported(ev, _("a solver call within f, g, C or D is not supported"));
  if (session->opened != NULL && call->sim == NULL)
    return TRUE;
  gboolean is_reached = hy_eval_settle_path(ev);
  if (session->must_rerun || session->problem != NULL)
    return hy_session_stop(session);
  if (!is_reached && session->model != NULL)
    return FALSE;
  HySpan place = hy_eval_place(ev);
  g_array_append_val(session->calls, place);
  if (session->model != NULL && session->calls->len >= MAX(MAX_CALLS, hy_session_chosen_call(session)))
    return hy_session_stop(session);
  if (is_reached && session->calls->len != hy_session_chosen_call(session))
    return TRUE;

  hy_eval_set_limits(ev, HY_MAX_STEPS, HY_MAX_NODES);
  if (is_reached &&
      (call->sim != NULL ? hy_assemble_diagram(session, call->sim) : hy_assemble_model(session, call))) {
    hy_eval_set_place(ev, place);
    hy_eval_set_limits(ev, STEPS_FOR_LATER_CALLS, hy_graph_size(session->graph) + STEPS_FOR_LATER_CALLS);
    session->n_settled = 0;
    return TRUE;
  }
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  if (hy_failure_is_final(reason->kind))
    return hy_eval_fail_for(ev, reason);
  hy_session_lacks(session, reason);
  return hy_session_stop(session);
}

/* The oldest solvers differ in their rule for a call that gives none, so the user's own copy says which. */
static HyValue *read_default_rule(HySession *session, const char *solver) {
  g_autofree char *file = g_strconcat(solver, ".m", NULL);
  g_autofree char *path = hy_search_locate(session->search, hy_eval_file(session->ev), file, TRUE);
  g_autofree char *text = path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                              ? hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, NULL)
                              : NULL;
  gboolean prefers_flow =
      text != NULL &&
      g_regex_match_simple("^\\s*if\\s*~\\s*exist\\s*\\(\\s*'rule'.*?\\)[\\s,]*rule\\s*=\\s*2\\b", text,
                           G_REGEX_MULTILINE, 0);
  return prefers_flow ? hy_value_new_number(session->ev, 2) : NULL;
}

static gboolean run_solver(HyCall *call) {
  HySession *session = hy_eval_host_data(call->ev);
  g_autoptr(HyValue) default_rule = call->n_arguments == 7 && session->model == NULL
                                        ? read_default_rule(session, call->builtin->name)
                                        : NULL;
  const HyValue *given[13] = {0};
  for (guint i = 0; i < MIN(call->n_arguments, (guint)call->builtin->variant); i++)
    given[i] = call->arguments[i];
  HySolverCall solve = {.x0 = given[4],
                        .tspan = given[5],
                        .jspan = given[6],
                        .rule = given[7] != NULL ? given[7] : default_rule,
                        .options = given[8],
                        .solver = given[9],
                        .mass = given[10],
                        .system = given[12]};
  solve.maps[HY_MAP_FLOW] = given[0];
  solve.maps[HY_MAP_JUMP] = given[1];
  solve.maps[HY_MAP_FLOW_SET] = given[2];
  solve.maps[HY_MAP_JUMP_SET] = given[3];
  if (!hy_run_solver_call(session, &solve))
    return FALSE;
  hy_eval_unsupported(call->ev,
                      _("this needs the solution of an earlier solver call, which is not computed"));
  return hy_give_unknowns(call);
}

gboolean hy_replaces_file(const HyBuiltin *command) {
  return command->run == run_solver || g_str_has_prefix(command->name, "plot") ||
         g_str_has_prefix(command->name, "Hybrid");
}

#define LAZY (HY_TAKES_ANYTHING | HY_TAKES_UNKNOWN)

void hy_add_toolbox_functions(HySession *session) {
  /* A solver's variant is how many of its arguments count. */
  static const HyBuiltin table[] = {
      {"HyEQsolver", run_solver, 7, 13, HY_ANY_NUMBER, LAZY, 13},
      {"hybridsolver", run_solver, 7, 12, HY_ANY_NUMBER, LAZY, 9},
  };
  hy_session_add_commands(session, table, G_N_ELEMENTS(table));
}
