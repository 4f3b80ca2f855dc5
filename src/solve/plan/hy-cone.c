/* Filippov's solution at the apex of a cone, for friction along v / norm(v) and for unit vector control.
 *
 * Near z = 0, f is f0 + B n with n = z / |z|, and at the apex n may be any vector of length up to 1. The
 * equivalent control (Utkin, Sliding Modes in Control and Optimization, chapter 2) is the n that gives z' =
 * 0. The state rests while that is short enough, and otherwise leaves in its direction. All this is written
 * into f as a branch for |z| = 0, so to the rest of the solver it is a model with static friction. f0 and B
 * come from f itself, at a tiny distance along each axis. */
#include "expr/hy-walk.h"
#include "solve/plan/hy-elimination.h"
#include "solve/plan/hy-vector-field.h"

#include <math.h>
#include <string.h>

/* Far below any state, with room for its fourth power. */
#define TINY 0x1p-200
#define MAX_PROTECTION 1e-14
#define MAX_COORDINATES 8
/* Cones that act on one another multiply f's size, and it is evaluated whole. Past this they are left alone.
 */
#define MAX_GROWTH 8
#define FREE_NODES 20000
/* Holding a little too long lets the state leave at a rate above rounding, which gives n a direction. */
#define BREAKAWAY (1 + 1e-7)

typedef struct {
  HyGraph *graph;
  guint n; /* states */
  HyNode divisor, length;
  HyNode z[MAX_COORDINATES];
  guint count;
} Cone;

static gboolean add_coordinate(Cone *cone, HyNode z) {
  if (cone->count == MAX_COORDINATES || !hy_node_moves(cone->graph, z))
    return FALSE;
  cone->z[cone->count++] = z;
  return TRUE;
}

/* Reads a tree of `join`: hypot of coordinates, or a sum of their squares. */
static gboolean read_coordinates(Cone *cone, HyNode node, HyOp join, guint depth) {
  const HyGraph *graph = cone->graph;
  const HyOp op = hy_graph_op(graph, node);
  if (op == join && depth < MAX_COORDINATES)
    return read_coordinates(cone, hy_graph_operand(graph, node, 0), join, depth + 1) &&
           read_coordinates(cone, hy_graph_operand(graph, node, 1), join, depth + 1);
  if (join == HY_OP_HYPOT)
    return add_coordinate(cone, node);
  return op == HY_OP_MUL && hy_graph_operand(graph, node, 0) == hy_graph_operand(graph, node, 1) &&
         add_coordinate(cone, hy_graph_operand(graph, node, 0));
}

static gboolean is_protected(const HyGraph *graph, HyNode divisor) {
  double value = 1;
  return (hy_graph_op(graph, divisor) == HY_OP_ADD || hy_graph_op(graph, divisor) == HY_OP_MAX) &&
         (hy_graph_is_constant(graph, hy_graph_operand(graph, divisor, 0), &value) ||
          hy_graph_is_constant(graph, hy_graph_operand(graph, divisor, 1), &value)) &&
         fabs(value) <= MAX_PROTECTION;
}

/* The divisor may also be a root of the length, or the length with eps added against 0/0. */
static gboolean read_cone(Cone *cone) {
  const HyGraph *graph = cone->graph;
  const HyOp outer = hy_graph_op(graph, cone->divisor);
  cone->length = cone->divisor;
  if (outer == HY_OP_SQRT || outer == HY_OP_POW || is_protected(graph, cone->divisor)) {
    const HyNode inner = hy_graph_operand(graph, cone->divisor,
                                          !hy_node_moves(graph, hy_graph_operand(graph, cone->divisor, 0)) &&
                                              outer != HY_OP_SQRT);
    cone->length = hy_graph_op(graph, inner) == HY_OP_HYPOT ? inner : cone->divisor;
  }
  const HyOp op = hy_graph_op(cone->graph, cone->length);
  return op == HY_OP_SQRT
             ? read_coordinates(cone, hy_graph_operand(cone->graph, cone->length, 0), HY_OP_ADD, 0)
             : op == HY_OP_HYPOT && read_coordinates(cone, cone->length, op, 0);
}

