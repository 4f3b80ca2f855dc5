#include "automaton/hy-unparse-private.h"

#include <math.h>

#include "base/hy-number.h"

#define MAX_NODES 120

typedef struct {
  HyAstPool *pool;
  const HyModes *modes;
  int room;
} Unparser;

const HyAst *hy_unparse_slot(HyAstPool *pool, const HyVariable *variable, guint slot) {
  guint place = slot - variable->first_slot;
  if (variable->rows * variable->columns == 1)
    return hy_build_name(pool, variable->name);
  gboolean is_vector = variable->rows == 1 || variable->columns == 1;
  guint row = is_vector ? place : place % variable->rows, column = place / variable->rows;
  const HyAst *index[] = {hy_build_number(pool, row + 1), hy_build_number(pool, column + 1)};
  return hy_build_call(pool, variable->name, index, is_vector ? 1 : 2);
}

static const HyAst *unparse(Unparser *unparser, HyNode node);

/* Whether it stays the same throughout a solve. */
static gboolean is_fixed(const HyGraph *graph, HyNode node) {
  return (hy_graph_uses(graph, node) & ~(HY_USES_PARAMETER | HY_USES_FAULT)) == 0;
}

static double value_of(const HyModes *modes, HyNode node) {
  g_autoptr(HyFormula) formula = hy_formula_new(modes->graph, &node, 1);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, modes->inputs->parameters);
  double value = NAN;
  hy_bound_formula_run(bound, 0, 0, modes->inputs->x0, &value);
  return value;
}

/* The graph orders the operands of + and × by age, and has no > or ≥. A writer puts constants before
 * parameters, and those before the state; in a comparison the other way round. */
static guint rank(const HyGraph *graph, HyNode node) {
  return hy_graph_uses(graph, node) == 0 ? 0 : is_fixed(graph, node) ? 1 : 2;
}

static const HyAst *comparison(Unparser *unparser, HyNode node, gboolean is_negated) {
  /* By whether it is negated, and whether the sides change places. */
  static const HyOperator less[2][2] = {{HY_OPERATOR_LT, HY_OPERATOR_GT}, {HY_OPERATOR_GE, HY_OPERATOR_LE}};
  static const HyOperator at_most[2][2] = {{HY_OPERATOR_LE, HY_OPERATOR_GE},
                                           {HY_OPERATOR_GT, HY_OPERATOR_LT}};
  const HyGraph *graph = unparser->modes->graph;
  HyOp op = hy_graph_op(graph, node);
  guint swaps = rank(graph, hy_graph_operand(graph, node, 0)) < rank(graph, hy_graph_operand(graph, node, 1));
  HyOperator sign = op == HY_OP_LT   ? less[is_negated][swaps]
                    : op == HY_OP_LE ? at_most[is_negated][swaps]
                    : is_negated     ? HY_OPERATOR_NE
                                     : HY_OPERATOR_EQ;
  const HyAst *left = unparse(unparser, hy_graph_operand(graph, node, swaps));
  return hy_build_binary(unparser->pool, sign, left,
                         unparse(unparser, hy_graph_operand(graph, node, !swaps)));
}

/* Negations go down to the comparisons, by De Morgan's laws. */
static const HyAst *condition(Unparser *unparser, HyNode node, gboolean is_negated) {
  const HyGraph *graph = unparser->modes->graph;
  HyOp op = hy_graph_op(graph, node);
  if (unparser->room-- <= 0)
    return hy_build_name(unparser->pool, "⋯");
  if (op == HY_OP_NOT)
    return condition(unparser, hy_graph_operand(graph, node, 0), !is_negated);
  if (hy_op_has(op, HY_OP_COMPARES))
    return comparison(unparser, node, is_negated);
  if (!hy_op_has(op, HY_OP_IS_LOGIC))
    return is_negated ? hy_build_unary(unparser->pool, HY_OPERATOR_NOT, unparse(unparser, node))
                      : unparse(unparser, node);
  const HyAst *left = condition(unparser, hy_graph_operand(graph, node, 0), is_negated);
  return hy_build_binary(unparser->pool,
                         (op == HY_OP_AND) != is_negated ? HY_OPERATOR_AND_THEN : HY_OPERATOR_OR_ELSE, left,
                         condition(unparser, hy_graph_operand(graph, node, 1), is_negated));
}

static const HyAst *arithmetic(Unparser *unparser, HyNode node) {
  static const HyOperator signs[HY_N_OPS] = {[HY_OP_ADD] = HY_OPERATOR_ADD,
                                             [HY_OP_SUB] = HY_OPERATOR_SUBTRACT,
                                             [HY_OP_MUL] = HY_OPERATOR_MTIMES,
                                             [HY_OP_DIV] = HY_OPERATOR_MRDIVIDE,
                                             [HY_OP_POW] = HY_OPERATOR_MPOWER};
  const HyGraph *graph = unparser->modes->graph;
  HyOp op = hy_graph_op(graph, node);
  HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  gboolean swaps =
      op == HY_OP_MUL ? rank(graph, a) > rank(graph, b) : op == HY_OP_ADD && rank(graph, a) < rank(graph, b);
  const HyAst *left = unparse(unparser, swaps ? b : a);
  if (op == HY_OP_MUL && a == b)
    return hy_build_binary(unparser->pool, HY_OPERATOR_MPOWER, left, hy_build_number(unparser->pool, 2));
  return hy_build_binary(unparser->pool, signs[op], left, unparse(unparser, swaps ? a : b));
}

