#include "solve/plan/hy-bends.h"

/* Up to this power, the peaks of cos(t)^p are wider than the gaps between a step's stages. */
#define HIGHEST_PLAIN_POWER 6

static void add(const HyGraph *graph, GArray *each, HyBend bend) {
  if (hy_node_moves(graph, bend.operand))
    g_array_append_val(each, bend);
}

static HyNode square(HyGraph *graph, HyNode node) {
  return hy_graph_binary(graph, HY_OP_MUL, node, node);
}

static HyNode excess_over_one(HyGraph *graph, HyNode node) {
  return hy_graph_binary(graph, HY_OP_SUB, hy_graph_unary(graph, HY_OP_ABS, node), HY_NODE_ONE);
}

/* a^b is exp(b log a), and log a is about a - 1 where a high power bends. */
static void add_power(HyGraph *graph, GArray *each, HyNode node) {
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  if (hy_node_moves(graph, b)) {
    add(graph, each,
        (HyBend){HY_BEND_ARGUMENT, node,
                 hy_graph_binary(graph, HY_OP_MUL, b, hy_graph_unary(graph, HY_OP_LOG, a))});
    return;
  }
  HyNode base = a, whole = b;
  for (; hy_graph_op(graph, base) == HY_OP_POW && !hy_node_moves(graph, hy_graph_operand(graph, base, 1));
       base = hy_graph_operand(graph, base, 0))
    whole = hy_graph_binary(graph, HY_OP_MUL, whole, hy_graph_operand(graph, base, 1));
  const HyNode is_high =
      hy_graph_binary(graph, HY_OP_GT, whole, hy_graph_constant(graph, HIGHEST_PLAIN_POWER));
  const HyNode argument = hy_graph_select(
      graph, is_high, hy_graph_binary(graph, HY_OP_MUL, whole, excess_over_one(graph, base)), HY_NODE_ZERO);
  const HyNode divisor =
      hy_graph_select(graph, hy_graph_binary(graph, HY_OP_LT, b, HY_NODE_ZERO), a, HY_NODE_ONE);
  const HyNode is_root =
      hy_graph_binary(graph, HY_OP_GT, b,
                      hy_graph_binary(graph, HY_OP_MAX, hy_graph_unary(graph, HY_OP_FLOOR, b), HY_NODE_ZERO));
  add(graph, each, (HyBend){HY_BEND_RADICAND, node, hy_graph_select(graph, is_root, a, HY_NODE_ONE)});
  add(graph, each, (HyBend){HY_BEND_ARGUMENT, node, argument});
  add(graph, each, (HyBend){HY_BEND_DIVISOR, node, divisor, HY_NODE_ONE});
}

/* For each product of moving factors, scaled or not: the node that multiplies two of them; and for that, how
 * many factors it has, and the sum of |factor| - 1, made when first needed. */
typedef struct {
  HyNodeMap cores, counts, excesses;
} Products;

static guint count_factors(const Products *products, HyNode node) {
  const HyNode core = hy_node_map_get(&products->cores, node);
  return core != HY_NODE_NONE ? hy_node_map_get(&products->counts, core) : 1;
}

static HyNode excess_of(HyGraph *graph, Products *products, HyNode node) {
  const HyNode core = hy_node_map_get(&products->cores, node);
  if (core == HY_NODE_NONE)
    return excess_over_one(graph, node);
  if (hy_node_map_get(&products->excesses, core) == HY_NODE_NONE) {
    const HyNode of_first = excess_of(graph, products, hy_graph_operand(graph, core, 0));
    hy_node_map_set(&products->excesses, core,
                    hy_graph_binary(graph, HY_OP_ADD, of_first,
                                    excess_of(graph, products, hy_graph_operand(graph, core, 1))));
  }
  return hy_node_map_get(&products->excesses, core);
}

/* A long product peaks as a high power does. */
static void add_product(HyGraph *graph, GArray *each, Products *products, HyNode node) {
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  if (!hy_node_moves(graph, a) || !hy_node_moves(graph, b)) {
    hy_node_map_set(&products->cores, node,
                    hy_node_map_get(&products->cores, hy_node_moves(graph, a) ? a : b));
    return;
  }
  const guint count = count_factors(products, a) + count_factors(products, b);
  hy_node_map_set(&products->cores, node, node);
  hy_node_map_set(&products->counts, node, MIN(count, HIGHEST_PLAIN_POWER));
  if (count > HIGHEST_PLAIN_POWER)
    add(graph, each, (HyBend){HY_BEND_ARGUMENT, node, excess_of(graph, products, node)});
}

