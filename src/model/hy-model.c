#include "model/hy-compiler.h"

#include <string.h>

static void clear_origin(gpointer origin) {
  g_array_unref(((HyOrigin *)origin)->slots);
}

static void clear_assertion(gpointer assertion) {
  g_free((gpointer)((HyAssertion *)assertion)->point);
}

HyModel *hy_model_new(const char *path) {
  HyModel *model = g_atomic_rc_box_new0(HyModel);

  model->system = hy_system_new();
  model->path = g_strdup(path);
  model->view = hy_view_setup_new();
  model->steps = g_ptr_array_new_with_free_func(hy_lesson_step_free);
  model->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)hy_diagnostic_free);
  model->matlab_trees = g_ptr_array_new_with_free_func((GDestroyNotify)hy_tree_unref);
  model->skipped = g_ptr_array_new_with_free_func((GDestroyNotify)hy_diagnostic_free);
  model->missing = g_ptr_array_new_with_free_func((GDestroyNotify)hy_missing_value_free);
  model->solver_calls = g_array_new(FALSE, FALSE, sizeof(HySpan));
  model->call_names = g_ptr_array_new_with_free_func(g_free);

  model->private = g_new0(struct HyModelPrivate, 1);
  model->private->scope = hy_scope_new(NULL);
  model->private->parameters = g_hash_table_new(g_str_hash, g_str_equal);
  model->private->states = g_hash_table_new(g_str_hash, g_str_equal);
  model->private->value_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  model->private->rates = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  model->private->origins = g_array_new(FALSE, FALSE, sizeof(HyOrigin));
  model->private->assertions = g_array_new(FALSE, FALSE, sizeof(HyAssertion));
  model->private->claims = g_array_new(FALSE, FALSE, sizeof(HyClaim));
  model->private->typed = g_ptr_array_new_with_free_func((GDestroyNotify)hy_tree_unref);
  g_array_set_clear_func(model->private->claims, hy_claim_clear);
  g_array_set_clear_func(model->private->origins, clear_origin);
  g_array_set_clear_func(model->private->assertions, clear_assertion);
  return model;
}

static void free_private(struct HyModelPrivate *private) {
  hy_scope_free(private->scope);
  g_hash_table_unref(private->parameters);
  g_hash_table_unref(private->states);
  g_hash_table_unref(private->value_numbers);
  g_hash_table_unref(private->rates);
  g_array_unref(private->origins);
  g_array_unref(private->assertions);
  g_array_unref(private->claims);
  g_ptr_array_unref(private->typed);
  g_clear_pointer(&private->live_values, g_hash_table_unref);
  g_clear_pointer(&private->points, hy_formula_unref);
  g_clear_pointer(&private->sets[0], hy_formula_unref);
  g_clear_pointer(&private->sets[1], hy_formula_unref);
  g_clear_pointer(&private->anchors, hy_anchors_free);
  g_free(private);
}

static void clear_model(gpointer data) {
  HyModel *model = data;

  free_private(model->private);
  hy_system_unref(model->system);
  g_free(model->path);
  g_free(model->title);
  g_free(model->description);
  g_free(model->group);
  g_clear_pointer(&model->tree, hy_tree_unref);
  hy_view_setup_free(model->view);
  g_clear_pointer(&model->scene, hy_scene_free);
  g_ptr_array_unref(model->steps);
  g_ptr_array_unref(model->warnings);
  g_free(model->matlab_path);
  g_ptr_array_unref(model->matlab_trees);
  g_ptr_array_unref(model->skipped);
  g_ptr_array_unref(model->missing);
  g_array_unref(model->solver_calls);
  g_ptr_array_unref(model->call_names);
}

HyModel *hy_model_ref(HyModel *model) {
  return g_atomic_rc_box_acquire(model);
}

void hy_model_unref(HyModel *model) {
  g_atomic_rc_box_release_full(model, clear_model);
}

HyMissingValue *hy_missing_value_new(const char *name, HyDiagnostic *reason, const char *supplied) {
  HyMissingValue *value = g_new(HyMissingValue, 1);

  *value = (HyMissingValue){g_strdup(name), reason, g_strdup(supplied)};
  return value;
}

void hy_missing_value_free(HyMissingValue *value) {
  g_free(value->name);
  hy_diagnostic_free(value->reason);
  g_free(value->supplied);
  g_free(value);
}

const HyMissingValue *hy_model_find_missing(const HyModel *model, const char *name) {
  for (guint i = 0; i < model->missing->len; i++) {
    const HyMissingValue *value = model->missing->pdata[i];
    if (strcmp(value->name, name) == 0)
      return value;
  }
  return NULL;
}

typedef struct {
  GArray *names;
  GHashTable *seen;
} NameList;

static void add_name(NameList *list, const char *name, const char *label, HyNameKind kind) {
  if (g_hash_table_add(list->seen, (gpointer)name))
    g_array_append_vals(list->names, &(HyName){name, label, kind}, 1);
}

static void add_variables(NameList *list, const HyVariables *variables, HyNameKind kind) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    if (!variable->is_hidden)
      add_name(list, variable->name, variable->label, kind);
  }
}

static void add_value_names(NameList *list, const HyVariables *variables) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    for (char **name = variable->value_names; name && *name; name++)
      add_name(list, *name, variable->label, HY_NAME_DEFINITION);
  }
}

static gboolean add_definitions(const HyAst *node, gpointer list) {
  for (guint i = 0; node->kind == HY_AST_ASSIGN && i < node->assign.targets.count; i++) {
    const HyAst *name = hy_ast_root_name(node->assign.targets.items[i]);
    if (name)
      add_name(list, name->text, NULL, HY_NAME_DEFINITION);
  }
  return hy_ast_has(node, HY_AST_IS_CONTROL);
}

GArray *hy_model_names(const HyModel *model) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  NameList list = {g_array_new(FALSE, FALSE, sizeof(HyName)), seen};

  add_variables(&list, &model->system->parameters, HY_NAME_PARAMETER);
  add_variables(&list, &model->system->states, HY_NAME_STATE);
  add_variables(&list, &model->system->outputs, HY_NAME_OUTPUT);
  add_value_names(&list, &model->system->parameters);
  add_value_names(&list, &model->system->states);
  if (model->tree) {
    hy_ast_walk_list(model->tree->statements, add_definitions, &list);
    for (guint i = 0; i < model->tree->functions.count; i++)
      add_name(&list, model->tree->functions.items[i]->function->name, NULL, HY_NAME_FUNCTION);
  }
  return list.names;
}

const char *const *hy_model_keywords(void) {
  static const char *const keywords[] = {
      "param",  "state",  "output", "flow",    "jump", "zeno",      "when",  "assert",  "in",    "not",
      "at",     "option", "group",  "scene",   "view", "step",      "set",   "sliders", "use",   "function",
      "if",     "elseif", "else",   "switch",  "case", "otherwise", "for",   "while",   "break", "continue",
      "return", "end",    "stop",   "measure", "of",   "reveal",    "notes", NULL};

  return keywords;
}