/* Such an operation has the name of its function. */
static const HyAst *call(Unparser *unparser, HyNode node) {
  static const char *const names[] = {
#define HY_ROW(name, n_operands, traits) #name,
      HY_OPS(HY_ROW)
#undef HY_ROW
  };
  const HyGraph *graph = unparser->modes->graph;
  HyOp op = hy_graph_op(graph, node);
  const HyAst *arguments[2];
  char *name = g_ascii_strdown(names[op], -1);
  g_ptr_array_add(unparser->pool, name);
  for (guint i = 0; i < hy_op_operand_count(op); i++)
    arguments[i] = unparse(unparser, hy_graph_operand(graph, node, i));
  return hy_build_call(unparser->pool, name, arguments, hy_op_operand_count(op));
}

/* Its key means nothing to a reader, and its tick holds the time for which it is held. */
static const HyAst *noise(Unparser *unparser, HyNode node) {
  const HyGraph *graph = unparser->modes->graph;
  const HyAst *arguments[] = {unparse(unparser, hy_graph_operand(graph, hy_graph_operand(graph, node, 1), 1)),
                              hy_build_copy(unparser->pool, &(HyAst){HY_AST_CHARS, .text = "uniform"})};
  return hy_build_call(unparser->pool, "noise", arguments,
                       hy_graph_op(graph, node) == HY_OP_EVEN_NOISE ? 2 : 1);
}

static const HyAst *selection(Unparser *unparser, HyNode node) {
  const HyAst *parts[3];
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] = unparse(unparser, hy_graph_operand(unparser->modes->graph, node, i));
  return hy_build_cases(unparser->pool, parts[0], parts[1], parts[2]);
}

/* Constants that the compiler worked out have more digits than anyone wrote. */
static const HyAst *constant(HyAstPool *pool, double value) {
  if (fabs(value) == G_PI)
    return value > 0 ? hy_build_name(pool, "pi")
                     : hy_build_unary(pool, HY_OPERATOR_NEGATE, constant(pool, G_PI));
  return hy_build_number(pool, g_ascii_strtod(HY_ROUNDED(value, 6), NULL));
}

static const HyAst *unparse(Unparser *unparser, HyNode node) {
  const HyModes *modes = unparser->modes;
  HyAstPool *pool = unparser->pool;
  HyOp op = hy_graph_op(modes->graph, node);
  double value = 0;
  if (hy_graph_is_constant(modes->graph, node, &value))
    return constant(pool, value);
  if (op == HY_OP_STATE || op == HY_OP_PARAMETER) {
    guint slot = hy_graph_slot(modes->graph, node);
    return hy_unparse_slot(pool, (op == HY_OP_STATE ? modes->states : modes->parameters)[slot], slot);
  }
  static const char *const leaves[HY_N_OPS] = {[HY_OP_TIME] = "t",
                                               [HY_OP_JUMP_COUNT] = "j",
                                               [HY_OP_UNIFORM] = "rand",
                                               [HY_OP_NORMAL] = "randn",
                                               [HY_OP_FAULT] = "NaN"};
  if (leaves[op] != NULL)
    return hy_build_name(pool, leaves[op]);
  if (hy_op_has(op, HY_OP_GIVES_TRUTH))
    return condition(unparser, node, FALSE);
  /* What has no formula, such as a gain from lqr, may yet have a value. */
  if (unparser->room-- <= 0 || !(op == HY_OP_SELECT || hy_op_is_unary(op) || hy_op_is_binary(op)))
    return is_fixed(modes->graph, node) ? constant(pool, value_of(modes, node)) : hy_build_name(pool, "⋯");
  if (op == HY_OP_SELECT)
    return selection(unparser, node);
  if (op == HY_OP_NOISE || op == HY_OP_EVEN_NOISE)
    return noise(unparser, node);
  if (op == HY_OP_NEG)
    return hy_build_unary(pool, HY_OPERATOR_NEGATE,
                          unparse(unparser, hy_graph_operand(modes->graph, node, 0)));
  return hy_op_has(op, HY_OP_IS_ARITHMETIC) || op == HY_OP_POW ? arithmetic(unparser, node)
                                                               : call(unparser, node);
}

const HyAst *hy_unparse(HyAstPool *pool, const HyModes *modes, HyNode node) {
  return unparse(&(Unparser){pool, modes, MAX_NODES}, node);
}
