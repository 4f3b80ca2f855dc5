#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>

void hy_compiler_allow_random(HyCompiler *compiler, gboolean is_allowed) {
  hy_evaluator_forbid_random(
      compiler->ev, is_allowed
                        ? NULL
                        : _("Random numbers belong in jump and zeno blocks, initial values and parameters: "
                            "the solver goes back and forth in time, so f, C and D must be functions. For a "
                            "noisy flow, use noise(0.01)."));
}

static void start_evaluator(HyCompiler *compiler, GCancellable *cancellable) {
  compiler->ev = hy_evaluator_new(compiler->graph, cancellable);
  compiler->folded_defaults = g_array_new(FALSE, FALSE, sizeof(HyNode));
  hy_evaluator_offer_rates(compiler->ev, compiler->rates);
  if (compiler->model && compiler->model->tree)
    hy_evaluator_add_functions(compiler->ev, compiler->model->tree->functions);
  hy_compiler_allow_random(compiler, FALSE);
}

void hy_compiler_init(HyCompiler *compiler, HyModel *model, GCancellable *cancellable) {
  *compiler = (HyCompiler){model, model->system->graph, .scope = model->private->scope,
                           .rates = model->private->rates};
  start_evaluator(compiler, cancellable);
}

static void copy_rate(gpointer node, gpointer stand_in, gpointer rates) {
  g_hash_table_insert(rates, node, g_memdup2(stand_in, sizeof(HyStandIn)));
}

void hy_compiler_init_aside(HyCompiler *compiler, const HyModel *model) {
  *compiler =
      (HyCompiler){model, model ? hy_graph_copy(model->system->graph) : hy_graph_new(), .is_aside = TRUE};
  compiler->scope = hy_scope_new(model ? model->private->scope : NULL);
  if (model) {
    compiler->rates = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_foreach(model->private->rates, copy_rate, compiler->rates);
  }
  start_evaluator(compiler, NULL);
  hy_evaluator_read_rows(compiler->ev);
}

void hy_compiler_clear(HyCompiler *compiler) {
  if (compiler->is_aside)
    g_clear_pointer(&compiler->scope, hy_scope_free);
  g_clear_pointer(&compiler->ev, hy_evaluator_free);
  if (compiler->is_aside) {
    g_clear_pointer(&compiler->graph, hy_graph_free);
    g_clear_pointer(&compiler->rates, g_hash_table_unref);
  }
  g_clear_pointer(&compiler->folded_defaults, g_array_unref);
  hy_node_map_clear(&compiler->folded);
  g_clear_pointer(&compiler->slot_numbers, g_hash_table_unref);
  g_clear_pointer(&compiler->problem, hy_diagnostic_free);
}

void hy_nodes_clear(HyNodes *nodes) {
  g_clear_pointer(&nodes->nodes, g_free);
}

gboolean hy_compiler_nodes_of(HyCompiler *compiler, const HyValue *value, HySpan span, HyNodes *nodes) {
  if (hy_value_is_text(value))
    return hy_fail(&compiler->problem, span, _("this is text, and a number is needed here"));
  *nodes = (HyNodes){hy_value_nodes(compiler->ev, value), value->rows, value->columns, hy_value_count(value),
                     hy_value_uses(compiler->ev, value)};
  return TRUE;
}

gboolean hy_compiler_nodes(HyCompiler *compiler, HyScope *scope, const HyAst *expression, HyNodes *nodes) {
  g_autoptr(HyValue) value = hy_eval_matrix(compiler->ev, scope, expression, &compiler->problem);

  return value && hy_compiler_nodes_of(compiler, value, expression->span, nodes);
}

gboolean hy_compiler_check_fixed(HyCompiler *compiler, const HyNodes *nodes, HySpan span) {
  if (nodes->uses & HY_USES_STATE)
    return hy_fail(&compiler->problem, span,
                   _("this depends on the state, but is needed before the solution starts; use only numbers, "
                     "constants and parameters"));
  if (nodes->uses & (HY_USES_TIME | HY_USES_JUMP_COUNT))
    return hy_fail(&compiler->problem, span,
                   _("this depends on t or j, but is needed before the solution starts; use only numbers, "
                     "constants and parameters"));
  return TRUE;
}

