#include "eval/branches/hy-branch.h"

enum {
  ASSUMED_FALSE = 1,
  ASSUMED_TRUE
};

HyBranches *hy_branches_new(void) {
  HyBranches *branches = g_new(HyBranches, 1);
  *branches = (HyBranches){
      .open = g_array_new(FALSE, FALSE, sizeof(HyBranch)),
      .assumptions = g_array_new(FALSE, FALSE, sizeof(HyNode)),
      .assumed = g_hash_table_new(NULL, NULL),
      .equated = g_hash_table_new(NULL, NULL),
  };
  return branches;
}

void hy_branches_free(HyBranches *branches) {
  g_array_unref(branches->open);
  g_array_unref(branches->assumptions);
  g_hash_table_unref(branches->assumed);
  g_hash_table_unref(branches->equated);
  g_free(branches);
}

/* Of `a == constant`, the a; else HY_NODE_NONE. */
static HyNode equated_side(const HyGraph *graph, HyNode node, double *constant) {
  for (guint i = 0; hy_graph_op(graph, node) == HY_OP_EQ && i < 2; i++)
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, node, i), constant))
      return hy_graph_operand(graph, node, 1 - i);
  return HY_NODE_NONE;
}

/* Where k == 1 holds, k == 2 does not. */
static gboolean is_excluded(const HyEvaluator *ev, HyNode node) {
  double asked = 0, known = 0;
  gpointer equation =
      g_hash_table_lookup(ev->branches->equated, GUINT_TO_POINTER(equated_side(ev->graph, node, &asked)));
  return equation != NULL &&
         GPOINTER_TO_INT(g_hash_table_lookup(ev->branches->assumed, equation)) == ASSUMED_TRUE &&
         equated_side(ev->graph, GPOINTER_TO_UINT(equation), &known) != HY_NODE_NONE && asked != known;
}

static void assume(HyEvaluator *ev, HyNode node, gboolean holds, guint depth) {
  if (depth > 32 || g_hash_table_contains(ev->branches->assumed, GUINT_TO_POINTER(node)))
    return;
  g_hash_table_insert(ev->branches->assumed, GUINT_TO_POINTER(node),
                      GINT_TO_POINTER(holds ? ASSUMED_TRUE : ASSUMED_FALSE));
  g_array_append_val(ev->branches->assumptions, node);
  HyOp op = hy_graph_op(ev->graph, node);
  HyNode side = holds ? equated_side(ev->graph, node, NULL) : HY_NODE_NONE;
  if (side != HY_NODE_NONE)
    g_hash_table_insert(ev->branches->equated, GUINT_TO_POINTER(side), GUINT_TO_POINTER(node));
  if (op == HY_OP_NOT)
    assume(ev, hy_graph_operand(ev->graph, node, 0), !holds, depth + 1);
  if (op == (holds ? HY_OP_AND : HY_OP_OR))
    for (guint i = 0; i < 2; i++)
      assume(ev, hy_graph_operand(ev->graph, node, i), holds, depth + 1);
}

HyScalar hy_assumed(const HyEvaluator *ev, HyScalar condition) {
  if (hy_is_number(condition) || hy_n_branches(ev) == 0)
    return condition;
  HyNode node = (HyNode)condition.bits;
  gboolean is_negated = hy_graph_op(ev->graph, node) == HY_OP_NOT;
  if (is_negated)
    node = hy_graph_operand(ev->graph, node, 0);
  int known = GPOINTER_TO_INT(g_hash_table_lookup(ev->branches->assumed, GUINT_TO_POINTER(node)));
  if (known == 0 && is_excluded(ev, node))
    known = ASSUMED_FALSE;
  return known == 0 ? condition : hy_number((known == ASSUMED_TRUE) != is_negated);
}

HyScalar hy_path_condition(HyEvaluator *ev) {
  HyScalar path = hy_number(1);
  for (guint i = 0; i < hy_n_branches(ev); i++)
    path = hy_binary(ev, HY_OP_AND, path, hy_branch_at(ev, i)->condition);
  return path;
}

gboolean hy_eval_is_branching(const HyEvaluator *ev) {
  return hy_n_branches(ev) > 0;
}

static gboolean run_way(HyEvaluator *ev, HyScalar condition, gboolean way, HyEvalAction action,
                        gconstpointer data, HyChanges *changes) {
  if (action == NULL)
    return TRUE;
  HyBranch branch = {way ? condition : hy_unary(ev, HY_OP_NOT, condition), ++ev->branches->serial,
                     ev->branches->assumptions->len, hy_trail_mark(ev)};
  g_array_append_val(ev->branches->open, branch);
  assume(ev, hy_to_node(ev, condition), way, 0);
  gboolean ok = action(ev, data);

  ok = hy_changes_take_back(ev, changes, branch.start, way) && ok;
  for (guint i = branch.n_assumptions; i < ev->branches->assumptions->len; i++)
    g_hash_table_remove(ev->branches->assumed,
                        GUINT_TO_POINTER(g_array_index(ev->branches->assumptions, HyNode, i)));
  g_array_set_size(ev->branches->assumptions, branch.n_assumptions);
  g_array_set_size(ev->branches->open, hy_n_branches(ev) - 1);
  return ok;
}

gboolean hy_branch(HyEvaluator *ev, HyScalar condition, HyEvalAction if_true, HyEvalAction if_false,
                   gconstpointer data) {
  condition = hy_assumed(ev, condition);
  if (hy_is_number(condition)) {
    HyEvalAction action = condition.number != 0 ? if_true : if_false;
    return action == NULL || action(ev, data);
  }
  if (!hy_descend(ev))
    return FALSE;
  ev->budget.work += 8 * HY_WORK_OF_STEP;
  HySpan span = ev->frame.span;
  HyChanges changes;
  hy_changes_init(&changes);
  gboolean ok = run_way(ev, condition, TRUE, if_true, data, &changes) &&
                run_way(ev, condition, FALSE, if_false, data, &changes);
  ev->frame.span = span;
  ok = ok && hy_changes_merge(ev, &changes, condition);
  hy_changes_clear(&changes);
  ev->budget.depth--;
  return ok;
}
