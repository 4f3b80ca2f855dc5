/* The toolbox's solver, and what our versions of its classes (in toolbox/) are built on. */
#include "hyeq/hy-session.h"

/* Only for the chooser: after the chosen call, the run goes on this far to find the later ones. */
#define STEPS_FOR_LATER_CALLS 500000
#define MAX_CALLS 100
#define MAX_ASSERTIONS 1000u

gboolean hy_run_solver_call(HySession *session, const HySolverCall *call) {
  HyEvaluator *ev = session->ev;
  if (hy_eval_in_model(ev))
    return hy_eval_unsupported(ev, _("a solver call within f, g, C or D is not supported"));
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
  if (is_reached && hy_assemble_model(session, call)) {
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

static gboolean run_solver(HyCall *call) {
  const HyValue *given[13] = {0};
  for (guint i = 0; i < MIN(call->n_arguments, (guint)call->builtin->variant); i++)
    given[i] = call->arguments[i];
  HySolverCall solve = {.x0 = given[4],
                        .tspan = given[5],
                        .jspan = given[6],
                        .rule = given[7],
                        .options = given[8],
                        .solver = given[9],
                        .mass = given[10],
                        .system = given[12]};
  solve.maps[HY_MAP_FLOW] = given[0];
  solve.maps[HY_MAP_JUMP] = given[1];
  solve.maps[HY_MAP_FLOW_SET] = given[2];
  solve.maps[HY_MAP_JUMP_SET] = given[3];
  if (!hy_run_solver_call(hy_eval_host_data(call->ev), &solve))
    return FALSE;
  hy_eval_unsupported(call->ev,
                      _("this needs the solution of an earlier solver call, which is not computed"));
  return hy_give_unknowns(call);
}

static void set_option(HyEvaluator *ev, HyValue *options, const char *name, const HyValue *value) {
  for (guint i = 0; i < options->n_fields; i++)
    if (g_ascii_strcasecmp(options->fields[i], name) == 0)
      name = options->fields[i];
  hy_value_set_field(ev, options, 0, name, hy_value_ref(value));
}

/* MATLAB also takes the first letters of a name. */
static const char *spell_out(const char *name) {
  static const char *const names[] = {"RelTol", "AbsTol",      "MaxStep",     "InitialStep",
                                      "Refine", "NormControl", "NonNegative", "Mass"};
  for (gsize i = 0; strlen(name) >= 3 && i < G_N_ELEMENTS(names); i++)
    if (g_ascii_strncasecmp(names[i], name, strlen(name)) == 0)
      return names[i];
  return name;
}

static gboolean run_odeset(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HyValue *options = call->results[0] = hy_value_new_struct(ev);
  for (guint i = 0; i < call->n_arguments; i++) {
    const HyValue *argument = hy_eval_resolve(ev, call->arguments[i]);
    if (argument == NULL)
      return FALSE;
    g_autofree char *name = hy_value_text(argument);
    if (name != NULL && i + 1 < call->n_arguments)
      set_option(ev, options, spell_out(name), call->arguments[++i]);
    else if (argument->kind == HY_VALUE_STRUCT && hy_value_count(argument) == 1)
      for (guint k = 0; k < argument->n_fields; k++)
        set_option(ev, options, argument->fields[k], argument->items[k]);
    else if (hy_value_count(argument) > 0)
      return hy_eval_fail(ev, _("“odeset” takes pairs of a name and a value"));
  }
  return TRUE;
}

static gboolean run_method(HyCall *call) {
  g_autofree char *name = hy_value_text(call->arguments[1]);
  if (name == NULL || call->arguments[0]->kind != HY_VALUE_OBJECT)
    return hy_eval_fail(call->ev, _("a part of a composite system must be a HybridSubsystem"));
  call->results[0] = hy_eval_named_handle(call->ev, name, call->arguments[0]);
  return TRUE;
}

static gboolean run_lacks_method(HyCall *call) {
  g_autofree char *name = hy_value_text(call->arguments[1]);
  return hy_eval_unsupported(call->ev, _("the class %s has no method “%s”"),
                             hy_value_class_name(call->arguments[0]), name != NULL ? name : "");
}

/* Calls a function with as many of the arguments as it takes. */
static gboolean run_call(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *function = hy_eval_resolve(ev, call->arguments[0]);
  const HyAst *definition;
  guint arity = G_MAXUINT;
  if (function == NULL ||
      (function->kind == HY_VALUE_FUNCTION && !hy_eval_inspect(ev, function, &definition, &arity)))
    return FALSE;
  return hy_eval_call(ev, function, call->arguments + 1, MIN(arity, call->n_arguments - 1), call->results, 1);
}

static const char *pending_message(void) {
  return _("the inputs and outputs of this composite system depend on each other in a loop");
}

gboolean hy_is_pending_input(const HyReason *reason) {
  return strcmp(reason->diagnostic->message, pending_message()) == 0;
}

static gboolean run_pending(HyCall *call) {
  hy_eval_unsupported(call->ev, "%s", pending_message());
  return hy_give_unknowns(call);
}

static gboolean run_is_known(HyCall *call) {
  const HyValue *value = call->arguments[0];
  gboolean is_known = value->kind == HY_VALUE_MATRIX && !(hy_value_uses(call->ev, value) & HY_USES_FAULT);
  call->results[0] = hy_value_new_logical(call->ev, hy_number(is_known));
  return TRUE;
}

/* An input that is not connected would be another model, so this failure ends the run. */
static gboolean run_find_part(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HySession *session = hy_eval_host_data(ev);
  const HyValue *which = call->arguments[0], *parts = call->arguments[1], *names = call->arguments[2];
  if (parts->kind != HY_VALUE_CELL || names->kind != HY_VALUE_CELL ||
      hy_value_count(names) != hy_value_count(parts))
    return hy_eval_fail(ev, _("a part of a composite system must be a HybridSubsystem"));
  g_autofree char *wanted = hy_value_text(which);
  double number = 0;
  if (wanted == NULL && hy_value_is_scalar(which) &&
      !hy_eval_number(ev, which->elements[0], _("an index"), &number))
    return FALSE;
  for (gsize i = 0; i < hy_value_count(parts); i++) {
    g_autofree char *name = hy_value_text(names->items[i]);
    const HyValue *part = parts->items[i];
    if (number == (double)i + 1 || (wanted != NULL && g_strcmp0(name, wanted) == 0) ||
        (which->kind == HY_VALUE_OBJECT && part->kind == HY_VALUE_OBJECT && part->object == which->object)) {
      call->results[0] = hy_value_new_number(ev, (double)i + 1);
      return TRUE;
    }
  }
  if (which->kind == HY_VALUE_UNKNOWN && session->model == NULL)
    hy_session_lacks(session, which->reason);
  else if (session->model == NULL)
    hy_fail(&session->problem, hy_eval_place(ev), _("the composite system has no such subsystem"));
  return hy_session_stop(session);
}

void hy_stated_assertion_free(HyStatedAssertion *assertion) {
  hy_value_unref(assertion->system);
  hy_value_unref(assertion->point);
  g_ptr_array_unref(assertion->surroundings);
  g_free(assertion);
}

static gboolean run_assert(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HySession *session = hy_eval_host_data(ev);
  for (guint i = 1; i < call->n_arguments; i++)
    if (call->arguments[i]->kind != HY_VALUE_MATRIX || (i != 3 && !hy_value_is_scalar(call->arguments[i])))
      return hy_eval_fail(ev, _("an assertion takes a point, and then t and j"));
  if (session->model != NULL || hy_eval_is_branching(ev))
    return TRUE;
  if (session->assertions->len == MAX_ASSERTIONS) {
    if (!session->has_dropped_assertions)
      g_ptr_array_add(session->skipped,
                      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, hy_eval_place(ev),
                                        _("the assertions from here on are not checked: the limit is %u"),
                                        MAX_ASSERTIONS));
    session->has_dropped_assertions = TRUE;
    return TRUE;
  }
  HyValue *const *given = call->arguments;
  HyStatedAssertion *assertion = g_new(HyStatedAssertion, 1);
  *assertion = (HyStatedAssertion){hy_eval_place(ev),
                                   hy_value_ref(given[0]),
                                   hy_value_ref(given[3]),
                                   call->n_arguments > 4 ? given[4]->elements[0] : hy_number(0),
                                   call->n_arguments > 5 ? given[5]->elements[0] : hy_number(0),
                                   given[1]->elements[0].number != 0,
                                   given[2]->elements[0].number != 0,
                                   g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref)};
  const GPtrArray *slots = hy_eval_shared_slots(ev);
  for (guint i = 0; i < slots->len; i++) {
    const HyValue *value = hy_slot_value(slots->pdata[i]);
    g_ptr_array_add(assertion->surroundings, hy_value_ref_if_any(value));
  }
  g_ptr_array_add(session->assertions, assertion);
  return hy_eval_spend(ev, slots->len);
}

