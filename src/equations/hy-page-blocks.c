/* The equations of the flow, jump and zeno blocks of a .hyarc file. */
#include "equations/hy-page-private.h"

#include <glib/gi18n-lib.h>

#include "equations/hy-build.h"

#define MAX_BLOCKS 40

typedef struct {
  HyAstKind block, assignment;
  HyMark mark;
  HyMap map, set;
} Kind;

static const Kind flows = {HY_AST_FLOW, HY_AST_DERIVATIVE, HY_MARK_DOT, HY_MAP_FLOW, HY_MAP_FLOW_SET};
static const Kind jumps = {HY_AST_JUMP, HY_AST_NEXT, HY_MARK_PLUS, HY_MAP_JUMP, HY_MAP_JUMP_SET};

/* Whether the block holds everywhere, or with FALSE nowhere. */
static gboolean is_decided(const HyAstBlock *block, gboolean holds) {
  double value = 1;
  return (block->condition == NULL || hy_ast_is_number(block->condition, &value)) && (value != 0) == holds;
}

static GPtrArray *statements_of_kind(HyPage *page, HyAstKind kind) {
  HyAstList all = page->statements;
  GPtrArray *found = g_ptr_array_new();
  for (guint i = 0; i < all.count; i++) {
    if (all.items[i]->kind != kind ||
        (kind != HY_AST_OUTPUT && kind != HY_AST_MEASURE && is_decided(all.items[i]->block, FALSE)))
      continue;
    if (found->len == MAX_BLOCKS) {
      page->math->budget = 0;
      break;
    }
    g_ptr_array_add(found, (gpointer)all.items[i]);
    hy_page_note_needs(page, all.items[i]);
  }
  return found;
}

static HyTerm *column(GPtrArray *cells) {
  if (cells->len > 1)
    return hy_term_grid(cells, 1, HY_GRID_MATRIX);
  HyTerm *only = cells->pdata[0];
  g_ptr_array_unref(cells);
  return only;
}

static void add_state(HyPage *page) {
  GPtrArray *states = page->model->system->states.variables;
  HyTerm *left = hy_page_letter(page->state, 0);
  if (states->len > 1) {
    HyTerm *names = hy_term_new();
    for (guint i = 0; i < states->len; i++)
      if (states->len <= HY_MATH_MAX_ITEMS || i < 3 || i + 1 == states->len)
        hy_math_add_item(names, hy_page_letter(((HyVariable *)states->pdata[i])->name, 0));
      else if (i == 3)
        hy_math_add_item(names, hy_term_upright("…"));
    left = hy_math_relate(left, "=", hy_term_fenced(names, HY_FENCE_PARENTHESIS));
  }
  hy_equation_lines_add(page->lines, NULL, hy_math_relate(left, "∈", hy_page_space(page)), NULL);
  for (guint i = 0; i < states->len; i++) {
    const HyVariable *state = states->pdata[i];
    if (state->value_names == NULL)
      continue;
    HyTerm *names = hy_term_new();
    for (GStrv name = state->value_names; *name != NULL; name++)
      hy_math_add_item(names, hy_math_value_name(*name));
    hy_equation_lines_add(
        page->lines, NULL,
        hy_math_relate(hy_page_letter(state->name, 0), "∈", hy_term_fenced(names, HY_FENCE_BRACE)), NULL);
  }
}

/* The rows of the column vector: a state, or each component of one that is given by components. NULL where
 * the block cannot be put that way. */
static GArray *list_rows(HyPage *page, const Kind *kind, HyAstList body) {
  GPtrArray *states = page->model->system->states.variables;
  if (states->len > HY_MATH_MAX_ITEMS || !hy_statements_are_equations(body))
    return NULL;
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(HyTarget));
  for (guint i = 0; i < states->len; i++) {
    const HyVariable *state = states->pdata[i];
    HyTarget target = {kind->assignment, state->name};
    if (!hy_statements_set_parts(body, target))
      g_array_append_val(rows, target);
    else
      for (target.index = 1; target.index <= state->rows; target.index++)
        g_array_append_val(rows, target);
  }
  return rows->len <= HY_MATH_MAX_ITEMS ? g_steal_pointer(&rows) : NULL;
}

