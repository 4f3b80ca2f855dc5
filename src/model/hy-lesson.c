#include "model/hy-lesson.h"

#include "base/hy-suggest.h"
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_STEPS 1000u

void hy_lesson_step_free(gpointer data) {
  HyLessonStep *step = data;

  g_free(step->name);
  g_free(step->title);
  g_free(step->text);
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

static gboolean compile_line(HyCompiler *compiler, HyLessonStep *step, const HyAst *line) {
  if ((line->kind == HY_AST_SLIDERS && step->sliders) || (line->kind == HY_AST_VIEW && step->view))
    return hy_fail(&compiler->problem, line->span, _("a step can have only one of these; merge the two"));
  if (line->kind == HY_AST_SLIDERS)
    return compile_sliders(compiler, step, line->list);
  if (line->kind == HY_AST_VIEW) {
    step->view = hy_view_setup_read(line, &compiler->problem);
    return step->view != NULL;
  }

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
  step->span = statement->span;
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

HySettings *hy_lesson_step_settings(const HyLessonStep *step, const HyModel *model, GError **error) {
  g_autoptr(HySettings) settings = hy_settings_new(model->system);

  for (guint i = 0; i < step->changes->len; i++)
    if (!hy_change_apply(step->changes->pdata[i], settings, error))
      return NULL;
  return g_steal_pointer(&settings);
}
