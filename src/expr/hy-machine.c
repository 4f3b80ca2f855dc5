#include "expr/hy-machine.h"

#include "expr/hy-graph-private.h"
#include "expr/hy-linear.h"
#include "expr/hy-walk.h"

#include <float.h>

/* Bounding a routine costs two calls for each group of its inputs. */
#define MAX_GROUPS 12
/* A backward stable routine is off by some roundings of its largest result. */
#define ROUTINE_ROUNDING (64 * DBL_EPSILON)

static HyInstruction instruction_for(const HyGraph *graph, HyNode node) {
  const HyNodeData *data = &graph->nodes[node];
  return (HyInstruction){data->op, node, data->a, hy_op_is_unary(data->op) ? data->a : data->b, data->c};
}

HyTape *hy_tape_of_nodes(const HyGraph *graph, const HyNode *order, gsize count) {
  if (!hy_graph_may_allocate(graph, count * (sizeof(HyInstruction) + sizeof(HyNode))))
    count = 0;
  HyTape *tape = g_atomic_rc_box_new0(HyTape);
  tape->code = g_new(HyInstruction, count + 1);
  tape->inputs = g_new(HyNode, count + 1);
  for (guint i = 0; i < count && hy_graph_may_step(graph); i++) {
    const HyNode node = order[i];
    if (hy_op_is_leaf(graph->nodes[node].op))
      tape->inputs[tape->n_inputs++] = node;
    else if (graph->nodes[node].op != HY_OP_RESULT && graph->nodes[node].op != HY_OP_LIST)
      tape->code[tape->length++] = instruction_for(graph, node);
  }
  tape->code[tape->length] = (HyInstruction){.op = HY_OP_CONSTANT};
  tape->inputs = g_renew(HyNode, tape->inputs, tape->n_inputs + 1);
  return tape;
}

HyTape *hy_tape_new(const HyGraph *graph, const HyNode *roots, guint count) {
  g_autoptr(GArray) order = hy_graph_reach_until(graph, roots, count, hy_node_is_hoisted, NULL);
  HyTape *tape = hy_tape_of_nodes(graph, (const HyNode *)order->data, order->len);
  hy_tape_make_stretches(tape);
  return tape;
}

HyTape *hy_tape_ref(HyTape *tape) {
  return g_atomic_rc_box_acquire(tape);
}

static void clear_tape(gpointer data) {
  const HyTape *tape = data;
  g_free(tape->code);
  g_free(tape->inputs);
}

void hy_tape_unref(HyTape *tape) {
  if (tape != NULL)
    g_atomic_rc_box_release_full(tape, clear_tape);
}

static void run_call(const HyGraph *graph, const HyInstruction *step, double *values) {
  const HyRoutineCall *call = &g_array_index(graph->calls, HyRoutineCall, step->a);
  g_autofree double *inputs = g_new(double, step->c + 1);
  for (guint i = 0; i < step->c; i++)
    inputs[i] = values[hy_graph_list(graph, step->b)[i]];
  call->routine(call->shape, inputs, values + step->result + 1);
}

static double run_rare(const HyGraph *graph, const HyInstruction *step, double *values) {
  switch (step->op) {
  case HY_OP_SELECT:
    return values[step->a] != 0 ? values[step->b] : values[step->c];
  case HY_OP_LOOKUP: {
    const HyNode chosen = hy_graph_looked_up(graph, step->result, values[step->a]);
    return chosen != HY_NODE_NONE ? values[chosen]
                                  : hy_graph_table_numbers(graph, step->b)[(gsize)values[step->a] - 1];
  }
  case HY_OP_SEARCH:
    return hy_search_edges(hy_graph_table_numbers(graph, step->b), hy_graph_table_size(graph, step->b),
                           values[step->a]);
  case HY_OP_CALL:
    run_call(graph, step, values);
    return 0;
  default:
    return hy_op_apply(step->op, values[step->a], values[step->b]);
  }
}

