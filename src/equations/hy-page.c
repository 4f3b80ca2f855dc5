/* Which lines a model gets, and in what order. */
#include "equations/hy-page-private.h"

#include <glib/gi18n-lib.h>

#include "equations/hy-fold.h"
#include "type/hy-label.h"

#define MAX_LINES 200
#define MAX_VALUES 40
#define MAX_SHOWN_SIZE 6
#define VALUE_DIGITS 6

HyTerm *hy_page_letter(const char *name, guint number) {
  return hy_math_name(name, number > 0 ? hy_math_number(number, 0) : NULL, NULL, HY_MARK_NONE);
}

static HyTerm *real_space(guint rows, guint columns) {
  HyTerm *reals = hy_term_upright("ℝ");
  if (rows * columns == 1)
    return reals;
  g_autofree char *size =
      columns == 1 ? g_strdup_printf("%u", rows) : g_strdup_printf("%u×%u", rows, columns);
  return hy_term_scripts(reals, NULL, hy_term_upright(size));
}

HyTerm *hy_page_space(HyPage *page) {
  return real_space(hy_variables_slot_count(&page->model->system->states), 1);
}

HyTerm *hy_page_set(const char *state, HyTerm *condition) {
  HyTerm *body = hy_math_relate(hy_page_letter(state, 0), ":", condition);
  return hy_term_fenced(body, HY_FENCE_BRACE);
}

void hy_page_add_equation(HyPage *page, HyTerm *left, HyTerm *right) {
  hy_equation_lines_add(page->lines, NULL, hy_math_relate(left, "=", right), NULL);
}

static void add_definitions(HyPage *page, const char *words, HyAstList statements, const char *except) {
  g_autoptr(GPtrArray) terms = g_ptr_array_new();
  hy_math_add_definitions(page->math, terms, statements, except);
  if (terms->len > 0 && words != NULL)
    hy_equation_lines_add(page->lines, NULL, NULL, words);
  for (guint i = 0; i < terms->len; i++)
    hy_equation_lines_add(page->lines, NULL, terms->pdata[i], NULL);
}

void hy_page_add_locals(HyPage *page, HyAstList statements, const char *except) {
  add_definitions(page, C_("in a formula", "where"), statements, except);
}

void hy_page_add_function(HyPage *page, HyTerm *left, const HyAst *function) {
  HyMath *math = page->math;
  if (function->kind == HY_AST_LAMBDA) {
    hy_page_add_equation(page, left, hy_math_right_side(math, function->lambda.body));
    return;
  }
  HyAstList body = function->function->body, outputs = function->function->outputs;
  gboolean are_equations = hy_statements_are_equations(body);
  const char *result =
      outputs.count == 1 && outputs.items[0]->kind == HY_AST_NAME ? outputs.items[0]->text : NULL;
  HyTerm *value =
      are_equations && result != NULL ? hy_math_value(math, body, (HyTarget){HY_AST_ASSIGN, result}) : NULL;
  hy_page_add_equation(page, left, value != NULL ? value : hy_math_list(math, outputs));
  if (are_equations) {
    hy_page_add_locals(page, body, result);
  } else {
    hy_equation_lines_add(page->lines, NULL, NULL, C_("in a formula", "where"));
    hy_equation_lines_add(page->lines, NULL, hy_math_algorithm(math, body), NULL);
  }
}

static gboolean note_need(const HyAst *node, gpointer needed) {
  if (node->kind == HY_AST_NAME || node->kind == HY_AST_HANDLE)
    g_hash_table_add(needed, (gpointer)node->text);
  else if (node->kind == HY_AST_FIELD)
    g_hash_table_add(needed, (gpointer)node->field.name);
  return TRUE;
}

void hy_page_note_needs(HyPage *page, const HyAst *node) {
  hy_ast_walk(node, note_need, page->needed);
}

typedef struct {
  GHashTable *needed;
  gboolean found;
} Search;

