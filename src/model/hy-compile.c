/* Goes through a .hyarc file from top to bottom. */
#include "base/hy-text.h"
#include "eval/hy-call.h"
#include "model/hy-compiler.h"
#include "model/hy-lesson.h"
#include "model/hy-rates.h"
#include "model/hy-scene-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean compile_option(HyUnit *unit, const HyAst *statement) {
  HyChange *change = hy_compiler_option_change(&unit->compiler, statement);

  if (!change)
    return FALSE;
  if (change->word)
    hy_system_set_option_word(unit->model->system, change->option, change->word);
  else
    hy_system_set_option_nodes(unit->model->system, change->option, change->values.nodes,
                               change->values.count);
  g_ptr_array_add(unit->options, change);
  return TRUE;
}

/* For what a file can have only one of. */
static gboolean check_is_first(HyUnit *unit, const HyAst *statement) {
  for (const HyAst *const *other = unit->model->tree->statements.items; *other != statement; other++)
    if ((*other)->kind == statement->kind) {
      hy_fail(&unit->compiler.problem, statement->span,
              _("a model can have only one of these; merge the two"));
      hy_diagnostic_add_note(unit->compiler.problem, (*other)->span, _("the first is here"));
      return FALSE;
    }
  return TRUE;
}

static gboolean compile_view(HyUnit *unit, const HyAst *statement) {
  HyViewSetup *view = hy_view_setup_read(statement, &unit->compiler.problem);

  if (!view)
    return FALSE;
  hy_view_setup_free(unit->model->view);
  unit->model->view = view;
  return TRUE;
}

static gboolean compile_statement(HyUnit *unit, const HyAst *statement) {
  HyCompiler *compiler = &unit->compiler;

  if (unit->model->matlab_path && (statement->kind == HY_AST_PARAM || statement->kind == HY_AST_STATE ||
                                   hy_ast_has(statement, HY_AST_IS_MAP)))
    return hy_fail(
        &compiler->problem, statement->span,
        _("the system is in the file that “use” names; change it there, or change a value with “set”"));

  if (hy_take_claim(unit, statement))
    return TRUE;
  switch (statement->kind) {
  case HY_AST_PARAM:
  case HY_AST_STATE:
    return hy_compile_variable(unit, statement);
  case HY_AST_OUTPUT:
    return hy_compile_output(unit, statement);
  case HY_AST_SET:
    return hy_compile_set(unit, statement);
  case HY_AST_FLOW:
  case HY_AST_JUMP:
  case HY_AST_ZENO:
    return hy_compile_block(unit, statement);
  case HY_AST_ASSERTION:
    return hy_compile_assertion(unit, statement);
  case HY_AST_STOP:
    return hy_compile_stop(unit, statement);
  case HY_AST_MEASURE:
    return hy_compile_measure(unit, compiler->scope, statement);
  case HY_AST_OPTION:
    return compile_option(unit, statement);
  case HY_AST_STEP:
    return hy_compile_step(unit, statement);
  case HY_AST_SCENE:
    return check_is_first(unit, statement) && hy_compile_scene(unit, statement);
  case HY_AST_VIEW:
    return check_is_first(unit, statement) && compile_view(unit, statement);
  case HY_AST_GROUP:
    hy_text_assign(&unit->model->group, statement->text);
    return check_is_first(unit, statement);
  case HY_AST_USE:
    if (!unit->model->matlab_path)
      return hy_fail(&compiler->problem, statement->span,
                     _("“use” works only in a file that is opened by its path"));
    return check_is_first(unit, statement);
  default:
    return hy_eval_statements(compiler->ev, compiler->scope, (HyAstList){&statement, 1}, &compiler->problem);
  }
}

static const HyAst *defined_name(const HyAst *statement, const char *wanted) {
  HyAstList values = hy_declared_values(statement);

  for (guint i = 0; i < values.count; i++)
    if (values.items[i]->kind == HY_AST_NAME && strcmp(values.items[i]->text, wanted) == 0)
      return values.items[i];
  if (hy_ast_has(statement, HY_AST_IS_VARIABLE))
    return statement->declaration.name;
  return statement->kind == HY_AST_ASSIGN ? hy_ast_root_name(statement->assign.targets.items[0]) : NULL;
}