/* Each case ends in a jump of its own, which the processor predicts far better than one shared switch. */
void hy_machine_run(HyMachine *machine, const HyTape *tape) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
  static const void *const cases[HY_N_OPS] = {
      [0 ... HY_N_OPS - 1] = &&rare, [HY_OP_CONSTANT] = &&end,  [HY_OP_NEG] = &&neg,  [HY_OP_NOT] = &&negate,
      [HY_OP_ADD] = &&add,           [HY_OP_SUB] = &&sub,       [HY_OP_MUL] = &&mul,  [HY_OP_DIV] = &&div,
      [HY_OP_LT] = &&less,           [HY_OP_LE] = &&at_most,    [HY_OP_EQ] = &&equal, [HY_OP_AND] = &&both,
      [HY_OP_OR] = &&either,         [HY_OP_SELECT] = &&choose, [HY_OP_SIN] = &&sine, [HY_OP_COS] = &&cosine,
      [HY_OP_EXP] = &&exponential,
  };
#pragma GCC diagnostic pop
  double *const v = machine->values;
  const HyInstruction *step = tape->code;
  double a = 0;
#define YIELD(value)                                                                                         \
  for (const guint32 op = step->op; v[step->result] = (value), (++step)->op == op;)                          \
    continue;                                                                                                \
  goto *cases[step->op]
  /* In a long sum, or an `any`, each operation waits for the one before, and need not wait for memory too. */
#define YIELD_RUNNING(value)                                                                                 \
  for (const guint32 op = step->op; step->op == op;)                                                         \
    for (a = v[step->a];                                                                                     \
         v[step->result] = a = (value), ++step, step->op == op && step->a == step[-1].result;)               \
      continue;                                                                                              \
  goto *cases[step->op]

  goto *cases[step->op];
neg:
  YIELD(-v[step->a]);
add:
  YIELD_RUNNING(a + v[step->b]);
sub:
  YIELD(v[step->a] - v[step->b]);
mul:
  YIELD(v[step->a] * v[step->b]);
div:
  YIELD(v[step->a] / v[step->b]);
sine:
  YIELD(sin(v[step->a]));
cosine:
  YIELD(cos(v[step->a]));
exponential:
  YIELD(exp(v[step->a]));
less:
  YIELD(v[step->a] < v[step->b]);
at_most:
  YIELD(v[step->a] <= v[step->b]);
equal:
  YIELD(v[step->a] == v[step->b]);
  /* The graph has made the operands of logic 0 or 1. */
negate:
  YIELD(1 - v[step->a]);
both:
  YIELD_RUNNING(MIN(a, v[step->b]));
either:
  YIELD_RUNNING(MAX(a, v[step->b]));
choose:
  YIELD(v[step->a] != 0 ? v[step->b] : v[step->c]);
rare:
  YIELD(run_rare(machine->graph, step, v));
end:
  return;
#undef YIELD
#undef YIELD_RUNNING
}

static HyBounds enclose_lookup(const HyGraph *graph, const HyInstruction *step, const HyBounds *bounds) {
  const HyBounds index = bounds[step->a], otherwise = bounds[step->c];
  const double *numbers = hy_graph_table_numbers(graph, step->b);
  const gsize count = hy_graph_table_size(graph, step->b);
  const gboolean is_exact = index.low == index.high && !(index.flaws & HY_MAY_BE_NAN);
  if (hy_bounds_are_nan(index) || (is_exact && !hy_is_index(index.low, count)))
    return otherwise;
  HyBounds result = is_exact ? (HyBounds){INFINITY, -INFINITY, 0} : otherwise;
  const gsize last = (gsize)CLAMP(index.high, 0, (double)count);
  for (gsize i = (gsize)ceil(CLAMP(index.low, 1, count + 1.0)); i <= last; i++)
    result = hy_bounds_hull(result, numbers != NULL ? hy_bounds_around(numbers[i - 1], 0)
                                                    : bounds[hy_graph_operand(graph, step->b, i - 1)]);
  result.flaws |= is_exact ? 0 : HY_MAY_BREAK;
  return result;
}

