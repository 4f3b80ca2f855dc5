#include "solve/plan/hy-recurrences.h"

#include <math.h>

/* Up to this whole power is multiplied out, since the rule for a power divides by the base. */
#define HIGHEST_PRODUCT 16

/* A node's series past its constant term, as v a + w b. Scaling and adding gather here, and cost a recurrence
 * only when a third row comes in or something needs the sum itself. */
typedef struct {
  guint a, b;
  HyNode v, w;
} Sum;

typedef struct {
  HyRecurrences *result;
  HyGraph *graph;
  guint zeros;      /* their row */
  GArray *sums;     /* Sum */
  HyNodeMap places; /* of each node's, in `sums` */
  GArray *straight; /* gboolean for each row: it ends with its first order */
} Builder;

static Sum sum_of(Builder *builder, HyNode node);

static Sum just(const Builder *builder, guint row) {
  return (Sum){row, builder->zeros, HY_NODE_ONE, HY_NODE_ZERO};
}

static gboolean is_straight(const Builder *builder, Sum sum) {
  return g_array_index(builder->straight, gboolean, sum.a) &&
         g_array_index(builder->straight, gboolean, sum.b);
}

static void remember(Builder *builder, HyNode node, Sum sum) {
  hy_node_map_set(&builder->places, node, builder->sums->len);
  g_array_append_val(builder->sums, sum);
}

/* `node` is HY_NODE_ZERO for a row whose constant term nothing reads. */
static guint add_row(Builder *builder, HyNode node, gboolean is_straight_row) {
  const guint row = builder->result->nodes->len;
  g_array_append_val(builder->result->nodes, node);
  g_array_append_val(builder->straight, is_straight_row);
  if (node != HY_NODE_ZERO) {
    hy_node_map_set(&builder->result->rows, node, row);
    remember(builder, node, just(builder, row));
  }
  return row;
}

static guint add(Builder *builder, HySeriesKind kind, HyNode node, Sum operands) {
  const guint row = add_row(builder, node, kind == HY_SERIES_SUM && is_straight(builder, operands));
  const HyRecurrence recurrence = {kind, row, operands.a, operands.b, operands.v, operands.w};
  g_array_append_val(builder->result->each, recurrence);
  builder->result->is_linear &= kind == HY_SERIES_SUM || kind == HY_SERIES_CHOICE;
  return row;
}

static guint row_of(Builder *builder, HyNode node) {
  if (!hy_node_moves(builder->graph, node))
    return builder->zeros;
  const Sum sum = sum_of(builder, node);
  const guint row = hy_node_map_get(&builder->result->rows, node);
  return row != HY_NODE_NONE ? row : add(builder, HY_SERIES_SUM, node, sum);
}

/* The node's sum, with a single row in it. */
static Sum term_of(Builder *builder, HyNode node) {
  const Sum sum = sum_of(builder, node);
  return sum.w == HY_NODE_ZERO ? sum : just(builder, row_of(builder, node));
}

static Sum scale(const Builder *builder, Sum sum, HyOp op, HyNode by) {
  return (Sum){sum.a, sum.b, hy_weight_scale(builder->graph, op, sum.v, by),
               hy_weight_scale(builder->graph, op, sum.w, by)};
}

static Sum negate(const Builder *builder, Sum sum) {
  return scale(builder, sum, HY_OP_MUL, hy_graph_constant(builder->graph, -1));
}

static Sum combine(Builder *builder, HyNode a, HyNode b, gboolean subtracts) {
  const gboolean has_both = hy_node_moves(builder->graph, a) && hy_node_moves(builder->graph, b);
  const Sum left = (has_both ? term_of : sum_of)(builder, a);
  Sum right = (has_both ? term_of : sum_of)(builder, b);
  right = subtracts ? negate(builder, right) : right;
  return has_both ? (Sum){left.a, right.a, left.v, right.v} : hy_node_moves(builder->graph, a) ? left : right;
}

