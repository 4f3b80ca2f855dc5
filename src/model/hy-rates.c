/* A rate needs only the components of f for the states that its operand reads, so those are resolved on
 * demand, and one that is asked for while it is being resolved is circular. Within a flow block f is that
 * block's own, so two blocks may each define one derivative by the other. Elsewhere it is chosen among the
 * blocks by their conditions. */
#include "model/hy-rates.h"

#include "expr/hy-derivative.h"
#include "expr/hy-linear.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_DEPTH 256
#define MAX_MASS_ROWS 500
/* No rule of differentiation makes more of one node. */
#define NODES_PER_DERIVATIVE 16

typedef enum {
  RATE_UNKNOWN,
  RATE_PENDING,
  RATE_KNOWN,
} Progress;

/* One meaning of f. */
typedef struct {
  HyRates *rates;
  const HyBlock *block;       /* or NULL: the first that holds */
  HyDerivative *along;        /* NULL until a rate is needed, as `progress` is */
  guint8 *progress;           /* for each state */
  HyNodeMap resolved;         /* what each node comes to */
  HyNodeMap prepared;         /* the nodes all of whose states have their rates */
  HyNodeMap marked, unmarked; /* see mark_gaps() */
} Field;

struct HyRates {
  HyCompiler *compiler;
  const HySystem *system;
  guint n_states, n_blocks;
  Field *fields; /* for each flow block, and last for all of them */
  guint depth;
  gboolean were_needed, read_jumps;
  /* Whether the value after a jump is being resolved, for each state; and last, whether D is. */
  guint8 *is_jump_pending;
};

HyRates *hy_rates_new(HyCompiler *compiler) {
  const HySystem *system = compiler->model->system;
  const GPtrArray *blocks = system->blocks[HY_BLOCK_FLOW];
  HyRates *rates = g_new(HyRates, 1);

  *rates = (HyRates){compiler, system, hy_variables_slot_count(&system->states), blocks->len,
                     g_new(Field, blocks->len + 1)};
  rates->is_jump_pending = g_new0(guint8, rates->n_states + 1);
  for (guint i = 0; i <= blocks->len; i++)
    rates->fields[i] = (Field){rates, i < blocks->len ? blocks->pdata[i] : NULL};
  return rates;
}

void hy_rates_free(HyRates *rates) {
  for (Field *field = rates->fields; field <= rates->fields + rates->n_blocks; field++) {
    hy_derivative_free(field->along);
    g_free(field->progress);
    hy_node_map_clear(&field->resolved);
    hy_node_map_clear(&field->prepared);
    hy_node_map_clear(&field->marked);
    hy_node_map_clear(&field->unmarked);
  }
  g_free(rates->is_jump_pending);
  g_free(rates->fields);
  g_free(rates);
}

static HyNode resolve(Field *field, HyNode node);

/* The right side of a state's equation. */
static HyNode right_side(Field *field, guint slot) {
  HyRates *rates = field->rates;
  HyGraph *graph = rates->compiler->graph;

  if (field->block)
    return resolve(field, field->block->values[slot]);

  HyNode value = HY_NODE_ZERO;
  for (guint i = rates->n_blocks; i-- > 0;) {
    HyNode own = right_side(&rates->fields[i], slot);
    /* A condition that decides nothing here is free to read this very rate. */
    value = i + 1 == rates->n_blocks || own == value
                ? own
                : hy_graph_select(graph, resolve(field, rates->fields[i].block->condition), own, value);
  }
  return value;
}

static void set_rate(Field *field, guint slot, HyNode rate) {
  hy_derivative_set_rate(field->along, slot, rate);
  field->progress[slot] = RATE_KNOWN;
}

static gboolean is_singular(HyCompiler *compiler, const GArray *mass, guint n) {
  HyNodes nodes = {(HyNode *)mass->data, n, n, n * n};

  for (guint i = 0; i < nodes.count; i++)
    nodes.uses |= hy_graph_uses(compiler->graph, nodes.nodes[i]);
  if (nodes.uses & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT))
    return FALSE;

  /* Its transpose, with a right side of zeros. */
  g_autofree double *system = g_renew(double, hy_compiler_at_defaults(compiler, &nodes), nodes.count + n);
  g_autofree double *results = g_new(double, n + 1);
  for (guint i = 0; i < n; i++)
    system[nodes.count + i] = 0;
  hy_linear_solve((guint[4]){n}, system, results);
  return isnan(results[0]);
}