static HyNode length_of(HyGraph *graph, const HyNode *coordinates, guint count) {
  HyNode length = count == 1 ? hy_graph_unary(graph, HY_OP_ABS, coordinates[0]) : coordinates[0];
  for (guint k = 1; k < count; k++)
    length = hy_graph_binary(graph, HY_OP_HYPOT, length, coordinates[k]);
  return length;
}

/* Whether z' reads the length. That of a spring, whose force has the same quotient, does not. */
static gboolean is_steered(const Cone *cone, HyDerivative *along_rates) {
  HyNode rates[MAX_COORDINATES];
  for (guint k = 0; k < cone->count; k++)
    rates[k] = hy_derivative_of(along_rates, cone->z[k]);
  g_autoptr(GArray) reached = hy_graph_reach(cone->graph, rates, cone->count);
  for (guint i = 0; i < reached->len; i++)
    if (hy_graph_op(cone->graph, g_array_index(reached, HyNode, i)) == HY_OP_DIV &&
        hy_graph_operand(cone->graph, g_array_index(reached, HyNode, i), 1) == cone->divisor)
      return TRUE;
  return FALSE;
}

/* A coordinate without its fixed factor, as the spin is in hypot(v, r * spin). */
static HyNode unweighted(const HyGraph *graph, HyNode z, HyNode *weight) {
  for (guint which = 0; which < 2 && hy_graph_op(graph, z) == HY_OP_MUL; which++)
    if (!hy_node_moves(graph, hy_graph_operand(graph, z, which))) {
      *weight = hy_graph_operand(graph, z, which);
      return hy_graph_operand(graph, z, 1 - which);
    }
  return z;
}

/* The rates where z is `distance` along an axis, and after them z'. */
static HyNode *rates_at(const Cone *cone, const HyNode *rates, guint axis, double distance) {
  HyGraph *graph = cone->graph;
  HyNode *result = g_new0(HyNode, cone->n + cone->count);
  g_auto(HyNodeMap) map = {0};
  hy_node_map_set(&map, cone->length, hy_graph_constant(graph, fabs(distance)));
  if (is_protected(graph, cone->divisor))
    hy_node_map_set(&map, cone->divisor, hy_graph_constant(graph, fabs(distance)));
  for (guint k = 0; k < cone->count; k++) {
    HyNode weight = HY_NODE_ONE;
    const HyNode z = unweighted(graph, cone->z[k], &weight);
    hy_node_map_set(&map, z,
                    hy_sparse_div(graph, hy_graph_constant(graph, k == axis ? distance : 0), weight));
  }
  for (guint i = 0; i < cone->n; i++)
    result[i] = hy_graph_import(graph, graph, rates[i], &map, NULL, NULL);
  g_autoptr(HyDerivative) along = hy_derivative_new(graph, result, cone->n, HY_NODE_ONE);
  for (guint k = 0; k < cone->count; k++)
    result[cone->n + k] = hy_derivative_of(along, cone->z[k]);
  return result;
}

/* Whether the model has a branch of its own for the apex. */
static gboolean are_defined(const HyGraph *graph, const HyNode *rates, guint count) {
  g_autoptr(GArray) reached = hy_graph_reach(graph, rates, count);
  for (guint i = 0; i < reached->len; i++) {
    const HyNode node = g_array_index(reached, HyNode, i);
    double value = 0;
    if ((hy_graph_is_constant(graph, node, &value) && !isfinite(value)) ||
        (hy_graph_op(graph, node) == HY_OP_DIV && hy_graph_operand(graph, node, 1) == HY_NODE_ZERO))
      return FALSE;
  }
  return TRUE;
}

