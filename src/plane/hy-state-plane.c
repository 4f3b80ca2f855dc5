#include "hy-state-plane.h"

struct HyStatePlane {
  HySystem *system;
  HyInputs *inputs;
  guint states[2];
  double *point; /* t, j and the state */

  /* Of the flow blocks and then of the jump blocks. Without f and g they are cheap to bound. */
  HyFormula *conditions;
  HyFormula *flow;
  HyBoundFormula *bound_conditions, *bound_flow;
  HyInterval *box, *truths;
  double *results;
};

static const HyBlockKind set_kinds[2] = {HY_BLOCK_FLOW, HY_BLOCK_JUMP};

static HyFormula *compile_conditions(const HySystem *system) {
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint set = 0; set < 2; set++) {
    const GPtrArray *blocks = system->blocks[set_kinds[set]];
    for (guint i = 0; i < blocks->len; i++)
      g_array_append_val(roots, ((const HyBlock *)blocks->pdata[i])->condition);
  }
  return hy_formula_new(system->graph, (const HyNode *)roots->data, roots->len);
}

HyStatePlane *hy_state_plane_new(HySystem *system, HyInputs *inputs, const guint states[2],
                                 const double *point, const HyStatePlane *older) {
  guint n_states = inputs->n_states;
  gboolean compiled = older && older->system == system;
  HyStatePlane *plane = g_new(HyStatePlane, 1);
  *plane = (HyStatePlane){
      .system = hy_system_ref(system),
      .inputs = hy_inputs_ref(inputs),
      .states = {states[0], states[1]},
      .point = g_memdup2(point, (HY_ARC_FIRST_COLUMN + n_states) * sizeof(double)),
      .conditions = compiled ? hy_formula_ref(older->conditions) : compile_conditions(system),
      .flow = compiled ? hy_formula_ref(older->flow) : hy_system_formula(system, HY_BLOCK_FLOW),
      .box = g_new(HyInterval, n_states),
  };
  plane->bound_conditions = hy_formula_bind(plane->conditions, inputs->parameters);
  plane->bound_flow = hy_formula_bind(plane->flow, inputs->parameters);
  plane->truths = g_new(HyInterval, hy_formula_count(plane->conditions));
  plane->results = g_new(double, hy_formula_count(plane->flow));
  for (guint i = 0; i < n_states; i++)
    plane->box[i] = (HyInterval){point[HY_ARC_FIRST_COLUMN + i], point[HY_ARC_FIRST_COLUMN + i]};
  return plane;
}

HyStatePlane *hy_state_plane_copy(const HyStatePlane *plane) {
  return hy_state_plane_new(plane->system, plane->inputs, plane->states, plane->point, plane);
}

void hy_state_plane_free(HyStatePlane *plane) {
  hy_bound_formula_free(plane->bound_conditions);
  hy_bound_formula_free(plane->bound_flow);
  hy_formula_unref(plane->conditions);
  hy_formula_unref(plane->flow);
  hy_inputs_unref(plane->inputs);
  hy_system_unref(plane->system);
  g_free(plane->point);
  g_free(plane->box);
  g_free(plane->truths);
  g_free(plane->results);
  g_free(plane);
}

static HyMembership membership(HyInterval truth) {
  if (truth.low > truth.high || (truth.low == 0 && truth.high == 0))
    return HY_SET_OUTSIDE;
  return truth.low > 0 || truth.high < 0 ? HY_SET_INSIDE : HY_SET_UNDECIDED;
}

static void enclose(HyRange x, HyRange y, HyMembership sets[2], gpointer data) {
  HyStatePlane *plane = data;
  plane->box[plane->states[0]] = (HyInterval){x.low, x.high};
  plane->box[plane->states[1]] = (HyInterval){y.low, y.high};
  hy_bound_formula_enclose(plane->bound_conditions, plane->point[HY_ARC_T], plane->point[HY_ARC_J],
                           plane->box, plane->truths);
  const HyInterval *truth = plane->truths;
  for (guint set = 0; set < 2; set++) {
    HyMembership in_union = HY_SET_OUTSIDE;
    for (guint i = 0; i < plane->system->blocks[set_kinds[set]]->len; i++, truth++)
      in_union = MAX(in_union, membership(*truth));
    if (sets[set] == HY_SET_UNDECIDED)
      sets[set] = in_union;
  }
}

static gboolean flow(HyPoint at, HyPoint *derivative, gpointer data) {
  HyStatePlane *plane = data;
  double *x = plane->point + HY_ARC_FIRST_COLUMN;
  x[plane->states[0]] = at.x;
  x[plane->states[1]] = at.y;
  hy_bound_formula_run(plane->bound_flow, plane->point[HY_ARC_T], plane->point[HY_ARC_J], x, plane->results);
  const double *f = plane->results + 1;
  *derivative = (HyPoint){f[plane->states[0]], f[plane->states[1]]};
  return plane->results[0] == 1;
}

HyPhasePlane hy_state_plane_describe(HyStatePlane *plane, gboolean sets, gboolean field) {
  /* With a mass matrix, f is not the direction of the flow. */
  gboolean has_mass = plane->inputs->options.mass || plane->system->option_nodes[HY_OPTION_MASS];
  return (HyPhasePlane){sets ? enclose : NULL, field && !has_mass ? flow : NULL, plane};
}
