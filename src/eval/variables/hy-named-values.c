/* Keeps a state with named values among them. */
#include "eval/variables/hy-assign.h"

#include "eval/core/hy-evaluator.h"

/* Past this many branches the check is left to the solve. */
#define MAX_BRANCHES_SEEN 256

void hy_evaluator_name_values(HyEvaluator *ev, GHashTable *value_names) {
  ev->value_names = value_names;
}

/* Where the names are written out, the graph stays as plain as the text, for whoever reads modes from it. */
static gboolean is_surely_named(const HyGraph *graph, HyNode node, guint count, guint *budget) {
  double number;
  if (hy_graph_is_constant(graph, node, &number))
    return hy_is_index(number, count);
  if (hy_graph_op(graph, node) != HY_OP_SELECT || *budget == 0)
    return FALSE;
  --*budget;
  return is_surely_named(graph, hy_graph_operand(graph, node, 1), count, budget) &&
         is_surely_named(graph, hy_graph_operand(graph, node, 2), count, budget);
}

static gboolean check_rate(HyEvaluator *ev, const char *state, const HyValue *value) {
  for (gsize i = 0; i < hy_value_count(value); i++)
    if (value->elements[i].number != 0)
      return hy_eval_fail(ev, _("“%s” has named values, so it cannot flow; change it in a jump block"),
                          state);
  return TRUE;
}

HyValue *hy_confine_to_names(HyEvaluator *ev, const HyAst *statement, const HyValue *value) {
  const char *state = hy_ast_root_name(statement->assign.targets.items[0])->text;
  GStrv names = ev->value_names != NULL ? g_hash_table_lookup(ev->value_names, state) : NULL;
  if (names == NULL || value->kind != HY_VALUE_MATRIX)
    return hy_value_ref(value);
  if (statement->kind == HY_AST_DERIVATIVE)
    return check_rate(ev, state, value) ? hy_value_ref(value) : NULL;

  const guint count = g_strv_length(names);
  g_autofree HyScalar *numbers = g_new(HyScalar, count);
  for (guint i = 0; i < count; i++)
    numbers[i] = hy_number(i + 1);
  g_autofree char *list = g_strjoinv(", ", names);
  HyTable table = {numbers, count, hy_number(0)};
  HyValue *confined = hy_value_new_matrix(ev, hy_value_count(value), 1);
  for (gsize i = 0; confined != NULL && i < hy_value_count(value); i++) {
    guint budget = MAX_BRANCHES_SEEN;
    confined->elements[i] = value->elements[i];
    if (is_surely_named(ev->graph, hy_to_node(ev, value->elements[i]), count, &budget))
      continue;
    if (hy_is_number(table.otherwise))
      table.otherwise = hy_fault(ev, _("this is not a value of “%s”; give it one of %s"), state, list);
    confined->elements[i] = hy_lookup(ev, &table, value->elements[i]);
  }
  return confined;
}