/* Fills `affine` with f0 and then the columns of B, each with the rates and z'. */
static void linearise(const Cone *cone, const HyNode *rates, HyNode *affine) {
  HyGraph *graph = cone->graph;
  const gsize width = (gsize)cone->n + cone->count;
  const HyNode half = hy_graph_constant(graph, 0.5);
  for (guint axis = 0; axis < cone->count; axis++) {
    g_autofree HyNode *ahead = rates_at(cone, rates, axis, TINY),
                      *behind = rates_at(cone, rates, axis, -TINY);
    for (gsize i = 0; i < width; i++) {
      const HyNode slope = hy_sparse_mul(graph, half, hy_sparse_sub(graph, ahead[i], behind[i]));
      affine[(axis + 1) * width + i] = slope;
      affine[i] = axis == 0 ? hy_sparse_sub(graph, ahead[i], slope) : affine[i];
    }
  }
}

/* Fills `control`, and returns its length. */
static HyNode find_control(const Cone *cone, const HyNode *affine, HyNode *control) {
  const gsize width = (gsize)cone->n + cone->count;
  g_auto(HyEquations) equations = hy_equations_new(cone->graph, cone->count);
  for (guint row = 0; row < cone->count; row++) {
    for (guint k = 0; k < cone->count; k++)
      hy_equations_row(&equations, row)[k] = affine[(k + 1) * width + cone->n + row];
    hy_equations_row(&equations, row)[cone->count] =
        hy_sparse_sub(cone->graph, HY_NODE_ZERO, affine[cone->n + row]);
  }
  hy_equations_triangulate(&equations, FALSE);
  hy_equations_solve(&equations, 0, control);
  return length_of(cone->graph, control, cone->count);
}

static gboolean is_coordinate(const Cone *cone, guint state) {
  HyNode weight = HY_NODE_ONE;
  for (guint k = 0; k < cone->count; k++)
    if (unweighted(cone->graph, cone->z[k], &weight) == hy_graph_state(cone->graph, state))
      return TRUE;
  return FALSE;
}

/* Whether the condition compares a state that no flow moves with what is fixed. */
static gboolean is_mode(const Cone *cone, const HyNode *rates, HyNode condition) {
  const HyGraph *graph = cone->graph;
  gboolean is_held = hy_op_has(hy_graph_op(graph, condition), HY_OP_COMPARES);
  for (guint k = 0; is_held && k < 2; k++) {
    const HyNode side = hy_graph_operand(graph, condition, k);
    is_held = hy_graph_op(graph, side) == HY_OP_STATE ? rates[hy_graph_slot(graph, side)] == HY_NODE_ZERO
                                                      : !hy_node_moves(graph, side);
  }
  return is_held;
}

/* Holds in the modes whose rates read the length. Any other condition is taken to go either way. */
static HyNode find_modes(const Cone *cone, const HyNode *rates) {
  HyGraph *graph = cone->graph;
  g_autoptr(GArray) reached = hy_graph_reach(graph, rates, cone->n);
  g_autofree HyNode *reads = g_new0(HyNode, hy_graph_size(graph));
  reads[cone->length] = HY_NODE_ONE;
  for (guint i = 0; i < reached->len; i++) {
    const HyNode node = g_array_index(reached, HyNode, i);
    const guint count = node > cone->length ? hy_graph_operand_count(graph, node) : 0;
    if (count > 0 && hy_graph_op(graph, node) == HY_OP_SELECT &&
        is_mode(cone, rates, hy_graph_operand(graph, node, 0))) {
      reads[node] =
          hy_graph_select(graph, hy_graph_operand(graph, node, 0), reads[hy_graph_operand(graph, node, 1)],
                          reads[hy_graph_operand(graph, node, 2)]);
      continue;
    }
    for (guint k = 0; k < count; k++)
      reads[node] = hy_graph_binary(graph, HY_OP_OR, reads[node], reads[hy_graph_operand(graph, node, k)]);
  }
  HyNode modes = HY_NODE_ZERO;
  for (guint i = 0; i < cone->n; i++)
    modes = hy_graph_binary(graph, HY_OP_OR, modes, reads[rates[i]]);
  return modes;
}