static gboolean find_needed_target(const HyAst *node, gpointer data) {
  Search *search = data;
  for (guint i = 0; node->kind == HY_AST_ASSIGN && i < node->assign.targets.count; i++) {
    const HyAst *name = hy_ast_root_name(node->assign.targets.items[i]);
    search->found |= name != NULL && g_hash_table_contains(search->needed, name->text);
  }
  return hy_ast_has(node, HY_AST_IS_CONTROL);
}

/* Those that the system uses, and not those that serve only the scene. */
static void add_top_level_definitions(HyPage *page) {
  HyAstList all = page->statements;
  g_autofree const HyAst **kept = g_new(const HyAst *, all.count + 1);
  guint first = all.count;
  for (guint i = all.count; i-- > 0 && all.count - first < MAX_LINES;) {
    Search search = {page->needed};
    hy_ast_walk(all.items[i], find_needed_target, &search);
    if (search.found) {
      kept[--first] = all.items[i];
      hy_page_note_needs(page, all.items[i]);
    }
  }
  HyAstList definitions = {kept + first, all.count - first};
  if (definitions.count == 0)
    return;
  hy_equation_lines_add(page->lines, _("Definitions"), NULL, NULL);
  if (hy_statements_are_equations(definitions)) {
    add_definitions(page, NULL, definitions, NULL);
    return;
  }
  hy_equation_lines_add(page->lines, NULL, hy_math_algorithm(page->math, definitions), NULL);
}

static void list_functions(GPtrArray *functions, const HyTree *tree) {
  for (guint i = 0; i < tree->functions.count; i++)
    g_ptr_array_add(functions, (gpointer)tree->functions.items[i]);
  for (guint i = 0; tree->classdef != NULL && i < tree->classdef->classdef->methods.count; i++)
    g_ptr_array_add(functions, (gpointer)tree->classdef->classdef->methods.items[i]);
}

/* Takes those that it shows out of `functions`. */
static void add_needed_functions(HyPage *page, GPtrArray *functions) {
  const char *heading = _("Functions");
  for (guint i = 0; i < functions->len && page->lines->len < MAX_LINES; i++) {
    const HyAst *node = functions->pdata[i];
    if (!g_hash_table_contains(page->needed, node->function->name))
      continue;
    if (heading != NULL)
      hy_equation_lines_add(page->lines, g_steal_pointer(&heading), NULL, NULL);
    hy_math_learn(page->math, node);
    hy_page_note_needs(page, node);
    hy_page_add_function(page,
                         hy_math_apply(hy_page_letter(node->function->name, 0),
                                       hy_math_list(page->math, node->function->inputs)),
                         node);
    /* It may need one that was passed over. */
    g_ptr_array_remove_index(functions, i);
    i = G_MAXUINT;
  }
}

/* All but f, C, g and D. */
static GPtrArray *functions_of(const HyModel *model) {
  GPtrArray *functions = g_ptr_array_new();
  if (model->tree != NULL)
    list_functions(functions, model->tree);
  for (guint i = 0; model->matlab_trees != NULL && i < model->matlab_trees->len; i++)
    list_functions(functions, model->matlab_trees->pdata[i]);
  for (HyMap map = 0; map < HY_N_MAPS; map++)
    g_ptr_array_remove(functions, (gpointer)model->maps[map]);
  return functions;
}

HyMath *hy_equations_new_math(const HyModel *model) {
  HyMath *math = hy_math_new();
  const HyVariables *groups[] = {&model->system->parameters, &model->system->states, &model->system->outputs};
  for (guint group = 0; group < G_N_ELEMENTS(groups); group++)
    for (guint i = 0; i < groups[group]->variables->len; i++) {
      const HyVariable *variable = groups[group]->variables->pdata[i];
      g_hash_table_add(math->variables, variable->name);
      for (GStrv name = variable->value_names; name != NULL && *name != NULL; name++)
        g_hash_table_add(math->values, *name);
    }
  if (model->tree != NULL)
    hy_math_learn_list(math, model->tree->statements);
  g_autoptr(GPtrArray) functions = functions_of(model);
  for (guint i = 0; i < functions->len; i++)
    g_hash_table_add(math->functions, (gpointer)((HyAst *)functions->pdata[i])->function->name);
  return math;
}

