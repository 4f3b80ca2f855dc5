#include "model/hy-lesson.h"

#include "base/hy-suggest.h"
#include "base/hy-text.h"
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_STEPS 1000u
#define MAX_REVEALS 100u

static void reveal_clear(gpointer data) {
  HyReveal *reveal = data;

  g_free(reveal->text);
  g_free(reveal->withheld);
  g_clear_pointer(&reveal->view, hy_view_setup_free);
}

void hy_lesson_step_free(gpointer data) {
  HyLessonStep *step = data;

  g_free(step->name);
  g_free(step->title);
  g_free(step->text);
  g_free(step->notes);
  g_array_unref(step->reveals);
  g_clear_pointer(&step->view, hy_view_setup_free);
  g_strfreev(step->sliders);
  g_ptr_array_unref(step->changes);
  g_free(step);
}

static gboolean compile_sliders(HyCompiler *compiler, HyLessonStep *step, HyAstList names) {
  HySlotKind kind;

  step->sliders = g_new0(char *, names.count + 1);
  for (guint i = 0; i < names.count; i++) {
    if (!hy_compiler_settable(compiler, names.items[i], &kind))
      return FALSE;
    step->sliders[i] = g_strdup(names.items[i]->text);
  }
  return TRUE;
}

static gboolean is_name(const HyAst *node, const char *name) {
  return node->kind == HY_AST_NAME && strcmp(node->text, name) == 0;
}

static gboolean check_withheld(HyCompiler *compiler, const HyAst *item) {
  const HyAstChain *chain = item->kind == HY_AST_CHAIN ? &item->chain : NULL;
  g_auto(HyNodes) limit = {0};
  HyNode node;

  if (is_name(item, "zeno"))
    return TRUE;
  if (!chain || chain->operands.count != 2 || chain->operators[0] != HY_OPERATOR_GT ||
      !(is_name(chain->operands.items[0], "t") || is_name(chain->operands.items[0], "j")))
    return hy_fail(
        &compiler->problem, item->span,
        _("“reveal” takes nothing, the word zeno, or a part of the solution such as t > 2 or j > 3"));
  return hy_compiler_fixed_nodes(compiler, chain->operands.items[1], &limit) &&
         hy_compiler_only_node(compiler, &limit, chain->operands.items[1]->span, &node);
}

static gboolean compile_reveal(HyCompiler *compiler, HyLessonStep *step, const HyAst *line) {
  HyAstList items = line->block->body;

  if (step->reveals->len == MAX_REVEALS)
    return hy_fail(&compiler->problem, line->span, _("the step is too long: the limit is %u reveals"),
                   MAX_REVEALS);
  for (guint i = 0; i < items.count; i++)
    if (!check_withheld(compiler, items.items[i]))
      return FALSE;

  HyReveal reveal = {g_strdup(line->block->text ? line->block->text : "")};
  if (items.count > 0)
    reveal.withheld = hy_span_text(hy_span_join(items.items[0]->span, items.items[items.count - 1]->span));
  g_array_append_val(step->reveals, reveal);
  return TRUE;
}

static gboolean compile_line(HyCompiler *compiler, HyLessonStep *step, const HyAst *line) {
  guint n_reveals = step->reveals->len;
  HyViewSetup **view =
      n_reveals > 0 ? &g_array_index(step->reveals, HyReveal, n_reveals - 1).view : &step->view;

  if ((line->kind == HY_AST_SLIDERS && step->sliders) || (line->kind == HY_AST_VIEW && *view) ||
      (line->kind == HY_AST_NOTES && *step->notes))
    return hy_fail(&compiler->problem, line->span, _("a step can have only one of these; merge the two"));
  if (line->kind == HY_AST_REVEAL)
    return compile_reveal(compiler, step, line);
  if (line->kind == HY_AST_NOTES) {
    hy_text_assign(&step->notes, line->block->text ? line->block->text : "");
    return TRUE;
  }
  if (line->kind == HY_AST_VIEW) {
    *view = hy_view_setup_read(line, &compiler->problem);
    return *view != NULL;
  }
  /* A reveal leaves the sliders where the class has put them. */
  if (n_reveals > 0)
    return hy_fail(&compiler->problem, line->span,
                   _("this holds for the whole step; move it above the first “reveal”, or start a new step"));
  if (line->kind == HY_AST_SLIDERS)
    return compile_sliders(compiler, step, line->list);

  HyChange *change = line->kind == HY_AST_SET
                         ? hy_compiler_set_change(compiler, line->assign.targets.items[0], line->assign.value)
                         : hy_compiler_option_change(compiler, line);
  if (!change)
    return FALSE;
  g_ptr_array_add(step->changes, change);
  hy_change_prepare(change, compiler->graph);
  return hy_compiler_check_fixed(compiler, &change->values, change->span);
}

