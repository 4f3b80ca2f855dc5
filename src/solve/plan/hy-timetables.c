/* Finds the timetables: surfaces whose edges a timer passes at known times, and that only pick the entries of
 * long tables for f. loop/hy-schedule.c steps from one of their edges to the next. */
#include "solve/plan/hy-regime.h"

/* The changes of a shorter table are few enough to be located, and to be listed as switches. */
#define MIN_ENTRIES 1000

typedef enum {
  INDEXES = 1 << 0, /* it reaches the index of a long table */
  DECIDES = 1 << 1, /* it reaches a choice, and so may change which surfaces matter */
} Bearing;

static guint bearing_on(const HyGraph *graph, HyNode node, guint operand) {
  const HyOp op = hy_graph_op(graph, node);
  if (operand > 0 || (op != HY_OP_SELECT && op != HY_OP_LOOKUP))
    return hy_op_has(op, HY_OP_IS_LOGIC) ? DECIDES : 0;
  if (op == HY_OP_SELECT || (hy_graph_uses(graph, hy_graph_operand(graph, node, 1)) & HY_USES_LEVEL))
    return DECIDES;
  return hy_graph_table_size(graph, hy_graph_operand(graph, node, 1)) >= MIN_ENTRIES ? INDEXES : 0;
}

/* For each node, what it bears on in f, C, D and whatever else is watched. The caller frees it. */
static guint8 *find_bearings(const HyPlan *plan) {
  const HyGraph *graph = plan->graph;
  g_autoptr(GArray) roots = g_array_copy(plan->watched);
  g_array_append_val(roots, plan->free_flow->in_flow_set);
  g_array_append_val(roots, plan->in_jump_set);
  guint8 *bearings = g_new0(guint8, hy_graph_size(graph));
  for (guint i = 0; i < roots->len; i++)
    bearings[g_array_index(roots, HyNode, i)] = DECIDES;
  g_array_append_vals(roots, plan->free_flow->rates, plan->n_moving);
  g_autoptr(GArray) nodes = hy_graph_reach(graph, (const HyNode *)roots->data, roots->len);
  for (guint i = nodes->len; i-- > 0;) {
    const HyNode node = g_array_index(nodes, HyNode, i);
    for (guint k = 0; (hy_graph_uses(graph, node) & HY_USES_LEVEL) && k < hy_graph_operand_count(graph, node);
         k++)
      bearings[hy_graph_operand(graph, node, k)] |= bearings[node] | bearing_on(graph, node, k);
  }
  return bearings;
}

static void mark_readers(const HyPlan *plan) {
  const HyGraph *graph = plan->graph;
  g_autofree guint8 *reads = g_new0(guint8, hy_graph_size(graph));
  for (HyNode node = 0; node < hy_graph_size(graph); node++) {
    if (hy_graph_op(graph, node) == HY_OP_LEVEL)
      reads[node] = hy_plan_surface(plan, hy_graph_slot(graph, node))->pace != HY_NODE_ZERO;
    for (guint k = 0; (hy_graph_uses(graph, node) & HY_USES_LEVEL) && k < hy_graph_operand_count(graph, node);
         k++)
      reads[node] |= reads[hy_graph_operand(graph, node, k)];
  }
  for (guint i = 0; i < plan->surfaces->len; i++)
    hy_plan_surface(plan, i)->reads_timetable = reads[hy_plan_surface(plan, i)->residual];
}

void hy_plan_find_timetables(HyPlan *plan) {
  g_autofree guint8 *bearings = NULL;
  g_autoptr(HyDerivative) along_flow = NULL;
  for (guint i = 0; i < plan->surfaces->len && plan->free_flow->corrections == NULL; i++) {
    HySurface *surface = hy_plan_surface(plan, i);
    if (surface->edges == HY_EDGES_ZERO || surface->is_nested || !(surface->roles & HY_ROLE_SWITCH))
      continue;
    bearings = bearings != NULL ? bearings : find_bearings(plan);
    if (bearings[surface->level] != INDEXES)
      continue;
    if (along_flow == NULL)
      along_flow = hy_derivative_new(plan->graph, plan->free_flow->rates, plan->n_moving, HY_NODE_ONE);
    const HyNode pace = hy_derivative_of(along_flow, surface->residual);
    if (!(hy_graph_uses(plan->graph, pace) & (HY_USES_STATE | HY_USES_TIME | HY_USES_LEVEL)))
      surface->pace = pace;
    plan->has_timetables |= surface->pace != HY_NODE_ZERO;
  }
  if (plan->has_timetables)
    mark_readers(plan);
}