static const char *free_letter(HyPage *page, const char *const *choices) {
  while (choices[1] != NULL && (g_hash_table_contains(page->math->variables, *choices) ||
                                g_hash_table_contains(page->math->functions, *choices)))
    choices++;
  return *choices;
}

static void choose_letters(HyPage *page) {
  static const char *const states[] = {"x", "z", "ξ", "χ", NULL};
  static const char *const maps[HY_N_MAPS][4] = {[HY_MAP_FLOW] = {"f", "F", "ℱ"},
                                                 [HY_MAP_FLOW_SET] = {"C", "𝒞"},
                                                 [HY_MAP_JUMP] = {"g", "G", "𝒢"},
                                                 [HY_MAP_JUMP_SET] = {"D", "𝒟"}};
  GPtrArray *variables = page->model->system->states.variables;
  /* The maps that a HyEQ model writes out take its first variable. */
  gboolean is_written = page->model->maps[HY_MAP_FLOW] != NULL;
  page->state = variables->len == 1 || is_written ? ((HyVariable *)variables->pdata[0])->name
                                                  : free_letter(page, states);
  for (HyMap map = 0; map < HY_N_MAPS; map++)
    page->maps[map] = free_letter(page, maps[map]);
}

static void add_overview(HyPage *page) {
  GPtrArray *cells = g_ptr_array_new();
  static const HyMap halves[][2] = {{HY_MAP_FLOW, HY_MAP_FLOW_SET}, {HY_MAP_JUMP, HY_MAP_JUMP_SET}};
  for (guint i = 0; i < G_N_ELEMENTS(halves); i++) {
    HyMap map = halves[i][0], set = halves[i][1];
    HyTerm *left = hy_math_name(page->state, NULL, NULL, map == HY_MAP_FLOW ? HY_MARK_DOT : HY_MARK_PLUS);
    HyTerm *right = hy_math_apply(hy_page_letter(page->maps[map], 0), hy_page_letter(page->state, 0));
    g_ptr_array_add(cells, hy_math_relate(left, "=", right));
    g_ptr_array_add(cells,
                    hy_math_relate(hy_page_letter(page->state, 0), "∈", hy_page_letter(page->maps[set], 0)));
  }
  hy_equation_lines_add(page->lines, NULL,
                        hy_math_relate(hy_term_upright("ℋ"), ":", hy_term_grid(cells, 2, HY_GRID_CASES)),
                        NULL);
}

