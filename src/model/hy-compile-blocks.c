/* flow, jump, zeno and stop. */
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Each block holds a value for each component of the state. */
#define MAX_BLOCK_VALUES 100000000u

typedef struct {
  HyUnit *unit;
  HyScope *scope;
  gboolean is_flow;
  GHashTable *given; /* HyVariable -> the name under which the block assigns to it */
  HyNode *values;    /* for each component of the state */
} Block;

static void offer_state(Block *block, const HyVariable *state) {
  HyCompiler *compiler = &block->unit->compiler;

  if (!state || g_hash_table_contains(block->given, state))
    return;

  char *name = g_strconcat(state->name, block->is_flow ? "'" : "+", NULL);
  HyValue *value = hy_value_from_nodes(compiler->ev, state->rows, 1, block->values + state->first_slot);

  g_hash_table_insert(block->given, (gpointer)state, name);
  if (value)
    hy_scope_define(block->scope, name, value, NULL);
  else
    hy_eval_take_problem(compiler->ev, (HySpan){0}, &compiler->problem);
}

/* Only the states that a block mentions get a variable, so that many small blocks stay cheap. */
static gboolean offer_targets(const HyAst *node, gpointer data) {
  Block *block = data;

  if (node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT) {
    const HyAst *name = hy_ast_root_name(node->assign.targets.items[0]);
    offer_state(block, g_hash_table_lookup(block->unit->model->private->states, name->text));
  }
  return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);
}

static void collect_values(Block *block) {
  GHashTableIter iter;
  gpointer key;
  gpointer name;

  g_hash_table_iter_init(&iter, block->given);
  while (g_hash_table_iter_next(&iter, &key, &name)) {
    const HyVariable *state = key;
    g_autofree HyNode *nodes = hy_value_nodes(block->unit->compiler.ev, hy_scope_lookup(block->scope, name));

    memcpy(block->values + state->first_slot, nodes, state->rows * sizeof(HyNode));
  }
}

/* A wrong value that the block gives whatever the state is need not wait for a solve to be found. */
static gboolean check_named_values(Block *block) {
  HyCompiler *compiler = &block->unit->compiler;
  const GPtrArray *states = block->unit->model->system->states.variables;

  for (guint i = 0; g_hash_table_size(block->unit->value_names) > 0 && i < states->len; i++) {
    const HyVariable *state = states->pdata[i];
    for (guint k = 0; state->value_names && k < state->rows; k++) {
      HyNode value = block->values[state->first_slot + k];
      const HyDiagnostic *fault =
          hy_graph_op(compiler->graph, value) == HY_OP_FAULT
              ? hy_fault_diagnostic(compiler->graph, hy_graph_slot(compiler->graph, value))
              : NULL;
      if (fault)
        return hy_fail_with(&compiler->problem, hy_diagnostic_copy(fault));
    }
  }
  return TRUE;
}

static HyNode *copy_state_nodes(HyUnit *unit, guint n_states) {
  while (unit->state_nodes->len < n_states) {
    HyNode node = hy_graph_state(unit->compiler.graph, unit->state_nodes->len);
    g_array_append_val(unit->state_nodes, node);
  }
  return g_memdup2(unit->state_nodes->data, n_states * sizeof(HyNode));
}

gboolean hy_compile_block(HyUnit *unit, const HyAst *statement) {
  HyCompiler *compiler = &unit->compiler;
  HySystem *system = unit->model->system;
  const HyAstBlock *syntax = statement->block;
  guint n_states = hy_variables_slot_count(&system->states);
  gboolean is_flow = statement->kind == HY_AST_FLOW;

  if ((guint64)++unit->n_blocks * n_states > MAX_BLOCK_VALUES)
    return hy_fail(&compiler->problem, statement->span,
                   _("the model is too large: the limit on blocks times components of the state is %u"),
                   MAX_BLOCK_VALUES);

  HyNode condition = syntax->condition ? hy_eval_condition(compiler->ev, compiler->scope, syntax->condition,
                                                           &compiler->problem)
                                       : HY_NODE_ONE;
  if (condition == HY_NODE_NONE)
    return FALSE;

  G_STATIC_ASSERT(HY_NODE_ZERO == 0);
  g_autofree HyNode *values = is_flow ? g_new0(HyNode, n_states + 1) : copy_state_nodes(unit, n_states);
  g_autoptr(HyScope) scope = hy_scope_new(compiler->scope);
  g_autoptr(GHashTable) given = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Block block = {unit, scope, is_flow, given, values};

  hy_ast_walk_list(syntax->body, offer_targets, &block);
  /* A call of `error` needs some variable to leave its fault in. */
  if (n_states > 0)
    offer_state(&block, system->states.variables->pdata[0]);
  hy_compiler_allow_random(compiler, !is_flow);
  if (compiler->problem || !hy_eval_statements(compiler->ev, scope, syntax->body, &compiler->problem) ||
      !hy_check_block_for_slips(compiler, statement))
    return FALSE;
  hy_compiler_allow_random(compiler, FALSE);

  collect_values(&block);
  if (!check_named_values(&block))
    return FALSE;
  hy_system_add_block(system,
                      is_flow                          ? HY_BLOCK_FLOW
                      : statement->kind == HY_AST_JUMP ? HY_BLOCK_JUMP
                                                       : HY_BLOCK_ZENO,
                      syntax->label, condition, values, n_states);
  return TRUE;
}

gboolean hy_compile_stop(HyUnit *unit, const HyAst *statement) {
  HyCompiler *compiler = &unit->compiler;
  HyNode condition =
      hy_eval_condition(compiler->ev, compiler->scope, statement->block->condition, &compiler->problem);

  if (condition == HY_NODE_NONE)
    return FALSE;

  HyStop stop = {g_strdup(statement->block->label), hy_graph_truth(compiler->graph, condition)};
  g_array_append_val(unit->model->system->stops, stop);
  return TRUE;
}