/* With M x' = f, each rate needs all of f. */
static void solve_for_rates(Field *field, const GArray *mass, HySpan span) {
  HyCompiler *compiler = field->rates->compiler;
  const guint n = field->rates->n_states;

  if (n > MAX_MASS_ROWS)
    hy_fail(&compiler->problem, span,
            _("the mass matrix is too large for a rate: the limit is %d rows; write its formula out"),
            MAX_MASS_ROWS);
  else if (is_singular(compiler, mass, n))
    hy_fail(&compiler->problem, span, _("a rate needs a regular mass matrix; write its formula out"));
  if (compiler->problem)
    return;

  g_autofree HyNode *inputs = g_new(HyNode, (gsize)n * (n + 1));
  for (guint row = 0; row < n; row++)
    field->progress[row] = RATE_PENDING;
  for (guint row = 0; row < n; row++) {
    for (guint column = 0; column < n; column++)
      inputs[row * n + column] = resolve(field, g_array_index(mass, HyNode, column * n + row));
    inputs[n * n + row] = right_side(field, row);
  }

  HyNode call = hy_graph_solve(compiler->graph, inputs, n);
  for (guint row = 0; row < n; row++)
    set_rate(field, row, hy_call_result(call, row));
}

static void find_rate(Field *field, guint slot, HySpan span) {
  HyRates *rates = field->rates;
  const GArray *mass = rates->system->option_nodes[HY_OPTION_MASS];

  if (field->progress[slot] == RATE_PENDING) {
    g_auto(GStrv) names = hy_variables_slot_names(&rates->system->states);
    hy_fail(&rates->compiler->problem, span,
            _("this is circular: the rate needs %s', which needs the rate; solve the equations for %s'"),
            names[slot], names[slot]);
  } else if (field->progress[slot] == RATE_UNKNOWN && mass && mass->len > 0) {
    solve_for_rates(field, mass, span);
  } else if (field->progress[slot] == RATE_UNKNOWN) {
    field->progress[slot] = RATE_PENDING;
    set_rate(field, slot, right_side(field, slot));
  }
}

static gboolean is_prepared(const HyGraph *graph, HyNode node, gconstpointer prepared) {
  return !hy_node_moves(graph, node) || hy_node_is_mapped(graph, node, prepared);
}

static gboolean has_formula(const HyRates *rates, HyNode node, HySpan span) {
  HyCompiler *compiler = rates->compiler;
  const GArray *nonnegative = rates->system->option_nodes[HY_OPTION_NONNEGATIVE];

  if (rates->depth >= MAX_DEPTH)
    return hy_fail(&compiler->problem, span, _("rates need one another too deeply: the limit is %d levels"),
                   MAX_DEPTH);
  if (hy_graph_uses(compiler->graph, node) & HY_USES_OPAQUE)
    return hy_fail(&compiler->problem, span,
                   _("this has no rate, since it calls a function that has a value but no formula, such as "
                     "expm or eig of the state"));
  if (nonnegative && nonnegative->len > 0)
    return hy_fail(&compiler->problem, span,
                   _("a rate cannot follow the option nonnegative; write that condition into the flow"));
  return TRUE;
}

/* A branch that is NaN, as after() is outside D, has no rate. As a constant it would have the rate 0, so it
 * is NaN * t while it is differentiated. */
static HyNode mark_gaps(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  if (hy_graph_op(graph, rebuilt) != HY_OP_SELECT)
    return rebuilt;

  HyNode branches[2];
  for (guint i = 0; i < 2; i++) {
    double value = 0;
    branches[i] = hy_graph_operand(graph, rebuilt, i + 1);
    if (hy_graph_is_constant(graph, branches[i], &value) && isnan(value))
      branches[i] = hy_graph_binary(graph, HY_OP_MUL, branches[i], hy_graph_time(graph));
  }
  return hy_graph_select(graph, hy_graph_operand(graph, rebuilt, 0), branches[0], branches[1]);
}

