/* The blocks that hold code: Fcn, Interpreted MATLAB Function (MATLABFcn), and MATLAB Function. */
#include "simulink/hy-run-private.h"

/* Fcn has a small language of its own, much like C, where u alone is u(1). The caller frees the result. */
static char *translate_fcn(const char *text) {
  static const char *const words[][2] = {{"\\[", "("},
                                         {"\\]", ")"},
                                         {"!", "~"},
                                         {"\\bsgn\\b", "sign"},
                                         {"\\bln\\b", "log"},
                                         {"\\bfabs\\b", "abs"},
                                         {"\\bpow\\b", "power"},
                                         {"\\bu\\b(?!\\s*\\()", "u(1)"}};
  char *result = g_strdup(text);
  for (gsize i = 0; result != NULL && i < G_N_ELEMENTS(words); i++) {
    g_autoptr(GRegex) word = g_regex_new(words[i][0], 0, 0, NULL);
    g_autofree char *before = result;
    result = g_regex_replace_literal(word, before, -1, 0, words[i][1], 0, NULL);
  }
  return result != NULL ? result : g_strdup("");
}

/* There == binds less tightly than <, and in MATLAB it does not. */
static gboolean find_chained_comparison(const HyAst *node, gpointer found) {
  *(gboolean *)found |= node->kind == HY_AST_CHAIN && node->chain.operands.count > 2 &&
                        hy_operator_is(node->chain.operators[0], HY_GROUPS_COMPARISON);
  return TRUE;
}

static gboolean set_up_expression(const HySlRun *run, const HySlBlock *block) {
  HySlSetUp *set_up = hy_sl_set_up_of(run, block);
  gboolean is_fcn = hy_sl_is(block, "Fcn");
  g_autofree char *body = g_strstrip(is_fcn ? translate_fcn(hy_sl_parameter(block, "Expr", "sin(u[1])"))
                                            : g_strdup(hy_sl_parameter(block, "MATLABFcn", "sin")));
  gboolean is_bare_function =
      !is_fcn && !g_str_equal(body, "u") && g_regex_match_simple("^[A-Za-z][\\w.]*$", body, 0, 0);
  g_autofree char *root = g_strndup(body, strcspn(body, "."));
  is_bare_function &= hy_scope_lookup(set_up->scope, root) == NULL;
  g_autofree char *lambda = g_strconcat("@(u) ", body, is_bare_function ? "(u)" : "", NULL);
  const HyAst *definition = NULL;
  guint arity;
  if ((set_up->parameters = hy_sl_evaluate(run, block->place, set_up->scope, NULL, lambda, NULL)) == NULL ||
      hy_eval_resolve(run->ev, set_up->parameters) == NULL)
    return FALSE;
  if (set_up->parameters->kind != HY_VALUE_FUNCTION)
    return hy_sl_refuse(run->ev, block, _("its expression cannot be read"));
  gboolean is_chained = FALSE;
  if (is_fcn && hy_eval_inspect(run->ev, set_up->parameters, &definition, &arity))
    hy_ast_walk(definition, find_chained_comparison, &is_chained);
  return !is_chained || hy_sl_refuse(run->ev, block, _("it chains comparisons; put brackets around them"));
}

/* Collects the names of the parameters. All else must be a plain input or output. */
static gboolean read_data(const HySlRun *run, const HySlBlock *block, GHashTable *parameters) {
  g_autoptr(GPtrArray) data = g_ptr_array_new();
  hy_element_collect(block->chart, "data", data);
  for (guint i = 0; i < data->len; i++) {
    const char *scope = hy_element_value(data->pdata[i], "scope", "");
    const char *type = hy_element_value(data->pdata[i], "dataType", "double");
    g_autofree char *name = hy_sl_one_line(hy_element_value(data->pdata[i], "name", ""));
    if (!g_str_has_prefix(type, "Inherit") && !g_str_equal(type, "double") && !g_str_equal(type, "boolean"))
      return hy_sl_refuse(run->ev, block, _("the data type of “%s” is not supported"), name);
    if (g_str_equal(scope, "PARAMETER_DATA"))
      g_hash_table_add(parameters, g_steal_pointer(&name));
    else if (!g_str_equal(scope, "INPUT_DATA") && !g_str_equal(scope, "OUTPUT_DATA"))
      return hy_sl_refuse(run->ev, block,
                          _("“%s” is a data store, which is not supported. Make it a parameter."), name);
  }
  return TRUE;
}