/* The group in which each input of a call is varied, or MAX_GROUPS if it is a single number. A node that
 * stands at several places is varied at all of them at once, so that a symmetric matrix stays so. */
static guint group_inputs(const HyNode *inputs, guint count, const HyBounds *bounds, guint *groups) {
  guint n_varied = 0;
  for (guint i = 0; i < count; i++) {
    guint first = 0;
    const gboolean varies = bounds[inputs[i]].low != bounds[inputs[i]].high;
    while (varies && inputs[first] != inputs[i])
      first++;
    groups[i] = !varies ? MAX_GROUPS : first < i ? groups[first] : n_varied++ % MAX_GROUPS;
  }
  return MIN(n_varied, MAX_GROUPS);
}

/* Nothing is known of a routine but its values, so these bounds are an estimate: twice the sum of what each
 * input changes on its way from the middle of its bounds to their ends. That holds wherever the routine is
 * near to piecewise linear over the box, as eigenvalues and singular values are. */
static void enclose_call(const HyGraph *graph, const HyInstruction *step, HyBounds *bounds) {
  const HyRoutineCall *call = &g_array_index(graph->calls, HyRoutineCall, step->a);
  const HyNode *inputs = hy_graph_list(graph, step->b);
  const gsize count = step->c, n = call->n_results;
  g_autofree guint *groups = g_new0(guint, count + 1);
  g_autofree double *numbers = g_new0(double, count + 4 * n + 1);
  double *middle = numbers + count, *ends = middle + n, *radii = ends + 2 * n, largest = 0;
  const guint n_groups = group_inputs(inputs, count, bounds, groups);
  for (guint group = 0; group <= n_groups; group++) {
    const gboolean is_middle = group == 0;
    for (gsize end = 0; end < (is_middle ? 1 : 2); end++) {
      for (gsize i = 0; i < count; i++) {
        const HyBounds input = bounds[inputs[i]];
        numbers[i] = groups[i] == MAX_GROUPS  ? input.low
                     : groups[i] + 1 != group ? input.low / 2 + input.high / 2
                     : end == 0               ? input.low
                                              : input.high;
      }
      call->routine(call->shape, numbers, is_middle ? middle : ends + end * n);
    }
    for (gsize k = 0; k < n && !is_middle; k++)
      radii[k] +=
          2 * fmax(fabs(ends[k] - middle[k]), fabs(ends[n + k] - middle[k])) + 0 * (ends[k] + ends[n + k]);
  }
  const gboolean moves = n_groups > 0 || hy_node_moves(graph, step->result);
  for (gsize k = 0; k < n && moves; k++)
    largest = fmax(largest, fabs(middle[k]));
  for (gsize k = 0; k < n; k++) {
    const double radius = radii[k] + ROUTINE_ROUNDING * largest;
    bounds[step->result + 1 + k] = isfinite(radius) ? hy_bounds_around(middle[k], radius) : HY_BOUNDS_UNKNOWN;
  }
}

static void enclose_solution(const HyGraph *graph, const HyInstruction *step, HyBounds *bounds) {
  g_autofree HyBounds *inputs = g_new(HyBounds, step->c);
  for (guint i = 0; i < step->c; i++)
    inputs[i] = bounds[hy_graph_list(graph, step->b)[i]];
  hy_linear_enclose(hy_graph_unknowns(graph, step->result), inputs, bounds + hy_call_result(step->result, 0));
}