static const HyLessonStep *find_step(const HyModel *model, const char *name) {
  for (guint i = 0; i < model->steps->len; i++)
    if (strcmp(((HyLessonStep *)model->steps->pdata[i])->name, name) == 0)
      return model->steps->pdata[i];
  return NULL;
}

gboolean hy_compile_step(HyUnit *unit, const HyAst *statement) {
  const HyAstBlock *block = statement->block;

  if (unit->model->steps->len == MAX_STEPS)
    return hy_fail(&unit->compiler.problem, statement->span,
                   _("the lesson is too long: the limit is %u steps"), MAX_STEPS);
  if (find_step(unit->model, block->label))
    return hy_fail(&unit->compiler.problem, statement->span,
                   _("there is a step “%s” already; choose another name"), block->label);

  HyLessonStep *step = g_new0(HyLessonStep, 1);
  step->name = g_strdup(block->label);
  step->title = g_strdup(block->title ? block->title : block->label);
  step->text = g_strdup(block->text ? block->text : "");
  step->notes = g_strdup("");
  step->span = statement->span;
  step->reveals = g_array_new(FALSE, FALSE, sizeof(HyReveal));
  g_array_set_clear_func(step->reveals, reveal_clear);
  step->changes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_change_free);
  g_ptr_array_add(unit->model->steps, step);

  for (guint i = 0; i < block->body.count; i++)
    if (!compile_line(&unit->compiler, step, block->body.items[i]))
      return FALSE;
  return TRUE;
}

const HyLessonStep *hy_model_find_step(const HyModel *model, const char *name, GError **error) {
  const HyLessonStep *step = find_step(model, name);

  if (step)
    return step;

  g_autofree char **names = g_new0(char *, model->steps->len + 1);
  for (guint i = 0; i < model->steps->len; i++)
    names[i] = ((HyLessonStep *)model->steps->pdata[i])->name;

  const char *nearest = hy_suggest(name, (const char *const *)names, -1);
  g_autofree char *list = g_strjoinv(", ", names);
  if (nearest)
    g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                _("the model has no step “%s”; did you mean “%s”?"), name, nearest);
  else if (model->steps->len > 0)
    g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                _("the model has no step “%s”; it has %s"), name, list);
  else
    g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                _("the model has no step “%s”, nor any other"), name);
  return NULL;
}

HyViewSetup *hy_lesson_step_dup_view(const HyLessonStep *step, guint n_revealed) {
  HyViewSetup *view = hy_view_setup_copy(step->view);

  for (guint i = 0; i < step->reveals->len; i++) {
    const HyReveal *reveal = hy_lesson_step_reveal(step, i);

    for (guint k = 0; i < n_revealed && reveal->view && k < hy_view_setup_count(reveal->view); k++) {
      const char *key = hy_view_setup_key(reveal->view, k);
      hy_view_setup_set(view, key, hy_view_setup_get(reveal->view, key));
    }
    if (i >= n_revealed && reveal->withheld) {
      g_autofree char *list = g_strjoin(", ", reveal->withheld, hy_view_setup_get(view, "withhold"), NULL);
      hy_view_setup_set(view, "withhold", list);
    }
  }
  return view;
}

HySettings *hy_lesson_step_settings(const HyLessonStep *step, const HyModel *model, GError **error) {
  g_autoptr(HySettings) settings = hy_settings_new(model->system);

  for (guint i = 0; i < step->changes->len; i++)
    if (!hy_change_apply(step->changes->pdata[i], settings, error))
      return NULL;
  return g_steal_pointer(&settings);
}