static gboolean set_up_chart(const HySlRun *run, const HySlBlock *block) {
  HyEvaluator *ev = run->ev;
  HySlSetUp *set_up = hy_sl_set_up_of(run, block);
  g_autoptr(GHashTable) parameters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const char *script = hy_element_value(hy_element_holding(block->chart, "script"), "script", "");
  g_autoptr(HyDiagnostic) problem = NULL;
  if (!hy_eval_spend(ev, 100.0 * (double)strlen(script)) || !read_data(run, block, parameters))
    return FALSE;
  if (g_str_equal(hy_element_value(block->chart, "updateMethod", ""), "DISCRETE") ||
      hy_element_child(hy_element_child(block->chart, "Children"), "event") != NULL ||
      hy_element_value(block->chart, "firstEvent", NULL) != NULL)
    return hy_sl_refuse(ev, block, _("it runs only at certain times, which is not supported"));
  if ((set_up->code = hy_sl_parse(run->diagram, block->place, script, &problem)) == NULL) {
    hy_eval_set_place(ev, problem->span);
    hy_eval_unsupported(ev, "%s", problem->message);
    hy_eval_set_place(ev, block->place);
    return FALSE;
  }
  if (set_up->code->functions.count == 0 || set_up->code->statements.count > 0 ||
      set_up->code->classdef != NULL)
    return hy_sl_refuse(ev, block, _("its code is not a function"));
  set_up->parameters = hy_eval_file_handle(ev, set_up->code);
  set_up->arguments = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  HyAstList inputs = set_up->code->functions.items[0]->function->inputs;
  for (guint i = 0; i < inputs.count; i++) {
    const char *name = inputs.items[i]->kind == HY_AST_NAME ? inputs.items[i]->text : "";
    HyValue *value = NULL;
    if (g_hash_table_contains(parameters, name) &&
        (value = hy_sl_evaluate(run, block->place, set_up->scope, name, name, NULL)) == NULL)
      return FALSE;
    g_ptr_array_add(set_up->arguments, value);
  }
  return TRUE;
}

gboolean hy_sl_set_up_function(const HySlRun *run, const HySlBlock *block) {
  return block->chart != NULL ? set_up_chart(run, block) : set_up_expression(run, block);
}

/* Takes `value`. */
static HyValue *as_signal(HyEvaluator *ev, const HySlBlock *block, HyValue *value) {
  g_autoptr(HyValue) owned = value;
  if (value->kind != HY_VALUE_MATRIX || hy_value_is_text(value) || hy_value_count(value) == 0) {
    g_autofree char *found = hy_value_describe(value);
    hy_sl_refuse(ev, block, _("it gives %s, where numbers are needed"), found);
    return NULL;
  }
  gboolean is_flattened = block->chart == NULL && g_str_equal(hy_sl_parameter(block, "Output1D", "on"), "on");
  if (block->chart != NULL && value->type != HY_TYPE_DOUBLE)
    return g_steal_pointer(&owned);
  /* An expression gives doubles, whatever it computes. */
  HyValue *signal = is_flattened ? hy_value_new_matrix(ev, hy_value_count(value), 1)
                                 : hy_value_new_array(ev, value->rows, value->columns, value->pages);
  if (signal != NULL)
    memcpy(signal->elements, value->elements, hy_value_count(value) * sizeof(HyScalar));
  return signal;
}

const HyValue *hy_sl_call_function(HySlSignals *signals, HySlPort port) {
  HyEvaluator *ev = signals->run->ev;
  const HySlBlock *block = port.block;
  const HySlSetUp *set_up = hy_sl_set_up_of(signals->run, block);
  guint n_arguments = set_up->arguments != NULL ? set_up->arguments->len : 1;
  guint n_results = set_up->code != NULL ? set_up->code->functions.items[0]->function->outputs.count : 1;
  if (port.number >= n_results || n_results > HY_SL_MAX_PORTS) {
    hy_sl_refuse(ev, block, _("a line starts at an output that it does not have"));
    return NULL;
  }
  g_autofree HyValue **arguments = g_new0(HyValue *, n_arguments + 1);
  for (guint i = 0, input = 0; i < n_arguments; i++) {
    arguments[i] = set_up->arguments != NULL ? set_up->arguments->pdata[i] : NULL;
    if (arguments[i] == NULL && (arguments[i] = (HyValue *)hy_sl_input(signals, block, input++)) == NULL)
      return NULL;
  }
  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  g_ptr_array_set_size(results, (int)n_results);
  hy_eval_set_place(ev, block->place);
  if (!hy_eval_call(ev, set_up->parameters, arguments, n_arguments, (HyValue **)results->pdata, n_results))
    return NULL;
  /* All are kept, since another call might draw other random numbers. */
  const HyValue *wanted = NULL;
  for (guint i = 0; i < n_results; i++) {
    HyValue *signal = as_signal(ev, block, g_steal_pointer(&results->pdata[i]));
    if (signal == NULL)
      return NULL;
    hy_sl_give(signals, (HySlPort){block, i}, signal);
    wanted = i == port.number ? signal : wanted;
  }
  return wanted;
}
