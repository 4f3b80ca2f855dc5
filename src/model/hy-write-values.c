/* Writes parameters, initial values and options into a model's text. A number goes where its old value was
 * written, if that was a plain number; otherwise onto a line of its own, and the formula stays. */
#include "base/hy-number.h"
#include "model/hy-anchors.h"
#include "model/hy-compiler.h"
#include "model/hy-edits.h"

/* A longer vector that is not written out in the text stays so, unless most of it changes. */
#define SHORT_VECTOR 8

typedef struct {
  HyEdits *edits;
  const HyVariables *variables;
  double *numbers;          /* for each slot, where it is known */
  gboolean *is_known;       /* it is set, or its default is a number */
  gboolean *is_unwritten;   /* it differs from the text, and is still to be written */
  const HyOrigin **origins; /* the last that gives it a value, or NULL */
} Writer;

static gboolean is_same_constant(const HyGraph *graph, HyNode node, double number) {
  double constant;

  return hy_default_is_number(graph, node, &constant) && hy_same(hy_number(constant), hy_number(number));
}

gboolean hy_slot_is_changed(const HySettings *settings, HySlotKind kind, guint slot) {
  HySystem *system = hy_settings_system(settings);
  HyNode node = g_array_index(hy_variables_of_kind(system, kind)->nodes, HyNode, slot);
  double number;

  return hy_settings_get(settings, kind, slot, &number) && !is_same_constant(system->graph, node, number);
}

static gboolean names_value(const HyVariable *variable, const char *word) {
  if (variable->is_switch)
    return g_str_equal(word, "true") || g_str_equal(word, "false");
  return variable->value_names && g_strv_contains((const char *const *)variable->value_names, word);
}

static gboolean is_plain(const HyAst *value, const HyVariable *variable);

static gboolean are_plain(HyAstList list, const HyVariable *variable) {
  for (guint i = 0; i < list.count; i++)
    if (!is_plain(list.items[i], variable))
      return FALSE;
  return TRUE;
}

/* Whether other numbers can take its place with nothing lost: -1, [0 Inf], zeros(2, 1), 'rk4', or a name
 * of one of the values of `variable`, which may be NULL. */
static gboolean is_plain(const HyAst *value, const HyVariable *variable) {
  static const char *const fillers[] = {"zeros", "ones", "eye", NULL};

  switch (value->kind) {
  case HY_AST_NUMBER:
  case HY_AST_CHARS:
  case HY_AST_STRING:
    return TRUE;
  case HY_AST_NAME:
    return g_ascii_strcasecmp(value->text, "inf") == 0 || (variable && names_value(variable, value->text));
  case HY_AST_UNARY:
    return is_plain(value->unary.operand, variable);
  case HY_AST_MATRIX:
  case HY_AST_ROW:
    return are_plain(value->list, variable);
  case HY_AST_APPLY:
    return value->apply.base->kind == HY_AST_NAME && g_strv_contains(fillers, value->apply.base->text) &&
           are_plain(value->apply.arguments, NULL);
  default:
    return FALSE;
  }
}

/* `variable` may be NULL. */
static char *format_matrix(const HyVariable *variable, const double *by_column, guint count, guint rows) {
  GString *text = g_string_new(count == 1 ? "" : "[");

  for (guint row = 0; row < rows; row++)
    for (guint index = row; index < count; index += rows) {
      g_string_append(text, index == 0 ? "" : index == row ? "; " : ", ");
      if (variable)
        hy_variable_append_value(variable, by_column[index], text);
      else
        hy_number_append(text, by_column[index]);
    }
  g_string_append(text, count == 1 ? "" : "]");
  return g_string_free(text, FALSE);
}

static guint slot_at(const HyOrigin *origin, guint index) {
  return g_array_index(origin->slots, guint, index);
}

static const HyVariable *variable_of(const Writer *writer, const HyOrigin *origin) {
  return hy_variables_at_slot(writer->variables, slot_at(origin, 0));
}

static gboolean is_due(const Writer *writer, const HyOrigin *origin, guint index) {
  return writer->is_unwritten[slot_at(origin, index)] && writer->origins[slot_at(origin, index)] == origin;
}

