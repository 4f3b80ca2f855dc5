/* A mode variable is a component of the state that no flow moves, and that jumps keep among a few whole
 * values. The search starts with every component that may be one, and walks from the initial mode along each
 * jump block that can hold. Where a block's result depends on the rest of the state, it splits on the
 * conditions in that result until each case is a mode. A component that gets any other value, or too many, is
 * dropped, and the walk starts again.
 *
 * Along the way it propagates constants (Kildall, 1973): a ball that is laid to rest with v = 0 has no edge
 * that needs v < 0. */
#include "automaton/hy-modes-private.h"

#include "automaton/hy-automaton.h"
#include "automaton/hy-logic-private.h"
#include "equations/hy-fold.h"

#define MAX_UNNAMED_VARIABLES 24
/* The walk goes past what is drawn, since dropping a variable may yet bring the modes down to a few. */
#define MAX_WALKED 100
#define MAX_WALKED_EDGES 200
#define MAX_STATES_WITH_FACTS 64
#define MAX_CASES 256
#define WORK 400000

static HyNode to_number(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const HyModes *modes = data;
  return hy_graph_op(graph, rebuilt) == HY_OP_PARAMETER
             ? hy_graph_constant(graph, modes->inputs->parameters[hy_graph_slot(graph, rebuilt)])
             : rebuilt;
}

static HyNode with_numbers(HyModes *modes, HyNode node) {
  return hy_graph_import(modes->graph, modes->graph, node, &modes->numbers, to_number, modes);
}

static gboolean is_of_parameters(const HyGraph *graph, HyNode node) {
  return hy_graph_uses(graph, node) == HY_USES_PARAMETER;
}

typedef struct {
  HyModes *modes;
  const double *values; /* or NULL */
} Substitution;

static HyNode substitute_state(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const double *values = ((const Substitution *)data)->values;
  HyOp op = hy_graph_op(graph, rebuilt);
  if (op == HY_OP_STATE && values != NULL && !isnan(values[hy_graph_slot(graph, rebuilt)]))
    return hy_graph_constant(graph, values[hy_graph_slot(graph, rebuilt)]);
  if (op == HY_OP_MUL && hy_graph_operand(graph, rebuilt, 0) == HY_NODE_ZERO)
    return HY_NODE_ZERO;
  /* −0 is a constant of its own. */
  double value = 1;
  return hy_graph_is_constant(graph, rebuilt, &value) && value == 0 ? HY_NODE_ZERO : rebuilt;
}

static HyNode substitute_mode(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  HyModes *modes = ((Substitution *)data)->modes;
  HyOp op = hy_graph_op(graph, rebuilt);
  const HyVariable *parameter =
      op == HY_OP_PARAMETER ? modes->parameters[hy_graph_slot(graph, rebuilt)] : NULL;
  if (parameter != NULL ? parameter->is_minor || hy_fold_takes(parameter)
                        : hy_op_has(op, HY_OP_GIVES_TRUTH) && is_of_parameters(graph, rebuilt))
    return with_numbers(modes, rebuilt);
  return substitute_state(graph, original, rebuilt, data);
}

HyNode hy_modes_import(HyModes *modes, HyMode *mode, HyNode node) {
  return hy_graph_import(modes->graph, modes->model->system->graph, node, &mode->nodes, substitute_mode,
                         &(Substitution){modes, mode->values});
}

static HyNode with_facts(HyModes *modes, HyMode *mode, HyNode node) {
  return hy_graph_import(modes->graph, modes->graph, with_numbers(modes, node), &mode->numbers,
                         substitute_state, &(Substitution){modes, mode->facts});
}

gboolean hy_modes_may_hold(HyModes *modes, HyMode *mode, HyNode condition) {
  return hy_logic_may_hold(modes->graph, with_facts(modes, mode, condition), &modes->work);
}

static HyNode both(HyModes *modes, HyNode a, HyNode b) {
  return hy_graph_binary(modes->graph, HY_OP_AND, a, b);
}