/* `name` is that of the map, or NULL. */
static void add_map(HyPage *page, const Kind *kind, HyAstList body, HyTerm *name) {
  HyMath *math = page->math;
  g_autoptr(GArray) rows = list_rows(page, kind, body);
  if (rows == NULL) {
    HyTerm *steps = hy_term_fenced(hy_math_algorithm(math, body), HY_FENCE_LEFT_BRACE);
    hy_equation_lines_add(page->lines, NULL, name != NULL ? hy_math_relate(name, ":", steps) : steps, NULL);
    return;
  }
  GPtrArray *lefts = g_ptr_array_new(), *rights = g_ptr_array_new();
  for (guint i = 0; i < rows->len; i++) {
    HyTarget row = g_array_index(rows, HyTarget, i);
    HyTerm *index = row.index > 0 ? hy_math_number(row.index, 0) : NULL;
    HyTerm *left = hy_math_name(row.name, index, NULL, kind->mark), *right = hy_math_value(math, body, row);
    /* Each name stays level with its value, however tall that is. */
    g_ptr_array_add(lefts, rows->len > 1 ? hy_term_level_with(left, right) : left);
    g_ptr_array_add(rights, right);
  }
  HyTerm *left = column(lefts);
  hy_page_add_equation(page, name != NULL ? hy_math_relate(left, "=", name) : left, column(rights));
  hy_page_add_locals(page, body, NULL);
}

static HyTerm *map_name(HyPage *page, const Kind *kind, guint number) {
  return hy_math_apply(hy_page_letter(page->maps[kind->map], number), hy_page_letter(page->state, 0));
}

static void add_block(HyPage *page, const Kind *kind, const HyAstBlock *block, guint number) {
  add_map(page, kind, block->body, map_name(page, kind, number));
  hy_page_add_equation(page, hy_page_letter(page->maps[kind->set], number),
                       is_decided(block, TRUE)
                           ? hy_page_space(page)
                           : hy_page_set(page->state, hy_math_expression(page->math, block->condition)));
}

static void add_union(HyPage *page, const Kind *kind, guint count) {
  GPtrArray *cells = g_ptr_array_new();
  HyTerm *sets = NULL;
  for (guint number = 1; number <= count; number++) {
    HyTerm *member =
        hy_math_relate(hy_page_letter(page->state, 0), "∈", hy_page_letter(page->maps[kind->set], number));
    g_ptr_array_add(cells, map_name(page, kind, number));
    g_ptr_array_add(
        cells,
        hy_math_phrase(NULL, number == 1 ? C_("in a formula", "if") : C_("in a formula", "else if"), member));
    HyTerm *set = hy_page_letter(page->maps[kind->set], number);
    sets = sets == NULL ? set : hy_math_relate(sets, "∪", set);
  }
  hy_page_add_equation(page, map_name(page, kind, 0), hy_term_grid(cells, 2, HY_GRID_CASES));
  hy_page_add_equation(page, hy_page_letter(page->maps[kind->set], 0), sets);
}

static void add_heading(HyPage *page, const Kind *kind, const HyAstBlock *block, guint number) {
  g_autofree char *label = block->label != NULL ? g_strdup(block->label) : g_strdup_printf("%u", number);
  g_autofree char *heading = g_strdup_printf(kind == &flows ? _("Flow: %s") : _("Jump: %s"), label);
  hy_equation_lines_add(page->lines, heading, NULL, NULL);
}

static void add_kind(HyPage *page, const Kind *kind, const char *heading) {
  g_autoptr(GPtrArray) blocks = statements_of_kind(page, kind->block);
  if (blocks->len != 1 || ((HyAst *)blocks->pdata[0])->block->label == NULL)
    hy_equation_lines_add(page->lines, heading, NULL, NULL);
  if (blocks->len == 0)
    hy_page_add_equation(page, hy_page_letter(page->maps[kind->set], 0), hy_term_upright("∅"));
  if (blocks->len > 1)
    add_union(page, kind, blocks->len);
  for (guint i = 0; i < blocks->len; i++) {
    const HyAstBlock *block = ((HyAst *)blocks->pdata[i])->block;
    if (blocks->len > 1 || block->label != NULL)
      add_heading(page, kind, block, i + 1);
    add_block(page, kind, block, blocks->len > 1 ? i + 1 : 0);
  }
}