static guint add_binary(Builder *builder, HySeriesKind kind, HyNode node, HyNode a, HyNode b) {
  const guint first = row_of(builder, a);
  return add(builder, kind, node, (Sum){first, row_of(builder, b)});
}

/* For node' = slope argument'. The slope may read the node, as cos and sin do each other. */
static guint add_chain(Builder *builder, HyNode node, HyNode argument, HyNode slope) {
  HyGraph *graph = builder->graph;
  Sum term = term_of(builder, argument);
  if (hy_graph_op(graph, slope) == HY_OP_MUL && !hy_node_moves(graph, hy_graph_operand(graph, slope, 0))) {
    term.v = hy_weight_scale(graph, HY_OP_MUL, term.v, hy_graph_operand(graph, slope, 0));
    slope = hy_graph_operand(graph, slope, 1);
  } else if (hy_graph_op(graph, slope) == HY_OP_MUL &&
             !hy_node_moves(graph, hy_graph_operand(graph, slope, 1))) {
    term.v = hy_weight_scale(graph, HY_OP_MUL, term.v, hy_graph_operand(graph, slope, 1));
    slope = hy_graph_operand(graph, slope, 0);
  }
  const guint place = builder->result->each->len;
  const guint row = add(builder, is_straight(builder, term) ? HY_SERIES_RAMP : HY_SERIES_CHAIN, node, term);
  const guint slope_row = row_of(builder, slope);
  g_array_index(builder->result->each, HyRecurrence, place).b = slope_row;
  return row;
}

static guint add_power(Builder *builder, HyNode node, HyNode base, HyNode exponent) {
  return add(builder, HY_SERIES_POWER, node, (Sum){row_of(builder, base), builder->zeros, exponent});
}

static HyNode multiply_out(HyGraph *graph, HyNode base, guint exponent) {
  if (exponent == 0)
    return HY_NODE_ONE;
  const HyNode half = multiply_out(graph, base, exponent / 2);
  return hy_sparse_mul(graph, hy_sparse_mul(graph, half, half), exponent % 2 == 1 ? base : HY_NODE_ONE);
}

static Sum of_power(Builder *builder, HyNode node, HyNode a, HyNode b) {
  HyGraph *graph = builder->graph;
  double exponent = 0;
  if (hy_node_moves(graph, b))
    return just(builder,
                add_chain(builder, node, hy_sparse_mul(graph, b, hy_graph_unary(graph, HY_OP_LOG, a)), node));
  if (hy_graph_is_constant(graph, b, &exponent) && hy_is_index(exponent, HIGHEST_PRODUCT))
    return sum_of(builder, multiply_out(graph, a, (guint)exponent));
  return just(builder, add_power(builder, node, a, b));
}

static HyNode add_squares(HyGraph *graph, HyNode a, HyNode b) {
  return hy_graph_binary(graph, HY_OP_ADD, hy_sparse_mul(graph, a, a), hy_sparse_mul(graph, b, b));
}

/* atan2(y, x)' = (x y' - y x') / (x² + y²) */
static Sum of_angle(Builder *builder, HyNode y, HyNode x) {
  HyGraph *graph = builder->graph;
  const HyNode square = add_squares(graph, y, x);
  const guint by_y = add_chain(builder, HY_NODE_ZERO, y, hy_graph_binary(graph, HY_OP_DIV, x, square));
  const guint by_x = add_chain(builder, HY_NODE_ZERO, x, hy_graph_binary(graph, HY_OP_DIV, y, square));
  return (Sum){by_y, by_x, HY_NODE_ONE, hy_graph_constant(graph, -1)};
}

