/* What our versions of the toolbox's classes (in toolbox/) are built on. */
#include "hyeq/hy-session.h"

#define MAX_ASSERTIONS 1000u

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
static gboolean call_with_as_many(HyEvaluator *ev, const HyValue *function, HyValue *const *arguments,
                                  guint count, HyValue **result) {
  const HyAst *definition;
  guint arity = G_MAXUINT;
  if ((function = hy_eval_resolve(ev, function)) == NULL ||
      (function->kind == HY_VALUE_FUNCTION && !hy_eval_inspect(ev, function, &definition, &arity)))
    return FALSE;
  return hy_eval_call(ev, function, arguments, MIN(arity, count), result, 1);
}

static gboolean run_call(HyCall *call) {
  return call_with_as_many(call->ev, call->arguments[0], call->arguments + 1, call->n_arguments - 1,
                           call->results);
}

/* hyarc_input_law(law, n) is the law, if it takes no more than the n outputs, t and j. */
static gboolean run_input_law(HyCall *call) {
  const HyValue *law = call->arguments[0];
  const HyAst *definition;
  guint arity = 0;
  double n_parts = 0;
  if (law->kind == HY_VALUE_FUNCTION && hy_value_is_scalar(call->arguments[1]) &&
      !(hy_eval_inspect(call->ev, law, &definition, &arity) &&
        hy_eval_number(call->ev, call->arguments[1]->elements[0], _("a size"), &n_parts)))
    return FALSE;
  call->results[0] = hy_value_ref(law);
  return arity == G_MAXUINT || arity <= n_parts + 2 ||
         hy_session_reject(hy_eval_host_data(call->ev),
                           _("this input takes %u arguments, but there are only %g: the output of each "
                             "subsystem, t and j"),
                           arity, n_parts + 2);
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

static gboolean is_meant(const HyValue *which, double number, gsize index, const HyValue *part,
                         const HyValue *name) {
  g_autofree char *wanted = hy_value_text(which);
  g_autofree char *own = hy_value_text(name);
  return number == (double)index + 1 || (wanted != NULL && g_strcmp0(own, wanted) == 0) ||
         (which->kind == HY_VALUE_OBJECT && part->kind == HY_VALUE_OBJECT && part->object == which->object);
}

/* The number of the subsystem that is given by its number, its name or itself. */
static gboolean run_find_part(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HySession *session = hy_eval_host_data(ev);
  const HyValue *which = call->arguments[0], *parts = call->arguments[1], *names = call->arguments[2];
  if (parts->kind != HY_VALUE_CELL || names->kind != HY_VALUE_CELL ||
      hy_value_count(names) != hy_value_count(parts))
    return hy_eval_fail(ev, _("a part of a composite system must be a HybridSubsystem"));
  double number = 0;
  if (!hy_value_is_text(which) && hy_value_is_scalar(which) &&
      !hy_eval_number(ev, which->elements[0], _("an index"), &number))
    return FALSE;
  if (which->kind == HY_VALUE_UNKNOWN && session->model == NULL) {
    hy_session_lacks(session, which->reason);
    return hy_session_stop(session);
  }
  for (gsize i = 0; i < hy_value_count(parts); i++) {
    const HyValue *part = parts->items[i];
    if (!is_meant(which, number, i, part, names->items[i]))
      continue;
    if (call->results[0] != NULL)
      return hy_session_reject(session, _("several subsystems of the composite system answer to this: "
                                          "give the number of one"));
    if (part->kind != HY_VALUE_UNKNOWN && !hy_value_is_a(part, "HybridSubsystem"))
      return hy_session_reject(session, _("a part of a composite system must be a HybridSubsystem"));
    call->results[0] = hy_value_new_number(ev, (double)i + 1);
  }
  return call->results[0] != NULL ||
         hy_session_reject(session, _("the composite system has no such subsystem"));
}

/* What hyarc_sized calls the value. The caller frees it. */
static char *name_role(const char *role, guint part) {
  if (g_strcmp0(role, "x0") == 0)
    return g_strdup(_("the initial state"));
  if (g_strcmp0(role, "starts") == 0)
    return g_strdup(_("the list of initial states"));
  if (g_strcmp0(role, "start") == 0)
    return g_strdup_printf(_("the initial state of subsystem %u"), part);
  if (g_strcmp0(role, "input") == 0)
    return g_strdup_printf(_("the input of subsystem %u"), part);
  return g_strdup_printf(_("the result of %s in subsystem %u"), role != NULL ? role : "", part);
}

/* hyarc_sized(value, count, role, part) is the value, if it has that many elements or no count is known. */
static gboolean run_sized(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *value = call->arguments[0], *wanted = call->arguments[1];
  double count = 0, part = 0;
  if (value->kind == HY_VALUE_EITHER && (value = hy_eval_resolve(ev, value)) == NULL)
    return FALSE;
  call->results[0] = hy_value_ref(value);
  if (value->kind == HY_VALUE_UNKNOWN || !hy_value_is_scalar(wanted))
    return TRUE;
  if (!hy_eval_number(ev, wanted->elements[0], _("a size"), &count))
    return FALSE;
  if ((double)hy_value_count(value) == count)
    return TRUE;
  if (call->n_arguments > 3 && hy_value_is_scalar(call->arguments[3]))
    hy_eval_peek(ev, call->arguments[3]->elements[0], &part);
  g_autofree char *role = hy_value_text(call->arguments[2]);
  g_autofree char *what = name_role(role, (guint)part);
  return hy_session_reject(hy_eval_host_data(ev), _("%s has the length %zu, but the system declares %g"),
                           what, hy_value_count(value), count);
}

void hy_stated_assertion_free(HyStatedAssertion *assertion) {
  hy_value_unref(assertion->system);
  hy_value_unref(assertion->point);
  g_ptr_array_unref(assertion->surroundings);
  g_free(assertion);
}

/* Whether the point, a cell of the arguments, is in the set as the system stands now. */
static gboolean find_membership(HyEvaluator *ev, const HyValue *system, gboolean is_jump_set,
                                const HyValue *point, HyScalar *membership) {
  g_autoptr(HyValue) set =
      hy_eval_named_handle(ev, is_jump_set ? "jumpSetIndicator" : "flowSetIndicator", system);
  g_autoptr(HyValue) inside = NULL;
  /* The literals of a set are the same parameters here as in the model. */
  gboolean in_model = hy_eval_in_model(ev);
  hy_eval_set_in_model(ev, TRUE);
  gboolean ok = call_with_as_many(ev, set, point->items, hy_value_count(point), &inside);
  hy_eval_set_in_model(ev, in_model);
  const HyValue *known = ok ? hy_eval_resolve(ev, inside) : NULL;
  return known != NULL && hy_eval_truth(ev, known, membership);
}

/* Inside `try` a failure is the script's own business, and it is judged as the file stands. */
static gboolean judge_at_once(HyEvaluator *ev, HyScalar membership, gboolean is_negated) {
  double inside = 0;
  if (!hy_eval_peek(ev, membership, &inside))
    return hy_eval_unsupported(ev, _("this assertion cannot be checked"));
  return (inside != 0) != is_negated || hy_eval_fail(ev, _("the assertion fails"));
}

static void keep_assertion(HySession *session, const HyStatedAssertion *stated) {
  if (session->assertions->len == MAX_ASSERTIONS) {
    if (!session->has_dropped_assertions)
      g_ptr_array_add(session->skipped,
                      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, stated->span,
                                        _("the assertions from here on are not checked: the limit is %u"),
                                        MAX_ASSERTIONS));
    session->has_dropped_assertions = TRUE;
    return;
  }
  HyStatedAssertion *assertion = g_memdup2(stated, sizeof *stated);
  hy_value_ref(assertion->system);
  hy_value_ref(assertion->point);
  assertion->surroundings = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  const GPtrArray *slots = hy_eval_shared_slots(session->ev);
  for (guint i = 0; i < slots->len; i++)
    g_ptr_array_add(assertion->surroundings, hy_value_ref_if_any(hy_slot_value(slots->pdata[i])));
  g_ptr_array_add(session->assertions, assertion);
  hy_eval_charge(session->ev, slots->len / 8);
}