static HyBounds enclose_step(const HyGraph *graph, const HyInstruction *step, HyBounds *bounds) {
  switch (step->op) {
  case HY_OP_SELECT:
    return hy_bounds_select(bounds[step->a], bounds[step->b], bounds[step->c]);
  case HY_OP_LOOKUP:
    return enclose_lookup(graph, step, bounds);
  case HY_OP_SEARCH: {
    const double *edges = hy_graph_table_numbers(graph, step->b);
    const gsize count = hy_graph_table_size(graph, step->b);
    const HyBounds a = bounds[step->a];
    const double low = hy_search_edges(edges, count, a.low), high = hy_search_edges(edges, count, a.high);
    return hy_bounds_are_nan(a) ? a : (HyBounds){low, high, a.flaws | (low < high ? HY_MAY_BREAK : 0)};
  }
  case HY_OP_CALL:
    (hy_graph_unknowns(graph, step->result) > 0 ? enclose_solution : enclose_call)(graph, step, bounds);
    return HY_BOUNDS_UNKNOWN;
  default:
    if (step->op == HY_OP_MUL && step->a == step->b)
      return hy_bounds_square(bounds[step->a]);
    return hy_bounds_apply(step->op, bounds[step->a], bounds[step->b]);
  }
}

/* Member by member: a whole struct would go through the stack, and stall there. */
static inline void put(HyBounds *result, double low, double high, HyFlaws flaws) {
  result->low = low;
  result->high = high;
  result->flaws = flaws;
}

static inline void put_hull(HyBounds *result, double p, double q, double r, double s, HyFlaws flaws) {
  put(result, MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s)), flaws);
}

static inline void put_truth(HyBounds *result, gboolean surely, gboolean possibly) {
  put(result, surely, possibly, surely != possibly ? HY_MAY_BREAK : 0);
}

/* Arithmetic and logic on finite bounds are most of the work, and need none of the general rules. FALSE for
 * all else. */
G_ALWAYS_INLINE static inline gboolean enclose_common(const HyInstruction *step, HyBounds *bounds) {
  const HyOp op = step->op;
  if (op == HY_OP_CALL)
    return FALSE;
  const HyBounds a = bounds[step->a], b = bounds[step->b];
  const HyFlaws flaws = a.flaws | b.flaws;
  HyBounds *result = &bounds[step->result];
  if (G_UNLIKELY(!((a.high + b.high) - (a.low + b.low) < INFINITY) || (flaws & HY_MAY_BE_NAN)))
    return FALSE;
  if (op == HY_OP_ADD) {
    put(result, a.low + b.low, a.high + b.high, flaws);
  } else if (op == HY_OP_SUB) {
    put(result, a.low - b.high, a.high - b.low, flaws);
  } else if (op == HY_OP_MUL && step->a != step->b) {
    put_hull(result, a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high, flaws);
  } else if (op == HY_OP_MUL) {
    const double least = MAX(MAX(a.low, -a.high), 0), most = MAX(-a.low, a.high);
    put(result, least * least, most * most, flaws);
  } else if (op == HY_OP_LE) {
    put_truth(result, a.high <= b.low, a.low <= b.high);
  } else if (op == HY_OP_LT) {
    put_truth(result, a.high < b.low, a.low < b.high);
  } else if (op == HY_OP_AND) {
    put_truth(result, MIN(a.low, b.low) > 0, MIN(a.high, b.high) > 0);
  } else if (op == HY_OP_OR) {
    put_truth(result, MAX(a.low, b.low) > 0, MAX(a.high, b.high) > 0);
  } else if (op == HY_OP_NOT) {
    put_truth(result, a.high == 0, a.low == 0);
  } else if (op == HY_OP_DIV && (b.low > 0 || b.high < 0)) {
    put_hull(result, a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high, flaws);
  } else {
    return FALSE;
  }
  return TRUE;
}

G_ALWAYS_INLINE static inline void enclose_any(const HyGraph *graph, const HyInstruction *step,
                                               HyBounds *bounds) {
  if (enclose_common(step, bounds))
    return;
  const HyBounds result = enclose_step(graph, step, bounds);
  put(&bounds[step->result], result.low, result.high, result.flaws);
}

