/* The functions that need a model: der(h) and ḣ, after, noise and readmatrix. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"
#include "eval/builtins/hy-complex.h"
#include "eval/calls/hy-callee.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

/* f and g may not have been read yet, so until then a rate or a value after a jump is a call of this, which
 * nothing can see into. */
static void stand_in(const guint shape[4], const double *inputs, double *results) {
  results[0] = NAN;
}

/* With t as a second operand, even a constant has a call of its own. */
static HyScalar make_stand_in(HyEvaluator *ev, HyScalar a, gboolean is_after) {
  const HyScalar operands[] = {a, hy_from_node(ev, hy_graph_time(ev->graph))};
  HyScalar result = hy_number(0);
  hy_run_routine(ev, stand_in, (guint[4]){0}, operands, is_after ? 2 : 1, &result, 1);
  gpointer node = GUINT_TO_POINTER(hy_to_node(ev, result));
  if (!g_hash_table_contains(ev->rates, node))
    g_hash_table_insert(ev->rates, node,
                        g_memdup2(&(HyStandIn){ev->frame.span, is_after}, sizeof(HyStandIn)));
  return result;
}

static HyScalar real_rate(HyEvaluator *ev, HyScalar a) {
  return hy_moves(ev, a) ? make_stand_in(ev, a, FALSE) : hy_number(0);
}

static HyValue *rate_of(HyEvaluator *ev, const HyValue *value) {
  if (ev->rates == NULL) {
    hy_eval_fail(ev, _("a rate needs a model's flow, and there is no model here"));
    return NULL;
  }
  HyValue *rate = hy_value_new_matrix(ev, value->rows, value->columns);
  for (gsize i = 0; rate != NULL && i < hy_value_count(value); i++) {
    HyComplexScalar z = hy_parts(ev, value->elements[i]);
    rate->elements[i] =
        hy_from_parts(ev, (HyComplexScalar){real_rate(ev, z.real), real_rate(ev, z.imaginary)});
  }
  return rate;
}

static gboolean run_der(HyCall *call) {
  if (hy_value_is_text(call->arguments[0]))
    return hy_eval_fail(call->ev, _("this is text, and a number is needed here"));
  return hy_give(call, rate_of(call->ev, call->arguments[0]));
}

static gboolean run_after(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *value = call->arguments[0];
  if (hy_value_is_text(value))
    return hy_eval_fail(ev, _("this is text, and a number is needed here"));
  if (ev->rates == NULL)
    return hy_eval_fail(ev, _("“after” needs a model's jumps, and there is no model here"));
  HyValue *after = hy_value_new_matrix(ev, value->rows, value->columns);
  for (gsize i = 0; after != NULL && i < hy_value_count(value); i++)
    after->elements[i] = make_stand_in(ev, value->elements[i], TRUE);
  return hy_give(call, after);
}

static gboolean check_sources(const HyCall *call) {
  return call->ev->sources != NULL ||
         hy_eval_fail(call->ev,
                      _("“%s” works only in the text of a model; give it a name there, and use that"),
                      call->builtin->name);
}

static gboolean run_noise(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const char *need = _("noise is held for a time above 0, as in noise(0.01)");
  const gboolean is_uniform = hy_is_word(call, 1, "uniform");
  HyScalar hold;
  if (!check_sources(call) || !hy_scalar_argument(call, 0, &hold))
    return FALSE;
  if (call->n_arguments > 1 && !is_uniform && !hy_is_word(call, 1, "normal"))
    return hy_eval_fail(ev, _("noise is 'normal' or 'uniform', as in noise(0.01, 'uniform')"));
  if (hy_uses(ev, hold) & ~(HY_USES_PARAMETER | HY_USES_FAULT))
    return hy_eval_fail(ev,
                        _("the time for which noise is held cannot change during a solve; use only numbers, "
                          "constants and parameters"));
  if (hy_value_is_text(call->arguments[0]) || (hy_is_number(hold) && !(hold.number > 0)))
    return hy_eval_fail(ev, "%s", need);
  if (!hy_is_number(hold))
    hold = hy_select(ev, hy_binary(ev, HY_OP_GT, hold, hy_number(0)), hold, hy_fault(ev, "%s", need));
  ev->n_draws++;
  const HyScalar key = hy_from_node(ev, ev->sources->new_noise_key(ev->sources->data));
  const HyScalar tick = hy_binary(ev, HY_OP_TICK, hy_from_node(ev, hy_graph_time(ev->graph)), hold);
  return hy_give_scalar(call, hy_binary(ev, is_uniform ? HY_OP_EVEN_NOISE : HY_OP_NOISE, key, tick));
}

static gboolean run_readmatrix(HyCall *call) {
  g_autofree char *name = check_sources(call) ? hy_text_argument(call, 0) : NULL;
  return name != NULL &&
         hy_give(call, call->ev->sources->read_table(call->ev, name, call->ev->sources->data));
}

const HyBuiltin hy_model_builtins[] = {
    {"der", run_der, 1, 1, 1, 0, 0, "x", N_("The rate of change along the flow")},
    {"after", run_after, 1, 1, 1, 0, 0, "x", N_("The value after a jump from here")},
    {"noise", run_noise, 1, 2, 1, 0, 0, "hold, 'uniform'", N_("Random numbers, each held for a time")},
    {"readmatrix", run_readmatrix, 1, 1, 1, 0, 0, "'input.csv'",
     N_("The numbers of a table beside the model")},
    {NULL},
};

void hy_evaluator_offer_rates(HyEvaluator *ev, GHashTable *rates) {
  ev->rates = rates;
  for (const HyBuiltin *builtin = hy_model_builtins; builtin->name != NULL; builtin++)
    g_hash_table_insert(ev->callables->builtins, (gpointer)builtin->name, (gpointer)builtin);
}

void hy_evaluator_offer_sources(HyEvaluator *ev, const HyModelSources *sources) {
  ev->sources = sources;
}

gboolean hy_read_dotted_name(HyEvaluator *ev, const HyAst *name, HyValue **rate) {
  guint n_dots = 0;
  g_autofree char *stem = ev->dialect->reads_as_blackboard ? hy_name_without_dots(name->text, &n_dots) : NULL;
  const HyValue *variable = stem != NULL ? hy_scope_lookup(ev->frame.scope, stem) : NULL;
  if (variable == NULL || variable->kind != HY_VALUE_MATRIX || variable->pages > 1 ||
      !hy_varies(ev, variable))
    return FALSE;
  hy_at(ev, name->span);
  g_autoptr(HyValue) first = rate_of(ev, variable);
  *rate = first != NULL && n_dots > 1 ? rate_of(ev, first) : g_steal_pointer(&first);
  return TRUE;
}