/* If the error is at an unknown name that one of the statements still to come declares, that is its cause. */
static void blame_order(HyCompiler *compiler, HyAstList rest) {
  HySpan span = compiler->problem->span;
  const GArray *measures = compiler->model->system->measures;
  g_autofree char *text = hy_span_text(span);

  if (compiler->problem->note || hy_scope_lookup(compiler->scope, text))
    return;
  for (guint i = 0; i < measures->len; i++)
    if (strcmp(g_array_index(measures, HyMeasureDefinition, i).name, text) == 0) {
      g_clear_pointer(&compiler->problem, hy_diagnostic_free);
      hy_fail(&compiler->problem, span,
              _("“%s” is a measure, which is known only after the solve; only an assertion can use it"),
              text);
      return;
    }
  for (guint i = 0; i < rest.count; i++) {
    const HyAst *name = defined_name(rest.items[i], text);

    if (name && strcmp(name->text, text) == 0) {
      HyDiagnostic *better = hy_diagnostic_new(
          HY_DIAGNOSTIC_ERROR, span, _("“%s” is used before it is declared; move its declaration up"), text);
      hy_diagnostic_add_note(better, name->span, _("it is declared here"));
      hy_diagnostic_free(compiler->problem);
      compiler->problem = better;
      return;
    }
  }
}

static gboolean check_functions(HyCompiler *compiler, const HyTree *tree) {
  for (guint i = 0; i < tree->functions.count; i++) {
    const HyAst *function = tree->functions.items[i];
    if (hy_tree_function(tree, function->function->name) != function)
      return hy_fail(&compiler->problem, function->span,
                     _("there is a function “%s” already; choose another name"), function->function->name);
  }
  return TRUE;
}

/* What can be checked only when all the states are known. */
static gboolean check_against_states(HyUnit *unit) {
  HyModel *model = unit->model;
  guint n_states = hy_variables_slot_count(&model->system->states);

  if (n_states == 0)
    return hy_fail(&unit->compiler.problem, (HySpan){model->tree->source},
                   _("the model has no state; declare one, as in “state x = 1”"));
  for (guint i = 0; i < model->private->assertions->len; i++) {
    const HyAssertion *assertion = &g_array_index(model->private->assertions, HyAssertion, i);
    if (assertion->span.source == model->tree->source && assertion->count != n_states)
      return hy_fail(&unit->compiler.problem, assertion->span,
                     ngettext("the point needs %u number, one for each component of the state, but has %u",
                              "the point needs %u numbers, one for each component of the state, but has %u",
                              n_states),
                     n_states, assertion->count);
  }
  for (guint i = 0; i < unit->options->len; i++)
    if (!hy_compiler_check_option(&unit->compiler, unit->options->pdata[i]))
      return FALSE;
  for (guint i = 0; i < model->steps->len; i++) {
    const GPtrArray *changes = ((HyLessonStep *)model->steps->pdata[i])->changes;
    for (guint k = 0; k < changes->len; k++)
      if (!((HyChange *)changes->pdata[k])->slots &&
          !hy_compiler_check_option(&unit->compiler, changes->pdata[k]))
        return FALSE;
  }
  return TRUE;
}

static gboolean compile_tree(HyUnit *unit, const HyTree *tree, GCancellable *cancellable) {
  HyAstList statements = tree->statements;

  if (!check_functions(&unit->compiler, tree))
    return FALSE;
  for (guint i = 0; i < statements.count; i++) {
    if (g_cancellable_is_cancelled(cancellable))
      return hy_fail(&unit->compiler.problem, (HySpan){0}, _("compiling was cancelled"));
    if (!compile_statement(unit, statements.items[i])) {
      blame_order(&unit->compiler, (HyAstList){statements.items + i + 1, statements.count - i - 1});
      return FALSE;
    }
  }
  return check_against_states(unit) && hy_check_top_for_slips(&unit->compiler);
}

static char *title_from_file_name(const HyModel *model) {
  const char *path = model->path ? model->path : model->tree ? hy_source_name(model->tree->source) : "";
  char *title = g_filename_display_basename(path);
  char *dot = strrchr(title, '.');

  if (dot && dot > title)
    *dot = '\0';
  return title;
}

static void finish_texts(HyModel *model) {
  if (model->tree && model->tree->title)
    hy_text_assign(&model->title, model->tree->title);
  if (model->tree && model->tree->description)
    hy_text_assign(&model->description, model->tree->description);
  if (!model->title)
    model->title = title_from_file_name(model);
  for (guint i = 0; i < model->steps->len; i++) {
    HyLessonStep *step = model->steps->pdata[i];
    if (!step->view)
      step->view = hy_view_setup_copy(model->view);
  }
}