static guint add_choice(Builder *builder, HyNode node) {
  const HyGraph *graph = builder->graph;
  const HyNode second = hy_graph_operand(graph, node, 1);
  const gboolean is_lookup = hy_graph_op(graph, node) == HY_OP_LOOKUP;
  const guint count = is_lookup ? hy_graph_operand_count(graph, second) : 1;
  gboolean are_straight = TRUE;
  for (guint i = 0; i <= count; i++) {
    const HyNode option = i == count  ? hy_graph_operand(graph, node, 2)
                          : is_lookup ? hy_graph_operand(graph, second, i)
                                      : second;
    are_straight &= is_straight(builder, just(builder, row_of(builder, option)));
  }
  const guint row = add(builder, HY_SERIES_CHOICE, node, just(builder, builder->zeros));
  g_array_index(builder->straight, gboolean, row) = are_straight;
  return row;
}

static guint add_none(Builder *builder, HyNode node) {
  return add(builder, HY_SERIES_NONE, node, just(builder, builder->zeros));
}

static Sum of_binary(Builder *builder, HyNode node, HyNode a, HyNode b) {
  HyGraph *graph = builder->graph;
  const gboolean a_moves = hy_node_moves(graph, a), b_moves = hy_node_moves(graph, b);
  switch (hy_graph_op(graph, node)) {
  case HY_OP_ADD:
  case HY_OP_SUB:
    return combine(builder, a, b, hy_graph_op(graph, node) == HY_OP_SUB);
  case HY_OP_MUL:
    if (!a_moves || !b_moves)
      return scale(builder, sum_of(builder, a_moves ? a : b), HY_OP_MUL, a_moves ? b : a);
    return just(builder, add_binary(builder, a == b ? HY_SERIES_SQUARE : HY_SERIES_PRODUCT, node, a, b));
  case HY_OP_DIV:
    return b_moves ? just(builder, add_binary(builder, HY_SERIES_QUOTIENT, node, a, b))
                   : scale(builder, sum_of(builder, a), HY_OP_DIV, b);
  case HY_OP_POW:
    return of_power(builder, node, a, b);
  case HY_OP_HYPOT: {
    const HyNode square = add_squares(graph, a, b);
    return just(builder, add_power(builder, node, square, hy_graph_constant(graph, 0.5)));
  }
  case HY_OP_ATAN2:
    return of_angle(builder, a, b);
  default:
    return just(builder, add_none(builder, node));
  }
}

static Sum of_operation(Builder *builder, HyNode node) {
  HyGraph *graph = builder->graph;
  const HyOp op = hy_graph_op(graph, node);
  const HyNode a = hy_graph_operand(graph, node, 0);
  if (hy_op_is_binary(op))
    return of_binary(builder, node, a, hy_graph_operand(graph, node, 1));
  if (op == HY_OP_NEG)
    return negate(builder, sum_of(builder, a));
  if (op == HY_OP_SQRT)
    return just(builder, add_power(builder, node, a, hy_graph_constant(graph, 0.5)));
  if (hy_op_is_unary(op) && hy_op_has(op, HY_OP_ROUNDS))
    return just(builder, add_chain(builder, node, a, hy_derivative_of_function(graph, node)));
  if ((op == HY_OP_SELECT || op == HY_OP_LOOKUP) && !hy_node_moves(graph, a))
    return just(builder, add_choice(builder, node));
  return just(builder, add_none(builder, node));
}

/* It recurses only through the few nodes that a rule adds: those of f are taken from the leaves up. */
static Sum sum_of(Builder *builder, HyNode node) {
  if (!hy_node_moves(builder->graph, node) || !hy_graph_may_work(builder->graph, 1))
    return (Sum){builder->zeros, builder->zeros};
  if (!hy_node_is_mapped(builder->graph, node, &builder->places))
    remember(builder, node, of_operation(builder, node));
  return g_array_index(builder->sums, Sum, hy_node_map_get(&builder->places, node));
}

