#include "solve/vary/hy-linearisation.h"

#include <string.h>

/* As a share of the states' sizes: about the cube root of the rounding. */
#define DIFFERENCE_STEP 6e-6

struct HyLinearMap {
  guint count;
  HyNode *nodes; /* the values, and then their changes */
  HyTape *value_tape, *change_tape;
};

typedef struct {
  HyNode original, copy;
} Draw;

struct HyLinearisation {
  HyPlan *plan;
  guint n_forgettings;
  HyGraph *graph;
  HyMachine machine;
  HyNodeMap copies;
  HyDerivative *along;
  guint n;                 /* states, with the last one */
  HyNode *parameter_rates; /* a leaf for each parameter that moves, and else 0 */
  /* The first of n states, of n + 1 changes, of a level for each surface, and of a noise for each clock. */
  HyNode first_state, first_change, first_level, first_noise, time, jump_count;
  GArray *draws;
  GHashTable *maps;
  const double *sizes;
  gboolean is_rough;
};

static void free_map(gpointer data) {
  HyLinearMap *map = data;
  hy_tape_unref(map->value_tape);
  hy_tape_unref(map->change_tape);
  g_free(map->nodes);
  g_free(map);
}

HyLinearisation *hy_linearisation_new(HyPlan *plan, const double *parameter_rates, HyWatchdog *watchdog) {
  HyLinearisation *linear = g_new0(HyLinearisation, 1);
  HyGraph *graph = linear->graph = hy_graph_new();
  const guint n = linear->n = plan->n_states + 1;
  linear->plan = plan;
  linear->n_forgettings = plan->n_forgettings;
  hy_graph_adopt_faults(graph, plan->graph);
  linear->first_state = hy_graph_size(graph);
  for (guint i = 0; i < n; i++)
    hy_graph_state(graph, i);
  linear->first_change = hy_graph_size(graph);
  g_autofree HyNode *changes = g_new(HyNode, n + 1);
  for (guint i = 0; i <= n; i++)
    changes[i] = hy_graph_state(graph, n + i);
  linear->first_level = hy_graph_size(graph);
  for (guint i = 0; i < plan->surfaces->len; i++)
    hy_graph_leaf(graph, HY_OP_LEVEL, i);
  linear->first_noise = hy_graph_size(graph);
  for (guint i = 0; i < plan->clocks->len; i++)
    hy_graph_leaf(graph, HY_OP_LEVEL, plan->surfaces->len + i);
  linear->parameter_rates = g_new0(HyNode, plan->n_parameters + 1);
  for (guint i = 0; parameter_rates != NULL && i < plan->n_parameters; i++)
    if (parameter_rates[i] != 0)
      linear->parameter_rates[i] = hy_graph_leaf(graph, HY_OP_HELD, n + i);
  linear->time = hy_graph_time(graph);
  linear->jump_count = hy_graph_jump_count(graph);
  linear->along = hy_derivative_new(graph, changes, n, changes[n]);
  linear->draws = g_array_new(FALSE, FALSE, sizeof(Draw));
  linear->maps = g_hash_table_new_full(NULL, NULL, NULL, free_map);
  hy_graph_watch(graph, watchdog);
  return linear;
}

void hy_linearisation_free(HyLinearisation *linear) {
  if (linear == NULL)
    return;
  g_hash_table_unref(linear->maps);
  g_array_unref(linear->draws);
  g_free(linear->parameter_rates);
  hy_derivative_free(linear->along);
  hy_node_map_clear(&linear->copies);
  hy_machine_clear(&linear->machine);
  hy_graph_free(linear->graph);
  g_free(linear);
}

gboolean hy_linearisation_serves(const HyLinearisation *linear, const double *parameter_rates) {
  for (guint i = 0; parameter_rates != NULL && i < linear->plan->n_parameters; i++)
    if (parameter_rates[i] != 0 && linear->parameter_rates[i] == HY_NODE_ZERO)
      return FALSE;
  return linear->n_forgettings == linear->plan->n_forgettings;
}

void hy_linearisation_bind(HyLinearisation *linear, const double *parameter_rates) {
  hy_machine_bind(&linear->machine, linear->graph, linear->plan->machine.parameters);
  for (guint i = 0; i < linear->plan->n_parameters; i++)
    linear->machine.values[linear->parameter_rates[i]] = parameter_rates != NULL ? parameter_rates[i] : 0;
  linear->is_rough = FALSE;
}

gboolean hy_linearisation_is_rough(const HyLinearisation *linear) {
  return linear->is_rough;
}

