#include "system/hy-defaults.h"

#include "expr/hy-walk.h"

/* Most values are plain numbers. They stay out of the formula, so that a large table costs little. */
struct HyDefaults {
  GArray *constants; /* double, for each place of the result; 0 where the formula gives the value */
  guint n_settable;  /* how many places, from the first, have an override */
  HyFormula *formula;
  GArray *places; /* guint: where each result of the formula goes */
};

typedef struct {
  const HyGraph *source;
  HyGraph *graph;
  HyNodeMap copies;
  GArray *results; /* HyNode, for each place; HY_NODE_NONE for a constant */
  GArray *constants;
  guint n_parameters;
} Builder;

static HyNode unless_set(HyGraph *graph, guint place, HyNode value) {
  const HyNode is_set = hy_graph_parameter(graph, 2 * place);
  return hy_graph_select(graph, is_set, hy_graph_parameter(graph, 2 * place + 1), value);
}

/* A parameter, or a state in a later initial value, stands for the value that it has been given. */
static HyNode substitute(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Builder *builder = data;
  const HyOp op = hy_graph_op(builder->source, original);
  if (op != HY_OP_PARAMETER && op != HY_OP_STATE)
    return rebuilt;
  const guint place =
      hy_graph_slot(builder->source, original) + (op == HY_OP_STATE ? builder->n_parameters : 0);
  if (place >= builder->results->len)
    return HY_NODE_ZERO;
  const HyNode result = g_array_index(builder->results, HyNode, place);
  if (result != HY_NODE_NONE)
    return result;
  return unless_set(graph, place, hy_graph_constant(graph, g_array_index(builder->constants, double, place)));
}

static void add_results(Builder *builder, const GArray *nodes, gboolean can_be_set) {
  for (guint i = 0; nodes != NULL && i < nodes->len; i++) {
    const HyNode node = g_array_index(nodes, HyNode, i);
    HyNode value = HY_NODE_NONE;
    double constant = 0;
    if (!hy_graph_is_constant(builder->source, node, &constant)) {
      value = hy_graph_import(builder->graph, builder->source, node, &builder->copies, substitute, builder);
      if (can_be_set)
        value = unless_set(builder->graph, builder->results->len, value);
    }
    g_array_append_val(builder->results, value);
    g_array_append_val(builder->constants, constant);
  }
}

/* Of the results that are not constants, and then the fault that they need. */
static void make_formula(HyDefaults *defaults, HyGraph *graph, const GArray *results) {
  g_autoptr(GArray) nodes = g_array_sized_new(FALSE, FALSE, sizeof(HyNode), 1);
  defaults->places = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint place = 0; place < results->len; place++) {
    if (g_array_index(results, HyNode, place) == HY_NODE_NONE)
      continue;
    g_array_append_val(nodes, g_array_index(results, HyNode, place));
    g_array_append_val(defaults->places, place);
  }
  const HyNode fault = hy_graph_needed_fault(graph, (const HyNode *)nodes->data, nodes->len);
  g_array_append_val(nodes, fault);
  g_array_append_val(defaults->places, results->len);
  g_array_set_size(defaults->constants, results->len + 1);
  defaults->formula = hy_formula_new(graph, (const HyNode *)nodes->data, nodes->len);
}

HyDefaults *hy_defaults_new(const HySystem *system) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(HyNode));
  HyDefaults *defaults = g_new(HyDefaults, 1);
  defaults->constants = g_array_new(FALSE, TRUE, sizeof(double));
  Builder builder = {
      system->graph, graph, {0}, results, defaults->constants, hy_variables_slot_count(&system->parameters)};
  add_results(&builder, system->parameters.nodes, TRUE);
  add_results(&builder, system->states.nodes, TRUE);
  defaults->n_settable = results->len;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (option != HY_OPTION_MASS)
      add_results(&builder, system->option_nodes[option], FALSE);
  hy_node_map_clear(&builder.copies);
  make_formula(defaults, graph, results);
  return defaults;
}

void hy_defaults_free(HyDefaults *defaults) {
  if (defaults == NULL)
    return;
  g_array_unref(defaults->constants);
  hy_formula_unref(defaults->formula);
  g_array_unref(defaults->places);
  g_free(defaults);
}

double *hy_defaults_compute(const HyDefaults *defaults, const double *overrides, guint64 seed) {
  double *results = g_memdup2(defaults->constants->data, defaults->constants->len * sizeof(double));
  for (gsize place = 0; place < defaults->n_settable; place++)
    if (overrides[2 * place] != 0)
      results[place] = overrides[2 * place + 1];

  g_autoptr(HyBoundFormula) bound = hy_formula_bind(defaults->formula, overrides);
  g_autofree double *computed = g_new(double, defaults->places->len);
  hy_bound_formula_draw(bound, seed);
  hy_bound_formula_run(bound, 0, 0, NULL, computed);
  for (guint i = 0; i < defaults->places->len; i++)
    results[g_array_index(defaults->places, guint, i)] = computed[i];
  return results;
}