static void complete(const Cone *cone, HyNode *rates) {
  HyGraph *graph = cone->graph;
  const HyNode length = length_of(graph, cone->z, cone->count);
  /* On a line it is sign(z), along which the state slides. */
  if (cone->count == 1) {
    g_auto(HyNodeMap) map = {0};
    hy_node_map_set(&map, cone->length, length);
    for (guint i = 0; i < cone->n; i++)
      rates[i] = hy_graph_import(graph, graph, rates[i], &map, NULL, NULL);
    return;
  }
  const gsize width = (gsize)cone->n + cone->count;
  g_autofree HyNode *affine = g_new0(HyNode, (cone->count + 1) * width), *own = rates_at(cone, rates, 0, 0);
  HyNode control[MAX_COORDINATES];
  linearise(cone, rates, affine);
  const HyNode need = find_control(cone, affine, control);
  const HyNode holds = hy_graph_binary(graph, HY_OP_LE, need, hy_graph_constant(graph, BREAKAWAY));
  /* In a mode that has no such term, there is no control, and no apex to watch. */
  const HyNode is_short = hy_graph_binary(graph, HY_OP_AND, find_modes(cone, rates),
                                          hy_graph_binary(graph, HY_OP_EQ, length, HY_NODE_ZERO));
  const HyNode is_at_apex =
      hy_graph_binary(graph, HY_OP_AND, is_short,
                      hy_graph_binary(graph, HY_OP_LT, need, hy_graph_constant(graph, 1 / TINY / TINY)));
  const gboolean has_own = are_defined(graph, own + cone->n, cone->count);
  for (guint i = 0; i < cone->n; i++) {
    HyNode push = HY_NODE_ZERO;
    for (guint k = 0; k < cone->count; k++)
      push = hy_graph_binary(graph, HY_OP_ADD, push,
                             hy_sparse_mul(graph, affine[(k + 1) * width + i], control[k]));
    if (affine[i] == rates[i])
      continue;
    const HyNode resting =
        is_coordinate(cone, i) ? HY_NODE_ZERO : hy_graph_binary(graph, HY_OP_ADD, affine[i], push);
    const HyNode leaving =
        has_own ? own[i] : hy_graph_binary(graph, HY_OP_ADD, affine[i], hy_sparse_div(graph, push, need));
    rates[i] = hy_graph_select(graph, is_at_apex, hy_graph_select(graph, holds, resting, leaving), rates[i]);
  }
}

/* The cones of f, each once. */
static GArray *find_cones(const HyVectorField *field) {
  HyGraph *graph = field->graph;
  GArray *cones = g_array_new(FALSE, FALSE, sizeof(Cone));
  g_autoptr(GArray) reached = hy_graph_reach(graph, field->rates, field->n_states);
  g_autoptr(HyDerivative) along_rates = hy_derivative_new(graph, field->rates, field->n_states, HY_NODE_ONE);
  g_auto(HyNodeMap) seen = {0};
  for (guint i = 0; i < reached->len; i++) {
    if (hy_graph_op(graph, g_array_index(reached, HyNode, i)) != HY_OP_DIV)
      continue;
    Cone cone = {graph, field->n_states, hy_graph_operand(graph, g_array_index(reached, HyNode, i), 1)};
    if (!read_cone(&cone) || hy_node_is_mapped(graph, cone.length, &seen))
      continue;
    if (!is_steered(&cone, along_rates))
      continue;
    hy_node_map_set(&seen, cone.length, cone.length);
    g_array_append_val(cones, cone);
  }
  return cones;
}

void hy_vector_field_complete_cones(HyVectorField *field) {
  const gsize most_nodes = (gsize)MAX_GROWTH * hy_graph_size(field->graph) + FREE_NODES;
  g_autoptr(GArray) cones = find_cones(field);
  g_autofree HyNode *rates = g_memdup2(field->rates, (field->n_states + 1) * sizeof(HyNode));
  for (guint i = 0; i < cones->len; i++) {
    complete(&g_array_index(cones, Cone, i), rates);
    if (hy_graph_size(field->graph) > most_nodes)
      return;
  }
  memcpy(field->rates, rates, field->n_states * sizeof(HyNode));
}
