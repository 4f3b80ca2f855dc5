/* param, state, output and set. */
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_PARAMETERS 2000000u
#define MAX_OUTPUTS 1000000u

static gboolean define_variable(HyCompiler *compiler, const HyVariable *variable, HySlotKind kind) {
  const char *name = variable->name;
  g_autofree HyNode *nodes =
      hy_slot_nodes(compiler->graph, kind, variable->first_slot, hy_variable_count(variable));
  g_autofree char *refusal =
      kind == HY_SLOT_PARAMETER
          ? g_strdup_printf(_("“%s” is a parameter, and cannot be assigned to; make it a state if it changes "
                              "along the solution"),
                            name)
          : g_strdup_printf(_("“%s” is a state, and cannot be assigned to; write %s' = … in a flow block, or "
                              "%s+ = … in a jump block"),
                            name, name, name);
  struct HyModelPrivate *private = compiler->model->private;

  g_hash_table_insert(kind == HY_SLOT_PARAMETER ? private->parameters : private->states, variable->name,
                      (gpointer)variable);
  return hy_compiler_define(compiler, name, variable->rows, variable->columns, nodes, refusal);
}

gboolean hy_compile_known_variables(HyUnit *unit) {
  HySystem *system = unit->model->system;
  const HySlotKind kinds[] = {HY_SLOT_PARAMETER, HY_SLOT_INITIAL_STATE};

  for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++) {
    const GPtrArray *variables = hy_variables_of_kind(system, kinds[k])->variables;
    for (guint i = 0; i < variables->len; i++)
      if (!define_variable(&unit->compiler, variables->pdata[i], kinds[k]))
        return FALSE;
  }
  hy_compiler_define_time(&unit->compiler);
  return TRUE;
}

gboolean hy_claim_name(HyUnit *unit, const HyAst *name) {
  HyDiagnostic **problem = &unit->compiler.problem;
  const HyAst *earlier = g_hash_table_lookup(unit->declarations, name->text);
  HySlotKind kind;

  if (strcmp(name->text, "t") == 0)
    return hy_fail(problem, name->span, _("“t” is the time, which every model has; choose another name"));
  if (strcmp(name->text, "j") == 0)
    return hy_fail(problem, name->span,
                   _("“j” is the count of jumps, which every model has; choose another name"));
  if (earlier || (unit->model->matlab_path && hy_find_settable(unit->model, name->text, &kind))) {
    hy_fail(problem, name->span, _("“%s” is declared already; choose another name"), name->text);
    if (earlier)
      hy_diagnostic_add_note(*problem, earlier->span, _("the first is here"));
    return FALSE;
  }
  g_hash_table_insert(unit->declarations, (gpointer)name->text, (gpointer)name);
  return TRUE;
}

static gboolean check_size(HyUnit *unit, const HyAst *statement, const HyVariables *variables,
                           const HyNodes *value) {
  HyDiagnostic **problem = &unit->compiler.problem;
  HySpan span = statement->declaration.value->span;
  guint total = hy_variables_slot_count(variables) + value->count;

  if (value->count == 0)
    return hy_fail(problem, span, _("this is empty, and “%s” needs at least one number"),
                   statement->declaration.name->text);
  if (statement->kind == HY_AST_STATE && total > HY_MAX_STATES)
    return hy_fail(problem, span, _("the state is too large: the limit is %u components"), HY_MAX_STATES);
  if (statement->kind == HY_AST_STATE && value->rows > 1 && value->columns > 1)
    return hy_fail(
        problem, span,
        _("a state is a scalar or a vector, and this is a %u×%u matrix; stack its columns, as A(:) "
          "does, and use reshape where it is read"),
        value->rows, value->columns);
  if (statement->kind == HY_AST_PARAM && total > MAX_PARAMETERS)
    return hy_fail(problem, span, _("the parameters are too large: the limit is %u numbers in all"),
                   MAX_PARAMETERS);
  if (statement->kind == HY_AST_OUTPUT && total > MAX_OUTPUTS)
    return hy_fail(problem, span, _("the outputs are too large: the limit is %u numbers in all"),
                   MAX_OUTPUTS);
  return TRUE;
}

static gboolean compile_range(HyCompiler *compiler, const HyAst *range, HyVariable *variable) {
  g_auto(HyNodes) nodes = {0};

  if (!hy_compiler_fixed_nodes(compiler, range, &nodes))
    return FALSE;

  g_autofree double *ends = hy_compiler_at_defaults(compiler, &nodes);
  if (nodes.count != 2 || !(ends[0] <= ends[1]))
    return hy_fail(&compiler->problem, range->span,
                   _("a slider's range is two numbers, the lower one first, as in [0, 1]"));
  /* No slider reaches to infinity or has no length, so the window chooses its range. */
  variable->has_range = isfinite(ends[0]) && isfinite(ends[1]) && ends[0] < ends[1];
  variable->low = ends[0];
  variable->high = ends[1];
  return TRUE;
}

