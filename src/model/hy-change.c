/* New values for parameters, initial states and options. */
#include "base/hy-suggest.h"
#include "expr/hy-random.h"
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_NAMES 12

void hy_change_free(HyChange *change) {
  g_clear_pointer(&change->slots, g_array_unref);
  g_clear_pointer(&change->formula, hy_formula_unref);
  hy_nodes_clear(&change->values);
  g_free(change->word);
  g_free(change);
}

const HyVariable *hy_find_settable(const HyModel *model, const char *name, HySlotKind *kind) {
  const HyVariable *parameter = g_hash_table_lookup(model->private->parameters, name);

  *kind = parameter ? HY_SLOT_PARAMETER : HY_SLOT_INITIAL_STATE;
  return parameter ? parameter : g_hash_table_lookup(model->private->states, name);
}

const HyVariable *hy_compiler_settable(HyCompiler *compiler, const HyAst *name, HySlotKind *kind) {
  const HyVariable *variable = hy_find_settable(compiler->model, name->text, kind);

  if (variable)
    return variable;

  g_autoptr(GArray) all = hy_model_names(compiler->model);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < all->len; i++) {
    const HyName *known = &g_array_index(all, HyName, i);
    if (known->kind == HY_NAME_PARAMETER || known->kind == HY_NAME_STATE)
      g_ptr_array_add(names, (gpointer)known->name);
  }
  g_ptr_array_add(names, NULL);

  const char *nearest = hy_suggest(name->text, (const char *const *)names->pdata, -1);
  g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
  HyDiagnostic **problem = &compiler->problem;
  HyOption option;

  if (hy_scope_lookup(compiler->scope, name->text))
    hy_fail(problem, name->span, _("“%s” is not a parameter or a state; only those can be set"), name->text);
  else if (hy_option_find(name->text, &option))
    hy_fail(problem, name->span, _("“%s” is an option, not a parameter or a state"), name->text);
  else if (nearest)
    hy_fail(problem, name->span, _("the model has no parameter or state “%s”; did you mean “%s”?"),
            name->text, nearest);
  else if (names->len > 1 && names->len <= MAX_LISTED_NAMES)
    hy_fail(problem, name->span, _("the model has no parameter or state “%s”; it has %s"), name->text, list);
  else
    hy_fail(problem, name->span, _("the model has no parameter or state “%s”"), name->text);
  return NULL;
}

/* Borrowed. It is kept, since a long vector may have a `set` line for each element. */
static const HyValue *slot_numbers(HyCompiler *compiler, const HyVariable *variable) {
  if (!compiler->slot_numbers)
    compiler->slot_numbers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_value_unref);

  HyValue *slots = g_hash_table_lookup(compiler->slot_numbers, variable);
  if (slots)
    return slots;
  slots = hy_value_new_matrix(compiler->ev, variable->rows, variable->columns);
  for (guint i = 0; slots && i < hy_variable_count(variable); i++)
    slots->elements[i] = hy_number(variable->first_slot + i);
  g_hash_table_insert(compiler->slot_numbers, (gpointer)variable, slots);
  return slots;
}

/* Indexing a matrix of slot numbers gives the slots, by all of the language's rules. */
static HyValue *pick_slots(HyCompiler *compiler, const HyVariable *variable, const HyAst *target) {
  g_autoptr(HyScope) scope = hy_scope_new(compiler->scope);
  const HyValue *slots = slot_numbers(compiler, variable);

  if (!slots) {
    hy_eval_take_problem(compiler->ev, target->span, &compiler->problem);
    return NULL;
  }
  hy_scope_define(scope, variable->name, hy_value_ref(slots), NULL);

  g_autoptr(HyValue) picked = hy_eval_matrix(compiler->ev, scope, target, &compiler->problem);
  if (picked && (hy_value_count(picked) == 0 || !hy_value_numbers(picked))) {
    hy_fail(&compiler->problem, target->span, _("the index must be constant, and pick at least one element"));
    return NULL;
  }
  return g_steal_pointer(&picked);
}