void hy_machine_enclose(HyMachine *machine, const HyTape *tape) {
  HyBounds *bounds = machine->bounds;
  for (const HyInstruction *step = tape->code, *end = step + tape->length; step < end; step++)
    enclose_any(machine->graph, step, bounds);
}

void hy_machine_enclose_outward(HyMachine *machine, const HyTape *tape) {
  for (const HyInstruction *step = tape->code; step < tape->code + tape->length; step++) {
    HyBounds *result = &machine->bounds[step->result];
    enclose_any(machine->graph, step, machine->bounds);
    if (hy_op_has(step->op, HY_OP_ROUNDS) &&
        (machine->graph->nodes[step->result].uses & (HY_USES_STATE | HY_USES_TIME))) {
      result->low *= 1 - copysign(DBL_EPSILON, result->low);
      result->high *= 1 + copysign(DBL_EPSILON, result->high);
    }
  }
}

void hy_machine_draw(HyMachine *machine, const HyTape *tape, HyRandom *random) {
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode node = tape->inputs[i];
    if (machine->graph->nodes[node].op == HY_OP_UNIFORM)
      machine->values[node] = hy_random_uniform(random);
    else if (machine->graph->nodes[node].op == HY_OP_NORMAL)
      machine->values[node] = hy_random_normal(random);
  }
}

static double first_value(HyMachine *machine, HyNode node) {
  const HyGraph *graph = machine->graph;
  const HyOp op = graph->nodes[node].op;
  double value = NAN;
  const gboolean has_no_value = op == HY_OP_FAULT || op == HY_OP_NUMBERS || op == HY_OP_LIST;
  if (hy_graph_is_constant(graph, node, &value) || has_no_value || !hy_node_is_hoisted(graph, node, NULL))
    return value;
  if (op == HY_OP_PARAMETER)
    return machine->parameters[graph->nodes[node].a];
  if (op == HY_OP_RESULT)
    return machine->values[node];
  const HyInstruction step = instruction_for(graph, node);
  return run_rare(graph, &step, machine->values);
}

static void fill_bounds(HyMachine *machine, HyNode from) {
  for (HyNode node = from; node < machine->size && hy_graph_may_step(machine->graph); node++)
    machine->bounds[node] = hy_bounds_around(machine->values[node], 0);
}

void hy_machine_catch_up(HyMachine *machine) {
  const guint from = machine->size;
  machine->size = machine->graph->size;
  if (machine->size > machine->capacity) {
    const guint more = machine->capacity / 2;
    const gboolean may_spare = machine->size < machine->capacity + more &&
                               hy_graph_may_allocate(machine->graph, more * HY_REGISTER_BYTES);
    machine->capacity = may_spare ? machine->capacity + more : machine->size;
    machine->values = g_renew(double, machine->values, machine->capacity);
    if (machine->bounds != NULL)
      machine->bounds = g_renew(HyBounds, machine->bounds, machine->capacity);
  }
  if (machine->graph->watchdog != NULL && machine->bounds != NULL)
    machine->graph->watchdog->n_registers = machine->capacity;
  for (HyNode node = from; node < machine->size && hy_graph_may_step(machine->graph); node++)
    machine->values[node] = first_value(machine, node);
  if (machine->bounds != NULL)
    fill_bounds(machine, from);
}

void hy_machine_keep_bounds(HyMachine *machine) {
  if (machine->bounds != NULL)
    return;
  machine->bounds = g_new(HyBounds, machine->capacity);
  fill_bounds(machine, 0);
}

void hy_machine_bind(HyMachine *machine, const HyGraph *graph, const double *parameters) {
  machine->graph = graph;
  machine->parameters = parameters;
  machine->size = 0;
  hy_machine_catch_up(machine);
}

void hy_machine_clear(HyMachine *machine) {
  g_free(machine->values);
  g_free(machine->bounds);
  *machine = (HyMachine){0};
}