HyAstList hy_declared_values(const HyAst *statement) {
  const HyAst *range = hy_ast_has(statement, HY_AST_IS_VARIABLE) ? statement->declaration.range : NULL;

  return range && range->kind == HY_AST_CELL && range->list.count == 1 ? range->list.items[0]->list
                                                                       : (HyAstList){0};
}

/* Several variables may share a name, as long as it has one number. */
static gboolean define_value(HyUnit *unit, const HyAst *name, guint number) {
  HyCompiler *compiler = &unit->compiler;
  GHashTable *numbers = unit->model->private->value_numbers;

  if (name->kind != HY_AST_NAME)
    return hy_fail(
        &compiler->problem, name->span,
        _("braces hold a list of names, as in {heating, cooling}; a range of numbers is [LOW, HIGH]"));
  if (strcmp(name->text, "true") == 0 || strcmp(name->text, "false") == 0)
    return hy_fail(
        &compiler->problem, name->span,
        _("named values count from 1, so “%s” cannot be one; leave the braces out, or use {off, on}"),
        name->text);

  guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name->text));
  if (earlier != 0)
    return earlier == number ||
           hy_fail(
               &compiler->problem, name->span,
               _("“%s” is value %u already, and would be %u here; choose another name, or the same place"),
               name->text, earlier, number);
  if (!hy_claim_name(unit, name))
    return FALSE;
  if (hy_scope_lookup(compiler->scope, name->text))
    return hy_fail(&compiler->problem, name->span, _("“%s” is declared already; choose another name"),
                   name->text);

  HyNode node = hy_graph_constant(compiler->graph, number);
  g_autofree char *refusal = g_strdup_printf(_("“%s” names a value, and cannot be assigned to"), name->text);
  g_hash_table_insert(numbers, (gpointer)name->text, GUINT_TO_POINTER(number));
  return hy_compiler_define(compiler, name->text, 1, 1, &node, refusal);
}

static gboolean define_values(HyUnit *unit, const HyAst *statement) {
  const HyAst *range = statement->declaration.range;
  HyAstList names = hy_declared_values(statement);

  if (range && range->kind == HY_AST_CELL && names.count == 0)
    return hy_fail(&unit->compiler.problem, range->span,
                   _("braces hold a list of names with commas between them, as in {heating, cooling}"));
  for (guint i = 0; i < names.count; i++)
    if (!define_value(unit, names.items[i], i + 1))
      return FALSE;
  return TRUE;
}

gboolean hy_compiler_check_named(HyCompiler *compiler, const HyVariable *variable, const HyNodes *values,
                                 HySpan span) {
  /* What follows the settings is checked with them. */
  if (!variable->value_names || values->uses != 0)
    return TRUE;

  g_autofree double *numbers = hy_compiler_at_defaults(compiler, values);
  g_autoptr(GError) error = NULL;
  for (guint i = 0; i < values->count; i++)
    if (!hy_variable_check_value(variable, numbers[i], &error))
      return hy_fail(&compiler->problem, span, "%s", error->message);
  return TRUE;
}

static gboolean name_values(HyUnit *unit, const HyAst *statement, HyVariable *variable,
                            const HyNodes *value) {
  HyAstList names = hy_declared_values(statement);

  variable->value_names = g_new0(char *, names.count + 1);
  for (guint i = 0; i < names.count; i++)
    variable->value_names[i] = g_strdup(names.items[i]->text);
  variable->has_range = names.count > 1;
  variable->low = 1;
  variable->high = names.count;
  g_hash_table_insert(unit->value_names, variable->name, variable->value_names);
  return hy_compiler_check_named(&unit->compiler, variable, value, statement->declaration.value->span);
}

static gboolean is_truth_word(const HyCompiler *compiler, const HyAst *value) {
  return value->kind == HY_AST_NAME && !hy_scope_lookup(compiler->scope, value->text) &&
         (strcmp(value->text, "true") == 0 || strcmp(value->text, "false") == 0);
}

/* Takes `slots`. */
static void add_origin(HyModel *model, const HyAst *value, HySlotKind kind, GArray *slots, guint rows) {
  g_array_append_vals(model->private->origins, &(HyOrigin){value, kind, slots, rows}, 1);
}

static GArray *slots_of(const HyVariable *variable) {
  GArray *slots = g_array_new(FALSE, FALSE, sizeof(guint));

  for (guint slot = variable->first_slot; slots->len < hy_variable_count(variable); slot++)
    g_array_append_val(slots, slot);
  return slots;
}

