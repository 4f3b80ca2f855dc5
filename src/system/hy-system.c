#include "system/hy-system.h"

#include "base/hy-number.h"
#include "system/hy-defaults.h"

#include <string.h>

static void free_variable(gpointer data) {
  HyVariable *variable = data;
  g_free(variable->name);
  g_free(variable->label);
  g_strfreev(variable->element_labels);
  g_strfreev(variable->value_names);
  g_free(variable);
}

static void free_block(gpointer data) {
  HyBlock *block = data;
  g_free(block->label);
  g_free(block->values);
  g_free(block);
}

static void clear_stop(gpointer stop) {
  g_free(((HyStop *)stop)->label);
}

static void clear_measure(gpointer data) {
  HyMeasureDefinition *measure = data;
  g_free(measure->name);
  g_free(measure->label);
}

static HyVariables no_variables(void) {
  return (HyVariables){g_ptr_array_new_with_free_func(free_variable),
                       g_array_new(FALSE, FALSE, sizeof(HyNode))};
}

static void clear_variables(HyVariables *variables) {
  g_ptr_array_unref(variables->variables);
  g_array_unref(variables->nodes);
}

HySystem *hy_system_new(void) {
  HySystem *system = g_atomic_rc_box_new0(HySystem);
  system->graph = hy_graph_new();
  system->parameters = no_variables();
  system->states = no_variables();
  system->outputs = no_variables();
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    system->blocks[kind] = g_ptr_array_new_with_free_func(free_block);
  system->stops = g_array_new(FALSE, FALSE, sizeof(HyStop));
  g_array_set_clear_func(system->stops, clear_stop);
  system->measures = g_array_new(FALSE, FALSE, sizeof(HyMeasureDefinition));
  g_array_set_clear_func(system->measures, clear_measure);
  return system;
}

HySystem *hy_system_ref(HySystem *system) {
  return g_atomic_rc_box_acquire(system);
}

static void clear_option(HySystem *system, HyOption option) {
  g_clear_pointer(&system->option_words[option], g_free);
  g_clear_pointer(&system->option_nodes[option], g_array_unref);
}

static void clear_system(gpointer data) {
  HySystem *system = data;
  hy_graph_free(system->graph);
  clear_variables(&system->parameters);
  clear_variables(&system->states);
  clear_variables(&system->outputs);
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    g_ptr_array_unref(system->blocks[kind]);
  g_array_unref(system->stops);
  g_array_unref(system->measures);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    clear_option(system, option);
  hy_defaults_free(system->defaults);
}

void hy_system_unref(HySystem *system) {
  if (system != NULL)
    g_atomic_rc_box_release_full(system, clear_system);
}

HyVariable *hy_variables_add(HyVariables *variables, const char *name, guint rows, guint columns,
                             const HyNode *nodes) {
  HyVariable *variable = g_new(HyVariable, 1);
  *variable = (HyVariable){
      .name = g_strdup(name), .rows = rows, .columns = columns, .first_slot = variables->nodes->len};
  g_ptr_array_add(variables->variables, variable);
  g_array_append_vals(variables->nodes, nodes, rows * columns);
  return variable;
}

const HyVariable *hy_variables_find(const HyVariables *variables, const char *name) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = g_ptr_array_index(variables->variables, i);
    if (g_str_equal(variable->name, name))
      return variable;
  }
  return NULL;
}

const HyVariable *hy_variables_at_slot(const HyVariables *variables, guint slot) {
  g_assert(slot < hy_variables_slot_count(variables));
  guint low = 0, high = variables->variables->len;
  while (high - low > 1) {
    const guint middle = (low + high) / 2;
    *(((const HyVariable *)variables->variables->pdata[middle])->first_slot <= slot ? &low : &high) = middle;
  }
  return variables->variables->pdata[low];
}

const char *hy_variable_label(const HyVariable *variable, guint element) {
  const char *label = variable->element_labels != NULL ? variable->element_labels[element] : variable->label;
  return label != NULL && *label != '\0' ? label : NULL;
}

const char *hy_variable_value_name(const HyVariable *variable, double value) {
  if (variable->is_switch)
    return value == 0 ? "false" : value == 1 ? "true" : NULL;
  for (guint i = 0; variable->value_names != NULL && variable->value_names[i] != NULL; i++)
    if (value == i + 1)
      return variable->value_names[i];
  return NULL;
}