static void add_operation(HyGraph *graph, GArray *each, Products *products, HyNode node) {
  switch (hy_graph_op(graph, node)) {
  case HY_OP_EXP:
  case HY_OP_TANH:
  case HY_OP_ERF:
  case HY_OP_ERFC:
  case HY_OP_EXPM1:
  case HY_OP_ATAN:
  case HY_OP_COSH:
  case HY_OP_SINH:
    add(graph, each, (HyBend){HY_BEND_ARGUMENT, node, hy_graph_operand(graph, node, 0)});
    break;
  case HY_OP_DIV:
    add(graph, each,
        (HyBend){HY_BEND_DIVISOR, node, hy_graph_operand(graph, node, 1), hy_graph_operand(graph, node, 0)});
    break;
  case HY_OP_SQRT:
    add(graph, each, (HyBend){HY_BEND_RADICAND, node, hy_graph_operand(graph, node, 0)});
    break;
  case HY_OP_ASIN:
  case HY_OP_ACOS:
  case HY_OP_ACOSH:
    add(graph, each,
        (HyBend){
            HY_BEND_RADICAND, node,
            hy_graph_binary(graph, HY_OP_SUB, HY_NODE_ONE, square(graph, hy_graph_operand(graph, node, 0)))});
    break;
  case HY_OP_HYPOT:
  case HY_OP_ATAN2:
    add(graph, each,
        (HyBend){HY_BEND_RADICAND, node,
                 hy_graph_binary(graph, HY_OP_ADD, square(graph, hy_graph_operand(graph, node, 0)),
                                 square(graph, hy_graph_operand(graph, node, 1)))});
    break;
  case HY_OP_MUL:
    add_product(graph, each, products, node);
    break;
  case HY_OP_POW:
    add_power(graph, each, node);
    break;
  default:
    break;
  }
}

static GArray *list_operands(const GArray *each, gboolean with_dividends) {
  GArray *operands = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < each->len; i++) {
    g_array_append_val(operands, g_array_index(each, HyBend, i).operand);
    g_array_append_vals(operands, &g_array_index(each, HyBend, i).dividend, with_dividends);
  }
  return operands;
}

static void add_phases(const HyGraph *graph, GArray *each) {
  g_autoptr(GArray) operands = list_operands(each, FALSE);
  g_autoptr(GArray) below =
      hy_graph_reach_until(graph, (const HyNode *)operands->data, operands->len, hy_node_stands_still, NULL);
  for (guint i = 0; i < below->len; i++) {
    const HyNode node = g_array_index(below, HyNode, i);
    if (hy_graph_op(graph, node) == HY_OP_SIN || hy_graph_op(graph, node) == HY_OP_COS)
      add(graph, each, (HyBend){HY_BEND_PHASE, node, hy_graph_operand(graph, node, 0)});
  }
}

const HyBends *hy_regime_bends(HyRegime *regime) {
  if (G_LIKELY(regime->bends != NULL))
    return regime->bends;
  HyGraph *graph = regime->plan->graph;
  HyBends *bends = regime->bends = g_new0(HyBends, 1);
  bends->each = g_array_new(FALSE, FALSE, sizeof(HyBend));
  bends->nodes =
      hy_graph_reach_until(graph, regime->rates, regime->plan->n_moving, hy_node_stands_still, NULL);
  Products products = {0};
  for (guint i = 0; i < bends->nodes->len; i++)
    add_operation(graph, bends->each, &products, g_array_index(bends->nodes, HyNode, i));
  hy_node_map_clear(&products.cores);
  hy_node_map_clear(&products.counts);
  hy_node_map_clear(&products.excesses);
  add_phases(graph, bends->each);
  g_autoptr(GArray) roots = list_operands(bends->each, TRUE);
  bends->tape = hy_plan_compile(regime->plan, (const HyNode *)roots->data, roots->len);
  if (bends->each->len == 0)
    g_clear_pointer(&bends->nodes, g_array_unref);
  return bends;
}

void hy_bends_free(HyBends *bends) {
  hy_tape_unref(bends->tape);
  g_array_unref(bends->each);
  g_clear_pointer(&bends->nodes, g_array_unref);
  g_free(bends);
}

static gboolean is_dead(const HyPlan *plan, HyNode node, guint which) {
  const HyGraph *graph = plan->graph;
  const HyOp op = hy_graph_op(graph, node);
  if (op != HY_OP_SELECT && op != HY_OP_MUL)
    return FALSE;
  const HyNode gate = hy_graph_operand(graph, node, op == HY_OP_MUL ? 1 - which : 0);
  return !hy_node_moves(graph, gate) && (plan->machine.values[gate] != 0) == (which == 2);
}

void hy_bends_find_live(HyRegime *regime, HyNodeMap *live) {
  HyPlan *plan = regime->plan;
  const GArray *nodes = regime->bends->nodes;
  hy_machine_run(&plan->machine, hy_regime_jet_tape(regime, 1));
  for (guint i = 0; i < plan->n_moving; i++)
    hy_node_map_set(live, regime->rates[i], HY_NODE_ONE);
  for (guint i = nodes->len; i-- > 0;) {
    const HyNode node = g_array_index(nodes, HyNode, i);
    for (guint k = 0;
         hy_node_is_mapped(plan->graph, node, live) && k < hy_graph_operand_count(plan->graph, node); k++)
      if (!is_dead(plan, node, k))
        hy_node_map_set(live, hy_graph_operand(plan->graph, node, k), HY_NODE_ONE);
  }
}
