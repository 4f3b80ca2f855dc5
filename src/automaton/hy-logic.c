/* A condition is a Boolean function of comparisons. Those that compare one subject with constants change only
 * at these constants, so trying the subject at each, and just to either side, tries all that they can be
 * together. Doing so for one subject after another is the splitting of Davis, Logemann and Loveland.
 * Different subjects count as independent, which can only make more conditions seem possible. */
#include "automaton/hy-logic-private.h"

#define LARGEST_CONDITION 500
#define DEEPEST_BOUNDS 8

/* left − right is compared with the threshold; `right` is HY_NODE_NONE for 0. */
typedef struct {
  HyNode left, right;
  double threshold;
  gboolean is_mirrored; /* the subject is the comparison's second operand */
} Comparison;

static Comparison read_comparison(const HyGraph *graph, HyNode node) {
  HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  double value = 0;
  if (hy_graph_is_constant(graph, b, &value))
    return (Comparison){a, HY_NODE_NONE, value, FALSE};
  if (hy_graph_is_constant(graph, a, &value))
    return (Comparison){b, HY_NODE_NONE, value, TRUE};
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