/* Else the rate would seem to depend on t. */
static HyNode unmark_gaps(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  for (guint i = 0; hy_graph_op(graph, rebuilt) == HY_OP_MUL && i < 2; i++) {
    double value = 0;
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, rebuilt, i), &value) && isnan(value))
      return hy_graph_operand(graph, rebuilt, i);
  }
  return rebuilt;
}

/* `node` is resolved. */
static HyNode differentiate(Field *field, HyNode node, HySpan span) {
  HyRates *rates = field->rates;
  HyGraph *graph = rates->compiler->graph;
  HyDiagnostic **problem = &rates->compiler->problem;

  if (*problem || !has_formula(rates, node, span))
    return HY_NODE_ZERO;
  if (!field->along) {
    g_autofree HyNode *zeros = g_new0(HyNode, rates->n_states + 1);
    field->along = hy_derivative_new(graph, zeros, rates->n_states, HY_NODE_ONE);
    field->progress = g_new0(guint8, rates->n_states + 1);
  }

  g_autoptr(GArray) reach = hy_graph_reach_until(graph, &node, 1, is_prepared, &field->prepared);
  rates->depth++;
  for (guint i = 0; i < reach->len && !*problem; i++) {
    HyNode part = g_array_index(reach, HyNode, i);
    if (hy_graph_op(graph, part) == HY_OP_STATE)
      find_rate(field, hy_graph_slot(graph, part), span);
    hy_node_map_set(&field->prepared, part, part);
  }
  rates->depth--;
  if (hy_graph_size(graph) + (guint64)NODES_PER_DERIVATIVE * reach->len > HY_MAX_NODES)
    hy_fail(problem, span, _("this rate is too large: the limit is %u operations in the model"),
            HY_MAX_NODES);
  if (*problem)
    return HY_NODE_ZERO;

  HyNode rate =
      hy_derivative_of(field->along, hy_graph_import(graph, graph, node, &field->marked, mark_gaps, NULL));
  /* Where the value is an error, such as an index out of range, so is its rate. */
  return hy_graph_select(graph, hy_graph_needed_fault(graph, &node, 1), node,
                         hy_graph_import(graph, graph, rate, &field->unmarked, unmark_gaps, NULL));
}

/* Resolves a part of a jump block: the value of the state `slot`, or with n_states its condition. */
static HyNode resolve_in_jump(HyRates *rates, const HyBlock *block, guint slot, HySpan span) {
  if (rates->is_jump_pending[slot])
    hy_fail(&rates->compiler->problem, span,
            _("this is circular: “after” needs the jump blocks, which need it; write the new value out"));
  else if (rates->depth >= MAX_DEPTH)
    hy_fail(&rates->compiler->problem, span,
            _("values after a jump need one another too deeply: the limit is %d levels"), MAX_DEPTH);
  rates->is_jump_pending[slot] = TRUE;
  rates->depth++;

  HyNode node = resolve(&rates->fields[rates->n_blocks],
                        slot < rates->n_states ? block->values[slot] : block->condition);
  rates->depth--;
  rates->is_jump_pending[slot] = FALSE;
  return node;
}

typedef struct {
  HyRates *rates;
  const HyBlock *block;
  HySpan span;
} Jump;

static HyNode take_jump(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Jump *jump = data;

  if (hy_graph_op(graph, original) == HY_OP_STATE)
    return resolve_in_jump(jump->rates, jump->block, hy_graph_slot(graph, original), jump->span);
  if (hy_graph_op(graph, original) == HY_OP_JUMP_COUNT)
    return hy_graph_binary(graph, HY_OP_ADD, original, HY_NODE_ONE);
  return rebuilt;
}

static gboolean draws(const HyRates *rates, const HyBlock *block) {
  for (guint slot = 0; slot < rates->n_states; slot++)
    if (hy_graph_uses(rates->compiler->graph, block->values[slot]) & HY_USES_RANDOM)
      return TRUE;
  return FALSE;
}

