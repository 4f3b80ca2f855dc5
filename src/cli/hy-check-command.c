/* `check` and `list`: what there is to solve. */
#include <glib/gi18n-lib.h>

#include "arc/hy-arc-summary.h"
#include "base/hy-json.h"
#include "base/hy-number.h"
#include "cli/hy-commands.h"
#include "cli/hy-problem.h"
#include "cli/hy-typesetting.h"
#include "model/hy-assertions.h"
#include "model/hy-bundled.h"
#include "model/hy-lesson.h"
#include "solve/hy-solver.h"
#include "type/hy-label.h"
#include "view/hy-solution.h"

#define MAX_ELEMENTS_SHOWN 6

/* As it would be typed, or only its size if it is large. */
static char *format_value(const HyVariable *variable, const double *values) {
  guint rows = variable->rows, columns = variable->columns;
  if (rows * columns > MAX_ELEMENTS_SHOWN)
    return g_strdup_printf("%u×%u", rows, columns);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < rows * columns; i++) {
    double value = values[variable->first_slot + i % columns * rows + i / columns];
    const char *name = hy_variable_value_name(variable, value);
    g_string_append(text, i == 0 ? "" : i % columns ? ", " : "; ");
    g_string_append(text, name ? name : HY_ROUNDED(value, 6));
  }
  if (rows * columns != 1)
    g_string_append_c(g_string_prepend_c(text, '['), ']');
  for (guint i = 0; variable->value_names && variable->value_names[i]; i++)
    g_string_append_printf(text, "%s%s%s", i == 0 ? " in {" : ", ", variable->value_names[i],
                           variable->value_names[i + 1] ? "" : "}");
  return g_string_free(text, FALSE);
}

static void add_variables(HyTextTable *table, const char *keyword, const HyVariables *variables,
                          const double *values) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    g_autofree char *value = values ? format_value(variable, values) : NULL;
    g_auto(GStrv) names = values && variable->element_labels ? hy_variables_slot_names(variables) : NULL;
    for (guint k = 0, slot = variable->first_slot; names && variable->element_labels[k]; k++, slot++) {
      g_autofree char *label = hy_label_to_text(variable->element_labels[k]);
      hy_text_table_add(table, keyword, names[slot], HY_ROUNDED(values[slot], 6), *label ? label : NULL);
    }
    if (!variable->is_hidden && !names)
      hy_text_table_add(table, keyword, variable->name, value, variable->label);
  }
}

static HyExit print_model(const HyProblem *problem, guint n_assertions) {
  const HyModel *model = problem->model;
  g_autoptr(GString) text = g_string_new(model->title);
  g_string_append_c(text, '\n');
  if (n_assertions == 0)
    g_string_append(text, _("It compiles, and has no assertions.\n"));
  else
    g_string_append_printf(text,
                           g_dngettext(GETTEXT_PACKAGE, "It compiles, and its %u assertion holds.\n",
                                       "It compiles, and its %u assertions hold.\n", n_assertions),
                           n_assertions);
  g_autofree char *calls = hy_problem_describe_calls(problem);
  if (calls)
    g_string_append_printf(text, "%s\n", calls);

  HyTextTable table = hy_text_table_new(4);
  add_variables(&table, "param", &model->system->parameters, problem->inputs->parameters);
  add_variables(&table, "state", &model->system->states, problem->inputs->x0);
  add_variables(&table, "output", &model->system->outputs, NULL);
  for (guint i = 0; i < model->system->measures->len; i++) {
    const HyMeasureDefinition *measure = &g_array_index(model->system->measures, HyMeasureDefinition, i);
    hy_text_table_add(&table, "measure", measure->name, NULL, measure->label);
  }
  hy_text_table_finish(&table, text);

  table = hy_text_table_new(3);
  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];
    hy_text_table_add(&table, "--preset", step->name, step->title);
  }
  hy_text_table_finish(&table, text);
  return hy_print(text->str);
}

