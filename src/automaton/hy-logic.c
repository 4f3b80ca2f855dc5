/* A condition is a Boolean function of comparisons. Those that compare one subject with constants change only
 * at these constants, so trying the subject at each, and just to either side, tries all that they can be
 * together. Doing so for one subject after another is the splitting of Davis, Logemann and Loveland.
 * Different subjects count as independent, which can only make more conditions seem possible. */
#include "automaton/hy-logic-private.h"

#include <float.h>

#define LARGEST_CONDITION 500
#define DEEPEST_BOUNDS 8

/* left − right is compared with the threshold; `right` is HY_NODE_NONE for 0. */
typedef struct {
  HyNode left, right;
  double threshold;
  gboolean is_mirrored; /* the subject is the comparison's second operand */
} Comparison;

/* -x <= 1 says -1 <= x. */
static Comparison with_constant(const HyGraph *graph, HyNode subject, double threshold,
                                gboolean is_mirrored) {
  if (hy_graph_op(graph, subject) == HY_OP_NEG)
    return with_constant(graph, hy_graph_operand(graph, subject, 0), -threshold, !is_mirrored);
  for (guint i = 0; hy_graph_op(graph, subject) == HY_OP_MUL && i < 2; i++) {
    double factor = 0;
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, subject, i), &factor) && factor == -1)
      return with_constant(graph, hy_graph_operand(graph, subject, 1 - i), -threshold, !is_mirrored);
  }
  return (Comparison){subject, HY_NODE_NONE, threshold, is_mirrored};
}

/* A solution ends where its state is not finite, so `v >= Inf` is a guard that is never met. */
static gboolean is_finite(const HyGraph *graph, HyNode node, guint depth) {
  HyOp op = hy_graph_op(graph, node);
  double value = 0;
  if (hy_graph_is_constant(graph, node, &value))
    return isfinite(value);
  if (op == HY_OP_DIV && hy_graph_is_constant(graph, hy_graph_operand(graph, node, 1), &value))
    return value != 0 && depth > 0 && is_finite(graph, hy_graph_operand(graph, node, 0), depth - 1);
  if (depth == 0 ||
      !(op == HY_OP_ADD || op == HY_OP_SUB || op == HY_OP_MUL || op == HY_OP_NEG || op == HY_OP_ABS))
    return op == HY_OP_STATE || op == HY_OP_TIME;
  for (guint i = 0; i < hy_graph_operand_count(graph, node); i++)
    if (!is_finite(graph, hy_graph_operand(graph, node, i), depth - 1))
      return FALSE;
  return TRUE;
}

static Comparison read_comparison(const HyGraph *graph, HyNode node) {
  HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  double value = 0;
  if (hy_graph_is_constant(graph, b, &value))
    return with_constant(graph, a, value, FALSE);
  if (hy_graph_is_constant(graph, a, &value))
    return with_constant(graph, b, value, TRUE);
  return (Comparison){MIN(a, b), MAX(a, b), 0, a > b};
}

static gboolean compares_subject(const HyGraph *graph, HyNode node, const Comparison *subject,
                                 Comparison *own) {
  if (!hy_op_has(hy_graph_op(graph, node), HY_OP_COMPARES))
    return FALSE;
  *own = read_comparison(graph, node);
  return subject == NULL || (own->left == subject->left && own->right == subject->right);
}

/* `data` is a Comparison whose threshold is the value that its subject takes. */
static HyNode try_value(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Comparison *trial = data;
  Comparison own;
  if (!compares_subject(graph, original, trial, &own))
    return rebuilt;
  HyOp op = hy_graph_op(graph, original);
  return hy_graph_constant(graph, own.is_mirrored ? hy_op_apply(op, own.threshold, trial->threshold)
                                                  : hy_op_apply(op, trial->threshold, own.threshold));
}

gboolean hy_logic_may_hold(HyGraph *graph, HyNode condition, gssize *work) {
  if (hy_graph_is_constant(graph, condition, NULL) || *work <= 0)
    return condition != HY_NODE_ZERO;
  g_autoptr(GArray) nodes = hy_graph_reach(graph, &condition, 1);
  Comparison subject, own;
  guint first = 0;
  while (first < nodes->len && !compares_subject(graph, g_array_index(nodes, HyNode, first), NULL, &subject))
    first++;
  *work -= nodes->len;
  if (first == nodes->len || nodes->len > LARGEST_CONDITION)
    return TRUE;
  HyBounds range = subject.right == HY_NODE_NONE ? hy_logic_bounds(graph, subject.left) : HY_BOUNDS_UNKNOWN;
  if (is_finite(graph, subject.left, DEEPEST_BOUNDS))
    range = (HyBounds){fmax(range.low, -DBL_MAX), fmin(range.high, DBL_MAX), 0};
  for (guint i = first; i < nodes->len; i++) {
    if (!compares_subject(graph, g_array_index(nodes, HyNode, i), &subject, &own))
      continue;
    const double values[] = {own.threshold, nextafter(own.threshold, INFINITY),
                             nextafter(own.threshold, -INFINITY)};
    for (guint k = 0; k < G_N_ELEMENTS(values); k++) {
      HyNode rest = condition;
      subject.threshold = CLAMP(values[k], range.low, range.high);
      hy_graph_rewrite(graph, &rest, 1, try_value, &subject);
      *work -= nodes->len;
      if (hy_logic_may_hold(graph, rest, work))
        return TRUE;
    }
  }
  return FALSE;
}

static HyBounds bounds(const HyGraph *graph, HyNode node, guint depth) {
  HyOp op = hy_graph_op(graph, node);
  double value = 0;
  if (hy_graph_is_constant(graph, node, &value))
    return hy_bounds_around(value, 0);
  if (op == HY_OP_UNIFORM)
    return (HyBounds){0, 1 - 1e-15, 0};
  if (depth == 0 || !(hy_op_is_unary(op) || hy_op_is_binary(op)))
    return HY_BOUNDS_UNKNOWN;
  HyBounds a = bounds(graph, hy_graph_operand(graph, node, 0), depth - 1);
  return hy_bounds_apply(op, a,
                         hy_op_is_unary(op) ? a : bounds(graph, hy_graph_operand(graph, node, 1), depth - 1));
}

HyBounds hy_logic_bounds(const HyGraph *graph, HyNode node) {
  HyBounds result = bounds(graph, node, DEEPEST_BOUNDS);
  return hy_bounds_are_nan(result) ? HY_BOUNDS_UNKNOWN : result;
}
