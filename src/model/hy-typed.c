#include "model/hy-typed.h"

#include "model/hy-rates.h"

#include <glib/gi18n-lib.h>
#include <string.h>

G_GNUC_PRINTF(2, 3)
static gboolean refuse(GError **error, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(error,
                    g_error_new_valist(HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE, format, arguments));
  va_end(arguments);
  return FALSE;
}

static gboolean pass_on(const HyCompiler *compiler, GError **error) {
  g_assert(compiler->problem != NULL);
  return refuse(error, "%s", compiler->problem->message);
}

static HyTree *parse(const char *text, HyDiagnostic **problem) {
  g_autoptr(HySource) source = hy_source_new("", text, -1);

  return hy_parse_expression(source, problem);
}

/* As if it stood in brackets, so that commas and spaces part its elements. */
static HyTree *parse_list(const char *text, HyDiagnostic **problem) {
  g_autofree char *bracketed = g_strconcat("[", text, "]", NULL);
  g_autoptr(HyDiagnostic) mistake = NULL;
  g_autoptr(HySource) source = hy_source_new("", bracketed, -1);
  HyTree *tree = hy_parse_bracketed_list(source, &mistake);

  if (tree)
    return tree;
  /* The user did not type the brackets, and must not be told about them. */
  if (mistake->span.start == 0 || mistake->span.end >= hy_source_length(mistake->span.source))
    hy_fail(problem, (HySpan){0}, _("this is not complete: a value or a bracket is missing"));
  else
    hy_fail_with(problem, g_steal_pointer(&mistake));
  return NULL;
}

GHashTable *hy_typed_faults_new(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_diagnostic_free);
}

static HyFormula *formula_with_fault(HyGraph *graph, const HyNodes *nodes, GHashTable *faults) {
  g_autoptr(GArray) reach = hy_graph_reach(graph, nodes->nodes, nodes->count);
  for (guint i = 0; i < reach->len; i++) {
    HyNode node = g_array_index(reach, HyNode, i);
    if (hy_graph_op(graph, node) != HY_OP_FAULT)
      continue;
    guint number = hy_graph_slot(graph, node);
    const HyDiagnostic *fault = hy_fault_diagnostic(graph, number);
    g_hash_table_insert(faults, GUINT_TO_POINTER(number),
                        fault ? hy_diagnostic_copy(fault)
                              : hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, (HySpan){0}, "%s",
                                                  hy_graph_fault_text(graph, number)));
  }
  g_autofree HyNode *roots = g_new(HyNode, nodes->count + 1);
  memcpy(roots, nodes->nodes, nodes->count * sizeof(HyNode));
  roots[nodes->count] = hy_graph_needed_fault(graph, nodes->nodes, nodes->count);
  return hy_formula_new(graph, roots, nodes->count + 1);
}

static gboolean resolve_rates(HyCompiler *compiler, const HyInputs *inputs, HyNodes *nodes, GError **error) {
  g_autoptr(HyRates) rates = hy_rates_new(compiler);

  if (!hy_rates_resolve(rates, nodes->nodes, nodes->count))
    return pass_on(compiler, error);
  return !inputs || !hy_rates_were_needed(rates) || hy_inputs_check_rates(inputs, error);
}