static HyNode let_vary(HyGraph *graph, HyNode original, HyNode copy, gpointer data) {
  HyLinearisation *linear = data;
  const HyOp op = hy_graph_op(linear->plan->graph, original);
  if (op == HY_OP_HELD && hy_graph_slot(linear->plan->graph, original) >= linear->plan->n_states)
    return linear->first_noise + hy_graph_slot(linear->plan->graph, original) - linear->plan->n_states;
  if (op == HY_OP_UNIFORM || op == HY_OP_NORMAL)
    g_array_append_vals(linear->draws, &(Draw){original, copy}, 1);
  if (op == HY_OP_PARAMETER) {
    const HyNode rate = linear->parameter_rates[hy_graph_slot(linear->plan->graph, original)];
    const HyNode mover = linear->first_state + linear->n - 1;
    return rate != HY_NODE_ZERO ? hy_graph_binary(graph, HY_OP_ADD, copy, hy_sparse_mul(graph, rate, mover))
                                : copy;
  }
  return op == HY_OP_HELD ? linear->first_state + hy_graph_slot(linear->plan->graph, original) : copy;
}

const HyLinearMap *hy_linearisation_map(HyLinearisation *linear, gconstpointer key, const HyNode *nodes,
                                        guint count) {
  HyLinearMap *map = g_hash_table_lookup(linear->maps, key);
  if (map != NULL)
    return map;
  map = g_new(HyLinearMap, 1);
  *map = (HyLinearMap){count, g_new0(HyNode, 2 * (gsize)count + 1)};
  for (guint i = 0; i < count; i++) {
    map->nodes[i] =
        hy_graph_import(linear->graph, linear->plan->graph, nodes[i], &linear->copies, let_vary, linear);
    map->nodes[count + i] = hy_derivative_of(linear->along, map->nodes[i]);
  }
  hy_machine_catch_up(&linear->machine);
  map->value_tape = hy_tape_new(linear->graph, map->nodes, count);
  map->change_tape = hy_tape_new(linear->graph, map->nodes + count, count);
  g_hash_table_insert(linear->maps, (gpointer)key, map);
  return map;
}

void hy_linearisation_take_levels(HyLinearisation *linear) {
  const HyPlan *plan = linear->plan;
  for (guint i = 0; i < plan->surfaces->len; i++)
    linear->machine.values[linear->first_level + i] = *hy_plan_level(plan, hy_plan_surface(plan, i));
  for (guint i = 0; i < plan->clocks->len; i++)
    linear->machine.values[linear->first_noise + i] =
        plan->machine.values[g_array_index(plan->clocks, HyClock, i).draw];
  linear->machine.values[linear->jump_count] = plan->machine.values[plan->jump_count];
}

void hy_linearisation_take_draws(HyLinearisation *linear) {
  for (guint i = 0; i < linear->draws->len; i++) {
    const Draw draw = g_array_index(linear->draws, Draw, i);
    linear->machine.values[draw.copy] = linear->plan->machine.values[draw.original];
  }
}

void hy_linearisation_load(HyLinearisation *linear, double t, const double *x, const double *sizes) {
  memcpy(linear->machine.values + linear->first_state, x, linear->plan->n_states * sizeof(double));
  linear->machine.values[linear->first_state + linear->n - 1] = 0;
  linear->machine.values[linear->time] = t;
  linear->sizes = sizes;
}

void hy_linearisation_values(HyLinearisation *linear, const HyLinearMap *map, double *values) {
  hy_machine_run(&linear->machine, map->value_tape);
  for (guint i = 0; i < map->count; i++)
    values[i] = linear->machine.values[map->nodes[i]];
}

/* Replaces the changes that are not finite. */
static void take_differences(HyLinearisation *linear, const HyLinearMap *map, const double *dx, double dt,
                             double *changes) {
  const guint n = linear->n;
  double *x = linear->machine.values + linear->first_state, *t = linear->machine.values + linear->time;
  double length = fabs(dt);
  for (guint i = 0; i < n; i++)
    length = fmax(length, fabs(dx[i]) / linear->sizes[i]);
  const double step = DIFFERENCE_STEP / (length > 0 ? length : 1), middle_t = *t;
  g_autofree double *middle = g_memdup2(x, n * sizeof(double)),
                    *sides = g_new0(double, 2 * (gsize)map->count);
  for (gsize side = 0; side < 2; side++) {
    const double reach = side == 0 ? -step : step;
    for (guint i = 0; i < n; i++)
      x[i] = middle[i] + reach * dx[i];
    *t = middle_t + reach * dt;
    hy_linearisation_values(linear, map, sides + side * map->count);
  }
  hy_linearisation_load(linear, middle_t, middle, linear->sizes);
  for (guint i = 0; i < map->count; i++)
    if (!isfinite(changes[i]))
      changes[i] = (sides[map->count + i] - sides[i]) / (2 * step);
  linear->is_rough = TRUE;
}

void hy_linearisation_apply(HyLinearisation *linear, const HyLinearMap *map, const double *dx, double dt,
                            double *changes) {
  const guint n = linear->n;
  double *values = linear->machine.values, total = 0;
  memcpy(values + linear->first_change, dx, n * sizeof(double));
  values[linear->first_change + n] = dt;
  hy_machine_run(&linear->machine, map->change_tape);
  for (guint i = 0; i < map->count; i++)
    total += changes[i] = values[map->nodes[map->count + i]];
  if (G_UNLIKELY(!isfinite(total)))
    take_differences(linear, map, dx, dt, changes);
}
