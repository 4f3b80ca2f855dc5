/* if, switch and try. */
#include "eval/branches/hy-branch.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

typedef struct {
  const HyAst *test;
  const HyValue *subject; /* of a switch, or NULL */
} Test;

static gboolean match(HyEvaluator *ev, const HyValue *subject, const HyValue *label, HyScalar *truth) {
  *truth = hy_number(0);
  if ((label = hy_eval_resolve(ev, label)) == NULL)
    return FALSE;
  for (gsize i = 0; label->kind == HY_VALUE_CELL && i < hy_value_count(label); i++) {
    HyScalar matches = hy_number(0);
    if (!match(ev, subject, label->items[i], &matches))
      return FALSE;
    *truth = hy_binary(ev, HY_OP_OR, *truth, matches);
  }
  if (label->kind == HY_VALUE_CELL || hy_value_is_text(subject) != hy_value_is_text(label))
    return TRUE;
  if (hy_value_is_text(subject)) {
    g_autofree char *a = hy_value_text(subject);
    g_autofree char *b = hy_value_text(label);
    *truth = hy_number(a != NULL && g_strcmp0(a, b) == 0);
    return TRUE;
  }
  if (!hy_value_is_scalar(subject) || !hy_value_is_scalar(label))
    return hy_eval_fail(
        ev, _("a switch compares single numbers, or texts. For several values, write case {1, 2}."));
  *truth = hy_binary(ev, HY_OP_EQ, subject->elements[0], label->elements[0]);
  return TRUE;
}

static HyValue *compute_test(HyEvaluator *ev, gpointer data) {
  const Test *test = data;
  HyScalar truth = hy_number(0);
  if (test->subject == NULL)
    return hy_evaluate_condition(ev, test->test, &truth) ? hy_value_new_logical(ev, truth) : NULL;
  g_autoptr(HyValue) label = hy_eval_expression_here(ev, test->test);
  const HyValue *subject = label != NULL ? hy_eval_resolve(ev, test->subject) : NULL;
  return subject != NULL && match(ev, subject, label, &truth) ? hy_value_new_logical(ev, truth) : NULL;
}

/* A test that cannot be computed is a fault, and so is whatever the branches on it assign. */
static gboolean run_test(HyEvaluator *ev, Test *test, HyScalar *truth) {
  /* A set-up has no state, so its tests ask for no cases. */
  g_autoptr(HyValue) value = hy_eval_in_set_up(ev) && hy_n_branches(ev) == 0
                                 ? compute_test(ev, test)
                                 : hy_eval_cases(ev, compute_test, test);
  if (value != NULL && value->kind == HY_VALUE_UNKNOWN) {
    hy_eval_fail_for(ev, value->reason);
    g_clear_pointer(&value, hy_value_unref);
  }
  if (value == NULL && (value = hy_recover(ev, test->test->span)) == NULL)
    return FALSE;
  *truth =
      hy_truth(ev, value->kind == HY_VALUE_UNKNOWN ? hy_fault_for(ev, value->reason) : value->elements[0]);
  return TRUE;
}

gboolean hy_run_test(HyEvaluator *ev, const HyAst *test, HyScalar *truth) {
  return run_test(ev, &(Test){test, NULL}, truth);
}

typedef struct {
  HyAstList clauses;
  const HyValue *subject;
} Choice;

static gboolean run_clauses(HyEvaluator *ev, Choice choice);

static gboolean run_first_body(HyEvaluator *ev, gconstpointer data) {
  const Choice *choice = data;
  return hy_run_block(ev, choice->clauses.items[0]->clause.body);
}

static gboolean run_later_clauses(HyEvaluator *ev, gconstpointer data) {
  const Choice *choice = data;
  return run_clauses(ev, (Choice){{choice->clauses.items + 1, choice->clauses.count - 1}, choice->subject});
}

static gboolean run_clauses(HyEvaluator *ev, Choice choice) {
  for (; choice.clauses.count > 0; choice.clauses.items++, choice.clauses.count--) {
    const HyAst *test = choice.clauses.items[0]->clause.test;
    HyScalar truth = hy_number(1);
    if (test != NULL && !run_test(ev, &(Test){test, choice.subject}, &truth))
      return FALSE;
    if (hy_same(hy_assumed(ev, truth), hy_number(0)))
      continue;
    if (test != NULL)
      hy_at(ev, test->span);
    return hy_branch(ev, truth, run_first_body, choice.clauses.count > 1 ? run_later_clauses : NULL, &choice);
  }
  return TRUE;
}

gboolean hy_run_choice(HyEvaluator *ev, const HyAst *statement) {
  g_autoptr(HyValue) subject = NULL;
  if (statement->choice.subject != NULL &&
      (subject = hy_evaluate_raw(ev, statement->choice.subject)) == NULL &&
      (subject = hy_recover(ev, statement->choice.subject->span)) == NULL)
    return FALSE;
  return run_clauses(ev, (Choice){statement->choice.clauses, subject});
}

/* Only what MATLAB would throw is caught. What we cannot evaluate might have worked there. */
gboolean hy_run_try(HyEvaluator *ev, const HyAst *statement) {
  if (!ev->dialect->has_try)
    return hy_eval_unsupported(ev, _("“try” is not supported in a model: test for the case with “if”"));
  guint outer = ev->failure.catching_depth;
  ev->failure.catching_depth = hy_n_branches(ev) + 1;
  gboolean ok = hy_run_block(ev, statement->attempt.body);
  ev->failure.catching_depth = outer;
  if (ok || ev->failure.kind == HY_FAILURE_UNSUPPORTED || hy_failure_is_final(ev->failure.kind))
    return ok;
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  if (statement->attempt.variable != NULL) {
    HyValue *caught = hy_value_new_struct(ev);
    hy_value_set_field(ev, caught, 0, "message", hy_value_new_text(ev, reason->diagnostic->message));
    hy_eval_assign_here(ev, statement->attempt.variable, caught);
  }
  return hy_run_block(ev, statement->attempt.handler);
}