/* Whether the value is a pair of brackets with one expression for each slot. */
static gboolean is_written_out(const HyOrigin *origin) {
  if (origin->value->kind != HY_AST_MATRIX)
    return FALSE;

  HyAstList rows = origin->value->list;
  for (guint i = 0; i < rows.count; i++) {
    HyAstList row = rows.items[i]->list;
    if (row.count * rows.count != origin->slots->len)
      return FALSE;
    for (guint k = 0; k < row.count; k++)
      if (row.items[k]->kind == HY_AST_MATRIX || row.items[k]->kind == HY_AST_RANGE)
        return FALSE;
  }
  return rows.count > 0;
}

static void write_elements(Writer *writer, const HyOrigin *origin) {
  HyAstList rows = origin->value->list;

  for (guint i = 0; i < origin->slots->len; i++) {
    const HyAst *element = rows.items[i % rows.count]->list.items[i / rows.count];
    if (!is_due(writer, origin, i) || !is_plain(element, variable_of(writer, origin)))
      continue;

    g_autofree char *text =
        format_matrix(variable_of(writer, origin), &writer->numbers[slot_at(origin, i)], 1, 1);
    hy_edits_replace(writer->edits, element->span, text);
    writer->is_unwritten[slot_at(origin, i)] = FALSE;
  }
}

static void write_whole(Writer *writer, const HyOrigin *origin) {
  guint count = origin->slots->len;
  g_autofree double *numbers = g_new(double, count);
  guint n_due = 0;

  for (guint i = 0; i < count; i++) {
    if (!writer->is_known[slot_at(origin, i)])
      return;
    numbers[i] = writer->numbers[slot_at(origin, i)];
    n_due += is_due(writer, origin, i);
  }
  if (n_due == 0 || (count > SHORT_VECTOR && 2 * n_due < count))
    return;

  g_autofree char *text = format_matrix(variable_of(writer, origin), numbers, count, origin->rows);
  hy_edits_replace(writer->edits, origin->value->span, text);
  for (guint i = 0; i < count; i++)
    if (is_due(writer, origin, i))
      writer->is_unwritten[slot_at(origin, i)] = FALSE;
}

/* Takes `value`. `comment` may be NULL. */
static void add_line(HyEdits *edits, const HyAst *neighbour, const char *keyword, const char *name,
                     char *value, const char *comment) {
  g_autofree char *line =
      g_strconcat(keyword, " ", name, " = ", value, comment ? "  % " : NULL, comment, NULL);

  hy_edits_add_line(edits, neighbour, line);
  g_free(value);
}

/* Only the very end of the text is sure to be below the declaration and all earlier `set` lines. */
static void write_set_lines(const Writer *writer, const HyVariable *variable, const char *anchor,
                            const HyAst *last_statement) {
  guint count = hy_variable_count(variable);
  const gboolean *is_unwritten = writer->is_unwritten + variable->first_slot;
  const double *numbers = writer->numbers + variable->first_slot;
  guint n_unwritten = 0;

  for (guint i = 0; i < count; i++)
    n_unwritten += is_unwritten[i];
  if (n_unwritten == count) {
    add_line(writer->edits, last_statement, "set", variable->name,
             format_matrix(variable, numbers, count, variable->rows), anchor);
    return;
  }
  for (guint i = 0; i < count; i++) {
    if (!is_unwritten[i])
      continue;

    g_autofree char *name =
        variable->rows > 1 && variable->columns > 1
            ? g_strdup_printf("%s(%u, %u)", variable->name, i % variable->rows + 1, i / variable->rows + 1)
            : g_strdup_printf("%s(%u)", variable->name, i + 1);
    add_line(writer->edits, last_statement, "set", name, format_matrix(variable, numbers + i, 1, 1), anchor);
  }
}

/* The last `set` line, if nothing is declared below it, so that new ones can join it. */
static const HyAst *find_final_set(const HyTree *tree) {
  for (guint i = tree->statements.count; i > 0; i--) {
    const HyAst *statement = tree->statements.items[i - 1];
    if (statement->kind == HY_AST_SET || statement->kind == HY_AST_PARAM || statement->kind == HY_AST_STATE)
      return statement->kind == HY_AST_SET ? statement : NULL;
  }
  return NULL;
}

static void write_origins(Writer *writer, const GArray *origins, HySlotKind kind) {
  for (guint i = 0; i < origins->len; i++) {
    const HyOrigin *origin = &g_array_index(origins, HyOrigin, i);
    for (guint k = 0; origin->kind == kind && k < origin->slots->len; k++)
      writer->origins[slot_at(origin, k)] = origin;
  }
  for (guint i = 0; i < origins->len; i++) {
    const HyOrigin *origin = &g_array_index(origins, HyOrigin, i);

    if (origin->kind != kind || origin->slots->len == 0)
      continue;
    if (is_written_out(origin))
      write_elements(writer, origin);
    else if (is_plain(origin->value, variable_of(writer, origin)))
      write_whole(writer, origin);
  }
}