static HyNode only_first(HyModes *modes, HyNode a, HyNode b) {
  return both(modes, a, hy_graph_unary(modes->graph, HY_OP_NOT, b));
}

typedef struct {
  HyModes *modes;
  HyMode *mode;
  HyNode condition;
} Assumption;

static HyNode decide(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Assumption *given = data;
  if (!hy_op_has(hy_graph_op(graph, rebuilt), HY_OP_GIVES_TRUTH))
    return substitute_state(graph, original, rebuilt, &(Substitution){0});
  if (!hy_modes_may_hold(given->modes, given->mode, both(given->modes, given->condition, rebuilt)))
    return HY_NODE_ZERO;
  return hy_modes_may_hold(given->modes, given->mode, only_first(given->modes, given->condition, rebuilt))
             ? rebuilt
             : HY_NODE_ONE;
}

HyNode hy_modes_assume(HyModes *modes, HyMode *mode, HyNode condition, HyNode node) {
  hy_graph_rewrite(modes->graph, &node, 1, decide, &(Assumption){modes, mode, condition});
  return node;
}

static guint slot_at(const HyModes *modes, guint place) {
  return g_array_index(modes->slots, guint, place);
}

static double *new_unknowns(const HyModes *modes) {
  double *values = g_new(double, modes->inputs->n_states);
  for (guint slot = 0; slot < modes->inputs->n_states; slot++)
    values[slot] = NAN;
  return values;
}

static void mode_free(gpointer data) {
  HyMode *mode = data;
  hy_node_map_clear(&mode->nodes);
  hy_node_map_clear(&mode->numbers);
  g_array_unref(mode->flows);
  g_array_unref(mode->stops);
  g_array_unref(mode->transitions);
  g_free(mode->values);
  g_free(mode->facts);
  g_free(mode);
}

static gboolean admits_value(const HyModes *modes, guint slot, double value) {
  if (modes->states[slot]->value_names != NULL)
    return TRUE;
  double seen[HY_AUTOMATON_MAX_VALUES] = {value};
  guint n_seen = 1;
  for (guint i = 0; i < modes->modes->len; i++) {
    double other = ((HyMode *)modes->modes->pdata[i])->values[slot];
    guint k = 0;
    while (k < n_seen && seen[k] != other)
      k++;
    if (k == G_N_ELEMENTS(seen))
      return FALSE;
    seen[k] = other;
    n_seen = MAX(n_seen, k + 1);
  }
  return isfinite(value) && value == round(value);
}

static void find_flows(HyModes *modes, HyMode *mode) {
  HyNode open = HY_NODE_ONE;
  for (guint i = 0; i < modes->model->system->blocks[HY_BLOCK_FLOW]->len; i++) {
    HyNode condition = hy_modes_import(modes, mode, hy_modes_block(modes, HY_BLOCK_FLOW, i)->condition);
    if (hy_modes_may_hold(modes, mode, both(modes, open, condition)))
      g_array_append_val(mode->flows, i);
    open = only_first(modes, open, condition);
  }
}

/* The mode of a state. It is added while there are fewer than `most`; else the result is G_MAXUINT. */
static guint find_mode(HyModes *modes, const double *state, guint most) {
  for (guint i = 0; i < modes->modes->len; i++) {
    const double *values = ((HyMode *)modes->modes->pdata[i])->values;
    guint place = 0;
    while (place < modes->slots->len && values[slot_at(modes, place)] == state[slot_at(modes, place)])
      place++;
    if (place == modes->slots->len)
      return i;
  }
  for (guint place = 0; place < modes->slots->len; place++)
    if (!admits_value(modes, slot_at(modes, place), state[slot_at(modes, place)]))
      modes->rejected = place;
  if (modes->modes->len >= most || modes->rejected != G_MAXUINT)
    return G_MAXUINT;
  HyMode *mode = g_new0(HyMode, 1);
  mode->values = new_unknowns(modes);
  for (guint place = 0; place < modes->slots->len; place++)
    mode->values[slot_at(modes, place)] = state[slot_at(modes, place)];
  mode->flows = g_array_new(FALSE, FALSE, sizeof(guint));
  mode->transitions = g_array_new(FALSE, FALSE, sizeof(HyTransition));
  mode->stops = g_array_new(FALSE, FALSE, sizeof(guint));
  mode->is_due = TRUE;
  g_ptr_array_add(modes->modes, mode);
  find_flows(modes, mode);
  return modes->modes->len - 1;
}

