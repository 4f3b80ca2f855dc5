/* Putting a state exactly on a surface, by undoing the simple operations between it and a side. */
#include "solve/event/hy-point.h"

#define MAX_DEPTH 64
/* Undoing the operations rounds too. */
#define BOX_MARGIN 4

/* The operand that `node` stands for at present, or HY_NODE_NONE. `target` becomes that operand's. */
static HyNode undo(const HyPlan *plan, HyNode node, double *target) {
  const HyGraph *graph = plan->graph;
  const double *values = plan->machine.values;
  const HyOp op = hy_graph_op(graph, node);
  const guint count = hy_graph_operand_count(graph, node);
  const HyNode a = hy_graph_operand(graph, node, 0), b = count > 1 ? hy_graph_operand(graph, node, 1) : a;
  /* Of a product, the factor nearer to 0 is the one that makes it 0. */
  const gboolean takes_a =
      !hy_node_moves(graph, b) ||
      (hy_node_moves(graph, a) && (op != HY_OP_MUL || fabs(values[a]) <= fabs(values[b])));
  const double other = values[takes_a ? b : a];
  switch (op) {
  case HY_OP_NEG:
  case HY_OP_ABS:
    *target = op == HY_OP_NEG || values[a] < 0 ? -*target : *target;
    return a;
  case HY_OP_MIN:
  case HY_OP_MAX:
    return values[node] == values[a] ? a : b;
  case HY_OP_SELECT:
    return values[a] != 0 ? b : hy_graph_operand(graph, node, 2);
  case HY_OP_LOOKUP:
    return hy_graph_looked_up(graph, node, values[a]);
  case HY_OP_ADD:
    *target -= other;
    break;
  case HY_OP_SUB:
    *target = takes_a ? *target + other : other - *target;
    break;
  case HY_OP_MUL:
    *target = a == b ? copysign(sqrt(*target), other) : *target / other;
    break;
  case HY_OP_DIV:
    *target = takes_a ? *target * other : other / *target;
    break;
  default:
    return HY_NODE_NONE;
  }
  return takes_a ? a : b;
}

static gboolean snap_side(HySolutionPoint *point, HyNode node, double target, double leeway,
                          gboolean may_move_time) {
  const HyPlan *plan = point->plan;
  for (guint depth = 0; !hy_op_is_leaf(hy_graph_op(plan->graph, node)); depth++) {
    if (hy_graph_op(plan->graph, node) == HY_OP_HYPOT && target == 0) {
      snap_side(point, hy_graph_operand(plan->graph, node, 0), 0, leeway, FALSE);
      return snap_side(point, hy_graph_operand(plan->graph, node, 1), 0, leeway, FALSE);
    }
    node = depth < MAX_DEPTH && hy_node_moves(plan->graph, node) ? undo(plan, node, &target) : HY_NODE_NONE;
    if (node == HY_NODE_NONE)
      return FALSE;
  }
  const gboolean is_time = node == plan->time && may_move_time;
  const guint place = is_time ? plan->n_moving : node - HY_FIRST_STATE_NODE;
  if (!is_time && place >= plan->n_moving)
    return FALSE;
  const double width = point->widths[place], extra = width > 0 ? leeway * point->tolerance->errors[place] : 0;
  if (!(fabs(target - plan->machine.values[node]) <= BOX_MARGIN * width + extra))
    return FALSE;
  /* Adding 0 turns -0 into 0. */
  plan->machine.values[node] = target + 0.0;
  if (is_time) {
    point->t = (HySum){target + 0.0, 0};
    point->widths[place] = point->roundings[place];
    point->speeds[place] = 0;
  } else {
    point->x[place] = target + 0.0;
    point->x_low[place] = 0;
  }
  return TRUE;
}

void hy_point_snap(HySolutionPoint *point, const HySurface *surface, double level, double leeway) {
  HyPlan *plan = point->plan;
  hy_plan_residual(plan, surface);
  const double edge = hy_surface_edge(surface, level / 2);
  const double left = plan->machine.values[surface->left], right = plan->machine.values[surface->right];
  const gboolean is_time_alone = !(hy_graph_uses(plan->graph, surface->residual) & HY_USES_STATE);
  if (!snap_side(point, surface->left, right + edge, leeway, is_time_alone))
    snap_side(point, surface->right, left - edge, leeway, FALSE);
}