static gboolean has_cut_line(const GPtrArray *lines) {
  for (guint i = 0; i < lines->len; i++) {
    const HyTerm *formula = ((HyEquationLine *)lines->pdata[i])->formula;
    if (formula != NULL && (formula->is_cut || formula->notation->len > HY_FORMULA_MAX_BYTES))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *hy_equations_of_model(const HyModel *model, const HyInputs *inputs) {
  g_autoptr(HyMath) math = hy_equations_new_math(model);
  g_auto(HyFolded) folded = {0};
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);
  HyPage page = {.model = model, .math = math, .lines = hy_equation_lines_new(), .needed = needed};
  g_autoptr(GPtrArray) functions = functions_of(model);
  choose_letters(&page);
  add_overview(&page);
  if (model->matlab_path != NULL) {
    hy_page_add_matlab_maps(&page);
  } else {
    folded = hy_fold_model(model, inputs != NULL ? inputs->parameters : NULL, NULL);
    page.statements = folded.statements;
    hy_page_add_blocks(&page);
    add_top_level_definitions(&page);
  }
  add_needed_functions(&page, functions);
  if (page.lines->len >= MAX_LINES || math->budget <= 0 || has_cut_line(page.lines)) {
    g_ptr_array_set_size(page.lines, MIN(page.lines->len, MAX_LINES));
    hy_equation_lines_add(page.lines, NULL, NULL, _("The model is too long to be shown in full."));
  }
  return page.lines;
}

static HyTerm *with_value(HyTerm *left, const HyVariable *variable, const double *slots) {
  const double *values = slots + variable->first_slot;
  if (variable->rows > MAX_SHOWN_SIZE || variable->columns > MAX_SHOWN_SIZE ||
      variable->rows * variable->columns == 0)
    return hy_math_relate(left, "∈", real_space(variable->rows, variable->columns));
  if (hy_variable_value_name(variable, values[0]) != NULL)
    return hy_math_relate(left, "=", hy_math_value_name(hy_variable_value_name(variable, values[0])));
  if (variable->rows * variable->columns == 1)
    return hy_math_relate(left, "=", hy_math_number(values[0], VALUE_DIGITS));
  GPtrArray *cells = g_ptr_array_new();
  for (guint row = 0; row < variable->rows; row++)
    for (guint column = 0; column < variable->columns; column++)
      g_ptr_array_add(cells, hy_math_number(values[column * variable->rows + row], VALUE_DIGITS));
  return hy_math_relate(left, "=", hy_term_grid(cells, variable->columns, HY_GRID_MATRIX));
}

/* `start` is the hybrid time at which the values hold, or NULL for constants. */
static void add_values(GPtrArray *lines, const char *heading, const HyVariables *variables,
                       const double *slots, const double *start) {
  for (guint i = 0; i < MIN(variables->variables->len, MAX_VALUES); i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    if (variable->is_minor || variable->is_hidden)
      continue;
    if (heading != NULL)
      hy_equation_lines_add(lines, g_steal_pointer(&heading), NULL, NULL);
    HyTerm *left = hy_math_name(variable->name, NULL, NULL, HY_MARK_NONE);
    if (start != NULL) {
      HyTerm *time = hy_term_new();
      hy_math_add_item(time, hy_math_number(start[0], VALUE_DIGITS));
      hy_math_add_item(time, hy_math_number(start[1], VALUE_DIGITS));
      left = hy_math_apply(left, time);
    }
    hy_equation_lines_add(lines, NULL, with_value(left, variable, slots), variable->label);
  }
  if (variables->variables->len > MAX_VALUES)
    hy_equation_lines_add(lines, NULL, hy_term_upright("⋮"), NULL);
}

GPtrArray *hy_equations_of_values(const HySystem *system, const HyInputs *inputs) {
  GPtrArray *lines = hy_equation_lines_new();
  const double start[] = {inputs->options.tspan[0], inputs->options.jspan[0]};
  add_values(lines, _("Parameters"), &system->parameters, inputs->parameters, NULL);
  add_values(lines, _("Initial state"), &system->states, inputs->x0, start);
  return lines;
}

gboolean hy_equations_choose_alike(const HySystem *system, const HyInputs *a, const HyInputs *b) {
  if (a == NULL || b == NULL)
    return a == b;
  for (guint i = 0; i < system->parameters.variables->len; i++) {
    const HyVariable *parameter = system->parameters.variables->pdata[i];
    if (hy_fold_takes(parameter) &&
        a->parameters[parameter->first_slot] != b->parameters[parameter->first_slot])
      return FALSE;
  }
  return TRUE;
}

GPtrArray *hy_equations_of_page(const HyModel *model, const HyInputs *inputs) {
  GPtrArray *lines = hy_equations_of_model(model, inputs);
  if (inputs != NULL)
    g_ptr_array_extend_and_steal(lines, hy_equations_of_values(model->system, inputs));
  return lines;
}