static gboolean fit_values(HyCompiler *compiler, HyChange *change, const HyValue *slots,
                           const HyAst *target) {
  HyNodes *values = &change->values;
  guint count = hy_value_count(slots);
  gboolean is_matrix = slots->rows > 1 && slots->columns > 1;
  g_autofree char *name = hy_span_text(target->span);

  if (values->count == 1) {
    values->nodes = g_renew(HyNode, values->nodes, count);
    for (; values->count < count; values->count++)
      values->nodes[values->count] = values->nodes[0];
    return TRUE;
  }
  if (is_matrix && (values->rows != slots->rows || values->columns != slots->columns))
    return hy_fail(&compiler->problem, change->span, _("%s is a %u×%u matrix, but this value is %u×%u"), name,
                   slots->rows, slots->columns, values->rows, values->columns);
  if (count == 1 && values->count == 2)
    return hy_fail(&compiler->problem, change->span,
                   _("%s takes one number, but this value has 2; a decimal fraction has a point, as in 0.5"),
                   name);
  if (values->count != count)
    return hy_fail(&compiler->problem, change->span,
                   ngettext("%s takes %u number, but this value has %u",
                            "%s takes %u numbers, but this value has %u", count),
                   name, count, values->count);
  return TRUE;
}

HyChange *hy_compiler_set_change(HyCompiler *compiler, const HyAst *target, const HyAst *value) {
  g_autoptr(HyChange) change = g_new0(HyChange, 1);
  const HyVariable *variable = hy_compiler_settable(compiler, hy_ast_root_name(target), &change->kind);
  g_autoptr(HyValue) slots = variable ? pick_slots(compiler, variable, target) : NULL;

  change->span = value->span;
  if (!slots || !hy_compiler_fixed_nodes(compiler, value, &change->values) ||
      !fit_values(compiler, change, slots, target) ||
      !hy_compiler_check_named(compiler, variable, &change->values, value->span))
    return NULL;

  HyDiagnostic *stranger = hy_find_strange_value(compiler->model, variable, value, HY_DIAGNOSTIC_ERROR);
  if (stranger) {
    hy_fail_with(&compiler->problem, stranger);
    return NULL;
  }

  change->rows = slots->rows;
  change->slots = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < change->values.count; i++) {
    guint slot = (guint)slots->elements[i].number;
    g_array_append_val(change->slots, slot);
  }
  return g_steal_pointer(&change);
}

static gboolean find_option(HyCompiler *compiler, const HyAst *name, HyOption *option) {
  const char *names[HY_N_OPTIONS + 1] = {NULL};

  if (hy_option_find(name->text, option))
    return TRUE;
  for (guint i = 0; i < HY_N_OPTIONS; i++)
    names[i] = hy_option_name(i);

  const char *nearest = hy_suggest(name->text, names, -1);
  if (nearest)
    return hy_fail(&compiler->problem, name->span, _("there is no option “%s”; did you mean “%s”?"),
                   name->text, nearest);

  g_autofree char *list = g_strjoinv(", ", (char **)names);
  return hy_fail(&compiler->problem, name->span, _("there is no option “%s”; the options are %s"), name->text,
                 list);
}

static gboolean takes_only_words(HyOption option) {
  const HyOptionInfo *info = hy_option_info(option);
  return info->kind == HY_OPTION_KIND_CHOICE && info->words[0].number == 0;
}

/* Where no number would do, the option itself says what is wrong with a misspelled word. */
static gboolean is_bare_word(const HyCompiler *compiler, HyOption option, const HyAst *value) {
  return value->kind == HY_AST_NAME && !hy_scope_lookup(compiler->scope, value->text) &&
         (hy_option_find_word(option, value->text) ||
          (takes_only_words(option) && !hy_tree_function(compiler->model->tree, value->text)));
}

HyChange *hy_compiler_option_change(HyCompiler *compiler, const HyAst *statement) {
  const HyAst *expression = statement->declaration.value;
  g_autoptr(HyChange) change = g_new0(HyChange, 1);

  change->span = expression->span;
  if (!find_option(compiler, statement->declaration.name, &change->option))
    return NULL;
  if (is_bare_word(compiler, change->option, expression)) {
    change->word = g_strdup(expression->text);
    return g_steal_pointer(&change);
  }

  g_autoptr(HyValue) value = hy_eval_matrix(compiler->ev, compiler->scope, expression, &compiler->problem);
  if (!value)
    return NULL;
  change->word = hy_value_text(value);
  if (!change->word && (!hy_compiler_nodes_of(compiler, value, change->span, &change->values) ||
                        (change->option != HY_OPTION_MASS &&
                         !hy_compiler_check_fixed(compiler, &change->values, change->span))))
    return NULL;
  return g_steal_pointer(&change);
}