static gboolean stays_in(HyModes *modes, HyMode *mode, guint slot) {
  for (guint i = 0; i < mode->flows->len; i++) {
    const HyBlock *flow = hy_modes_block(modes, HY_BLOCK_FLOW, g_array_index(mode->flows, guint, i));
    if (hy_modes_import(modes, mode, flow->values[slot]) != HY_NODE_ZERO)
      return FALSE;
  }
  return TRUE;
}

/* A fact is lost, and its mode walked again, as soon as one way in disagrees. */
static void meet_facts(HyModes *modes, HyMode *from, const HyBlock *block, HyMode *to) {
  gboolean is_first = to->facts == NULL;
  if (is_first)
    to->facts = new_unknowns(modes);
  for (guint slot = 0; modes->inputs->n_states <= MAX_STATES_WITH_FACTS && slot < modes->inputs->n_states;
       slot++) {
    if (is_first ? !stays_in(modes, to, slot) : isnan(to->facts[slot]))
      continue;
    double value = NAN;
    hy_graph_is_constant(modes->graph,
                         with_facts(modes, from, hy_modes_import(modes, from, block->values[slot])), &value);
    if (value == to->facts[slot])
      continue;
    to->facts[slot] = is_first ? value : NAN;
    to->is_due = TRUE;
    hy_node_map_clear(&to->numbers);
  }
}

/* One block, in one mode. */
typedef struct {
  HyModes *modes;
  HyMode *mode;
  HyTransition transition;
  guint n_cases;
} Split;

static void add_case(Split *split, const HyNode *values, HyNode branch) {
  HyModes *modes = split->modes;
  g_autofree double *state = new_unknowns(modes);
  for (guint place = 0; place < modes->slots->len; place++) {
    guint slot = slot_at(modes, place);
    hy_graph_is_constant(modes->graph, values[place], &state[slot]);
    /* The solver ends there with an error. */
    if (modes->states[slot]->value_names != NULL && !hy_variable_value_name(modes->states[slot], state[slot]))
      return;
  }
  HyTransition added = split->transition;
  added.to = find_mode(modes, state, modes->is_partial ? 0 : MAX_WALKED);
  added.branch = branch;
  if (added.to == G_MAXUINT)
    return;
  meet_facts(modes, split->mode, hy_modes_block(modes, added.kind, added.block),
             modes->modes->pdata[added.to]);
  for (guint i = 0; i < split->mode->transitions->len; i++) {
    HyTransition *other = &g_array_index(split->mode->transitions, HyTransition, i);
    if (other->kind == added.kind && other->block == added.block && other->to == added.to) {
      other->branch = hy_graph_binary(modes->graph, HY_OP_OR, other->branch, branch);
      return;
    }
  }
  g_array_append_val(split->mode->transitions, added);
}

/* The outermost part of a value that has only a few values itself, all whole and within `range`; else
 * HY_NODE_NONE. */