static void add_zeno_blocks(HyPage *page) {
  g_autoptr(GPtrArray) blocks = statements_of_kind(page, HY_AST_ZENO);
  for (guint i = 0; i < blocks->len; i++) {
    const HyAstBlock *block = ((HyAst *)blocks->pdata[i])->block;
    hy_equation_lines_add(page->lines, _("At a Zeno point"), NULL, NULL);
    add_map(page, &jumps, block->body, NULL);
    if (!is_decided(block, TRUE))
      hy_equation_lines_add(
          page->lines, NULL,
          hy_math_phrase(NULL, C_("in a formula", "if"), hy_math_expression(page->math, block->condition)),
          NULL);
  }
}

static void add_outputs(HyPage *page) {
  g_autoptr(GPtrArray) outputs = statements_of_kind(page, HY_AST_OUTPUT);
  if (outputs->len > 0)
    hy_equation_lines_add(page->lines, _("Outputs"), NULL, NULL);
  for (guint i = 0; i < outputs->len; i++) {
    const HyAstDeclaration *output = &((HyAst *)outputs->pdata[i])->declaration;
    hy_page_add_equation(page, hy_page_letter(output->name->text, 0),
                         hy_math_right_side(page->math, output->value));
  }
}

static void add_stops(HyPage *page) {
  g_autoptr(GPtrArray) stops = statements_of_kind(page, HY_AST_STOP);
  for (guint i = 0; i < stops->len; i++) {
    const HyAstBlock *stop = ((HyAst *)stops->pdata[i])->block;
    g_autofree char *heading = g_strdup_printf(_("Stop: %s"), stop->label);
    hy_equation_lines_add(page->lines, heading, NULL, NULL);
    hy_equation_lines_add(
        page->lines, NULL,
        is_decided(stop, TRUE)
            ? hy_term_upright(C_("in a formula", "always"))
            : hy_math_phrase(NULL, C_("in a formula", "if"), hy_math_expression(page->math, stop->condition)),
        NULL);
  }
}

static HyTerm *beside(HyTerm *left, HyTerm *right) {
  return hy_term_append(hy_term_append_space(hy_term_append(hy_term_new(), left), "\\,", " "), right);
}

static HyTerm *aggregate(HyPage *page, const char *word, const HyAst *value) {
  HyTerm *term = hy_math_expression(page->math, value);
  if (g_str_equal(word, "time"))
    return beside(hy_term_operator("min"), hy_page_set("t", term));
  if (value->kind == HY_AST_UNARY ||
      (value->kind == HY_AST_CHAIN &&
       !hy_operator_is(value->chain.operators[0], HY_GROUP_PRODUCT | HY_GROUP_POWER)))
    term = hy_term_fenced(term, HY_FENCE_PARENTHESIS);
  if (g_str_equal(word, "integral"))
    return hy_term_append(beside(beside(hy_term_upright("∫"), term), hy_term_upright("d")),
                          hy_page_letter("t", 0));
  return beside(hy_term_operator(word), term);
}

static void add_measures(HyPage *page) {
  g_autoptr(GPtrArray) measures = statements_of_kind(page, HY_AST_MEASURE);
  if (measures->len > 0)
    hy_equation_lines_add(page->lines, _("Measures"), NULL, NULL);
  for (guint i = 0; i < measures->len; i++) {
    const HyAst *node = measures->pdata[i];
    hy_page_add_equation(page, hy_page_letter(node->measure.name->text, 0),
                         aggregate(page, node->measure.aggregate->text, node->measure.value));
  }
}

void hy_page_add_blocks(HyPage *page) {
  add_state(page);
  add_kind(page, &flows, _("Flows"));
  add_kind(page, &jumps, _("Jumps"));
  add_zeno_blocks(page);
  add_stops(page);
  add_outputs(page);
  add_measures(page);
}