static HyFormula *compile_formula(HyCompiler *compiler, const HyInputs *inputs, guint n_states,
                                  const char *text, GHashTable *faults, GError **error) {
  g_autofree HyNode *state = hy_slot_nodes(compiler->graph, HY_SLOT_INITIAL_STATE, 0, n_states);
  g_autoptr(HyDiagnostic) mistake = NULL;
  g_autoptr(HyTree) tree = parse(text, &mistake);
  g_auto(HyNodes) nodes = {0};

  /* A comment would swallow the closing bracket. */
  if (!tree && strchr(text, '%'))
    hy_fail_with(&compiler->problem, g_steal_pointer(&mistake));
  else if (!tree)
    tree = parse_list(text, &compiler->problem);
  if (!hy_scope_lookup(compiler->scope, "x"))
    hy_compiler_define(compiler, "x", n_states, 1, state, NULL);
  if (compiler->problem || !tree || !hy_compiler_nodes(compiler, compiler->scope, tree->expression, &nodes)) {
    pass_on(compiler, error);
    return NULL;
  }
  if (nodes.count == 0) {
    refuse(error, _("the value is empty"));
    return NULL;
  }
  if (compiler->model && !resolve_rates(compiler, inputs, &nodes, error))
    return NULL;
  if (faults)
    return formula_with_fault(compiler->graph, &nodes, faults);
  return hy_formula_new(compiler->graph, nodes.nodes, nodes.count);
}

HyFormula *hy_model_checked_formula(const HyModel *model, const HyInputs *inputs, const char *text,
                                    GHashTable *faults, GError **error) {
  g_auto(HyCompiler) compiler = {0};

  hy_compiler_init_aside(&compiler, model);
  return compile_formula(&compiler, inputs, hy_variables_slot_count(&model->system->states), text, faults,
                         error);
}

/* How many columns from the first on are called base(1), base(2), and so on. */
static guint count_elements(const char *const *names, guint count, const char *base) {
  guint length = 0;

  for (; length < count; length++) {
    g_autofree char *expected = g_strdup_printf("%s(%u)", base, length + 1);
    if (strcmp(names[length], expected) != 0)
      break;
  }
  return length;
}

HyFormula *hy_columns_checked_formula(const char *const *names, guint count, const char *text,
                                      GHashTable *faults, GError **error) {
  g_auto(HyCompiler) compiler = {0};

  hy_compiler_init_aside(&compiler, NULL);
  g_autofree HyNode *state = hy_slot_nodes(compiler.graph, HY_SLOT_INITIAL_STATE, 0, count);
  for (guint i = 0; i < count; i++) {
    g_autofree char *base = g_strndup(names[i], strcspn(names[i], "(["));
    guint length = count_elements(names + i, count - i, base);
    /* A heading may have a unit, as "h (m)" has. */
    gboolean is_scalar = strcmp(base, names[i]) == 0 || g_str_has_suffix(base, " ");

    if ((length > 0 || is_scalar) && hy_is_name(g_strchomp(base)))
      hy_compiler_define(&compiler, base, MAX(length, 1), 1, state + i, NULL);
  }
  hy_compiler_define_time(&compiler);
  return compile_formula(&compiler, NULL, count, text, faults, error);
}

/* A change that has its values, but nothing yet to give them to. */
static HyChange *compile_numbers(const HyModel *model, const char *text, gboolean may_be_random,
                                 GError **error) {
  g_auto(HyCompiler) compiler = {0};

  hy_compiler_init_aside(&compiler, model);
  hy_compiler_allow_random(&compiler, may_be_random);
  g_autoptr(HyTree) tree = parse_list(text, &compiler.problem);
  g_autoptr(HyChange) change = g_new0(HyChange, 1);
  if (!tree || !hy_compiler_fixed_nodes(&compiler, tree->expression, &change->values)) {
    pass_on(&compiler, error);
    return NULL;
  }
  hy_change_prepare(change, compiler.graph);
  return g_steal_pointer(&change);
}

GArray *hy_typed_numbers(const HyModel *model, const HySettings *settings, const char *text, GError **error) {
  g_autoptr(HyChange) change = compile_numbers(model, text, FALSE, error);
  g_autoptr(HySettings) defaults = model && !settings ? hy_settings_new(model->system) : NULL;

  return change ? hy_change_numbers(change, settings ? settings : defaults, error) : NULL;
}

/* Takes `change`, and makes it one of the first components of the initial state, as many as it has values. */
static HyChange *aim_at_initial_state(HyChange *change) {
  change->kind = HY_SLOT_INITIAL_STATE;
  change->slots = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint slot = 0; slot < change->values.count; slot++)
    g_array_append_val(change->slots, slot);
  return change;
}

