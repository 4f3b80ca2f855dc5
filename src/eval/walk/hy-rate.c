/* The ways to write a rate along the flow: der(h) and ḣ. */
#include "eval/builtins/hy-complex.h"
#include "eval/calls/hy-callee.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

/* f may not have been read yet, so until then a rate is a call of this, which nothing can see into. */
static void stand_in(const guint shape[4], const double *inputs, double *results) {
  results[0] = NAN;
}

static gboolean moves(HyUses uses) {
  return (uses & (HY_USES_STATE | HY_USES_TIME)) != 0;
}

static HyScalar real_rate(HyEvaluator *ev, HyScalar a) {
  HyScalar rate = hy_number(0);
  if (!moves(hy_uses(ev, a)))
    return rate;
  hy_run_routine(ev, stand_in, (guint[4]){0}, &a, 1, &rate, 1);
  gpointer node = GUINT_TO_POINTER(hy_to_node(ev, rate));
  if (!g_hash_table_contains(ev->rates, node))
    g_hash_table_insert(ev->rates, node, g_memdup2(&ev->frame.span, sizeof ev->frame.span));
  return rate;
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
  return (call->results[0] = rate_of(call->ev, call->arguments[0])) != NULL;
}

const HyBuiltin hy_der = {"der", run_der, 1, 1, 1, 0, 0, "x", N_("The rate of change along the flow")};

void hy_evaluator_offer_rates(HyEvaluator *ev, GHashTable *rates) {
  ev->rates = rates;
  g_hash_table_insert(ev->callables->builtins, (gpointer)hy_der.name, (gpointer)&hy_der);
}

gboolean hy_read_dotted_name(HyEvaluator *ev, const HyAst *name, HyValue **rate) {
  guint n_dots = 0;
  g_autofree char *stem = ev->dialect->reads_as_blackboard ? hy_name_without_dots(name->text, &n_dots) : NULL;
  const HyValue *variable = stem != NULL ? hy_scope_lookup(ev->frame.scope, stem) : NULL;
  if (variable == NULL || variable->kind != HY_VALUE_MATRIX || variable->pages > 1 ||
      !moves(hy_value_uses(ev, variable)))
    return FALSE;
  hy_at(ev, name->span);
  g_autoptr(HyValue) first = rate_of(ev, variable);
  *rate = first != NULL && n_dots > 1 ? rate_of(ev, first) : g_steal_pointer(&first);
  return TRUE;
}