gboolean hy_replaces_file(const HyBuiltin *command) {
  return command->run == run_solver || g_str_has_prefix(command->name, "plot") ||
         g_str_has_prefix(command->name, "Hybrid");
}

#define ANY HY_TAKES_ANYTHING
#define LAZY (ANY | HY_TAKES_UNKNOWN)

void hy_add_toolbox_functions(HySession *session) {
  /* A solver's variant is how many of its arguments count. */
  static const HyBuiltin table[] = {
      {"HyEQsolver", run_solver, 7, 13, HY_ANY_NUMBER, LAZY, 13},
      {"hybridsolver", run_solver, 7, 12, HY_ANY_NUMBER, LAZY, 9},
      {"odeset", run_odeset, 0, HY_ANY_NUMBER, 1, LAZY},
      {"hyarc_method", run_method, 2, 2, 1, ANY},
      {"hyarc_lacks_method", run_lacks_method, 2, 2, 1, ANY},
      {"hyarc_call", run_call, 1, HY_ANY_NUMBER, 1, LAZY},
      {"hyarc_pending", run_pending, 0, 0, 1},
      {"hyarc_is_known", run_is_known, 1, 1, 1, LAZY},
      {"hyarc_find_part", run_find_part, 3, 3, 1, LAZY},
      {"hyarc_assert", run_assert, 4, 6, 0, ANY},
  };
  hy_session_add_commands(session, table, G_N_ELEMENTS(table));
}
