/* for and while, which unroll. */
#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-assign.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

/* A mistake in the body of a loop says more than that the loop is endless, so it gets time to show. */
#define PASSES_BEFORE_SUSPICION 100

typedef struct {
  const HyAst *statement;
  const HyValue *element; /* of a for */
  guint n_open_passes;    /* of a while */
} Pass;

static gboolean has_left(const HyEvaluator *ev) {
  return hy_same(hy_flag(ev->frame.scope, HY_FLAG_HALTED), hy_number(1));
}

static gboolean run_body(HyEvaluator *ev, HyAstList body) {
  gboolean ok = hy_run_block(ev, body);
  hy_set_flag(ev, HY_FLAG_HALTED, hy_flag(ev->frame.scope, HY_FLAG_LEFT_LOOP));
  return ok;
}

static gboolean end_loop(HyEvaluator *ev, gboolean ok) {
  HyScalar returned = hy_flag(ev->frame.scope, HY_FLAG_RETURNED);
  hy_set_flag(ev, HY_FLAG_LEFT_LOOP, returned);
  hy_set_flag(ev, HY_FLAG_HALTED, returned);
  return ok;
}

static gboolean run_for_pass(HyEvaluator *ev, gconstpointer data) {
  const Pass *pass = data;
  return hy_step(ev) && hy_assign_target(ev, pass->statement->loop.variable, pass->element) &&
         run_body(ev, pass->statement->loop.body);
}

static gboolean loop_over_range(HyEvaluator *ev, const HyAst *statement, const HyColonRange *range) {
  if (hy_for_is_too_long(ev, statement, range->count))
    return hy_fail_on_work(ev);
  for (guint64 k = 0; (double)k < range->count && !has_left(ev); k++) {
    g_autoptr(HyValue) element = hy_value_new_scalar(ev, hy_range_element(ev, range, (double)k));
    element->type = range->type;
    if (!hy_unless_halted(ev, run_for_pass, &(Pass){statement, element}))
      return FALSE;
  }
  return TRUE;
}

static gboolean loop_over_columns(HyEvaluator *ev, const HyAst *statement, const HyValue *values) {
  if (!hy_value_is_array(values) || values->type == HY_TYPE_STRING)
    return run_for_pass(ev, &(Pass){statement, values});
  gboolean is_literal = hy_eval_in_set_up(ev) && hy_is_literal(ev, statement->loop.values);
  for (gsize k = 0; values->rows > 0 && k < (gsize)values->columns * values->pages && !has_left(ev); k++) {
    g_autoptr(HyValue) column = hy_value_new_like(ev, values, values->rows, 1, 1);
    if (column == NULL)
      return FALSE;
    for (gsize row = 0; row < values->rows; row++)
      hy_value_copy_element(ev, column, row, values, k * values->rows + row);
    if (is_literal)
      column = hy_offer_literal(ev, HY_LITERAL_NAMED, statement->loop.variable->text, statement->loop.values,
                                k, column);
    if (!hy_unless_halted(ev, run_for_pass, &(Pass){statement, column}))
      return FALSE;
  }
  return TRUE;
}

/* One pass, under a condition that is a fault, leaves unknown all that the loop might write. */
static gboolean loop_over_unknown(HyEvaluator *ev, const HyAst *statement) {
  /* One of many cases, most of which never happen: the statement's own recovery is enough. */
  if (ev->branches->n_splits > 0 && ev->failure.kind == HY_FAILURE_MISTAKE && !ev->dialect->skips_failures)
    return FALSE;
  g_autoptr(HyValue) unknown = hy_recover(ev, statement->loop.values->span);
  return unknown != NULL && hy_branch(ev, hy_truth(ev, hy_fault_for(ev, unknown->reason)), run_for_pass, NULL,
                                      &(Pass){statement, unknown});
}

gboolean hy_run_for(HyEvaluator *ev, const HyAst *statement) {
  const HyAst *source = statement->loop.values;
  HyColonRange range = {0};
  g_autoptr(HyValue) values = NULL;
  if (source->kind == HY_AST_RANGE ? !hy_evaluate_range(ev, source, &range)
                                   : (values = hy_evaluate(ev, source)) == NULL)
    return end_loop(ev, loop_over_unknown(ev, statement));
  return end_loop(ev, values != NULL ? loop_over_columns(ev, statement, values)
                                     : loop_over_range(ev, statement, &range));
}

