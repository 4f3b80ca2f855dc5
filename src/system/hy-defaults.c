#include "hy-defaults.h"

#include "hy-walk.h"

struct HyDefaults {
  HyFormula *formula;
};

typedef struct {
  const HyGraph *source;
  HyGraph *graph;
  HyNodeMap copies;
  GArray *results;
  guint n_parameters;
} Builder;

/* A parameter, or a state in a later initial value, stands for the value that it has been given. */
static HyNode substitute(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Builder *builder = data;
  const HyOp op = hy_graph_op(builder->source, original);
  if (op != HY_OP_PARAMETER && op != HY_OP_STATE)
    return rebuilt;
  const guint place =
      hy_graph_slot(builder->source, original) + (op == HY_OP_STATE ? builder->n_parameters : 0);
  return place < builder->results->len ? g_array_index(builder->results, HyNode, place) : HY_NODE_ZERO;
}

static void add_results(Builder *builder, const GArray *nodes, gboolean can_be_set) {
  HyGraph *graph = builder->graph;
  for (guint i = 0; nodes != NULL && i < nodes->len; i++) {
    const guint place = builder->results->len;
    HyNode value = hy_graph_import(graph, builder->source, g_array_index(nodes, HyNode, i), &builder->copies,
                                   substitute, builder);
    if (can_be_set) {
      const HyNode is_set = hy_graph_parameter(graph, 2 * place);
      value = hy_graph_select(graph, is_set, hy_graph_parameter(graph, 2 * place + 1), value);
    }
    g_array_append_val(builder->results, value);
  }
}

HyDefaults *hy_defaults_new(const HySystem *system) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(HyNode));
  Builder builder = {system->graph, graph, {0}, results, hy_variables_slot_count(&system->parameters)};
  add_results(&builder, system->parameters.nodes, TRUE);
  add_results(&builder, system->states.nodes, TRUE);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (option != HY_OPTION_MASS)
      add_results(&builder, system->option_nodes[option], FALSE);
  hy_node_map_clear(&builder.copies);

  const HyNode fault = hy_graph_needed_fault(graph, (const HyNode *)results->data, results->len);
  g_array_append_val(results, fault);
  HyDefaults *defaults = g_new(HyDefaults, 1);
  defaults->formula = hy_formula_new(graph, (const HyNode *)results->data, results->len);
  return defaults;
}

void hy_defaults_free(HyDefaults *defaults) {
  if (defaults != NULL)
    hy_formula_unref(defaults->formula);
  g_free(defaults);
}

double *hy_defaults_compute(const HyDefaults *defaults, const double *overrides, guint64 seed) {
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(defaults->formula, overrides);
  double *results = g_new(double, hy_formula_count(defaults->formula));
  hy_bound_formula_draw(bound, seed);
  hy_bound_formula_run(bound, 0, 0, NULL, results);
  return results;
}