static HyNode find_pivot(HyModes *modes, guint slot, HyNode value, HyBounds *range) {
  const HyGraph *graph = modes->graph;
  g_autoptr(GArray) nodes = hy_graph_reach(graph, &value, 1);
  GStrv names = modes->states[slot]->value_names;
  for (guint i = nodes->len; i-- > 0;) {
    HyNode node = g_array_index(nodes, HyNode, i);
    HyOp op = hy_graph_op(graph, node);
    if (op == HY_OP_SELECT || hy_op_has(op, HY_OP_GIVES_TRUTH)) {
      *range = (HyBounds){0, 1, 0};
      return op == HY_OP_SELECT ? hy_graph_operand(graph, node, 0) : node;
    }
    gboolean rounds = hy_op_has(op, HY_OP_MAKES_WHOLE) || op == HY_OP_SIGN;
    /* u+ = u_max is an input that is held, and keeps its symbol. But in a script all constants are
     * parameters. */
    gboolean counts = op == HY_OP_MOD || op == HY_OP_REM || op == HY_OP_MIN || op == HY_OP_MAX ||
                      modes->model->matlab_path != NULL;
    if (!rounds && !(counts && is_of_parameters(graph, node)))
      continue;
    *range = hy_logic_bounds(graph, with_numbers(modes, node));
    if (range->high - range->low < HY_AUTOMATON_MAX_VALUES)
      return node;
  }
  *range = (HyBounds){1, names != NULL ? g_strv_length(names) : 0, 0};
  if (names == NULL)
    return HY_NODE_NONE;
  /* The compiler keeps such a state among its names by looking the value up. */
  return hy_graph_op(graph, value) == HY_OP_LOOKUP ? hy_graph_operand(graph, value, 0) : value;
}

static HyNode replace(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const HyNode *pair = data;
  return original == pair[0] ? pair[1] : substitute_state(graph, original, rebuilt, &(Substitution){0});
}

/* A sign is told by comparing its operand, which a guard may have decided already. */
static HyNode takes_value(HyGraph *graph, HyNode pivot, HyNode value) {
  if (hy_graph_op(graph, pivot) != HY_OP_SIGN)
    return hy_graph_binary(graph, HY_OP_EQ, pivot, value);
  HyNode operand = hy_graph_operand(graph, pivot, 0);
  return value == HY_NODE_ONE
             ? hy_graph_binary(graph, HY_OP_LT, HY_NODE_ZERO, operand)
             : hy_graph_binary(graph, value == HY_NODE_ZERO ? HY_OP_EQ : HY_OP_LT, operand, HY_NODE_ZERO);
}

/* `values` are those of the mode variables after the jump, where `branch` holds. */
static void split_cases(Split *split, const HyNode *values, HyNode branch) {
  HyModes *modes = split->modes;
  HyGraph *graph = modes->graph;
  guint place = 0, count = modes->slots->len;
  if (modes->rejected != G_MAXUINT ||
      !hy_modes_may_hold(modes, split->mode, both(modes, split->transition.taken, branch)))
    return;
  while (place < count && hy_graph_is_constant(graph, values[place], NULL))
    place++;
  if (place == count) {
    add_case(split, values, branch);
    return;
  }
  if (hy_graph_op(graph, values[place]) == HY_OP_FAULT)
    return;
  HyBounds range;
  HyNode pivot = find_pivot(modes, slot_at(modes, place), values[place], &range);
  if (pivot == HY_NODE_NONE || ++split->n_cases > MAX_CASES) {
    modes->rejected = place;
    return;
  }
  gboolean is_condition = hy_op_has(hy_graph_op(graph, pivot), HY_OP_GIVES_TRUTH);
  /* Which number is drawn, or set, is no guard. */
  gboolean is_silent =
      !is_condition && !hy_node_moves(graph, pivot) && !(hy_graph_uses(graph, pivot) & HY_USES_JUMP_COUNT);
  for (guint k = 0; k <= (guint)(range.high - range.low); k++) {
    HyNode pair[] = {pivot, hy_graph_constant(graph, range.low + k + 0.0)};
    g_autofree HyNode *rest = g_memdup2(values, count * sizeof(HyNode));
    hy_graph_rewrite(graph, rest, count, replace, pair);
    HyNode test = takes_value(graph, pivot, pair[1]);
    if (hy_modes_may_hold(modes, split->mode, test))
      split_cases(split, rest, is_silent ? branch : both(modes, branch, test));
  }
}

/* Returns where none holds. */
static HyNode find_stops(HyModes *modes, HyMode *mode) {
  const GArray *stops = modes->model->system->stops;
  HyNode open = HY_NODE_ONE;
  g_array_set_size(mode->stops, 0);
  for (guint i = 0; i < stops->len; i++) {
    HyNode condition = hy_modes_import(modes, mode, g_array_index(stops, HyStop, i).condition);
    if (hy_modes_may_hold(modes, mode, both(modes, open, condition)))
      g_array_append_val(mode->stops, i);
    open = only_first(modes, open, condition);
  }
  return open;
}