/* `node` is resolved. A block that draws is an error where it is the first to hold, or at once if all do. */
static HyNode after_jump(HyRates *rates, HyNode node, HySpan span) {
  HyCompiler *compiler = rates->compiler;
  HyGraph *graph = compiler->graph;
  const GPtrArray *blocks = rates->system->blocks[HY_BLOCK_JUMP];
  g_autoptr(HyDiagnostic) is_random =
      hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, span,
                        _("the jump draws random numbers, so there is no one value after it; draw them "
                          "into a state at the jump before, or use a parameter"));
  HyNode value = hy_graph_constant(graph, NAN);
  guint n_random = 0;

  for (guint i = blocks->len; i-- > 0 && !compiler->problem;) {
    Jump jump = {rates, blocks->pdata[i], span};
    g_auto(HyNodeMap) map = {0};
    gboolean has_draw = draws(rates, jump.block);
    HyNode own = has_draw ? hy_fault_node(graph, is_random)
                          : hy_graph_import(graph, graph, node, &map, take_jump, &jump);

    n_random += has_draw;
    value = hy_graph_select(graph, resolve_in_jump(rates, jump.block, rates->n_states, span), own, value);
    if (hy_graph_size(graph) > HY_MAX_NODES)
      hy_fail(&compiler->problem, span, _("this is too large: the limit is %u operations in the model"),
              HY_MAX_NODES);
  }
  if (n_random > 0 && n_random == blocks->len)
    hy_fail_with(&compiler->problem, g_steal_pointer(&is_random));
  return value;
}

static HyNode replace_stand_in(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  Field *field = data;
  HyRates *rates = field->rates;
  const HyStandIn *stand_in = hy_graph_op(graph, original) == HY_OP_RESULT
                                  ? g_hash_table_lookup(rates->compiler->rates, GUINT_TO_POINTER(original))
                                  : NULL;

  if (!stand_in)
    return rebuilt;
  *(stand_in->is_after ? &rates->read_jumps : &rates->were_needed) = TRUE;

  HyNode operand = hy_graph_operand(graph, hy_graph_operand(graph, original, 0), 0);
  if (stand_in->is_after)
    return after_jump(rates, resolve(&rates->fields[rates->n_blocks], operand), stand_in->span);
  return differentiate(field, resolve(field, operand), stand_in->span);
}

static HyNode resolve(Field *field, HyNode node) {
  HyCompiler *compiler = field->rates->compiler;

  /* A stand-in is opaque, and so is whatever reads one. */
  if (compiler->problem || !(hy_graph_uses(compiler->graph, node) & HY_USES_OPAQUE))
    return node;
  return hy_graph_import(compiler->graph, compiler->graph, node, &field->resolved, replace_stand_in, field);
}

static gboolean resolve_all(Field *field, HyNode *nodes, guint count) {
  const HyCompiler *compiler = field->rates->compiler;

  for (guint i = 0; i < count && g_hash_table_size(compiler->rates) > 0; i++)
    nodes[i] = resolve(field, nodes[i]);
  return !compiler->problem;
}

gboolean hy_rates_resolve(HyRates *rates, HyNode *nodes, guint count) {
  return resolve_all(&rates->fields[rates->n_blocks], nodes, count);
}

gboolean hy_rates_resolve_system(HyRates *rates, HySystem *system) {
  GArray *mass = system->option_nodes[HY_OPTION_MASS], *outputs = system->outputs.nodes;

  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint i = 0; i < system->blocks[kind]->len; i++) {
      HyBlock *block = system->blocks[kind]->pdata[i];
      resolve_all(&rates->fields[kind == HY_BLOCK_FLOW ? i : rates->n_blocks], block->values,
                  rates->n_states);
      hy_rates_resolve(rates, &block->condition, 1);
    }
  for (guint i = 0; i < system->stops->len; i++)
    hy_rates_resolve(rates, &g_array_index(system->stops, HyStop, i).condition, 1);
  for (guint i = 0; i < system->measures->len; i++)
    hy_rates_resolve(rates, &g_array_index(system->measures, HyMeasureDefinition, i).value, 1);
  return (!mass || hy_rates_resolve(rates, (HyNode *)mass->data, mass->len)) &&
         hy_rates_resolve(rates, (HyNode *)outputs->data, outputs->len);
}

gboolean hy_rates_were_needed(const HyRates *rates) {
  return rates->were_needed;
}

gboolean hy_rates_read_jumps(const HyRates *rates) {
  return rates->read_jumps;
}