/* What has to wait until all of f is known. */
static gboolean finish_system(HyUnit *unit) {
  HyModel *model = unit->model;
  HyNode *scene = (HyNode *)unit->scene_nodes->data;

  hy_system_finish(model->system);
  g_autoptr(HyRates) rates = hy_rates_new(&unit->compiler);
  if (!hy_rates_resolve_system(rates, model->system) ||
      !hy_rates_resolve(rates, scene, unit->scene_nodes->len))
    return FALSE;
  model->system->reads_rates = hy_rates_were_needed(rates);
  model->system->reads_jumps = hy_rates_read_jumps(rates);
  if (unit->scene_nodes->len > 0)
    model->scene->formula = hy_formula_new(model->system->graph, scene, unit->scene_nodes->len);
  return TRUE;
}

/* One random parameter serves all calls. As a parameter it reaches whatever evaluates the model. */
static HyNode new_noise_key(gpointer data) {
  HyUnit *unit = data;
  HySystem *system = unit->model->system;

  if (!hy_variables_find(&system->parameters, HY_NOISE_KEY)) {
    HyNode draw = hy_graph_random(system->graph, HY_OP_UNIFORM);
    HyVariable *variable = hy_variables_add(&system->parameters, HY_NOISE_KEY, 1, 1, &draw);

    variable->is_minor = variable->is_hidden = system->has_noise = TRUE;
  }
  HyNode key =
      hy_graph_parameter(system->graph, hy_variables_find(&system->parameters, HY_NOISE_KEY)->first_slot);

  return hy_graph_binary(system->graph, HY_OP_ADD, key, hy_graph_constant(system->graph, unit->n_noises++));
}

static HyValue *read_table(HyEvaluator *ev, const char *name, gpointer data) {
  const HyUnit *unit = data;

  if (unit->finishing->read_table)
    return unit->finishing->read_table(ev, unit->model, name, unit->finishing->data);
  hy_eval_fail(ev, _("“readmatrix” works only in a file that is opened by its path"));
  return NULL;
}

gboolean hy_model_finish(HyModel *model, HyTree *referrer, HyFinishing *finishing, HyDiagnostic **problem) {
  GCancellable *cancellable = finishing->cancellable;
  g_autoptr(GHashTable) declarations = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) value_names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func((GDestroyNotify)hy_change_free);
  g_autoptr(GArray) state_nodes = g_array_new(FALSE, FALSE, sizeof(HyNode));
  g_autoptr(GArray) scene_nodes = g_array_new(FALSE, FALSE, sizeof(HyNode));
  HyUnit unit = {.model = model,
                 .declarations = declarations,
                 .value_names = value_names,
                 .options = options,
                 .state_nodes = state_nodes,
                 .scene_nodes = scene_nodes,
                 .finishing = finishing};
  const HyModelSources sources = {new_noise_key, read_table, &unit};

  model->tree = referrer ? hy_tree_ref(referrer) : NULL;
  if (!hy_anchors_bind(model, problem))
    return FALSE;
  hy_compiler_init(&unit.compiler, model, referrer ? cancellable : NULL);
  hy_evaluator_collect_warnings(unit.compiler.ev, model->warnings, declarations);
  hy_evaluator_name_values(unit.compiler.ev, value_names);
  hy_evaluator_offer_sources(unit.compiler.ev, &sources);
  gboolean is_whole = hy_compile_known_variables(&unit) &&
                      (!referrer || compile_tree(&unit, referrer, cancellable)) &&
                      hy_compile_typed_measures(&unit) && finish_system(&unit);
  if (!is_whole)
    hy_fail_with(problem, g_steal_pointer(&unit.compiler.problem));
  hy_compiler_clear(&unit.compiler);
  if (!is_whole)
    return FALSE;

  hy_scope_seal(model->private->scope);
  hy_model_finish_warnings(model);
  finish_texts(model);
  hy_assertions_finish(model);
  return hy_claims_finish(model, problem) && hy_live_values_finish(model, problem);
}

HyModel *hy_model_compile(HyTree *tree, const char *path, GCancellable *cancellable, HyDiagnostic **problem) {
  g_autoptr(HyModel) model = hy_model_new(path);

  return hy_model_finish(model, tree, &(HyFinishing){cancellable}, problem) ? g_steal_pointer(&model) : NULL;
}

HyModel *hy_model_compile_text(const char *name, const char *text, HyDiagnostic **problem) {
  g_autoptr(HySource) source = hy_source_new(name, text, -1);
  g_autoptr(HyTree) tree = hy_parse_model(source, problem);

  return tree ? hy_model_compile(tree, NULL, NULL, problem) : NULL;
}