static void add_rates(Builder *builder, const HyRegime *regime) {
  const guint n = regime->plan->n_moving;
  g_autoptr(GArray) order =
      hy_graph_reach_until(builder->graph, regime->rates, n, hy_node_stands_still, NULL);
  for (guint i = 0; i < order->len; i++)
    if (hy_graph_op(builder->graph, g_array_index(order, HyNode, i)) != HY_OP_LIST)
      sum_of(builder, g_array_index(order, HyNode, i));
  gboolean is_parabola = TRUE;
  for (guint i = 0; i < n; i++) {
    const Sum sum = sum_of(builder, regime->rates[i]);
    const HyRecurrence rate = {HY_SERIES_SUM, i, sum.a, sum.b, sum.v, sum.w};
    g_array_append_vals(builder->result->rates, &rate, hy_node_moves(builder->graph, regime->rates[i]));
    is_parabola &= is_straight(builder, sum);
  }
  builder->result->degree = builder->result->rates->len == 0 ? 1 : is_parabola ? 2 : 0;
}

/* Returns whether they are fixed. */
static gboolean add_weights(const HyGraph *graph, GArray *roots, const GArray *recurrences) {
  gboolean are_fixed = TRUE;
  for (guint i = 0; i < recurrences->len; i++) {
    const HyRecurrence *each = &g_array_index(recurrences, HyRecurrence, i);
    g_array_append_val(roots, each->v);
    g_array_append_val(roots, each->w);
    are_fixed &= each->kind != HY_SERIES_CHOICE &&
                 !((hy_graph_uses(graph, each->v) | hy_graph_uses(graph, each->w)) & ~HY_USES_PARAMETER);
  }
  return are_fixed;
}

const HyRecurrences *hy_regime_recurrences(HyRegime *regime) {
  if (G_LIKELY(regime->recurrences != NULL))
    return regime->recurrences;
  HyPlan *plan = regime->plan;
  HyRecurrences *result = regime->recurrences = g_new0(HyRecurrences, 1);
  result->is_linear = TRUE;
  result->each = g_array_new(FALSE, FALSE, sizeof(HyRecurrence));
  result->rates = g_array_new(FALSE, FALSE, sizeof(HyRecurrence));
  result->nodes = g_array_new(FALSE, FALSE, sizeof(HyNode));
  g_autoptr(GArray) sums = g_array_new(FALSE, FALSE, sizeof(Sum)),
                    straight = g_array_new(FALSE, FALSE, sizeof(gboolean));
  Builder builder = {result, plan->graph, plan->n_moving + 1, sums, .straight = straight};
  for (guint i = 0; i < plan->n_moving; i++)
    add_row(&builder, HY_FIRST_STATE_NODE + i, !hy_node_moves(plan->graph, regime->rates[i]));
  add_row(&builder, plan->time, TRUE);
  add_row(&builder, HY_NODE_ZERO, TRUE);
  add_rates(&builder, regime);
  hy_node_map_clear(&builder.places);

  g_autoptr(GArray) roots = g_array_copy(result->nodes);
  g_array_append_vals(roots, regime->rates, plan->n_moving);
  result->is_fixed = add_weights(plan->graph, roots, result->each);
  result->is_fixed &= add_weights(plan->graph, roots, result->rates);
  result->tape = hy_plan_compile(plan, (const HyNode *)roots->data, roots->len);
  return result;
}

void hy_recurrences_free(HyRecurrences *recurrences) {
  g_array_unref(recurrences->each);
  g_array_unref(recurrences->rates);
  g_array_unref(recurrences->nodes);
  hy_node_map_clear(&recurrences->rows);
  hy_tape_unref(recurrences->tape);
  g_free(recurrences);
}

guint hy_recurrences_choose(const HyRecurrences *recurrences, const HyPlan *plan,
                            const HyRecurrence *choice) {
  const HyGraph *graph = plan->graph;
  const HyNode node = g_array_index(recurrences->nodes, HyNode, choice->row);
  const double chooser = plan->machine.values[hy_graph_operand(graph, node, 0)];
  const HyNode chosen = hy_graph_op(graph, node) == HY_OP_LOOKUP
                            ? hy_graph_looked_up(graph, node, chooser)
                            : hy_graph_operand(graph, node, chooser != 0 ? 1 : 2);
  const guint row = hy_node_map_get(&recurrences->rows, chosen);
  return row != HY_NODE_NONE ? row : plan->n_moving + 1;
}
