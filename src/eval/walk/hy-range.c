/* first:step:last */
#include "eval/branches/hy-cases.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

#include <float.h>

typedef struct {
  double constant, factors[8];
  HyNode terms[8];
  guint n_terms, budget;
} LinearForm;

static gboolean add_term(LinearForm *form, HyNode node, double factor) {
  guint i = 0;
  while (i < form->n_terms && form->terms[i] != node)
    i++;
  if (i == G_N_ELEMENTS(form->terms))
    return FALSE;
  form->n_terms = MAX(form->n_terms, i + 1);
  form->terms[i] = node;
  form->factors[i] += factor;
  return TRUE;
}

static gboolean add_to_form(const HyGraph *graph, LinearForm *form, HyNode node, double factor) {
  double number;
  if (form->budget-- == 0)
    return FALSE;
  if (hy_graph_is_constant(graph, node, &number)) {
    form->constant += factor * number;
    return TRUE;
  }
  HyOp op = hy_graph_op(graph, node);
  if (op == HY_OP_NEG)
    return add_to_form(graph, form, hy_graph_operand(graph, node, 0), -factor);
  if (op == HY_OP_ADD || op == HY_OP_SUB)
    return add_to_form(graph, form, hy_graph_operand(graph, node, 0), factor) &&
           add_to_form(graph, form, hy_graph_operand(graph, node, 1), op == HY_OP_ADD ? factor : -factor);
  for (guint i = 0; op == HY_OP_MUL && i < 2; i++)
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, node, i), &number))
      return add_to_form(graph, form, hy_graph_operand(graph, node, 1 - i), factor * number);
  return add_term(form, node, factor);
}

/* Whether a - b is the same whatever the state, as it is for 2*k and 2*k - 1. */
static gboolean find_constant_difference(HyEvaluator *ev, HyScalar a, HyScalar b, double *difference) {
  LinearForm form = {.budget = 200};
  if (!add_to_form(ev->graph, &form, hy_to_node(ev, a), 1) ||
      !add_to_form(ev->graph, &form, hy_to_node(ev, b), -1))
    return FALSE;
  for (guint i = 0; i < form.n_terms; i++)
    if (form.factors[i] != 0)
      return FALSE;
  *difference = form.constant;
  return TRUE;
}

static gboolean evaluate_bound(HyEvaluator *ev, const HyAst *ast, HyScalar *bound, HyType *type,
                               gboolean *is_empty) {
  if (ast == NULL)
    return TRUE;
  g_autoptr(HyValue) value = hy_eval_expression_here(ev, ast);
  if (value == NULL)
    return FALSE;
  hy_at(ev, ast->span);
  if (value->kind != HY_VALUE_MATRIX)
    return hy_eval_fail(ev, _("a range is made of numbers"));
  if (hy_type_is_integer(value->type))
    *type = value->type;
  /* Scripts write 1:size(v), of which MATLAB takes the first element. */
  if (hy_value_count(value) == 0)
    *is_empty = TRUE;
  else
    *bound = value->elements[0];
  return TRUE;
}

/* The last element may overshoot by a rounding error, so that 0:0.1:0.3 has four. */
static double count_elements(double first, double step, double last) {
  if (isnan(first) || isnan(step) || isnan(last))
    return 1;
  if (step == 0 || (step > 0 ? last < first : last > first))
    return 0;
  double steps = isinf(step) ? 0 : floor((last - first) / step);
  double tolerance = 2 * DBL_EPSILON * MAX(fabs(first), fabs(last));
  return steps + (fabs(first + (steps + 1) * step - last) <= tolerance ? 2 : 1);
}

gboolean hy_evaluate_range(HyEvaluator *ev, const HyAst *ast, HyColonRange *range) {
  HyScalar ends[2] = {{0}, {0}}, stride = hy_number(1);
  gboolean is_empty = FALSE;
  *range = (HyColonRange){.last = NAN};
  if (!evaluate_bound(ev, ast->range.first, &ends[0], &range->type, &is_empty) ||
      !evaluate_bound(ev, ast->range.step, &stride, &range->type, &is_empty) ||
      !evaluate_bound(ev, ast->range.last, &ends[1], &range->type, &is_empty))
    return FALSE;
  hy_at(ev, ast->span);
  if (is_empty)
    return TRUE;

  const char *what = hy_is_number(ends[0]) && hy_is_number(ends[1]) && hy_is_number(stride)
                         ? ""
                         : _("the length of a range");
  double first = 0, step = 0, last = 0;
  if (!hy_eval_number(ev, stride, what, &step) || !hy_settle(ev, ends, 2))
    return FALSE;
  range->step = hy_number(step);
  if (!hy_is_number(ends[0]) && find_constant_difference(ev, ends[1], ends[0], &last)) {
    range->first = ends[0];
    range->count = count_elements(0, step, last);
    return TRUE;
  }
  if (!hy_eval_number(ev, ends[0], what, &first) || !hy_eval_number(ev, ends[1], what, &last))
    return FALSE;
  range->first = hy_number(isnan(last) ? last : first);
  range->last = last;
  range->count = count_elements(first, step, last);
  return TRUE;
}

HyScalar hy_range_element(HyEvaluator *ev, const HyColonRange *range, double k) {
  double step = range->step.number;
  if (k == 0 && !isnan(step))
    return range->first;
  if (!hy_is_number(range->first))
    return hy_binary(ev, HY_OP_ADD, range->first, hy_number(k * step));
  double element = range->first.number + k * step;
  return hy_number((step > 0 ? element > range->last : element < range->last) ? range->last : element);
}

HyValue *hy_range_value(HyEvaluator *ev, const HyAst *ast) {
  HyColonRange range;
  if (!hy_evaluate_range(ev, ast, &range))
    return NULL;
  HyValue *value = hy_value_new_matrix(ev, 1, (gsize)fmin(range.count, HY_MAX_ELEMENTS + 1.0));
  for (gsize k = 0; value != NULL && k < value->columns; k++)
    value->elements[k] = hy_range_element(ev, &range, (double)k);
  if (value != NULL)
    hy_cast(ev, value, range.type);
  ev->budget.work += value != NULL ? (guint64)value->columns * HY_WORK_OF_OPERATION : 0;
  return value;
}