/* hyarc_assert(system, is_jump_set, is_negated, {x, t, j}), with u after x for a subsystem. */
static gboolean run_assert(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HySession *session = hy_eval_host_data(ev);
  HyValue *const *given = call->arguments;
  const HyValue *point = given[3];
  gboolean is_of_part = hy_value_is_a(given[0], "HybridSubsystem");
  guint count = is_of_part ? 4 : 3;
  gboolean is_sound = point->kind == HY_VALUE_CELL && hy_value_count(point) == count;
  for (guint i = 0; is_sound && i < count; i++)
    is_sound = i < count - 2 ? point->items[i]->kind == HY_VALUE_MATRIX : hy_value_is_scalar(point->items[i]);
  if (!is_sound)
    return hy_eval_fail(ev, _("an assertion takes a point, and then t and j"));
  if (session->model != NULL || hy_eval_is_branching(ev))
    return TRUE;
  HyStatedAssertion stated = {.span = hy_eval_place(ev),
                              .system = given[0],
                              .point = point->items[0],
                              .t = point->items[count - 2]->elements[0],
                              .j = point->items[count - 1]->elements[0],
                              .is_jump_set = given[1]->elements[0].number != 0,
                              .is_negated = given[2]->elements[0].number != 0,
                              .is_of_part = is_of_part};
  if ((is_of_part || hy_eval_is_caught(ev)) &&
      !find_membership(ev, stated.system, stated.is_jump_set, point, &stated.membership))
    return FALSE;
  if (hy_eval_is_caught(ev))
    return judge_at_once(ev, stated.membership, stated.is_negated);
  keep_assertion(session, &stated);
  return TRUE;
}

#define ANY HY_TAKES_ANYTHING
#define LAZY (ANY | HY_TAKES_UNKNOWN)

void hy_add_class_support(HySession *session) {
  static const HyBuiltin table[] = {
      {"hyarc_method", run_method, 2, 2, 1, ANY},
      {"hyarc_lacks_method", run_lacks_method, 2, 2, 1, ANY},
      {"hyarc_call", run_call, 1, HY_ANY_NUMBER, 1, LAZY},
      {"hyarc_input_law", run_input_law, 2, 2, 1, LAZY},
      {"hyarc_pending", run_pending, 0, 0, 1},
      {"hyarc_is_known", run_is_known, 1, 1, 1, LAZY},
      {"hyarc_find_part", run_find_part, 3, 3, 1, LAZY},
      {"hyarc_sized", run_sized, 3, 4, 1, LAZY},
      {"hyarc_assert", run_assert, 4, 4, 0, ANY},
  };
  hy_session_add_commands(session, table, G_N_ELEMENTS(table));
}