gboolean hy_compiler_fixed_nodes(HyCompiler *compiler, const HyAst *expression, HyNodes *nodes) {
  return hy_compiler_nodes(compiler, compiler->scope, expression, nodes) &&
         hy_compiler_check_fixed(compiler, nodes, expression->span);
}

gboolean hy_compiler_only_node(HyCompiler *compiler, const HyNodes *nodes, HySpan span, HyNode *node) {
  if (nodes->count != 1)
    return hy_fail(&compiler->problem, span, _("one number is needed here, but this has %u"), nodes->count);
  *node = nodes->nodes[0];
  return TRUE;
}

/* What is random counts with its median. */
static HyNode substitute_default(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer defaults) {
  if (hy_graph_op(graph, original) == HY_OP_UNIFORM || hy_graph_op(graph, original) == HY_OP_NORMAL)
    return hy_graph_constant(graph, hy_graph_op(graph, original) == HY_OP_UNIFORM ? 0.5 : 0);
  if (hy_graph_op(graph, original) != HY_OP_PARAMETER)
    return rebuilt;
  return g_array_index((GArray *)defaults, HyNode, hy_graph_slot(graph, original));
}

static HyNode fold(HyCompiler *compiler, HyNode node) {
  if (!(hy_graph_uses(compiler->graph, node) & (HY_USES_PARAMETER | HY_USES_RANDOM)))
    return node;
  return hy_graph_import(compiler->graph, compiler->graph, node, &compiler->folded, substitute_default,
                         compiler->folded_defaults);
}

/* A default uses only earlier parameters, so one pass in order turns all of them into constants. */
static void fold_defaults(HyCompiler *compiler) {
  const GArray *defaults = compiler->model->system->parameters.nodes;

  while (compiler->folded_defaults->len < defaults->len) {
    HyNode node = fold(compiler, g_array_index(defaults, HyNode, compiler->folded_defaults->len));
    g_array_append_val(compiler->folded_defaults, node);
  }
}

double *hy_compiler_at_defaults(HyCompiler *compiler, const HyNodes *nodes) {
  double *numbers = g_new(double, nodes->count + 1);

  if (nodes->uses & HY_USES_PARAMETER)
    fold_defaults(compiler);
  for (guint i = 0; i < nodes->count; i++)
    if (!hy_graph_is_constant(compiler->graph, fold(compiler, nodes->nodes[i]), &numbers[i]))
      numbers[i] = NAN;
  return numbers;
}

void hy_compiler_forget_defaults(HyCompiler *compiler) {
  g_array_set_size(compiler->folded_defaults, 0);
  hy_node_map_clear(&compiler->folded);
}

gboolean hy_compiler_define(HyCompiler *compiler, const char *name, guint rows, guint columns,
                            const HyNode *nodes, const char *refusal) {
  HyValue *value = hy_value_from_nodes(compiler->ev, rows, columns, nodes);

  if (!value)
    return hy_eval_take_problem(compiler->ev, (HySpan){0}, &compiler->problem);
  hy_scope_define(compiler->scope, name, value, refusal);
  return TRUE;
}

void hy_compiler_define_time(HyCompiler *compiler) {
  HyNode t = hy_graph_time(compiler->graph);
  HyNode j = hy_graph_jump_count(compiler->graph);

  hy_compiler_define(compiler, "t", 1, 1, &t,
                     _("“t” is the time, and cannot be assigned to; choose another name"));
  hy_compiler_define(compiler, "j", 1, 1, &j,
                     _("“j” counts the jumps, and cannot be assigned to; choose another name, such as k"));
}

HyNode *hy_slot_nodes(HyGraph *graph, HySlotKind kind, guint first, guint count) {
  HyNode *nodes = g_new(HyNode, count + 1);

  for (guint i = 0; i < count; i++)
    nodes[i] =
        kind == HY_SLOT_PARAMETER ? hy_graph_parameter(graph, first + i) : hy_graph_state(graph, first + i);
  return nodes;
}