gboolean hy_compiler_check_option(HyCompiler *compiler, const HyChange *change) {
  guint n_states = hy_variables_slot_count(&compiler->model->system->states);
  const HyNodes *values = &change->values;

  if (change->option == HY_OPTION_MASS && values->count > 0 &&
      (values->rows != n_states || values->columns != n_states))
    return hy_fail(
        &compiler->problem, change->span,
        _("the mass matrix must be %u×%u, with a row for each component of the state, but is %u×%u"),
        n_states, n_states, values->rows, values->columns);
  if (values->uses & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT))
    return TRUE;

  g_autofree double *numbers = hy_compiler_at_defaults(compiler, values);
  g_autoptr(GError) error = NULL;
  g_auto(HyOptions) options = {0};

  hy_options_init(&options, n_states);
  return hy_options_set(&options, change->option, (HyOptionValue){change->word, numbers, values->count},
                        &error) ||
         hy_fail(&compiler->problem, change->span, "%s", error->message);
}

void hy_change_prepare(HyChange *change, const HyGraph *graph) {
  if (change->values.count > 0)
    change->formula = hy_formula_new(graph, change->values.nodes, change->values.count);
}

/* Each variable draws numbers of its own, unrelated to those of the model's initial values. */
static guint64 seed_of(const HyChange *change, guint64 seed) {
  guint place = change->slots ? g_array_index(change->slots, guint, 0) : 0;
  HyRandom random = hy_random_seeded(seed, change->kind == HY_SLOT_PARAMETER ? G_MAXUINT - place : place + 1);

  return hy_random_bits(&random);
}

gboolean hy_change_follows_settings(const HyChange *change) {
  return (change->values.uses & (HY_USES_PARAMETER | HY_USES_RANDOM)) != 0;
}

void hy_change_list_drawn(const HyChange *change, GArray *slots) {
  if (change->slots && change->kind == HY_SLOT_PARAMETER && (change->values.uses & HY_USES_RANDOM))
    g_array_append_vals(slots, change->slots->data, change->slots->len);
}

GArray *hy_change_numbers(const HyChange *change, const HySettings *settings, GError **error) {
  g_autoptr(GArray) numbers = g_array_sized_new(FALSE, TRUE, sizeof(double), change->values.count + 1);
  g_autoptr(HyInputs) inputs = NULL;

  if (!change->formula)
    return g_steal_pointer(&numbers);
  if (hy_change_follows_settings(change)) {
    inputs = hy_settings_resolve(settings, error);
    if (!inputs)
      return NULL;
  }

  g_autoptr(HyBoundFormula) bound = hy_formula_bind(change->formula, inputs ? inputs->parameters : NULL);
  if (inputs)
    hy_bound_formula_draw(bound, seed_of(change, inputs->options.seed));
  g_array_set_size(numbers, change->values.count);
  hy_bound_formula_run(bound, 0, 0, NULL, &g_array_index(numbers, double, 0));
  return g_steal_pointer(&numbers);
}

gboolean hy_change_apply(const HyChange *change, HySettings *settings, GError **error) {
  g_autoptr(GArray) array = hy_change_numbers(change, settings, error);

  if (!array)
    return FALSE;

  const double *numbers = &g_array_index(array, double, 0);
  if (!change->slots)
    return hy_settings_set_option(settings, change->option,
                                  (HyOptionValue){change->word, numbers, array->len}, error);
  for (guint i = 0; i < array->len; i++)
    if (isnan(numbers[i])) {
      g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                          _("the value is NaN, which is not a number to start from"));
      return FALSE;
    }
  for (guint i = 0; i < array->len; i++)
    hy_settings_set(settings, change->kind, g_array_index(change->slots, guint, i), numbers[i]);
  return TRUE;
}