static gboolean run_while_from(HyEvaluator *ev, gconstpointer data);

static gboolean give_up(HyEvaluator *ev, const HyAst *statement) {
  hy_at(ev, statement->clause.test->span);
  HyScalar fault =
      hy_fault(ev, _("this loop depends on the state, and needs more than the limit of %u passes"),
               HY_MAX_OPEN_PASSES);
  hy_raise_where(ev, fault);
  g_autoptr(HyValue) unknown = hy_value_new_unknown(ev, hy_eval_fault_reason(ev, hy_to_node(ev, fault)));
  return hy_spoil_targets(ev, statement, unknown);
}

static gboolean fail_as_endless(HyEvaluator *ev, const HyAst *statement) {
  hy_at(ev, statement->clause.test->span);
  return hy_eval_fail_as(
      ev, HY_FAILURE_LIMIT,
      _("this takes too long to evaluate: the loop would pass any limit, since nothing in it "
        "changes its condition and it has no “break”"));
}

static gboolean run_while_body(HyEvaluator *ev, gconstpointer data) {
  const Pass *pass = data;
  return run_body(ev, pass->statement->clause.body);
}

/* The remaining passes run within the branch, so that a counter stays a plain number. */
static gboolean run_open_pass(HyEvaluator *ev, gconstpointer data) {
  const Pass *pass = data;
  return run_while_body(ev, pass) && hy_unless_halted(ev, run_while_from, pass);
}

static gboolean run_while_from(HyEvaluator *ev, gconstpointer data) {
  const Pass *earlier = data;
  const HyAst *statement = earlier->statement;
  Pass next = {statement, NULL, earlier->n_open_passes + 1};
  if (next.n_open_passes > HY_MAX_OPEN_PASSES + 1)
    return give_up(ev, statement);
  for (guint n_passes = 0;; n_passes++) {
    HyScalar truth = hy_number(0);
    guint n_draws = ev->n_draws;
    if (!hy_step(ev) || !hy_run_test(ev, statement->clause.test, &truth))
      return FALSE;
    if ((hy_uses(ev, truth) & ~HY_USES_FAULT) == HY_USES_PARAMETER && !hy_settle(ev, &truth, 1))
      return FALSE;
    if (hy_uses(ev, truth) == HY_USES_FAULT)
      return hy_branch(ev, truth, run_while_body, NULL, &next);
    if (!hy_is_number(truth)) {
      ev->branches->n_speculations += next.n_open_passes > 1;
      gboolean ok = hy_branch(ev, truth, run_open_pass, NULL, &next);
      ev->branches->n_speculations -= next.n_open_passes > 1;
      return ok;
    }
    if (truth.number == 0)
      return TRUE;
    if (n_passes == PASSES_BEFORE_SUSPICION && n_draws == ev->n_draws && hy_while_is_endless(ev, statement))
      return fail_as_endless(ev, statement);
    if (!run_while_body(ev, &next))
      return FALSE;
    HyScalar halted = hy_flag(ev->frame.scope, HY_FLAG_HALTED);
    if ((hy_uses(ev, halted) & ~HY_USES_FAULT) == HY_USES_PARAMETER) {
      if (!hy_settle(ev, &halted, 1))
        return FALSE;
      hy_set_flag(ev, HY_FLAG_HALTED, halted);
    }
    /* More passes would not tell where a loop ends whose `break` cannot be computed. */
    if (hy_eval_in_set_up(ev) && hy_uses(ev, halted) == HY_USES_FAULT)
      return hy_fail_on_fault(ev, hy_to_node(ev, halted));
    if (!hy_same(halted, hy_number(0)))
      return hy_unless_halted(ev, run_while_from, &next);
  }
}

gboolean hy_run_while(HyEvaluator *ev, const HyAst *statement) {
  return end_loop(ev, run_while_from(ev, &(Pass){statement}));
}