static HyTree *parse_target(const char *text, gsize length) {
  g_autofree char *copy = g_strndup(text, length);
  g_autoptr(HyTree) tree = parse(copy, NULL);
  const HyAst *target = tree ? tree->expression : NULL;

  if (!target || (target->kind == HY_AST_APPLY ? target->apply.base : target)->kind != HY_AST_NAME)
    return NULL;
  return g_steal_pointer(&tree);
}

HyChange *hy_typed_assignment_change(const HyModel *model, const char *text, GError **error) {
  const char *equals = strchr(text, '=');
  g_autoptr(HyTree) target = equals ? parse_target(text, equals - text) : NULL;
  HySlotKind kind;

  if (!target) {
    refuse(error, _("write a name, “=” and a value, as in lambda=0.5"));
    return NULL;
  }

  /* Such a value has done its work when the script was opened. */
  const char *name = hy_ast_root_name(target->expression)->text;
  if (hy_model_find_missing(model, name) && !hy_find_settable(model, name, &kind))
    return aim_at_initial_state(g_new0(HyChange, 1));

  g_auto(HyCompiler) compiler = {0};
  hy_compiler_init_aside(&compiler, model);
  hy_compiler_allow_random(&compiler, TRUE);
  g_autoptr(HyTree) value = parse_list(equals + 1, &compiler.problem);
  HyChange *change = value ? hy_compiler_set_change(&compiler, target->expression, value->expression) : NULL;
  if (change)
    hy_change_prepare(change, compiler.graph);
  else
    pass_on(&compiler, error);
  return change;
}

/* A HyEQ model's hidden components, which come after its `x`, may be left out. */
static gboolean fits_state(const HyModel *model, guint count) {
  const HyVariables *states = &model->system->states;

  return count == hy_variables_slot_count(states) ||
         (model->matlab_path && count == hy_variable_count(states->variables->pdata[0]));
}

HyChange *hy_typed_initial_state_change(const HyModel *model, const char *text, GError **error) {
  g_autoptr(HyChange) change = compile_numbers(model, text, TRUE, error);
  guint n_states = hy_variables_slot_count(&model->system->states);

  if (change && fits_state(model, change->values.count))
    return aim_at_initial_state(g_steal_pointer(&change));
  if (change)
    refuse(error,
           ngettext("the initial state needs %u number, but this has %u",
                    "the initial state needs %u numbers, but this has %u", n_states),
           n_states, change->values.count);
  return NULL;
}

HyChange *hy_typed_option_change(const HyModel *model, HyOption option, const char *text, GError **error) {
  g_autoptr(HyTree) tree = parse(text, NULL);
  HyAstKind kind = tree ? tree->expression->kind : HY_AST_ERROR;
  gboolean is_name = kind == HY_AST_NAME;
  gboolean is_word = kind == HY_AST_CHARS || kind == HY_AST_STRING ||
                     (is_name && hy_option_find_word(option, tree->expression->text));
  HyChange *change = is_word ? NULL : compile_numbers(model, text, FALSE, is_name ? NULL : error);

  /* The option knows best what to say about a word that it does not take. */
  if (!change && (is_word || is_name)) {
    change = g_new0(HyChange, 1);
    change->word = g_strdup(tree->expression->text);
  }
  if (change)
    change->option = option;
  return change;
}

gboolean hy_typed_assignment(const HyModel *model, HySettings *settings, const char *text, GError **error) {
  g_autoptr(HyChange) change = hy_typed_assignment_change(model, text, error);

  return change && hy_change_apply(change, settings, error);
}

gboolean hy_typed_option(const HyModel *model, HySettings *settings, HyOption option, const char *text,
                         GError **error) {
  g_autoptr(HyChange) change = hy_typed_option_change(model, option, text, error);

  return change && hy_change_apply(change, settings, error);
}