void hy_variable_append_value(const HyVariable *variable, double value, GString *text) {
  const char *name = hy_variable_value_name(variable, value);
  if (name != NULL)
    g_string_append(text, name);
  else
    hy_number_append(text, value);
}

static char *element_name(const HyVariable *variable, guint element) {
  if (variable->rows * variable->columns == 1)
    return g_strdup(variable->name);
  if (variable->rows == 1 || variable->columns == 1)
    return g_strdup_printf("%s(%u)", variable->name, element + 1);
  return g_strdup_printf("%s(%u,%u)", variable->name, element % variable->rows + 1,
                         element / variable->rows + 1);
}

GStrv hy_variables_slot_names(const HyVariables *variables) {
  GStrv names = g_new0(char *, variables->nodes->len + 1);
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = g_ptr_array_index(variables->variables, i);
    for (guint element = 0; element < variable->rows * variable->columns; element++)
      names[variable->first_slot + element] = element_name(variable, element);
  }
  return names;
}

/* Until the system is finished, HY_NODE_NONE ends a block's values. */
void hy_system_add_block(HySystem *system, HyBlockKind kind, const char *label, HyNode condition,
                         const HyNode *values, guint count) {
  HyBlock *block = g_new(HyBlock, 1);
  *block = (HyBlock){g_strdup(label), hy_graph_truth(system->graph, condition), g_new(HyNode, count + 1)};
  if (count > 0)
    memcpy(block->values, values, count * sizeof(HyNode));
  block->values[count] = HY_NODE_NONE;
  g_ptr_array_add(system->blocks[kind], block);
}

void hy_system_set_option_word(HySystem *system, HyOption option, const char *word) {
  clear_option(system, option);
  system->option_words[option] = g_strdup(word);
}

void hy_system_set_option_nodes(HySystem *system, HyOption option, const HyNode *nodes, guint count) {
  clear_option(system, option);
  system->option_nodes[option] = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(HyNode)), nodes, count);
}

static void complete_block(HySystem *system, HyBlockKind kind, HyBlock *block) {
  const guint n_states = hy_variables_slot_count(&system->states);
  guint given = 0;
  while (block->values[given] != HY_NODE_NONE)
    given++;
  block->values = g_renew(HyNode, block->values, n_states + 1);
  for (guint i = given; i < n_states; i++)
    block->values[i] = kind == HY_BLOCK_FLOW ? HY_NODE_ZERO : hy_graph_state(system->graph, i);
}

void hy_system_finish(HySystem *system) {
  g_return_if_fail(system->defaults == NULL);
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint i = 0; i < system->blocks[kind]->len; i++)
      complete_block(system, kind, g_ptr_array_index(system->blocks[kind], i));
  system->defaults = hy_defaults_new(system);
}

HyNode hy_system_merge_blocks(const HySystem *system, HyBlockKind kind, HyGraph *graph, HyNode *values) {
  const GPtrArray *blocks = system->blocks[kind];
  const guint n_states = hy_variables_slot_count(&system->states);
  HyNode in_set = HY_NODE_ZERO;
  for (guint i = 0; values != NULL && i < n_states; i++)
    values[i] = HY_NODE_ZERO;
  for (guint b = blocks->len; b-- > 0;) {
    const HyBlock *block = g_ptr_array_index(blocks, b);
    const HyNode applies = b + 1 == blocks->len ? HY_NODE_ONE : block->condition;
    in_set = hy_graph_binary(graph, HY_OP_OR, block->condition, in_set);
    for (guint i = 0; values != NULL && i < n_states; i++)
      values[i] = hy_graph_select(graph, applies, block->values[i], values[i]);
  }
  return in_set;
}

HyFormula *hy_system_formula(const HySystem *system, HyBlockKind kind) {
  const guint n_states = hy_variables_slot_count(&system->states);
  g_autoptr(HyGraph) graph = hy_graph_copy(system->graph);
  g_autofree HyNode *roots = g_new(HyNode, n_states + 2);
  roots[0] = hy_system_merge_blocks(system, kind, graph, roots + 1);
  const HyNode of_set = hy_graph_needed_fault(graph, roots, 1);
  const HyNode of_map = hy_graph_needed_fault(graph, roots + 1, n_states);
  roots[n_states + 1] =
      hy_graph_select(graph, of_set, of_set, hy_graph_select(graph, roots[0], of_map, HY_NODE_ZERO));
  return hy_formula_new(graph, roots, n_states + 2);
}