/* A class takes the size of its state from this line, so it must have all the elements. */
static void write_typed_x0(Writer *writer, const HyVariable *x) {
  for (guint slot = 0; slot < hy_variable_count(x); slot++)
    if (!writer->is_known[slot])
      return;
  for (guint slot = 0; slot < hy_variable_count(x); slot++)
    writer->is_unwritten[slot] = TRUE;
}

static void write_slots(HyEdits *edits, const HyTree *tree, const HyModel *model, const HySettings *settings,
                        HySlotKind kind) {
  const HyVariables *variables = hy_variables_of_kind(model->system, kind);
  guint count = hy_variables_slot_count(variables);
  g_autofree double *numbers = g_new0(double, count + 1);
  g_autofree gboolean *is_known = g_new0(gboolean, count + 1);
  g_autofree gboolean *is_unwritten = g_new0(gboolean, count + 1);
  g_autofree const HyOrigin **origins = g_new0(const HyOrigin *, count + 1);
  Writer writer = {edits, variables, numbers, is_known, is_unwritten, origins};

  for (guint slot = 0; slot < count; slot++) {
    HyNode node = g_array_index(variables->nodes, HyNode, slot);
    gboolean is_set = hy_settings_get(settings, kind, slot, &numbers[slot]);

    is_known[slot] = is_set || hy_graph_is_constant(model->system->graph, node, &numbers[slot]);
    is_unwritten[slot] = hy_slot_is_changed(settings, kind, slot);
  }
  write_origins(&writer, model->private->origins, kind);
  if (kind == HY_SLOT_INITIAL_STATE && model->has_typed_x0 && !hy_find_set_value(tree, "x"))
    write_typed_x0(&writer, variables->variables->pdata[0]);

  const HyAst *final_set = find_final_set(tree);
  for (guint i = 0; i < variables->variables->len; i++)
    write_set_lines(&writer, variables->variables->pdata[i],
                    hy_model_anchor(model, variables->variables->pdata[i]), final_set);
}

void hy_write_values(HyEdits *edits, const HyTree *tree, const HyModel *model, const HySettings *settings) {
  write_slots(edits, tree, model, settings, HY_SLOT_PARAMETER);
  write_slots(edits, tree, model, settings, HY_SLOT_INITIAL_STATE);
}

static gboolean is_same_option(const HySystem *system, HyOption option, HyOptionValue value) {
  const char *word = system->option_words[option];
  const GArray *nodes = system->option_nodes[option];

  if (value.word)
    return word && g_ascii_strcasecmp(word, value.word) == 0;
  if (word || !nodes || nodes->len != value.count)
    return FALSE;
  for (guint i = 0; i < value.count; i++)
    if (!is_same_constant(system->graph, g_array_index(nodes, HyNode, i), value.numbers[i]))
      return FALSE;
  return TRUE;
}

static const HyAst *find_option(const HyTree *tree, HyOption option) {
  for (guint i = tree->statements.count; i > 0; i--) {
    const HyAst *statement = tree->statements.items[i - 1];
    if (statement->kind == HY_AST_OPTION &&
        g_ascii_strcasecmp(statement->declaration.name->text, hy_option_name(option)) == 0)
      return statement;
  }
  return NULL;
}

void hy_write_options(HyEdits *edits, const HyTree *tree, const HyModel *model, const HySettings *settings) {
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    HyOptionValue value;

    if (!hy_settings_get_option(settings, option, &value) || is_same_option(model->system, option, value))
      continue;

    gboolean is_square = hy_option_info(option)->kind == HY_OPTION_KIND_MATRIX;
    guint rows = is_square ? hy_variables_slot_count(&model->system->states) : 1;
    g_autofree char *text =
        value.word ? hy_quote(value.word) : format_matrix(NULL, value.numbers, value.count, rows);
    const HyAst *statement = find_option(tree, option);
    const HyAst *old = statement ? statement->declaration.value : NULL;
    if (old && (is_plain(old, NULL) || (old->kind == HY_AST_NAME && hy_option_find_word(option, old->text))))
      hy_edits_replace(edits, old->span, text);
    else
      add_line(edits, hy_last_statement(tree, HY_AST_OPTION), "option", hy_option_name(option),
               g_steal_pointer(&text), NULL);
  }
}
