/* The spans, the rule and the odeset options of a solver call, as our options. */
#include "hyeq/hy-session.h"

/* Stands for Inf at the end of TSPAN, where only the jumps are meant to end the solve. */
#define ENDLESS_TIME 1e12

void hy_call_options_clear(HyCallOptions *options) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    g_free(options->words[option]);
    hy_value_unref(options->values[option]);
  }
}

/* HyEQ reads the first and the last element of a span, and goes on while t or j is below the last. Its oldest
 * solver takes only the last, and starts at 0. */
static HyValue *as_span(HyEvaluator *ev, HyOption option, const HyValue *given) {
  HyValue *span = hy_value_new_matrix(ev, 1, 2);
  gsize count = hy_value_count(given);
  HyScalar first = count > 1 ? given->elements[0] : hy_number(0), last = given->elements[count - 1];
  if (option == HY_OPTION_JSPAN)
    last = hy_unary(ev, HY_OP_CEIL, last);
  else if (hy_same(last, hy_number(INFINITY)))
    last = hy_number(ENDLESS_TIME);
  span->elements[0] = first;
  span->elements[1] = hy_is_number(first) && hy_is_number(last) && last.number < first.number ? first : last;
  return span;
}

static HyValue *compute_mass(HyEvaluator *ev, const HyValue *handle, guint n_states) {
  const HyAst *definition;
  guint arity;
  g_autoptr(HyValue) t = hy_value_new_scalar(ev, hy_from_node(ev, hy_graph_time(hy_eval_graph(ev))));
  g_autoptr(HyValue) x = hy_sl_components(ev, 0, n_states);
  HyValue *mass = NULL;
  if (x == NULL || !hy_eval_inspect(ev, handle, &definition, &arity))
    return NULL;
  hy_eval_set_in_model(ev, TRUE);
  hy_eval_call(ev, handle, (HyValue *[]){t, x}, MIN(arity, 2), &mass, 1);
  hy_eval_set_in_model(ev, FALSE);
  return mass;
}

static gboolean read_option(HySession *session, HyOption option, const HyValue *raw, guint n_states,
                            HyCallOptions *options) {
  HyEvaluator *ev = session->ev;
  if (raw == NULL || hy_value_count(raw) == 0)
    return TRUE;
  const HyValue *given = hy_eval_resolve(ev, raw);
  if (given == NULL)
    return FALSE;
  g_autoptr(HyValue) computed = NULL;
  if (option == HY_OPTION_MASS && given->kind == HY_VALUE_FUNCTION &&
      (given = computed = compute_mass(ev, given, n_states)) == NULL)
    return FALSE;
  if (option == HY_OPTION_METHOD && given->kind == HY_VALUE_FUNCTION) {
    g_autoptr(HyValue) name = hy_value_new_text(ev, "func2str");
    if (!hy_eval_call(ev, name, (HyValue *[]){(HyValue *)given}, 1, &computed, 1))
      return FALSE;
    given = computed;
  }
  if (given->kind != HY_VALUE_MATRIX || hy_value_count(given) == 0 ||
      (option == HY_OPTION_MASS && (given->rows != n_states || given->columns != n_states))) {
    g_autofree char *found = hy_value_describe(given);
    return hy_eval_fail(ev, _("the option %s cannot be %s"), hy_option_name(option), found);
  }
  g_clear_pointer(&options->values[option], hy_value_unref);
  g_free(options->words[option]);
  options->words[option] = hy_value_text(given);
  if (options->words[option] == NULL)
    options->values[option] = hy_option_info(option)->kind == HY_OPTION_KIND_SPAN ? as_span(ev, option, given)
                                                                                  : hy_value_ref(given);
  return TRUE;
}

/* The others (Jacobian, Stats, OutputFcn and so on) do not change what the solution is. */
static gboolean find_odeset_option(const char *name, HyOption *option) {
  return hy_option_find(name, option) && hy_option_info(*option)->is_in_odeset;
}

gboolean hy_read_call_options(HySession *session, const HySolverCall *call, guint n_states,
                              HyCallOptions *options) {
  const HyValue *odeset = call->options;
  if (odeset != NULL && (odeset = hy_eval_resolve(session->ev, odeset)) == NULL)
    return FALSE;
  gboolean has_fields = odeset != NULL && odeset->kind == HY_VALUE_STRUCT && hy_value_count(odeset) == 1;
  for (guint i = 0; has_fields && i < odeset->n_fields; i++) {
    HyOption option;
    if (find_odeset_option(odeset->fields[i], &option) &&
        !read_option(session, option, odeset->items[i], n_states, options))
      return FALSE;
  }
  return read_option(session, HY_OPTION_TSPAN, call->tspan, n_states, options) &&
         read_option(session, HY_OPTION_JSPAN, call->jspan, n_states, options) &&
         read_option(session, HY_OPTION_PRIORITY, call->rule, n_states, options) &&
         read_option(session, HY_OPTION_METHOD, call->solver, n_states, options) &&
         read_option(session, HY_OPTION_MASS, call->mass, n_states, options);
}