/* `open` is where nothing comes before these blocks. */
static void find_transitions(HyModes *modes, HyMode *mode, HyBlockKind kind, HyNode open) {
  g_autofree HyNode *values = g_new(HyNode, modes->slots->len + 1);
  for (guint i = 0; i < modes->model->system->blocks[kind]->len; i++) {
    const HyBlock *block = hy_modes_block(modes, kind, i);
    HyNode guard = hy_modes_import(modes, mode, block->condition), taken = both(modes, open, guard);
    if (taken == HY_NODE_ZERO)
      continue;
    for (guint place = 0; place < modes->slots->len; place++)
      values[place] = hy_modes_import(modes, mode, block->values[slot_at(modes, place)]);
    guint first = mode->transitions->len;
    split_cases(&(Split){modes, mode, {kind, i, .guard = guard, .taken = taken}}, values, HY_NODE_ONE);
    for (guint k = first; k < mode->transitions->len; k++) {
      HyTransition *added = &g_array_index(mode->transitions, HyTransition, k);
      added->taken = both(modes, taken, added->branch);
      if (!hy_modes_may_hold(modes, mode, only_first(modes, guard, added->branch)))
        added->branch = HY_NODE_ONE;
    }
    if (kind == HY_BLOCK_ZENO || modes->inputs->options.blocks == HY_BLOCKS_FIRST)
      open = only_first(modes, open, guard);
  }
}

static gboolean jumps_lead(const HyModes *modes, guint from, guint to, gboolean *is_seen) {
  const GArray *transitions = ((HyMode *)modes->modes->pdata[from])->transitions;
  is_seen[from] = TRUE;
  for (guint i = 0; i < transitions->len; i++) {
    const HyTransition *next = &g_array_index(transitions, HyTransition, i);
    if (next->kind == HY_BLOCK_JUMP &&
        (next->to == to || (!is_seen[next->to] && jumps_lead(modes, next->to, to, is_seen))))
      return TRUE;
  }
  return FALSE;
}

/* Jumps can pile up only in a mode to which they come back. */
static gboolean may_be_zeno(const HyModes *modes, guint index) {
  gboolean is_seen[MAX_WALKED] = {FALSE};
  return modes->model->system->blocks[HY_BLOCK_ZENO]->len > 0 &&
         (modes->is_partial || jumps_lead(modes, index, index, is_seen));
}

static guint count_edges(const HyModes *modes) {
  guint count = 0;
  for (guint i = 0; i < modes->modes->len; i++) {
    const HyMode *mode = modes->modes->pdata[i];
    count += mode->transitions->len + mode->stops->len;
  }
  return count;
}

static void walk(HyModes *modes) {
  for (gboolean is_busy = TRUE; is_busy;) {
    is_busy = FALSE;
    for (guint i = 0; i < modes->modes->len && modes->rejected == G_MAXUINT; i++) {
      HyMode *mode = modes->modes->pdata[i];
      if (!mode->may_be_zeno && may_be_zeno(modes, i))
        mode->may_be_zeno = mode->is_due = TRUE;
      if (!mode->is_due)
        continue;
      if (!modes->is_partial && count_edges(modes) > MAX_WALKED_EDGES)
        return;
      is_busy = TRUE;
      mode->is_due = FALSE;
      g_array_set_size(mode->transitions, 0);
      find_transitions(modes, mode, HY_BLOCK_JUMP, find_stops(modes, mode));
      if (mode->may_be_zeno)
        find_transitions(modes, mode, HY_BLOCK_ZENO, HY_NODE_ONE);
    }
  }
}