gboolean hy_compile_variable(HyUnit *unit, const HyAst *statement) {
  const HyAstDeclaration *declaration = &statement->declaration;
  gboolean is_state = statement->kind == HY_AST_STATE;
  HySlotKind kind = is_state ? HY_SLOT_INITIAL_STATE : HY_SLOT_PARAMETER;
  HyVariables *variables = hy_variables_of_kind(unit->model->system, kind);
  g_auto(HyNodes) value = {0};

  hy_compiler_allow_random(&unit->compiler, TRUE);
  if (!hy_claim_name(unit, declaration->name) || !define_values(unit, statement) ||
      !hy_compiler_fixed_nodes(&unit->compiler, declaration->value, &value) ||
      !check_size(unit, statement, variables, &value))
    return FALSE;
  hy_compiler_allow_random(&unit->compiler, FALSE);

  HyVariable *variable =
      hy_variables_add(variables, declaration->name->text, is_state ? value.count : value.rows,
                       is_state ? 1 : value.columns, value.nodes);
  variable->label = g_strdup(declaration->label);
  add_origin(unit->model, declaration->value, kind, slots_of(variable), value.rows);
  if (hy_declared_values(statement).count > 0)
    return name_values(unit, statement, variable, &value) && define_variable(&unit->compiler, variable, kind);
  variable->is_switch = !is_state && is_truth_word(&unit->compiler, declaration->value);
  return define_variable(&unit->compiler, variable, kind) &&
         (!declaration->range || compile_range(&unit->compiler, declaration->range, variable));
}

gboolean hy_compile_output(HyUnit *unit, const HyAst *statement) {
  const HyAstDeclaration *declaration = &statement->declaration;
  HyCompiler *compiler = &unit->compiler;
  HyVariables *outputs = &unit->model->system->outputs;
  g_auto(HyNodes) nodes = {0};

  if (!hy_claim_name(unit, declaration->name))
    return FALSE;

  g_autoptr(HyValue) value =
      hy_eval_matrix(compiler->ev, compiler->scope, declaration->value, &compiler->problem);
  if (!value || !hy_compiler_nodes_of(compiler, value, declaration->value->span, &nodes) ||
      !check_size(unit, statement, outputs, &nodes))
    return FALSE;
  hy_variables_add(outputs, declaration->name->text, nodes.rows, nodes.columns, nodes.nodes)->label =
      g_strdup(declaration->label);
  hy_scope_define(compiler->scope, declaration->name->text, g_steal_pointer(&value), NULL);
  return TRUE;
}

/* A random default is still drawn, on a branch that is never taken, so that the later draws stay the same. */
static HyNode replace_default(HyGraph *graph, HyNode old, HyNode value) {
  if (!(hy_graph_uses(graph, old) & HY_USES_RANDOM))
    return value;
  return hy_graph_select(graph, hy_graph_binary(graph, HY_OP_LT, old, hy_graph_constant(graph, -INFINITY)),
                         old, value);
}

gboolean hy_default_is_number(const HyGraph *graph, HyNode node, double *number) {
  HyNode test = hy_graph_op(graph, node) == HY_OP_SELECT ? hy_graph_operand(graph, node, 0) : HY_NODE_ZERO;
  double bound = 0;
  gboolean is_replaced = hy_graph_op(graph, test) == HY_OP_LT &&
                         hy_graph_is_constant(graph, hy_graph_operand(graph, test, 1), &bound) &&
                         bound == -INFINITY;

  return hy_graph_is_constant(graph, is_replaced ? hy_graph_operand(graph, node, 2) : node, number);
}

gboolean hy_compile_set(HyUnit *unit, const HyAst *statement) {
  const HyAst *target = statement->assign.targets.items[0];
  const HyAst *value = statement->assign.value;

  /* It stands in for a value that the script could not compute, and has been used for that already. */
  if (target->kind == HY_AST_NAME && hy_model_find_missing(unit->model, target->text)) {
    HySlotKind kind;
    const HyVariable *variable = hy_find_settable(unit->model, target->text, &kind);
    if (variable)
      add_origin(unit->model, value, kind, slots_of(variable), variable->rows);
    return TRUE;
  }

  g_autoptr(HyChange) change = hy_compiler_set_change(&unit->compiler, target, value);
  if (!change)
    return FALSE;
  if (change->kind == HY_SLOT_PARAMETER && (change->values.uses & HY_USES_PARAMETER))
    return hy_fail(
        &unit->compiler.problem, value->span,
        _("“set” gives a parameter a number; to make it follow another, say so where it is declared"));

  if (change->kind == HY_SLOT_PARAMETER)
    hy_compiler_forget_defaults(&unit->compiler);

  GArray *nodes = hy_variables_of_kind(unit->model->system, change->kind)->nodes;
  for (guint i = 0; i < change->slots->len; i++) {
    HyNode *node = &g_array_index(nodes, HyNode, g_array_index(change->slots, guint, i));
    *node = replace_default(unit->compiler.graph, *node, change->values.nodes[i]);
  }
  add_origin(unit->model, value, change->kind, g_array_ref(change->slots), change->rows);
  return TRUE;
}
