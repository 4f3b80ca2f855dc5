#include "model/hy-live-values.h"

#include "model/hy-lesson.h"
#include "model/hy-rates.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define COMMAND "\\val"
#define USUAL_DIGITS 3
#define MAX_VALUES 1000u

typedef struct {
  HyFormula *formula; /* the figures are further parameters */
  gboolean reads_figures;
} Compiled;

static void compiled_free(gpointer compiled) {
  hy_formula_unref(((Compiled *)compiled)->formula);
  g_free(compiled);
}

static gboolean read_value(const char *at, HyLiveValue *value) {
  const char *rest = at + strlen(COMMAND);
  gsize n_digits = *rest == '[' ? strspn(rest + 1, G_CSET_DIGITS) : 0;
  guint64 digits = n_digits > 0 ? g_ascii_strtoull(rest + 1, NULL, 10) : USUAL_DIGITS;

  if (n_digits > 0 && rest[1 + n_digits] == ']')
    rest += n_digits + 2;

  const char *close = *rest == '{' ? rest + 1 + strcspn(rest + 1, "{}\n") : rest;
  *value = (HyLiveValue){at, close + 1, rest + 1, (int)CLAMP(digits, 1, 17)};
  return close > rest && *close == '}';
}

gboolean hy_live_value_find(const char *text, HyLiveValue *value) {
  for (const char *at = text; (at = strpbrk(at, "`\\")); at++) {
    const char *close = *at == '`' ? at + 1 + strcspn(at + 1, "`\n") : at;

    if (*close == '`')
      at = close;
    else if (strncmp(at, COMMAND, strlen(COMMAND)) == 0 && read_value(at, value))
      return TRUE;
  }
  return FALSE;
}

static char *dup_expression(const HyLiveValue *value) {
  return g_strndup(value->expression, value->end - 1 - value->expression);
}

static Compiled *compile_value(HyCompiler *compiler, const char *expression) {
  g_autoptr(HySource) source = hy_source_new("", expression, -1);
  g_autoptr(HyTree) tree = hy_parse_expression(source, &compiler->problem);
  g_autoptr(HyRates) rates = hy_rates_new(compiler);
  g_auto(HyNodes) nodes = {0};
  HyNode node;

  if (!tree || !hy_compiler_nodes(compiler, compiler->scope, tree->expression, &nodes) ||
      !hy_compiler_only_node(compiler, &nodes, tree->expression->span, &node) ||
      !hy_rates_resolve(rates, &node, 1))
    return NULL;

  g_autoptr(GArray) figures = hy_list_figures(compiler->model, tree->expression);
  Compiled *compiled = g_new(Compiled, 1);
  *compiled = (Compiled){hy_formula_new(compiler->graph, &node, 1), figures->len > 0};
  return compiled;
}

/* A text has lost its place in the file, so the value is looked for in the step. It may span two lines. */
static HySpan locate(const HyLessonStep *step, const char *typed) {
  const char *text = hy_source_text(step->span.source);
  const char *found = g_strstr_len(text + step->span.start, step->span.end - step->span.start, typed);

  return found ? (HySpan){step->span.source, found - text, found - text + strlen(typed)} : step->span;
}

static gboolean compile_text(HyCompiler *compiler, HyModel *model, const HyLessonStep *step, const char *text,
                             HyDiagnostic **problem) {
  for (HyLiveValue value; hy_live_value_find(text, &value); text = value.end) {
    g_autofree char *expression = dup_expression(&value);
    g_autofree char *typed = g_strndup(value.start, value.end - value.start);

    if (!model->private->live_values) {
      model->private->live_values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, compiled_free);
      hy_compiler_init_aside(compiler, model);
      hy_compiler_define_figures(compiler);
    }
    if (g_hash_table_contains(model->private->live_values, expression))
      continue;
    if (g_hash_table_size(model->private->live_values) == MAX_VALUES)
      return hy_fail(problem, locate(step, typed), _("the lesson has too many values: the limit is %u"),
                     MAX_VALUES);

    Compiled *compiled = compile_value(compiler, expression);
    if (!compiled)
      return hy_fail(problem, locate(step, typed), "%s", compiler->problem->message);
    g_hash_table_insert(model->private->live_values, g_steal_pointer(&expression), compiled);
  }
  return TRUE;
}

gboolean hy_live_values_finish(HyModel *model, HyDiagnostic **problem) {
  g_auto(HyCompiler) compiler = {0};

  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];

    for (guint stage = 0; stage <= step->reveals->len; stage++)
      if (!compile_text(&compiler, model, step, hy_lesson_step_text(step, stage), problem))
        return FALSE;
    if (!compile_text(&compiler, model, step, step->notes, problem))
      return FALSE;
  }
  return TRUE;
}

gboolean hy_live_value_compute(const HyLiveValue *value, const HyModel *model, const HyInputs *inputs,
                               const HyFigures *figures, double *number) {
  g_autofree char *expression = dup_expression(value);
  const Compiled *compiled = g_hash_table_lookup(model->private->live_values, expression);

  g_return_val_if_fail(compiled != NULL, FALSE);
  if (compiled->reads_figures && !figures)
    return FALSE;

  g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_append_vals(parameters, inputs->parameters, inputs->n_parameters);
  if (figures)
    hy_figures_append(figures, model, parameters);

  g_autoptr(HyBoundFormula) bound = hy_formula_bind(compiled->formula, (const double *)parameters->data);
  hy_bound_formula_run(bound, inputs->options.tspan[0], inputs->options.jspan[0], inputs->x0, number);
  return TRUE;
}