/* The mode of a state, of which nothing else is known. */
static guint enter(HyModes *modes, const double *state) {
  guint index = find_mode(modes, state, HY_AUTOMATON_MAX_MODES);
  HyMode *mode = index != G_MAXUINT ? modes->modes->pdata[index] : NULL;
  if (mode != NULL && mode->facts == NULL)
    mode->facts = new_unknowns(modes);
  return index;
}

guint hy_modes_block_number(const HySystem *system, HyBlockKind kind, guint index) {
  return kind == HY_BLOCK_ZENO ? system->blocks[HY_BLOCK_JUMP]->len + index : index;
}

static gpointer step_key(guint from, guint block, guint to) {
  return GUINT_TO_POINTER((block * HY_AUTOMATON_MAX_MODES + from) * HY_AUTOMATON_MAX_MODES + to);
}

/* The first modes that the arc visits, and the first transitions that it takes among them. */
static void walk_arc(HyModes *modes, const HyArc *arc) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  guint from = 0;
  for (gsize jump = 0; jump < arc->n_jumps && modes->rejected == G_MAXUINT; jump++) {
    guint to = enter(modes, hy_arc_columns(arc, arc->jump_rows[jump] + 1));
    if (to != G_MAXUINT)
      g_hash_table_add(taken, step_key(from, arc->jump_blocks[jump], to));
    from = to;
    if (to == G_MAXUINT || g_hash_table_size(taken) == HY_AUTOMATON_MAX_EDGES)
      break;
  }
  walk(modes);
  for (guint i = 0; i < modes->modes->len; i++) {
    const HyMode *mode = modes->modes->pdata[i];
    GArray *transitions = mode->transitions;
    for (guint k = mode->stops->len; k-- > 0;) {
      const HyStop *stop =
          &g_array_index(modes->model->system->stops, HyStop, g_array_index(mode->stops, guint, k));
      if (i != from || g_strcmp0(stop->label, arc->stop_label) != 0)
        g_array_remove_index(mode->stops, k);
    }
    for (guint k = transitions->len; k-- > 0;) {
      const HyTransition *step = &g_array_index(transitions, HyTransition, k);
      guint block = hy_modes_block_number(modes->model->system, step->kind, step->block);
      if (!g_hash_table_contains(taken, step_key(i, block, step->to)))
        g_array_remove_index(transitions, k);
    }
  }
}

static gboolean is_too_large(const HyModes *modes) {
  return modes->modes->len > HY_AUTOMATON_MAX_MODES || count_edges(modes) > HY_AUTOMATON_MAX_EDGES;
}

/* Whether the node is, in some branch, the state plus or minus something. */
static gboolean adds_to(const HyGraph *graph, HyNode node, guint slot, guint depth) {
  HyOp op = hy_graph_op(graph, node);
  if (op == HY_OP_SELECT && depth > 0)
    return adds_to(graph, hy_graph_operand(graph, node, 1), slot, depth - 1) ||
           adds_to(graph, hy_graph_operand(graph, node, 2), slot, depth - 1);
  for (guint i = 0; i < (op == HY_OP_ADD ? 2 : op == HY_OP_SUB); i++) {
    HyNode term = hy_graph_operand(graph, node, i);
    if (hy_graph_op(graph, term) == HY_OP_STATE && hy_graph_slot(graph, term) == slot)
      return TRUE;
  }
  return FALSE;
}

/* For each component, whether f or C reads it. */
static gboolean *find_read_by_flows(const HySystem *system, guint n_states) {
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < system->blocks[HY_BLOCK_FLOW]->len; i++) {
    const HyBlock *flow = system->blocks[HY_BLOCK_FLOW]->pdata[i];
    g_array_append_val(roots, flow->condition);
    g_array_append_vals(roots, flow->values, n_states);
  }
  g_autoptr(GArray) nodes = hy_graph_reach(system->graph, (HyNode *)(gpointer)roots->data, roots->len);
  gboolean *is_read = g_new0(gboolean, n_states);
  for (guint i = 0; i < nodes->len; i++)
    if (hy_graph_op(system->graph, g_array_index(nodes, HyNode, i)) == HY_OP_STATE)
      is_read[hy_graph_slot(system->graph, g_array_index(nodes, HyNode, i))] = TRUE;
  return is_read;
}

