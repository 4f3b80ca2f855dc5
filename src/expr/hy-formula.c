#include "expr/hy-formula.h"

#include "expr/hy-graph-private.h"
#include "expr/hy-machine.h"
#include "expr/hy-walk.h"

#include <float.h>

struct HyFormula {
  HyGraph *graph; /* only what the roots need */
  HyTape *tape;
  HyNode *roots;
  guint count;
};

struct HyBoundFormula {
  HyFormula *formula;
  HyMachine machine;
};

HyFormula *hy_formula_new(const HyGraph *graph, const HyNode *roots, guint count) {
  HyFormula *formula = g_atomic_rc_box_new0(HyFormula);
  g_auto(HyNodeMap) copies = {0};
  formula->graph = hy_graph_new();
  hy_graph_watch(formula->graph, graph->watchdog);
  formula->roots = g_new0(HyNode, count + 1);
  formula->count = count;
  for (guint i = 0; i < count && hy_graph_may_step(graph); i++)
    formula->roots[i] = hy_graph_import(formula->graph, graph, roots[i], &copies, NULL, NULL);
  formula->tape = hy_tape_new(formula->graph, formula->roots, count);
  hy_graph_watch(formula->graph, NULL);
  return formula;
}

HyFormula *hy_formula_ref(HyFormula *formula) {
  return g_atomic_rc_box_acquire(formula);
}

static void clear_formula(gpointer data) {
  HyFormula *formula = data;
  hy_tape_unref(formula->tape);
  hy_graph_free(formula->graph);
  g_free(formula->roots);
}

void hy_formula_unref(HyFormula *formula) {
  if (formula != NULL)
    g_atomic_rc_box_release_full(formula, clear_formula);
}

guint hy_formula_count(const HyFormula *formula) {
  return formula->count;
}

HyNode hy_formula_import(const HyFormula *formula, guint result, HyGraph *graph) {
  g_auto(HyNodeMap) copies = {0};
  return hy_graph_import(graph, formula->graph, formula->roots[result], &copies, NULL, NULL);
}

HyBoundFormula *hy_formula_bind(HyFormula *formula, const double *parameters) {
  HyBoundFormula *bound = g_new0(HyBoundFormula, 1);
  bound->formula = hy_formula_ref(formula);
  hy_machine_bind(&bound->machine, formula->graph, parameters);
  return bound;
}

void hy_bound_formula_free(HyBoundFormula *bound) {
  if (bound == NULL)
    return;
  hy_machine_clear(&bound->machine);
  hy_formula_unref(bound->formula);
  g_free(bound);
}

void hy_bound_formula_draw(HyBoundFormula *bound, guint64 seed) {
  HyRandom random = hy_random_seeded(seed, 0);
  hy_machine_draw(&bound->machine, bound->formula->tape, &random);
}

void hy_bound_formula_run(HyBoundFormula *bound, double t, double j, const double *x, double *results) {
  const HyFormula *formula = bound->formula;
  double *values = bound->machine.values;
  for (guint i = 0; i < formula->tape->n_inputs; i++) {
    const HyNode input = formula->tape->inputs[i];
    const HyNodeData *leaf = &formula->graph->nodes[input];
    if (leaf->op == HY_OP_STATE)
      values[input] = x[leaf->a];
    else if (leaf->op == HY_OP_TIME || leaf->op == HY_OP_JUMP_COUNT)
      values[input] = leaf->op == HY_OP_TIME ? t : j;
  }
  hy_machine_run(&bound->machine, formula->tape);
  for (guint i = 0; i < formula->count; i++)
    results[i] = values[formula->roots[i]];
}

void hy_bound_formula_enclose(HyBoundFormula *bound, double t, double j, const HyInterval *x,
                              HyInterval *results) {
  const HyFormula *formula = bound->formula;
  hy_machine_keep_bounds(&bound->machine);
  HyBounds *bounds = bound->machine.bounds;
  for (guint i = 0; i < formula->tape->n_inputs; i++) {
    const HyNode input = formula->tape->inputs[i];
    const HyOp op = hy_graph_op(formula->graph, input);
    if (op == HY_OP_STATE) {
      const HyInterval side = x[hy_graph_slot(formula->graph, input)];
      bounds[input] = side.low <= side.high ? (HyBounds){side.low, side.high, 0} : HY_BOUNDS_NAN;
    } else {
      const double drawn = bound->machine.values[input];
      bounds[input] = hy_bounds_around(op == HY_OP_TIME ? t : op == HY_OP_JUMP_COUNT ? j : drawn, 0);
    }
  }
  hy_machine_enclose(&bound->machine, formula->tape);
  for (guint i = 0; i < formula->count; i++)
    results[i] = (HyInterval){bounds[formula->roots[i]].low, bounds[formula->roots[i]].high};
}

void hy_bound_formula_spread(HyBoundFormula *bound, double t, double j, const double *x, double share,
                             double *results) {
  const HyFormula *formula = bound->formula;
  hy_bound_formula_run(bound, t, j, x, results);
  hy_machine_keep_bounds(&bound->machine);
  HyBounds *bounds = bound->machine.bounds;
  for (guint i = 0; i < formula->tape->n_inputs; i++) {
    const HyNode input = formula->tape->inputs[i];
    const HyOp op = hy_graph_op(formula->graph, input);
    const double value = bound->machine.values[input];
    bounds[input] = hy_bounds_around(value, fabs(value) * (op == HY_OP_STATE  ? share
                                                           : op == HY_OP_TIME ? DBL_EPSILON
                                                                              : 0));
  }
  hy_machine_enclose_outward(&bound->machine, formula->tape);
  for (guint i = 0; i < formula->count; i++) {
    const HyBounds result = bounds[formula->roots[i]];
    results[i] = result.flaws == 0 ? result.high - result.low : 0;
  }
}