static void write_values(HyOutput *output, const char *lead, const HyVariables *variables,
                         const double *values) {
  g_auto(GStrv) names = hy_variables_slot_names(variables);
  hy_output_print(output, lead);
  hy_output_print(output, "{");
  for (guint i = 0, n_written = 0; names[i]; i++) {
    if (hy_variables_at_slot(variables, i)->is_hidden)
      continue;
    hy_json_string_after(output, n_written++ > 0 ? ", " : "", names[i]);
    hy_json_number_after(output, ": ", values[i]);
  }
  hy_output_print(output, "}");
}

static void step_element(HyOutput *output, const void *steps, gsize index) {
  hy_json_string(output, ((const HyLessonStep *const *)steps)[index]->name);
}

static HyExit print_model_json(const HyProblem *problem, guint n_assertions) {
  const HyModel *model = problem->model;
  g_autoptr(HyOutput) output = hy_output_new_stdout();
  hy_json_string_after(output, "{\n  \"title\": ", model->title);
  write_values(output, ",\n  \"parameters\": ", &model->system->parameters, problem->inputs->parameters);
  write_values(output, ",\n  \"states\": ", &model->system->states, problem->inputs->x0);
  g_autoptr(HySolution) blank = hy_solution_new_blank(problem->model, problem->settings);
  hy_output_print(output, ",\n  \"value_names\": ");
  hy_arc_write_value_names(blank->arc, output);
  hy_json_list_after(output, ",\n  \"presets\": ", step_element, model->steps->pdata, model->steps->len);
  hy_json_number_after(output, ",\n  \"assertion_count\": ", n_assertions);
  hy_output_print(output, "\n}\n");
  return hy_finish_output(output);
}

static HyExit solve_for_claims(const HyProblem *problem) {
  g_autoptr(HySolver) solver = hy_solver_new(problem->model->system);
  g_autoptr(GError) fault = NULL;
  g_autoptr(HyArc) arc =
      hy_solver_run(solver, problem->inputs, &(HySolveRequest){.jumps_only = TRUE}, &fault);
  return hy_problem_judge_solution(problem, arc, fault);
}

HyExit hy_check_command(const HyArguments *arguments) {
  g_auto(HyProblem) problem = {0};
  guint n_assertions;
  HY_TRY(hy_problem_open(&problem, arguments));
  HY_TRY(hy_problem_check_assertions(&problem, &n_assertions));
  if (hy_model_count_claims(problem.model) > 0)
    HY_TRY(solve_for_claims(&problem));
  n_assertions += hy_model_count_claims(problem.model);
  return (hy_arguments_get(arguments, "json") ? print_model_json : print_model)(&problem, n_assertions);
}

static void bundled_element(HyOutput *output, const void *models, gsize index) {
  const HyBundledModel *model = ((const HyBundledModel *const *)models)[index];
  hy_json_string_after(output, "\n  {\"name\": ", model->name);
  hy_json_string_after(output, ", \"title\": ", model->title);
  hy_json_string_after(output, ", \"group\": ", model->group);
  hy_json_string_after(output, ", \"description\": ", model->description);
  hy_output_print(output, "}");
}

HyExit hy_list_command(const HyArguments *arguments) {
  g_autoptr(GPtrArray) models = hy_bundled_list();
  g_autoptr(HyOutput) output = hy_output_new_stdout();
  if (hy_arguments_get(arguments, "json")) {
    hy_json_list_after(output, "", bundled_element, models->pdata, models->len);
    hy_output_print(output, "\n");
    return hy_finish_output(output);
  }
  /* One model a line, with its name first, for scripts as well as people. */
  int name_width = 0;
  for (guint i = 0; i < models->len; i++)
    name_width = MAX(name_width, (int)strlen(((const HyBundledModel *)models->pdata[i])->name));
  for (guint i = 0; i < models->len; i++) {
    const HyBundledModel *model = models->pdata[i];
    g_autofree char *line = g_strdup_printf("%-*s  %s%s%s\n", name_width, model->name, model->group,
                                            *model->group ? ": " : "", model->title);
    hy_output_print(output, line);
  }
  return hy_finish_output(output);
}