gboolean hy_modes_ever_flows(const HySystem *system, guint slot) {
  for (guint i = 0; i < system->blocks[HY_BLOCK_FLOW]->len; i++) {
    double rate = 1;
    hy_graph_is_constant(system->graph, ((HyBlock *)system->blocks[HY_BLOCK_FLOW]->pdata[i])->values[slot],
                         &rate);
    if (rate != 0)
      return TRUE;
  }
  return FALSE;
}

/* Some jump must change it. What jumps add to, and no flow reads, is a counter. */
static gboolean may_be_mode(const HySystem *system, guint slot, gboolean is_read) {
  static const HyBlockKind kinds[] = {HY_BLOCK_JUMP, HY_BLOCK_ZENO};
  gboolean changes = FALSE;
  for (guint k = 0; k < G_N_ELEMENTS(kinds); k++)
    for (guint i = 0; i < system->blocks[kinds[k]]->len; i++) {
      HyNode next = ((HyBlock *)system->blocks[kinds[k]]->pdata[i])->values[slot];
      if (!is_read && adds_to(system->graph, next, slot, 6))
        return FALSE;
      changes |=
          hy_graph_op(system->graph, next) != HY_OP_STATE || hy_graph_slot(system->graph, next) != slot;
    }
  return changes;
}

static const HyVariable **variables_by_slot(const HyVariables *variables) {
  const HyVariable **owners = g_new(const HyVariable *, hy_variables_slot_count(variables) + 1);
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    for (guint k = 0; k < variable->rows * variable->columns; k++)
      owners[variable->first_slot + k] = variable;
  }
  return owners;
}

gboolean hy_modes_have_mass(const HyModes *modes) {
  return modes->model->system->option_nodes[HY_OPTION_MASS] != NULL || modes->inputs->options.mass != NULL;
}

HyModes *hy_modes_find(const HyModel *model, const HyInputs *inputs, const HyArc *arc) {
  const HySystem *system = model->system;
  HyModes *modes = g_new(HyModes, 1);
  *modes = (HyModes){model,
                     inputs,
                     hy_graph_new(),
                     g_array_new(FALSE, FALSE, sizeof(guint)),
                     g_ptr_array_new_with_free_func(mode_free),
                     .states = variables_by_slot(&system->states),
                     .parameters = variables_by_slot(&system->parameters)};
  hy_graph_adopt_faults(modes->graph, system->graph);
  /* Under a mass matrix, a component whose row of f is 0 may yet move. */
  guint most = hy_modes_have_mass(modes) ? 0 : MAX_UNNAMED_VARIABLES;
  g_autofree gboolean *is_read = find_read_by_flows(system, inputs->n_states);
  for (guint slot = 0; slot < inputs->n_states; slot++)
    if (!hy_modes_ever_flows(system, slot) &&
        (modes->states[slot]->value_names != NULL ||
         (modes->slots->len < most && may_be_mode(system, slot, is_read[slot]))))
      g_array_append_val(modes->slots, slot);

  for (;;) {
    g_ptr_array_set_size(modes->modes, 0);
    modes->rejected = G_MAXUINT;
    modes->work = WORK;
    enter(modes, inputs->x0);
    if (modes->is_partial)
      walk_arc(modes, arc);
    else
      walk(modes);
    if (modes->rejected == G_MAXUINT && (modes->is_partial || !is_too_large(modes))) {
      modes->work = WORK;
      return modes;
    }
    modes->is_partial = modes->rejected == G_MAXUINT;
    if (modes->rejected != G_MAXUINT)
      g_array_remove_index(modes->slots, modes->rejected);
  }
}

void hy_modes_free(HyModes *modes) {
  g_ptr_array_unref(modes->modes);
  g_array_unref(modes->slots);
  hy_node_map_clear(&modes->numbers);
  hy_graph_free(modes->graph);
  g_free((gpointer)modes->states);
  g_free((gpointer)modes->parameters);
  g_free(modes);
}
